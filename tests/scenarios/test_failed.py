import json
import signal

import pytest
from sqlalchemy import select, update

from jkz.db.tables import jobs, leases, redeliveries, user_actions
from jkz.domain.user_actions import APPROVE_BUTTON
from jkz.reconcile.redeliveries import MAX_ASKS
from tests.support.answers import review
from tests.support.model import Failure, Stall
from tests.support.processes import alive, eventually

pytestmark = [pytest.mark.scenario, pytest.mark.full]


def failed(jkz):
    return [
        (each["kind"], each["number"]) for each in json.loads(jkz.run("failed", "--json").stdout)["failed"]
    ]


def rows(jkz, table):
    with jkz.engine.connect() as connection:
        return connection.execute(select(table)).all()


def test_five_outages_in_a_row_are_outlived_unaided(deploy):
    jkz = deploy()
    jkz.settle()
    jkz.hub.fault(status=503, times=5)
    pull = jkz.open()
    assert (pull.state(), len(pull.reports()), failed(jkz)) == ("action_required", 1, [])
    assert sum(call["fault"] for call in jkz.hub.calls()) == 5


def test_what_failed_is_listed_with_its_cause_and_replayed_without_paying_twice(deploy):
    jkz = deploy()
    jkz.model.script("inspector", Failure(401))
    unreviewed = jkz.open()
    assert unreviewed.state() == "failure"
    jkz.hub.fault(operation="Snapshot", status=403, body={"message": "Resource not accessible"}, times=None)
    refused = jkz.open()
    jkz.settle()
    jkz.hub.clear_faults()
    assert failed(jkz) == [("look", refused.number), ("review", unreviewed.number)]
    assert f"acme/shop#{refused.number}" in (table := jkz.run("failed").stdout)
    assert "Resource not accessible" in table

    assert jkz.run("failed", "replay", jkz.hub.repo, 999).returncode == 1
    assert jkz.run("failed", "replay", jkz.hub.repo, unreviewed.number).returncode == 0
    assert (unreviewed.state(), len(jkz.model.asked("judge"))) == ("action_required", 1)
    assert failed(jkz) == [("look", refused.number)]
    jkz.run("failed", "replay")
    assert (refused.state(), failed(jkz)) == ("action_required", [])


def test_the_age_of_the_oldest_waiting_job_is_shown(deploy):
    jkz = deploy(JKZ_CONCURRENT_ROUNDS="1")
    jkz.model.always("judge", Stall(300))
    for _ in range(2):
        jkz.open().wait_for("Reviewing")
    eventually(lambda: jkz.model.asked("judge"))
    with jkz.engine.begin() as connection:
        connection.execute(update(jobs).values(due_at=jobs.c.due_at - 5000))
    agents = json.loads(jkz.run("failed", "--json").stdout)["queues"]["agents"]
    assert (agents["waiting"], agents["oldest_seconds"] > 5000) == (1, True)


def test_a_press_while_jkz_was_down_is_asked_for_again_but_overtakes_no_objection(deploy):
    jkz = deploy(JKZ_SWEEP_SECONDS="2")
    kept, regretted = jkz.open(), jkz.open()
    checks = [pull.wait_for("Waiting for approval") for pull in (kept, regretted)]
    jkz.stop()
    for check in checks:
        jkz.hub.click(check, APPROVE_BUTTON, by="admin")
    jkz.hub.settle()
    jkz.hub.review(regretted.number, "REQUEST_CHANGES", by="admin")
    jkz.hub.settle()
    jkz.start()

    kept.wait_for("Reviewed and approved")
    eventually(lambda: not rows(jkz, redeliveries))
    assert regretted.state() == "action_required"
    presses = [row for row in rows(jkz, user_actions) if row.key.startswith("button:")]
    assert [row.outcome is not None for row in presses] == [True, True]


def test_a_delivery_that_never_arrives_is_given_up_and_can_be_replayed(deploy):
    jkz = deploy(JKZ_SWEEP_SECONDS="1")
    jkz.hub.drop_deliveries()
    jkz.hub.open_issue()

    def is_given_up():
        with jkz.engine.begin() as connection:
            connection.execute(update(redeliveries).where(redeliveries.c.due_at > 0).values(due_at=1))
        return [row for row in rows(jkz, redeliveries) if row.due_at is None]

    eventually(is_given_up)
    assert (failed(jkz), len(jkz.hub.deliveries())) == ([("delivery", None)], 1 + MAX_ASKS)
    jkz.hub.drop_deliveries(False)
    jkz.run("failed", "replay")
    eventually(lambda: not rows(jkz, redeliveries))
    assert jkz.hub.deliveries()[-1]["state"] == "delivered"


def test_a_delivery_that_github_fails_to_repeat_holds_up_no_other(deploy):
    jkz = deploy()
    numbers = [jkz.hub.open_issue() for _ in range(2)]
    jkz.settle()
    jkz.stop()
    for number in numbers:
        jkz.hub.comment(number, "/jkz help", by="admin")
        jkz.hub.settle()
    jkz.hub.fault("POST", f"/{jkz.hub.deliveries()[-2]['id']}/attempts$", times=None)
    jkz.start()

    eventually(lambda: len(jkz.hub.comments(numbers[1])) == 2)
    assert len(jkz.hub.comments(numbers[0])) == 1


def test_sigterm_waits_for_neither_a_model_nor_github_and_hands_the_work_back(deploy):
    jkz = deploy()
    jkz.model.script("judge", Stall(300), review())
    reviewed = jkz.open()
    eventually(lambda: jkz.model.asked("judge"))
    reviewed.wait_for("Reviewing")
    jkz.hub.fault(operation="Snapshot", status=502, delay=300)
    jkz.hub.comment(reviewed.number, "/jkz help")
    eventually(lambda: any(call["fault"] for call in jkz.hub.calls()))
    workers = jkz.processes("worker")

    jkz.server.send_signal(signal.SIGTERM)
    assert (jkz.server.wait(60), alive(workers)) == (0, [])
    # A worker that had to be killed would have left its lease to run out.
    assert max(lease.expires_at for lease in rows(jkz, leases)) <= 0
    assert [round_.attempts for round_ in rows(jkz, jobs)] == [0]

    jkz.start()
    assert (len(reviewed.reports()), len(reviewed.comments("reply:"))) == (1, 1)
