"""Writes a commit's check run, holding a lease on the commit."""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection

from jkz.db.gate import CheckKey, drop_claim, load_claims, load_written_check, save_claim, save_written_check
from jkz.db.leases import Lease, LeaseError, hold
from jkz.domain.gate.check_run import CheckContent, WrittenCheck, merge_observed, needs_new_run, worst_claim
from jkz.domain.reconcile.effects import ClaimCheck, ReleaseCheck
from jkz.domain.subject import Subject
from jkz.domain.user_actions import APPROVE_BUTTON
from jkz.github.errors import ObsoleteError, RetryError
from jkz.reconcile.apply.notifications import notify_gate
from jkz.reconcile.context import ReconcileContext

_RUNS = "/repos/{owner}/{name}/check-runs"
# The waits for another reconcile to finish writing the same commit's check, in seconds.
_LEASE_WAITS = (0.05, 0.1, 0.1, 0.25, 0.5)
_BUTTON = {
    "label": "Approve",
    "description": "Approve this commit and its triage",
    "identifier": APPROVE_BUTTON,
}


def claim_check(context: ReconcileContext, claim: ClaimCheck) -> None:
    key = CheckKey(context.repository.id, claim.sha, claim.name)
    if _is_shown(context, key, claim):
        return
    with _commit_lease(context, claim.sha) as lease:
        with context.lease.transaction() as connection:
            notify_gate(context, connection, key, claim.content)
            if claim.above and _changes_gate(context, connection, key, claim.content):
                _wake(context, connection, claim.above)
            save_claim(connection, context.subject, key, claim.content)
            content = worst_claim(load_claims(connection, key)) or claim.content
            written = merge_observed(load_written_check(connection, key), claim.observed)
        _write(context, lease, key, written, content)


def _changes_gate(
    context: ReconcileContext, connection: Connection, key: CheckKey, content: CheckContent
) -> bool:
    """Whether the claim is for a new commit, or opens or closes the gate."""
    last = load_claims(connection, key).get(context.subject.number or 0)
    return last is None or (last.conclusion == "success") != (content.conclusion == "success")


def _wake(context: ReconcileContext, connection: Connection, numbers: Sequence[int]) -> None:
    for number in numbers:
        context.wake(connection, Subject(context.repository.id, number))


def _is_shown(context: ReconcileContext, key: CheckKey, claim: ClaimCheck) -> bool:
    """Whether the claim is stored and written. This needs no lease: whoever changes another claim writes."""
    with context.lease.engine.connect() as connection:
        claims = load_claims(connection, key)
        if claims.get(context.subject.number or 0) != claim.content:
            return False
        written = merge_observed(load_written_check(connection, key), claim.observed)
    return written is not None and written.digest == (worst_claim(claims) or claim.content).digest


def release_check(context: ReconcileContext, release: ReleaseCheck) -> None:
    key = CheckKey(context.repository.id, release.sha, release.name)
    with _commit_lease(context, release.sha) as lease:
        with context.lease.transaction() as connection:
            others = load_claims(connection, key)
            own = others.pop(context.subject.number or 0, None)
            written = load_written_check(connection, key)
        misleading = written is not None and (release.always or written.conclusion in ("success", None))
        is_confirmed = written is not None and written.digest is not None
        if own and own.conclusion in ("success", None) and not (misleading or is_confirmed):
            # GitHub may hold a pending run whose id jkz never learned, and only a newer run hides it.
            misleading, written = True, None
        if content := worst_claim(others) or (release.notice if misleading else None):
            _write(context, lease, key, written, content)
        # Drop the claim last, so that the release is repeated after a crash before the write.
        with context.lease.transaction() as connection:
            drop_claim(connection, context.subject, key)
            _wake(context, connection, release.above)


def commit_lease_name(repository_id: int, sha: str) -> str:
    return f"commit-{repository_id}-{sha}"


@contextmanager
def _commit_lease(context: ReconcileContext, sha: str) -> Iterator[Lease]:
    name, waits = commit_lease_name(context.repository.id, sha), list(_LEASE_WAITS)
    try:
        with ExitStack() as stack:
            while True:
                try:
                    lease = stack.enter_context(hold(context.lease.engine, name))
                    break
                except LeaseError:
                    if not waits:
                        raise
                    time.sleep(waits.pop(0))
            yield lease
    except LeaseError as error:
        raise RetryError(str(error)) from None


def _write(
    context: ReconcileContext,
    lease: Lease,
    key: CheckKey,
    written: WrittenCheck | None,
    content: CheckContent,
) -> None:
    opening = content.conclusion == "success"
    withdrawing = written is not None and written.conclusion == "success" and not opening
    session = replace(context.session, urgency="withdrawal" if withdrawing else "gate")

    def save(state: WrittenCheck) -> WrittenCheck:
        with lease.transaction() as connection:
            save_written_check(connection, key, state)
        return state

    def create(first: CheckContent) -> WrittenCheck:
        run = session.call("POST", _RUNS, {"name": key.name, "head_sha": key.sha, **_body(first)})
        return save(WrittenCheck(run["id"], first.conclusion, first.external_id, first.digest))

    if written and written.digest == content.digest:
        return
    # Never create a run as green: create it pending and then complete it. A late write of success then cannot
    # make a run that is newer than a later failure.
    first = content.model_copy(update={"conclusion": None}) if opening else content
    if written is None or needs_new_run(written, content):
        if written:
            save(written.superseded())
        written = create(first)
        if not opening:
            return
    save(replace(written, conclusion="success" if opening else written.conclusion, digest=None))
    try:
        session.call("PATCH", _RUNS + "/{id}", _body(content), id=written.run_id)
    except ObsoleteError:
        create(first)
        raise RetryError("The check run was gone, and has been made again") from None
    save(WrittenCheck(written.run_id, content.conclusion, content.external_id, content.digest))


def _body(content: CheckContent) -> dict[str, Any]:
    state = {"status": "in_progress"}
    if content.conclusion:
        state = {"status": "completed", "conclusion": content.conclusion}
    return state | {
        "details_url": content.details_url,
        "external_id": content.external_id,
        "output": {"title": content.title, "summary": content.summary},
        "actions": [_BUTTON] if content.offers_approval else [],
    }
