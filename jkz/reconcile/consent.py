"""Adds to a snapshot what `gate.waive` and `gate.code_owners` need. Without them, it reads nothing."""

from dataclasses import replace

from sqlalchemy import Engine

from jkz.db.stored_state import load_stored_state
from jkz.domain.gate.waiver import needs_commits
from jkz.domain.github import Ownership, Repository, Snapshot
from jkz.domain.review.record import ReviewRecord
from jkz.domain.stored_state import StoredState
from jkz.domain.subject import Subject
from jkz.github.client import Session
from jkz.github.consent import read_commits, read_ownership
from jkz.github.errors import GitHubError, RateLimitError

_OLD_REVIEW = "The review is from an earlier version of jkz. Comment `/jkz review` for a new one."


def with_consent_facts(
    engine: Engine, session: Session, repository: Repository, snapshot: Snapshot
) -> Snapshot:
    pull, config = snapshot.pull, snapshot.usable_config.gate
    if not (pull and pull.state == "OPEN" and (config.waive.authors or config.code_owners)):
        return snapshot
    # Load this after the snapshot, so that a review that finished meanwhile is published with its facts.
    with engine.connect() as connection:
        stored = load_stored_state(connection, Subject(repository.id, snapshot.number))
    if not ((round_ := stored.current(pull)) and round_.result):
        return snapshot
    # After a failure the reconcile goes on, since the report has to be posted and the gate has to close.
    try:
        if config.code_owners:
            ownership = _ownership(session, snapshot, stored, pull.target, round_.result.review)
            snapshot = replace(snapshot, ownership=ownership)
        if needs_commits(pull, stored, round_, config.waive):
            snapshot = replace(snapshot, commits=read_commits(session, snapshot.number, pull))
    except RateLimitError:
        raise
    except GitHubError as error:
        return replace(snapshot, gate_error=str(error))
    return snapshot


def _ownership(
    session: Session, snapshot: Snapshot, stored: StoredState, branch: str, review: ReviewRecord
) -> Ownership:
    if review.git_facts is None:
        return Ownership(fault=_OLD_REVIEW)
    # This reconcile may yet accept the approvals that are not handled.
    refused = {each.action.key for each in stored.actions if each.outcome and not each.outcome.accepted}
    actions = [*(each.action for each in stored.actions), *snapshot.actions]
    approvers = {action.login for action in actions if action.verb == "approve" and action.key not in refused}
    return read_ownership(session, branch, review.changed_paths, approvers)
