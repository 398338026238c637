"""Inline comments and their threads."""

from localhub import anchors
from localhub.model import Json, ReviewComment, Thread
from localhub.node_ids import node_id
from localhub.shapes.accounts import association, user
from localhub.shapes.issues import html_url, reactions
from localhub.world import World


def comment_url(world: World, record: ReviewComment) -> str:
    return f"{html_url(world, record.thread.pull)}#discussion_r{record.id}"


def comment(world: World, record: ReviewComment) -> Json:
    origin, anchor = record.thread.anchor, anchors.current(world.git, record.thread)
    first = record.thread.comments[0]
    links = {
        "self": f"{world.repo_api_url}/pulls/comments/{record.id}",
        "html": comment_url(world, record),
        "pull_request": f"{world.repo_api_url}/pulls/{record.thread.pull.number}",
    }
    return {
        "id": record.id,
        "node_id": node_id("PRRC", record.id),
        "pull_request_review_id": record.review.id,
        **({} if record is first else {"in_reply_to_id": first.id}),
        "body": record.body,
        "user": user(world, record.review.author),
        "author_association": association(record.review.author),
        "path": origin.path,
        "diff_hunk": origin.diff_hunk,
        "subject_type": "line",
        "commit_id": (anchor or origin).commit,
        "position": anchor.position if anchor else None,
        "line": anchor.end.line if anchor else None,
        "start_line": anchor.start.line if anchor and anchor.start else None,
        "side": origin.end.side,
        "start_side": origin.start.side if origin.start else None,
        "original_commit_id": origin.commit,
        "original_position": origin.position,
        "original_line": origin.end.line,
        "original_start_line": origin.start.line if origin.start else None,
        "url": links["self"],
        "html_url": links["html"],
        "pull_request_url": links["pull_request"],
        "_links": {name: {"href": link} for name, link in links.items()},
        "reactions": reactions(links["self"]),
        "created_at": record.created_at,
        "updated_at": record.created_at,
    }


def rest_comment(world: World, record: ReviewComment, *nullable: str) -> Json:
    """Unlike webhooks, REST is described without null for the place of an outdated comment."""
    shape = comment(world, record)
    for name in ("line", "position"):
        if shape[name] is None and name not in nullable:
            del shape[name]
    return shape


def thread(world: World, record: Thread) -> Json:
    return {
        "node_id": node_id("PRRT", record.id),
        "comments": [comment(world, each) for each in record.comments],
    }
