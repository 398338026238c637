"""The two Redis queues. They only wake workers: the work is in SQL, and a lost RQ job is enqueued again.

An RQ job is one repository's *turn*. A repository waits in a queue only once, however much work it has, so
bursts coalesce and a busy repository cannot starve the others.
"""

import json
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, Self
from urllib.parse import quote

import structlog
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry
from rq import Queue
from rq.exceptions import NoSuchJobError
from rq.job import Job, JobStatus
from rq.serializers import JSONSerializer
from sqlalchemy import Engine

from jkz.core.errors import SettingsError
from jkz.core.settings import Settings
from jkz.db.jobs import repositories_with_jobs
from jkz.db.shared_configs import expire_shared
from jkz.db.stored_state import save_passphrase_allows, start_listening
from jkz.db.subjects import due_repositories, is_idle, mark, poll, reset_failed_subjects
from jkz.domain.subject import DELIVERIES, Subject

QueueName = Literal["control", "agents"]
QUEUES: tuple[QueueName, ...] = ("control", "agents")
# What a turn calls, with the repository's id.
_FUNCTIONS = {"control": "workers.control.start_next", "agents": "workers.agents.start_next"}
# The repository's id, or None for the App's own work, and a random part.
_JOB_ID = re.compile(r"(?:None|([0-9]{1,18}))_[0-9a-f]+")
_ALIVE_SECONDS = 30
_DELIVERY_SECONDS = 3600
log = structlog.get_logger()
_PERIODIC = (Subject(), DELIVERIES)


def _waiting(name: QueueName) -> str:
    return f"jkz:waiting:{name}"


def _delivery(subject: Subject) -> str:
    return f"jkz:delivery:{subject.key}"


def private_socket(settings: Settings) -> Path:
    return settings.home / "redis.sock"


def connect(settings: Settings, timeout: float = 2.0) -> Redis:
    # Where the path is too long for a socket, it is a link to a shorter one.
    url = settings.redis_url or f"unix://{quote(str(private_socket(settings).resolve()))}"
    try:
        return Redis.from_url(
            url, socket_timeout=timeout, socket_connect_timeout=2, retry=Retry(NoBackoff(), 1)
        )
    except ValueError:
        raise SettingsError("JKZ_REDIS_URL is not a URL such as redis://host:6379/0.") from None


class DataJob(Job):
    """An RQ job that carries only data, so that whoever can write to Redis cannot run code in a worker.

    RQ stores a job's function, its callbacks and the URLs to call when it ends. This class reads none of that
    back, nor any field that RQ may add. It rebuilds the job from its id and its queue's name.
    """

    @classmethod
    def fetch(cls, id: str, connection: Redis | None = None, serializer: Any = None) -> Self:
        if not _JOB_ID.fullmatch(id):
            # RQ skips a missing job, whereas any other error ends the worker.
            log.warning("ignored a job that jkz did not enqueue", job=id[:100])
            raise NoSuchJobError(id)
        job = cls(id, connection=connection, serializer=JSONSerializer)
        job.refresh()  # type: ignore[no-untyped-call]
        return job

    def restore(self, raw_data: dict[bytes, bytes]) -> None:
        name, status = (raw_data.get(key, b"").decode(errors="replace") for key in (b"origin", b"status"))
        match = _JOB_ID.fullmatch(self.id)
        if not match or name not in _FUNCTIONS or status not in list(JobStatus):
            raise NoSuchJobError(self.id)
        call = (_FUNCTIONS[name], None, [int(match[1]) if match[1] else None], dict[str, object]())
        fields = {"origin": name, "status": status, "result_ttl": "0"}
        super().restore(
            {b"data": json.dumps(call).encode()}
            | {key.encode(): text.encode() for key, text in fields.items()}
        )


def open_queue(name: QueueName, redis: Redis) -> Queue:
    return Queue(name, connection=redis, job_class=DataJob, serializer=JSONSerializer)


class Queues:
    def __init__(self, redis: Redis) -> None:
        self.redis = redis
        self.by_name = {name: open_queue(name, redis) for name in QUEUES}

    def wake(self, name: QueueName, subjects: Sequence[Subject], delivery: str | None = None) -> None:
        """The work is already in SQL, so a Redis that is down only delays it."""
        repository_ids = dict.fromkeys(subject.repository_id for subject in subjects)
        # One round trip, since every webhook waits for it.
        pipeline = self.redis.pipeline(transaction=False)
        for repository_id in repository_ids:
            pipeline.sadd(_waiting(name), str(repository_id))
        if delivery:
            for subject in subjects:
                pipeline.set(_delivery(subject), delivery, ex=_DELIVERY_SECONDS)
        try:
            for repository_id, is_new in zip(repository_ids, pipeline.execute(), strict=False):
                if is_new:
                    job_id = f"{repository_id}_{secrets.token_hex(6)}"
                    self.by_name[name].enqueue_call(
                        _FUNCTIONS[name], (repository_id,), job_id=job_id, result_ttl=0
                    )
        except RedisError as error:
            log.warning("not enqueued; the sweeper will", queue=name, reason=str(error))

    def last_delivery(self, subject: Subject) -> str | None:
        """Return the webhook that last woke the subject. Only logs use it, so Redis may lose it."""
        with suppress(RedisError):
            if isinstance(found := self.redis.get(_delivery(subject)), bytes):
                return found.decode(errors="replace")
        return None

    def begin_turn(self, name: QueueName, repository_id: int | None) -> None:
        """Let the repository be queued again. Call this before reading SQL, so later work gets a turn."""
        with suppress(RedisError):
            self.redis.srem(_waiting(name), str(repository_id))

    def ensure_turns(self, name: QueueName, repository_ids: Sequence[int | None]) -> None:
        """Enqueue missing turns, going by the queue itself: a crash can leave the waiting set wrong."""
        if repository_ids:
            queued = {job_id.rpartition("_")[0] for job_id in self.by_name[name].get_job_ids()}
            for repository_id in repository_ids:
                if str(repository_id) not in queued:
                    self.begin_turn(name, repository_id)
                    self.wake(name, [Subject(repository_id)])

    def report_alive(self, name: str) -> None:
        # RQ's own heartbeat outlives a killed worker by minutes.
        self.redis.set(f"jkz:alive:{name}", 1, ex=_ALIVE_SECONDS)

    def is_alive(self, name: QueueName) -> bool:
        return bool(self.redis.exists(f"jkz:alive:{name}"))


def sweep(engine: Engine, queues: Queues, resync_seconds: float) -> None:
    """Enqueue all due work, and start a resync with GitHub if the last is `resync_seconds` old."""
    with engine.begin() as connection:
        for subject in _PERIODIC:
            if is_idle(connection, subject, resync_seconds):
                poll(connection, subject)
        reconciles, jobs = due_repositories(connection), repositories_with_jobs(connection)
    queues.ensure_turns("control", reconciles)
    queues.ensure_turns("agents", jobs)


def catch_up(engine: Engine, settings: Settings) -> None:
    """Resync and retry at start-up: webhooks were missed while jkz was down, and a setting may be fixed."""
    with engine.begin() as connection:
        start_listening(connection)
        save_passphrase_allows(connection, settings.passphrase_allows)
        # A gate can be due before the sweep, and the stored copy may be as old as a restored backup.
        expire_shared(connection)
        reset_failed_subjects(connection)
        for subject in _PERIODIC:
            mark(connection, subject)
