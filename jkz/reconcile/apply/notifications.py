"""Queues notifications, each in the transaction that stores the event that it reports."""

from sqlalchemy import Connection

from jkz.db.gate import CheckKey, load_claims
from jkz.db.notifications import is_wanted
from jkz.db.overview import title_of
from jkz.db.stored_state import load_stored_state
from jkz.domain.audit import AuditEntry
from jkz.domain.gate.check_run import CheckContent
from jkz.domain.pipeline import Run
from jkz.domain.reconcile.effects import SaveOutcome
from jkz.domain.reconcile.notifications import (
    bypass_notification,
    gate_key,
    gate_notification,
    move_notification,
    outcome_notification,
    plan_notification,
)
from jkz.domain.stored_state import StoredState
from jkz.domain.subject import Subject
from jkz.reconcile.context import ReconcileContext


def notify_move(context: ReconcileContext, connection: Connection, run: Run) -> None:
    if is_wanted(context.settings, "warning"):
        context.notify(connection, move_notification(context.repository.id, run))
    # A resumed run may return to a plan that is already posted.
    if run.phase == "planning" and run.kept_job:
        notify_plan(context, connection, Subject(context.repository.id, run.issue))


def notify_plan(context: ReconcileContext, connection: Connection, issue: Subject | None = None) -> None:
    if not is_wanted(context.settings, "notice"):
        return
    stored = load_stored_state(connection, issue or context.subject)
    if stored.run and (waiting := stored.waiting_plan):
        context.notify(connection, plan_notification(context.repository.id, stored.run, *waiting))


def notify_gate(
    context: ReconcileContext, connection: Connection, key: CheckKey, content: CheckContent
) -> None:
    """Notify when the gate starts to wait for a maintainer. Must run before the claim is saved.

    The old claim prevents a repeat, since a gate can wait for longer than its notification is kept.
    """
    subject, number = context.subject, context.subject.number
    if not (number and content.awaits_maintainer and is_wanted(context.settings, "notice")):
        return
    before = load_claims(connection, key).get(number)
    if before and before.awaits_maintainer and gate_key(subject, before) == gate_key(subject, content):
        return
    title, url = title_of(connection, subject), f"{context.repository_url}/pull/{number}"
    context.notify(connection, gate_notification(subject, content, title, url))


def notify_bypass(context: ReconcileContext, connection: Connection, entry: AuditEntry) -> None:
    if entry.kind == "bypass":
        context.notify(connection, bypass_notification(entry, context.repository_url))


def notify_outcome(
    context: ReconcileContext, connection: Connection, stored: StoredState, handled: SaveOutcome
) -> None:
    for recorded in stored.actions:
        if (recorded.action.key, recorded.action.via) == (handled.key, "chat"):
            outcome = outcome_notification(context.subject, recorded.action, handled.outcome, handled.run)
            context.notify(connection, outcome)
