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
from sqlalchemy.dialects.sqlite.base import SQLiteDialect
from werkzeug.routing import Rule

from jkz.core.settings import load_settings
from jkz.db import database
from jkz.db.deliveries import DeliveryWriter
from jkz.db.jobs import due_jobs
from jkz.db.upgrade import migrate
from jkz.github.client import GitHub
from jkz.github.credentials import load_credentials
from jkz.github.events import Payload, read_event
from jkz.github.rate_limits import QuotaReserve, Window
from jkz.reconcile.loop import reconcile
from jkz.reconcile.rate_limits import SharedRateLimiter
from localhub.graph.endpoint import _prepare
from tests.support.answers import CART, FIXED, play_along
from tests.support.attempts import attempt_job
from tests.support.hub import Hub
from tests.support.model import ScriptedModel
from tests.support.processes import environment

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
    _share_compiled_sql()
    _compile_url_builders_lazily()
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


def _share_compiled_sql():
    """SQLAlchemy keeps compiled statements for each engine and dialect object. Every fork has new ones."""
    SQLiteDialect.__eq__ = lambda one, other: type(one) is type(other)
    SQLiteDialect.__hash__ = lambda dialect: hash(type(dialect))
    options = {"compiled_cache": {}}
    database.create_engine = functools.partial(database.create_engine, execution_options=options)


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
    engine.dispose()
