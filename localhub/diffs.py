"""A pull request's diff: its files and their hunks."""

import functools
import re
from dataclasses import dataclass

from localhub.git import BareRepository
from localhub.model import Side

# GitHub lists no more files than this.
MAX_FILES = 3000
STATUSES = {"A": "added", "D": "removed", "M": "modified", "R": "renamed", "T": "changed"}

_HEADER = re.compile(r"^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@", re.M)


@dataclass(frozen=True)
class Row:
    """A line of a patch."""

    text: str
    # The index of the row that heads its hunk.
    hunk: int
    # Its number in each version of the file that has it.
    lines: dict[Side, int]


@dataclass(frozen=True)
class FileChange:
    path: str
    old_path: str
    status: str
    blobs: dict[Side, str]
    rows: list[Row]

    def count(self, sign: str) -> int:
        return sum(row.text.startswith(sign) for row in self.rows)

    def position(self, side: Side, line: int) -> int | None:
        """The index of the row that shows this line, which is what GitHub calls its position."""
        return next((index for index, row in enumerate(self.rows) if row.lines.get(side) == line), None)


@functools.lru_cache(maxsize=64)
def changes(git: BareRepository, base_sha: str, head_sha: str) -> dict[str, FileChange]:
    """What the head changes against the merge base, by path."""
    compared = ("--find-renames", f"{base_sha}...{head_sha}")
    # Names come from the raw listing, where they are not quoted; patches follow in the same order.
    words = iter(git.diff("--raw", "-z", "--no-abbrev", *compared).split("\0")[:-1])
    patches = iter(re.split(r"^diff --git ", git.diff(*compared), flags=re.M)[1:])
    found = {}
    for entry in words:
        _, _, old_blob, new_blob, status = entry.split()
        old_path = next(words)
        path = next(words) if status[0] == "R" else old_path
        # git shows a change of type as a removal and an addition.
        rows = _rows([next(patches) for _ in range(2 if status == "T" else 1)])
        found[path] = FileChange(
            path, old_path, STATUSES[status[0]], {"LEFT": old_blob, "RIGHT": new_blob}, rows
        )
    return found


@functools.lru_cache(maxsize=1024)
def shift(git: BareRepository, old_blob: str, new_blob: str, first: int, last: int) -> int | None:
    """How far these lines have moved from one version of a file to another; None if they changed."""
    if old_blob == new_blob:
        return 0
    edits = _HEADER.findall(git.diff("--unified=0", old_blob, new_blob))
    moved = 0
    for start, old_count, _, new_count in edits:
        removed, added = int(old_count or 1), int(new_count or 1)
        # An insertion is numbered by the line before it.
        begin = int(start) if removed else int(start) + 1
        if begin + removed <= first:
            moved += added - removed
        elif begin <= last:
            return None
    # Versions that differ without a hunk are binary, missing or submodules.
    return moved if edits else None


def _rows(patches: list[str]) -> list[Row]:
    rows: list[Row] = []
    for patch in patches:
        hunk, old, new = None, 0, 0
        for text in patch.split("\n")[:-1]:
            lines: dict[Side, int] = {}
            if header := _HEADER.match(text):
                hunk, old, new = len(rows), int(header[1]), int(header[3])
            if hunk is None:
                continue
            if text[0] in " -":
                lines["LEFT"], old = old, old + 1
            if text[0] in " +":
                lines["RIGHT"], new = new, new + 1
            rows.append(Row(text, hunk, lines))
    return rows
