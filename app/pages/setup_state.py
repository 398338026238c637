"""How far setup has come, and what GitHub says of the App, its installations and its webhook."""

import time
from dataclasses import dataclass
from itertools import islice
from typing import Any

from app.pages.guards import Site
from jkz.admin.passphrase import has_passphrase
from jkz.admin.setup.models import routes_of
from jkz.core.caching import cached_property
from jkz.core.errors import Probe
from jkz.core.roles import REQUIRED_ROLES
from jkz.core.routing import Route
from jkz.db.deliveries import count_failing
from jkz.db.repositories import Project, list_projects
from jkz.github.app import UNKNOWN_APP, is_unknown_app, read_attempts, read_webhook
from jkz.github.errors import GitHubError, RateLimitError, RefusedError
from jkz.observe.health.github import judge_deliveries, judge_webhook

# One page of GitHub's log.
_ATTEMPTS = 100


@dataclass(frozen=True)
class Installation:
    account: str
    url: str
    is_suspended: bool


@dataclass(frozen=True)
class AppInfo:
    name: str
    url: str | None = None
    installations: tuple[Installation, ...] = ()
    # Set if the App could not be read from GitHub: a short label, and the reason with its remedy.
    fault_label: str | None = None
    fault: str | None = None

    @property
    def suspended(self) -> list[Installation]:
        return [each for each in self.installations if each.is_suspended]

    @property
    def is_lost(self) -> bool:
        """Whether GitHub refused the App, as opposed to not answering."""
        return self.fault_label in ("Deleted", "Refused")

    @property
    def is_working(self) -> bool:
        return any(not each.is_suspended for each in self.installations)


@dataclass(frozen=True)
class SetupState:
    """The state of setup. It is read anew for each page, so the admin can leave at any step.

    Only `app` and `webhook` ask GitHub.
    """

    site: Site

    @property
    def registered(self) -> bool:
        return self.site.live.credentials() is not None

    @cached_property
    def app(self) -> AppInfo | None:
        if (github := self.site.github) is None:
            return None
        session = github.session(None)
        try:
            found = session.call("GET", "/app")
            installations = tuple(map(_installation, session.pages("/app/installations")))
        except GitHubError as error:
            return AppInfo(f"App {github.credentials.app_id}", None, (), *_explained(error))
        return AppInfo(found["name"], found["html_url"], installations)

    @cached_property
    def webhook(self) -> list[Probe]:
        """Return what is known of the webhook's address and deliveries, or nothing if GitHub cannot say."""
        if (github := self.site.github) is None or (self.app and self.app.fault):
            return []
        session, probes = github.session(None), list[Probe]()
        try:
            probes += judge_webhook(config := read_webhook(session), self.site.live.settings().public_url)
            if config and (attempts := list(islice(read_attempts(session), _ATTEMPTS))):
                probes += judge_deliveries(attempts, time.time())
        except GitHubError:
            probes.append(Probe("deliveries", "skipped", "GitHub did not list its deliveries."))
        return probes

    @cached_property
    def failing_deliveries(self) -> int:
        """Count the deliveries that the last sweep found lost, if none has arrived since."""
        with self.site.engine.connect() as connection:
            return count_failing(connection)

    @cached_property
    def models(self) -> dict[str, Route]:
        """Return each required role's model, or nothing if any of those roles lacks one."""
        routes = routes_of(self.site.live.settings().variables)
        return {role: routes[role] for role in REQUIRED_ROLES} if routes.keys() >= set(REQUIRED_ROLES) else {}

    @cached_property
    def projects(self) -> list[Project]:
        with self.site.engine.connect() as connection:
            return list_projects(connection)

    @property
    def active(self) -> list[Project]:
        return [project for project in self.projects if project.is_watched]

    @property
    def suspended(self) -> list[Project]:
        return [project for project in self.projects if project.absence == "suspended"]

    @cached_property
    def has_passphrase(self) -> bool:
        return has_passphrase(self.site.engine)


def _installation(found: dict[str, Any]) -> Installation:
    # An enterprise has a slug in place of a login.
    account = found.get("account") or {}
    name = account.get("login") or account.get("slug") or "its account"
    return Installation(name, found["html_url"], bool(found.get("suspended_at")))


def _explained(error: GitHubError) -> tuple[str, str]:
    if is_unknown_app(error):
        return "Deleted", UNKNOWN_APP
    if isinstance(error, RefusedError):
        return "Refused", (
            "GitHub refuses the App's key. The key or the App may have been deleted, or this machine's clock "
            f"is wrong. Run `jkz health` to find out. {str(error).rstrip('.')}."
        )
    if isinstance(error, RateLimitError):
        return "Rate limited", f"GitHub asks jkz to wait. Reload this page in {error.after:,.0f} s."
    return "No answer", "GitHub is not answering. Reload this page in a moment, or run `jkz health`."
