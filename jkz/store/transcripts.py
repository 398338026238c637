"""What a run's models were told and answered."""

import gzip
import json
import secrets
import time
from typing import Any

from sqlalchemy import Connection, delete, insert, select

from jkz.store.database import upsert
from jkz.store.tables import archives, transcripts


def add_transcript(connection: Connection, run_id: str, role: str, message: str, answer: str) -> None:
    # PostgreSQL stores no NUL, and neither stores half of a surrogate pair.
    texts = {
        name: text.replace("\0", "").encode(errors="replace").decode()
        for name, text in (("message", message), ("answer", answer))
    }
    connection.execute(
        insert(transcripts).values(
            id=secrets.token_hex(16), run_id=run_id, at=time.time(), role=role, **texts
        )
    )


def load_transcripts(connection: Connection, run_id: str) -> list[dict[str, Any]]:
    """Oldest first, archived or not."""
    packed = connection.scalar(select(archives.c.data).where(archives.c.run_id == run_id))
    columns = (transcripts.c.at, transcripts.c.role, transcripts.c.message, transcripts.c.answer)
    rows = connection.execute(
        select(*columns).where(transcripts.c.run_id == run_id).order_by(transcripts.c.at)
    )
    return [*(json.loads(gzip.decompress(packed)) if packed else ()), *(row._asdict() for row in rows)]


def archive_transcripts(connection: Connection, run_id: str) -> None:
    packed = gzip.compress(json.dumps(load_transcripts(connection, run_id)).encode())
    upsert(connection, archives, run_id=run_id, data=packed)
    connection.execute(delete(transcripts).where(transcripts.c.run_id == run_id))
