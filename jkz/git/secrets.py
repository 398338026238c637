"""Finds the secrets that a change adds, including those that a later commit of the branch removed again."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator
from itertools import accumulate
from typing import NamedTuple

from jkz.core.detectors.scan import find_secrets
from jkz.core.masking import secret_values
from jkz.core.paths import is_test_or_example
from jkz.git.checkout import Checkout
from jkz.git.command import GitError, decode_path, run_git
from jkz.git.diff import FileDiff, Line, hunks_of
from jkz.git.objects import Entry, batches, find_blobs
from jkz.git.views import is_binary

_MANIFEST = re.compile(r"\.(?:ya?ml|json|tf)(?:\.\w+)?$|\.(?:tpl|tmpl|j2)$")
_BASE64_LINE = re.compile(r"\W{0,80}[A-Za-z0-9+/]{40,}={0,2}(?:\\n)?\W{0,10}")
# A key's lines cannot hold a comment, so search this many lines on each side, past its markers and quotes.
_AROUND_A_KEY = 2
MAX_COMMITS = 1_000
MAX_FILE_BYTES = 10_000_000
MAX_BYTES = 200_000_000
# Matches a commit's SHA or one of its files. For a merge, git lists a colon, a mode and a blob per parent.
_RECORD = re.compile(
    rb"(?P<commit>[0-9a-f]+)\0"
    rb"|(?::\d+ (?P<mode>\d+) (?P<pair>\w+ \w+) (?:R\d+\0[^\0]+|[A-Z])"
    rb"|::+(?:(?P<merged_mode>\d{6}) )+(?P<blobs>[0-9a-f ]+) [A-Z]+)\0(?P<path>[^\0]+)\0"
)


def lines_around(file: FileDiff, read: Callable[[str], str | None]) -> list[Line]:
    """Return the lines needed to decide whether an added line holds a secret.

    That is usually the hunks. In a manifest or around base64, the evidence may be anywhere in the file.
    """
    shown = [line for hunk in hunks_of(file) for line in hunk.lines]
    is_new = file.patch.startswith("@@ -0,0 ")
    if is_new or not (_MANIFEST.search(file.path) or any(_BASE64_LINE.fullmatch(a.text) for a in file.added)):
        return shown
    texts = (read(file.path) or "").split("\n")
    whole = [Line(number, text.removesuffix("\r")) for number, text in enumerate(texts, 1)]
    # The worktree given to `jkz validators` may not match the diff.
    return whole if all(whole[line.number - 1 : line.number] == [line] for line in shown) else shown


class AddedSecret(NamedTuple):
    path: str
    line: Line
    kind: str
    # One value for each line of the secret.
    values: list[str]
    # The nearby lines that may hold a comment about the secret.
    related: tuple[str, ...]
    # Whether the secret may have been made up for a test or an example.
    doubtful: bool


def added_secrets(file: FileDiff, read: Callable[[str], str | None]) -> Iterator[AddedSecret]:
    """Yield the secrets on added lines. Context is read too, as a replaced key keeps its BEGIN line."""
    if not file.added:
        return
    added = {line.number: line for line in file.added}
    lines = lines_around(file, read)
    texts = {line.number: line.text for line in lines}
    # Searching one joined text is much faster than searching each line.
    text = "\n".join(line.text for line in lines)
    starts = list(accumulate((len(line.text) + 1 for line in lines), initial=0))

    def number_at(offset: int) -> int:
        return lines[bisect_right(starts, offset) - 1].number

    for start, parts in find_secrets(file.path, text):
        new = [number for part in parts if (number := number_at(part.start)) in added]
        if not new:
            continue
        first, last = number_at(start), number_at(parts[-1].start)
        # A one-line secret can have a comment on its own line, so comments on nearby lines do not count.
        reach = _AROUND_A_KEY if last > first else 0
        near = (*range(first - reach, first + 1), *range(last, last + reach + 1))
        related = tuple(texts[number] for number in near if number in texts)
        kind = parts[0].kind
        # People make up passwords and private keys for tests, but not well-formed provider keys.
        doubtful = parts[0].evidence != "format" and is_test_or_example(file.path)
        values = [text[part.start : part.end] for part in parts]
        yield AddedSecret(file.path, added.get(first, added[new[0]]), kind, values, related, doubtful)


class RemovedSecret(NamedTuple):
    commit: str
    added: AddedSecret


class BranchSecrets(NamedTuple):
    secrets: list[RemovedSecret]
    # Why some commits were not searched. Empty if all were.
    obstacle: str = ""


class _LimitError(Exception):
    pass


class _FileVersion(NamedTuple):
    """A file as one commit left it, with the blobs that it had in that commit's parents."""

    commit: str
    path: str
    blob: str
    before: list[str]

    @property
    def blobs(self) -> list[str]:
        return [self.blob, *self.before]


def branch_secrets(checkout: Checkout) -> BranchSecrets:
    """Return each removed secret once, with the first commit that added it."""
    found: dict[tuple[str, ...], RemovedSecret] = {}
    obstacle = ""
    try:
        for secret in _added_by_commits(checkout):
            found.setdefault(tuple(secret.added.values), secret)
    except _LimitError as error:
        obstacle = str(error)
    except GitError:
        obstacle = "this clone lacks some of their files"
    return BranchSecrets(list(_only_removed(found.values(), checkout)) if found else [], obstacle)


def _added_by_commits(checkout: Checkout) -> Iterator[RemovedSecret]:
    newest = ("--topo-order", f"--max-count={MAX_COMMITS + 1}", checkout.head, f"^{checkout.base}", "--")
    commits = run_git("rev-list", *newest, git_dir=checkout.git_dir).decode().split()
    if len(commits) < 2:
        return
    versions = list(_replaced_versions(checkout, commits[:MAX_COMMITS][::-1]))
    sizes = _sizes(checkout, {blob for version in versions for blob in version.blobs})
    small = [version for version in versions if sizes[version.blob] <= MAX_FILE_BYTES]
    budget = MAX_BYTES
    # Batching starts few processes, and holds few texts in memory at once.
    for batch in batches(small, lambda version: sum(sizes[blob] for blob in version.blobs), MAX_FILE_BYTES):
        budget -= sum(sizes[version.blob] for version in batch)
        if budget < 0:
            raise _LimitError(f"the files that they changed come to more than {MAX_BYTES / 1e6:g} MB")
        yield from _added_in(batch, sizes, checkout)
    if len(commits) > MAX_COMMITS:
        raise _LimitError(f"the branch has more than {MAX_COMMITS:,} commits")
    if len(small) < len(versions):
        raise _LimitError(f"one holds a file of more than {MAX_FILE_BYTES / 1e6:g} MB")


def _replaced_versions(checkout: Checkout, commits: list[str]) -> Iterator[_FileVersion]:
    """Yield the file versions that the commits wrote, except those still at the head and so in the diff."""
    output = run_git(
        *("diff-tree", "--stdin", "-r", "-z", "--raw", "--no-abbrev", "--find-renames", "-c", "--root"),
        git_dir=checkout.git_dir,
        stdin="".join(f"{commit}\n" for commit in commits).encode(),
    )
    kept = {entry.sha for entry in checkout.entries().values()}
    commit = ""
    for record in _RECORD.finditer(output):
        if record["commit"]:
            commit = record["commit"].decode()
        elif (record["mode"] or record["merged_mode"]).startswith(b"100"):
            *before, blob = (record["pair"] or record["blobs"]).decode().split()
            if blob not in kept:
                yield _FileVersion(
                    commit, decode_path(record["path"]), blob, [sha for sha in before if sha.strip("0")]
                )


def _sizes(checkout: Checkout, blobs: set[str]) -> dict[str, int]:
    found = find_blobs(checkout.git_dir, blobs)
    # A missing blob gets size 0 here, and raises an error when it is read.
    return {blob: found[blob].size if blob in found else 0 for blob in blobs}


def _added_in(
    versions: list[_FileVersion], sizes: dict[str, int], checkout: Checkout
) -> Iterator[RemovedSecret]:
    entries = {
        Entry(version.path, "file", blob, sizes[blob])
        for version in versions
        for blob in version.blobs
        if sizes[blob] <= MAX_FILE_BYTES
    }
    texts = {(entry.path, entry.sha): text for entry, text in checkout.read_many(entries)}
    for commit, path, blob, before in versions:
        text = texts[path, blob]
        if is_binary(text):
            continue
        old = "\n".join(texts.get((path, sha), "") for sha in before)
        old_lines = set(old.split("\n"))
        lines = enumerate(text.split("\n"), 1)
        added = tuple(
            Line(number, line.removesuffix("\r")) for number, line in lines if line not in old_lines
        )
        if secrets := list(added_secrets(FileDiff(path, path, added), {path: text}.get)):
            known = set(secret_values(path, old))
            yield from (RemovedSecret(commit, each) for each in secrets if not known.issuperset(each.values))


def _only_removed(secrets: Collection[RemovedSecret], checkout: Checkout) -> Iterator[RemovedSecret]:
    """Leave out secrets that are still in the diff (the `secrets` rule reports those) or were at the base."""
    still_added = (secret for change in checkout.changes for secret in added_secrets(change, checkout.read))
    known = {value for secret in still_added for value in secret.values}
    for path in {secret.added.path for secret in secrets}:
        known.update(secret_values(path, checkout.read(path, "base") or ""))
    return (secret for secret in secrets if not known.issuperset(secret.added.values))
