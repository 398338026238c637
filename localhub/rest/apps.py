"""The App, its installations and tokens, and accounts."""

import secrets
import time
from datetime import UTC, datetime

from flask import Blueprint, Response

from localhub.context import caller, world
from localhub.credentials import refuse_suspended
from localhub.errors import RefusedError, not_found
from localhub.fields import body
from localhub.model import Json, timestamp
from localhub.permissions import narrow
from localhub.rest.listing import page
from localhub.shapes import accounts
from localhub.shapes.repository import repository
from localhub.world import HOURLY_LIMIT, REPO_ID

routes = Blueprint("apps", __name__)


@routes.post("/app-manifests/<code>/conversions")
def convert_manifest(code: str) -> tuple[Json, int]:
    if world.conversion is None or world.conversion[0] != code or world.conversion[1] < time.time():
        raise not_found()
    world.conversion = None
    return {
        **accounts.app(world),
        "client_secret": secrets.token_hex(20),
        "webhook_secret": world.app.webhook_secret if world.app.manifest.webhook_url else None,
        "pem": world.app.private_key(),
    }, 201


@routes.get("/app")
def get_app() -> Json:
    caller.as_app()
    return accounts.app(world) | {"installations_count": len(world.app.installations)}


@routes.get("/app/installations")
def list_installations() -> Response:
    caller.as_app()
    return page([*world.app.installations.values()], lambda each: accounts.installation(world, each))


@routes.get("/app/installations/<int:installation_id>")
def get_installation(installation_id: int) -> Json:
    caller.as_app()
    return accounts.installation(world, world.installation(installation_id))


@routes.post("/app/installations/<int:installation_id>/access_tokens")
def create_token(installation_id: int) -> tuple[Json, int]:
    caller.as_app()
    installation, fields = world.installation(installation_id), body()
    refuse_suspended(installation)
    scope = {*fields.each("repository_ids", int, 500), *fields.each("repositories", str, 500)}
    if scope - ({REPO_ID, world.name} if installation is world.covering() else set()):
        raise RefusedError(
            422,
            "There is at least one repository that does not exist "
            "or is not accessible to the parent installation.",
        )
    permissions = narrow(installation.permissions, fields.get("permissions", dict) or {})
    token, expires = world.credentials.issue_installation(installation, permissions)
    return {
        "token": token,
        "expires_at": timestamp(datetime.fromtimestamp(expires, UTC)),
        "permissions": permissions,
        "repository_selection": "selected",
        **({"repositories": [repository(world)]} if scope else {}),
    }, 201


@routes.get("/installation/repositories")
def list_repositories() -> Response:
    if caller.kind != "installation":
        status = 403 if caller.kind == "person" else 401
        raise RefusedError(status, "You must authenticate with an installation access token")
    return page([] if caller.outside else [world], repository, wrap="repositories")


@routes.get("/rate_limit")
def get_rate_limit() -> Json:
    caller.may_read("metadata")
    if world.enterprise:
        raise RefusedError(404, "Rate limiting is not enabled.")

    def budget(limit: int, remaining: int, seconds: int) -> Json:
        reset = int(time.time()) + seconds
        return {"limit": limit, "remaining": remaining, "used": limit - remaining, "reset": reset}

    hourly = {name: budget(HOURLY_LIMIT, left, 3600) for name, left in world.remaining.items()}
    return {"resources": hourly | {"search": budget(30, 30, 60)}, "rate": hourly["core"]}


@routes.get("/user")
def get_own_user() -> Json:
    return accounts.profile(world, caller.as_person())


@routes.get("/users/<login>")
def get_user(login: str) -> Json:
    caller.may_read("metadata")
    return accounts.profile(world, world.account(login))
