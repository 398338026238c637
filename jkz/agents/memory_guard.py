"""Holds jobs back while memory is short, since a review of a large repository keeps tens of megabytes."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import psutil

from jkz.core.cores import waiting
from jkz.core.stopwatch import restart_stopwatch

# This many jobs are always admitted, so that work never stops.
_MIN_JOBS = 4
_POLL_SECONDS = 1.0
# Where a container finds its own limit, under each version of cgroups.
_LIMIT_FILES = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
_lock = threading.Lock()
_admitted: set[object] = set()


@contextmanager
def admitted(heartbeat: Callable[[], object]) -> Iterator[None]:
    """Wait until the process has room for another job. `heartbeat` may raise to cancel."""
    ticket = object()
    # The job keeps its slot during the check, so only a few get in before their memory use can be measured.
    while not _admit(ticket):
        with waiting():
            restart_stopwatch()
            heartbeat()
            time.sleep(_POLL_SECONDS)
    try:
        yield
    finally:
        _admitted.discard(ticket)


def _admit(ticket: object) -> bool:
    with _lock:
        if len(_admitted) < _MIN_JOBS or psutil.Process().memory_info().rss < _allowed_bytes():
            _admitted.add(ticket)
        return ticket in _admitted


@cache
def _allowed_bytes() -> int:
    """Leave half of the memory to git, the sandboxes and jkz's other processes."""
    limits = [int(psutil.virtual_memory().total)]
    for name in _LIMIT_FILES:
        with suppress(OSError, ValueError):
            limits.append(int(Path(name).read_text()))
    return min(limits) // 2
