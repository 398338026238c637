"""Which comments a pull request or issue should have."""

import hashlib
from collections.abc import Mapping

from jkz.domain.github import Comment
from jkz.domain.markers import REPORT_PREFIX, marked
from jkz.domain.reconcile.effects import (
    AdoptComment,
    DeleteComment,
    Effect,
    MinimizeComment,
    ResolveThread,
    WriteComment,
)
from jkz.domain.reconcile.threads import ended_threads
from jkz.domain.reconcile.triage import followup_writes
from jkz.domain.reconcile.unchanged import result_to_show
from jkz.domain.reconcile.view import View
from jkz.domain.render.report import OnGitHub, report_comments

_EMPTIED = "What was listed here has been dismissed, or has moved to the report."
# GitHub ends a request after ten seconds.
_MAX_ALONG = 10


def digest(body: str) -> str:
    return hashlib.sha256(body.strip().encode()).hexdigest()


def adopt_comments(view: View) -> list[Effect]:
    """Record the App's comments that GitHub shows but jkz has no id for. The oldest per marker wins."""
    orphans = {
        comment.marker: comment
        for comment in reversed(view.snapshot.comments)
        if not view.stored.created(comment.marker)
        # A writer could edit any comment of ours to look like a report that was never posted.
        and not (comment.edited and comment.marker.startswith(REPORT_PREFIX))
    }
    return [AdoptComment(comment) for comment in orphans.values()]


def post_extra_comments(view: View) -> list[Effect]:
    """Post the extra comments for findings and proposed follow-ups that do not fit in the report."""
    if not (parts := _report(view)):
        return []
    # After a dismissal the report may need fewer comments. Empty the spare ones, so they list no findings.
    pages = {
        marker: _EMPTIED
        for marker, write in view.stored.writes.items()
        if marker.startswith(f"{parts[0][0]}:") and write.github_id
    }
    return keep_posted(view, pages | dict(parts[1:]))


def post_report(view: View) -> list[Effect]:
    """Post the report after its extra comments, because approvals count from the moment it appears."""
    parts = _report(view)
    extras_posted = all(view.stored.created(marker) for marker, _ in parts[1:])
    if not (parts and extras_posted and keep_posted(view, dict(parts[:1]))):
        return []
    marker, text = parts[0]
    # GitHub limits the number of writes, so one request posts a report and hides what it makes outdated.
    tidying: list[MinimizeComment | ResolveThread] = [*_outdated(view, marker), *ended_threads(view)]
    along = () if view.report else tuple(tidying[:_MAX_ALONG])
    return [WriteComment(marker, marked(marker, text), None, along, view.pull.node_id)]


def _report(view: View) -> list[tuple[str, str]]:
    """Return (marker, text) for the current round's report, and then for each of its extra comments."""
    round_, result = view.round, view.result
    if not (round_ and result and (view.pull.state == "OPEN" or view.report)):
        return []
    refusals = {name: write.refusal for name, write in followup_writes(view).items() if write.refusal}
    result = result_to_show(view, result)
    texts = report_comments(result.review, result.triage, OnGitHub(view.snapshot.repository_url, refusals))
    marker = view.stored.report_marker(round_)
    return [(f"{marker}:{page}" if page else marker, text) for page, text in enumerate(texts)]


def tidy_comments(view: View) -> list[Effect]:
    """Delete duplicates, and minimize the reports before the latest."""
    reported = [round_ for round_ in view.stored.rounds if view.stored.report(round_)]
    duplicates = [DeleteComment(each) for each in view.snapshot.comments if _is_duplicate(view, each)]
    return [*duplicates, *(_outdated(view, view.stored.report_marker(reported[-1])) if reported else ())]


def _is_duplicate(view: View, comment: Comment) -> bool:
    write = view.stored.writes.get(comment.marker)
    return write is not None and write.github_id not in (None, comment.id)


def _outdated(view: View, latest: str) -> list[MinimizeComment]:
    return [
        MinimizeComment(comment.node_id)
        for comment in view.snapshot.comments
        if comment.marker.startswith(REPORT_PREFIX) and not comment.marker.startswith(latest)
        if not (comment.minimized or _is_duplicate(view, comment))
    ]


def post_if_changed(view: View, texts: Mapping[str, str], thread: int | None = None) -> list[Effect]:
    """Post or edit each comment, given by marker, unless jkz last wrote the same text."""
    if thread and not view.snapshot.thread(thread):
        return []
    effects: list[Effect] = []
    for marker, text in texts.items():
        body, write = marked(marker, text), view.stored.writes.get(marker)
        if not (write and write.digest == digest(body)):
            effects.append(WriteComment(marker, body, thread))
    return effects


def keep_posted(view: View, texts: Mapping[str, str]) -> list[Effect]:
    """Like `post_if_changed`, but also restore comments that someone with write access edited or deleted."""
    shown = {comment.id: digest(comment.body) for comment in view.snapshot.comments}
    effects: list[Effect] = []
    for marker, text in texts.items():
        body, write = marked(marker, text), view.stored.writes.get(marker)
        if not (write and write.github_id and digest(body) == write.digest == shown.get(write.github_id)):
            effects.append(WriteComment(marker, body))
    return effects
