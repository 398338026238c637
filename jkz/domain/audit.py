"""An entry of the audit log, which records who opened a gate and what bypassed one."""

import secrets
from dataclasses import dataclass, field
from typing import Literal

from jkz.domain.subject import Subject

AuditKind = Literal[
    "approval",
    "kept-approval",
    "waiver",
    "withdrawal",
    "dismissal",
    "reopening",
    "override",
    "lesson",
    "confirmation",
    "wrong-passphrase",
    "passphrase",
    "bypass",
    "revert",
    "budget",
]


@dataclass(frozen=True)
class AuditEntry:
    kind: AuditKind
    detail: str
    repository_id: int | None = None
    number: int | None = None
    sha: str | None = None
    login: str | None = None
    # None until the entry is stored.
    at: float | None = None
    key: str = field(default_factory=secrets.token_hex)

    @classmethod
    def about(
        cls, subject: Subject, cause: str, kind: AuditKind, detail: str, sha: str | None, login: str | None
    ) -> "AuditEntry":
        """`cause` is the key of a user action, or a marker. Each cause is logged once for its subject."""
        key = f"{subject.key}:{cause}"
        return cls(kind, detail, subject.repository_id, subject.number, sha, login, key=key)
