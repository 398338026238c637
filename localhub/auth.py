"""The App, tokens, and what each caller may do."""

import base64
import json
import secrets
import time
from dataclasses import dataclass, field
from typing import Any, Literal

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from localhub.errors import RefusedError
from localhub.model import Account, Role

TOKEN_SECONDS = 3600
JWT_SECONDS = 600
LEVELS = {"read": 1, "write": 2, "admin": 3}

APP_PERMISSIONS = {
    "checks": "write",
    "contents": "write",
    "issues": "write",
    "merge_queues": "read",
    "metadata": "read",
    "pull_requests": "write",
    "statuses": "write",
}
APP_EVENTS = [
    "check_run",
    "check_suite",
    "issue_comment",
    "issues",
    "pull_request",
    "pull_request_review",
    "pull_request_review_comment",
    "pull_request_review_thread",
    "push",
]


class App:
    id = 4242
    installation_id = 77001
    slug = "jkz"
    client_id = "Iv23localhub"

    def __init__(self, bot: Account) -> None:
        self.bot = bot
        self.webhook_secret = secrets.token_hex(20)
        self._key = rsa.generate_private_key(public_exponent=65537, key_size=2048)

    def private_key(self) -> str:
        return self._key.private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.TraditionalOpenSSL,
            serialization.NoEncryption(),
        ).decode()

    def verify(self, jwt: str) -> None:
        try:
            header, payload, signature = jwt.split(".")
            signed = f"{header}.{payload}".encode()
            self._key.public_key().verify(_decode(signature), signed, padding.PKCS1v15(), hashes.SHA256())
            claims = json.loads(_decode(payload))
            issuer, issued, expires = str(claims["iss"]), int(claims["iat"]), int(claims["exp"])
        except (InvalidSignature, KeyError, TypeError, ValueError):
            raise RefusedError(401, "A JSON web token could not be decoded") from None
        if issuer not in (str(self.id), self.client_id):
            raise RefusedError(401, "'Issuer' claim ('iss') does not name this App")
        if issued > time.time():
            raise RefusedError(401, "'Issued at' claim ('iat') must be a time in the past")
        if expires <= time.time():
            raise RefusedError(401, "'Expiration time' claim ('exp') must be a time in the future")
        if expires > time.time() + JWT_SECONDS:
            raise RefusedError(401, "'Expiration time' claim ('exp') is too far in the future")


@dataclass(frozen=True)
class Caller:
    kind: Literal["anonymous", "person", "app", "installation"]
    account: Account | None = None
    permissions: dict[str, str] = field(default_factory=dict)

    def may_read(self, *permissions: str) -> None:
        """Refuse an installation that holds none of these permissions."""
        if self.kind == "app":
            raise RefusedError(401, "Bad credentials")
        if self.kind == "installation" and not any(name in self.permissions for name in permissions):
            raise _inaccessible("; ".join(f"{name}=read" for name in permissions))

    def may_write(self, permission: str, role: Role = Role.NONE, *, owner: Account | None = None) -> Account:
        """The acting account. An installation needs the permission; a person the role, or to be `owner`."""
        if self.account is None:
            raise RefusedError(401, "Bad credentials" if self.kind == "app" else "Requires authentication")
        if self.kind == "installation":
            if self.permissions.get(permission) != "write":
                raise _inaccessible(f"{permission}=write")
        elif self.account.role < role and self.account is not owner:
            raise RefusedError(403, f"Must have {role.name.lower()} access to the repository.")
        return self.account

    def as_person(self, role: Role = Role.NONE) -> Account:
        if self.kind != "person":
            raise RefusedError(401, "Requires a person's token")
        return self.may_write("", role)


class Credentials:
    def __init__(self, app: App) -> None:
        self._app = app
        self._people: dict[str, Account] = {}
        self._installations: dict[str, tuple[dict[str, str], float]] = {}

    def issue_personal(self, account: Account) -> str:
        token = f"ghp_{secrets.token_hex(18)}"
        self._people[token] = account
        return token

    def issue_installation(self, permissions: dict[str, str]) -> tuple[str, float]:
        # As long as GitHub's and with the same punctuation, so that redaction is put to the test.
        jwt = ".".join(["eyJhbGciOiJFUzI1NiJ9", secrets.token_urlsafe(300), secrets.token_urlsafe(64)])
        token, expires = f"ghs_{self._app.id}_{jwt}", time.time() + TOKEN_SECONDS
        self._installations[token] = (permissions, expires)
        return token, expires

    def expire_installation_tokens(self) -> None:
        self._installations.clear()

    def identify(self, authorization: str | None) -> Caller:
        if not authorization:
            return Caller("anonymous")
        scheme, _, token = authorization.partition(" ")
        scheme = scheme.lower()
        if scheme == "basic":
            token = _password(token)
        if scheme in ("basic", "bearer", "token"):
            if person := self._people.get(token):
                return Caller("person", person)
            permissions, expires = self._installations.get(token, ({}, 0))
            if expires > time.time():
                return Caller("installation", self._app.bot, permissions)
        if scheme == "bearer" and token.startswith("eyJ"):
            self._app.verify(token)
            return Caller("app")
        raise RefusedError(401, "Bad credentials")


def narrow(requested: dict[str, Any]) -> dict[str, str]:
    """The permissions of a token that asks for these."""
    for name, level in requested.items():
        if LEVELS.get(str(level), len(LEVELS)) > LEVELS.get(APP_PERMISSIONS.get(name, ""), 0):
            raise RefusedError(422, "The permissions requested are not granted to this installation.")
    return {**(requested or APP_PERMISSIONS), "metadata": "read"}


def _inaccessible(accepted: str) -> RefusedError:
    headers = {"X-Accepted-GitHub-Permissions": accepted}
    return RefusedError(403, "Resource not accessible by integration", headers=headers)


def _decode(segment: str) -> bytes:
    return base64.urlsafe_b64decode(segment + "=" * (-len(segment) % 4))


def _password(encoded: str) -> str:
    try:
        return base64.b64decode(encoded).decode().partition(":")[2]
    except ValueError:
        return ""
