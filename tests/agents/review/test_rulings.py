"""The Inspector's rulings on what it added itself, and on earlier findings that do not block."""

import pytest

from jkz.agents.steps.classify import run_triage
from jkz.core.errors import ModelError
from jkz.domain.review.batches import MAX_CARRIED
from jkz.domain.review.history import History
from tests.support.answers import BAD_LOOP, SUM, at, claim, minor, review, ruling, rulings
from tests.support.model import Failure

TEST = "tests/test_cart.py"
ASSERTION = "assert total([]) == 0"


def ids(record):
    return [finding.id for finding in record.findings]


def asked_about(model):
    return [request.finding_ids for request in model.asked("inspector")]


def test_an_addition_with_an_invented_quote_is_ruled_away_in_the_same_round(change, model):
    invented = rulings(missed=[claim(location=at("    while True:"))])
    model.script("inspector", invented, invented, rulings(ruling("M1", "FALSE_POSITIVE")))

    record = change.review()

    assert (record.verdict, [(c.finding.id, c.ruling) for c in record.closed]) == (
        "PASS",
        [("M1", "FALSE_POSITIVE")],
    )


def test_the_call_that_rules_on_additions_starts_afresh_sees_the_code_and_adds_none(change, model):
    more = claim("critical", "The check is gone", location=at("check(user)", 1, "old.py"))
    model.script("inspector", rulings(missed=[claim(), minor()]), rulings(ruling("M1"), missed=[more]))

    record = change.review()

    assert [(f.id, f.confirmed) for f in record.findings] == [("M1", True), ("MIN1", False)]
    assert asked_about(model) == [[], ["M1"]]
    first, second = model.asked("inspector")
    assert len(second.messages) == len(first.messages)
    assert f"+{BAD_LOOP}" in second.last and "leave `missed` empty" in second.text


def test_the_round_fails_if_its_additions_cannot_be_ruled_on_and_resumes_there(change, model):
    model.script("inspector", rulings(missed=[claim()]), Failure(403))
    with pytest.raises(ModelError, match="The inspector step failed"):
        change.review()

    assert ids(change.review()) == ["M1"]
    assert asked_about(model) == [[], ["M1"], ["M1"]]


def test_an_addition_that_does_not_block_or_repeats_the_judge_costs_no_call(change, model):
    model.script("judge", review(claim()))
    model.script("inspector", rulings(ruling("M1"), missed=[claim(), minor()]))

    assert (ids(change.review()), asked_about(model)) == (["M1", "MIN1"], [["M1"]])


def test_a_finding_that_the_inspector_clears_and_adds_again_is_ruled_on_again(change, model):
    model.script("judge", review(claim()))
    model.script("inspector", rulings(ruling("M1", "FALSE_POSITIVE", location=at(SUM)), missed=[claim()]))

    assert (ids(change.review()), asked_about(model)) == (["M1"], [["M1"], ["M1"]])


@pytest.mark.parametrize("location", [None, at("def total(items):")], ids=["no lines", "lines that stay"])
@pytest.mark.parametrize(
    "options",
    [{}, {"inputs": {"quick": True}}, {"config": "review: {ignore: tests/}"}],
    ids=["usual", "quick route", "nothing to read"],
)
def test_a_deferred_finding_that_a_push_fixes_elsewhere_is_not_filed(change, model, location, options):
    model.script("judge", review(minor("`total` has no test", location=location)))
    first = change.review(**options)
    triage = run_triage(first, change.agents())
    assert [entry.finding_id for entry in triage.unfiled] == ["MIN1"]
    change.commit({TEST: f"{ASSERTION}\n"})
    model.script("inspector", rulings(ruling("MIN1", "FIXED", location=at(ASSERTION, 1, TEST))))

    second = change.review(**options)

    assert [(c.finding.id, c.ruling) for c in second.closed] == [("MIN1", "FIXED")]
    assert run_triage(second, change.agents(), earlier=History.after(first, triage).decisions).unfiled == []


@pytest.mark.parametrize("location", [None, at("def total(items):")], ids=["no lines", "lines that stay"])
def test_a_finding_that_does_not_block_returns_when_its_fix_goes(change, model, location):
    model.script("judge", review(minor("`total` has no test", location=location)))
    change.review()
    change.commit({TEST: f"{ASSERTION}\n"})
    model.script("inspector", rulings(ruling("MIN1", "FIXED", location=at(ASSERTION, 1, TEST))))
    assert ids(change.review()) == []

    change.commit({TEST: "pass\n"})

    assert ids(change.review()) == ["MIN1"]


def test_a_deferred_finding_stays_unless_the_fix_is_quoted(change, model):
    model.script("judge", review(minor("`total` has no test", location=None)))
    change.review()
    change.commit({"later.py": "x = 1\n"})
    model.always("inspector", rulings(ruling("MIN1", "FIXED", location=at(ASSERTION, 1, TEST))))

    assert ids(change.review()) == ["MIN1"]


def test_many_earlier_findings_are_ruled_on_in_several_calls(change, model):
    model.script("judge", review(*(minor(f"Nit {n}", location=None) for n in range(MAX_CARRIED + 1))))
    change.review()
    change.commit({"later.py": "x = 1\n"})

    change.review()

    assert sorted(len(asked) for asked in asked_about(model)[1:]) == [1, MAX_CARRIED]
