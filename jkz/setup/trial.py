"""A test call to a model. It runs in a child process, since the libraries would double the caller's size."""

import json
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import asdict

from jkz.agents.backend import ModelError
from jkz.agents.routing import Route
from jkz.validation import InvalidError, parse_json

# Someone is waiting for the page, perhaps through a proxy that gives up after 100 s.
_STALL_SECONDS = 60.0
_TOTAL_SECONDS = 90
_SCHEMA = {
    "type": "object",
    "properties": {"ready": {"type": "boolean"}},
    "required": ["ready"],
    "additionalProperties": False,
}


def try_model(route: Route, stall_seconds: float, environ: Mapping[str, str]) -> bool:
    """Whether the answer had the form that was asked for. Raises ModelError if there was none."""
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            # The key goes through a pipe, where other users cannot see it.
            input=json.dumps([asdict(route), min(stall_seconds, _STALL_SECONDS)]),
            env=environ,
            capture_output=True,
            text=True,
            timeout=_TOTAL_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise ModelError(f"The model gave no answer within {_TOTAL_SECONDS} s.") from None
    if child.returncode:
        raise ModelError(f"The test call ended with status {child.returncode}. Run `jkz health`.")
    outcome = json.loads(child.stdout)
    if "failure" in outcome:
        raise ModelError(outcome["failure"])
    try:
        return bool(parse_json(outcome["answer"]) == {"ready": True})
    except InvalidError:
        return False


def _call(route: Route, stall_seconds: float) -> dict[str, str]:
    from jkz.agents.http import open_conversation

    try:
        with open_conversation(
            route, "This is a test of the connection.", _SCHEMA, (), stall_seconds
        ) as talk:
            answer = talk.ask("Answer with `ready` set to true.")
    except ModelError as error:
        return {"failure": str(error)}
    return {"answer": answer} if answer.strip() else {"failure": "The model's answer was empty."}


if __name__ == "__main__":
    fields, seconds = json.load(sys.stdin)
    print(json.dumps(_call(Route(**fields), seconds)))
