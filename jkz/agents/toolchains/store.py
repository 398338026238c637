"""Keeps the prepared toolchains in JKZ_HOME, each as a folder with a record beside it.

The record is written last and removed first, so a folder without one is what a killed process left. A job
holds a shared lock on the folder that it uses. The kernel releases all locks when their holder dies.
"""

import fcntl
import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from jkz.agents.toolchains.project import Layout
from jkz.core.files import locked, replace_privately
from jkz.core.settings import Settings
from jkz.git.worktree import remove_folder

_FIRST_RETRY_SECONDS, _LAST_RETRY_SECONDS = 300, 86_400


class Record(BaseModel):
    repository: str
    project: str
    # None if the dependencies could not be installed.
    layout: Layout | None = None
    size: int = 0
    command: str | None = None
    suite: str | None = None
    example: str | None = None
    failure: str | None = None
    detail: str = ""
    remedy: str = ""
    failures: int = 0
    tried_at: float = 0

    @property
    def notes(self) -> list[str]:
        return self.layout.notes if self.layout else []

    def may_retry(self, now: float) -> bool:
        wait = min(_FIRST_RETRY_SECONDS * 4 ** min(self.failures - 1, 10), _LAST_RETRY_SECONDS)
        return not self.failure or now >= self.tried_at + wait


class Store:
    def __init__(self, settings: Settings) -> None:
        self.root = settings.home.resolve() / "prepared"
        self._limit = settings.toolchains_mb << 20
        self._keep_seconds = settings.mirror_days * 86_400

    def folder(self, key: str) -> Path:
        return self.root / key

    def _file(self, key: str) -> Path:
        return self.root / f"{key}.json"

    def read(self, key: str) -> Record | None:
        """Return the record, unless what it describes is gone, as after an upgrade of Python."""
        try:
            record = Record.model_validate_json(self._file(key).read_bytes())
        except (OSError, ValidationError):
            return None
        needed = [self.folder(key), *record.layout.programs] if record.layout else []
        return record if all(map(Path.exists, needed)) else None

    def write(self, key: str, record: Record) -> None:
        replace_privately(self._file(key), record.model_dump_json().encode())

    def records(self) -> list[Record]:
        """Return the records, the most recently used first."""
        return [record for key in reversed(self._last_used()) if (record := self.read(key))]

    def _last_used(self) -> dict[str, float]:
        times = {}
        for file in self.root.glob("*.json"):
            with suppress(OSError):
                times[file.stem] = file.stat().st_mtime
        return dict(sorted(times.items(), key=lambda item: item[1]))

    @contextmanager
    def using(self, key: str) -> Iterator[Record | None]:
        """Yield the record, and keep its toolchain from being removed until the block ends."""
        with ExitStack() as stack:
            is_held = False
            with suppress(OSError):
                descriptor = os.open(self.folder(key), os.O_RDONLY)
                stack.callback(os.close, descriptor)
                # Many jobs may use it at once, and filelock has no shared lock on a folder.
                fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
                is_held = os.path.samestat(os.fstat(descriptor), self.folder(key).stat())
            with suppress(OSError):
                os.utime(self._file(key))
            record = self.read(key)
            yield None if record and record.layout and not is_held else record

    @contextmanager
    def changing(self, heartbeat: Callable[[], object]) -> Iterator[None]:
        """Wait until no other thread or process prepares or prunes."""
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        with ExitStack() as stack:
            while True:
                with suppress(BlockingIOError):
                    stack.enter_context(locked(self.root, wait=False))
                    break
                heartbeat()
                time.sleep(0.2)
            yield

    def remove(self, key: str) -> bool:
        """Remove a toolchain and its record, unless it is in use. Call this inside `changing`."""
        try:
            with locked(self.folder(key), wait=False):
                self._file(key).unlink(missing_ok=True)
                remove_folder(self.folder(key))
        except FileNotFoundError:
            self._file(key).unlink(missing_ok=True)
        except BlockingIOError:
            return False
        return True

    def make_room(self) -> int:
        """Prune for one more toolchain, and return the megabytes that it may take."""
        return max(0, min(self._limit // 2, self._limit - self._prune(self._limit // 2))) >> 20

    def prune(self) -> None:
        """Prune, unless a preparation is under way, which does so itself."""
        with suppress(BlockingIOError, FileNotFoundError), locked(self.root, wait=False):
            self._prune(self._limit)

    def _prune(self, target: int) -> int:
        """Remove leftovers, and toolchains from the least recently used on. Return the bytes that stay."""
        last_used = self._last_used()
        for path in self.root.iterdir():
            if path.suffix == ".partial":
                path.unlink()
            elif path.is_dir() and path.name not in last_used:
                self.remove(path.name)
        records = {key: self.read(key) for key in last_used}
        total = sum(record.size for record in records.values() if record)
        for key, record in records.items():
            size = record.size if record else 0
            is_stale = record is None or last_used[key] < time.time() - self._keep_seconds
            if (is_stale or (size and total > target)) and self.remove(key):
                total -= size
        return total
