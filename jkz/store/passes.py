"""When the monitor last passed over the server, and over each machine."""

import time

from sqlalchemy import Connection, delete, select

from jkz.store.database import insert, upsert
from jkz.store.tables import cursors

SERVER = "monitor"
_MACHINES = f"{SERVER}:"
_COUNT = "passes"


def machine_pass(machine_id: str) -> str:
    return _MACHINES + machine_id


def wait_for_pass(connection: Connection, name: str, interval: float) -> float:
    """Seconds until the next is due, or 0. The very first is due one interval from now."""
    now, last = time.time(), _load(connection, name)
    if last is None:
        connection.execute(insert(connection, cursors).values(name=name, at=now).on_conflict_do_nothing())
        return interval
    # A clock that was once far ahead must not silence the monitor.
    return 0.0 if last > now + interval else max(0.0, last + interval - now)


def save_pass(connection: Connection, name: str, at: float) -> None:
    upsert(connection, cursors, name=name, at=at)


def count_passes(connection: Connection) -> int:
    """Over the server, so far."""
    return int(_load(connection, _COUNT) or 0)


def save_count(connection: Connection, count: int) -> None:
    upsert(connection, cursors, name=_COUNT, at=count)


def drop_machines(connection: Connection, before: float) -> list[str]:
    """Forget those with no pass since then, and return their ids."""
    silent = delete(cursors).where(cursors.c.name.startswith(_MACHINES), cursors.c.at < before)
    return [name.removeprefix(_MACHINES) for name in connection.scalars(silent.returning(cursors.c.name))]


def _load(connection: Connection, name: str) -> float | None:
    at: float | None = connection.scalar(select(cursors.c.at).where(cursors.c.name == name))
    return at
