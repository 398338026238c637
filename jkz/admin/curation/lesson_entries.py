"""Turns lessons into entries, and decides which are stale or worth promoting."""

from collections.abc import Iterator, Sequence

from sqlalchemy import Engine

from jkz.admin.curation.assessment import Entry, EntryCollection
from jkz.admin.curation.codebase import Codebase, find_remote
from jkz.admin.curation.instructions import configured_passages, reviewers_passages
from jkz.admin.project.repository import UnreachableError
from jkz.core.errors import SettingsError, UsageError
from jkz.core.settings import Settings
from jkz.core.text import counted
from jkz.db.lessons import list_lessons
from jkz.db.repositories import Project, last_good_config, list_projects
from jkz.domain.insights.counts import DAY_SECONDS
from jkz.domain.memory.lesson import LASTING, Lesson, has_faded, score
from jkz.domain.memory.reinforcing import similarity
from jkz.git.command import GitError
from jkz.github.errors import GitHubError

# Days that a lesson may go without holding up. 28 is twice the time constant of its score's decay.
STALE_DAYS = 28
STALE_DAYS_IF_LASTING = 180
# To be promotable, a lesson must have held up this many times for each time that it was ignored.
_PROVEN_ODDS = 3
_RECORD = {"role", "kind", "state", "held_up", "ignored", "paths", "labels", "origin", "proposal_url"}
_UNTITLED = "It is a dismissal's reason alone, without the finding that it is about."
_OUTCOMES = {"confirmed": "confirmed", "false_positive": "ruled a false positive", "dismissed": "dismissed"}


def lesson_collections(
    settings: Settings, engine: Engine, repository_id: int | None, now: float
) -> list[EntryCollection]:
    """Return the given repository's collection, or one for each repository that has lessons."""
    with engine.connect() as connection:
        projects = [each for each in list_projects(connection) if repository_id in (None, each.repository.id)]
        stored = [(project, list_lessons(connection, project.repository.id)) for project in projects]
    return [
        _collection(settings, engine, project, lessons, now)
        for project, lessons in stored
        if lessons or repository_id
    ]


def lesson_entry(lesson: Lesson, now: float, codebase: Codebase | None = None) -> Entry:
    text = " ".join(lesson.text.split())
    whole, worth = f"{lesson.title} {lesson.advice}", score(lesson, now)
    return Entry(
        id=lesson.id,
        key=lesson.id,
        summary=text,
        text=text,
        # Omit a dismissed finding's title: an instruction with the same words may well ask for that finding.
        phrasings=(whole, lesson.advice, *([lesson.title] if lesson.is_fault else [])),
        # Advice is never compared alone, since "It is intended" fits very different findings.
        subjects=(whole, lesson.title) if lesson.title else (),
        weight=(lesson.owed, worth, lesson.held_up),
        paths=lesson.paths,
        audience=lesson.role,
        is_fault=lesson.is_fault,
        retired=lesson.state == "retired",
        stale=tuple(_why_stale(lesson, now, codebase)),
        proven=_why_promotable(lesson),
        unfit="" if lesson.title else _UNTITLED,
        proposal_url=lesson.proposal_url,
        record={"score": round(worth, 3), "age_days": _age_days(lesson, now)}
        | lesson.model_dump(mode="json", include=_RECORD, exclude={"origin": {"sources"}}),
    )


def doubts_about(lesson: Lesson, lessons: Sequence[Lesson]) -> Iterator[str]:
    """Yield reasons not to promote. A dismissal counts even if it has faded or is worded differently."""
    if lesson.ignored >= lesson.held_up:
        yield _track_record(lesson)
    for other in lessons:
        if lesson.is_fault and other.kind == "dismissed" and similarity(lesson, other):
            yield f"A maintainer dismissed such a finding in pull request {other.origin.number}."


def origin_of(lesson: Lesson) -> str:
    origin = lesson.origin
    return (
        f"It is the {lesson.role.capitalize()}'s lesson {lesson.id}, from finding {origin.finding_id} "
        f"of pull request {origin.number}, which was {_OUTCOMES[lesson.kind]}. {_track_record(lesson)}"
    )


def _track_record(lesson: Lesson) -> str:
    return f"It held up {counted(lesson.held_up, 'time')}, and was ignored {counted(lesson.ignored, 'time')}."


def _collection(
    settings: Settings, engine: Engine, project: Project, lessons: Sequence[Lesson], now: float
) -> EntryCollection:
    name, problems = project.repository.full_name, list[str]()
    try:
        codebase = find_remote(settings, name, project.repository.id).default_branch() if lessons else None
        passages = reviewers_passages(codebase, problems) if codebase else []
    except (SettingsError, UsageError, UnreachableError, GitHubError, GitError) as error:
        problems.append(
            f"The default branch was not read, so AGENTS.md and deleted files are not heeded: {error}"
        )
        with engine.connect() as connection:
            config = last_good_config(connection, project.repository.id)
        codebase, passages = None, list(configured_passages(config.review))
    entries = [lesson_entry(lesson, now, codebase) for lesson in lessons]
    return EntryCollection(name, "lesson", entries, passages, name, problems)


def _age_days(lesson: Lesson, now: float) -> int:
    return max(0, int((now - lesson.reinforced_at) // DAY_SECONDS))


def _why_stale(lesson: Lesson, now: float, codebase: Codebase | None) -> Iterator[str]:
    if lesson.owed:
        return
    days = _age_days(lesson, now)
    if lesson.ignored > lesson.held_up:
        yield _track_record(lesson)
    if days > (STALE_DAYS_IF_LASTING if lesson.reinforced >= LASTING else STALE_DAYS):
        yield f"It has not held up for {days:,} days."
    if has_faded(lesson, now):
        yield f"Its score is down to {score(lesson, now):.2f}, so `jkz memory decay` retires it."
    # A newer lesson may be about files from a pull request that is not merged yet.
    if codebase and days > STALE_DAYS and lesson.paths and not any(map(codebase.has, lesson.paths)):
        yield f"The default branch has none of its files, such as {lesson.paths[0]}."


def _why_promotable(lesson: Lesson) -> str:
    """Say why it is promotable. A dismissal that works is rarely repeated, so one repeat is enough."""
    enough = 1 if lesson.kind == "dismissed" else LASTING
    proven = lesson.reinforced >= enough and lesson.held_up >= _PROVEN_ODDS * lesson.ignored
    return _track_record(lesson) if proven else ""
