"""Creates and updates the labels that jkz uses."""

from typing import Any

from jkz.admin.project.repository import InstalledRepository
from jkz.admin.project.steps import Step
from jkz.core.errors import Probe
from jkz.core.roles import ROLES
from jkz.core.text import counted
from jkz.domain.markers import FOLLOWUP_LABEL
from jkz.domain.user_actions import REVIEW_LABEL
from jkz.github.client import Session
from jkz.github.errors import RefusedError

_LABELS = "/repos/{owner}/{name}/labels"
_ROLE_COLOURS = {"creative": "d4c5f9", "adversarial": "f9d0c4", "validator": "bfdadc", "utility": "d0d7de"}
# Colour and description, by name.
LABELS = {
    "jkz:ready": ("0e8a16", "Ready for jkz to start on"),
    "jkz:planning": ("1d76db", "jkz is planning the change"),
    "jkz:building": ("0052cc", "jkz is building the change"),
    REVIEW_LABEL: ("fbca04", "In review. On a pull request, a writer adds it to ask for a review"),
    "jkz:fixing": ("d93f0b", "jkz is fixing what the review found"),
    "jkz:qa": ("5319e7", "The change is in QA"),
    "jkz:approved": ("2da44e", "The change passed. This label does not open the gate"),
    "jkz:blocked": ("b60205", "jkz has stopped and needs a person"),
    "jkz:pipeline": ("006b75", "A run of jkz's pipeline is under way"),
    **{
        role.label: (_ROLE_COLOURS[role.group], f"jkz's {role.name.title()} is at work")
        for role in ROLES.values()
    },
    "complexity:trivial": ("c2e0c6", "A change of a few lines"),
    "complexity:quick": ("fef2c0", "A small, contained change"),
    "complexity:standard": ("e99695", "A change that needs a plan"),
    FOLLOWUP_LABEL: ("c5def5", "A finding that triage deferred"),
}


def ensure_labels(session: Session, repo: InstalledRepository, restyle: bool) -> Step:
    """Create the missing labels. Only `restyle` overwrites a colour or description that someone chose."""
    if not (repo.may_write("issues") or repo.may_write("pull_requests")):
        remedy = repo.how_to_grant("issues: write")
        return Step(Probe("labels", "fail", "The App may not write labels.", remedy))
    present = _present(session)
    missing = [name for name in LABELS if name not in present]
    changes = {
        label["name"]: change
        for name, label in present.items()
        if name in LABELS and (change := _change(label, *LABELS[name], restyle))
    }
    if not (missing or changes):
        return Step(Probe("labels", "ok", f"All {len(LABELS)} labels are there already."))
    for name in missing:
        _create(session, name)
    for name, change in changes.items():
        session.call("PATCH", _LABELS + "/{label}", change, label=name)
    done = {"Created": len(missing), "Updated": len(changes)}
    detail = " ".join(f"{verb} {counted(number, 'label')}." for verb, number in done.items() if number)
    return Step(Probe("labels", "ok", detail), changed=True)


def _present(session: Session) -> dict[str, Any]:
    return {label["name"].lower(): label for label in session.pages(_LABELS)}


def _change(label: Any, colour: str, description: str, restyle: bool) -> dict[str, object]:
    # An archived label cannot be applied.
    change: dict[str, object] = {"archived": False} if label.get("archived_at") else {}
    differs = (label["color"].lower(), label["description"]) != (colour, description)
    # Applying a label that does not exist makes GitHub create it, grey and without a description.
    unstyled = label["color"].lower() == "ededed" and not label["description"]
    if differs and (restyle or unstyled):
        change |= {"color": colour, "description": description}
    return change


def _create(session: Session, name: str) -> None:
    colour, description = LABELS[name]
    try:
        session.call("POST", _LABELS, {"name": name, "color": colour, "description": description})
    except RefusedError as error:
        # A running server may have applied it meanwhile.
        if error.status != 422 or name not in _present(session):
            raise
