"""Leasing a subject and looking at it until it wants nothing more."""

from contextlib import suppress

import structlog
from sqlalchemy import Engine

from jkz.github.client import GitHub
from jkz.github.errors import ObsoleteError, RefusedError, RetryError
from jkz.reconcile.apply.desk import Woken
from jkz.reconcile.look import look_at_number
from jkz.reconcile.sweep import look_at_installations, look_at_repository
from jkz.store.leases import Lease, LeaseError, hold
from jkz.store.repositories import find_project
from jkz.store.subjects import Attention, Subject, attention, finish_look, postpone_look

MAX_BACKOFF_SECONDS = 60
# After this many failures in a row the subject rests until its next event or the next sweep.
MAX_FAILURES = 12
log = structlog.get_logger()


def reconcile(engine: Engine, github: GitHub, subject: Subject) -> Woken:
    """Look once. A subject that was marked meanwhile is among those woken."""
    woken = Woken()
    # With a burst of events, most jobs find the work done. Whoever holds the lease sees our mark.
    if _attention(engine, subject):
        with suppress(LeaseError):
            with hold(engine, subject.key) as lease:
                if seen := _attention(engine, subject):
                    _look_and_record(github, subject, lease, seen, woken)
            if _attention(engine, subject):
                woken.subjects.append(subject)
    return woken


def _look_and_record(github: GitHub, subject: Subject, lease: Lease, seen: Attention, woken: Woken) -> None:
    error, wait = None, None
    try:
        _look(github, subject, lease, woken)
    except LeaseError:
        raise
    except ObsoleteError as gone:
        log.info("subject is gone", subject=subject.key, reason=str(gone))
    except RefusedError as refusal:
        error = str(refusal)
        log.error(
            "GitHub refused; check the App's id, key and permissions", subject=subject.key, reason=error
        )
    except RetryError as failure:
        error, wait = str(failure), failure.after
        log.warning("will look again", subject=subject.key, reason=error)
    except Exception as failure:
        error, wait = type(failure).__name__, 0.0
        log.exception("look failed", subject=subject.key)
    with lease.transaction() as connection:
        if error and wait is not None and seen.failures < MAX_FAILURES:
            postpone_look(connection, subject, max(wait, min(2**seen.failures, MAX_BACKOFF_SECONDS)), error)
        else:
            finish_look(connection, subject, seen, error)


def _look(github: GitHub, subject: Subject, lease: Lease, woken: Woken) -> None:
    with lease.engine.connect() as connection:
        project = find_project(connection, subject.repository_id)
    repository = project.repository if project else None
    if repository is None:
        look_at_installations(github, lease, woken)
    elif subject.number is None:
        look_at_repository(github, repository, lease, woken)
    else:
        look_at_number(github, repository, subject.number, lease, woken)


def _attention(engine: Engine, subject: Subject) -> Attention | None:
    with engine.connect() as connection:
        return attention(connection, subject)
