"""Runs the rules over a diff."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from jkz.masking import Masker
from jkz.validators import secrets, todos
from jkz.validators.check import Check, Grade, Hit, Rule, Validation
from jkz.workspace.diff import FileDiff

RULES: Mapping[str, Rule] = {rule.name: rule for rule in (secrets.RULE, todos.RULE)}

MAX_SNIPPET = 200


class RuleSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    enabled: bool = True
    severity: Grade | None = None


def run_validators(
    files: Sequence[FileDiff], settings: Mapping[str, RuleSettings], worktree: Path | None = None
) -> Validation:
    """`skipped` names the enabled rules that could not run for want of a worktree."""
    mask = Masker.for_changes(files)
    checks: list[Check] = []
    skipped: list[str] = []
    for rule in RULES.values():
        chosen = settings.get(rule.name, RuleSettings())
        if not chosen.enabled:
            continue
        if rule.needs_worktree and worktree is None:
            skipped.append(rule.name)
            continue
        first_per_line: dict[tuple[str, int], Hit] = {}
        for hit in rule.find(files, worktree):
            first_per_line.setdefault((hit.file, hit.line.number), hit)
        checks += [
            Check(
                rule=rule.name,
                severity=chosen.severity or rule.default,
                file=hit.file,
                line=hit.line.number,
                message=hit.message,
                # Clipping first could cut a secret into something that is no longer recognised.
                snippet=_clip(mask(hit.line.text).strip()),
            )
            for _, hit in sorted(first_per_line.items())
        ]
    return Validation(checks=checks, skipped=skipped)


def _clip(text: str) -> str:
    return text if len(text) <= MAX_SNIPPET else text[: MAX_SNIPPET - 3] + "..."
