"""Works out from the settings which model answers for each role."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar, get_args
from urllib.parse import urlsplit

from jkz.core.digests import digest_of
from jkz.core.errors import NoBackendError, SettingsError
from jkz.core.roles import ROLES

# `google` is the Gemini API. The name `gemini` belongs to the CLI.
Provider = Literal[
    "openai-compatible",
    "openai",
    "anthropic",
    "google",
    "azure",
    "bedrock",
    "vertex",
    "openrouter",
    "deepseek",
]
Cli = Literal["codex", "claude", "gemini"]
Output = Literal["tool", "native", "prompted"]
Effort = Literal["none", "low", "medium", "high", "xhigh", "max"]
_Choice = TypeVar("_Choice", bound=str)

# A stand-in role that has no settings of its own, and so gets the shared model.
NO_ROLE = "api"
# The first of each is the default.
PROVIDERS: tuple[Provider, ...] = get_args(Provider)
OUTPUTS: tuple[Output, ...] = get_args(Output)
CLIS: tuple[Cli, ...] = ("codex", "claude", "gemini")
EFFORTS: tuple[Effort, ...] = get_args(Effort)
# As a key for Bedrock or Vertex, this asks for the machine's own cloud credentials. Being a key, it applies
# only to the endpoint that it was set for.
AMBIENT = "ambient"

_WELL_KNOWN = {
    "openai": "https://api.openai.com/v1",
    "anthropic": "https://api.anthropic.com/v1",
    "google": "https://generativelanguage.googleapis.com/v1beta",
    "vertex": "https://aiplatform.googleapis.com/v1",
    "openrouter": "https://openrouter.ai/api/v1",
    "deepseek": "https://api.deepseek.com/v1",
}
# These providers have no one address.
_ADDRESS_FORMS = {
    "azure": "https://RESOURCE.openai.azure.com",
    "bedrock": "https://bedrock-runtime.REGION.amazonaws.com",
}
_CLI_OF = {"openai": "codex", "anthropic": "claude", "google": "gemini"}
_SONNET, _OPUS = "claude-sonnet-5-5", "claude-opus-5-5"
_SUFFIXES = ("ENDPOINT", "MODEL", "MODEL_FALLBACK", "KEY", "EFFORT", "PROVIDER", "OUTPUT")
_ROLE_PREFIXES = ("FALLBACK", *(f"{role.upper()}{tail}" for role in ROLES for tail in ("", "_FALLBACK")))
MODEL_SETTINGS = frozenset(
    {
        "JKZ_BACKEND",
        *(f"JKZ_API_{suffix}" for suffix in _SUFFIXES),
        *(f"JKZ_{prefix}_{suffix}" for prefix in _ROLE_PREFIXES for suffix in (*_SUFFIXES, "BACKEND")),
        *(f"JKZ_{cli.upper()}_{suffix}" for cli in CLIS for suffix in _SUFFIXES[:5]),
    }
)


@dataclass(frozen=True)
class Route:
    provider: Provider | Cli
    # A CLI may have no endpoint or model. It then calls its own vendor and picks its own model.
    endpoint: str
    model: str
    key: str | None = field(default=None, repr=False)
    output: Output = "tool"
    model_fallback: str | None = None
    # How hard the model thinks. None leaves that to the provider.
    effort: Effort | None = None
    # The setting that decides each part, by its suffix.
    settings: dict[str, str] = field(default_factory=dict, compare=False, repr=False)

    def setting(self, suffix: str) -> str:
        """Return the whole name of the setting to change, such as JKZ_JUDGE_KEY for "KEY"."""
        return self.settings.get(suffix, f"JKZ_API_{suffix}")

    @property
    def is_cli(self) -> bool:
        return self.provider in CLIS

    @property
    def has_ambient_credentials(self) -> bool:
        return (self.key or "").lower() == AMBIENT and self.provider in ("bedrock", "vertex")

    @property
    def name(self) -> str:
        return self.model or self.provider

    @property
    def address(self) -> str:
        """The address that receives the key, spelled the same for a vendor's API and its CLI."""
        vendors = {cli: _WELL_KNOWN[provider] for provider, cli in _CLI_OF.items()}
        return (self.endpoint or vendors.get(self.provider, self.provider)).removesuffix("/v1")

    @property
    def service(self) -> str:
        """The key for tracking outages and rate limits, which providers have for each model.

        The URL's path may be secret, so it is hashed.
        """
        host = urlsplit(self.endpoint).netloc.rpartition("@")[2]
        name = "@".join(filter(None, [self.provider if self.is_cli else "", host]))
        return f"{name}/{digest_of(self.endpoint, self.key)[:4]}/{self.model}".removesuffix("/")


@dataclass(frozen=True)
class _RoleSettings:
    """A role's settings: variables with its own prefix override those with the shared prefix."""

    settings: Mapping[str, str]
    own: str
    shared: str
    shared_backend: str
    is_fallback: bool = False

    def variable_for(self, suffix: str) -> str:
        return f"{self.own if f'{self.own}_{suffix}' in self.settings else self.shared}_{suffix}"


def is_configured(env: Mapping[str, str]) -> bool:
    """Whether any model setting is present, usable or not."""
    return any(name in MODEL_SETTINGS and value.strip() for name, value in env.items())


def route_for(role: str, env: Mapping[str, str]) -> Route:
    """Return the role's primary route. Errors name variables but never their values, which may be secret."""
    own = f"JKZ_{role.upper()}"
    route = _route(_RoleSettings(_non_empty(env), own, "JKZ_API", "JKZ_BACKEND"))
    if route is None:
        raise NoBackendError(
            f"No model is configured for the {role}. Set JKZ_API_ENDPOINT (or JKZ_API_PROVIDER to openai or "
            f"anthropic) and JKZ_API_MODEL, or {own}_ENDPOINT and {own}_MODEL for this role alone. "
            f"For a vendor CLI, set JKZ_BACKEND or {own}_BACKEND to codex, claude or gemini."
        )
    if not (route.model or route.is_cli):
        raise NoBackendError(f"No model name is set for the {role}. Set JKZ_API_MODEL or {own}_MODEL.")
    return route


def fallback_for(role: str, env: Mapping[str, str]) -> Route | None:
    """Return the role's fallback route, if it has one."""
    own = f"JKZ_{role.upper()}_FALLBACK"
    config = _RoleSettings(_non_empty(env), own, "JKZ_FALLBACK", "JKZ_FALLBACK_BACKEND", is_fallback=True)
    route = _route(config)
    if route is None:
        if stray := next((name for s in _SUFFIXES if (name := f"{config.own}_{s}") in config.settings), None):
            raise SettingsError(
                f"{stray} is set, but no {own}_ENDPOINT, {own}_PROVIDER or {own}_BACKEND says where."
            )
        return None
    if not route.model and route.provider in ("anthropic", "claude"):
        return replace(route, model=_OPUS if role in ROLES and ROLES[role].needs_strong_model else _SONNET)
    if not (route.model or route.is_cli):
        shared = "" if _endpoint(config.settings, own) else "JKZ_FALLBACK_MODEL or "
        raise SettingsError(f"The {role}'s fallback names no model. Set {shared}{own}_MODEL.")
    return route


def routes_for(role: str, env: Mapping[str, str]) -> list[Route]:
    """Return the role's routes in the order in which they are tried."""
    first, fallback = route_for(role, env), fallback_for(role, env)
    return [first] if fallback is None or fallback == first else [first, fallback]


def _non_empty(env: Mapping[str, str]) -> dict[str, str]:
    settings = {name: value.strip() for name, value in env.items() if value.strip()}
    # People call Google's API by its models' name.
    aliased = (n for n, value in settings.items() if n.endswith("_PROVIDER") and value.lower() == "gemini")
    return settings | dict.fromkeys(aliased, "google")


def _route(config: _RoleSettings) -> Route | None:
    settings = config.settings
    if f"{config.own}_BACKEND" in settings:
        return _cli_route(config, _backend(settings, config.own))
    provider = _choice(settings, config.variable_for("PROVIDER"), PROVIDERS)
    output = _choice(settings, config.variable_for("OUTPUT"), OUTPUTS)
    source = config.own if _names_server(settings, config.own) else config.shared
    is_cli = config.shared_backend in settings
    if is_cli and (not _names_server(settings, source) or (config.is_fallback and source == config.shared)):
        return _cli_route(config, _choice(settings, config.shared_backend, CLIS))
    endpoint = _endpoint(settings, source)
    if endpoint is None:
        if form := _ADDRESS_FORMS.get(provider):
            raise SettingsError(f"{source}_PROVIDER needs {source}_ENDPOINT, such as {form}.")
        return None
    shared_url = _endpoint(settings, config.shared)
    is_shared_url = _is_same_endpoint(endpoint, shared_url)
    may_send_key = config.variable_for("KEY").startswith(f"{config.own}_") or is_shared_url
    # Another provider would not know the shared fallback's models.
    has_own_models = config.is_fallback and (is_cli or shared_url is not None) and not is_shared_url
    model, model_fallback = (
        settings.get(f"{config.own}_{suffix}" if has_own_models else config.variable_for(suffix))
        for suffix in ("MODEL", "MODEL_FALLBACK")
    )
    names = {suffix: config.variable_for(suffix) for suffix in _SUFFIXES} | {"ENDPOINT": f"{source}_ENDPOINT"}
    if not may_send_key:
        names["KEY"] = f"{config.own}_KEY"
    if has_own_models:
        names["MODEL"] = f"{config.own}_MODEL"
    return Route(
        provider,
        _checked_url(endpoint, f"{source}_ENDPOINT"),
        model or "",
        _key(settings, config.variable_for("KEY")) if may_send_key else None,
        output,
        model_fallback,
        _effort(settings, config.variable_for("EFFORT")),
        names,
    )


def _backend(settings: Mapping[str, str], prefix: str) -> Cli:
    cli = _choice(settings, f"{prefix}_BACKEND", CLIS)
    provider = _choice(settings, f"{prefix}_PROVIDER", PROVIDERS)
    if provider != "openai-compatible" and _CLI_OF.get(provider) != cli:
        raise SettingsError(
            f"{prefix}_PROVIDER and {prefix}_BACKEND name different vendors, "
            "so one could be sent the other's key. Unset one of them."
        )
    return cli


def _cli_route(config: _RoleSettings, cli: Cli) -> Route:
    """Build a CLI's route. The shared model and key apply only if the shared backend is the same CLI."""
    settings, vendor = config.settings, f"JKZ_{cli.upper()}"

    def first(suffix: str, among: list[str]) -> str:
        return next((name for prefix in among if (name := f"{prefix}_{suffix}") in settings), "")

    def url_of(among: list[str]) -> str:
        return settings.get(first("ENDPOINT", among), "").rstrip("/")

    shares = settings.get(config.shared_backend, "").lower() == cli
    if config.is_fallback:
        shared_url = url_of([config.shared, vendor])
        shares = shares and _is_same_endpoint(url_of([config.own]) or shared_url, shared_url)
        own, inherited = [config.own, *([config.shared] if shares else [])], [vendor]
        if shares:
            _backend(settings, config.shared)
    else:
        shares = shares and not _names_server(settings, config.shared)
        own, inherited = [config.own], [vendor, *([config.shared] if shares else [])]
    prefixes = own + inherited
    named = first("ENDPOINT", prefixes)
    endpoint = _checked_url(url_of(prefixes), named) if named else ""
    key = first("KEY", prefixes if endpoint == url_of([vendor]) else own)
    names = {"ENDPOINT": named, "MODEL": first("MODEL", prefixes), "KEY": key}
    return Route(
        cli,
        endpoint,
        settings.get(first("MODEL", prefixes), ""),
        _key(settings, key),
        model_fallback=settings.get(first("MODEL_FALLBACK", prefixes)),
        effort=_effort(settings, first("EFFORT", prefixes)),
        settings={suffix: name or f"{vendor}_{suffix}" for suffix, name in names.items()},
    )


def _effort(settings: Mapping[str, str], name: str) -> Effort | None:
    return _choice(settings, name, EFFORTS) if name in settings else None


def _key(settings: Mapping[str, str], name: str) -> str | None:
    key = settings.get(name)
    if key is not None and not (key.isascii() and key.isprintable()):
        raise SettingsError(f"{name} holds a character that no HTTP header can carry. Paste it again.")
    return key


def _checked_url(url: str, name: str) -> str:
    if not _is_base_url(url):
        raise SettingsError(
            f"{name} must be an http or https base URL without a query, such as http://host/v1."
        )
    return url


def _choice(settings: Mapping[str, str], name: str, choices: tuple[_Choice, ...]) -> _Choice:
    value = settings.get(name, choices[0]).lower()
    for choice in choices:
        if choice == value:
            return choice
    raise SettingsError(f"{name} must be one of {', '.join(choices)}.")


def _names_server(settings: Mapping[str, str], prefix: str) -> bool:
    """A provider that lacks its endpoint counts, or its key would go to whichever server comes next."""
    provider = settings.get(f"{prefix}_PROVIDER", "").lower()
    return provider in _ADDRESS_FORMS or _endpoint(settings, prefix) is not None


def _endpoint(settings: Mapping[str, str], prefix: str) -> str | None:
    """Return the base URL that the settings with this prefix name, if any."""
    url = settings.get(f"{prefix}_ENDPOINT")
    if url is None:
        return _WELL_KNOWN.get(settings.get(f"{prefix}_PROVIDER", "").lower())
    # Strip the path of the call, since people paste the full URL from a provider's examples.
    base = re.sub(r"(?<!/)(/+chat/completions|(?<=/v1)/responses|(?<=/v1)/messages)?/*$", "", url, count=1)
    return base or url


def _is_base_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_address = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    is_plain = url.isprintable() and not re.search(r"[ ?#]", url)
    return parts.scheme in ("http", "https") and has_address and is_plain


def _is_same_endpoint(one: str, other: str | None) -> bool:
    return other is not None and one.removesuffix("/v1") == other.removesuffix("/v1")
