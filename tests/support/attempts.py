"""Runs a job as a worker would, without one."""

import threading
from contextlib import suppress

from jkz.agents.attempt import attempt_leased
from jkz.db.leases import LeaseError, hold


def attempt_job(engine, github, settings, job_id):
    with suppress(LeaseError), hold(engine, job_id) as lease:
        attempt_leased(github, settings, lease, threading.Event())
