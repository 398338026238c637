"""A person's dismissal, entered in a finished review."""

from collections.abc import Mapping
from dataclasses import dataclass

from jkz.review.answers import verdict_for
from jkz.review.record import Closed, ReviewRecord


@dataclass(frozen=True)
class Dismissal:
    login: str
    reason: str


def dismiss(review: ReviewRecord, dismissals: Mapping[str, Dismissal]) -> ReviewRecord:
    """`dismissals` are by finding id."""
    findings = [finding for finding in review.findings if finding.id not in dismissals]
    dismissed = [
        Closed.of(finding, "DISMISSED", given.reason, dismissed_by=given.login)
        for finding in review.findings
        if (given := dismissals.get(finding.id))
    ]
    return review.model_copy(
        update={
            "findings": findings,
            "closed": [*review.closed, *dismissed],
            "verdict": verdict_for(findings),
        }
    )
