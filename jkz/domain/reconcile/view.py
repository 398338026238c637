"""The view: everything that a decision is allowed to read."""

from dataclasses import dataclass, field
from itertools import takewhile

from jkz.core.caching import cached_property
from jkz.core.settings import CONFIRM_PATH, Settings, reachable_url
from jkz.domain.cost import BillLine, Spend
from jkz.domain.gate.decision import Gate, decide_gate
from jkz.domain.github import Ci, Issue, Pull, Snapshot
from jkz.domain.jobs import ReviewResult, Round
from jkz.domain.remarks import Remark, latest
from jkz.domain.stored_state import StoredState, Write
from jkz.domain.subject import Subject
from jkz.domain.user_actions import UserAction


@dataclass(frozen=True)
class View:
    subject: Subject
    snapshot: Snapshot
    stored: StoredState
    settings: Settings
    # Who has write or admin access. Only the people who matter to this reconcile are looked up.
    writers: frozenset[str] = frozenset()
    admins: frozenset[str] = frozenset()
    # Read only when a command asks about it.
    bill: tuple[BillLine, ...] = ()
    # Who has triage access or more, among the same people and those who labelled the issue.
    triagers: frozenset[str] = frozenset()
    # The people whose access has been looked up.
    looked_up: frozenset[str] = frozenset()
    # Other people's checks on the head commit, and the run's cost. Each is read only where it is needed.
    ci: Ci | None = None
    spent: Spend = field(default_factory=Spend)
    now: float = 0.0
    # When the App was installed on the repository.
    installed_at: float = 0.0

    def confirm_url(self, action: UserAction) -> str:
        return f"{reachable_url(self.settings)}{CONFIRM_PATH}{self.stored.token(action)}"

    def discussion(self, writers_only: bool) -> tuple[Remark, ...]:
        """Return people's latest remarks. Roles that write code get only those of maintainers."""
        people = (each for each in self.snapshot.remarks if each.by_person)
        return latest(
            (each for each in people if each.login in self.writers or not writers_only), self.writers
        )

    def remark_of(self, action: UserAction) -> tuple[Remark, tuple[Remark, ...]]:
        """Return what the action's author wrote, and what came before it in the same place."""
        thread = self.snapshot.thread(action.thread)
        remark = Remark(
            key=action.remark_key,
            login=action.login,
            at=action.at,
            text=" ".join(action.words),
            thread=action.thread,
            path=thread.path if thread else None,
            line=thread.line if thread else None,
            by_writer=action.login in self.writers,
        )
        here = (each for each in self.snapshot.remarks if each.thread == action.thread)
        return remark, latest(takewhile(lambda each: each.key != remark.key, here), self.writers)

    @property
    def pull(self) -> Pull:
        assert self.snapshot.pull, "this is decided only for pull requests"
        return self.snapshot.pull

    @property
    def issue(self) -> Issue:
        assert self.snapshot.issue, "this is decided only for issues"
        return self.snapshot.issue

    @property
    def pull_url(self) -> str:
        return f"{self.snapshot.repository_url}/pull/{self.snapshot.number}"

    @property
    def round(self) -> Round | None:
        return self.stored.current(self.snapshot.pull) if self.snapshot.pull else None

    @property
    def result(self) -> ReviewResult | None:
        """The current round's result, once it has finished."""
        return self.round.result if self.round else None

    @property
    def report(self) -> Write | None:
        """The current round's report, once it is posted."""
        return self.stored.report(self.round) if self.round else None

    @cached_property
    def gate(self) -> Gate:
        """The pull request's gate. A view never changes, so the decisions that share it decide this once."""
        return decide_gate(self.snapshot, self.pull, self.stored)
