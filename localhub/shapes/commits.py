"""Refs, commits and comments on them, as the REST API shows them."""

from datetime import datetime
from urllib.parse import quote

from localhub.git import Commit
from localhub.history import CommitComment
from localhub.model import Json, timestamp
from localhub.node_ids import node_id
from localhub.shapes.accounts import association, user
from localhub.world import World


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
            "verified": False,
            "reason": "unsigned",
            **dict.fromkeys(("signature", "payload", "verified_at")),
        },
    }


def _utc(moment: str) -> str:
    return timestamp(datetime.fromisoformat(moment))
