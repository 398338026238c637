"""The checker must fail on what is wrong, or its silence proves nothing."""

import pytest

from tests.support import specs

pytestmark = pytest.mark.full

REPO = "/repos/acme/shop"
MERGED = {"sha": "abc", "merged": True, "message": "Merged"}
VIEWER = "query($n: Int!) { viewer { followers(first: $n) { totalCount } } }"


def call(method, path, **fields):
    blank = {"query": {}, "request": None, "status": 404, "response": None, "fault": False}
    return {"method": method, "path": path, **blank, **fields}


def graphql(query, **variables):
    return call("POST", "/graphql", request={"query": query, "variables": variables})


def merge(**fields):
    return call("PUT", f"{REPO}/pulls/1/merge", **fields)


def new_run(**fields):
    return call("POST", f"{REPO}/check-runs", request={"name": "gate", "head_sha": "abc", **fields})


def test_correct_calls_and_injected_answers_pass():
    calls = [
        merge(request={"sha": "abc"}, status=200, response=MERGED),
        merge(status=202, response="nonsense", fault=True),
        call("GET", f"{REPO}/pulls", query={"state": "open", "per_page": "100"}),
        new_run(status="completed", conclusion="success"),
        graphql(VIEWER, n=1),
    ]
    assert specs.violations(calls) == []


@pytest.mark.parametrize(
    ("wrong", "complaint"),
    [
        (call("GET", f"{REPO}/pullz"), "no such route"),
        (call("DELETE", f"{REPO}/pulls/1"), "no such route"),
        (call("GET", f"{REPO}/pulls/None"), "no such route"),
        (call("GET", f"{REPO}/commits/abc/checkruns"), "no such route"),
        (call("GET", f"{REPO}/pulls", query={"status": "open"}), "unknown query parameter status"),
        (call("GET", f"{REPO}/pulls", query={"state": "merged"}), "'merged' is not one of"),
        (call("GET", f"{REPO}/pulls", query={"per_page": "many"}), "not of type 'integer'"),
        (call("GET", f"{REPO}/pulls", request={"state": "open"}), "takes none"),
        (call("POST", f"{REPO}/issues"), "lacks a body"),
        (call("POST", f"{REPO}/issues", request={"body": "x"}, fault=True), "'title' is a required"),
        (new_run(detail_url="x"), "unknown property detail_url"),
        (new_run(output={"title": "a", "summary": "b", "txt": "c"}), "unknown property txt"),
        (new_run(conclusion="passed"), "'passed' is not one of"),
        (new_run(conclusion=None), "request $.conclusion"),
        (new_run(started_at="yesterday"), "date-time"),
        (merge(status=201, response=MERGED), "status 201 is not listed"),
        (merge(status=200, response=MERGED | {"merged": "yes"}), "not of type 'boolean'"),
        (merge(status=200, response=MERGED | {"sha": None}), "response $.sha"),
        (merge(status=200, response=MERGED | {"extra": 1}), "unknown property extra"),
        (graphql("{ viewer { nickname } }"), "Cannot query field"),
        (graphql("{ viewer"), "Syntax Error"),
        (graphql(VIEWER), "$n"),
        (graphql(VIEWER, n="one"), "$n"),
        (graphql(VIEWER, n=1, m=2), "unknown variable m"),
    ],
)
def test_a_wrong_call_is_reported(wrong, complaint):
    assert complaint in "\n".join(specs.violations([wrong]))


def test_a_wrong_webhook_is_reported():
    deliveries = [{"event": "issues", "action": action, "payload": {}} for action in ("opened", "painted")]
    found = specs.webhook_violations(deliveries)
    assert "issues-opened: $: 'sender' is a required property" in found
    assert "issues-painted: no such webhook" in found


def test_the_examples_cover_the_events_that_jkz_takes():
    events = {name for name, payload in specs.webhook_examples() if "repository" in payload}
    assert {"pull_request", "issue_comment", "check_run", "push"} <= events


@pytest.mark.parametrize(("ci", "outcome"), [("", pytest.skip.Exception), ("true", pytest.fail.Exception)])
def test_without_npm_the_checks_are_skipped_except_in_ci(monkeypatch, tmp_path, ci, outcome):
    monkeypatch.setattr(specs, "CACHE", tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("CI", ci)
    with pytest.raises(outcome, match="npm is needed"):
        specs.specs_dir.__wrapped__()
