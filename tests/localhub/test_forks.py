import pytest


@pytest.fixture
def owner(hub, request):
    login = request.node.name.replace("_", "-")[5:35]
    hub.add_account(login)
    hub.fork(login)
    return login


def test_a_forks_main_is_not_the_bases_main(hub, owner):
    first = hub.push("main", {"forked.txt": "1"}, fork=owner)
    number = hub.open_pull(f"{owner}:main", by=owner)
    head = hub.pull(number)["head"]
    assert (head["label"], head["ref"], head["sha"]) == (f"{owner}:main", "main", first)
    assert (head["repo"]["full_name"], head["repo"]["fork"]) == (f"{owner}/shop", True)

    moved = hub.push("main", {"upstream.txt": "1"})
    assert hub.pull(number)["head"]["sha"] == first

    second = hub.push("main", {"forked.txt": "2"}, fork=owner)
    event = hub.last("pull_request")
    assert (event["action"], event["before"], event["after"]) == ("synchronize", first, second)
    assert event["sender"]["login"] == owner and hub.last("push")["after"] == moved
    assert hub.git("ls-remote", "origin", f"refs/pull/{number}/head").startswith(second)

    hub.new_run(second, conclusion="success")
    run = hub.last("check_run")["check_run"]
    assert run["pull_requests"] == [] and run["check_suite"]["head_branch"] is None
    hub.merge(number)
    assert f"from {owner}/main" in hub.last("push")["head_commit"]["message"]


def test_commits_outlive_a_deleted_fork(hub, owner, tmp_path):
    sha = hub.push("only-there", {"kept.txt": "kept"}, fork=owner)
    number = hub.open_pull(f"{owner}:only-there", by=owner)
    hub.delete_fork(owner)
    hub.fork(owner)
    hub.push("only-there", {"other.txt": "1"}, fork=owner)
    pull = hub.pull(number)
    assert (pull["state"], pull["head"]["repo"], pull["head"]["sha"]) == ("open", None, sha)
    hub.git("init", "--quiet", "--bare", str(tmp_path))
    hub.git("-C", str(tmp_path), "fetch", "--quiet", "origin", sha, by="app")
    assert hub.git("-C", str(tmp_path), "show", f"{sha}:kept.txt") == "kept"
    hub.edit_pull(number, state="closed")
    assert hub.status("PATCH", f"pulls/{number}", json={"state": "open"}) == 422


def test_only_its_owner_changes_a_fork(hub, owner):
    for by in ("admin", "app"):
        with pytest.raises(AssertionError, match="403"):
            hub.push("main", {"a.txt": "1"}, by=by, fork=owner)
        assert hub.status("DELETE", f"/repos/{owner}/shop", by) == 403
    assert hub.status("POST", "forks", "app") == 403
    assert hub.status("POST", "pulls", json={"title": "A", "head": "triager:main", "base": "main"}) == 422
