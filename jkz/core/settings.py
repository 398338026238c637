"""The operator's settings. Environment variables override `.env` in JKZ_HOME.

A model's key may only be sent to the endpoint named in the same source, either the environment or `.env`. If
that source names no endpoint, the setup is split between the two, and the other source's endpoint applies.
"""

import io
import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from dotenv.parser import Binding, parse_stream
from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    HttpUrl,
    PositiveInt,
    ValidationError,
)

from jkz.core.errors import NoBackendError, SettingsError
from jkz.core.roles import ROLES
from jkz.core.routing import MODEL_SETTINGS, NO_ROLE, fallback_for, is_configured, route_for
from jkz.core.usage import Rate, amount_in, parse_rates

_KEYS = frozenset(name for name in MODEL_SETTINGS if name.endswith("_KEY"))
# Notification levels, from the least to the most urgent. A notice means that jkz is waiting for a person.
Level = Literal["info", "notice", "warning", "error"]
_Url = Annotated[str, AfterValidator(lambda url: str(HttpUrl(url)).rstrip("/"))]
_Dollars = Annotated[float, BeforeValidator(partial(amount_in, "usd"))]
_Tokens = Annotated[PositiveInt, BeforeValidator(partial(amount_in, "tokens"))]
# Tracing uses the standard variable names of OpenTelemetry and Langfuse.
_TRACE_PREFIXES = ("OTEL_", "LANGFUSE_")
PREFIXES = ("JKZ_", *_TRACE_PREFIXES)
_HOUR_MS = 3_600_000
RUNS_PATH = "/runs"
CONFIRM_PATH = "/confirm/"
# The App's callback URL on GitHub ends in this, so it cannot change.
SIGNIN_CALLBACK_PATH = "/signin/github/callback"


def merge_variables(stored: Mapping[str, str], environment: Mapping[str, str]) -> dict[str, str]:
    """Overlay the environment on `.env`, dropping any stored key that would go to a different endpoint."""
    merged = {**stored, **environment}
    if not (is_configured(stored) and is_configured(environment)):
        return merged
    layers = [(layer, key_addresses(layer)) for layer in (stored, environment)]

    def is_misdirected(name: str, addresses: set[str]) -> bool:
        meant = {each for layer, named in layers if layer.get(name) == merged[name] for each in named[name]}
        return bool(meant and addresses - meant)

    # Drop one key at a time, since a role that loses its own key may fall back on a shared key.
    while name := next(
        (name for name, to in key_addresses(merged).items() if is_misdirected(name, to)), None
    ):
        if name in environment:
            raise SettingsError(
                f"The environment sets {name} for one address, but .env in JKZ_HOME would send it to "
                "another. Take the endpoint or provider that does so out of .env, or set "
                f"{name.removesuffix('KEY')}ENDPOINT in the environment too."
            )
        del merged[name]
    return merged


def key_addresses(variables: Mapping[str, str]) -> defaultdict[str, set[str]]:
    """Map the name of each key's variable to the addresses that the key is sent to."""
    # Routes hold a key's value, so set each key to its own name. Routes also need a model, so supply one.
    marked = {**variables, **{name: name for name in variables if name in _KEYS}, "JKZ_API_MODEL": "any"}
    found = defaultdict(set)
    for role in (NO_ROLE, *ROLES):
        for find in (route_for, fallback_for):
            with suppress(NoBackendError, SettingsError):
                route = find(role, {**marked, f"JKZ_{role.upper()}_FALLBACK_MODEL": "any"})
                if route and route.key:
                    found[route.key].add(route.address)
    return found


def _without_percent_sign(text: str) -> str:
    # Reject a ratio such as 0.8: read as a percentage, it would be an objective that is always met.
    if re.fullmatch(r"0?\.\d*[1-9]\d*", text):
        raise ValueError(f"Write a percentage, such as {float(text) * 100:g}")
    return text.removesuffix("%")


_Percent = Annotated[float, Field(ge=0, le=100), BeforeValidator(_without_percent_sign)]


def _level(text: str) -> str:
    return "warning" if text.lower() == "warn" else text.lower()


def _notify_backend(text: str) -> str:
    if text.lower() not in ("apprise", "telegram"):
        raise ValueError("Write telegram or apprise. For any other service, put its URL in JKZ_NOTIFY_URLS")
    return text.lower()


def _telegram_id(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ValueError("Write Telegram's numeric ids, not names. See docs/monitoring.md") from None


def _words(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def _telegram_ids(text: str) -> list[int]:
    return [_telegram_id(word) for word in _words(text)]


class Settings(BaseModel):
    """Each field is the variable of its name, in capitals, after `JKZ_`. docs/settings.md lists them."""

    model_config = ConfigDict(frozen=True)

    home: Path = Field(
        description="The folder for `.env`, the database and git mirrors. Unset, it is the user's data "
        "folder."
    )
    host: str = Field(default="127.0.0.1", description="The address to listen on.")
    port: int = Field(default=8000, ge=1, le=65535, description="The port to listen on.")
    public_url: _Url | None = Field(default=None, description="The address for webhooks and links.")
    admin_token: str | None = Field(
        default=None, repr=False, description="Opens the dashboard. Unset, jkz generates one."
    )
    database_url: str | None = Field(
        default=None,
        repr=False,
        description="`postgresql://user:password@host/name`. Unset, jkz uses SQLite.",
    )
    redis_url: str | None = Field(
        default=None, repr=False, description="Redis 6.2, Valkey 7.2 or later. Unset, jkz starts its own."
    )
    concurrent_rounds: PositiveInt = Field(
        default=200, description="How many jobs one agents worker runs at once."
    )
    keep_days: int = Field(
        default=30, ge=1, le=36_500, description="How long transcripts and notifications are kept."
    )
    mirror_days: int = Field(
        default=14, ge=1, le=36_500, description="How long unused git mirrors and toolchains are kept."
    )
    app_id: PositiveInt | None = Field(
        default=None, description="The App's ID. Set it with the next two, or not at all."
    )
    private_key: str | None = Field(
        default=None, repr=False, description="The App's key, as a path or as text."
    )
    webhook_secret: str | None = Field(
        default=None, repr=False, description="The secret that signs webhooks."
    )
    client_id: str | None = Field(
        default=None, description="The App's client ID, for signing in with GitHub."
    )
    client_secret: str | None = Field(default=None, repr=False, description="The App's client secret.")
    github_api_url: _Url | None = Field(default=None, description="The API of GitHub Enterprise.")
    github_url: _Url | None = Field(default=None, description="The website of GitHub Enterprise.")
    passphrase_allows: Annotated[frozenset[Literal["waive", "keep_approval"]], BeforeValidator(_words)] = (
        Field(
            default=frozenset(),
            description="Which of `waive` and `keep_approval` apply despite a passphrase.",
        )
    )
    project_number: PositiveInt | None = Field(
        default=None, description="The Projects board whose cards follow the runs."
    )
    sweep_seconds: PositiveInt = Field(default=300, description="How often jkz looks for missed webhooks.")
    # Below GitHub's limits of 80 and 500, since GitHub counts a write when it arrives, not when it is sent.
    writes_per_minute: PositiveInt = Field(default=75, description="Each installation's writes in a minute.")
    writes_per_hour: PositiveInt = Field(default=480, description="Each installation's writes in an hour.")
    stall_timeout_ms: PositiveInt = Field(default=300_000, description="How long a model may stay silent.")
    request_timeout_ms: PositiveInt | None = Field(
        default=None,
        description="How long one request may take. Unset, it is an hour, or the stall timeout if longer.",
    )
    concurrent_calls: PositiveInt | None = Field(
        default=None,
        description="How many calls one service gets at once. Unset, only Ollama and CLIs are limited, to 4.",
    )
    batch_chars: PositiveInt = Field(
        default=100_000,
        description="How much diff a model is given at once. Lower it for a small context window.",
    )
    max_diff_chars: PositiveInt = Field(
        default=4_000_000, description="How much diff one round reads in all."
    )
    budget_usd: _Dollars = Field(default=20, description="The ceiling for one pull request or issue.")
    budget_day_usd: _Dollars = Field(default=200, description="The ceiling for a day, over all repositories.")
    budget_tokens: _Tokens | None = Field(
        default=None,
        description="Tokens for one pull request or issue. Unset, 5 million unpriced ones are allowed.",
    )
    budget_day_tokens: _Tokens | None = Field(
        default=None, description="Tokens for a day. Unset, 50 million unpriced ones are allowed."
    )
    prices: Annotated[Mapping[str, Rate], BeforeValidator(parse_rates)] = Field(
        default={}, description="Your own prices for models."
    )
    prove: bool = Field(
        default=True, description="`false` stops jkz from reproducing findings and preparing toolchains."
    )
    toolchains_mb: PositiveInt = Field(
        default=20_000, description="The disk space for toolchains. One may take half."
    )
    # A mirror's URL may hold its credentials.
    python_registry: _Url = Field(
        default="https://pypi.org/simple", repr=False, description="Where Python packages come from."
    )
    node_registry: _Url = Field(
        default="https://registry.npmjs.org", repr=False, description="Where npm packages come from."
    )
    go_registry: _Url = Field(
        default="https://proxy.golang.org", repr=False, description="Where Go modules come from."
    )
    rust_registry: _Url = Field(
        default="https://index.crates.io", repr=False, description="Where crates come from."
    )
    log_level: Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(_level)] = Field(
        default="info", description="`debug`, `info`, `warning` or `error`."
    )
    log_format: Annotated[Literal["console", "json"], BeforeValidator(str.lower)] = Field(
        default="console", description="`console` or `json`."
    )
    trace_content: bool = Field(default=False, description="Whether traces hold prompts, and so your code.")
    monitor_seconds: PositiveInt = Field(default=600, description="How often the monitor runs.")
    slo_completion_percent: _Percent = Field(default=80, description="The target for runs that complete.")
    slo_first_pass_percent: _Percent = Field(
        default=60, description="The target for runs that pass their first review."
    )
    slo_fix_attempts: float = Field(
        default=2, ge=0, allow_inf_nan=False, description="The target for a run's fix attempts, on average."
    )
    slo_run_hours: float = Field(
        default=2, gt=0, allow_inf_nan=False, description="The target for the longest run."
    )
    notify_urls: str | None = Field(
        default=None, repr=False, description="Apprise URLs, between spaces or commas."
    )
    notify_level: Annotated[Level, BeforeValidator(_level)] = Field(
        default="notice", description="The lowest level to send: `info`, `notice`, `warning` or `error`."
    )
    notify_backend: Annotated[Literal["apprise", "telegram"] | None, BeforeValidator(_notify_backend)] = (
        Field(default=None, description="`telegram` turns the bot on. `apprise` is the same as URLs alone.")
    )
    notify_force_disable: bool = Field(
        default=False, description="`true` sends nothing, stops the bot and drops what is queued."
    )
    telegram_token: str | None = Field(default=None, repr=False, description="The bot's token.")
    telegram_chat_id: Annotated[int | None, BeforeValidator(_telegram_id)] = Field(
        default=None, description="The one chat that the bot speaks in."
    )
    approver_ids: Annotated[tuple[PositiveInt, ...], BeforeValidator(_telegram_ids)] = Field(
        default=(), description="The Telegram user ids that the bot listens to."
    )
    telegram_api_url: _Url = Field(default="https://api.telegram.org", description="The Bot API server.")
    # Every JKZ_ variable, for the settings that are named after a role.
    variables: Mapping[str, str] = Field(repr=False)
    # Every OTEL_ and LANGFUSE_ variable. They may be meant for other programs, so they are not checked here.
    trace_variables: Mapping[str, str] = Field(default={}, repr=False)

    @property
    def stall_seconds(self) -> float:
        return self.stall_timeout_ms / 1000

    @property
    def request_seconds(self) -> float:
        """How long one request to a model may take as a whole."""
        return (self.request_timeout_ms or max(_HOUR_MS, self.stall_timeout_ms)) / 1000


def load_settings(environ: Mapping[str, str]) -> Settings:
    home = Path(environ.get("JKZ_HOME") or user_data_path("jkz")).expanduser().absolute()
    stored = {line.key: line.value or "" for line in read_env_file(home / ".env") if line.key}
    variables = merge_variables(our_variables(stored), our_variables(environ))
    fields = {name.removeprefix("JKZ_").lower(): value for name, value in variables.items()}
    tracing = our_variables(stored, _TRACE_PREFIXES) | our_variables(environ, _TRACE_PREFIXES)
    try:
        return Settings.model_validate(
            fields | {"home": home, "variables": variables, "trace_variables": tracing}
        )
    except ValidationError as error:
        faults = (
            f"JKZ_{str(fault['loc'][0]).upper()}: {fault['msg'].removeprefix('Value error, ')}."
            for fault in error.errors()
        )
        raise SettingsError(" ".join(faults)) from None


def make_home(settings: Settings) -> Path:
    try:
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SettingsError(f"JKZ_HOME: cannot create {settings.home}: {error.strerror}.") from None
    return settings.home


def our_variables(variables: Mapping[str, str], prefixes: tuple[str, ...] = ("JKZ_",)) -> dict[str, str]:
    return {
        name: value.strip()
        for name, value in variables.items()
        if name.startswith(prefixes) and value.strip()
    }


def read_env_file(path: Path) -> list[Binding]:
    """Parse every line of a `.env` file, including comments."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise SettingsError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    bindings = list(parse_stream(io.StringIO(text)))
    for binding in bindings:
        if binding.error or (binding.key and binding.value is None):
            written = binding.original.string
            line = binding.original.line + written[: -len(written.lstrip())].count("\n")
            raise SettingsError(f"{path}, line {line}: write NAME=value, with quotes around several lines.")
    return bindings


def run_url(settings: Settings, repository_id: int, number: int) -> str:
    """Return the dashboard URL of a pull request or issue. The repository's ID in it survives a rename."""
    return f"{reachable_url(settings)}{RUNS_PATH}/{repository_id}/{number}"


def reachable_url(settings: Settings) -> str:
    """Return the server's base URL. Without JKZ_PUBLIC_URL, it works only on the server's own machine."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    return settings.public_url or f"http://{f'[{host}]' if ':' in host else host}:{settings.port}"
