"""The agents worker. It runs each job in a thread, since a job mostly waits for a model."""

import gc
import importlib
import os
import resource
import threading
from contextlib import suppress
from functools import cache, partial

from rq.worker import WorkerStatus

from jkz.agents.attempt import attempt_leased, end_unrecorded_attempts
from jkz.core.cores import CORES
from jkz.core.errors import NoBackendError, SettingsError
from jkz.core.process import collector_paused
from jkz.core.roles import ROLES
from jkz.core.routing import routes_for
from jkz.db.deliveries import load_access_change
from jkz.db.jobs import count_deaths, due_jobs, subject_of_job
from jkz.db.leases import RENEW_SECONDS, Lease, LeaseError, acquire, keep, release_all
from jkz.domain.subject import Subject
from jkz.git.syntax import SPARE_PARSERS
from jkz.llm.ask import load_backend
from workers.background import machine_tasks
from workers.deadline import watch_deadlines
from workers.isolated import attempt_in_child
from workers.libc import return_free_memory
from workers.periodic import Periodic
from workers.tasks import Runtime, logging_about, runtime
from workers.worker import GRACE_SECONDS, QueueWorker

# A job that has been through this many of its workers' deaths may be their cause, so it runs in a child.
SUSPECT_DEATHS = 3
# Each call to a model has a socket and an event loop, and a job can make several calls at once.
_FILES_PER_JOB = 64
_FREEING_SECONDS = 10
_SPARE_SECONDS = 0.5
# Where the cores are short, webhooks and gates go first.
_NICENESS = 5


class RunningJobs:
    """The threads of one worker's jobs, each of which keeps its job's lease."""

    def __init__(self, process: Runtime) -> None:
        self._process = process
        self._leases: set[Lease] = set()
        # These jobs wait for a child process to run in. They do not count towards the limit meanwhile, or
        # no other job could start after a crash.
        self._suspects: set[Lease] = set()
        self._changed = threading.Condition()
        self._stopping = threading.Event()
        self._has_run = False

    def start(self, job_id: str) -> None:
        # Take the lease before returning, or the next turn would find the same job due.
        with suppress(LeaseError):
            lease = acquire(self._process.engine, job_id)
            with self._changed:
                threading.Thread(target=self._run, args=(lease,), name=job_id, daemon=True).start()
                self._leases.add(lease)

    def await_fewer_than(self, count: int, seconds: float) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: len(self._leases) - len(self._suspects) < count, seconds)

    def stop(self, seconds: float) -> None:
        """Have the jobs end their requests and commands, and hand them back for another worker to resume."""
        self._stopping.set()
        with self._changed:
            self._changed.wait_for(lambda: not self._leases, seconds)
        # Any that are left end with the process, and its watchdog kills their commands.
        release_all()

    def free_memory(self) -> None:
        """Give the system back what finished jobs used."""
        with self._changed:
            if not self._has_run:
                return
            self._has_run = False
        gc.collect()
        return_free_memory()

    def _run(self, lease: Lease) -> None:
        try:
            self._attempt(lease)
        finally:
            with self._changed:
                self._leases.discard(lease)
                self._suspects.discard(lease)
                self._has_run = True
                self._changed.notify_all()

    def _attempt(self, lease: Lease) -> None:
        process = self._process
        with keep(lease):
            end_unrecorded_attempts(process.engine)
            with process.engine.connect() as connection:
                subject, deaths = subject_of_job(connection, lease.name), count_deaths(connection, lease.name)
                process.github.tokens.access_changed_at = load_access_change(connection)
            with logging_about(process, subject, lease.name):
                if deaths >= SUSPECT_DEATHS:
                    self._attempt_suspect(lease)
                elif not attempt_leased(process.github, process.settings, lease, self._stopping):
                    return
        process.queues.wake("control", [subject])

    def _attempt_suspect(self, lease: Lease) -> None:
        def take_place() -> None:
            with self._changed:
                self._suspects.discard(lease)

        with self._changed:
            self._suspects.add(lease)
            self._changed.notify_all()
        attempt_in_child(lease, self._stopping, on_start=take_place)


@cache
def _running_jobs() -> RunningJobs:
    return RunningJobs(runtime())


def start_next(repository_id: int | None) -> None:
    """Start the repository's oldest due job. If it has more, queue the repository again."""
    process = runtime()
    process.queues.begin_turn("agents", repository_id)
    with process.engine.connect() as connection:
        due = due_jobs(connection, repository_id, limit=2)
    if due[1:]:
        process.queues.wake("agents", [Subject(repository_id)])
    if due:
        _load_job_code()
        _running_jobs().start(due[0])


class _AgentsWorker(QueueWorker):
    def teardown(self) -> None:
        _running_jobs().stop(GRACE_SECONDS)
        super().teardown()

    def _on_stop_signal(self, number: int, frame: object) -> None:
        self._stop_requested = True
        # A turn takes only a moment, and interrupting it could leave a lease without a thread.
        if self._state != WorkerStatus.BUSY:
            super()._on_stop_signal(number, frame)


@cache
@collector_paused()
def _load_job_code() -> None:
    """Import the steps and the model libraries, which take 80 MB, once the first job comes.

    Left to the jobs, two imports could meet halfway.
    """
    importlib.import_module("jkz.agents.handlers")
    routes = []
    for role in ROLES:
        with suppress(NoBackendError, SettingsError):
            routes += routes_for(role, runtime().settings.variables)
    for route in {route.provider: route for route in routes}.values():
        load_backend(route)
    # The collector need never walk what stays loaded.
    gc.freeze()


def _allow_open_files(wanted: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def run_worker() -> None:
    # On Linux a thread inherits its priority, so this comes before any has started.
    os.nice(_NICENESS)
    SPARE_PARSERS.limit = 2 * CORES
    process = runtime()
    _allow_open_files(_FILES_PER_JOB * process.settings.concurrent_rounds)
    freeing = Periodic(_running_jobs().free_memory, _FREEING_SECONDS, "memory was not freed")
    stop_spares = partial(SPARE_PARSERS.stop_if_idle, _SPARE_SECONDS)
    sparing = Periodic(stop_spares, _SPARE_SECONDS / 2, "the spare parsers were not stopped")
    ending = Periodic(
        partial(end_unrecorded_attempts, process.engine), RENEW_SECONDS, "attempts were not ended"
    )
    for task in (*machine_tasks(process), freeing, sparing, ending, watch_deadlines()):
        task.start()
    has_room = partial(_running_jobs().await_fewer_than, process.settings.concurrent_rounds)
    _AgentsWorker("agents", has_room).work(logging_level="WARNING")
