import pytest

from tests.support.hub import HubError


def test_label_names_are_unique_and_changes_reach_issues(hub):
    label = {"name": "jkz:a/b", "color": "00ff00", "description": "First"}
    assert hub.status("POST", "labels", "triager", label) == 403
    assert hub.status("POST", "labels", "app", label | {"color": "#00ff00"}) == 422
    hub.ask("POST", "labels", "app", label)
    with pytest.raises(HubError, match="already_exists"):
        hub.ask("POST", "labels", "app", {"name": "JKZ:A/B"})
    number = hub.open_issue(labels=["jkz:a/b"])
    hub.ask("PATCH", "labels/JKZ:a%2Fb", "app", {"new_name": "jkz:c"})
    assert hub.issue(number)["labels"] == [hub.labels()["jkz:c"]]
    assert hub.ask("GET", "labels/jkz:c")["color"] == "00ff00"
    hub.ask("DELETE", "labels/jkz:c", "app")
    assert hub.issue(number)["labels"] == []
    assert hub.status("GET", "labels/jkz:c") == 404


def test_the_app_proposes_a_file_without_git(hub):
    start = hub.ask("GET", "git/ref/heads/main", "app")["object"]["sha"]
    hub.ask("POST", "git/refs", "app", {"ref": "refs/heads/jkz/setup", "sha": start})
    sha = hub.commit_on("jkz/setup", start, {".github/jkz.yml": "a: 1\n", "README.md": None})
    assert hub.last("push")["after"] == sha
    with pytest.raises(HubError, match="STALE_DATA"):
        hub.commit_on("jkz/setup", start, {"late": ""})
    for files in ({"../out": ""}, {"missing": None}):
        with pytest.raises(HubError, match="UNPROCESSABLE"):
            hub.commit_on("jkz/setup", sha, files)

    number = hub.open_pull("jkz/setup", by="app")
    changed = {each["filename"]: each["status"] for each in hub.ask("GET", f"pulls/{number}/files")}
    assert changed == {".github/jkz.yml": "added", "README.md": "removed"}
    hub.delete_branch("jkz/setup", by="app")
    [pull] = hub.ask("GET", "pulls", params={"head": "acme:jkz/setup", "base": "main", "state": "closed"})
    assert (pull["number"], pull["user"]["login"]) == (number, "jkz[bot]")


@pytest.mark.parametrize("ref", ["refs/heads/main", "refs/heads/main/sub", "refs/heads/a..b", "topic"])
def test_a_ref_that_git_cannot_add_is_refused(hub, ref):
    assert hub.status("POST", "git/refs", json={"ref": ref, "sha": hub.branches()["main"]}) == 422
