"""A pull request's timeline, and the labels in it."""

from typing import Any

from graphql import GraphQLResolveInfo

from localhub.graph.actors import actor
from localhub.graph.connections import connection
from localhub.model import BaseChange, Json, Label, LabelEvent, Pull
from localhub.node_ids import node_id


def items(pull: Pull, info: GraphQLResolveInfo[None], **arguments: Any) -> Json:
    kinds = arguments.get("itemTypes")
    events: list[LabelEvent | BaseChange] = [*pull.label_events, *pull.base_changes]
    found = {event.id: event for event in events if not kinds or _kind(event) in kinds}
    return connection(info, found, _item, arguments)


def label(record: Label) -> Json:
    return {"id": node_id("LA", record.id), "name": record.name}


def _kind(event: LabelEvent | BaseChange) -> str:
    if isinstance(event, BaseChange):
        return "BASE_REF_CHANGED_EVENT"
    return "LABELED_EVENT" if event.added else "UNLABELED_EVENT"


def _item(event: LabelEvent | BaseChange) -> Json:
    shared = {"createdAt": event.created_at, "actor": actor(event.actor)}
    if isinstance(event, BaseChange):
        return shared | {
            "__typename": "BaseRefChangedEvent",
            "id": node_id("BRCE", event.id),
            "previousRefName": event.previous,
            "currentRefName": event.current,
        }
    return shared | {
        "__typename": "LabeledEvent" if event.added else "UnlabeledEvent",
        "id": node_id("LE" if event.added else "UNLE", event.id),
        "label": label(event.label),
    }
