"""What the two RQ workers, `control` and `agents`, have in common."""

import signal
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import structlog
from redis import RedisError
from rq import Queue, SimpleWorker
from rq.exceptions import InvalidJobOperation, NoSuchJobError
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.worker import WorkerStatus

from workers.queues import DataJob, QueueName, connect, open_queue
from workers.tasks import runtime

_POLL_SECONDS = 5
GRACE_SECONDS = 3.0
# What RQ raises when Redis is down, or was emptied while a job ran.
_LOST_JOB = (RedisError, InvalidJobOperation, NoSuchJobError)
log = structlog.get_logger()


class QueueWorker(SimpleWorker):
    """Takes turns from one queue, and calls the queue's function with each."""

    # RQ's wait between attempts to reach Redis would grow to a minute.
    max_connection_wait_time = 2.0

    def __init__(self, name: QueueName, wait_for_room: Callable[[float], bool]) -> None:
        """`wait_for_room` waits up to that many seconds, and returns whether more work can start."""
        self._wait_for_room = wait_for_room
        redis = connect(runtime().settings, timeout=3 * _POLL_SECONDS)
        queues = [open_queue(name, redis)]
        super().__init__(queues, connection=redis, job_class=DataJob, serializer=JSONSerializer)

    @property
    def dequeue_timeout(self) -> int:
        return _POLL_SECONDS

    def dequeue_job_and_maintain_ttl(self, timeout: int | None, max_idle_time: int | None = None) -> Any:
        # Take a turn only when its work can start, so that other workers can take it meanwhile.
        while not self._wait_for_room(_POLL_SECONDS):
            self.heartbeat()
        return super().dequeue_job_and_maintain_ttl(timeout, max_idle_time)

    def _install_signal_handlers(self) -> None:
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self._on_stop_signal)

    def _on_stop_signal(self, number: int, frame: object) -> None:
        signal.signal(number, signal.SIG_IGN)
        raise SystemExit

    def procline(self, message: str) -> None:
        """RQ would replace the title by which an operator finds the process, `jkz worker QUEUE`."""

    def subscribe(self) -> None:
        """jkz sends workers no RQ commands, so they need no listening thread."""

    def heartbeat(self, timeout: int | None = None, pipeline: Any = None) -> None:
        with suppress(RedisError):
            super().heartbeat(timeout, pipeline)
            runtime().queues.report_alive(self.queues[0].name)

    # RQ's bookkeeping would end the worker when Redis is down. jkz does not need it, so ignore those errors.

    def check_for_suspension(self, burst: bool) -> None:
        """jkz does not suspend workers."""

    def set_state(self, state: str, pipeline: Any = None) -> None:
        self._state = state
        with suppress(RedisError):
            super().set_state(state, pipeline)

    def run_maintenance_tasks(self) -> None:
        with suppress(RedisError):
            super().run_maintenance_tasks()  # type: ignore[no-untyped-call]

    def execute_job(self, job: Job, queue: Queue) -> None:
        """A turn only starts a thread, so this skips RQ's tracking of a running job."""
        self._state = WorkerStatus.BUSY
        with suppress(RedisError), self.connection.pipeline() as pipeline:
            pipeline.lrem(queue.intermediate_queue_key, 1, job.id)
            pipeline.delete(job.key)
            pipeline.execute()
        try:
            job.func(*job.args)
        except Exception as error:  # noqa: BLE001 - ending the worker would end the work of its threads
            log.warning("a turn was lost; the sweeper will replace it", reason=type(error).__name__)
        self._state = WorkerStatus.IDLE

    def handle_job_failure(self, job: Job, *args: Any, **kwargs: Any) -> None:
        """RQ calls this for a turn that a killed worker had taken. The work is in SQL, so delete it."""
        with suppress(*_LOST_JOB), self.connection.pipeline() as pipeline:
            self.cleanup_execution(job, pipeline, kwargs.get("execution"))
            pipeline.execute()
            job.delete()

    def teardown(self) -> None:
        with suppress(RedisError):
            super().teardown()  # type: ignore[no-untyped-call]
