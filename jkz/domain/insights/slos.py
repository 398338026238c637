"""The four service level objectives, and what each run contributes to them."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from typing import Literal

from jkz.core.digests import digest_of
from jkz.core.settings import Settings
from jkz.domain.insights.counts import TREND_DAYS, Counts, count_of, date_of, day_of, last_days, merged
from jkz.domain.pipeline import Run

Name = Literal["completion", "first_pass", "fix_attempts", "duration"]
Status = Literal["ok", "violation", "no_data"]
Unit = Literal["percent", "attempts", "hours"]

MAX_NAMED = 10
# A share or an average over fewer runs than this is mostly chance.
MIN_RUNS = 5
_TITLES: dict[Name, str] = {
    "completion": "Runs that complete",
    "first_pass": "Runs that pass review first time",
    "fix_attempts": "Fix attempts a run",
    "duration": "Longest run",
}
_SUFFIXES: dict[Unit, str] = {"percent": "%", "attempts": "", "hours": " h"}
# A run waits for a person in these phases, and also while a finished plan or a held diff awaits approval.
_WAITING = ("blocked", "approved", "ended")


@dataclass(frozen=True)
class Point:
    day: date
    # None on a day without runs.
    value: float | None
    runs: int


@dataclass(frozen=True)
class Slo:
    name: Name
    unit: Unit
    # A minimum for a percentage, and a maximum for the other units.
    threshold: float
    value: float | None
    # How many runs the value is based on.
    runs: int
    # The value for each of the last 14 days, oldest first.
    trend: tuple[Point, ...]

    @property
    def status(self) -> Status:
        if self.value is None:
            return "no_data"
        met = self.value >= self.threshold if self.unit == "percent" else self.value <= self.threshold
        if met:
            return "ok"
        # One run is enough to be too long. The other objectives need several.
        return "violation" if self.name == "duration" or self.runs >= MIN_RUNS else "no_data"

    @property
    def has_too_few_runs(self) -> bool:
        """Whether the value misses the objective, but may do so by chance."""
        return self.status == "no_data" and self.value is not None

    @property
    def title(self) -> str:
        return _TITLES[self.name]

    @property
    def objective(self) -> str:
        return f"at {'least' if self.unit == 'percent' else 'most'} {self.threshold:g}{_SUFFIXES[self.unit]}"

    @property
    def measured(self) -> str:
        if self.value is None:
            return "no data"
        # Rounding must not make a violation look as if it met the threshold.
        roundings = (round(self.value, digits) for digits in range(1 if self.unit == "percent" else 2, 7))
        shown = next((each for each in roundings if each != self.threshold), self.value)
        return f"{shown:.9g}{_SUFFIXES[self.unit]}"


@dataclass(frozen=True)
class LongRun:
    id: str
    repository_id: int
    issue: int
    hours: float
    at_work: bool


@dataclass(frozen=True)
class Durations:
    # The longest run of each day, in seconds. A run in progress counts for today.
    longest: Mapping[int, float]
    # How many runs are in progress. The stored sums leave them out.
    at_work: int
    too_long: tuple[LongRun, ...]
    too_long_count: int


@dataclass(frozen=True)
class Slos:
    objectives: tuple[Slo, ...]
    # The longest few of the runs that are over the threshold, and how many there are.
    too_long: tuple[LongRun, ...]
    too_long_count: int

    @property
    def violations(self) -> list[Slo]:
        return [slo for slo in self.objectives if slo.status == "violation"]


def measure_slos(days: Mapping[int, Counts], durations: Durations, settings: Settings, today: int) -> Slos:
    """Measure each objective. `days` and `durations` must cover just the reporting window."""
    everything = merged(days.values())

    def ratio(name: Name, unit: Unit, threshold: float, part: str, whole: str) -> Slo:
        def measure(counts: Counts) -> tuple[float | None, int]:
            runs, scale = count_of(counts, whole), 100 if unit == "percent" else 1
            return scale * count_of(counts, part) / runs if runs else None, runs

        trend = (Point(date_of(day), *measure(days.get(day, {}))) for day in last_days(today, TREND_DAYS))
        return Slo(name, unit, threshold, *measure(everything), tuple(trend))

    hours = {day: seconds / 3600 for day, seconds in durations.longest.items()}
    timed = {day: count_of(counts, "timed") for day, counts in days.items()}
    timed[today] = timed.get(today, 0) + durations.at_work
    trend = (Point(date_of(day), hours.get(day), timed.get(day, 0)) for day in last_days(today, TREND_DAYS))
    longest = max(hours.values(), default=None)
    objectives = (
        ratio("completion", "percent", settings.slo_completion_percent, "completed", "settled"),
        ratio("first_pass", "percent", settings.slo_first_pass_percent, "first_pass", "reviewed"),
        ratio("fix_attempts", "attempts", settings.slo_fix_attempts, "fixes", "settled"),
        Slo("duration", "hours", settings.slo_run_hours, longest, sum(timed.values()), tuple(trend)),
    )
    return Slos(objectives, durations.too_long, durations.too_long_count)


@dataclass(frozen=True)
class Measures:
    # The day of the run's last move.
    day: int
    # Each is None until the run has got far enough to tell.
    completed: bool | None
    first_pass: bool | None
    fixes: int
    # The run's duration without waits for people. None while it is in progress.
    seconds: float | None
    # While the run is in progress, its start time moved forward by all its waits.
    started_at: float | None

    @property
    def counts(self) -> Counts:
        settled = self.completed is not None
        return {
            ("", "settled"): settled,
            ("", "completed"): self.completed is True,
            ("", "reviewed"): self.first_pass is not None,
            ("", "first_pass"): self.first_pass is True,
            ("", "fixes"): self.fixes if settled else 0,
            ("", "timed"): self.seconds is not None,
        }


def plan_ids(run: Run) -> dict[int, str]:
    """Map the index of each move into planning to the id of the job that it starts."""
    return {
        index: digest_of(run.id, index + 1)
        for index, move in enumerate(run.moves)
        if move.phase == "planning"
    }


def measure_run(run: Run, plans: Mapping[str, float | None]) -> Measures:
    """`plans` maps each started planning job to when its plan was ready, or to None."""
    last, seconds = run.moves[-1], _seconds_before_last_move(run, plans)
    waits = last.phase in _WAITING or (last.phase == "planning" and run.kept_job is not None)
    if not waits and (planned_at := plans.get(plan_ids(run).get(len(run.moves) - 1, ""))):
        waits, seconds = True, seconds + max(0.0, planned_at - last.at)
    if run.held_since:
        waits, seconds = True, seconds + max(0.0, run.held_since - last.at)
    seconds -= run.held_seconds
    return Measures(
        day=day_of(last.at),
        completed=_completed(run),
        first_pass=_first_pass(run),
        fixes=len(run.trials),
        seconds=seconds if waits else None,
        started_at=None if waits else last.at - seconds,
    )


def _completed(run: Run) -> bool | None:
    if run.ending == "merged" or run.moves[-1].phase == "approved":
        return True
    # The halt is kept after the run ends, so stopping a run that jkz gave up on still counts as a failure.
    gave_up = run.halt is not None and run.halt.cause != "person"
    turned_down = run.ending == "closed" and run.pull is not None
    return False if gave_up or turned_down else None


def _first_pass(run: Run) -> bool | None:
    first = next((move for move in run.moves if move.phase in ("fixing", "qa", "approved")), None)
    if first is None or first.phase == "fixing":
        return None if first is None else False
    # If a person moved the run on, the review was skipped and counts neither way.
    return True if first.by is None else None


def _seconds_before_last_move(run: Run, plans: Mapping[str, float | None]) -> float:
    ids, seconds = plan_ids(run), 0.0
    for index, (move, following) in enumerate(pairwise(run.moves)):
        if move.phase in _WAITING:
            continue
        until = following.at
        if index in ids and ids[index] in plans:
            until = min(until, plans[ids[index]] or until)
        elif index in ids and run.moves[index - 1].phase in _WAITING:
            # The run was resumed with a plan that already awaited approval.
            continue
        # Clocks differ between machines, so the difference can be negative.
        seconds += max(0.0, until - move.at)
    return seconds
