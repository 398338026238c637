"""The App, its installation and tokens, and accounts."""

from datetime import UTC, datetime

from flask import Blueprint, Response

from localhub.auth import narrow
from localhub.context import caller, world
from localhub.errors import RefusedError, not_found
from localhub.fields import body
from localhub.model import Json, timestamp
from localhub.rest.listing import page
from localhub.shapes import accounts
from localhub.shapes.repository import repository
from localhub.world import NAME, REPO_ID

routes = Blueprint("apps", __name__)


@routes.get("/app")
def get_app() -> Json:
    _require_jwt()
    return accounts.app(world) | {"installations_count": 1}


@routes.get("/app/installations")
def list_installations() -> Response:
    _require_jwt()
    return page([world], accounts.installation)


@routes.post("/app/installations/<int:installation_id>/access_tokens")
def create_token(installation_id: int) -> tuple[Json, int]:
    _require_jwt()
    if installation_id != world.app.installation_id:
        raise not_found()
    fields = body()
    scope = {*fields.each("repository_ids", int, 500), *fields.each("repositories", str, 500)}
    if scope - {REPO_ID, NAME}:
        raise RefusedError(
            422,
            "There is at least one repository that does not exist "
            "or is not accessible to the parent installation.",
        )
    permissions = narrow(fields.get("permissions", dict) or {})
    token, expires = world.credentials.issue_installation(permissions)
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
    return page([world], repository, wrap="repositories")


@routes.get("/user")
def get_own_user() -> Json:
    return accounts.profile(world, caller.as_person())


@routes.get("/users/<login>")
def get_user(login: str) -> Json:
    caller.may_read("metadata")
    return accounts.profile(world, world.account(login))


def _require_jwt() -> None:
    if caller.kind != "app":
        raise RefusedError(401, "A JSON web token could not be decoded")
