"""Everything a round needs apart from the code, fixed when the round starts."""

from collections.abc import Sequence

from jkz.config import Config
from jkz.review.record import Finding, ReviewRecord
from jkz.strict import Strict


class LinkedIssue(Strict):
    number: int
    title: str
    body: str


class History(Strict):
    """The findings of the rounds before this one."""

    rounds: int = 0
    open: tuple[Finding, ...] = ()
    closed: tuple[Finding, ...] = ()

    @classmethod
    def of(cls, reviews: Sequence[ReviewRecord]) -> "History":
        if not reviews:
            return cls()
        known = {
            finding.id: finding
            for review in reviews
            for finding in [*(closed.finding for closed in review.closed), *review.findings]
        }
        still_open = tuple(known.pop(finding.id) for finding in reviews[-1].findings)
        return cls(rounds=reviews[-1].round, open=still_open, closed=tuple(known.values()))


class Brief(Strict):
    title: str
    body: str
    issues: tuple[LinkedIssue, ...] = ()
    config: Config
    history: History = History()

    @property
    def round(self) -> int:
        return self.history.rounds + 1
