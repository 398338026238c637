"""The repositories that jkz knows, by id, so that their history outlives a rename or a transfer."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Row, bindparam, delete, select, update

from jkz.db.database import insert_if_new, load_cursor, matching, save_cursor, update_row, upsert
from jkz.db.runs import mark_runs, running_numbers
from jkz.db.subjects import IS_FAILED, MAY_BE_GREEN, mark, mark_all, poll
from jkz.db.tables import claims, configs, queues, repositories, subjects
from jkz.domain.config import Config
from jkz.domain.github import Repository
from jkz.domain.subject import Subject

Absence = Literal["suspended", "uninstalled", "archived"]
# Resets the branch cursor. What reached a branch while jkz was not watching is not a bypass.
_UNWATCHED = {"watched_id": None, "watched_at": None}
_BY_ID = select(repositories).where(repositories.c.id == bindparam("id"))
_CONFIG = select(configs.c.config).where(configs.c.repository_id == bindparam("id"))
_EMPTY_INSTALLATION = "empty-installation:"
# After this many failures in a row, even the sweeps stop retrying a subject.
MAX_SWEPT_FAILURES = 24
# Past the first few, polls are spread out, so that a webhook does not wait behind them all.
_POLLED_AT_ONCE = 20
_POLL_SECONDS = 0.25


@dataclass(frozen=True)
class Project:
    """A repository, and whether jkz is active in it."""

    repository: Repository
    absence: Absence | None = None
    removed: bool = False
    installed_at: float = 0.0

    @property
    def is_watched(self) -> bool:
        return not (self.absence or self.removed)


def find_project(connection: Connection, repository_id: int | None) -> Project | None:
    row = connection.execute(_BY_ID, {"id": repository_id}).first()
    return _project(row) if row else None


def list_projects(connection: Connection) -> list[Project]:
    rows = connection.execute(select(repositories).order_by(repositories.c.full_name))
    return [_project(row) for row in rows]


def project_named(connection: Connection, full_name: str) -> Project | None:
    """Find a project by name. If the name was reused, prefer the repository that is still installed."""
    named = [
        each for each in list_projects(connection) if each.repository.full_name.lower() == full_name.lower()
    ]
    return min(named, key=lambda project: project.absence is not None, default=None)


def is_watched(repository_id: ColumnElement[int]) -> ColumnElement[bool]:
    """The SQL form of `Project.is_watched`. No work proceeds in an unwatched repository."""
    left = repositories.c.absence.is_not(None) | repositories.c.removed_at.is_not(None)
    return repository_id.not_in(select(repositories.c.id).where(left))


def repository_names(connection: Connection) -> dict[int | None, str]:
    return {each.repository.id: each.repository.full_name for each in list_projects(connection)}


def save_repository(
    connection: Connection, repository: Repository, installed_at: float | None = None
) -> list[Subject]:
    """Record that the App has access to the repository. Return the subjects to reconcile as a result.

    `installed_at` defaults to now, and is used only if the App was not installed there before.
    """
    # Read first, so that a busy repository's deliveries do not queue up on its row.
    known = find_project(connection, repository.id)
    if known and (known.repository, known.absence) == (repository, None):
        return []
    reinstalled = known and known.repository.installation_id != repository.installation_id
    changes: dict[str, float | None] = {**_UNWATCHED} if reinstalled else {}
    if known is None or reinstalled or known.absence == "uninstalled":
        # Use whole seconds, as GitHub does for a pull request's creation time.
        changes["installed_at"] = installed_at or int(time.time())
    upsert(connection, repositories, **vars(repository), absence=None, **changes)
    return _catch_up(connection, repository.id) if known else []


def note_empty_installation(connection: Connection, installation_id: int) -> None:
    save_cursor(connection, f"{_EMPTY_INSTALLATION}{installation_id}", time.time())


def was_ever_empty(connection: Connection, installation_id: int) -> bool:
    return load_cursor(connection, f"{_EMPTY_INSTALLATION}{installation_id}") is not None


def save_absence(connection: Connection, repository_id: int, absence: Absence) -> list[Subject]:
    """Record that the App has lost access, and ask for the reconciles that drop the running jobs."""
    reset = _UNWATCHED if absence == "uninstalled" else {}
    update_row(connection, repositories, repository_id, absence=absence, **reset)
    return [*mark_claimants(connection, repository_id), *mark_runs(connection, repository_id)]


def set_removed(connection: Connection, repository_id: int, removed: bool) -> None:
    """Remove or restore a repository. The reconciles after a removal withdraw its green checks."""
    project = find_project(connection, repository_id)
    if project and project.removed != removed:
        removed_at = time.time() if removed else None
        update_row(connection, repositories, repository_id, removed_at=removed_at, **_UNWATCHED)
        _catch_up(connection, repository_id)


def mark_claimants(
    connection: Connection, repository_id: int | None = None, sha: str | None = None
) -> list[Subject]:
    return mark_all(connection, list_claimants(connection, repository_id, sha))


def list_claimants(connection: Connection, repository_id: int | None, sha: str | None) -> list[Subject]:
    """Return the subjects that have a claim on a check: anywhere, in a repository or on a commit."""
    query = select(claims.c.subject).distinct().order_by(claims.c.subject)
    query = query.where(*matching(claims, repository_id=repository_id, sha=sha))
    return [Subject.of(key) for key in connection.scalars(query)]


def _catch_up(connection: Connection, repository_id: int) -> list[Subject]:
    """Mark everything in the repository, and treat all its open pull requests as changed."""
    connection.execute(
        update(subjects).where(subjects.c.repository_id == repository_id).values(listed_as=None)
    )
    whole = mark_all(connection, [Subject(repository_id), Subject(repository_id, topic="branches")])
    return [*whole, *mark_claimants(connection, repository_id), *mark_runs(connection, repository_id)]


def _project(row: Row[Any]) -> Project:
    return Project(
        Repository(row.id, row.installation_id, row.full_name),
        row.absence,
        row.removed_at is not None,
        row.installed_at or 0.0,
    )


def last_good_config(connection: Connection, repository_id: int) -> Config:
    text = connection.scalar(_CONFIG, {"id": repository_id})
    return Config.model_validate_json(text) if text else Config()


def save_good_config(connection: Connection, repository_id: int, config: Config) -> None:
    # Read first, so that a busy repository's reconciles do not queue up on its row.
    if last_good_config(connection, repository_id) != config:
        upsert(connection, configs, repository_id=repository_id, config=config.model_dump_json())


def mark_changed(
    connection: Connection, repository_id: int, listed: Mapping[int, str], labelled: Iterable[int] = ()
) -> None:
    """Mark new, changed and closed pull requests. Poll green, running, `labelled` and failed subjects.

    `listed` maps each open pull request to a text that changes whenever the pull request does.
    """
    ours = (subjects.c.repository_id == repository_id) & subjects.c.number.is_not(None)
    rows = connection.execute(
        select(subjects).where(ours, subjects.c.listed_as.is_not(None) | IS_FAILED)
    ).all()
    before = {row.number: row.listed_as for row in rows}
    changed = {number for number in {*before, *listed} if before.get(number) != listed.get(number)}
    for number in sorted(changed):
        subject = Subject(repository_id, number)
        mark(connection, subject)
        update_row(connection, subjects, subject.key, listed_as=listed.get(number))

    failures = {row.number: row.failures for row in rows if row.error and row.due_at is None}
    claimed, green = _claimants(connection, repository_id)
    doubted = {*failures, *labelled, *running_numbers(connection, repository_id), *(claimed - listed.keys())}
    polled = green | {number for number in doubted if failures.get(number, 0) < MAX_SWEPT_FAILURES}
    for position, number in enumerate(sorted(polled - changed)):
        poll(connection, Subject(repository_id, number), max(position - _POLLED_AT_ONCE, 0) * _POLL_SECONDS)
    queue = Subject(repository_id, topic="queue")
    if connection.scalar(select(claims.c.sha).where(claims.c.subject == queue.key).limit(1)):
        poll(connection, queue)


def _claimants(connection: Connection, repository_id: int) -> tuple[set[int], set[int]]:
    """Return the numbers that have a claim, and those among them whose check may be green."""
    query = select(claims.c.subject, MAY_BE_GREEN).where(claims.c.repository_id == repository_id)
    found = [
        (number, is_green)
        for key, is_green in connection.execute(query)
        if (number := Subject.of(key).number)
    ]
    return {number for number, _ in found}, {number for number, is_green in found if is_green}


def mark_queue(connection: Connection, repository_id: int, branch: str) -> Subject:
    insert_if_new(connection, queues, repository_id=repository_id, branch=branch)
    subject = Subject(repository_id, topic="queue")
    mark(connection, subject)
    return subject


def queued_branches(connection: Connection, repository_id: int) -> list[str]:
    return list(connection.scalars(select(queues.c.branch).where(queues.c.repository_id == repository_id)))


def drop_queue(connection: Connection, repository_id: int, branch: str) -> None:
    connection.execute(
        delete(queues).where(queues.c.repository_id == repository_id, queues.c.branch == branch)
    )
