"""Decides whether a round changed nothing, so that the report that is showing stays as its report."""

from jkz.domain.jobs import ReviewResult
from jkz.domain.markers import REPORT_PREFIX, report_marker, unchanged_marker
from jkz.domain.reconcile.effects import Effect, SaveNote
from jkz.domain.reconcile.view import View
from jkz.domain.review.history import dismissed_in, withdrawn_in


def note_unchanged(view: View) -> list[Effect]:
    """Approvals are ordered against a report, so it is kept only while the commit and its base stay."""
    round_, stored = view.round, view.stored
    if not (round_ and round_.result and view.pull.state == "OPEN") or stored.changed_nothing(round_):
        return []
    for each in reversed(stored.rounds):
        # A superseded round can mean that the head was another commit for a while.
        if not view.pull.is_at(each.head, each.base_ref, each.base_sha) or each.state == "superseded":
            break
        if each is not round_ and (report := stored.report(each)):
            is_same = each.result and _substance(each.result) == _substance(round_.result)
            stands = is_same and _is_showing(view, report.github_id)
            return [SaveNote(unchanged_marker(round_.id))] if stands else []
        # A report that jkz has tried to post may still appear.
        if any(marker.startswith(report_marker(each.id)) for marker in stored.writes):
            break
    return []


def result_to_show(view: View, current: ReviewResult) -> ReviewResult:
    """Return the earliest result that shares the report and says the same, so that it needs no edit."""
    if not (view.round and view.stored.changed_nothing(view.round)):
        return current
    sharing = (each.result for each in view.stored.rounds if view.stored.report(each) == view.report)
    now = _substance(current), _wording(current)
    return next((each for each in sharing if each and (_substance(each), _wording(each)) == now), current)


def _is_showing(view: View, comment_id: int | None) -> bool:
    """After a restore, GitHub may show a later report than jkz knows of."""
    reports = [comment for comment in view.snapshot.comments if comment.marker.startswith(REPORT_PREFIX)]
    # A report's extra comments can come after it, and their markers have a page number.
    first_pages = [comment for comment in reports if comment.marker.count(":") == 1]
    return any(comment.id == comment_id and not comment.minimized for comment in first_pages[-1:])


def _substance(result: ReviewResult) -> object:
    """Return what a person decides on. A round that changes any of it gets a new report."""
    review, triage = result.review, result.triage
    return (
        (review.commits, review.qa, review.agents, review.verdict, review.allowed, review.open_questions),
        [(f.id, f.severity, f.location, f.places, f.mark, f.test_state) for f in review.findings],
        [{each.finding.id for each in ended} for ended in (dismissed_in(review), withdrawn_in(review))],
        {entry.path: entry.was_read or entry.status for entry in review.coverage},
        [(entry.finding_id, entry.decision, entry.issue or entry.followup) for entry in triage.decisions],
    )


def _wording(result: ReviewResult) -> object:
    """Return the report's free text. If only this differs, the report is edited instead of posted anew."""
    review = result.review
    texts = [
        (f.title, f.evidence, f.impact, f.recommendation, f.replacement, f.confirmed) for f in review.findings
    ]
    rationales = [entry.rationale for entry in result.triage.decisions]
    return texts, rationales, review.summary, review.instruction_files, review.limitations, review.notes
