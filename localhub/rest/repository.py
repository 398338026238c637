"""The repository's settings, roles and rulesets."""

from flask import Blueprint

from localhub.context import caller, world
from localhub.errors import invalid, not_found
from localhub.fields import Fields, body
from localhub.model import Json, RequiredCheck, Role, Ruleset
from localhub.shapes import accounts
from localhub.shapes import repository as shapes

routes = Blueprint("repository", __name__)


@routes.get("")
def get_repository() -> Json:
    caller.may_read("metadata")
    return shapes.full_repository(world)


@routes.patch("")
def update_repository() -> Json:
    caller.may_write("administration", Role.ADMIN)
    has_issues, private = body().get("has_issues", bool), body().get("private", bool)
    if has_issues is not None:
        world.has_issues = has_issues
    if private is not None:
        world.private = private
    return shapes.full_repository(world)


@routes.get("/installation")
def get_installation() -> Json:
    caller.as_app()
    installation = world.covering()
    if installation is None:
        raise not_found()
    return accounts.installation(world, installation)


@routes.get("/collaborators/<login>/permission")
def get_permission(login: str) -> Json:
    caller.may_read("metadata")
    if caller.kind != "installation":
        caller.as_person(Role.WRITE)
    return accounts.permission(world, world.account(login))


@routes.post("/rulesets")
def create_ruleset() -> tuple[Json, int]:
    caller.may_write("administration", Role.ADMIN)
    fields = body()
    fields.choice("target", ("branch",))
    refs = fields.object("conditions").object("ref_name")
    ruleset = Ruleset(
        id=world.next_id(),
        name=fields.need_text("name"),
        enforcement=fields.choice("enforcement", ("active", "disabled", "evaluate"))
        or fields.need("enforcement", str),
        include=refs.each("include", str),
        exclude=refs.each("exclude", str),
        checks=[check for rule in fields.objects("rules") for check in _required_checks(rule)],
    )
    world.rulesets[ruleset.id] = ruleset
    return shapes.ruleset(world, ruleset), 201


@routes.delete("/rulesets/<int:ruleset_id>")
def delete_ruleset(ruleset_id: int) -> tuple[str, int]:
    caller.may_write("administration", Role.ADMIN)
    if world.rulesets.pop(ruleset_id, None) is None:
        raise not_found()
    return "", 204


def _required_checks(rule: Fields) -> list[RequiredCheck]:
    parameters = rule.object("parameters")
    strict = parameters.get("strict_required_status_checks_policy", bool)
    if rule.get("type", str) != "required_status_checks" or strict:
        raise invalid("rules", "localhub enforces required_status_checks only, without the strict policy")
    return [
        RequiredCheck(check.need_text("context"), check.get("integration_id", int))
        for check in parameters.objects("required_status_checks")
    ]
