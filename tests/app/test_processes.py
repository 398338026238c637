import subprocess
import sys

from jkz.core.settings import load_settings
from jkz.db.database import open_database
from jkz.db.upgrade import read_schema
from tests.support.processes import environment

STOPPED_IN_A_FINALIZER = """
import signal, time
from app.processes import until_stopped

class Finalized:
    def __del__(self):
        signal.raise_signal(signal.SIGTERM)

with until_stopped():
    Finalized()
    time.sleep(100)
    print("never stopped")
"""
PREPARED = """
import sys
from app.commands.server import _prepare_to_serve

_prepare_to_serve()
print("alembic" in sys.modules)
"""


def test_a_stop_signal_is_not_lost_where_python_drops_exceptions(tmp_path):
    command = [sys.executable, "-c", STOPPED_IN_A_FINALIZER]
    result = subprocess.run(command, env=environment(tmp_path), capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


def test_the_server_migrates_without_keeping_alembic_in_memory(tmp_path):
    env = environment(tmp_path)
    result = subprocess.run([sys.executable, "-c", PREPARED], env=env, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "False\n"), result.stderr
    engine = open_database(load_settings(env))
    with engine.connect() as connection:
        assert read_schema(connection).state == "current"
    engine.dispose()
