"""Exports a commit or a draft as a masked folder for a vendor CLI, and reads the changes back.

A folder has no `.git`, and each symlink becomes a plain file holding its target, so nothing leads outside.
"""

import hashlib
import os
import posixpath
import re
import shutil
import stat
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from pathspec import GitIgnoreSpec

from jkz.git.command import decode_text
from jkz.git.draft import EXECUTABLE, PLAIN, SYMLINK, Draft, EditError, File, apply_edit, refuse_mask
from jkz.git.masked import MaskedCheckout
from jkz.git.views import is_binary

MAX_BYTES = 1_000_000_000
MAX_FILES = 200_000
MAX_FILE_BYTES = 10_000_000

Rename = Callable[[str], str]
# Files that test runs leave behind. They are ignored even if no `.gitignore` lists them.
_CACHES = ("__pycache__/", "node_modules/", ".pytest_cache/", ".mypy_cache/", ".ruff_cache/", ".coverage")


class ExportError(Exception):
    """The copy failed. The message names no path, so it may be shown on a pull request."""


def export_head(checkout: MaskedCheckout, folder: Path, rename: Rename) -> None:
    """Write the head commit's masked texts to `folder`. Any other entry becomes a one-line description."""
    # Skip files whose name contains a secret.
    entries = [entry for entry in checkout.entries().values() if checkout.mask(entry.path) == entry.path]
    if not all(_is_safe_path(entry.path) for entry in entries):
        raise ExportError("The commit holds a path that git itself would refuse to check out.")
    small = [entry for entry in entries if entry.size <= MAX_FILE_BYTES]
    _check_size([entry.size for entry in small])
    for entry in entries:
        if entry.kind == "submodule":
            _create(folder / rename(entry.path), f"[A submodule at commit {entry.sha}.]\n".encode())
        elif entry.size > MAX_FILE_BYTES:
            _create(folder / rename(entry.path), f"[Too large to read: {entry.size:,} bytes.]\n".encode())
    for entry, text in checkout.unmasked.read_many(small):
        shown = f"[A binary file of {entry.size:,} bytes.]\n" if is_binary(text) else checkout.mask(text)
        _create(folder / rename(entry.path), shown.encode())


class WorktreeCopy:
    """A copy of a worktree, whose changes can be copied back.

    A program that works on the copy cannot reach the worktree's `.git`. If it is killed, it leaves nothing
    renamed or half written in the worktree.
    """

    def __init__(self, worktree: Path, folder: Path, rename: Rename, restore: Rename) -> None:
        self._worktree, self._folder = worktree.resolve(), folder
        self._rename, self._restore = rename, restore
        self._known: dict[str, tuple[int, bytes]] = {}

    def refresh(self) -> None:
        """Replace the copy with the worktree's current files."""
        shutil.rmtree(self._folder)
        self._folder.mkdir()
        files = dict(_files(self._worktree))
        _check_size([status.st_size for status in files.values()])
        for name, status in files.items():
            source, copy = self._worktree / name, self._folder / self._rename(name)
            if stat.S_ISLNK(status.st_mode):
                _create(copy, os.fsencode(source.readlink()))
            else:
                _create(copy, source.read_bytes())
                copy.chmod(_mode(status))
        self._known = self._scan()

    def copy_back(self) -> None:
        """Apply the copy's changes to the worktree. Symlinks that were created in the copy are ignored."""
        now = self._scan()
        for name in self._known.keys() - now.keys():
            gone = self._target(name)
            gone.unlink(missing_ok=True)
            with suppress(OSError):
                for parent in gone.relative_to(self._worktree).parents[:-1]:
                    (self._worktree / parent).rmdir()
        for name, _ in sorted(now.items() - self._known.items()):
            target = self._target(name)
            target.parent.mkdir(parents=True, exist_ok=True)
            # Remove the target first: it may be a symlink, which must not be written through.
            target.unlink(missing_ok=True)
            shutil.copyfile(self._folder / name, target, follow_symlinks=False)
            target.chmod(now[name][0])

    def _scan(self) -> dict[str, tuple[int, bytes]]:
        files = {name: status for name, status in _files(self._folder) if stat.S_ISREG(status.st_mode)}
        _check_size([status.st_size for status in files.values()])
        return {
            name: (_mode(status), hashlib.sha256((self._folder / name).read_bytes()).digest())
            for name, status in files.items()
        }

    def _target(self, name: str) -> Path:
        target = self._worktree / self._restore(name)
        if target.parent.resolve() != target.parent:
            raise ExportError("A changed file lies behind a symbolic link.")
        return target


def _files(root: Path) -> Iterator[tuple[str, os.stat_result]]:
    """Yield the files and symlinks under `root`, without following symlinks or entering `.git`."""
    for parent, folders, files in os.walk(root):
        folders[:] = filter(_is_safe_path, folders)
        for name in (*folders, *filter(_is_safe_path, files)):
            path = Path(parent, name)
            status = path.lstat()
            if stat.S_ISREG(status.st_mode) or stat.S_ISLNK(status.st_mode):
                yield str(path.relative_to(root)), status


def _is_safe_path(path: str) -> bool:
    return not {"", ".", "..", ".git"} & {*path.casefold().split("/")}


def _mode(status: os.stat_result) -> int:
    return 0o755 if status.st_mode & stat.S_IXUSR else 0o644


def _check_size(sizes: Sequence[int]) -> None:
    if len(sizes) > MAX_FILES or sum(sizes) > MAX_BYTES:
        raise ExportError(
            f"The repository is too large to copy: the limit is {MAX_FILES:,} files and {MAX_BYTES:,} bytes."
        )


def _create(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Create exclusively, or one of two names that differ only in case could overwrite the other.
        with path.open("xb") as file:
            file.write(content)
    except OSError as error:
        raise ExportError(f"A file of the repository could not be copied ({error.strerror}).") from None


class Worktree:
    def __init__(self, folder: Path, draft: Draft) -> None:
        self.folder, self._draft = folder, draft
        remove_folder(self.folder)
        self.folder.mkdir()
        export_head(self._draft.view, self.folder, str)
        for path, item in self._draft.items.items():
            if item.mode == EXECUTABLE and (self.folder / path).exists():
                (self.folder / path).chmod(0o755)
        self._exported = self._scan()

    def update(self, path: str) -> None:
        """Update a file in the folder after it was changed directly in the draft."""
        file = self.folder / path
        self._exported.pop(path, None)
        with suppress(OSError):
            file.unlink(missing_ok=True)
            if path in self._draft.items:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes((self._draft.view.read(path) or "").encode())
                file.chmod(0o755 if self._draft.items[path].mode == EXECUTABLE else 0o644)
                self._exported[path] = _state(file)

    def collect_changes(self) -> list[str]:
        """Copy the folder's changes into the draft. Return a message for each change that was rejected."""
        now = self._scan()
        files: dict[str, File | None] = dict.fromkeys(self._exported.keys() - now.keys())
        changed = sorted(path for path, _ in now.items() - self._exported.items())
        ignored = self._ignored([path for path in changed if path not in self._exported])
        faults = []
        for path in (path for path in changed if path not in ignored):
            try:
                files[path] = self._file(path, *now[path])
            except EditError as error:
                name = os.fsencode(path).decode(errors="replace")
                faults.append(self._draft.view.mask(f"The change to {name} was not kept. {error}"))
        if files:
            self._draft.put(files)
        return faults

    def _file(self, path: str, mode: str, digest: bytes) -> File:
        file, draft = self.folder / path, self._draft
        if mode == SYMLINK:
            return File(os.fsencode(file.readlink()), mode)
        if file.stat().st_size > MAX_FILE_BYTES:
            raise EditError(f"It is larger than {MAX_FILE_BYTES:,} bytes.")
        content = file.read_bytes()
        entry = draft.view.entries().get(path)
        if entry and entry.kind == "file" and path in self._exported and digest == self._exported[path][1]:
            return File(draft.content(path), mode)
        if entry is None or is_binary(decode_text(content)):
            refuse_mask(decode_text(content))
            return File(content, mode)
        # The folder holds only a placeholder for these, and an edit would overwrite the real content.
        if entry.kind != "file" or entry.size > MAX_FILE_BYTES or is_binary(draft.view.read(path) or ""):
            raise EditError("A link, a submodule, or a binary or very large file cannot be edited as text.")
        shown = draft.view.read(path) or ""
        return File(apply_edit(draft.content(path), shown, content.decode(errors="surrogateescape")), mode)

    def _ignored(self, paths: list[str]) -> set[str]:
        """Return the paths that the draft's `.gitignore` files ignore. The deepest file wins."""
        view = self._draft.view
        ignored = set(GitIgnoreSpec.from_lines(_CACHES).match_files(paths))
        lists = (name for name in view.entries() if posixpath.basename(name) == ".gitignore")
        for name in sorted(lists, key=len):
            folder = name.removesuffix(".gitignore")
            spec = _ignore_spec(view.unmasked.read(name) or "")
            for path in (path for path in paths if path.startswith(folder)):
                if (is_ignored := spec.check_file(path.removeprefix(folder)).include) is not None:
                    (ignored.add if is_ignored else ignored.discard)(path)
        return {str(path) for path in ignored}

    def _scan(self) -> dict[str, tuple[str, bytes]]:
        return {path: _state(self.folder / path) for path, _ in _files(self.folder)}


def _state(file: Path) -> tuple[str, bytes]:
    """Return the file's git mode, and its content hash or symlink target."""
    if file.is_symlink():
        return SYMLINK, os.fsencode(file.readlink())
    with file.open("rb") as opened:
        digest = hashlib.file_digest(opened, "sha256").digest()
    return EXECUTABLE if file.stat().st_mode & stat.S_IXUSR else PLAIN, digest


def remove_folder(folder: Path) -> None:
    # A test run or a model's shell can leave folders that even their owner may not enter.
    with suppress(OSError):
        folder.chmod(0o700)
    for parent, names, _ in os.walk(folder):
        for path in (Path(parent, name) for name in names):
            with suppress(OSError):
                if not path.is_symlink():
                    path.chmod(0o700)
    shutil.rmtree(folder, ignore_errors=True)


def _ignore_spec(text: str) -> GitIgnoreSpec:
    """Parse a `.gitignore` file. Like git, skip lines that are not valid patterns."""
    valid = []
    for line in text.removeprefix("\ufeff").splitlines():
        with suppress(ValueError, re.error):
            GitIgnoreSpec.from_lines([line])
            valid.append(line)
    return GitIgnoreSpec.from_lines(valid)


def worktree_for(home: Path, subject_key: str, job_id: str) -> Path:
    return home / "worktrees" / f"{subject_key}.{job_id}"


def worktrees_of(home: Path, subject_key: str) -> list[Path]:
    return list((home / "worktrees").glob(f"{subject_key}.*"))


def list_worktrees(home: Path) -> dict[Path, str]:
    """Map each worktree's folder to the ID of its job."""
    return {folder: folder.name.partition(".")[2] for folder in sorted((home / "worktrees").glob("*.*"))}
