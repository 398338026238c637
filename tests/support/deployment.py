"""`jkz serve` with localhub and a scripted model, all real processes or servers on loopback."""

import itertools
import re
from contextlib import ExitStack, suppress

import httpx2
import psutil
from sqlalchemy import delete

from jkz.core.deadline import tls_context
from jkz.core.settings import load_settings
from jkz.db.database import open_database
from jkz.db.gate import list_entries
from jkz.db.tables import breakers, lessons
from tests.support.answers import CART, FIXED, play_along
from tests.support.databases import make_tables
from tests.support.hub import GATE, Hub
from tests.support.model import ScriptedModel
from tests.support.processes import ROOT, environment, eventually, free_port, run_jkz, start_module

# Many tests share a deployment, and so its writes.
UNPACED = {"JKZ_WRITES_PER_MINUTE": "100000", "JKZ_WRITES_PER_HOUR": "100000"}
CONFIG = ".github/jkz.yml"
# gunicorn could close an idle connection just as it is used again.
_NO_KEEP_ALIVE = {"Connection": "close"}


class Deployment:
    jobs_table = "jobs"

    def __init__(self, folder, enterprise=False, other_repository=False, fresh=False, **settings):
        self.folder, self._enterprise, self._settings = folder, enterprise, settings
        self._other, self._fresh = other_repository, fresh
        self._branches = itertools.count(1)
        self._configured = False

    def __enter__(self):
        with ExitStack() as stack:
            port = free_port()
            self.url = f"http://127.0.0.1:{port}"
            self.http = stack.enter_context(
                httpx2.Client(
                    base_url=self.url, trust_env=False, verify=tls_context(False), headers=_NO_KEEP_ALIVE
                )
            )
            self.model = stack.enter_context(ScriptedModel())
            self.hub = stack.enter_context(
                Hub(f"{self.url}/webhook", enterprise=self._enterprise, other=self._other)
            )
            # So that nothing can be fetched without a token.
            self.hub.ask("PATCH", "", "admin", {"private": self._enterprise})
            play_along(self.model)
            variables = self.hub.env | self.model.env() | UNPACED | {"JKZ_PORT": str(port)}
            # Only a test that asks for proof runs code, or prepares a toolchain.
            variables |= {"JKZ_PROVE": "false"} | self._settings
            self.env = environment(self.folder, **variables)
            if self.env["PYTHONPATH"] == str(ROOT):
                make_tables(load_settings(self.env))
            self.engine = open_database(load_settings(self.env))
            stack.callback(lambda: self.engine.dispose())
            stack.callback(self.stop)
            self.start()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def reconnect(self):
        """Open the database that the environment names now."""
        self.engine.dispose()
        self.engine = open_database(load_settings(self.env))

    def start(self):
        with (self.folder / "serve.log").open("a") as log:
            self.server = start_module(
                "app", "serve", env=self.env, cwd=self.folder, stdout=log, stderr=log, fresh=self._fresh
            )
        eventually(self.ready, lambda: f"jkz ready:\n{self.log}")

    def stop(self):
        self.server.terminate()
        self.server.wait(30)

    def ready(self):
        assert self.server.poll() is None, self.log
        with suppress(httpx2.HTTPError):
            return self.http.get("/readyz").is_success

    def processes(self, *words):
        """The server's descendants, or those with these words on their command line."""
        found = []
        for process in psutil.Process(self.server.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if all(word in re.split(r"[ \]]", " ".join(process.cmdline())) for word in words):
                    found.append(process)
        return found

    @property
    def log(self):
        return (self.folder / "serve.log").read_text()

    def is_at_rest(self):
        """Whether every webhook is in and jkz has nothing left to do."""
        due = (f"SELECT 1 FROM {table} WHERE due_at IS NOT NULL" for table in (self.jobs_table, "subjects"))
        query = " UNION ALL ".join(due)

        def has_work():
            with self.engine.connect() as connection:
                return connection.exec_driver_sql(query).first()

        # The first query only spares localhub a call.
        return not (has_work() or self.hub.pending_deliveries() or has_work())

    def settle(self):
        eventually(self.is_at_rest, lambda: f"jkz at rest:\n{self.log[-3000:]}")

    def run(self, *arguments, stdin=""):
        """A command on the server's machine."""
        return run_jkz(*arguments, env=self.env, stdin=stdin)

    def audit_log(self, number=None):
        self.settle()
        with self.engine.connect() as connection:
            return [(e.kind, e.login, e.detail) for e in list_entries(connection, 1000, number=number)]

    def configure(self, text):
        self._configured = text is not None
        self.hub.push("main", {CONFIG: text}, by="admin")

    def open(self, files=None, by="writer", **fields):
        branch = f"change-{next(self._branches)}"
        sha = self.hub.push(branch, files or {CART: FIXED}, message=branch)
        return Pull(self, branch, sha, self.hub.open_pull(branch, by=by, **fields))

    def reset(self):
        """Back to how it started, for the next test."""
        with self.engine.begin() as connection:
            connection.execute(delete(breakers))
        self.hub.clear_faults()
        self.hub.drop_deliveries(False)
        play_along(self.model)
        for pull in self.hub.ask("GET", "pulls"):
            self.hub.edit_pull(pull["number"], by="admin", state="closed")
        if self._configured:
            self.configure(None)
        self.settle()
        with self.engine.begin() as connection:
            connection.execute(delete(lessons))
        play_along(self.model)


class Pull:
    """A pull request as a person sees it."""

    def __init__(self, deployment, branch, sha, number):
        self._deployment, self._hub = deployment, deployment.hub
        self.branch, self.sha, self.number = branch, sha, number

    def push(self, files, **options):
        self.sha = self._hub.push(self.branch, files, **options)

    def reverts(self):
        """The pull requests that jkz opened to undo this one, once it is at rest."""
        self._deployment.settle()
        marker = f"<!-- jkz:revert:{self.number} "
        found = [each for each in self._hub.pulls() if (each["body"] or "").startswith(marker)]
        return [
            Pull(self._deployment, each["head"]["ref"], each["head"]["sha"], each["number"]) for each in found
        ]

    def gate(self, name=GATE):
        """The check on the head commit, once jkz is at rest."""
        self._deployment.settle()
        return self._hub.check(self.sha, name)

    def state(self):
        return self.gate()["conclusion"]

    def summary(self):
        return self.gate()["output"]["summary"]

    def wait_for(self, title):
        """The check, as soon as its title starts like this. For when jkz is not at rest."""

        def probe():
            run = self._hub.check(self.sha)
            return run if run and run["output"]["title"].startswith(title) else None

        return eventually(probe, lambda: f"{title!r}:\n{self._deployment.log[-3000:]}")

    def comments(self, marker=""):
        self._deployment.settle()
        return [c for c in self._hub.comments(self.number) if c["body"].startswith(f"<!-- jkz:{marker}")]

    def reports(self):
        return self.comments("report:")

    def report(self):
        [visible] = [report for report in self.reports() if not report.get("minimized")]
        return visible["body"]

    def say(self, command, by="admin"):
        """Comment once jkz is at rest, and return its reply, or None."""
        self._deployment.settle()
        asked = self._hub.comment(self.number, command, by=by)
        replies = self.comments(f"reply:{asked['id']} ")
        assert len(replies) <= 1
        return replies[0]["body"] if replies else None

    def thread(self, finding_id):
        """The first comment of that finding's thread."""
        self._deployment.settle()
        marker = f"<!-- jkz:finding:{finding_id} "
        return next(
            each for each in self._hub.review_comments(self.number) if each["body"].startswith(marker)
        )

    def answers_in(self, thread):
        """jkz's replies in a thread, without their markers."""
        self._deployment.settle()
        replies = (
            each
            for each in self._hub.review_comments(self.number)
            if each.get("in_reply_to_id") == thread["id"]
        )
        return [each["body"].partition("\n")[2] for each in replies if each["body"].startswith("<!-- jkz:")]

    def reply(self, thread, text, by="writer"):
        """Reply in a thread, and return jkz's one answer, or None."""
        before = len(self.answers_in(thread))
        self._hub.reply(self.number, thread, text, by=by)
        new = self.answers_in(thread)[before:]
        assert len(new) <= 1
        return new[0] if new else None

    def press_unheard(self):
        """Press Approve, and return the delivery, which jkz has not had."""
        gate = self.gate()
        self._hub.drop_deliveries()
        self._hub.click(gate, "approve", by="admin")
        self._hub.settle()
        self._hub.drop_deliveries(False)
        return self._hub.deliveries()[-1]["guid"]

    def followups(self):
        self._deployment.settle()
        marker = f"<!-- jkz:follow-up:{self.number}:"
        return [issue for issue in self._hub.issues() if (issue["body"] or "").startswith(marker)]
