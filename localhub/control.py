"""Routes under /_localhub for what GitHub offers only in a browser, or not at all."""

import re
from typing import Any

from flask import Blueprint, request

from localhub import events
from localhub.context import caller, traffic, world
from localhub.errors import RefusedError, invalid, not_found
from localhub.fields import body
from localhub.model import Json, Role
from localhub.traffic import Fault

# Any person may press a button, so that an App's own check of the sender can be tested.
buttons = Blueprint("buttons", __name__)
# For admins only.
switches = Blueprint("switches", __name__)

DONE = ("", 204)


@buttons.get("/check-runs/<int:run_id>/actions")
def list_actions(run_id: int) -> list[dict[str, str]]:
    run = world.run(run_id)
    return run.actions if run.status == "completed" else []


@buttons.post("/check-runs/<int:run_id>/click")
def click(run_id: int) -> tuple[str, int]:
    by, identifier = caller.as_person(), body().need("identifier", str)
    if all(action["identifier"] != identifier for action in list_actions(run_id)):
        raise RefusedError(422, f"The check run shows no button {identifier!r}")
    requested = {"identifier": identifier}
    events.check_run(world, "requested_action", world.run(run_id), by, requested_action=requested)
    return DONE


@buttons.post("/check-runs/<int:run_id>/rerun")
def rerun(run_id: int) -> tuple[str, int]:
    by, run = caller.as_person(), world.run(run_id)
    if run.status != "completed":
        raise RefusedError(422, "Only a completed check run can be run again")
    events.check_run(world, "rerequested", run, by)
    return DONE


@buttons.post("/check-suites/<int:suite_id>/rerun")
def rerun_suite(suite_id: int) -> tuple[str, int]:
    by = caller.as_person()
    suite = next((suite for suite in world.suites.values() if suite.id == suite_id), None)
    if suite is None:
        raise not_found()
    events.suite_rerequested(world, suite, by)
    return DONE


@switches.post("/accounts")
def add_account() -> tuple[Json, int]:
    fields = body()
    login = fields.need("login", str)
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9-]{0,38}(\[bot\])?", login):
        raise invalid("login", "login may hold letters, digits and hyphens, and end in [bot]")
    account = world.add_account(login, "Bot" if login.endswith("[bot]") else "User", _role())
    return {"login": login, "id": account.id, "token": world.credentials.issue_personal(account)}, 201


@switches.patch("/accounts/<login>")
def set_role(login: str) -> tuple[str, int]:
    world.account(login).role = _role()
    return DONE


@switches.get("/deliveries")
def list_deliveries() -> list[Json]:
    state = request.args.get("state")
    return [vars(each).copy() for each in world.deliveries.attempts if state in (None, each.state)]


@switches.post("/deliveries/<guid>/redeliver")
def redeliver(guid: str) -> tuple[Json, int]:
    return {"id": world.deliveries.redeliver(guid).id}, 202


@switches.put("/drop-deliveries")
def drop_deliveries() -> tuple[str, int]:
    world.deliveries.dropping = body().need("drop", bool)
    return DONE


@switches.post("/expire-tokens")
def expire_tokens() -> tuple[str, int]:
    world.credentials.expire_installation_tokens()
    return DONE


@switches.put("/latency")
def set_latency() -> tuple[str, int]:
    traffic.latency = body().seconds("seconds")
    return DONE


@switches.post("/faults")
def add_fault() -> tuple[str, int]:
    fields = body()
    method, path = fields.get("method", str), fields.get("path", str)
    try:
        pattern = re.compile(path) if path else None
    except re.error as error:
        raise invalid("path", f"path is not a regular expression: {error}") from None
    status = fields.need("status", int)
    if not 200 <= status <= 599:
        raise invalid("status", "status must be between 200 and 599")
    times = fields.get("times", int) if "times" in fields.values else 1
    if times is not None and times < 1:
        raise invalid("times", "times must be positive, or null for no end")
    answer: Any = fields.values.get("body")
    fault = Fault(
        method=method.upper() if method else None,
        path=pattern,
        operation=fields.get("operation", str),
        status=status,
        headers={name: str(value) for name, value in fields.object("headers").values.items()},
        body={"message": "Injected fault"} if answer is None else answer,
        times=times,
        after=bool(fields.get("after", bool)),
        delay=fields.seconds("delay"),
        people=bool(fields.get("people", bool)),
    )
    traffic.faults.append(fault)
    return DONE


@switches.delete("/faults")
def clear_faults() -> tuple[str, int]:
    traffic.faults.clear()
    return DONE


@switches.get("/calls")
def list_calls() -> list[Json]:
    return [vars(call) for call in traffic.calls]


@switches.delete("/calls")
def clear_calls() -> tuple[str, int]:
    traffic.calls.clear()
    return DONE


def _role() -> Role:
    return Role[(body().choice("role", [role.name.lower() for role in Role]) or "none").upper()]
