"""People's forks of the repository."""

import shutil

from flask import Blueprint

from localhub.context import caller, world
from localhub.errors import RefusedError, invalid
from localhub.fields import body
from localhub.model import Fork, Json
from localhub.shapes import repository as shapes
from localhub.world import DEFAULT_BRANCH, NAME, REPO

routes = Blueprint("forks", __name__)


@routes.post(f"/repos/{REPO}/forks")
def create_fork() -> tuple[Json, int]:
    by, fields = caller.may_write("administration"), body()
    if fields.text("organization") or fields.text("name") not in (None, NAME):
        raise invalid("name", f"localhub forks to <login>/{NAME} only")
    default_only = fields.get("default_branch_only", bool)
    if by not in world.forks:
        git = world.git.fork(world.folder / by.login / f"{NAME}.git", DEFAULT_BRANCH)
        for branch, sha in world.git.branches().items():
            if branch == DEFAULT_BRANCH or not default_only:
                git.set_ref(f"refs/heads/{branch}", sha)
        world.forks[by] = Fork(world.next_id(), by, git)
    return shapes.full_fork(world, world.forks[by]), 202


@routes.get(f"/repos/<login>/{NAME}")
def get_fork(login: str) -> Json:
    caller.may_read("metadata")
    return shapes.full_fork(world, world.fork(login))


@routes.delete(f"/repos/<login>/{NAME}")
def delete_fork(login: str) -> tuple[str, int]:
    fork = world.fork(login)
    if caller.may_write("administration") is not fork.owner:
        raise RefusedError(403, "Must have admin rights to Repository.")
    fork.deleted = True
    del world.forks[fork.owner]
    shutil.rmtree(fork.git.path)
    return "", 204
