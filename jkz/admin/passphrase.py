"""The passphrase, which tells a person apart from an agent that holds their GitHub token."""

import os
import unicodedata
from typing import Literal

from cryptography.exceptions import InvalidKey
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id
from sqlalchemy import Engine

from jkz.core.errors import UsageError
from jkz.db.gate import StoredRequest, add_entry, drop_requests, find_request, save_confirmation
from jkz.db.repositories import mark_claimants
from jkz.db.secrets import (
    MAX_TRIES_IN_ALL,
    PASSPHRASE,
    ThrottledError,
    count_guess,
    load_secret,
    refund_guess,
    save_secret,
)
from jkz.db.subjects import mark
from jkz.domain.audit import AuditEntry

MIN_LENGTH = 12
MAX_LENGTH = 1000
# Each place has its own limit on guesses, so a stranger who locks the page does not lock the shell.
Place = Literal["page", "shell"]


class WrongPassphraseError(Exception):
    def __init__(self) -> None:
        super().__init__("That is not the passphrase.")


class VoidRequestError(Exception):
    def __init__(self, url: str | None = None) -> None:
        # The pull request, if it is known.
        self.url = url
        super().__init__(
            "This request no longer stands: it was withdrawn, or the pull request or the passphrase has "
            "changed. The check on the pull request says what is needed now."
        )


def set_passphrase(engine: Engine, passphrase: str | None) -> None:
    """Set the passphrase, or clear it with None. Either way, earlier confirmations become void."""
    hashed = None
    if passphrase is not None:
        if not MIN_LENGTH <= len(passphrase.strip()) <= MAX_LENGTH:
            raise UsageError(f"A passphrase has {MIN_LENGTH} to {MAX_LENGTH} characters.")
        # RFC 9106's choice for machines short of memory.
        slow = Argon2id(salt=os.urandom(16), length=32, iterations=3, lanes=4, memory_cost=64 * 1024)
        hashed = slow.derive_phc_encoded(_normalized(passphrase))
    with engine.begin() as connection:
        save_secret(connection, PASSPHRASE, hashed)
        drop_requests(connection)
        add_entry(connection, AuditEntry("passphrase", "set" if hashed else "cleared"))
        mark_claimants(connection)


def has_passphrase(engine: Engine) -> bool:
    with engine.connect() as connection:
        return load_secret(connection, PASSPHRASE) is not None


def confirm(engine: Engine, token: str, passphrase: str, place: Place) -> StoredRequest:
    """Confirm a request, and mark its subject for a reconcile. Too many guesses raise ThrottledError."""
    with engine.connect() as connection:
        stored, hashed = find_request(connection, token), load_secret(connection, PASSPHRASE)
    if stored is None or hashed is None:
        raise VoidRequestError
    request, subject = stored.request, stored.subject
    about = (subject.repository_id, subject.number, request.sha, request.login)
    detail = f"{request.kind}, {'on the page' if place == 'page' else 'in the shell'}"
    overall, own = f"passphrase-{place}", f"passphrase-{place}:{token}"
    # A locked request refuses first, so that more guesses at it cannot lock the other requests.
    count_guess(engine, own)
    try:
        count_guess(engine, overall, MAX_TRIES_IN_ALL)
    except ThrottledError:
        refund_guess(engine, own)
        raise
    try:
        Argon2id.verify_phc_encoded(_normalized(passphrase), hashed)
    except InvalidKey:
        with engine.begin() as connection:
            add_entry(connection, AuditEntry("wrong-passphrase", detail, *about))
        raise WrongPassphraseError from None
    for name in (own, overall):
        refund_guess(engine, name)
    with engine.begin() as connection:
        if not save_confirmation(connection, token):
            raise VoidRequestError
        add_entry(connection, AuditEntry("confirmation", detail, *about, key=f"confirmation:{token}"))
        mark(connection, subject)
    return stored


def _normalized(passphrase: str) -> bytes:
    """Normalize the text, since keyboards compose accents differently and phones add a space."""
    return unicodedata.normalize("NFKC", passphrase).strip().encode(errors="replace")
