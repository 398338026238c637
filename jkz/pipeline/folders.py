"""Where writing roles work."""

from pathlib import Path


def worktrees_of(home: Path, subject_key: str) -> Path:
    """Each of the subject's jobs has a folder in it."""
    return home / "worktrees" / subject_key
