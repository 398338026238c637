"""Subjects, and which of them want attention."""

import time
from dataclasses import dataclass

from sqlalchemy import Connection, case, func, select, update

from jkz.github.client import Repository
from jkz.store.database import insert, upsert
from jkz.store.leases import is_leased
from jkz.store.tables import repositories, subjects


@dataclass(frozen=True)
class Subject:
    """A pull request or issue. Without a number, the repository; without that, the App's installations."""

    repository_id: int | None = None
    number: int | None = None

    @property
    def key(self) -> str:
        return "-".join(
            ["subject", *(str(part) for part in (self.repository_id, self.number) if part is not None)]
        )

    @classmethod
    def of(cls, key: str) -> "Subject":
        return cls(*map(int, key.split("-")[1:]))


@dataclass(frozen=True)
class Attention:
    marks: int
    failures: int


def save_repository(connection: Connection, repository: Repository) -> None:
    # Read first, so that a busy repository's deliveries do not queue up on its row.
    if find_repository(connection, repository.id) != repository:
        upsert(connection, repositories, **vars(repository))


def find_repository(connection: Connection, repository_id: int | None) -> Repository | None:
    row = connection.execute(select(repositories).where(repositories.c.id == repository_id)).first()
    return Repository(*row) if row else None


def mark(connection: Connection, subject: Subject) -> None:
    """Ask for a look. A subject that is backing off keeps its later time."""
    now = time.time()
    connection.execute(
        insert(connection, subjects)
        .values(key=subject.key, **vars(subject), marks=1, due_at=now, failures=0)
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
