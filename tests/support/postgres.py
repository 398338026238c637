"""A throwaway PostgreSQL server on loopback."""

import os
import shutil
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

from tests.support.processes import free_port

_SETTINGS = (
    # Enough for the full pools of the chaos run's six processes.
    "max_connections=220",
    # It would visit the database of every finished test each minute.
    "autovacuum=off",
    # Only a loss of power can tear a page.
    "full_page_writes=off",
    # Without statistics, the planner can take a query on an empty table for one worth compiling.
    "jit=off",
)


class Postgres:
    def __init__(self, initdb, folder, user):
        self._initdb, self._folder, self._user, self._port = Path(initdb).resolve(), folder, user, free_port()
        self._is_up = False
        self._run("initdb", "--username=jkz", "--auth=trust", "--encoding=UTF8", "--no-sync")

    def __call__(self):
        """Make an empty database and return its URL."""
        name, server = f"jkz_{uuid.uuid4().hex}", f"postgresql://jkz@127.0.0.1:{self._port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k {self._folder} -F"
        options += "".join(f" -c {setting}" for setting in _SETTINGS)
        self._is_up = True
        self._run("pg_ctl", "-l", f"{self._folder}/log", "-o", options, "start")

    def stop(self, mode="immediate"):
        if self._is_up:
            self._run("pg_ctl", "-m", mode, "stop")
            self._is_up = False

    def _run(self, program, *arguments):
        command = [self._initdb.with_name(program), "-D", f"{self._folder}/data", *arguments]
        env = {"PATH": os.environ["PATH"]}
        subprocess.run(
            command, user=self._user, cwd=self._folder, env=env, check=True, stdout=subprocess.DEVNULL
        )


@contextmanager
def postgres_server():
    """Yields a running `Postgres`."""
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if initdb is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL's initdb is not installed")
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="jkz-pg-", dir="/tmp") as folder:
        if user:
            shutil.chown(folder, user)
        server = Postgres(initdb, folder, user)
        server.start()
        try:
            yield server
        finally:
            server.stop()
