"""The effects that a decision can ask for. `jkz.reconcile.apply` carries them out."""

from dataclasses import dataclass
from typing import Literal

from jkz.domain.audit import AuditEntry
from jkz.domain.cost import Grant
from jkz.domain.gate.check_run import CheckContent
from jkz.domain.github import CheckRun, Comment
from jkz.domain.jobs import JobRequest, ReviewResult
from jkz.domain.notifications import Notification
from jkz.domain.pipeline import DiffDecision, Phase, Run
from jkz.domain.review.record import Anchor
from jkz.domain.stored_state import PassphraseRequest, TitleAndState
from jkz.domain.user_actions import Outcome, UserAction


@dataclass(frozen=True)
class ReplaceJob:
    """Cancel a running job, start a new one, or both."""

    supersede: str | None
    start: JobRequest | None
    # Markers to store with the new job.
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class TriageForStranger:
    """Start the triage of a stranger's issue, if the daily limits allow it."""

    job: JobRequest
    login: str
    note_if_skipped: str


@dataclass(frozen=True)
class SaveOutcome:
    key: str
    outcome: Outcome
    change: ReplaceJob | None = None
    entry: AuditEntry | None = None
    grant: Grant | None = None
    run: Run | None = None
    # Whether to release the leases that dead workers hold on the run's jobs.
    releases_leases: bool = False
    # The action with what its place implied filled in, to be stored instead.
    completed: UserAction | None = None


@dataclass(frozen=True)
class SaveRun:
    """Store a run. If its phase has changed, cancel the job of the previous phase."""

    run: Run


@dataclass(frozen=True)
class ResumeJob:
    """Resume a job whose diff was held for approval."""

    job_id: str
    decision: DiffDecision


@dataclass(frozen=True)
class OpenPull:
    marker: str
    branch: str
    base_ref: str
    title: str
    body: str


@dataclass(frozen=True)
class SetLabels:
    add: tuple[str, ...]
    remove: tuple[str, ...]
    # A marker to store once the labels are set.
    note: str | None = None
    # Whether to leave out a label that the repository no longer has. GitHub would create it.
    only_existing: bool = False


@dataclass(frozen=True)
class MoveCard:
    marker: str
    node_id: str
    phase: Phase | Literal["stopped"] | None


@dataclass(frozen=True)
class DeleteBranch:
    """Delete one of jkz's own branches, if it is still at `head` and no open pull request uses it."""

    marker: str
    branch: str
    head: str
    default_branch: str


@dataclass(frozen=True)
class AddAuditEntry:
    entry: AuditEntry


@dataclass(frozen=True)
class SaveNote:
    """Store a marker that has no counterpart on GitHub, and queue the notification that it stands for."""

    marker: str
    notification: Notification | None = None


@dataclass(frozen=True)
class SaveTitleAndState:
    title_and_state: TitleAndState
    closed_at: float | None


@dataclass(frozen=True)
class DropNote:
    marker: str


@dataclass(frozen=True)
class SaveRequests:
    waiting: tuple[PassphraseRequest, ...]


@dataclass(frozen=True)
class WakeQueue:
    branch: str


@dataclass(frozen=True)
class WakePull:
    number: int


@dataclass(frozen=True)
class SaveResult:
    round_id: str
    result: ReviewResult


@dataclass(frozen=True)
class SaveLink:
    issue: int
    status: str


@dataclass(frozen=True)
class ClaimCheck:
    sha: str
    name: str
    content: CheckContent
    observed: CheckRun | None
    # The pull requests higher in the stack, whose gates depend on this claim.
    above: tuple[int, ...] = ()


@dataclass(frozen=True)
class ReleaseCheck:
    """Drop a claim. If no other is left, `notice` replaces a green or pending check (any, with `always`)."""

    sha: str
    name: str
    notice: CheckContent | None
    always: bool = False
    above: tuple[int, ...] = ()


@dataclass(frozen=True)
class AdoptComment:
    """Record a comment that GitHub stored although creating it seemed to fail."""

    comment: Comment


@dataclass(frozen=True)
class WriteComment:
    marker: str
    body: str
    # For a reply on the diff, the id of the thread's first comment.
    thread: int | None = None
    # For a new comment on a pull request, what to do in the same request. Any of it may fail unnoticed.
    along: tuple["MinimizeComment | ResolveThread", ...] = ()
    # The pull request's node id, which that request needs.
    pull_id: str = ""


@dataclass(frozen=True)
class PinComment:
    marker: str


@dataclass(frozen=True)
class MinimizeComment:
    node_id: str


@dataclass(frozen=True)
class DeleteComment:
    comment: Comment


@dataclass(frozen=True)
class CreateIssue:
    marker: str
    title: str
    body: str


@dataclass(frozen=True)
class DeduplicateIssue:
    """Find the issues that earlier attempts created, keep one, and close the rest."""

    marker: str


@dataclass(frozen=True)
class PostInlineReview:
    marker: str
    sha: str
    body: str
    comments: tuple[tuple[Anchor, str], ...]


@dataclass(frozen=True)
class ResolveThread:
    thread_id: str


@dataclass(frozen=True)
class UnresolveThread:
    thread_id: str


@dataclass(frozen=True)
class CommentOnCommit:
    marker: str
    sha: str
    body: str


@dataclass(frozen=True)
class OpenRevert:
    marker: str
    node_id: str
    title: str
    body: str


@dataclass(frozen=True)
class DeduplicateRevert:
    marker: str


# Each of these is one database transaction.
DatabaseEffect = (
    ReplaceJob
    | TriageForStranger
    | SaveOutcome
    | SaveRun
    | ResumeJob
    | AddAuditEntry
    | SaveNote
    | DropNote
    | SaveTitleAndState
    | SaveRequests
    | WakeQueue
    | WakePull
    | SaveResult
    | SaveLink
)
GitHubEffect = (
    OpenPull
    | SetLabels
    | MoveCard
    | DeleteBranch
    | ClaimCheck
    | ReleaseCheck
    | AdoptComment
    | WriteComment
    | PinComment
    | MinimizeComment
    | DeleteComment
    | CreateIssue
    | DeduplicateIssue
    | PostInlineReview
    | ResolveThread
    | UnresolveThread
    | CommentOnCommit
    | OpenRevert
    | DeduplicateRevert
)
Effect = DatabaseEffect | GitHubEffect
