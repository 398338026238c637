import json
from types import SimpleNamespace

import pytest

from jkz.core.errors import RateLimitedError
from jkz.core.routing import Route
from jkz.core.usage import Usage
from jkz.domain.admission import Admission
from jkz.llm.cli.claude import Claude
from jkz.llm.cli.metering import UsageTracker
from jkz.llm.limiter import CallLimiter
from jkz.llm.meter import CallMeter

SONNET, HAIKU = "claude-sonnet-4-5", "claude-haiku-4-5"


class Run:
    """A fake run of a CLI, which also serves as its usage recorder."""

    def __init__(self, home):
        self.file = home / ".claude/projects/work/session.jsonl"
        self.file.parent.mkdir(parents=True)
        self.calls, self.concluded, self.is_full = {}, [], False
        self.request("of an earlier run", SONNET, 999)
        self.meter = CallMeter("judge", CallLimiter(Route("claude", "", SONNET), self, lambda: None), {})
        self.meter.conversation = conversation = SimpleNamespace(model="")
        self.tracker = UsageTracker(
            Claude(), home, self.meter, lambda model: setattr(conversation, "model", model)
        )
        self.tracker.begin()

    def request(self, name, model, given, written=0):
        message = {"id": name, "model": model, "usage": {"input_tokens": given, "output_tokens": written}}
        with self.file.open("a") as file:
            print(json.dumps({"type": "assistant", "message": message}), file=file)

    def reserve(self, reservation, at_once):
        return Admission(others=0)

    def slow_down(self, reservation, refusal):
        return True

    def check_breaker(self, service):
        pass

    def check_ceilings(self):
        if self.is_full:
            raise OverflowError

    def record_call(self, call):
        self.calls[call.id] = call

    def record_outcome(self, call, retry_after):
        self.record_call(call)
        self.concluded.append(call.outcome)


@pytest.fixture
def run(tmp_path):
    return Run(tmp_path)


def test_each_request_has_its_own_price(run):
    for name, model in (("a", SONNET), ("b", SONNET), ("c", HAIKU)):
        run.request(name, model, 150_000)
    run.is_full = True
    run.tracker.close(Usage(requests=1, input_tokens=450_000, output_tokens=0), SONNET)
    assert [call.usage.usd for call in run.calls.values()] == pytest.approx([0.45, 0.45, 0.15])


def test_usage_is_recorded_as_it_grows_and_only_once(run):
    run.request("a", SONNET, 100, 1)
    run.tracker.heartbeat()
    assert [call.usage.tokens for call in run.calls.values()] == [101]
    run.request("a", SONNET, 100, 30)
    run.tracker.heartbeat()
    run.tracker.heartbeat()
    run.tracker.close(Usage(requests=1, input_tokens=107, output_tokens=30), SONNET)
    assert (run.meter.usage.requests, run.meter.usage.input_tokens, run.meter.usage.output_tokens) == (
        1,
        107,
        30,
    )


@pytest.mark.parametrize("heartbeats", [0, 1, 2])
def test_a_run_that_fails_ends_as_a_failed_call(run, heartbeats):
    run.request("a", SONNET, 100)
    for _ in range(heartbeats):
        run.tracker.heartbeat()
    run.tracker.close(None, "")
    run.meter.fail(RateLimitedError("Slow down."))
    assert ([*run.calls.values()][-1].outcome, run.concluded[-1]) == ("rate-limited", "rate-limited")
    assert run.meter.usage.tokens == 100


def test_a_run_without_usage_is_one_call_and_no_success(run):
    run.tracker.heartbeat()
    run.tracker.close(None, "")
    run.meter.fail(RateLimitedError("Slow down."))
    assert (len(run.calls), run.meter.usage.requests, run.concluded) == (1, 1, ["rate-limited"])
