"""Lists a repository's labels and issues, for issue triage.

GitHub's search is not used. Its index lags, its small rate limit would pause the whole installation, and a
query made from an issue's words could be steered to another repository.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from jkz.core.text import iso_time
from jkz.domain.issue_triage import Candidate, RepositoryLabel
from jkz.github.client import Session, timestamp

# How many of the most recently updated are read, at 100 a call. GitHub counts pull requests among them.
_MOST = {"open": 500, "closed": 300}
_MAX_LABELS = 1_000


def list_labels(session: Session) -> list[RepositoryLabel]:
    """Return the labels that can be applied."""
    return [
        RepositoryLabel(label["name"], label.get("description") or "")
        for label in islice(session.pages("/repos/{owner}/{name}/labels"), _MAX_LABELS)
        if not label.get("archived_at")
    ]


def list_candidates(session: Session) -> list[Candidate]:
    return [
        Candidate(issue["number"], issue["title"], issue.get("body") or "", state == "open")
        for state in _MOST
        for issue in _issues(session, state)
    ]


def list_updated(session: Session, since: float) -> dict[int, float]:
    """Map each open issue that has changed since then to when it was opened."""
    listed = _issues(session, "open", iso_time(since))
    return {issue["number"]: timestamp(issue["created_at"]) for issue in listed}


def _issues(session: Session, state: str, since: str | None = None) -> Iterator[Any]:
    path = "/repos/{owner}/{name}/issues{?state,sort,since}"
    listed = session.pages(path, state=state, sort="updated", since=since)
    return (issue for issue in islice(listed, _MOST[state]) if "pull_request" not in issue)
