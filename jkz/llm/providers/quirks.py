"""Remembers what each route's server cannot do, since finding that out costs a request."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

from jkz.core.routing import Route

Feature = Literal["streaming", "cache marks"]
_outside_jobs: dict[Route, set[Feature]] = {}
_unsupported = ContextVar("unsupported", default=_outside_jobs)


def unsupported_features(route: Route) -> set[Feature]:
    """Return the set itself, so that the caller can add to it."""
    return _unsupported.get().setdefault(route, set())


@contextmanager
def separate_quirks() -> Iterator[None]:
    """Start a job with no known quirks, so that one odd reply does not change other jobs' requests."""
    token = _unsupported.set({})
    try:
        yield
    finally:
        _unsupported.reset(token)
