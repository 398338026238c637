"""The functions that the queues name."""

import os
from dataclasses import dataclass
from functools import cache

from sqlalchemy import Engine

from jkz.attempt import attempt_round
from jkz.github.client import GitHub
from jkz.github.credentials import load_credentials
from jkz.reconcile.loop import reconcile
from jkz.settings import Settings, load_settings
from jkz.store.database import open_database
from jkz.store.subjects import Subject
from workers.queues import Queues, connect


@dataclass(frozen=True)
class Runtime:
    settings: Settings
    engine: Engine
    github: GitHub
    queues: Queues


@cache
def runtime() -> Runtime:
    """RQ calls a job by name, so this is how it gets what it needs. Nothing connects until it is used."""
    settings = load_settings(os.environ)
    return Runtime(
        settings, open_database(settings), GitHub(load_credentials(settings)), Queues(connect(settings))
    )


def look(key: str) -> None:
    process = runtime()
    woken = reconcile(process.engine, process.github, process.settings, Subject.of(key))
    process.queues.wake("agents", woken.rounds)
    process.queues.wake("control", [subject.key for subject in woken.subjects])


def attempt(round_id: str) -> None:
    process = runtime()
    if subject := attempt_round(process.engine, process.github, process.settings, round_id):
        process.queues.wake("control", [subject.key])
