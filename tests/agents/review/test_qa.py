import json
import threading
import time

import pytest

from jkz.core.errors import ModelError
from jkz.core.validation import validate
from jkz.domain.pipeline import WorkOrder
from jkz.domain.plan.record import PlanRecord
from jkz.domain.render.report import render_report
from jkz.domain.review.rules import review_record_validator
from tests.support.answers import (
    BAD_LOOP,
    CART,
    FIXED,
    GOOD_LOOP,
    SUM,
    at,
    claim,
    minor,
    review,
    ruling,
    rulings,
)
from tests.support.model import Failure
from tests.support.plans import STEP, plan, play_along_with_plans, question, threat_model
from tests.support.processes import eventually

QA, QUICK = {"qa": True}, {"quick": True}
PLANNED = {
    "order": WorkOrder(
        plan=PlanRecord(
            format="plan/v1",
            round=1,
            commit="0" * 40,
            plan=plan(questions=[question(), question("settled", question="Which currency?")]),
            threat_model=threat_model(),
            limitations="",
            **{name: [] for name in ("findings", "closed", "earlier")},
            **{name: {} for name in ("issued", "models", "backends", "usage")},
        )
    )
}


@pytest.fixture(autouse=True)
def _qa_finds_nothing(model):
    play_along_with_plans(model)


def roles(model):
    return sorted(request.role for request in model.requests)


def test_qa_reads_what_was_covered_and_asks_nobody_else(change, model):
    change.review(inputs=PLANNED)
    assert STEP in model.asked("judge")[0].last
    model.requests.clear()

    stored = change.review(inputs=QA | PLANNED)

    assert roles(model) == ["lens", "sentinel"]
    assert all(f"+{BAD_LOOP}" in request.last for request in model.requests)
    assert "below zero" in model.asked("sentinel")[0].last.partition("=== THREATS TO VERIFY")[2]
    assert "total 7" in model.asked("lens")[0].last.partition("=== CRITERIA TO CHECK")[2]
    report = render_report(stored, None)
    assert report.startswith("## jkz QA: Passed")
    assert "- Does the total include tax? Assumed: It does not." in report
    assert "Which currency?" not in report


def test_both_run_at_once_and_ids_do_not_follow_who_finished_first(change, model):
    change.review()
    both = threading.Barrier(2, timeout=10)

    def answer(finding, after):
        def reply(_):
            both.wait()
            time.sleep(after)
            return review(finding)

        return reply

    model.script("sentinel", answer(claim(), 0.2))
    model.script("lens", answer(minor(severity="major"), 0))

    stored = change.review(inputs=QA)

    assert [(finding.id, finding.source) for finding in stored.blocking] == [
        ("M1", "sentinel"),
        ("M2", "lens"),
    ]
    assert model.asked("inspector")[-1].finding_ids == ["M1", "M2"]
    assert f"+{BAD_LOOP}" in model.asked("inspector")[-1].last
    assert "Found by a model that looks at the interface" in render_report(stored, None)


def test_a_fault_that_both_find_is_one_finding_which_only_a_ruling_ends(change, model):
    model.script("sentinel", review(claim()))
    model.script("lens", review(claim()))
    assert [finding.id for finding in change.review(inputs=QA).findings] == ["M1"]
    change.commit({CART: FIXED})
    model.script("inspector", rulings(ruling("M1", "FIXED", location=at(GOOD_LOOP))))

    stored = change.review()

    assert (stored.verdict, stored.qa, stored.closed[0].reason) == ("PASS", False, "I read it.")


def test_every_batch_is_read_and_the_checklist_goes_with_one(change, model):
    change.commit({f"{name}.txt": f"{name} is a line\n" * 250 for name in "ab"})
    change.review()
    model.always("sentinel", lambda request: review(*[claim()] * (f"+{BAD_LOOP}" in request.last)))

    change.review(inputs=QA, JKZ_BATCH_CHARS="4000")

    asked = [request.last for request in model.asked("lens")]
    assert len(asked) == len(model.asked("sentinel")) > 1
    assert all(any(line in text for text in asked) for line in ("+a is", "+b is", f"+{SUM}"))
    assert sum("=== CRITERIA TO CHECK" in text for text in asked) == 1
    assert [f"+{BAD_LOOP}" in request.last for request in model.asked("inspector")[1:]] == [True]


def test_when_one_fails_what_the_other_finished_is_not_paid_for_again(change, model):
    change.review()
    stored_before = len(change.journal.results)

    def fail_last(_):
        eventually(lambda: len(change.journal.results) > stored_before)
        return Failure(401)

    model.script("sentinel", fail_last)
    model.script("lens", review(minor()))
    with pytest.raises(ModelError, match="The sentinel step failed"):
        change.review(inputs=QA)

    stored = change.review(inputs=QA)

    assert [finding.source for finding in stored.findings] == ["lens"]
    assert len(model.asked("lens")) == 1


def test_with_agents_off_qa_asks_nobody_and_says_so(change, model):
    report = render_report(change.review("review: {agents: false}", inputs=QA), None)

    assert not model.requests
    assert "Models are turned off" in report
    assert "quality assurance" not in report


def test_a_record_from_before_qa_still_validates(change):
    stored = change.review().model_dump(exclude={"qa", "open_questions"})

    assert not validate(json.dumps(stored), review_record_validator(None)).qa


def test_the_quick_route_asks_the_inspector_only_once_a_blocking_finding_is_old(change, model):
    model.script("judge", review(claim()), review(minor()))
    first = change.review(inputs=QUICK)
    assert roles(model) == ["judge"]
    assert "no second model checked it" in render_report(first, None)
    change.commit({CART: FIXED})

    second = change.review(inputs=QUICK)

    assert [request.finding_ids for request in model.asked("inspector")] == [["M1"]]
    assert "a second model checked only M1" in render_report(second, None)


def test_the_quick_route_has_an_unverified_blocking_finding_checked(change, model):
    model.always("judge", review(claim(location=at("imagined()"))))
    model.script("inspector", rulings(ruling("M1", "FALSE_POSITIVE")))

    assert change.review(inputs=QUICK).verdict == "PASS"
