"""The parts that the messages to several roles share: remarks, findings and the list of files."""

from collections.abc import Callable, Sequence

from jkz.core.text import clip
from jkz.domain.jobs import JobInput
from jkz.domain.remarks import Remark
from jkz.domain.review.guidance import Guidance, read_guidance
from jkz.domain.review.record import Claim, Closed, Finding
from jkz.git.masked import MaskedCheckout
from jkz.llm.sections import as_json, listed, untrusted

MAX_TEXT = 12_000
_MAX_QUOTE = 2_000
_MAX_REASON = 300
_MAX_REMARK = 3_000
_MAX_LISTING = 12_000


def guidance_for(inputs: JobInput, checkout: MaskedCheckout) -> Guidance:
    return read_guidance(inputs.config.review, checkout.unmasked, inputs.default_sha or checkout.base)


def remark_entry(remark: Remark, mask: Callable[[str], str], limit: int = _MAX_REMARK) -> dict[str, object]:
    """Each remark is a JSON object, so that its text cannot pass for someone else's."""
    access = {"from": "jkz"} if remark.ours else {"from": remark.login, "write_access": remark.by_writer}
    place = {"on": f"{remark.path}:{remark.line or 1}"} if remark.path else {}
    return {**access, **place, "text": clip(mask(remark.text), limit)}


def remarks_text(remarks: Sequence[Remark], mask: Callable[[str], str]) -> str:
    """Show the latest remarks that fit, oldest first."""
    shown: list[dict[str, object]] = []
    room = MAX_TEXT
    for entry in (remark_entry(remark, mask) for remark in reversed(remarks)):
        if (room := room - len(str(entry["text"]))) < 0:
            break
        shown.insert(0, entry)
    return as_json(shown) if shown else ""


def to_rule_on(findings: Sequence[Finding], round_: int) -> str:
    entries = [finding_entry(f) | {"earlier_round": f.first_round < round_} for f in findings]
    return untrusted("FINDINGS TO RULE ON", as_json(entries))


def already_open(findings: Sequence[Finding]) -> str:
    return untrusted(
        "ALREADY OPEN", listed([finding_line(finding) for finding in findings if finding.by_model])
    )


def settled(ended: Sequence[Closed]) -> str:
    lines = [
        f"{finding_line(closed.finding)}: {closed.ruling}. {clip(closed.reason, _MAX_REASON)}"
        for closed in ended
        if closed.finding.by_model and closed.ruling != "FIXED"
    ]
    return untrusted("SETTLED", listed(lines))


def finding_line(finding: Finding) -> str:
    place = f" ({finding.location.path}:{finding.location.line})" if finding.location else ""
    return f"{finding.id} {finding.title}{place}"


def finding_entry(finding: Finding) -> dict[str, object]:
    entry = finding.model_dump(include={"id", "citation", *Claim.model_fields} - {"replacement"})
    if finding.location:
        entry["location"]["quote"] = clip(finding.location.quote, _MAX_QUOTE)
    # Leave out the output, which differs from run to run, and a broken test, which proves nothing.
    if finding.reproduction and finding.reproduced:
        entry["reproduction"] = finding.reproduction.model_dump(include={"test", "summary", "rerun"})
    elif finding.reproduction and finding.reproduction.passed:
        entry["passing_test"] = finding.reproduction.model_dump(include={"test", "summary"})
    return {"id": entry.pop("id"), **entry}


def file_listing(checkout: MaskedCheckout) -> str:
    """List the files, shallow paths first, so that a large repository still shows its structure."""
    paths = sorted(checkout.entries(), key=lambda path: (path.count("/"), path))
    room, shown = _MAX_LISTING, []
    for path in paths:
        if (room := room - len(path) - 1) < 0:
            break
        shown.append(path)
    more = [f"... and {len(paths) - len(shown):,} more"] if len(shown) < len(paths) else []
    return "\n".join([*sorted(shown), *more])
