"""Every model call, and what admins have allowed beyond the ceilings."""

import time
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, case, func, insert, select, update

from jkz.agents.backend import Usage
from jkz.cost.calls import OUTAGES, Call, Line, Spend
from jkz.cost.ceilings import Grant
from jkz.store.database import upsert
from jkz.store.subjects import Subject
from jkz.store.tables import calls, grants, steps

_TOKENS = ("input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens")
_DAY = 24 * 3600
# In the order of Spend's fields.
_SUMS = (
    func.count(),
    func.sum(case((calls.c.outcome == "rejected", 1), else_=0)),
    func.sum(case((calls.c.outcome.in_(("answered", "rejected")), 0), else_=1)),
    func.sum(calls.c.input_tokens),
    func.sum(calls.c.cache_read_tokens),
    func.sum(calls.c.output_tokens),
    func.sum(calls.c.seconds),
    func.sum(calls.c.usd),
    func.sum(case((calls.c.usd.is_(None), calls.c.input_tokens + calls.c.output_tokens), else_=0)),
)


@dataclass(frozen=True)
class Account:
    """What a round's calls are charged to."""

    subject: Subject
    round_id: str
    phase: str
    round: int | None


@dataclass(frozen=True)
class Period:
    """Which calls to sum. What is None does not narrow them."""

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
    """In UTC."""
    return (time.time() // _DAY - days_ago) * _DAY


def save_call(connection: Connection, account: Account, call: Call) -> None:
    values = vars(call) | vars(account) | call.usage.model_dump(include={*_TOKENS, "usd"})
    values |= {
        "subject": account.subject.key,
        "repository_id": account.subject.repository_id,
        "at": time.time(),
    }
    connection.execute(insert(calls).values({name: values[name] for name in calls.c.keys()}))  # noqa: SIM118


def save_outcome(connection: Connection, call: Call) -> None:
    connection.execute(
        update(calls).where(calls.c.id == call.id).values(outcome=call.outcome, error=call.error)
    )


def outages_of_step(connection: Connection, account: Account, role: str, service: str) -> list[Call]:
    """Since the role last finished a step of this round. A request answered on the way ends nothing."""
    finished = select(func.coalesce(func.max(steps.c.created_at), 0)).where(
        steps.c.round_id == account.round_id, steps.c.role == role
    )
    ours = select(calls).where(
        calls.c.subject == account.subject.key,
        calls.c.round_id == account.round_id,
        calls.c.role == role,
        calls.c.service == service,
        calls.c.outcome.in_(OUTAGES),
        calls.c.at > finished.scalar_subquery(),
    )
    return [_call(row) for row in connection.execute(ours.order_by(calls.c.at))]


def load_spend(connection: Connection, period: Period) -> Spend:
    return _spend(connection.execute(select(*_SUMS).where(*period.conditions())).one())


def load_bill(connection: Connection, period: Period) -> list[Line]:
    keys = (calls.c.phase, calls.c.role, calls.c.round)
    query = select(*keys, *_SUMS).where(*period.conditions()).group_by(*keys).order_by(func.min(calls.c.at))
    return [
        Line(row.phase, row.role, row.round, _spend(row[len(keys) :])) for row in connection.execute(query)
    ]


def load_grant(connection: Connection, subject: Subject) -> Grant:
    row = connection.execute(select(grants).where(grants.c.subject == subject.key)).first()
    return Grant(row.usd, row.tokens) if row else Grant()


def save_grant(connection: Connection, subject: Subject, grant: Grant) -> None:
    upsert(connection, grants, subject=subject.key, **vars(grant))


def _spend(sums: Any) -> Spend:
    # PostgreSQL sums whole numbers as decimals, and nothing as null.
    zeros = vars(Spend()).values()
    return Spend(*(type(zero)(value or 0) for zero, value in zip(zeros, sums, strict=True)))


def _call(row: Row[Any]) -> Call:
    usage = Usage(requests=1, usd=row.usd, **{name: getattr(row, name) for name in _TOKENS})
    return Call(
        row.id, row.role, row.backend, row.service, row.model, usage, row.seconds, row.outcome, row.error
    )
