import itertools
import time

import pytest

from tests.support.deployment import CONFIG, Deployment, Pull
from tests.support.processes import eventually

pytestmark = [pytest.mark.scenario, pytest.mark.full]
names = (f"file-{n}.txt" for n in itertools.count())


@pytest.fixture(scope="module")
def protected(tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("protected")) as deployment:
        deployment.settle()
        deployment.hub.require_check(admins_bypass=True)
        yield deployment


@pytest.fixture
def jkz(protected, audit):
    yield protected
    protected.reset()
    audit(protected)


def change(jkz, approved=False, files=None, **fields):
    pull = jkz.open(files or {next(names): "text\n"}, **fields)
    assert pull.state() == "action_required"
    if approved:
        pull.say("/jkz approve")
        assert pull.state() == "success"
    return pull


def alarms(jkz):
    return [(login, detail) for kind, login, detail in jkz.audit_log() if kind == "bypass"]


@pytest.mark.parametrize("method", ["merge", "squash", "rebase"])
def test_a_merge_past_the_gate_is_reverted_once_and_an_approved_one_is_left(jkz, method):
    before = alarms(jkz)
    fine, forced = change(jkz, approved=True), change(jkz, title="Fixes #1")
    jkz.hub.merge(fine.number, merge_method=method)
    jkz.hub.merge(forced.number, by="admin", merge_method=method)
    for delivery in jkz.hub.settle()[-4:]:
        jkz.hub.redeliver(delivery["guid"])
    forced.say("/jkz status")

    [revert], [notice] = forced.reverts(), forced.comments("bypass:")
    assert f"`admin` merged `{forced.sha[:7]}` into `main`" in notice["body"]
    assert f"#{revert.number} reverts it" in notice["body"]
    assert revert.gate()["output"]["title"] == "Waiting for approval"
    assert (fine.reverts(), fine.comments("bypass:")) == ([], [])

    jkz.hub.merge(revert.number, by="admin")
    assert revert.reverts() == []
    assert alarms(jkz) == [*before, ("admin", "merge into main")]


def test_a_revert_that_someone_added_to_is_no_longer_exempt(jkz):
    forced = change(jkz)
    jkz.hub.merge(forced.number, by="admin")
    [revert] = forced.reverts()
    revert.push({next(names): "smuggled\n"})
    jkz.hub.merge(revert.number, by="admin")
    assert len(revert.comments("bypass:")) == 1


@pytest.mark.parametrize("stored", [True, False])
def test_a_revert_whose_answer_is_lost_is_opened_once(jkz, stored):
    forced, before = change(jkz), len(alarms(jkz))
    jkz.hub.fault(operation="Revert", status=502, after=stored)
    jkz.hub.merge(forced.number, by="admin")
    [revert] = forced.reverts()
    assert f"#{revert.number} reverts it" in forced.comments("bypass:")[0]["body"]
    jkz.hub.merge(revert.number, by="admin")
    assert len(alarms(jkz)) == before + 1


def test_a_bypass_whose_webhooks_are_lost_is_found_and_a_conflict_is_named(jkz):
    name = next(names)
    forced = change(jkz, files={name: "one\n"})
    jkz.hub.drop_deliveries()
    jkz.hub.merge(forced.number, by="admin")
    jkz.hub.drop_deliveries(False)
    pushed = jkz.hub.push("main", {name: "two\n"}, by="admin")
    [notice] = forced.comments("bypass:")
    assert "could not be reverted" in notice["body"]
    assert "conflicts" in notice["body"]
    assert (forced.reverts(), len(jkz.hub.commit_comments(pushed))) == ([], 1)


@pytest.mark.parametrize("stored", [True, False])
def test_a_push_is_commented_on_once(jkz, stored):
    jkz.hub.fault("POST", "/commits/.*/comments", status=502, after=stored)
    sha = jkz.hub.push("main", {next(names): "text\n"}, by="admin")
    assert alarms(jkz)[-1] == ("admin", "push to main")
    [comment] = jkz.hub.commit_comments(sha)
    assert "`admin` pushed this commit to `main` without an open `jkz/merge-gate`" in comment["body"]


def test_pushing_a_green_commit_is_no_bypass_but_forcing_the_branch_back_to_it_is(jkz):
    before, first = alarms(jkz), change(jkz, approved=True)
    jkz.hub.move_branch("main", first.sha)
    jkz.hub.merge(change(jkz, approved=True).number)
    assert alarms(jkz) == before
    jkz.hub.move_branch("main", first.sha, by="admin", force=True)
    assert alarms(jkz) == [*before, ("admin", "force push to main")]


@pytest.mark.parametrize("approved", [True, False])
def test_a_pull_request_that_is_merged_inside_another_raises_no_alarm_of_its_own(jkz, approved):
    inner = change(jkz, approved=not approved)
    branch = next(names)
    sha = jkz.hub.push(branch, {next(names): "text\n"}, start=inner.branch)
    outer = Pull(jkz, branch, sha, jkz.hub.open_pull(branch))
    if approved:
        outer.say("/jkz approve")
    jkz.settle()
    jkz.hub.merge(outer.number, by="admin")
    assert jkz.hub.pull(inner.number)["merged"]
    assert (len(inner.comments("bypass:")), len(outer.comments("bypass:"))) == (0, 0 if approved else 1)


def test_an_overridden_merge_and_an_ungated_branch_raise_no_alarm(jkz):
    before, pull = alarms(jkz), change(jkz)
    pull.say(f"/jkz override {pull.sha} An outage")
    jkz.hub.merge(pull.number)
    jkz.hub.push(pull.branch, {next(names): "text\n"})
    assert alarms(jkz) == before


def test_without_a_rule_only_enforce_raises_alarms_and_a_bypass_cannot_turn_it_off(deploy):
    jkz = deploy(JKZ_SWEEP_SECONDS="1")
    jkz.settle()
    jkz.hub.set_plan(rulesets=False)
    jkz.hub.merge(change(jkz).number)
    jkz.configure("gate:\n  enforce: true\n  on_bypass: alert\n")
    assert alarms(jkz) == []

    sly = change(jkz, files={CONFIG: "gate:\n  mode: advisory\n"})
    jkz.hub.drop_deliveries()
    jkz.hub.merge(sly.number)
    [notice] = eventually(lambda: sly.comments("bypass:"))
    assert "`gate.on_bypass` is `alert`" in notice["body"]
    jkz.hub.drop_deliveries(False)
    jkz.hub.push("main", {next(names): "text\n"})
    assert (sly.reverts(), alarms(jkz)) == ([], [("writer", "merge into main")])


def test_classic_protection_counts_and_a_rule_does_not_reach_back(deploy):
    jkz = deploy()
    jkz.settle()
    jkz.hub.drop_deliveries()
    jkz.hub.push("main", {next(names): "text\n"})
    # GitHub's times are whole seconds.
    time.sleep(1.1)
    ruleset = jkz.hub.require_check(admins_bypass=True)
    jkz.hub.drop_deliveries(False)
    jkz.hub.merge(change(jkz, approved=True).number)
    assert alarms(jkz) == []
    jkz.hub.ask("DELETE", f"rulesets/{ruleset['id']}", "admin")
    jkz.hub.protect_branch()
    jkz.hub.merge(change(jkz).number, by="admin")
    assert alarms(jkz) == [("admin", "merge into main")]


def test_a_merge_after_an_unheard_dismissal_is_a_bypass(jkz):
    pull = change(jkz)
    approval = jkz.hub.review(pull.number, by="admin")
    assert pull.state() == "success"
    jkz.hub.drop_deliveries()
    jkz.hub.dismiss_review(pull.number, approval)
    jkz.hub.drop_deliveries(False)
    jkz.hub.merge(pull.number)
    assert len(pull.comments("bypass:")) == 1


def test_a_merge_while_jkz_fails_to_close_an_approved_gate_is_none(jkz):
    pull = change(jkz, approved=True)
    jkz.hub.fault("GET", "/permission$", status=502, times=None)
    jkz.hub.fault("POST", "/check-runs$", status=502, times=None)
    jkz.hub.clear_calls()
    jkz.hub.review(pull.number, by="admin")
    eventually(
        lambda: any(call["path"].endswith("/check-runs") and call["fault"] for call in jkz.hub.calls())
    )
    jkz.hub.merge(pull.number)
    jkz.hub.clear_faults()
    assert pull.comments("bypass:") == []


def test_a_refusal_to_show_the_rules_loses_no_bypass(jkz):
    pull = change(jkz)
    jkz.hub.fault("GET", "/rules/branches/", status=403)
    jkz.hub.merge(pull.number, by="admin")
    assert len(pull.comments("bypass:")) == 1


def test_a_delivery_from_an_earlier_installation_loses_no_bypass(deploy):
    jkz = deploy()
    jkz.hub.require_check(admins_bypass=True)
    pull = change(jkz)
    jkz.hub.drop_deliveries()
    jkz.hub.comment(pull.number, "/jkz help")
    jkz.hub.drop_deliveries(False)
    late = jkz.hub.deliveries()[-1]["guid"]
    for step in (jkz.hub.uninstall, jkz.hub.install, lambda: jkz.hub.redeliver(late)):
        step()
        jkz.settle()
    jkz.hub.merge(pull.number, by="admin")
    assert len(pull.comments("bypass:")) == 1


def test_gating_a_branch_does_not_reach_back_and_its_green_clears_no_push_to_another(deploy):
    jkz = deploy()
    jkz.configure("gate:\n  enforce: true\n")
    for _ in range(2):
        jkz.hub.push("develop", {next(names): "unreviewed\n"})
    jkz.hub.merge(change(jkz, True, {CONFIG: "gate:\n  enforce: true\n  branches: [develop]\n"}).number)
    assert alarms(jkz) == []
    branch = next(names)
    sha = jkz.hub.push(branch, {next(names): "text\n"})
    Pull(jkz, branch, sha, jkz.hub.open_pull(branch, base="develop")).say("/jkz approve")
    assert (jkz.hub.check(sha)["conclusion"], jkz.hub.move_branch("main", sha)) == ("success", None)
    assert alarms(jkz) == [("writer", "push to main")]
