"""Finds the instructions that a repository keeps for reviewers and coding agents, in other tools' files."""

import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from pathspec import GitIgnoreSpec

from jkz.core.masking import mask
from jkz.core.text import clip
from jkz.git.checkout import Checkout
from jkz.git.views import is_binary

MAX_PER_FILE = 16_000
MAX_TOTAL = 40_000
# If there is room for less of a file than this, it is left out.
_MIN_PER_FILE = 500
_MAX_BYTES = 1_000_000
_MAX_FILES = 200
_MAX_HOPS = 5
_MAX_PATTERNS = 200
_MAX_BRACES = 5
# The kinds, in the order in which they get room. In a subfolder, one applies to that folder.
_KINDS = re.compile(
    r"(?P<review>REVIEW\.md)"
    r"|(?P<copilot>\.github/copilot-instructions\.md)"
    r"|(?P<by_pattern>\.github/instructions/.+\.instructions\.md)"
    r"|(?P<folder>(?:.+?/)??)(?:(?P<agents>AGENTS\.md)|(?P<bugbot>\.cursor/BUGBOT\.md)"
    r"|(?P<claude>(?:\.claude/)?CLAUDE\.md))"
)
_ORDER = ("review", "agents", "bugbot", "by_pattern", "copilot", "claude")
_NAMES = ("REVIEW.md", "AGENTS.md", "BUGBOT.md", "CLAUDE.md", "instructions.md")
_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?)^---[ \t]*$", re.DOTALL | re.MULTILINE)
_CODE = re.compile(r"^[ \t]*(```|~~~).*?(?:^[ \t]*\1|\Z)|`[^`\n]*`", re.DOTALL | re.MULTILINE)
_IMPORT = re.compile(r"(?<![^\s(*])@((?:\\ |[^\s#])+)")
_PATTERN = re.compile(r"(?:\{[^{}\n]*\}|[^,\n\"'{])+")
_BRACES = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True)
class InstructionFile:
    # For a symbolic link, its target.
    path: str
    text: str
    # The files that it is for, as in .gitignore. Empty if it is for all.
    patterns: tuple[str, ...] = ()

    @property
    def with_source(self) -> str:
        scope = f", for {', '.join(self.patterns)}" if self.patterns else ""
        return f"From {self.path}{scope}:\n{self.text}"

    def matching(self, paths: Collection[str]) -> frozenset[str]:
        """Return the paths that it applies to."""
        found = set() if self.patterns else set(paths)
        for pattern in self.patterns:
            # One malformed pattern must not fail every review.
            with suppress(ValueError, re.error):
                found.update(GitIgnoreSpec.from_lines([pattern]).match_files(paths))
        return frozenset(found)


def is_instruction_file(path: str) -> bool:
    """Go by the name alone. Any file can be imported, or be the target of a link."""
    return bool(path.endswith(_NAMES) and _KINDS.fullmatch(path))


def read_instruction_files(
    default: Checkout, changed: Collection[str] | None
) -> tuple[list[InstructionFile], list[str]]:
    """Return the files for a review of the `changed` paths, and notes on those that did not fit.

    Without `changed`, they are for a role that may come to work on any file.
    """
    by_text: dict[str, InstructionFile] = {}
    for file in islice(_found(default, changed), _MAX_FILES):
        # Teams link, import and copy one text under each tool's name.
        known = by_text.setdefault(file.text, file)
        patterns = dict.fromkeys(known.patterns and file.patterns and (*known.patterns, *file.patterns))
        by_text[file.text] = replace(known, patterns=tuple(patterns))
    files = [file for file in by_text.values() if file.text]
    if changed is None:
        files.sort(key=lambda file: bool(file.patterns))
    return _within_budget(files)


def _within_budget(files: Sequence[InstructionFile]) -> tuple[list[InstructionFile], list[str]]:
    kept, notes, left_out, room = [], [], [], MAX_TOTAL
    for file in files:
        limit = min(room, MAX_PER_FILE)
        if limit < min(len(file.text), _MIN_PER_FILE):
            left_out.append(f"`{file.path}`")
            continue
        if len(file.text) > limit:
            notes.append(
                f"Only the first {limit:,} characters of `{file.path}` reach the models. "
                "Move the rest to `review.instructions`."
            )
        kept.append(replace(file, text=clip(file.text, limit)))
        room -= len(kept[-1].text)
    if left_out:
        notes.append(
            f"The models get {MAX_TOTAL:,} characters of instruction files, which left no room for "
            f"{clip(', '.join(left_out), 500)}."
        )
    return kept, notes


def _found(default: Checkout, changed: Collection[str] | None) -> Iterator[InstructionFile]:
    """Yield the files that apply, with the imported ones last."""
    named = filter(None, (_KINDS.fullmatch(path) for path in default.entries() if path.endswith(_NAMES)))
    importing = []
    for match in sorted(named, key=lambda m: (_ORDER.index(m.lastgroup or ""), m[0].count("/"), m[0])):
        folder = match["folder"]
        if folder and changed is not None and not any(path.startswith(folder) for path in changed):
            continue
        file = _read(default, match[0], (re.sub(r"[][*?\\]", r"\\\g<0>", f"/{folder}"),) if folder else ())
        if file and match["by_pattern"]:
            file = _by_front_matter(file, changed)
        if file:
            yield file
            importing += [file] if match["claude"] else []
    seen = {(file.path, file.patterns) for file in importing}
    for _ in range(_MAX_HOPS):
        imported = []
        for file in (each for parent in importing for each in _imports(default, parent)):
            if (file.path, file.patterns) not in seen:
                seen.add((file.path, file.patterns))
                imported.append(file)
                yield file
        importing = imported


def _read(default: Checkout, path: str, patterns: tuple[str, ...]) -> InstructionFile | None:
    """A path is only a key into the commit, so neither a link nor an import can lead out of it."""
    for _ in range(_MAX_HOPS):
        if (entry := default.entries().get(path)) is None or entry.size > _MAX_BYTES:
            break
        text = default.read(path) or ""
        if entry.kind != "symlink":
            text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")).strip()
            return None if is_binary(text) else InstructionFile(path, mask(text), patterns)
        path = _beside(path, text)
    return None


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))


def _imports(default: Checkout, file: InstructionFile) -> Iterator[InstructionFile]:
    """Claude Code reads `@path` outside code as an import, relative to the file that holds it."""
    for written in dict.fromkeys(_IMPORT.findall(_CODE.sub(" ", file.text))):
        path = _beside(file.path, written.replace("\\ ", " ").rstrip(".,;:!?)*"))
        if imported := _read(default, path, file.patterns):
            yield imported


def _by_front_matter(file: InstructionFile, changed: Collection[str] | None) -> InstructionFile | None:
    """Copilot applies such a file only to the paths under `applyTo`, unless `excludeAgent` rules it out."""
    if not (front := _FRONT_MATTER.match(file.text)):
        return None
    if ("coding-agent" if changed is None else "code-review") in _value(front[1], "excludeAgent"):
        return None
    listed = re.sub(
        r"(?m)\A\[(?=\s*[\"'*])|(?<=[\"'\s])\]\Z|^[ \t]*- |\A[>|]-?$", "", _value(front[1], "applyTo")
    )
    globs = (each.strip().removeprefix("./") for each in _PATTERN.findall(listed))
    patterns = tuple(islice((each for glob in globs if glob for each in _expanded(glob)), _MAX_PATTERNS))
    file = replace(file, text=file.text[front.end() :].strip(), patterns=patterns)
    return file if patterns and (changed is None or file.matching(changed)) else None


def _value(front_matter: str, key: str) -> str:
    """Return a key's text as written. A YAML parser would refuse the usual unquoted `**/*.py`."""
    found = re.search(rf"^{key}:(.*(?:\n[ \t-].*)*)", front_matter, re.MULTILINE)
    return re.sub(r"\s#.*", "", found[1]).strip() if found else ""


def _expanded(glob: str) -> Iterator[str]:
    """Turn `*.{ts,tsx}` into two patterns, since .gitignore has no braces."""
    if not (braces := _BRACES.search(glob)) or glob.count("{") > _MAX_BRACES:
        yield glob
        return
    for choice in braces[1].split(","):
        yield from _expanded(glob[: braces.start()] + choice.strip() + glob[braces.end() :])
