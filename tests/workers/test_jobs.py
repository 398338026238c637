"""What is written to Redis can make a worker look for work, and nothing else."""

import pickle
import subprocess

import pytest
from rq import Callback, Queue, Retry
from rq.job import JobStatus
from rq.serializers import JSONSerializer

from jkz.domain.subject import Subject
from tests.support.hub import Hub
from tests.support.model import ScriptedModel
from tests.support.processes import JKZ, environment, eventually, free_port
from tests.support.redis import private_redis
from workers.queues import QUEUES, Queues

# Importing this module, or calling its function, leaves a file beside it.
PLANTED = """\
from pathlib import Path
Path(__file__).with_name("ran").touch()
def run(*arguments): pass
"""


class Pickled:
    def __reduce__(self):
        return __import__, ("planted",)


def test_only_the_repository_and_the_queue_are_read_from_a_job():
    with private_redis() as (redis, _):
        queue = (queues := Queues(redis)).by_name["control"]
        queues.wake("control", [Subject(7)])
        [job_id] = queue.get_job_ids()
        redis.hset(
            f"rq:job:{job_id}",
            mapping={
                "data": '["planted.run", "text", ["a"], {"b": 1}]',
                "timeout": -1,
                "retries_left": 9,
                "repeats_left": 9,
                "dependency_ids": '["other"]',
                "webhooks": '[{"url": "http://127.0.0.1:1/", "job_status": "finished"}]',
                **{f"{kind}_callback_name": "planted.run" for kind in ("success", "failure", "stopped")},
            },
        )
        job = queue.fetch_job(job_id)

    call = (job.func_name, job.instance, list(job.args), job.kwargs, job.timeout)
    assert call == ("workers.control.start_next", None, [7], {}, None)
    assert not any([job.success_callback, job.failure_callback, job.stopped_callback, job.webhooks])
    assert not any([job.retries_left, job.repeats_left, job.dependency])


@pytest.mark.scenario
@pytest.mark.full
@pytest.mark.parametrize("name", QUEUES)
def test_a_worker_runs_no_code_that_a_job_names(tmp_path, name):
    (tmp_path / "planted.py").write_text(PLANTED)
    callbacks = {f"on_{kind}": Callback("planted.run") for kind in ("success", "failure", "stopped")}
    own = "workers.control.start_next"
    with (
        private_redis() as (redis, socket),
        Hub(f"http://127.0.0.1:{free_port()}/webhook") as hub,
        ScriptedModel() as model,
    ):
        queue = Queue(name, connection=redis, serializer=JSONSerializer)
        queue.enqueue("planted.run")
        queue.enqueue("planted.run", job_id="1_a", retry=Retry(2))
        parent = queue.enqueue(own, 2, job_id="2_a", **callbacks)
        queue.enqueue("planted.run", job_id="3_a", depends_on=parent)
        queue.enqueue(own, "too", "many", job_id="4_a", **callbacks)
        pickled = queue.enqueue(own, 5, job_id="5_a")
        redis.hset(pickled.key, mapping=dict.fromkeys(["data", "meta", "result"], pickle.dumps(Pickled())))
        # A worker that starts calls back the jobs of those that died.
        abandoned = queue.create_job(own, (6,), job_id="6_a", status=JobStatus.STARTED, **callbacks)
        abandoned.save()
        redis.zadd(queue.started_job_registry.key, {"6_a:lost": 1})
        redis.rpush(queue.key, "not an id")
        last = queue.enqueue(own, 7, job_id="7_a", result_ttl=0)

        env = environment(tmp_path, **hub.env, **model.env(), JKZ_REDIS_URL=f"unix://{socket}")
        env["PYTHONPATH"] = f"{env.get('PYTHONPATH', '')}:{tmp_path}"
        with subprocess.Popen([*JKZ, "worker", name], env=env, cwd=tmp_path) as worker:
            try:
                eventually(lambda: worker.poll() is not None or not redis.exists(last.key, queue.key))
                assert not (tmp_path / "ran").exists()
                assert worker.poll() is None
            finally:
                worker.terminate()
