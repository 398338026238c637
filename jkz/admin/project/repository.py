"""Finds a repository and the App's installation on it, or all the repositories of an owner."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Engine

from jkz.core.errors import Probe, SettingsError, UsageError
from jkz.db.repositories import list_projects
from jkz.domain.github import Repository
from jkz.github.client import GitHub, Scope
from jkz.github.errors import ObsoleteError, RefusedError


class UnreachableError(Exception):
    """The App can do nothing in the repository."""

    def __init__(self, detail: str, remedy: str) -> None:
        super().__init__(detail)
        self.probe = Probe("installation", "fail", detail, remedy)


@dataclass(frozen=True)
class InstalledRepository:
    repository: Repository
    url: str
    default_branch: str
    archived: bool
    app_id: int
    # The installation's permissions, which lag behind the App's until its owner accepts a change.
    permissions: Mapping[str, str]
    events: frozenset[str]
    app_settings_url: str
    installation_url: str

    @property
    def name(self) -> str:
        return self.repository.full_name

    def may_write(self, permission: str) -> bool:
        return self.permissions.get(permission) in ("write", "admin")

    def how_to_grant(self, what: str) -> str:
        return (
            f"Give the App {what} at {self.app_settings_url} and accept the change at {self.installation_url}"
        )

    def rule_url(self, ruleset_id: int | None) -> str:
        """Return the rule's settings page. None means classic branch protection."""
        return f"{self.url}/settings/" + (f"rules/{ruleset_id}" if ruleset_id else "branches")


def _read_app(github: GitHub) -> Any:
    try:
        return github.session(None).call("GET", "/app")
    except (RefusedError, ObsoleteError) as error:
        raise SettingsError(
            f"GitHub does not accept the App's credentials ({error}). "
            "Check JKZ_APP_ID, JKZ_PRIVATE_KEY and this machine's clock."
        ) from None


def find_installed(github: GitHub, full_name: str) -> InstalledRepository:
    owner, _, name = full_name.partition("/")
    app = _read_app(github)
    try:
        installation = github.session(None).call(
            "GET", "/repos/{owner}/{name}/installation", owner=owner, name=name
        )
    except ObsoleteError:
        raise UnreachableError(
            f"The App is not installed on {full_name}, or there is no such repository.",
            f"Install it at {app['html_url']}/installations/new and run this again.",
        ) from None
    if installation.get("suspended_at"):
        raise UnreachableError(
            f"The App's installation on {full_name} is suspended.",
            f"Whoever suspended it lifts that, the account's owner at {installation['html_url']}",
        )
    # The token cannot be limited to the repository, because its id is not known yet.
    reader = github.session(Scope(installation["id"], read_only="metadata"), owner=owner, name=name)
    found = reader.call("GET", "/repos/{owner}/{name}")
    account = app["owner"]
    within = f"/organizations/{account['login']}" if account.get("type") == "Organization" else ""
    return InstalledRepository(
        repository=Repository(found["id"], installation["id"], found["full_name"]),
        url=found["html_url"],
        default_branch=found["default_branch"],
        archived=found["archived"],
        app_id=github.credentials.app_id,
        permissions=installation["permissions"],
        events=frozenset(installation["events"]),
        app_settings_url=f"{github.credentials.web_url}{within}/settings/apps/{app['slug']}/permissions",
        installation_url=installation["html_url"],
    )


def find_active(github: GitHub, full_name: str) -> InstalledRepository:
    repo = find_installed(github, full_name)
    if repo.archived:
        raise UnreachableError(
            f"{repo.name} is archived, so nothing in it can change.", f"Unarchive it at {repo.url}/settings"
        )
    return repo


def repositories_of(engine: Engine, github: GitHub, owner: str) -> list[str]:
    """Return the owner's repositories that have the App, except archived ones and those removed from jkz."""
    link = f"{_read_app(github)['html_url']}/installations/new"
    for installation in github.session(None).pages("/app/installations"):
        if (installation["account"] or {}).get("login", "").lower() == owner.lower():
            break
    else:
        raise UsageError(
            f"The App is not installed on the owner {owner}. "
            f"Install it at {link} or name a repository as OWNER/REPO."
        )
    page = installation["html_url"]
    if installation.get("suspended_at"):
        raise UsageError(f"The App's installation on {owner} is suspended. See {page}")
    with engine.connect() as connection:
        removed = {project.repository.id for project in list_projects(connection) if project.removed}
    session = github.session(Scope(installation["id"], read_only="metadata"))
    listed = session.pages("/installation/repositories", key="repositories")
    names = [each["full_name"] for each in listed if not (each.get("archived") or each["id"] in removed)]
    if not names:
        raise UsageError(
            f"{owner} has no repository that jkz works on. "
            f"Give the App access to one at {page} or name a removed one as OWNER/REPO."
        )
    return sorted(names, key=str.lower)
