"""`jkz status`, `jkz resume` and `jkz transition`."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Annotated, Any

from pydantic import ValidationError
from redis import RedisError
from sqlalchemy import Connection, Engine
from typer import Argument, Option

from app.commands.common import known_repository, open_server, optional_repository
from app.commands.health import Workers
from app.commands.insights import spend_json
from app.terminal import MAX_NUMBER, Issue, Json, OptionalRepo, Repo, print_json, print_table, say, show
from jkz.core.errors import UsageError
from jkz.core.settings import Settings
from jkz.core.text import counted
from jkz.core.usage import dollars
from jkz.db.calls import CallFilter, load_spend
from jkz.db.database import INVALID
from jkz.db.lists import list_runs
from jkz.db.overview import Overview, Running, Waiting, list_failed, load_overview
from jkz.db.repositories import repository_names
from jkz.db.runs import find_run, load_work, subjects_of
from jkz.db.stored_state import load_stored_state, record_user_actions
from jkz.db.subjects import mark
from jkz.db.transcripts import DamagedArchiveError, load_transcripts
from jkz.domain.cost import Ceiling, day_ceiling, total
from jkz.domain.pipeline import PHASES, Run, run_state
from jkz.domain.render.cost import price
from jkz.domain.render.runs import render_status, render_waiting_for
from jkz.domain.subject import Subject
from jkz.domain.user_actions import Outcome, UserAction, shell_action
from jkz.observe.monitor.context import format_duration, safe_line, titled

_SHOWN, _IN_JSON = 10, 100
_MAX_RUNS = 100
_WAIT_SECONDS = 15


@dataclass(frozen=True)
class Report:
    overview: Overview
    failed: int
    ceiling: Ceiling
    # The parts of the server that are down, by their names in /readyz.
    down: list[str]


def _load_report(connection: Connection, settings: Settings, as_json: bool) -> Report:
    try:
        down = [queue for queue, is_alive in Workers(settings).alive().items() if not is_alive]
    except RedisError:
        down = ["redis"]
    overview = load_overview(connection, _IN_JSON if as_json else _SHOWN)
    return Report(overview, len(list_failed(connection)), day_ceiling(settings), down)


def _report_json(report: Report) -> dict[str, object]:
    overview = report.overview

    def plain(each: Waiting | Running) -> dict[str, object]:
        place = {"repository": overview.names.get(each.subject.repository_id), "number": each.subject.number}
        return place | {name: value for name, value in vars(each).items() if name != "subject"}

    return {
        "waiting": [plain(each) for each in overview.waiting.shown],
        "waiting_count": overview.waiting.total,
        "running": [plain(each) for each in overview.running.shown],
        "running_count": overview.running.total,
        "alerts": [each.alert.model_dump() | {"since": each.since} for each in overview.alerts],
        "queues": {name: asdict(backlog) for name, backlog in overview.backlogs.items()},
        "breakers": [asdict(breaker) for breaker in overview.breakers],
        "failed_count": report.failed,
        "today": spend_json(overview.today)
        | {"ceiling_reached": report.ceiling.reached(overview.today) is not None},
        "down": report.down,
    }


def _show_report(report: Report) -> None:
    """Print the tables. The summary comes last, so that it stays on the screen."""
    overview, now = report.overview, time.time()

    def row(each: Waiting | Running, detail: str) -> tuple[str, ...]:
        return (
            titled(each.subject.named(overview.names), each.title),
            format_duration(now - each.since),
            safe_line(detail),
        )

    tables: dict[tuple[str, ...], list[tuple[str, ...]]] = {
        ("Waiting for a person", "For", "Why"): [row(each, each.reason) for each in overview.waiting.shown],
        ("Running", "For", "What"): [row(each, _doing(each)) for each in overview.running.shown],
        ("Alert", "For", "What"): [
            (
                each.alert.level,
                format_duration(now - each.since),
                safe_line(f"{each.alert.text} {each.alert.remedy}", 1000),
            )
            for each in overview.alerts
        ],
    }
    for headings, rows in tables.items():
        if rows:
            print()
            print_table(headings, rows)
    print()
    print_table(("", ""), _summary(report))


def _doing(running: Running) -> str:
    state = f"{running.role} at work" if running.role else running.state
    return f"{running.kind}, {state}" + (f": {running.error}" if running.error else "")


def _summary(report: Report) -> Iterator[tuple[str, str]]:
    overview, today = report.overview, report.overview.today
    for name, listed in (("Waiting", overview.waiting), ("Running", overview.running)):
        cut = f", of which the oldest {_SHOWN} are shown" if listed.total > _SHOWN else ""
        yield name, f"{listed.total:,}{cut}"
    yield "Failed", f"{report.failed:,}" + (". `jkz failed` lists them." if report.failed else "")
    for name, backlog in overview.backlogs.items():
        oldest = f", the oldest for {format_duration(backlog.oldest_seconds)}" if backlog.waiting else ""
        yield f"Queue {name}", f"{counted(backlog.waiting, 'job')}{oldest}"
    for breaker in overview.breakers:
        state = "open" if breaker.open_until else f"at {counted(breaker.failures, 'failure')}"
        yield "Breaker", safe_line(f"{breaker.service} is {state}: {breaker.error}")
    yield "Spent today", f"{price(today)} of {dollars(report.ceiling.usd)}, for {today.tokens:,} tokens"
    if reached := report.ceiling.reached(today):
        yield "Daily ceiling", f"Reached: {reached[1]}. No model is called until 00:00 UTC."
    down = f"Not ready. No sign of: {', '.join(report.down)}. Run `jkz health`."
    yield "Server", down if report.down else "Redis and the workers are up."


def show_status(
    repo: OptionalRepo = None,
    number: Annotated[int | None, Argument(metavar="ISSUE", min=1, max=MAX_NUMBER)] = None,
    transcripts: Annotated[
        bool, Option("--transcripts", help="Print what the issue's models were told and answered, as JSON.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Show the runs, what waits for you, the spend and the health."""
    settings, engine = open_server()
    with engine.connect() as connection:
        repository_id = optional_repository(connection, repo)
        if repository_id is not None and number is not None:
            _show_run(connection, Subject(repository_id, number), transcripts, as_json)
            return
        if transcripts:
            raise UsageError("--transcripts needs the run: jkz status OWNER/REPO 12 --transcripts.")
        names = repository_names(connection)
        runs = [
            _run_json(connection, names, each.subject, each.phase, each.run)
            for each in list_runs(connection, repository_id, _MAX_RUNS)
        ]
        report = None if repo else _load_report(connection, settings, as_json)
    if as_json:
        print_json({"runs": runs} | (_report_json(report) if report else {}))
        return
    _show_runs(runs)
    if report:
        _show_report(report)


def resume(repo: Repo, number: Issue) -> int:
    """Continue a run at its first unfinished step."""
    return _submit_action(repo, number, "resume")


def transition(repo: Repo, number: Issue, phase: Annotated[str, Argument(metavar="PHASE")]) -> int:
    """Move a run to a phase. `ready` starts it, and `ended` stops it."""
    if (phase := phase.lower().removeprefix("jkz:")) not in PHASES:
        raise UsageError(f"The phases are {', '.join(PHASES)}.")
    return _submit_action(repo, number, "move", phase)


def _submit_action(repo: str, number: int, verb: str, *words: str) -> int:
    """Store a user action and wait for the server to handle it, as it would a label or a comment."""
    _, engine = open_server()
    action = shell_action(verb, *words)
    with engine.begin() as connection:
        subject = Subject(known_repository(connection, repo), number)
        if run := _find(connection, subject):
            subject = Subject(subject.repository_id, run.issue)
            state = run_state(run, load_work(connection, subject.repository_id, run))
            say(f"#{run.issue} is {state}, in {run.phase}.")
        elif words != ("ready",):
            raise UsageError(f"#{number} has no run. `jkz transition {repo} {number} ready` starts one.")
        record_user_actions(connection, subject, [action])
        mark(connection, subject)
    if (outcome := _await_outcome(engine, subject, action)) is None:
        say("It is on record, but the server has not taken it up. It will when it runs; see `jkz health`.")
        return 75
    show(outcome.message)
    return 0 if outcome.accepted else 1


def _await_outcome(engine: Engine, subject: Subject, action: UserAction) -> Outcome | None:
    deadline = time.monotonic() + _WAIT_SECONDS
    while time.monotonic() < deadline:
        with engine.connect() as connection:
            actions = load_stored_state(connection, subject).actions
        if outcome := next(recorded.outcome for recorded in actions if recorded.action.key == action.key):
            return outcome
        time.sleep(0.2)
    return None


def _find(connection: Connection, subject: Subject) -> Run | None:
    try:
        return find_run(connection, subject)
    except ValidationError:
        raise UsageError(
            f"The stored run of #{subject.number} is invalid. Its page has it as JSON."
        ) from None


def _show_run(connection: Connection, subject: Subject, transcripts: bool, as_json: bool) -> None:
    if (run := _find(connection, subject)) is None:
        raise UsageError(f"#{subject.number} has no run. The label jkz:ready on an issue starts one.")
    issue = Subject(subject.repository_id, run.issue)
    if transcripts:
        try:
            listed = [vars(each) for each in load_transcripts(connection, run.id)]
        except DamagedArchiveError:
            raise UsageError(f"The stored transcripts of #{run.issue} are invalid.") from None
        print_json({"transcripts": listed})
    elif as_json:
        described = _run_json(connection, repository_names(connection), issue, run.phase, run)
        print_json({"runs": [described]})
    else:
        stored = load_stored_state(connection, issue)
        pulls = {pull: status for (_, pull), status in stored.links.items()}
        spent = total(
            load_spend(connection, CallFilter(each)) for each in subjects_of(issue.repository_id, run)
        )
        show(render_status(pulls, run, stored.work, spent, stored.waiting_plan is not None))


def _run_json(
    connection: Connection, names: Mapping[int | None, str], issue: Subject, phase: str, run: Run | None
) -> dict[str, Any]:
    known = {"repository": names[issue.repository_id], "issue": issue.number, "phase": phase}
    if run is None:
        return known | {"pull": None, "state": "invalid", "detail": INVALID, "moves": []}
    work = load_work(connection, issue.repository_id, run) if run.active else ()
    planned = phase == "planning" and load_stored_state(connection, issue).waiting_plan is not None
    return known | {
        "pull": run.pull,
        "state": run_state(run, work),
        "detail": render_waiting_for(run, work, planned).replace("**", ""),
        "moves": [move.model_dump() for move in run.moves],
    }


def _show_runs(runs: list[dict[str, Any]]) -> None:
    rows = [
        (f"{run['repository']}#{run['issue']}", run["state"], run["phase"], " ".join(run["detail"].split()))
        for run in runs
    ]
    if rows:
        print_table(("Issue", "State", "Phase", "Detail"), rows)
    else:
        say("There is no run. The label jkz:ready on an issue starts one.")
