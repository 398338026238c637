"""`jkz triage`: propose, preview, ask, and file the follow-ups."""

import getpass
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from app.commands.records import Progress, RecordReader, check_writable, json_of, read_triage, write_files
from app.terminal import Json, ask_yes, say, show
from jkz.agents.steps.classify import run_triage
from jkz.core.errors import UsageError
from jkz.core.settings import load_settings
from jkz.core.text import counted, plain_title
from jkz.core.validation import InvalidError
from jkz.domain.markers import FOLLOWUP_LABEL, local_followup_marker
from jkz.domain.render.findings import MAX_TITLE, render_finding, render_issue
from jkz.domain.render.report import render_triage
from jkz.domain.review.record import ReviewRecord
from jkz.domain.review.triage import TriageRecord, amend
from jkz.github.credentials import load_personal_token
from jkz.github.followups import Followups
from jkz.llm.ask import Agents
from jkz.llm.backend import LocalRecorder


def triage(
    review_path: Annotated[Path, Argument(metavar="REVIEW.json")],
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Where to write. Default: beside the review.")
    ] = None,
    repo: Annotated[
        str | None, Option(metavar="OWNER/REPO", help="Create the follow-up issues there, with GITHUB_TOKEN.")
    ] = None,
    yes: Annotated[bool, Option("--yes", help="Approve without being asked.")] = False,
    as_json: Json = False,
) -> None:
    """Decide what to do about a stored review's findings.

    It asks for approval, and writes triage.json and triage.md.
    """
    settings, out = load_settings(os.environ), out or review_path.parent
    review = _read_review(review_path)
    check_writable(out)
    followups = None
    if repo is not None:
        followups = Followups(load_personal_token(settings, os.environ), repo)
    existing = followups.existing() if followups else {}
    proposal = _unfinished(out / "triage.json", review_path, review)
    agents = Agents(settings, Progress(), LocalRecorder(settings), language=review.language)
    proposal = proposal or run_triage(review, agents)

    record = _with_existing_issues(proposal, review, existing, None)
    # Store the triage before asking, so that an interruption does not waste the model's answer.
    _store(record, out)
    (say if as_json else show)(_preview(record, review))
    try:
        if not (yes or _is_approved(record, repo)):
            say("Not approved: the triage stays proposed, and nothing was created.")
            return
        record = _with_existing_issues(
            proposal, review, existing, followups.login if followups else _local_user()
        )
        if followups:
            for further in _file_followups(record, review, followups):
                record = further
        _report_outcome(record, followups)
    finally:
        say(_store(record, out))
        if as_json:
            print(json_of(record), end="")


def _read_review(path: Path) -> ReviewRecord:
    reader = RecordReader()
    try:
        review = reader.review(path)
    except InvalidError as error:
        raise InvalidError([f"The review is invalid: {error}"]) from None
    for what in reader.unchecked:
        say(f"Not checked: {what}.")
    return review


def _unfinished(path: Path, review_path: Path, review: ReviewRecord) -> TriageRecord | None:
    """Return a stored triage that was approved but still has follow-ups to file.

    It is reused because the model might decide differently if it were asked again.
    """
    with suppress(OSError, UsageError, InvalidError):
        # A newer review of the same commits may give the same ids to other findings.
        if path.stat().st_mtime_ns >= review_path.stat().st_mtime_ns:
            stored = read_triage(path, review)
            if stored.approved_by and stored.unfiled:
                say(f"Carrying on with the decisions in {path}. Delete it to have them made anew.")
                return stored
    return None


def _with_existing_issues(
    proposal: TriageRecord, review: ReviewRecord, existing: Mapping[str, int], approver: str | None
) -> TriageRecord:
    """Link findings to their follow-up issues. `existing` maps each marker to an issue number."""
    deferred = {entry.finding_id for entry in proposal.decisions if entry.decision == "DEFER"}
    issues = {
        finding.id: existing[marker]
        for finding in review.findings
        if (marker := local_followup_marker(finding.fingerprint)) in existing
        # A fingerprint stays the same when the severity rises, or when a rule warns about more lines. So an
        # old issue alone must not defer a blocking finding or a rule's warning.
        and (finding.id in deferred or (finding.by_model and not finding.blocking))
    }
    return amend(proposal, review, {}, issues, approver)


def _preview(record: TriageRecord, review: ReviewRecord) -> str:
    """Render the triage after the findings, because each follow-up issue will quote its finding."""
    findings = (render_finding(finding, review, None) for finding in review.findings)
    return "\n\n".join([*findings, render_triage(record)])


def _is_approved(record: TriageRecord, repository: str | None) -> bool:
    issues = f" and create {counted(len(record.unfiled), 'issue')} in {repository}"
    return ask_yes(f"Approve this triage{issues if repository and record.unfiled else ''}?")


def _file_followups(
    record: TriageRecord, review: ReviewRecord, followups: Followups
) -> Iterator[TriageRecord]:
    """Create the missing follow-up issues, and yield the updated triage after each."""
    findings = {finding.id: finding for finding in review.findings}
    # List the issues again, since the user may have taken a long time to answer.
    existing = followups.existing() if record.unfiled else {}
    for entry in record.unfiled:
        assert entry.followup, "validation gives every deferred finding a follow-up"
        finding = findings[entry.finding_id]
        if (marker := local_followup_marker(finding.fingerprint)) not in existing:
            title = plain_title(entry.followup.title, MAX_TITLE)
            # Leave out links to the code, as the commit may never be pushed.
            body = render_issue(entry.followup, finding, review, None, None)
            existing[marker] = followups.create(marker, title, body)
            say(f"Created {followups.repository}#{existing[marker]} for {finding.id}.")
        issues = {other.finding_id: other.issue for other in record.decisions if other.issue}
        record = amend(record, review, {}, issues | {finding.id: existing[marker]}, record.approved_by)
        yield record


def _report_outcome(record: TriageRecord, followups: Followups | None) -> None:
    if record.unfiled:
        say(
            f"{counted(len(record.unfiled), 'follow-up')} not filed, so the triage stays proposed. "
            "To file follow-ups, set GITHUB_TOKEN and run this again with --repo OWNER/REPO."
        )
    else:
        say("The triage is approved.")
    if followups and followups.unlabelled:
        say(f"GitHub left out the label {FOLLOWUP_LABEL}: {followups.login} may not set labels there.")


def _local_user() -> str:
    try:
        return getpass.getuser().strip() or "local"
    except (KeyError, OSError):
        # A container may run as a user without a name.
        return "local"


def _store(record: TriageRecord, out: Path) -> str:
    return write_files(out, {"triage.json": json_of(record), "triage.md": render_triage(record) + "\n"})
