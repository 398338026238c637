"""What new evidence does to a repository's lessons."""

from collections.abc import Collection, Iterable

from jkz.memory.evidence import Evidence
from jkz.memory.lesson import MAX_ADVICE, PLANNING_ROLES, Lesson, one_line
from jkz.memory.likeness import likeness
from jkz.memory.score import score

# For one repository. A prompt holds about ten.
MAX_LESSONS = 300
_MOST = {"paths": 10, "labels": 10, "pulls": 50}
_MAX_REASONS = 4
_ALSO = " Also: "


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
            del lessons[lesson.id]
            if weaker := _weakened(lesson, each):
                lessons[lesson.id] = weaker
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


def _weakened(lesson: Lesson, evidence: Evidence) -> Lesson | None:
    """An overturned finding takes back what it gave. None if that was all."""
    number, changes = evidence.lesson.origin.number, dict[str, object](ignored=lesson.ignored + 1)
    if evidence.overturns and number in lesson.pulls:
        if lesson.held_up == 1:
            return None
        changes |= {"held_up": lesson.held_up - 1, "pulls": tuple(n for n in lesson.pulls if n != number)}
    return lesson.model_copy(update=changes)


def _repeated(new: Lesson, lessons: Iterable[Lesson]) -> Lesson | None:
    peers = (lesson for lesson in lessons if (lesson.role, lesson.is_fault) == (new.role, new.is_fault))
    closest = max(peers, key=lambda lesson: likeness(new, lesson), default=None)
    return closest if closest and likeness(new, closest) else None


def _reinforced(lesson: Lesson, new: Lesson) -> Lesson:
    changes: dict[str, object] = {
        "held_up": lesson.held_up + (new.origin.number not in lesson.pulls),
        "pulls": (*new.pulls, *lesson.pulls),
        "reinforced_at": max(lesson.reinforced_at, new.reinforced_at),
        "state": "active",
        "paths": (*new.paths, *lesson.paths),
        "labels": (*new.labels, *lesson.labels),
    }
    if new.kind == "dismissed":
        changes |= {name: getattr(new, name) for name in ("kind", "title", "evidence", "origin", "owed")}
        changes["advice"] = _reasons(lesson, new.advice)
    return lesson.model_copy(update=changes)


def _reasons(lesson: Lesson, new: str) -> str:
    """The new one, any that no review has heard, and the fullest so far: "As before" must not replace it."""
    old = sorted(lesson.advice.split(_ALSO), key=len, reverse=True) if lesson.kind == "dismissed" else []
    kept = [*dict.fromkeys([*old[: _MAX_REASONS - 1 if lesson.owed else 1], new])]
    room = MAX_ADVICE // len(kept) - len(_ALSO) if len(_ALSO.join(kept)) > MAX_ADVICE else MAX_ADVICE
    return _ALSO.join(one_line(reason, room) for reason in sorted(kept, key=len, reverse=True))


def _bounded(lesson: Lesson) -> Lesson:
    latest = {name: tuple(dict.fromkeys(getattr(lesson, name)))[:most] for name, most in _MOST.items()}
    return lesson.model_copy(update=latest)
