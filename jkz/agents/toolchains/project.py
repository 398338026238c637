"""A project is a folder of a repository with manifests in one language. These are the types around it."""

import json
import posixpath
import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel

from jkz.core.text import clip, listing
from jkz.git.objects import Entry, batches, list_tree, read_blobs
from jkz.git.views import decode_file

# Where every sandbox sees a prepared toolchain, so that no output shows a path of this machine.
SANDBOX_TOOLCHAIN = Path("/toolchain")
MAX_MANIFEST_BYTES = 30_000_000
# Other people's code, and projects that are only test data.
_FOREIGN = re.compile(r"(?:^|/)(?:node_modules|\.venv|site-packages|testdata|_*fixtures?_*)/")
_PLAIN_PATH = re.compile(r"\w[\w./@+-]*", re.ASCII)
_MAX_EXAMPLES, _MAX_EXAMPLE_BYTES = 3, 500_000
Table = dict[str, Any]


# What code raises when a manifest's value has another type or form than it should.
PARSING_ERRORS = (TypeError, ValueError, LookupError, AttributeError, RecursionError, re.error)
MALFORMED = "A manifest or a lock file does not have the form that its tool expects."
INSTALL_IT = "Install it, put it on the PATH of jkz, and restart jkz."


class PreparationError(Exception):
    """The message is one sentence that may go to GitHub. `detail` and `remedy` are for the operator."""

    def __init__(self, reason: str, detail: str = "", remedy: str = "") -> None:
        super().__init__(reason)
        self.detail, self.remedy = detail, remedy


class Tree:
    """The files of a project at one commit, by their paths within the project. Symlinks are left out."""

    def __init__(self, git_dir: Path, commit: str, root: str) -> None:
        self.root, self._git_dir = root, git_dir
        prefix = f"{root}/" if root else ""
        self.files: dict[str, Entry] = {
            path.removeprefix(prefix): entry
            for path, entry in list_tree(git_dir, commit).items()
            if entry.kind == "file" and path.startswith(prefix) and is_own(path)
        }
        self.texts: dict[str, str] = {}

    def named(self, *names: str) -> list[str]:
        return [path for path in self.files if posixpath.basename(path) in names]

    def read_many(self, paths: Iterable[str]) -> dict[str, str]:
        """Return the texts of those of the files that exist."""
        wanted = {self.files[path]: path for path in paths if path in self.files}
        if sum(entry.size for entry in wanted) > MAX_MANIFEST_BYTES:
            raise PreparationError(f"The manifests are larger than {MAX_MANIFEST_BYTES / 1e6:g} MB.")
        unread = [entry for entry, path in wanted.items() if path not in self.texts]
        for entry, content in read_blobs(self._git_dir, unread):
            self.texts[wanted[entry]] = re.sub("\r\n?", "\n", decode_file(content))
        return {path: self.texts[path] for path in wanted.values()}

    def read(self, path: str) -> str:
        return self.read_many([path]).get(path, "")

    def table(self, path: str) -> Table:
        """Parse a file of JSON or TOML. A missing file gives an empty table."""
        text = self.read(path)
        try:
            parsed = json.loads(text) if text.lstrip().startswith("{") else tomllib.loads(text)
        except (ValueError, RecursionError):
            raise PreparationError(f"{clip(path, 100)} cannot be parsed.") from None
        return dict(parsed)

    def examples(self, pattern: str, mark: str) -> list[str]:
        """Return a few tests, the likeliest to run without any service first.

        `pattern` is for their paths. `mark` is for their text, and tells them from fixtures and helpers.
        """

        def rank(path: str) -> tuple[bool, bool, bool, int]:
            size = self.files[path].size
            is_aside = re.search(
                r"e2e|integration|bench|perf|example|docs?/|legacy|browser|smoke|types?\b|helper|util|setup",
                path,
            )
            is_usual = re.search(r"(?:^|/)(?:src|lib|_*tests?_*|spec)/|^[^/]+$", path)
            return bool(is_aside), not is_usual, size < 400, size

        found = (path for path in self.files if re.search(pattern, path) and is_plain(path))
        small = [path for path in sorted(found, key=rank) if self.files[path].size <= _MAX_EXAMPLE_BYTES]
        ranked: list[str] = []
        for batch in batches(small, lambda _: 1, 50):
            if len(ranked) < _MAX_EXAMPLES:
                ranked += [path for path, text in self.read_many(batch).items() if re.search(mark, text)]
        # Tests in one folder tend to fail for one reason, so the last one comes from another folder.
        first = ranked[: _MAX_EXAMPLES - 1]
        folders = {posixpath.dirname(path) for path in first}
        rest = sorted(ranked[len(first) :], key=lambda path: posixpath.dirname(path) in folders)
        return first + rest[:1]


def is_own(path: str) -> bool:
    return not _FOREIGN.search(path) and not {"", ".", "..", ".git"} & {*path.split("/")}


def is_plain(path: str) -> bool:
    """Whether the path can stand in a shell command without quotes."""
    return bool(_PLAIN_PATH.fullmatch(path))


def dig(table: object, *keys: str) -> Table:
    """Return the table under the keys, or an empty one."""
    for key in keys:
        table = table.get(key) if isinstance(table, dict) else None
    return table if isinstance(table, dict) else {}


def strings(value: object) -> Iterator[str]:
    """Yield the value if it is a string, or the strings in it if it is a list."""
    yield from (item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str))


@dataclass(frozen=True)
class Manifests:
    """What decides the content of a toolchain. Both parts can be written as JSON."""

    # A change that alters this cannot be tested with the default branch's toolchain.
    dependencies: object
    # What the toolchain holds about the project itself, such as its version.
    own: object = None


class Candidate(NamedTuple):
    """A test command that may work, to be run in the project's folder."""

    command: str
    # Runs all the tests.
    suite: str
    # Existing tests to try it on. Without any, the suite is tried.
    examples: list[str]


class Layout(BaseModel):
    """How the sandbox uses a prepared toolchain."""

    # The installations of this machine that it needs, such as Python's.
    programs: list[Path] = []
    path: list[Path] = []
    variables: dict[str, str] = {}
    # Folders of the toolchain, by the paths at which they appear in the repository.
    mounts: dict[str, str] = {}
    setup: str = ""
    # Folders of the toolchain that hold the dependencies' source.
    sources: list[str] = []
    # Sentences about what was left out.
    notes: list[str] = []


def few_names(names: Iterable[str]) -> str:
    """Name a few packages or hosts in a sentence."""
    return listing((clip(" ".join(name.split()), 60) for name in sorted(set(names))), most=3)
