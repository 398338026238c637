import pytest

from jkz.agents.steps.classify import run_triage
from jkz.core.errors import (
    ModelError,
    ModelRefusedError,
    ModelUnavailableError,
    QuotaError,
    RateLimitedError,
    TruncatedError,
    UnknownModelError,
)
from jkz.domain.cost import CeilingError
from jkz.domain.render.report import render_report
from tests.support.answers import defer_minors, minor, review, rulings
from tests.support.model import Call, Counted, Failure, Refusal, ScriptedModel, Streamed, Truncated

NO_MODEL = Failure(404, {"error": {"message": "The model `judge` does not exist", "code": "model_not_found"}})
NO_CREDIT = Failure(
    429, {"error": {"message": "Pay up.", "type": "insufficient_quota", "code": "insufficient_quota"}}
)


@pytest.fixture
def spare():
    with ScriptedModel() as server:
        server.always("spare", review())
        server.settings = {
            "JKZ_JUDGE_FALLBACK_PROVIDER": "anthropic",
            "JKZ_JUDGE_FALLBACK_ENDPOINT": server.url,
            "JKZ_JUDGE_FALLBACK_MODEL": "spare",
        }
        yield server


def test_an_unknown_model_goes_to_the_fallback_model_first(change, model, spare):
    model.always("judge", NO_MODEL)
    model.always("older", review())
    record = change.review(JKZ_API_MODEL_FALLBACK="older", **spare.settings)
    assert (record.models["judge"], record.backends["judge"], spare.requests) == (
        "older",
        "openai-compatible",
        [],
    )


def test_a_rate_limit_is_waited_out_twice_and_then_the_record_names_who_answered(change, model, spare, waits):
    model.script("judge", Failure(429, headers={"Retry-After": "5"}), Failure(429), Failure(429))
    record = change.review(**spare.settings)
    assert (waits, len(model.asked("judge"))) == ([5, 4], 3)
    assert (record.models["judge"], record.backends) == (
        "spare",
        {"judge": "anthropic", "inspector": "openai-compatible"},
    )
    assert "Judge: `spare` through `anthropic`" in render_report(record, None)


@pytest.mark.parametrize("failure", [NO_CREDIT, NO_MODEL, Failure(429, headers={"Retry-After": "3600"})])
def test_an_error_that_waiting_cannot_fix_goes_to_the_fallback_at_once(change, model, spare, waits, failure):
    model.always("judge", failure)
    assert change.review(**spare.settings).models["judge"] == "spare"
    assert (waits, len(model.asked("judge"))) == ([], 1)


@pytest.mark.parametrize(
    ("reply", "error"),
    [(Failure(401), ModelError), (Truncated(), TruncatedError), ("Looks fine!", ModelError)],
)
def test_a_wrong_key_or_a_bad_answer_is_not_hidden_by_the_fallback(change, model, spare, reply, error):
    model.always("judge", reply)
    with pytest.raises(error):
        change.review(**spare.settings)
    assert spare.requests == []


@pytest.mark.parametrize(
    ("failure", "error"),
    [(NO_CREDIT, QuotaError), (NO_MODEL, UnknownModelError), (Failure(429), RateLimitedError)],
)
def test_when_all_fails_the_step_fails_with_both_reasons(change, model, spare, failure, error):
    model.always("judge", review())
    model.always("inspector", NO_CREDIT)
    spare.always("spare", failure)
    with pytest.raises(
        error, match=r"^The inspector step failed\. .*quota.*The fallback provider failed too"
    ):
        change.review(JKZ_FALLBACK_ENDPOINT=spare.url, JKZ_FALLBACK_MODEL="spare")


def test_a_report_gives_its_own_cost_with_the_rejected_answer_in_it(change, model):
    model.script("judge", "Looks fine!")
    model.always("inspector", rulings())
    record = change.review(JKZ_PRICES="judge=0/10000")
    assert (record.usage["judge"].usd, record.usage["inspector"].usd) == (pytest.approx(0.4), None)
    tokens = sum(request.tokens + 20 for request in model.requests)
    footer = f"Cost of this report: $0.40 + unknown, for {tokens:,} tokens.</sub>"
    assert render_report(record, None).rstrip().endswith(footer)


def test_a_ceiling_stops_a_model_between_two_tool_calls(change, model, spare):
    model.script("judge", *(Counted(Call("list_files", {}), n) for n in (9_000, 10_000, 11_000)))
    with pytest.raises(CeilingError, match="30,060 of 25,000 tokens"):
        change.review(JKZ_BUDGET_TOKENS="25000", **spare.settings)
    assert (len(model.requests), spare.requests) == (3, [])


def test_a_short_rate_limit_is_waited_out_without_a_fallback(change, model, waits):
    model.script("judge", Failure(429, headers={"Retry-After": "1"}))
    assert (change.review().verdict, waits) == ("PASS", [2])


def test_a_rate_limit_is_waited_out_if_the_fallback_fails(change, model, spare):
    model.script("judge", *[Failure(429)] * 4)
    spare.always("spare", NO_CREDIT)
    assert (change.review(**spare.settings).models["judge"], len(spare.requests)) == ("judge", 1)


def test_a_rate_limit_that_never_ends_is_a_failure(change, model, waits):
    model.always("judge", Failure(429))
    with pytest.raises(RateLimitedError):
        change.review()
    assert waits == [2, 4, 8, 16, 32]


def test_an_outage_in_mid_conversation_repeats_only_its_request(change, model, waits):
    look = Call("list_files", {})
    model.script("judge", look, Failure(429), Failure(503), look, Failure(529), Failure(429), review())
    change.review()
    turns = [len(request.messages) for request in model.asked("judge")]
    assert (turns, waits) == ([2, 4, 4, 4, 6, 6, 6], [2, 2, 2, 2])


@pytest.mark.parametrize(("status", "expected"), [(503, [2, 8, 20, 30]), (429, [2, 4, 8, 16, 32])])
def test_a_conversation_waits_a_minute_and_is_not_started_again(change, model, waits, status, expected):
    model.script("judge", Call("list_files", {}))
    model.always("judge", Failure(status))
    with pytest.raises(ModelUnavailableError):
        change.review()
    assert (waits, len(model.requests)) == (expected, len(expected) + 2)


def test_a_request_that_reaches_its_deadline_is_not_sent_again(change, model, waits):
    more = {"choices": [{"index": 0, "delta": {"content": "more "}, "finish_reason": None}]}
    model.always("judge", Streamed(review(), lambda _: [more, 0.1] * 1000))
    with pytest.raises(ModelUnavailableError, match="JKZ_REQUEST_TIMEOUT_MS"):
        change.review(JKZ_REQUEST_TIMEOUT_MS="200")
    assert waits == []


@pytest.mark.parametrize(("older", "answered_by"), [(review(), "older"), (Refusal(), "spare")])
def test_a_refusal_goes_to_the_fallback_model_and_then_the_provider(change, model, spare, older, answered_by):
    model.always("judge", Refusal())
    model.always("older", older)
    assert change.review(JKZ_API_MODEL_FALLBACK="older", **spare.settings).models["judge"] == answered_by
    assert [request.role for request in model.requests][:2] == ["judge", "older"]


def test_a_refusal_with_no_fallback_fails_the_step_at_once(change, model):
    model.always("judge", Refusal())
    with pytest.raises(ModelRefusedError):
        change.review()
    assert len(model.requests) == 1


def test_the_cost_of_a_triage_includes_a_conversation_that_gave_no_answer(change, model):
    model.script("judge", review(minor()))
    record = change.review()
    model.script("triage", Refusal())
    model.always("older", defer_minors)
    triage = run_triage(record, change.agents(JKZ_API_MODEL_FALLBACK="older"))
    assert (triage.models["triage"], triage.usage["triage"].requests) == ("older", 2)
