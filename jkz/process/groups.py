"""The process groups that this process has started, and the keeper that ends them if it dies.

Linux's parent-death signal would not do: it reaches no grandchild, and fires when a thread ends.
"""

import os
import signal
import subprocess
import threading
from contextlib import suppress

# Each line of its input lists the groups that are running, and the kernel closes the pipe however this
# process dies. It ignores SIGTERM, which a service manager sends to every process at once.
# It is a shell because every round has one, and a Python would add 4 MB to each.
_KEEPER = "trap '' TERM; while read -r line; do groups=$line; done; kill -s KILL -- $groups"


class _Groups:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: set[int] = set()
        self._keeper: subprocess.Popen[bytes] | None = None
        os.register_at_fork(
            before=self._lock.acquire, after_in_parent=self._lock.release, after_in_child=self._disown
        )

    def ensure_keeper(self) -> None:
        """Start the keeper, or replace one that was killed."""
        with self._lock:
            if self._keeper is not None and self._keeper.poll() is None:
                return
            self._drop_keeper()
            self._keeper = subprocess.Popen(
                ["/bin/sh", "-c", _KEEPER, "jkz-keeper"],
                env={},
                cwd="/",
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                # Out of reach of a signal to the caller's group.
                start_new_session=True,
            )
            self._tell()

    def add(self, group: int) -> None:
        with self._lock:
            self._running.add(group)
            self._tell()

    def end(self, group: int) -> None:
        # macOS refuses to signal a group of zombies.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(group, signal.SIGKILL)
        with self._lock:
            self._running.discard(group)
            self._tell()

    def _tell(self) -> None:
        if self._keeper and self._keeper.stdin:
            # The next command replaces a dead keeper.
            with suppress(BrokenPipeError):
                self._keeper.stdin.write(b"".join(b"-%d " % group for group in self._running) + b"\n")

    def _drop_keeper(self) -> None:
        if self._keeper and self._keeper.stdin:
            self._keeper.stdin.close()
            self._keeper.poll()
        self._keeper = None

    def _disown(self) -> None:
        """A fork that kept the pipe open would hide its parent's death. It gets a keeper of its own."""
        self._drop_keeper()
        self._running.clear()
        self._lock.release()


GROUPS = _Groups()
