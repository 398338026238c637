"""GitHub's App manifest flow: builds the manifest, and exchanges the returned code for credentials."""

import re
import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

import httpx2
from gidgethub import sansio
from pydantic import BaseModel, Field, PositiveInt, TypeAdapter, ValidationError

from jkz.admin.setup.address import address_fault, base_url
from jkz.admin.setup.files import save_variables, settings_lock, write_private
from jkz.core.deadline import DeadlineClient
from jkz.core.errors import SettingsError, UsageError
from jkz.core.settings import SIGNIN_CALLBACK_PATH, Settings, load_settings
from jkz.github.client import API_VERSION
from jkz.github.credentials import find_credentials, github_urls
from jkz.github.errors import RetryError, http_error
from jkz.github.permissions import FEATURES, Feature, permissions_for

# GitHub's limit.
MAX_NAME = 34
_ATTEMPTS_FILE = "registrations.json"
_MAX_ATTEMPTS = 20
_LOGIN = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,38}")


class AlreadyRegisteredError(Exception):
    def __init__(self, settings: Settings) -> None:
        super().__init__(
            "An App is already registered, and jkz never replaces its credentials. To register another, "
            "take JKZ_APP_ID, JKZ_PRIVATE_KEY and JKZ_WEBHOOK_SECRET out of the environment and of "
            f"{settings.home / '.env'}, and restart jkz."
        )


class _Conversion(BaseModel):
    id: PositiveInt
    pem: str = Field(repr=False)
    webhook_secret: str | None = Field(default=None, repr=False)
    client_id: str | None = None
    client_secret: str | None = Field(default=None, repr=False)


def register(environ: Mapping[str, str], code: str, public_url: str) -> list[str]:
    """Exchange the code for the App's credentials and save them. Return warnings for the operator."""
    home = load_settings(environ).home
    with settings_lock(home):
        # Read again, now that nobody else is writing.
        if find_credentials(settings := load_settings(environ)):
            raise AlreadyRegisteredError(settings)
        app = _convert(github_urls(settings)[0], code)
        key_file = f"app-{app.id}.pem"
        changes = {
            "JKZ_APP_ID": str(app.id),
            "JKZ_PRIVATE_KEY": key_file,
            "JKZ_WEBHOOK_SECRET": app.webhook_secret or secrets.token_hex(32),
            "JKZ_CLIENT_ID": app.client_id,
            "JKZ_CLIENT_SECRET": app.client_secret,
            "JKZ_PUBLIC_URL": public_url,
        }
        try:
            write_private(home / key_file, app.pem)
            save_variables(home, changes)
        except OSError as error:
            raise SettingsError(
                f"GitHub made App {app.id}, but its credentials could not be stored in {home}: "
                f"{error.strerror}. Delete the App on GitHub, and register again."
            ) from None
        (home / _ATTEMPTS_FILE).unlink(missing_ok=True)
    notes = []
    if (used := load_settings(environ).public_url) != public_url:
        notes.append(
            f"JKZ_PUBLIC_URL is {used} in jkz's environment, which wins over the {public_url} that was saved."
        )
    if not app.webhook_secret:
        # GitHub's API may return no secret, and jkz rejects unsigned deliveries.
        notes.append(f"Copy JKZ_WEBHOOK_SECRET from {home / '.env'} into the App's settings on GitHub.")
    return notes


def _convert(api_url: str, code: str) -> _Conversion:
    spent = "GitHub does not know this code. It works once, and for an hour."
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,200}", code):
        raise UsageError(spent)
    headers = sansio.create_headers("jkz") | {"x-github-api-version": API_VERSION}
    try:
        with DeadlineClient(timeout=20) as client:
            response = client.post(f"{api_url}/app-manifests/{code}/conversions", headers=headers)
    except httpx2.HTTPError as error:
        raise RetryError(f"GitHub could not be reached: {type(error).__name__}") from None
    if response.status_code in (404, 422):
        raise UsageError(spent)
    if not response.is_success:
        raise http_error(response.status_code, response.headers, response.reason_phrase)
    try:
        return _Conversion.model_validate_json(response.content)
    except ValidationError:
        # The cause would quote the key.
        raise RetryError("GitHub answered with something other than an App") from None


@dataclass(frozen=True)
class AppForm:
    """The submitted registration form."""

    public_url: str
    name: str
    # None for a personal account.
    organization: str | None
    features: tuple[str, ...]

    @property
    def chosen(self) -> list[Feature]:
        return [each for each in FEATURES if each.chosen == "always" or each.name in self.features]

    @property
    def base_url(self) -> str:
        return base_url(self.public_url)


@dataclass(frozen=True)
class Attempt:
    """A manifest that was offered for posting to GitHub. jkz cannot see whether an App was made from it.

    It is kept in JKZ_HOME, since a session may end while its admin is on GitHub.
    """

    form: AppForm
    at: float
    # GitHub sends this back. It proves that the admin began the registration, and says from which form.
    state: str = field(repr=False)


_ATTEMPTS = TypeAdapter(list[Attempt])


def list_attempts(home: Path) -> list[Attempt]:
    """Return the unfinished registrations, oldest first."""
    try:
        return _ATTEMPTS.validate_json((home / _ATTEMPTS_FILE).read_bytes())
    except (OSError, ValidationError):
        return []


def start_attempt(home: Path, form: AppForm) -> Attempt:
    """Store the attempt. That also tests that JKZ_HOME is writable, before GitHub has created an App."""
    attempt = Attempt(form, time.time(), secrets.token_urlsafe(32))
    with settings_lock(home):
        kept = [*list_attempts(home), attempt][-_MAX_ATTEMPTS:]
        write_private(home / _ATTEMPTS_FILE, _ATTEMPTS.dump_json(kept).decode())
    return attempt


def form_errors(form: AppForm, github_url: str) -> dict[str, str]:
    """Return an error message for each invalid field."""
    faults = {}
    if fault := address_fault(form.public_url, github_url):
        faults["public_url"] = fault
    if not (0 < len(form.name) <= MAX_NAME and form.name.isprintable()):
        faults["name"] = f"Give the App a name of up to {MAX_NAME} characters."
    if form.organization is not None and not _LOGIN.fullmatch(form.organization):
        faults["organization"] = (
            "Give the organization's name as it is in its address on GitHub, or choose your personal account."
        )
    # With data residency, every account is managed by the enterprise.
    if form.organization is None and (urlsplit(github_url).hostname or "").endswith(".ghe.com"):
        faults["organization"] = "A managed account cannot own a private App. Choose an organization."
    return faults


def manifest_for(form: AppForm, redirect_url: str, setup_url: str) -> dict[str, Any]:
    return {
        "name": form.name,
        "url": form.base_url,
        "description": "Reviews pull requests and holds a merge gate.",
        "hook_attributes": {"url": f"{form.base_url}/webhook", "active": True},
        "redirect_url": redirect_url,
        "setup_url": setup_url,
        "callback_urls": [form.base_url + SIGNIN_CALLBACK_PATH],
        "public": False,
        "default_permissions": permissions_for(form.chosen),
        "default_events": sorted({event for feature in form.chosen for event in feature.events}),
    }


def registration_url(form: AppForm, github_url: str, state: str) -> str:
    return f"{apps_url(form, github_url)}/new?{urlencode({'state': state})}"


def apps_url(form: AppForm, github_url: str) -> str:
    """Return the page that lists the owner's Apps."""
    owner = f"/organizations/{form.organization}" if form.organization else ""
    return f"{github_url}{owner}/settings/apps"
