"""Reads commits, trees and blobs straight from git's object store."""

import io
import os
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Literal, TypeVar
from weakref import WeakValueDictionary

from jkz.git.command import GitError, GitExitError, decode_path, decode_text, run_git

Kind = Literal["file", "symlink", "submodule"]

_KINDS: dict[bytes, Kind] = {b"120000": "symlink", b"160000": "submodule"}
_CONFIG = """
[core]
    repositoryFormatVersion = 1
    bare = {is_bare}
[extensions]
    objectFormat = {object_format}
"""
_BATCH_BYTES = 32_000_000
_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Entry:
    path: str
    kind: Kind
    sha: str
    size: int


class _Tree(dict[str, Entry]):
    """A plain dict cannot be referenced weakly."""


_trees_in_use: WeakValueDictionary[tuple[Path, str], _Tree] = WeakValueDictionary()


def list_tree(git_dir: Path, commit: str) -> Mapping[str, Entry]:
    """Return a commit's files, symlinks and submodules, by path. Callers that overlap share one listing."""
    key = git_dir.absolute(), commit
    if (tree := _trees_in_use.get(key)) is None:
        tree = _trees_in_use[key] = _read_tree(git_dir, commit)
    return tree


def _read_tree(git_dir: Path, commit: str) -> _Tree:
    listing = run_git("ls-tree", "-r", "-z", "--long", "--full-tree", commit, git_dir=git_dir)
    entries = _Tree()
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
    for batch in batches(entries, lambda entry: entry.size, _BATCH_BYTES):
        wanted = "".join(f"{entry.sha}\n" for entry in batch).encode()
        output = io.BytesIO(run_git("cat-file", "--batch", git_dir=git_dir, stdin=wanted))
        for entry in batch:
            size = output.readline().split()[-1]
            if not size.isdigit():
                raise GitError(f"The content of {entry.path} is missing: the clone is partial or damaged.")
            yield entry, output.read(int(size))
            output.read(1)
        # Free this batch before the next is read.
        output.close()


def find_blobs(git_dir: Path, names: Collection[str]) -> dict[str, Entry]:
    """Look up blobs by SHA or as `commit:path`, without reading them. Missing ones are left out."""
    asked = "".join(f"{name}\n" for name in names).encode()
    answer = run_git("cat-file", "--batch-check=%(objectname) %(objectsize)", git_dir=git_dir, stdin=asked)
    found = (line.rpartition(" ") for line in decode_text(answer).split("\n"))
    return {
        name: Entry(name, "file", sha, int(size))
        for name, (sha, _, size) in zip(names, found, strict=False)
        if size.isdigit()
    }


def batches(items: Iterable[_T], size_of: Callable[[_T], int], limit: int) -> Iterator[list[_T]]:
    """Group the items, ending each batch as soon as its total size reaches `limit`."""
    batch: list[_T] = []
    size = 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= limit:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def read_attributes(
    git_dir: Path, commit: str, paths: Iterable[str], *names: str
) -> Iterator[tuple[str, str]]:
    """Yield (path, value) for each named attribute that the commit's `.gitattributes` files give a path."""
    with borrowing(git_dir, commit) as git:
        git("read-tree", commit)
        # Check the files out, because git skips a byte order mark only in a file on disk.
        listed = git("ls-files", "-z").split(b"\0")
        files = [path for path in listed if path.rpartition(b"/")[2] == b".gitattributes"]
        git("checkout-index", "-z", "--stdin", stdin=b"\0".join(files))
        asked = "".join(f"{path}\0" for path in paths).encode()
        fields = git("check-attr", "-z", "--stdin", *names, stdin=asked).split(b"\0")
    for path, value in zip(fields[::3], fields[2::3], strict=False):
        if value != b"unspecified":
            yield decode_path(path), decode_path(value)


@contextmanager
def borrowing(git_dir: Path, commit: str, attributes: str = "") -> Iterator[Callable[..., bytes]]:
    """Yield a function that runs git in an empty repository that borrows the objects of `git_dir`.

    It has no configuration, no index and only the given `attributes`, so nothing can alter git's output.
    """
    env = {"GIT_OBJECT_DIRECTORY": os.fsdecode(_objects_folder(git_dir.absolute()))}
    with tempfile.TemporaryDirectory(prefix="jkz-git-") as folder:
        _init(Path(folder, ".git"), commit, is_bare=False)
        Path(folder, ".git/info/attributes").write_bytes(attributes.encode())
        yield partial(run_git, git_dir=Path(folder, ".git"), cwd=Path(folder), env=env)


def init_with_alternate(folder: Path, git_dir: Path, commit: str) -> None:
    """Create a bare repository that reads the objects of `git_dir` and keeps new ones to itself."""
    _init(folder, commit, is_bare=True)
    (folder / "objects/info/alternates").write_bytes(_objects_folder(git_dir.absolute()))


def _init(git_dir: Path, commit: str, *, is_bare: bool) -> None:
    """Write the least that git accepts as a repository. `git init` would cost a process for each diff."""
    for name in ("info", "objects/info", "refs"):
        (git_dir / name).mkdir(parents=True, exist_ok=True)
    object_format = "sha1" if len(commit) == 40 else "sha256"
    config = _CONFIG.format(is_bare=is_bare, object_format=object_format)
    (git_dir / "config").write_bytes(config.encode())
    (git_dir / "HEAD").write_bytes(b"ref: refs/heads/main\n")


@lru_cache
def _objects_folder(git_dir: Path) -> bytes:
    asked = ("rev-parse", "--path-format=absolute", "--git-path", "objects")
    return run_git(*asked, git_dir=git_dir).removesuffix(b"\n")


def resolve_commit(git_dir: Path, ref: str) -> str | None:
    if "\0" in ref:
        return None
    try:
        # Resolve in two steps, because `^{commit}` would become part of a search such as `:/text`.
        name = _line(git_dir, "rev-parse", "--verify", "--quiet", "--end-of-options", ref)
        if name.startswith("^"):
            return None
        return _line(git_dir, "rev-parse", "--verify", "--quiet", f"{name}^{{commit}}")
    except GitExitError:
        return None


def merge_base(git_dir: Path, base: str, head: str) -> str | None:
    """Return the merge base, or None if the commits share no history."""
    try:
        return _line(git_dir, "merge-base", base, head)
    except GitExitError as error:
        if error.status == 1 and not error.detail:
            return None
        raise


def commit_messages(git_dir: Path, base: str, head: str, limit: int) -> list[str]:
    """Return the latest `limit` commit messages after `base`, oldest first and without merges."""
    output = run_git(
        *("rev-list", "--reverse", "--no-merges", f"--max-count={limit}", "--encoding=UTF-8"),
        *("--format=%B%x00", f"{base}..{head}", "--"),
        git_dir=git_dir,
    )
    # Each record starts with a line "commit SHA".
    messages = (record.strip().partition("\n")[2].strip() for record in decode_text(output).split("\0"))
    return [message for message in messages if message]


def _line(git_dir: Path, *args: str) -> str:
    return decode_text(run_git(*args, git_dir=git_dir)).strip()
