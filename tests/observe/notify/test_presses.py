"""Tests how a reconcile handles a button press, whatever the bot let through."""

from dataclasses import replace
from pathlib import Path

import pytest

from jkz.core.settings import Settings
from jkz.domain.commands.dispatch import handle_user_action
from jkz.domain.commands.table import COMMANDS
from jkz.domain.config import Config, GateConfig
from jkz.domain.github import Issue, Pull, Snapshot
from jkz.domain.jobs import Job
from jkz.domain.markers import plan_marker
from jkz.domain.pipeline import Move
from jkz.domain.plan.record import PlanRecord
from jkz.domain.reconcile.view import View
from jkz.domain.stored_state import StoredState, Write
from jkz.domain.subject import Subject
from jkz.domain.user_actions import ButtonOffer, RecordedAction, UserAction, chat_login
from tests.observe.notify.conftest import run_of
from tests.support.plans import plan

SETTINGS = Settings(home=Path("unused"), variables={}, approver_ids="42")
PRESSER, HEAD, OFFERED_AT = chat_login(42), "a" * 40, 1000.5
ISSUE = Issue("node", "Total the cart", "", True, None, {"jkz:ready": None})
RUN = run_of(12, "ready", "planning")
PLAN = PlanRecord(
    format="plan/v1",
    round=1,
    commit=HEAD,
    plan=plan(),
    threat_model=None,
    limitations="",
    **{name: [] for name in ("findings", "closed", "earlier")},
    **{name: {} for name in ("issued", "models", "backends", "usage")},
)


def planned(run):
    job = Job(run.job_id, "plan", HEAD, "main", run.id, "finished", result=PLAN)
    return StoredState(run=run, jobs=(job,), writes={plan_marker(job.id): Write(900, 5, created_at=900)})


def press(verb, stored, offered=RUN, issue=ISSUE, pull=None, login=PRESSER, words=(), **gate):
    offer = ButtonOffer(at=OFFERED_AT, move_id=offered.move_id if offered else None)
    action = UserAction(
        key="chat:1", via="chat", verb=verb, words=words, login=login, at=2000, sha=HEAD, offer=offer
    )
    snapshot = Snapshot(12, "https://github.test/o/r", "main", HEAD, Config(gate=GateConfig(**gate)), pull)
    # The user gets every role, which must make no difference.
    roles = frozenset([login])
    view = View(Subject(7, 12), replace(snapshot, issue=issue), stored, SETTINGS, roles, roles)
    return handle_user_action(view, RecordedAction(action, 2000, None))


@pytest.mark.parametrize(
    ("verb", "phase", "said"),
    [
        ("build", "building", "Plan 1 is approved."),
        ("reject", "blocked", "Plan 1 is rejected."),
        ("stop", "ended", "The run is stopped."),
    ],
)
def test_a_fresh_button_moves_the_run_in_the_pressers_name(verb, phase, said):
    settled = press(verb, planned(RUN), issue=replace(ISSUE, edited_at=999))
    assert (settled.run.phase, settled.run.moves[-1].by) == (phase, PRESSER)
    assert settled.run.plan == (PLAN if verb == "build" else None)
    assert settled.outcome.message.startswith(said)


@pytest.mark.parametrize("verb", ["build", "reject", "stop", "resume"])
@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"stored": planned(RUN.moved(Move(phase="planning", at=1500, reason="Revised.")))}, "has moved"),
        ({"stored": planned(RUN.changed(id="another"))}, "has moved"),
        ({"issue": replace(ISSUE, edited_at=1000)}, "was edited"),
        ({"issue": replace(ISSUE, open=False)}, "is closed"),
        ({"login": chat_login(43)}, "JKZ_APPROVER_IDS"),
    ],
)
def test_a_stale_button_does_nothing(verb, change, said):
    settled = press(verb, **{"stored": planned(RUN)} | change)
    assert (settled.outcome.accepted, settled.run, settled.change) == (False, None, None)
    assert said in settled.outcome.message


@pytest.mark.parametrize("verb", ["build", "reject"])
def test_a_plan_that_is_not_there_cannot_be_decided_on(verb):
    assert not press(verb, StoredState(run=RUN)).outcome.accepted


def test_a_start_needs_the_label_and_a_repository_that_need_not_know_who_started():
    assert press("start", StoredState(), None).run.starter == PRESSER
    assert "gate.self_approval" in press("start", StoredState(), None, self_approval=False).outcome.message
    assert (
        "no longer labelled" in press("start", StoredState(), None, replace(ISSUE, labels={})).outcome.message
    )
    assert "has a run" in press("start", planned(RUN)).outcome.message


def test_no_verb_from_a_chat_reaches_a_pull_request():
    pull = Pull("", "", "OPEN", False, "author", HEAD, "main", "0" * 40)
    for verb in (*COMMANDS, "start", "build", "reject"):
        settled = press(verb, planned(RUN), issue=None, pull=pull, words=(HEAD, "urgent"))
        assert (settled.outcome.accepted, settled.entry, settled.run) == (False, None, None)
        assert settled.outcome.message == "Nothing is done to a pull request from a chat."


def test_on_an_issue_a_chat_has_none_of_the_commands_but_stop_and_resume():
    accepted = {verb: settled for verb in COMMANDS if (settled := press(verb, planned(RUN))).outcome.accepted}

    assert accepted.keys() == {"stop", "resume", "reject"}
    # The chat's own verb of that name is about a plan, not a diff.
    assert accepted["reject"].outcome.message.startswith("Plan 1 is rejected.")
