"""Model calls, the ceilings that admins have raised, and a circuit breaker for each model service."""

import time
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import ColumnElement, Connection, Engine, Row, case, delete, func, select, update

from jkz.core.routing import CLIS
from jkz.core.usage import Usage
from jkz.db.database import from_row, insert, update_row, upsert
from jkz.db.leases import is_leased
from jkz.db.reservations import drop_abandoned_reservations
from jkz.db.sums import SPEND, Additions, Total, add_total, as_spend, load_days
from jkz.db.tables import breakers, calls, grants, jobs, slowdowns, steps
from jkz.domain.cost import BillLine, Call, Grant, Spend
from jkz.domain.insights.counts import DAY_SECONDS, day_of, merged, spend_counts, spend_of
from jkz.domain.subject import Subject

_TOKENS = ("input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens")
FAILURES_TO_OPEN = 3
OPEN_SECONDS = 300.0
# If a call begins within this time of another's failure, both count as one outage. A retry waits longer.
TOGETHER_SECONDS = 1.0


@dataclass(frozen=True)
class Account:
    """The job that model calls are charged to."""

    subject: Subject
    job_id: str
    phase: str
    round: int | None


@dataclass(frozen=True)
class CallFilter:
    """Selects the calls to sum. A field that is None matches every call."""

    subject: Subject | None = None
    repository_id: int | None = None
    since: float | None = None

    def conditions(self) -> list[ColumnElement[bool]]:
        return [
            *([calls.c.subject == self.subject.key] if self.subject else []),
            *([calls.c.repository_id == self.repository_id] if self.repository_id is not None else []),
            *([calls.c.at >= self.since] if self.since is not None else []),
        ]


def start_of_day(days_ago: int = 0) -> float:
    """Return the timestamp of that day's midnight in UTC."""
    return (time.time() // DAY_SECONDS - days_ago) * DAY_SECONDS


def save_call(connection: Connection, account: Account, call: Call) -> None:
    at = time.time()
    values = vars(call) | vars(account) | call.usage.model_dump(include={*_TOKENS, "usd"})
    values |= {
        "subject": account.subject.key,
        "repository_id": account.subject.repository_id,
        "at": at,
        "pending": True,
    }
    connection.execute(calls.insert().values({name: values[name] for name in calls.c.keys()}))  # noqa: SIM118
    additions = Additions()
    counts = spend_counts(call.role, _spend_on(call))
    additions.add("calls", account.subject.repository_id or 0, day_of(at), counts)
    additions.save(connection)


def save_outcome(connection: Connection, call: Call) -> None:
    """Store a pending call's outcome and correct the sums. Later outcomes are ignored."""
    concluding = update(calls).where(calls.c.id == call.id, calls.c.pending).values(pending=None)
    row = connection.execute(concluding.returning(calls)).first()
    if row is None:
        return
    update_row(connection, calls, call.id, outcome=call.outcome, error=call.error)
    entered = call_from_row(row)
    spend, additions = _spend_on(replace(entered, outcome=call.outcome)), Additions()
    for each, sign in ((spend, 1), (_spend_on(entered), -1)):
        additions.add("calls", row.repository_id, day_of(row.at), spend_counts(row.role, each), sign)
    add_total(additions, Total(row.role, call.outcome, spend))
    additions.save(connection)


def finish_abandoned_calls(engine: Engine) -> None:
    """Finish the calls that a killed worker left pending, with the outcome that they have on the bill."""
    with engine.begin() as connection:
        drop_abandoned_reservations(connection)
    with engine.connect() as connection:
        abandoned = select(calls).where(calls.c.pending, ~is_leased(calls.c.job_id, time.time()))
        rows = connection.execute(abandoned).all()
    for row in rows:
        with engine.begin() as connection:
            save_outcome(connection, call_from_row(row))


def outages_of_step(connection: Connection, account: Account, role: str, service: str) -> list[Call]:
    """Return the calls that met an outage since the role last made progress in this job.

    An answer over HTTP is progress. A CLI starts its conversation again, so only its finished step is.
    Batches that meet one outage together count as one call, and a rate limit is no outage.
    """
    finished = select(func.coalesce(func.max(steps.c.created_at), 0)).where(
        steps.c.job_id == account.job_id, steps.c.role == role
    )
    ours = select(calls).where(
        calls.c.subject == account.subject.key,
        calls.c.job_id == account.job_id,
        calls.c.role == role,
        calls.c.service == service,
        calls.c.at > finished.scalar_subquery(),
    )
    outages: list[Call] = []
    counted_at = 0.0
    for row in connection.execute(ours.order_by(calls.c.at)):
        call = call_from_row(row)
        if call.outcome == "quota" or (call.outcome == "unavailable" and row.at - row.seconds >= counted_at):
            outages.append(call)
            counted_at = row.at + TOGETHER_SECONDS
        elif call.outcome in ("answered", "rejected") and call.backend not in CLIS:
            outages.clear()
    return outages


def load_spend(connection: Connection, period: CallFilter) -> Spend:
    if period.subject is None and (period.since or 0) % DAY_SECONDS == 0:
        days = load_days(connection, period.repository_id, day_of(period.since or 0), "calls")
        return spend_of(merged(days.values()))
    return as_spend(connection.execute(select(*SPEND).where(*period.conditions())).one())


def load_bill(connection: Connection, period: CallFilter) -> list[BillLine]:
    keys = (calls.c.phase, calls.c.role, calls.c.round)
    query = select(*keys, *SPEND).where(*period.conditions()).group_by(*keys).order_by(func.min(calls.c.at))
    return [
        BillLine(row.phase, row.role, row.round, as_spend(row[len(keys) :]))
        for row in connection.execute(query)
    ]


def load_grant(connection: Connection, subject: Subject) -> Grant:
    row = connection.execute(select(grants).where(grants.c.subject == subject.key)).first()
    return from_row(Grant, row) if row else Grant()


def save_grant(connection: Connection, subject: Subject, grant: Grant) -> None:
    upsert(connection, grants, subject=subject.key, **vars(grant))


def _spend_on(call: Call) -> Spend:
    rejected, failed = call.outcome == "rejected", call.outcome not in ("answered", "rejected")
    return replace(Spend.of(call.usage), calls=1, rejected=rejected, failed=failed, seconds=call.seconds)


def call_from_row(row: Row[Any]) -> Call:
    usage = Usage(requests=1, usd=row.usd, **{name: getattr(row, name) for name in _TOKENS})
    return from_row(Call, row, usage=usage)


@dataclass(frozen=True)
class Breaker:
    service: str
    failures: int = 0
    error: str = ""
    open_until: float | None = None


def list_breakers(connection: Connection) -> list[Breaker]:
    rows = connection.execute(select(breakers).order_by(breakers.c.service))
    return [from_row(Breaker, row) for row in rows]


def blocking_breaker(connection: Connection, service: str) -> Breaker | None:
    """Return the breaker if it blocks this call. Once it expires, exactly one trial call passes."""
    this, now = breakers.c.service == service, time.time()
    row = connection.execute(select(breakers).where(this, breakers.c.open_until.is_not(None))).first()
    if row is None:
        return None
    trial = update(breakers).where(this, breakers.c.open_until <= now).values(open_until=now + OPEN_SECONDS)
    return None if connection.execute(trial).rowcount else from_row(Breaker, row)


def note_success(connection: Connection, service: str) -> None:
    connection.execute(delete(breakers).where(breakers.c.service == service))


def note_failure(
    connection: Connection, service: str, error: str, rest: float | None = None, together: float = 0.0
) -> None:
    """Count a failed call. `rest` opens the breaker at once, for the seconds that the service asked.

    A failure within `together` seconds of the last one is not counted, so that one bad moment under load does
    not open the breaker.
    """
    now = time.time()
    until = now + rest if rest else None
    opens = breakers.c.failures + 1 >= FAILURES_TO_OPEN
    again = {
        "failures": breakers.c.failures + 1,
        "error": error,
        "failed_at": now,
        "open_until": until
        or case((opens | breakers.c.open_until.is_not(None), now + OPEN_SECONDS), else_=None),
    }
    is_new = None if rest else func.coalesce(breakers.c.failed_at, 0) <= now - together
    connection.execute(
        insert(connection, breakers)
        .values(service=service, failures=1, error=error, open_until=until, failed_at=now)
        .on_conflict_do_update(index_elements=["service"], set_=again, where=is_new)
    )


def forget_unused_breakers(connection: Connection) -> None:
    """Delete the breakers and slowdowns of services that had no call for a day, as after a change of key."""
    used = select(calls.c.service).where(calls.c.at > time.time() - DAY_SECONDS)
    for table in (breakers, slowdowns):
        connection.execute(delete(table).where(table.c.service.not_in(used)))


def reset_services(connection: Connection, services: list[str]) -> None:
    """End these services' breakers and slowdowns, and make the jobs that wait for any due at once."""
    ended = [
        connection.execute(delete(table).where(table.c.service.in_(services))).rowcount
        for table in (breakers, slowdowns)
    ]
    if any(ended):
        now = time.time()
        connection.execute(
            update(jobs).where(jobs.c.due_at > now, jobs.c.stop == "breaker").values(due_at=now)
        )
