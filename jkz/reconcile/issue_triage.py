"""The parts of issue triage that look past one issue: lost webhooks, daily limits, and its own labels."""

from dataclasses import replace

from sqlalchemy import Connection, Engine

from jkz.db import issue_triage as db
from jkz.db.deliveries import KEPT_SECONDS
from jkz.db.repositories import last_good_config
from jkz.db.subjects import poll
from jkz.domain.github import Repository, Snapshot
from jkz.domain.markers import LIMIT_NOTICE
from jkz.domain.reconcile.effects import ReplaceJob, TriageForStranger
from jkz.domain.reconcile.issue_triage import DAILY_FOR_ALL, DAILY_FOR_PERSON
from jkz.domain.subject import Subject
from jkz.github.issues import list_updated
from jkz.reconcile.context import ReconcileContext

# GitHub's lists can lag, and its clock can differ from ours.
_OVERLAP_SECONDS = 120


def sweep_issues(context: ReconcileContext) -> None:
    """Find the new issues, edits and answers whose webhooks were lost. It needs `issues.triage`."""
    repository_id, now = context.repository.id, context.read_at
    with context.lease.engine.connect() as connection:
        is_on = last_good_config(connection, repository_id).issues.triage
        times = db.load_sweep_times(connection, repository_id)
    if not (is_on and times):
        if is_on or times:
            with context.lease.transaction() as connection:
                db.save_sweep_times(connection, repository_id, db.SweepTimes(now, now) if is_on else None)
        return
    # After a long absence, jkz does not comment on all that was opened meanwhile.
    oldest = max(context.installed_at, now - KEPT_SECONDS)
    updated = list_updated(context.session, times.swept_at - _OVERLAP_SECONDS)
    with context.lease.transaction() as connection:
        for number, opened_at in sorted(updated.items()):
            subject = Subject(repository_id, number)
            if is_new := opened_at > times.began_at and opened_at >= oldest:
                db.note_opened(connection, subject, now)
            if is_new or db.has_issue_triage(connection, subject):
                poll(connection, subject)
                context.woken.subjects.append(subject)
        db.save_sweep_times(connection, repository_id, replace(times, swept_at=now))


def within_limits(connection: Connection, repository_id: int, wanted: TriageForStranger) -> ReplaceJob:
    """Count a stranger's triage. Return its job or, past a limit, the notes to store instead."""

    def take(counter: str, limit: int) -> bool:
        return db.count_within_limit(connection, repository_id, counter, limit)

    # The person comes first, so that one account cannot use up what is meant for all.
    if take(f"@{wanted.login}", DAILY_FOR_PERSON) and take("all", DAILY_FOR_ALL):
        return ReplaceJob(None, wanted.job)
    # Notices are limited too, or a flood of issues would use up the writes that reviews need.
    notice = (LIMIT_NOTICE,) if take("notices", DAILY_FOR_ALL) else ()
    return ReplaceJob(None, None, (wanted.note_if_skipped, *notice))


def without_triage_labels(engine: Engine, repository: Repository, snapshot: Snapshot) -> Snapshot:
    """Hide issue triage's labels from a pull request, where a linked issue's type sets the review's focus."""
    pull = snapshot.pull
    if not (pull and any(issue.labels for issue in pull.issues)):
        return snapshot
    with engine.connect() as connection:
        ours = db.triage_labels(connection, repository.id, (issue.number for issue in pull.issues))
    issues = []
    for issue in pull.issues:
        labels = tuple(name for name in issue.labels if (issue.number, name.lower()) not in ours)
        issues.append(issue.model_copy(update={"labels": labels}))
    return replace(snapshot, pull=replace(pull, issues=tuple(issues)))
