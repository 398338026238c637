"""Work in SQL that has failed, or that nobody has taken up."""

import time
from collections.abc import Iterator, Mapping

from sqlalchemy import Connection, exists, select

from jkz.health.context import Context
from jkz.health.wording import some_of
from jkz.probes import Probe
from jkz.render.text import counted
from jkz.store.leases import is_leased
from jkz.store.repositories import Project, list_projects
from jkz.store.subjects import Subject
from jkz.store.tables import rounds, subjects

_OVERDUE_SECONDS = 600
_RECENT_SECONDS = 24 * 3600


def check_work(context: Context) -> Iterator[Probe]:
    now = time.time()
    with context.engine.connect() as connection:
        projects = {project.repository.id: project for project in list_projects(connection)}
        overdue = _overdue(connection, now)
        failed_rounds = _described(_failed_rounds(connection, now), projects)
        failed_looks = _described(_failed_looks(connection), projects)
    if overdue:
        yield Probe(
            "work",
            "fail",
            f"{counted(len(overdue), 'job')} overdue, by up to {(now - min(overdue)) / 60:,.0f} minutes.",
            "Start the workers. If they run and are busy, raise JKZ_CONCURRENT_ROUNDS or add a worker.",
        )
    if failed_rounds:
        yield Probe(
            "work",
            "warn",
            f"{counted(len(failed_rounds), 'review')} failed in the last day:\n"
            + some_of(failed_rounds, "\n"),
            "Mend the cause, then press Re-run on the check or comment `/jkz review`.",
        )
    if failed_looks:
        yield Probe(
            "work",
            "warn",
            "Reading or writing GitHub failed for:\n" + some_of(failed_looks, "\n"),
            "If it was refused, check the credentials and permissions. jkz tries again by itself.",
        )
    if not (overdue or failed_rounds or failed_looks):
        yield Probe("work", "ok", "Nothing is overdue or has failed.")


def _overdue(connection: Connection, now: float) -> list[float]:
    """When each was due. A round stays due while it runs, so what is leased does not count."""
    return [
        due_at
        for table, name in ((rounds, rounds.c.id), (subjects, subjects.c.key))
        for due_at in connection.scalars(
            select(table.c.due_at).where(table.c.due_at < now - _OVERDUE_SECONDS, ~is_leased(name, now))
        )
    ]


def _failed_rounds(connection: Connection, now: float) -> dict[str, str]:
    later = rounds.alias()
    followed = exists().where(
        later.c.subject == rounds.c.subject, later.c.kind == "review", later.c.position > rounds.c.position
    )
    query = select(rounds.c.subject, rounds.c.error).where(
        rounds.c.state == "failed",
        rounds.c.kind == "review",
        rounds.c.created_at > now - _RECENT_SECONDS,
        ~followed,
    )
    return {row.subject: row.error for row in connection.execute(query.order_by(rounds.c.created_at.desc()))}


def _failed_looks(connection: Connection) -> dict[str, str]:
    query = select(subjects.c.key, subjects.c.error).where(subjects.c.error.is_not(None))
    return {row.key: row.error for row in connection.execute(query.order_by(subjects.c.key))}


def _described(errors: Mapping[str, str], projects: Mapping[int, Project]) -> list[str]:
    """Without the repositories that jkz has left, whose errors nothing will clear."""
    lines = []
    for key, error in errors.items():
        subject = Subject.of(key)
        project = projects.get(subject.repository_id or 0)
        if project and (project.absence or project.removed):
            continue
        name = project.repository.full_name if project else "the installations"
        lines.append(f"{name}{f'#{subject.number}' if subject.number else ''}: {error}")
    return lines
