"""Reading and adding to a subject's ledger."""

import time
from collections.abc import Iterable
from dataclasses import fields
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, Row, select, update

from jkz.acts import Act, Outcome, RecordedAct
from jkz.ledger import Ledger, Result, Round, Write
from jkz.review.rules import review_record_form
from jkz.store.database import insert, upsert
from jkz.store.subjects import Subject
from jkz.store.tables import acts, claims, links, rounds, writes
from jkz.triage.rules import triage_record_form
from jkz.validation import InvalidError, validate


def load_ledger(connection: Connection, subject: Subject) -> Ledger:
    def rows(table: Any, *order: Any) -> Iterable[Row[Any]]:
        return connection.execute(select(table).where(table.c.subject == subject.key).order_by(*order))

    recorded = [
        RecordedAct(
            Act.model_validate_json(row.act),
            row.seen_at,
            Outcome.model_validate_json(row.outcome) if row.outcome else None,
        )
        for row in rows(acts)
    ]
    # GitHub's times are whole seconds. Within one, comment ids and then arrival give the order.
    recorded.sort(key=lambda r: (int(r.act.at), r.act.comment_id or float("inf"), r.seen_at, r.act.key))
    linked = select(links).where(
        links.c.repository_id == subject.repository_id,
        (links.c.issue == subject.number) | (links.c.pull == subject.number),
    )
    return Ledger(
        rounds=tuple(_round(row) for row in rows(rounds, rounds.c.position)),
        acts=tuple(recorded),
        writes={row.marker: Write(*(getattr(row, f.name) for f in fields(Write))) for row in rows(writes)},
        claims={(row.sha, row.name): row.conclusion for row in rows(claims)},
        links={(row.issue, row.pull): row.status for row in connection.execute(linked)},
    )


def record_acts(connection: Connection, subject: Subject, new: Iterable[Act]) -> None:
    """The first sight of an act stands, whatever GitHub says of it later."""
    for act in new:
        values = {
            "subject": subject.key,
            "key": act.key,
            "act": act.model_dump_json(),
            "seen_at": time.time(),
        }
        connection.execute(insert(connection, acts).values(values).on_conflict_do_nothing())


def save_outcome(connection: Connection, subject: Subject, key: str, outcome: Outcome) -> None:
    this = (acts.c.subject == subject.key) & (acts.c.key == key)
    connection.execute(update(acts).where(this).values(outcome=outcome.model_dump_json()))


def save_write(connection: Connection, subject: Subject, marker: str, write: Write) -> None:
    upsert(connection, writes, subject=subject.key, marker=marker, **vars(write))


def save_link(connection: Connection, subject: Subject, issue: int, status: str) -> None:
    upsert(
        connection,
        links,
        repository_id=subject.repository_id,
        issue=issue,
        pull=subject.number,
        status=status,
    )


def _round(row: Row[Any]) -> Round:
    state, error, result = row.state, row.error, None
    if state == "finished":
        try:
            result = _result(row.head, row.review or "", row.proposal or "", row.triage or "")
        except InvalidError as invalid:
            state, error = "failed", f"The stored record is invalid: {invalid}"
    return Round(row.id, row.head, row.base_ref, row.ask, state, error, result)


@lru_cache(maxsize=64)
def _result(head: str, review_text: str, proposal_text: str, triage_text: str) -> Result:
    # Control workers have no checkout. The quotes were checked when the record was stored.
    review = validate(review_text, review_record_form(None))
    if review.commits.head != head:
        raise InvalidError(["it is the review of another commit"])
    form = triage_record_form(review)
    return Result(review, validate(proposal_text, form), validate(triage_text, form))
