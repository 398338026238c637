"""Reads the rules that require the gate's check, and creates or updates jkz's own ruleset."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from copy import deepcopy
from fnmatch import fnmatchcase
from itertools import product
from typing import Any

from jkz.admin.project.repository import InstalledRepository
from jkz.admin.project.steps import ManualFile, Step
from jkz.core.errors import Probe
from jkz.core.text import listing
from jkz.domain.config import ConfigError, GateConfig
from jkz.domain.gate.check_run import GATE_CHECK
from jkz.domain.shared_config import ConfigSources
from jkz.github.branches import Protection, lacks_rulesets, read_protection
from jkz.github.client import Session
from jkz.github.errors import ObsoleteError, RefusedError

# Each star that is spelled both ways doubles the number of patterns.
_MAX_STARS = 4
RULESETS = "/repos/{owner}/{name}/rulesets"
WITHOUT_RULESETS = (
    "Set `gate.enforce: true` in .github/jkz.yml, so that jkz reports and reverts what is merged past the "
    "gate. To have GitHub block it, make the repository public or upgrade the plan."
)
RULESET_NAME = "jkz merge gate"
_OUR_RULESET = f'the ruleset "{RULESET_NAME}"'
_FILE = "jkz-ruleset.json"
_NEW = {"name": RULESET_NAME, "target": "branch", "enforcement": "active", "bypass_actors": []}


def read_protections(session: Session, gate: GateConfig, default_branch: str) -> dict[str, Protection]:
    """Read the protection of the default branch, then of each match of `gate.branches`, in any mode."""
    listed = session.pages("/repos/{owner}/{name}/branches") if gate.branches else ()
    named = [each["name"] for each in listed if any(fnmatchcase(each["name"], p) for p in gate.branches)]
    return {branch: read_protection(session, branch) for branch in dict.fromkeys([default_branch, *named])}


def future_branches(gate: GateConfig, existing: Iterable[str]) -> list[str]:
    """Make up a matching branch name to ask GitHub about, for each pattern that no branch matches yet."""
    existing = list(existing)
    return [
        re.sub(r"\[([^!])[^]]*]|\[[^]]*]|[*?]", lambda wildcard: wildcard[1] or "x", pattern)
        for pattern in gate.branches
        if pattern and not any(fnmatchcase(branch, pattern) for branch in existing)
    ]


def ruleset_patterns(gate: GateConfig) -> list[str]:
    """Translate `gate.branches`, where `*` also matches `/`. A ruleset needs both `*` and `*/**/*`."""
    patterns = ["~DEFAULT_BRANCH"]
    for pattern in filter(None, gate.branches):
        *parts, last = re.split(r"\*+", pattern)
        plain = max(0, len(parts) - _MAX_STARS)
        for stars in product(*[("*",)] * plain, *[("*", "*/**/*")] * (len(parts) - plain)):
            spelled = "".join(part + star for part, star in zip(parts, stars, strict=True))
            patterns.append(f"refs/heads/{spelled}{last}")
    return list(dict.fromkeys(patterns))


def read_rulesets(session: Session, protections: Mapping[str, Protection]) -> dict[int, Any]:
    """Return the rulesets that require the check, by id, skipping any that the App cannot read."""
    ids = {each.ruleset_id for protection in protections.values() for each in protection.requirements}
    found = {}
    for ruleset_id in sorted(filter(None, ids)):
        with suppress(ObsoleteError, RefusedError):
            found[ruleset_id] = session.call("GET", RULESETS + "/{id}", id=ruleset_id)
    return found


def rule_name(rulesets: Mapping[int, Any], ruleset_id: int | None) -> str:
    if ruleset_id is None:
        return "classic branch protection"
    return f'the ruleset "{rulesets[ruleset_id]["name"]}"' if ruleset_id in rulesets else "a ruleset"


def blocking_rules(
    repo: InstalledRepository, protections: Mapping[str, Protection], rulesets: Mapping[int, Any]
) -> tuple[str, str] | None:
    """Describe the rules that would wait forever if jkz stopped reporting. Return (rules, remedy)."""
    branches: dict[int | None, dict[str, None]] = {}
    for branch, protection in protections.items():
        for requirement in protection.requirements:
            if requirement.app_id in (None, repo.app_id):
                branches.setdefault(requirement.ruleset_id, {})[branch] = None
    if not branches:
        return None
    rules = " and ".join(f"{rule_name(rulesets, rule)} on {listing(on)}" for rule, on in branches.items())
    places = " and ".join(repo.rule_url(rule) for rule in branches)
    return rules, f"Delete the rule, or take the check out of it, at {places}"


def ensure_ruleset(session: Session, repo: InstalledRepository, sources: ConfigSources) -> Step:
    config = sources.shared_error() or sources.config
    if isinstance(config, ConfigError):
        detail = f"The broken configuration does not tell which branches are gated. {config}"
        return Step(
            Probe("ruleset", "fail", detail, config.remedy or "Correct the file, and run this again.")
        )
    gate = config.gate
    protections = read_protections(session, gate, repo.default_branch)
    if gate.mode == "advisory":
        return _advisory(session, repo, protections)
    try:
        if own := _find_own(session):
            return _update(session, repo, gate, own, protections)
    except RefusedError as error:
        if not lacks_rulesets(str(error)):
            raise
        return _required_already(session, repo, protections) or _without_rulesets(gate)
    future = {branch: read_protection(session, branch) for branch in future_branches(gate, protections)}
    return _required_already(session, repo, protections | future) or _create(session, repo, gate)


def wanted_ruleset(present: Mapping[str, Any], gate: GateConfig, app_id: int) -> dict[str, Any]:
    """Return `present` with jkz's branches and check set, and everything else unchanged."""
    ruleset = deepcopy({key: present[key] for key in (*_NEW, "conditions", "rules") if key in present})
    ruleset["conditions"] = ruleset.get("conditions") or {}
    refs = ruleset["conditions"].setdefault("ref_name", {"include": [], "exclude": []})
    # Any other branch would wait for a check that it never gets.
    if set(refs.get("include", ())) != set(patterns := ruleset_patterns(gate)):
        refs["include"] = patterns
    rules = ruleset.setdefault("rules", [])
    rule = next((rule for rule in rules if rule["type"] == "required_status_checks"), None)
    if rule is None:
        # Do not enforce on creation: merge commits have no check, so new branches and first commits would
        # fail.
        parameters = {"strict_required_status_checks_policy": False, "do_not_enforce_on_create": True}
        rules.append(rule := {"type": "required_status_checks", "parameters": parameters})
    checks = rule["parameters"].setdefault("required_status_checks", [])
    ours = {"context": GATE_CHECK, "integration_id": app_id}
    if [check for check in checks if check["context"] == GATE_CHECK] != [ours]:
        checks[:] = [*(check for check in checks if check["context"] != GATE_CHECK), ours]
    return ruleset


def _find_own(session: Session) -> Any:
    for each in session.pages(RULESETS + "{?includes_parents}", includes_parents="false"):
        if each["name"] == RULESET_NAME:
            return session.call("GET", RULESETS + "/{id}", id=each["id"])
    return None


def _create(session: Session, repo: InstalledRepository, gate: GateConfig) -> Step:
    ruleset = wanted_ruleset(_NEW, gate, repo.app_id)
    if not repo.may_write("administration"):
        detail = (
            f"{GATE_CHECK} is not required yet on every gated branch, so GitHub lets a merge past the gate. "
            "The App cannot create the ruleset, as it lacks administration: write."
        )
        remedy = (
            f"1. Save the JSON below as {_FILE}.\n"
            f"2. As an admin, open {repo.url}/settings/rules\n"
            "3. Choose New ruleset, then Import a ruleset, pick the file, and press Create.\n"
            f"4. Run `jkz gate check {repo.name}`."
        )
        manual_file = ManualFile(_FILE, json.dumps(ruleset, indent=2) + "\n")
        return Step(Probe("ruleset", "warn", detail, remedy), manual_file=manual_file)
    created = session.call("POST", RULESETS, ruleset)
    detail = (
        f"Created {_OUR_RULESET}, which {_describe_requirement(repo, gate)}: {repo.rule_url(created['id'])}"
    )
    return Step(Probe("ruleset", "ok", detail), changed=True)


def _update(
    session: Session,
    repo: InstalledRepository,
    gate: GateConfig,
    own: Any,
    protections: Mapping[str, Protection],
) -> Step:
    wanted, url = wanted_ruleset(own, gate, repo.app_id), repo.rule_url(own["id"])
    stale = any(own.get(key) != value for key, value in wanted.items())
    patterns = wanted["conditions"]["ref_name"]["include"]
    if stale and not repo.may_write("administration"):
        # Importing makes a second ruleset, without the bypass actors, which the App is not shown.
        remedy = (
            f"As an admin, edit it at {url}\n"
            "Its target branches: the default branch"
            + "".join(f", {each.removeprefix('refs/heads/')}" for each in patterns if each[0] != "~")
            + f"\nIts required status check: {GATE_CHECK}, with this App (id {repo.app_id}) as the source"
        )
        detail = f"The App lacks administration: write, and {_OUR_RULESET} is out of date."
        return Step(Probe("ruleset", "warn", detail, remedy))
    detail = f"Up to date already: {_OUR_RULESET} {_describe_requirement(repo, gate)}."
    if stale:
        session.call("PUT", RULESETS + "/{id}", wanted, id=own["id"])
        protections = {branch: read_protection(session, branch) for branch in protections}
        before = ((own.get("conditions") or {}).get("ref_name") or {}).get("include", ())
        dropped = listing(pattern for pattern in before if pattern not in patterns)
        detail = f"Updated {_OUR_RULESET}, which {_describe_requirement(repo, gate)}."
        detail += f" It no longer targets {dropped}, which `gate.branches` does not name." if dropped else ""
    if own["enforcement"] != "active":
        detail += f' But someone set it to "{own["enforcement"]}", and jkz left that, so it blocks nothing.'
        return Step(Probe("ruleset", "warn", detail, f"Set its enforcement to Active at {url}"), stale)
    if missed := listing(branch for branch, each in protections.items() if not each.requires(repo.app_id)):
        remedy = f"Look at its exclusions at {url} or put the exact names in `gate.branches`."
        return Step(Probe("ruleset", "warn", f"{detail} But it does not reach {missed}.", remedy), stale)
    return Step(Probe("ruleset", "ok", detail), stale)


def _describe_requirement(repo: InstalledRepository, gate: GateConfig) -> str:
    branches = listing(dict.fromkeys([repo.default_branch, *gate.branches]))
    return f"requires {GATE_CHECK} from this App on {branches}"


def _required_already(
    session: Session, repo: InstalledRepository, protections: Mapping[str, Protection]
) -> Step | None:
    if not all(protection.requires(repo.app_id) for protection in protections.values()):
        return None
    rulesets = read_rulesets(session, protections)
    rules = dict.fromkeys(
        rule_name(rulesets, requirement.ruleset_id)
        for protection in protections.values()
        for requirement in protection.requirements
        if requirement.app_id == repo.app_id
    )
    detail = f"None is needed: {GATE_CHECK} is required from this App already, by {' and '.join(rules)}."
    return Step(Probe("ruleset", "ok", detail))


def _without_rulesets(gate: GateConfig) -> Step:
    detail = "This repository's plan has no rulesets, so GitHub will not block a merge."
    if gate.enforce:
        return Step(Probe("ruleset", "skipped", f"{detail} `gate.enforce` is set, so jkz watches instead."))
    return Step(Probe("ruleset", "warn", detail, WITHOUT_RULESETS))


def _advisory(session: Session, repo: InstalledRepository, protections: Mapping[str, Protection]) -> Step:
    if left := blocking_rules(repo, protections, read_rulesets(session, protections)):
        rules, remedy = left
        detail = f"In advisory mode jkz does not report {GATE_CHECK}, so merging is blocked by {rules}."
        return Step(Probe("ruleset", "warn", detail, remedy))
    return Step(Probe("ruleset", "skipped", "`gate.mode` is advisory, so no check is required."))
