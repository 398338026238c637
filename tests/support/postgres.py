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


@contextmanager
def postgres_server():
    """Yields a function that makes an empty database and returns its URL."""
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if initdb is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL's initdb is not installed")
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    port = free_port()
    with tempfile.TemporaryDirectory(prefix="jkz-pg-", dir="/tmp") as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [Path(initdb).resolve().with_name(program), "-D", f"{folder}/data", *arguments]
            env = {"PATH": os.environ["PATH"]}
            subprocess.run(command, user=user, cwd=folder, env=env, check=True, stdout=subprocess.DEVNULL)

        def new_database():
            name = f"jkz_{uuid.uuid4().hex}"
            with psycopg.connect(
                f"postgresql://jkz@127.0.0.1:{port}/postgres", autocommit=True
            ) as connection:
                connection.execute(f"CREATE DATABASE {name}")
            return f"postgresql://jkz@127.0.0.1:{port}/{name}"

        run("initdb", "--username=jkz", "--auth=trust", "--encoding=UTF8", "--no-sync")
        run("pg_ctl", "-l", f"{folder}/log", "-o", f"-h 127.0.0.1 -p {port} -k {folder} -F", "start")
        try:
            yield new_database
        finally:
            run("pg_ctl", "-m", "immediate", "stop")
