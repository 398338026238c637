"""Ends a process that has a stuck job, since a thread cannot be killed."""

import faulthandler
import os
import signal

import structlog

from jkz.agents.attempt import JOB_SECONDS, fail_stuck_jobs
from workers.periodic import Periodic

_CHECK_SECONDS = 60
_EXIT_SECONDS = 30
_STDERR = 2
log = structlog.get_logger()


def watch_deadlines() -> Periodic:
    def check() -> None:
        # This timer needs no Python, so it also ends a process whose stuck job lets no other thread run.
        _exit_after(JOB_SECONDS)
        if fail_stuck_jobs():
            log.error("a job is stuck, so its process ends")
            watch.stop()
            _exit_after(_EXIT_SECONDS)
            # A clean stop hands the other jobs back, and counts no death against them.
            os.kill(os.getpid(), signal.SIGTERM)

    watch = Periodic(check, _CHECK_SECONDS, "the jobs' deadlines were not checked")
    return watch


def _exit_after(seconds: float) -> None:
    """Print each thread's stack and end the process after this time, unless this is called again first."""
    faulthandler.dump_traceback_later(seconds, exit=True, file=_STDERR)
