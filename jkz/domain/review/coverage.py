"""Decides which changed files the models read in a round, and records why they do not read the others."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

from jkz.core.paths import is_lock_file, language_of
from jkz.core.text import counted
from jkz.domain.review.record import Coverage, ReviewRecord, Status
from jkz.domain.review.shown_patches import as_shown
from jkz.git.changes import MAX_FILE_BYTES, Change
from jkz.git.checkout import Checkout
from jkz.git.masked import MaskedCheckout
from jkz.git.views import LEFT_OUT, is_binary, is_data, may_be_data

_REASONS = {
    "unread": "too large or unreadable",
    "ignored": "ignored",
    "binary": "binary",
    "data": "of bulk data",
    "deleted": "deleted",
    "validators_only": "with agents off",
}
# Limits on characters of diff per round, within `JKZ_MAX_DIFF_CHARS`. The first is about 5,000 lines.
GENERATED_CHARS = 200_000
DATA_CHARS = 100_000
_NOT_TEXT = "it looks like text, but holds NUL bytes or is UTF-16 that cannot be read as such"
_TOO_LARGE = "it is too large to compare"
_LONG_LINE = "one of its lines is longer than `JKZ_BATCH_CHARS`"
_OVER_BUDGET = "the change is larger than `JKZ_MAX_DIFF_CHARS`"
_OVER_GENERATED = f"a round reads {GENERATED_CHARS:,} characters of vendored, minified and lock files"
_NOT_SCANNED = "too large to scan for secrets"
_ONLY_OUTPUTS = "only outputs and metadata changed"
_NO_OUTPUTS = "without outputs and metadata"
_NO_EMBEDDED = "without embedded data"
_GENERATED = re.compile(r"^vendor/|(?:^|/)node_modules/|\.min\.(?:js|css)$")
_SCRIPT = re.compile(r"\.(?:vb[as]?|wsf|hta|reg|inf|psd1|ahk|au3|asp)$", re.IGNORECASE)
_CONTROL = re.compile("[\x01-\x08\x0e-\x1a\x1c-\x1f\ufffd]")
_WIDE_ASCII = re.compile("(?:[\t-~]\0){4,}")
# A JSON file with a smaller patch than this always counts as code, not as data.
_SMALL_JSON = 20_000


def fits(patch: str, size: int) -> bool:
    """A patch can be split anywhere but inside a line."""
    return len(patch) <= size or max(map(len, patch.split("\n"))) <= size


def not_read_summary(review: ReviewRecord) -> str:
    """Say how many files no model read and why, and how many were read in part. Empty if all was read."""
    counts: Counter[str] = Counter(entry.status for entry in review.coverage)
    sentences = []
    if review.not_read:
        reasons = ", ".join(f"{counts[name]:,} {words}" for name, words in _REASONS.items() if counts[name])
        files = counted(len(review.coverage), "changed file")
        sentences.append(f"No model read {review.not_read:,} of {files}: {reasons}.")
    if in_part := sum(bool(entry.reason) for entry in review.coverage if entry.was_read):
        sentences.append(f"Notebook outputs or embedded data were left out of {counted(in_part, 'file')}.")
    return " ".join(sentences)


class FileKind(IntEnum):
    """The kinds of file, in the order in which they get their share of the budget."""

    OWN = 0
    GENERATED = 1
    DATA = 2


@dataclass(frozen=True)
class ChangedFiles:
    """The changed files, sorted by whether a model can and should read them."""

    # `changes` are the raw changes. `patches` maps each path to the patch that a model would be shown.
    changes: Sequence[Change]
    patches: Mapping[str, str]
    kinds: dict[str, FileKind]
    ignored: Collection[str]
    # Why a possibly executable file cannot be shown. One NUL in a comment makes git treat it as binary.
    unreadable: Mapping[str, str]


def classify_files(
    checkout: Checkout, ignored_paths: Collection[str], own: Collection[str] = ()
) -> ChangedFiles:
    """Classify the changed files. The `own` paths count as the project's code even if they look generated."""
    changes = [_whole_if_exposed(change, checkout, ignored_paths) for change in checkout.changes]
    ignored = {change.path for change in changes if _is_ignored(change, ignored_paths)}
    kinds = {change.path: FileKind.OWN if change.path in own else _kind(change) for change in changes}
    unreadable = {change.path: _NOT_TEXT for change in changes if _is_code_in_disguise(change)}
    entries = checkout.entries()
    doubtful = {
        c.path: c for c in changes if c.new_blob and c.path not in ignored and _needs_content_check(c)
    }
    small = (entries[path] for path in doubtful if entries[path].size <= MAX_FILE_BYTES)
    for entry, text in checkout.read_many(small):
        change = doubtful[entry.path]
        if is_binary(text):
            if _is_text_but_for_nuls(text) and not is_data(entry.path, text):
                unreadable[entry.path] = _NOT_TEXT
            continue
        if change.binary:
            unreadable[entry.path] = _TOO_LARGE
        if not is_lock_file(entry.path) and is_data(entry.path, text):
            kinds[entry.path] = FileKind.DATA
    patches = {change.path: change.patch for change in changes_as_shown(checkout, ignored_paths)}
    return ChangedFiles(changes, patches, kinds, ignored, unreadable)


def changes_as_shown(checkout: Checkout | MaskedCheckout, ignored_paths: Collection[str]) -> list[Change]:
    shown = []
    for plain in checkout.changes:
        change = _whole_if_exposed(plain, checkout, ignored_paths)
        skipped = change.binary or _is_ignored(change, ignored_paths)
        shown.append(change if skipped else as_shown(change, checkout, whole=change is not plain))
    return shown


def plan_coverage(
    files: ChangedFiles, earlier: Sequence[Coverage] | None, *, agents: bool, batch_size: int, budget: int
) -> list[Coverage]:
    """Decide which files to read. Own code and small patches get the budget first, so none is crowded out."""
    before = {entry.path: entry for entry in earlier or ()}
    identical = is_identical(files.changes, earlier)
    shares = {FileKind.OWN: budget, FileKind.GENERATED: GENERATED_CHARS, FileKind.DATA: DATA_CHARS}
    minified = (change.path for change in files.changes if _is_minified(change, batch_size))
    kinds = files.kinds | {path: max(files.kinds[path], FileKind.GENERATED) for path in minified}
    planned = {}
    for change in sorted(
        files.changes, key=lambda c: (c.status == "deleted", kinds[c.path], len(files.patches[c.path]))
    ):
        last = before[change.path] if _is_same_edit(change, before.get(change.path)) else None
        kind, patch = kinds[change.path], files.patches[change.path]
        cost = len(change.path) + len(patch)
        status: Status
        reason = None
        if change.path in files.ignored:
            status = "ignored"
        elif change.path in files.unreadable:
            status, reason = _not_shown(change, kind, files.unreadable[change.path])
        elif change.binary:
            status = "binary" if change.new_blob else "deleted"
        elif not agents:
            status = "validators_only"
        elif change.patch and not patch:
            status, reason = "data", _ONLY_OUTPUTS
        elif last and last.was_read:
            status, reason = "covered", last.reason
        elif last and last.status in ("unread", "data", "deleted") and identical:
            status, reason = last.status, last.reason
        elif not fits(patch, batch_size):
            status, reason = _not_shown(change, kind, _LONG_LINE)
        elif cost > min(budget, shares[kind]):
            over_share = kind == FileKind.GENERATED and cost > shares[kind]
            status, reason = _not_shown(change, kind, _OVER_GENERATED if over_share else _OVER_BUDGET)
        else:
            budget -= cost
            shares[kind] -= cost
            status, reason = "read", _omission_note(change)
        planned[change] = Coverage(
            path=change.path,
            old_blob=change.old_blob,
            new_blob=change.new_blob,
            patch_id=change.patch_id,
            status=status,
            reason=reason,
        )
    return [planned[change] for change in files.changes]


def mark_for_rereading(coverage: Sequence[Coverage]) -> list[Coverage]:
    return [e.model_copy(update={"status": "read"}) if e.status == "covered" else e for e in coverage]


def dropped_paths(coverage: Sequence[Coverage], earlier: Sequence[Coverage] | None) -> list[str]:
    """Return reviewed paths that are no longer in the change. The remaining files may depend on them."""
    paths = {entry.path for entry in coverage}
    return [entry.path for entry in earlier or () if entry.was_read and entry.path not in paths]


def is_identical(changes: Sequence[Change], earlier: Sequence[Coverage] | None) -> bool:
    """Whether the change is the same as in the last round, perhaps on another base."""
    if earlier is None or len(changes) != len(earlier):
        return False
    before = {entry.path: entry for entry in earlier}
    return all(_is_same_edit(change, before.get(change.path)) for change in changes)


def _is_same_edit(change: Change, entry: Coverage | None) -> bool:
    if entry is None or entry.patch_id != change.patch_id:
        return False
    # The same old blob with a different new blob is a different edit, even if the patch ids match.
    return entry.old_blob != change.old_blob or entry.new_blob == change.new_blob


def _not_shown(change: Change, kind: FileKind, reason: str) -> tuple[Status, str | None]:
    """Return the status of a file that cannot be shown. Deleted files and data do not block the gate."""
    if change.status == "deleted":
        return "deleted", None
    if kind == FileKind.DATA:
        return "data", _NOT_SCANNED if change.binary else None
    return "unread", reason


def _omission_note(change: Change) -> str | None:
    if change.new_view.cells is not None and change.patch:
        return _NO_OUTPUTS
    return _NO_EMBEDDED if any(LEFT_OUT in line.text for line in change.added) else None


def _is_ignored(change: Change, ignored_paths: Collection[str]) -> bool:
    """Both paths must be ignored, or a rename into an ignored folder would hide a change."""
    return change.path in ignored_paths and change.old_path in ignored_paths


def _whole_if_exposed(
    change: Change, checkout: Checkout | MaskedCheckout, ignored: Collection[str]
) -> Change:
    """Show a file whole if it leaves an ignored or generated path, where it may never have been read."""
    was, now = (path in ignored or _is_generated(path) for path in (change.old_path, change.path))
    exposed = (was and not now) or (change.old_path in ignored and change.path not in ignored)
    text = checkout.read(change.path) if exposed else None
    return change if text is None or is_binary(text) else change.with_all_lines_added(text)


def _is_generated(path: str) -> bool:
    return is_lock_file(path) or bool(_GENERATED.search(path))


def _is_minified(change: Change, batch_size: int) -> bool:
    """A line longer than a batch is not handwritten. Notebooks are exempt: such a line is a cell's output."""
    return change.new_view.cells is None and not fits(change.patch, batch_size)


def _kind(change: Change) -> FileKind:
    """Classify by path alone. A file that is not deleted becomes DATA only once its content is checked."""
    if _is_generated(change.path):
        return FileKind.GENERATED
    return FileKind.DATA if change.status == "deleted" and may_be_data(change.path) else FileKind.OWN


def _needs_content_check(change: Change) -> bool:
    small_json = change.path.endswith(".json") and len(change.patch) < _SMALL_JSON
    return change.binary or (may_be_data(change.path) and not small_json)


def _is_code_in_disguise(change: Change) -> bool:
    if not change.new_blob:
        return False
    language = language_of(change.path)
    # A shell and PHP execute raw bytes, so text that reads as Chinese in UTF-16 can hide a command.
    if language in ("bash", "php") and change.new_view.encoding.startswith("utf-16"):
        return True
    return change.binary and bool(language or _SCRIPT.search(change.path))


def _is_text_but_for_nuls(text: str) -> bool:
    # UTF-16 without a byte order mark has a NUL beside each ASCII character.
    wide = sum(map(len, _WIDE_ASCII.findall(text[:8000]))) > len(text[:8000]) // 2
    sample = text[:8000].replace("\0", "")
    few_controls = len(_CONTROL.findall(sample)) <= len(sample) // 100
    return sample.startswith("#!") or ("\n" in sample and (wide or few_controls))
