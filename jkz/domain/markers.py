"""Markers: the keys under which jkz stores its writes to GitHub.

A marker is also the hidden first line of a comment or issue, so that jkz can recognise its own. A *note* is a
marker that exists only in the database.
"""

import re
from collections.abc import Iterable

STATUS = "status"
# Note: the pull request was merged while its gate was open.
PASSED = "passed"
# Note: the pull request was merged under a green check that jkz had not managed to withdraw.
STALE_GREEN = "stale-green"
# Note: a webhook said that the pull request was opened, reopened, pushed to or marked ready.
PROPOSED = "proposed"
# The comment that tells an outside contributor what their pull request waits for.
WELCOME = "welcome"
# The one comment that triages an issue.
ISSUE_TRIAGE = "issue-triage"
# Note: the issue is new, so `issues.triage` applies to it.
OPENED = "opened"
# Notes: this version of the issue met the daily limit for strangers, and its reporter is told so.
SKIPPED_PREFIX, LIMIT_NOTICE = "skipped:", "limit-notice"
# Note: issue triage applied the label whose name follows, in lower case.
LABELLED_PREFIX = "labelled:"
PLAN_PREFIX = "plan:"
PREDATES_PREFIX = "predates:"
REPORT_PREFIX = "report:"
FOLLOWUP_PREFIX = "follow-up:"
FILED_PREFIX = "filed:"
REPLY_PREFIX = "reply:"
CLASSIFIED_PREFIX = "classified:"
_FINDING_PREFIX = "finding:"
FOLLOWUP_LABEL = "jkz:follow-up"

# Only the first line counts, and jkz always writes that itself, so quoted text cannot forge one.
_MARKER = re.compile(r"<!-- jkz:(\S+) -->")


def marked(marker: str, body: str) -> str:
    return f"<!-- jkz:{marker} -->\n{body}"


def marker_of(body: str) -> str | None:
    match = _MARKER.match(body)
    return match[1] if match else None


def report_marker(round_id: str) -> str:
    return f"{REPORT_PREFIX}{round_id}"


def unchanged_marker(round_id: str) -> str:
    """Note: this round changed nothing, so the report before it is its report too."""
    return f"unchanged:{round_id}"


def prepared_marker(round_id: str) -> str:
    """Note: the preparation of a toolchain that this round lacked has ended."""
    return f"prepared:{round_id}"


def followup_marker(pull: int, finding_id: str) -> str:
    return f"{FOLLOWUP_PREFIX}{pull}:{finding_id}"


def filed_marker(finding_id: str, place_digest: str) -> str:
    """A follow-up issue's second line. After a restore, the id alone may belong to another finding."""
    return f"{FILED_PREFIX}{finding_id}:{place_digest}"


def inline_marker(round_id: str) -> str:
    return f"inline:{round_id}"


def finding_marker(finding_id: str) -> str:
    return f"{_FINDING_PREFIX}{finding_id}"


def finding_marked(body: str) -> str | None:
    marker = marker_of(body) or ""
    return marker.removeprefix(_FINDING_PREFIX) if marker.startswith(_FINDING_PREFIX) else None


def withdrawn_marker(job_id: str) -> str:
    """Note: the finding that this answer withdraws has been closed."""
    return f"withdrawn:{job_id}"


def taken_marker(job_id: str, action_key: str) -> str:
    """Note: this request for a change is part of this job."""
    return f"taken:{job_id}:{action_key}"


def classified_marker(classification_id: str, comment_id: int) -> str:
    return f"{CLASSIFIED_PREFIX}{classification_id}:{comment_id}"


def resolved_marker(thread_id: str) -> str:
    """Note: jkz has resolved this thread. If a person unresolves it, jkz leaves it open."""
    return f"resolved:{thread_id}"


def local_followup_marker(fingerprint: str) -> str:
    """For a local review. It uses the fingerprint, because finding ids are stable only in a pull request."""
    return f"{FOLLOWUP_PREFIX}{fingerprint}"


def bypass_marker(update_id: int) -> str:
    return f"bypass:{update_id}"


def revert_marker(pull: int) -> str:
    return f"revert:{pull}"


def plan_marker(job_id: str) -> str:
    return f"{PLAN_PREFIX}{job_id}"


def fix_marker(job_id: str) -> str:
    return f"fix:{job_id}"


def diff_marker(commit: str, page: int) -> str:
    return f"diff:{commit}:{page}"


def announced_marker(job_id: str, commit: str) -> str:
    """Note: the notification about this job's held diff has been queued."""
    return f"announced:{job_id}:{commit}"


def run_marker(run_id: str) -> str:
    """The marker of the pull request that the run opens."""
    return f"run:{run_id}"


def sized_marker(job_id: str) -> str:
    """Note: this job's complexity label was applied. If a person changes the label, jkz leaves it alone."""
    return f"sized:{job_id}"


def labels_set_marker(job_id: str) -> str:
    """Note: the labels of this issue triage have been applied."""
    return f"labels-set:{job_id}"


def expired_override_marker(action_key: str) -> str:
    """Note: this override has expired. Returning to its commit does not bring it back."""
    return f"lapsed:{action_key}"


def consent_prefix(round_id: str) -> str:
    """Notes: the round's waiver, kept approval and owners' approvals. Each is dropped when it ends."""
    return f"grounds:{round_id}:"


def waived_prefix(round_id: str) -> str:
    return f"{consent_prefix(round_id)}waived:"


def kept_marker(round_id: str) -> str:
    return f"{consent_prefix(round_id)}kept"


def owners_marker(round_id: str, logins: Iterable[str]) -> str:
    """Note: some of the changed files need a code owner, and these of their owners have approved."""
    return f"{consent_prefix(round_id)}owners:{','.join(logins)}"


def owners_noted(round_id: str, markers: Iterable[str]) -> list[set[str]]:
    prefix = owners_marker(round_id, ())
    return [set(marker.removeprefix(prefix).split(",")) for marker in markers if marker.startswith(prefix)]


def predates_marker(head: str) -> str:
    """Note: the pull request is older than the installation, and waits unreviewed at this commit."""
    return f"{PREDATES_PREFIX}{head}"


def doubted_marker(head: str) -> str:
    """Note: this commit's green check was withdrawn only because GitHub could not be read."""
    return f"doubted:{head}"


def lapsed_confirmation_marker(token: str) -> str:
    """Note: this request was confirmed with the passphrase, but is no longer in effect."""
    # An expired override has the same prefix, but an action's key is never a token.
    return f"lapsed:{token}"
