"""The permissions that an App can ask for, and the events that each one backs."""

from collections.abc import Mapping
from typing import Any

from localhub.errors import RefusedError

LEVELS = {"read": 1, "write": 2, "admin": 3}

_READ_OR_WRITE = (
    "actions administration attestations checks codespaces contents dependabot_secrets deployments "
    "discussions environments issues members merge_queues metadata organization_administration "
    "organization_hooks organization_secrets packages pages pull_requests repository_custom_properties "
    "repository_hooks secret_scanning_alerts secrets security_events single_file statuses "
    "vulnerability_alerts"
)
KNOWN: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(_READ_OR_WRITE.split(), ("read", "write")),
    **dict.fromkeys(("organization_projects", "repository_projects"), tuple(LEVELS)),
    "workflows": ("write",),
}

# `installation` and `installation_repositories` are absent: every App gets them, and none may ask.
_EVENTS = {
    "actions": "workflow_job workflow_run",
    "administration": "branch_protection_rule repository_ruleset",
    "checks": "check_run check_suite",
    "contents": "commit_comment create delete fork push release",
    "issues": "issue_comment issues milestone sub_issues",
    "members": "member membership organization team",
    "merge_queues": "merge_group",
    "metadata": "installation_target label meta public repository",
    "organization_projects": "projects_v2 projects_v2_item",
    "pull_requests": "pull_request pull_request_review pull_request_review_comment "
    "pull_request_review_thread",
    "statuses": "status",
}
BACKED_BY = {event: permission for permission, events in _EVENTS.items() for event in events.split()}


def checked(permissions: Mapping[str, Any], events: list[str]) -> dict[str, str]:
    """These permissions with the one that every App has, provided that they exist and back the events."""
    whole = {"metadata": "read", **permissions}
    faults = {
        "Default permission records resource is not included in the list": [
            name for name, level in whole.items() if level not in KNOWN.get(name, ())
        ],
        "Default events unsupported": [event for event in events if event not in BACKED_BY],
        "Default events are not supported by permissions": [
            event for event in events if BACKED_BY.get(event) not in whole
        ],
    }
    if found := [f"{fault}: {', '.join(names)}" for fault, names in faults.items() if names]:
        raise RefusedError(422, ". ".join(found))
    return whole


def narrow(granted: Mapping[str, str], requested: Mapping[str, Any]) -> dict[str, str]:
    """The permissions of a token that asks for these."""
    for name, level in requested.items():
        if LEVELS.get(str(level), len(LEVELS) + 1) > LEVELS.get(granted.get(name, ""), 0):
            raise RefusedError(422, "The permissions requested are not granted to this installation.")
    return {**(requested or granted), "metadata": "read"}


def common(one: Mapping[str, str], other: Mapping[str, str]) -> dict[str, str]:
    return {name: min(one[name], other[name], key=LEVELS.__getitem__) for name in one if name in other}
