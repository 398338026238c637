"""Stores a run, and writes its pull request, labels and project card to GitHub."""

import shutil
from contextlib import suppress
from typing import Any

import structlog
from sqlalchemy import Connection

from jkz.db.jobs import drop_checkpoints
from jkz.db.monitor import clear_alerts_about
from jkz.db.runs import cancel_work, find_run, save_run, subjects_of
from jkz.db.transcripts import archive_transcripts
from jkz.domain.markers import marked
from jkz.domain.pipeline import Run
from jkz.domain.reconcile.effects import DeleteBranch, MoveCard, OpenPull, SetLabels
from jkz.domain.stored_state import Write
from jkz.git.worktree import worktrees_of
from jkz.github.board import move_card
from jkz.github.branches import delete_unused_branch
from jkz.github.errors import GitHubError, ObsoleteError, RefusedError, RetryError
from jkz.github.issues import list_labels
from jkz.reconcile.apply.create import create_once, is_by_app, noting_outcome
from jkz.reconcile.apply.notifications import notify_move
from jkz.reconcile.context import ReconcileContext

_PULLS = "/repos/{owner}/{name}/pulls"
_LABELS = "/repos/{owner}/{name}/issues/{number}/labels"
log = structlog.get_logger()


def store_run(context: ReconcileContext, connection: Connection, run: Run) -> None:
    repository_id, before = context.repository.id, find_run(connection, context.subject)
    to_save = [run]
    if before and before.id != run.id and before.ending == "stopped":
        to_save.insert(0, before.changed(ending="replaced"))
    if not all(save_run(connection, repository_id, each) for each in to_save):
        raise RetryError("The run changed during the reconcile")
    subjects = subjects_of(repository_id, run)
    if before and before.id == run.id and before.job_id != run.job_id:
        cancel_work(connection, repository_id, run, only=None if run.phase == "ended" else before.job_id)
        log.info("run moved", issue=run.issue, repository=context.repository.full_name, phase=run.phase)
    if before is None or before.move_id != run.move_id:
        notify_move(context, connection, run)
        clear_alerts_about(connection, repository_id, run.issue, run.moves[-1].at)
    if before and (before.title, before.body) != (run.title, run.body):
        # What was built from the old text must not be offered for the new one.
        drop_checkpoints(connection, context.subject)
    if run.ending == "merged":
        archive_transcripts(connection, run.id)
    if run.ending in ("merged", "closed"):
        for subject in subjects:
            drop_checkpoints(connection, subject)
            # A job removes its own worktree, unless it was killed.
            for folder in worktrees_of(context.settings.home, subject.key):
                shutil.rmtree(folder, ignore_errors=True)
    for subject in subjects:
        if subject != context.subject:
            context.wake(connection, subject)


def open_pull(context: ReconcileContext, pull: OpenPull, earlier: Write | None) -> None:
    """GitHub allows a branch only one open pull request, so there can be no duplicate."""

    def find() -> dict[str, Any] | None:
        head = f"{context.repository.full_name.partition('/')[0]}:{pull.branch}"
        for listed in context.session.pages(_PULLS + "{?head,state}", head=head, state="open"):
            if is_by_app(context, listed):
                return {"github_id": listed["number"], "url": listed["html_url"]}
        return None

    def create() -> dict[str, Any]:
        body = marked(pull.marker, pull.body)
        fields = {"head": pull.branch, "base": pull.base_ref, "title": pull.title, "body": body}
        try:
            opened = context.session.call("POST", _PULLS, fields)
        except (ObsoleteError, RefusedError):
            # The cause may be an earlier attempt, which GitHub has stored only now.
            if found := find():
                return found
            raise
        return {"github_id": opened["number"], "url": opened["html_url"]}

    # A refusal blocks the run, with the reason.
    with suppress(ObsoleteError, RefusedError):
        context.save(pull.marker, create_once(context, pull.marker, earlier, create, find))


def set_labels(context: ReconcileContext, labels: SetLabels) -> None:
    for name in labels.remove:
        with suppress(ObsoleteError):
            context.session.call("DELETE", _LABELS + "/{label}", number=context.subject.number, label=name)
    add = list(labels.add)
    if add and labels.only_existing:
        existing = {label.name for label in list_labels(context.session)}
        add = [name for name in add if name in existing]
    if add:
        context.session.call("POST", _LABELS, {"labels": add}, number=context.subject.number)
    if labels.note:
        context.save(labels.note, Write.note(context.read_at))


def move_project_card(context: ReconcileContext, card: MoveCard) -> None:
    """This is tried once for each move of the run, even if GitHub is only down for a moment."""
    with noting_outcome(context, card.marker, "the card was not moved", final=(GitHubError,)):
        move_card(context.session, card.node_id, context.settings.project_number or 0, card.phase)


def delete_merged_branch(context: ReconcileContext, deletion: DeleteBranch) -> None:
    with noting_outcome(context, deletion.marker, "the branch was not deleted"):
        delete_unused_branch(context.session, deletion.branch, deletion.head, deletion.default_branch)
