"""What killed processes leave behind: scratch worktrees, and git's unfinished files in the mirrors."""

import os
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from sqlalchemy import select

from jkz.health.context import Context, SkippedError
from jkz.health.wording import size, some_of
from jkz.probes import Probe
from jkz.store.repositories import list_projects
from jkz.store.subjects import Subject
from jkz.store.tables import rounds
from jkz.workspace.mirror import paused, unfinished_files
from jkz.workspace.worktree import remove_folder

_SCRATCH = ("jkz-git-*", "jkz-index-*")
# A scratch folder has no lock, and lives for a few git commands. This is longer than a whole round may take.
_SCRATCH_SECONDS = 5 * 3600
# A git can outlive the worker that held the mirror's lock, so a free lock alone proves nothing.
_UNFINISHED_SECONDS = 3600


def check_worktrees(context: Context) -> Iterator[Probe]:
    folders = [path for pattern in _SCRATCH for path in Path(tempfile.gettempdir()).glob(pattern)]
    # A job's own folder is worth nothing once its process is gone: the checkpoint is in SQL.
    with suppress(SkippedError):
        folders += (context.settings.home / "worktrees").glob("*")
    stale = sorted(path for path in folders if _is_own(path) and _is_older(path, _SCRATCH_SECONDS))
    yield _report("worktrees", _sweep(stale, context.fix), context.fix)


def check_mirrors(context: Context) -> Iterator[Probe]:
    abandoned = _abandoned(context)
    found: dict[Path, int] = {}
    for mirror in sorted((context.settings.home / "mirrors").glob("*.git")):
        with paused(mirror) as idle:
            if idle:
                stale = [path for path in unfinished_files(mirror) if _is_older(path, _UNFINISHED_SECONDS)]
                found |= _sweep([mirror] if mirror.stem in abandoned else stale, context.fix)
    yield _report("mirrors", found, context.fix)


def _abandoned(context: Context) -> set[str]:
    """Repositories that jkz has left. A round reads its mirror without the lock, so none may be running."""
    try:
        engine = context.engine
    except SkippedError:
        return set()
    with engine.connect() as connection:
        running = connection.scalars(select(rounds.c.subject).where(rounds.c.state == "running"))
        busy = {Subject.of(key).repository_id for key in running}
        return {
            str(project.repository.id)
            for project in list_projects(connection)
            if (project.removed or project.absence == "uninstalled") and project.repository.id not in busy
        }


def _is_own(path: Path) -> bool:
    """The temporary folder is shared, so a name says nothing about who made a thing."""
    with suppress(FileNotFoundError):
        return path.lstat().st_uid == os.geteuid() and path.is_dir() and not path.is_symlink()
    return False


def _is_older(path: Path, seconds: float) -> bool:
    stats = _stats(path)
    return bool(stats) and max(each.st_mtime for each in stats) < time.time() - seconds


def _stats(path: Path) -> list[os.stat_result]:
    """Of the path and all below it. Nothing if it changes meanwhile, which shows that it is in use."""
    try:
        return [each.lstat() for each in (path, *path.rglob("*"))]
    except FileNotFoundError:
        return []


def _sweep(paths: Sequence[Path], remove: bool) -> dict[Path, int]:
    """Return their sizes."""
    sizes = {path: sum(each.st_size for each in _stats(path)) for path in paths}
    for path in paths if remove else ():
        if path.is_dir() and not path.is_symlink():
            remove_folder(path)
        else:
            path.unlink(missing_ok=True)
    return sizes


def _report(name: str, found: dict[Path, int], removed: bool) -> Probe:
    if not found:
        return Probe(name, "ok", "Nothing stale.")
    listing = f"{size(sum(found.values()))}: {some_of(list(found))}"
    if removed:
        return Probe(name, "ok", f"Fixed: removed {listing}")
    return Probe(name, "warn", f"No longer in use, {listing}", "Run `jkz health --fix`, which removes them.")
