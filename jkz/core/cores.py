"""Limits how many of a process's jobs work at once, so that hundreds can wait and only a few compute."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from jkz.core.fair_queue import FairQueue
from jkz.core.stopwatch import restart_stopwatch

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_HEARTBEAT_SECONDS = 1.0
# Two for each core, since work often waits a moment for git or the database.
_slots = threading.Semaphore(2 * CORES)


class _Thread(threading.local):
    has_slot = False


_thread = _Thread()


@contextmanager
def working() -> Iterator[None]:
    """Hold a slot in this thread, unless it has one already. Any long wait inside needs `waiting`."""
    with _having_slot(wanted=True):
        yield


@contextmanager
def waiting() -> Iterator[None]:
    """Give up this thread's slot, if it has one, until the block ends.

    Hold no database connection across this, and no lock that another thread waits for with a slot.
    """
    with _having_slot(wanted=False):
        yield


@contextmanager
def _having_slot(wanted: bool) -> Iterator[None]:
    before = _thread.has_slot
    _set_slot(wanted)
    try:
        yield
    finally:
        _set_slot(before)


def _set_slot(wanted: bool) -> None:
    if wanted and not _thread.has_slot:
        _slots.acquire()
    elif _thread.has_slot and not wanted:
        _slots.release()
    _thread.has_slot = wanted


class Limit:
    """Bounds a kind of work that can take minutes, apart from the slots, so that it holds up no other."""

    def __init__(self, at_once: int) -> None:
        self._places = threading.Semaphore(at_once)
        self._queue = FairQueue()

    @contextmanager
    def held(self, heartbeat: Callable[[], object]) -> Iterator[None]:
        """Wait for a place. `heartbeat` is called about once a second meanwhile, and may raise to cancel."""
        with waiting(), self._queue.joined() as first:
            while not (first.wait(_HEARTBEAT_SECONDS) and self._places.acquire(timeout=_HEARTBEAT_SECONDS)):
                restart_stopwatch()
                heartbeat()
        try:
            yield
        finally:
            self._places.release()
