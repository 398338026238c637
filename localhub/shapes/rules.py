"""Rulesets, and branches with their classic protection."""

from dataclasses import asdict
from urllib.parse import quote

from localhub.model import Json
from localhub.node_ids import node_id
from localhub.rules import Protection, RequiredCheck, Ruleset
from localhub.world import World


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
