"""Pinning a comment on an issue, where GitHub allows it."""

from contextlib import suppress

from jkz.github.client import Session
from jkz.github.errors import ObsoleteError, RefusedError

_PIN = "/repos/{owner}/{name}/issues/comments/{id}/pin"


def pin_comment(session: Session, number: int, comment_id: int, node_id: str) -> bool:
    """Return False if a person's comment holds the issue's one slot, which may come free later."""
    with suppress(ObsoleteError, RefusedError):
        if holder := _holder(session, number):
            holder_id, holder_node, author_id = holder
            if holder_id == comment_id:
                return True
            if author_id != session.bot.id:
                return False
            _rest_else_graphql(session, "DELETE", "unpin", holder_id, holder_node)
        _rest_else_graphql(session, "PUT", "pin", comment_id, node_id)
    return True


def _holder(session: Session, number: int) -> tuple[int, str, int | None] | None:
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
