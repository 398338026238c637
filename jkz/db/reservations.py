"""The calls to models that are under way on all workers, and the services that have asked for fewer."""

import time
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, delete, exists, func, select, true, update

from jkz.db.database import from_row, upsert
from jkz.db.tables import calls, leases, reservations, slowdowns
from jkz.domain.admission import Reservation, Slowdown
from jkz.domain.cost import Spend
from jkz.domain.subject import Subject

# A killed worker leaves its rows behind, and they must not count for the next attempt at the same job.
_IS_LIVE = exists().where(
    leases.c.name == reservations.c.job_id,
    leases.c.fence == reservations.c.fence,
    leases.c.expires_at >= bindparam("now"),
)
# These statements run for every call, and building one takes longer than running it.
_ADD = reservations.insert().values(
    fence=select(func.coalesce(func.max(leases.c.fence), 0))
    .where(leases.c.name == bindparam("lease"))
    .scalar_subquery()
)
_DROP = delete(reservations).where(reservations.c.id == bindparam("own"))
_SUMS = select(
    func.count().filter(reservations.c.service == bindparam("service")),
    *(
        func.coalesce(func.sum(reservations.c[name]).filter(scope), 0)
        for scope in (
            true(),
            reservations.c.repository_id == bindparam("repository_id"),
            reservations.c.subject == bindparam("subject"),
        )
        for name in ("tokens", "unpriced_tokens", "usd")
    ),
).where(reservations.c.id != bindparam("own"), _IS_LIVE)
_SLOWDOWN = select(slowdowns).where(slowdowns.c.service == bindparam("name"))
_ANSWERED = (
    update(slowdowns)
    .where(slowdowns.c.service == bindparam("name"), slowdowns.c.refusals > 0)
    .values(refusals=0)
)


@dataclass(frozen=True)
class ConcurrentCalls:
    """The other calls in progress: how many use this call's service, and what they reserve in its budgets."""

    others: int
    everywhere: Spend
    in_repository: Spend
    in_subject: Spend


def add_reservation(connection: Connection, subject: Subject, job_id: str, reservation: Reservation) -> None:
    spend = reservation.spend
    owner = {
        "subject": subject.key,
        "repository_id": subject.repository_id,
        "job_id": job_id,
        "lease": job_id,
    }
    cost = {"tokens": spend.tokens, "unpriced_tokens": spend.unpriced_tokens, "usd": spend.usd}
    connection.execute(_ADD, {"id": reservation.id, "service": reservation.service, **owner, **cost})


def drop_reservation(connection: Connection, reservation: Reservation) -> None:
    connection.execute(_DROP, {"own": reservation.id})


def drop_abandoned_reservations(connection: Connection) -> None:
    connection.execute(delete(reservations).where(~_IS_LIVE), {"now": time.time()})


def load_concurrent_calls(connection: Connection, subject: Subject, own: Reservation) -> ConcurrentCalls:
    values = {"own": own.id, "service": own.service, "now": time.time()}
    scope = {"subject": subject.key, "repository_id": subject.repository_id}
    others, *sums = connection.execute(_SUMS, values | scope).one()
    spends = (
        Spend(input_tokens=int(tokens), unpriced_tokens=int(unpriced), usd=float(usd))
        for tokens, unpriced, usd in (sums[:3], sums[3:6], sums[6:])
    )
    return ConcurrentCalls(others, *spends)


def has_answered_since(connection: Connection, service: str, began: float) -> bool:
    """Return whether the service has answered a call that began after this time."""
    later = exists().where(
        calls.c.at > began,
        calls.c.at - calls.c.seconds > began,
        calls.c.service == service,
        calls.c.pending.is_(None),
        calls.c.outcome.in_(("answered", "rejected")),
    )
    return bool(connection.scalar(select(later)))


def load_slowdown(connection: Connection, service: str) -> Slowdown | None:
    row = connection.execute(_SLOWDOWN, {"name": service}).first()
    return from_row(Slowdown, row) if row else None


def list_slowdowns(connection: Connection, now: float) -> list[Slowdown]:
    """Return the slowdowns that can still hold a call up."""
    rows = connection.execute(select(slowdowns).order_by(slowdowns.c.service))
    return [each for each in (from_row(Slowdown, row) for row in rows) if not each.is_over(now)]


def save_slowdown(connection: Connection, slowdown: Slowdown) -> None:
    upsert(connection, slowdowns, **vars(slowdown))


def reset_refusals(connection: Connection, service: str) -> None:
    connection.execute(_ANSWERED, {"name": service})
