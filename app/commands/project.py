"""`jkz project add`, `update` and `remove`, and `jkz gate check`."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from redis import RedisError
from sqlalchemy import Engine
from typer import Argument

from app.commands.common import masked_probe, open_server, report_probes, repository_name
from app.terminal import Json, Pull, Repo, print_json, print_table, say
from jkz.admin.gate.evidence import Server, read_evidence
from jkz.admin.gate.layers import check_installation, judge_layers, with_heading
from jkz.admin.gate.pull import judge_pull, read_pull
from jkz.admin.project.operations import remove_project, steps_to_add, steps_to_update
from jkz.admin.project.repository import InstalledRepository, UnreachableError, find_active, repositories_of
from jkz.admin.project.steps import Batch, ManualFile, SpacedWrites, Step, Steps, run_steps
from jkz.core.errors import Probe, UsageError
from jkz.core.settings import Settings
from jkz.core.text import listing
from jkz.github.client import GitHub
from jkz.github.credentials import load_credentials
from jkz.github.errors import ObsoleteError, RefusedError
from workers.queues import QUEUES, Queues, connect

Repos = Annotated[
    list[str],
    Argument(metavar="OWNER[/REPO]", help="Repositories, or an owner for all that the App is installed on."),
]
_OWNER = re.compile(r"\w[\w-]*/?")
_Results = Mapping[str, Sequence[Step]]


def add(repos: Repos, as_json: Json = False) -> int:
    """Create the labels, offer a starter configuration, and require the check."""
    return _run(steps_to_add, repos, as_json)


def update(repos: Repos, as_json: Json = False) -> int:
    """Bring the labels and the ruleset up to date."""
    return _run(steps_to_update, repos, as_json)


def remove(repo: Repo, as_json: Json = False) -> int:
    """Stop working on a repository. Its history is kept."""
    name = repository_name(repo)
    settings, engine = open_server(may_be_new=True)
    return _report(remove_project(engine, lambda: GitHub(load_credentials(settings)), name), as_json)


def _run(
    steps_for: Callable[[Engine, GitHub, InstalledRepository], Steps], typed: Sequence[str], as_json: bool
) -> int:
    targets = _targets(typed)
    settings, engine = open_server(may_be_new=True)
    if _is_one(targets):
        github = GitHub(load_credentials(settings))
        try:
            repo = find_active(github, targets[0])
        except UnreachableError as error:
            return _report([Step(error.probe)], as_json)
        return _report(run_steps(repo, steps_for(engine, github, repo)), as_json)
    github = GitHub(load_credentials(settings), SpacedWrites(settings.writes_per_minute))
    batch = Batch(github, _names(engine, github, targets), say)
    batch.run_steps(partial(steps_for, engine, github))
    if as_json:
        each = {name: _as_json(steps) for name, steps in batch.results.items()}
        overall = _as_json(_all(batch.results))
        print_json({"ok": overall["ok"], "changed": overall["changed"], "repositories": each})
    else:
        _print_several(batch.results)
    return _status(_all(batch.results))


def _targets(typed: Sequence[str]) -> list[str]:
    """Return each argument as OWNER or as OWNER/REPO."""
    return [each.rstrip("/") if _OWNER.fullmatch(each) else repository_name(each) for each in typed]


def _is_one(targets: Sequence[str]) -> bool:
    return len(targets) == 1 and "/" in targets[0]


def _names(engine: Engine, github: GitHub, targets: Sequence[str]) -> list[str]:
    listed = ([each] if "/" in each else repositories_of(engine, github, each) for each in targets)
    return list({name.lower(): name for names in listed for name in names}.values())


def _all(results: _Results) -> list[Step]:
    return [step for steps in results.values() for step in steps]


def _is_ok(steps: Sequence[Step]) -> bool:
    return all(step.probe.status != "fail" for step in steps)


def _status(steps: Sequence[Step]) -> int:
    return 75 if any(step.rate_limited for step in steps) else 0 if _is_ok(steps) else 1


def _as_json(steps: Sequence[Step]) -> dict[str, Any]:
    return {
        "ok": _is_ok(steps),
        "changed": any(step.changed is not False for step in steps),
        "checks": [masked_probe(step.probe) | {"changed": step.changed} for step in steps],
        "files": {step.manual_file.name: step.manual_file.content for step in steps if step.manual_file},
    }


def _report(steps: Sequence[Step], as_json: bool) -> int:
    result = _as_json(steps)
    if as_json:
        print_json(result)
    else:
        report_probes([step.probe for step in steps], as_json=False)
        if not result["changed"]:
            print("\nNothing was changed.")
        for name, content in result["files"].items():
            print(f"\n--- {name} ---\n{content}", end="")
    return _status(steps)


def _print_several(results: _Results) -> None:
    """Print each file and each problem once, however many repositories share it, and then the table."""
    files: dict[ManualFile, list[str]] = {}
    problems: dict[tuple[str, str], list[tuple[str, Probe]]] = {}
    for name, steps in results.items():
        for step in steps:
            if step.manual_file:
                files.setdefault(step.manual_file, []).append(name)
            if (probe := step.probe).status in ("warn", "fail"):
                kind = (probe.name, probe.detail.replace(name, ""))
                problems.setdefault(kind, []).append((name, probe))
    for file, names in files.items():
        print(f"--- {file.name}, for {listing(names, len(names))} ---\n{file.content}")
    if problems:
        report_probes([_first_of(alike) for alike in problems.values()], as_json=False)
        print()
    print_table(
        ("Repository", "Result", "Details"), ((name, *_summary(steps)) for name, steps in results.items())
    )


def _first_of(alike: Sequence[tuple[str, Probe]]) -> Probe:
    name, probe = alike[0]
    others = f" and {len(alike) - 1} more" if alike[1:] else ""
    differs = any(other.remedy != probe.remedy for _, other in alike)
    remedy = probe.remedy + " Do the same for the others." * differs
    return replace(probe, detail=f"{name}{others}: {probe.detail}", remedy=remedy)


def _summary(steps: Sequence[Step]) -> tuple[str, str]:
    groups = {
        "Failed": [step for step in steps if step.probe.status == "fail"],
        "Warnings": [step for step in steps if step.probe.status == "warn"],
        "Changed": [step for step in steps if step.changed],
    }
    details = " ".join(
        f"{title}: {', '.join(dict.fromkeys(step.probe.name for step in group))}."
        for title, group in groups.items()
        if group
    )
    return "fail" if groups["Failed"] else "warn" if groups["Warnings"] else "ok", details


def check_layers(repos: Repos, number: Pull = None, as_json: Json = False) -> int:
    """Verify that the gate protects a repository."""
    targets = _targets(repos)
    if number and not _is_one(targets):
        raise UsageError("--pr needs one repository: jkz gate check OWNER/REPO --pr 12.")
    settings, engine = open_server(may_be_new=True)
    github = GitHub(load_credentials(settings))
    check = partial(_check_layers, engine, github, read_server(settings), number)
    if _is_one(targets):
        try:
            return report_probes(check(find_active(github, targets[0])), as_json)
        except UnreachableError as error:
            return report_probes(with_heading("1", [error.probe]), as_json)
    batch = Batch(github, _names(engine, github, targets), say)
    batch.run(lambda repo: [Step(probe) for probe in check(repo)])
    if as_json:
        each = {
            name: {"ok": _is_ok(steps), "checks": [masked_probe(step.probe) for step in steps]}
            for name, steps in batch.results.items()
        }
        print_json({"ok": _is_ok(_all(batch.results)), "repositories": each})
    else:
        _print_several(batch.results)
    return _status(_all(batch.results))


def _check_layers(
    engine: Engine, github: GitHub, server: Server, number: int | None, repo: InstalledRepository
) -> list[Probe]:
    probes = with_heading("1", [check_installation(repo)])
    try:
        probes = judge_layers(read_evidence(engine, github, repo, server))
        if number:
            probes += with_heading("PR", judge_pull(read_pull(engine, github, repo, number)))
    except (RefusedError, ObsoleteError) as error:
        remedy = f"Check the App's access at {repo.installation_url} and run this again."
        probes.append(Probe("the rest", "fail", f"It could not be checked. {error}", remedy))
    return probes


def read_server(settings: Settings) -> Server:
    queues = Queues(connect(settings))
    try:
        return Server(settings.public_url, tuple(name for name in QUEUES if not queues.is_alive(name)))
    except RedisError:
        return Server(settings.public_url, None)
