"""Reads what a reconcile decides on: GitHub's snapshot, the stored state and people's permissions."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import Engine

from jkz.db.calls import CallFilter, load_bill, load_spend
from jkz.db.gate import CheckKey, load_claims
from jkz.db.repositories import queued_branches, save_good_config
from jkz.db.runs import subjects_of
from jkz.db.stored_state import listening_since, record_user_actions
from jkz.domain.commands.dispatch import needs_access
from jkz.domain.commands.table import reads
from jkz.domain.config import Config
from jkz.domain.cost import total
from jkz.domain.gate.check_run import GATE_CHECK
from jkz.domain.gate.decision import needs_qa
from jkz.domain.github import Repository, Snapshot
from jkz.domain.markers import sized_marker
from jkz.domain.reconcile import issue_triage
from jkz.domain.reconcile.change_requests import waiting_requests
from jkz.domain.reconcile.effects import WakeQueue
from jkz.domain.reconcile.gate import withdraw_green
from jkz.domain.reconcile.rounds import proof_is_due
from jkz.domain.reconcile.view import View
from jkz.domain.remarks import people_in
from jkz.domain.shared_config import ConfigSources, SharedConfig
from jkz.domain.stored_state import StoredState
from jkz.domain.user_actions import UserAction
from jkz.github.ci import read_ci
from jkz.github.client import Session
from jkz.github.config import only_fixes_config
from jkz.github.errors import GitHubError, ObsoleteError, RateLimitError, RefusedError, RetryError
from jkz.github.snapshot import permission_of, read_snapshot
from jkz.reconcile.apply.dispatch import Applier
from jkz.reconcile.configuration import fallback_config, shared_for
from jkz.reconcile.consent import with_consent_facts
from jkz.reconcile.context import ReconcileContext
from jkz.reconcile.issue_triage import without_triage_labels


def take_snapshot(engine: Engine, session: Session, repository: Repository, number: int) -> Snapshot:
    """Read a snapshot, with its configuration and whatever else that makes the gate need."""
    snapshot = _configured_snapshot(engine, session, repository, number)
    return with_consent_facts(engine, session, repository, snapshot)


def _configured_snapshot(engine: Engine, session: Session, repository: Repository, number: int) -> Snapshot:
    """A broken configuration closes every gate, except on a pull request that fixes it."""
    snapshot = _with_gates_below(engine, repository, read_snapshot(session, repository, number))
    snapshot = without_triage_labels(engine, repository, snapshot)
    if any(action.is_ignored_before_first_start for action in snapshot.actions):
        with engine.connect() as connection:
            since = int(listening_since(connection))
        heard = (one for one in snapshot.actions if one.at >= since or not one.is_ignored_before_first_start)
        snapshot = replace(snapshot, actions=tuple(heard))
    shared = _shared_or_unanswered(engine, session, repository, snapshot)
    sources = ConfigSources(repository.full_name, snapshot.config, shared, snapshot.private)
    snapshot = replace(snapshot, config=sources.config, sources=sources)
    if isinstance(snapshot.config, Config):
        return snapshot
    last_good, pull = fallback_config(engine, repository, sources), snapshot.pull
    # No pull request here can fix the shared file.
    if (
        pull
        and (pull.state, pull.base_ref) == ("OPEN", snapshot.default_branch)
        and not sources.shared_error()
    ):
        # If this cannot be checked, assume that it is no fix, so its gate closes like the others.
        with suppress(ObsoleteError, RefusedError):
            if only_fixes_config(session, number, pull.head):
                return replace(snapshot, config=last_good, fixes_config=True)
    return replace(snapshot, last_good=last_good)


def _shared_or_unanswered(
    engine: Engine, session: Session, repository: Repository, snapshot: Snapshot
) -> SharedConfig:
    """If the file may have changed and GitHub fails, an open gate has to close. All else can wait."""
    try:
        return shared_for(engine, session, repository)
    except RetryError as error:
        if isinstance(error, RateLimitError) or not (snapshot.pull and snapshot.pull.state == "OPEN"):
            raise
        return SharedConfig(state="unanswered", fault=str(error))


def _with_gates_below(engine: Engine, repository: Repository, snapshot: Snapshot) -> Snapshot:
    pull = snapshot.pull
    if not (pull and pull.stack and pull.stack.below):
        return snapshot
    below = []
    with engine.connect() as connection:
        for layer in pull.stack.below:
            claim = load_claims(connection, CheckKey(repository.id, layer.head, GATE_CHECK)).get(layer.number)
            below.append(replace(layer, is_green=claim is not None and claim.conclusion == "success"))
    return replace(snapshot, pull=replace(pull, stack=replace(pull.stack, below=tuple(below))))


def read_view(context: ReconcileContext) -> tuple[View, set[str], list[GitHubError]]:
    """Return the view, the keys of the user actions to handle now, and the errors from reading.

    Actions that arrive after the snapshot wait for the next reconcile.
    """
    stored = context.stored()
    snapshot = _read_or_close(context, stored)
    if isinstance(snapshot.config, Config) and not snapshot.fixes_config:
        with context.lease.engine.begin() as connection:
            save_good_config(connection, context.repository.id, snapshot.config)
    known = {recorded.action.key for recorded in stored.actions}
    missed = [action for action in snapshot.actions if action.key not in known]
    pending = [*(recorded.action for recorded in stored.actions if recorded.outcome is None), *missed]
    if missed:
        with context.lease.transaction() as connection:
            record_user_actions(connection, context.subject, missed)
        stored = context.stored()

    view = View(
        context.subject,
        snapshot,
        stored,
        context.settings,
        now=context.read_at,
        installed_at=context.installed_at,
    )
    if snapshot.sources and snapshot.sources.shared.state == "unanswered":
        return view, set(), [RetryError(snapshot.sources.shared.fault)]
    view = _with_cost(context, view, pending)
    # If one of the next two reads fails, some actions have to wait, but the gate must still be able to close.
    try:
        view = _with_roles(context, view, pending)
    except RateLimitError:
        raise
    except GitHubError as error:
        # Whether a merge was a bypass is decided only once, so it has to wait until objections are handled.
        if snapshot.pull and snapshot.pull.state == "MERGED":
            raise
        return replace(view, snapshot=replace(snapshot, roles_error=str(error))), set(), [error]
    try:
        view = _with_ci(context, view, pending)
    except RateLimitError:
        raise
    except GitHubError as error:
        # `/jkz fix` waits, since the Doctor would miss the failed checks. Other commands work without them.
        return view, {action.key for action in pending if action.verb != "fix"}, [error]
    return view, {action.key for action in pending}, []


def _read_or_close(context: ReconcileContext, stored: StoredState) -> Snapshot:
    """If GitHub cannot be read, close a gate that may be wrongly open. That needs no GraphQL."""
    number = context.subject.number or 0
    try:
        return take_snapshot(context.lease.engine, context.session, context.repository, number)
    except (RateLimitError, ObsoleteError):
        raise
    except GitHubError:
        if stored.may_be_closing:
            with context.lease.engine.connect() as connection:
                queues = [WakeQueue(branch) for branch in queued_branches(connection, context.repository.id)]
            closing = withdraw_green(number, stored, f"{context.repository_url}/pull/{number}")
            Applier(context).apply(stored, [*closing, *queues])
        raise


def _with_roles(context: ReconcileContext, view: View, pending: Sequence[UserAction]) -> View:
    logins = {action.login for action in pending if needs_access(action)}
    pull, issue, stored = view.snapshot.pull, view.snapshot.issue, view.stored
    triaging = issue_triage.is_due(view)
    if issue and triaging:
        logins.add(issue.author)
    if logins or _may_start_job(view):
        logins.update(people_in(view.snapshot.remarks), [pull.author] if pull and pull.author else [])
    sizing = any(job.kind == "size" and sized_marker(job.id) not in stored.writes for job in stored.work_jobs)
    starting = any(reads(action, "labellers") for action in pending)
    if issue and (sizing or starting or triaging or (stored.run and stored.run.phase == "ready")):
        logins |= {labeling.login for labeling in issue.labels.values() if labeling and labeling.login}
    # A model may write code, so it matters who wrote the text it reads. A run stores that for its own issue.
    in_run = pull and stored.run and stored.run.phase != "ended"
    if in_run or waiting_requests(stored) or any(reads(action, "authors") for action in pending):
        known = stored.run.issue if pull and stored.run else None
        for number, authors in view.snapshot.authors.items():
            logins |= {login for login in authors if login and number != known}
    permissions = {login: permission_of(context.session, login) for login in logins}

    def having(*levels: str) -> frozenset[str]:
        return frozenset(login for login in logins if permissions[login] in levels)

    return replace(
        view,
        looked_up=frozenset(logins),
        admins=having("admin"),
        writers=having("admin", "write"),
        triagers=having("admin", "write", "triage"),
    )


def _may_start_job(view: View) -> bool:
    """Whether this reconcile may start a job by itself, which has to know who has write access."""
    pull, stored = view.snapshot.pull, view.stored
    if pull is None:
        return stored.run is not None and stored.run.phase in ("ready", "planning", "building")
    current, in_run = stored.current(pull), stored.run is not None and stored.run.phase != "ended"
    is_due = current is None or (needs_qa(view.snapshot, stored) and not current.qa) or proof_is_due(view)
    return pull.state == "OPEN" and (is_due or in_run or bool(waiting_requests(stored)))


def _with_ci(context: ReconcileContext, view: View, pending: Sequence[UserAction]) -> View:
    pull, run = view.snapshot.pull, view.stored.run
    wanted = (run and run.phase != "ended") or any(reads(action, "ci") for action in pending)
    if pull and pull.state == "OPEN" and (wanted or waiting_requests(view.stored)):
        return replace(view, ci=read_ci(context.session, pull.head))
    return view


def _with_cost(context: ReconcileContext, view: View, pending: Sequence[UserAction]) -> View:
    with context.lease.engine.connect() as connection:
        if any(reads(action, "bill") for action in pending):
            view = replace(view, bill=tuple(load_bill(connection, CallFilter(context.subject))))
        if run := view.stored.run:
            subjects = subjects_of(context.repository.id, run)
            view = replace(
                view, spent=total(load_spend(connection, CallFilter(subject)) for subject in subjects)
            )
    return view
