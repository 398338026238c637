"""A draft is a change being built: one commit on top of a start commit, in its own repository.

It is edited as git objects and never through a work tree, so the repository's paths, links, attributes,
filters and hooks have no effect on it. Models edit masked text; `apply_edit` maps that to the real bytes.
"""

import codecs
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path
from typing import NamedTuple

from jkz.core.caching import cached_property
from jkz.core.detectors.secret import MASK
from jkz.core.masking import Masker
from jkz.git.checkout import Checkout
from jkz.git.command import GitExitError, OutputLimitError, decode_path, run_git
from jkz.git.masked import MaskedCheckout
from jkz.git.objects import init_with_alternate
from jkz.git.views import decode

PLAIN, EXECUTABLE, SYMLINK, SUBMODULE = "100644", "100755", "120000", "160000"

_REF = "refs/heads/draft"
# With these, git skips every path that some file system would treat as `.git`.
_CONFIG = {"core.protectHFS": "true", "core.protectNTFS": "true"}
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_RAW_LINE = re.compile(_LINE.pattern.encode())
_UNKNOWN = "\ufffd"
_UNKNOWN_RUN = re.compile(f"{_UNKNOWN}+")
_UNDECODED_RUN = re.compile(f"[{_UNKNOWN}\udc80-\udcff]+")


class Item(NamedTuple):
    mode: str
    sha: str
    # The path's raw bytes, which need not be UTF-8.
    name: bytes


class File(NamedTuple):
    content: bytes
    mode: str


@dataclass(frozen=True)
class CommitInfo:
    """A commit's author, time and message."""

    name: str
    address: str
    seconds: int
    message: str


class Draft:
    def __init__(self, folder: Path, start: MaskedCheckout, info: CommitInfo) -> None:
        self.git_dir, self.start, self._start, self.info = folder, start.head, start, info
        self._git = partial(run_git, git_dir=folder, config=_CONFIG)
        init_with_alternate(folder, start.unmasked.git_dir, self.start)
        self.move_to(self.start)
        # The files as they were before the first edit.
        self.original = self.items

    def move_to(self, commit: str) -> None:
        self._git("read-tree", commit)
        self._set_commit(commit)

    def start_from(self, start: str) -> None:
        """Take `start` as the parent, after moving to a commit that was replayed on it."""
        self.start = start
        self._set_commit(self.commit)

    def replay_on(self, start: str) -> bool:
        """Make the same change on another commit. If it conflicts, leave the draft alone and return False."""
        patch = self._git("diff-tree", "-r", "--patch", "--binary", "--full-index", self.start, self.commit)
        self._git("read-tree", start)
        try:
            self._git("apply", "--cached", "--3way", "--whitespace=nowarn", stdin=patch)
        except GitExitError:
            self.move_to(self.commit)
            return False
        self.start = start
        self._update(())
        return True

    def differs_at(self, commit: str, paths: Sequence[str]) -> bool:
        """Whether any of these files differs between the start commit and `commit`."""
        return bool(self._git("diff-tree", "-r", "--name-only", self.start, commit, "--", *paths))

    def tree_of(self, commit: str) -> str:
        return self._git("rev-parse", f"{commit}^{{tree}}").decode().strip()

    def is_same_change(self, commit: str) -> bool:
        """Whether `commit` has exactly the draft's files and parent."""
        found = self._git("rev-parse", f"{commit}^{{tree}}", f"{commit}^@").decode().split()
        return found == [self.tree_of(self.commit), self.start]

    @cached_property
    def view(self) -> MaskedCheckout:
        """A masked checkout of the draft's current files, with the start commit as its base."""
        view = MaskedCheckout(Checkout(self.git_dir, self.start, self.commit, for_editing=True))
        view.mask = _ChainedMasker(self._start.mask, view.mask)
        return view

    @cached_property
    def items(self) -> dict[str, Item]:
        items = {}
        for record in self._git("ls-files", "--stage", "-z").split(b"\0")[:-1]:
            details, _, name = record.partition(b"\t")
            mode, sha, _ = details.decode().split()
            items[decode_path(name)] = Item(mode, sha, name)
        return items

    def content(self, path: str) -> bytes:
        return self._git("cat-file", "blob", self.items[path].sha)

    def put(self, files: Mapping[str, File | None]) -> None:
        """Write the files, where None deletes one. Paths that git would refuse to check out are skipped."""
        items = []
        for path, file in files.items():
            name = self.items[path].name if path in self.items else os.fsencode(path)
            if file is None:
                items.append(Item("0", "0" * len(self.start), name))
            else:
                sha = self._git("hash-object", "-w", "--no-filters", "--stdin", stdin=file.content)
                items.append(Item(file.mode, sha.decode().strip(), name))
        self._update(items)

    def restore(self, path: str) -> None:
        if path in self.original:
            self._update([self.original[path]])
        else:
            self.put({path: None})

    def check_out(self, folder: Path, heartbeat: Callable[[], object]) -> None:
        """Write the unmasked files to `folder`, as a clone would. No filter is configured, so none runs."""
        folder.mkdir()
        self._git(
            "checkout-index", "--all", cwd=folder, env={"GIT_WORK_TREE": str(folder)}, heartbeat=heartbeat
        )

    def bundle(self, max_bytes: int) -> bytes | None:
        """Return a git bundle of the draft's new objects, or None if it exceeds `max_bytes`."""
        if self.commit == self.start:
            return b""
        self._git("update-ref", _REF, self.commit)
        try:
            return self._git("bundle", "create", "--quiet", "-", _REF, f"^{self.start}", max_bytes=max_bytes)
        except OutputLimitError:
            return None

    def unbundle(self, bundle: bytes, commit: str) -> None:
        if bundle:
            file = self.git_dir / "checkpoint.bundle"
            file.write_bytes(bundle)
            self._git("bundle", "unbundle", str(file))
        self.move_to(commit)

    def _update(self, items: Iterable[Item]) -> None:
        records = b"".join(f"{item.mode} {item.sha}\t".encode() + item.name + b"\0" for item in items)
        self._git("update-index", "-z", "--index-info", stdin=records)
        tree = self._git("write-tree").decode().strip()
        info = self.info
        who = {"NAME": info.name, "EMAIL": info.address, "DATE": f"@{info.seconds} +0000"}
        env = {f"GIT_{part}_{key}": value for part in ("AUTHOR", "COMMITTER") for key, value in who.items()}
        made = self._git("commit-tree", "-p", self.start, tree, stdin=info.message.encode(), env=env)
        self._set_commit(made.decode().strip())

    def _set_commit(self, commit: str) -> None:
        self.commit = commit
        for cached in ("view", "items"):
            vars(self).pop(cached, None)


class _ChainedMasker(Masker):
    def __init__(self, first: Masker, second: Masker) -> None:
        super().__init__()
        self._first, self._second = first, second

    def mask_lines(self, text: str) -> str:
        return self._second.mask_lines(self._first.mask_lines(text))


class EditError(Exception):
    """The edit is refused. The message is for the model."""


def normalize_text(text: str) -> str:
    """Remove the byte order mark and CRLF line endings, which a model neither sees nor reproduces."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n")


def refuse_mask(text: str) -> None:
    if MASK in text:
        raise EditError(
            f"{MASK} stands for a secret that is hidden from you, and cannot be written. "
            "Leave the lines that hold it exactly as they are, and edit around them."
        )


def apply_edit(real: bytes, shown: str, edited: str) -> bytes:
    """Apply the edit from `shown` to `edited` to the `real` bytes.

    Unchanged lines keep their bytes. New lines get the file's encoding and line ending.
    """
    encoding = decode(real)[1].name
    if not encoding.startswith("utf-16"):
        return _apply_edit(real, shown, edited, encoding)
    # Convert to UTF-8 first: lines are split at the byte 0x0A, which in UTF-16 can be half of any character.
    try:
        narrow = _apply_edit(real.decode(encoding).encode(), shown, edited, "utf-8")
        return narrow.decode().encode(encoding)
    except UnicodeError:
        raise EditError("The file is UTF-16, and it or your text holds an invalid character.") from None


def _apply_edit(real: bytes, shown: str, edited: str, encoding: str) -> bytes:
    mark = codecs.BOM_UTF8 if real.startswith(codecs.BOM_UTF8) else b""
    lines = _RAW_LINE.findall(real.removeprefix(mark))
    before, after = _LINE.findall(normalize_text(shown)), _LINE.findall(normalize_text(edited))
    ending = "\r\n" if 2 * real.count(b"\r\n") > real.count(b"\n") else "\n"
    pieces = [mark]
    for same, old, new in _blocks(before, after):
        was = b"".join(lines[old])
        pieces.append(was if same else _rewritten(was, "".join(after[new]).replace("\n", ending), encoding))
    return b"".join(pieces)


def _blocks(before: Sequence[str], after: Sequence[str]) -> Iterator[tuple[bool, slice, slice]]:
    # The matcher is quadratic at worst, and most edits leave both ends of a file alone.
    head = _common_prefix_length(before, after)
    tail = _common_prefix_length(before[head:][::-1], after[head:][::-1])
    yield True, slice(head), slice(head)
    matcher = SequenceMatcher(None, before[head : len(before) - tail], after[head : len(after) - tail])
    for tag, old, old_end, new, new_end in matcher.get_opcodes():
        yield tag == "equal", slice(head + old, head + old_end), slice(head + new, head + new_end)
    yield True, slice(len(before) - tail, None), slice(len(after) - tail, None)


def _common_prefix_length(one: Sequence[str], other: Sequence[str]) -> int:
    differing = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _rewritten(was: bytes, text: str, encoding: str) -> bytes:
    refuse_mask(text)
    undecoded = _UNDECODED_RUN.findall(was.decode(encoding, "surrogateescape"))
    if undecoded and _UNKNOWN in text:
        if len(_UNKNOWN_RUN.findall(text)) != len(undecoded):
            raise EditError(
                f"{_UNKNOWN} stands for bytes that are not text. Keep all or none of those in the lines "
                "that you change, so that they can be put back."
            )
        text = _UNKNOWN_RUN.sub(lambda _: undecoded.pop(0), text)
    try:
        return text.encode(encoding, "surrogateescape")
    except UnicodeEncodeError as error:
        raise EditError(
            f"The file's encoding, {encoding}, cannot hold {text[error.start]!r}. Write an escape sequence."
        ) from None
