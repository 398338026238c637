"""A route's connection, through the one provider's library that it needs."""

from contextlib import suppress
from importlib import import_module
from types import ModuleType
from urllib.parse import urlsplit

import httpx2
from pydantic_ai.models import Model

from jkz.agents.providers.profile import NO_KEY
from jkz.agents.routing import Route

_CONNECT_SECONDS = 20.0
_LOADED_LATE = (
    "anyio._backends._asyncio",
    "concurrent.futures.thread",
    "genai_prices.data",
    "opentelemetry.propagate",
)


def load_provider(provider: str) -> ModuleType:
    """Each takes seconds. What the libraries would load at the first call comes too, for forks to share."""
    module = import_module(f"jkz.agents.providers.{provider.removesuffix('-compatible')}")
    for name in (*_LOADED_LATE, *module.LOADED_LATE):
        with suppress(ImportError):
            import_module(name)
    return module


def warm_up(route: Route) -> None:
    """Forks then share what a first client sets up. It sends nothing, and a round reports any fault."""
    with suppress(ValueError, OSError, ImportError):
        Connection(route, _CONNECT_SECONDS)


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
        self.model: Model = load_provider(route.provider).build_model(route, self._client)

    async def close(self) -> None:
        await self._client.aclose()

    async def _before(self, request: httpx2.Request) -> None:
        self.last_response = None
        for name in ("authorization", "x-api-key"):
            if request.headers.get(name) in (NO_KEY, f"Bearer {NO_KEY}"):
                del request.headers[name]

    async def _after(self, response: httpx2.Response) -> None:
        await response.aread()
        self.last_response = response


def _is_plain_loopback(endpoint: str) -> bool:
    """A proxy named in the environment cannot reach such a server."""
    parts = urlsplit(endpoint)
    return parts.scheme == "http" and parts.hostname in ("localhost", "127.0.0.1", "::1")
