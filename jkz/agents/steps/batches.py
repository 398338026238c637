"""Asks for the batches of one review in parallel, and returns their answers in the batches' order."""

import threading
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from contextvars import copy_context
from dataclasses import dataclass, replace
from typing import Generic

from jkz.core.cores import waiting, working
from jkz.core.errors import ModelError, TooLongError
from jkz.core.routing import routes_for
from jkz.core.validation import OutputValidator, T
from jkz.domain.cost import CeilingError
from jkz.domain.steps import Answered
from jkz.git.masked import MaskedCheckout
from jkz.llm.ask import AbandonedError, Agents, load_backend, naming_step
from jkz.llm.backend import PausedError

# These only keep a call from starting. The calls under way are paid for, so they may finish and be stored.
_NOT_STARTED = (CeilingError, PausedError)
_HEARTBEAT_SECONDS = 1.0


@dataclass(frozen=True)
class BatchStep(Generic[T]):
    """One role's question about one batch. Its message is built beforehand, so no answer can change it."""

    role: str
    batch: int
    message: str
    validator: OutputValidator[T]
    checkout: MaskedCheckout
    prompts: Sequence[str] = ()
    # The length of the message's start that another role's message repeats.
    shared_chars: int = 0

    def ask(self, agents: Agents, batches: int) -> Answered[T]:
        if batches > 1 and self.batch >= 0:
            agents.journal.note(self.role, f"batch {self.batch + 1} of {batches}")
        with naming_step(self.role):
            return agents.ask(
                self.role,
                self.message,
                self.validator,
                self.checkout,
                self.batch,
                self.prompts,
                shared_chars=self.shared_chars,
            )


def ask_in_parallel(agents: Agents, given: Iterable[BatchStep[T]]) -> list[Answered[T]]:
    """Return every step's answer. If one fails, end the others and raise, once none is running."""
    steps = []
    for step in given:
        # Building a message can take seconds.
        agents.heartbeat()
        steps.append(step)
    batches = len({step.batch for step in steps})
    threads = {role: agents.batches_at_once(role) for role in {step.role for step in steps}}
    if len(steps) <= 1 or sum(threads.values()) == 1:
        return [step.ask(agents, batches) for step in steps]

    for role in threads:
        for route in routes_for(role, agents.settings.variables):
            load_backend(route)
    answers: dict[int, Answered[T]] = {}
    while left := [index for index in range(len(steps)) if index not in answers]:
        futures = dict(zip(left, _run(agents, [steps[i] for i in left], threads, batches), strict=True))
        answers |= {index: future.result() for index, future in futures.items() if not future.exception()}
        errors = [error for future in futures.values() if (error := future.exception())]
        # A breaker lets one trial call through. If that was answered, the other batches can follow it.
        may_follow = len(errors) < len(left) and all(isinstance(error, PausedError) for error in errors)
        if errors and not may_follow:
            raise min(errors, key=_precedence)
    return [answers[index] for index in range(len(steps))]


def _run(
    agents: Agents, steps: Sequence[BatchStep[T]], threads: dict[str, int], batches: int
) -> list[Future[Answered[T]]]:
    abandoned = threading.Event()
    shared = replace(agents, abandoned=abandoned)

    def ask(step: BatchStep[T]) -> Answered[T]:
        try:
            with working():
                shared.heartbeat()
                return step.ask(shared, batches)
        except BaseException as error:
            if not isinstance(error, _NOT_STARTED):
                abandoned.set()
            raise

    with waiting(), ExitStack() as stack:
        pools = {role: stack.enter_context(ThreadPoolExecutor(count)) for role, count in threads.items()}
        # This comes before the pools are joined, so that a cancellation or Ctrl-C ends the calls too.
        stack.callback(abandoned.set)
        futures = [pools[step.role].submit(copy_context().run, ask, step) for step in steps]
        while wait(futures, _HEARTBEAT_SECONDS).not_done:
            agents.heartbeat()
    return futures


def _precedence(error: BaseException) -> int:
    """Rank the errors of several batches. Among equals, the earliest batch's is raised."""
    if isinstance(error, AbandonedError):
        return 4
    if isinstance(error, _NOT_STARTED):
        return 3
    if isinstance(error, TooLongError):
        # Smaller batches may cure the other failures too.
        return 1
    return 2 if isinstance(error, ModelError) else 0
