"""The content of a check run, and the rules that keep a late or lost write from leaving it green."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from jkz.core.validation import Strict
from jkz.domain.github import CheckRun

GATE_CHECK = "jkz/merge-gate"
UNGATED_CHECK = "jkz/review"
DRAFT = "Waiting for the draft to be ready"
PREDATES = "Waiting for a push or a request"

# None means in progress. "neutral" and "skipped" are never used, because both satisfy a required check.
Conclusion = Literal["failure", "action_required", "success"] | None
_WORST_FIRST: tuple[Conclusion, ...] = ("failure", None, "action_required", "success")
_EXTERNAL_ID = re.compile(r"([0-9]{1,9}):([^:]*):[0-9]+(?:\.([0-9]{1,12})(?:\.([0-9]{1,6}))?)?")


class CheckContent(Strict):
    conclusion: Conclusion
    title: str
    summary: str
    details_url: str
    external_id: str
    offers_approval: bool = False

    @property
    def awaits_maintainer(self) -> bool:
        return self.conclusion == "action_required" and self.title not in (DRAFT, PREDATES)

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()


@dataclass(frozen=True)
class WrittenCheck:
    run_id: int
    # "success" is stored before that write is sent, since the write may land even if it seems to fail.
    conclusion: str | None
    external_id: str | None = None
    # None until GitHub has confirmed the write.
    digest: str | None = None

    def superseded(self) -> "WrittenCheck":
        """Store this before a newer run is created, which may land although jkz never learns its id.

        No content has this external id, so the next write creates a run too, and does not edit a hidden one.
        """
        return replace(self, external_id="superseded", digest=None)


def claimant(number: int) -> str:
    return f"#{number}" if number else "a merge group"


def worst_of(conclusions: Iterable[Conclusion]) -> Conclusion:
    return min(conclusions, key=_WORST_FIRST.index)


def worst_claim(claims: Mapping[int, CheckContent]) -> CheckContent | None:
    """Return the worst claim. Pull requests (the keys) that share a head commit also share its check."""
    if len(claims) <= 1:
        return next(iter(claims.values()), None)
    number = min(claims, key=lambda number: _WORST_FIRST.index(claims[number].conclusion))
    sharing = ", ".join(map(claimant, sorted(claims)))
    about = claimant(number)
    note = f"This commit is the head of {sharing}, and each has to pass. What follows is about {about}."
    return claims[number].model_copy(update={"summary": f"{note}\n\n{claims[number].summary}"})


def merge_observed(written: WrittenCheck | None, observed: CheckRun | None) -> WrittenCheck | None:
    """Correct what jkz has stored about a check, using the newest check run that GitHub showed."""
    if observed is None or (written and observed.id < written.run_id):
        return written
    if written is None or observed.id > written.run_id:
        return WrittenCheck(observed.id, observed.conclusion)
    if observed.conclusion == written.conclusion:
        return written
    return WrittenCheck(observed.id, "success" if written.conclusion == "success" else observed.conclusion)


def needs_new_run(written: WrittenCheck, content: CheckContent) -> bool:
    if written.conclusion is None:
        return False
    # GitHub cannot reopen a completed run, and a success still in flight must land only on the old run.
    if content.conclusion is None or (written.conclusion == "success" and content.conclusion != "success"):
        return True
    # The id changes with a new round, an approval blocker, or Re-run, for which GitHub expects a new run.
    return written.external_id not in (None, content.external_id)


class ExternalId(NamedTuple):
    # Needed because check events do not name the pull request if it comes from a fork.
    number: int
    round_id: str
    after: int
    after_count: int


def external_id(
    number: int, round_id: str = "", reruns: int = 0, after: int = 0, after_count: int = 1
) -> str:
    return f"{number}:{round_id}:{reruns}" + (f".{after}.{after_count}" if after else "")


def read_external_id(text: str) -> ExternalId | None:
    found = _EXTERNAL_ID.fullmatch(text)
    return ExternalId(int(found[1]), found[2], int(found[3] or 0), int(found[4] or 1)) if found else None


def round_prefix(text: str) -> str:
    """Return the part of an external id that all check runs of one round share."""
    return text.rpartition(":")[0]
