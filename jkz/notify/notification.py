"""One thing to tell."""

from typing import Literal

from jkz.strict import Strict

# From the least to the most pressing. A notice waits for a person.
Level = Literal["info", "notice", "warning", "error"]


class Notification(Strict):
    # Names what happened, so that it is told once.
    key: str
    kind: Literal["phase", "checkpoint", "block", "bypass", "alert", "idle", "test"]
    level: Level
    # Both are plain text, and may hold other people's.
    title: str
    body: str = ""
    repository_id: int | None = None
    number: int | None = None
