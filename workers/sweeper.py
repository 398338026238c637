"""Enqueueing whatever SQL says is due and nobody is working on."""

import time
from typing import NoReturn

import structlog
from sqlalchemy import Engine

from jkz.store.rounds import due_rounds
from jkz.store.subjects import Subject, due_subjects, is_resting, mark
from workers.queues import QueueName, Queues

INTERVAL_SECONDS = 2.0
log = structlog.get_logger()


def sweep(engine: Engine, queues: Queues, compare_after: float) -> None:
    """`compare_after` is how long since the last comparison with GitHub makes another due."""
    with engine.begin() as connection:
        if is_resting(connection, Subject(), compare_after):
            mark(connection, Subject())
        due: dict[QueueName, list[str]] = {
            "control": due_subjects(connection),
            "agents": due_rounds(connection),
        }
    for name, ids in due.items():
        waiting = queues.waiting(name) if ids else set()
        queues.wake(name, [id_ for id_ in ids if id_ not in waiting])


def sweep_forever(engine: Engine, queues: Queues, compare_after: float) -> NoReturn:
    while True:
        try:
            # From here too, since a worker busy with a slow GitHub sends no heartbeat.
            queues.report_alive("control")
            sweep(engine, queues, compare_after)
        except Exception as error:  # noqa: BLE001 - nothing else brings lost work back, so this must not end
            log.warning("sweep failed", reason=str(error).partition("\n")[0])
        time.sleep(INTERVAL_SECONDS)
