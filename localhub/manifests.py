"""An App's settings, read from a manifest as strictly as GitHub reads one."""

import json
import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from localhub import permissions
from localhub.errors import RefusedError, invalid
from localhub.fields import Fields

MAX_NAME = 34
_KEYS = (
    "name url hook_attributes redirect_url callback_urls setup_url description public default_events "
    "default_permissions request_oauth_on_install setup_on_update"
)
_READY_MADE_EVENTS = (
    "check_run check_suite issue_comment issues merge_group pull_request pull_request_review "
    "pull_request_review_comment pull_request_review_thread push status repository"
)


@dataclass
class Manifest:
    name: str
    url: str
    permissions: dict[str, str]
    events: list[str]
    webhook_url: str | None
    webhook_active: bool = True
    description: str = ""
    redirect_url: str | None = None
    setup_url: str | None = None

    @property
    def slug(self) -> str:
        return re.sub(r"[^a-z0-9]+", "-", self.name.lower()).strip("-")


def ready_made(url: str, webhook_url: str | None) -> Manifest:
    """The App that localhub starts with."""
    granted = {
        **dict.fromkeys(("checks", "contents", "issues", "pull_requests", "statuses"), "write"),
        **dict.fromkeys(("merge_queues", "metadata"), "read"),
    }
    return Manifest("jkz", url, granted, _READY_MADE_EVENTS.split(), webhook_url)


def parse(text: str) -> Manifest:
    try:
        values = json.loads(text)
    except ValueError:
        values = None
    if not isinstance(values, dict):
        raise RefusedError(422, "The manifest is not a JSON object")
    if unknown := sorted(values.keys() - _KEYS.split()):
        raise invalid(unknown[0], f'"{unknown[0]}" is not a permitted key')
    fields = Fields(values)
    hook, events = fields.object("hook_attributes"), fields.each("default_events", str)
    fields.get("public", bool)
    if events or "hook_attributes" in values:
        hook.need("url", str)
    return Manifest(
        name=fields.get("name", str) or "",
        url=_url(fields, "url") or fields.need("url", str),
        permissions=permissions.checked(fields.object("default_permissions").values, events),
        events=events,
        webhook_url=_url(hook, "url"),
        webhook_active=hook.get("active", bool) is not False,
        description=fields.text("description") or "",
        redirect_url=_url(fields, "redirect_url"),
        setup_url=_url(fields, "setup_url"),
    )


def http_url(text: str) -> str:
    url = urlsplit(text)
    plain = re.fullmatch(r"[!-~]+", text)
    if url.scheme not in ("http", "https") or not url.hostname or url.port == 0 or not plain:
        raise ValueError(text)
    return text


def _url(fields: Fields, name: str) -> str | None:
    value = fields.get(name, str)
    try:
        return None if value is None else http_url(value)
    except ValueError:
        raise invalid(name, f"{name} must be a valid URL") from None
