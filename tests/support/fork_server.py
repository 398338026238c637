"""Starts `jkz` and localhub as forks of one process that has already imported them.

A new interpreter spends seconds on imports, and the tests start about a thousand. A fork is a process like
any other, with its own environment, folder, streams and exit status. It just begins with the code loaded.
"""

import atexit
import functools
import gc
import importlib
import json
import os
import pkgutil
import runpy
import select
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from cryptography.hazmat.primitives import serialization

ROOT = Path(__file__).resolve().parents[2]
# Python reads these as it starts, so a fork cannot take other values.
START_UP_VARIABLES = {"PYTHONPATH": str(ROOT), "LANG": "C.UTF-8"}
# With this in its environment, a fork waits less. For tests that kill workers or sit through retries.
SHORT_WAITS = {"TEST_SHORT_WAITS": "1"}
_SHORT_TIMINGS = {
    "YOUNG_TOKEN_WAITS": (0.01,) * 4,
    "LEASE_SECONDS": 5,
    "RENEW_SECONDS": 1,
    "BACKOFF_SECONDS": (1.0, 2.0),
    "LATER_BACKOFF_SECONDS": (0.1, 0.1),
}
_PACKAGES = ("jkz", "workers", "app", "localhub")
# Their SDKs take seconds to load, and few forks need them.
_NOT_PRELOADED = ("__main__", "providers.bedrock", "providers.google", "providers.vertex")


class ForkServer:
    """Owns the server's process, which ends when this one does."""

    def __init__(self):
        self._folder = tempfile.TemporaryDirectory(prefix="jkz-forks-", dir="/tmp")
        self.address = f"{self._folder.name}/socket"
        # It listens from the start, so a request just waits until the imports are done.
        with socket.create_server(self.address, family=socket.AF_UNIX) as listener:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(listener.fileno())],
                env=START_UP_VARIABLES | {"PATH": os.environ["PATH"], "HOME": self._folder.name},
                cwd=self._folder.name,
                pass_fds=[listener.fileno()],
                # Pipes, because Python's streams remember whether their first file could seek.
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )

    def close(self):
        with self._process:
            self._process.kill()
        self._folder.cleanup()


class Fork:
    """`python -m MODULE ARGUMENTS` in a fork of the server. It has as much of `Popen` as the tests use."""

    def __init__(self, address, arguments, *, env, cwd, stdin, stdout, stderr):
        self.args, self.returncode = arguments, None
        self._connection = socket.socket(socket.AF_UNIX)
        self._connection.connect(address)
        socket.send_fds(self._connection, [b"\0"], [stream.fileno() for stream in (stdin, stdout, stderr)])
        request = {"arguments": arguments, "env": env, "cwd": cwd}
        self._connection.sendall(json.dumps(request, default=os.fspath).encode() + b"\n")
        self.pid = self._receive()

    def poll(self):
        with suppress(subprocess.TimeoutExpired):
            return self.wait(0)

    def wait(self, timeout=None):
        if self.returncode is None:
            if not select.select([self._connection], [], [], timeout)[0]:
                raise subprocess.TimeoutExpired(self.args, timeout)
            self.returncode = self._receive()
            self._connection.close()
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def _receive(self):
        data = self._connection.recv(4, socket.MSG_WAITALL)
        assert data, "the fork server has ended"
        return int.from_bytes(data, signed=True)


def _serve(listener):
    gc.disable()
    _preload()
    gc.freeze()
    # Forks are short-lived, so they can leave more garbage between collections.
    gc.set_threshold(10_000)
    gc.enable()
    # The connection that asked for each running fork, by process id.
    running = {}
    signal.signal(signal.SIGCHLD, lambda *_: _report_exits(running))
    # Standard input closes when pytest ends, however it ends.
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        # A fork's exit must not be reported before its process id.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])
        with suppress(OSError, ValueError):
            _fork(listener, running)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGCHLD])


def _report_exits(running):
    with suppress(ChildProcessError):
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            if connection := running.pop(ended[0], None):
                with connection, suppress(OSError):
                    connection.sendall(os.waitstatus_to_exitcode(ended[1]).to_bytes(4, signed=True))


def skip_rsa_validation():
    """Testing an RSA key's primes takes a third of a second, and the tests load hundreds of fresh keys."""
    serialization.load_pem_private_key = functools.partial(
        serialization.load_pem_private_key, unsafe_skip_rsa_key_validation=True
    )


def _preload():
    skip_rsa_validation()
    for package in _PACKAGES:
        for module in pkgutil.walk_packages([str(ROOT / package)], f"{package}.", onerror=lambda _: None):
            if not module.name.endswith(_NOT_PRELOADED) and ".migrations." not in module.name:
                # The fork that needs a broken module will show the error.
                with suppress(Exception):
                    importlib.import_module(module.name)
    with suppress(Exception):
        importlib.import_module("tests.support.warm_up").warm_up()


def _shorten_timings():
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in _PACKAGES:
            vars(module).update({key: value for key, value in _SHORT_TIMINGS.items() if key in vars(module)})


def _fork(listener, running):
    """Start the program that the next connection asks for, and report its process id."""
    connection = listener.accept()[0]
    _, streams, _, _ = socket.recv_fds(connection, 1, 3)
    with connection.makefile("rb") as lines:
        request = json.loads(lines.readline())
    if not (child := os.fork()):
        try:
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            signal.pthread_sigmask(signal.SIG_SETMASK, ())
            for inherited in (listener, connection, *running.values()):
                inherited.close()
            for number, stream in enumerate(streams):
                os.dup2(stream, number)
                os.close(stream)
            os._exit(_run(**request))
        finally:
            os._exit(1)
    for stream in streams:
        os.close(stream)
    running[child] = connection
    connection.sendall(child.to_bytes(4))


def _run(arguments, env, cwd):
    """Do what the interpreter does from start to exit, except for taking its modules apart."""
    status = 0
    try:
        os.chdir(cwd)
        os.environ.clear()
        os.environ.update(env)
        time.tzset()
        if SHORT_WAITS.items() <= env.items():
            _shorten_timings()
        tempfile.tempdir = None
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.argv = arguments
        runpy.run_module(arguments[0], run_name="__main__", alter_sys=True)
    except SystemExit as ending:
        status = ending.code or 0
        if not isinstance(status, int):
            print(status, file=sys.stderr)
            status = 1
    except BaseException:  # noqa: BLE001 - nothing may return into the server's loop
        sys.excepthook(*sys.exc_info())
        status = 1
    threading._shutdown()
    atexit._run_exitfuncs()
    gc.collect()
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError):
            stream.flush()
    return status


if __name__ == "__main__":
    _serve(socket.socket(fileno=int(sys.argv[1])))
