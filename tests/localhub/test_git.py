import gzip
import random

import httpx2
import pytest


def test_only_writers_push(hub):
    hub.mint("reader", permissions={"contents": "read"})
    for by in ("stranger", "triager", "reader"):
        with pytest.raises(AssertionError, match="403"):
            hub.push("refused", {"a.txt": "a"}, by=by)
    hub.push("by-the-app", {"a.txt": "a"}, by="app")
    assert hub.last("push")["sender"]["login"] == "jkz[bot]"


def test_a_token_in_the_url_works_as_the_password(hub):
    sha = hub.push("url-token", {"a.txt": "a"})
    url = hub.clone_url.replace("://", f"://x-access-token:{hub.tokens['app']}@")
    hub.git("push", url, f"{sha}:refs/heads/url-token-2", by=None)
    assert hub.git("ls-remote", "origin", "url-token-2").startswith(sha)


def test_a_push_lists_what_each_commit_changed(hub):
    before = hub.push("main", {"kept.txt": "1", "gone.txt": "1"})
    after = hub.push("main", {"kept.txt": "2", "gone.txt": None, "new é.txt": "1"}, message="Shuffle")
    push = hub.last("push")
    assert (push["ref"], push["before"], push["after"]) == ("refs/heads/main", before, after)
    [commit] = push["commits"]
    assert commit["message"] == "Shuffle"
    assert (commit["added"], commit["modified"], commit["removed"]) == (
        ["new é.txt"],
        ["kept.txt"],
        ["gone.txt"],
    )


def test_a_force_push_moves_the_pull_request_and_the_old_head_can_still_be_fetched(hub, tmp_path):
    number, branch, old = hub.new_pull()
    new = hub.push(branch, {"other.txt": "two"}, force=True)
    event = hub.last("pull_request")
    assert (event["action"], event["before"], event["after"]) == ("synchronize", old, new)
    assert hub.last("push")["forced"]
    assert hub.git("ls-remote", "origin", f"refs/pull/{number}/head").startswith(new)
    hub.git("init", "--bare", tmp_path)
    hub.git("-C", tmp_path, "-c", "protocol.version=0", "fetch", "origin", old)
    assert hub.git("-C", tmp_path, "cat-file", "-t", old) == "commit"


def test_pull_refs_and_the_default_branch_are_protected(hub):
    number, _, sha = hub.new_pull()
    with pytest.raises(AssertionError, match="hidden ref"):
        hub.git("push", "origin", f"+{sha}~1:refs/pull/{number}/head")
    with pytest.raises(AssertionError, match="deletion of the current branch"):
        hub.git("push", "origin", ":main")


def test_deleting_the_branch_closes_the_pull_request_and_keeps_its_ref(hub):
    number, branch, sha = hub.new_pull()
    hub.git("push", "origin", f":{branch}")
    assert hub.last("push")["deleted"]
    assert hub.pull(number)["state"] == "closed"
    assert hub.git("ls-remote", "origin", f"refs/pull/{number}/head").startswith(sha)


def test_a_push_beyond_gits_buffer_arrives_in_chunks(hub):
    sha = hub.push("large", {"noise.bin": random.Random(0).randbytes(1_500_000)})
    assert hub.last("push")["after"] == sha


def test_a_gzipped_request_is_understood(hub):
    headers = {
        "Content-Type": "application/x-git-upload-pack-request",
        "Content-Encoding": "gzip",
        "Git-Protocol": "version=2",
    }
    content = gzip.compress(b"0014command=ls-refs\n0000")
    response = httpx2.post(
        f"{hub.clone_url}/git-upload-pack", headers=headers, content=content, trust_env=False
    )
    assert b"refs/heads/main" in response.content
