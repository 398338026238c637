"""The validators' results as findings."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from jkz.review.answers import Claim, Location, Severity
from jkz.validators.check import Check
from jkz.validators.runner import RULES
from jkz.workspace.masked import MaskedCheckout

# Past this, a rule's further checks share one finding, so the report and the triage stay readable.
FINDINGS_PER_RULE = 20
_SEVERITIES: dict[str, Severity] = {"fail": "critical", "warn": "suggestion"}


def check_claims(checks: Sequence[Check], checkout: MaskedCheckout) -> Iterator[tuple[Claim, str]]:
    """Each failing or warning check as a claim, with the rule that made it."""
    graded = sorted(
        (check for check in checks if check.severity in _SEVERITIES), key=lambda check: check.rule
    )
    for name, group in groupby(graded, key=lambda check: check.rule):
        rule, found = RULES[name], list(group)
        for index, check in enumerate(found[:FINDINGS_PER_RULE], start=1):
            rest = len(found) - index if index == FINDINGS_PER_RULE else 0
            claim = Claim(
                severity=_SEVERITIES[check.severity],
                title=rule.title,
                evidence=f"{check.message}."
                + (f" The same check fired on {rest} more lines." if rest else ""),
                impact=rule.impact,
                recommendation=rule.recommendation,
                location=_location(check, checkout),
                replacement=None,
            )
            yield claim, name


def _location(check: Check, checkout: MaskedCheckout) -> Location | None:
    # The snippet may be clipped, and a quote is whole lines.
    quote = "".join((checkout.read(check.file) or "").split("\n")[check.line - 1 : check.line]).rstrip()
    return Location(path=check.file, line=check.line, quote=quote) if quote else None
