"""`jkz serve`: Redis, the receiver and both workers, restarted when they die and stopped together."""

import fcntl
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import quote

import structlog

from app.processes import module_command, start, stop, until_stopped
from app.redis_server import await_redis, server_command
from app.web import address, listen
from jkz.errors import SettingsError
from jkz.settings import Settings, make_home
from workers.queues import QUEUES, private_socket

# The shortest limit on a socket's path among the systems that jkz runs on.
_MAX_SOCKET_PATH = 100
_RESTART_SECONDS = 1.0
log = structlog.get_logger()


class _Group:
    def __init__(self, commands: Mapping[str, list[str]], env: Mapping[str, str]) -> None:
        self._commands = commands
        self._env = env
        self._running: dict[str, subprocess.Popen[str]] = {}

    def keep_running(self) -> None:
        for name, command in self._commands.items():
            if process := self._running.get(name):
                if process.poll() is None:
                    continue
                log.warning("restarting", process=name, status=process.returncode)
                stop([process])
            self._running[name] = start(command, self._env, stdout=subprocess.DEVNULL)

    def stop(self) -> None:
        stop(list(self._running.values()))


def supervise(settings: Settings) -> None:
    with until_stopped(), ExitStack() as stack:
        stack.enter_context(_sole_server(settings))
        listen(settings).close()
        groups = []
        if settings.redis_url is None:
            socket = private_socket(settings)
            if len(os.fsencode(socket)) > _MAX_SOCKET_PATH:
                socket = Path(
                    stack.enter_context(tempfile.TemporaryDirectory(prefix="jkz-", dir="/tmp")), socket.name
                )
            settings = settings.model_copy(update={"redis_url": f"unix://{quote(str(socket))}"})
            groups.append(_Group({"redis": server_command(socket)}, os.environ))
            stack.callback(groups[0].stop)
            groups[0].keep_running()
        await_redis(settings, 5)

        commands = {"web": module_command("app", "web")} | {
            q: module_command("app", "worker", q) for q in QUEUES
        }
        groups.append(_Group(commands, os.environ | {"JKZ_REDIS_URL": settings.redis_url or ""}))
        stack.callback(groups[-1].stop)
        public = settings.public_url or f"http://{address(settings)}"
        log.info("serving", webhook=f"{public}/webhook", home=str(settings.home))
        while True:
            for group in groups:
                group.keep_running()
            time.sleep(_RESTART_SECONDS)


@contextmanager
def _sole_server(settings: Settings) -> Iterator[None]:
    with (make_home(settings) / "serve.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise SettingsError(f"Another `jkz serve` is using {settings.home} (JKZ_HOME).") from None
        yield
