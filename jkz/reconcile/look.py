"""One look at a pull request or issue: read, then decide and apply, stage by stage."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from jkz.config import Config
from jkz.github.client import GitHub, Repository
from jkz.github.configs import only_mends_config
from jkz.github.errors import GitHubError, ObsoleteError, RateLimitError, RefusedError, RetryError
from jkz.github.snapshot import Snapshot, can_write, read_snapshot
from jkz.ledger import Ledger
from jkz.reconcile import checks, comments, followups, inline, results, rounds, threads
from jkz.reconcile.actions import Action
from jkz.reconcile.apply.desk import Desk, Woken
from jkz.reconcile.apply.dispatch import apply
from jkz.reconcile.settle import needs_write_access, settle
from jkz.reconcile.view import View
from jkz.store.configs import last_good_config, save_good_config
from jkz.store.leases import Lease
from jkz.store.ledger import load_ledger, record_acts
from jkz.store.subjects import Subject

# Each is a pure function, and sees the ledger as the stages before it left it.
# The gate closes before anything slow, and opens only after what it waits for is on record.
STAGES: tuple[Callable[[View], list[Action]], ...] = (
    rounds.plan_round,
    results.update_result,
    checks.close_gate,
    followups.tidy_followups,
    followups.file_followups,
    results.update_result,
    comments.post_previews,
    comments.post_report,
    comments.tidy_comments,
    checks.set_gate,
    inline.post_inline,
    inline.resolve_ended,
    threads.answer_threads,
    threads.resolve_answered,
    comments.answer_acts,
    comments.update_links,
    comments.post_status,
    comments.pin_status,
)


def look_at_number(github: GitHub, repository: Repository, number: int, lease: Lease, woken: Woken) -> None:
    desk = Desk(
        Subject(repository.id, number), repository, github.repository(repository), lease, woken, time.time()
    )
    view, to_settle, unread = _read(desk)
    failures: list[tuple[Action | None, GitHubError]] = [(None, unread)] if unread else []

    def run(actions: Sequence[Action]) -> None:
        nonlocal view
        for action in actions:
            # It may have been stored all the same, which only the next snapshot can tell.
            if any(action == failed for failed, _ in failures):
                continue
            try:
                apply(desk, view.ledger, action)
            except RateLimitError:
                raise
            except GitHubError as error:
                # Go on, so that a failing comment cannot hold the gate in its old state.
                failures.append((action, error))
        if actions:
            view = replace(view, ledger=_ledger(desk))

    run(comments.adopt_comments(view))
    for recorded in view.ledger.acts:
        if recorded.act.key in to_settle:
            run([settle(view, recorded)])
            # A dismissal counts for the approval that follows it in the same comment.
            run(results.update_result(view))
    for stage in STAGES:
        run(stage(view))
    if failures:
        raise next((error for _, error in failures if isinstance(error, RetryError)), failures[0][1])
    if followups.tidy_followups(view):
        raise RetryError("Waiting to see whether an earlier attempt made a duplicate issue")


def _read(desk: Desk) -> tuple[View, set[str], GitHubError | None]:
    """Also the keys of the acts to settle now: not those that came meanwhile, after the snapshot."""
    ledger = _ledger(desk)
    snapshot = read_snapshot(desk.session, desk.repository, desk.subject.number or 0)
    snapshot = _with_last_good_config(desk, snapshot)
    known = {recorded.act.key for recorded in ledger.acts}
    missed = [act for act in snapshot.acts if act.key not in known]
    pending = [*(recorded.act for recorded in ledger.acts if recorded.outcome is None), *missed]
    if missed:
        with desk.lease.transaction() as connection:
            record_acts(connection, desk.subject, missed)
        ledger = _ledger(desk)

    logins = {act.login for act in pending if needs_write_access(act)}
    pull = snapshot.pull
    if pull and pull.author and pull.state == "OPEN" and (logins or not ledger.current(pull)):
        logins.add(pull.author)
    try:
        writers = frozenset(login for login in logins if can_write(desk.session, login))
    except RateLimitError:
        raise
    except GitHubError as error:
        # Nothing can be settled, but the gate still has to close.
        return (
            View(desk.subject, replace(snapshot, roles_error=str(error)), ledger, frozenset()),
            set(),
            error,
        )
    return View(desk.subject, snapshot, ledger, writers), {act.key for act in pending}, None


def _with_last_good_config(desk: Desk, snapshot: Snapshot) -> Snapshot:
    """A broken configuration closes every gate but that of the pull request that mends it."""
    with desk.lease.engine.begin() as connection:
        if isinstance(snapshot.config, Config):
            save_good_config(connection, desk.repository.id, snapshot.config)
            return snapshot
        last_good = last_good_config(connection, desk.repository.id)
    if (pull := snapshot.pull) and (pull.state, pull.base_ref) == ("OPEN", snapshot.default_branch):
        # In doubt it does not mend it, and its gate closes like the others.
        with suppress(ObsoleteError, RefusedError):
            if only_mends_config(desk.session, snapshot.number, pull.head):
                return replace(snapshot, config=last_good, mends_config=True)
    return replace(snapshot, last_good=last_good)


def _ledger(desk: Desk) -> Ledger:
    with desk.lease.engine.connect() as connection:
        return load_ledger(connection, desk.subject)
