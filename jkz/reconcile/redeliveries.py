"""Asks GitHub to send lost webhooks again, which it never does by itself."""

import time
from itertools import islice, takewhile

import structlog

from jkz.db import deliveries
from jkz.db.leases import Lease
from jkz.github.app import lost_deliveries, read_attempts, redeliver
from jkz.github.client import Session
from jkz.github.errors import ObsoleteError, RateLimitError, RefusedError, RetryError
from jkz.github.events import EVENTS

# The sweeps to wait after each request for a lost delivery. The first waits are short, since someone may be
# waiting for a button's press. The later ones outlast a receiver that is down for hours.
_SWEEPS_AFTER_ASK = (1, 1, 1, 3, 9, 27, 81, 1)
MAX_ASKS = len(_SWEEPS_AFTER_ASK)
# These keep a reconcile short. The periodic resync recovers anything beyond them, except button presses.
_MAX_READ = 5000
_MAX_ASKED_AT_ONCE = 300
# GitHub lists an attempt only once it has ended, so read back a little past the cursor.
_OVERLAP_SECONDS = 120
log = structlog.get_logger()


def reconcile_deliveries(session: Session, lease: Lease, sweep_seconds: float) -> None:
    with lease.engine.connect() as connection:
        cursor = deliveries.load_delivery_cursor(connection)
    since = cursor - _OVERLAP_SECONDS if cursor else time.time() - deliveries.KEPT_SECONDS
    attempts = list(takewhile(lambda attempt: attempt.at >= since, islice(read_attempts(session), _MAX_READ)))
    if len(attempts) == _MAX_READ:
        log.warning("older deliveries were not read; a button's press among them is lost", read=_MAX_READ)
    with lease.transaction() as connection:
        deliveries.note_lost(connection, [lost for lost in lost_deliveries(attempts) if lost.event in EVENTS])
        if attempts:
            deliveries.save_delivery_cursor(connection, max(attempt.at for attempt in attempts))
        due = deliveries.due_redeliveries(connection, _MAX_ASKED_AT_ONCE)
    deadline = time.monotonic() + sweep_seconds / 2
    for missed in due:
        if missed.asked >= MAX_ASKS:
            with lease.transaction() as connection:
                deliveries.give_up_redelivery(connection, missed)
            continue
        try:
            redeliver(session, missed.attempt_id)
        except (ObsoleteError, RefusedError) as refusal:
            with lease.transaction() as connection:
                deliveries.give_up_redelivery(connection, missed, str(refusal))
        except RetryError as failure:
            # Count the attempt, or a delivery that always fails would block the others forever.
            if not isinstance(failure, RateLimitError):
                _note_asked(lease, missed, sweep_seconds)
            raise
        else:
            _note_asked(lease, missed, sweep_seconds)
        if time.monotonic() >= deadline:
            # While GitHub is slow, a backlog must not keep the next sweep from finding a button's lost press.
            break


def _note_asked(lease: Lease, missed: deliveries.MissedDelivery, sweep_seconds: float) -> None:
    sweeps = _SWEEPS_AFTER_ASK[missed.asked]
    with lease.transaction() as connection:
        deliveries.note_redelivery_requested(connection, missed, (sweeps - 1) * sweep_seconds)
