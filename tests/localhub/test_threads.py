import itertools

import pytest

from tests.support.hub import HubError

ODD = 'dir/a "b"\té\n.py'
LINES = [f"line {number}\n" for number in range(1, 41)]

_bases = itertools.count(1)


def text(**replaced):
    """Forty lines; `at5="x"` replaces the fifth."""
    return "".join(replaced.get(f"at{number}", line) for number, line in enumerate(LINES, 1))


CHANGED = {"at5": "five\n", "at30": "thirty\n"}


def open_change(hub, **options):
    """A pull request that renames a file and has hunks on its lines 2-8 and 27-33."""
    base = f"threads/{next(_bases)}"
    hub.push(base, {"old.py": text()})
    hub.push(f"{base}-head", {"old.py": None, ODD: text(**CHANGED), "logo.png": b"\0"}, start=base)
    return hub.open_pull(f"{base}-head", base=base, **options), f"{base}-head", base


def post_review(hub, number, *comments, by="app", **fields):
    comments = [{"path": ODD, "body": "Look", **comment} for comment in comments]
    fields = {"event": "COMMENT", "body": "Review", "comments": comments, **fields}
    return hub.api("POST", f"pulls/{number}/reviews", by, fields)


def places(hub, number):
    return [(thread["line"], thread["isOutdated"]) for thread in hub.threads(number)]


@pytest.fixture(scope="module")
def untouched(shared_hub):
    return open_change(shared_hub)[0]


@pytest.mark.parametrize(
    "stray",
    [
        {"line": 9},
        {"line": 1, "side": "LEFT"},
        {"line": 30, "start_line": 5},
        {"line": 5, "start_line": 5},
        {"line": 5, "start_line": 6},
        {"line": 5, "path": "old.py"},
        {"line": 1, "path": "logo.png"},
        {"line": 5, "body": "x" * 65_537},
        {"line": 5, "body": " "},
        {},
    ],
)
def test_one_bad_comment_fails_the_whole_review(hub, untouched, stray):
    assert post_review(hub, untouched, {"line": 5}, stray).status_code == 422
    assert hub.reviews(untouched) == [] and hub.threads(untouched) == []


def test_files_are_listed_with_renames_and_without_binary_patches(hub, untouched):
    first = hub.api("GET", f"pulls/{untouched}/files", params={"per_page": 1})
    [renamed], [binary] = first.json(), hub.ask("GET", first.links["next"]["url"])
    assert (renamed["filename"], renamed["previous_filename"], renamed["changes"]) == (ODD, "old.py", 4)
    assert renamed["patch"].startswith("@@ -2,7 +2,7 @@") and "patch" not in binary
    query = """query($n: Int!) { repository(owner: "acme", name: "shop") {
      pullRequest(number: $n) { changedFiles files(first: 1) { nodes { path } } }
    } }"""
    pull = hub.graphql(query, n=untouched)["repository"]["pullRequest"]
    assert pull == {"changedFiles": 2, "files": {"nodes": [{"path": ODD}]}}


def test_threads_follow_their_lines_until_those_change(hub):
    number, branch, base = open_change(hub)
    first = hub.pull(number)["head"]["sha"]
    anchors = [{"line": 5}, {"start_line": 29, "line": 31}, {"line": 30, "side": "LEFT"}]
    assert post_review(hub, number, *anchors).status_code == 200
    assert hub.review_comments(number)[0]["diff_hunk"].endswith("\n-line 5\n+five")

    hub.push(branch, {ODD: text(**CHANGED, at4="line 4\nabove\n", at31="line 31\nbelow\n")})
    assert places(hub, number) == [(6, False), (32, False), (30, False)]

    hub.push(base, {"old.py": "a\nb\n" + text()})
    hub.push(branch, {"old.py": None, ODD: "a\nb\n" + text(**CHANGED)}, start=base, force=True)
    assert places(hub, number) == [(7, False), (33, False), (32, False)]

    hub.push(branch, {ODD: "a\nb\n" + text(at5="five\n", at32="near\n")})
    assert places(hub, number) == [(7, False), (None, True), (None, True)]

    # Line 2 is in the diff of the first head only.
    assert post_review(hub, number, {"line": 2}).status_code == 422
    assert post_review(hub, number, {"line": 2}, commit_id=first).status_code == 200
    assert places(hub, number)[-1] == (4, False)
    foreign = hub.push(f"{base}-other", {ODD: text()}, start=base)
    assert post_review(hub, number, {"line": 5}, commit_id=foreign).status_code == 422

    hub.resolve(hub.threads(number)[0])
    page = hub.api("GET", hub.pull(number)["html_url"], by=None).text
    assert ".py:7</code>" in page and page.count(">resolved<") == 1 and page.count(">outdated<") == 2


def test_replies_go_to_the_first_comment_and_outlive_it(hub):
    number, _, _ = open_change(hub)
    first = hub.start_thread(number, ODD, 5, "Why?", "app")
    answer = hub.reply(number, first, "Because", by="stranger")
    assert hub.last("pull_request_review_comment")["comment"]["in_reply_to_id"] == first["id"]
    assert hub.last("pull_request_review")["review"]["id"] == answer["pull_request_review_id"]
    with pytest.raises(HubError, match="422"):
        hub.reply(number, answer, "Nested")
    assert hub.status("DELETE", f"pulls/comments/{first['id']}", "stranger") == 403
    hub.ask("DELETE", f"pulls/comments/{first['id']}")
    assert hub.threads(number)[0]["comments"] == [{"body": "Because", "author": "stranger"}]
    hub.ask("DELETE", f"pulls/comments/{answer['id']}", "stranger")
    assert hub.threads(number) == []


def test_a_pending_reviews_comments_stay_private(hub):
    number, _, _ = open_change(hub)
    path = f"pulls/{number}/reviews/{post_review(hub, number, {'line': 5}, event=None).json()['id']}/comments"
    assert len(hub.ask("GET", path, "app")) == 1 and hub.status("GET", path) == 404
    assert hub.threads(number) == [] and hub.review_comments(number) == []


def test_who_may_resolve(hub):
    number, _, _ = open_change(hub, by="stranger")
    hub.start_thread(number, ODD, 5, "Why?", "triager")
    [thread] = hub.threads(number)
    hub.mint("narrow", permissions={"pull_requests": "write", "contents": "read"})
    for by in ("triager", "narrow"):
        with pytest.raises(HubError, match="FORBIDDEN"):
            hub.resolve(thread, by)
    for by, resolved in [("app", True), ("stranger", False), ("writer", True)]:
        hub.resolve(thread, by, resolved)
        assert hub.threads(number)[0]["isResolved"] is resolved
        event = hub.last("pull_request_review_thread")
        assert event["action"] == ("resolved" if resolved else "unresolved")
        assert event["thread"]["node_id"] == thread["id"]
