import subprocess
import sys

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


def test_a_stop_signal_is_not_lost_where_python_drops_exceptions(tmp_path):
    command = [sys.executable, "-c", STOPPED_IN_A_FINALIZER]
    result = subprocess.run(command, env=environment(tmp_path), capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
