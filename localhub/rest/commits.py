"""Commits, and what is attached to them."""

from flask import Blueprint

from localhub.context import caller, world
from localhub.errors import RefusedError
from localhub.fields import body
from localhub.model import Json, Role, now
from localhub.node_ids import node_id
from localhub.shapes.accounts import user

routes = Blueprint("commits", __name__)


@routes.post("/statuses/<sha>")
def create_status(sha: str) -> tuple[Json, int]:
    by, fields, sha = caller.may_write("statuses", Role.WRITE), body(), _commit(sha)
    number, creator = world.next_id(), user(world, by)
    status: Json = {
        "id": number,
        "node_id": node_id("SC", number),
        "url": f"{world.repo_api_url}/statuses/{sha}",
        "state": fields.need_choice("state", ("error", "failure", "pending", "success")),
        "context": fields.text("context", 255) or "default",
        "description": fields.text("description", 140),
        "target_url": fields.text("target_url"),
        "creator": creator,
        "avatar_url": creator["avatar_url"],
        **dict.fromkeys(("created_at", "updated_at"), now()),
    }
    world.statuses[sha, status["context"].lower()] = status["state"]
    return status, 201


def _commit(ref: str) -> str:
    sha = world.git.resolve(ref)
    if sha is None:
        raise RefusedError(422, f"No commit found for SHA: {ref}")
    return sha
