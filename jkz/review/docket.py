"""The findings of one round: carried over, numbered, and ruled on."""

import re
from collections.abc import Sequence

from jkz.masking import MASK
from jkz.review.answers import SEVERITIES, Claim, Ruling
from jkz.review.brief import History
from jkz.review.citations import find, find_at, quoted_lines
from jkz.review.record import ID_PREFIXES, MODEL_SOURCES, Citation, Closed, Finding, split_id
from jkz.review.rules import ruling_faults
from jkz.workspace.masked import MaskedCheckout


class Docket:
    def __init__(self, history: History, checkout: MaskedCheckout) -> None:
        self._round = history.rounds + 1
        self._checkout = checkout
        self._known = {finding.id: finding for finding in (*history.open, *history.closed)}
        self._open: dict[str, Finding] = {}
        self._closed: dict[str, Closed] = {}
        self._raised: set[str] = set()
        for finding in history.open:
            self._carry(finding)

    @property
    def open(self) -> list[Finding]:
        return sorted(self._open.values(), key=lambda f: (_rank(f), split_id(f.id)[1]))

    @property
    def closed(self) -> list[Closed]:
        return list(self._closed.values())

    @property
    def awaiting_ruling(self) -> list[Finding]:
        return [f for f in self.open if f.by_model and (f.blocking or f.id in self._raised)]

    def add(self, claim: Claim, source: str) -> Finding:
        """Open a finding, under its old id if it was raised before."""
        finding = self._cited(claim, source)
        if earlier := self._earlier(finding):
            standing = self._open.get(earlier.id)
            finding = (
                standing
                if standing and (standing.verified or not finding.verified)
                else finding.model_copy(update={"id": earlier.id, "first_round": earlier.first_round})
            )
        self._known[finding.id] = self._open[finding.id] = finding
        self._closed.pop(finding.id, None)
        self._raised.add(finding.id)
        return finding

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
            lower = finding.model_copy(update={"severity": ruling.severity})
            self._closed[finding.id] = Closed(
                finding=finding,
                ruling=ruling.ruling,
                reason=ruling.reason,
                location=found[0] if found else None,
                replaced_by=self.add(lower, finding.source).id if ruling.ruling == "DOWNGRADE" else None,
            )

    def _carry(self, finding: Finding) -> None:
        if not finding.by_model:
            # Computed afresh: it reopens if its check fires again.
            self._end(finding, "The check no longer finds it.")
        elif finding.citation == "unverified":
            self._open[finding.id] = finding
        elif finding.location:
            at_head = find_at(finding.location, self._checkout, "head")
            at_base = (
                find_at(finding.location, self._checkout, "base") if finding.citation == "base" else None
            )
            if at_base and (finding.blocking or not at_head):
                self._open[finding.id] = finding.model_copy(update={"location": at_base})
            elif at_head and finding.citation != "base":
                self._open[finding.id] = finding.model_copy(update={"location": at_head, "citation": "head"})
            elif finding.blocking:
                self._open[finding.id] = finding.model_copy(update={"citation": "gone", "replacement": None})
            else:
                self._end(finding, "The lines it was about have changed.")

    def _end(self, finding: Finding, reason: str) -> None:
        self._closed[finding.id] = Closed(
            finding=finding, ruling="FIXED", reason=reason, location=None, replaced_by=None
        )

    def _cited(self, claim: Claim, source: str) -> Finding:
        location = claim.location
        citation: Citation = "unverified"
        if location and (found := find(location, self._checkout)):
            location, citation = found
        elif not location and not (claim.blocking and source in MODEL_SOURCES):
            citation = "none"
        replaceable = citation == "head" and MASK not in (claim.replacement or "")
        used = [number for severity, number in map(split_id, self._known) if severity == claim.severity]
        return Finding(
            **claim.model_dump(include={"severity", "title", "evidence", "impact", "recommendation"}),
            location=location,
            replacement=claim.replacement if replaceable else None,
            id=f"{ID_PREFIXES[claim.severity]}{max(used, default=0) + 1}",
            source=source,
            first_round=self._round,
            citation=citation,
        )

    def _earlier(self, new: Finding) -> Finding | None:
        candidates = [self._open.get(finding_id, known) for finding_id, known in self._known.items()]
        matches = [earlier for earlier in candidates if self._same(new, earlier)]
        return max(
            matches, key=lambda earlier: (_likeness(new, earlier), earlier.id in self._open), default=None
        )

    def _same(self, new: Finding, earlier: Finding) -> bool:
        """In doubt they differ: a finding shown twice does less harm than one swallowed by another."""
        if _kind(new) != _kind(earlier):
            return False
        if earlier.id in self._raised:
            return (new.title, new.location) == (earlier.title, earlier.location)
        alike = _likeness(new, earlier) >= 0.5
        if earlier.id in self._open and earlier.verified and new.verified:
            return alike and _line(new) == _line(earlier)
        if new.location and _quote(new) == _quote(earlier):
            return alike
        return new.title == earlier.title and (new.by_model or not new.location)


def _rank(finding: Finding) -> int:
    return SEVERITIES.index(finding.severity)


def _kind(finding: Finding) -> tuple[str, str | None, str | None]:
    path = finding.location.path if finding.location else None
    return finding.severity, None if finding.by_model else finding.source, path


def _line(finding: Finding) -> int | None:
    return finding.location.line if finding.location else None


def _quote(finding: Finding) -> list[str] | None:
    return quoted_lines(finding.location.quote) if finding.location else None


def _likeness(one: Finding, other: Finding) -> float:
    """The share of words that two titles have in common."""
    words, others = (set(re.findall(r"\w+", finding.title.casefold())) for finding in (one, other))
    return 1.0 if one.title == other.title else len(words & others) / (len(words | others) or 1)
