"""`jkz serve`, `jkz web` and `jkz worker`."""

import os

import structlog

from app.redis_server import await_redis
from jkz.agents.backend import NoBackendError
from jkz.agents.routing import ROLES, route_for
from jkz.github.credentials import Credentials, load_credentials
from jkz.logs import configure_logs
from jkz.settings import Settings, load_settings
from jkz.store.database import migrate
from workers.queues import QueueName

log = structlog.get_logger()


def serve() -> None:
    from app.supervisor import supervise

    settings, _ = _prepare()
    _check_models(settings)
    supervise(settings)


def web() -> None:
    from app.web import run_web

    run_web(*_prepare())


def worker(queue: QueueName) -> None:
    from workers.worker import run_worker

    settings, _ = _prepare()
    await_redis(settings, 5)
    run_worker(queue)


def _prepare() -> tuple[Settings, Credentials]:
    settings = load_settings(os.environ)
    credentials = load_credentials(settings)
    configure_logs(settings.log_level)
    migrate(settings)
    return settings, credentials


def _check_models(settings: Settings) -> None:
    """A malformed setting stops the start. A missing model does not: agents may be off."""
    try:
        for role in ROLES:
            route_for(role, settings.variables)
    except NoBackendError as error:
        log.warning("reviews with agents will fail", reason=str(error))
