"""Reads and adds to a subject's stored state, and notes the gap that a restore from backup leaves in it."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from pydantic import ValidationError
from sqlalchemy import (
    BigInteger,
    Connection,
    Executable,
    Integer,
    Row,
    Select,
    Table,
    bindparam,
    case,
    delete,
    exists,
    select,
    update,
)

from jkz.core.digests import digest_of
from jkz.core.validation import InvalidError, validate
from jkz.db.calls import load_grant
from jkz.db.database import from_row, insert_if_new, load_cursor, storable, update_row, upsert
from jkz.db.gate import add_entry, branch_updates_of, requests_of, revert_heads
from jkz.db.repositories import mark_claimants
from jkz.db.runs import find_run, load_work
from jkz.db.secrets import PASSPHRASE
from jkz.db.tables import (
    branch_updates,
    checks,
    claims,
    cursors,
    grants,
    jobs,
    links,
    repositories,
    runs,
    secrets,
    subjects,
    user_actions,
    writes,
)
from jkz.domain.audit import AuditEntry
from jkz.domain.cost import Grant
from jkz.domain.gate.check_run import GATE_CHECK
from jkz.domain.jobs import JOB_KINDS, ROUND_KINDS, Job, JobInput, JobKind, ReviewResult, Round
from jkz.domain.review.history import History
from jkz.domain.review.rules import review_record_validator
from jkz.domain.review.triage import triage_record_validator
from jkz.domain.stored_state import StoredState, TitleAndState, Write
from jkz.domain.subject import Subject
from jkz.domain.user_actions import Outcome, RecordedAction, UserAction

# Marks rows of `writes` that are never sent to GitHub. The App's row has the times of the gap. Another
# subject's row is finished once that subject has caught up.
_MARKER = "restored"
_LISTENING = "listening"
_ALLOWED = "passphrase-allows/"


def _of_subject(table: Table) -> Select[Any]:
    return select(table).where(table.c.subject == bindparam("subject"))


# A reconcile loads the state after each effect, and building a statement takes longer than running it.
_ACTIONS, _WRITES = _of_subject(user_actions), _of_subject(writes)
_JOBS = _of_subject(jobs).order_by(jobs.c.position)
_REPOSITORY, _NUMBER = bindparam("repository", type_=BigInteger), bindparam("number", type_=Integer)
_LINKS = select(links).where(
    links.c.repository_id == _REPOSITORY, (links.c.issue == _NUMBER) | (links.c.pull == _NUMBER)
)
_IS_SHOWN_GREEN = exists().where(
    checks.c.repository_id == claims.c.repository_id,
    checks.c.sha == claims.c.sha,
    (checks.c.name == GATE_CHECK) & (checks.c.conclusion == "success"),
)
# Everyone's claims on the commits that the subject has claimed.
_CLAIMS = select(
    claims.c.subject, claims.c.sha, claims.c.name, claims.c.conclusion, _IS_SHOWN_GREEN.label("is_green")
).where(
    claims.c.repository_id == _REPOSITORY,
    claims.c.sha.in_(_of_subject(claims).with_only_columns(claims.c.sha).correlate(None)),
)
_RUNS = select(runs.c.id).where(runs.c.repository_id == _REPOSITORY)
# Most subjects have none of these, so one query spares several.
_RARE = select(
    select(secrets.c.value).where(secrets.c.name == PASSPHRASE).scalar_subquery().label("passphrase"),
    (_RUNS.where(runs.c.issue == _NUMBER).exists() | _RUNS.where(runs.c.pull == _NUMBER).exists()).label(
        "run"
    ),
    _LINKS.exists().label("links"),
    _of_subject(grants).exists().label("grant"),
    _of_subject(branch_updates).exists().label("updates"),
    *(
        select(column).where(subjects.c.key == bindparam("subject")).scalar_subquery().label(column.name)
        for column in subjects.c["title", "state"]
    ),
)


def load_stored_state(connection: Connection, subject: Subject) -> StoredState:
    def rows(query: Executable) -> Sequence[Row[Any]]:
        given = {"subject": subject.key, "repository": subject.repository_id, "number": subject.number}
        return connection.execute(query, given).all()

    recorded = [
        RecordedAction(
            UserAction.model_validate_json(row.action),
            row.seen_at,
            Outcome.model_validate_json(row.outcome) if row.outcome else None,
        )
        for row in rows(_ACTIONS)
    ]
    # GitHub's times are whole seconds. Within one, comment ids and then arrival give the order.
    recorded.sort(
        key=lambda r: (int(r.action.at), r.action.comment_id or float("inf"), r.seen_at, r.action.key)
    )
    [has], all_claims = rows(_RARE), rows(_CLAIMS)
    claimed = {(row.sha, row.name): row.conclusion for row in all_claims if row.subject == subject.key}
    requests = requests_of(connection, subject) if has.passphrase else []
    updates = branch_updates_of(connection, subject) if has.updates else ()
    reverts = revert_heads(connection, subject.repository_id) if updates else {}
    run = find_run(connection, subject) if has.run else None
    return StoredState(
        jobs=tuple(map(_job, rows(_JOBS))),
        run=run,
        work=load_work(connection, subject.repository_id, run) if run and run.active else (),
        actions=tuple(recorded),
        writes={row.marker: from_row(Write, row) for row in rows(_WRITES)},
        claims=claimed,
        shown_green=frozenset(row.sha for row in all_claims if row.is_green),
        blocking_pulls=frozenset(
            Subject.of(row.subject).number or 0
            for row in all_claims
            if row.subject != subject.key and (row.sha, row.name) in claimed and row.conclusion != "success"
        ),
        links={(row.issue, row.pull): row.status for row in (rows(_LINKS) if has.links else ())},
        token_secret=digest_of(has.passphrase, subject.key) if has.passphrase else None,
        confirmed=frozenset(stored.request.token for stored in requests if stored.confirmed),
        waiting=tuple(stored.request for stored in requests if not stored.confirmed),
        passphrase_allows=_passphrase_allows(connection) if has.passphrase else frozenset(),
        grant=load_grant(connection, subject) if has.grant else Grant(),
        branch_updates=updates,
        revert_head=reverts.get(subject.number),
        title_and_state=TitleAndState(has.title, has.state) if has.state else None,
    )


def record_user_actions(connection: Connection, subject: Subject, new: Iterable[UserAction]) -> None:
    """Store new user actions. A stored action never changes, whatever GitHub later says about it."""
    for action in new:
        values = {"key": action.key, "action": action.model_dump_json(), "seen_at": time.time()}
        insert_if_new(connection, user_actions, subject=subject.key, **values)


def start_listening(connection: Connection) -> None:
    """Note when jkz first started, so that it does not act on remarks that were written before that."""
    insert_if_new(connection, cursors, name=_LISTENING, at=time.time())


def listening_since(connection: Connection) -> float:
    return load_cursor(connection, _LISTENING) or 0.0


def save_passphrase_allows(connection: Connection, keys: frozenset[str]) -> None:
    """Store the setting, so that every process goes by the same one, and a change reaches the open gates."""
    if keys == _passphrase_allows(connection):
        return
    connection.execute(delete(cursors).where(cursors.c.name.startswith(_ALLOWED)))
    for key in keys:
        insert_if_new(connection, cursors, name=_ALLOWED + key, at=time.time())
    add_entry(connection, AuditEntry("passphrase", f"allows {' and '.join(sorted(keys)) or 'no exception'}"))
    mark_claimants(connection)


def _passphrase_allows(connection: Connection) -> frozenset[str]:
    names = connection.scalars(select(cursors.c.name).where(cursors.c.name.startswith(_ALLOWED)))
    return frozenset(name.removeprefix(_ALLOWED) for name in names)


def save_outcome(
    connection: Connection, subject: Subject, key: str, outcome: Outcome, completed: UserAction | None = None
) -> None:
    this = (user_actions.c.subject == subject.key) & (user_actions.c.key == key)
    action = completed.model_dump_json() if completed else user_actions.c.action
    connection.execute(
        update(user_actions).where(this).values(outcome=outcome.model_dump_json(), action=action)
    )


def save_write(connection: Connection, subject: Subject, marker: str, write: Write) -> None:
    upsert(connection, writes, subject=subject.key, marker=marker, **vars(write))


def drop_write(connection: Connection, subject: Subject, marker: str) -> None:
    connection.execute(delete(writes).where(writes.c.subject == subject.key, writes.c.marker == marker))


def save_title_and_state(
    connection: Connection, subject: Subject, current: TitleAndState, closed_at: float | None
) -> None:
    # A closed pull request can be renamed, which does not close it again.
    since = case((subjects.c.state == current.state, subjects.c.closed_at), else_=closed_at)
    update_row(
        connection, subjects, subject.key, title=storable(current.title), state=current.state, closed_at=since
    )


def save_link(connection: Connection, subject: Subject, issue: int, status: str) -> None:
    upsert(
        connection,
        links,
        repository_id=subject.repository_id,
        issue=issue,
        pull=subject.number,
        status=status,
    )


def _job(row: Row[Any]) -> Job[Any]:
    stop = row.stop if row.state == "failed" else None
    job: Job[Any] = Job(
        row.id,
        row.kind,
        row.head,
        row.base_ref,
        row.cache_salt,
        row.state,
        row.error,
        stop,
        base_sha=row.base_sha,
        created_at=row.created_at,
    )
    if row.result is None and row.state != "finished":
        return job
    return _with_review(job, row) if row.kind in ROUND_KINDS else _with_record(job, row.result or "")


def _with_review(round_: Round, row: Row[Any]) -> Round:
    texts = [row.result or "", row.proposal or "", row.triage or ""]
    try:
        result, history = _parse_round(row.head, row.state == "finished", *texts)
    except InvalidError as invalid:
        history = JobInput.model_validate_json(row.inputs).history.salvage(*texts)
        round_ = replace(round_, state="failed") if row.state == "finished" else round_
        return replace(round_, error=f"The stored record is invalid: {invalid}", history=history)
    return replace(round_, result=result, history=history)


def _with_record(job: Job[Any], text: str) -> Job[Any]:
    if job.state not in ("running", "finished"):
        return job
    try:
        record = _parse_record(job.kind, text)
    except (InvalidError, ValidationError):
        return replace(job, state="failed", error="The stored record is invalid.")
    return replace(job, held=record) if job.state == "running" else replace(job, result=record)


@lru_cache(maxsize=64)
def _parse_record(kind: JobKind, text: str) -> Any:
    spec = JOB_KINDS[kind]
    return validate(text, spec.validator) if spec.validator else spec.record.model_validate_json(text)


# Cached, since a reconcile loads the stored state, with all its rounds, several times.
@lru_cache(maxsize=64)
def _parse_round(
    head: str, finished: bool, review_text: str, proposal_text: str, triage_text: str
) -> tuple[ReviewResult | None, History]:
    # Control workers have no checkout. The quotes were checked when the record was stored.
    review = validate(review_text, review_record_validator(None))
    if review.commits.head != head:
        raise InvalidError(["it is the review of another commit"])
    if not finished:
        return None, History.after(review)
    validator = triage_record_validator(review)
    result = ReviewResult(review, validate(proposal_text, validator), validate(triage_text, validator))
    return result, History.after(review, result.proposal)


@dataclass(frozen=True)
class RestoreGap:
    """The period that a restore lost, and whether the repository or pull request must catch up."""

    start: float
    end: float
    for_repository: bool
    for_pull: bool


def note_restore(connection: Connection, taken_at: float) -> None:
    ours = writes.c.marker == _MARKER
    earlier = connection.execute(select(writes).where(ours)).all()
    if not any(note.finished for note in earlier):
        # The backup may be of a restored database that no server has run on, so keep the earlier gap.
        taken_at = min([taken_at, *(note.attempted_at for note in earlier)])
    connection.execute(delete(writes).where(ours))
    save_write(connection, Subject(), _MARKER, Write(taken_at, created_at=time.time()))
    for subject in mark_claimants(connection):
        if subject.number:
            save_write(connection, subject, _MARKER, Write(taken_at))
    # Approvals since the backup are lost, so those merges would otherwise be reverted as bypasses.
    connection.execute(update(repositories).values(watched_id=None, watched_at=None))


def find_gap(connection: Connection, subject: Subject) -> RestoreGap | None:
    """Return the gap if this issue or pull request must catch up before it is reconciled."""
    if subject.number is None:
        return None
    keys = [Subject().key, Subject(subject.repository_id).key, subject.key]
    query = select(writes).where(writes.c.subject.in_(keys), writes.c.marker == _MARKER)
    notes = {row.subject: row for row in connection.execute(query)}
    whole, repository, own = (notes.get(key) for key in keys)
    pending = repository is None, own is not None and not own.finished
    return RestoreGap(whole.attempted_at, whole.created_at, *pending) if whole and any(pending) else None


def note_caught_up(connection: Connection, subject: Subject) -> None:
    save_write(connection, subject, _MARKER, Write.note(time.time()))
