"""Builds cases from git history: commits that a fix blames are defects, and those that lasted are clean."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path

from jkz.admin.eval.cases import REPOSITORY, Case, Defect
from jkz.admin.eval.matcher import Span, changed_spans, keywords
from jkz.core.masking import mask
from jkz.core.paths import is_generated, is_script, is_test, language_of
from jkz.core.text import clip
from jkz.git.changes import Change, read_changes
from jkz.git.checkout import Checkout
from jkz.git.command import GitError, GitExitError, decode_text, run_git
from jkz.git.diff import rows
from jkz.git.local import find_git_dir, origin_name
from jkz.git.objects import resolve_commit

MAX_COMMITS = 5_000
# The most lines that a fix may change in its source file, and that a commit may change in all.
MAX_LINES = 30
MAX_CASE_LINES = 1_000
# A message with fewer keywords is too vague to match a finding against: "Fix #12", "Fix the parser".
_MIN_WORDS = 3
_MAX_DESCRIPTION = 500
_FIX = re.compile(r"\b(?:(?:bug|hot)?fix(?:e[sd]|ing)?|bugs?|crash(?:es)?|regression)\b", re.IGNORECASE)
# Such a commit is no bug fix, is blamed for lines that it only tidied, and is too dull to count as clean.
_CHORE = re.compile(
    r"\b(?:typos?|spelling|grammar|doc(?:s|strings?|umentation)?|comments?|readme|changelog|style|formatting"
    r"|whitespace|indent\w*|\w*lint\w*|flake\d?|pep-? ?8|ruff|mypy|typing|type ?hints?|annotations?|warnings?"
    r"|deprecat\w+|tests?|coverage|ci|build|bump|release|version|revert\w*|merge|wip)\b",
    re.IGNORECASE,
)
_COMMENT = re.compile(r"""(?:^|\s)(?:#(?:\s|$)|//|/\*)|^\s*(?:\*\s|--\s)|\"\"\"|'''""")
# A line's commit and its number there, any headers, and after a tab its text.
_BLAMED_LINE = re.compile(r"^([0-9a-f]{40,64}) (\d+) .*\n(?:[^\t\n].*\n)*\t(.*)", re.MULTILINE)
_TRAILER = re.compile(r"^(?:[\w-]+-by|Change-Id): .*$", re.MULTILINE | re.IGNORECASE)


@dataclass(frozen=True)
class _Commit:
    """A commit with one parent that changes source files, and is small enough to be a case."""

    sha: str
    parent: str
    message: str
    # How many lines it changes in each source file. Tests and documents are not among them.
    sources: dict[str, int]
    with_tests: bool
    # Whether enough has happened since for a bug in it to have been noticed.
    settled: bool

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0]

    @property
    def is_small_fix(self) -> bool:
        is_small = len(self.sources) == 1 and sum(self.sources.values()) <= MAX_LINES
        return is_small and bool(_FIX.search(self.subject))

    @property
    def description(self) -> str:
        return clip(" ".join(mask(_TRAILER.sub("", self.message)).split()), _MAX_DESCRIPTION)


def build_cases(folder: Path, wanted: int) -> list[Case]:
    """Return up to `wanted` cases, with two defects for each clean case."""
    git_dir = find_git_dir(folder)
    tip = resolve_commit(git_dir, "HEAD") if git_dir else None
    if not (git_dir and tip):
        raise GitError(f"{folder} is not a git repository with commits.")
    name = repository_name(git_dir)
    by_sha = {c.sha: c for c in _commits(git_dir, tip) if not _CHORE.search(c.subject)}
    # A backport is the same change again.
    distinct = {(c.subject, *c.sources): c for c in by_sha.values()}
    # Prefer commits that came with a test, which are the likeliest to have changed behaviour.
    commits = sorted(distinct.values(), key=lambda commit: not commit.with_tests)
    fixes = [c for c in commits if c.is_small_fix and len(keywords(c.description)) >= _MIN_WORDS]
    defects = _defect_cases(git_dir, name, fixes, by_sha, wanted - wanted // 3)
    buggy, now = {case.new_commit for case in defects if not case.path}, Checkout(git_dir, tip, tip)
    others = (c for c in commits if c.settled and not _FIX.search(c.message) and c.sha not in buggy)
    clean = islice((c for c in others if _has_lasted(now, c)), wanted // 3)
    return [*defects, *(_whole_case(name, commit, []) for commit in clean)]


def _defect_cases(
    git_dir: Path, name: str, fixes: Iterable[_Commit], by_sha: Mapping[str, _Commit], wanted: int
) -> list[Case]:
    """Prefer the commits that fixes blame. A reversed fix is a last resort, as its diff is just the fault."""
    blamed: dict[str, list[Defect]] = {}
    unblamed = []
    for fix in fixes:
        if len(blamed) == wanted:
            break
        [path] = fix.sources
        if change := _edit(git_dir, fix.sha, fix.parent, path):
            if found := _blamed(git_dir, fix, change, by_sha):
                sha, spans = found
                blamed.setdefault(sha, []).append(_defect(fix, path, spans))
            # The fix's own comment would be in the diff, and explain the bug to the reviewer.
            elif not any(row.marker == "-" and _COMMENT.search(row.text) for row in rows(change.patch)):
                unblamed.append(_reversed_case(name, fix, change))
    forwards = [_whole_case(name, by_sha[sha], defects) for sha, defects in blamed.items()]
    return [*forwards, *unblamed][:wanted]


def _blamed(
    git_dir: Path, fix: _Commit, undoing: Change, by_sha: Mapping[str, _Commit]
) -> tuple[str, list[Span]] | None:
    """Return the one commit that wrote all the code that the fix changed, and where it wrote it.

    `undoing` is the fix run backwards. For a fix that only adds lines, the two lines around them are blamed.
    """
    ranges = [f"-L{first},{last}" for first, last in changed_spans(undoing.patch)]
    try:
        output = run_git(
            *("blame", "--porcelain", "-w", "--no-textconv", "--ignore-revs-file=", *ranges),
            *(fix.parent, "--", undoing.path),
            git_dir=git_dir,
        )
    except GitExitError:
        # The file was empty before the fix.
        return None
    found = _BLAMED_LINE.findall(decode_text(output))
    lines = [(sha, int(number), text) for sha, number, text in found if _is_code(text)]
    shas = {sha for sha, _, _ in lines}
    culprit = by_sha.get(shas.pop()) if len(shas) == 1 else None
    # Blame follows a renamed file, whose line numbers would belong to another path.
    if culprit is None or undoing.path not in culprit.sources:
        return None
    runs = groupby(enumerate(sorted(number for _, number, _ in lines)), key=lambda pair: pair[1] - pair[0])
    numbers = [[number for _, number in run] for _, run in runs]
    return culprit.sha, [(run[0], run[-1]) for run in numbers]


def _defect(fix: _Commit, path: str, spans: list[Span]) -> Defect:
    (first, last), *others = spans
    return Defect(path=path, start_line=first, end_line=last, also_accept=others, description=fix.description)


def _reversed_case(name: str, fix: _Commit, undoing: Change) -> Case:
    return Case(
        id=f"r-{fix.sha[:10]}",
        upstream_repo=name,
        old_commit=fix.sha,
        new_commit=fix.parent,
        path=undoing.path,
        kind="defect",
        expected=[_defect(fix, undoing.path, changed_spans(undoing.patch))],
    )


def _whole_case(name: str, commit: _Commit, expected: list[Defect]) -> Case:
    return Case(
        id=f"c-{commit.sha[:10]}",
        upstream_repo=name,
        old_commit=commit.parent,
        new_commit=commit.sha,
        kind="defect" if expected else "clean",
        expected=expected,
    )


def _has_lasted(now: Checkout, commit: _Commit) -> bool:
    """Whether it adds code and each hunk is still intact, so that no later fix edited it or added a guard."""
    changes = [c for c in read_changes(now.git_dir, commit.parent, commit.sha) if is_source(c.path)]
    adds_code = any(_is_code(line.text) for c in changes if _changes_text(c) for line in c.added)
    return adds_code and all(_is_intact(change, now.read(change.path) or "") for change in changes)


def _is_intact(change: Change, text: str) -> bool:
    kept = (row for row in rows(change.patch) if row.marker not in ("-", "\\"))
    groups = groupby(kept, key=lambda row: row.marker.startswith("@"))
    hunks = [_without_blank_space(row.text for row in hunk) for is_heading, hunk in groups if not is_heading]
    present = _without_blank_space(text.split("\n"))
    return all(hunk in present for hunk in hunks)


def _is_code(line: str) -> bool:
    return bool(line.strip()) and not _COMMENT.match(line.strip())


def _without_blank_space(lines: Iterable[str]) -> str:
    return "".join(f"\n{line.strip()}" for line in lines if line.strip()) + "\n"


def _edit(git_dir: Path, old: str, new: str, path: str) -> Change | None:
    """Return the file's change, unless it was added, deleted or changed only in white space."""
    change = next((change for change in read_changes(git_dir, old, new) if change.path == path), None)
    return change if change and change.status == "modified" and _changes_text(change) else None


def _changes_text(change: Change) -> bool:
    sides = ("".join(row.text for row in rows(change.patch) if row.marker == side) for side in "+-")
    return len({"".join(side.split()) for side in sides}) == 2


def _commits(git_dir: Path, tip: str) -> Iterator[_Commit]:
    log = run_git(
        *("log", "-z", "--no-merges", "--no-renames", "--numstat", "--no-show-signature", "--encoding=UTF-8"),
        *("--no-textconv", "--format=%x00%x00%H %P%x00%B", f"--max-count={MAX_COMMITS}", tip, "--"),
        git_dir=git_dir,
        timeout=600,
    )
    records = re.split(r"\0\0(?=[0-9a-f]{40})", decode_text(log))[1:]
    for age, record in enumerate(records):
        commits, message, *stats = record.split("\0")
        files = [stat.lstrip("\n").split("\t", 2) for stat in stats if stat.strip()]
        # Git gives a binary file no counts.
        sizes = {path: int(added) + int(removed) for added, removed, path in files if added.isdigit()}
        sources = {path: size for path, size in sizes.items() if size and is_source(path)}
        is_usable = sum(sizes.values()) <= MAX_CASE_LINES and all(map(str.isprintable, sources))
        if sources and is_usable and len(commits.split()) == 2:
            sha, parent = commits.split()
            with_tests = any(map(is_test, sizes))
            yield _Commit(sha, parent, message.strip(), sources, with_tests, settled=age >= len(records) / 10)


def is_source(path: str) -> bool:
    return bool(language_of(path)) and not (is_test(path) or is_script(path) or is_generated(path))


def repository_name(git_dir: Path) -> str:
    """Prefer the origin's owner/name, so that the cases also run on a machine without this clone."""
    if REPOSITORY.fullmatch(name := origin_name(git_dir) or ""):
        return name
    name = f"local/{(git_dir.parent if git_dir.name == '.git' else git_dir).name.removesuffix('.git')}"
    return name if REPOSITORY.fullmatch(name) else "local/repository"
