"""Creates follow-up issues, reverts and commit comments, and closes their duplicates."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from jkz.core.text import iso_time
from jkz.db.gate import add_entry, save_revert
from jkz.db.stored_state import save_write
from jkz.domain.audit import AuditEntry
from jkz.domain.markers import FOLLOWUP_LABEL, marked
from jkz.domain.reconcile.effects import CommentOnCommit, OpenRevert
from jkz.domain.stored_state import Write
from jkz.github.errors import ObsoleteError, RefusedError
from jkz.reconcile.apply.create import create_once, is_by_app, is_ours, wait_until_visible
from jkz.reconcile.context import ReconcileContext

_ISSUES = "/repos/{owner}/{name}/issues"
# How far before an attempt to start listing issues. It allows for earlier attempts and a wrong clock.
_LOOK_BACK_SECONDS = 24 * 3600
_COMMENTS = "/repos/{owner}/{name}/commits/{sha}/comments"


def create_issue(
    context: ReconcileContext, marker: str, title: str, body: str, earlier: Write | None
) -> None:
    def create() -> dict[str, Any]:
        fields = {"title": title, "body": marked(marker, body), "labels": [FOLLOWUP_LABEL]}
        issue = context.session.call("POST", _ISSUES, fields)
        return {"github_id": issue["number"], "url": issue["html_url"]}

    # The report and the check show a refusal, with the next step.
    with suppress(ObsoleteError, RefusedError):
        context.save(marker, create_once(context, marker, earlier, create))


def deduplicate(context: ReconcileContext, marker: str, write: Write) -> Write:
    """Of the issues or pull requests with this marker, keep the stored or the oldest; close the rest."""
    wait_until_visible(context, write)
    for issue in list_own_issues(context, write.attempted_at):
        if not is_ours(context, issue, marker):
            continue
        if write.github_id is None:
            write = replace(write, github_id=issue["number"], url=issue["html_url"])
        elif issue["number"] != write.github_id and issue["state"] == "open":
            body = f"Duplicate of #{write.github_id}."
            closed = {"state": "closed", "state_reason": "not_planned", "body": body}
            context.session.call("PATCH", _ISSUES + "/{number}", closed, number=issue["number"])
    return replace(write, finished=True)


def list_own_issues(context: ReconcileContext, start: float) -> list[dict[str, Any]]:
    """Return the App's issues and pull requests that have changed since about `start`, oldest first."""
    since = iso_time(start - _LOOK_BACK_SECONDS)
    # GitHub's search index lags, so this lists them.
    path = _ISSUES + "{?state,creator,since}"
    listed = context.session.pages(path, state="all", creator=context.session.bot.login, since=since)
    return sorted((issue for issue in listed if is_by_app(context, issue)), key=lambda issue: issue["number"])


def comment_on_commit(context: ReconcileContext, comment: CommentOnCommit, earlier: Write | None) -> None:
    def create() -> dict[str, Any]:
        posted = context.session.call("POST", _COMMENTS, {"body": comment.body}, sha=comment.sha)
        return {"github_id": posted["id"], "url": posted["html_url"]}

    def find() -> dict[str, Any] | None:
        for listed in context.session.pages(_COMMENTS, sha=comment.sha):
            if is_ours(context, listed, comment.marker):
                return {"github_id": listed["id"], "url": listed["html_url"]}
        return None

    write = create_once(context, comment.marker, earlier, create, find)
    context.save(comment.marker, replace(write, finished=True))


def open_revert(context: ReconcileContext, revert: OpenRevert, earlier: Write | None) -> None:
    pull: dict[str, Any] = {}

    def create() -> dict[str, Any]:
        body = marked(revert.marker, revert.body)
        answer = context.session.graphql("revert", id=revert.node_id, title=revert.title, body=body)
        pull.update(answer["revertPullRequest"]["revertPullRequest"])
        return {"github_id": pull["number"], "url": pull["url"]}

    # The comment about the bypass reports a refusal.
    with suppress(ObsoleteError, RefusedError):
        write = create_once(context, revert.marker, earlier, create)
        _save_revert(context, revert.marker, write, pull["number"], pull["headRefOid"])


def deduplicate_revert(context: ReconcileContext, marker: str, write: Write) -> None:
    kept = deduplicate(context, marker, write)
    if kept.github_id and not write.github_id:
        pull = context.session.call("GET", "/repos/{owner}/{name}/pulls/{number}", number=kept.github_id)
        _save_revert(context, marker, kept, kept.github_id, pull["head"]["sha"])
    else:
        context.save(marker, kept)


def _save_revert(context: ReconcileContext, marker: str, write: Write, number: int, head: str) -> None:
    entry = AuditEntry("revert", f"opened as #{number}", context.repository.id, context.subject.number, head)
    with context.lease.transaction() as connection:
        save_write(connection, context.subject, marker, write)
        save_revert(connection, context.repository.id, number, head)
        add_entry(connection, entry)
