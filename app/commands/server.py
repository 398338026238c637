"""`jkz serve`, `web`, `worker`, `setup` and `service`."""

import importlib
import os
import sys
import webbrowser
from contextlib import suppress
from typing import Annotated

import structlog
from typer import Argument, Option

from app.pages.setup_link import LINK_TERMS, SetupLink, find_setup_link
from app.processes import Fork, await_redis, module_command
from app.supervisor import supervise
from app.terminal import printable, say
from app.web import run_web
from jkz.admin.service import Host, install_service, uninstall_service
from jkz.admin.setup.files import LiveSettings
from jkz.core.errors import NoBackendError
from jkz.core.logs import configure_logs, hide_in_logs
from jkz.core.masking import secrets_in
from jkz.core.roles import REQUIRED_ROLES
from jkz.core.routing import routes_for
from jkz.core.settings import Settings, load_settings
from jkz.db.upgrade import migrate
from jkz.github.credentials import load_credentials
from workers.libc import share_one_heap
from workers.queues import QueueName

log = structlog.get_logger()


def serve() -> None:
    """Run everything on this machine: the receiver, Redis and the workers."""
    supervise(_prepare_to_serve())


def web() -> None:
    """Run the webhook receiver alone."""
    live = LiveSettings(os.environ)
    _prepare(live.settings())
    run_web(live)


def worker(queue: Annotated[QueueName, Argument(metavar="control|agents")]) -> None:
    """Run one worker: control talks to GitHub, agents to the models."""
    settings = load_settings(os.environ)
    load_credentials(settings)
    _prepare(settings)
    await_redis(settings, 5)
    importlib.import_module(f"workers.{queue}").run_worker()


def _prepare_to_serve() -> LiveSettings:
    """A malformed model setting is fatal. A missing one is not, since agents may be off."""
    live = LiveSettings(os.environ)
    settings = live.settings()
    _migrate_in_fork(settings)
    _prepare(settings)
    try:
        for role in REQUIRED_ROLES:
            routes_for(role, settings.variables)
    except NoBackendError as error:
        if live.credentials():
            log.warning("reviews with agents will fail", reason=str(error))
    return live


def _migrate_in_fork(settings: Settings) -> None:
    """The memory that Alembic takes ends with the fork. If it fails, `_prepare` retries and reports why."""

    def attempt() -> None:
        with suppress(Exception):
            migrate(settings)

    Fork(attempt, {}, "migrating").wait()


def _prepare(settings: Settings) -> None:
    share_one_heap()
    configure_logs(settings.log_level, settings.log_format)
    hide_in_logs(secrets_in(settings))
    migrate(settings)


def setup(
    browser: Annotated[bool, Option(help="Open the page in a browser.")] = True,
) -> None:
    """Register the GitHub App and choose a model, in the browser."""

    def show(setup_link: SetupLink) -> None:
        say(f"This link opens the setup pages {LINK_TERMS}. `jkz setup` prints another.")
        print(setup_link.new_link(), flush=True)
        if browser and _has_desktop():
            # A link works once, so make a second one and leave the printed one usable.
            webbrowser.open(setup_link.new_link())

    if running := find_setup_link(load_settings(os.environ)):
        show(running)
    else:
        say("Starting jkz. It goes on serving after setup, until Ctrl-C.")
        supervise(_prepare_to_serve(), show)


def _has_desktop() -> bool:
    """Without a desktop, `webbrowser` would start a text browser in this terminal."""
    local_mac = sys.platform == "darwin" and "SSH_CONNECTION" not in os.environ
    return sys.stdout.isatty() and bool(local_mac or os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY"))


def install_here() -> None:
    """Start jkz now, and whenever the machine starts."""
    install(Host(sys.platform, os.geteuid(), os.environ))


def uninstall_here() -> None:
    """Stop jkz and remove the service. The data is kept."""
    uninstall(Host(sys.platform, os.geteuid(), os.environ))


def install(host: Host) -> None:
    print(printable("\n".join(install_service(host, module_command("app", "serve")))))


def uninstall(host: Host) -> None:
    print(printable("\n".join(uninstall_service(host))))
