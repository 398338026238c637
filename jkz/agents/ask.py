"""Asking a role for an answer that passes validation, and never paying for it twice."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.resources import files
from typing import Generic, Protocol

from jkz.agents.backend import ModelError, Tool, Usage
from jkz.agents.routing import route_for
from jkz.review.record import MODEL_SOURCES
from jkz.settings import Settings
from jkz.strict import Strict
from jkz.validation import Form, InvalidError, T, validate


class RejectedError(ModelError):
    """The answer was invalid, and so was the one after it."""


class StepResult(Strict):
    answer: str
    model: str
    usage: Usage


@dataclass(frozen=True)
class Answered(Generic[T]):
    value: T
    model: str
    usage: Usage


class Journal(Protocol):
    """Where a round's progress and its steps' results go."""

    def note(self, role: str, activity: str) -> None:
        """May raise, to cancel the round."""

    def recall(self, key: str) -> StepResult | None: ...

    def remember(self, key: str, role: str, result: StepResult) -> None: ...


def prompt_file(name: str) -> str:
    return (files("jkz.agents") / "prompts" / f"{name}.md").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Agents:
    settings: Settings
    journal: Journal
    # Whatever else sets this round's steps apart: the repository, the commits, a request to ask anew.
    scope: tuple[str, ...] = ()

    def ask(self, role: str, message: str, form: Form[T], tools: Sequence[Tool] = ()) -> Answered[T]:
        # Imported late: the model libraries take seconds to load, and most processes never need them.
        from jkz.agents.http import open_conversation

        route = route_for(role, self.settings.variables)
        instructions = prompt_file(role)
        if role in MODEL_SOURCES:
            instructions += "\n" + prompt_file("findings")
        inputs = [self.scope, role, instructions, message, form.schema, route.endpoint, route.model]
        key = hashlib.sha256(json.dumps(inputs).encode()).hexdigest()
        if stored := self.journal.recall(key):
            with suppress(InvalidError):
                return Answered(validate(stored.answer, form, tolerant=True), stored.model, stored.usage)

        self.journal.note(role, f"asking {route.model}")
        with open_conversation(route, instructions, form.schema, tools, self.settings.stall_seconds) as talk:
            try:
                value = validate(talk.ask(message), form)
            except InvalidError as first:
                self.journal.note(role, f"answer rejected, asking once more: {form.mask(str(first))}")
                reasons = form.mask("\n".join(f"- {reason}" for reason in first.reasons))
                try:
                    value = validate(
                        talk.ask(prompt_file("retry").format(reasons=reasons)), form, tolerant=True
                    )
                except InvalidError as second:
                    raise RejectedError(f"Its answer was rejected twice: {form.mask(str(second))}") from None
            usage = talk.usage
        self.journal.remember(
            key, role, StepResult(answer=value.model_dump_json(), model=route.model, usage=usage)
        )
        return Answered(value, route.model, usage)
