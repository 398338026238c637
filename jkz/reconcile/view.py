"""All that a decision may know."""

from dataclasses import dataclass

from jkz.acts import Act
from jkz.gate.requests import CONFIRM_PATH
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
    admins: frozenset[str] = frozenset()
    # Where people reach jkz's pages.
    public_url: str = ""

    def confirm_url(self, act: Act) -> str:
        return f"{self.public_url}{CONFIRM_PATH}{self.ledger.token(act)}"

    @property
    def pull_url(self) -> str:
        return f"{self.snapshot.repository_url}/pull/{self.snapshot.number}"

    @property
    def round(self) -> Round | None:
        return self.ledger.current(self.snapshot.pull) if self.snapshot.pull else None
