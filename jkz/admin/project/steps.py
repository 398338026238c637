"""Runs the steps of `jkz project`, in one repository or in many, within GitHub's limits."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from jkz.admin.project.repository import InstalledRepository, UnreachableError, find_active
from jkz.core.errors import Probe
from jkz.github.client import GitHub
from jkz.github.errors import GitHubError, RateLimitError, RetryError
from jkz.github.rate_limits import RateLimiter, Urgency

_T = TypeVar("_T")
# Waits that double from a minute last just over an hour, which outlasts any of GitHub's limits.
_MAX_WAITS = 6


@dataclass(frozen=True)
class ManualFile:
    """A file that a person has to put in place, because the App may not."""

    name: str
    content: str


@dataclass(frozen=True)
class Step:
    probe: Probe
    # None means unknown, because GitHub failed part of the way through.
    changed: bool | None = False
    manual_file: ManualFile | None = None
    rate_limited: bool = False


Steps = Mapping[str, Callable[[], Step]]


def run_steps(repo: InstalledRepository, steps: Steps) -> list[Step]:
    done: list[Step] = []
    for name, step in steps.items():
        if any(earlier.rate_limited for earlier in done):
            done.append(Step(Probe(name, "skipped", "Not tried, because of GitHub's rate limit.")))
            continue
        try:
            done.append(step())
        except GitHubError as error:
            probe = Probe(name, "fail", str(error), _remedy(repo, error))
            done.append(Step(probe, None, rate_limited=isinstance(error, RateLimitError)))
    return done


def _remedy(repo: InstalledRepository, error: GitHubError) -> str:
    if isinstance(error, RateLimitError):
        return f"Run this again in {error.after:.0f} s. It goes on where it stopped."
    if isinstance(error, RetryError):
        return "Run this again. It goes on where it stopped."
    return (
        f"Check the App's permissions at {repo.installation_url} and the rules at {repo.url}/settings/rules "
        "and run this again."
    )


class SpacedWrites(RateLimiter):
    """Waits between writes, as GitHub asks of a long series. A burst could lock the server out as well."""

    def __init__(self, per_minute: int) -> None:
        self._seconds = 60 / per_minute
        self._next = 0.0

    def admit(self, installation_id: int, write: Urgency | None) -> None:
        if write:
            time.sleep(max(0.0, self._next - time.monotonic()))
            self._next = time.monotonic() + self._seconds


class Batch:
    """Works through repositories one by one. A failure stops no other, and a rate limit is waited out."""

    def __init__(self, github: GitHub, names: Sequence[str], say: Callable[[str], None]) -> None:
        self._github, self._say = github, say
        self.results: dict[str, list[Step]] = {name: [] for name in names}

    def run(self, work: Callable[[InstalledRepository], list[Step]]) -> None:
        """Run `work`, which must be safe to repeat, on each repository."""
        self._each({name: partial(self._find_and_run, name, work) for name in self.results})

    def run_steps(self, steps_for: Callable[[InstalledRepository], Steps]) -> None:
        """Labels take nearly all the writes, so they wait until every repository is protected."""
        labels: dict[str, Callable[[], list[Step]]] = {}

        def all_but_labels(name: str, repo: InstalledRepository) -> list[Step]:
            steps = {title: partial(self._wait_and_retry, step) for title, step in steps_for(repo).items()}
            if "labels" in steps:
                labels[name] = partial(run_steps, repo, {"labels": steps.pop("labels")})
            return run_steps(repo, steps)

        self._each(
            {name: partial(self._find_and_run, name, partial(all_but_labels, name)) for name in self.results}
        )
        self._each(labels, ": labels")

    def _find_and_run(self, name: str, work: Callable[[InstalledRepository], list[Step]]) -> list[Step]:
        try:
            return self._wait_and_retry(lambda: work(find_active(self._github, name)))
        except UnreachableError as error:
            return [Step(error.probe)]
        except GitHubError as error:
            probe = Probe("repository", "fail", str(error), "Run this again.")
            return [Step(probe, rate_limited=isinstance(error, RateLimitError))]

    def _each(self, tasks: dict[str, Callable[[], list[Step]]], what: str = "") -> None:
        for position, (name, task) in enumerate(tasks.items(), 1):
            if any(step.rate_limited for steps in self.results.values() for step in steps):
                detail = "Not finished, because of GitHub's rate limit."
                self.results[name].append(Step(Probe("the rest", "fail", detail, "Run this again.")))
            else:
                self._say(f"[{position}/{len(tasks)}] {name}{what}")
                self.results[name] += task()

    def _wait_and_retry(self, call: Callable[[], _T]) -> _T:
        for waits in range(_MAX_WAITS):
            try:
                return call()
            except RateLimitError as limit:
                seconds = limit.after * (2**waits if limit.is_guess else 1)
                self._say(f"Waiting {seconds:.0f} s for GitHub's rate limit.")
                time.sleep(seconds)
        return call()
