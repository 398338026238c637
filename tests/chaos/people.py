"""Playing one story on localhub. These people see only what GitHub shows."""

import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field

import httpx2

from tests.chaos.github_faults import arm_reply
from tests.chaos.reviewer import files_for, path_of, revision_line
from tests.chaos.stage import BOT
from tests.chaos.stories import PUSHES, REPOSITORIES, State, Story
from tests.support.hub import HubError

# It only ends a wait that would never end.
PATIENCE_SECONDS = 300
# A change to a running check is no news, so people also look now and then.
_POLL_SECONDS = 5
_QUEUE_POLL_SECONDS = 2
# After this long, a person suspects that the model is down, and tells the operator.
_SUSPICION_SECONDS = 15
_THREAD_SECONDS = 30


class StuckError(Exception):
    """The gate never came to what the story waited for."""


@dataclass
class Permit:
    """From just before a step let the gate open on this commit, until just after one forbade it."""

    sha: str
    start: float
    end: float | None = None
    needs_followup: bool = False


@dataclass
class Played:
    story: Story
    number: int = 0
    issue: int | None = None
    shas: list[str] = field(default_factory=list)
    # The ids of the comments, here or on the issue, that have to get a reply.
    commands: list[int] = field(default_factory=list)
    permits: list[Permit] = field(default_factory=list)
    stuck: str | None = None
    # The pull request's id in GraphQL.
    node: str = ""

    def __str__(self):
        return f"{self.story.repo}#{self.number or self.issue or ''} ({self.story.plot})"


class Player:
    def __init__(self, stage, story):
        self._stage, self._hub, self._played = stage, stage.hubs[story.repo], Played(story)
        self._state, self._draft, self._review, self._helped = State(), False, None, set()
        self._queue_lock, self._held = stage.queue_locks[story.repo], ExitStack()

    def play(self):
        with self._held:
            return self._play()

    def _play(self):
        played = self._played
        for step in played.story.steps:
            begun, before, self._state = time.time(), self._state, self._state.after(step)
            try:
                self._push(step) if step in PUSHES else getattr(self, f"_{step}_step")()
            except (StuckError, HubError, httpx2.TransportError) as error:
                played.stuck = f"at `{step}`: {error}"
                break
            if self._state.may_open and not before.may_open:
                played.permits.append(Permit(played.shas[-1], begun, None, self._state.flaw == "minor"))
            elif before.may_open and not self._state.may_open:
                played.permits[-1].end = time.time()
            self._stage.note(f"{played} {step}")
        return played

    def _push(self, flaw):
        played, index = self._played, self._played.story.index
        branch, fork = f"change-{index}", "stranger" if self._state.is_strangers else None
        files = files_for(index, len(played.shas), flaw)
        played.shas.append(self._hub.push(branch, files, start=self._stage.root, fork=fork))
        if not played.number:
            body, head = (
                f"Closes #{played.issue}" if played.issue else "",
                f"{fork}:{branch}" if fork else branch,
            )
            played.number = self._hub.open_pull(head, body=body, draft=self._draft, by=fork or "writer")

    def _say(self, command, by="admin", on=None):
        self._played.commands.append(self._hub.comment(on or self._played.number, command, by=by)["id"])

    def _await(self, probe, describe, *topics):
        """The first true result of `probe`, which is tried whenever there is news of a topic."""
        played, begun = self._played, time.monotonic()
        topics += (played.issue,) * played.story.is_run
        with self._stage.front.news.about(played.story.repo, *{*topics}) as news:
            while not (result := probe()):
                if (waited := time.monotonic() - begun) > PATIENCE_SECONDS:
                    raise StuckError(describe())
                if waited > _SUSPICION_SECONDS:
                    self._stage.reset_breakers()
                if played.story.is_run:
                    self._resume()
                news.wait(_POLL_SECONDS)
                news.clear()
        return result

    def _until(self, is_right, wanted):
        sha = self._played.shas[-1]

        def probe():
            run = self._hub.check(sha)
            return run and (is_right(run) or self._help(run))

        self._await(
            probe,
            lambda: f"wanted {wanted}, and the check shows {(self._hub.check(sha) or {}).get('output')}",
            sha,
        )

    def _help(self, run):
        title, summary = run["output"]["title"], run["output"]["summary"]
        if "circuit" in summary:
            self._stage.reset_breakers()
        # Only the model is meant to fail for good. Pressing after anything else would hide a fault.
        is_down = title == "The review failed" and "model" in summary
        if is_down and not self._played.story.is_run and run["id"] not in self._helped:
            self._helped.add(run["id"])
            self._hub.rerun(run)
            self._stage.work.add("presses of Re-run")

    def _resume(self):
        """Go on with a run that the model has blocked."""
        for comment in self._hub.comments(self._played.issue):
            is_blocked = comment["body"].startswith("<!-- jkz:postmortem:") and "model" in comment["body"]
            if is_blocked and comment["id"] not in self._helped:
                self._helped.add(comment["id"])
                self._stage.reset_breakers()
                self._say("/jkz resume", on=self._played.issue)
                self._stage.work.add("runs resumed")

    def _wait_step(self):
        self._until(self._state.is_shown_by, self._state.gate)

    def _link_step(self):
        self._played.issue = self._hub.open_issue("Total the cart")

    def _draft_step(self):
        self._draft = True

    def _ready_step(self):
        self._hub.ready(self._played.number)

    def _approve_step(self):
        match self._played.story.approves_by:
            case "comment":
                # The check is its answer.
                self._hub.comment(self._played.number, "/jkz approve", by="admin")
            case "review":
                self._review_step()
            case "button":
                self._until(self._click, "the Approve button")

    def _click(self, run):
        with suppress(HubError):
            self._hub.click(run, "approve", by="admin")
            return True

    def _begun_step(self):
        # A check can also say why the review has not begun.
        self._until(lambda run: run["external_id"].split(":")[1], "the check of a round")
        time.sleep(1)

    def _review_step(self):
        self._review = self._hub.review(self._played.number, by="admin")

    def _dismiss_step(self):
        self._hub.dismiss_review(self._played.number, self._review)

    def _object_step(self):
        self._hub.review(self._played.number, "REQUEST_CHANGES", by="admin")

    def _refused_step(self):
        self._say("/jkz approve")

    def _stranger_step(self):
        self._say("/jkz approve", by="stranger")

    def _status_step(self):
        arm_reply(self._hub, self._played.number)
        self._say("/jkz status")

    def _waive_step(self):
        self._say("/jkz dismiss M1 The list is never empty.")

    def _ask_step(self):
        self._insist(
            lambda: self._hub.comment(self._played.number, "/jkz ask What does it add up?")["id"],
            self._hub.comments,
            done="It adds up the prices",
            failed="could not answer",
        )

    def _argue_step(self):
        number, deadline = self._played.number, time.monotonic() + _THREAD_SECONDS
        # Comments on the diff are posted at most once, so a fault can lose them.
        self._await(lambda: self._hub.review_comments(number) or time.monotonic() > deadline, str, number)
        if not (comments := self._hub.review_comments(number)):
            self._waive_step()
            return
        self._insist(
            lambda: f"thread-comment:{self._hub.reply(number, comments[0], 'It stops in time.')['id']}:000",
            self._hub.review_comments,
            done="is withdrawn",
            failed="could not answer",
        )
        # An approval in the second of the withdrawal is not known to be later.
        time.sleep(1)

    def _fix_step(self):
        played = self._played
        self._insist(
            lambda: self._hub.comment(played.number, "/jkz fix Raise the revision.")["id"],
            self._hub.comments,
            done="Done in",
            failed="Not done",
        )
        played.shas.append(self._hub.pull(played.number)["head"]["sha"])

    def _insist(self, ask, read, done, failed):
        """Ask until the reply says `done`, and again whenever it says that the model `failed`."""
        number, keys = self._played.number, [ask()]

        def reply():
            marker = f"<!-- jkz:reply:{keys[-1]} "
            return "".join(each["body"] for each in read(number) if each["body"].startswith(marker))

        def probe():
            text = reply()
            if failed in text and ("model" in text or "circuit" in text):
                self._stage.reset_breakers()
                keys.append(ask())
                self._stage.work.add("requests that were repeated")
            return done in text

        self._await(probe, lambda: f"wanted {done!r}, and the reply is {reply()!r}", number)

    def _fork_step(self):
        """The pushes that follow are a stranger's."""

    def _request_step(self):
        self._say("/jkz review")

    def _run_step(self):
        self._start_run("complexity:quick")
        self._await_build(1)

    def _plan_step(self):
        self._start_run("complexity:standard", "chore")
        self._await(lambda: "`/jkz approve` builds the plan" in self._status(), self._status)
        self._say("/jkz approve", on=self._played.issue)
        self._await_build(1)

    def _repair_step(self):
        self._await_build(2)

    def _start_run(self, *labels):
        played = self._played
        body = f"Add up the prices, and set {revision_line(played.story.index, 0, self._state.flaw)}."
        played.issue = self._hub.open_issue("Total the cart", body, labels)
        self._hub.label(played.issue, "jkz:ready")

    def _status(self):
        comments = self._hub.comments(self._played.issue)
        return "".join(each["body"] for each in comments if each["body"].startswith("<!-- jkz:status "))

    def _await_build(self, commits):
        played, hub = self._played, self._hub
        wanted = {"head": f"{hub.names['owner']}:jkz/issue-{played.issue}"}

        def probe():
            if not played.number:
                played.number = next((each["number"] for each in hub.ask("GET", "pulls", params=wanted)), 0)
            if played.number:
                played.shas = [each["sha"] for each in hub.ask("GET", f"pulls/{played.number}/commits")]
            return len(played.shas) >= commits

        self._await(probe, self._status)
        if len(played.shas) > 1 + ("repair" in played.story.steps):
            raise StuckError(f"jkz pushed {len(played.shas)} commits")

    def _threads_step(self):
        played = self._played
        self._hub.start_thread(played.number, path_of(played.story.index), 2, "Start at zero?", by=BOT)
        self._say("/jkz threads")

    def _close_step(self):
        self._hub.edit_pull(self._played.number, state="closed")

    def _reopen_step(self):
        self._hub.edit_pull(self._played.number, state="open")

    def _merge_step(self):
        number, hub = self._played.number, self._hub

        def directly():
            # The gate closes for a while when jkz cannot read GitHub.
            with suppress(HubError):
                return hub.merge(number)

        def through_the_queue():
            self._group()
            with self._queue_lock:
                hub.advance_queue()
            return hub.issue(number)["pull_request"]["merged_at"]

        self._await_queue(through_the_queue if REPOSITORIES[hub.repo] else directly, "to merge")

    def _enqueue_step(self):
        self._held.enter_context(self._queue_lock)
        self._await_queue(lambda: self._group_shows("success"), "a green group")

    def _leave_step(self):
        self._await_queue(lambda: self._group_shows("action_required"), "its group to be stopped")
        self._hub.dequeue(self._played.number)
        self._held.close()

    def _await_queue(self, probe, wanted):
        begun = time.monotonic()
        while not probe():
            if time.monotonic() > begun + PATIENCE_SECONDS:
                raise StuckError(
                    f"wanted {wanted}, and the gate is {self._hub.check(self._played.shas[-1])['output']}"
                )
            time.sleep(_QUEUE_POLL_SECONDS)

    def _group(self):
        """Its commit in the queue. It joins the queue if it is not there and may."""
        with suppress(HubError):
            return self._hub.queue().get(self._played.number) or self._hub.enqueue(self._played.number)

    def _group_shows(self, conclusion):
        return (sha := self._group()) and (run := self._hub.check(sha)) and run["conclusion"] == conclusion
