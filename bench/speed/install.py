"""PR-Agent's own Python environment."""

import shutil
import subprocess
import sys
from pathlib import Path

from bench.speed.errors import BenchError

VERSION = "0.49.0"
FOLDER = Path(__file__).resolve().parents[2] / ".cache" / f"pr-agent-{VERSION}"
PYTHON = FOLDER / "bin" / "python"
# litellm ships the tables that tiktoken would download.
TOKENIZERS = FOLDER / "lib/python3.12/site-packages/litellm/litellm_core_utils/tokenizers"


def install(python: str) -> None:
    """Once. A half-finished environment has no stamp, and is made again."""
    stamp = FOLDER / "installed"
    if stamp.exists():
        return
    check = "import sys; sys.exit(sys.version_info[:2] != (3, 12))"
    if not shutil.which(python) or subprocess.run([python, "-c", check], capture_output=True).returncode:
        raise BenchError(f"PR-Agent needs Python 3.12, and {python} is not that. Name one with --python.")
    print(f"Installing PR-Agent {VERSION} into {FOLDER}", file=sys.stderr)
    for command in (
        [python, "-m", "venv", "--clear", str(FOLDER)],
        [str(PYTHON), "-m", "pip", "install", "--quiet", f"pr-agent[github]=={VERSION}"],
    ):
        if (done := subprocess.run(command, capture_output=True, text=True)).returncode:
            raise BenchError(f"Could not install PR-Agent:\n{done.stderr[-2000:]}")
    stamp.touch()
