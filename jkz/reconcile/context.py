"""What one reconcile needs to read from and write to GitHub and the database."""

from dataclasses import dataclass, field

from sqlalchemy import Connection

from jkz.core.settings import Settings
from jkz.db.leases import Lease
from jkz.db.notifications import add_notification
from jkz.db.stored_state import load_stored_state, save_write
from jkz.db.subjects import mark
from jkz.domain.github import Repository
from jkz.domain.notifications import Notification
from jkz.domain.reconcile.effects import Effect
from jkz.domain.stored_state import StoredState, Write
from jkz.domain.subject import Subject
from jkz.github.client import Session


@dataclass
class Woken:
    """Work that a reconcile has made due. It is enqueued at once, without waiting for the sweeper."""

    subjects: list[Subject] = field(default_factory=list)
    # The subjects that have a job ready to run.
    jobs: list[Subject] = field(default_factory=list)


@dataclass(frozen=True)
class ReconcileContext:
    subject: Subject
    repository: Repository
    session: Session
    lease: Lease
    woken: Woken
    # Whatever GitHub stored before this time is in the snapshot.
    read_at: float
    settings: Settings
    installed_at: float = 0.0
    # The effects that were sent in the same request as a comment. The snapshot does not show them yet.
    done: list[Effect] = field(default_factory=list)

    @property
    def repository_url(self) -> str:
        return f"{self.session.github.credentials.web_url}/{self.repository.full_name}"

    def stored(self) -> StoredState:
        with self.lease.engine.connect() as connection:
            return load_stored_state(connection, self.subject)

    def save(self, marker: str, write: Write) -> None:
        with self.lease.transaction() as connection:
            save_write(connection, self.subject, marker, write)

    def wake(self, connection: Connection, subject: Subject) -> None:
        """Ask for another subject to be reconciled."""
        mark(connection, subject)
        self.woken.subjects.append(subject)

    def notify(self, connection: Connection, notification: Notification) -> None:
        add_notification(connection, self.settings, notification)
