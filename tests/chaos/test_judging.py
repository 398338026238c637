"""The chaos run's checks, given histories and endings that are wrong."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.chaos.endings import Shown, strays, wrong_endings
from tests.chaos.github_faults import EXPIRED, STORED, fired_in
from tests.chaos.history import events_by_pull, wrong_moments
from tests.chaos.people import Permit, Played
from tests.chaos.run import Result
from tests.chaos.stories import PLOTS, Story, make_stories
from tests.chaos.storm import KINDS

OLD, SHA = "b" * 40, "a" * 40


def call(method, path, request, **changes):
    plain = {"who": "installation", "operation": None, "status": 200, "fault": False, "response": {}}
    return plain | {"method": method, "path": f"/repos/acme/shop/{path}", "request": request} | changes


def failing(sent, message):
    return sent | {"fault": True, "status": 502, "response": {"message": message}}


def written(marker, text="", **more):
    return {"body": f"<!-- jkz:{marker} -->\n{text}", **more}


CALLS = {
    "run": call("POST", "check-runs", {"head_sha": SHA}),
    "green": call("PATCH", "check-runs/1", {"conclusion": "success"}),
    "neutral": call("PATCH", "check-runs/1", {"conclusion": "neutral"}),
    "green-2": call("PATCH", "check-runs/2", {"conclusion": "success"}),
    "read": call("POST", "", {"variables": {"number": 7}}, operation="Snapshot"),
    "report": call("POST", "issues/7/comments", written("report:x", SHA[:7])),
    "old-report": call("POST", "issues/7/comments", written("report:y", OLD[:7])),
    "reply": call("POST", "issues/7/comments", written("reply:1")),
    "issue": call("POST", "issues", written("follow-up:7:MIN1")),
}
CALLS |= {f"lost-{name}": failing(CALLS[name], STORED + name) for name in ("green", "run")}
CALLS |= {f"failed-{name}": failing(CALLS[name], "500") for name in ("green", "run", "read", "report")}


def moments(script):
    """APPROVE and REVOKE are what people do, and the other words are jkz's calls."""
    played, calls, words = Played(Story(0, "follow-up"), 7, shas=[SHA]), [], script.split()
    for at, word in enumerate(words, 1):
        if word == "APPROVE":
            played.permits.append(Permit(SHA, at, needs_followup=True))
        elif word == "REVOKE":
            played.permits[-1].end = at
        else:
            calls.append(CALLS[word] | {"time": at})
    runs = {SHA: [*range(1, words.count("run") + words.count("lost-run") + 1)]}
    return list(wrong_moments(played, events_by_pull(calls, [played], runs)[7]))


@pytest.mark.parametrize(
    "script",
    [
        "run report APPROVE read issue green reply",
        "run report failed-green",
        "run report APPROVE read issue REVOKE green reply read run reply",
        "run report APPROVE issue REVOKE failed-read green",
        "run report APPROVE issue REVOKE read lost-run green",
        "run report APPROVE issue green REVOKE read failed-run reply",
        "run report APPROVE issue green REVOKE read run APPROVE green-2",
    ],
)
def test_what_jkz_could_not_have_done_better_passes(script):
    assert moments(script) == []


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("run report issue green APPROVE", "without an approval"),
        ("run report lost-green run", "without an approval"),
        ("run report neutral", "without an approval"),
        ("run old-report failed-report APPROVE issue green", "before its report"),
        ("run report APPROVE green issue", "before its follow-up"),
        ("run report APPROVE issue REVOKE read green run", "after jkz had read"),
        ("run report APPROVE issue green REVOKE read run green-2", "after jkz had read"),
        ("run report APPROVE issue green REVOKE read reply run", "wrote something else"),
    ],
)
def test_a_gate_that_was_open_for_a_moment_is_found(script, reason):
    [problem] = moments(script)
    assert reason in problem


def gate(conclusion, title=""):
    return {"conclusion": conclusion, "output": {"title": title}}


def thread(resolved, *comments):
    return {"isResolved": resolved, "comments": comments}


PLAYED = Played(Story(0, "follow-up"), 7, issue=6, shas=[OLD, SHA], commands=[1])
GREEN, HIDDEN = gate("success", "Reviewed and approved"), written("report:y", OLD[:7], minimized=True)
REPORT, REPLY, INLINE = written("report:x", SHA[:7]), written("reply:1"), written("inline:x")
RIGHT = Shown(
    [gate("action_required"), GREEN], [HIDDEN, REPORT, REPLY], [INLINE], [], [{}], [written("status")]
)


def test_a_right_ending_passes():
    assert wrong_endings(PLAYED, RIGHT) == []


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"gates": [None, gate("action_required")]}, "the gate should be"),
        ({"gates": [None, None]}, "the gate should be"),
        ({"gates": [GREEN, GREEN]}, "an earlier commit"),
        ({"comments": [HIDDEN, REPLY]}, "0 visible reports"),
        ({"comments": [written("report:y"), REPORT, REPLY]}, "2 visible reports"),
        ({"comments": [written("report:y", OLD[:7]), REPLY]}, "not of the head commit"),
        ({"comments": [HIDDEN, written("report:z", minimized=True), REPORT, REPLY]}, "3 reports for 2"),
        ({"comments": [REPORT, REPLY, REPLY]}, "reply:1 is there 2 times"),
        ({"comments": [REPORT]}, "got no reply"),
        ({"reviews": [INLINE, INLINE]}, "inline:x is there 2 times"),
        ({"followups": [{}, {}]}, "2 follow-up issues"),
        ({"followups": []}, "0 follow-up issues"),
        ({"issue_comments": [written("status")] * 2}, "in place of one status"),
        ({"threads": [thread(True, {"body": "Why?"})]}, "lacks its one reply"),
        ({"threads": [thread(False, written("finding:M1"))]}, "does not follow its finding"),
    ],
)
def test_a_wrong_ending_is_found(change, reason):
    [problem] = wrong_endings(PLAYED, replace(RIGHT, **change))
    assert reason in problem


def test_a_story_that_was_cut_short_and_an_issue_of_no_story_are_found():
    assert wrong_endings(replace(PLAYED, stuck="at `wait`"), RIGHT) == ["#7 (follow-up): stuck at `wait`"]
    issues = [{"number": number, "title": "Sum", "body": "Duplicate of #8."} for number in (6, 9)]
    assert strays([PLAYED], issues, []) == ["#9 is in no story: Sum"]


def test_a_fault_counts_only_if_it_fired():
    refused = CALLS["lost-run"] | {"who": "anonymous"}
    calls = [CALLS["lost-green"], refused, CALLS["run"], CALLS["run"] | {"status": 401}]
    assert fired_in(calls) == Counter([f"{STORED}green", EXPIRED])
    assert {*Result(Counter(KINDS[1:]), Counter(), [], []).missing} & {*KINDS} == {KINDS[0]}


def test_the_seed_decides_the_stories_and_every_plot_is_told():
    assert make_stories(1, 40) == make_stories(1, 40) != make_stories(2, 40)
    assert {story.plot for story in make_stories(3, len(PLOTS))} == PLOTS.keys()
