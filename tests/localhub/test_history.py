import pytest

from tests.support.hub import HubError

RETARGETS = """query($n: Int!) { repository(owner: "acme", name: "shop") { pullRequest(number: $n) {
  timelineItems(last: 5, itemTypes: [BASE_REF_CHANGED_EVENT, AUTOMATIC_BASE_CHANGE_SUCCEEDED_EVENT]) {
    nodes { ... on BaseRefChangedEvent { previousRefName currentRefName } }
  }
} } }"""


def pulls_of(hub, sha):
    return [pull["number"] for pull in hub.ask("GET", f"commits/{sha}/pulls", "app")]


def files(hub, sha):
    hub.git("fetch", "--quiet", "origin", sha)
    return set(hub.git("ls-tree", "-r", "--name-only", sha).split())


def test_activity_records_each_move_of_a_branch(hub):
    first, second = (hub.push("busy", {"busy.txt": text}) for text in "12")
    hub.move_branch("busy", first, by="admin", force=True)
    merged = hub.merge(hub.new_pull(base="busy")[0])
    hub.delete_branch("busy")
    found, zero = hub.activity("busy"), "0" * 40
    assert [(x["activity_type"], x["before"], x["after"], x["actor"]["login"]) for x in found] == [
        ("branch_deletion", merged, zero, "writer"),
        ("pr_merge", first, merged, "writer"),
        ("force_push", second, first, "admin"),
        ("push", first, second, "writer"),
        ("branch_creation", zero, first, "writer"),
    ]
    page = hub.api("GET", "activity", "app", params={"ref": "refs/heads/busy", "per_page": 3})
    assert page.json() + hub.ask("GET", page.links["next"]["url"], "app") == found


def test_an_indirect_merge_names_the_commit_that_brought_the_head(hub):
    pushed, branch, head = hub.new_pull()
    hub.move_branch("main", hub.push("beyond", {"beyond.txt": ""}, start=branch))
    assert hub.pull(pushed)["merge_commit_sha"] == head
    with pytest.raises(HubError, match="UNPROCESSABLE"):
        hub.revert(pushed)

    lower, branch, _ = hub.new_pull()
    hub.push("upper", {"upper.txt": ""}, start=branch)
    upper = hub.open_pull("upper")
    merged = hub.merge(upper)
    assert hub.pull(lower)["merge_commit_sha"] == merged
    assert pulls_of(hub, merged) == [lower, upper]


@pytest.mark.parametrize(("method", "added"), [("merge", 1), ("squash", 1), ("rebase", 2)])
def test_each_merge_method_can_be_traced_and_reverted(hub, method, added):
    number, branch, _ = hub.new_pull()
    head = hub.push(branch, {f"{method}.txt": "two"})
    assert pulls_of(hub, head) == [number]
    before = hub.push("main", {f"before-{method}.txt": ""})
    sha = merged = hub.merge(number, merge_method=method)
    for _ in range(added):
        assert pulls_of(hub, sha) == [number]
        sha = hub.ask("GET", f"git/commits/{sha}", "app")["parents"][0]["sha"]
    assert sha == before and pulls_of(hub, before) == []
    assert files(hub, merged) == files(hub, before) | files(hub, head)

    later = hub.push("main", {f"later-{method}.txt": ""})
    revert = hub.pull(hub.revert(number, by="app"))
    assert (revert["head"]["ref"], revert["user"]["login"]) == (f"revert-{number}-{branch}", "jkz[bot]")
    assert files(hub, revert["head"]["sha"]) == files(hub, before) | {f"later-{method}.txt"}
    assert hub.branches()["main"] == later
    assert hub.ask("GET", "issues", params={"creator": "jkz[bot]"})[0]["number"] == revert["number"]


def test_a_revert_that_conflicts_leaves_no_branch(hub):
    number, branch, _ = hub.new_pull()
    hub.merge(number)
    hub.push("main", {f"{branch}.txt": "built upon\n"})
    with pytest.raises(HubError, match="UNPROCESSABLE"):
        hub.revert(number)
    assert f"revert-{number}-{branch}" not in hub.branches()


def test_comments_stay_with_their_commit(hub):
    first, second = (hub.push("remarked", {"remarked.txt": text}) for text in "12")
    comment = hub.ask("POST", f"commits/{first}/comments", "app", {"body": "Pushed past the gate"})
    assert (hub.commit_comments(first), hub.commit_comments(second)) == ([comment], [])


def test_a_retarget_is_in_the_timeline(hub):
    hub.push("elsewhere", {"elsewhere.txt": ""})
    number, _, _ = hub.new_pull()
    hub.label(number, "noise")
    hub.edit_pull(number, base="elsewhere")
    timeline = hub.graphql(RETARGETS, n=number)["repository"]["pullRequest"]["timelineItems"]
    assert timeline["nodes"] == [{"previousRefName": "main", "currentRefName": "elsewhere"}]
