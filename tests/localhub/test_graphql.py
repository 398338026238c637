import pytest

COMMENTS = """query($number: Int!, $last: Int, $before: String) {
  repository(owner: "acme", name: "shop") { issue(number: $number) {
    comments(last: $last, before: $before) { pageInfo { hasPreviousPage startCursor } nodes { body } }
  } }
}"""
PULL = """query($number: Int!, $app: Int) {
  repository(owner: "acme", name: "shop") { pullRequest(number: $number) {
    author { __typename login }
    closingIssuesReferences(first: 10) { nodes { number } }
    reviews(last: 10, states: [APPROVED]) { nodes { fullDatabaseId } }
    timelineItems(last: 10, itemTypes: [LABELED_EVENT]) { nodes { ... on LabeledEvent { actor { login } } } }
    commits(last: 1) { nodes { commit { oid checkSuites(first: 1, filterBy: {appId: $app}) { nodes {
      checkRuns(last: 10, filterBy: {checkType: LATEST}) { nodes { databaseId conclusion } }
    } } } } }
  } }
}"""
MINIMIZE = """mutation($id: ID!) {
  minimizeComment(input: {subjectId: $id, classifier: OFF_TOPIC}) { minimizedComment { isMinimized } }
}"""


def error_types(hub, query, by="app", **variables):
    answer = hub.ask("POST", "/graphql", by, {"query": query, "variables": variables})
    return [error.get("type") for error in answer["errors"]]


def test_a_pull_request_reads_as_on_github(hub):
    def read(app):
        return hub.graphql(PULL, "app", number=number, app=app)["repository"]["pullRequest"]

    hub.add_account("dependabot[bot]")
    issue = hub.open_issue()
    number, branch, _ = hub.new_pull(body=f"Closes acme/shop#{issue}", by="dependabot[bot]")
    head = hub.push(branch, {"second.txt": "2"})
    approval = hub.review(number)
    hub.review(number, "COMMENT")
    hub.label(number, "bug", by="triager")
    hub.unlabel(number, "bug")
    hub.new_run(head, conclusion="success")
    run = hub.new_run(head, conclusion="action_required")

    pull = read(int(hub.env["JKZ_APP_ID"]))
    assert pull["author"] == {"__typename": "Bot", "login": "dependabot"}
    assert pull["closingIssuesReferences"]["nodes"] == [{"number": issue}]
    assert pull["reviews"]["nodes"] == [{"fullDatabaseId": str(approval["id"])}]
    assert pull["timelineItems"]["nodes"] == [{"actor": {"login": "triager"}}]
    commit = pull["commits"]["nodes"][0]["commit"]
    [suite] = commit["checkSuites"]["nodes"]
    assert commit["oid"] == head and run["id"] > 2**31
    assert suite["checkRuns"]["nodes"] == [{"databaseId": run["id"], "conclusion": "ACTION_REQUIRED"}]

    hub.push("side", {"side.txt": "1"})
    hub.edit_pull(number, base="side")
    pull = read(app=1)
    assert pull["closingIssuesReferences"]["nodes"] == []
    assert pull["commits"]["nodes"][0]["commit"]["checkSuites"]["nodes"] == []


def test_comments_page_backwards(hub):
    number = hub.open_issue()
    for text in "abcde":
        hub.comment(number, text)
    pages, info = [], {"hasPreviousPage": True, "startCursor": None}
    while info["hasPreviousPage"]:
        data = hub.graphql(COMMENTS, number=number, last=2, before=info["startCursor"])
        comments = data["repository"]["issue"]["comments"]
        pages.append("".join(node["body"] for node in comments["nodes"]))
        info = comments["pageInfo"]
    assert pages == ["de", "bc", "a"]


def test_a_file_is_read_from_the_default_branch(hub):
    earlier = hub.push("main", {"docs/note.txt": "old\n", "docs/logo.png": b"\0"})
    hub.push("main", {"docs/note.txt": "text\n"})
    query = """query($at: String!) {
      repository(owner: "acme", name: "shop") { object(expression: $at) { ... on Blob { text } } }
    }"""
    assert hub.graphql(query, at="HEAD:docs/note.txt")["repository"]["object"] == {"text": "text\n"}
    assert hub.graphql(query, at=f"{earlier}:docs/note.txt")["repository"]["object"] == {"text": "old\n"}
    assert hub.graphql(query, at=f"{earlier}:docs/logo.png")["repository"]["object"] == {"text": None}
    assert hub.graphql(query, at="HEAD:not there")["repository"]["object"] is None


@pytest.mark.parametrize(
    ("variables", "kind"),
    [
        ({"number": 999_999, "last": 1}, "NOT_FOUND"),
        ({}, "MISSING_PAGINATION_BOUNDARIES"),
        ({"last": 101}, "EXCESSIVE_PAGINATION"),
        ({"last": 1, "before": "nonsense"}, "INVALID_CURSOR_ARGUMENTS"),
    ],
)
def test_errors_carry_githubs_type(hub, variables, kind):
    assert error_types(hub, COMMENTS, **{"number": hub.open_issue(), **variables}) == [kind]


def test_minimizing_takes_write_access_and_shows_in_rest(hub):
    number = hub.open_issue()
    node = hub.comment(number, "Old")["node_id"]
    hub.mint("narrow", permissions={"issues": "read"})
    assert error_types(hub, MINIMIZE, "narrow", id=node) == ["FORBIDDEN"]
    assert error_types(hub, MINIMIZE, "stranger", id=node) == ["FORBIDDEN"]
    assert error_types(hub, MINIMIZE, id="IC_gone") == ["NOT_FOUND"]
    hub.graphql(MINIMIZE, "app", id=node)
    assert hub.comments(number)[0]["minimized"] == {"reason": "off-topic"}


def test_enterprise_pins_through_graphql(enterprise):
    def pinned():
        query = """query($n: Int!) { repository(owner: "acme", name: "shop") {
          issue(number: $n) { pinnedIssueComment { issueComment { id } } }
        } }"""
        return enterprise.graphql(query, "app", n=number)["repository"]["issue"]["pinnedIssueComment"]

    number = enterprise.open_issue()
    node = enterprise.comment(number, "Plan", by="app")["node_id"]
    for verb, expected in [("pin", {"issueComment": {"id": node}}), ("unpin", None)]:
        mutation = (
            f"mutation($id: ID!) {{ {verb}IssueComment(input: {{issueCommentId: $id}}) {{ __typename }} }}"
        )
        enterprise.graphql(mutation, "app", id=node)
        assert pinned() == expected
