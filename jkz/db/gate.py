"""The gate's records: claims on checks, passphrase requests, branch updates and the audit log."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache, partial

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    Table,
    and_,
    bindparam,
    case,
    delete,
    exists,
    func,
    select,
    update,
)

from jkz.db.database import Page, PageCursor, from_row, insert_for, insert_if_new, load_page, matching, upsert
from jkz.db.subjects import mark
from jkz.db.tables import audit, branch_updates, checks, claims, repositories, requests, reverts, writes
from jkz.domain.audit import AuditEntry
from jkz.domain.gate.check_run import CheckContent, WrittenCheck
from jkz.domain.github import Cursor
from jkz.domain.markers import lapsed_confirmation_marker
from jkz.domain.stored_state import BranchUpdate, PassphraseRequest
from jkz.domain.subject import Subject


@dataclass(frozen=True)
class CheckKey:
    repository_id: int
    sha: str
    name: str


def _of_check(table: Table) -> ColumnElement[bool]:
    """Match the row whose `CheckKey` is given as the statement's parameters."""
    return and_(*(table.c[each.name] == bindparam(each.name) for each in fields(CheckKey)))


# These are built only once, since every reconcile runs them.
_CLAIMS = select(claims).where(_of_check(claims)).order_by(claims.c.subject)
_DROP_CLAIM = delete(claims).where(claims.c.subject == bindparam("subject"), _of_check(claims))
_WRITTEN = select(checks).where(_of_check(checks))


def save_claim(connection: Connection, subject: Subject, key: CheckKey, content: CheckContent) -> None:
    values = {
        "subject": subject.key,
        "content": content.model_dump_json(),
        "conclusion": content.conclusion,
        "waiting_since": time.time() if content.awaits_maintainer else None,
    }
    connection.execute(_claim_statement(connection.dialect.name), values | vars(key))


@cache
def _claim_statement(dialect: str) -> Executable:
    statement = insert_for(dialect, claims)
    new = statement.excluded
    since = case((new.waiting_since.is_not(None), func.coalesce(claims.c.waiting_since, new.waiting_since)))
    changes = {"content": new.content, "conclusion": new.conclusion, "waiting_since": since}
    return statement.on_conflict_do_update(index_elements=claims.primary_key, set_=changes)


def drop_claim(connection: Connection, subject: Subject, key: CheckKey) -> None:
    connection.execute(_DROP_CLAIM, vars(key) | {"subject": subject.key})


def load_claims(connection: Connection, key: CheckKey) -> dict[int, CheckContent]:
    """Return the claims on a check, by pull request number."""
    rows = connection.execute(_CLAIMS, vars(key))
    return {
        Subject.of(row.subject).number or 0: CheckContent.model_validate_json(row.content) for row in rows
    }


def load_written_check(connection: Connection, key: CheckKey) -> WrittenCheck | None:
    row = connection.execute(_WRITTEN, vars(key)).first()
    return from_row(WrittenCheck, row) if row else None


def save_written_check(connection: Connection, key: CheckKey, written: WrittenCheck) -> None:
    upsert(connection, checks, **vars(key), **vars(written))


def load_branch_cursor(connection: Connection, repository_id: int) -> Cursor | None:
    row = connection.execute(select(repositories).where(repositories.c.id == repository_id)).one()
    return None if row.watched_at is None else Cursor(row.watched_id, row.watched_at)


def save_branch_cursor(connection: Connection, repository_id: int, cursor: Cursor) -> None:
    ours = (repositories.c.id == repository_id) & repositories.c.removed_at.is_(None)
    connection.execute(update(repositories).where(ours).values(watched_id=cursor.id, watched_at=cursor.at))


def save_branch_update(connection: Connection, subject: Subject, change: BranchUpdate) -> None:
    text = change.model_dump_json()
    insert_if_new(connection, branch_updates, subject=subject.key, id=change.id, branch_update=text)
    if subject.number:
        mark(connection, subject)


def branch_updates_of(connection: Connection, subject: Subject) -> tuple[BranchUpdate, ...]:
    texts = (
        select(branch_updates.c.branch_update)
        .where(branch_updates.c.subject == subject.key)
        .order_by(branch_updates.c.id)
    )
    return tuple(map(BranchUpdate.model_validate_json, connection.scalars(texts)))


def save_revert(connection: Connection, repository_id: int, number: int, head: str) -> None:
    insert_if_new(connection, reverts, repository_id=repository_id, number=number, head=head)


def revert_heads(connection: Connection, repository_id: int | None) -> dict[int | None, str]:
    """Return the original head of each revert that jkz opened, by pull request number."""
    rows = connection.execute(select(reverts).where(reverts.c.repository_id == repository_id))
    return {row.number: row.head for row in rows}


@dataclass(frozen=True)
class StoredRequest:
    subject: Subject
    request: PassphraseRequest
    confirmed: bool


def find_request(connection: Connection, token: str) -> StoredRequest | None:
    return next(iter(_load(connection, requests.c.token == token)), None)


def has_lapsed(connection: Connection, stored: StoredRequest) -> bool:
    marker = lapsed_confirmation_marker(stored.request.token)
    note = (writes.c.subject == stored.subject.key, writes.c.marker == marker)
    return bool(connection.scalar(select(exists().where(*note))))


def requests_of(connection: Connection, subject: Subject) -> list[StoredRequest]:
    return _load(connection, requests.c.subject == subject.key)


def save_waiting_requests(
    connection: Connection, subject: Subject, waiting: Sequence[PassphraseRequest]
) -> None:
    """Store the requests that wait for the passphrase, and delete any other unconfirmed request."""
    others = requests.c.token.not_in([request.token for request in waiting])
    connection.execute(
        delete(requests).where(requests.c.subject == subject.key, requests.c.confirmed_at.is_(None), others)
    )
    for request in waiting:
        text = request.model_dump_json()
        upsert(connection, requests, token=request.token, subject=subject.key, request=text)


def save_confirmation(connection: Connection, token: str) -> bool:
    """Return False if the request no longer exists."""
    confirmed = update(requests).where(requests.c.token == token).values(confirmed_at=time.time())
    return connection.execute(confirmed).rowcount == 1


def drop_requests(connection: Connection) -> None:
    connection.execute(delete(requests))


def _load(connection: Connection, which: ColumnElement[bool]) -> list[StoredRequest]:
    stored = [
        StoredRequest(
            Subject.of(row.subject),
            PassphraseRequest.model_validate_json(row.request),
            row.confirmed_at is not None,
        )
        for row in connection.execute(select(requests).where(which))
    ]
    return sorted(stored, key=lambda each: (each.request.at, each.request.token))


def add_entry(connection: Connection, entry: AuditEntry) -> bool:
    """Return False if an entry with the same key already exists."""
    return insert_if_new(connection, audit, **vars(entry) | {"at": time.time()})


def list_entries(
    connection: Connection, limit: int, repository_id: int | None = None, number: int | None = None
) -> list[AuditEntry]:
    """Return the latest entries, oldest first."""
    query = select(audit).where(*matching(audit, repository_id=repository_id, number=number))
    rows = connection.execute(query.order_by(audit.c.at.desc(), audit.c.key.desc()).limit(limit)).all()
    return [from_row(AuditEntry, row) for row in reversed(rows)]


def page_of_entries(
    connection: Connection, repository_id: int | None, kind: str | None, before: PageCursor | None
) -> Page[AuditEntry]:
    query = select(audit).where(*matching(audit, repository_id=repository_id, kind=kind))
    return load_page(connection, query, (audit.c.at, audit.c.key), before, partial(from_row, AuditEntry))
