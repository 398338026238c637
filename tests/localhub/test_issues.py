import pytest


def test_lists_are_paginated_through_link_headers(hub):
    number = hub.open_issue()
    ids = [hub.comment(number, f"Comment {n}")["id"] for n in range(101)]
    assert ids == sorted(ids) and ids[0] > 2**31
    first = hub.api("GET", f"issues/{number}/comments")
    assert (len(first.json()), set(first.links)) == (30, {"next", "last"})
    assert len(hub.ask("GET", f"issues/{number}/comments", params={"per_page": 500})) == 100
    assert [comment["id"] for comment in hub.comments(number)] == ids


def test_issues_are_filtered_and_include_pull_requests(hub):
    def numbers(**params):
        return [issue["number"] for issue in hub.ask("GET", "issues", params=params)]

    hub.add_account("filer", "write")
    plain, labelled = hub.open_issue(by="filer"), hub.open_issue(labels=["Red", "big"], by="filer")
    pull = hub.new_pull(by="filer")[0]
    closed = hub.ask("PATCH", f"issues/{plain}", json={"state": "closed", "state_reason": "not_planned"})
    assert closed["state_reason"] == "not_planned"
    assert numbers(creator="filer") == [pull, labelled]
    assert numbers(creator="filer", state="closed") == [plain]
    assert numbers(creator="filer", labels="red,big") == [labelled]
    assert numbers(creator="filer", since="2999-01-01T00:00:00Z") == []


def test_creating_an_issue_is_gone_when_issues_are_off(hub):
    assert hub.status("PATCH", "", "writer", {"has_issues": False}) == 403
    hub.ask("PATCH", "", "admin", {"has_issues": False})
    status = hub.status("POST", "issues", "app", {"title": "Follow up"})
    hub.ask("PATCH", "", "admin", {"has_issues": True})
    assert status == 410


@pytest.mark.parametrize(
    "fields",
    [{}, {"title": " "}, {"title": 5}, {"title": "x" * 257}, {"title": "x", "body": "x" * 65_537}],
    ids=["missing", "blank", "number", "long title", "long body"],
)
def test_a_bad_issue_is_refused(hub, fields):
    assert hub.status("POST", "issues", json=fields) == 422


def test_labels_take_the_triage_role(hub):
    number = hub.open_issue(labels=["dropped"], by="stranger")
    assert hub.issue(number)["labels"] == []
    assert hub.status("POST", f"issues/{number}/labels", "stranger", {"labels": ["a"]}) == 403
    hub.label(number, "area/cart", by="triager")
    assert [label["name"] for label in hub.label(number, "AREA/cart")] == ["area/cart"]
    assert hub.unlabel(number, "area/cart") == []
    assert hub.status("DELETE", f"issues/{number}/labels/area%2Fcart") == 404


def test_a_writer_may_change_the_apps_comment_and_a_stranger_may_not(hub):
    comment = hub.comment(hub.open_issue(), "Report", by="app")
    assert comment["performed_via_github_app"]["id"] == int(hub.env["JKZ_APP_ID"])
    path = f"issues/comments/{comment['id']}"
    assert hub.status("PATCH", path, "stranger", {"body": "Changed"}) == 403
    assert hub.status("PATCH", path, "app", {"body": "x" * 65_537}) == 422
    assert hub.status("PATCH", path, "writer", {"body": "Changed"}) == 200
    assert hub.last("issue_comment")["changes"] == {"body": {"from": "Report"}}
    assert [hub.status("DELETE", path) for _ in range(2)] == [204, 404]


def test_an_issue_has_one_pin_and_a_pull_request_none(hub):
    number = hub.open_issue()
    assert hub.issue(number)["pinned_comment"] is None
    for text in ("First", "Second"):
        path = f"issues/comments/{hub.comment(number, text)['id']}/pin"
        hub.ask("PUT", path, "app")
    assert hub.issue(number)["pinned_comment"]["body"] == "Second"
    assert [bool(comment["pin"]) for comment in hub.comments(number)] == [False, True]
    hub.ask("DELETE", path, "app")
    assert hub.issue(number)["pinned_comment"] is None

    on_pull = hub.comment(hub.new_pull()[0], "Report")
    assert hub.status("PUT", f"issues/comments/{on_pull['id']}/pin", "app") == 422
