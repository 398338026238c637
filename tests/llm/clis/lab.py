"""One real CLI, its scripted vendor, and an operator with an empty home."""

import json
import os
import shutil
import time
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from jkz.core.routing import route_for
from jkz.core.settings import load_settings
from jkz.core.usage import NO_USAGE
from jkz.llm.backend import Meter, Task
from jkz.llm.cli.adapters import ADAPTERS
from jkz.llm.cli.conversation import open_cli
from jkz.llm.cli.metering import UsageTracker
from tests.support import streams
from tests.support.clis import is_offline, program
from tests.support.keys import random_text
from tests.support.model import Call
from tests.support.processes import ROOT
from tests.support.vendors import Vendors, token

MODELS = {"codex": "gpt-5.5", "claude": "claude-sonnet-5-5", "gemini": "gemini-3.8-flash"}
SCHEMA = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "type": "object",
    "properties": {"remark": {"type": "string"}},
    "required": ["remark"],
    "additionalProperties": False,
}
ANSWER = {"remark": "It holds."}
INSTRUCTIONS = "You are the Tester."
_SHORT_LIVED = "--no-opt --single-threaded --min-semi-space-size=64 --initial-old-space-size=512"


def _tune_node(link):
    """Gemini CLI ends before V8's optimizer and its threads pay off. This saves a fifth of each run."""
    # jkz would mount only the script in the sandbox, so Node itself has to be in /usr, which is always there.
    if (node := link.resolve()).is_relative_to("/usr"):
        link.unlink()
        link.write_text(f'#!/bin/sh\nexec {node} {_SHORT_LIVED} "$@"\n')
        link.chmod(0o755)


class Counter(Meter):
    def __init__(self):
        self.runs, self.estimates = [], []

    def tally(self, *arguments):
        self.runs.append(NO_USAGE)
        return UsageTracker(*arguments)

    def end(self, usage):
        # Every scripted reply has cached tokens.
        if usage.input_tokens and not usage.cache_read_tokens:
            self.estimates.append(usage)
        else:
            self.runs[-1] += usage

    @property
    def tokens(self):
        return [(run.input_tokens, run.cache_read_tokens, run.output_tokens) for run in self.runs]

    @property
    def replies(self):
        """How many scripted replies each run was charged for."""
        counts = [usage.input_tokens // streams.INPUT for usage in self.runs]
        each = (streams.INPUT, streams.CACHED, streams.OUTPUT)
        assert self.tokens == [tuple(count * tokens for tokens in each) for count in counts]
        return counts


class Lab:
    def __init__(self, cli, folder):
        self.cli, self.folder, self.program = cli, folder, program(cli)
        self.home = folder / "operator"
        self.home.mkdir()
        self.jkz_home = self.home / "jkz"
        self.key = random_text(40, seed=7)
        self.meter = Counter()
        self.vendors = Vendors(folder)
        self.vendors.default = ANSWER

    @contextmanager
    def running(self):
        """Only in the fork, whose environment it replaces."""
        assert is_offline()
        # No folder of this machine's PATH, where another copy of a CLI could be found.
        tools = self.folder / "bin"
        tools.mkdir()
        for name in ("git", "node", "bwrap"):
            if found := shutil.which(name):
                (tools / name).symlink_to(found)
        _tune_node(tools / "node")
        os.environ.clear()
        os.environ.update(
            PATH=str(tools), HOME=str(self.home), JKZ_HOME=str(self.jkz_home), PYTHONPATH=str(ROOT)
        )
        with self.vendors, patch("jkz.llm.cli.conversation.UsageTracker", self.meter.tally):
            self.set(JKZ_BACKEND=self.cli)
            self.set_own(PATH=self.program, KEY=self.key, ENDPOINT=self.vendors.url, MODEL=MODELS[self.cli])
            yield

    def set(self, **variables):
        os.environ.update({name: str(value or "") for name, value in variables.items()})

    def set_own(self, **variables):
        self.set(**{f"JKZ_{self.cli.upper()}_{name}": value for name, value in variables.items()})

    def as_the_vendor(self):
        """No endpoint is set, and the scripted server answers for the vendor's hosts, as their proxy."""
        self.set_own(ENDPOINT=None)
        self.set(HTTPS_PROXY=self.vendors.url, SSL_CERT_FILE=self.vendors.authority)

    def log_in(self, seconds=3600):
        """A dummy login in the usual place, instead of the key. Returns the file and its access token."""
        access, ends = token(seconds), int((time.time() + seconds) * 1000)
        tokens = {"access_token": access, "refresh_token": token()}
        oauth = {"accessToken": access, "refreshToken": token(), "expiresAt": ends}
        content = {
            "codex": {
                "tokens": tokens | {"id_token": token(), "account_id": "account"},
                "last_refresh": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
            },
            "claude": {"claudeAiOauth": oauth | {"scopes": ["user:inference"], "subscriptionType": "max"}},
            "gemini": tokens | {"expiry_date": ends, "token_type": "Bearer"},
        }
        file = self.home / ADAPTERS[self.cli]().login_file
        file.parent.mkdir(exist_ok=True)
        file.write_text(json.dumps(content[self.cli]))
        self.set_own(KEY=None)
        return file, access

    def open(self, **task):
        settings = load_settings(os.environ)
        route = route_for("judge", settings.variables)
        return open_cli(route, Task(INSTRUCTIONS, SCHEMA, **task), settings, self.meter)

    def ask(self, message="Look at it.", **task):
        with self.open(**task) as talk:
            return talk.ask(message)

    @property
    def work(self):
        """The folder that the running CLI was given."""
        [folder] = self.jkz_home.glob("scratch/*/work")
        return folder

    @property
    def heard(self):
        """Everything that reached the model."""
        return "\n".join(request.text for request in self.vendors.requests)

    def shell(self, command):
        return Call("exec_command", {"cmd": command})

    def read(self, path):
        path = Path(self.work, path)
        if self.cli == "codex":
            return self.shell(f"cat {path}")
        return Call("Read" if self.cli == "claude" else "read_file", {"file_path": str(path)})

    def search(self, text, path):
        path = Path(self.work, path)
        return {
            "codex": self.shell(f"grep -rsa {text} {path}"),
            "claude": Call("Grep", {"pattern": text, "path": str(path), "output_mode": "content"}),
            "gemini": Call("grep_search", {"pattern": text, "dir_path": str(path)}),
        }[self.cli]

    def write(self, path, text):
        path = Path(self.work, path)
        if self.cli == "codex":
            return self.shell(f"mkdir -p {path.parent}; printf %s '{text}' > {path}")
        name = "Write" if self.cli == "claude" else "write_file"
        return Call(name, {"file_path": str(path), "content": text})
