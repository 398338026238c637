"""Words the notifications about runs, gates and buttons."""

import re

from jkz.core.digests import digest_of
from jkz.core.text import counted, short
from jkz.domain.audit import AuditEntry
from jkz.domain.cost import CeilingError
from jkz.domain.gate.check_run import CheckContent, round_prefix
from jkz.domain.notifications import Notification, one_line, without_markdown
from jkz.domain.pipeline import Run
from jkz.domain.plan.record import PlanRecord
from jkz.domain.render.runs import how_to_continue
from jkz.domain.subject import Subject
from jkz.domain.user_actions import Outcome, UserAction


def move_notification(repository_id: int, run: Run) -> Notification:
    move = run.moves[-1]
    halt = run.halt if run.phase == "blocked" and run.halt and run.halt.cause != "person" else None
    title = {"blocked": "is blocked" if halt else "is paused", "ended": "has ended"}.get(run.phase)
    lines = [one_line(run.title), one_line(move.reason, 600) + (f" By {move.by}." if move.by else "")]
    return Notification(
        key=f"move:{run.move_id}",
        kind="block" if halt else "phase",
        level="warning" if halt else "info",
        title=f"The run {title or f'is in {run.phase}'}",
        body="\n".join([*lines, *([without_markdown(how_to_continue(run, halt))] if halt else [])]),
        repository_id=repository_id,
        number=run.issue,
        move_id=run.move_id,
    )


def plan_notification(repository_id: int, run: Run, plan: PlanRecord, url: str) -> Notification:
    questions = (
        f"It has {counted(len(plan.open_questions), 'open question')}. " if plan.open_questions else ""
    )
    return Notification(
        key=f"plan:{run.move_id}",
        kind="checkpoint",
        level="notice",
        title=f"Plan {plan.round} waits for approval",
        body=f"{one_line(run.title)}\n{questions}Read it on GitHub before you decide.",
        repository_id=repository_id,
        number=run.issue,
        url=url,
        move_id=run.move_id,
    )


def diff_notification(key: str, subject: Subject, role: str, title: str, url: str | None) -> Notification:
    """This has no buttons, because a diff has to be approved on GitHub, where it can be read."""
    return Notification(
        key=key,
        kind="checkpoint",
        level="notice",
        title=f"The {role}'s diff waits for approval",
        body=f"{one_line(title)}\nNothing is pushed until a maintainer approves it on GitHub.",
        repository_id=subject.repository_id,
        number=subject.number,
        url=url,
    )


def gate_key(subject: Subject, content: CheckContent) -> str:
    """One key per round and reason. A changed count in the reason or an unreviewed push keeps the key."""
    round_ = round_prefix(content.external_id)
    return f"gate:{digest_of(subject.key, round_, re.sub(r'[0-9].*', '', content.title))}"


def gate_notification(subject: Subject, content: CheckContent, title: str, url: str) -> Notification:
    """`url` is the pull request's URL. The check's own URL may be the secret link to the passphrase page."""
    return Notification(
        key=gate_key(subject, content),
        kind="checkpoint",
        level="notice",
        title=content.title,
        body=f"{one_line(title)}\nIts check on GitHub says what to do.".lstrip(),
        repository_id=subject.repository_id,
        number=subject.number,
        url=url,
    )


def ceiling_notification(subject: Subject, error: CeilingError, title: str, day: int) -> Notification:
    """Further jobs that meet the same ceiling on the same day have the same key, so it is sent once."""
    if error.stop == "day":
        advice = "Ask for the work again after 00:00 UTC, or once the ceiling for the day has been raised."
    else:
        unit = " tokens" if error.stop == "tokens" else ""
        advice = f"An admin raises it there with `/jkz budget AMOUNT{unit}`."
    return Notification(
        key=f"ceiling:{digest_of(subject.key, day, str(error))}",
        kind="block",
        level="warning",
        title="Stopped at a spending ceiling",
        body=f"{one_line(title)}\n{error}\n{advice}".lstrip(),
        repository_id=subject.repository_id,
        number=subject.number,
    )


def bypass_notification(entry: AuditEntry, repository_url: str) -> Notification:
    by = f" by {entry.login}" if entry.login else ""
    return Notification(
        key=f"bypass:{entry.key}",
        kind="bypass",
        level="error",
        title="The gate was bypassed",
        body=f"Commit {short(entry.sha or '')}: {entry.detail}{by}.",
        repository_id=entry.repository_id,
        number=entry.number,
        url=f"{repository_url}/" + (f"pull/{entry.number}" if entry.number else f"commit/{entry.sha}"),
    )


def outcome_notification(
    subject: Subject, action: UserAction, outcome: Outcome, run: Run | None
) -> Notification:
    """`run` is the run after the action. If it is now paused or stopped, the message gets its buttons."""
    return Notification(
        key=f"outcome:{action.key}",
        kind="outcome",
        level="notice",
        title="Done" if outcome.accepted else "Nothing was done",
        body=f"{without_markdown(outcome.message)}\nPressed by {action.login}.",
        repository_id=subject.repository_id,
        number=subject.number,
        move_id=run.move_id if run and not run.active else None,
    )
