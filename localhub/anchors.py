"""Where in the diff a thread starts, and where it is after later pushes."""

from dataclasses import replace

from localhub import diffs
from localhub.errors import RefusedError
from localhub.git import BareRepository
from localhub.model import Anchor, Point, Pull, Thread


def place(git: BareRepository, pull: Pull, commit: str, path: str, start: Point | None, end: Point) -> Anchor:
    if commit not in pull.heads and not any(git.is_ancestor(commit, head) for head in pull.heads):
        raise _refusal("The commitOID is not part of the pull request")
    change = diffs.changes(git, pull.base_sha, commit).get(path)
    if change is None:
        raise _refusal("Path could not be resolved")
    last = change.position(*end)
    first = change.position(*start) if start else last
    if first is None or last is None:
        raise _refusal("Line could not be resolved")
    hunk = change.rows[last].hunk
    if change.rows[first].hunk != hunk:
        raise _refusal("Pull request review thread start line must be part of the same hunk as the line.")
    if start and first >= last:
        raise _refusal("Pull request review thread start line must precede the end line.")
    excerpt = "\n".join(row.text for row in change.rows[hunk : last + 1])
    return Anchor(commit, path, change.blobs, start, end, last, excerpt)


def current(git: BareRepository, thread: Thread) -> Anchor | None:
    """The thread's place in the diff of the present head, or None if it is outdated."""
    pull, origin = thread.pull, thread.anchor
    change = diffs.changes(git, pull.base_sha, pull.head_sha).get(origin.path)
    if change is None:
        return None
    points = [origin.start, origin.end] if origin.start else [origin.end]
    moved = []
    for side, line in points:
        span = [point.line for point in points if point.side == side]
        shift = diffs.shift(git, origin.blobs[side], change.blobs[side], span[0], span[-1])
        position = None if shift is None else change.position(side, line + shift)
        if shift is None or position is None:
            return None
        # A line that was removed and is back has changed, though the base still has it.
        if (side, line) == origin.end and side == "LEFT" and _sign(origin) != change.rows[position].text[0]:
            return None
        moved.append((Point(side, line + shift), position))
    start, (end, position) = moved[0][0] if origin.start else None, moved[-1]
    return replace(origin, commit=pull.head_sha, blobs=change.blobs, start=start, end=end, position=position)


def _sign(anchor: Anchor) -> str:
    return anchor.diff_hunk.rpartition("\n")[2][0]


def _refusal(reason: str) -> RefusedError:
    # As on GitHub, it does not say which comment is at fault.
    return RefusedError(422, "Unprocessable Entity", errors=[reason])
