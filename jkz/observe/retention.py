"""Decides what is still needed, and prunes the rest from the database and from each machine's disk."""

import os
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import structlog
from sqlalchemy import (
    ColumnElement,
    Connection,
    Delete,
    Engine,
    Table,
    Update,
    delete,
    exists,
    select,
    update,
)

from jkz.core.settings import Settings
from jkz.db.jobs import in_repository
from jkz.db.repositories import find_project
from jkz.db.tables import (
    alerts,
    archives,
    buttons,
    checkpoints,
    claims,
    deliveries,
    jobs,
    leases,
    notifications,
    runs,
    steps,
    subjects,
    transcripts,
)
from jkz.domain.insights.counts import DAY_SECONDS
from jkz.domain.jobs import JobInput
from jkz.git.command import GitError
from jkz.git.mirror import fetches_paused, last_used, prune_refs, unfinished_files
from jkz.git.worktree import remove_folder

# GitHub Enterprise can redeliver for 7 days, and a delivery that is forgotten counts as new.
DELIVERY_DAYS = 10
_KEYS_AT_ONCE = 50_000
# SQLite does not queue its writers. They poll, and need a gap to get in.
_PAUSE_SECONDS = 0.05
_SCRATCH = ("jkz-git-*", "jkz-index-*")
# A scratch folder has no lock, and lives for a few git commands. No job may take as long as this.
_SCRATCH_SECONDS = 5 * 3600
# A git process can outlive the worker that held the mirror's lock, so a free lock proves nothing.
_UNFINISHED_SECONDS = 3600
log = structlog.get_logger()
# The size in bytes of each stale path.
StalePaths = dict[Path, int]


def subject_is_live(since: float) -> ColumnElement[bool]:
    """Match a subject that is open, has pending work or an unfinished run, or was reconciled since."""
    job, run = jobs.alias(), runs.alias()
    unfinished = (run.c.repository_id == subjects.c.repository_id) & (run.c.phase != "ended")
    return (
        subjects.c.listed_as.is_not(None)
        | subjects.c.due_at.is_not(None)
        | (subjects.c.reconciled_at >= since)
        | exists().where(claims.c.subject == subjects.c.key)
        | exists().where(job.c.subject == subjects.c.key, job.c.state == "running")
        | exists().where(unfinished, run.c.issue == subjects.c.number)
        | exists().where(unfinished, run.c.pull == subjects.c.number)
    )


def is_live(key: ColumnElement[str], since: float) -> ColumnElement[bool]:
    return exists().where(subjects.c.key == key, subject_is_live(since)).correlate_except(subjects)


def run_is_live(run_id: ColumnElement[str], since: float) -> ColumnElement[bool]:
    """Match a run that is still needed. A stopped run can resume while its pull request is open."""
    pull = (subjects.c.repository_id == runs.c.repository_id) & (subjects.c.number == runs.c.pull)
    pull_is_open = exists().where(pull, claims.c.subject == subjects.c.key)
    active = (runs.c.phase != "ended") | (runs.c.updated_at >= since) | pull_is_open
    return exists().where(runs.c.id == run_id, active)


def needed_commits(connection: Connection, repository_id: int, since: float) -> set[str]:
    """Return the commits to keep, old rounds' too: a secret is masked only while its commit stays."""
    live = select(subjects.c.key).where(subjects.c.repository_id == repository_id, subject_is_live(since))
    theirs = jobs.c.subject.in_(live)
    pairs = connection.execute(select(jobs.c.head, jobs.c.base_sha).where(theirs))
    commits = {sha for pair in pairs for sha in pair}
    running = connection.scalars(select(jobs.c.inputs).where(theirs, jobs.c.state == "running"))
    return commits | {sha for inputs in running if (sha := JobInput.model_validate_json(inputs).default_sha)}


@dataclass(frozen=True)
class _Rule:
    table: Table
    unneeded: ColumnElement[bool]
    # Rows in one transaction. Fewer where a row can hold megabytes.
    batch: int


def prune_rows(engine: Engine, keep_days: int, now: float) -> dict[str, int]:
    """Return the number of deleted rows for each table that lost any."""
    # A released lease has no time, so store minus now. The lease stays free, and its age is known.
    _in_batches(engine, _Rule(leases, leases.c.expires_at == 0, 200), update(leases).values(expires_at=-now))
    counts = {
        rule.table.name: _in_batches(engine, rule, delete(rule.table)) for rule in _rules(keep_days, now)
    }
    return {name: count for name, count in counts.items() if count}


def _rules(keep_days: int, now: float) -> Iterator[_Rule]:
    since = now - keep_days * DAY_SECONDS
    yield _Rule(deliveries, deliveries.c.received_at < now - DELIVERY_DAYS * DAY_SECONDS, 200)

    reusable = exists().where(jobs.c.id == steps.c.job_id, is_live(jobs.c.subject, since))
    yield _Rule(steps, (steps.c.created_at < since) & ~reusable, 100)

    run = runs.alias()
    resumable = exists().where(
        subjects.c.key == checkpoints.c.subject,
        run.c.repository_id == subjects.c.repository_id,
        run.c.issue == subjects.c.number,
        run_is_live(run.c.id, since),
    )
    yield _Rule(checkpoints, ~is_live(checkpoints.c.subject, since) & ~resumable, 2)
    over = transcripts.c.run_id.is_not(None) | (transcripts.c.at < since)
    yield _Rule(transcripts, over & ~run_is_live(transcripts.c.run_id, since), 20)
    yield _Rule(archives, ~run_is_live(archives.c.run_id, since), 2)
    yield _Rule(notifications, notifications.c.at < since, 200)
    yield _Rule(buttons, buttons.c.at < since, 200)
    yield _Rule(alerts, alerts.c.cleared_at < since, 200)

    # A deleted lease's fence restarts at 1, so it must have been unused far longer than any job lasts.
    unused = (leases.c.expires_at != 0) & leases.c.expires_at.between(-since, since)
    waited_for = exists().where(jobs.c.id == leases.c.name, jobs.c.state == "running")
    yield _Rule(leases, unused & ~waited_for, 200)


def _in_batches(engine: Engine, rule: _Rule, change: Delete | Update) -> int:
    """Find the rows with a read, which blocks nobody. Each small write then checks its rows again."""
    [key] = rule.table.primary_key
    changed = 0
    while True:
        with engine.connect() as connection:
            keys = connection.scalars(select(key).where(rule.unneeded).limit(_KEYS_AT_ONCE)).all()
        for start in range(0, len(keys), rule.batch):
            with engine.begin() as connection:
                these = key.in_(keys[start : start + rule.batch])
                changed += connection.execute(change.where(these, rule.unneeded)).rowcount
            time.sleep(_PAUSE_SECONDS)
        if len(keys) < _KEYS_AT_ONCE:
            return changed


def prune_worktrees(home: Path | None, remove: bool) -> StalePaths:
    folders = [path for pattern in _SCRATCH for path in Path(tempfile.gettempdir()).glob(pattern)]
    # A job's worktree is useless once its process is gone, since the checkpoint is in SQL.
    folders += (home / "worktrees").glob("*") if home else ()
    stale = sorted(path for path in folders if _is_own(path) and _is_older(path, _SCRATCH_SECONDS))
    return _measure_and_remove(stale, remove)


def prune_mirrors(settings: Settings, engine: Engine | None, remove: bool) -> StalePaths:
    """Find or remove stale mirrors. Without a database, find only what a killed git left behind."""
    since = time.time() - settings.mirror_days * DAY_SECONDS
    found: StalePaths = {}
    for mirror in sorted((settings.home / "mirrors").glob("*.git")):
        with fetches_paused(mirror) as idle:
            if not (idle and mirror.exists()):
                continue
            stale = [path for path in unfinished_files(mirror) if _is_older(path, _UNFINISHED_SECONDS)]
            needed: set[str] = set()
            # Query only while holding the lock. A job reads without it, but is stored before it fetches.
            if engine and mirror.stem.isdecimal():
                with engine.connect() as connection:
                    needed = needed_commits(connection, int(mirror.stem), since)
                    unused = not needed and last_used(mirror) < since
                    if unused or _is_abandoned(connection, int(mirror.stem)):
                        stale, needed = [mirror], set()
            found |= _measure_and_remove(stale, remove)
            if remove and needed:
                _prune_refs(mirror, needed)
    return found


def _is_abandoned(connection: Connection, repository_id: int) -> bool:
    project = find_project(connection, repository_id)
    if not (project and (project.removed or project.absence == "uninstalled")):
        return False
    running = exists().where(in_repository(repository_id), jobs.c.state == "running")
    return not connection.scalar(select(running))


def _prune_refs(mirror: Path, needed: set[str]) -> None:
    try:
        prune_refs(mirror, needed)
    except GitError as error:
        # The next fetch rebuilds a damaged mirror, so go on to prune the other mirrors.
        log.warning("mirror not pruned", mirror=str(mirror), reason=str(error))


def _is_own(path: Path) -> bool:
    """Return whether this user owns the folder. In the shared temporary folder, names prove nothing."""
    with suppress(FileNotFoundError):
        return path.lstat().st_uid == os.geteuid() and path.is_dir() and not path.is_symlink()
    return False


def _is_older(path: Path, seconds: float) -> bool:
    stats = _stats(path)
    return bool(stats) and max(each.st_mtime for each in stats) < time.time() - seconds


def _stats(path: Path) -> list[os.stat_result]:
    """Stat the path and all below it. Return nothing if a file vanishes, which shows it is in use."""
    try:
        return [each.lstat() for each in (path, *path.rglob("*"))]
    except FileNotFoundError:
        return []


def _measure_and_remove(paths: Sequence[Path], remove: bool) -> StalePaths:
    sizes = {path: sum(each.st_size for each in _stats(path)) for path in paths}
    for path in paths if remove else ():
        if path.is_dir() and not path.is_symlink():
            remove_folder(path)
        else:
            path.unlink(missing_ok=True)
    return sizes
