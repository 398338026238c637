"""Attempts a job in a process of its own, so that a job that kills its worker takes no other with it."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

import structlog

from jkz.agents.attempt import attempt_leased, end_unrecorded_attempts, has_unrecorded_attempts
from jkz.core.cores import CORES, Limit
from jkz.core.logs import configure_logs, hide_in_logs
from jkz.core.masking import secrets_in
from jkz.db.jobs import subject_of_job
from jkz.db.leases import RENEW_SECONDS, Lease
from workers.deadline import watch_deadlines
from workers.libc import end_with_parent
from workers.tasks import logging_about, runtime

# Each child loads the model libraries for itself.
_CHILDREN = Limit(min(2 * CORES, 4))
_POLL_SECONDS = 0.2
log = structlog.get_logger()


def attempt_in_child(lease: Lease, stopping: threading.Event, on_start: Callable[[], None]) -> None:
    """The caller keeps the lease, so that the job is free again as soon as the child has died."""

    def check() -> None:
        if stopping.is_set():
            raise SystemExit

    # Forking is not safe beside threads. -P keeps the current folder off the import path.
    command = [sys.executable, "-P", "-m", __name__, lease.name, str(lease.fence), str(os.getpid())]
    with suppress(SystemExit), _CHILDREN.held(check):
        check()
        on_start()
        log.warning("running the job in a process of its own, since its workers have died")
        with subprocess.Popen(command, stdin=subprocess.DEVNULL) as child:
            while child.poll() is None:
                if stopping.wait(_POLL_SECONDS):
                    child.terminate()
                    child.wait()
        if child.returncode:
            log.warning("the job's process died", status=child.returncode)


def _main(job_id: str, fence: str, parent: str) -> None:
    stopping = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stopping.set())
    end_with_parent(int(parent))
    process = runtime()
    configure_logs(process.settings.log_level, process.settings.log_format)
    hide_in_logs(secrets_in(process.settings))
    watch_deadlines().start()
    with process.engine.connect() as connection:
        subject = subject_of_job(connection, job_id)
    lease = Lease(process.engine, job_id, int(fence))
    try:
        with logging_about(process, subject, job_id):
            attempt_leased(process.github, process.settings, lease, stopping)
    finally:
        # Only this process knows that an outage of the database, and not its death, ended the attempt.
        while has_unrecorded_attempts() and not stopping.wait(RENEW_SECONDS):
            end_unrecorded_attempts(process.engine)


if __name__ == "__main__":
    _main(*sys.argv[1:])
