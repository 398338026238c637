"""The dashboard's secrets. They are stored in the database, so that every `jkz web` shares them."""

import hmac
import re
import secrets
import time
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Engine

from jkz.db import tables
from jkz.db.database import insert_if_new
from jkz.db.secrets import load_secret

LINK_PARAMETER = "signin"
LINK_MINUTES = 10
# A sign-in code is its expiry time, a random nonce, and the signature of both.
_CODE = re.compile(r"([0-9]{1,12})_([0-9a-f]{16})_([0-9a-f]{32})")


def generated_token(engine: Engine) -> tuple[str, bool]:
    """The admin token for when JKZ_ADMIN_TOKEN is unset, and whether this call made it."""
    return _get_or_create(engine, "admin-token")


def cookie_key(engine: Engine, token: str) -> bytes:
    """Derive the key from the token, so a new token signs everyone out. The salt protects a weak token."""
    salt = _get_or_create(engine, "cookie-key")[0]
    return hmac.digest(salt.encode(), token.encode(errors="replace"), "sha256")


def link_key(engine: Engine, token: str) -> str:
    """Return the key for sign-in codes, with which `jkz setup` needs neither the token nor the database."""
    return hmac.digest(cookie_key(engine, token), b"link", "sha256").hex()


def instance_id(key: str) -> str:
    """Return a public name for this jkz, which is the same on all of its machines."""
    return hmac.digest(key.encode(), b"instance", "sha256").hex()[:16]


def new_code(key: str) -> str:
    expiry, nonce = str(int(time.time()) + 60 * LINK_MINUTES), secrets.token_hex(8)
    return f"{expiry}_{nonce}_{_signature(key, expiry, nonce)}"


def code_expiry(key: str, code: str) -> int | None:
    """Return when the code expires, or None if it is forged or has expired."""
    if not (match := _CODE.fullmatch(code)):
        return None
    expiry, nonce, signature = match.groups()
    is_genuine = hmac.compare_digest(signature, _signature(key, expiry, nonce))
    return int(expiry) if is_genuine and time.time() < int(expiry) else None


def _signature(key: str, expiry: str, nonce: str) -> str:
    return hmac.digest(key.encode(), f"{expiry}_{nonce}".encode(), "sha256").hex()[:32]


def _get_or_create(engine: Engine, name: str) -> tuple[str, bool]:
    _keep_private(engine)
    fresh = secrets.token_hex(32)
    with engine.begin() as connection:
        # If several processes start together, the first insert wins.
        insert_if_new(connection, tables.secrets, name=name, value=fresh)
        stored = load_secret(connection, name) or fresh
    return stored, stored == fresh


def _keep_private(engine: Engine) -> None:
    """SQLite makes its files readable by everyone, and JKZ_HOME may be a folder that others can enter."""
    if engine.dialect.name == "sqlite":
        for suffix in ("", "-wal", "-shm"):
            # If another user owns the file, protecting it is up to them.
            with suppress(FileNotFoundError, PermissionError):
                Path(f"{engine.url.database}{suffix}").chmod(0o600)
