"""Runs the rules over a diff."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from pydantic import BaseModel, ConfigDict

from jkz.collector import collector_paused
from jkz.validators import (
    ai_prose,
    ai_traces,
    capabilities,
    console_log,
    dry_check,
    pr_size,
    secrets,
    stubs,
    todos,
    untested,
)
from jkz.validators.check import Check, Grade, Hit, Rule, Validation
from jkz.validators.comments import allows
from jkz.validators.scope import Read, Scope
from jkz.validators.snippets import CheckMasker
from jkz.workspace.diff import FileDiff

RULES: Mapping[str, Rule] = {
    rule.name: rule
    for rule in (
        secrets.RULE,
        capabilities.RULE,
        todos.RULE,
        console_log.RULE,
        stubs.RULE,
        dry_check.RULE,
        untested.RULE,
        pr_size.RULE,
        ai_traces.RULE,
        ai_prose.RULE,
    )
}
_NAMES = frozenset(RULES)


class RuleSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    enabled: bool = True
    severity: Grade | None = None


@collector_paused()
def run_validators(
    files: Sequence[FileDiff],
    settings: Mapping[str, RuleSettings],
    read: Read | None = None,
    trusted: bool = False,
    ignored: Collection[str] = (),
) -> Validation:
    """The checks are ordered by rule, then by file and line.

    `read` is the worktree, and `skipped` names the enabled rules that could not run without one.
    `trusted` lets a `jkz:allow` comment silence a failure. Only failing rules see the `ignored` paths.
    """
    mask = CheckMasker(files)
    everything = Scope(files, read or (lambda path: None))
    kept = [file for file in files if file.path not in ignored]
    unignored = everything if len(kept) == len(files) else Scope(kept, everything.read)
    checks: list[Check] = []
    allowed: list[Check] = []
    skipped: list[str] = []
    for rule in RULES.values():
        chosen = settings.get(rule.name, RuleSettings())
        if not chosen.enabled:
            continue
        if rule.needs_worktree and read is None:
            skipped.append(rule.name)
            continue
        grade = chosen.severity or rule.default
        scope = everything if grade == "fail" else unignored
        standing: list[Hit] = []
        silenced: list[Hit] = []
        for hit in rule.find(scope):
            may_allow = trusted or grade != "fail"
            (silenced if may_allow and _is_allowed(hit, rule, scope) else standing).append(hit)
        checks += _checks(standing, rule, grade, mask)
        if grade == "fail":
            allowed += _checks(silenced, rule, grade, mask)
    return Validation(checks=checks, skipped=skipped, allowed=allowed)


def _is_allowed(hit: Hit, rule: Rule, scope: Scope) -> bool:
    texts: Iterable[str] = (hit.line.text, *hit.related)
    if rule.whole_change:
        texts = (line.text for file in scope.authored for line in file.added)
    return any(allows(text, rule.name, _NAMES) for text in texts)


def _checks(hits: Iterable[Hit], rule: Rule, grade: Grade, mask: CheckMasker) -> list[Check]:
    first_per_line: dict[tuple[str, int], Hit] = {}
    for hit in hits:
        first_per_line.setdefault((hit.file, hit.line.number), hit)
    ordered = [first_per_line[place] for place in sorted(first_per_line)]
    return [
        Check(
            rule=rule.name,
            severity=grade,
            file=hit.file,
            line=hit.line.number,
            message=mask.message(hit.message),
            # Such a check's line is arbitrary, and may be the unrecognisable middle of a private key.
            snippet="" if rule.whole_change else snippet,
        )
        for hit, snippet in zip(ordered, mask.snippets(hit.line.text for hit in ordered), strict=True)
    ]
