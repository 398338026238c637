"""Counting a request's tokens with PR-Agent's own tokenizer."""

import json
import subprocess

from bench.speed.install import PYTHON, TOKENIZERS
from tests.support.model import Request

_COUNT = "import sys, tiktoken; print(len(tiktoken.get_encoding('o200k_base').encode(sys.stdin.read())))"


def count_tokens(request: Request) -> int:
    """The messages, and the tools and the answer's schema as JSON, since those are paid for too."""
    offered = [request.body[part] for part in ("tools", "response_format") if part in request.body]
    text = "\n".join([request.text, *(json.dumps(part, separators=(",", ":")) for part in offered)])
    env = {"TIKTOKEN_CACHE_DIR": str(TOKENIZERS), "PYTHONUTF8": "1"}
    return int(subprocess.check_output([PYTHON, "-c", _COUNT], input=text.encode(), env=env))
