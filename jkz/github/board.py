"""Moves an issue's card on a Projects board.

The repository's token also works for the board: narrowing a token keeps the organization's permissions.
"""

import re
from typing import Any

from jkz.github.client import Session, nodes_of
from jkz.github.errors import ObsoleteError, RefusedError

_DONE = "done"
# For a board with no column named after a phase: the columns of GitHub's templates to use, best first.
_USUAL = {
    **dict.fromkeys(("ready", "stopped"), ("Todo", "Backlog")),
    **dict.fromkeys(("planning", "building", "fixing"), ("In Progress",)),
    **dict.fromkeys(("reviewing", "qa", "approved"), ("In Review", "In Progress")),
}
_SHORTCODE = re.compile(r"(?<!jkz):[a-z0-9_+-]+:")
_PREFIX = re.compile(r"^[^a-z]*jkz:")
_GRANT = (
    "give the App read and write access to Projects, under its organization permissions, and have an owner "
    "accept that"
)


def move_card(session: Session, issue_node_id: str, project_number: int, phase: str | None) -> None:
    """Move the card to the phase's column. `phase` is None once the work is done. Safe to repeat."""
    title = _board_title(session, project_number)
    project = _project(session, project_number, title)
    field = _status_field(project, title)
    option = _option(field, phase or _DONE, title)
    try:
        # For an issue that is on the board already, this returns its card.
        added = session.graphql("add_card", project=project["id"], issue=issue_node_id)
        if option:
            item = added["addProjectV2ItemById"]["item"]["id"]
            session.graphql("move_card", project=project["id"], item=item, field=field["id"], option=option)
    except RefusedError as error:
        raise RefusedError(f"jkz may not change {title} ({error}). To allow it, {_GRANT}.") from None


def phases_without_column(session: Session, project_number: int) -> list[str]:
    """Return the phases that the board has no column for. Raise RefusedError if it cannot be used."""
    title, phases = _board_title(session, project_number), []
    field = _status_field(_project(session, project_number, title), title)
    for phase in (*_USUAL, _DONE):
        try:
            _option(field, phase, title)
        except RefusedError:
            phases.append(phase)
    return phases


def _board_title(session: Session, project_number: int) -> str:
    return f"project {project_number} of {session.variables['owner']}"


def _project(session: Session, number: int, title: str) -> Any:
    # GitHub may report a project that the App cannot see as one that does not exist.
    remedy = f"Set JKZ_PROJECT_NUMBER to the number in the project's address. If it is right, {_GRANT}."
    try:
        owner = session.graphql("board", project=number)["repository"]["owner"]
    except ObsoleteError as error:
        raise RefusedError(f"jkz cannot find {title} ({error}). {remedy}") from None
    except RefusedError as error:
        raise RefusedError(f"jkz may not read {title} ({error}). To allow it, {_GRANT}.") from None
    if owner["__typename"] != "Organization":
        raise RefusedError(
            f"{session.variables['owner']} is a user, and an App can reach only an organization's projects. "
            "Move the repository to an organization, or unset JKZ_PROJECT_NUMBER."
        )
    if owner["projectV2"] is None:
        raise RefusedError(f"jkz cannot find {title}. {remedy}")
    return owner["projectV2"]


def _status_field(project: Any, title: str) -> Any:
    for field in nodes_of(project["fields"]):
        if _normalized(field["name"]) == "status":
            return field
    raise RefusedError(f"There is no single-select field named Status in {title}. Add one in its settings.")


def _option(field: Any, phase: str, title: str) -> str | None:
    """Return the ID of the phase's Status option, or None to leave the card where it is."""
    names = (phase, *_USUAL.get(phase, ()))
    for name in names:
        for option in field["options"]:
            if _normalized(option["name"]) == _normalized(name):
                return str(option["id"])
    # None of GitHub's templates has a column for blocked work.
    if phase == "blocked":
        return None
    listed = " or ".join(f'"{name}"' for name in names)
    raise RefusedError(f"The Status field of {title} has no option for this phase. Add one named {listed}.")


def _normalized(name: str) -> str:
    """Normalize a name by removing case, emoji, spaces and the `jkz:` prefix."""
    return re.sub(r"[^a-z]", "", _PREFIX.sub("", _SHORTCODE.sub("", name.lower())))
