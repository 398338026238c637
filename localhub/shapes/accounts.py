"""Accounts, the App and its installation."""

from urllib.parse import quote

from localhub.auth import APP_EVENTS, APP_PERMISSIONS
from localhub.model import Account, Json, Role
from localhub.node_ids import node_id
from localhub.world import World

_LISTS = ("events", "followers", "following", "gists", "received_events", "repos", "starred", "subscriptions")


def user(world: World, account: Account) -> Json:
    login = quote(account.login)
    url = f"{world.api_url}/users/{login}"
    return {
        "login": account.login,
        "id": account.id,
        "node_id": node_id(account.type[0], account.id),
        "type": account.type,
        "site_admin": False,
        "url": url,
        "html_url": f"{world.url}/{login}",
        "avatar_url": f"{world.url}/avatars/{account.id}",
        "gravatar_id": "",
        "organizations_url": f"{url}/orgs",
        **{f"{name}_url": f"{url}/{name}" for name in _LISTS},
    }


def profile(world: World, account: Account) -> Json:
    return {
        **user(world, account),
        **dict.fromkeys(("name", "company", "blog", "location", "email", "hireable", "bio")),
        **dict.fromkeys(("public_repos", "public_gists", "followers", "following"), 0),
        "user_view_type": "public",
        "created_at": world.created_at,
        "updated_at": world.created_at,
    }


def permission(world: World, account: Account) -> Json:
    role = account.role if world.private else max(account.role, Role.READ)
    # The older field shows maintain as write and triage as read.
    coarse = {Role.MAINTAIN: Role.WRITE, Role.TRIAGE: Role.READ}.get(role, role)
    role_name = role.name.lower() if role else ""
    return {
        "permission": coarse.name.lower(),
        "role_name": role_name,
        "user": {**user(world, account), "role_name": role_name},
    }


def association(account: Account) -> str:
    return "COLLABORATOR" if account.role else "NONE"


def app(world: World) -> Json:
    return {
        "id": world.app.id,
        "node_id": node_id("A", world.app.id),
        "slug": world.app.slug,
        "client_id": world.app.client_id,
        "name": world.app.slug,
        "description": "",
        "owner": user(world, world.owner),
        "external_url": world.url,
        "html_url": f"{world.url}/apps/{world.app.slug}",
        "permissions": APP_PERMISSIONS,
        "events": APP_EVENTS,
        "created_at": world.created_at,
        "updated_at": world.created_at,
    }


def via_app(world: World, author: Account) -> Json | None:
    return app(world) if author is world.app.bot else None


def installation(world: World) -> Json:
    number = world.app.installation_id
    enterprise = {
        "name": world.owner.login,
        "slug": world.owner.login,
        "created_at": None,
        "updated_at": None,
    }
    return {
        "id": number,
        "app_id": world.app.id,
        "app_slug": world.app.slug,
        # The schema asks for the fields of a user and of an enterprise at once.
        "account": user(world, world.owner) | enterprise,
        "target_id": world.owner.id,
        "target_type": world.owner.type,
        "repository_selection": "selected",
        "access_tokens_url": f"{world.api_url}/app/installations/{number}/access_tokens",
        "repositories_url": f"{world.api_url}/installation/repositories",
        "html_url": f"{world.url}/settings/installations/{number}",
        "permissions": APP_PERMISSIONS,
        "events": APP_EVENTS,
        "single_file_name": None,
        "suspended_at": None,
        "suspended_by": None,
        "created_at": world.created_at,
        "updated_at": world.created_at,
    }
