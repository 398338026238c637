"""The timeline of an issue or pull request, and the labels in it."""

from typing import Any

from graphql import GraphQLResolveInfo

from localhub.graph.actors import actor
from localhub.graph.connections import connection
from localhub.model import BaseChange, Issue, Json, Label, LabelEvent, Pull, TitleChange
from localhub.node_ids import node_id

Event = LabelEvent | BaseChange | TitleChange


def items(issue: Issue, info: GraphQLResolveInfo[None], **arguments: Any) -> Json:
    kinds = arguments.get("itemTypes")
    events: list[Event] = [*issue.label_events, *issue.title_changes]
    if isinstance(issue, Pull):
        events += issue.base_changes
    found = {event.id: event for event in events if not kinds or _kind(event) in kinds}
    return connection(info, found, _item, arguments)


def label(record: Label) -> Json:
    return {"id": node_id("LA", record.id), "name": record.name}


def _kind(event: Event) -> str:
    if isinstance(event, TitleChange):
        return "RENAMED_TITLE_EVENT"
    if isinstance(event, BaseChange):
        return "BASE_REF_CHANGED_EVENT"
    return "LABELED_EVENT" if event.added else "UNLABELED_EVENT"


def _item(event: Event) -> Json:
    shared = {"createdAt": event.created_at, "actor": actor(event.actor)}
    if isinstance(event, TitleChange):
        return shared | {
            "__typename": "RenamedTitleEvent",
            "id": node_id("RTE", event.id),
            "previousTitle": event.previous,
            "currentTitle": event.current,
        }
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
