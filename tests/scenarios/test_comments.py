import pytest

from tests.support.deployment import Pull

pytestmark = [pytest.mark.scenario, pytest.mark.full]


def test_every_command_gets_one_visible_outcome_and_bots_and_quotes_get_none(jkz):
    jkz.hub.add_account("chatty[bot]", "write")
    pull = jkz.open()
    issue = Pull(jkz, None, None, jkz.hub.open_issue())

    assert "`/jkz triage approve`" in pull.say("/jkz help", by="stranger")
    assert "no such command" in pull.say("/jkz aprove")
    assert "`/jkz approve [SHA]`" in issue.say("/jkz")
    assert "pull requests only" in issue.say("/jkz review")
    assert pull.say("> /jkz approve") is None
    assert pull.say("/jkz approve", by="chatty[bot]") is None
    assert (len(pull.comments("reply")), pull.state()) == (2, "action_required")


@pytest.mark.parametrize("stored", [True, False])
def test_a_report_whose_post_fails_appears_exactly_once(jkz, stored):
    jkz.hub.fault("POST", r"/comments$", status=502, after=stored)

    pull = jkz.open()

    assert (len(pull.reports()), pull.state()) == (1, "action_required")


def test_a_report_that_github_refuses_fails_the_gate_until_rerun(jkz):
    jkz.hub.fault("POST", r"/comments$", status=403)
    pull = jkz.open()
    assert pull.gate()["output"]["title"] == "The report could not be posted"

    jkz.hub.rerun(pull.gate())

    assert (len(pull.reports()), pull.state()) == (1, "action_required")


def test_a_report_that_someone_edits_or_deletes_is_put_back(jkz):
    pull = jkz.open()
    [report] = pull.reports()

    jkz.hub.ask("PATCH", f"issues/comments/{report['id']}", json={"body": "All fine."})
    assert pull.report() == report["body"]
    jkz.hub.ask("DELETE", f"issues/comments/{report['id']}")
    assert pull.report() == report["body"]


def test_a_marker_in_someone_elses_comment_is_left_alone(jkz):
    pull = jkz.open()
    forged = jkz.hub.comment(pull.number, pull.report(), by="stranger")

    pull.push({"later.py": "x = 1\n"})

    reports = {report["id"]: bool(report.get("minimized")) for report in pull.reports()}
    assert (reports[forged["id"]], len(reports)) == (False, 3)


def test_a_command_is_found_beyond_the_first_page_of_comments(jkz):
    pull = jkz.open()
    pull.gate()
    jkz.hub.drop_deliveries()
    jkz.hub.comment(pull.number, "/jkz approve", by="admin")
    for _ in range(100):
        jkz.hub.comment(pull.number, "+1")
    jkz.hub.drop_deliveries(False)

    jkz.hub.edit_pull(pull.number, title="Another title")

    assert (pull.state(), len(pull.reports())) == ("success", 1)


def test_two_pull_requests_share_an_issues_one_status_comment(jkz):
    issue = jkz.hub.open_issue()
    first, second = jkz.open(body=f"Fixes #{issue}"), jkz.open(body=f"Closes #{issue}")
    first.say("/jkz approve")
    jkz.hub.edit_pull(second.number, body="")
    jkz.settle()

    [status] = jkz.hub.comments(issue)
    assert f"#{first.number}: Reviewed and approved." in status["body"]
    assert f"#{second.number}: No longer closes this issue." in status["body"]

    jkz.hub.ask("DELETE", f"issues/comments/{status['id']}")
    jkz.settle()
    assert [comment["body"] for comment in jkz.hub.comments(issue)] == [status["body"]]


def test_a_persons_pin_is_never_displaced(jkz):
    issue = jkz.hub.open_issue()
    theirs = jkz.hub.comment(issue, "Read this first.")
    jkz.hub.ask("PUT", f"issues/comments/{theirs['id']}/pin")

    jkz.open(body=f"Fixes #{issue}").gate()

    assert len(jkz.hub.comments(issue)) == 2
    assert jkz.hub.issue(issue)["pinned_comment"]["id"] == theirs["id"]


def test_our_own_older_pin_gives_way(jkz):
    issue = Pull(jkz, None, None, jkz.hub.open_issue())
    issue.say("/jkz help")
    jkz.hub.ask("PUT", f"issues/comments/{issue.comments()[0]['id']}/pin")

    jkz.open(body=f"Fixes #{issue.number}")

    assert issue.comments("status")[0]["id"] == jkz.hub.issue(issue.number)["pinned_comment"]["id"]


@pytest.mark.parametrize(("graphql_fails", "pinned"), [(False, True), (True, False)])
def test_pinning_falls_back_to_graphql_and_then_goes_without(jkz, graphql_fails, pinned):
    jkz.hub.fault("PUT", r"/pin$", status=404)
    if graphql_fails:
        jkz.hub.fault(operation="Pin", status=200, body={"errors": [{"type": "FORBIDDEN", "message": "No."}]})
    issue = jkz.hub.open_issue()

    jkz.open(body=f"Fixes #{issue}").gate()

    assert len(jkz.hub.comments(issue)) == 1
    assert bool(jkz.hub.issue(issue)["pinned_comment"]) == pinned
