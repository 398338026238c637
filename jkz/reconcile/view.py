"""All that a decision may know."""

from dataclasses import dataclass

from jkz.github.snapshot import Snapshot
from jkz.ledger import Ledger, Round
from jkz.store.subjects import Subject


@dataclass(frozen=True)
class View:
    subject: Subject
    snapshot: Snapshot
    ledger: Ledger
    # Those with write access, among the author and the people whose acts are to be settled.
    writers: frozenset[str]

    @property
    def round(self) -> Round | None:
        return self.ledger.current(self.snapshot.pull) if self.snapshot.pull else None
