"""The App's webhook and its deliveries, and what is left of an installation's rate limit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from jkz.domain.github import DeliveryAttempt
from jkz.github.client import Session, timestamp
from jkz.github.errors import GitHubError, ObsoleteError

_CONFIG, _LOG = "/app/hook/config", "/app/hook/deliveries"
_BUDGETS = {"core": "REST calls", "graphql": "GraphQL points"}


def read_webhook(session: Session) -> dict[str, Any]:
    """Return the webhook's configuration, which is empty if the App has no webhook."""
    try:
        return dict(session.call("GET", _CONFIG))
    except ObsoleteError:
        return {}


def set_webhook(session: Session, url: str) -> None:
    session.call("PATCH", _CONFIG, {"url": url})


def read_attempts(session: Session) -> Iterator[DeliveryAttempt]:
    """Yield all delivery attempts, newest first. GitHub's filter for failures may miss unanswered ones."""
    for each in session.pages(_LOG):
        code = each["status_code"] or 0
        yield DeliveryAttempt(
            each["id"],
            each["guid"],
            timestamp(each["delivered_at"]),
            each["event"],
            each.get("action"),
            each.get("repository_id"),
            code,
            each.get("status") or str(code),
        )


def lost_deliveries(attempts: Sequence[DeliveryAttempt]) -> list[DeliveryAttempt]:
    """Return the first attempt of each delivery that never arrived."""
    arrived = {attempt.guid for attempt in attempts if attempt.arrived}
    newest_first = sorted(attempts, key=lambda attempt: (attempt.at, attempt.id), reverse=True)
    return list({attempt.guid: attempt for attempt in newest_first if attempt.guid not in arrived}.values())


def redeliver(session: Session, attempt_id: int) -> None:
    session.call("POST", _LOG + "/{id}/attempts", id=attempt_id)


@dataclass(frozen=True)
class Quota:
    unit: str
    remaining: int
    limit: int
    resets_at: float


def read_quota(session: Session) -> list[Quota]:
    try:
        resources = replace(session, urgent_reads=True).call("GET", "/rate_limit")["resources"]
    except ObsoleteError:
        # An Enterprise Server has no limits unless its administrator sets them.
        return []
    return [
        Quota(unit, budget["remaining"], budget["limit"], budget["reset"])
        for name, unit in _BUDGETS.items()
        if (budget := resources.get(name))
    ]


UNKNOWN_APP = "GitHub does not know this App. It was deleted, or JKZ_APP_ID is wrong."


def is_unknown_app(error: GitHubError) -> bool:
    """Whether the error of a call about the App itself means that GitHub does not know the App."""
    return isinstance(error, ObsoleteError) or "Integration not found" in str(error)
