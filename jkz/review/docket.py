"""The findings of one round: numbered, matched with earlier ones, and ruled on."""

from collections.abc import Sequence

from jkz.masking import MASK
from jkz.review.anchors import anchor_of
from jkz.review.answers import SEVERITIES, Claim, Ruling
from jkz.review.carry import carry, follow, has_returned
from jkz.review.citations import find, reindented
from jkz.review.history import History
from jkz.review.identity import fingerprint_of, likeness, same_fault
from jkz.review.record import ID_PREFIXES, MODEL_SOURCES, Citation, Closed, Finding, split_id
from jkz.review.rules import ruling_faults
from jkz.workspace.masked import MaskedCheckout


class Docket:
    def __init__(self, history: History, checkout: MaskedCheckout) -> None:
        self._round = history.rounds + 1
        self._checkout = checkout
        self.issued = dict(history.issued)
        self._open: dict[str, Finding] = {}
        self._closed: dict[str, Closed] = {}
        self._earlier: dict[str, Closed] = {}
        self._raised: set[str] = set()
        for closed in history.closed:
            finding = follow(closed.finding, checkout)
            if has_returned(closed, checkout):
                self._open[finding.id] = finding
            else:
                self._earlier[finding.id] = closed.model_copy(update={"finding": finding})
        for finding in history.open:
            if isinstance(carried := carry(finding, history, checkout), Closed):
                self._closed[finding.id] = carried
            else:
                self._open[finding.id] = carried

    @property
    def open(self) -> list[Finding]:
        findings = sorted(self._open.values(), key=lambda f: (_rank(f), split_id(f.id)[1]))
        return [f.model_copy(update={"anchor": anchor_of(f, self._checkout)}) for f in findings]

    @property
    def closed(self) -> list[Closed]:
        return list(self._closed.values())

    @property
    def earlier(self) -> list[Closed]:
        return list(self._earlier.values())

    @property
    def awaiting_ruling(self) -> list[Finding]:
        return [f for f in self.open if f.by_model and (f.blocking or f.id in self._raised)]

    def add(self, claim: Claim, source: str, fingerprint: str | None = None) -> Finding | None:
        """Open a finding, under its old id if it was raised before. None if a person has dismissed it."""
        finding = self._cited(claim, source, fingerprint or fingerprint_of(claim))
        if any(_clears(closed, finding) for closed in self._earlier.values()):
            return None
        return self._enter(finding, self._known(finding, absorbed=True))

    def rule(self, rulings: Sequence[Ruling]) -> None:
        # Downgrades last, lowest first: a lowered finding may merge with one that has had its ruling.
        for ruling in sorted(
            rulings, key=lambda r: (r.ruling == "DOWNGRADE", -_rank(self._open[r.finding_id]))
        ):
            finding = self._open[ruling.finding_id]
            # A ruling that could not be proved counts as confirming.
            if ruling.ruling == "CONFIRMED" or any(
                ruling_faults(ruling, finding, self._round, self._checkout)
            ):
                continue
            del self._open[finding.id]
            found = find(ruling.location, self._checkout) if ruling.location else None
            lower = None
            if ruling.ruling == "DOWNGRADE":
                lowered = finding.model_copy(update={"severity": ruling.severity})
                lowered = lowered.model_copy(update={"id": self._next_id(lowered)})
                lower = self._enter(lowered, self._known(lowered, absorbed=False))
            self._closed[finding.id] = Closed(
                finding=finding,
                ruling=ruling.ruling,
                reason=ruling.reason,
                location=found[0] if found else None,
                replaced_by=lower.id if lower else None,
                dismissed_by=None,
            )

    def _enter(self, finding: Finding, known: Finding | None) -> Finding:
        if known:
            standing = self._open.get(known.id)
            kept = known.model_dump(include={"id", "fingerprint", "first_round"})
            keeps_its_words = standing and standing.by_model and (standing.verified or not finding.verified)
            finding = standing if standing and keeps_its_words else finding.model_copy(update=kept)
        else:
            self.issued[finding.severity] = split_id(finding.id)[1]
        self._open[finding.id] = finding
        self._closed.pop(finding.id, None)
        self._earlier.pop(finding.id, None)
        self._raised.add(finding.id)
        return finding

    def _cited(self, claim: Claim, source: str, fingerprint: str) -> Finding:
        location, replacement = claim.location, None
        citation: Citation = "unverified"
        if location and (found := find(location, self._checkout)):
            location, citation = found
            if citation == "head" and claim.replacement is not None and MASK not in claim.replacement:
                replacement = reindented(claim.replacement, location, self._checkout)
        elif not location and not (claim.blocking and source in MODEL_SOURCES):
            citation = "none"
        return Finding(
            **claim.model_dump(include={"severity", "title", "evidence", "impact", "recommendation"}),
            location=location,
            replacement=replacement,
            id=self._next_id(claim),
            fingerprint=fingerprint,
            source=source,
            first_round=self._round,
            citation=citation,
            anchor=None,
        )

    def _next_id(self, claim: Claim) -> str:
        return f"{ID_PREFIXES[claim.severity]}{self.issued.get(claim.severity, 0) + 1}"

    def _known(self, new: Finding, absorbed: bool) -> Finding | None:
        """The finding that `new` repeats. With `absorbed`, that may be an open one of a higher severity."""
        ended = (closed.finding for closed in (*self._closed.values(), *self._earlier.values()))
        candidates = [
            *(
                f
                for f in self._open.values()
                if f.severity == new.severity or (absorbed and _rank(f) < _rank(new))
            ),
            *(f for f in ended if f.severity == new.severity),
        ]
        matches = [known for known in candidates if self._repeats(new, known)]
        return max(matches, key=lambda known: (known.id in self._open, likeness(new, known)), default=None)

    def _repeats(self, new: Finding, known: Finding) -> bool:
        # What one round says twice about the same lines, in other words, it means as two findings.
        if known.id in self._raised and new.by_model:
            return (new.severity, new.title, new.location) == (known.severity, known.title, known.location)
        return same_fault(new, known) and (new.severity == known.severity or known.verified)


def _clears(closed: Closed, new: Finding) -> bool:
    """Waving a nit through does not wave through a blocker on the same lines."""
    dismissed = closed.ruling == "DISMISSED" and (closed.finding.blocking or not new.blocking)
    return dismissed and (new.fingerprint == closed.finding.fingerprint or same_fault(new, closed.finding))


def _rank(finding: Finding) -> int:
    return SEVERITIES.index(finding.severity)
