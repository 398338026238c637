"""An issue template, which applies its labels in the name of any author."""

from flask import Blueprint

from localhub.activity import issues
from localhub.context import caller, world
from localhub.fields import MAX_TITLE, body
from localhub.model import Json
from localhub.shapes import issues as shapes

routes = Blueprint("templates", __name__)


@routes.post("/templated-issues")
def open_issue() -> tuple[Json, int]:
    by, fields = caller.as_person(), body()
    title, labels = fields.need_text("title", MAX_TITLE), fields.each("labels", str)
    return shapes.issue(world, issues.open_issue(world, by, title, fields.text("body"), labels)), 201
