"""Queries for waiting, running and failed work, shared by the pages, the commands and the chat."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeVar

from pydantic import ValidationError
from sqlalchemy import ColumnElement, Connection, Select, Text, cast, exists, func, select

from jkz.db.calls import Breaker, CallFilter, list_breakers, load_spend, start_of_day
from jkz.db.database import INVALID, count_rows, parse_stored, parse_stored_run, title_in
from jkz.db.deliveries import IS_GIVEN_UP, revive_delivery
from jkz.db.jobs import IS_HELD, is_latest
from jkz.db.leases import is_leased
from jkz.db.monitor import ActiveAlert, list_alerts
from jkz.db.repositories import is_watched, list_projects, repository_names
from jkz.db.stored_state import record_user_actions
from jkz.db.subjects import IS_FAILED, mark
from jkz.db.tables import checkpoints, claims, jobs, redeliveries, runs, subjects, user_actions
from jkz.domain.cost import Spend
from jkz.domain.jobs import ROUND_KINDS
from jkz.domain.notifications import Alert
from jkz.domain.subject import DELIVERIES, Subject
from jkz.domain.user_actions import UserAction, shell_action

# Matches a subject that is the pull request of an unfinished run.
_IN_RUN = exists().where(
    runs.c.repository_id == subjects.c.repository_id,
    runs.c.pull == subjects.c.number,
    runs.c.phase != "ended",
)


@dataclass(frozen=True)
class Failed:
    # "look" is a reconcile. Users see the word as a label of a metric, so it stays.
    kind: Literal["look", "review", "run", "delivery"]
    subject: Subject
    at: float
    error: str
    guid: str | None = None

    @property
    def key(self) -> str:
        return f"{self.kind}-{self.guid or self.subject.key}"


@dataclass(frozen=True)
class Backlog:
    """The work that is due, and that no worker has taken."""

    waiting: int
    oldest_seconds: float


def list_failed(connection: Connection) -> list[Failed]:
    """Return failures, newest first.

    Those of unwatched repositories cannot be fixed, and those that have been replayed need nothing more.
    """
    left = {each.repository.id for each in list_projects(connection) if not each.is_watched}
    replayed = _replayed(connection)
    stopped = [each for each in (*_reviews(connection), *_runs(connection)) if each.subject not in replayed]
    found = [*_reconciles(connection), *stopped, *_deliveries(connection)]
    return sorted(
        (each for each in found if each.subject.repository_id not in left), key=lambda each: -each.at
    )


def replay(connection: Connection, failed: Failed) -> None:
    """Retry failed work as Re-run or `/jkz resume` would, so that steps that succeeded are kept."""
    if failed.guid:
        revive_delivery(connection, failed.guid)
    elif failed.kind != "look":
        action = shell_action("resume" if failed.kind == "run" else "rerun")
        record_user_actions(connection, failed.subject, [action])
    mark(connection, DELIVERIES if failed.guid else failed.subject)


def load_backlogs(connection: Connection) -> dict[str, Backlog]:
    """Return each queue's backlog. A job stays due while it runs, so leased work does not count."""
    now, backlogs = time.time(), {}
    for queue, table, name in (("control", subjects, subjects.c.key), ("agents", jobs, jobs.c.id)):
        due = select(func.count(), func.min(table.c.due_at)).where(
            table.c.due_at <= now, ~is_leased(name, now)
        )
        waiting, since = connection.execute(due).one()
        backlogs[queue] = Backlog(waiting, now - (since or now))
    return backlogs


def _replayed(connection: Connection) -> set[Subject]:
    """Return the subjects whose replay waits for a reconcile."""
    due = select(subjects.c.key).where(subjects.c.due_at > 0)
    waiting = select(user_actions).where(user_actions.c.subject.in_(due), user_actions.c.outcome.is_(None))
    return {
        Subject.of(row.subject)
        for row in connection.execute(waiting)
        if (action := parse_stored(UserAction, row.action))
        and (action.via, action.verb) in (("shell", "resume"), ("shell", "rerun"))
    }


def _reconciles(connection: Connection) -> Iterator[Failed]:
    for row in connection.execute(select(subjects).where(IS_FAILED)):
        yield Failed("look", Subject.of(row.key), row.reconciled_at, row.error)


def _reviews(connection: Connection) -> Iterator[Failed]:
    """Yield the failed reviews of open pull requests' heads. A run's review is listed as that run."""
    query = (
        select(jobs.c.subject, jobs.c.created_at, jobs.c.error)
        .join(claims, (claims.c.subject == jobs.c.subject) & (claims.c.sha == jobs.c.head))
        .join(subjects, subjects.c.key == jobs.c.subject)
        # This repeats the join, but without it SQLite would scan every job.
        .where(jobs.c.subject.in_(select(claims.c.subject).correlate(None)))
        .where(jobs.c.state == "failed", jobs.c.kind.in_(ROUND_KINDS), is_latest(ROUND_KINDS), ~_IN_RUN)
    )
    for row in connection.execute(query.distinct()):
        yield Failed("review", Subject.of(row.subject), row.created_at, row.error)


def _runs(connection: Connection) -> Iterator[Failed]:
    for row in connection.execute(select(runs).where(runs.c.phase == "blocked")):
        run = parse_stored_run(row.run)
        if run and run.halt and run.halt.cause in ("failure", "ceiling"):
            yield Failed("run", Subject(row.repository_id, run.issue), run.moves[-1].at, run.moves[-1].reason)


def _deliveries(connection: Connection) -> Iterator[Failed]:
    for row in connection.execute(select(redeliveries).where(IS_GIVEN_UP)):
        error = f"The {row.event} event never arrived: {row.error}"
        yield Failed("delivery", Subject(row.repository_id), row.sent_at, error, row.guid)


T = TypeVar("T")


@dataclass(frozen=True)
class Waiting:
    """Something that waits for a person. Its texts are plain, and may be untrusted."""

    kind: Literal["plan", "diff", "gate", "blocked"]
    subject: Subject
    title: str
    reason: str
    since: float


@dataclass(frozen=True)
class Running:
    subject: Subject
    title: str
    # The kind of job.
    kind: str
    role: str | None
    state: Literal["working", "queued", "retrying"]
    error: str | None
    since: float


@dataclass(frozen=True)
class Oldest(Generic[T]):
    shown: list[T]
    total: int


@dataclass(frozen=True)
class Overview:
    waiting: Oldest[Waiting]
    running: Oldest[Running]
    backlogs: dict[str, Backlog]
    breakers: list[Breaker]
    today: Spend
    alerts: list[ActiveAlert]
    names: dict[int | None, str]


def load_overview(connection: Connection, limit: int) -> Overview:
    return Overview(
        waiting=load_waiting(connection, limit),
        running=load_running(connection, limit),
        backlogs=load_backlogs(connection),
        breakers=list_breakers(connection),
        today=load_spend(connection, CallFilter(since=start_of_day())),
        alerts=_alerts(connection, limit),
        names=repository_names(connection),
    )


def load_waiting(connection: Connection, limit: int) -> Oldest[Waiting]:
    watched = select(runs).where(is_watched(runs.c.repository_id))
    stopped = watched.where((runs.c.phase == "blocked") | _has_plan())
    unmerged = watched.where(_is_unmerged())
    gates = (
        select(claims)
        .join(subjects, subjects.c.key == claims.c.subject)
        # With "is not null" here, SQLite would read every claim to count them.
        .where(claims.c.waiting_since > 0, subjects.c.number.is_not(None))
        .where(is_watched(claims.c.repository_id))
    )
    diffs = (
        select(jobs.c.subject, jobs.c.kind, jobs.c.inputs, jobs.c.created_at)
        .join(subjects, subjects.c.key == jobs.c.subject)
        # Every held job has a checkpoint, and there are few of those, so this avoids a scan of all jobs.
        .where(jobs.c.subject.in_(select(checkpoints.c.subject)), IS_HELD)
        .where(is_watched(subjects.c.repository_id))
    )
    found = [
        *_diffs(connection, diffs.order_by(jobs.c.created_at).limit(limit)),
        *_stopped_runs(connection, stopped.order_by(runs.c.updated_at).limit(limit)),
        *_gates(
            connection,
            gates.add_columns(claims.c.waiting_since.label("since")).order_by("since").limit(limit),
        ),
        *_merges(connection, unmerged.order_by(runs.c.updated_at).limit(limit)),
    ]
    shown = sorted(found, key=lambda each: each.since)[:limit]
    total = sum(count_rows(connection, each) for each in (stopped, diffs, gates, unmerged))
    return Oldest(with_current_titles(connection, shown), total)


def load_failing(connection: Connection, limit: int) -> Oldest[Waiting]:
    """Return the pull requests whose check fails. One that a run is responsible for is listed as that run."""
    of_latest = select(func.max(jobs.c.ended_at)).where(jobs.c.subject == claims.c.subject)
    since = func.coalesce(of_latest.scalar_subquery(), subjects.c.reconciled_at, time.time()).label("since")
    failing = (
        select(claims)
        .join(subjects, subjects.c.key == claims.c.subject)
        .where(claims.c.conclusion == "failure", subjects.c.number.is_not(None))
        .where(is_watched(claims.c.repository_id), ~_IN_RUN)
    )
    shown = list(_gates(connection, failing.add_columns(since).order_by(since).limit(limit)))
    return Oldest(with_current_titles(connection, shown), count_rows(connection, failing))


def load_running(connection: Connection, limit: int) -> Oldest[Running]:
    now = time.time()
    active = select(jobs).where(jobs.c.due_at > 0)
    listed = active.add_columns(is_leased(jobs.c.id, now).label("leased")).order_by(jobs.c.created_at)
    shown = [
        Running(
            Subject.of(row.subject),
            title_in(row.inputs),
            row.kind,
            row.role if row.leased else None,
            "working" if row.leased else "retrying" if row.due_at > now else "queued",
            row.error if row.due_at > now else None,
            row.created_at,
        )
        for row in connection.execute(listed.limit(limit))
    ]
    return Oldest(with_current_titles(connection, shown), count_rows(connection, active))


def title_of(connection: Connection, subject: Subject) -> str:
    """Return the subject's title as of its last reconcile, or else of its latest job, if it has one."""
    title = connection.scalar(select(subjects.c.title).where(subjects.c.key == subject.key))
    return title or title_in(connection.scalar(_latest_inputs(subject.key)))


def with_current_titles(connection: Connection, items: list[T]) -> list[T]:
    """Correct the `title` of each dataclass, since its `subject` may have been renamed."""
    listed: list[Any] = items
    keys = {each.subject.key for each in listed}
    query = select(subjects.c.key, subjects.c.title).where(subjects.c.key.in_(keys))
    titles = dict(connection.execute(query).all()) if keys else {}
    return [replace(each, title=titles.get(each.subject.key) or each.title) for each in listed]


def _alerts(connection: Connection, limit: int) -> list[ActiveAlert]:
    try:
        return list_alerts(connection, limit)
    except ValidationError:
        text = "The alerts cannot be shown, since a stored one is invalid."
        return [ActiveAlert(Alert(key="invalid", check="alerts", level="error", text=text), time.time())]


def _latest_inputs(key: ColumnElement[str] | str) -> Select[Any]:
    return select(jobs.c.inputs).where(jobs.c.subject == key).order_by(jobs.c.position.desc()).limit(1)


def _key_of(number: ColumnElement[int]) -> ColumnElement[str]:
    """Build in SQL the subject key of a run's issue or pull request."""
    return f"{Subject().key}-" + cast(runs.c.repository_id, Text) + "-" + cast(number, Text)


def _is_unmerged() -> ColumnElement[bool]:
    """Match an approved run whose pull request is not already listed as waiting at the gate."""
    at_gate = exists().where(claims.c.subject == _key_of(runs.c.pull), claims.c.waiting_since.is_not(None))
    return (runs.c.phase == "approved") & runs.c.pull.is_not(None) & ~at_gate


def _has_plan() -> ColumnElement[bool]:
    """Match a run in planning that has a finished plan and no running job."""
    ours = jobs.c.subject == _key_of(runs.c.issue)
    finished = exists().where(ours, jobs.c.kind == "plan", jobs.c.state == "finished")
    return (runs.c.phase == "planning") & finished & ~exists().where(ours, jobs.c.state == "running")


def _stopped_runs(connection: Connection, query: Select[Any]) -> Iterator[Waiting]:
    for row in connection.execute(query).all():
        subject = Subject(row.repository_id, row.issue)
        if (run := parse_stored_run(row.run)) is None:
            yield Waiting("blocked", subject, title_in(row.run), INVALID, row.updated_at)
            continue
        move = run.moves[-1]
        if run.halt:
            reason = "Paused on request." if run.halt.cause == "person" else move.reason
            yield Waiting("blocked", subject, run.title, reason, move.at)
        else:
            planned = connection.scalar(select(jobs.c.ended_at).where(jobs.c.id == run.job_id))
            since = max(planned or 0, move.at)
            yield Waiting("plan", subject, run.title, "Waiting for approval of the plan", since)


def _diffs(connection: Connection, query: Select[Any]) -> Iterator[Waiting]:
    for row in connection.execute(query).all():
        reason = f"Waiting for approval of the {'Builder' if row.kind == 'build' else 'Doctor'}'s diff"
        yield Waiting("diff", Subject.of(row.subject), title_in(row.inputs), reason, row.created_at)


def _gates(connection: Connection, query: Select[Any]) -> Iterator[Waiting]:
    inputs = _latest_inputs(claims.c.subject).scalar_subquery().label("inputs")
    for row in connection.execute(query.add_columns(inputs)).all():
        reason = title_in(row.content) or INVALID
        yield Waiting("gate", Subject.of(row.subject), title_in(row.inputs), reason, row.since)


def _merges(connection: Connection, query: Select[Any]) -> Iterator[Waiting]:
    for row in connection.execute(query).all():
        pull = Subject(row.repository_id, row.pull)
        yield Waiting("gate", pull, title_in(row.run), "Waiting for the merge", row.updated_at)
