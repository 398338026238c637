"""Which changed files the models read in a round."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from jkz.languages import language_of
from jkz.review.batches import fits
from jkz.review.record import Coverage, Status
from jkz.workspace.checkout import Change, Checkout, is_binary
from jkz.workspace.masked import MaskedCheckout

_NOT_TEXT = "it looks like text, but holds NUL bytes or is UTF-16"
_LONG_LINE = "one of its lines is longer than `JKZ_BATCH_CHARS`"
_OVER_BUDGET = "the change is larger than `JKZ_MAX_DIFF_CHARS`"
_CONTROL = re.compile("[\x01-\x08\x0e-\x1a\x1c-\x1f\ufffd]")


@dataclass(frozen=True)
class Files:
    """The changed files, sorted by whether a model can and should read them."""

    changes: Sequence[Change]
    ignored: Collection[str]
    # Binary to git, and yet a program may run them: one NUL in a comment is enough for that.
    disguised: Collection[str]


def sort_files(checkout: Checkout, ignored_paths: Collection[str]) -> Files:
    binaries = [change.path for change in checkout.changes if change.binary and change.new_blob]
    disguised = {path for path, text in checkout.small_files(binaries) if _is_text_but_for_nuls(text)}
    return Files(
        changes=to_show(checkout, ignored_paths),
        # Both names count, or a rename into an ignored folder would hide a change.
        ignored={c.path for c in checkout.changes if c.path in ignored_paths and c.old_path in ignored_paths},
        disguised=disguised | set(filter(language_of, binaries)),
    )


def to_show(checkout: Checkout | MaskedCheckout, ignored_paths: Collection[str]) -> list[Change]:
    """A file that moves out of an ignored place has never been read, so all of it is new."""
    shown = []
    for change in checkout.changes:
        arrives = change.old_path in ignored_paths and change.path not in ignored_paths
        text = checkout.read(change.path) if arrives else None
        shown.append(change if text is None or is_binary(text) else change.shown_whole(text))
    return shown


def plan_coverage(
    files: Files, earlier: Sequence[Coverage] | None, *, agents: bool, batch_size: int, budget: int
) -> list[Coverage]:
    """Fit the smallest patches first, so that one huge file cannot crowd out the rest."""
    before = {entry.path: entry for entry in earlier or ()}
    identical = is_identical(files.changes, earlier)
    planned = {}
    for change in sorted(files.changes, key=lambda change: len(change.patch)):
        last = before[change.path] if _is_same_edit(change, before.get(change.path)) else None
        status: Status
        reason = None
        if change.path in files.ignored:
            status = "ignored"
        elif change.binary:
            status, reason = ("unread", _NOT_TEXT) if change.path in files.disguised else ("binary", None)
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
    return [planned[change] for change in files.changes]


def read_again(coverage: Sequence[Coverage]) -> list[Coverage]:
    return [e.model_copy(update={"status": "read"}) if e.status == "covered" else e for e in coverage]


def withdrawn(coverage: Sequence[Coverage], earlier: Sequence[Coverage] | None) -> list[str]:
    """The files that were reviewed as part of the change and have left it. The rest may still need them."""
    paths = {entry.path for entry in coverage}
    return [
        entry.path
        for entry in earlier or ()
        if entry.status in ("read", "covered") and entry.path not in paths
    ]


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


def _is_text_but_for_nuls(text: str) -> bool:
    # UTF-16's byte order mark reads as two odd bytes, and a letter outside ASCII as up to two more.
    sample = text[:8000].removeprefix("\ufffd\ufffd").replace("\0", "")
    return sample.startswith("#!") or ("\n" in sample and len(_CONTROL.findall(sample)) <= len(sample) // 100)
