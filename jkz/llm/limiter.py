"""Has each call wait for its turn at the model's service, and for room under the spending ceilings."""

import math
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

from jkz.core.cores import waiting
from jkz.core.errors import ModelUnavailableError, RateLimitedError
from jkz.core.fair_queue import FairQueue
from jkz.core.routing import Route
from jkz.core.settings import Settings
from jkz.core.stopwatch import restart_stopwatch
from jkz.domain.admission import LONGEST_PAUSE_SECONDS, Admission, Refusal, Reservation
from jkz.llm.backend import MAX_WAIT_SECONDS, StillLimitedError, UsageRecorder
from jkz.llm.providers.vendors import vendor_of

MAX_BATCHES = 16
_OLLAMA_CALLS = 4
_REFUSALS_BEFORE_FALLBACK = 3
# A call that ends in this process wakes the queues at once. This is for those that end in another.
_POLL_SECONDS = 0.5
_HEARTBEAT_SECONDS = 1.0


def _is_self_hosted(route: Route) -> bool:
    """No vendor serves plain HTTP."""
    return not route.is_cli and urlsplit(route.endpoint).scheme == "http"


def _is_ollama(route: Route) -> bool:
    return _is_self_hosted(route) and vendor_of(route) == "ollama"


def calls_at_once(route: Route, settings: Settings) -> int | None:
    """Ollama queues what it cannot serve yet, and a request that is silent in its queue would time out."""
    return settings.concurrent_calls or (_OLLAMA_CALLS if _is_ollama(route) else None)


def batches_at_once(route: Route, settings: Settings) -> int:
    default = 1 if route.is_cli or _is_ollama(route) else MAX_BATCHES
    return min(settings.concurrent_calls or default, MAX_BATCHES)


class _Queues:
    """This process's waiting calls. Only the first of each queue asks whether it may start."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        # A queue lasts only as long as a call waits in it.
        self._queues: WeakValueDictionary[Hashable, FairQueue] = WeakValueDictionary()

    @contextmanager
    def first_in(self, name: Hashable, heartbeat: Callable[[], None]) -> Iterator[threading.Event]:
        """Wait for the first place, and hold it. The event is set whenever a call ends."""
        with self._lock:
            queue = self._queues.setdefault(name, FairQueue())
        with queue.joined() as woken:
            with waiting():
                while not woken.wait(_HEARTBEAT_SECONDS):
                    heartbeat()
            yield woken

    def wake(self) -> None:
        with self._lock:
            for queue in self._queues.values():
                queue.wake()


_queues = _Queues()


@dataclass(repr=False)
class CallLimiter:
    """Has each call of one conversation wait until it may start, and then holds its reservation."""

    route: Route
    recorder: UsageRecorder
    heartbeat: Callable[[], None]
    at_once: int | None = None
    has_fallback: bool = False

    def __post_init__(self) -> None:
        self._held: Reservation | None = None
        self._others = 0

    def take(self, reservation: Reservation, may_postpone: bool) -> None:
        """Wait until the call may start. `may_postpone` says that nothing is lost if the job starts again."""
        queue, woken = None, threading.Event()
        with ExitStack() as place:
            while (admission := self.recorder.reserve(reservation, self.at_once)).waits_for:
                limited = self._pause_of(admission, may_postpone)
                if admission.waits_for != queue:
                    place.close()
                    queue = admission.waits_for
                    # Calls that can move to a fallback must not be stuck behind one that cannot.
                    woken = place.enter_context(
                        _queues.first_in((queue, self.has_fallback), self._while_waiting)
                    )
                elif limited:
                    self.recorder.wait(math.ceil(admission.pause_seconds), limited, self._while_waiting)
                else:
                    with waiting():
                        woken.wait(_POLL_SECONDS)
                woken.clear()
                self._while_waiting()
            self._held, self._others = reservation, admission.others

    def _while_waiting(self) -> None:
        restart_stopwatch()
        self.heartbeat()

    def _pause_of(self, admission: Admission, may_postpone: bool) -> StillLimitedError | None:
        """Return why the service is paused, if it is. Raise if the call should not wait for it here."""
        if admission.slowdown is None:
            return None
        limited = StillLimitedError(admission.slowdown.error, admission.pause_seconds)
        max_refusals = _REFUSALS_BEFORE_FALLBACK if self.has_fallback else self.recorder.max_refusals
        if admission.slowdown.refusals >= max_refusals:
            raise limited
        if may_postpone and admission.pause_seconds > LONGEST_PAUSE_SECONDS:
            self.recorder.wait(admission.pause_seconds, limited, None)
        return limited

    def slow_down(self, error: ModelUnavailableError, seconds: float) -> bool:
        """Return whether the call failed because there were too many, in which case all now slow down."""
        is_rate_limit = isinstance(error, RateLimitedError)
        # A server that takes one request at a time has no 429. It lets the others time out, or drops them.
        may_be_overload = is_rate_limit or _is_self_hosted(self.route)
        if not (self._held and may_be_overload) or (error.retry_after or 0) > MAX_WAIT_SECONDS:
            return False
        held, self._held = self._held, None
        refusal = Refusal(str(error), is_rate_limit, error.retry_after, seconds, self._others)
        is_slowed = self.recorder.slow_down(held, refusal)
        _queues.wake()
        return is_slowed

    def release(self) -> None:
        held, self._held = self._held, None
        if held:
            self.recorder.release(held)
            _queues.wake()
