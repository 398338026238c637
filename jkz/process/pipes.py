"""Feeding and reading a child at once, so that neither side can wait for the other."""

import os
import selectors
import subprocess
import time
from contextlib import suppress
from typing import IO

STDERR_TAIL = 64_000

_CHUNK = 1 << 16
# The most that Linux lets a pipe hold.
_WHOLE_PIPE = 1 << 20


class Pipes:
    def __init__(self, child: subprocess.Popen[bytes], stdin: bytes) -> None:
        self.stdout = bytearray()
        self.stderr = bytearray()
        self.heard_at = time.monotonic()
        self._unsent = memoryview(stdin)
        self._nap = 0.00002
        self._selector = selectors.PollSelector()
        self._watch(child.stdin, selectors.EVENT_WRITE, None)
        self._watch(child.stdout, selectors.EVENT_READ, self.stdout)
        self._watch(child.stderr, selectors.EVENT_READ, self.stderr)

    def exchange(self, wait: float) -> None:
        """Move what can be moved, waiting at most `wait` seconds for it."""
        if not self._selector.get_map():
            # Pipes close a moment before the exit can be seen. Popen.wait would lose a millisecond here.
            self._nap = min(2 * self._nap, wait)
            time.sleep(self._nap)
            return
        for key, _ in self._selector.select(wait):
            if key.data is None:
                self._send(key)
            else:
                self._receive(key, _CHUNK)

    def drain(self) -> None:
        """Take what is left without waiting for the end, which a process outside the group could withhold."""
        for key, _ in self._selector.select(0):
            if key.data is not None:
                self._receive(key, _WHOLE_PIPE)

    def _watch(self, pipe: IO[bytes] | None, event: int, sink: bytearray | None) -> None:
        if pipe is not None:
            os.set_blocking(pipe.fileno(), False)
            self._selector.register(pipe, event, sink)

    def _send(self, key: selectors.SelectorKey) -> None:
        try:
            with suppress(BlockingIOError):
                self._unsent = self._unsent[os.write(key.fd, self._unsent[:_CHUNK]) :]
        except BrokenPipeError:
            self._unsent = self._unsent[:0]
        if not self._unsent:
            self._selector.unregister(key.fd)
            key.fileobj.close()  # type: ignore[union-attr]

    def _receive(self, key: selectors.SelectorKey, size: int) -> None:
        if data := os.read(key.fd, size):
            key.data.extend(data)
            del self.stderr[:-STDERR_TAIL]
            self.heard_at = time.monotonic()
        else:
            self._selector.unregister(key.fd)
