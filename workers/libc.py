"""Calls into Linux's C library that Python lacks. On other systems they do nothing."""

import ctypes
import os
import signal
import sys
from contextlib import suppress

_M_ARENA_MAX = -8
_PR_SET_PDEATHSIG = 1


def share_one_heap() -> None:
    """Call this before any thread starts. Threads would each fill a heap, though only one runs at a time."""
    with suppress(AttributeError):
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def return_free_memory() -> None:
    with suppress(AttributeError):
        ctypes.CDLL(None).malloc_trim(0)


def end_with_parent(parent: int) -> None:
    """Have Linux send SIGTERM when `parent` dies, even by SIGKILL. Other systems have no such call."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
        if os.getppid() != parent:
            os._exit(1)
