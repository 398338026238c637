"""What new evidence does to a repository's lessons."""

from collections.abc import Collection, Iterable

from jkz.memory.evidence import Evidence
from jkz.memory.lesson import MAX_ADVICE, PLANNING_ROLES, Lesson, one_line
from jkz.memory.likeness import likeness
from jkz.memory.score import score

# For one repository. A prompt holds about ten.
MAX_LESSONS = 300
_MAX_PATHS = _MAX_LABELS = 10


def absorb(
    known: Iterable[Lesson], evidence: Iterable[Evidence], taught: Collection[str], now: float
) -> list[Lesson]:
    """The lessons afterwards. `taught` are the keys of the evidence that has counted already."""
    lessons, seen = {lesson.id: lesson for lesson in known}, set(taught)
    for each in evidence:
        if each.key in seen:
            continue
        seen.add(each.key)
        for lesson in [lesson for lesson in lessons.values() if _contradicts(each, lesson)]:
            lessons[lesson.id] = lesson.model_copy(update={"ignored": lesson.ignored + 1})
        new = each.lesson
        if each.completes and each.completes.key in seen:
            # If its reason was forgotten, so is all of it.
            if (reason := lessons.pop(each.completes.lesson.id, None)) is None:
                continue
            new = new.model_copy(update={"id": reason.id, "proposal_url": reason.proposal_url})
        if each.strength != "unchecked":
            repeated = _repeated(new, lessons.values())
            kept = _bounded(_reinforced(repeated, new) if repeated else new)
            lessons[kept.id] = kept
    ranked = sorted(lessons.values(), key=lambda one: (one.owed, one.state == "active", score(one, now)))
    return ranked[-MAX_LESSONS:]


def _contradicts(evidence: Evidence, lesson: Lesson) -> bool:
    new = evidence.lesson
    if new.is_fault == lesson.is_fault or (new.role in PLANNING_ROLES) != (lesson.role in PLANNING_ROLES):
        return False
    # A test outweighs a person, and a model does not.
    return (lesson.kind != "dismissed" or evidence.strength == "reproduced") and likeness(new, lesson) > 0


def _repeated(new: Lesson, lessons: Iterable[Lesson]) -> Lesson | None:
    peers = (lesson for lesson in lessons if (lesson.role, lesson.is_fault) == (new.role, new.is_fault))
    closest = max(peers, key=lambda lesson: likeness(new, lesson), default=None)
    return closest if closest and likeness(new, closest) else None


def _reinforced(lesson: Lesson, new: Lesson) -> Lesson:
    changes: dict[str, object] = {
        "held_up": lesson.held_up + 1,
        "reinforced_at": max(lesson.reinforced_at, new.reinforced_at),
        "state": "active",
        "paths": (*new.paths, *lesson.paths),
        "labels": (*new.labels, *lesson.labels),
    }
    if new.kind == "dismissed":
        # The next review has to hear this reason, and the last one too if no review has.
        unheard = lesson.owed and lesson.advice not in new.advice
        advice = one_line(f"{new.advice} Also: {lesson.advice}", MAX_ADVICE) if unheard else new.advice
        changes |= {name: getattr(new, name) for name in ("kind", "title", "evidence", "origin", "owed")}
        changes["advice"] = advice
    return lesson.model_copy(update=changes)


def _bounded(lesson: Lesson) -> Lesson:
    paths, labels = tuple(dict.fromkeys(lesson.paths)), tuple(dict.fromkeys(lesson.labels))
    return lesson.model_copy(update={"paths": paths[:_MAX_PATHS], "labels": labels[:_MAX_LABELS]})
