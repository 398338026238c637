"""Runs one attempt at a job under a lease, and decides whether a failed job is retried."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Literal

import structlog
from sqlalchemy import Connection, Engine
from sqlalchemy.exc import InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from jkz.agents.recording import SupersededError, WaitError
from jkz.core.cores import working
from jkz.core.errors import ModelError, SettingsError
from jkz.core.fair_queue import on_behalf_of
from jkz.core.masking import mask
from jkz.core.settings import Settings
from jkz.core.stopwatch import Stopwatch, timing
from jkz.db import jobs
from jkz.db.leases import Lease, LeaseError, has_met_outage
from jkz.db.notifications import add_notification
from jkz.db.runs import find_run
from jkz.domain.cost import CeilingError
from jkz.domain.insights.counts import day_of
from jkz.domain.jobs import ROUND_KINDS, WORK_KINDS
from jkz.domain.reconcile.notifications import ceiling_notification
from jkz.domain.subject import Subject
from jkz.git.command import GitError
from jkz.git.mirror import FetchError
from jkz.github.client import GitHub
from jkz.github.errors import GitHubError, RetryError, ThrottledCallError
from jkz.llm.backend import BACKOFF_SECONDS, MAX_WAIT_SECONDS, PausedError
from jkz.llm.providers.quirks import separate_quirks

MAX_ATTEMPTS = 8
# Attempts during which the worker died are counted apart, since another job may have been the cause.
MAX_DEATHS = 8
JOB_SECONDS = 4 * 3600
# An outage of GitHub or the database may use every attempt.
_OUTAGE_SECONDS = [min(2**number, 60) for number in range(1, MAX_ATTEMPTS)]
_DATABASE_OUTAGES = (OperationalError, InterfaceError, PoolTimeoutError)
# A job that has not noticed its deadline ten minutes after it is no longer calling its heartbeat.
_STUCK_SECONDS = JOB_SECONDS + 600
_OVERDUE = f"The job did not finish within {JOB_SECONDS / 3600:g} hours."
_under_way: dict[Lease, tuple[jobs.Attempt, Stopwatch]] = {}
# The attempts whose end could not be stored during an outage, by id. Each would count as a worker's death.
_unrecorded: dict[str, jobs.Attempt] = {}
log = structlog.get_logger()


class OverdueError(Exception):
    """An attempt has run for too long."""


def attempt_leased(
    github: GitHub, settings: Settings, lease: Lease, stopping: threading.Event
) -> Subject | None:
    """Run the job once. Return its subject, which needs a reconcile, or None if nothing changed.

    The caller keeps the lease. Setting `stopping` hands the job back.
    """
    with (
        suppress(LeaseError, SupersededError, SystemExit),
        working(),
        separate_quirks(),
        timing() as stopwatch,
    ):
        return _attempt(github, settings, lease, stopping, stopwatch)
    return None


def _check(stopping: threading.Event, stopwatch: Stopwatch) -> None:
    """A thread cannot be killed, so a job calls this with every heartbeat, and ends its own work."""
    if stopping.is_set():
        raise SystemExit
    if stopwatch.seconds > JOB_SECONDS:
        raise OverdueError(_OVERDUE)


def fail_stuck_jobs() -> bool:
    """Fail this process's jobs that are silent long past their deadline. Return whether there are any."""
    stuck = {
        lease: attempt
        for lease, (attempt, stopwatch) in _under_way.copy().items()
        if stopwatch.seconds > _STUCK_SECONDS
    }
    for lease, attempt in stuck.items():
        with suppress(LeaseError, *_DATABASE_OUTAGES):
            _retry_or_fail(lease, attempt, _OVERDUE)
    return bool(stuck)


def end_unrecorded_attempts(engine: Engine) -> None:
    """Store the ends that an outage kept from being stored, even if another worker has the job now."""
    with suppress(*_DATABASE_OUTAGES):
        for attempt in _unrecorded.copy().values():
            with engine.begin() as connection:
                jobs.end_unrecorded_attempt(connection, attempt)
            _unrecorded.pop(attempt.id, None)


def has_unrecorded_attempts() -> bool:
    return bool(_unrecorded)


def _attempt(
    github: GitHub, settings: Settings, lease: Lease, stopping: threading.Event, stopwatch: Stopwatch
) -> Subject | None:
    check = partial(_check, stopping, stopwatch)
    check()
    end_unrecorded_attempts(lease.engine)
    with lease.transaction() as connection:
        attempt = jobs.begin_attempt(connection, lease.name)
    if attempt is None:
        return None
    _under_way[lease] = (attempt, stopwatch)
    try:
        with on_behalf_of(attempt.subject.repository_id):
            _run_and_record(github, settings, lease, attempt, check)
    except _DATABASE_OUTAGES:
        _unrecorded[attempt.id] = attempt
        raise
    except LeaseError:
        # Without an outage, the worker must have stalled, and this job may be the cause.
        if has_met_outage(lease):
            _unrecorded[attempt.id] = attempt
        raise
    finally:
        del _under_way[lease]
    return attempt.subject


def _run_and_record(
    github: GitHub, settings: Settings, lease: Lease, attempt: jobs.Attempt, check: Callable[[], None]
) -> None:
    # Imported late, so that an idle worker uses less memory.
    from jkz.agents.handlers import run_job

    if attempt.deaths >= MAX_DEATHS:
        reason = "The worker was stopped each time it tried. The operator's log may say why."
        _retry_or_fail(lease, attempt, reason)
        return
    log.info("attempt started", kind=attempt.request.kind, attempt=attempt.number)
    try:
        run_job(github, settings, lease, attempt, check)
    except (LeaseError, SupersededError):
        raise
    except SystemExit:
        with lease.transaction() as connection:
            jobs.refund_attempt(connection, attempt)
        raise
    except (WaitError, ThrottledCallError) as wait:
        seconds = wait.after if isinstance(wait, ThrottledCallError) else wait.seconds
        may_be_reset = isinstance(wait, WaitError) and wait.is_slowdown
        reason = _log_failure(attempt, str(wait))
        with lease.transaction() as connection:
            jobs.refund_attempt(connection, attempt)
            jobs.postpone_job(connection, attempt, seconds, reason, "breaker" if may_be_reset else None)
    except CeilingError as error:
        with lease.transaction() as connection:
            _notify_of_ceiling(connection, settings, attempt, error)
            jobs.fail_job(connection, attempt, _log_failure(attempt, str(error)), error.stop)
    except PausedError as error:
        _retry_or_fail(lease, attempt, str(error), error.retry_after, "breaker")
    except FetchError as error:
        _retry_or_fail(lease, attempt, str(error), retry_after=0.0)
    except RetryError as error:
        _retry_or_fail(lease, attempt, str(error), error.after, waits=_OUTAGE_SECONDS)
    except _DATABASE_OUTAGES:
        # The error's message names the database's host, which must not appear on a pull request.
        _retry_or_fail(lease, attempt, "The database was unavailable.", 0.0, waits=_OUTAGE_SECONDS)
    except (ModelError, GitError, GitHubError, SettingsError, OverdueError) as error:
        _retry_or_fail(lease, attempt, str(error))
    except Exception as error:
        log.exception("job crashed", round=lease.name)
        reason = f"jkz failed with {type(error).__name__}. The operator's log has the details."
        _retry_or_fail(lease, attempt, reason)
    else:
        log.info("attempt finished", kind=attempt.request.kind, attempt=attempt.number)


def _notify_of_ceiling(
    connection: Connection, settings: Settings, attempt: jobs.Attempt, error: CeilingError
) -> None:
    job, run = attempt.request, find_run(connection, attempt.subject)
    # A run is blocked by its job's failure, and the notification of that gives the reason.
    blocks_run = run and run.active and job.kind in (*WORK_KINDS, *ROUND_KINDS)
    if jobs.is_running(connection, job.id) and not blocks_run:
        notification = ceiling_notification(attempt.subject, error, job.inputs.title, day_of(time.time()))
        add_notification(connection, settings, notification)


def _retry_or_fail(
    lease: Lease,
    attempt: jobs.Attempt,
    error: str,
    retry_after: float | None = None,
    stop: Literal["breaker"] | None = None,
    waits: Sequence[float] = BACKOFF_SECONDS,
) -> None:
    """Postpone the job if a retry may help, and otherwise fail it."""
    error = _log_failure(attempt, error)
    with lease.transaction() as connection:
        if retry_after is not None and attempt.number <= len(waits) and retry_after <= MAX_WAIT_SECONDS:
            jobs.postpone_job(connection, attempt, max(retry_after, waits[attempt.number - 1]), error, stop)
        else:
            jobs.fail_job(connection, attempt, error)


def _log_failure(attempt: jobs.Attempt, error: str) -> str:
    error = mask(error).replace("\0", "")
    log.warning("attempt failed", round=attempt.request.id, attempt=attempt.number, reason=error)
    return error
