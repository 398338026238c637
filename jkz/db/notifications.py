"""The outbox of notifications, and the actions behind the buttons in a chat."""

import json
import time
from collections.abc import Collection
from dataclasses import dataclass
from typing import get_args

from sqlalchemy import Connection, select, update

from jkz.core.digests import digest_of
from jkz.core.masking import mask
from jkz.core.settings import Level, Settings
from jkz.core.validation import Strict
from jkz.db.database import insert_if_new, update_row
from jkz.db.tables import buttons, notifications
from jkz.domain.notifications import Notification
from jkz.domain.user_actions import ButtonOffer, ChatVerb

_LEVELS = get_args(Level)
# Older notifications are not sent, as after a long stop or a restore.
_MAX_AGE_SECONDS = 24 * 3600


@dataclass(frozen=True)
class QueuedNotification:
    notification: Notification
    at: float


def is_wanted(settings: Settings, level: Level) -> bool:
    is_on = bool(settings.notify_backend or settings.notify_urls) and not settings.notify_force_disable
    return is_on and _LEVELS.index(level) >= _LEVELS.index(settings.notify_level)


def add_notification(connection: Connection, settings: Settings, notification: Notification) -> None:
    """Queue a notification. Call this in the transaction that stores the event that it reports."""
    if is_wanted(settings, "error" if notification.kind == "outcome" else notification.level):
        masked = {"title": mask(notification.title), "body": mask(notification.body)}
        now, text = time.time(), notification.model_copy(update=masked).model_dump_json()
        values = {"key": notification.key, "at": now, "notification": text, "done": "[]", "attempts": 0}
        insert_if_new(connection, notifications, **values, due_at=now)


def next_notification(connection: Connection, destination: str, now: float) -> QueuedNotification | None:
    """Return the oldest notification that is still to be sent to this destination."""
    waiting = select(notifications).where(
        notifications.c.due_at > now - _MAX_AGE_SECONDS,
        ~notifications.c.done.contains(json.dumps(destination), autoescape=True),
    )
    row = connection.execute(waiting.order_by(notifications.c.due_at, notifications.c.key).limit(1)).first()
    return QueuedNotification(Notification.model_validate_json(row.notification), row.at) if row else None


def note_done(connection: Connection, key: str, destination: str, everyone: Collection[str]) -> None:
    this = notifications.c.key == key
    # Lock the row, since each destination has its own thread.
    stored = connection.scalar(select(notifications.c.done).where(this).with_for_update())
    done = {*json.loads(stored or "[]"), destination}
    finished = {"due_at": None} if done.issuperset(everyone) else {}
    connection.execute(update(notifications).where(this).values(done=json.dumps(sorted(done)), **finished))


def note_failure(connection: Connection, key: str, error: str) -> None:
    update_row(connection, notifications, key, attempts=notifications.c.attempts + 1, error=error)


def drop_waiting(connection: Connection) -> None:
    connection.execute(update(notifications).where(notifications.c.due_at > 0).values(due_at=None))


class Button(Strict):
    verb: ChatVerb
    repository_id: int
    issue: int
    offer: ButtonOffer


def save_button(connection: Connection, button: Button) -> str:
    """Return the button's token, which stays the same if the message is sent again."""
    text = button.model_dump_json()
    insert_if_new(connection, buttons, token=digest_of(text), at=time.time(), button=text)
    return digest_of(text)


def find_button(connection: Connection, token: str) -> Button | None:
    text = connection.scalar(select(buttons.c.button).where(buttons.c.token == token))
    return Button.model_validate_json(text) if text else None


def note_pressed(connection: Connection, token: str) -> bool:
    """Return False if the button was already pressed."""
    unpressed = (buttons.c.token == token) & buttons.c.pressed_at.is_(None)
    return connection.execute(update(buttons).where(unpressed).values(pressed_at=time.time())).rowcount == 1
