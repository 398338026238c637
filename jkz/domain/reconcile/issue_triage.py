"""When an issue is triaged, and the comment and labels that follow from that."""

import re
from typing import NamedTuple

from jkz.core.digests import digest_of
from jkz.core.masking import mask
from jkz.domain.config import Config
from jkz.domain.issue_triage import IssueTriage
from jkz.domain.jobs import IssueTriageInput, Job, JobRequest
from jkz.domain.markers import (
    ISSUE_TRIAGE,
    LABELLED_PREFIX,
    LIMIT_NOTICE,
    OPENED,
    SKIPPED_PREFIX,
    labels_set_marker,
)
from jkz.domain.reconcile import effects
from jkz.domain.reconcile.comments import keep_posted
from jkz.domain.reconcile.issue_run import trusted_labels
from jkz.domain.reconcile.view import View
from jkz.domain.render.issue_triage import LIMIT_REACHED, render_issue_triage

# How often jkz triages one issue unasked. `/jkz triage` starts the count again.
MAX_UNASKED = 5
# How many triages strangers get in one repository in a UTC day.
DAILY_FOR_PERSON, DAILY_FOR_ALL = 5, 20
_TICKED = re.compile(r"\[[xX]\]")


class _Version(NamedTuple):
    """What a triage read, and which command asked for it. A job keeps this as its cache salt."""

    text: str
    answers: str
    command: str = ""

    @classmethod
    def of(cls, job: Job[IssueTriage]) -> "_Version":
        return cls(*job.cache_salt.split(":", 2))

    @property
    def salt(self) -> str:
        return ":".join(self)


def _version(view: View, command: str = "") -> _Version:
    """Ignore white space, ticked boxes and jkz's own comments, so that none of them starts a triage."""
    issue = view.issue
    answers = (each.text for each in view.snapshot.remarks if each.login == issue.author and each.by_person)
    texts = (f"{issue.title} {_TICKED.sub('[ ]', issue.body)}", " ".join(answers))
    text, answered = (digest_of(" ".join(each.split())) for each in texts)
    return _Version(text, answered, command)


def _jobs(view: View) -> tuple[Job[IssueTriage], ...]:
    return view.stored.jobs_of("issue-triage")


def _latest_finished(view: View) -> Job[IssueTriage] | None:
    return next((job for job in reversed(_jobs(view)) if job.result), None)


def _has_changed(view: View, job: Job[IssueTriage]) -> bool:
    """The reporter's comments count only while the triage waits for an answer."""
    then, now = _Version.of(job), _version(view)
    is_waiting = job.result is None or bool(job.result.missing)
    return now.text != then.text or (is_waiting and now.answers != then.answers)


def _skipped_marker(view: View) -> str:
    return SKIPPED_PREFIX + _version(view).salt


def is_due(view: View) -> bool:
    """Whether the issue is to be triaged now, without being asked."""
    issue, config, stored = view.snapshot.issue, view.snapshot.usable_config, view.stored
    if not (issue and issue.open and config.review.agents and view.snapshot.default_sha):
        return False
    jobs = _jobs(view)
    asked = [index for index, job in enumerate(jobs) if _Version.of(job).command]
    # A bot's issue, such as one of jkz's follow-ups, has no reporter who could answer.
    is_new = OPENED in stored.writes and not issue.author.endswith("[bot]")
    if not (asked or (config.issues.triage and is_new)) or (stored.run and stored.run.phase != "ended"):
        return False
    # Changes during a job wait for it, so a burst of edits costs one more triage.
    if jobs and (jobs[-1].state == "running" or not _has_changed(view, jobs[-1])):
        return False
    unasked = jobs[asked[-1] + 1 :] if asked else jobs
    return len(unasked) < MAX_UNASKED and _skipped_marker(view) not in stored.writes


def triage_job(view: View, config: Config, sha: str, command: str = "") -> JobRequest:
    issue, salt = view.issue, _version(view, command).salt
    inputs = IssueTriageInput(
        number=view.snapshot.number,
        reporter=issue.author,
        title=issue.title,
        body=issue.body,
        labels=trusted_labels(view),
        all_labels=tuple(issue.labels),
        discussion=view.discussion(writers_only=False),
        config=config,
    ).masked(mask)
    job_id = digest_of(view.subject.key, "issue-triage", len(_jobs(view)), salt)
    return JobRequest(job_id, sha, view.snapshot.default_branch, sha, salt, inputs, "issue-triage")


def schedule_triage(view: View) -> list[effects.Effect]:
    snapshot, author = view.snapshot, view.issue.author
    is_off = isinstance(snapshot.config, Config) and not snapshot.config.issues.triage
    if is_off and OPENED in view.stored.writes:
        # It must not count as new when the key is set later.
        return [effects.DropNote(OPENED)]
    # If it became due after people's access was read, another reconcile is on its way.
    if not (is_due(view) and author in view.looked_up and snapshot.default_sha):
        return []
    job = triage_job(view, snapshot.usable_config, snapshot.default_sha)
    if author in view.triagers:
        return [effects.ReplaceJob(None, job)]
    return [effects.TriageForStranger(job, author, _skipped_marker(view))]


def post_triage(view: View) -> list[effects.Effect]:
    """A failed job leaves the comment as it is. The reporter could do nothing about it."""
    job, jobs = _latest_finished(view), _jobs(view)
    if not view.issue.open:
        return []
    if job and job.result:
        is_outdated = _has_changed(view, job) and not (jobs[-1].state == "running" or is_due(view))
        text = render_issue_triage(
            job.result, view.snapshot.number, view.snapshot.repository_url, is_outdated
        )
        return keep_posted(view, {ISSUE_TRIAGE: text})
    return keep_posted(view, {ISSUE_TRIAGE: LIMIT_REACHED}) if LIMIT_NOTICE in view.stored.writes else []


def apply_labels(view: View) -> list[effects.Effect]:
    """Add each label that the issue has never had, so that one that a person removed stays removed."""
    job, issue = _latest_finished(view), view.issue
    if not (job and job.result and issue.open) or labels_set_marker(job.id) in view.stored.writes:
        return []
    had = {name.lower() for name in (*issue.labels, *issue.past_labels)}
    new = tuple(name for name in job.result.labels if name.lower() not in had)
    return [
        *(effects.SaveNote(LABELLED_PREFIX + name.lower()) for name in new),
        effects.SetLabels(new, (), labels_set_marker(job.id), only_existing=True),
    ]
