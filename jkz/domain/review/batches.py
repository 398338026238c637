"""Splits a change into batches, one for each call to a model, and assigns the findings to rule on to them."""

from collections.abc import Iterator, Mapping, Sequence

from jkz.core.text import pack
from jkz.domain.review.coverage import dropped_paths, is_identical
from jkz.domain.review.history import History
from jkz.domain.review.record import Coverage, Finding
from jkz.git.changes import Change
from jkz.git.diff import Row, render_hunk, rows

# The changes that go into one model call. A large file is split into changes with some hunks each.
Batch = tuple[Change, ...]
# A batch, and the findings that the Inspector rules on with it.
InspectionBatch = tuple[Batch, list[Finding]]
# Room for the line that names a file.
_HEADER = 60
# The most earlier non-blocking findings in one call. They pile up, and a smaller diff batch drops none.
MAX_CARRIED = 20


def plan_batches(changes: Sequence[Change], size: int) -> list[Batch]:
    """Split the changes into batches in path order, which keeps a folder's files together."""
    parts = [part for change in changes for part in _split(change, size)]
    return list(map(tuple, pack(parts, size, lambda part: _HEADER + len(part.path) + len(part.patch))))


def _split(change: Change, size: int) -> Iterator[Change]:
    if len(change.patch) <= size or "@@ " not in change.patch:
        yield change
        return
    # Every part repeats the notes above the first hunk.
    start = ("\n" + change.patch).index("\n@@ ")
    notes, patch = change.patch[:start], change.patch[start:]
    # A hunk is cut only if it does not fit into a batch by itself.
    pieces = [piece for hunk in _hunks(patch) for piece in pack(hunk, size, _row_size)]
    for hunks in pack(pieces, size + _HEADER, lambda hunk: _HEADER + sum(map(_row_size, hunk))):
        yield change.with_patch(notes + "".join(map(render_hunk, hunks)))


def _hunks(patch: str) -> list[list[Row]]:
    hunks: list[list[Row]] = []
    for row in rows(patch):
        if row.marker.startswith("@"):
            hunks.append([])
        else:
            hunks[-1].append(row)
    return hunks


def _row_size(row: Row) -> int:
    return len(row.text) + 2


def by_batch(
    batches: Sequence[Batch], awaiting: Sequence[Finding], raised_in: Mapping[str, int]
) -> list[InspectionBatch]:
    """Assign each finding to the batch that it was raised in (`raised_in`, by id), or else to its file's."""
    inspections: list[InspectionBatch] = [(batch, []) for batch in batches]
    by_path = {change.path: index for index, batch in enumerate(batches) for change in batch}
    for finding in awaiting:
        with_its_file = by_path.get(finding.location.path, 0) if finding.location else 0
        inspections[raised_in.get(finding.id, with_its_file)][1].append(finding)
    return inspections


def without_diff(
    awaiting: list[Finding], changes: Sequence[Change], coverage: Sequence[Coverage], history: History
) -> list[InspectionBatch]:
    """Return what to ask the Inspector in a round that reads no file."""
    if is_identical(changes, history.coverage):
        # The last rulings still hold, unless the new base removed a finding's lines or made its test pass.
        ruled = {_ruling_basis(finding) for finding in history.open}
        awaiting = [finding for finding in awaiting if _ruling_basis(finding) not in ruled]
    remains = any(entry.status == "covered" for entry in coverage)
    needed = awaiting or (remains and dropped_paths(coverage, history.coverage))
    return [((), awaiting)] if needed else []


def on_quick_route(inspections: Sequence[InspectionBatch], round_: int) -> list[InspectionBatch]:
    """Keep only earlier findings, which a push may have fixed, and blocking ones with no verified quote."""
    narrowed = (
        (batch, [f for f in findings if f.first_round < round_ or (f.blocking and not f.verified)])
        for batch, findings in inspections
    )
    return [(batch, findings) for batch, findings in narrowed if findings]


def limit_carried(inspections: Sequence[InspectionBatch], round_: int) -> list[InspectionBatch]:
    """Move earlier non-blocking findings beyond MAX_CARRIED into further batches that have no diff."""
    limited: list[InspectionBatch] = []
    for batch, findings in inspections:
        rest = [f for f in findings if f.first_round < round_ and not f.blocking][MAX_CARRIED:]
        later = {finding.id for finding in rest}
        limited.append((batch, [finding for finding in findings if finding.id not in later]))
        limited += [((), rest[start : start + MAX_CARRIED]) for start in range(0, len(rest), MAX_CARRIED)]
    return limited


def _ruling_basis(finding: Finding) -> tuple[str, str, bool, bool]:
    has_passing_test = finding.reproduction is not None and finding.reproduction.passed
    return finding.id, finding.citation, finding.test_state in ("passes", "undecided"), has_passing_test
