"""The pydantic-ai model for a route, built from that route and nothing else on the machine."""

import json
from contextlib import suppress
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

import httpx2
from anthropic import AsyncAnthropic
from openai import AsyncOpenAI
from openai.types.chat import ChatCompletion
from pydantic_ai.models import Model
from pydantic_ai.models.anthropic import AnthropicModel
from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
from pydantic_ai.profiles import ModelProfile, merge_profile
from pydantic_ai.profiles.openai import OpenAIModelProfile
from pydantic_ai.providers.anthropic import AnthropicProvider
from pydantic_ai.providers.openai import OpenAIProvider

from jkz.agents.routing import Route

# Given no key, the SDKs search the environment and the home folder for one.
_NO_KEY = "no-key"
_CONNECT_SECONDS = 20.0
_UNUSED_TAG = "jkz-thinking"
# Messages requires a limit. Left unset, pydantic-ai would pick the model's maximum and stream.
_ANTHROPIC_MAX_TOKENS = 16_384

# The libraries load these at the first call. Loaded now, they are shared by every forked job.
for _module in (
    "anyio._backends._asyncio",
    "concurrent.futures.thread",
    "genai_prices.data",
    "openai.resources.chat.completions.completions",
    "openai.resources.chat.chat",
    "openai.resources.responses.responses",
    "opentelemetry.propagate",
):
    with suppress(ImportError):
        import_module(_module)


class Connection:
    """One route's model and HTTP client. It keeps the last response, which explains a failure best."""

    def __init__(self, route: Route, stall_seconds: float) -> None:
        self.last_response: httpx2.Response | None = None
        self._client = httpx2.AsyncClient(
            timeout=httpx2.Timeout(stall_seconds, connect=min(stall_seconds, _CONNECT_SECONDS)),
            # A redirect would carry the key and the code to an address that nobody configured.
            follow_redirects=False,
            trust_env=not _is_plain_loopback(route.endpoint),
            event_hooks={"request": [self._before], "response": [self._after]},
        )
        build = _anthropic_model if route.provider == "anthropic" else _openai_model
        self.model = build(route, self._client)

    async def close(self) -> None:
        await self._client.aclose()

    async def _before(self, request: httpx2.Request) -> None:
        self.last_response = None
        for name in ("authorization", "x-api-key"):
            if request.headers.get(name) in (_NO_KEY, f"Bearer {_NO_KEY}"):
                del request.headers[name]

    async def _after(self, response: httpx2.Response) -> None:
        await response.aread()
        self.last_response = response


class _CompatibleChatModel(OpenAIChatModel):
    def validate_completion(self, response: ChatCompletion) -> Any:
        """Thin servers leave out fields that jkz has no use for, or send arguments already parsed."""
        body = response.model_dump(warnings=False)
        body |= {"id": body["id"] or "", "model": self.model_name, "object": "chat.completion"}
        if usage := body["usage"]:
            usage |= {
                f"{kind}_tokens": usage[f"{kind}_tokens"] or 0 for kind in ("prompt", "completion", "total")
            }
        for index, choice in enumerate(body["choices"]):
            choice["index"] = index
            choice["message"]["role"] = "assistant"
            for call in choice["message"]["tool_calls"] or []:
                call["id"] = call["id"] or ""
                if isinstance(arguments := call["function"]["arguments"], dict):
                    call["function"]["arguments"] = json.dumps(arguments)
        return super().validate_completion(ChatCompletion.model_construct(**body))


def _is_plain_loopback(endpoint: str) -> bool:
    """A proxy named in the environment cannot reach such a server."""
    parts = urlsplit(endpoint)
    return parts.scheme == "http" and parts.hostname in ("localhost", "127.0.0.1", "::1")


def _profile(route: Route) -> ModelProfile:
    # Answers are checked against the schema as written, so the provider must see it as written.
    profile = ModelProfile(json_schema_transformer=None)
    if route.output == "native":
        # The operator knows better than a table of model names.
        profile["supports_json_schema_output"] = True
    return profile


def _openai_model(route: Route, http: httpx2.AsyncClient) -> Model:
    client = AsyncOpenAI(
        api_key=route.key or _NO_KEY,
        base_url=route.endpoint,
        http_client=http,
        timeout=http.timeout,
        max_retries=0,
    )
    # The SDK fills these from OPENAI_* variables, and no argument stops it.
    client.organization = client.project = client.admin_api_key = None
    client._custom_headers = {}
    provider = OpenAIProvider(openai_client=client)
    if route.provider == "openai":
        return OpenAIResponsesModel(route.model, provider=provider, profile=_profile(route))
    chat = OpenAIModelProfile(
        # pydantic-ai cuts <think> blocks out of text even inside a quoted line of code. Give it no match.
        thinking_tags=(f"<{_UNUSED_TAG}>", f"</{_UNUSED_TAG}>"),
        # That limit is OpenAI's own; a gateway that uses the same model names may not have it.
        openai_chat_function_tools_require_reasoning_off=False,
    )
    return _CompatibleChatModel(route.model, provider=provider, profile=merge_profile(_profile(route), chat))


def _anthropic_model(route: Route, http: httpx2.AsyncClient) -> Model:
    client = AsyncAnthropic(
        api_key=route.key or _NO_KEY,
        base_url=route.endpoint.removesuffix("/v1"),
        http_client=http,
        timeout=http.timeout,
        max_retries=0,
    )
    # The SDK fills this from ANTHROPIC_CUSTOM_HEADERS, and no argument stops it.
    client._custom_headers = {}
    return AnthropicModel(
        route.model,
        provider=AnthropicProvider(anthropic_client=client),
        profile=_profile(route),
        # Without a timeout here, the SDK may refuse a request that it expects to be slow.
        settings={"max_tokens": _ANTHROPIC_MAX_TOKENS, "timeout": http.timeout},
    )
