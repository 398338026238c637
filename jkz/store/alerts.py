"""The alerts that stand."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from jkz.monitor.alert import Alert
from jkz.store.tables import alerts


@dataclass(frozen=True)
class Raised:
    alert: Alert
    since: float


def list_alerts(connection: Connection, limit: int) -> list[Raised]:
    """Newest first."""
    standing = select(alerts).where(alerts.c.cleared_at.is_(None)).order_by(alerts.c.raised_at.desc())
    return [
        Raised(Alert.model_validate_json(row.alert), row.raised_at)
        for row in connection.execute(standing.limit(limit))
    ]
