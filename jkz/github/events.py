"""Works out what to reconcile for a webhook. Parsing is lenient, as real payloads break GitHub's schema."""

from dataclasses import replace
from typing import Annotated

from pydantic import AwareDatetime, BaseModel, Field

from jkz.domain.commands.parsing import parse_remark
from jkz.domain.config import CONFIG_PATHS
from jkz.domain.gate.check_run import read_external_id
from jkz.domain.gate.code_owners import OWNERS_PATHS
from jkz.domain.github import Event, ProposedCommit, PushEvent, Repository
from jkz.domain.markers import marker_of
from jkz.domain.remarks import remark_key
from jkz.domain.shared_config import is_shared_repository
from jkz.domain.user_actions import APPROVE_BUTTON, UserAction, review_actions, text_action

_Id = Annotated[int, Field(ge=0, lt=2**63)]
_Number = Annotated[int, Field(ge=0, lt=2**31)]
_Name = Annotated[str, Field(max_length=200, pattern=r"^[^\x00]*$")]
_Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]

# Events for a repository or account that was added, removed, suspended, renamed or transferred.
_INSTALLATION_EVENTS = ("installation", "installation_repositories", "installation_target", "repository")
# The events that jkz handles, each with the payload fields that it requires.
EVENTS: dict[str, tuple[str, ...]] = {
    "pull_request": ("repository", "pull_request"),
    "pull_request_review": ("repository", "pull_request", "review"),
    "pull_request_review_comment": ("repository", "pull_request", "comment"),
    "pull_request_review_thread": ("repository", "pull_request"),
    "issues": ("repository", "issue"),
    "issue_comment": ("repository", "issue", "comment"),
    "label": ("repository",),
    "check_run": ("repository", "check_run"),
    "check_suite": ("repository", "check_suite"),
    "push": ("repository",),
    "status": ("repository", "sha"),
    "merge_group": ("repository", "merge_group"),
    **dict.fromkeys(_INSTALLATION_EVENTS, ()),
}
_BRANCHES = "refs/heads/"
# The payload of a push lists at most this many commits.
_MAX_COMMITS = 2048
_PROPOSING_ACTIONS = {"opened", "reopened", "synchronize", "ready_for_review"}
_PULL_ACTIONS = {*_PROPOSING_ACTIONS, "closed", "edited", "converted_to_draft", "stacked"}


class _Entity(BaseModel):
    id: _Id | None = None


class _Account(BaseModel):
    login: _Name
    type: str = "User"


class _Repository(BaseModel):
    id: _Id
    full_name: _Name
    default_branch: str | None = None


class _Numbered(BaseModel):
    number: _Number


class _Head(BaseModel):
    sha: _Name | None = None


class _Pull(_Numbered):
    head: _Head | None = None
    created_at: AwareDatetime | None = None


class _Issue(_Numbered):
    user: _Account | None = None
    pull_request: _Entity | None = None
    title: str = ""
    body: str | None = None
    updated_at: AwareDatetime | None = None


class _Label(BaseModel):
    name: str = ""


class _Comment(BaseModel):
    id: _Id
    body: str | None = None
    user: _Account | None = None
    created_at: AwareDatetime
    in_reply_to_id: _Id | None = None


class _Review(BaseModel):
    id: _Id
    body: str | None = None
    state: str
    commit_id: _Name | None = None
    user: _Account | None = None
    submitted_at: AwareDatetime | None = None


class _Check(BaseModel):
    head_sha: _Name
    # Another App's can be of any length.
    external_id: _Text | None = None
    app: _Entity | None = None


class _Button(BaseModel):
    identifier: str | None = None


class _Commit(BaseModel):
    added: list[str] = []
    modified: list[str] = []
    removed: list[str] = []


class _MergeGroup(BaseModel):
    base_ref: _Text


class Payload(BaseModel):
    action: _Name | None = None
    installation: _Entity | None = None
    repository: _Repository | None = None
    sender: _Account | None = None
    issue: _Issue | None = None
    label: _Label | None = None
    sha: _Name | None = None
    pull_request: _Pull | None = None
    comment: _Comment | None = None
    review: _Review | None = None
    check_run: _Check | None = None
    check_suite: _Check | None = None
    requested_action: _Button | None = None
    merge_group: _MergeGroup | None = None
    ref: str | None = None
    forced: bool = False
    commits: list[_Commit] = []


def read_event(delivery: str, name: str, payload: Payload, app_id: int, now: float) -> Event:
    action = payload.action
    if name in _INSTALLATION_EVENTS:
        gone = payload.repository if (name, action) == ("repository", "deleted") else None
        deleted_id = gone.id if gone and is_shared_repository(gone.full_name) else None
        return Event(delivery, name, action, wakes=True, deleted_id=deleted_id)
    if not (payload.repository and payload.installation and payload.installation.id):
        return Event(delivery, name, action)

    repository = Repository(payload.repository.id, payload.installation.id, payload.repository.full_name)
    if name == "merge_group" and payload.merge_group:
        queue = payload.merge_group.base_ref.removeprefix(_BRANCHES)
        return Event(delivery, name, action, bool(queue), repository, queue=queue)
    if name == "push":
        push = _push(payload, payload.repository.default_branch or "")
        return Event(delivery, name, action, push is not None, repository, push=push)
    from_other_app = payload.check_run and payload.check_run.app and payload.check_run.app.id != app_id
    if name == "status" or (name == "check_run" and from_other_app):
        sha = payload.check_run.head_sha if payload.check_run else payload.sha
        return Event(delivery, name, action, True, repository, sha=sha, is_ci=True)
    if name == "pull_request" and action in _PROPOSING_ACTIONS and (pull := payload.pull_request):
        proposal = ProposedCommit(
            pull.head.sha if pull.head else None, pull.created_at.timestamp() if pull.created_at else now
        )
        return Event(delivery, name, action, True, repository, pull.number, proposal=proposal)
    numbered = payload.pull_request or payload.issue
    number = numbered.number if numbered else None
    person = _person(payload.sender)
    check = payload.check_run or payload.check_suite
    sha = None
    actions: list[UserAction] = []
    wakes = is_from_reporter = False
    if name == "pull_request":
        # Reconcile a new or changed pull request whoever caused it, but ignore labels from bots, including
        # ours.
        wakes = action in _PULL_ACTIONS or (action == "labeled" and person is not None)
    elif name == "issues" and (issue := payload.issue):
        label = payload.label.name.lower() if payload.label and action == "labeled" else None
        # Closing an issue ends its run, even if a bot closed it.
        wakes = person is not None or action == "closed"
        if person and label == "jkz:ready" and issue.updated_at:
            actions = [
                text_action(delivery, person, issue.updated_at.timestamp(), issue.title, issue.body or "")
            ]
    elif name == "issue_comment" and (comment := payload.comment):
        if action == "created" and (author := _person(comment.user)):
            key = remark_key("comment", comment.id)
            actions = parse_remark(key, author, comment.created_at.timestamp(), comment.body or "")
        # A person changed a bot's comment, perhaps our report.
        tampered = action in ("edited", "deleted") and not _person(comment.user)
        wakes = person is not None and (tampered or _may_mention(comment.body))
        if payload.issue and payload.issue.pull_request is None:
            is_from_reporter = person is not None and _person(comment.user) == _person(payload.issue.user)
    elif name == "pull_request_review" and (review := payload.review):
        if action in ("submitted", "dismissed") and (author := _person(review.user)):
            at = review.submitted_at.timestamp() if review.submitted_at else now
            state = "dismissed" if action == "dismissed" else review.state
            summary = (review.body or "") if action == "submitted" else ""
            actions = parse_remark(remark_key("review-summary", review.id), author, at, summary)
            actions += review_actions(review.id, author, at, state, review.commit_id)
        wakes = person is not None and _may_mention(review.body)
    elif name == "pull_request_review_comment" and (comment := payload.comment):
        # Record the action now, so that reopening a finding in its thread closes the gate before other work.
        if action == "created" and (author := _person(comment.user)):
            key, thread = remark_key("thread-comment", comment.id), comment.in_reply_to_id or comment.id
            actions = parse_remark(key, author, comment.created_at.timestamp(), comment.body or "", thread)
        # Other bots' threads can block the gate, so ignore only the webhooks for our own comments.
        wakes = person is not None or marker_of(comment.body or "") is None
    elif name == "pull_request_review_thread":
        wakes = True
    elif check and person and check.app and check.app.id == app_id:
        sha = check.head_sha
        pressed = UserAction(
            key=f"button:{delivery}", via="button", verb="rerun", login=person, at=now, sha=sha
        )
        if action == "rerequested":
            actions = [pressed]
        elif (
            payload.requested_action
            and payload.requested_action.identifier == APPROVE_BUTTON
            and (carried := read_external_id(check.external_id or ""))
        ):
            number, round_id, after, after_count = carried
            known = {"round_id": round_id, "after": after, "after_count": after_count}
            actions = [pressed.model_copy(update={"verb": "approve", **known})]
    event = Event(delivery, name, action, wakes or bool(actions), repository, number, sha, tuple(actions))
    return replace(event, is_from_reporter=is_from_reporter)


def _push(payload: Payload, default_branch: str) -> PushEvent | None:
    if not (payload.ref and payload.ref.startswith(_BRANCHES)):
        return None
    branch = payload.ref.removeprefix(_BRANCHES)
    touched = {path for c in payload.commits for path in (*c.added, *c.modified, *c.removed)}
    if payload.forced or len(payload.commits) >= _MAX_COMMITS:
        # The payload leaves out commits that were dropped or did not fit, so any file may have changed.
        touched |= {*CONFIG_PATHS, *OWNERS_PATHS}
    reconfigures = branch == default_branch and not touched.isdisjoint(CONFIG_PATHS)
    return PushEvent(
        branch, default_branch, reconfigures, changes_owners=not touched.isdisjoint(OWNERS_PATHS)
    )


def _may_mention(body: str | None) -> bool:
    """The receiver does not know the App's name, so the reconcile decides who is meant."""
    return "@" in (body or "")


def _person(account: _Account | None) -> str | None:
    return account.login if account and account.type != "Bot" else None
