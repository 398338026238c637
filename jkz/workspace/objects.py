"""Trees and blobs, straight from git's object store."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from jkz.workspace.git import GitError, decode_path, run_git

Kind = Literal["file", "symlink", "submodule"]

_KINDS: dict[bytes, Kind] = {b"120000": "symlink", b"160000": "submodule"}
_BATCH_BYTES = 32_000_000


@dataclass(frozen=True, slots=True)
class Entry:
    path: str
    kind: Kind
    sha: str
    size: int


def list_tree(git_dir: Path, commit: str) -> dict[str, Entry]:
    """Everything in a commit but its folders, by path."""
    listing = run_git("ls-tree", "-r", "-z", "--long", "--full-tree", commit, git_dir=git_dir)
    entries = {}
    for record in listing.split(b"\0")[:-1]:
        details, _, name = record.partition(b"\t")
        mode, _, sha, size = details.split()
        path = decode_path(name)
        entries[path] = Entry(
            path, _KINDS.get(mode, "file"), sha.decode(), int(size) if size.isdigit() else 0
        )
    return entries


def read_blobs(git_dir: Path, entries: Iterable[Entry]) -> Iterator[tuple[Entry, bytes]]:
    """Read many files with few processes and bounded memory."""
    batch: list[Entry] = []
    size = 0
    for entry in entries:
        batch.append(entry)
        size += entry.size
        if size >= _BATCH_BYTES:
            yield from _read_batch(git_dir, batch)
            batch, size = [], 0
    if batch:
        yield from _read_batch(git_dir, batch)


def _read_batch(git_dir: Path, entries: list[Entry]) -> Iterator[tuple[Entry, bytes]]:
    wanted = "".join(f"{entry.sha}\n" for entry in entries).encode()
    output = io.BytesIO(run_git("cat-file", "--batch", git_dir=git_dir, stdin=wanted))
    for entry in entries:
        size = output.readline().split()[-1]
        if not size.isdigit():
            raise GitError(f"The content of {entry.path} is missing: the clone is partial or damaged.")
        yield entry, output.read(int(size))
        output.read(1)
