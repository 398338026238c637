"""Bar charts by day, laid out for an SVG. Every length is a percentage, so that a chart fits any width."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

# A day with a value of zero must differ from one with none.
_MIN_HEIGHT = 2
_BAR_SHARE = 0.7


@dataclass(frozen=True)
class Reading:
    day: date
    # None on a day without data.
    value: float | None
    # What it is of, such as "12 runs".
    basis: str
    is_bad: bool = False


@dataclass(frozen=True)
class Bar:
    reading: Reading
    text: str
    x: float
    width: float
    height: float


@dataclass(frozen=True)
class Chart:
    title: str
    bars: list[Bar]
    top: str
    # The objective's height.
    line: float | None

    @property
    def is_empty(self) -> bool:
        return all(bar.reading.value is None for bar in self.bars)


def bar_chart(
    title: str,
    readings: Sequence[Reading],
    show: Callable[[float], str],
    top: float = 0,
    line: float | None = None,
) -> Chart:
    """The axis starts at zero, and reaches `top`, the objective and the highest value."""
    top = max(top, line or 0, *(each.value or 0 for each in readings)) or 1
    slot = 100 / len(readings)
    bars = [
        Bar(
            each,
            "No data" if each.value is None else show(each.value),
            round((index + (1 - _BAR_SHARE) / 2) * slot, 2),
            round(slot * _BAR_SHARE, 2),
            0 if each.value is None else round(max(100 * each.value / top, _MIN_HEIGHT), 2),
        )
        for index, each in enumerate(readings)
    ]
    return Chart(title, bars, show(top), None if line is None else round(100 * line / top, 2))
