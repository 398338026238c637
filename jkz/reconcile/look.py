"""One look at a pull request or issue: read, then decide and apply, stage by stage."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from jkz.config import Config
from jkz.gate.snapshots import take_snapshot
from jkz.github.errors import GitHubError, RateLimitError, RetryError
from jkz.github.snapshot import permission_of
from jkz.reconcile import bypasses, checks, comments, followups, inline, requests, results, rounds, threads
from jkz.reconcile.actions import Action
from jkz.reconcile.apply.desk import Desk
from jkz.reconcile.apply.dispatch import Applier
from jkz.reconcile.settle import needs_write_access, settle
from jkz.reconcile.view import View
from jkz.store.calls import Period, load_bill
from jkz.store.configs import save_good_config
from jkz.store.ledger import record_acts

# Each is a pure function, and sees the ledger as the stages before it left it.
# The gate closes before anything slow, and opens only after what it waits for is on record.
STAGES: tuple[Callable[[View], list[Action]], ...] = (
    bypasses.note_passage,
    rounds.plan_round,
    results.update_result,
    requests.update_requests,
    checks.close_gate,
    followups.tidy_followups,
    followups.file_followups,
    results.update_result,
    comments.post_previews,
    comments.post_report,
    comments.tidy_comments,
    requests.update_requests,
    checks.set_gate,
    checks.wake_queue,
    bypasses.log_bypass,
    bypasses.tidy_revert,
    bypasses.open_revert,
    bypasses.post_bypass,
    inline.post_inline,
    inline.resolve_ended,
    threads.answer_threads,
    threads.resolve_answered,
    comments.answer_acts,
    comments.update_links,
    comments.post_status,
    comments.pin_status,
)


def look_at_number(desk: Desk) -> None:
    view, to_settle, unread = _read(desk)
    applier = Applier(desk, [(None, unread)] if unread else [])

    def run(actions: Sequence[Action]) -> None:
        nonlocal view
        applier.apply(view.ledger, actions)
        if actions:
            view = replace(view, ledger=desk.ledger())

    run(comments.adopt_comments(view))
    for recorded in view.ledger.acts:
        if recorded.act.key in to_settle:
            run([settle(view, recorded)])
            # A dismissal counts for the approval that follows it in the same comment.
            run(results.update_result(view))
    for stage in STAGES:
        run(stage(view))
    applier.raise_failure()
    if followups.tidy_followups(view) or bypasses.tidy_revert(view):
        raise RetryError("Waiting to see whether an earlier attempt made a duplicate")


def _read(desk: Desk) -> tuple[View, set[str], GitHubError | None]:
    """Also the keys of the acts to settle now: not those that came meanwhile, after the snapshot."""
    ledger = desk.ledger()
    snapshot = take_snapshot(desk.lease.engine, desk.session, desk.repository, desk.subject.number or 0)
    if isinstance(snapshot.config, Config) and not snapshot.mends_config:
        with desk.lease.engine.begin() as connection:
            save_good_config(connection, desk.repository.id, snapshot.config)
    known = {recorded.act.key for recorded in ledger.acts}
    missed = [act for act in snapshot.acts if act.key not in known]
    pending = [*(recorded.act for recorded in ledger.acts if recorded.outcome is None), *missed]
    if missed:
        with desk.lease.transaction() as connection:
            record_acts(connection, desk.subject, missed)
        ledger = desk.ledger()

    logins = {act.login for act in pending if needs_write_access(act)}
    pull = snapshot.pull
    if pull and pull.author and pull.state == "OPEN" and (logins or not ledger.current(pull)):
        logins.add(pull.author)
    view = View(desk.subject, snapshot, ledger, desk.settings)
    if any(act.verb in ("cost", "budget") for act in pending):
        with desk.lease.engine.connect() as connection:
            view = replace(view, bill=tuple(load_bill(connection, Period(desk.subject))))
    try:
        permissions = {login: permission_of(desk.session, login) for login in logins}
    except RateLimitError:
        raise
    except GitHubError as error:
        # Nothing can be settled, but the gate still has to close.
        return replace(view, snapshot=replace(snapshot, roles_error=str(error))), set(), error
    writers = frozenset(login for login in logins if permissions[login] in ("admin", "write"))
    admins = frozenset(login for login in logins if permissions[login] == "admin")
    return replace(view, writers=writers, admins=admins), {act.key for act in pending}, None
