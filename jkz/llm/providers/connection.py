"""Connects to a route's model server, loading only the provider library that the route needs."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit

import httpx2
from pydantic_ai import exceptions
from pydantic_ai.messages import CachePoint, ModelMessage, ModelRequest, UserPromptPart
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.settings import ModelSettings

from jkz.core.deadline import tls_context
from jkz.core.errors import ModelError
from jkz.core.routing import Route
from jkz.llm.exchange import Exchange, RecordingClient, length_of, whole_response
from jkz.llm.providers.loading import load_provider
from jkz.llm.providers.quirks import Feature, unsupported_features
from jkz.llm.providers.responses import server_error_in

# A placeholder, because without a key the SDKs search the environment and the home folder for one.
NO_KEY = "no-key"
_CONNECT_SECONDS = 20.0
# A model that thinks unseen sends only keep-alives, but so does a gateway that has lost its model. They keep
# a request open for this many stall timeouts.
_KEEP_ALIVE_STALLS = 4
_HEARTBEAT_SECONDS = 1.0


class SilenceError(Exception):
    """The model produced nothing for too long."""


class DeadlineError(Exception):
    """The request as a whole took too long."""


def warm_up(route: Route) -> None:
    """Do a client's one-time setup. Sends nothing, and leaves errors for a job to report."""
    with suppress(ModelError, ValueError, OSError, ImportError):
        Connection(route, _CONNECT_SECONDS, _CONNECT_SECONDS)


class Connection:
    """One route's model and HTTP client. It streams, unless the server turns out to do that badly."""

    def __init__(
        self, route: Route, stall_seconds: float, request_seconds: float, shared_chars: int = 0
    ) -> None:
        self.stall_seconds = stall_seconds
        self._route, self._request_seconds = route, request_seconds
        self._shared_chars = shared_chars
        trust_env = not _is_plain_loopback(route.endpoint)
        self._client = RecordingClient(
            # This limit restarts with every byte, so it measures silence.
            timeout=httpx2.Timeout(stall_seconds, connect=min(stall_seconds, _CONNECT_SECONDS)),
            # A redirect would carry the key and the code to an address that nobody configured.
            follow_redirects=False,
            trust_env=trust_env,
            verify=tls_context(trust_env),
            event_hooks={"request": [_drop_placeholder]},
        )
        self._model: Model = load_provider(route.provider).build_model(route, self._client)

    @property
    def max_tokens(self) -> int:
        """The provider's own limit on a reply, or 0 if it leaves that to the server."""
        return (self._model.settings or {}).get("max_tokens", 0)

    @property
    def last(self) -> Exchange:
        """The last request, even if it was cancelled."""
        return self._client.exchange

    async def request(
        self,
        messages: list[ModelMessage],
        settings: ModelSettings | None,
        parameters: ModelRequestParameters,
        heartbeat: Callable[[], None],
    ) -> None:
        """Leave the outcome in `last`. Raises only what `heartbeat` raises, which ends the request."""
        size = length_of(messages) + sum(len(part.content) for part in parameters.instruction_parts or ())
        deadline = time.monotonic() + self._request_seconds

        async def send(without: set[Feature]) -> Exchange:
            exchange = self._client.exchange = Exchange("streaming" not in without, size)
            unmarked: ModelSettings = {**(settings or {}), "cache": False}
            chosen = unmarked if "cache marks" in without else settings
            marks = "cache marks" not in without and (self._model.settings or {}).get("cache")
            sent = _marked(messages, self._shared_chars) if marks and self._shared_chars else messages
            task = asyncio.create_task(self._ask(exchange, sent, chosen, parameters))
            try:
                await self._watch(task, deadline, heartbeat)
            finally:
                if task.cancel():
                    # A library that blocks in a thread of its own does not notice a cancelled task.
                    if hang_up := getattr(self._model, "hang_up", None):
                        hang_up()
                    await asyncio.wait([task])
            return exchange

        without = set(unsupported_features(self._route))
        while feature := _rejected_feature(await send(without), without):
            without.add(feature)
        # An error may only quote the request, so it takes an answer to show that a feature was at fault.
        if self.last.is_accepted:
            unsupported_features(self._route).update(without)

    def stop_streaming(self) -> None:
        unsupported_features(self._route).add("streaming")

    async def close(self) -> None:
        await self._client.aclose()

    async def _watch(self, task: asyncio.Task[None], deadline: float, heartbeat: Callable[[], None]) -> None:
        """Wait until the task ends or runs out of time."""
        exchange = self.last
        while True:
            stalls = 1 if exchange.response is None else _KEEP_ALIVE_STALLS
            stalled_at = exchange.active_at + stalls * self.stall_seconds
            if (left := min(stalled_at, deadline) - time.monotonic()) <= 0:
                exchange.error = DeadlineError() if deadline < stalled_at else SilenceError()
                return
            await asyncio.wait([task], timeout=min(left, _HEARTBEAT_SECONDS))
            if task.done():
                task.result()
                return
            heartbeat()

    async def _ask(
        self,
        exchange: Exchange,
        messages: list[ModelMessage],
        settings: ModelSettings | None,
        parameters: ModelRequestParameters,
    ) -> None:
        # The SDKs do not validate replies, so a malformed one can raise any exception.
        if exchange.asked_for_stream:
            try:
                async with self._model.request_stream(messages, settings, parameters) as stream:
                    try:
                        async for _ in stream:
                            exchange.active_at = time.monotonic()
                    finally:
                        exchange.reply = stream.get()
            except Exception as error:  # noqa: BLE001
                exchange.error = error
            if exchange.response is None or exchange.content is None or not exchange.response.is_success:
                return
            # The server ignored `stream`. Its reply is paid for, so the library reads it as a whole one.
            self._client.replay = whole_response(exchange.response, exchange.content)
            exchange.reply = exchange.error = None
        try:
            exchange.reply = await self._model.request(messages, settings, parameters)
        except Exception as error:  # noqa: BLE001
            exchange.error = error
        finally:
            self._client.replay = None


def _marked(messages: list[ModelMessage], shared_chars: int) -> list[ModelMessage]:
    """Put a cache breakpoint after the shared start of the first message.

    With those on the tools, the instructions and the latest message, that makes the four that Claude allows.
    """
    match messages:
        case [ModelRequest(parts=[UserPromptPart(content=str(text)), *parts]), *later] if text[shared_chars:]:
            first = UserPromptPart([text[:shared_chars], CachePoint(), text[shared_chars:]])
            return [ModelRequest([first, *parts]), *later]
    return messages


def _rejected_feature(exchange: Exchange, left_out: set[Feature]) -> Feature | None:
    if exchange.reply or exchange.events or (error := server_error_in(exchange)) is None:
        return None
    if error.is_about_cache_marks and "cache marks" not in left_out:
        return "cache marks"
    return "streaming" if error.is_about_streaming and "streaming" not in left_out else None


def is_badly_streamed(exchange: Exchange, failure: ModelError | None) -> bool:
    """Whether a stream held an answer that only a whole reply would give in full."""
    events, error = exchange.events, exchange.error
    if not (exchange.asked_for_stream and events and events.is_chat) or server_error_in(exchange):
        return False
    if error is not None:
        is_lost = isinstance(error, exceptions.ModelConnectionError | SilenceError | DeadlineError)
        return not is_lost and (events.is_done or not events.is_closed)
    return failure is None and events.has_clashing_calls


def lacks_counts(exchange: Exchange) -> bool:
    """Whether a stream came without token counts, as from a server that ignores `stream_options`."""
    events = exchange.events
    return bool(exchange.asked_for_stream and events and events.is_chat and "usage" not in events.body)


async def _drop_placeholder(request: httpx2.Request) -> None:
    for name, value in list(request.headers.items()):
        if value in (NO_KEY, f"Bearer {NO_KEY}"):
            del request.headers[name]


def _is_plain_loopback(endpoint: str) -> bool:
    """A proxy named in the environment cannot reach such a server."""
    parts = urlsplit(endpoint)
    return parts.scheme == "http" and parts.hostname in ("localhost", "127.0.0.1", "::1")
