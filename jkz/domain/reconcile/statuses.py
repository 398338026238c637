"""Stores what is shown elsewhere: a title and state on jkz's pages, and a status on each linked issue."""

from jkz.core.text import short
from jkz.domain.notifications import one_line
from jkz.domain.reconcile.effects import Effect, SaveLink, SaveTitleAndState
from jkz.domain.reconcile.view import View
from jkz.domain.stored_state import PullState, TitleAndState

# GitHub's own limit.
_MAX_TITLE = 256
_STATES: dict[str, PullState] = {"OPEN": "open", "MERGED": "merged", "CLOSED": "closed"}


def update_title_and_state(view: View) -> list[Effect]:
    pull, issue = view.snapshot.pull, view.snapshot.issue
    if pull:
        title, state = pull.title, _STATES[pull.state]
    elif issue:
        title, state = issue.title, "open" if issue.open else "closed"
    else:
        return []
    current = TitleAndState(one_line(title, _MAX_TITLE), state)
    closed_at = None if state == "open" else (pull and pull.merged_at) or view.now
    return [] if current == view.stored.title_and_state else [SaveTitleAndState(current, closed_at)]


def update_links(view: View) -> list[Effect]:
    """Store this pull request's status for each issue that it closes."""
    # Until a review is allowed, a stranger's "Fixes" must not make jkz write on any issue.
    if not view.stored.rounds:
        return []
    statuses = {issue: "No longer closes this issue." for issue, _ in view.stored.links}
    statuses |= {issue.number: _status(view) for issue in view.pull.issues}
    return [
        SaveLink(issue, text)
        for issue, text in statuses.items()
        if view.stored.links.get((issue, view.snapshot.number)) != text
    ]


def _status(view: View) -> str:
    if view.pull.state != "OPEN":
        return "Merged." if view.pull.state == "MERGED" else "Closed without merging."
    report = f" [Report for `{short(view.pull.head)}`]({view.report.url})" if view.report else ""
    return f"{view.gate.title}.{report}"
