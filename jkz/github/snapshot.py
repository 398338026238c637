"""A pull request or issue as GitHub has it now."""

from dataclasses import dataclass
from typing import Any, Literal

from jkz.acts import REVIEW_LABEL, Act, command_acts, review_acts
from jkz.config import CONFIG_PATH, Config, ConfigError, parse_config
from jkz.github.client import Repository, Session, timestamp
from jkz.github.errors import ObsoleteError
from jkz.markers import marker_of
from jkz.review.brief import LinkedIssue


@dataclass(frozen=True)
class Comment:
    """One of the App's own comments."""

    id: int
    node_id: str
    url: str
    marker: str
    body: str
    created_at: float
    edited: bool
    minimized: bool


@dataclass(frozen=True)
class Run:
    """A check run of the App's. It has no conclusion while it is in progress."""

    id: int
    name: str
    conclusion: str | None


@dataclass(frozen=True)
class Pull:
    title: str
    body: str
    state: Literal["OPEN", "CLOSED", "MERGED"]
    draft: bool
    author: str | None
    head: str
    base_ref: str
    base_sha: str
    issues: tuple[LinkedIssue, ...] = ()
    runs: tuple[Run, ...] = ()


@dataclass(frozen=True)
class Snapshot:
    number: int
    repository_url: str
    default_branch: str
    config: Config | ConfigError
    # None for an issue.
    pull: Pull | None
    comments: tuple[Comment, ...] = ()
    acts: tuple[Act, ...] = ()
    # Why the roles that a decision needs could not be read.
    roles_error: str | None = None


def read_snapshot(session: Session, repository: Repository, number: int) -> Snapshot:
    def read(**cursors: str) -> Any:
        app = session.github.credentials.app_id
        found = session.graphql("snapshot", number=number, app=app, **cursors)["repository"]
        if not found or found["databaseId"] != repository.id or not found["issueOrPullRequest"]:
            raise ObsoleteError(f"{repository.full_name}#{number} is gone")
        return found

    found = read()
    thread = found["issueOrPullRequest"]

    def every(name: str) -> list[Any]:
        page = thread.get(name)
        nodes = _nodes(page)
        while page and page["pageInfo"]["hasPreviousPage"]:
            page = read(**{name: page["pageInfo"]["startCursor"]})["issueOrPullRequest"][name]
            nodes = _nodes(page) + nodes
        return nodes

    comments = every("comments")
    return Snapshot(
        number=number,
        repository_url=found["url"],
        default_branch=(found["defaultBranchRef"] or {}).get("name", ""),
        config=_config(found["config"]),
        pull=_pull(thread, repository) if thread["__typename"] == "PullRequest" else None,
        comments=tuple(filter(None, (_own_comment(node, session.bot.id) for node in comments))),
        acts=tuple(_acts(comments, every("reviews"), _nodes(thread.get("timelineItems")))),
    )


def can_write(session: Session, login: str) -> bool:
    if login.endswith("[bot]"):
        return False
    try:
        answer = session.call("GET", "/repos/{owner}/{name}/collaborators/{login}/permission", login=login)
    except ObsoleteError:
        return False
    # GitHub folds maintain into write and triage into read.
    return answer["permission"] in ("admin", "write")


def _nodes(connection: Any) -> list[Any]:
    return [node for node in (connection or {}).get("nodes") or () if node]


def _person(account: Any) -> str | None:
    return str(account["login"]) if account and account["__typename"] != "Bot" else None


def _config(blob: Any) -> Config | ConfigError:
    if blob is None:
        return Config()
    if blob.get("text") is None or blob["isTruncated"]:
        return ConfigError(f"{CONFIG_PATH} is not a UTF-8 text file of ordinary size.")
    try:
        return parse_config(blob["text"])
    except ConfigError as error:
        return error


def _pull(node: Any, repository: Repository) -> Pull:
    author = node["author"]
    return Pull(
        title=node["title"],
        body=node["body"],
        state=node["state"],
        draft=node["isDraft"],
        # GraphQL leaves the suffix off a bot's login, which a person could then register.
        author=_person(author) or (f"{author['login']}[bot]" if author else None),
        head=node["headRefOid"],
        base_ref=node["baseRefName"],
        base_sha=node["baseRefOid"],
        issues=tuple(
            LinkedIssue(number=issue["number"], title=issue["title"], body=issue["body"])
            for issue in _nodes(node["closingIssuesReferences"])
            if issue["repository"]["databaseId"] == repository.id
        ),
        runs=tuple(
            Run(run["databaseId"], run["name"], run["conclusion"].lower() if run["conclusion"] else None)
            for last in _nodes(node["commits"])
            if last["commit"]["oid"] == node["headRefOid"]
            for suite in _nodes(last["commit"]["checkSuites"])
            for run in _nodes(suite["checkRuns"])
        ),
    )


def _own_comment(node: Any, bot_id: int) -> Comment | None:
    marker = marker_of(node["body"])
    if marker is None or (node["author"] or {}).get("databaseId") != bot_id:
        return None
    return Comment(
        id=int(node["fullDatabaseId"]),
        node_id=node["id"],
        url=node["url"],
        marker=marker,
        body=node["body"],
        created_at=timestamp(node["createdAt"]),
        edited=node["lastEditedAt"] is not None,
        minimized=node["isMinimized"],
    )


def _acts(comments: list[Any], reviews: list[Any], labelings: list[Any]) -> list[Act]:
    acts = []
    for node in comments:
        # Any writer can edit anyone's comment, so an edited one does not show what its author said.
        if (login := _person(node["author"])) and node["lastEditedAt"] is None:
            acts += command_acts(
                int(node["fullDatabaseId"]), login, timestamp(node["createdAt"]), node["body"]
            )
    for node in reviews:
        if (login := _person(node["author"])) and node["submittedAt"]:
            at, sha = timestamp(node["submittedAt"]), (node["commit"] or {}).get("oid")
            acts += review_acts(int(node["fullDatabaseId"]), login, at, node["state"], sha)
    for node in labelings:
        if (login := _person(node["actor"])) and node["label"]["name"].lower() == REVIEW_LABEL:
            at = timestamp(node["createdAt"])
            acts.append(Act(key=f"label:{node['id']}", via="label", verb="review", login=login, at=at))
    return acts
