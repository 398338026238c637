"""Everything a round needs apart from the code, fixed when the round starts."""

from collections.abc import Callable

from jkz.config import Config
from jkz.review.history import History
from jkz.review.record import Commits
from jkz.strict import Strict


class LinkedIssue(Strict):
    number: int
    title: str
    body: str


class Brief(Strict):
    title: str
    body: str
    issues: tuple[LinkedIssue, ...] = ()
    config: Config
    history: History = History()
    # The earlier states of the change in which a secret was found.
    leaked_in: tuple[Commits, ...] = ()

    @property
    def round(self) -> int:
        return self.history.rounds + 1

    def masked(self, mask: Callable[[str], str]) -> "Brief":
        issues = tuple(
            i.model_copy(update={"title": mask(i.title), "body": mask(i.body)}) for i in self.issues
        )
        return self.model_copy(update={"title": mask(self.title), "body": mask(self.body), "issues": issues})
