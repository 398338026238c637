import re
import threading
from dataclasses import replace

import pytest

from jkz.agents.recording import SupersededError
from jkz.core.errors import QuotaError
from jkz.core.routing import Route
from jkz.core.settings import load_settings
from jkz.core.stopwatch import timing
from jkz.domain.cost import CeilingError
from jkz.llm.backend import LocalRecorder, PausedError
from jkz.llm.limiter import batches_at_once, calls_at_once
from tests.support.answers import at, claim, review
from tests.support.model import Counted, Failure, NoCredit, Stall
from tests.support.processes import eventually

NAMES = "abc"
SMALL = {"JKZ_BATCH_CHARS": "1200"}


@pytest.fixture
def change(change, monkeypatch):
    """A change of three batches, with one file in each."""
    for module in ("jkz.llm.providers.connection", "jkz.agents.steps.batches"):
        monkeypatch.setattr(f"{module}._HEARTBEAT_SECONDS", 0.02)
    monkeypatch.setattr("jkz.domain.admission.DOUBLING_SECONDS", 3600)
    lines = "".join(f"line {number}\n" for number in range(1, 101))
    change.restart({"kept.txt": "kept\n"}, {f"{name}.txt": lines for name in NAMES})
    return change


def batch_of(request):
    return re.search(r"^--- (\w)\.txt", request.last.partition("=== DIFF ===")[2], re.MULTILINE)[1]


def finding_in(name, **fields):
    return review(claim(location=at("line 7", 7, f"{name}.txt"), **fields))


def use_recorder(change, make):
    agents = change.agents
    change.agents = lambda **variables: replace(made := agents(**variables), recorder=make(made.settings))


def test_the_record_and_the_step_keys_do_not_depend_on_which_batch_finishes_first(change, model):
    model.always("judge", lambda request: finding_in(batch_of(request)))
    in_order = change.review(**SMALL, JKZ_CONCURRENT_CALLS="1")
    keys, inspector = set(change.journal.results), model._defaults["inspector"]
    change.reviews.clear()
    change.journal.results.clear()
    together = threading.Barrier(len(NAMES), timeout=10)

    def last_first(request):
        name = batch_of(request)
        eventually(lambda: len(change.journal.results) == NAMES[::-1].index(name))
        return finding_in(name)

    model.always("judge", last_first)
    model.script("inspector", *[lambda request: (together.wait(), inspector(request))[1]] * len(NAMES))

    assert (change.review(**SMALL), set(change.journal.results)) == (in_order, keys)
    assert [(f.id, f.location.path) for f in in_order.findings] == [
        ("M1", "a.txt"),
        ("M2", "b.txt"),
        ("M3", "c.txt"),
    ]


def test_one_fault_that_every_batch_reports_in_its_own_words_is_one_finding(change, model):
    model.always("judge", lambda request: finding_in("a", title=f"As {batch_of(request)} sees it"))
    assert [finding.title for finding in change.review(**SMALL).findings] == ["As a sees it"]


@pytest.mark.parametrize("error", [QuotaError, SupersededError])
def test_a_failure_or_a_cancellation_ends_the_other_batches_and_keeps_what_finished(change, model, error):
    def is_ready():
        return change.journal.results and len(model.requests) == len(NAMES)

    def judge(request):
        if batch_of(request) == "c" and error is QuotaError:
            eventually(is_ready)
            return NoCredit()
        return review() if batch_of(request) == "b" else Stall(600)

    def heartbeat():
        if error is SupersededError and is_ready():
            raise SupersededError

    model.always("judge", judge)
    change.journal.heartbeat = heartbeat
    with pytest.raises(error):
        change.review(**SMALL)

    del change.journal.heartbeat
    model.always("judge", review())
    change.review(**SMALL)
    assert sorted(map(batch_of, model.asked("judge")[len(NAMES) :])) == ["a", "c"]


@pytest.mark.parametrize("busy", [Failure(429), Failure(503), Stall(0)], ids=["429", "503", "dropped"])
def test_a_server_that_refuses_batches_together_gets_them_one_at_a_time(change, model, waits, busy):
    recorder = LocalRecorder(change.agents().settings)
    use_recorder(change, lambda _: recorder)
    under_way, together = [], threading.Barrier(len(NAMES), timeout=10)

    def refuse(_):
        together.wait()
        return busy

    def answer(_):
        under_way.append(len(recorder._under_way))
        return review()

    model.script("judge", *[refuse] * len(NAMES))
    model.always("judge", answer)
    with timing() as stopwatch:
        stopwatch.started -= 3600
        change.review(**SMALL)
    assert under_way == [1, 1, 1]
    # Waiting for a turn does not bring the job closer to its time limit.
    assert stopwatch.seconds < 3600
    # A try that was used up would have been followed by a wait.
    assert bool(waits) == (busy == Failure(429))


def test_batches_pass_a_ceiling_by_no_more_than_one_call(change, model):
    model.always("judge", Counted(review(), output_tokens=8_000))
    with pytest.raises(CeilingError):
        change.review(**SMALL, JKZ_BUDGET_TOKENS="15000")
    assert len(model.requests) == len(change.journal.results) == 2


def test_the_batches_that_a_breaker_turned_away_follow_its_trial_call(change, model):
    class HalfOpen(LocalRecorder):
        trial = threading.Lock()

        def check_breaker(self, service):
            if not (change.journal.results or self.trial.acquire(blocking=False)):
                raise PausedError("Paused.")

    use_recorder(change, HalfOpen)
    assert (change.review(**SMALL).verdict, len(model.asked("judge"))) == ("PASS", len(NAMES))


@pytest.mark.parametrize(
    ("route", "setting", "batches", "calls"),
    [
        (Route("anthropic", "https://api.anthropic.com/v1", "m"), "", 16, None),
        (Route("openai-compatible", "http://127.0.0.1:11434/v1", "m"), "", 1, 4),
        (Route("claude", "", ""), "", 1, None),
        (Route("claude", "", ""), "3", 3, 3),
    ],
)
def test_ollama_and_the_clis_get_one_batch_at_a_time(tmp_path, route, setting, batches, calls):
    settings = load_settings({"JKZ_HOME": str(tmp_path), "JKZ_CONCURRENT_CALLS": setting})
    assert (batches_at_once(route, settings), calls_at_once(route, settings)) == (batches, calls)
