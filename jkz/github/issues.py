"""Lists a repository's issues and labels, and pins a comment on an issue.

GitHub's search is not used. Its index lags, its small rate limit would pause the whole installation, and a
query made from an issue's words could be steered to another repository.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from jkz.core.text import iso_time
from jkz.domain.issue_triage import Candidate, RepositoryLabel
from jkz.github.client import Session, timestamp
from jkz.github.errors import ObsoleteError, RefusedError

# How many of the most recently updated are read, at 100 a call. GitHub counts pull requests among them.
_MOST = {"open": 500, "closed": 300}
_MAX_LABELS = 1_000
_PIN = "/repos/{owner}/{name}/issues/comments/{id}/pin"


def list_labels(session: Session) -> list[RepositoryLabel]:
    """Return the labels that can be applied."""
    return [
        RepositoryLabel(label["name"], label.get("description") or "")
        for label in islice(session.pages("/repos/{owner}/{name}/labels"), _MAX_LABELS)
        if not label.get("archived_at")
    ]


def list_candidates(session: Session) -> list[Candidate]:
    return [
        Candidate(issue["number"], issue["title"], issue.get("body") or "", state == "open")
        for state in _MOST
        for issue in _issues(session, state)
    ]


def list_updated(session: Session, since: float) -> dict[int, float]:
    """Map each open issue that has changed since then to when it was opened."""
    listed = _issues(session, "open", iso_time(since))
    return {issue["number"]: timestamp(issue["created_at"]) for issue in listed}


def _issues(session: Session, state: str, since: str | None = None) -> Iterator[Any]:
    path = "/repos/{owner}/{name}/issues{?state,sort,since}"
    listed = session.pages(path, state=state, sort="updated", since=since)
    return (issue for issue in islice(listed, _MOST[state]) if "pull_request" not in issue)


def pin_comment(session: Session, number: int, comment_id: int, node_id: str) -> bool:
    """Pin the comment. Return False if someone else's comment holds the issue's only pin for now."""
    with suppress(ObsoleteError, RefusedError):
        if holder := _pinned_comment(session, number):
            holder_id, holder_node, author_id = holder
            if holder_id == comment_id:
                return True
            if author_id != session.bot.id:
                return False
            _rest_else_graphql(session, "DELETE", "unpin", holder_id, holder_node)
        _rest_else_graphql(session, "PUT", "pin", comment_id, node_id)
    return True


def _pinned_comment(session: Session, number: int) -> tuple[int, str, int | None] | None:
    issue = session.call("GET", "/repos/{owner}/{name}/issues/{number}", number=number)
    if "pinned_comment" in issue:
        pinned = issue["pinned_comment"]
        return (pinned["id"], pinned["node_id"], (pinned["user"] or {}).get("id")) if pinned else None
    slot = session.graphql("pinned", number=number)["repository"]["issue"]["pinnedIssueComment"]
    if slot is None:
        return None
    pinned = slot["issueComment"]
    return int(pinned["fullDatabaseId"]), pinned["id"], (pinned["author"] or {}).get("databaseId")


def _rest_else_graphql(session: Session, method: str, mutation: str, comment_id: int, node_id: str) -> None:
    try:
        session.call(method, _PIN, id=comment_id)
    except (ObsoleteError, RefusedError):
        session.graphql(mutation, id=node_id)
