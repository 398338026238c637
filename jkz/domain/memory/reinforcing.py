"""Applies new evidence to a repository's lessons: creates, reinforces, weakens or retracts them."""

from collections.abc import Collection, Iterable

from jkz.core.roles import PLAN_REVIEW_ROLES
from jkz.core.words import stems
from jkz.domain.memory.evidence import Evidence
from jkz.domain.memory.lesson import MAX_ADVICE, Lesson, Origin, Source, printable_line, score

# Two lessons match if their (title, evidence) word overlap reaches any one of these pairs.
_SAME = ((0.8, 0.0), (0.6, 0.25), (0.3, 0.4))
# These words are ignored, since unrelated titles share them: "Missing null check", "Missing access check".
_COMMON = """
a about add after all always an and any are as at be been before being bug but by can cannot cause causes
check checked checks could do does each error every fail fails for from function get gets has have if in
incorrect instead into is issue it its lacks may method might missing must never new no not of on only or
possible potential should so than that the their then there this through to use used uses using value via
was when where which while will with without would wrong
"""
_FILLER = frozenset(_COMMON.split())
# The most lessons kept for one repository. A prompt holds about ten.
MAX_LESSONS = 300
_MAX_ITEMS = {"paths": 10, "labels": 10, "pulls": 50}
_MAX_REASONS = 4
_MAX_SOURCES = 50
_ALSO = " Also: "


def similarity(one: Lesson, other: Lesson) -> float:
    """Return 0 for different patterns, and otherwise a score that grows with their similarity."""
    if not (one.title and other.title):
        return 0.0
    title, evidence = _word_overlap(one.title, other.title), _word_overlap(one.evidence, other.evidence)
    same = any(title >= of_title and evidence >= of_evidence for of_title, of_evidence in _SAME)
    return title + evidence if same else 0.0


def _word_overlap(one: str, other: str) -> float:
    ours, theirs = stems(one, _FILLER), stems(other, _FILLER)
    if one == other or (ours and ours == theirs):
        return 1.0
    # A single shared word shows a common topic, not a common pattern.
    common = len(ours & theirs)
    return 2 * common / (len(ours) + len(theirs)) if common > 1 else 0.0


def apply_evidence(
    known: Iterable[Lesson], evidence: Iterable[Evidence], sources: Collection[str], now: float
) -> list[Lesson]:
    """Return the updated lessons. `sources` holds the keys of evidence that was already applied."""
    lessons, seen = {lesson.id: lesson for lesson in known}, set(sources)
    for each in evidence:
        if each.key in seen:
            continue
        seen.add(each.key)
        if each.retracts:
            left = (_retracted(lesson, each) for lesson in lessons.values())
            lessons = {lesson.id: lesson for lesson in left if lesson}
            continue
        for lesson in [lesson for lesson in lessons.values() if _contradicts(each, lesson)]:
            del lessons[lesson.id]
            if weaker := _weakened(lesson, each):
                lessons[lesson.id] = weaker
        new = each.lesson
        if each.completes and each.completes.key in seen:
            # If someone deleted the lesson with the dismissal's reason, do not learn the rest either.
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
    same_stage = (new.role in PLAN_REVIEW_ROLES) == (lesson.role in PLAN_REVIEW_ROLES)
    if new.is_fault == lesson.is_fault or not same_stage:
        return False
    # Only a reproducing test, not a model's ruling, can count against a person's dismissal.
    return (lesson.kind != "dismissed" or evidence.strength == "reproduced") and similarity(new, lesson) > 0


def _weakened(lesson: Lesson, evidence: Evidence) -> Lesson | None:
    """Count evidence against a lesson. Return None if it overturns the lesson's only confirmation."""
    number, changes = evidence.lesson.origin.number, dict[str, object](ignored=lesson.ignored + 1)
    if evidence.overturns and number in lesson.pulls:
        if lesson.held_up == 1:
            return None
        changes |= {"held_up": lesson.held_up - 1, "pulls": tuple(n for n in lesson.pulls if n != number)}
    return lesson.model_copy(update=changes)


def _repeated(new: Lesson, lessons: Iterable[Lesson]) -> Lesson | None:
    peers = (lesson for lesson in lessons if (lesson.role, lesson.is_fault) == (new.role, new.is_fault))
    closest = max(peers, key=lambda lesson: similarity(new, lesson), default=None)
    return closest if closest and similarity(new, closest) else None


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
        changes |= {name: getattr(new, name) for name in ("kind", "title", "evidence", "owed")}
        sources = (*_sources(lesson), *_sources(new))[-_MAX_SOURCES:]
        changes["origin"] = new.origin.model_copy(update={"sources": sources})
        changes["advice"] = _joined_reasons(lesson, new.advice)
    return lesson.model_copy(update=changes)


def _sources(lesson: Lesson) -> tuple[Source, ...]:
    texts = lesson.model_dump(include={"title", "advice", "evidence"})
    return lesson.origin.sources or (Source(**lesson.origin.model_dump(exclude={"sources"}), **texts),)


def _retracted(lesson: Lesson, retraction: Evidence) -> Lesson | None:
    """Return the lesson without the dismissal or withdrawal, or None if nothing would be left."""
    undone, number = retraction.lesson, retraction.lesson.origin.number
    if _contradicts(retraction, lesson):
        return lesson.model_copy(update={"ignored": max(0, lesson.ignored - 1)})
    if lesson.kind not in ("dismissed", undone.kind):
        return lesson
    sources = _sources(lesson)
    left = tuple(s for s in sources if (s.number, s.finding_id) != (number, undone.origin.finding_id))
    if left != sources:
        return _rebuilt(lesson, left, number) if left else None
    is_merged = number in lesson.pulls and all(source.number != number for source in sources)
    if not (is_merged and lesson.role == undone.role and similarity(undone, lesson)):
        return lesson
    # A withdrawal that repeats a lesson adds no text. But the first release merged dismissals without
    # recording the parts, so there the whole lesson has to go.
    return None if undone.kind == "dismissed" else _without_pull(lesson, number)


def _without_pull(lesson: Lesson, number: int) -> Lesson:
    pulls = tuple(pull for pull in lesson.pulls if pull != number)
    return lesson.model_copy(update={"held_up": max(1, lesson.held_up - 1), "pulls": pulls})


def _rebuilt(lesson: Lesson, sources: tuple[Source, ...], number: int) -> Lesson:
    """Rebuild a lesson from its remaining sources, after one from pull request `number` was retracted."""
    last, reasons = sources[-1], [source.advice for source in sources if source.login]
    if all(source.number != number for source in sources):
        lesson = _without_pull(lesson, number)
    advice = reasons[0] if reasons else last.advice
    for reason in reasons[1:]:
        advice = _joined_reasons(lesson.model_copy(update={"advice": advice}), reason)
    origin = Origin(number=last.number, finding_id=last.finding_id, login=last.login, sources=sources)
    changes: dict[str, object] = {"title": last.title, "evidence": last.evidence, "advice": advice}
    if not reasons:
        # No dismissal is left, so the lesson is again the false positive that it started as.
        origin = origin.model_copy(update={"sources": ()})
        changes |= {"kind": "false_positive", "owed": False}
    return lesson.model_copy(update=changes | {"origin": origin})


def _joined_reasons(lesson: Lesson, new: str) -> str:
    """Add a dismissal's reason to the lesson's earlier ones.

    The longest earlier reason is kept, so that a curt "As before" erases nothing. Several are kept if no
    review has been told them yet.
    """
    old = sorted(lesson.advice.split(_ALSO), key=len, reverse=True) if lesson.kind == "dismissed" else []
    kept = [*dict.fromkeys([*old[: _MAX_REASONS - 1 if lesson.owed else 1], new])]
    room = MAX_ADVICE // len(kept) - len(_ALSO) if len(_ALSO.join(kept)) > MAX_ADVICE else MAX_ADVICE
    return _ALSO.join(printable_line(reason, room) for reason in sorted(kept, key=len, reverse=True))


def _bounded(lesson: Lesson) -> Lesson:
    latest = {name: tuple(dict.fromkeys(getattr(lesson, name)))[:most] for name, most in _MAX_ITEMS.items()}
    return lesson.model_copy(update=latest)
