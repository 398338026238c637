"""Writes comments, on the conversation and on the diff."""

import time
from contextlib import suppress
from dataclasses import replace
from itertools import compress
from typing import Any

import structlog

from jkz.db.stored_state import drop_write, save_write
from jkz.domain.github import Comment
from jkz.domain.markers import PLAN_PREFIX, resolved_marker
from jkz.domain.reconcile.comments import digest
from jkz.domain.reconcile.effects import PostInlineReview, ResolveThread, WriteComment
from jkz.domain.review.record import Anchor
from jkz.domain.stored_state import Write
from jkz.github.client import timestamp
from jkz.github.errors import GitHubError, ObsoleteError, RateLimitError, RefusedError
from jkz.github.issues import pin_comment
from jkz.reconcile.apply.create import create_once, noting_outcome
from jkz.reconcile.apply.notifications import notify_plan
from jkz.reconcile.context import ReconcileContext

_PULL = "/repos/{owner}/{name}/pulls/{number}"
log = structlog.get_logger()


def write_comment(context: ReconcileContext, comment: WriteComment, earlier: Write | None) -> None:
    marker, body, thread = comment.marker, comment.body, comment.thread
    if earlier and earlier.state == "created":
        # A 404 means that someone deleted the comment, so post it again.
        with suppress(ObsoleteError):
            context.lease.renew()
            context.session.call("PATCH", _path(thread), {"body": body}, id=earlier.github_id)
            context.save(marker, replace(earlier, digest=digest(body)))
            return

    def create() -> dict[str, Any]:
        if comment.along:
            return _post_with_others(context, comment)
        path = (
            _PULL + "/comments/{id}/replies" if thread else "/repos/{owner}/{name}/issues/{number}/comments"
        )
        posted = context.session.call("POST", path, {"body": body}, number=context.subject.number, id=thread)
        ids = {"github_id": posted["id"], "node_id": posted["node_id"], "url": posted["html_url"]}
        return ids | {"created_at": timestamp(posted["created_at"])}

    # A thread can vanish at any moment. The refusal is stored, and is no reason to fail the reconcile.
    with suppress(*((ObsoleteError, RefusedError) if thread else ())):
        # A comment is finished only once it is pinned.
        write = replace(create_once(context, marker, earlier, create), digest=digest(body), finished=False)
        _save_posted(context, marker, write)


def _post_with_others(context: ReconcileContext, comment: WriteComment) -> dict[str, Any]:
    others = [
        ("resolve", {"id": each.thread_id})
        if isinstance(each, ResolveThread)
        else ("minimize", {"id": each.node_id})
        for each in comment.along
    ]
    added, *results = context.session.mutate_together(
        [("comment", {"id": comment.pull_id, "body": comment.body}), *others]
    )
    # A later phase asks again for whatever failed.
    for effect in compress(comment.along, results):
        context.done.append(effect)
        if isinstance(effect, ResolveThread):
            context.save(resolved_marker(effect.thread_id), Write.note(time.time()))
    posted = added["commentEdge"]["node"]
    ids = {"github_id": int(posted["fullDatabaseId"]), "node_id": posted["id"], "url": posted["url"]}
    return ids | {"created_at": timestamp(posted["createdAt"])}


def _path(thread: int | None) -> str:
    return "/repos/{owner}/{name}/" + ("pulls" if thread else "issues") + "/comments/{id}"


def adopt_comment(context: ReconcileContext, comment: Comment, write: Write | None) -> None:
    adopted = replace(
        write or Write(attempted_at=comment.created_at),
        github_id=comment.id,
        node_id=comment.node_id,
        url=comment.url,
        created_at=comment.created_at,
        digest=digest(comment.body),
        refusal=None,
    )
    _save_posted(context, comment.marker, adopted)


def _save_posted(context: ReconcileContext, marker: str, write: Write) -> None:
    with context.lease.transaction() as connection:
        save_write(connection, context.subject, marker, write)
        if marker.startswith(PLAN_PREFIX):
            notify_plan(context, connection)


def pin(context: ReconcileContext, marker: str, write: Write) -> None:
    if pin_comment(context.session, context.subject.number or 0, write.github_id or 0, write.node_id or ""):
        context.save(marker, replace(write, finished=True))


def minimize_comment(context: ReconcileContext, node_id: str) -> None:
    with suppress(ObsoleteError):
        context.session.graphql("minimize", id=node_id)


def delete_comment(context: ReconcileContext, comment: Comment) -> None:
    with suppress(ObsoleteError):
        context.session.call("DELETE", _path(comment.thread), id=comment.id)


def post_inline_review(context: ReconcileContext, review: PostInlineReview, earlier: Write | None) -> None:
    """Post at most once, since a review cannot be deleted. If it is lost, the report has every finding."""

    def create() -> dict[str, Any]:
        comments = [{"body": body, **_position(anchor)} for anchor, body in review.comments]
        fields = {"commit_id": review.sha, "event": "COMMENT", "body": review.body, "comments": comments}
        posted = context.session.call("POST", _PULL + "/reviews", fields, number=context.subject.number)
        return {"github_id": posted["id"]}

    try:
        context.save(review.marker, create_once(context, review.marker, earlier, create, at_most_once=True))
    except RateLimitError:
        raise
    except GitHubError as error:
        log.warning("inline comments may be missing", subject=context.subject.key, reason=str(error))


def resolve_thread(context: ReconcileContext, thread_id: str) -> None:
    failure = "thread not resolved; that takes write access to contents"
    with noting_outcome(context, resolved_marker(thread_id), failure):
        context.session.graphql("resolve", id=thread_id)


def unresolve_thread(context: ReconcileContext, thread_id: str) -> None:
    try:
        context.session.graphql("unresolve", id=thread_id)
    except (ObsoleteError, RefusedError) as error:
        log.warning("thread not opened again; that takes write access to contents", reason=str(error))
    # Drop the note, so that the thread is resolved again when its finding is next closed.
    with context.lease.transaction() as connection:
        drop_write(connection, context.subject, resolved_marker(thread_id))


def _position(anchor: Anchor) -> dict[str, object]:
    side = "RIGHT" if anchor.side == "head" else "LEFT"
    start = {"start_line": anchor.first, "start_side": side} if anchor.first < anchor.last else {}
    return {"path": anchor.path, "line": anchor.last, "side": side, **start}
