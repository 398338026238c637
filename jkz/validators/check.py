"""What a rule is, and what it reports."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from jkz.workspace.diff import FileDiff, Line

Grade = Literal["fail", "warn", "info"]


class Check(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    rule: str
    severity: Grade
    file: str
    line: int
    message: str
    snippet: str


class Validation(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    checks: list[Check]
    skipped: list[str]


@dataclass(frozen=True)
class Hit:
    """A line that a rule objects to. The runner grades it and masks its text."""

    file: str
    line: Line
    message: str


@dataclass(frozen=True)
class Rule:
    """`title`, `impact` and `recommendation` are the words used when a check becomes a finding."""

    name: str
    default: Grade
    title: str
    impact: str
    recommendation: str
    find: Callable[[Sequence[FileDiff], Path | None], Iterable[Hit]]
    needs_worktree: bool = False
