"""Refs, commits, files, comparisons and check runs, as the REST API shows them."""

import base64
from collections.abc import Iterable
from datetime import datetime
from urllib.parse import quote

from localhub.diffs import FileChange
from localhub.git_objects import Commit
from localhub.model import CheckRun, CheckSuite, CommitComment, Json, Pull, node_id, timestamp
from localhub.registration import CI_APP_ID
from localhub.shapes.accounts import app, association, ci_app, user
from localhub.shapes.pulls import changed_file, minimal_pull
from localhub.world import World

_WORST_FIRST = ("action_required", "cancelled", "timed_out", "failure", "success")


def ref(world: World, branch: str, sha: str) -> Json:
    return {
        "ref": f"refs/heads/{branch}",
        "node_id": node_id("REF", branch),
        "url": f"{world.repo_api_url}/git/refs/heads/{quote(branch)}",
        "object": {"type": "commit", "sha": sha, "url": f"{world.repo_api_url}/git/commits/{sha}"},
    }


def git_commit(world: World, entry: Commit) -> Json:
    return _identity(world, entry, "git/commits") | _content(world, entry)


def commit(world: World, entry: Commit) -> Json:
    shape = _identity(world, entry, "commits")
    inner = {"url": f"{world.repo_api_url}/git/commits/{entry.sha}", "comment_count": 0}
    return shape | {
        "commit": inner | _content(world, entry),
        "comments_url": f"{shape['url']}/comments",
        "author": None,
        "committer": None,
    }


def comment(world: World, record: CommitComment) -> Json:
    return {
        "id": record.id,
        "node_id": node_id("CC", record.id),
        "url": f"{world.repo_api_url}/comments/{record.id}",
        "html_url": f"{world.repo_url}/commit/{record.sha}#commitcomment-{record.id}",
        "commit_id": record.sha,
        "body": record.body,
        "user": user(world, record.author),
        "author_association": association(record.author),
        **dict.fromkeys(("path", "position", "line")),
        **dict.fromkeys(("created_at", "updated_at"), record.created_at),
    }


def _identity(world: World, entry: Commit, route: str) -> Json:
    def links(sha: str) -> Json:
        return {
            "sha": sha,
            "url": f"{world.repo_api_url}/{route}/{sha}",
            "html_url": f"{world.repo_url}/commit/{sha}",
        }

    parents = [links(parent) for parent in entry.parents.split()]
    return links(entry.sha) | {"node_id": node_id("C", entry.sha), "parents": parents}


def _content(world: World, entry: Commit) -> Json:
    return {
        "author": {"name": entry.author, "email": entry.author_email, "date": _utc(entry.authored)},
        "committer": {"name": entry.committer, "email": entry.committer_email, "date": _utc(entry.timestamp)},
        "message": entry.message,
        "tree": {"sha": entry.tree, "url": f"{world.repo_api_url}/git/trees/{entry.tree}"},
        "verification": {
            "verified": entry.sha in world.git.signed,
            "reason": "valid" if entry.sha in world.git.signed else "unsigned",
            **dict.fromkeys(("signature", "payload", "verified_at")),
        },
    }


def _utc(moment: str) -> str:
    return timestamp(datetime.fromisoformat(moment))


def file(world: World, ref: str, path: str, blob: str, content: bytes) -> Json:
    url = f"{world.repo_api_url}/contents/{quote(path)}?ref={quote(ref)}"
    git_url, page = (
        f"{world.repo_api_url}/git/blobs/{blob}",
        f"{world.repo_url}/blob/{quote(f'{ref}/{path}')}",
    )
    return {
        "type": "file",
        "name": path.rpartition("/")[2],
        "path": path,
        "sha": blob,
        "size": len(content),
        "encoding": "base64",
        "content": base64.encodebytes(content).decode(),
        "url": url,
        "git_url": git_url,
        "html_url": page,
        "download_url": None,
        "_links": {"self": url, "git": git_url, "html": page},
    }


def comparison(world: World, base: str, head: str, common: str, changes: Iterable[FileChange]) -> Json:
    ahead, behind = world.git.log(f"{base}..{head}"), world.git.log(f"{head}..{base}")
    page = f"{world.repo_url}/compare/{base}...{head}"
    return {
        "url": f"{world.repo_api_url}/compare/{base}...{head}",
        "html_url": page,
        "permalink_url": page,
        "diff_url": f"{page}.diff",
        "patch_url": f"{page}.patch",
        "base_commit": commit(world, world.git.commit(base)),
        "merge_base_commit": commit(world, world.git.commit(common)),
        "status": ("diverged" if behind else "ahead") if ahead else ("behind" if behind else "identical"),
        "ahead_by": len(ahead),
        "behind_by": len(behind),
        "total_commits": len(ahead),
        "commits": [commit(world, entry) for entry in ahead],
        "files": [changed_file(world, common, head, change) for change in changes],
    }


def check_run(world: World, run: CheckRun) -> Json:
    url = f"{world.repo_api_url}/check-runs/{run.id}"
    return {
        "id": run.id,
        "node_id": node_id("CR", run.id),
        "name": run.name,
        "head_sha": run.suite.head_sha,
        "external_id": run.external_id,
        "url": url,
        "html_url": f"{world.repo_url}/runs/{run.id}",
        "details_url": run.details_url or world.site.url,
        "status": run.status,
        "conclusion": run.conclusion,
        "started_at": run.started_at,
        "completed_at": run.completed_at,
        "output": {
            "title": run.title,
            "summary": run.summary,
            "text": run.text,
            "annotations_count": len(run.annotations),
            "annotations_url": f"{url}/annotations",
        },
        "check_suite": {"id": run.suite.id},
        "app": _app(world, run.suite),
        "pull_requests": [minimal_pull(world, pull) for pull in _pulls(world, run.suite)],
    }


def check_suite(world: World, suite: CheckSuite) -> Json:
    pulls = _pulls(world, suite)
    conclusions = {run.conclusion for run in suite.latest()}
    finished = None not in conclusions
    worst = next((each for each in _WORST_FIRST if each in conclusions), "neutral")
    return {
        "id": suite.id,
        "node_id": node_id("CS", suite.id),
        "head_branch": pulls[0].head if pulls else None,
        "head_sha": suite.head_sha,
        "status": "completed" if finished else "in_progress",
        "conclusion": worst if finished else None,
        "url": f"{world.repo_api_url}/check-suites/{suite.id}",
        "before": None,
        "after": suite.head_sha,
        "pull_requests": [minimal_pull(world, pull) for pull in pulls],
        "app": _app(world, suite),
        "created_at": suite.created_at,
        "updated_at": max(run.completed_at or run.started_at for run in suite.runs),
    }


def _app(world: World, suite: CheckSuite) -> Json:
    if any(run.suite is suite for run in world.workflow_runs):
        return ci_app(world) | {"slug": "github-actions", "name": "GitHub Actions"}
    return ci_app(world) if suite.app_id == CI_APP_ID else app(world)


def _pulls(world: World, suite: CheckSuite) -> list[Pull]:
    """GitHub leaves out pull requests from forks."""
    return [pull for pull in world.open_pulls() if pull.head_sha == suite.head_sha and not pull.fork]
