"""Reads the maintainers' review instructions and ignored paths from the default branch, never the change."""

import posixpath
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from pathspec import GitIgnoreSpec

from jkz.domain.config import Instruction, ReviewConfig, near_misses
from jkz.domain.review.instruction_files import InstructionFile, read_instruction_files
from jkz.git.checkout import Checkout
from jkz.git.objects import read_attributes

_LINGUIST = ("linguist-generated", "linguist-vendored")


@dataclass(frozen=True)
class Guidance:
    ignored: frozenset[str]
    # Declared to be the project's own code, whatever the path suggests.
    own: frozenset[str]
    # Instructions for all files, and (instruction, changed paths that it applies to) for the others.
    general: Sequence[str]
    by_path: Sequence[tuple[str, frozenset[str]]]
    # Notes for the report.
    notes: Sequence[str]
    files: Sequence[InstructionFile]
    config: ReviewConfig
    default: Checkout

    @property
    def everything(self) -> list[str]:
        """The instructions for a role that may come to work on any file."""
        files, _ = read_instruction_files(self.default, None)
        return [*map(_configured_text, self.config.instructions), *(file.with_source for file in files)]

    def files_for(self, paths: Collection[str]) -> list[str]:
        return [file.path for file in self.files if file.matching(paths)]

    def for_paths(self, paths: Collection[str]) -> list[str]:
        return [text for text, applies_to in self.by_path if not applies_to.isdisjoint(paths)]


def read_guidance(config: ReviewConfig, checkout: Checkout, default_sha: str) -> Guidance:
    default = Checkout(checkout.git_dir, default_sha, default_sha)
    paths = {path for change in checkout.changes for path in (change.path, change.old_path)}
    files, cut = read_instruction_files(default, paths)
    ignores = _ignores(paths, config, default)
    return Guidance(
        ignored=frozenset(path for path in ignores if ignores[path]),
        own=frozenset(path for path in ignores if not ignores[path]),
        general=[
            *(file.with_source for file in files if not file.patterns),
            *(_configured_text(entry) for entry in config.instructions if not entry.path),
        ],
        by_path=[
            *((file.with_source, file.matching(paths)) for file in files if file.patterns),
            *(_for_matching(entry, paths) for entry in config.instructions if entry.path),
        ],
        notes=[*near_misses(default.entries()), *cut],
        files=files,
        config=config,
        # `default` has cached the branch's files, which would stay in memory while the review waits.
        default=Checkout(checkout.git_dir, default_sha, default_sha),
    )


def _configured_text(entry: Instruction) -> str:
    return (f"For {', '.join(entry.path)}: " if entry.path else "") + entry.text.strip()


def _ignores(paths: set[str], config: ReviewConfig, default: Checkout) -> dict[str, bool]:
    """Return whether to ignore each path that a rule covers. `review.ignore` beats `.gitattributes`."""
    ignores: dict[str, bool] = {}
    if any(posixpath.basename(path) == ".gitattributes" for path in default.entries()):
        marks = list(read_attributes(default.git_dir, default.head, paths, *_LINGUIST))
        ignores |= {path: False for path, value in marks if value in ("unset", "false")}
        ignores |= {path: True for path, value in marks if value in ("set", "true")}
    configured = GitIgnoreSpec.from_lines(config.ignore)
    for path in paths:
        if (ignore := configured.check_file(path).include) is not None:
            ignores[path] = ignore
    return ignores


def _for_matching(entry: Instruction, paths: set[str]) -> tuple[str, frozenset[str]]:
    matching = frozenset(filter(GitIgnoreSpec.from_lines(entry.path).match_file, paths))
    return _configured_text(entry), matching
