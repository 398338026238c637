"""Catches up with what happened on GitHub between a backup and its restore."""

import re

from sqlalchemy import Connection

from jkz.db.stored_state import (
    RestoreGap,
    load_stored_state,
    note_caught_up,
    record_user_actions,
    save_outcome,
    save_write,
)
from jkz.db.subjects import mark
from jkz.domain.gate.decision import check_name
from jkz.domain.github import Pull, Snapshot
from jkz.domain.markers import FILED_PREFIX, FOLLOWUP_PREFIX, inline_marker, marker_of, report_marker
from jkz.domain.stored_state import StoredState, Write
from jkz.domain.subject import Subject
from jkz.domain.user_actions import Outcome, RecordedAction
from jkz.github.errors import GitHubError
from jkz.reconcile.apply.issues import list_own_issues
from jkz.reconcile.context import ReconcileContext
from jkz.reconcile.reading import take_snapshot

_FOLLOWUP = re.compile(rf"{FOLLOWUP_PREFIX}(\d+):\w+")
_VOID = Outcome(
    accepted=False,
    message="jkz was restored from a backup, and the gate was not open then, so this no longer counts. "
    "If you still mean it, do it again.",
)


def reconcile_after_restore(context: ReconcileContext, gap: RestoreGap) -> None:
    """Run instead of the ordinary reconcile, and then schedule that."""
    if gap.for_repository:
        try:
            _adopt_followups(context, gap)
        except GitHubError as error:
            # A repository with issues turned off has no follow-ups to find.
            if error.status not in (404, 410):
                raise
    snapshot = None
    if gap.for_pull:
        number = context.subject.number or 0
        snapshot = take_snapshot(context.lease.engine, context.session, context.repository, number)
    with context.lease.transaction() as connection:
        if snapshot and snapshot.pull:
            _repair_state(connection, context.subject, snapshot, snapshot.pull, gap)
            note_caught_up(connection, context.subject)
        note_caught_up(connection, Subject(context.repository.id))
        mark(connection, context.subject)


def _adopt_followups(context: ReconcileContext, gap: RestoreGap) -> None:
    """Record existing follow-up issues. A reconcile would find its comments again, but file these twice."""
    for issue in list_own_issues(context, gap.start):
        body = issue.get("body") or ""
        if found := _FOLLOWUP.fullmatch(marker_of(body) or ""):
            pull = Subject(context.repository.id, int(found[1]))
            second = marker_of(body.partition("\n")[2]) or ""
            with context.lease.transaction() as connection:
                known = load_stored_state(connection, pull).writes.get(found[0])
                if not (known and known.state == "created"):
                    # Use the finding id if the backup has the attempt, or the issue has no second marker.
                    marker = second if known is None and second.startswith(FILED_PREFIX) else found[0]
                    filed = Write(gap.start, issue["number"], url=issue["html_url"], finished=True)
                    save_write(connection, pull, marker, filed)


def _repair_state(
    connection: Connection, subject: Subject, snapshot: Snapshot, pull: Pull, gap: RestoreGap
) -> None:
    record_user_actions(connection, subject, snapshot.actions)
    stored = load_stored_state(connection, subject)
    # Assume that a posted report has its inline comments, since duplicates could not be deleted.
    posted = {comment.marker for comment in snapshot.comments}
    for round_ in stored.rounds:
        if report_marker(round_.id) in posted and inline_marker(round_.id) not in stored.writes:
            save_write(connection, subject, inline_marker(round_.id), Write(gap.start, finished=True))
    # Void old approvals unless the check is green. What closed the gate may have left no trace, such as a
    # push that was undone.
    shown = pull.latest_check_run(check_name(snapshot, pull))
    if pull.state != "MERGED" and not (shown and shown.conclusion == "success"):
        for recorded in stored.actions:
            # An approval of an earlier commit can open the gate too, if it is kept.
            may_be_kept = snapshot.usable_config.gate.keep_approval and recorded.action.verb == "approve"
            if recorded.action.at < gap.end and (may_be_kept or _may_open_gate(recorded, stored, pull)):
                save_outcome(connection, subject, recorded.action.key, _VOID)


def _may_open_gate(recorded: RecordedAction, stored: StoredState, pull: Pull) -> bool:
    action, outcome, current = recorded.action, recorded.outcome, stored.current(pull)
    if action.verb not in ("approve", "override") or [word.lower() for word in action.words] == ["off"]:
        return False
    if outcome is None:
        return True
    return outcome.head == pull.head or (current is not None and outcome.round_id == current.id)
