"""Asks a role's model for a valid answer, with a result cache, retries and a fallback provider."""

import hashlib
import json
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import astuple, dataclass, field, replace
from functools import cache, partial
from importlib import import_module
from importlib.resources import files
from typing import Any, Protocol

from jkz.core.digests import digest_of
from jkz.core.errors import (
    ModelError,
    ModelRefusedError,
    ModelUnavailableError,
    NoBackendError,
    QuotaError,
    UnknownModelError,
)
from jkz.core.roles import FINDING_ROLES
from jkz.core.routing import Route, routes_for
from jkz.core.settings import Settings
from jkz.core.text import clip
from jkz.core.usage import NO_USAGE, Usage
from jkz.core.validation import InvalidError, MalformedError, OutputValidator, T, validate
from jkz.domain.steps import Answered, StepResult, ToolCall
from jkz.git.masked import MaskedCheckout
from jkz.llm.backend import (
    BACKOFF_SECONDS,
    Backoff,
    Conversation,
    Meter,
    PausedError,
    StillLimitedError,
    Task,
    Tool,
    TooSlowError,
    UsageRecorder,
)
from jkz.llm.limiter import CallLimiter, batches_at_once, calls_at_once
from jkz.llm.sections import joined
from jkz.llm.tools import checkout_tools

# After these errors, another model of the same provider may still answer.
_MODEL_ERRORS = (UnknownModelError, ModelRefusedError)
# A wrong key or an invalid request is not among these: the fallback would hide a mistake in the settings.
_FALLBACK_ERRORS = (*_MODEL_ERRORS, ModelUnavailableError, QuotaError, NoBackendError)
_WRITING_BATCHES = 4
# How much of a tool call's arguments, and of its result, a transcript keeps.
_KEPT_CHARS = 1_000
# The last argument says whether another provider could answer instead.
_Ask = Callable[[Route, Backoff, bool], Answered[T]]


class RejectedError(ModelError):
    """The model's answer was invalid, and so was its second try."""


class AbandonedError(Exception):
    """The review has failed or was cancelled, so this batch's answer is no longer needed."""


@dataclass
class Attribution:
    """Collects the models, backends and usage behind each role's answers, for a record."""

    # The list in `Agents.unanswered`, which may still grow.
    unanswered: Sequence[tuple[str, Usage]]
    _answers: dict[str, list[Answered[Any]]] = field(default_factory=lambda: defaultdict(list))

    def add(self, role: str, answered: Answered[T]) -> T:
        self._answers[role].append(answered)
        return answered.value

    def fields(self) -> dict[str, Any]:
        """Return the record's fields. After a fallback, one role may list several models."""
        answers = self._answers.items()
        usage = {role: sum((a.usage for a in given), NO_USAGE) for role, given in answers}
        for role, billed in self.unanswered:
            # A failure that used no tokens is listed only if the role gave no answer at all.
            if billed.tokens or (billed.requests and role not in self._answers):
                usage[role] = usage.get(role, NO_USAGE) + billed
        return {
            "models": {role: ", ".join(dict.fromkeys(a.model for a in given)) for role, given in answers},
            "backends": {role: ", ".join(dict.fromkeys(a.backend for a in given)) for role, given in answers},
            "usage": usage,
        }


class Journal:
    """Receives a job's progress and stores its steps' results. This base class keeps nothing."""

    def note(self, role: str, activity: str) -> None:
        """Report what a role is doing. May raise to cancel the job."""

    def heartbeat(self) -> None:
        """Called regularly during long work. May raise to cancel the job."""

    def transcribe(
        self, role: str, message: str, answer: str, call_id: str | None, tool_calls: Sequence[ToolCall]
    ) -> None:
        """Store a masked message and its answer, whether or not the answer is accepted."""

    def load_step_result(self, key: str) -> StepResult | None:
        return None

    def save_step_result(self, key: str, role: str, result: StepResult) -> None: ...


class Memory(Protocol):
    def section(self, role: str) -> str:
        """Return the role's lessons as a message section, or an empty string. Never raises."""


def prompt_file(name: str) -> str:
    return (files("jkz.llm") / "prompts" / f"{name}.md").read_text(encoding="utf-8")


@cache
def load_backend(route: Route) -> None:
    """Import what the route's calls need, before several threads do: two imports could meet halfway."""
    import_module("jkz.llm.meter")
    if route.is_cli:
        import_module("jkz.llm.cli.conversation")
    else:
        import_module("jkz.llm.http")
        import_module("jkz.llm.providers.connection").warm_up(route)


def start_conversation(
    route: Route, task: Task, settings: Settings, meter: Meter
) -> AbstractContextManager[Conversation]:
    # Imported late: the model libraries take seconds to load, and most processes never need them.
    if route.is_cli:
        from jkz.llm.cli.conversation import open_cli

        return open_cli(route, task, settings, meter)
    from jkz.llm.http import MAX_REQUESTS, MAX_WRITING_REQUESTS, open_conversation

    tools = task.tools or (checkout_tools(task.checkout) if task.checkout else [])
    return open_conversation(
        route,
        task.instructions,
        task.schema,
        [*tools, *task.more_tools],
        settings.stall_seconds,
        meter,
        MAX_WRITING_REQUESTS if task.writes else MAX_REQUESTS,
        _tool_chars(task, settings),
        settings.request_seconds,
        task.shared_chars,
    )


def _tool_chars(task: Task, settings: Settings) -> int:
    """A writing role sees code only through its tools, so it gets more room for their results."""
    return settings.batch_chars * (_WRITING_BATCHES if task.writes else 1)


def _shortened(call: ToolCall, mask: Callable[[str], str]) -> ToolCall:
    """Mask before clipping, because half a secret would not be recognised."""
    return ToolCall(*(clip(mask(text), _KEPT_CHARS) for text in astuple(call)))


@dataclass(frozen=True)
class Agents:
    settings: Settings
    journal: Journal
    recorder: UsageRecorder
    # Added to each step's cache key: the repository, the commits and the cache salt.
    scope: tuple[str, ...] = ()
    # Identifies the pull request within which a vendor CLI's session may be resumed.
    session: str | None = None
    memory: Memory | None = None
    # The language that every role writes its prose in.
    language: str | None = None
    # Batches that run in parallel check this instead of the journal, which the job's own thread checks.
    # Setting it ends their calls.
    abandoned: threading.Event | None = None
    # The role and usage of each conversation that gave no usable answer, since those are billed too.
    unanswered: list[tuple[str, Usage]] = field(default_factory=list)

    def batches_at_once(self, role: str) -> int:
        return batches_at_once(routes_for(role, self.settings.variables)[0], self.settings)

    def heartbeat(self) -> None:
        if self.abandoned is None:
            self.journal.heartbeat()
        elif self.abandoned.is_set():
            raise AbandonedError

    def ask(
        self,
        role: str,
        message: str,
        validator: OutputValidator[T],
        checkout: MaskedCheckout | None = None,
        batch: int = 0,
        prompts: Sequence[str] = (),
        more_tools: Sequence[Tool] = (),
        unkeyed: str = "",
        shared_chars: int = 0,
    ) -> Answered[T]:
        """Return the cached answer, or ask the model. Raise `ModelError` if no valid answer comes.

        `batch` tells apart one role's conversations in a job, so that a vendor CLI resumes the right one.
        `prompts` replace the role's usual prompt files. `Task` describes the other options.
        """
        routes = routes_for(role, self.settings.variables)
        own = [role, "findings"] if role in FINDING_ROLES else [role]
        instructions = "\n".join(map(prompt_file, prompts or own))
        # The key uses the first route, so that a fallback's answer stays cached once that route is back.
        place = f"{routes[0].provider} {routes[0].endpoint}" if routes[0].is_cli else routes[0].endpoint
        inputs = [self.scope, role, instructions, message, validator.schema, place, routes[0].model]
        # An unset effort or language adds nothing, so that answers stored without one keep their keys.
        inputs += filter(None, [routes[0].effort, self.language])
        key = hashlib.sha256(json.dumps(inputs).encode()).hexdigest()
        if stored := self.journal.load_step_result(key):
            with suppress(InvalidError):
                value = validate(stored.answer, validator, tolerant=True)
                return Answered(value, stored.model, stored.usage, stored.backend)

        schema = validator.shared_schema or validator.schema
        session = self.session and digest_of(self.session, role, batch)
        task = Task(
            instructions,
            schema,
            checkout,
            more_tools=more_tools,
            unkeyed=unkeyed,
            session=session,
            shared_chars=shared_chars,
        )
        answered = self.ask_uncached(role, task, message, validator)
        answer = answered.value.model_dump_json()
        result = StepResult(
            answer=answer, model=answered.model, usage=answered.usage, backend=answered.backend
        )
        self.journal.save_step_result(key, role, result)
        return answered

    def ask_uncached(self, role: str, task: Task, message: str, validator: OutputValidator[T]) -> Answered[T]:
        """Ask without the cache. Writing roles use this, since their answer is useless without its edits."""
        # Lessons can change at any moment, so they are added after the cache key is computed. They come last
        # to leave the provider's prompt cache intact.
        message = joined(message, task.unkeyed, self.memory.section(role) if self.memory else "")
        # Each text was masked before it was clipped. This covers the rest of the message, such as paths.
        shared, own = map(validator.mask, (message[: task.shared_chars], message[task.shared_chars :]))
        message, task = shared + own, replace(task, shared_chars=len(shared))
        if self.language:
            wanted = prompt_file("language").format(language=self.language)
            task = replace(task, instructions=f"{task.instructions}\n{wanted}")
        routes = routes_for(role, self.settings.variables)
        return self._with_fallback(role, routes, partial(self._ask_route, role, task, message, validator))

    def _with_fallback(self, role: str, routes: Sequence[Route], ask: _Ask[T]) -> Answered[T]:
        first, *others = routes
        try:
            return self._with_fallback_model(role, first, ask, has_fallback=bool(others))
        except _FALLBACK_ERRORS as error:
            if not others:
                raise
            first_error = error
        self.journal.note(role, f"moving to the fallback provider: {first_error}")
        try:
            return self._with_fallback(role, others, ask)
        except ModelError as error:
            if not (isinstance(first_error, StillLimitedError) and isinstance(error, _FALLBACK_ERRORS)):
                # The error's type decides whether to try again, and a missing fallback says nothing of that.
                final = first_error if isinstance(error, NoBackendError) else error
                final.args = (f"{first_error} The fallback provider failed too. {error}",)
                raise final from None
            self.journal.note(role, f"waiting out the rate limit, since the fallback failed: {error}")
        return self._with_fallback_model(role, first, ask, has_fallback=False)

    def _with_fallback_model(self, role: str, route: Route, ask: _Ask[T], has_fallback: bool) -> Answered[T]:
        try:
            return self._with_retries(role, route, ask, has_fallback)
        except _MODEL_ERRORS as error:
            if not route.model_fallback:
                raise
            self.journal.note(role, f"moving to the fallback model: {error}")
        return self._with_retries(role, replace(route, model=route.model_fallback), ask, has_fallback)

    def _with_retries(self, role: str, route: Route, ask: _Ask[T], has_fallback: bool) -> Answered[T]:
        """Start the conversation again after an outage. Over HTTP, only its first request needs that."""
        # A job that waits releases its worker and starts over, so earlier tries come from the recorder.
        failed = self.recorder.failed_calls(role, route.service)
        if failed and failed[-1].outcome == "quota":
            raise QuotaError(failed[-1].error or "")
        if len(failed) > len(BACKOFF_SECONDS) or (failed and failed[-1].error == TooSlowError.MESSAGE):
            raise ModelUnavailableError(failed[-1].error or "")
        backoff = Backoff(len(failed))
        while True:
            try:
                return ask(route, backoff, has_fallback)
            except (PausedError, StillLimitedError):
                raise
            except ModelUnavailableError as error:
                if not (seconds := backoff.next_wait(error)):
                    self.journal.note(role, f"slowing down: {error}")
                    continue
                self.journal.note(role, f"trying again in {seconds:.0f} s: {error}")
                # Postponing the job would end the calls of its other batches.
                self.recorder.wait(seconds, error, self.heartbeat if self.abandoned else None)

    def _ask_route(
        self,
        role: str,
        task: Task,
        message: str,
        validator: OutputValidator[T],
        route: Route,
        backoff: Backoff,
        has_fallback: bool,
    ) -> Answered[T]:
        from jkz.llm.meter import CallMeter

        self.journal.note(role, f"asking {route.name}")
        limiter = CallLimiter(
            route, self.recorder, self.heartbeat, calls_at_once(route, self.settings), has_fallback
        )
        meter = CallMeter(
            role,
            limiter,
            self.settings.prices,
            backoff,
            chars=len(task.instructions) + len(json.dumps(task.schema)) + len(message),
            tool_chars=_tool_chars(task, self.settings),
            may_postpone=self.abandoned is None,
        )
        try:
            with start_conversation(route, task, self.settings, meter) as conversation:
                meter.conversation = conversation

                def send(text: str) -> str:
                    answer = conversation.ask(text)
                    used = [_shortened(call, validator.mask) for call in meter.tool_calls]
                    meter.tool_calls.clear()
                    self.journal.transcribe(role, text, validator.mask(answer), meter.call_id, used)
                    return answer

                try:
                    value = validate(send(message), validator)
                except InvalidError as first:
                    problem = validator.mask(str(first))
                    meter.close("rejected", problem)
                    self.journal.note(role, f"answer rejected, asking once more: {problem}")
                    reasons = validator.mask("\n".join(f"- {reason}" for reason in first.reasons))
                    retry = prompt_file("retry").format(reasons=reasons)
                    value = validate(send(retry), validator, tolerant=True)
        except InvalidError as second:
            meter.close("rejected", validator.mask(str(second)))
            self.unanswered.append((role, meter.usage))
            advice = ""
            if isinstance(second, MalformedError) and not route.is_cli:
                other = "prompted" if route.output == "native" else "native"
                advice = f" (try {route.setting('OUTPUT')}={other})"
            raise RejectedError(
                f"Its answer was rejected twice{advice}: {validator.mask(str(second))}"
            ) from None
        except ModelError as error:
            meter.fail(error)
            self.unanswered.append((role, meter.usage))
            raise
        else:
            meter.close("answered")
        finally:
            limiter.release()
        return Answered(value, meter.model, meter.usage, route.provider)


@contextmanager
def naming_step(step: str) -> Iterator[None]:
    try:
        yield
    except ModelError as error:
        error.args = (f"The {step} step failed. {error}",)
        raise
