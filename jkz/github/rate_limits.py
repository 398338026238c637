"""Decides which calls may go to GitHub now, within its rate limits."""

import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from jkz.github.errors import MAX_LIMIT_WAIT, RateLimitError, ThrottledCallError

Urgency = Literal["ordinary", "gate", "withdrawal"]

# The share of a window that writes of each urgency may fill. Withdrawing a stale passing check comes first.
_SHARES: dict[Urgency, float] = {"ordinary": 0.8, "gate": 0.95, "withdrawal": 1.0}
# The part of each hourly quota that only closing a gate may use.
_RESERVE = 0.1
# In a minute, GitHub allows an installation 80 writes, 900 reads of one endpoint, and 90 s of its processor
# time, of which 60 s for GraphQL. It says to estimate that time by how long its answers take.
GITHUB_WRITES_PER_MINUTE = 80
_CALLS_PER_MINUTE, _SECONDS_PER_MINUTE, _GRAPHQL_SECONDS_PER_MINUTE = 900, 90, 60
# GitHub ends a request after this long, so any further wait was not its work.
_MAX_CALL_SECONDS = 10


@dataclass(frozen=True)
class Window:
    seconds: float
    writes: int

    def allowance(self, urgency: Urgency) -> int:
        return max(1, int(self.writes * _SHARES[urgency]))


class RateLimiter:
    """Consulted before each call, per installation (0 is the App itself). This base class never throttles."""

    def admit(self, installation_id: int, write: Urgency | None) -> None:
        """Count the call, or raise a RateLimitError if it has to wait."""

    def pause(self, installation_id: int, limit: RateLimitError) -> None:
        """Record that GitHub has asked for a wait."""

    def pause_content(self, installation_id: int, seconds: float) -> None:
        """Hold back ordinary writes. Reads and the gate's check go on, so that a gate can still close."""


class QuotaReserve:
    """Reserves the last part of GitHub's hourly quotas for closing gates, using the rate limit headers."""

    def __init__(self) -> None:
        # When each quota that has run low is refilled, by installation and resource.
        self._low_until: dict[tuple[int, str], float] = {}

    def record(self, installation_id: int, headers: Mapping[str, str]) -> None:
        numbers = [headers.get(f"x-ratelimit-{name}", "") for name in ("remaining", "limit", "reset")]
        # An Enterprise Server sends these headers only if its administrator has set limits.
        if all(map(str.isdecimal, numbers)):
            remaining, limit, reset = map(int, numbers)
            until = min(reset, time.time() + MAX_LIMIT_WAIT) if remaining <= limit * _RESERVE else 0
            self._low_until[installation_id, headers.get("x-ratelimit-resource", "core")] = until

    def admit(self, installation_id: int, resource: str) -> None:
        """Raise ThrottledCallError if only the reserve is left. Calls that close a gate skip this check."""
        if (wait := self._low_until.get((installation_id, resource), 0) - time.time()) > 0:
            raise ThrottledCallError(
                "Waiting for GitHub's hourly quota; the rest is kept for closing gates", wait
            )


class _Call(NamedTuple):
    at: float
    repository_id: int | None
    # Its shares of a minute's calls, time, and time in GraphQL.
    shares: tuple[float, float, float]


class Load:
    """The calls that GitHub has answered for each installation in the last minute, and how long they took."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._calls: defaultdict[int, deque[_Call]] = defaultdict(deque)
        self._lock = threading.Lock()

    def record(
        self, installation_id: int, repository_id: int | None, seconds: float, is_graphql: bool
    ) -> None:
        seconds = min(seconds, _MAX_CALL_SECONDS)
        graphql = seconds * is_graphql / _GRAPHQL_SECONDS_PER_MINUTE
        shares = (1 / _CALLS_PER_MINUTE, seconds / _SECONDS_PER_MINUTE, graphql)
        with self._lock:
            self._recent(installation_id).append(_Call(self._clock(), repository_id, shares))

    def admit(self, installation_id: int, repository_id: int) -> None:
        """Raise ThrottledCallError if no ordinary work should start. Work that has started can finish.

        Another repository counts for at most half of the budget, so that a slow one cannot stop the rest.
        """
        with self._lock:
            calls = list(self._recent(installation_id))
        budget, totals = _SHARES["ordinary"], [0.0, 0.0, 0.0]
        counted: defaultdict[tuple[int | None, int], float] = defaultdict(float)
        for count, call in enumerate(reversed(calls), 1):
            most = budget if call.repository_id == repository_id else budget / 2
            for measure, share in enumerate(call.shares):
                added = min(share, most - counted[call.repository_id, measure])
                counted[call.repository_id, measure] += added
                totals[measure] += added
            if round(max(totals), 9) >= budget:
                # There is room again once this call is a minute old.
                raise ThrottledCallError(
                    "Waiting for a turn to read", call.at + 60 - self._clock(), 60 / count
                )

    def _recent(self, installation_id: int) -> deque[_Call]:
        calls, oldest = self._calls[installation_id], self._clock() - 60
        while calls and calls[0].at <= oldest:
            calls.popleft()
        return calls


def pause_length(limit: RateLimitError, last_length: float, since_last: float) -> float:
    """Return how long to pause. If GitHub gives no time, it asks for back-off, so a quick repeat doubles."""
    if limit.is_guess and 0 <= since_last < last_length:
        return min(max(limit.after, 2 * last_length), MAX_LIMIT_WAIT)
    return limit.after
