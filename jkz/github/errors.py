"""GitHub's errors, classified by how the caller should respond."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

_DEFAULT_LIMIT_WAIT = 60.0
# No GitHub rate limit lasts longer, and a wrong clock must not stop an installation for days.
MAX_LIMIT_WAIT = 3600.0
_TOO_QUICKLY = "was submitted too quickly"


class GitHubError(Exception):
    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


class RetryError(GitHubError):
    """The call may work later. A write that fails this way may still have been stored."""

    def __init__(self, message: str, after: float = 0.0) -> None:
        super().__init__(message)
        self.after = after


class RateLimitError(RetryError):
    """The call was not carried out. Nothing more should be sent until `after` seconds have passed."""

    def __init__(self, message: str, after: float = 0.0, is_guess: bool = False) -> None:
        super().__init__(message, after)
        self.is_guess = is_guess


class ThrottledCallError(RateLimitError):
    """jkz held the call back to stay within GitHub's limits. A more urgent call may still be sent."""

    def __init__(self, message: str, after: float, spacing: float = 0.0) -> None:
        super().__init__(message, after)
        # The average number of seconds between calls of this kind that are let through.
        self.spacing = spacing


class ContentLimitError(ThrottledCallError):
    """GitHub takes no new comments, issues or pull requests for a while. It still takes other calls."""


class ObsoleteError(GitHubError):
    """The call's subject no longer exists."""


class RefusedError(GitHubError):
    """The call will keep failing until a person changes something."""


class RedirectedError(RefusedError):
    """GitHub pointed to another server, which must not get the token."""

    def __init__(self, url: str) -> None:
        super().__init__(f"GitHub pointed outside JKZ_GITHUB_API_URL, to {url.partition('?')[0][:200]}")
        self.url = url


def http_error(status: int, headers: Mapping[str, str], detail: str, errors: object = None) -> GitHubError:
    """Classify a REST failure. `errors` is the field of that name in the body of a failed validation."""
    message = f"GitHub answered {status}: {detail[:300]}"
    limited = "retry-after" in headers or _exhausted(headers) or "rate limit" in detail.lower()
    if status == 429 or (status == 403 and limited):
        return _limited(message, headers)
    listed = errors if isinstance(errors, list) else []
    is_abuse = any(isinstance(each, dict) and each.get("code") == "abuse" for each in listed)
    if status in (403, 422) and (is_abuse or _TOO_QUICKLY in f"{detail} {errors}"):
        return _content_limited(headers)
    if status == 404:
        return ObsoleteError(message, status)
    if 300 <= status < 500 and status != 408:
        return RefusedError(message, status)
    return RetryError(message)


def graphql_error(errors: Sequence[Mapping[str, Any]], headers: Mapping[str, str]) -> GitHubError:
    message = f"GitHub answered: {str(errors[0].get('message'))[:300]}"
    kinds = {error.get("type") for error in errors}
    if kinds & {"RATE_LIMITED", "RATE_LIMIT"} or "rate limit" in message.lower():
        return _limited(message, headers)
    if any(_TOO_QUICKLY in str(error.get("message")) for error in errors):
        return _content_limited(headers)
    if "NOT_FOUND" in kinds:
        # If only items of lists are gone, the subject is still there, and the next answer will omit them.
        in_lists = all(any(isinstance(step, int) for step in error.get("path") or ()) for error in errors)
        return RetryError(message) if in_lists else ObsoleteError(message)
    # GitHub's own crashes and timeouts are the errors without a type or a place in the query.
    crashed = kinds == {None} and "locations" not in errors[0]
    if crashed or kinds & {"INTERNAL", "SERVICE_UNAVAILABLE"}:
        return RetryError(message)
    return RefusedError(message)


def _exhausted(headers: Mapping[str, str]) -> bool:
    return headers.get("x-ratelimit-remaining") == "0"


def _limited(message: str, headers: Mapping[str, str]) -> RateLimitError:
    if (wait := headers.get("retry-after", "")).isdecimal():
        return RateLimitError(message, min(float(wait), MAX_LIMIT_WAIT))
    if _exhausted(headers) and (reset := headers.get("x-ratelimit-reset", "")).isdecimal():
        return RateLimitError(message, min(max(1.0, float(reset) - time.time()), MAX_LIMIT_WAIT))
    return RateLimitError(message, _DEFAULT_LIMIT_WAIT, is_guess=True)


def _content_limited(headers: Mapping[str, str]) -> ContentLimitError:
    message = "GitHub says that jkz creates content too quickly"
    return ContentLimitError(message, _limited(message, headers).after)
