import pytest

from tests.support.hub import HubError

APPROVE = {"label": "Approve", "identifier": "approve", "description": "Open the gate"}


@pytest.fixture(scope="module")
def sha(shared_hub):
    return shared_hub.push("checked", {"checked.txt": "1"})


def test_only_apps_write_check_runs(hub, sha):
    assert hub.status("POST", "check-runs", "admin", {"name": "mine", "head_sha": sha}) == 403


@pytest.mark.parametrize(
    "fields",
    [
        {"head_sha": "1" * 40},
        {"head_sha": "main"},
        {"status": "completed"},
        {"conclusion": "stale"},
        {"details_url": "nowhere"},
        {"output": {"title": "No summary"}},
        {"output": {"title": "Long", "summary": "é" * 32_768}},
        {"actions": [APPROVE] * 4},
        {"actions": [APPROVE | {"label": "x" * 21}]},
        {"actions": [APPROVE | {"description": "x" * 41}]},
    ],
)
def test_a_run_beyond_githubs_limits_is_refused(hub, sha, fields):
    assert hub.status("POST", "check-runs", "app", {"name": "refused", "head_sha": sha} | fields) == 422
    assert hub.check(sha, "refused") is None


def test_a_completed_run_changes_its_conclusion_but_never_reopens(hub, sha):
    path = f"check-runs/{hub.new_run(sha, 'done', conclusion='failure')['id']}"
    assert hub.status("PATCH", path, "app", {"status": "in_progress", "external_id": "changed"}) == 422
    run = hub.ask("PATCH", path, "app", {"conclusion": "success"})
    assert (run["status"], run["conclusion"], run["external_id"]) == ("completed", "success", "")


def test_listing_shows_the_newest_run_unless_asked_for_all(hub, sha):
    def ids(**params):
        answer = hub.ask("GET", "commits/checked/check-runs", params={"check_name": "twice", **params})
        return [run["id"] for run in answer["check_runs"]]

    older, newer = (hub.new_run(sha, "twice")["id"] for _ in range(2))
    assert ids() == ids(app_id=hub.env["JKZ_APP_ID"]) == [newer]
    assert ids(filter="all") == [newer, older]
    assert ids(app_id=1) == []


def test_buttons_work_only_on_a_completed_run_that_offers_them(hub, sha):
    run = hub.new_run(sha, "buttons", status="in_progress", actions=[APPROVE])
    with pytest.raises(HubError, match="422"):
        hub.click(run, "approve")
    with pytest.raises(HubError, match="422"):
        hub.rerun(run)
    hub.ask("PATCH", f"check-runs/{run['id']}", "app", {"conclusion": "action_required"})
    assert hub.buttons(run) == ["approve"]
    with pytest.raises(HubError, match="422"):
        hub.click(run, "other")

    hub.click(run, "approve", by="triager")
    event = hub.last("check_run")
    assert (event["requested_action"], event["sender"]["login"]) == ({"identifier": "approve"}, "triager")
    hub.rerun(run)
    hub.rerun(run, suite=True)
    assert hub.last("check_run")["action"] == hub.last("check_suite")["action"] == "rerequested"
