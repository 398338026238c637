"""Taking in a webhook: the delivery, its acts and the marks on its subjects, together or not at all."""

import time

from sqlalchemy import Connection, Engine, select

from jkz.github.events import Event
from jkz.store.database import insert
from jkz.store.ledger import record_acts
from jkz.store.repositories import save_repository
from jkz.store.subjects import Subject, mark
from jkz.store.tables import claims, deliveries


def store_delivery(engine: Engine, event: Event) -> list[Subject] | None:
    """Return the subjects that now want attention, or None for a delivery that was stored before."""
    with engine.begin() as connection:
        stored = connection.scalar(
            insert(connection, deliveries)
            .values(
                id=event.delivery,
                event=event.name,
                action=event.action,
                repository_id=event.repository.id if event.repository else None,
                number=event.number,
                received_at=time.time(),
            )
            .on_conflict_do_nothing()
            .returning(deliveries.c.id)
        )
        if stored is None:
            return None
        if not event.wakes:
            return []
        if event.repository:
            save_repository(connection, event.repository)
        woken = _subjects(connection, event)
        for subject in woken:
            record_acts(connection, subject, event.acts)
            mark(connection, subject)
        return woken


def _subjects(connection: Connection, event: Event) -> list[Subject]:
    if event.repository is None:
        return [Subject()]
    if event.number is not None:
        return [Subject(event.repository.id, event.number)]
    claimants = select(claims.c.subject).distinct().where(claims.c.repository_id == event.repository.id)
    if event.sha:
        claimants = claimants.where(claims.c.sha == event.sha)
    pulls = [Subject.of(key) for key in connection.scalars(claimants.order_by(claims.c.subject))]
    # Without a commit it is a new configuration, which the repository's own look takes note of.
    return pulls if event.sha else [*pulls, Subject(event.repository.id)]
