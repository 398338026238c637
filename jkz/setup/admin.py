"""The pages' own secrets. They are in the database, so that every `jkz web` has the same."""

import secrets
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Engine

from jkz.store import tables
from jkz.store.database import insert
from jkz.store.secrets import load_secret


def generated_token(engine: Engine) -> tuple[str, bool]:
    """The admin token for when JKZ_ADMIN_TOKEN is unset, and whether this call made it."""
    return _made_once(engine, "admin-token")


def cookie_key(engine: Engine) -> str:
    return _made_once(engine, "cookie-key")[0]


def _made_once(engine: Engine, name: str) -> tuple[str, bool]:
    _keep_private(engine)
    fresh = secrets.token_hex(32)
    with engine.begin() as connection:
        # Of processes that start together, the first decides.
        connection.execute(
            insert(connection, tables.secrets).values(name=name, value=fresh).on_conflict_do_nothing()
        )
        stored = load_secret(connection, name) or fresh
    return stored, stored == fresh


def _keep_private(engine: Engine) -> None:
    """SQLite makes its files readable by everyone, and JKZ_HOME may be a folder that others can enter."""
    if engine.dialect.name == "sqlite":
        for suffix in ("", "-wal", "-shm"):
            # A file of another user's is theirs to protect.
            with suppress(FileNotFoundError, PermissionError):
                Path(f"{engine.url.database}{suffix}").chmod(0o600)
