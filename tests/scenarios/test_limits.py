import time

import pytest
from sqlalchemy import select, update

from jkz.db import tables
from jkz.db.tables import paces, sends, subjects
from tests.support.answers import BUGGY, CART, claim, review
from tests.support.processes import eventually

pytestmark = [pytest.mark.scenario, pytest.mark.full]


def writes(jkz):
    return [
        call
        for call in jkz.hub.calls()
        if call["who"] == "installation"
        and call["method"] != "GET"
        and (call["path"] != "/graphql" or call["request"]["query"].startswith("mutation"))
    ]


def waiting(jkz, reason):
    with jkz.engine.connect() as connection:
        return connection.scalars(select(subjects.c.number).where(subjects.c.error.contains(reason))).all()


def end_the_waits(jkz):
    with jkz.engine.begin() as connection:
        connection.execute(update(sends).values(at=0))
        connection.execute(update(paces).values(paused_until=0))
        connection.execute(update(subjects).where(subjects.c.due_at.is_not(None)).values(due_at=1))


def test_past_the_limit_reports_wait_but_green_is_still_withdrawn_and_nothing_is_lost(deploy):
    jkz = deploy(JKZ_WRITES_PER_HOUR="20")
    approved = jkz.open()
    approved.gate()
    approval = jkz.hub.review(approved.number, by="admin")
    assert approved.state() == "success"
    jkz.model.always("judge", review(claim()))

    # One at a time until a write has to wait, or a later write could reach GitHub before an earlier one.
    others = []
    while not waiting(jkz, "turn to write"):
        others.append(jkz.open({CART: BUGGY}))
        eventually(lambda: waiting(jkz, "turn to write") or jkz.is_at_rest())
    others += [jkz.open({CART: BUGGY}) for _ in range(3)]
    eventually(lambda: len(writes(jkz)) >= 19 and waiting(jkz, "turn to write"), lambda: writes(jkz))
    jkz.hub.dismiss_review(approved.number, approval)
    approved.wait_for("Waiting for approval")
    assert len(writes(jkz)) == 20
    assert all("/check-runs" in call["path"] for call in writes(jkz)[16:])

    eventually(lambda: end_the_waits(jkz) or not waiting(jkz, "turn to"))
    eventually(lambda: end_the_waits(jkz) or all(jkz.hub.reviews(pull.number) for pull in others))
    eventually(lambda: end_the_waits(jkz) or not waiting(jkz, "turn to"))
    for pull in others:
        assert (pull.state(), len(pull.reports()), len(jkz.hub.reviews(pull.number))) == ("failure", 1, 1)


@pytest.mark.parametrize(
    "fault",
    [
        {"method": "POST", "path": "/comments$", "status": 403, "headers": {"Retry-After": "600"}},
        {"method": "POST", "path": "/comments$", "status": 429},
        {"operation": "Snapshot", "status": 200, "body": {"errors": [{"type": "RATE_LIMITED"}]}},
    ],
)
def test_a_rate_limit_stops_all_calls_of_the_installation_and_costs_no_second_answer(deploy, fault):
    jkz = deploy()
    jkz.settle()
    jkz.hub.fault(**fault)
    first = jkz.open()
    eventually(lambda: any(call["fault"] for call in jkz.hub.calls()))

    # This pull request's reconcile proves that the worker is free.
    second = jkz.open()
    eventually(lambda: second.number in waiting(jkz, "end of GitHub's rate limit"))
    assert [call for call in jkz.hub.calls() if call["who"] == "installation"][-1]["fault"]

    end_the_waits(jkz)
    assert [len(pull.reports()) for pull in (first, second)] == [1, 1]
    assert len(jkz.model.asked("judge")) == 2


def test_a_write_that_was_throttled_is_not_unconfirmed(deploy):
    jkz = deploy(JKZ_WRITES_PER_HOUR="1")
    number = jkz.hub.open_issue()
    jkz.hub.comment(number, "/jkz help", by="admin")
    jkz.settle()
    jkz.hub.comment(number, "/jkz help", by="admin")
    eventually(lambda: waiting(jkz, "turn to write"))

    with jkz.engine.connect() as connection:
        assert [bool(each.github_id) for each in connection.execute(select(tables.writes))] == [True]


def test_one_installations_pause_does_not_stop_the_sweep_of_another(deploy):
    jkz = deploy(JKZ_SWEEP_SECONDS="1")
    jkz.hub.add_account("other")
    pause = {"sent": 0, "paused_at": time.time(), "paused_until": time.time() + 3000}
    with jkz.engine.begin() as connection:
        connection.execute(paces.insert().values(installation_id=jkz.hub.install("other"), **pause))
    eventually(lambda: "installation skipped" in jkz.log)

    jkz.hub.drop_deliveries()
    assert jkz.open().wait_for("Waiting for approval")
