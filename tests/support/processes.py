"""Running the real `jkz` command in an environment built from scratch."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parents[2]
JKZ = [sys.executable, "-P", "-m", "app"]


def environment(folder, **variables):
    scratch = {"HOME": str(folder), "JKZ_HOME": str(folder / "jkz-home")}
    return {"PATH": os.environ["PATH"], "PYTHONPATH": str(ROOT), "LANG": "C.UTF-8", **scratch, **variables}


def run_jkz(*arguments, env, cwd=None, stdin=""):
    result = subprocess.run(
        [*JKZ, *map(str, arguments)],
        env=env,
        cwd=cwd or env["HOME"],
        input=stdin,
        capture_output=True,
        text=True,
        timeout=150,
    )
    assert "Traceback" not in result.stderr, result.stderr
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(probe, what="the expected state", seconds=60):
    """The first truthy result of `probe`. The limit only ends a test that hangs."""
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        assert time.monotonic() < deadline, f"never saw {what() if callable(what) else what}"
        time.sleep(0.05)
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
