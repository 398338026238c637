"""The table of roles. A role's settings, label, lessons and health checks are all derived from it."""

from dataclasses import dataclass
from typing import Literal

_REVIEWERS = ("judge", "inspector", "sentinel", "lens")
_PLAN_REVIEWERS = ("auditor", "curator")


@dataclass(frozen=True)
class RoleSpec:
    """A role is a task that a model performs. Its instructions are in `jkz/llm/prompts/NAME.md`."""

    name: str
    # Sets the colour of its label. An adversarial role also gets more room for lessons.
    group: Literal["creative", "adversarial", "validator", "utility"]
    # Ends the sentence "It …" in a report, for those who have not read the manual.
    purpose: str
    # What it reports findings about, if anything.
    reviews: Literal["code", "qa", "plan"] | None = None
    # The roles whose findings it confirms or refutes. Only the statistics read this; the steps do the asking.
    rules_on: tuple[str, ...] = ()
    # The roles that approve its work. `jkz health` warns if they share its model.
    checked_by: tuple[str, ...] = ()
    # Whether every review needs it, so that a missing model is an error.
    required: bool = False
    # Whether it gets Opus, not Sonnet, from an Anthropic fallback that names no model.
    needs_strong_model: bool = False
    # It is given lessons from the confirmed findings, and from the false positives, of these roles.
    learns_faults_of: tuple[str, ...] = ()
    learns_false_positives_of: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return f"jkz:{self.name}"


# Listed in the order in which a run uses them.
_SPECS = (
    RoleSpec("classifier", "utility", "sizes the issue"),
    RoleSpec(
        "architect",
        "creative",
        "writes the plan",
        checked_by=_PLAN_REVIEWERS,
        learns_faults_of=_REVIEWERS + _PLAN_REVIEWERS,
    ),
    RoleSpec(
        "auditor",
        "adversarial",
        "looks for faults in the plan",
        reviews="plan",
        learns_faults_of=_REVIEWERS + _PLAN_REVIEWERS,
        learns_false_positives_of=_PLAN_REVIEWERS,
    ),
    RoleSpec(
        "curator",
        "validator",
        "checks what was found",
        reviews="plan",
        rules_on=("auditor",),
        needs_strong_model=True,
        learns_faults_of=_REVIEWERS + _PLAN_REVIEWERS,
        learns_false_positives_of=_PLAN_REVIEWERS,
    ),
    RoleSpec(
        "builder",
        "creative",
        "writes the code",
        checked_by=("judge", "inspector"),
        learns_faults_of=_REVIEWERS,
    ),
    RoleSpec(
        "judge",
        "adversarial",
        "looks for faults",
        reviews="code",
        required=True,
        needs_strong_model=True,
        # The Inspector's findings are those that the Judge missed.
        learns_faults_of=("judge", "inspector"),
        learns_false_positives_of=("judge", "inspector"),
    ),
    RoleSpec(
        "sentinel",
        "adversarial",
        "looks at backend, security and performance",
        reviews="qa",
        needs_strong_model=True,
        learns_faults_of=("sentinel",),
        learns_false_positives_of=("sentinel",),
    ),
    RoleSpec(
        "lens",
        "validator",
        "looks at the interface and the acceptance criteria",
        reviews="qa",
        learns_faults_of=("lens",),
        learns_false_positives_of=("lens",),
    ),
    RoleSpec("prover", "adversarial", "writes tests that show a fault", learns_faults_of=_REVIEWERS),
    RoleSpec(
        "inspector",
        "validator",
        "checks what was found",
        reviews="code",
        rules_on=("judge", "sentinel", "lens"),
        required=True,
        needs_strong_model=True,
        learns_faults_of=_REVIEWERS,
        learns_false_positives_of=_REVIEWERS,
    ),
    RoleSpec("triage", "utility", "proposes what to do about each finding", required=True),
    RoleSpec(
        "doctor",
        "creative",
        "fixes what was found",
        checked_by=("judge", "inspector"),
        learns_faults_of=_REVIEWERS,
    ),
)

ROLES = {role.name: role for role in _SPECS}
REQUIRED_ROLES = tuple(role.name for role in _SPECS if role.required)
# The roles that report findings.
FINDING_ROLES = tuple(role.name for role in _SPECS if role.reviews)
PLAN_REVIEW_ROLES = tuple(role.name for role in _SPECS if role.reviews == "plan")
# The QA roles review a change in parallel.
QA_ROLES = tuple(role.name for role in _SPECS if role.reviews == "qa")
