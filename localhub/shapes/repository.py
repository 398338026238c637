"""The repository, its rulesets and branches, and its commits as webhooks show them."""

import functools
from dataclasses import asdict
from urllib.parse import quote

from localhub.auth import Account
from localhub.git_objects import Commit
from localhub.model import Fork, Json, node_id
from localhub.rules import Protection, RequiredCheck, Ruleset
from localhub.shapes.accounts import user
from localhub.world import DEFAULT_BRANCH, Site, World

# The schema requires a link to each of these, served or not.
_LINKS = (
    "archive assignees blobs branches collaborators comments commits compare contents contributors "
    "deployments downloads events forks git_commits git_refs git_tags hooks issue_comment issue_events "
    "issues keys labels languages merges milestones notifications pulls releases stargazers statuses "
    "subscribers subscription tags teams trees"
)
_COUNTS = "size stargazers_count watchers watchers_count"
_SWITCHED_OFF = (
    "archived disabled fork has_discussions has_downloads has_pages has_projects has_wiki is_template"
)


def repository(world: World) -> Json:
    open_issues = sum(issue.state == "open" for issue in world.issues.values())
    return {
        **_identity(world.site, world.id, world.owner, world.name),
        "private": world.private,
        "visibility": "private" if world.private else "public",
        "default_branch": DEFAULT_BRANCH,
        "has_issues": world.has_issues,
        "open_issues": open_issues,
        "open_issues_count": open_issues,
        "topics": [],
        "created_at": world.created_at,
        "updated_at": world.created_at,
        "pushed_at": world.pushed_at,
        **dict.fromkeys(("description", "homepage", "language", "license", "mirror_url")),
        **dict.fromkeys(_COUNTS.split(), 0),
        **dict.fromkeys(("forks", "forks_count"), len(world.forks)),
        **dict.fromkeys(_SWITCHED_OFF.split(), False),
    }


def full_repository(world: World) -> Json:
    return repository(world) | {"allow_rebase_merge": True, "network_count": 0, "subscribers_count": 0}


def summary(world: World) -> Json:
    whole = repository(world)
    return {key: whole[key] for key in ("id", "node_id", "name", "full_name", "private")}


def fork(world: World, record: Fork) -> Json:
    return {
        **repository(world),
        **_identity(world.site, record.id, record.owner, record.name),
        **dict.fromkeys(("forks", "forks_count", "open_issues", "open_issues_count"), 0),
        "fork": True,
        "has_issues": False,
    }


def full_fork(world: World, record: Fork) -> Json:
    parent = repository(world)
    return full_repository(world) | fork(world, record) | {"parent": parent, "source": parent}


def commit(entry: Commit) -> Json:
    return {
        "id": entry.sha,
        "tree_id": entry.tree,
        "message": entry.message,
        "timestamp": entry.timestamp,
        "author": {"name": entry.author, "email": entry.author_email},
        "committer": {"name": entry.committer, "email": entry.committer_email},
    }


def pushed_commit(world: World, entry: Commit, *, distinct: bool) -> Json:
    changes = world.git.changed_paths(entry.sha)
    return {
        **commit(entry),
        "distinct": distinct,
        "url": f"{world.repo_url}/commit/{entry.sha}",
        "added": [path for path, status in changes.items() if status == "A"],
        "removed": [path for path, status in changes.items() if status == "D"],
        "modified": [path for path, status in changes.items() if status not in ("A", "D")],
    }


@functools.cache
def _identity(site: Site, number: int, owner: Account, name: str) -> Json:
    path = f"{quote(owner.login)}/{name}"
    url, page = f"{site.api_url}/repos/{path}", f"{site.url}/{path}"
    return {
        "id": number,
        "node_id": node_id("R", number),
        "name": name,
        "full_name": f"{owner.login}/{name}",
        "owner": user(site.first, owner),
        "url": url,
        "html_url": page,
        "svn_url": page,
        **dict.fromkeys(("clone_url", "git_url", "ssh_url"), f"{page}.git"),
        **{f"{link}_url": f"{url}/{link}" for link in _LINKS.split()},
    }


def listed_ruleset(world: World, record: Ruleset) -> Json:
    """As on GitHub, a list leaves out the conditions and the rules."""
    return {
        "id": record.id,
        "node_id": node_id("RRS", record.id),
        "name": record.name,
        "target": "branch",
        "source_type": "Repository",
        "source": world.repo,
        "enforcement": record.enforcement,
        "_links": {
            "self": {"href": f"{world.repo_api_url}/rulesets/{record.id}"},
            "html": {"href": f"{world.repo_url}/rules/{record.id}"},
        },
        "created_at": record.created_at,
        "updated_at": record.updated_at,
    }


def ruleset(world: World, record: Ruleset) -> Json:
    return listed_ruleset(world, record) | {
        "conditions": {"ref_name": {"include": record.include, "exclude": record.exclude}},
        "rules": [*record.rules.values()],
        "bypass_actors": [asdict(actor) for actor in record.bypass_actors],
    }


def branch_rule(world: World, record: Ruleset, rule: Json) -> Json:
    return rule | {"ruleset_source_type": "Repository", "ruleset_source": world.repo, "ruleset_id": record.id}


def protection_url(world: World, branch: str) -> str:
    return f"{world.repo_api_url}/branches/{quote(branch)}/protection"


def protection_summary(record: Protection | None) -> Json:
    """What anyone who can read the branch is shown."""
    level = "off"
    if record and record.checks:
        level = "everyone" if record.enforce_admins else "non_admins"
    checks = _checks(record.checks if record else [])
    return {"enabled": record is not None, "required_status_checks": {"enforcement_level": level, **checks}}


def protection(world: World, branch: str, record: Protection) -> Json:
    url = protection_url(world, branch)
    required = {
        "url": f"{url}/required_status_checks",
        "contexts_url": f"{url}/required_status_checks/contexts",
        "strict": False,
        **_checks(record.checks),
    }
    return {
        "url": url,
        "enforce_admins": {"url": f"{url}/enforce_admins", "enabled": record.enforce_admins},
        **({"required_status_checks": required} if record.checks else {}),
    }


def _checks(checks: list[RequiredCheck]) -> Json:
    return {
        "contexts": [check.name for check in checks],
        "checks": [{"context": check.name, "app_id": check.app_id} for check in checks],
    }
