"""Talks to a model over HTTP, and runs the tools that it calls.

It uses pydantic-ai's models but not its Agent, which would parse, repair and retry an answer that jkz has to
see as it was written.
"""

import asyncio
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, cast

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match
from pydantic_ai.messages import (
    InstructionPart,
    ModelMessage,
    ModelRequest,
    ModelResponse,
    TextPart,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

from jkz.core.cores import waiting
from jkz.core.errors import (
    ModelError,
    ModelRefusedError,
    ModelUnavailableError,
    QuotaError,
    ToolError,
    TruncatedError,
)
from jkz.core.routing import Route
from jkz.core.usage import Usage
from jkz.domain.steps import ToolCall
from jkz.llm.backend import Conversation, Meter, Tool
from jkz.llm.exchange import Exchange
from jkz.llm.failures import failure_of
from jkz.llm.providers.connection import Connection, is_badly_streamed, lacks_counts
from jkz.llm.token_counts import counted_input, usage_of
from jkz.llm.unwrapping import SUBMIT, unwrapped
from jkz.llm.window import Window, is_window_size, overflow_error

MAX_REQUESTS = 40
MAX_WRITING_REQUESTS = 150
MORE_ROOM = 32_000
TOOL_CHARS = 100_000
REQUEST_SECONDS = 3600.0
_LAST_REQUESTS = 3
_ANSWER_NOW = "Your tool calls are used up. Give your final answer now, from what you have read."
_GO_ON = "Go on with the task above."
# A result this short is never cut, so that a writing role still learns whether its edit was made.
_SHORT_RESULT = 300
_NO_ROOM = "[Cut off here: the room for tool results is used up. Finish with what you have read.]"


@contextmanager
def open_conversation(
    route: Route,
    instructions: str,
    schema: Mapping[str, Any],
    tools: Sequence[Tool],
    stall_seconds: float,
    meter: Meter | None = None,
    max_requests: int = MAX_REQUESTS,
    tool_chars: int = TOOL_CHARS,
    request_seconds: float = REQUEST_SECONDS,
    shared_chars: int = 0,
) -> Iterator[Conversation]:
    """Talk to the route's model, which is asked to answer in the shape of `schema`.

    `stall_seconds` limits silence, `request_seconds` each request as a whole, and `tool_chars` all the tools'
    results together. `shared_chars` is how much of the first message another conversation repeats.
    """
    parameters = _parameters(route, instructions, schema, tools)
    try:
        connection = Connection(route, stall_seconds, request_seconds, shared_chars)
    except (ValueError, OSError, ImportError) as error:
        raise ModelError(
            f"The model client could not be set up ({type(error).__name__}). "
            f"Check {route.setting('ENDPOINT')}, and the machine's proxy and certificate variables."
        ) from None
    # With a factory, the runner leaves the thread's current event loop alone.
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        try:
            yield _HttpConversation(
                route,
                connection,
                runner,
                schema,
                parameters,
                tools,
                meter or Meter(),
                max_requests,
                tool_chars,
            )
        finally:
            runner.run(connection.close())


@dataclass(repr=False)
class _HttpConversation:
    route: Route
    connection: Connection
    runner: asyncio.Runner
    schema: Mapping[str, Any]
    parameters: ModelRequestParameters
    tools: Sequence[Tool]
    meter: Meter
    max_requests: int
    # How many more characters of tool results the model may get.
    tool_chars: int

    def __post_init__(self) -> None:
        self.model = self.route.model
        self._window = Window()
        self._window.add(part.content for part in self.parameters.instruction_parts or ())
        self._settings: ModelSettings | None = None
        self._history: list[ModelMessage] = []
        # Providers reject a history with an unanswered tool call, so these results open the next request.
        self._results: list[ToolReturnPart] = []

    def ask(self, message: str) -> str:
        return unwrapped(self._answer(message), self.schema)

    def _answer(self, message: str) -> str:
        texts = [message]
        for remaining in range(self.max_requests, 0, -1):
            if remaining <= _LAST_REQUESTS:
                texts.append(_ANSWER_NOW)
            reply = self._request([*self._results, *(UserPromptPart(_encodable(text)) for text in texts)])
            texts = []
            calls = reply.tool_calls
            self._results = []
            for call in calls:
                result = self._bounded(_encodable(self._result_of(call)))
                self._results.append(ToolReturnPart(call.tool_name, result, call.tool_call_id))
                if call.tool_name != SUBMIT:
                    self.meter.note_tool_call(ToolCall(call.tool_name, _raw_arguments(call), result))
            answers = [_raw_arguments(call) for call in calls if call.tool_name == SUBMIT]
            if answers or not calls:
                self._require_first_message()
            if answers:
                # Several answers are joined, for validation to reject.
                return "\n".join(answers)
            if not calls:
                return _text(reply)
        raise ModelError(
            f"The model was still calling tools after {self.max_requests} requests and gave no answer. "
            "Run it again, or use a more capable model."
        )

    def _request(self, parts: list[ToolReturnPart | UserPromptPart]) -> ModelResponse:
        self._window.add(str(part.content) for part in parts)
        messages = [*self._history, ModelRequest(parts)]
        outcome = self._retrying(messages)
        if (
            isinstance(outcome, TruncatedError)
            and self._settings is None
            and self.connection.max_tokens < MORE_ROOM
        ):
            # A reasoning model can spend a server's default limit on thinking alone.
            self._settings = ModelSettings(max_tokens=MORE_ROOM)
            second = self._retrying(messages)
            # If the server refuses the higher limit, report the original truncation.
            if isinstance(second, ModelResponse | ModelUnavailableError | QuotaError | ModelRefusedError):
                outcome = second
        if isinstance(outcome, ModelError):
            raise outcome
        if is_window_size(counted := self._counted_by_ollama()):
            # Ollama cut the prompt, or the count is a coincidence. A longer request shows which: after a cut,
            # the count cannot grow.
            messages = [*self._history, ModelRequest([*parts, UserPromptPart(_GO_ON)])]
            if isinstance(outcome := self._retrying(messages), ModelError):
                raise outcome
            if self._counted_by_ollama() <= counted:
                raise overflow_error(f"counted {counted:,} tokens, and no more for a longer request")
        self._history = [*messages, outcome]
        return outcome

    def _require_first_message(self) -> None:
        """Raise if Ollama dropped the oldest message, which holds the diff.

        A short message is not missed in the token count, so the request is repeated with a sentence added to
        that message. If the message was kept, the count grows.
        """
        first, *later, _answer = self._history
        if not (later and (counted := self._counted_by_ollama())):
            return
        # Extend the same message, since a separate one could be kept while the first is dropped.
        texts = [str(part.content) for part in first.parts if isinstance(part, UserPromptPart)]
        longer = ModelRequest([UserPromptPart("\n\n".join([*texts, _GO_ON]))])
        outcome = self._retrying([longer, *later], ModelSettings(max_tokens=1))
        if isinstance(outcome, ModelError) and not isinstance(outcome, TruncatedError):
            raise outcome
        if self._counted_by_ollama() <= counted:
            raise overflow_error(f"counted {counted:,} tokens, and no more with a longer first message")

    def _counted_by_ollama(self) -> int:
        exchange = self.connection.last
        return counted_input(exchange) if exchange.is_from_ollama else 0

    def _retrying(
        self, messages: list[ModelMessage], settings: ModelSettings | None = None
    ) -> ModelResponse | ModelError:
        """Send the request again after an outage, so that the turns before it are not paid for twice."""
        while isinstance(outcome := self._send(messages, settings), ModelUnavailableError) and self._history:
            with waiting():
                self.meter.back_off(outcome)
        return outcome

    def _send(
        self, messages: list[ModelMessage], settings: ModelSettings | None = None
    ) -> ModelResponse | ModelError:
        """Return the model's failure instead of raising it, to keep it apart from what the meter raises."""
        exchange, usage = self._call(messages, settings or self._settings)
        reply, failure = exchange.reply, failure_of(exchange, self.route)
        if is_badly_streamed(exchange, failure):
            self.connection.stop_streaming()
            return self._send(messages, settings)
        if failure is None and lacks_counts(exchange):
            # Without a count, dropped input would go unseen. Get one from an unstreamed, one-token reply.
            self.connection.stop_streaming()
            exchange, counted = self._call(messages, ModelSettings(max_tokens=1))
            if not isinstance(failure_of(exchange, self.route), TruncatedError | None):
                return self._send(messages, settings)
            usage = usage.model_copy(update={"input_tokens": counted.input_tokens})
        outcome = failure or self._window.check(counted_input(exchange), usage)
        return outcome or cast(ModelResponse, reply)

    def _call(self, messages: list[ModelMessage], settings: ModelSettings | None) -> tuple[Exchange, Usage]:
        connection, meter = self.connection, self.meter
        meter.begin()
        try:
            with waiting():
                self.runner.run(connection.request(messages, settings, self.parameters, meter.heartbeat))
        finally:
            meter.end(usage := usage_of(connection.last, connection.stall_seconds))
        return connection.last, usage

    def _bounded(self, result: str) -> str:
        """Cut a tool result to the room left, or results would push the task out of the context window."""
        room = max(self.tool_chars, _SHORT_RESULT)
        self.tool_chars -= len(result)
        if len(result) <= room:
            return result
        # Cut at the end of a line if possible, since half a line of code looks like a bug.
        whole_lines = result[:room].rpartition("\n")[0]
        return f"{whole_lines or result[:room]}\n{_NO_ROOM}"

    def _result_of(self, call: ToolCallPart) -> str:
        if call.tool_name == SUBMIT:
            return "Received."
        tool = next((tool for tool in self.tools if tool.name == call.tool_name), None)
        if tool is None:
            return f"There is no such tool. The tools are: {', '.join(self.parameters.tool_defs) or 'none'}."
        try:
            arguments = json.loads(_raw_arguments(call), parse_float=_number)
        except (ValueError, RecursionError):
            arguments = None
        if not isinstance(arguments, dict):
            return "Invalid arguments: they must be one JSON object."
        if fault := best_match(Draft202012Validator(tool.parameters).iter_errors(arguments)):
            return f"Invalid arguments at {fault.json_path}: {fault.message}"[:300]
        try:
            return tool.run(**arguments)
        except Exception as error:
            raise ToolError(f"jkz's tool {tool.name} failed ({type(error).__name__}).") from error


def _parameters(
    route: Route, instructions: str, schema: Mapping[str, Any], tools: Sequence[Tool]
) -> ModelRequestParameters:
    offered = [
        ToolDefinition(
            name=tool.name,
            description=tool.description,
            parameters_json_schema=deepcopy(dict(tool.parameters)),
        )
        for tool in tools
    ]
    answer = deepcopy(dict(schema))
    if route.output == "tool":
        # `submit` is one tool among the others, so the model is never forced to call a tool.
        description = "Give your final answer. Call this exactly once, when your work is done."
        offered.append(
            ToolDefinition(name=SUBMIT, description=description, parameters_json_schema=answer, strict=True)
        )
        how = f"Give your final answer by calling the `{SUBMIT}` tool once."
    else:
        how = (
            "Give your final answer as one JSON object, with no other text. "
            f"It must fit this JSON Schema:\n{json.dumps(answer)}"
        )
    # Prompted mode stays plain text: on some servers any response format suppresses tool calls.
    native = route.output == "native"
    return ModelRequestParameters(
        instruction_parts=[InstructionPart(content=_encodable(f"{instructions}\n\n{how}"))],
        function_tools=offered,
        output_mode="native" if native else "text",
        output_object=OutputObjectDefinition(answer, name="answer", strict=True) if native else None,
        prompted_output_template=False,
    )


def _raw_arguments(call: ToolCallPart) -> str:
    """Some APIs send arguments parsed, or none for an empty object. The others send the model's own text."""
    if isinstance(call.args, str):
        return call.args.strip() or "{}"
    return json.dumps(call.args or {}, ensure_ascii=False)


def _text(reply: ModelResponse) -> str:
    # OpenAI's Responses API labels the remarks that a model makes before its answer as commentary.
    return "".join(
        part.content
        for part in reply.parts
        if isinstance(part, TextPart) and (part.provider_details or {}).get("phase") != "commentary"
    )


def _number(text: str) -> int | float:
    """JSON Schema counts 3.0 as an integer, so a tool must get it as one."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _encodable(text: str) -> str:
    """File names that are not UTF-8 arrive with lone surrogates, which no request can carry."""
    return text.encode(errors="replace").decode()
