"""The interfaces that the HTTP and CLI backends share, and the one that records their calls' usage."""

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from jkz.core.cores import waiting
from jkz.core.errors import ModelUnavailableError, RateLimitedError
from jkz.core.settings import Settings
from jkz.core.usage import Usage
from jkz.domain.admission import Admission, Refusal, Reservation, Slowdown, admit, slowed
from jkz.domain.config import BudgetConfig
from jkz.domain.cost import OUTAGES, Budget, Call, Grant, Spend, own_ceiling, total
from jkz.domain.steps import ToolCall

if TYPE_CHECKING:
    from jkz.git.masked import MaskedCheckout
# Kept short, because a person is waiting at the terminal.
_MAX_SLEEP_SECONDS = 60
# The waits before a request's second and third tries.
BACKOFF_SECONDS = (2.0, 8.0)
# In mid-conversation these follow, since giving up would waste the turns that have been paid for.
LATER_BACKOFF_SECONDS = (20.0, 30.0)
# A request's first few 500s may come from overload, and then do not use up its retries.
_FREE_INTERNAL_ERRORS = 3
MAX_WAIT_SECONDS = 900.0


@dataclass(frozen=True)
class Tool:
    """A function that a model may call. `run` gets arguments that fit the JSON Schema in `parameters`."""

    name: str
    description: str
    parameters: Mapping[str, Any]
    run: Callable[..., str]


class ToolErrors:
    """A backend turns whatever a tool raises into a ModelError, even a cancellation. This undoes that."""

    def __init__(self) -> None:
        self._error: Exception | None = None

    def watch(self, tool: Tool) -> Tool:
        def run(**arguments: object) -> str:
            try:
                return tool.run(**arguments)
            except Exception as error:
                self._error = error
                raise

        return replace(tool, run=run)

    def reraise(self) -> None:
        """Raise what a watched tool raised, if any did."""
        if self._error:
            raise self._error from None


@dataclass(frozen=True)
class Task:
    """A role's instructions, answer schema and file access, for any backend."""

    instructions: str
    schema: Mapping[str, Any]
    # The code that the model may read: through tools over HTTP, or as a masked copy for a vendor CLI.
    checkout: "MaskedCheckout | None" = None
    # Whether the role edits code, for which it gets more requests and more room for tool results.
    writes: bool = False
    # For a writing role on a vendor CLI, the one folder that it may read and change.
    worktree: Path | None = None
    # Offered over HTTP instead of the usual tools that read the checkout.
    tools: Sequence[Tool] = ()
    # Offered over HTTP in addition to the usual tools.
    more_tools: Sequence[Tool] = ()
    # Follows the message, but is in no step's key, since it differs from one attempt to the next.
    unkeyed: str = ""
    # Names a CLI session to resume. It is the same for one repository, pull request, role and batch.
    session: str | None = None
    # The length of the first message's start that another conversation repeats, for the provider to cache.
    shared_chars: int = 0


class Meter:
    """Observes each call (one request to a model, over HTTP or by a CLI). This base class does nothing."""

    def begin(self) -> None:
        """Called before a call. May raise to enforce a spending ceiling or to cancel."""

    def heartbeat(self) -> None:
        """Called about every second while a CLI runs. May raise to cancel."""

    def end(self, usage: Usage) -> None:
        """Called after every call that began, even a failed one, with the usage of that call alone.

        A CLI makes requests without waiting for jkz, so one `begin` may be followed by several `end` calls.
        """

    def note_tool_call(self, call: ToolCall) -> None:
        """Called after each of jkz's tools has run. A CLI has its own tools, which are not reported."""

    def back_off(self, error: ModelUnavailableError) -> None:
        """Called when a request in mid-conversation meets an outage. Waits to try it again, or raises."""
        raise error


@dataclass
class Backoff:
    """Counts the outages that one request has met."""

    failures: int = 0
    # Set when the last failure slowed the service down. The next try then waits its turn, and is not counted.
    is_slowed: bool = False
    internal_errors: int = 0

    def may_be_overload(self, error: ModelUnavailableError) -> bool:
        """Count the error. A request that keeps getting a 500 is itself the likely cause."""
        if error.status != 500:
            return True
        self.internal_errors += 1
        return self.internal_errors <= _FREE_INTERNAL_ERRORS

    def next_wait(self, error: ModelUnavailableError, later: Sequence[float] = ()) -> float:
        """Return the seconds until the next try, or raise `error` if there should be none."""
        if self.is_slowed:
            self.is_slowed = False
            return 0
        self.failures += 1
        asked, waits = error.retry_after or 0, (*BACKOFF_SECONDS, *later)
        if self.failures > len(waits) or asked > MAX_WAIT_SECONDS or isinstance(error, TooSlowError):
            raise error
        return max(waits[self.failures - 1], asked)


class Conversation(Protocol):
    @property
    def model(self) -> str:
        """The name of the model that answers. A vendor CLI may choose the model itself."""

    def ask(self, message: str) -> str:
        """Return the model's raw, unvalidated answer. A later call continues the conversation."""


class PausedError(ModelUnavailableError):
    """The service's circuit breaker is open, so it was not called."""


class TooSlowError(ModelUnavailableError):
    """A request ran until its deadline. Sending it again would take as long, and cost as much."""

    MESSAGE = (
        "The model had not finished its reply when the request timed out. "
        "If it is only slow, raise JKZ_REQUEST_TIMEOUT_MS."
    )


class StillLimitedError(RateLimitedError):
    """The service has refused every call for longer than this one can wait."""


class UsageRecorder(Protocol):
    # After this many refusals in a row, a rate limit is taken for a quota that is used up.
    max_refusals: ClassVar[int]

    def reserve(self, reservation: Reservation, at_once: int | None) -> Admission:
        """Called before each call. Keeps the reservation if the call may start. May raise CeilingError."""

    def release(self, reservation: Reservation) -> None:
        """Called once the call has been recorded, or if it was never made."""

    def slow_down(self, reservation: Reservation, refusal: Refusal) -> bool:
        """Release a refused call. Return whether its service was slowed down for everyone."""

    def check_ceilings(self, share: float = 1.0) -> None:
        """Raise CeilingError if this share of a ceiling is spent. A running CLI checks between requests."""

    def check_breaker(self, service: str) -> None:
        """Called before a conversation's first call. May raise PausedError."""

    def record_call(self, call: Call) -> None:
        """Record a call as soon as it ends, so that a crash loses nothing that was paid for."""

    def record_outcome(self, call: Call, retry_after: float | None) -> None:
        """Update a recorded call once its outcome is known."""

    def failed_calls(self, role: str, service: str) -> list[Call]:
        """Return the calls of this step that hit an outage in the job's earlier attempts, oldest first."""

    def wait(
        self, seconds: float, error: ModelUnavailableError, heartbeat: Callable[[], None] | None
    ) -> None:
        """Sleep, or raise `error` to give up on the service.

        `heartbeat` is given in mid-conversation. Without it nothing is lost if the job is postponed.
        """


def sleep(seconds: float, heartbeat: Callable[[], None] | None) -> None:
    until = time.monotonic() + seconds
    with waiting():
        while (left := until - time.monotonic()) > 0:
            if heartbeat:
                heartbeat()
            time.sleep(min(left, 1))


class LocalRecorder:
    """Records calls in memory, for a command that runs without a database. Threads may share it."""

    # The pauses after this many refusals add up to a minute.
    max_refusals: ClassVar[int] = 6
    now = staticmethod(time.monotonic)

    def __init__(self, settings: Settings, config: BudgetConfig | None = None) -> None:
        self._ceiling = own_ceiling(settings, config or BudgetConfig(), Grant())
        self._lock = threading.RLock()
        self._calls: dict[str, Call] = {}
        self._under_way: dict[str, Reservation] = {}
        self._slowdowns: dict[str, Slowdown] = {}
        # When the latest of each service's answered calls began.
        self._answered: dict[str, float] = {}

    @property
    def calls(self) -> list[Call]:
        with self._lock:
            return list(self._calls.values())

    def reserve(self, reservation: Reservation, at_once: int | None) -> Admission:
        service = reservation.service
        with self._lock:
            slowdown = self._slowdowns.get(service)
            admission = admit(service, self._others(service), at_once, slowdown, [self._budget()], self.now())
            if not admission.waits_for:
                self._under_way[reservation.id] = reservation
            return admission

    def release(self, reservation: Reservation) -> None:
        with self._lock:
            self._under_way.pop(reservation.id, None)

    def slow_down(self, reservation: Reservation, refusal: Refusal) -> bool:
        service, now = reservation.service, self.now()
        with self._lock:
            self.release(reservation)
            was_overtaken = self._answered.get(service, 0) > now - refusal.seconds
            last = self._slowdowns.get(service)
            if slowdown := slowed(service, last, refusal, self._others(service), was_overtaken, now):
                self._slowdowns[service] = slowdown
            return slowdown is not None

    def check_breaker(self, service: str) -> None:
        """Breakers are kept in the database."""

    def check_ceilings(self, share: float = 1.0) -> None:
        self._budget().check(share)

    def record_call(self, call: Call) -> None:
        with self._lock:
            self._calls[call.id] = call

    def record_outcome(self, call: Call, retry_after: float | None) -> None:
        service = call.service
        with self._lock:
            self.record_call(call)
            if call.outcome not in OUTAGES:
                self._answered[service] = max(self._answered.get(service, 0), self.now() - call.seconds)
                if slowdown := self._slowdowns.get(service):
                    self._slowdowns[service] = replace(slowdown, refusals=0)

    def failed_calls(self, role: str, service: str) -> list[Call]:
        return []

    def wait(
        self, seconds: float, error: ModelUnavailableError, heartbeat: Callable[[], None] | None
    ) -> None:
        if seconds > _MAX_SLEEP_SECONDS:
            raise error
        sleep(seconds, heartbeat)

    def _others(self, service: str) -> int:
        return sum(each.service == service for each in self._under_way.values())

    def _budget(self) -> Budget:
        with self._lock:
            spent = total(Spend.of(call.usage) for call in self._calls.values())
            reserved = total(each.spend for each in self._under_way.values())
        return Budget("run", "This run", self._ceiling, spent, reserved)
