"""An issue as GitHub has it now."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from jkz.acts import Act
from jkz.github.client import timestamp
from jkz.github.nodes import login_of, nodes_of
from jkz.pipeline.phases import PHASE_LABELS


@dataclass(frozen=True)
class Labeling:
    id: str
    at: float
    # None if the account is gone.
    login: str | None
    ours: bool


@dataclass(frozen=True)
class Issue:
    node_id: str
    title: str
    body: str
    open: bool
    # When its title or text was last changed.
    edited_at: float | None
    # Each label that it has, with who last applied it, if GitHub still says.
    labels: Mapping[str, Labeling | None]

    def moves(self) -> list[Act]:
        """A label that has been taken off again asks for nothing."""
        return [
            Act(key=f"label:{put.id}", via="label", verb="move", words=(phase,), login=put.login, at=put.at)
            for name, put in self.labels.items()
            if put and put.login and not put.ours and (phase := PHASE_LABELS.get(name.lower()))
        ]


def read_issue(node: Any, bot_id: int) -> Issue:
    latest = {
        event["label"]["name"]: Labeling(
            event["id"],
            timestamp(event["createdAt"]),
            login_of(event["actor"]),
            (event["actor"] or {}).get("databaseId") == bot_id,
        )
        for event in nodes_of(node["labelings"])
    }
    edits = [node["lastEditedAt"], *(event["createdAt"] for event in nodes_of(node["renames"]))]
    return Issue(
        node_id=node["id"],
        title=node["title"],
        body=node["body"],
        open=node["issueState"] == "OPEN",
        edited_at=max(map(timestamp, filter(None, edits)), default=None),
        labels={label["name"]: latest.get(label["name"]) for label in nodes_of(node["allLabels"])},
    )
