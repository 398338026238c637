"""Health checks of the App on GitHub: its credentials, the clock, its permissions and its webhooks."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from jkz.core.errors import Probe, SettingsError
from jkz.core.text import iso_time
from jkz.domain.github import DeliveryAttempt
from jkz.github.app import read_attempts, read_webhook
from jkz.github.credentials import load_credentials
from jkz.github.errors import ObsoleteError, RateLimitError
from jkz.github.permissions import FEATURES, Feature, missing_permissions
from jkz.observe.checks import SkippedError
from jkz.observe.health.context import AppResponse, HealthContext

# The App's token is dated 60 s back and lasts ten minutes.
_MAX_AHEAD, _MAX_BEHIND = 60, 540
_NOTICEABLE = 10
_SET_THE_CLOCK = "Keep this machine's clock in step: `timedatectl set-ntp true` does so under systemd."
# An App or an installation, as GitHub describes it. Both have `permissions` and `events`.
Holder = Mapping[str, Any]
_MAX_ATTEMPTS = 500
_RECENT_SECONDS = 24 * 3600
_UNREACHABLE = (
    "GitHub could not reach jkz, or had no answer within 10 s",
    "Check that jkz and its tunnel or proxy run, and the App's webhook URL and its certificate.",
)
_WRONG_URL = ("the URL does not lead to jkz's /webhook", "Correct the webhook URL in the App's settings.")
# The likely cause of a failed delivery and its remedy, by HTTP status.
_CAUSES = {
    400: ("jkz could not read the request", "Read the response under Advanced in the App's settings."),
    401: ("the webhook secret is wrong", "Make JKZ_WEBHOOK_SECRET equal the App's secret, and restart jkz."),
    403: ("a proxy or firewall turned GitHub away", "Let GitHub's requests to /webhook through."),
    404: _WRONG_URL,
    405: _WRONG_URL,
    413: ("the payload was too large", "Let any proxy in front of jkz take bodies of 25 MB."),
    500: ("jkz or a proxy crashed", "Read jkz's log."),
    503: (
        "jkz could not store it, or a proxy could not reach jkz",
        "Check that jkz runs, and its database and disk.",
    ),
}


def check_credentials(context: HealthContext) -> Iterator[Probe]:
    try:
        credentials = load_credentials(context.settings)
    except SettingsError as error:
        remedy = "Run `jkz setup`, or set the App's credentials yourself, as docs/setup.md shows."
        yield Probe("credentials", "fail", str(error), remedy)
        return
    app_response = context.app_response
    if app_response.error:
        yield Probe("credentials", "fail", str(app_response.error), _remedy(app_response))
    else:
        app = f"{app_response.app['slug']} ({credentials.app_id})"
        yield Probe("credentials", "ok", f"{credentials.api_url} accepts the App {app}.")


def check_clock(context: HealthContext) -> Iterator[Probe]:
    ahead = context.app_response.ahead
    if ahead is None:
        raise SkippedError("Needs an answer from GitHub with a Date header.")
    detail = f"This clock is {abs(ahead):,.0f} s {'ahead of' if ahead > 0 else 'behind'} GitHub's."
    if _is_fatal(ahead):
        yield Probe("clock", "fail", f"{detail} That makes the App's tokens invalid.", _SET_THE_CLOCK)
    elif abs(ahead) >= _NOTICEABLE:
        limits = f"jkz works until it is {_MAX_AHEAD} s ahead or {_MAX_BEHIND} s behind."
        yield Probe("clock", "warn", f"{detail} {limits}", _SET_THE_CLOCK)
    else:
        yield Probe("clock", "ok", f"Within {_NOTICEABLE} s of GitHub's.")


def _is_fatal(ahead: float) -> bool:
    # Allow a margin of one second, which is the precision of the Date header.
    return not 1 - _MAX_BEHIND < ahead < _MAX_AHEAD - 1


def _remedy(app_response: AppResponse) -> str:
    status = app_response.error.status if app_response.error else None
    if status == 401 and _is_fatal(app_response.ahead or 0):
        return "The clock is the likely cause, not the key. Set it right, and check again."
    if isinstance(app_response.error, RateLimitError):
        return f"Check again in {app_response.error.after:,.0f} s."
    if status is None:
        return "Check the network, any proxy, JKZ_GITHUB_API_URL, and whether GitHub has an outage."
    return (
        "Check that JKZ_APP_ID and JKZ_PRIVATE_KEY belong to one App on this GitHub (JKZ_GITHUB_API_URL). "
        "If the key was deleted, generate another in the App's settings."
    )


def check_permissions(context: HealthContext) -> Iterator[Probe]:
    installations = list(context.app_session.pages("/app/installations"))
    app = context.app_response.app
    if not installations:
        remedy = f"Install it on your repositories: {app['html_url']}/installations/new"
        yield Probe("permissions", "fail", "The App is not installed anywhere.", remedy)
    for installation in installations:
        yield from check_installation(app, installation)


def check_installation(app: Holder, installation: Holder) -> Iterator[Probe]:
    # An enterprise has a slug in place of a login.
    account = installation.get("account") or {}
    name = f"permissions {account.get('login') or account.get('slug') or installation['id']}"
    page = installation["html_url"]
    if since := installation.get("suspended_at"):
        by = (installation.get("suspended_by") or {}).get("login", "someone")
        detail = f"Suspended by {by} at {since}. No check is reported, so a required one blocks every merge."
        yield Probe(name, "fail", detail, f"Only the side that suspended it can undo that: {page}")
        return
    on, off = [], []
    for feature in FEATURES:
        missing, unasked = _missing(feature, installation), _missing(feature, app)
        pending = [need for need in missing if need not in unasked]
        essential = feature.chosen == "always"
        if not missing:
            on.append(feature.title)
        elif unasked and not essential:
            off.append(f"{feature.title} (needs {', '.join(unasked)})")
            continue
        if missing and unasked:
            yield Probe(
                name,
                "fail",
                f"{feature.title}: the App does not ask for {', '.join(unasked)}.",
                f"Add that under Permissions & events in the App's settings, then accept it: {page}",
            )
        if pending:
            yield Probe(
                name,
                "fail" if essential else "warn",
                f"{feature.title}: requested, but not yet accepted: {', '.join(pending)}.",
                f"An owner of the account has to accept the request: {page}",
            )
    lists = [f"{state}: {'; '.join(titles)}." for state, titles in (("On", on), ("Off", off)) if titles]
    if lists:
        yield Probe(name, "ok", "\n".join(lists))


def _missing(feature: Feature, holder: Holder) -> list[str]:
    permissions = missing_permissions(feature, holder.get("permissions") or {})
    return [
        *(f"{level} access to {name}" for name, level in permissions.items()),
        *(f"the event {event}" for event in feature.events if event not in (holder.get("events") or ())),
    ]


def check_address(context: HealthContext) -> Iterator[Probe]:
    yield from judge_webhook(read_webhook(context.app_session), context.settings.public_url)


def judge_webhook(config: Mapping[str, Any], public: str | None) -> Iterator[Probe]:
    url = config.get("url") or ""
    wanted = f"{public or 'https://HOST'}/webhook"
    if not url:
        remedy = f"In the App's settings, make the webhook active, with the URL {wanted}"
        yield Probe("webhook url", "fail", "The App has no webhook.", remedy)
    elif public and url.partition("?")[0].lower() != wanted.lower():
        detail = f"GitHub sends to {url}, but JKZ_PUBLIC_URL is {public}."
        remedy = f"Correct JKZ_PUBLIC_URL, or set the webhook URL in the App's settings to {wanted}"
        yield Probe("webhook url", "fail", detail, remedy)
    elif str(config.get("insecure_ssl")) == "1":
        detail = f"GitHub sends to {url} without checking its certificate."
        yield Probe("webhook url", "warn", detail, "Enable SSL verification in the App's settings.")
    else:
        yield Probe("webhook url", "ok", f"GitHub sends to {url}")


def check_deliveries(context: HealthContext) -> Iterator[Probe]:
    try:
        attempts = list(islice(read_attempts(context.app_session), _MAX_ATTEMPTS))
    except ObsoleteError:
        raise SkippedError("Needs a webhook.") from None
    yield from judge_deliveries(attempts, time.time())


def judge_deliveries(attempts: Sequence[DeliveryAttempt], now: float) -> Iterator[Probe]:
    """Fail if the latest attempt failed. Warn about the last day's deliveries that never arrived."""
    if not attempts:
        raise SkippedError("GitHub's log is empty. Comment on an issue or pull request, and check again.")
    ordered = sorted(attempts, key=lambda attempt: (attempt.at, attempt.id))
    latest = ordered[-1]
    # A redelivery keeps its GUID.
    arrived = {attempt.guid for attempt in ordered if attempt.arrived}
    lost = {
        attempt.guid: attempt
        for attempt in ordered
        if attempt.guid not in arrived and attempt.at > now - _RECENT_SECONDS
    }
    if not latest.arrived:
        lost[latest.guid] = latest
    if not lost:
        yield Probe("deliveries", "ok", f"The latest arrived at {iso_time(latest.at)}.")
    counts = Counter(_cause(attempt) for attempt in lost.values())
    last = {_cause(attempt): attempt for attempt in lost.values()}
    for (cause, remedy), attempt in last.items():
        detail = (
            f"{counts[cause, remedy]:,} failed, last at {iso_time(attempt.at)} "
            f"({attempt.status}). Likely cause: {cause}."
        )
        if not latest.arrived and (cause, remedy) == _cause(latest):
            remedy += " Then redeliver one, under Advanced in the App's settings."
            yield Probe("deliveries", "fail", detail, remedy)
        else:
            remedy = f"jkz asks for them again at each sweep. If it happens again: {remedy}"
            yield Probe("deliveries", "warn", f"{detail} Later ones did not fail this way.", remedy)


def _cause(attempt: DeliveryAttempt) -> tuple[str, str]:
    # GitHub follows no redirect.
    return _WRONG_URL if attempt.code in range(300, 400) else _CAUSES.get(attempt.code, _UNREACHABLE)
