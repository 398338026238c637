"""A lesson is a pattern seen in a repository's reviews. Its score says how relevant it is now."""

import math
from collections.abc import Collection
from posixpath import dirname
from typing import Literal

from pydantic import NonNegativeInt, PositiveInt

from jkz.core.text import clip
from jkz.core.validation import Strict

MAX_ADVICE = 400
# The finding was confirmed, ruled false by a model, or dismissed by a person.
Kind = Literal["confirmed", "false_positive", "dismissed"]
# A retired lesson is left out of prompts until it recurs. A forgotten lesson is deleted, so has no state.
State = Literal["active", "retired"]
FADE_SECONDS = 14 * 86400
# A lesson that was reinforced this often no longer fades.
LASTING = 3
# Below this score a lesson has faded. One that was never contradicted gets there in six weeks.
MIN_SCORE = 0.05
_SAME_FILE, _SAME_FOLDER, _SAME_LABEL = 2.0, 1.5, 1.25


class Source(Strict):
    """The text that one dismissal, or the false positive before the first, contributed to a lesson."""

    number: int
    finding_id: str
    login: str | None
    title: str
    advice: str
    evidence: str


class Origin(Strict):
    """The finding that a lesson's text comes from."""

    # The pull request's number.
    number: int
    finding_id: str
    # Who dismissed it.
    login: str | None = None
    # Once a dismissal is merged in, the lesson's parts in order, so that each can be retracted.
    sources: tuple[Source, ...] = ()


class Lesson(Strict):
    id: str
    repository_id: int
    # The role that raised the finding.
    role: str
    kind: Kind
    # The finding's title. Empty while only a dismissal's reason is trusted, as with an outsider's change.
    title: str
    # How to fix the fault, or why it is not one.
    advice: str
    # The finding's evidence, used only to recognise a repeat.
    evidence: str = ""
    paths: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    # The latest pull requests that confirmed the lesson. Each counts once, however often it shows there.
    pulls: tuple[int, ...] = ()
    origin: Origin
    held_up: PositiveInt = 1
    ignored: NonNegativeInt = 0
    created_at: float
    # When it was last confirmed.
    reinforced_at: float
    state: State = "active"
    # True for a dismissal that has not yet been shown to the review of another pull request.
    owed: bool = False
    # The pull request that proposes it as a standing instruction.
    proposal_url: str | None = None

    @property
    def reinforced(self) -> int:
        """How often the lesson was confirmed again after it was created."""
        return self.held_up - 1

    @property
    def is_fault(self) -> bool:
        return self.kind == "confirmed"

    @property
    def text(self) -> str:
        """The lesson as one line of untrusted text."""
        if not self.title:
            return f"A finding was dismissed: {self.advice}"
        lead = "Watch for" if self.is_fault else "Not a fault here"
        return f"{lead}: {self.title.rstrip('.')}. {self.advice}"


def printable_line(text: str, limit: int) -> str:
    """Make one clipped line without invisible characters, which readers miss or PostgreSQL cannot store."""
    return clip(" ".join("".join(c if c.isprintable() else " " for c in text).split()), limit)


def score(lesson: Lesson, now: float, paths: Collection[str] = (), labels: Collection[str] = ()) -> float:
    """Score a lesson from 0 to 1, then boost it if it matches the current `paths` or `labels`."""
    share = lesson.held_up / (lesson.held_up + lesson.ignored)
    age = max(0.0, now - lesson.reinforced_at)
    fade = 1.0 if lesson.reinforced >= LASTING else math.exp(-age / FADE_SECONDS)
    return share * fade * _for_paths(lesson, paths) * _for_labels(lesson, labels)


def has_faded(lesson: Lesson, now: float) -> bool:
    """A dismissal does not fade until a review has been shown it, however long that takes."""
    return not lesson.owed and score(lesson, now) < MIN_SCORE


def _for_paths(lesson: Lesson, paths: Collection[str]) -> float:
    if any(path in paths for path in lesson.paths):
        return _SAME_FILE
    folders = {dirname(path) for path in lesson.paths}
    return _SAME_FOLDER if any(dirname(path) in folders for path in paths) else 1.0


def _for_labels(lesson: Lesson, labels: Collection[str]) -> float:
    known = {label.casefold() for label in lesson.labels}
    return _SAME_LABEL if any(label.casefold() in known for label in labels) else 1.0
