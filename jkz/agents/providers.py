"""The pydantic-ai model for a route, built from that route and nothing else on the machine."""

from urllib.parse import urlsplit

import httpx2
from anthropic import AsyncAnthropic
from openai import AsyncOpenAI
from pydantic_ai.models import Model
from pydantic_ai.models.anthropic import AnthropicModel
from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
from pydantic_ai.profiles import ModelProfile
from pydantic_ai.profiles.openai import OpenAIModelProfile
from pydantic_ai.providers.anthropic import AnthropicProvider
from pydantic_ai.providers.openai import OpenAIProvider

from jkz.agents.routing import Route

# Given no key, the SDKs search the environment and the home folder for one.
_NO_KEY = "no-key"
_CONNECT_SECONDS = 20.0
# Messages requires a limit. Left unset, pydantic-ai would pick the model's maximum and stream.
_ANTHROPIC_MAX_TOKENS = 16_384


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
    profile = OpenAIModelProfile(**_profile(route))
    if route.provider == "openai":
        return OpenAIResponsesModel(route.model, provider=provider, profile=profile)
    # pydantic-ai cuts <think> blocks out of text even inside a quoted line of code. Give it no match.
    profile["thinking_tags"] = ("<jkz-thinking>", "</jkz-thinking>")
    # That limit is OpenAI's own; a gateway that uses the same model names may not have it.
    profile["openai_chat_function_tools_require_reasoning_off"] = False
    return OpenAIChatModel(route.model, provider=provider, profile=profile)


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
