"""The record of every change to a branch."""

from flask import Blueprint, Response

from localhub.context import caller, world
from localhub.fields import query
from localhub.history import Activity
from localhub.model import Json
from localhub.node_ids import node_id
from localhub.rest.listing import page_after
from localhub.shapes.accounts import user

routes = Blueprint("activity", __name__)

KINDS = ("push", "force_push", "branch_creation", "branch_deletion", "pr_merge", "merge_queue_merge")


@routes.get("/activity")
def list_activity() -> Response:
    caller.may_read("contents")
    parameters = query()
    ref, actor = parameters.text("ref"), parameters.text("actor")
    kind = parameters.choice("activity_type", KINDS)
    ascending = parameters.choice("direction", ("asc", "desc")) == "asc"
    found = {
        each.id: each
        for each in (world.activity if ascending else reversed(world.activity))
        if ref in (None, each.branch, f"refs/heads/{each.branch}")
        and actor in (None, each.actor.login)
        and kind in (None, each.kind)
    }
    return page_after("after", found, _activity)


def _activity(record: Activity) -> Json:
    return {
        "id": record.id,
        "node_id": node_id("PSH", record.id),
        "activity_type": record.kind,
        "ref": f"refs/heads/{record.branch}",
        "before": record.before,
        "after": record.after,
        "actor": user(world, record.actor),
        "timestamp": record.timestamp,
    }
