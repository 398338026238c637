"""Finds the project that a change belongs to, and tells whether the change alters its dependencies."""

import hashlib
import json
import posixpath
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from jkz.agents.toolchains import go, node, node_tests, python, python_manifests, rust
from jkz.agents.toolchains.installer import Installer
from jkz.agents.toolchains.project import (
    MALFORMED,
    PARSING_ERRORS,
    Candidate,
    Layout,
    Manifests,
    PreparationError,
    Tree,
    is_own,
    is_plain,
)
from jkz.git.checkout import Checkout
from jkz.git.objects import list_tree, merge_base

_MAY_BE_MANIFEST = re.compile(
    r"(?:\.(?:toml|txt|in|cfg|ini|json|ya?ml|lock|mod|sum|patch)|setup\.py|Pipfile)$"
)
# The manifests and lock files of languages that only a hand-made toolchain can serve. jkz cannot read them.
_OTHER_MANIFEST = re.compile(
    r"(?:^|/)(?:Gemfile(?:\.lock)?|pom\.xml|build\.gradle(?:\.kts)?|gradle\.lockfile|libs\.versions\.toml"
    r"|build\.sbt|composer\.(?:json|lock)|mix\.(?:exs|lock)|pubspec\.(?:yaml|lock)|Package\.(?:swift|resolved)"
    r"|packages\.lock\.json|[^/]+\.(?:gemspec|csproj))$"
)


@dataclass(frozen=True)
class Language:
    name: str
    suffixes: tuple[str, ...]
    # A pattern for the names of the files that make a folder a project.
    manifests: str
    locks: tuple[str, ...]
    read: Callable[[Tree], Manifests]
    install: Callable[[Installer, Tree], Layout]
    candidates: Callable[[Tree], Iterable[Candidate]]
    # The time for one test, which includes compiling it.
    test_seconds: int = 120

    def is_manifest(self, path: str) -> bool:
        return bool(re.fullmatch(self.manifests, path.rpartition("/")[2]))


LANGUAGES = (
    Language(
        "Python",
        (".py",),
        r"pyproject\.toml|setup\.(?:py|cfg)|Pipfile|[\w.-]*requirements[\w.-]*\.txt",
        python_manifests.LOCKS,
        python.read,
        python.install,
        python.candidates,
    ),
    Language(
        "Node",
        (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte"),
        r"package\.json",
        node.LOCKS,
        node.read,
        node.install,
        node_tests.candidates,
    ),
    Language("Go", (".go",), r"go\.mod", ("go.mod",), go.read, go.install, go.candidates, 300),
    Language(
        "Rust", (".rs",), r"Cargo\.toml", ("Cargo.lock",), rust.read, rust.install, rust.candidates, 600
    ),
)


class Project(NamedTuple):
    language: Language
    root: str

    def __str__(self) -> str:
        return f"{self.language.name} in {self.root}" if self.root else self.language.name


class Fingerprint(NamedTuple):
    dependencies: str
    # Covers all that a toolchain and its test command depend on.
    whole: str


def find_project(files: Collection[str], paths: Collection[str]) -> Project | None:
    """Return the project among `files` that holds the most of the source files among `paths`."""
    counts = {
        Project(language, root): count
        for language in LANGUAGES
        for root, count in _roots(
            language, files, (p for p in paths if p.endswith(language.suffixes))
        ).items()
    }
    return max(counts, key=counts.__getitem__, default=None)


def _roots(language: Language, files: Collection[str], paths: Iterable[str]) -> Counter[str]:
    """Count the paths by project: the nearest folder above with a lock file, or else the outermost."""
    counts: Counter[str] = Counter()
    folders = Counter(map(posixpath.dirname, filter(is_own, paths)))
    roots = {posixpath.dirname(path) for path in files if language.is_manifest(path)} if folders else set()
    for folder, count in folders.items():
        above = ["/".join(parent.parts) for parent in PurePosixPath(folder, "file").parents]
        if above := [each for each in above if each in roots and (not each or is_plain(each))]:
            locked = (r for r in above if any(posixpath.join(r, lock) in files for lock in language.locks))
            counts[next(locked, above[-1])] += count
    return counts


@lru_cache(maxsize=256)
def fingerprint(git_dir: Path, commit: str, project: Project) -> Fingerprint:
    tree = Tree(git_dir, commit, project.root)
    try:
        manifests = project.language.read(tree)
        commands = [candidate.command for candidate in project.language.candidates(tree)]
        return Fingerprint(_digest(manifests.dependencies), _digest([vars(manifests), commands]))
    except PARSING_ERRORS:
        raise PreparationError(MALFORMED) from None


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()


def alters_dependencies(
    checkout: Checkout, default_sha: str, languages: Collection[Language] = LANGUAGES
) -> bool:
    """Whether the head's branch gives any project other dependencies than the default branch has.

    A branch that is merely behind alters nothing, since it will get the default branch's when it is merged.
    One that is stacked on another inherits what that one alters.
    """
    git_dir, head = checkout.git_dir, checkout.entries()
    fork = default_sha if default_sha == checkout.base else merge_base(git_dir, default_sha, checkout.head)
    before = list_tree(git_dir, fork or default_sha)
    changed = {path for path, _ in before.items() ^ head.items() if is_own(path)}
    settings = [*filter(_MAY_BE_MANIFEST.search, changed)]
    for language in languages if settings else ():
        roots = {*_roots(language, before, settings), *_roots(language, head, settings)}
        # A folder's own manifest counts for the code beside it, even if its project does not read it.
        code = [path for path in changed if path.endswith(language.suffixes)]
        nested = {posixpath.dirname(path) for path in settings if language.is_manifest(path)}
        roots |= {folder for folder in nested if any(path.startswith(f"{folder}/") for path in code)}
        for project in (Project(language, root) for root in roots):
            now = _dependencies(git_dir, checkout.head, project)
            if all(now != _dependencies(git_dir, sha, project) for sha in {default_sha, fork or default_sha}):
                return True
    return False


def changes_other_manifests(paths: Iterable[str]) -> bool:
    return any(is_own(path) and _OTHER_MANIFEST.search(path) for path in paths)


def _dependencies(git_dir: Path, commit: str, project: Project) -> str:
    try:
        return fingerprint(git_dir, commit, project).dependencies
    except PreparationError:
        # Manifests that cannot be read are not known to equal any others.
        return commit
