"""The material each role is given. Its standing instructions are the files in `prompts/`."""

import hashlib
import json
from collections.abc import Iterator, Sequence

from jkz.review.brief import Brief
from jkz.review.record import Coverage, Finding, ReviewRecord
from jkz.validators.check import Check
from jkz.workspace.masked import MaskedCheckout

_MAX_TEXT = 12_000
_MAX_QUOTE = 2_000
_MAX_LISTED = 100


def change_message(
    brief: Brief, checkout: MaskedCheckout, coverage: Sequence[Coverage], checks: Sequence[Check]
) -> str:
    """What the Judge and the Inspector both see."""

    def sections() -> Iterator[str]:
        if instructions := brief.config.review.instructions.strip():
            yield _section("REPOSITORY INSTRUCTIONS", checkout.mask(instructions))
        yield _untrusted("PULL REQUEST", _clip(checkout.mask(f"{brief.title}\n\n{brief.body}"), _MAX_TEXT))
        for issue in brief.issues:
            text = _clip(checkout.mask(f"{issue.title}\n\n{issue.body}"), _MAX_TEXT)
            yield _untrusted(f"LINKED ISSUE {issue.number}", text)
        found = [
            f"{c.severity} {c.rule} {c.file}:{c.line} {c.message} {checkout.mask(c.snippet)}" for c in checks
        ]
        yield _untrusted("PRE-VALIDATED CHECKS", _listed(found) or "Nothing found.")
        if left_out := [f"{entry.path} ({entry.status})" for entry in coverage if entry.status != "read"]:
            yield _untrusted("CHANGED BUT NOT SHOWN", _listed(left_out))
        yield _untrusted("DIFF", "\n".join(_patches(checkout, coverage)) or "Empty.")

    return "\n\n".join(sections())


def judge_message(change: str, already_open: Sequence[Finding]) -> str:
    return _with_open(change, already_open)


def inspector_message(change: str, to_rule: Sequence[Finding], others: Sequence[Finding], round_: int) -> str:
    entries = [_entry(finding) | {"earlier_round": finding.first_round < round_} for finding in to_rule]
    return f"{_with_open(change, others)}\n\n{_untrusted('FINDINGS TO RULE ON', _json(entries))}"


def triage_message(review: ReviewRecord, purpose: str) -> str:
    findings = _untrusted("FINDINGS", _json([_entry(finding) for finding in review.findings]))
    return f"{_untrusted('PULL REQUEST', _clip(purpose, _MAX_TEXT))}\n\n{findings}" if purpose else findings


def _with_open(change: str, findings: Sequence[Finding]) -> str:
    lines = [
        f"{f.id} {f.title}" + (f" ({f.location.path}:{f.location.line})" if f.location else "")
        for f in findings
        if f.by_model
    ]
    return f"{change}\n\n{_untrusted('ALREADY OPEN', _listed(lines))}" if lines else change


def _patches(checkout: MaskedCheckout, coverage: Sequence[Coverage]) -> Iterator[str]:
    for change, entry in zip(checkout.changes, coverage, strict=True):
        if entry.status == "read":
            status = f"renamed from {change.old_path}" if change.status == "renamed" else change.status
            yield f"--- {change.path} ({status})\n{change.patch}"


def _entry(finding: Finding) -> dict[str, object]:
    entry = finding.model_dump(exclude={"source", "first_round", "replacement"})
    if finding.location:
        entry["location"]["quote"] = _clip(finding.location.quote, _MAX_QUOTE)
    return {"id": entry.pop("id"), **entry}


def _section(name: str, text: str) -> str:
    return f"=== {name} ===\n{text}"


def _untrusted(name: str, text: str) -> str:
    # The tag is a hash of the text, so the text cannot contain its own end.
    tag = f"untrusted-{hashlib.sha256(text.encode()).hexdigest()[:16]}"
    return _section(name, f"<{tag}>\n{text.strip(chr(10))}\n</{tag}>")


def _json(value: object) -> str:
    return json.dumps(value, indent=1, ensure_ascii=False)


def _listed(lines: Sequence[str]) -> str:
    more = [f"... and {len(lines) - _MAX_LISTED} more"] if len(lines) > _MAX_LISTED else []
    return "\n".join([*lines[:_MAX_LISTED], *more])


def _clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit]}\n[cut after {limit} characters]"
