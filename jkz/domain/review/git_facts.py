"""What the gate has to know about a change and only git can tell. It is stored with the review."""

import posixpath
import re
from collections.abc import Iterator, Mapping

from pydantic import Field

from jkz.core.digests import digest_of
from jkz.core.validation import Strict
from jkz.domain.review.instruction_files import is_instruction_file
from jkz.git.changes import Change, read_changes
from jkz.git.checkout import Checkout
from jkz.git.command import run_git
from jkz.git.diff import hunk_ranges
from jkz.git.objects import Entry, list_tree, read_blobs

# Wider than what jkz reads, since the team's other agents follow the rest.
_INSTRUCTIONS = re.compile(
    r"(?:^|/)(?:(?:agents|claude|gemini|review)(?:\.local|\.override)?\.md|\.cursorrules"
    r"|\.github/copilot-instructions\.md|(?:\.github/instructions|\.cursor|\.claude)(?:/.*)?)\Z",
    re.IGNORECASE | re.DOTALL,
)
_IMPORT = re.compile(r"(?<!\w)@((?:\\ |[^\s#`])+)")
# What may follow an imported path in a sentence.
_PUNCTUATION = ".,;:!?)]}>*_\"'"
# Twice what coding agents follow. It also ends a loop of symbolic links.
_MAX_HOPS = 10
# One more than the page that GitHub is asked for, so that a longer change can never match its list.
_MAX_COMMITS = 101
_ABSENT, _PLAIN, _EXECUTABLE = "000000", "100644", "100755"


class GitFacts(Strict):
    commits: list[str] = Field(description="The change's commits, newest first. At most 101.")
    renamed_from: list[str] = Field(description="The old names of the renamed files.")
    special: list[str] = Field(description="Symbolic links, submodules, new executables and changed modes.")
    instructions: list[str] = Field(description="Instruction files, and what they import or link to.")
    digest: str | None = Field(
        description="Equal for exactly the same change on another base. Only with `gate.keep_approval`."
    )


def read_git_facts(checkout: Checkout, default_sha: str, with_digest: bool) -> GitFacts:
    changes = checkout.changes
    default = list_tree(checkout.git_dir, default_sha)
    imported, linked = _reached_by_instructions(checkout, default)
    commits = run_git(
        "rev-list",
        f"--max-count={_MAX_COMMITS}",
        f"{checkout.base}..{checkout.head}",
        git_dir=checkout.git_dir,
    )
    return GitFacts(
        commits=commits.decode().split(),
        renamed_from=[change.old_path for change in changes if change.old_path != change.path],
        special=[change.path for change in changes if not _is_ordinary(change)],
        instructions=[
            path
            for path in sorted({path for change in changes for path in (change.path, change.old_path)})
            if _is_instructions(path) or path in imported or path.startswith(linked)
        ],
        digest=_exact_digest(checkout) if with_digest else None,
    )


def _is_instructions(path: str) -> bool:
    return is_instruction_file(path) or bool(_INSTRUCTIONS.search(path))


def _is_ordinary(change: Change) -> bool:
    old, new = change.old_mode, change.new_mode
    return (old, new) == (_ABSENT, _PLAIN) or (old in (_PLAIN, _EXECUTABLE) and new in (old, _ABSENT))


def _reached_by_instructions(
    checkout: Checkout, entries: Mapping[str, Entry]
) -> tuple[set[str], tuple[str, ...]]:
    """Return the paths that instruction files lead to, even missing ones, and the linked folders."""
    reached: set[str] = set()
    folders: list[str] = []
    new = set(filter(_is_instructions, entries))
    for _ in range(_MAX_HOPS):
        reached |= new
        found: set[str] = set()
        # A path can lead through a link to a folder.
        sources = {entries[part] for path in new for part in _prefixes(path) if part in entries}
        for entry, text in checkout.read_many(sources):
            folder = posixpath.dirname(entry.path)
            if entry.kind != "symlink":
                found.update(_imports(folder, text))
                continue
            target = posixpath.normpath(posixpath.join(folder, text))
            found.update(target + path[len(entry.path) :] for path in new if entry.path in _prefixes(path))
            if entry.path in new:
                folders.append(f"{target}/")
                found.update(path for path in entries if path.startswith(f"{target}/"))
        new = found - reached
    return reached, tuple(folders)


def _prefixes(path: str) -> list[str]:
    return [*(path[: slash.start()] for slash in re.finditer("/", path)), path]


def _imports(folder: str, text: str) -> Iterator[str]:
    """Yield every path that some agent might take an `@` for."""
    for written in _IMPORT.findall(text):
        for name in (written, written.rstrip(_PUNCTUATION)):
            for start in (folder, ""):
                yield posixpath.normpath(posixpath.join(start, name.replace("\\ ", " ").lstrip("/")))


def _exact_digest(checkout: Checkout) -> str:
    """Hash git's own diff. The one that models read leaves out encodings and a notebook's outputs."""
    changes = read_changes(checkout.git_dir, checkout.base, checkout.head)
    edited = {change.old_path: change for change in changes if _has_faithful_patch(change)}
    old_files = read_blobs(checkout.git_dir, (checkout.entries("base")[path] for path in edited))
    portable = {entry.path for entry, content in old_files if _fits_once(edited[entry.path].patch, content)}
    return digest_of(
        [
            (change.patch_id, () if change.old_path in portable else (change.old_blob, change.new_blob))
            for change in changes
        ]
    )


def _has_faithful_patch(change: Change) -> bool:
    is_edit = change.old_mode in (_PLAIN, _EXECUTABLE) and change.new_mode in (_PLAIN, _EXECUTABLE)
    return is_edit and not change.binary and "\ufffd" not in change.patch


def _fits_once(patch: str, old: bytes) -> bool:
    """Whether each hunk has only one place in the old file, so that its line numbers add nothing."""
    lines = old.split(b"\n")
    replaced = (b"\n".join(lines[each.start - 1 : each.stop - 1]) for each, _ in hunk_ranges(patch))
    return all(old.find(text) == old.rfind(text) for text in replaced)
