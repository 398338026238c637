"""Replaces secrets in text. The number of lines never changes, so line numbers stay true."""

import re
from collections.abc import Iterable, Iterator
from typing import Self

from jkz.validators.detectors.private_keys import find_private_keys
from jkz.validators.detectors.scan import find_in_file, find_in_lines
from jkz.validators.detectors.secret import MASK
from jkz.workspace.diff import FileDiff
from jkz.workspace.patch import rows

__all__ = ["MASK", "Masker", "mask", "mask_private_keys", "private_key_lines"]

# A shorter value would match too much ordinary text, and a longer one could make the search quadratic.
_SHORTEST_VALUE = 8
_LONGEST_VALUE = 4096
_WORD = re.compile(rf"\S{{{_SHORTEST_VALUE},}}")

_Span = tuple[int, int]


class Masker:
    """Masks what the detectors find, and also the given values wherever they appear."""

    def __init__(self, values: Iterable[str] = ()) -> None:
        self._values = {value for value in values if _SHORTEST_VALUE <= len(value) <= _LONGEST_VALUE}
        self._lengths: dict[str, set[int]] = {}
        for value in self._values:
            self._lengths.setdefault(value[:_SHORTEST_VALUE], set()).add(len(value))

    @classmethod
    def for_changes(cls, changes: Iterable[FileDiff], also: Iterable[str] = ()) -> Self:
        """Learn the secrets on the added, removed and context lines."""
        return cls([*also, *(value for change in changes for value in _values_in(change))])

    def __call__(self, text: str) -> str:
        return self.mask_lines(mask_private_keys(text))

    def mask_lines(self, text: str) -> str:
        """Everything but private keys. What becomes of a line depends on that line alone."""
        found = [(secret.start, secret.end) for secret in find_in_lines(text)]
        return _replace(text, [*found, *self._known_spans(text)])

    def _known_spans(self, text: str) -> Iterator[_Span]:
        """Look values up by their first characters, so the cost does not grow with their number."""
        for word in _WORD.finditer(text) if self._values else ():
            for start in range(word.start(), word.end() - _SHORTEST_VALUE + 1):
                for length in self._lengths.get(text[start : start + _SHORTEST_VALUE], ()):
                    if text[start : start + length] in self._values:
                        yield start, start + length


def mask(text: str) -> str:
    """Mask whatever can be recognised as a secret from the text alone."""
    return Masker()(text)


def mask_private_keys(text: str) -> str:
    return _replace(text, _private_key_spans(text))


def private_key_lines(text: str) -> list[str]:
    """The base64 lines of every private key in the text."""
    return [text[start:end] for start, end in _private_key_spans(text)]


def _private_key_spans(text: str) -> list[_Span]:
    return [(part.start, part.end) for key in find_private_keys(text) for part in key.body]


def _values_in(change: FileDiff) -> Iterator[str]:
    lines = list(rows(change.patch))
    old = "\n".join(row.text for row in lines if row.marker in (" ", "-"))
    new = "\n".join(row.text for row in lines if row.marker in (" ", "+"))
    for text in (old, new or "\n".join(line.text for line in change.added)):
        yield from private_key_lines(text)
        yield from (text[secret.start : secret.end] for secret in find_in_file(change.path, text))


def _replace(text: str, spans: Iterable[_Span]) -> str:
    pieces = []
    position = 0
    for start, end in sorted(spans):
        if start >= position:
            pieces += [text[position:start], MASK]
        position = max(position, end)
    return "".join([*pieces, text[position:]])
