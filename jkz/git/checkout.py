"""A repository at the two commits of a change."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Literal

from jkz.core.caching import cached_property
from jkz.git.changes import Blobs, Change, may_be_misread, read_changes, rebuild_patches
from jkz.git.command import FULL_SHA, GitError
from jkz.git.objects import Entry, commit_messages, list_tree, read_blobs
from jkz.git.views import decoded_view, view_of

Side = Literal["head", "base"]
_SMALL_BYTES = 2_000_000


class Checkout:
    """Reads files from git objects, never from a work tree.

    A path is only a key into a commit's listing, so symlinks, `..`, `.git` and untracked files lead nowhere.
    `base` must already be the merge base.

    Texts come from `view_of`. With `for_editing` they are only decoded, so that they can be written back.
    """

    def __init__(self, git_dir: Path, base: str, head: str, *, for_editing: bool = False) -> None:
        require_shas(base, head)
        self.git_dir = git_dir
        self.base = base
        self.head = head
        self._trees: dict[Side, Mapping[str, Entry]] = {}
        self._texts: dict[Entry, str] = {}
        self._view = decoded_view if for_editing else view_of

    @cached_property
    def changes(self) -> list[Change]:
        """The changed files. Each patch is the diff between the two texts that `read` returns."""
        changes = read_changes(self.git_dir, self.base, self.head)
        misread = {change: self._blobs(change) for change in changes if may_be_misread(change)}
        rebuilt = rebuild_patches(self.git_dir, misread, self._view)
        return [rebuilt.get(change, change) for change in changes]

    def commit_messages(self, most: int) -> list[str]:
        return commit_messages(self.git_dir, self.base, self.head, most)

    def small_files(self, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Yield (path, text at the head commit), skipping files too large to have been written by hand."""
        entries = filter(None, (self.entries().get(path) for path in paths))
        for entry, text in self.read_many(entry for entry in entries if entry.size <= _SMALL_BYTES):
            yield entry.path, text

    def entries(self, side: Side = "head") -> Mapping[str, Entry]:
        """Return every file, symlink and submodule, by path."""
        if side not in self._trees:
            self._trees[side] = list_tree(self.git_dir, self.head if side == "head" else self.base)
        return self._trees[side]

    def read(self, path: str, side: Side = "head") -> str | None:
        """Return a file's text or a symlink's target. At the base, either name of a renamed file works."""
        entry = self.entries(side).get(path)
        if entry is None and side == "base":
            entry = self.entries(side).get(self._old_paths.get(path, path))
        if entry is None or entry.kind == "submodule":
            return None
        if entry not in self._texts:
            [(_, self._texts[entry])] = self.read_many([entry])
        return self._texts[entry]

    def read_many(self, entries: Iterable[Entry]) -> Iterator[tuple[Entry, str]]:
        """Yield (entry, text) for many entries, without caching. Submodules are left out."""
        blobs = read_blobs(self.git_dir, (entry for entry in entries if entry.kind != "submodule"))
        return ((entry, self._view(entry.path, content)[0]) for entry, content in blobs)

    def is_verbatim(self, path: str, lines: range) -> bool:
        """Whether the file is UTF-8, and `read` gives these lines of it exactly as they are stored."""
        if (entry := self.entries().get(path)) is None:
            return False
        [(_, content)] = read_blobs(self.git_dir, [entry])
        try:
            stored = content.decode().split("\n")
        except UnicodeDecodeError:
            return False
        wanted = slice(lines.start - 1, lines.stop - 1)
        return stored[wanted] == (self.read(path) or "").split("\n")[wanted]

    def _blobs(self, change: Change) -> Blobs:
        old = self.entries("base")[change.old_path] if change.old_blob else None
        return old, self.entries()[change.path] if change.new_blob else None

    @cached_property
    def _old_paths(self) -> dict[str, str]:
        return {change.path: change.old_path for change in self.changes}


def require_shas(*shas: str) -> None:
    for sha in shas:
        if not FULL_SHA.fullmatch(sha):
            raise GitError(f"{sha!r} is not a full commit SHA.")
