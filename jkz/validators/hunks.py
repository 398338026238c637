"""The new side of a file's hunks: added lines among the unchanged ones that explain them."""

from collections.abc import Iterator
from typing import NamedTuple

from jkz.workspace.diff import FileDiff, Line
from jkz.workspace.patch import rows


class Hunk(NamedTuple):
    """`heading` is the line that git shows after `@@`, usually the enclosing class or function."""

    heading: str
    lines: list[Line]


def hunks_of(file: FileDiff) -> Iterator[Hunk]:
    if not file.patch and file.added:
        yield Hunk("", list(file.added))
    added = {line.number: line for line in file.added}
    hunk = Hunk("", [])
    for row in rows(file.patch):
        if row.marker.startswith("@@"):
            if hunk.lines:
                yield hunk
            hunk = Hunk(row.text, [])
        elif row.marker in ("+", " "):
            hunk.lines.append(added.get(row.new) or Line(row.new, row.text.removesuffix("\r")))
    if hunk.lines:
        yield hunk
