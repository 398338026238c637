"""What a repository's maintainers have said about reviewing its files."""

from dataclasses import dataclass

from pathspec import GitIgnoreSpec

from jkz.config import ReviewConfig
from jkz.workspace.checkout import Checkout

_LOCK_FILES = ("*.lock", "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "go.sum")


@dataclass(frozen=True)
class Guidance:
    ignored: frozenset[str]
    instructions: str


def read_guidance(config: ReviewConfig, checkout: Checkout) -> Guidance:
    paths = {path for change in checkout.changes for path in (change.path, change.old_path)}
    ignored = GitIgnoreSpec.from_lines([*_LOCK_FILES, *config.ignore]).match_files(paths)
    return Guidance(frozenset(map(str, ignored)), config.instructions)
