"""What jkz knows of GitHub, as plain values: snapshots and events. `jkz.github` fetches them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from jkz.domain.config import Config, ConfigError
from jkz.domain.jobs import LinkedIssue
from jkz.domain.markers import finding_marked
from jkz.domain.pipeline import PHASE_LABELS, FailedCheck
from jkz.domain.remarks import Remark
from jkz.domain.shared_config import ConfigSources
from jkz.domain.user_actions import UserAction


@dataclass(frozen=True)
class Ci:
    """Other checks on a commit. Both fields are empty if all have passed, or if none has reported yet."""

    pending: tuple[str, ...] = ()
    failures: tuple[FailedCheck, ...] = ()


@dataclass(frozen=True)
class Labeling:
    id: str
    at: float
    # None if the account is gone.
    login: str | None
    ours: bool


@dataclass(frozen=True)
class Issue:
    node_id: str
    title: str
    body: str
    open: bool
    # When the title or body was last changed.
    edited_at: float | None
    # The issue's labels, each with who last applied it, or None if GitHub no longer says.
    labels: Mapping[str, Labeling | None]
    author: str = "ghost"
    # Every label that it is known to have had.
    past_labels: frozenset[str] = frozenset()

    def moves(self) -> list[UserAction]:
        """Return a user action for each phase label that someone else applied and that is still there."""
        return [
            UserAction(
                key=f"label:{put.id}", via="label", verb="move", words=(phase,), login=put.login, at=put.at
            )
            for name, put in self.labels.items()
            if put and put.login and not put.ours and (phase := PHASE_LABELS.get(name.lower()))
        ]


@dataclass(frozen=True)
class QueueEntry:
    number: int
    head: str
    # The merge group's commit, which contains this entry and all ahead of it. None until GitHub builds it.
    group: str | None


@dataclass(frozen=True)
class Comment:
    """One of the App's own comments."""

    id: int
    node_id: str
    url: str
    marker: str
    body: str
    created_at: float
    edited: bool
    minimized: bool
    # For a reply on the diff, the id of the thread's first comment.
    thread: int | None = None


@dataclass(frozen=True)
class CheckRun:
    """One of the App's own check runs. `conclusion` is None while the run is in progress."""

    id: int
    name: str
    conclusion: str | None


@dataclass(frozen=True)
class Layer:
    """A pull request that is lower in the same stack."""

    number: int
    head: str
    merged: bool = False
    # Whether it claims a green gate for that commit. This comes from the database.
    is_green: bool = False


@dataclass(frozen=True)
class StackEntry:
    """A pull request's place in a stack, in which each one's base is the branch of the one below it."""

    # The branch that the whole stack is merged into.
    base: str
    # The lowest pull request has 1. Those that are merged keep their places.
    position: int
    # From the bottom up.
    below: tuple[Layer, ...] = ()
    # The numbers of the open pull requests above.
    above: tuple[int, ...] = ()


@dataclass(frozen=True)
class Pull:
    title: str
    body: str
    state: Literal["OPEN", "CLOSED", "MERGED"]
    draft: bool
    author: str | None
    head: str
    base_ref: str
    base_sha: str
    issues: tuple[LinkedIssue, ...] = ()
    labels: tuple[str, ...] = ()
    runs: tuple[CheckRun, ...] = ()
    node_id: str = ""
    head_ref: str = ""
    from_fork: bool = False
    # Whether jkz opened the pull request.
    ours: bool = False
    queued: bool = False
    # When a person last changed the base branch.
    retargeted_at: float | None = None
    created_at: float = 0.0
    merged_at: float | None = None
    stack: StackEntry | None = None

    @property
    def target(self) -> str:
        """The branch that the pull request is merged into, and whose rules GitHub applies to it."""
        return self.stack.base if self.stack else self.base_ref

    def is_at(self, head: str | None, base_ref: str | None, base_sha: str | None) -> bool:
        """Whether a review or an override of that commit against that base applies to the pull request."""
        if head != self.head:
            return False
        if self.stack is None or self.stack.position == 1:
            return base_ref == self.base_ref
        # A commit that is dropped from the branch below stays in this one, and no review has approved it.
        is_on_lower = any(layer.head == base_sha for layer in self.stack.below[-1:])
        if self.base_ref == self.target:
            # GitHub changed its base when it merged the pull requests below. If this one is queued or
            # merged with them, it needs no new review.
            return base_ref == self.base_ref or (is_on_lower and (self.queued or self.state == "MERGED"))
        # After a merge, the branch below may have moved on or be gone.
        return base_ref == self.base_ref and (
            is_on_lower if self.state == "MERGED" else base_sha == self.base_sha
        )

    def latest_check_run(self, name: str) -> CheckRun | None:
        return max((run for run in self.runs if run.name == name), key=lambda run: run.id, default=None)


@dataclass(frozen=True)
class Thread:
    id: str
    path: str
    line: int | None
    resolved: bool
    # Whether a later commit has changed the lines that the thread is on.
    outdated: bool
    # These five describe the thread's first comment.
    comment_id: int
    url: str
    author: str
    body: str
    ours: bool
    # Whether a person other than the thread's author has replied.
    answered: bool
    # The markers of the App's own comments in the thread.
    markers: frozenset[str]

    @property
    def finding_id(self) -> str | None:
        """The finding that jkz opened this thread for."""
        return finding_marked(self.body) if self.ours else None


@dataclass(frozen=True)
class PullCommit:
    sha: str
    # The account with the author's email address, which anyone can write into a commit.
    author: str | None
    # Whose own key made a valid signature.
    signer: str | None = None
    signed_by_github: bool = False
    # Who has moved the pull request's branch to this very commit.
    pushers: frozenset[str] = frozenset()


# The owners on one line of CODEOWNERS, in lower case: `@login`, `@organization/team` or an email address.
Owners = tuple[str, ...]


@dataclass(frozen=True)
class Ownership:
    """Who owns the files that a pull request changes."""

    # The CODEOWNERS file in effect, if there is one.
    file: str | None = None
    paths: Mapping[Owners, Sequence[str]] = field(default_factory=dict)
    invalid_lines: Sequence[int] = ()
    # The teams and email addresses of those who have approved, by login.
    aliases: Mapping[str, frozenset[str]] = field(default_factory=dict)
    sees_teams: bool = True
    # Why the owners cannot be known, in Markdown.
    fault: str | None = None

    def names_of(self, login: str) -> frozenset[str]:
        return self.aliases.get(login, frozenset()) | {f"@{login.lower()}"}


@dataclass(frozen=True)
class Snapshot:
    number: int
    repository_url: str
    default_branch: str
    default_sha: str | None
    config: Config | ConfigError
    # None for an issue.
    pull: Pull | None
    comments: tuple[Comment, ...] = ()
    actions: tuple[UserAction, ...] = ()
    threads: tuple[Thread, ...] = ()
    # Oldest first.
    remarks: tuple[Remark, ...] = ()
    # The last valid configuration. While `config` is broken, it still tells which branches are gated.
    last_good: Config | None = None
    # True if this pull request fixes a broken configuration. `config` is then the last valid one.
    fixes_config: bool = False
    private: bool = False
    # The repository's own file and its owner's, which `config` is made of.
    sources: ConfigSources | None = None
    # Why people's permissions could not be read, if that failed.
    roles_error: str | None = None
    issue: Issue | None = None
    # Who wrote or edited the subject and each issue that it closes, by number. Pull requests omit jkz.
    authors: Mapping[int, frozenset[str | None]] = field(default_factory=dict)
    # Each is read only if the gate needs it. The commits are empty if GitHub does not list them all.
    commits: tuple[PullCommit, ...] | None = None
    ownership: Ownership | None = None
    # Why one of those two could not be read.
    gate_error: str | None = None

    def thread(self, comment_id: int | None) -> Thread | None:
        return next((thread for thread in self.threads if thread.comment_id == comment_id), None)

    def finding_in(self, thread_id: int | None) -> str | None:
        """Return the id of the finding that jkz opened this thread for."""
        return thread.finding_id if (thread := self.thread(thread_id)) else None

    @property
    def usable_config(self) -> Config:
        """The configuration or, while that is broken, the last valid one."""
        return self.config if isinstance(self.config, Config) else self.last_good or Config()


@dataclass(frozen=True)
class Cursor:
    """The last branch activity that jkz has read. `id` is None if there was none."""

    id: int | None
    at: float


@dataclass(frozen=True)
class Repository:
    id: int
    installation_id: int
    full_name: str


@dataclass(frozen=True)
class DeliveryAttempt:
    id: int
    # The same for every attempt at one delivery.
    guid: str
    at: float
    event: str
    action: str | None
    repository_id: int | None
    code: int
    status: str

    @property
    def arrived(self) -> bool:
        return 200 <= self.code < 300


@dataclass(frozen=True)
class PushEvent:
    branch: str
    default_branch: str
    reconfigures: bool
    changes_owners: bool = False


@dataclass(frozen=True)
class ProposedCommit:
    """A commit that a pull request has just offered for review."""

    head: str | None
    opened_at: float


@dataclass(frozen=True)
class Event:
    """A parsed webhook. In a repository, it concerns a push, a merge queue, a number or a commit."""

    delivery: str
    name: str
    action: str | None
    wakes: bool = False
    repository: Repository | None = None
    number: int | None = None
    sha: str | None = None
    actions: tuple[UserAction, ...] = ()
    push: PushEvent | None = None
    queue: str | None = None
    # Whether another App's check or status on the commit has changed.
    is_ci: bool = False
    # Whether an issue's author has commented, which matters only if the issue was triaged.
    is_from_reporter: bool = False
    proposal: ProposedCommit | None = None
    # The id of an owner's `.github` repository that was deleted.
    deleted_id: int | None = None
