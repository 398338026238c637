"""Notes about unfinished work."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from jkz.validators.check import Hit, Rule
from jkz.workspace.diff import FileDiff

_MARKER = re.compile(r"\b(TODO|FIXME|HACK|XXX)\b(?!\.\w|[-/]X)")
_COMMENT = re.compile(r"#|(?<!:)//|/\*|<!--|(?:^|\s)--\s|\"\"\"|'''|^\s*(?:[*;%]|\.\. |REM )")
_OPENS_A_NOTE = re.compile(r"[\s*>\[\]-]*(?:TODO|FIXME|HACK|XXX)(?:\([^()]{0,80}\))?:")


def find(files: Sequence[FileDiff], worktree: Path | None) -> Iterator[Hit]:
    for file in files:
        for line in file.added:
            if marker := _marker(line.text):
                yield Hit(file.path, line, f"{marker} comment added")


def _marker(text: str) -> str | None:
    """A marker counts in a comment or as the start of a note, but not as a name such as `Status.TODO`."""
    first = _MARKER.search(text)
    if first is None:
        return None
    if _OPENS_A_NOTE.match(text):
        return first[1]
    comment = _COMMENT.search(text)
    inside = _MARKER.search(text, comment.end()) if comment else None
    return inside[1] if inside else None


RULE = Rule(
    name="todos",
    default="warn",
    title="Note about unfinished work",
    impact="Work that is recorded only in a comment tends to be forgotten.",
    recommendation="Finish the work, or track it in an issue.",
    find=find,
)
