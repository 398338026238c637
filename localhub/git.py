"""The bare repository on disk."""

import functools
import os
import re
import shutil
import subprocess
import threading
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from subprocess import DEVNULL, PIPE

from localhub.auth import Account
from localhub.git_objects import (
    FOLDER_MODE,
    Commit,
    Entry,
    decode_commit,
    decode_tree,
    encode_commit,
    encode_tree,
    person_header,
    write_loose,
    write_whole,
)

ZERO_SHA = "0" * 40

_CONFIG = """
[gc]
    auto = 0
[receive]
    autogc = false
    hideRefs = refs/pull
[uploadpack]
    allowAnySHA1InWant = true
    allowFilter = true
[http]
    receivepack = true
    getanyfile = false
"""
_SIGNATURE = b"gpgsig -----BEGIN PGP SIGNATURE-----\n \n localhub\n -----END PGP SIGNATURE-----\n "
_HEADER = re.compile(r"([0-9a-f]{40}) (\w+) (\d+)\n")
_PLAIN_REF = re.compile(r"refs(/[\w-]+)+")
# A path with an empty name or dots for a name, or with a name that Windows would take for `.git`.
_BAD_PATH = re.compile(r"(^|/)\.{0,2}($|/)|(^|[/\\])(\.git|git~1)[. ]*($|[/\\:])", re.IGNORECASE)
# These commands change nothing.
_QUERIES = ("diff", "diff-tree", "for-each-ref", "ls-tree", "merge-base", "rev-list")
# An option, or an object named by its id. The answer to a query with only these never changes.
_FIXED = re.compile(r"-|[0-9a-f]{40}($|[:^]|\.\.\.?[0-9a-f]{40}$)")


@dataclass(frozen=True)
class Signature:
    # None is GitHub itself.
    signer: Account | None
    is_valid: bool


@dataclass(frozen=True)
class DiffStat:
    files: int
    additions: int
    deletions: int


class BareRepository:
    def __init__(self, path: Path, default_branch: str) -> None:
        self.path = path
        # Of the commits that `sign` made. No other signature counts.
        self.signatures: dict[str, Signature] = {}
        # Built from scratch, so that nobody's own git settings change how the server behaves.
        self.env = {
            "PATH": os.environ.get("PATH", os.defpath),
            "GIT_CONFIG_GLOBAL": os.devnull,
            "GIT_CONFIG_NOSYSTEM": "1",
        }
        self._branches: dict[str, str] | None = {}
        self._commits: dict[str, Commit] = {}
        self._reader: subprocess.Popen[bytes] | None = None
        # Pages read files without the site's lock.
        self._reading = threading.Lock()
        path.mkdir(parents=True)
        self._text("init", "--bare", "--template=", f"--initial-branch={default_branch}")
        with (path / "config").open("a") as config:
            config.write(_CONFIG)

    def fork(self, path: Path, default_branch: str) -> "BareRepository":
        """A repository without refs that shares this one's objects, as a network of forks does on GitHub."""
        other = BareRepository(path, default_branch)
        shutil.rmtree(path / "objects")
        (path / "objects").symlink_to(self.path / "objects")
        return other

    @functools.cached_property
    def capabilities(self) -> bytes:
        """The first answer to a fetch in git's protocol 2. It lists no refs, so it never changes."""
        command = ["git", "upload-pack", "--advertise-refs", "."]
        env = self.env | {"GIT_PROTOCOL": "version=2"}
        return subprocess.check_output(command, cwd=self.path, env=env)

    def branches(self) -> dict[str, str]:
        """Each branch's tip, in the order of the names."""
        if self._branches is None:
            lines = self._text("for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", "refs/heads")
            self._branches = dict(line.split(" ") for line in lines.split("\n") if line)
        return dict(sorted(self._branches.items()))

    def note_push(self) -> None:
        """Forget what is known of the refs, which another process has changed."""
        self._branches = None
        _query_by_name.cache_clear()

    def set_ref(self, ref: str, sha: str | None) -> None:
        if sha and _PLAIN_REF.fullmatch(ref) and not (self.path / ref).is_dir():
            _query_by_name.cache_clear()
            write_whole(self.path / ref, f"{self.commit(sha).sha}\n".encode(), self.path)
        else:
            self._text("update-ref", *([ref, sha] if sha else ["-d", ref]))
        if self._branches is not None and (branch := ref.removeprefix("refs/heads/")) != ref:
            if sha:
                self._branches[branch] = sha
            else:
                self._branches.pop(branch, None)

    def is_valid_ref(self, ref: str) -> bool:
        return ref.isprintable() and self._run("check-ref-format", ref).returncode == 0

    def read(self, expression: str) -> tuple[str, str, bytes] | None:
        """The id, type and content of the object that a revision expression names."""
        if "\n" in expression or "\0" in expression:
            return None
        with self._reading:
            # One process answers them all, and ends when localhub does.
            reader = self._reader = self._reader or subprocess.Popen(
                ["git", "cat-file", "--batch"],
                cwd=self.path,
                env=self.env,
                stdin=PIPE,
                stdout=PIPE,
                stderr=DEVNULL,
            )
            assert reader.stdin and reader.stdout
            reader.stdin.write(expression.encode(errors="replace") + b"\n")
            reader.stdin.flush()
            header = reader.stdout.readline()
            if found := _HEADER.fullmatch(header.decode(errors="replace")):
                return found[1], found[2], reader.stdout.read(int(found[3]) + 1)[:-1]
            if not header:
                # git gives up on some expressions, such as `@{upstream}`.
                self._reader = None
                reader.communicate()
            return None

    def resolve(self, ref: str) -> str | None:
        found = self.read(f"{ref}^{{commit}}")
        return found[0] if found and found[1] == "commit" else None

    def is_ancestor(self, ancestor: str, descendant: str) -> bool:
        return self._run("merge-base", "--is-ancestor", ancestor, descendant).returncode == 0

    def history(self, tip: str) -> set[str]:
        """The commit and all its ancestors."""
        return set(self._text("rev-list", tip).split())

    def are_related(self, one: str, other: str) -> bool:
        return self.merge_base(one, other) is not None

    def merge_base(self, one: str, other: str) -> str | None:
        return self._run("merge-base", one, other).stdout.decode().strip() or None

    def sizes(self, commit: str) -> dict[str, int]:
        """Each file's bytes, by path."""
        listing = self._run("ls-tree", "-r", "-l", "-z", commit).stdout.decode(errors="replace")
        entries = (entry.split(None, 4) for entry in listing.split("\0") if entry)
        return {path: int(size) for _, kind, _, size, path in entries if kind == "blob"}

    def log(self, *revisions: str) -> list[Commit]:
        """Commits, oldest first."""
        return [self.commit(sha) for sha in self._text("rev-list", "--reverse", *revisions, "--").split()]

    def commit(self, sha: str) -> Commit:
        if known := self._commits.get(sha):
            return known
        commit = decode_commit(*self._peel(sha, "commit"))
        return self._commits.setdefault(commit.sha, commit)

    def changed_paths(self, sha: str) -> dict[str, str]:
        """Each path that a commit changes against its first parent, with git's status letter."""
        options = ["-r", "-z", "--root", "--no-commit-id", "--name-status", "--diff-merges=first-parent"]
        parts = self._text("diff-tree", *options, sha).split("\0")
        return dict(zip(parts[1::2], parts[::2], strict=False))

    def diff_stat(self, base: str, head: str) -> DiffStat:
        output = self._run("diff", "--numstat", f"{base}...{head}", "--").stdout
        rows = [line.split(b"\t") for line in output.splitlines()]
        counted = [row for row in rows if row[0] != b"-"]
        return DiffStat(len(rows), sum(int(r[0]) for r in counted), sum(int(r[1]) for r in counted))

    def diff(self, *arguments: str) -> str:
        return self._run("diff", *arguments, "--").stdout.decode(errors="replace")

    def merged_tree(self, base: str, head: str) -> str | None:
        """The tree of a merge, or None when it conflicts."""
        result = self._run("merge-tree", "--write-tree", base, head)
        return result.stdout.decode().strip() if result.returncode == 0 else None

    def applied_tree(self, onto: str, old: str, new: str, by: Account) -> str | None:
        """The tree of `onto` with the change from `old` to `new`, or None when it conflicts."""
        # Before git 2.40 a merge base cannot be named, so both sides are given `old` as their parent.
        return self.merged_tree(
            *(self.write_commit(self._peel(side, "tree")[0], [old], "", by) for side in (onto, new))
        )

    def write_tree(self, name: str, content: str) -> str:
        entry = "100644", self.write_blob(content.encode())
        return self._write("tree", encode_tree({name.encode(): entry}))

    def write_blob(self, content: bytes) -> str:
        return self._write("blob", content)

    def edited_tree(self, commit: str, changes: dict[str, bytes | None]) -> str | None:
        """The commit's tree with these files written or removed, or None if git would refuse a path."""
        entries = {
            path: None if content is None else ("100644", self.write_blob(content))
            for path, content in changes.items()
        }
        return self.tree_with(commit, entries)

    def tree_with(self, base: str, entries: dict[str, Entry | None]) -> str | None:
        """As `edited_tree`, but each file is given as its mode and the id of its blob."""
        if any(_is_refused(path, entry) for path, entry in entries.items()):
            return None
        changes = {path.encode(): entry for path, entry in entries.items()}
        return self._write("tree", self._edited(self._peel(base, "tree")[1], changes))

    def _edited(self, tree: bytes, changes: dict[bytes, Entry | None]) -> bytes:
        entries = decode_tree(tree)
        in_folders: dict[bytes, dict[bytes, Entry | None]] = {}
        for path, entry in changes.items():
            name, _, below = path.partition(b"/")
            if below:
                in_folders.setdefault(name, {})[below] = entry
            elif entry:
                entries[name] = entry
                in_folders.pop(name, None)
            elif name in entries and entries[name][0] != FOLDER_MODE:
                del entries[name]
        for name, inside in in_folders.items():
            mode, sha = entries.get(name, ("", ""))
            if edited := self._edited(self._peel(sha, "tree")[1] if mode == FOLDER_MODE else b"", inside):
                entries[name] = FOLDER_MODE, self._write("tree", edited)
            elif mode == FOLDER_MODE:
                del entries[name]
        return encode_tree(entries)

    @property
    def signed(self) -> set[str]:
        return {sha for sha, signature in self.signatures.items() if signature.is_valid}

    def sign(self, commit: str, signer: Account | None = None, is_valid: bool = True) -> str:
        """A copy of the commit with a stand-in for a signature, by default GitHub's. It has another id."""
        headers, _, message = self._peel(commit, "commit")[1].partition(b"\n\n")
        sha = self._write("commit", b"%s\n%s\n\n%s" % (headers, _SIGNATURE, message))
        self.signatures[sha] = Signature(signer, is_valid)
        return sha

    def write_commit(
        self,
        tree: str,
        parents: list[str],
        message: str,
        by: Account,
        *,
        original: Commit | None = None,
        moment: int | None = None,
    ) -> str:
        """A copy keeps its `original`'s author. `moment` is the commit's time, by default the present."""
        now = datetime.fromtimestamp(moment or int(time.time()), UTC)
        author = committer = person_header(by.login, by.email, now)
        if original:
            authored = datetime.fromisoformat(original.authored)
            author = person_header(original.author, original.author_email, authored)
        distinct = dict.fromkeys(self.commit(parent).sha for parent in parents)
        return self._write("commit", encode_commit(tree, distinct, author, committer, message))

    def _peel(self, name: str, kind: str) -> tuple[str, bytes]:
        """The id and content of the commit or tree that `name` leads to, which has to exist."""
        found = self.read(f"{name}^{{{kind}}}")
        assert found, name
        return found[0], found[2]

    def _write(self, kind: str, content: bytes) -> str:
        _query_by_name.cache_clear()
        return write_loose(self.path, kind, content)

    def _text(self, *args: str) -> str:
        result = self._run(*args)
        result.check_returncode()
        return result.stdout.decode(errors="replace").removesuffix("\n")

    def _run(self, *args: str) -> subprocess.CompletedProcess[bytes]:
        """Answers are cached, since starting git costs more than the rest of a request."""
        if args[0] not in _QUERIES:
            _query_by_name.cache_clear()
            return _git(self, args)
        if all(map(_FIXED.match, args[1:])):
            answer = _query_by_id(self, args)
            # An unknown commit may yet be pushed.
            if not answer.stderr:
                return answer
        return _query_by_name(self, args)


def _is_refused(path: str, entry: Entry | None) -> bool:
    is_link = entry is not None and entry[0] == "120000"
    is_linked_modules = is_link and path.lower().rpartition("/")[2] == ".gitmodules"
    return not path.isprintable() or bool(_BAD_PATH.search(path)) or is_linked_modules


def _git(git: BareRepository, args: tuple[str, ...]) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(["git", *args], cwd=git.path, env=git.env, stdin=DEVNULL, capture_output=True)


_query_by_id, _query_by_name = functools.lru_cache(16_384)(_git), functools.lru_cache(_git)
