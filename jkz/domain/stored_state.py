"""Everything that jkz has stored about one pull request or issue."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, Literal

from jkz.core.caching import cached_property
from jkz.core.digests import digest_of
from jkz.core.validation import Strict
from jkz.domain.cost import Grant
from jkz.domain.github import Pull
from jkz.domain.jobs import ROUND_KINDS, WORK_KINDS, Job, JobKind, Round, WorkJob
from jkz.domain.markers import plan_marker, report_marker, unchanged_marker
from jkz.domain.pipeline import ActiveJob, Run
from jkz.domain.plan.record import PlanRecord
from jkz.domain.review.answers import AnswerRecord
from jkz.domain.user_actions import Outcome, RecordedAction, UserAction, withdrawal_key


@dataclass(frozen=True)
class Write:
    """A comment, issue or pull request that jkz created on GitHub, or tried to create, or a note."""

    attempted_at: float
    github_id: int | None = None
    node_id: str | None = None
    url: str | None = None
    created_at: float | None = None
    digest: str | None = None
    refusal: str | None = None
    # Whether no further step is left, such as closing a duplicate or pinning the comment.
    finished: bool = False

    @classmethod
    def note(cls, at: float) -> "Write":
        """A note sends nothing to GitHub. It only records that something happened, so ignore its `state`."""
        return cls(at, finished=True)

    @property
    def state(self) -> Literal["created", "refused", "unconfirmed"]:
        """An unconfirmed write was sent without a clear answer, so GitHub may or may not have it."""
        return "created" if self.github_id else "refused" if self.refusal else "unconfirmed"


PullState = Literal["open", "merged", "closed"]


@dataclass(frozen=True)
class TitleAndState:
    """A pull request's or issue's title and state, kept for pages that must not ask GitHub."""

    title: str
    state: PullState


class BranchUpdate(Strict):
    """A merge or push that reached a branch on which the gate is enforced.

    A push is always a bypass. A merge is stored with its pull request, whose state tells whether it was one.
    """

    # GitHub's id for the change to the branch.
    id: int
    kind: Literal["merge", "push", "force push"]
    branch: str
    before: str
    sha: str
    login: str | None
    # Taken from the configuration before the update, since the update may have changed it.
    on_bypass: Literal["revert", "alert"]


class PassphraseRequest(Strict):
    """An approval or override that was given on GitHub and still needs the passphrase.

    It holds all that is shown to the person who confirms it. Its texts are untrusted plain text.
    """

    # Unguessable. It becomes invalid when the passphrase changes.
    token: str
    kind: Literal["approval", "override"]
    login: str
    at: float
    repository: str
    number: int
    title: str
    url: str
    sha: str
    base_ref: str
    # The reason given for an override.
    reason: str = ""
    report_url: str | None = None
    # Warnings for whoever confirms: dismissed findings, and whatever an override would skip.
    cautions: tuple[str, ...] = ()


@dataclass(frozen=True)
class StoredState:
    # Jobs and user actions are in chronological order.
    jobs: tuple[Job[Any], ...] = ()
    actions: tuple[RecordedAction, ...] = ()
    writes: Mapping[str, Write] = field(default_factory=dict)
    # A claim is the conclusion that this pull request wants for a (commit, check name).
    claims: Mapping[tuple[str, str], str | None] = field(default_factory=dict)
    # The commits whose gate check was last written as green, whatever is claimed now.
    shown_green: frozenset[str] = frozenset()
    # Other pull requests that share one of these commits, and keep its check from being green.
    blocking_pulls: frozenset[int] = frozenset()
    # Status lines by (issue, pull request).
    links: Mapping[tuple[int, int], str] = field(default_factory=dict)
    # The secret behind confirmation tokens, specific to subject and passphrase. None without a passphrase.
    token_secret: str | None = None
    # The tokens of the requests that were confirmed with the passphrase, and the requests still waiting.
    confirmed: frozenset[str] = frozenset()
    waiting: tuple[PassphraseRequest, ...] = ()
    # The keys under `gate` that the operator lets apply in spite of the passphrase.
    passphrase_allows: frozenset[str] = frozenset()
    grant: Grant = field(default_factory=Grant)
    branch_updates: tuple[BranchUpdate, ...] = ()
    # If this pull request is jkz's revert of a bypass, its head when it was opened.
    revert_head: str | None = None
    # The latest run, or the run that opened this pull request, and that run's unfinished jobs.
    run: Run | None = None
    work: tuple[ActiveJob, ...] = ()
    title_and_state: TitleAndState | None = None

    @cached_property
    def rounds(self) -> tuple[Round, ...]:
        return self.jobs_of(*ROUND_KINDS)

    @cached_property
    def work_jobs(self) -> tuple[WorkJob, ...]:
        return self.jobs_of(*WORK_KINDS)

    @cached_property
    def answer_jobs(self) -> tuple[Job[AnswerRecord], ...]:
        return self.jobs_of("answer")

    def jobs_of(self, *kinds: JobKind) -> tuple[Job[Any], ...]:
        return tuple(job for job in self.jobs if job.kind in kinds)

    @property
    def may_be_closing(self) -> bool:
        """Whether a user action that may close the gate has not been handled yet."""
        return any(each.outcome is None and each.action.may_close_gate for each in self.actions)

    def job(self, job_id: str | None) -> WorkJob | None:
        return next((job for job in self.work_jobs if job.id == job_id), None)

    @property
    def held_job(self) -> WorkJob | None:
        return next((job for job in self.jobs if job.held), None)

    def has_planned(self, run: Run) -> bool:
        """Whether the current phase's job has produced a plan."""
        job = self.job(run.job_id)
        return job is not None and isinstance(job.result, PlanRecord)

    @property
    def waiting_plan(self) -> tuple[PlanRecord, str] | None:
        """The plan that waits for approval and its comment's URL, or None until it is posted."""
        job = self.job(self.run.job_id) if self.run and self.run.phase == "planning" else None
        if job is None or not isinstance(job.result, PlanRecord) or job.result.blocking:
            return None
        posted = self.writes.get(plan_marker(job.id))
        return (job.result, posted.url) if posted and posted.url else None

    def token(self, action: UserAction) -> str:
        return digest_of(self.token_secret, action.key)

    def lacks_passphrase(self, action: UserAction) -> bool:
        return self.token_secret is not None and self.token(action) not in self.confirmed

    def allows(self, key: Literal["waive", "keep_approval"]) -> bool:
        return self.token_secret is None or key in self.passphrase_allows

    def current(self, pull: Pull) -> Round | None:
        """Return the latest round, if it reviews the pull request's current head and base."""
        if not self.rounds or self.rounds[-1].state == "superseded":
            return None
        latest = self.rounds[-1]
        return latest if pull.is_at(latest.head, latest.base_ref, latest.base_sha) else None

    def report(self, round_: Round) -> Write | None:
        """The round's report, once it is posted."""
        return self.created(self.report_marker(round_))

    def report_marker(self, round_: Round) -> str:
        """The marker of the round's report. If the round changed nothing, that is an earlier round's."""
        if not self.changed_nothing(round_):
            return report_marker(round_.id)
        earlier = [report_marker(each.id) for each in takewhile(lambda r: r.id != round_.id, self.rounds)]
        return next(filter(self.created, reversed(earlier)), report_marker(round_.id))

    def changed_nothing(self, round_: Round) -> bool:
        return unchanged_marker(round_.id) in self.writes

    def created(self, marker: str) -> Write | None:
        """The write under this marker, if GitHub is known to have stored it."""
        write = self.writes.get(marker)
        return write if write and write.state == "created" else None

    def accepted(self, *verbs: str) -> Iterator[tuple[UserAction, Outcome]]:
        """Yield the accepted user actions in order, except approving reviews that were dismissed.

        Dismissed objections are kept. Any writer can dismiss one, and that must not restore an earlier
        approval.
        """
        keys = {recorded.action.key for recorded in self.actions}
        for recorded in self.actions:
            action, outcome = recorded.action, recorded.outcome
            dismissed = action.verb != "object" and withdrawal_key(action.key) in keys
            if outcome and outcome.accepted and action.verb in verbs and not dismissed:
                yield action, outcome
