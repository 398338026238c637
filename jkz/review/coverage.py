"""Which changed files the models read in a round."""

from collections.abc import Collection, Sequence

from jkz.languages import language_of
from jkz.review.batches import fits
from jkz.review.record import Coverage, Status
from jkz.workspace.checkout import Change

_NOT_TEXT = "it is named like source code, but holds NUL bytes or is UTF-16"
_LONG_LINE = "one of its lines is longer than `JKZ_BATCH_CHARS`"
_OVER_BUDGET = "the change is larger than `JKZ_MAX_DIFF_CHARS`"


def plan_coverage(
    changes: Sequence[Change],
    earlier: Sequence[Coverage] | None,
    ignored: Collection[str],
    *,
    agents: bool,
    batch_size: int,
    budget: int,
) -> list[Coverage]:
    """Fit the smallest patches first, so that one huge file cannot crowd out the rest."""
    before = {entry.path: entry for entry in earlier or ()}
    identical = is_identical(changes, earlier)
    planned = {}
    for change in sorted(changes, key=lambda change: len(change.patch)):
        last = before[change.path] if _is_same_edit(change, before.get(change.path)) else None
        status: Status
        reason = None
        # Both names count, or a rename into an ignored folder would hide a change.
        if change.path in ignored and change.old_path in ignored:
            status = "ignored"
        elif change.binary:
            # One NUL in a comment is enough for git to call a program binary.
            status, reason = ("unread", _NOT_TEXT) if language_of(change.path) else ("binary", None)
        elif not agents:
            status = "validators_only"
        elif last and last.status in ("read", "covered"):
            status = "covered"
        elif last and last.status == "unread" and identical:
            status, reason = "unread", last.reason
        elif not fits(change.patch, batch_size):
            status, reason = "unread", _LONG_LINE
        else:
            budget -= len(change.path) + len(change.patch)
            status, reason = ("read", None) if budget >= 0 else ("unread", _OVER_BUDGET)
        planned[change] = Coverage(
            path=change.path,
            old_blob=change.old_blob,
            new_blob=change.new_blob,
            patch_id=change.patch_id,
            status=status,
            reason=reason,
        )
    return [planned[change] for change in changes]


def is_identical(changes: Sequence[Change], earlier: Sequence[Coverage] | None) -> bool:
    """Whether this is the change of the last round again, perhaps on another base."""
    if earlier is None or len(changes) != len(earlier):
        return False
    before = {entry.path: entry for entry in earlier}
    return all(_is_same_edit(change, before.get(change.path)) for change in changes)


def _is_same_edit(change: Change, entry: Coverage | None) -> bool:
    if entry is None or entry.patch_id != change.patch_id:
        return False
    # From one old file to another new one is another edit, however alike the patches look.
    return entry.old_blob != change.old_blob or entry.new_blob == change.new_blob
