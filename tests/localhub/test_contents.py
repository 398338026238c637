import base64


def test_a_file_is_read_at_a_branch_or_a_commit(hub):
    first = hub.push("reading/files", {"src/a b.py": "one\n"})
    hub.push("reading/files", {"src/a b.py": "two\n"})

    def read(ref):
        return base64.b64decode(hub.ask("GET", "contents/src/a%20b.py", params={"ref": ref})["content"])

    assert (read(first), read("reading/files")) == (b"one\n", b"two\n")
    for missing in ("src/a%20b.py", "src?ref=reading/files", "README.md?ref=nowhere"):
        assert hub.status("GET", f"contents/{missing}") == 404


def test_a_comparison_starts_at_the_merge_base(hub):
    start = hub.branches()["main"]
    left, right = hub.push("left", {"left.txt": "1\n"}), hub.push("right", {"right.txt": "1\n"})

    compared = hub.ask("GET", f"compare/{left}...right")

    assert (compared["status"], compared["merge_base_commit"]["sha"]) == ("diverged", start)
    assert [commit["sha"] for commit in compared["commits"]] == [right]
    assert [file["filename"] for file in compared["files"]] == ["right.txt"]
    assert hub.ask("GET", "compare/main...left")["status"] == "ahead"
    assert hub.status("GET", "compare/main...nowhere") == hub.status("GET", "compare/main") == 404


def test_a_pull_request_lists_its_commits_oldest_first(hub):
    number, branch, first = hub.new_pull()
    second = hub.push(branch, {"more.txt": "1\n"}, message="More")

    assert [commit["sha"] for commit in hub.ask("GET", f"pulls/{number}/commits")] == [first, second]
    assert hub.ask("GET", f"commits/{branch}")["commit"]["message"] == "More"
    assert hub.check(branch) is None
    assert hub.status("GET", "commits/nowhere") == 422


def test_languages_are_counted_in_bytes_on_the_default_branch(fresh):
    fresh.push("main", {"a.py": "1\n", "src/b c.py": "22\n", "c.go": "333\n"})
    fresh.push("other", {"d.rs": "1\n"})

    assert fresh.ask("GET", "languages") == {"Python": 5, "Go": 4}


def test_putting_labels_replaces_them(hub):
    number = hub.open_issue(labels=["old", "kept"])
    path = f"issues/{number}/labels"

    assert [label["name"] for label in hub.ask("PUT", path, json=["kept", "new"])] == ["kept", "new"]
    assert hub.status("PUT", path, "stranger", []) == 403
