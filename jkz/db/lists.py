"""Pages of runs, of reviewed pull requests and of deliveries, and the findings that audit entries name."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, case, exists, func, literal, select

from jkz.db.database import Page, PageCursor, load_page, matching, parse_stored, parse_stored_run, title_in
from jkz.db.jobs import in_repository, is_latest
from jkz.db.overview import with_current_titles
from jkz.db.runs import IS_UNFINISHED
from jkz.db.tables import branch_updates, claims, deliveries, jobs, runs, subjects, writes
from jkz.domain.audit import AuditEntry
from jkz.domain.jobs import ROUND_KINDS
from jkz.domain.markers import PASSED
from jkz.domain.pipeline import Run
from jkz.domain.review.record import Finding, ReviewRecord
from jkz.domain.stored_state import PullState
from jkz.domain.subject import Subject

# These are literals, since the databases can only then tell that the partial index applies.
_REVIEWS = [literal(kind, literal_execute=True) for kind in ROUND_KINDS]
_LEADING_ID = re.compile(r"`?(\w+)")


@dataclass(frozen=True)
class ListedRun:
    subject: Subject
    position: int
    title: str
    phase: str
    at: float
    # None if the stored run is invalid.
    run: Run | None

    @property
    def subjects(self) -> list[Subject]:
        pull = self.run.pull if self.run else None
        return [self.subject, *([Subject(self.subject.repository_id, pull)] if pull else [])]


@dataclass(frozen=True)
class ListedPull:
    """A pull request, as of its latest round."""

    subject: Subject
    title: str
    state: PullState
    round_state: str
    at: float
    review: ReviewRecord | None


@dataclass(frozen=True)
class Delivery:
    id: str
    event: str
    action: str | None
    subject: Subject
    at: float


def page_of_runs(
    connection: Connection, repository_id: int | None, phase: str | None, before: PageCursor | None
) -> Page[ListedRun]:
    query = select(runs).where(*matching(runs, repository_id=repository_id, phase=phase))
    page = load_page(connection, query, (runs.c.updated_at, runs.c.id), before, _run)
    return Page(with_current_titles(connection, page.shown), page.older)


def list_runs(connection: Connection, repository_id: int | None, limit: int) -> list[ListedRun]:
    """Return the unfinished runs and then the ended ones, each group latest first."""
    query = select(runs).order_by(runs.c.updated_at.desc()).limit(limit)
    query = query.where(*matching(runs, repository_id=repository_id))
    groups = (IS_UNFINISHED, runs.c.phase == "ended")
    rows = [row for which in groups for row in connection.execute(query.where(which))]
    return with_current_titles(connection, [_run(row) for row in rows[:limit]])


def page_of_pulls(
    connection: Connection, repository_id: int | None, state: PullState | None, before: PageCursor | None
) -> Page[ListedPull]:
    now = pull_state(jobs.c.subject)
    query = select(*jobs.c["subject", "inputs", "state", "created_at", "result"], now.label("pull_state"))
    query = query.where(jobs.c.kind.in_(_REVIEWS), is_latest(_REVIEWS))
    if state:
        query = query.where(now == state)
    if state == "open":
        # This spares a scan of all the pull requests that are over.
        query = query.where(jobs.c.subject.in_(select(claims.c.subject).correlate(None)))
    if repository_id is not None:
        query = query.where(in_repository(repository_id))
    page = load_page(connection, query, (jobs.c.created_at, jobs.c.subject), before, _pull)
    return Page(with_current_titles(connection, page.shown), page.older)


def has_work(connection: Connection, about: Iterable[Subject]) -> bool:
    """Return whether a job or a reconcile of any of these is under way or due."""
    keys = [each.key for each in about]
    job = exists().where(jobs.c.subject.in_(keys), jobs.c.due_at > 0)
    reconcile = exists().where(subjects.c.key.in_(keys), subjects.c.due_at > 0)
    return bool(connection.scalar(select(job | reconcile)))


def pull_state(key: ColumnElement[str] | str) -> ColumnElement[PullState]:
    """A pull request that has had no reconcile since an upgrade is known by what its gate left behind."""
    stored = select(subjects.c.state).where(subjects.c.key == key).scalar_subquery()
    has_claim = exists().where(claims.c.subject == key)
    passed = exists().where(writes.c.subject == key, writes.c.marker == PASSED)
    landed = exists().where(branch_updates.c.subject == key)
    return func.coalesce(stored, case((has_claim, "open"), (passed | landed, "merged"), else_="closed"))


def findings_named(connection: Connection, entries: Iterable[AuditEntry]) -> dict[str, Finding]:
    """Return the finding that each dismissal or reopening is about, by the entry's key."""
    known: dict[Subject, dict[str, Finding]] = {}
    named = {}
    for entry in entries:
        if entry.kind in ("dismissal", "reopening") and (found := _LEADING_ID.match(entry.detail)):
            if (subject := Subject(entry.repository_id, entry.number)) not in known:
                known[subject] = _findings(connection, subject)
            if finding := known[subject].get(found[1].upper()):
                named[entry.key] = finding
    return named


def _findings(connection: Connection, subject: Subject) -> dict[str, Finding]:
    """The latest review lists every finding that the pull request has had."""
    query = select(jobs.c.result).where(
        jobs.c.subject == subject.key, jobs.c.kind.in_(ROUND_KINDS), jobs.c.result.is_not(None)
    )
    review = parse_stored(ReviewRecord, connection.scalar(query.order_by(jobs.c.position.desc()).limit(1)))
    ended = [each.finding for each in (*review.earlier, *review.closed)] if review else []
    return {each.id: each for each in (*ended, *(review.findings if review else ()))}


def page_of_deliveries(connection: Connection, before: PageCursor | None) -> Page[Delivery]:
    order = deliveries.c.received_at, deliveries.c.id
    return load_page(connection, select(deliveries), order, before, _delivery)


def _run(row: Row[Any]) -> ListedRun:
    run = parse_stored_run(row.run)
    title = run.title if run else title_in(row.run)
    subject = Subject(row.repository_id, row.issue)
    return ListedRun(subject, row.position, title, row.phase, row.updated_at, run)


def _pull(row: Row[Any]) -> ListedPull:
    review = parse_stored(ReviewRecord, row.result)
    subject, title = Subject.of(row.subject), title_in(row.inputs)
    return ListedPull(subject, title, row.pull_state, row.state, row.created_at, review)


def _delivery(row: Row[Any]) -> Delivery:
    return Delivery(row.id, row.event, row.action, Subject(row.repository_id, row.number), row.received_at)
