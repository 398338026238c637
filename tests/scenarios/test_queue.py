import itertools

import pytest

from tests.support.deployment import Deployment
from tests.support.processes import eventually

pytestmark = [pytest.mark.scenario, pytest.mark.full]
names = (f"file-{n}.txt" for n in itertools.count())


@pytest.fixture(scope="module")
def queueing(tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("queueing")) as deployment:
        deployment.settle()
        deployment.hub.require_check(admins_bypass=True)
        deployment.hub.require_queue()
        yield deployment


@pytest.fixture
def jkz(queueing, audit):
    yield queueing
    queueing.reset()
    audit(queueing)


def approved(jkz):
    pull = jkz.open({next(names): "text\n"})
    jkz.settle()
    pull.approval = jkz.hub.review(pull.number, by="admin")
    assert pull.state() == "success"
    return pull


def states(jkz, *groups):
    jkz.settle()
    return [jkz.hub.check(group)["conclusion"] for group in groups]


def test_approved_pull_requests_go_through_the_queue_without_an_alarm(jkz):
    first, second = approved(jkz), approved(jkz)
    groups = jkz.hub.enqueue(first.number), jkz.hub.enqueue(second.number)
    assert states(jkz, *groups) == ["success", "success"]
    assert f"#{first.number} at `{first.sha[:7]}`" in jkz.hub.check(groups[1])["output"]["summary"]
    assert jkz.hub.advance_queue()["merged"] == [first.number, second.number]
    assert states(jkz, *groups) == ["success", "success"]
    assert "bypass" not in [kind for kind, _, _ in jkz.audit_log()]


def test_a_group_follows_every_pull_request_in_it(jkz):
    pulls = [approved(jkz) for _ in range(3)]
    groups = [jkz.hub.enqueue(pull.number) for pull in pulls]
    jkz.settle()
    jkz.hub.dismiss_review(pulls[1].number, pulls[1].approval)
    assert states(jkz, *groups) == ["success", "action_required", "action_required"]
    assert f"- #{pulls[1].number} at" in jkz.hub.check(groups[2])["output"]["summary"].splitlines()[0]

    jkz.hub.dequeue(pulls[1].number)
    rebuilt = jkz.hub.queue()[pulls[2].number]
    assert states(jkz, rebuilt) == ["success"]
    jkz.hub.dequeue(pulls[2].number)
    assert states(jkz, rebuilt) == ["action_required"]


def test_a_dismissal_whose_webhook_was_lost_never_lets_the_group_turn_green(jkz):
    pull = approved(jkz)
    jkz.hub.drop_deliveries()
    jkz.hub.dismiss_review(pull.number, pull.approval)
    jkz.hub.drop_deliveries(False)
    jkz.hub.clear_calls()
    group = jkz.hub.enqueue(pull.number)
    assert states(jkz, group, pull.sha) == ["action_required", "action_required"]
    written = [
        call["request"] for call in jkz.hub.calls() if "check-runs" in call["path"] and call["request"]
    ]
    assert written
    assert "success" not in [request.get("conclusion") for request in written]


def test_a_lost_merge_group_webhook_is_made_up_for(deploy):
    jkz = deploy()
    jkz.hub.require_queue()
    pull = approved(jkz)
    jkz.stop()
    group = jkz.hub.enqueue(pull.number)
    jkz.hub.settle()
    jkz.start()
    assert states(jkz, group) == ["success"]


def test_a_queue_that_does_not_wait_for_the_gate_raises_the_alarm_for_the_right_one(deploy):
    jkz = deploy()
    jkz.configure("gate:\n  enforce: true\n")
    jkz.hub.require_queue()
    forced, fine = jkz.open({next(names): "text\n"}), approved(jkz)
    for pull in (forced, fine):
        jkz.hub.enqueue(pull.number)
    assert jkz.hub.advance_queue()["merged"] == [forced.number, fine.number]
    assert (len(forced.comments("bypass:")), len(fine.comments("bypass:"))) == (1, 0)


def test_a_group_waits_while_an_objection_cannot_be_read(jkz):
    pull = approved(jkz)
    group = jkz.hub.enqueue(pull.number)
    assert states(jkz, group) == ["success"]
    jkz.hub.fault(operation="Snapshot", status=502, times=None)

    jkz.hub.review(pull.number, "REQUEST_CHANGES", by="stranger")

    eventually(lambda: jkz.hub.check(group)["conclusion"] is None)
    jkz.hub.clear_faults()
    assert states(jkz, group) == ["success"]


def test_a_pending_check_whose_answer_was_lost_does_not_hold_up_the_queue(jkz):
    first, second = approved(jkz), approved(jkz)
    group = jkz.hub.enqueue(first.number)
    assert states(jkz, group) == ["success"]
    jkz.hub.fault(operation="Queue", status=502, times=None)
    jkz.hub.fault("POST", r"/check-runs$", status=502, times=None, after=True)

    jkz.hub.enqueue(second.number)

    eventually(lambda: jkz.hub.check(group)["conclusion"] is None)
    jkz.hub.clear_faults()
    assert states(jkz, group) == ["success"]
