"""Extracts evidence for lessons from a pull request's records, without asking a model.

Nothing is learned from an outsider's pull request until a maintainer approves or merges it, apart from the
reasons that maintainers give for dismissals.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from jkz.core.digests import digest_of
from jkz.core.masking import mask
from jkz.domain.gate.approvals import merge_approvals
from jkz.domain.gate.dismissals import active_dismissals, finding_of, latest_state, reopenings
from jkz.domain.github import Pull
from jkz.domain.jobs import ReviewInput, Round
from jkz.domain.memory.lesson import MAX_ADVICE, Kind, Lesson, Origin, printable_line
from jkz.domain.plan.record import PlanRecord
from jkz.domain.review.record import Closed, Finding, ReviewRecord
from jkz.domain.stored_state import StoredState
from jkz.domain.user_actions import reason_given

_MAX_TITLE, _MAX_EVIDENCE = 160, 600


@dataclass(frozen=True)
class Evidence:
    # Identifies the evidence within its pull request, so that it counts once across rounds.
    key: str
    # The lesson to create, unless it repeats an existing one.
    lesson: Lesson
    # Unchecked evidence can weaken a lesson, but never create or reinforce one.
    strength: Literal["unchecked", "ruled", "reproduced"] = "ruled"
    # Whether it overturns a finding that had been confirmed.
    overturns: bool = False
    # For a dismissal, its reason alone, which may have been learned before the finding was trusted.
    completes: "Evidence | None" = None
    # Whether it undoes `lesson`, because the dismissed or withdrawn finding was reopened.
    retracts: bool = False


@dataclass(frozen=True)
class Observation:
    """Where and when something was seen."""

    repository_id: int
    number: int
    at: float
    labels: tuple[str, ...] = ()


def from_review(review: ReviewRecord, here: Observation) -> Iterator[Evidence]:
    for finding in review.findings:
        yield from _confirmed(finding, _path_of(finding), here)
    for closed in review.closed:
        if not closed.argued_by:
            yield from _refuted(closed, _path_of(closed.finding), here)


def from_plan(record: PlanRecord, here: Observation) -> Iterator[Evidence]:
    paths, ended = [file.path for file in record.plan.files], [*record.earlier, *record.closed]
    for finding in (*record.findings, *(closed.finding for closed in ended if closed.ruling == "FIXED")):
        yield from _confirmed(finding, paths, here)
    for closed in ended:
        yield from _refuted(closed, paths, here)


def from_dismissal(
    finding: Finding, login: str, reason: str, here: Observation, reopened: int = 0
) -> Evidence:
    """`reopened` counts how often the finding was reopened before this dismissal."""
    key = _key("dismissed", finding, reopened)
    lesson = _lesson(key, "dismissed", finding, reason, _path_of(finding), here, login)
    alone = from_reason(finding, login, reason, here, reopened)
    return Evidence(key, lesson, overturns=_was_confirmed(finding), completes=alone)


def from_reason(finding: Finding, login: str, reason: str, here: Observation, reopened: int = 0) -> Evidence:
    """Keep only the maintainer's reason: a model's words about an outsider's code could be injected."""
    key = _key("reason", finding, reopened)
    lesson = _lesson(key, "dismissed", finding, reason, (), here, login)
    return Evidence(key, lesson.model_copy(update={"title": "", "evidence": "", "labels": ()}))


def from_reopening(
    finding: Finding, here: Observation, reopened: int, sources: Collection[str]
) -> Iterator[Evidence]:
    """Undo anything that was learned from the dismissal that followed `reopened` reopenings."""
    whole, key = from_dismissal(finding, "", "", here, reopened), _key("retracted", finding, reopened)
    if whole.key in sources:
        yield from _retraction(whole, finding, here, reopened)
    elif whole.completes and whole.completes.key in sources:
        yield Evidence(key, whole.completes.lesson, retracts=True)


def _retraction(learned: Evidence, finding: Finding, here: Observation, reopened: int) -> Iterator[Evidence]:
    yield Evidence(_key("retracted", finding, reopened), learned.lesson, retracts=True)
    # Restore the confirmed lesson that the dismissal or withdrawal had overturned.
    for again in _confirmed(finding, _path_of(finding), here):
        yield replace(again, key=_key("restored", finding, reopened))


def _key(kind: str, finding: Finding, reopened: int) -> str:
    return f"{kind}:{finding.id}" + (f":{reopened}" if reopened else "")


def _was_confirmed(finding: Finding) -> bool:
    return finding.reproduced or (finding.confirmed and finding.citation not in ("unverified", "none"))


def _confirmed(finding: Finding, paths: Sequence[str], here: Observation) -> Iterator[Evidence]:
    # A suggestion is not a fault, so it makes no lesson.
    if _was_confirmed(finding) and finding.severity != "suggestion":
        key = f"confirmed:{finding.fingerprint}"
        lesson = _lesson(key, "confirmed", finding, finding.recommendation, paths, here)
        yield Evidence(key, lesson, "reproduced" if finding.reproduced else "ruled")


def _refuted(closed: Closed, paths: Sequence[str], here: Observation) -> Iterator[Evidence]:
    if closed.ruling == "FALSE_POSITIVE":
        key = f"false_positive:{closed.finding.fingerprint}"
        lesson = _lesson(key, "false_positive", closed.finding, closed.reason, paths, here)
        yield Evidence(
            key, lesson, "ruled" if closed.location else "unchecked", _was_confirmed(closed.finding)
        )


def _path_of(finding: Finding) -> tuple[str, ...]:
    # An unverified finding may name a file that does not exist.
    return (finding.location.path,) if finding.location and finding.citation != "unverified" else ()


def _lesson(
    key: str,
    kind: Kind,
    finding: Finding,
    advice: str,
    paths: Sequence[str],
    here: Observation,
    login: str | None = None,
) -> Lesson:
    return Lesson(
        id=digest_of(here.repository_id, here.number, key),
        repository_id=here.repository_id,
        role=finding.source,
        kind=kind,
        # Mask before clipping, since a clipped secret is no longer recognised.
        title=printable_line(mask(finding.title), _MAX_TITLE),
        advice=printable_line(mask(advice), MAX_ADVICE),
        evidence=printable_line(mask(f"{finding.recommendation} {finding.evidence}"), _MAX_EVIDENCE),
        paths=tuple(paths),
        # jkz's own labels are on most pull requests, and say nothing of the code.
        labels=tuple(label for label in here.labels if not label.startswith(("jkz:", "complexity:"))),
        pulls=(here.number,),
        origin=Origin(number=here.number, finding_id=finding.id, login=login),
        created_at=here.at,
        reinforced_at=here.at,
        owed=kind == "dismissed",
    )


@dataclass(frozen=True)
class ReviewedRound:
    inputs: ReviewInput
    review: ReviewRecord
    at: float


@dataclass(frozen=True)
class NewEvidence:
    # Oldest first.
    evidence: tuple[Evidence, ...]
    # The keys to record as learned: those of the evidence, and of the rounds that need not be read again.
    keys: frozenset[str]


def unread_rounds(pull: Pull, stored: StoredState, sources: Collection[str]) -> list[str]:
    """Return the ids of rounds that may hold new evidence, so that a reconcile loads no others."""
    unread = [round_.id for round_ in stored.rounds if round_.history and _source_key(round_) not in sources]
    if not (pull.from_fork or pull.ours):
        return unread
    return [*_approved_rounds(pull, stored).intersection(unread)]


def new_evidence(
    pull: Pull,
    stored: StoredState,
    unread: Mapping[str, ReviewedRound],
    sources: Collection[str],
    here: Observation,
) -> NewEvidence:
    """Return the evidence whose keys are not yet in `sources`."""
    approved = _approved_rounds(pull, stored)
    evidence: list[Evidence] = []
    trusted_rounds = []
    for round_ in stored.rounds:
        reviewed = unread.get(round_.id)
        # Bots, even jkz, are not trusted as writers, since they relay other people's text. Nor is a fork.
        by_writers = reviewed and reviewed.inputs.by_writer and not reviewed.review.read_outsiders
        if reviewed and (round_.id in approved or (by_writers and not pull.from_fork)):
            evidence += from_review(reviewed.review, replace(here, at=reviewed.at))
            trusted_rounds.append(round_)
        elif _source_key(round_) in sources:
            trusted_rounds.append(round_)
    if approved and stored.run and stored.run.plan:
        evidence += from_plan(stored.run.plan, here)
    evidence += _dismissals(stored, trusted_rounds, sources, here)
    if pull.state == "MERGED":
        evidence += _withdrawals(stored, sources, here)
    keys = {*(each.key for each in evidence), *map(_source_key, trusted_rounds)}
    unseen = tuple(each for each in evidence if each.key not in sources)
    return NewEvidence(unseen, frozenset(keys.difference(sources)))


def _source_key(round_: Round) -> str:
    return f"round:{round_.id}"


def _approved_rounds(pull: Pull, stored: StoredState) -> set[str]:
    """Return the ids of approved rounds. An approval covers its round and earlier ones, not later pushes."""
    ids = [round_.id for round_ in stored.rounds]
    if pull.state == "MERGED":
        return set(ids)
    for position, round_ in reversed(list(enumerate(stored.rounds))):
        if any(not stored.lacks_passphrase(action) for action in merge_approvals(stored, round_)):
            return set(ids[: position + 1])
    return set()


def _dismissals(
    stored: StoredState, trusted_rounds: Sequence[Round], sources: Collection[str], here: Observation
) -> Iterator[Evidence]:
    reopened = reopenings(stored)
    for finding_id, actions in reopened.items():
        if finding := _find(finding_id, trusted_rounds) or _find(finding_id, stored.rounds):
            for times in range(len(actions)):
                yield from from_reopening(finding, here, times, sources)
    for finding_id, action in active_dismissals(stored).items():
        trusted = _find(finding_id, trusted_rounds)
        finding = trusted or _find(finding_id, stored.rounds)
        # Skip validators' findings: lessons go into prompts, which validators do not use.
        if finding and finding.by_model:
            learn = from_dismissal if trusted else from_reason
            times = len(reopened.get(finding_id, ()))
            yield learn(finding, action.login, reason_given(action), replace(here, at=action.at), times)


def _withdrawals(stored: StoredState, sources: Collection[str], here: Observation) -> Iterator[Evidence]:
    """These wait for the merge, since until then a maintainer may reopen the finding."""
    answers = [job.result for job in stored.answer_jobs if job.result and job.result.verdict == "withdrawn"]
    # An outsider can argue after the approval, where no maintainer need have read it.
    doubtful = {answer.finding_id for answer in answers if not answer.by_writers}
    reopened = reopenings(stored)
    for history in [round_.history for round_ in stored.rounds if round_.history][-1:]:
        for closed in history.closed:
            finding = closed.finding
            if not closed.argued_by or finding.id in doubtful:
                continue
            for learned in _refuted(closed, _path_of(finding), here):
                # After the merge, a reopening leaves the finding withdrawn in the record.
                if finding.id not in reopened:
                    yield learned
                elif learned.key in sources:
                    yield from _retraction(learned, finding, here, 0)


def _find(finding_id: str, rounds: Sequence[Round]) -> Finding | None:
    state = latest_state(finding_id, rounds)
    return finding_of(state) if state else None
