"""Leases a subject, runs the reconciler for its kind, and schedules a retry if that fails."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import structlog
from sqlalchemy import Engine

from jkz.core.settings import Settings
from jkz.db import subjects
from jkz.db.deliveries import load_access_change
from jkz.db.leases import Lease, LeaseError, hold
from jkz.db.repositories import find_project
from jkz.db.stored_state import find_gap
from jkz.domain.subject import DELIVERIES, Subject
from jkz.github.client import GitHub
from jkz.github.errors import ObsoleteError, RefusedError, RetryError, ThrottledCallError
from jkz.github.rate_limits import GITHUB_WRITES_PER_MINUTE
from jkz.reconcile.branches import reconcile_branches
from jkz.reconcile.context import ReconcileContext, Woken
from jkz.reconcile.merge_queues import reconcile_merge_queues
from jkz.reconcile.reconcilers import reconcile_pull_or_issue
from jkz.reconcile.redeliveries import reconcile_deliveries
from jkz.reconcile.restore import reconcile_after_restore
from jkz.reconcile.resync import offboard_repository, reconcile_installations, reconcile_repository

# After this many failures jkz stops retrying the subject, and `jkz failed` lists it.
MAX_RETRIES = 12
_RECONCILERS = {None: reconcile_repository, "queue": reconcile_merge_queues, "branches": reconcile_branches}
log = structlog.get_logger()


def reconcile(engine: Engine, github: GitHub, settings: Settings, subject: Subject) -> Woken:
    """Reconcile the subject once. If it was marked again meanwhile, it is among those returned as woken."""
    woken = Woken()
    # After a burst of events, most turns find nothing to do. If the lease is taken, its holder sees the mark.
    if _pending(engine, subject):
        with suppress(LeaseError):
            with hold(engine, subject.key) as lease:
                if pending := _pending(engine, subject):
                    run = partial(_reconcile_subject, github, settings, subject, lease, woken, pending)
                    _run_and_record(run, subject, lease, pending)
            if _pending(engine, subject):
                woken.subjects.append(subject)
    return woken


def _run_and_record(
    run: Callable[[], None], subject: Subject, lease: Lease, pending: subjects.PendingReconcile
) -> None:
    # Other subjects are reconciled on a timer, even if nothing happened, and would flood the log.
    (log.info if subject.number else log.debug)("reconciling", subject=subject.key)
    error, wait = None, None
    try:
        run()
    except LeaseError:
        raise
    except ObsoleteError as gone:
        log.info("subject is gone", subject=subject.key, reason=str(gone))
    except RefusedError as refusal:
        error = str(refusal)
        log.error(
            "GitHub refused; check the App's id, key and permissions", subject=subject.key, reason=error
        )
    except ThrottledCallError as throttled:
        with lease.transaction() as connection:
            subjects.throttle_reconcile(
                connection, subject, pending, throttled.after, throttled.spacing, str(throttled)
            )
        return
    except RetryError as failure:
        error, wait = str(failure), failure.after
        log.warning("reconcile will be retried", subject=subject.key, reason=error)
    except Exception as failure:
        error, wait = type(failure).__name__, 0.0
        log.exception("reconcile failed", subject=subject.key)
    with lease.transaction() as connection:
        if error and wait is not None and pending.failures < MAX_RETRIES:
            backoff = min(2**pending.failures, subjects.MAX_BACKOFF_SECONDS)
            subjects.postpone_reconcile(connection, subject, pending, max(wait, backoff), error)
        else:
            subjects.finish_reconcile(connection, subject, pending, error)


def _reconcile_subject(
    github: GitHub,
    settings: Settings,
    subject: Subject,
    lease: Lease,
    woken: Woken,
    pending: subjects.PendingReconcile,
) -> None:
    if subject == DELIVERIES:
        reconcile_deliveries(github.session(None), lease, settings.sweep_seconds)
        return
    with lease.engine.connect() as connection:
        github.tokens.access_changed_at = load_access_change(connection)
        project = find_project(connection, subject.repository_id)
        gap = find_gap(connection, subject) if project else None
    if project is None:
        reconcile_installations(github, lease, woken)
        return
    repository = project.repository
    # More writes than GitHub allows are set only for a server whose limits are off.
    is_limited = settings.writes_per_minute <= GITHUB_WRITES_PER_MINUTE
    if is_limited and subject.number and not (pending.urgent or pending.has_user_action):
        github.load.admit(repository.installation_id, repository.id)
    session = replace(github.repository(repository), urgent_reads=pending.urgent)
    context = ReconcileContext(
        subject, repository, session, lease, woken, time.time(), settings, project.installed_at
    )
    if project.absence or project.removed:
        offboard_repository(context, project)
    elif gap:
        reconcile_after_restore(context, gap)
    elif subject.number is not None:
        reconcile_pull_or_issue(context)
    else:
        _RECONCILERS[subject.topic](context)


def _pending(engine: Engine, subject: Subject) -> subjects.PendingReconcile | None:
    with engine.connect() as connection:
        return subjects.pending_reconcile(connection, subject)
