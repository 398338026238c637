"""Collects one round's findings: numbers them, matches them with earlier ones, and applies rulings."""

from collections.abc import Sequence

from jkz.core.roles import FINDING_ROLES
from jkz.domain.review import tracking
from jkz.domain.review.citations import anchor_of, find, suggestion_for
from jkz.domain.review.history import History
from jkz.domain.review.record import (
    ID_PREFIXES,
    SEVERITIES,
    Citation,
    Claim,
    Closed,
    Finding,
    Proof,
    Reproduction,
    Ruling,
    report_order,
    split_id,
)
from jkz.domain.review.rules import ruling_faults
from jkz.git.masked import MaskedCheckout


class FindingSet:
    def __init__(self, history: History, checkout: MaskedCheckout, change: str) -> None:
        """`change` is the id of the change under review."""
        self._last_change = history.change if history.change != change else None
        self._round = history.rounds + 1
        self._checkout = checkout
        self.issued = dict(history.issued)
        self._open: dict[str, Finding] = {}
        self._closed: dict[str, Closed] = {}
        self._earlier: dict[str, Closed] = {}
        # The source and the batch of each finding that was raised in this round, by id.
        self._raised: dict[str, tuple[str, int]] = {}
        # Claims dropped as rewordings of a dismissed finding, with that finding. The report mentions them.
        self.suppressed: list[tuple[Finding, Claim]] = []
        for closed in history.closed:
            finding = tracking.follow(closed.finding, checkout)
            if tracking.needs_reopening(closed, finding, checkout, change):
                self._open[finding.id] = finding
            elif closed.dismissed_by:
                is_gone = isinstance(tracking.carry(closed.finding, history, checkout), Closed)
                present_in = (closed.present_in or history.change) if is_gone else None
                self._keep_reopenable(closed, finding, present_in)
            elif closed.argued_by:
                self._keep_reopenable(closed, finding, present_in=None)
            else:
                self._earlier[finding.id] = closed.model_copy(update={"finding": finding})
        for finding in history.open:
            if isinstance(carried := tracking.carry(finding, history, checkout), Closed):
                self._closed[finding.id] = carried
            else:
                self._open[finding.id] = carried

    @property
    def open(self) -> list[Finding]:
        return sorted(self._open.values(), key=report_order)

    @property
    def closed(self) -> list[Closed]:
        return list(self._closed.values())

    @property
    def earlier(self) -> list[Closed]:
        return list(self._earlier.values())

    @property
    def awaiting_ruling(self) -> list[Finding]:
        return [f for f in self.open if f.by_model and (f.blocking or f.id in self._raised)]

    @property
    def to_retest(self) -> list[Finding]:
        fixed = [closed.finding for closed in (*self.closed, *self.earlier) if closed.ruling == "FIXED"]
        return [finding for finding in (*self.open, *fixed) if finding.reproduced]

    @property
    def test_paths(self) -> set[str]:
        return {test.path for finding in self._known if (test := finding.regression_test)}

    def record_test(self, finding: Finding, reproduction: Reproduction) -> None:
        """Record the result of a finding's test. A failing test reopens a closed finding."""
        finding = finding.model_copy(update={"reproduction": reproduction})
        if finding.id in self._open or finding.test_state == "fails":
            self._reopen(finding)
        elif closed := self._closed.get(finding.id):
            self._closed[finding.id] = closed.model_copy(update={"finding": finding})

    def close_as_fixed(self, finding_id: str, reason: str) -> None:
        finding = self._open.pop(finding_id)
        self._closed[finding_id] = Closed.of(finding, "FIXED", reason, present_in=self._last_change)

    def add(
        self,
        claim: Claim,
        source: str,
        fingerprint: str | None = None,
        places: tuple[str, ...] = (),
        batch: int = 0,
    ) -> Finding | None:
        """Open a finding, under its old id if it was raised before. Return None if a person dismissed it."""
        fingerprint = fingerprint or tracking.fingerprint_of(
            claim, {known.fingerprint for known in self._known}
        )
        finding = self._new_finding(claim, source, fingerprint).model_copy(update={"places": places})
        for closed in self.earlier:
            dismissed = closed.finding
            if closed.dismissed_by and tracking.is_covered_by_dismissal(finding, dismissed):
                if not finding.by_model:
                    kept = dismissed.model_dump(include={"id", "first_round"})
                    self._keep_reopenable(closed, finding.model_copy(update=kept), present_in=None)
                elif claim.title != dismissed.title:
                    self.suppressed.append((dismissed, claim))
                return None
        # A repeat at a lower severity also merges into the open finding.
        more_severe = [
            known for known in self._open.values() if known.verified and _rank(known) < _rank(finding)
        ]
        return self._open_finding(finding, [*more_severe, *self._peers(finding)], batch)

    def rule(self, rulings: Sequence[Ruling]) -> None:
        # Apply downgrades late, mildest first: a downgraded finding may merge into one already ruled on.
        for ruling in sorted(
            (r for r in rulings if r.ruling != "UPGRADE"),
            key=lambda r: (r.ruling == "DOWNGRADE", -_rank(self._open[r.finding_id])),
        ):
            finding = self._open[ruling.finding_id]
            # Giving an earlier finding a new id would detach it from its triage and its follow-up issue.
            keeps_id = not finding.blocking and finding.first_round < self._round
            if ruling.ruling == "CONFIRMED" or (ruling.ruling == "DOWNGRADE" and keeps_id):
                self._open[finding.id] = finding.model_copy(update={"confirmed": True})
                continue
            # A ruling that could not be proved leaves the finding as it is.
            if any(ruling_faults(ruling, finding, self._round, self._checkout)):
                continue
            del self._open[finding.id]
            found = find(ruling.location, self._checkout) if ruling.location else None
            lower = None
            if ruling.ruling == "DOWNGRADE":
                lowered = finding.model_copy(update={"severity": ruling.severity, "confirmed": True})
                lowered = lowered.model_copy(update={"id": self._next_id(lowered)})
                batch = self._raised.get(finding.id, (None, 0))[1]
                lower = self._open_finding(lowered, self._peers(lowered), batch)
            self._closed[finding.id] = Closed.of(
                finding,
                ruling.ruling,
                ruling.reason,
                location=Proof(**dict(found[0]), side=found[1]) if found else None,
                replaced_by=lower.id if lower else None,
                present_in=self._last_change if ruling.ruling == "FIXED" else None,
            )
        upgrades = (ruling for ruling in rulings if ruling.ruling == "UPGRADE")
        for ruling in sorted(upgrades, key=lambda r: _rank(self._open[r.finding_id])):
            self._upgrade(ruling)

    def _upgrade(self, ruling: Ruling) -> None:
        """Give the finding a new severity and id. Nobody has seen the old id, so it needs no closed entry."""
        finding = self._open[ruling.finding_id].model_copy(update={"confirmed": True})
        was_lowered = any(closed.replaced_by == finding.id for closed in self.closed)
        if was_lowered or any(ruling_faults(ruling, finding, self._round, self._checkout)):
            self._open[finding.id] = finding
            return
        del self._open[finding.id]
        raised = finding.model_copy(update={"severity": ruling.severity, "raised_from": finding.severity})
        # One model alone says that it blocks, so it awaits a ruling like any other new blocking finding.
        update = {"id": self._next_id(raised), "confirmed": raised.blocking == finding.blocking}
        batch = self._raised.get(finding.id, (None, 0))[1]
        self._open_finding(raised.model_copy(update=update), self._peers(raised), batch)

    @property
    def _known(self) -> list[Finding]:
        return [*self._open.values(), *(closed.finding for closed in (*self.closed, *self.earlier))]

    def _keep_reopenable(self, closed: Closed, finding: Finding, present_in: str | None) -> None:
        """Update a closed finding for this commit now, since reopening it happens without a checkout."""
        finding = finding.model_copy(update={"anchor": anchor_of(finding, self._checkout)})
        self._earlier[finding.id] = closed.model_copy(update={"finding": finding, "present_in": present_in})

    def _peers(self, finding: Finding) -> list[Finding]:
        """Return the findings whose id this one could reuse. Under a dismissed id it would be hidden."""
        dismissed = {closed.finding.id for closed in self._earlier.values() if closed.dismissed_by}
        return [f for f in self._known if f.severity == finding.severity and f.id not in dismissed]

    def _open_finding(self, finding: Finding, candidates: Sequence[Finding], batch: int) -> Finding:
        """Open the finding under the id of the candidate that it repeats, or else as a new one."""
        repeated = [known for known in candidates if self._repeats(finding, known, batch)]
        known = max(
            repeated,
            key=lambda known: (known.id in self._open, tracking.similarity(finding, known)),
            default=None,
        )
        source = finding.source
        if known is None:
            self.issued[finding.severity] = split_id(finding.id)[1]
        elif known.id in self._open and known.by_model and (known.verified or not finding.verified):
            # Keep the wording stable across rounds, unless only the new wording has a verified quote.
            finding = known
        else:
            kept = known.model_dump(include={"id", "fingerprint", "first_round"})
            # Keep the test, unless it passes: a finding that is raised despite that needs a new test.
            if known.test_state not in (None, "passes"):
                kept["reproduction"] = known.reproduction
            finding = finding.model_copy(update=kept)
        self._reopen(finding)
        self._raised[finding.id] = source, batch
        return finding

    def _reopen(self, finding: Finding) -> None:
        self._open[finding.id] = finding
        self._closed.pop(finding.id, None)
        self._earlier.pop(finding.id, None)

    def _repeats(self, new: Finding, known: Finding, batch: int) -> bool:
        # Two differently worded claims in one answer are two findings, even on the same lines. Batches do not
        # see each other's answers, so two of them can report one fault.
        if new.by_model and self._raised.get(known.id) == (new.source, batch):
            return (new.severity, new.title, new.location) == (known.severity, known.title, known.location)
        return tracking.same_fault(new, known)

    def _new_finding(self, claim: Claim, source: str, fingerprint: str) -> Finding:
        location, replacement, setting = claim.location, None, None
        citation: Citation = "unverified"
        if location and (found := find(location, self._checkout)):
            location, citation = found
            setting = tracking.surroundings_of(location, self._checkout, found[1])
            if citation == "head" and claim.replacement is not None:
                replacement = suggestion_for(claim.replacement, location, self._checkout)
        elif not location and not (claim.blocking and source in FINDING_ROLES):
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
            setting=setting,
            anchor=None,
        )

    def _next_id(self, claim: Claim) -> str:
        return f"{ID_PREFIXES[claim.severity]}{self.issued.get(claim.severity, 0) + 1}"


def _rank(finding: Finding) -> int:
    return SEVERITIES.index(finding.severity)
