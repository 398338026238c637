"""Maps a failed HTTP call to a ModelError whose one-line message is safe to show on a pull request."""

import re
from urllib.parse import unquote, urlsplit

import httpx2
from pydantic_ai import exceptions

from jkz.core.errors import (
    KeyRefusedError,
    ModelError,
    ModelRefusedError,
    ModelUnavailableError,
    QuotaError,
    RateLimitedError,
    TooLongError,
    TruncatedError,
    UnknownModelError,
)
from jkz.core.routing import Route
from jkz.llm.backend import TooSlowError
from jkz.llm.exchange import Exchange
from jkz.llm.providers.connection import DeadlineError, SilenceError
from jkz.llm.providers.responses import ServerError, server_error_in

_QUOTE_LIMIT = 200
# Providers echo keys in part, so a word that shares this many characters with a secret is hidden.
_FRAGMENT = 6
# A URL, an IPv4 address, a partly masked key, an OpenAI account.
_PRIVATE = re.compile(r"://|\d+\.\d+\.\d+\.\d+|\*\*\*|\borg-|\bproj_")

_ADVICE = {
    403: "Check that the key in {KEY} may use this model.",
    404: "Check {ENDPOINT}, which usually ends in /v1, and {PROVIDER} and {MODEL}.",
}
_GENERAL_ADVICE = "Check {MODEL} and {PROVIDER}, or try another mode in {OUTPUT}."
# The finish reasons of compatible servers. Gemini's go on, as in "content_filter: PROHIBITED_CONTENT".
_REFUSED = ("content_filter", "refusal", "sensitive", "safety", "prohibited_content", "guardrail_intervened")
_TRUNCATED = ("length", "model_length", "max_tokens", "model_context_window_exceeded")
_BROKEN = ("error", "abort", "network_error", "insufficient_system_resource")
_OUTAGES = (
    exceptions.ModelUnavailableError,
    exceptions.ModelServerError,
    exceptions.ModelEmptyResponseError,
)


def failure_of(exchange: Exchange, route: Route) -> ModelError | None:
    """Return why the request brought no usable reply, or None if it brought one.

    The library's exception is never the cause: its text may hold the key, and tracebacks get logged.
    """
    reply, error, said = exchange.reply, exchange.error, exchange.finish_reason
    reason = reply and reply.finish_reason
    if server_error := server_error_in(exchange):
        return _classify(server_error, route, error)
    if reason == "content_filter" or said.startswith(_REFUSED):
        details = (reply and reply.provider_details) or {}
        return _refusal(quote(details.get("refusal") or details.get("block_reason_message"), route))
    if reason == "length" or said in _TRUNCATED:
        return TruncatedError(
            "The model's answer was truncated at its length limit. "
            "Raise the server's output or context limit, or use another model."
        )
    if error is not None and (lost := _lost_contact(error, route)):
        return lost
    if exchange.broke_off or reason == "error" or said.startswith(_BROKEN) or _is_transient(exchange):
        return ModelUnavailableError("The model server ended its reply before the answer was complete.")
    if error is None:
        return None
    if exchange.response is None:
        advice = _with_setting_names(_GENERAL_ADVICE, route)
        return ModelError(f"The model could not be asked ({type(error).__name__}). {advice}")
    return ModelError(
        f"The model server's reply is not in the {route.provider} format. "
        f"Check {route.setting('ENDPOINT')} and {route.setting('PROVIDER')}."
    )


def _with_setting_names(advice: str, route: Route) -> str:
    return re.sub(r"\{(\w+)\}", lambda found: route.setting(found[1]), advice)


def _is_transient(exchange: Exchange) -> bool:
    # Gateways send a completion without choices when their provider fails. Any other JSON is a wrong address.
    is_completion = exchange.content is None or ("choices" in exchange.body and "id" in exchange.body)
    return is_completion and isinstance(exchange.error, _OUTAGES)


def _refusal(quoted: str) -> ModelRefusedError:
    return ModelRefusedError(
        f"The model refused, or a content filter stopped it. Set a fallback, or try another model.{quoted}"
    )


def _classify(server_error: ServerError, route: Route, error: Exception | None) -> ModelError:
    """`error` is the library's exception. It knows more codes, but treats every 404 as an unknown model."""
    status = server_error.status
    # The server's text about a key is left out, because it mostly repeats the key.
    quoted = "" if server_error.is_about_key else quote(server_error.message, route)
    how = f"{'an error inside ' if server_error.http_status < 300 else ''}HTTP {server_error.http_status}"
    rejection = f"The model server did not accept the request ({how})."
    if server_error.is_about_quota or isinstance(error, exceptions.ModelQuotaExceededError):
        return QuotaError(
            f"The model account's quota is used up ({how}). Add credit or raise its limit.{quoted}"
        )
    if server_error.is_about_key:
        return KeyRefusedError(f"{rejection} Check the key in {route.setting('KEY')}.")
    if server_error.is_refusal:
        return _refusal(quoted)
    if server_error.is_about_model:
        return UnknownModelError(
            f"The provider has no such model for this account ({how}). "
            f"Check {route.setting('MODEL')}.{quoted}"
        )
    if server_error.is_about_size or isinstance(error, exceptions.ModelContextWindowExceededError):
        advice = "It is too large for the model: use a larger context window, or lower JKZ_BATCH_CHARS."
        return TooLongError(f"{rejection} {advice}{quoted}")
    if status == 429 or isinstance(error, exceptions.ModelRateLimitError):
        return RateLimitedError(f"The model is rate limited ({how}).{quoted}", server_error.retry_after)
    if server_error.is_outage or isinstance(error, exceptions.ModelUnavailableError):
        state = "overloaded" if status == 529 else "unavailable"
        return ModelUnavailableError(
            f"The model is {state} ({how}).{quoted}", server_error.retry_after, status
        )
    if status < 300:
        return ModelError(f"The model server sent an error in place of an answer.{quoted}")
    if status < 400:
        advice = "jkz follows no redirect: set {ENDPOINT} to the final address."
    else:
        advice = _ADVICE.get(status, _GENERAL_ADVICE)
    return ModelError(f"{rejection} {_with_setting_names(advice, route)}{quoted}")


def _lost_contact(error: Exception, route: Route) -> ModelUnavailableError | None:
    # The libraries' own messages may hold the address, so none is passed on.
    if isinstance(error, DeadlineError):
        return TooSlowError(TooSlowError.MESSAGE)
    if isinstance(error, SilenceError | exceptions.ModelTimeoutError | httpx2.TimeoutException):
        return ModelUnavailableError(
            "The model stayed silent until the call timed out. "
            "If it is only slow, raise JKZ_STALL_TIMEOUT_MS."
        )
    if isinstance(error, exceptions.ModelConnectionError | httpx2.RequestError):
        return ModelUnavailableError(
            "The connection to the model server failed. "
            f"Check that it is running at the address in {route.setting('ENDPOINT')}."
        )
    return None


def quote(text: object, route: Route) -> str:
    """Return a sentence that quotes the provider, or an empty string. Secrets are hidden before clipping."""
    if not isinstance(text, str):
        return ""
    fragments = _secret_fragments(route)
    words = "".join(filter(str.isprintable, " ".join(text.split()))).split()[:_QUOTE_LIMIT]
    line = " ".join(
        "[hidden]" if _PRIVATE.search(word) or any(part in word.lower() for part in fragments) else word
        for word in words
    )
    if len(line) > _QUOTE_LIMIT:
        line = line[:_QUOTE_LIMIT] + "…"
    return f' It said: "{line}"' if line else ""


def _secret_fragments(route: Route) -> set[str]:
    url = urlsplit(route.endpoint)
    login = f"{url.username or ''} {url.password or ''}"
    secrets = f"{route.key or ''} {login} {unquote(login)}".lower().split()
    fragments = {
        secret[start : start + _FRAGMENT]
        for secret in secrets
        for start in range(max(1, len(secret) - _FRAGMENT + 1))
    }
    # Some gateways keep an account id or a token in the path.
    path = {segment for segment in url.path.lower().split("/") if len(segment) > 2 * _FRAGMENT}
    return fragments | path | ({url.hostname or route.endpoint} - {""})
