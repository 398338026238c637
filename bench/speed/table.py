"""The rows, and how they are printed."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

HEADER = "| Measure | jkz | PR-Agent | Ratio | Target | Result |\n|---|---|---|---|---|---|"


@dataclass(frozen=True)
class Row:
    measure: str
    ours: str
    theirs: str
    ratio: float
    target: str
    met: bool

    def __str__(self) -> str:
        cells = self.measure, self.ours, self.theirs, f"{self.ratio:.2f}", self.target
        return f"| {' | '.join(cells)} | {'met' if self.met else 'missed'} |"


def compared(measure: str, form: str, ours: float, theirs: float, target: str, met: bool) -> Row:
    return Row(measure, form.format(ours), form.format(theirs), ours / theirs, target, met)


def percentile(values: Iterable[float], percent: int) -> float:
    """By nearest rank, so it is a value that was measured."""
    ordered = sorted(values)
    return ordered[math.ceil(len(ordered) * percent / 100) - 1]
