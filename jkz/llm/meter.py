"""Measures and prices each call of a conversation, and passes it to the usage recorder."""

import re
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

import genai_prices

from jkz.core import errors
from jkz.core.errors import ModelError, ModelUnavailableError
from jkz.core.routing import Route
from jkz.core.usage import NO_USAGE, Rate, Usage
from jkz.domain.admission import Reservation
from jkz.domain.cost import Call, CeilingError, Outcome, Spend
from jkz.domain.steps import ToolCall
from jkz.llm.backend import LATER_BACKOFF_SECONDS, Backoff, Conversation, Meter
from jkz.llm.limiter import CallLimiter

# Only their vendor hosts these models, so the list price applies behind a gateway or a CLI too. An open model
# costs whatever its host charges.
_CLOSED_MODEL = re.compile(r"claude|gemini|gpt-(?!oss)|o\d")
# The vendor prefix that gateways add. Under another prefix, an open model may borrow a closed one's name.
_VENDOR = re.compile(r"^(.*/)?(openai|anthropic|google|gemini)/")
# A reservation errs on the high side: code has more tokens than prose, and thinking counts as output.
_CHARS_PER_TOKEN = 3
_OUTPUT_TOKENS, _OUTPUT_TOKENS_AT_HIGH_EFFORT = 16_384, 64_000
# The first matching type wins.
_OUTCOMES: dict[type[ModelError], Outcome] = {
    # jkz itself ends a conversation with these two, so the model's call has not failed.
    errors.ToolError: "answered",
    CeilingError: "answered",
    errors.RateLimitedError: "rate-limited",
    errors.ModelUnavailableError: "unavailable",
    errors.QuotaError: "quota",
    errors.UnknownModelError: "unknown-model",
    errors.TruncatedError: "truncated",
    ModelError: "failed",
}


def price_of(route: Route, model: str, usage: Usage, rates: Mapping[str, Rate]) -> float | None:
    if not usage.tokens:
        return 0.0
    if rate := rates.get(model.lower()):
        return rate.price(usage)
    counted = genai_prices.Usage(**usage.model_dump(exclude={"requests", "usd"}))
    with suppress(LookupError, ValueError):
        return float(
            genai_prices.calc_price(counted, model, provider_api_url=route.endpoint or "none").total_price
        )
    name = _VENDOR.sub("", model.lower())
    if _CLOSED_MODEL.match(name):
        with suppress(LookupError, ValueError):
            return float(genai_prices.calc_price(counted, name).total_price)
    return None


@dataclass(repr=False)
class CallMeter(Meter):
    role: str
    limiter: CallLimiter
    rates: Mapping[str, Rate]
    backoff: Backoff = field(default_factory=Backoff)
    # The length of the first request, and the most that tool results may add to a later one.
    chars: int = 0
    tool_chars: int = 0
    # Whether the job may start again instead of waiting for its first call.
    may_postpone: bool = True
    # The tool calls since the last answer.
    tool_calls: list[ToolCall] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.route, self.recorder = self.limiter.route, self.limiter.recorder
        # The most tokens of any call so far, which the next one sends again.
        self._longest = 0
        self._started = 0.0
        # The last call, until its outcome is known.
        self._open: Call | None = None
        self.conversation: Conversation | None = None
        self.usage = NO_USAGE

    @property
    def model(self) -> str:
        return (self.conversation and self.conversation.model) or self.route.name

    @property
    def call_id(self) -> str | None:
        return self._open.id if self._open else None

    def note_tool_call(self, call: ToolCall) -> None:
        self.tool_calls.append(call)

    def begin(self) -> None:
        is_running = self.route.is_cli and self._open is not None
        self.close("answered")
        self.heartbeat()
        # A running CLI cannot be made to wait, so it keeps its turn. Its call is timed from its last report.
        if is_running:
            self.recorder.check_ceilings()
            return
        self.limiter.release()
        is_first = not self.usage.requests
        self.limiter.take(self._reservation(), may_postpone=self.may_postpone and is_first)
        # An open breaker stops only new conversations. One that is partly paid for uses its own retries.
        if is_first:
            self.recorder.check_breaker(self.route.service)
        self._started = time.monotonic()

    def _reservation(self) -> Reservation:
        sent = max(self.chars // _CHARS_PER_TOKEN, self._longest)
        if self._longest or self.route.is_cli:
            sent += self.tool_chars // _CHARS_PER_TOKEN
        thinks_long = self.route.effort in ("high", "xhigh", "max")
        written = _OUTPUT_TOKENS_AT_HIGH_EFFORT if thinks_long else _OUTPUT_TOKENS
        usage = self._priced(Usage(requests=1, input_tokens=sent, output_tokens=written))
        return Reservation(secrets.token_hex(16), self.route.service, Spend.of(usage))

    def _priced(self, usage: Usage) -> Usage:
        return usage.model_copy(update={"usd": price_of(self.route, self.model, usage, self.rates)})

    def heartbeat(self) -> None:
        self.limiter.heartbeat()

    def end(self, usage: Usage) -> None:
        priced = self._priced(usage)
        self.usage += priced
        self._longest = max(self._longest, usage.tokens)
        route, seconds = self.route, time.monotonic() - self._started
        self._started += seconds
        self._open = Call(
            secrets.token_hex(16), self.role, route.provider, route.service, self.model, priced, seconds
        )
        self.recorder.record_call(self._open)

    def close(self, outcome: Outcome, error: str | None = None, retry_after: float | None = None) -> None:
        call, self._open = self._open, None
        if call:
            # A CLI starts its conversation again after an outage, so its answers must not reset the count.
            if outcome in ("answered", "rejected") and not self.route.is_cli:
                self.backoff.failures = self.backoff.internal_errors = 0
            self.recorder.record_outcome(replace(call, outcome=outcome, error=error), retry_after)

    def back_off(self, error: ModelUnavailableError) -> None:
        self.fail(error)
        if seconds := self.backoff.next_wait(error, LATER_BACKOFF_SECONDS):
            self.recorder.wait(seconds, error, self.heartbeat)

    def fail(self, error: ModelError) -> None:
        outcome = next(outcome for kind, outcome in _OUTCOMES.items() if isinstance(error, kind))
        retry_after = None
        if isinstance(error, ModelUnavailableError) and self._open:
            retry_after = error.retry_after
            seconds = self._open.seconds + time.monotonic() - self._started
            if self.backoff.may_be_overload(error) and self.limiter.slow_down(error, seconds):
                outcome, self.backoff.is_slowed = "rate-limited", True
        self.close(outcome, None if outcome == "answered" else str(error), retry_after)
        self.limiter.release()
