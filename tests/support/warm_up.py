"""Fills the caches that libraries build on first use, so that the fork server's forks need not each do it."""

import functools
import logging
import tempfile
import time
from importlib import import_module
from importlib.resources import files
from pathlib import Path

import structlog
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id
from werkzeug.routing import Rule

from app import processes
from jkz.admin import passphrase
from jkz.core.settings import load_settings
from jkz.db import database
from jkz.db.calls import finish_abandoned_calls
from jkz.db.deliveries import DeliveryWriter
from jkz.db.jobs import due_jobs
from jkz.db.subjects import due_repositories, due_subjects
from jkz.db.upgrade import migrate
from jkz.domain.subject import Subject
from jkz.github.client import GitHub
from jkz.github.credentials import load_credentials
from jkz.github.events import Payload, read_event
from jkz.github.rate_limits import QuotaReserve, Window
from jkz.observe.retention import prune_rows
from jkz.reconcile.loop import reconcile
from jkz.reconcile.rate_limits import SharedRateLimiter
from localhub.graph.endpoint import _prepare
from tests.support.answers import CART, FIXED, play_along
from tests.support.attempts import attempt_job
from tests.support.databases import share_compiled_sql
from tests.support.hub import Hub
from tests.support.model import ScriptedModel
from tests.support.processes import environment
from workers.queues import catch_up

_IMPORTED_LATE = (
    "gunicorn.glogging",
    "gunicorn.workers.gthread",
    "psycopg",
    "sqlalchemy.dialects.postgresql",
)


def warm_up():
    for name in _IMPORTED_LATE:
        import_module(name)
    for query in (files("jkz.github") / "queries").iterdir():
        _prepare(query.read_text())
    share_compiled_sql()
    _compile_url_builders_lazily()
    # A server trims its heap before each fork. That is slow here, where the heap holds every library.
    processes.return_free_memory = lambda: None
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.CRITICAL))
    try:
        with (
            tempfile.TemporaryDirectory() as folder,
            Hub("http://127.0.0.1:1/") as hub,
            ScriptedModel() as model,
        ):
            play_along(model)
            _review(hub, load_settings(environment(Path(folder), **hub.env, **model.env())))
    finally:
        structlog.reset_defaults()
    _make_first_key()
    _hash_passphrases_cheaply()


def _compile_url_builders_lazily():
    """Werkzeug compiles two functions for each route as an app is made. Few of them are ever called."""
    compile_builder = Rule._compile_builder

    def lazily(rule, append_unknown):
        compiled = functools.cache(lambda: compile_builder(rule, append_unknown))
        return lambda *arguments, **values: compiled()(*arguments, **values)

    Rule._compile_builder = lazily


def _make_first_key():
    """Finding primes is half of localhub's start. So the first App of every fork has the same key."""
    generate = rsa.generate_private_key
    ready = [generate(public_exponent=65537, key_size=2048)]
    rsa.generate_private_key = lambda **options: ready.pop() if ready else generate(**options)


def _hash_passphrases_cheaply():
    """Argon2 stores its cost in the hash, so a cheap hash is also cheap to check."""

    def cheap(**options):
        return Argon2id(**options | {"iterations": 1, "memory_cost": 64})

    cheap.verify_phc_encoded = Argon2id.verify_phc_encoded
    passphrase.Argon2id = cheap


def _review(hub, settings):
    """Take one pull request from its webhook to an approval, in this process."""
    migrate(settings)
    engine, credentials = database.open_database(settings), load_credentials(settings)
    github = GitHub(credentials, SharedRateLimiter(engine, [Window(60, 1000)]), QuotaReserve())

    def receive():
        last = hub.deliveries()[-1]
        payload = Payload.model_validate(last["payload"])
        event = read_event(last["guid"], last["event"], payload, credentials.app_id, time.time())
        return next(subject for subject in DeliveryWriter(engine).store(event) if subject.number)

    hub.drop_deliveries()
    hub.push("change", {CART: FIXED})
    number = hub.open_pull("change")
    reconcile(engine, github, settings, subject := receive())
    with engine.connect() as connection:
        [job] = due_jobs(connection, subject.repository_id, limit=1)
    attempt_job(engine, github, settings, job)
    reconcile(engine, github, settings, subject)
    hub.comment(number, "/jkz approve", by="admin")
    reconcile(engine, github, settings, receive())
    _start_working(engine, github, settings)
    engine.dispose()


def _start_working(engine, github, settings):
    """Do what a control worker does as it starts."""
    catch_up(engine, settings)
    finish_abandoned_calls(engine)
    prune_rows(engine, settings.keep_days, time.time())
    for _ in range(2):
        with engine.connect() as connection:
            due = [key for each in due_repositories(connection) for key in due_subjects(connection, each)]
        for key in due:
            reconcile(engine, github, settings, Subject.of(key))
