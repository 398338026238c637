"""A merge queue moves only here, so that a test decides when."""

from flask import Blueprint

from localhub.activity import queueing
from localhub.context import world
from localhub.fields import body

routes = Blueprint("queues", __name__)


@routes.post("/advance-queue")
def advance() -> dict[str, list[int]]:
    return queueing.advance(world, body().need_text("branch"))
