"""Everything that a run needs, started and stopped together."""

import threading
import time
from contextlib import ExitStack

from tests.chaos.fleet import Fleet, receiver_ports
from tests.chaos.front import Front
from tests.chaos.reviewer import Reviewer
from tests.chaos.stories import REPOSITORIES
from tests.chaos.tally import Tally
from tests.support.hub import Hub
from tests.support.model import ScriptedModel
from tests.support.postgres import postgres_server
from tests.support.runs import RUN_SETTINGS

BOT = "rabbit[bot]"
_ANSWER_SECONDS = 150


class Stage:
    """`fired` counts faults, and `work` whatever else is worth telling."""

    def __init__(self, folder, seed, sweep_seconds, repos=("acme/shop",), **settings):
        self.folder, self.sweep_seconds, self._seed = folder, sweep_seconds, seed
        self._repos, self._settings = repos, settings
        self.fired, self.work = Tally(), Tally()
        # Whoever holds a repository's lock keeps its queue from merging.
        self.queue_locks = {repo: threading.Lock() for repo in repos}
        self._operator, self._reset_at = threading.Lock(), 0

    def __enter__(self):
        with ExitStack() as stack:
            self.ports = receiver_ports()
            self.postgres = stack.enter_context(postgres_server())
            self.model = stack.enter_context(ScriptedModel())
            self.reviewer = Reviewer(self.model, self.fired)
            self.front = stack.enter_context(Front(self._seed, self.ports, self.fired, self.work))
            self.hub = stack.enter_context(Hub(self.front.url))
            self.hub.log_briefly()
            self.hub.wait_up_to(_ANSWER_SECONDS)
            self.hubs = {repo: self._prepare(repo) for repo in self._repos}
            self.hub.add_account(BOT, "write")
            self.root = self.hub.branches()["main"]
            settings = (
                RUN_SETTINGS
                | self._settings
                | {
                    "JKZ_DATABASE_URL": self.postgres(),
                    "JKZ_PROVE": "false",
                    "JKZ_SWEEP_SECONDS": str(self.sweep_seconds),
                    "JKZ_WRITES_PER_MINUTE": "100000",
                    "JKZ_WRITES_PER_HOUR": "100000",
                }
            )
            fleet = Fleet(self.folder, self.ports, **self.hub.env | self.model.env() | settings)
            self.fleet = stack.enter_context(fleet)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def _prepare(self, repo):
        hub = self.hub.repository() if repo == self.hub.repo else self.hub.add_repository(repo)
        hub.require_check()
        if REPOSITORIES[repo]:
            hub.require_queue()
        hub.fork("stranger")
        return hub

    def note(self, text):
        with (self.folder / "timeline.log").open("a") as log:
            log.write(f"{time.time():.3f} {time.strftime('%H:%M:%S', time.gmtime())} {text}\n")

    def revive(self):
        for name in self.fleet.revive():
            self.note(f"{name} had ended by itself")
            self.work.add("processes that ended by themselves")

    def reset_breakers(self):
        """As an operator does after an outage, or every round would wait five minutes."""
        with self._operator:
            # A breaker opens a moment after the failure, so only a reset well after it settles the matter.
            begun = time.monotonic()
            is_due = self._reset_at < min(self.reviewer.failed_at + 5, begun - 3)
            if is_due and self.fleet.operate("circuit", "reset") == 0:
                self._reset_at = begun
                self.work.add("runs of `jkz circuit reset`")

    def count_mirrors(self):
        for name, machine in self.fleet.machines.items():
            label = f"mirror kept by {name}"
            if any(machine.disk.glob("jkz-home/mirrors/*")) and not self.work.counts()[label]:
                self.work.add(label)
