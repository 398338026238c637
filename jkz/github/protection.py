"""Whether a branch requires the gate's check, by a ruleset or by classic protection."""

from contextlib import suppress
from dataclasses import dataclass

from jkz.gate.runs import GATE_CHECK
from jkz.github.client import Session
from jkz.github.errors import ObsoleteError, RefusedError


@dataclass(frozen=True)
class Requirement:
    # None where a status of that name from anyone will do.
    app_id: int | None
    # None for classic protection.
    ruleset_id: int | None


@dataclass(frozen=True)
class Protection:
    requirements: tuple[Requirement, ...]
    # Why GitHub would not list the branch's rules: usually a plan without rulesets.
    refusal: str | None = None


def read_protection(session: Session, branch: str) -> Protection:
    found, refusal = [], None
    try:
        found += [
            Requirement(check.get("integration_id"), rule["ruleset_id"])
            for rule in session.pages("/repos/{owner}/{name}/rules/branches/{branch}", branch=branch)
            if rule["type"] == "required_status_checks"
            for check in rule["parameters"]["required_status_checks"]
            if check["context"] == GATE_CHECK
        ]
    except (RefusedError, ObsoleteError) as error:
        refusal = str(error)
    with suppress(ObsoleteError):
        protection = session.call("GET", "/repos/{owner}/{name}/branches/{branch}", branch=branch)[
            "protection"
        ]
        classic = protection.get("required_status_checks") or {}
        found += [
            Requirement(None if check["app_id"] == -1 else check["app_id"], None)
            for check in classic.get("checks") or ()
            if check["context"] == GATE_CHECK and classic.get("enforcement_level") != "off"
        ]
    return Protection(tuple(found), refusal)
