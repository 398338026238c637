"""What a repository's maintainers have said about reviewing its files. None of it comes from the change."""

import posixpath
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from pathspec import GitIgnoreSpec

from jkz.config import Instruction, ReviewConfig
from jkz.config_file import near_misses
from jkz.render.text import clip
from jkz.validators.paths import is_lock_file
from jkz.workspace.checkout import Checkout
from jkz.workspace.objects import read_attributes

_IGNORED_FOLDERS = ("node_modules/", "/vendor/")
_MINIFIED = (".min.js", ".min.css", ".js.map", ".css.map")
MAX_AGENTS_FILE = 16_000


@dataclass(frozen=True)
class Guidance:
    ignored: frozenset[str]
    # For every file, and for particular ones: each text with the changed paths that it applies to.
    general: Sequence[str]
    particular: Sequence[tuple[str, frozenset[str]]]
    # For the report.
    notes: Sequence[str]

    def for_paths(self, paths: Collection[str]) -> list[str]:
        return [text for text, applies_to in self.particular if not applies_to.isdisjoint(paths)]


def read_guidance(config: ReviewConfig, checkout: Checkout, default_sha: str) -> Guidance:
    default = Checkout(checkout.git_dir, default_sha, default_sha)
    paths = {path for change in checkout.changes for path in (change.path, change.old_path)}
    agents_files = dict(_agents_files(default))
    general = [agents_files.pop("", ""), *(entry.text for entry in config.instructions if not entry.path)]
    in_folders = (
        (f"For {folder}/: {text}", frozenset(path for path in paths if path.startswith(f"{folder}/")))
        for folder, text in agents_files.items()
    )
    return Guidance(
        ignored=_ignored(paths, config, default),
        general=[text.strip() for text in general if text.strip()],
        particular=[*in_folders, *(_particular(entry, paths) for entry in config.instructions if entry.path)],
        notes=near_misses(default.entries()),
    )


def _ignored(paths: set[str], config: ReviewConfig, default: Checkout) -> frozenset[str]:
    """`review.ignore` has the last word, then `.gitattributes`, then what is usual."""
    ignored = _matching(_IGNORED_FOLDERS, paths) | {
        p for p in paths if is_lock_file(p) or p.endswith(_MINIFIED)
    }
    if any(posixpath.basename(path) == ".gitattributes" for path in default.entries()):
        marks = [
            *read_attributes(default.git_dir, default.head, paths, "linguist-generated", "linguist-vendored")
        ]
        ignored -= {path for path, value in marks if value in ("unset", "false")}
        ignored |= {path for path, value in marks if value in ("set", "true")}
    configured = GitIgnoreSpec.from_lines(config.ignore)
    said = {path: configured.check_file(path).include for path in paths}
    return frozenset(path for path in paths if said[path] or (said[path] is None and path in ignored))


def _particular(entry: Instruction, paths: set[str]) -> tuple[str, frozenset[str]]:
    return f"For {', '.join(entry.path)}: {entry.text.strip()}", _matching(entry.path, paths)


def _matching(patterns: Sequence[str], paths: set[str]) -> frozenset[str]:
    return frozenset(filter(GitIgnoreSpec.from_lines(patterns).match_file, paths))


def _agents_files(default: Checkout) -> Iterator[tuple[str, str]]:
    """Each `AGENTS.md` by its folder."""
    for path, entry in default.entries().items():
        folder, name = posixpath.split(path)
        if name == "AGENTS.md":
            text = default.read(path) or ""
            if entry.kind == "symlink":
                text = default.read(posixpath.normpath(posixpath.join(folder, text))) or ""
            yield folder, clip(text.removeprefix("\ufeff"), MAX_AGENTS_FILE)
