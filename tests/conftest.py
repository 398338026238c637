import functools
import gc
import logging
import sys
import threading
import time

import pytest
import structlog
from hypothesis import settings

from jkz.core import logs
from jkz.core.masking import Secrets
from tests.support.answers import play_along
from tests.support.databases import share_compiled_sql
from tests.support.fork_server import ForkServer, skip_rsa_validation
from tests.support.model import ScriptedModel
from tests.support.postgres import postgres_server
from tests.support.processes import use_fork_server, use_long_time_slices

FORK_SERVER = pytest.StashKey()

skip_rsa_validation()
share_compiled_sql()

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.register_profile("thorough", max_examples=10_000, derandomize=False, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--specs", action="store_true", help="check every scenario's calls against GitHub's specs"
    )


def pytest_configure(config):
    use_long_time_slices()

    @functools.cache
    def fork_server_address():
        """One server serves all of xdist's workers. Without xdist, it starts when a test first needs it."""
        if hasattr(config, "workerinput"):
            return config.workerinput["fork_server"]
        server = ForkServer()
        config.add_cleanup(server.close)
        return server.address

    config.stash[FORK_SERVER] = fork_server_address
    use_fork_server(fork_server_address)


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node):
    node.workerinput["fork_server"] = node.config.stash[FORK_SERVER]()


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is imported stays until the end, so the garbage collector need never walk it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        # Tests import the vendors' SDKs later still, and each full pass would walk those.
        gc.set_threshold(10_000)
        gc.enable()


def pytest_collection_modifyitems(items):
    """Quick tests come last, so that the workers finish together."""
    items.sort(key=lambda item: [not item.get_closest_marker(name) for name in ("long", "full")])


@pytest.hookimpl(tryfirst=True)
def pytest_sessionfinish():
    """pytest and Python each collect garbage as they end, which takes seconds with every library loaded."""
    gc.freeze()


def pytest_runtest_logfinish():
    """Forget a test's secrets. Each new one recompiles a pattern of all that the process has seen."""
    logs._secrets = Secrets()


@pytest.fixture(scope="session")
def new_postgres():
    with postgres_server() as new_database:
        yield new_database


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.full)])
def database_settings(request):
    """The settings for an empty database of each kind."""
    if request.param == "sqlite":
        return {}
    return {"JKZ_DATABASE_URL": request.getfixturevalue("new_postgres")()}


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The waits between a local run's tries, recorded instead of slept."""
    waited = []
    monkeypatch.setattr("jkz.llm.backend.sleep", lambda seconds, _heartbeat: waited.append(seconds))
    monkeypatch.setattr("jkz.llm.backend.LocalRecorder.now", lambda _: time.monotonic() + sum(waited))
    return waited


@pytest.fixture(autouse=True)
def _restore_logging():
    """A command that runs in this process points the log at a stream, which is closed when its test ends."""
    hooks = (sys.excepthook, sys.unraisablehook, threading.excepthook, logging.raiseExceptions)
    root = (logging.root.level, [*logging.root.handlers])
    yield
    if structlog.is_configured():
        structlog.reset_defaults()
        logging.captureWarnings(False)
        sys.excepthook, sys.unraisablehook, threading.excepthook, logging.raiseExceptions = hooks
        logging.root.level, logging.root.handlers = root


@pytest.fixture
def model():
    with ScriptedModel() as scripted:
        play_along(scripted)
        yield scripted
