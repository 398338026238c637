"""Limits the rate of GitHub calls for each installation. All workers share it through the database."""

import time
from collections.abc import Sequence
from functools import cache

from sqlalchemy import Connection, Engine, Executable, Row, bindparam, delete, select, update

from jkz.db.database import insert_for, save_cursor
from jkz.db.tables import cursors, paces, sends
from jkz.github.errors import RateLimitError, ThrottledCallError
from jkz.github.rate_limits import RateLimiter, Urgency, Window, pause_length

_PAUSED = "Waiting for the end of GitHub's rate limit"
_CONTENT_CURSOR = "content-paused:{}"
_WAITING: dict[Urgency, str] = {
    "ordinary": "Waiting for a turn to write",
    "gate": "Waiting for a turn to write the check",
    "withdrawal": "Waiting for a turn to withdraw a green check",
}
# These are built only once, since every call runs them.
_PAUSES = select(
    select(paces.c.paused_until).where(paces.c.installation_id == bindparam("id")).scalar_subquery(),
    select(cursors.c.at).where(cursors.c.name == bindparam("cursor")).scalar_subquery(),
)
_OUR_SENDS = sends.c.installation_id == bindparam("id")
_SENT_AT = select(sends.c.at).where(_OUR_SENDS, sends.c.serial == bindparam("number"))
_ADD_SEND = sends.insert()
_FORGET_SENDS = delete(sends).where(_OUR_SENDS, sends.c.serial <= bindparam("number"))


class SharedRateLimiter(RateLimiter):
    def __init__(self, engine: Engine, windows: Sequence[Window]) -> None:
        self._engine, self._windows = engine, windows

    def admit(self, installation_id: int, write: Urgency | None) -> None:
        with self._engine.connect() as connection:
            ours = {"id": installation_id, "cursor": _CONTENT_CURSOR.format(installation_id)}
            until, content_until = connection.execute(_PAUSES, ours).one()
        if write == "ordinary":
            until = max(until or 0, content_until or 0)
        if until and (wait := until - time.time()) > 0:
            raise ThrottledCallError(_PAUSED, wait)
        if write:
            # Raising rolls the count back.
            with self._engine.begin() as connection:
                self._count(connection, installation_id, write)

    def pause(self, installation_id: int, limit: RateLimitError) -> None:
        with self._engine.begin() as connection:
            last, now = _lock(connection, installation_id, more_sent=0), time.time()
            until = now + pause_length(limit, last.paused_until - last.paused_at, now - last.paused_until)
            if until > last.paused_until:
                ours = paces.c.installation_id == installation_id
                connection.execute(update(paces).where(ours).values(paused_at=now, paused_until=until))

    def pause_content(self, installation_id: int, seconds: float) -> None:
        with self._engine.begin() as connection:
            save_cursor(connection, _CONTENT_CURSOR.format(installation_id), time.time() + seconds)

    def _count(self, connection: Connection, installation_id: int, urgency: Urgency) -> None:
        """Count a write, or throttle it if the write `allowance` places earlier is still inside a window."""
        serial, now = _lock(connection, installation_id, more_sent=1).sent, time.time()
        waits = []
        for window in self._windows:
            allowance = window.allowance(urgency)
            sent_at = connection.scalar(_SENT_AT, {"id": installation_id, "number": serial - allowance})
            waits.append(((sent_at or 0) + window.seconds - now, window.seconds / allowance))
        wait, spacing = max(waits)
        if wait > 0:
            raise ThrottledCallError(_WAITING[urgency], wait, spacing)
        connection.execute(_ADD_SEND, {"installation_id": installation_id, "serial": serial, "at": now})
        kept = max(window.writes for window in self._windows)
        connection.execute(_FORGET_SENDS, {"id": installation_id, "number": serial - kept})


def _lock(connection: Connection, installation_id: int, more_sent: int) -> Row[tuple[object, ...]]:
    row = {"installation_id": installation_id, "sent": more_sent, "paused_at": 0, "paused_until": 0}
    return connection.execute(_lock_statement(connection.dialect.name), row).one()


@cache
def _lock_statement(dialect: str) -> Executable:
    statement = insert_for(dialect, paces)
    sent = paces.c.sent + statement.excluded.sent
    return statement.on_conflict_do_update(index_elements=["installation_id"], set_={"sent": sent}).returning(
        paces
    )
