"""A small program that ends its parent's process groups once the parent is gone.

Each line of stdin is a group to keep, or its negative to forget it. The kernel closes the pipe
however the parent dies. It runs without site-packages, so it imports nothing of jkz.
"""

import os
import signal
import sys
from contextlib import suppress


def kill(group: int) -> None:
    # macOS refuses to signal a group of zombies.
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGKILL)


def _keep() -> None:
    # A service manager signals every process at once, and the keeper has to be the last to go.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    groups: set[int] = set()
    for number in map(int, sys.stdin.buffer):
        if number > 0:
            groups.add(number)
        else:
            groups.discard(-number)
    for group in groups:
        kill(group)


if __name__ == "__main__":
    _keep()
