"""Applies commands and withdrawals to a finished review and its triage, and files the approved follow-ups."""

from jkz.core.digests import digest_of
from jkz.core.text import plain_title
from jkz.domain.gate.approvals import triage_approver
from jkz.domain.gate.dismissals import active_dismissals, latest_state, reopenings
from jkz.domain.jobs import Job, ReviewResult
from jkz.domain.markers import FOLLOWUP_PREFIX, filed_marker, followup_marker, marked, withdrawn_marker
from jkz.domain.reconcile.effects import CreateIssue, DeduplicateIssue, Effect, SaveNote, SaveResult
from jkz.domain.reconcile.view import View
from jkz.domain.render.findings import MAX_TITLE, render_issue
from jkz.domain.review.answers import AnswerRecord
from jkz.domain.review.history import Dismissal, dismiss, reopen, withdraw
from jkz.domain.review.record import Closed, Finding
from jkz.domain.review.triage import Choice, Override, amend, revise
from jkz.domain.stored_state import Write
from jkz.domain.user_actions import finding_named, reason_given

CHOICES: dict[str, Choice] = {"fix": "FIX_NOW", "defer": "DEFER", "accept": "ACCEPT"}


def followup_writes(view: View) -> dict[str, Write]:
    """Return the writes of follow-up issues, by finding id."""
    writes = view.stored.writes.items()
    found_after_restore = {
        finding.id: write
        for round_ in view.stored.rounds
        if round_.result
        for finding in round_.result.review.findings
        if (write := view.stored.writes.get(_filed_marker(finding)))
    }
    return found_after_restore | {
        marker.rpartition(":")[2]: write for marker, write in writes if marker.startswith(FOLLOWUP_PREFIX)
    }


def filed_issues(view: View) -> dict[str, int]:
    return {
        finding_id: write.github_id for finding_id, write in followup_writes(view).items() if write.github_id
    }


def deduplicate_followups(view: View) -> list[Effect]:
    """An unconfirmed attempt may have created its issue, even if the triage has changed since."""
    number = view.snapshot.number
    return [
        DeduplicateIssue(followup_marker(number, finding_id))
        for finding_id, write in followup_writes(view).items()
        if not write.finished
    ]


def file_followups(view: View) -> list[Effect]:
    if not ((result := view.result) and result.triage.approved_by):
        return []
    number, url = view.snapshot.number, view.snapshot.repository_url
    findings = {finding.id: finding for finding in result.review.findings}
    writes = followup_writes(view)
    effects: list[Effect] = []
    for entry in result.triage.unfiled:
        write = writes.get(entry.finding_id)
        if entry.followup and (write is None or (write.finished and not write.github_id)):
            finding, title = findings[entry.finding_id], plain_title(entry.followup.title, MAX_TITLE)
            text = render_issue(entry.followup, finding, result.review, number, url)
            body = marked(_filed_marker(finding), text)
            effects.append(CreateIssue(followup_marker(number, finding.id), title, body))
    return effects


def _filed_marker(finding: Finding) -> str:
    """Identify the finding by its quoted code if possible, since a new review words the title differently."""
    place = (finding.location.path, finding.location.quote.split()) if finding.location else finding.title
    return filed_marker(finding.id, digest_of(place))


def update_result(view: View) -> list[Effect]:
    # Update the last review even if a push has superseded it, since the next round starts from it.
    round_ = next((round_ for round_ in reversed(view.stored.rounds) if round_.history), None)
    if not (round_ and (result := round_.result)):
        return []
    dismissals = {
        finding_id: Dismissal(action.login, reason_given(action))
        for finding_id, action in active_dismissals(view.stored).items()
    }
    reopens = list(view.stored.accepted("reopen"))
    # A reopening after the merge has no round. It retracts the lesson but leaves the report unchanged.
    kept = {*dismissals, *(finding_named(action) for action, outcome in reopens if not outcome.round_id)}
    reopened = {
        finding_named(action): action.login for action, _ in reopens if finding_named(action) not in kept
    }
    overrides = {
        finding_named(action): Override(CHOICES[action.words[1].lower()], action.login)
        for action, _ in view.stored.accepted("triage")
        if len(action.words) == 2
    }
    review = dismiss(reopen(result.review, reopened), dismissals)
    for job in view.stored.answer_jobs:
        # A round that began after the withdrawal knew of it. If it raised the finding anew, that stands.
        note = view.stored.writes.get(withdrawn_marker(job.id))
        is_news = note is None or round_.created_at < note.attempted_at
        if job.result and is_news and round_.head == job.head and may_withdraw(view, job):
            review = withdraw(review, job.result)
    proposal = revise(result.proposal, review, reopened)
    triage = amend(proposal, review, overrides, filed_issues(view), triage_approver(view.stored, round_))
    updated = ReviewResult(review, proposal, triage)
    return [] if updated == result else [SaveResult(round_.id, updated)]


def may_withdraw(view: View, job: Job[AnswerRecord]) -> bool:
    """A withdrawal counts only while its commit is the head, and not if a maintainer reopened the finding."""
    pull, answer = view.snapshot.pull, job.result
    if not (pull and answer and answer.verdict == "withdrawn"):
        return False
    return (pull.state, pull.head) == ("OPEN", job.head) and answer.finding_id not in reopenings(view.stored)


def note_withdrawals(view: View) -> list[Effect]:
    """Note when a withdrawal took effect, for its reply and for the approvals that follow."""
    return [
        SaveNote(withdrawn_marker(job.id))
        for job in view.stored.answer_jobs
        if job.result and withdrawn_marker(job.id) not in view.stored.writes and may_withdraw(view, job)
        if isinstance(state := latest_state(job.result.finding_id or "", view.stored.rounds), Closed)
        and state.argued_by
    ]
