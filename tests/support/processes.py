"""Running the real `jkz` command in an environment built from scratch."""

import atexit
import ctypes
import os
import platform
import socket
import struct
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from tests.support.fork_server import ROOT as ROOT
from tests.support.fork_server import START_UP_VARIABLES, Fork

JKZ = [sys.executable, "-P", "-m", "app"]
# How a process finds the fork server, by process id. The benchmarks have no entry, since they measure real
# start-ups. Nor has a test's own fork: what it starts must stay in its network namespace.
_fork_servers = {}
# The number of the system call, by processor.
_SCHED_SETATTR = {"x86_64": 314, "aarch64": 274}
_SLICE_NANOSECONDS = 30_000_000


def use_fork_server(find_address):
    _fork_servers[os.getpid()] = find_address


def use_long_time_slices():
    """Ask Linux to switch less often among this process and its children, so that their caches stay warm.

    That saves several percent when the tests outnumber the cores. Python has no `sched_setattr`.
    """
    if sys.platform == "linux" and (call := _SCHED_SETATTR.get(platform.machine())):
        attributes = struct.pack("IIQiIQQQ", 48, os.SCHED_BATCH, 0, os.nice(0), 0, _SLICE_NANOSECONDS, 0, 0)
        ctypes.CDLL(None).syscall(call, 0, attributes, 0)


def environment(folder, **variables):
    scratch = {"HOME": str(folder), "JKZ_HOME": str(folder / "jkz-home")}
    return {"PATH": os.environ["PATH"], **START_UP_VARIABLES, **scratch, **variables}


def start_module(*arguments, env, cwd, stdout, stderr, stdin=None, fresh=False):
    """Start `python -m ARGUMENTS` with open files as its streams. `fresh` asks for a new interpreter."""
    arguments = [str(argument) for argument in arguments]
    start_up = {name: value for name, value in env.items() if name.startswith(("PYTHON", "LANG", "LC_"))}
    find_address = _fork_servers.get(os.getpid())
    with Path(os.devnull).open() as nothing:
        options = {"env": env, "cwd": cwd, "stdin": stdin or nothing, "stdout": stdout, "stderr": stderr}
        if fresh or find_address is None or start_up != START_UP_VARIABLES:
            return subprocess.Popen([sys.executable, "-P", "-m", *arguments], **options)
        return Fork(find_address(), arguments, **options)


def start_jkz(*arguments, env, cwd, log):
    """Start `jkz ARGUMENTS`, which appends its output to the file `log`."""
    with log.open("a") as file:
        return start_module("app", *arguments, env=env, cwd=cwd, stdout=file, stderr=file)


def run_jkz(*arguments, env, cwd=None, stdin="", fresh=False):
    with ExitStack() as stack:
        given, out, err = (stack.enter_context(tempfile.TemporaryFile("w+")) for _ in range(3))
        given.write(stdin)
        given.seek(0)
        process = start_module(
            "app",
            *arguments,
            env=env,
            cwd=cwd or env["HOME"],
            stdin=given,
            stdout=out,
            stderr=err,
            fresh=fresh,
        )
        stack.callback(process.kill)
        status = process.wait(150)
        out.seek(0)
        err.seek(0)
        result = subprocess.CompletedProcess(process.args, status, out.read(), err.read())
    assert "Traceback" not in result.stderr, result.stderr
    return result


def free_port():
    """A port that refuses connections until a server listens on it, and that no other test can be given."""
    # While it is bound, the kernel hands the port to nobody else. SO_REUSEADDR lets a server listen there.
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    atexit.register(holder.close)
    return holder.getsockname()[1]


def eventually(probe, what="the expected state", seconds=60):
    """The first truthy result of `probe`. The limit only ends a test that hangs."""
    began = time.monotonic()
    while not (result := probe()):
        waited = time.monotonic() - began
        assert waited < seconds, f"never saw {what() if callable(what) else what}"
        # A probe costs the servers work too, so a long wait polls less often.
        time.sleep(min(0.05 + waited / 8, 0.4))
    return result


def alive(processes):
    living = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                living.append(process)
    return living


def kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
