"""Stores webhook deliveries with their user actions, and tracks those that never arrived."""

import threading
import time
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cache

from sqlalchemy import Connection, Engine, Executable, delete, exists, func, select, update
from sqlalchemy.exc import OperationalError, SQLAlchemyError

from jkz.db import repositories
from jkz.db.database import count_rows, insert, insert_for, load_cursor, save_cursor, update_row
from jkz.db.issue_triage import has_issue_triage, note_opened
from jkz.db.runs import has_run
from jkz.db.shared_configs import note_shared_deleted, note_shared_push
from jkz.db.stored_state import record_user_actions, save_write
from jkz.db.subjects import (
    mark,
    mark_all,
    mark_green,
    mark_green_above,
    mark_urgent_if_green,
    reset_failed_subjects,
)
from jkz.db.tables import deliveries, redeliveries
from jkz.domain.github import DeliveryAttempt, Event, ProposedCommit, PushEvent, Repository
from jkz.domain.markers import PROPOSED
from jkz.domain.shared_config import is_shared_repository, owner_of
from jkz.domain.stored_state import Write
from jkz.domain.subject import DELIVERIES, Subject
from jkz.domain.user_actions import UserAction

# No version of GitHub can redeliver a webhook that is older than this.
KEPT_SECONDS = 7 * 24 * 3600
_CURSOR = "deliveries"
_ACCESS_CURSOR = "access-changed"
_HAS_ARRIVED = exists().where(deliveries.c.id == redeliveries.c.guid)
IS_GIVEN_UP = redeliveries.c.due_at.is_(None) & ~_HAS_ARRIVED
_Waiting = tuple[Event, Future[list[Subject] | None]]
_RETRY_SECONDS = 0.5


@dataclass(frozen=True)
class MissedDelivery:
    guid: str
    attempt_id: int
    asked: int


def has_delivery(connection: Connection, repository_id: int, number: int, event: str) -> bool:
    about = (deliveries.c.repository_id == repository_id, deliveries.c.number == number)
    return bool(connection.scalar(select(exists().where(*about, deliveries.c.event == event))))


def load_delivery_cursor(connection: Connection) -> float | None:
    return load_cursor(connection, _CURSOR)


def save_delivery_cursor(connection: Connection, at: float) -> None:
    save_cursor(connection, _CURSOR, at)


def load_access_change(connection: Connection) -> float | None:
    """Return when jkz last heard that an installation's permissions, repositories or state had changed."""
    return load_cursor(connection, _ACCESS_CURSOR)


def note_lost(connection: Connection, lost: Iterable[DeliveryAttempt]) -> None:
    """Store lost deliveries, and forget those that have since arrived or are too old to redeliver."""
    now = time.time()
    for each in lost:
        connection.execute(
            insert(connection, redeliveries)
            .values(guid=each.guid, attempt_id=each.id, sent_at=each.at, event=each.event, action=each.action)
            .values(repository_id=each.repository_id, asked=0, error=each.status, due_at=now)
            .on_conflict_do_nothing()
        )
    connection.execute(
        delete(redeliveries).where(_HAS_ARRIVED | (redeliveries.c.sent_at < now - KEPT_SECONDS))
    )


def due_redeliveries(connection: Connection, limit: int) -> list[MissedDelivery]:
    """Return the deliveries to request again. Button presses come first: polling cannot find them."""
    is_button = redeliveries.c.action.in_(("requested_action", "rerequested"))
    query = (
        select(redeliveries.c.guid, redeliveries.c.attempt_id, redeliveries.c.asked)
        .where(redeliveries.c.due_at <= time.time())
        .order_by(is_button.desc().nulls_last(), redeliveries.c.sent_at, redeliveries.c.attempt_id)
    )
    return [MissedDelivery(*row) for row in connection.execute(query.limit(limit))]


def note_redelivery_requested(connection: Connection, missed: MissedDelivery, wait: float) -> None:
    update_row(connection, redeliveries, missed.guid, asked=missed.asked + 1, due_at=time.time() + wait)


def give_up_redelivery(connection: Connection, missed: MissedDelivery, refusal: str | None = None) -> None:
    update_row(connection, redeliveries, missed.guid, due_at=None, error=refusal or redeliveries.c.error)


def revive_delivery(connection: Connection, guid: str) -> None:
    update_row(connection, redeliveries, guid, asked=0, due_at=time.time())


def revive_deliveries(connection: Connection) -> None:
    connection.execute(update(redeliveries).values(asked=0, due_at=time.time()))


def count_failing(connection: Connection) -> int:
    """Count the deliveries that were lost since the last one arrived."""
    latest = select(func.coalesce(func.max(deliveries.c.received_at), 0)).scalar_subquery()
    return count_rows(connection, select(redeliveries).where(redeliveries.c.sent_at > latest, ~_HAS_ARRIVED))


def store_delivery(connection: Connection, event: Event) -> list[Subject] | None:
    """Return the subjects that now need a reconcile, or None if the delivery was already stored."""
    row = {
        "id": event.delivery,
        "event": event.name,
        "action": event.action,
        "repository_id": event.repository.id if event.repository else None,
        "number": event.number,
        "received_at": time.time(),
    }
    stored = connection.scalar(_insert_statement(connection.dialect.name), row)
    if stored is None:
        return None
    if not (event.wakes or _answers_issue_triage(connection, event)):
        return []
    if event.repository is None:
        # An event about the App itself, such as new permissions, may fix the subjects that failed.
        reset_failed_subjects(connection)
        if event.name in ("installation", "installation_repositories"):
            save_cursor(connection, _ACCESS_CURSOR, time.time())
        if event.deleted_id:
            note_shared_deleted(connection, event.deleted_id)
        return mark_all(connection, [Subject()])
    known = repositories.find_project(connection, event.repository.id)
    woken = [
        *_note_repository(connection, event.repository, known),
        *_mark_for_event(connection, event, event.repository.id),
    ]
    if (push := event.push) and push.branch == push.default_branch:
        woken += _mark_for_shared(connection, event.repository)
    if (event.name, event.action) == ("issues", "opened"):
        note_opened(connection, Subject(event.repository.id, event.number), time.time())
    if event.proposal:
        _note_proposal(connection, Subject(event.repository.id, event.number), event.proposal, known)
    return woken


def _answers_issue_triage(connection: Connection, event: Event) -> bool:
    if not (event.is_from_reporter and event.repository):
        return False
    return has_issue_triage(connection, Subject(event.repository.id, event.number))


@cache
def _insert_statement(dialect: str) -> Executable:
    """Build the statement only once, since building it takes longer than running it."""
    return insert_for(dialect, deliveries).on_conflict_do_nothing().returning(deliveries.c.id)


def _note_repository(
    connection: Connection, repository: Repository, known: repositories.Project | None
) -> list[Subject]:
    """Store a new repository. If a known one differs, reconcile the installations instead.

    A delivery can be days old, so only GitHub's own list may change a stored repository.
    """
    if known is None:
        return repositories.save_repository(connection, repository)
    if (known.repository, known.absence) == (repository, None):
        return []
    return mark_all(connection, [Subject()])


def _note_proposal(
    connection: Connection, subject: Subject, proposal: ProposedCommit, known: repositories.Project | None
) -> None:
    # While the App is being reinstalled, the time of the installation is not known yet.
    if known is None or known.absence or proposal.opened_at < known.installed_at:
        save_write(connection, subject, PROPOSED, Write.note(time.time()))
    # Another pull request may have made this commit's check green. This one must not merge on that.
    if proposal.head:
        mark_urgent_if_green(connection, subject, proposal.head)


def _mark_for_event(connection: Connection, event: Event, repository_id: int) -> list[Subject]:
    if event.queue:
        return [repositories.mark_queue(connection, repository_id, event.queue)]
    if event.push:
        owned = _mark_for_owners(connection, event.push, repository_id) if event.push.changes_owners else []
        return [*owned, *_mark_for_push(connection, event.push, repository_id)]
    if event.is_ci:
        # Other apps' checks matter only to a run.
        claimants = repositories.list_claimants(connection, repository_id, event.sha)
        woken = mark_all(connection, [each for each in claimants if has_run(connection, each)])
    elif event.number is None:
        woken = repositories.mark_claimants(connection, repository_id, event.sha)
    else:
        woken = mark_all(connection, [Subject(repository_id, event.number)])
    for subject in woken:
        if subject.number:
            actions = [_dated(connection, event, action) for action in event.actions]
            record_user_actions(connection, subject, actions)
    return woken


def _dated(connection: Connection, event: Event, action: UserAction) -> UserAction:
    """A button press has no timestamp, so date a redelivered press from GitHub's delivery log."""
    first_sent = select(redeliveries.c.sent_at).where(redeliveries.c.guid == event.delivery)
    sent_at = connection.scalar(first_sent) if action.via == "button" else None
    return action.model_copy(update={"at": sent_at}) if sent_at else action


def _mark_for_owners(connection: Connection, push: PushEvent, repository_id: int) -> list[Subject]:
    gate = repositories.last_good_config(connection, repository_id).gate
    matters = gate.code_owners and (
        push.branch == push.default_branch or gate.gates(push.branch, push.default_branch)
    )
    return repositories.mark_claimants(connection, repository_id) if matters else []


def _mark_for_push(connection: Connection, push: PushEvent, repository_id: int) -> list[Subject]:
    branches = Subject(repository_id, topic="branches")
    if push.branch != push.default_branch:
        # In a stack, a push changes what the pull request above it would merge.
        above = mark_green_above(connection, repository_id, push.branch)
        gate = repositories.last_good_config(connection, repository_id).gate
        return (
            [*above, *mark_all(connection, [branches])]
            if gate.gates(push.branch, push.default_branch)
            else above
        )
    # The default branch counts in advisory mode too: this may be the very push that turned it on.
    if not push.reconfigures:
        return mark_all(connection, [branches])
    # Reconciling the repository itself stores the new configuration.
    woken = mark_all(connection, [branches, Subject(repository_id)])
    return [*repositories.mark_claimants(connection, repository_id), *woken]


def _mark_for_shared(connection: Connection, repository: Repository) -> list[Subject]:
    """Any push counts, since the payload of a force push or of a long one can omit the file."""
    if not is_shared_repository(repository.full_name):
        return []
    green = note_shared_push(connection, owner_of(repository.full_name))
    return [*green, *mark_all(connection, [Subject(repository.id)])]


class DeliveryWriter:
    """Stores deliveries. SQLite allows one writer and others poll, so one thread writes for all."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._waiting: deque[_Waiting] = deque()
        self._writing = threading.Lock()
        # Held by the one thread that is waiting to recheck after a lost delivery.
        self._next_recheck = threading.Lock()

    def store(self, event: Event) -> list[Subject] | None:
        """Return the result of `store_delivery`, once it is committed."""
        stored: Future[list[Subject] | None] = Future()
        if self._engine.dialect.name == "sqlite":
            self._waiting.append((event, stored))
            with self._writing:
                if not stored.done():
                    self._write([self._waiting.popleft() for _ in range(len(self._waiting))])
        else:
            # PostgreSQL groups commits itself, and two receivers' batches could deadlock.
            self._write([(event, stored)])
        return stored.result()

    def make_up_for_loss(self) -> None:
        """Recheck all green checks in the background, since a lost delivery may have been an objection."""
        if self._next_recheck.acquire(blocking=False):
            threading.Thread(target=self._recheck, daemon=True).start()

    def _recheck(self) -> None:
        time.sleep(_RETRY_SECONDS)
        # Release before the write, so that a delivery that is lost from now on gets its own recheck.
        self._next_recheck.release()
        try:
            with self._engine.begin() as connection:
                mark_green(connection)
                mark(connection, DELIVERIES)
        except SQLAlchemyError:
            self.make_up_for_loss()

    def _write(self, batch: list[_Waiting]) -> None:
        try:
            with self._engine.begin() as connection:
                results = [store_delivery(connection, event) for event, _ in batch]
        except Exception as error:  # noqa: BLE001 - it is raised in the thread whose delivery it is
            # Unless the database is down, retry one by one, so that a bad delivery fails alone.
            for waiting in batch:
                if len(batch) == 1 or isinstance(error, OperationalError):
                    waiting[1].set_exception(error)
                else:
                    self._write([waiting])
        else:
            for (_, stored), result in zip(batch, results, strict=True):
                stored.set_result(result)
