"""The monitor's checks for idle work: issues that nobody started, long waits and stalled runs."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from jkz.core.text import iso_time
from jkz.db.monitor import Refusal, last_progress, list_active_runs, list_refusals
from jkz.db.overview import Waiting, load_waiting
from jkz.db.runs import running_numbers, subjects_of
from jkz.domain.github import Repository
from jkz.domain.subject import Subject
from jkz.github.client import timestamp
from jkz.observe.health.context import some_of
from jkz.observe.monitor.context import (
    MonitorContext,
    Problem,
    Problems,
    format_duration,
    key_part,
    safe_line,
    titled,
)

WAITING_SECONDS = 24 * 3600
STALLED_SECONDS = 2 * 3600
REFUSAL_SECONDS = 7 * 24 * 3600
# The time allowed for the webhook to arrive and the run to start.
GRACE_SECONDS = 60
_MAX_WAITING = 10_000
_ISSUES = "/repos/{owner}/{name}/issues"
_REMEDIES = {
    "plan": "Read the plan, then comment `/jkz approve` or `/jkz plan FEEDBACK` on the issue.",
    "diff": "Read the diff, then comment `/jkz approve diff` or `/jkz reject REASON` below it.",
    "gate": "Do what its check asks for, or close the pull request.",
}


def find_ready(context: MonitorContext) -> Problems:
    with context.engine.connect() as connection:
        refusals = list_refusals(connection, context.now - REFUSAL_SECONDS)
    for repository in context.repositories.values():
        its = {each.number: refusals[each] for each in refusals if each.repository_id == repository.id}
        yield from context.read(repository, partial(_read_ready, context, its))


def find_waiting(context: MonitorContext) -> Problems:
    for each in _waiting(context):
        if each.kind != "blocked" and (waited := context.now - each.since) > WAITING_SECONDS:
            reason = safe_line(each.reason).rstrip(".")
            text = f"{_named(context, each)} has waited for {format_duration(waited)}: {reason}."
            yield Problem(key_part(each.subject), "notice", text, _REMEDIES[each.kind], each.subject)


def find_blocked(context: MonitorContext) -> Problems:
    for each in _waiting(context):
        if each.kind == "blocked":
            blocked = format_duration(context.now - each.since)
            text = f"{_named(context, each)} has been blocked for {blocked}: {safe_line(each.reason)}"
            remedy = "Fix the cause and comment `/jkz resume` on the issue, or end the run with `/jkz stop`."
            yield Problem(key_part(each.subject), "notice", text, remedy, each.subject)


def find_stalled(context: MonitorContext) -> Problems:
    for_people = {each.subject for each in _waiting(context) if each.kind != "gate"}
    with context.engine.connect() as connection:
        still = [
            (Subject(repository_id, run.issue), run, last_progress(connection, repository_id, run))
            for repository_id, run in list_active_runs(connection)
            if run.phase != "approved" and for_people.isdisjoint(subjects_of(repository_id, run))
        ]
    for subject, run, progressed_at in still:
        seconds = context.now - progressed_at
        if seconds > STALLED_SECONDS and context.watches(subject):
            name = titled(subject.named(context.names), run.title)
            text = f"The run of {name} has stood still in `{run.phase}` for {format_duration(seconds)}."
            name = context.names[subject.repository_id]
            remedy = f"Run `jkz status {name} {run.issue}`, then resume or stop it."
            if run.phase == "reviewing" and run.pending_checks:
                text += (
                    f" It waits for CI: {some_of([safe_line(check, 60) for check in run.pending_checks])}."
                )
                remedy = "Have those checks finish or run again, or comment `/jkz stop` on the issue."
            yield Problem(key_part(subject), "warning", text, remedy, subject)


def _read_ready(
    context: MonitorContext, refusals: Mapping[int | None, Refusal], repository: Repository
) -> Iterator[Problem]:
    session = context.github.repository(repository)
    found: dict[int, tuple[Any, str]] = {}
    if refusals:
        # Only GitHub knows which of them are still open.
        since = iso_time(min(each.action.at for each in refusals.values()) - 1)
        for issue in session.pages(_ISSUES + "{?since}", since=since):
            if refusal := refusals.get(issue["number"]):
                reason = (
                    f"by {safe_line(refusal.action.login)}, but that was refused: {safe_line(refusal.reason)}"
                )
                found[issue["number"]] = issue, f"was labelled `jkz:ready` {reason}"
    for issue in session.pages(_ISSUES + "{?labels}", labels="jkz:ready"):
        if timestamp(issue["updated_at"]) < context.now - GRACE_SECONDS:
            found.setdefault(issue["number"], (issue, "has the label `jkz:ready`, but no run."))
    # Query after listing the issues, so that a run that began meanwhile counts.
    with context.engine.connect() as connection:
        running = running_numbers(connection, repository.id)
    for number, (issue, state) in sorted(found.items()):
        if number not in running and "pull_request" not in issue:
            subject = Subject(repository.id, number)
            text = f"{titled(subject.named(context.names), issue['title'])} {state}"
            remedy = f"Read it, then run `jkz transition {repository.full_name} {number} ready`, or close it."
            yield Problem(key_part(subject), "notice", text, remedy, subject)


def _waiting(context: MonitorContext) -> list[Waiting]:
    with context.engine.connect() as connection:
        waiting = load_waiting(connection, _MAX_WAITING).shown
    return [each for each in waiting if context.watches(each.subject)]


def _named(context: MonitorContext, waiting: Waiting) -> str:
    return titled(waiting.subject.named(context.names), waiting.title)
