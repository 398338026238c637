"""A queue of waiting threads in which repositories take turns, so that a busy one holds up no other."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_repository: ContextVar[int | None] = ContextVar("repository", default=None)


@contextmanager
def on_behalf_of(repository_id: int | None) -> Iterator[None]:
    token = _repository.set(repository_id)
    try:
        yield
    finally:
        _repository.reset(token)


class FairQueue:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        # The first repository's first thread has the first place.
        self._waiting: dict[int | None, deque[threading.Event]] = {}

    @contextmanager
    def joined(self) -> Iterator[threading.Event]:
        """Join the queue. The event is set on reaching the first place, and then by each `wake`."""
        repository, woken = _repository.get(), threading.Event()
        with self._lock:
            if not self._waiting:
                woken.set()
            self._waiting.setdefault(repository, deque()).append(woken)
        try:
            yield woken
        finally:
            self._leave(repository, woken)

    def wake(self) -> None:
        with self._lock:
            if first := self._first():
                first.set()

    def _leave(self, repository: int | None, woken: threading.Event) -> None:
        with self._lock:
            was_first = self._first() is woken
            self._waiting[repository].remove(woken)
            if not self._waiting[repository]:
                del self._waiting[repository]
            elif was_first:
                self._waiting[repository] = self._waiting.pop(repository)
            if was_first and (first := self._first()):
                first.set()

    def _first(self) -> threading.Event | None:
        return next((threads[0] for threads in self._waiting.values()), None)
