"""Subjects, and which of them want attention."""

import time
from dataclasses import dataclass
from typing import Literal, get_args

from sqlalchemy import Connection, case, func, select, update

from jkz.store.database import insert
from jkz.store.leases import is_leased
from jkz.store.tables import subjects

Topic = Literal["queue", "branches"]
_TOPICS: dict[str, Topic] = {topic: topic for topic in get_args(Topic)}


@dataclass(frozen=True)
class Subject:
    """A pull request or issue, or a topic of a repository: its merge queues, or what reaches its branches.

    With neither it is the repository, and without that, the App's installations.
    """

    repository_id: int | None = None
    number: int | None = None
    topic: Topic | None = None

    @property
    def key(self) -> str:
        return "-".join(["subject", *(str(part) for part in vars(self).values() if part is not None)])

    @classmethod
    def of(cls, key: str) -> "Subject":
        parts = key.split("-")[1:]
        if parts and parts[-1] in _TOPICS:
            return cls(int(parts[0]), topic=_TOPICS[parts[-1]])
        return cls(*map(int, parts))  # type: ignore[arg-type]


@dataclass(frozen=True)
class Attention:
    marks: int
    failures: int


def mark(connection: Connection, subject: Subject) -> None:
    """Ask for a look. A subject that is backing off keeps its later time."""
    now = time.time()
    connection.execute(
        insert(connection, subjects)
        .values(key=subject.key, repository_id=subject.repository_id, number=subject.number)
        .values(marks=1, due_at=now, failures=0)
        .on_conflict_do_update(
            index_elements=["key"],
            set_={"marks": subjects.c.marks + 1, "due_at": func.coalesce(subjects.c.due_at, now)},
        )
    )


def attention(connection: Connection, subject: Subject) -> Attention | None:
    """None unless a look is due."""
    due = (subjects.c.key == subject.key) & (subjects.c.due_at <= time.time())
    row = connection.execute(select(subjects.c.marks, subjects.c.failures).where(due)).first()
    return Attention(*row) if row else None


def finish_look(connection: Connection, subject: Subject, seen: Attention, error: str | None = None) -> None:
    still_due = case((subjects.c.marks == seen.marks, None), else_=subjects.c.due_at)
    values = {"due_at": still_due, "failures": 0, "error": error, "looked_at": time.time()}
    connection.execute(update(subjects).where(subjects.c.key == subject.key).values(values))


def postpone_look(connection: Connection, subject: Subject, seconds: float, error: str) -> None:
    values = {"due_at": time.time() + seconds, "failures": subjects.c.failures + 1, "error": error}
    connection.execute(update(subjects).where(subjects.c.key == subject.key).values(values))


def due_subjects(connection: Connection) -> list[str]:
    now = time.time()
    due = select(subjects.c.key).where(subjects.c.due_at <= now, ~is_leased(subjects.c.key, now))
    return list(connection.scalars(due.order_by(subjects.c.due_at)))


def is_resting(connection: Connection, subject: Subject, seconds: float) -> bool:
    """Whether it wants nothing, and has not been looked at for that long."""
    resting = subjects.c.due_at.is_(None) & (subjects.c.looked_at < time.time() - seconds)
    return connection.scalar(select(subjects.c.key).where(subjects.c.key == subject.key, resting)) is not None
