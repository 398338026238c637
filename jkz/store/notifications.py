"""The notifications that wait to be sent."""

import time
from typing import get_args

from sqlalchemy import Connection

from jkz.notify.notification import Level, Notification
from jkz.settings import Settings
from jkz.store.database import insert
from jkz.store.tables import notifications

_LEVELS = get_args(Level)


def add_notification(connection: Connection, settings: Settings, notification: Notification) -> None:
    """In the transaction that stores what it tells of. Nothing is sent here."""
    wanted = _LEVELS.index(notification.level) >= _LEVELS.index(settings.notify_level)
    if wanted and (settings.notify_backend or settings.notify_urls) and not settings.notify_force_disable:
        now, text = time.time(), notification.model_dump_json()
        values = {"key": notification.key, "at": now, "notification": text, "done": "[]", "attempts": 0}
        connection.execute(
            insert(connection, notifications).values(**values, due_at=now).on_conflict_do_nothing()
        )
