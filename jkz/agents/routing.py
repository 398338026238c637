"""Which model answers for a role, worked out from the settings alone."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeVar
from urllib.parse import urlsplit

from jkz.agents.backend import NoBackendError
from jkz.errors import SettingsError

Provider = Literal["openai-compatible", "openai", "anthropic"]
Output = Literal["tool", "native", "prompted"]
_Choice = TypeVar("_Choice", bound=str)

# Those of a review. The classifier is asked only on request.
ROLES = ("judge", "inspector", "triage")
# The first of each is the default.
PROVIDERS: tuple[Provider, ...] = ("openai-compatible", "openai", "anthropic")
OUTPUTS: tuple[Output, ...] = ("tool", "native", "prompted")

_WELL_KNOWN = {"openai": "https://api.openai.com/v1", "anthropic": "https://api.anthropic.com/v1"}
_SHARED = "JKZ_API"
# Roles are spelled out because JKZ_PRIVATE_KEY and JKZ_NOTIFY_BACKEND have the same shape.
_MODEL_SETTING = re.compile(
    r"JKZ_BACKEND|JKZ_(API|ARCHITECT|BUILDER|DOCTOR|AUDITOR|JUDGE|SENTINEL|PROVER|CURATOR|INSPECTOR|LENS"
    r"|TRIAGE|CLASSIFIER)_(BACKEND|ENDPOINT|MODEL|KEY|PROVIDER|OUTPUT)"
)


@dataclass(frozen=True)
class Route:
    provider: Provider
    endpoint: str
    model: str
    key: str | None = field(default=None, repr=False)
    output: Output = "tool"


def is_configured(env: Mapping[str, str]) -> bool:
    """Whether any model setting is present, usable or not."""
    return any(_MODEL_SETTING.fullmatch(name) and value.strip() for name, value in env.items())


def route_for(role: str, env: Mapping[str, str]) -> Route:
    """The route for a role. Errors name variables, never their values, which may be secret."""
    settings = {name: value.strip() for name, value in env.items() if value.strip()}
    own = f"JKZ_{role.upper()}"

    def winner(suffix: str) -> str:
        return f"{own}_{suffix}" if f"{own}_{suffix}" in settings else f"{_SHARED}_{suffix}"

    if f"{own}_BACKEND" in settings:
        raise _no_vendor_cli(f"{own}_BACKEND", own)
    provider = _choice(settings, winner("PROVIDER"), PROVIDERS)
    output = _choice(settings, winner("OUTPUT"), OUTPUTS)

    source = own if _endpoint(settings, own) else _SHARED
    endpoint = _endpoint(settings, source)
    if endpoint is None:
        if "JKZ_BACKEND" in settings:
            raise _no_vendor_cli("JKZ_BACKEND", own)
        raise NoBackendError(
            f"No model is configured for the {role}. Set JKZ_API_ENDPOINT (or JKZ_API_PROVIDER to openai or "
            f"anthropic) and JKZ_API_MODEL, or {own}_ENDPOINT and {own}_MODEL for this role alone. "
            f"Vendor CLIs (JKZ_BACKEND, {own}_BACKEND) are not supported in this version."
        )
    if not _is_base_url(endpoint):
        raise SettingsError(
            f"{source}_ENDPOINT must be an http or https base URL without a query, such as http://host/v1."
        )

    key_name = winner("KEY")
    key = settings.get(key_name)
    if key_name == f"{_SHARED}_KEY" and not _is_same_place(endpoint, _endpoint(settings, _SHARED)):
        key = None
    if key is not None and not (key.isascii() and key.isprintable()):
        raise SettingsError(f"{key_name} holds a character that no HTTP header can carry. Paste it again.")

    model = settings.get(winner("MODEL"))
    if model is None:
        raise NoBackendError(f"No model name is set for the {role}. Set JKZ_API_MODEL or {own}_MODEL.")
    return Route(provider, endpoint, model, key, output)


def _no_vendor_cli(name: str, own: str) -> NoBackendError:
    return NoBackendError(
        f"{name} asks for a vendor CLI, and those are not supported in this version. "
        f"Unset it, and set JKZ_API_ENDPOINT or {own}_ENDPOINT."
    )


def _choice(settings: Mapping[str, str], name: str, choices: tuple[_Choice, ...]) -> _Choice:
    value = settings.get(name, choices[0]).lower()
    for choice in choices:
        if choice == value:
            return choice
    raise SettingsError(f"{name} must be one of {', '.join(choices)}.")


def _endpoint(settings: Mapping[str, str], prefix: str) -> str | None:
    """The base URL that the settings under one prefix name, if they name any."""
    url = settings.get(f"{prefix}_ENDPOINT")
    if url is None:
        return _WELL_KNOWN.get(settings.get(f"{prefix}_PROVIDER", "").lower())
    # Providers' examples show the whole address of a call, and people paste that.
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


def _is_same_place(one: str, other: str | None) -> bool:
    return other is not None and one.removesuffix("/v1") == other.removesuffix("/v1")
