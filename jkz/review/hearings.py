"""Which findings the Inspector rules on, and which batch it sees meanwhile."""

from collections.abc import Mapping, Sequence

from jkz.review.batches import Batch
from jkz.review.coverage import is_identical, withdrawn
from jkz.review.history import History
from jkz.review.record import Coverage, Finding
from jkz.workspace.checkout import Change

Hearing = tuple[Batch, list[Finding]]


def by_batch(
    batches: Sequence[Batch], awaiting: Sequence[Finding], raised_in: Mapping[str, int]
) -> list[Hearing]:
    """One for each batch. `raised_in` gives the batch that a finding came from, by its id."""
    hearings: list[Hearing] = [(batch, []) for batch in batches]
    by_path = {change.path: index for index, batch in enumerate(batches) for change in batch}
    for finding in awaiting:
        with_its_file = by_path.get(finding.location.path, 0) if finding.location else 0
        hearings[raised_in.get(finding.id, with_its_file)][1].append(finding)
    return hearings


def with_nothing_to_read(
    awaiting: list[Finding], changes: Sequence[Change], coverage: Sequence[Coverage], history: History
) -> list[Hearing]:
    if is_identical(changes, history.coverage):
        # The last rulings stand, unless the new base took a finding's lines away or made its test pass.
        ruled = {_standing(finding) for finding in history.open}
        awaiting = [finding for finding in awaiting if _standing(finding) not in ruled]
    remains = any(entry.status == "covered" for entry in coverage)
    needed = awaiting or (remains and withdrawn(coverage, history.coverage))
    return [((), awaiting)] if needed else []


def on_quick_route(hearings: Sequence[Hearing], round_: int) -> list[Hearing]:
    """An earlier blocking finding ends only by a ruling, and an unverified one may be imagined."""
    narrowed = (
        (batch, [f for f in findings if f.blocking and (f.first_round < round_ or not f.verified)])
        for batch, findings in hearings
    )
    return [(batch, findings) for batch, findings in narrowed if findings]


def _standing(finding: Finding) -> tuple[str, str, bool]:
    return finding.id, finding.citation, finding.test_state in ("passes", "undecided")
