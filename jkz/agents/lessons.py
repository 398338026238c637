"""Chooses the lessons for each role's message, and fits them into a token budget."""

import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from sqlalchemy import Engine

from jkz.core.roles import ROLES
from jkz.core.words import clip_to_tokens, count_tokens
from jkz.db.lessons import ignoring_errors, list_lessons, mark_dismissal_seen, own_transaction
from jkz.domain.jobs import WorkInput
from jkz.domain.memory.lesson import MIN_SCORE, Lesson, printable_line, score
from jkz.domain.memory.reinforcing import similarity
from jkz.domain.subject import Subject
from jkz.git.masked import MaskedCheckout
from jkz.llm.ask import prompt_file
from jkz.llm.sections import untrusted

HEADING = "HISTORICAL PATTERNS"
_ADVERSARIAL_TOKENS, _OTHER_TOKENS = 800, 500
# Room for the section's two tags. Each holds a 16-digit hash, whose token count varies with the text.
_TAG_TOKENS = 32
# Limits per lesson, so that a long one leaves room for others and a shortened one still makes sense.
_MOST_TOKENS, _LEAST_TOKENS = 280, 50
_MAX_PATH = 60


@dataclass(frozen=True)
class LessonContext:
    """The pull request or issue that lessons are chosen for."""

    number: int | None
    paths: Collection[str]
    labels: Collection[str]
    now: float
    mask: Callable[[str], str]


@dataclass(frozen=True)
class Patterns:
    # The whole message section, or an empty string.
    text: str
    lessons: tuple[Lesson, ...]


def token_budget(role: str) -> int:
    return _ADVERSARIAL_TOKENS if ROLES[role].group == "adversarial" else _OTHER_TOKENS


def patterns_for(role: str, lessons: Sequence[Lesson], context: LessonContext) -> Patterns:
    note = prompt_file("patterns-review" if ROLES[role].reviews else "patterns-work")
    room = token_budget(role) - count_tokens(_section(".", note)) - _TAG_TOKENS
    scores = {lesson.id: score(lesson, context.now, context.paths, context.labels) for lesson in lessons}
    active = [one for one in lessons if one.state == "active" and (one.owed or scores[one.id] >= MIN_SCORE)]
    # A maintainer's dismissal overrides similar faults that models found, until a test disproves it.
    dismissals = [one for one in active if one.kind == "dismissed" and one.held_up > one.ignored]
    relevant = [
        lesson
        for lesson in active
        if _is_for(role, lesson, context)
        and not (lesson.is_fault and any(similarity(lesson, d) for d in dismissals))
    ]
    owed = sorted((one for one in relevant if one.owed), key=lambda one: (-one.reinforced_at, one.id))
    best = sorted((one for one in relevant if not one.owed), key=lambda one: (-scores[one.id], one.id))

    chosen = _share_room(owed, room, context)
    spent = sum(map(_cost, chosen.values()))
    # Dismissals get up to half of the room first, or lessons that never fade would crowd them out.
    for candidates, limit in (([one for one in best if one.kind == "dismissed"], room // 2), (best, room)):
        for lesson in candidates:
            if lesson not in chosen and spent + _cost(line := _line(lesson, context, _MOST_TOKENS)) <= limit:
                chosen[lesson] = line
                spent += _cost(line)
    return Patterns(_section("\n".join(chosen.values()), note) if chosen else "", tuple(chosen))


def _is_for(role: str, lesson: Lesson, context: LessonContext) -> bool:
    spec = ROLES[role]
    if not spec.learns_faults_of:
        return False
    if lesson.kind == "dismissed":
        return spec.reviews in ("code", "qa")
    # Skip lessons from this pull request alone: its findings are in the prompt already, and are no precedent.
    if lesson.origin.number == context.number and not lesson.reinforced:
        return False
    faults, false_positives = spec.learns_faults_of, spec.learns_false_positives_of
    return lesson.role in (faults if lesson.is_fault else false_positives) and lesson.held_up > lesson.ignored


def _share_room(owed: Sequence[Lesson], room: int, context: LessonContext) -> dict[Lesson, str]:
    """Shorten the dismissals that no review has seen yet. Those that do not fit wait for a later one."""
    fitting = owed[: room // _LEAST_TOKENS]
    lines = {}
    # Go from shortest to longest, so that the long lessons get the room that the short ones leave.
    for done, lesson in enumerate(sorted(fitting, key=lambda one: count_tokens(_line(one, context, room)))):
        lines[lesson] = _line(lesson, context, room // (len(fitting) - done) - 1)
        room -= _cost(lines[lesson])
    return {lesson: lines[lesson] for lesson in fitting}


def _line(lesson: Lesson, context: LessonContext, limit: int) -> str:
    """Format a lesson. It is masked before it is counted, since a mask can be longer than its secret."""
    lead = {"confirmed": "Real fault", "false_positive": "False alarm", "dismissed": "Dismissed"}[lesson.kind]
    times = f" {lesson.held_up} times" if lesson.reinforced else ""
    # The title gets at most half of the room, so that it cannot push the reason out.
    title = clip_to_tokens(context.mask(lesson.title).rstrip("."), limit // 2)
    text = f"{title}. {context.mask(lesson.advice)}" if title else context.mask(lesson.advice)
    place = f" ({printable_line(context.mask(lesson.paths[0]), _MAX_PATH)})" if lesson.paths else ""
    return clip_to_tokens(f"- {lead}{times}: {text}{place}", limit)


def _cost(line: str) -> int:
    return count_tokens(f"{line}\n")


def _section(lines: str, note: str) -> str:
    return f"{untrusted(HEADING, lines)}\n{note.strip()}"


@dataclass(frozen=True)
class RecalledLessons:
    """The lessons of one attempt. They are loaded once, so that every batch gets the same ones."""

    lessons: list[Lesson]
    context: LessonContext
    # The lessons shown to each role that has been asked so far.
    shown: dict[str, Patterns] = field(default_factory=dict)

    def section(self, role: str) -> str:
        with ignoring_errors("chosen"):
            if role not in self.shown:
                self.shown[role] = patterns_for(role, self.lessons, self.context)
            return self.shown[role].text
        return ""


def load_lessons(
    engine: Engine, subject: Subject, inputs: WorkInput, checkout: MaskedCheckout
) -> RecalledLessons | None:
    if not inputs.config.review.memory or subject.repository_id is None:
        return None
    lessons = []
    with ignoring_errors("read"), own_transaction(engine) as connection:
        lessons = list_lessons(connection, subject.repository_id, "active")
    if not lessons:
        return None
    plan = inputs.order.plan
    paths = {change.path for change in checkout.unmasked.changes}
    paths |= {file.path for file in plan.plan.files} if plan else set()
    paths |= {finding.location.path for finding in inputs.order.findings if finding.location}
    labels = {*inputs.labels, *(label for issue in inputs.issues for label in issue.labels)}
    return RecalledLessons(lessons, LessonContext(subject.number, paths, labels, time.time(), checkout.mask))


def mark_shown_lessons(engine: Engine, recalled: RecalledLessons) -> None:
    """Mark the owed dismissals that the Judge was shown, except those made on this same pull request."""
    if "judge" not in recalled.shown:
        return
    shown = recalled.shown["judge"].lessons
    number = recalled.context.number
    if delivered := [lesson for lesson in shown if lesson.owed and lesson.origin.number != number]:
        with ignoring_errors("marked as told"), own_transaction(engine) as connection:
            # Update in id order, or two concurrent transactions could deadlock.
            for lesson in sorted(delivered, key=lambda lesson: lesson.id):
                mark_dismissal_seen(connection, lesson)
