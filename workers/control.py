"""The control worker, which reconciles many subjects at once, each in a thread of its own."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial

import structlog
from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError

from jkz.db.leases import release_all
from jkz.db.subjects import due_subjects, priority_subjects
from jkz.domain.subject import Subject
from workers.background import start_background_tasks
from workers.periodic import Periodic
from workers.queues import Queues, catch_up
from workers.tasks import reconcile_and_wake, runtime
from workers.worker import GRACE_SECONDS, QueueWorker

# A reconcile makes one call at a time, so these stay well below GitHub's limit of 100 concurrent requests.
THREADS = 24
PRIORITY_THREADS = 12
_POLL_SECONDS = 0.25
log = structlog.get_logger()


@dataclass
class _Pool:
    size: int
    running: set[Subject] = field(default_factory=set)

    @property
    def free(self) -> int:
        return self.size - len(self.running)

    def has_room(self, repository_id: int | None) -> bool:
        """A repository gets half of what the others leave, so one whose calls hang cannot take it all."""
        return sum(each.repository_id == repository_id for each in self.running) < self.free


class Scheduler:
    """Starts reconciles. Urgent subjects and those with a new user action also have a pool of their own."""

    def __init__(
        self,
        engine: Engine,
        queues: Queues,
        reconcile: Callable[[Subject], None],
        threads: int = THREADS,
        priority_threads: int = PRIORITY_THREADS,
    ) -> None:
        self._engine, self._queues, self._reconcile = engine, queues, reconcile
        self._ordinary, self._priority = _Pool(threads), _Pool(priority_threads)
        # The repositories that get another turn when a reconcile ends, in order.
        self._deferred: dict[int | None, None] = {}
        self._stopping = False
        self._changed = threading.Condition()

    def take_turn(self, repository_id: int | None) -> None:
        """Start the repository's next reconcile. If it has more, queue the repository again."""
        self._queues.begin_turn("control", repository_id)
        with self._changed:
            if not self._ordinary.has_room(repository_id):
                self._deferred[repository_id] = None
                return
            running = self._running()
            with self._engine.connect() as connection:
                due = [Subject.of(key) for key in due_subjects(connection, repository_id, len(running) + 2)]
            # A running subject is due until its thread takes the lease, and again if it is marked just as
            # the thread ends. That mark needs another turn.
            if running.intersection(due):
                self._deferred[repository_id] = None
            if waiting := [subject for subject in due if subject not in running]:
                self._start(self._ordinary, waiting[0])
        if waiting[1:]:
            self._queues.wake("control", [Subject(repository_id)])

    def start_priority(self) -> None:
        """This reads SQL directly, so it waits neither for the queue nor for Redis."""
        with self._engine.connect() as connection:
            due = priority_subjects(connection)
        for subject in due:
            self._start(self._priority, subject)

    def wait_for_room(self, seconds: float) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self._ordinary.free > 0, seconds)

    def stop(self, seconds: float) -> None:
        """Give running reconciles a moment to finish, since an interrupted write stays unconfirmed."""
        with self._changed:
            self._stopping = True
            self._changed.wait_for(lambda: not self._running(), seconds)

    def _running(self) -> set[Subject]:
        return self._ordinary.running | self._priority.running

    def _start(self, pool: _Pool, subject: Subject) -> None:
        with self._changed:
            if self._stopping or subject in self._running() or not pool.has_room(subject.repository_id):
                return
            threading.Thread(target=self._run, args=(pool, subject), daemon=True).start()
            pool.running.add(subject)

    def _run(self, pool: _Pool, subject: Subject) -> None:
        try:
            self._reconcile(subject)
        except SQLAlchemyError as error:
            # The subject is still due, so the sweeper gives it another turn.
            log.warning("reconcile was not recorded", subject=subject.key, reason=type(error).__name__)
        finally:
            with self._changed:
                pool.running.remove(subject)
                ready = [each for each in self._deferred if self._ordinary.has_room(each)]
                for each in ready:
                    del self._deferred[each]
                self._changed.notify_all()
            if ready:
                self._queues.wake("control", [Subject(each) for each in ready])


@cache
def _scheduler() -> Scheduler:
    process = runtime()
    return Scheduler(process.engine, process.queues, partial(reconcile_and_wake, process))


def start_next(repository_id: int | None) -> None:
    _scheduler().take_turn(repository_id)


def run_worker() -> None:
    process, scheduler = runtime(), _scheduler()
    catch_up(process.engine, process.settings)
    start_background_tasks(process)
    Periodic(scheduler.start_priority, _POLL_SECONDS, "urgent work was not started", max_backoff=1).start()
    try:
        QueueWorker("control", scheduler.wait_for_room).work(logging_level="WARNING")
    finally:
        scheduler.stop(GRACE_SECONDS)
        release_all()
