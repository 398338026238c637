import time

import pytest

from tests.support.hub import HubError


def test_a_pull_request_needs_new_commits_and_no_twin(hub):
    _, branch, sha = hub.new_pull(by="stranger")
    hub.git("push", "origin", f"{sha}~1:refs/heads/nothing-new")
    for head, reason in [(branch, "already exists"), ("nothing-new", "No commits"), ("absent", "no branch")]:
        with pytest.raises(HubError, match=f"422.*{reason}"):
            hub.open_pull(head)


def test_activity_moves_updated_at(hub):
    activities = [
        lambda number, _: hub.comment(number, "Hello"),
        lambda number, _: hub.review(number, by="admin"),
        lambda number, _: hub.label(number, "bug"),
        lambda number, _: hub.edit_pull(number, title="Renamed"),
        lambda _, branch: hub.push(branch, {"more.txt": "more"}),
        lambda number, _: hub.comments(number),
    ]
    pulls = [hub.new_pull()[:2] for _ in activities]
    # Not created_at, which is a second earlier when opening straddles one.
    before = {number: hub.pull(number)["updated_at"] for number, _ in pulls}
    time.sleep(1)
    for activity, (number, branch) in zip(activities, pulls, strict=True):
        activity(number, branch)
    listed = {pull["number"]: pull for pull in hub.ask("GET", "pulls", "app", params={"state": "open"})}
    moved = [listed[number]["updated_at"] > before[number] for number, _ in pulls]
    assert moved == [True, True, True, True, True, False]


def test_changing_the_base_is_an_edit(hub):
    hub.push("release", {"release.txt": "1"})
    number = hub.new_pull()[0]
    assert hub.status("PATCH", f"pulls/{number}", "stranger", {"base": "release"}) == 403
    hub.edit_pull(number, base="release")
    event = hub.last("pull_request")
    assert (event["action"], event["changes"]["base"]["ref"]) == ("edited", {"from": "main"})
    assert event["pull_request"]["base"]["ref"] == "release"


def test_a_closed_pull_request_catches_up_when_reopened(hub):
    number, branch, old = hub.new_pull()
    hub.edit_pull(number, state="closed")
    new = hub.push(branch, {"more.txt": "more"})
    assert hub.pull(number)["head"]["sha"] == old
    assert hub.edit_pull(number, state="open")["head"]["sha"] == new


def test_anyone_but_the_author_approves_and_only_writers_dismiss(hub):
    number, _, sha = hub.new_pull()
    with pytest.raises(HubError, match="your own pull request"):
        hub.review(number, by="writer")
    review = hub.review(number, by="stranger")
    assert (review["state"], review["commit_id"]) == ("APPROVED", sha)
    assert hub.last("pull_request_review")["review"]["state"] == "approved"
    with pytest.raises(HubError, match="403"):
        hub.dismiss_review(number, review, by="triager")
    assert hub.dismiss_review(number, review)["state"] == "DISMISSED"
    with pytest.raises(HubError, match="422"):
        hub.dismiss_review(number, review)


def test_a_merge_is_a_real_merge_and_closes_linked_issues(hub):
    linked, mentioned = hub.open_issue(), hub.open_issue()
    number, branch, head = hub.new_pull(body=f"Fixes #{linked}, see #{mentioned} and `fixes #{mentioned}`")
    base = hub.push("main", {"meanwhile.txt": "1"})
    merged = hub.merge(number, sha=head)
    hub.git("fetch", "origin", "main")
    assert hub.git("log", "-1", "--format=%H %P", "FETCH_HEAD").split() == [merged, base, head]
    assert hub.git("show", f"{merged}:{branch}.txt", f"{merged}:meanwhile.txt") == "one\n1"
    assert hub.last("pull_request")["pull_request"]["merged"]
    assert hub.last("push")["head_commit"]["added"] == [f"{branch}.txt"]
    assert [hub.issue(each)["state"] for each in (linked, mentioned)] == ["closed", "open"]
    assert hub.status("PATCH", f"pulls/{number}", json={"state": "open"}) == 422


def test_what_stops_a_merge(hub):
    number, branch, _ = hub.new_pull(draft=True)
    path = f"pulls/{number}/merge"
    assert hub.status("PUT", path) == 405
    hub.ready(number)
    assert hub.status("PUT", path, "triager") == 403
    assert hub.status("PUT", path, json={"sha": "0" * 40}) == 409
    hub.push("main", {f"{branch}.txt": "different\n"})
    assert hub.pull(number)["mergeable_state"] == "dirty"
    assert hub.status("PUT", path) == 405


def test_the_newest_run_of_a_required_check_decides(hub):
    hub.push("guarded", {"guarded.txt": "1"})
    hub.require_check(branch="guarded")
    number, _, sha = hub.new_pull(base="guarded")
    path = f"pulls/{number}/merge"
    assert hub.status("PUT", path, "admin") == 405
    hub.new_run(sha, conclusion="success")
    newer = hub.new_run(sha, status="in_progress")
    assert hub.status("PUT", path) == 405
    for conclusion, status in [("action_required", 405), ("neutral", 200)]:
        hub.ask("PATCH", f"check-runs/{newer['id']}", "app", {"conclusion": conclusion})
        assert hub.status("PUT", path, json={"merge_method": "squash"}) == status


def test_pushing_the_head_to_the_base_counts_as_a_merge(hub):
    number, _, sha = hub.new_pull()
    hub.git("push", "origin", f"{sha}:main")
    assert hub.pull(number)["merged"]
