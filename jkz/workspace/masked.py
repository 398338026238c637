"""A checkout as a model may see it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from jkz.masking import MASK, Masker, mask_private_keys, private_key_lines
from jkz.workspace.checkout import Change, Checkout, Side, is_binary
from jkz.workspace.diff import Line, added_lines
from jkz.workspace.objects import Entry
from jkz.workspace.patch import Row, rows

# Git cuts the heading of a hunk at this length.
_HEADING_LENGTH = 80


class MaskedCheckout:
    """A line is masked to the same text in a patch as in its whole file, so a quote from either fits."""

    def __init__(self, checkout: Checkout, earlier: Iterable[Checkout] = ()) -> None:
        """A secret in an `earlier` state of the change stays masked after it has left the diff."""
        self.unmasked = checkout
        self.base = checkout.base
        self.head = checkout.head
        self._earlier = earlier
        self._texts: dict[tuple[str, Side], str | None] = {}

    @cached_property
    def mask(self) -> Masker:
        keys = (line for text in self._key_files.values() for line in private_key_lines(text))
        changes = (change for checkout in (self.unmasked, *self._earlier) for change in checkout.changes)
        return Masker.for_changes(changes, also=keys)

    @cached_property
    def changes(self) -> list[Change]:
        changes = self.unmasked.changes
        edited = [change for change in changes if change.patch and change.old_blob]
        by_old_path = {change.old_path: change for change in edited}
        old_entries = self.unmasked.entries("base")
        masked = {}
        for entry, old_text in self.unmasked.read_many(old_entries[path] for path in by_old_path):
            change = by_old_path[entry.path]
            masked[change] = self._mask_change(change, old_text)
        return [masked.get(change) or self._mask_change(change, "") for change in changes]

    def entries(self) -> Mapping[str, Entry]:
        return self.unmasked.entries()

    def read(self, path: str, side: Side = "head") -> str | None:
        if (path, side) not in self._texts:
            text = self.unmasked.read(path, side)
            self._texts[path, side] = None if text is None else self.mask(text)
        return self._texts[path, side]

    def search(self, needle: str, entries: Iterable[Entry]) -> Iterator[tuple[str, Line]]:
        """The masked lines that contain `needle`, so that guessing at a secret reveals nothing."""
        pieces = needle.split(MASK)
        for entry, text in self.unmasked.read_many(entries):
            # Masking is the slow part, and most files can be ruled out without it.
            if all(piece in text for piece in pieces) and not is_binary(text):
                for number, line in enumerate(self.mask(text).split("\n"), 1):
                    if needle in line:
                        yield entry.path, Line(number, line.removesuffix("\r"))

    @cached_property
    def _key_files(self) -> dict[str | None, str]:
        """The changed blobs that hold a private key, which a hunk may show only the middle of."""
        old, new = self.unmasked.entries("base"), self.unmasked.entries("head")
        changes = [change for change in self.unmasked.changes if change.patch]
        entries = [old[change.old_path] for change in changes if change.old_blob]
        entries += [new[change.path] for change in changes if change.new_blob]
        return {
            entry.sha: text for entry, text in self.unmasked.read_many(entries) if private_key_lines(text)
        }

    def _mask_change(self, change: Change, old_text: str) -> Change:
        if not change.patch:
            return change
        old, new = self._without_keys(change.old_blob), self._without_keys(change.new_blob)
        headings = _Headings(old_text, old)
        patch_rows = list(rows(change.patch))
        texts = []
        for row in patch_rows:
            if row.marker.startswith("@"):
                texts.append(headings.whole_line(row))
            elif row.marker in ("+", " ") and new:
                texts.append(new[row.new - 1])
            elif row.marker == "-" and old:
                texts.append(old[row.old - 1])
            else:
                texts.append(row.text)
        masked = self.mask.mask_lines("\n".join(texts)).split("\n")
        patch = "".join(map(_render, patch_rows, masked))
        return replace(change, patch=patch, added=added_lines(patch))

    def _without_keys(self, blob: str | None) -> list[str]:
        """The blob's lines with its private keys masked, or nothing if it has none."""
        return mask_private_keys(self._key_files[blob]).split("\n") if blob in self._key_files else []


class _Headings:
    """Finds the line that a hunk's heading was cut from, since half a secret would not be recognised."""

    def __init__(self, old_text: str, without_keys: list[str]) -> None:
        self._lines = old_text.split("\n")
        self._shown = without_keys or self._lines
        self._searched = 0
        self._last = ""

    def whole_line(self, header: Row) -> str:
        # Like git, look back only as far as the previous hunk, and else keep its heading.
        above = range(min(header.old - 1, len(self._lines)) - 1, self._searched - 1, -1)
        self._searched = max(header.old - 1, 0)
        if not header.text:
            return ""
        found = next((index for index in above if self._lines[index].startswith(header.text)), None)
        if found is not None:
            self._last = self._shown[found]
        return self._last


def _render(row: Row, text: str) -> str:
    if row.marker.startswith("@"):
        return f"{row.marker}{text[:_HEADING_LENGTH]}".rstrip() + "\n"
    return f"{row.marker}{text}\n"
