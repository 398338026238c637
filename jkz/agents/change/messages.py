"""Builds the messages to the Builder and the Doctor, and their commit messages."""

from collections.abc import Iterator

from jkz.agents.change.checkpoint import Progress
from jkz.agents.change.guards import patch_text
from jkz.agents.messages import guidance_for, remark_entry, remarks_text
from jkz.core.text import clip
from jkz.domain.change import ChangeRecord, Role, request_ids
from jkz.domain.jobs import WorkInput
from jkz.domain.pipeline import WorkOrder
from jkz.domain.plan.text import plan_text
from jkz.domain.review.context import excerpts
from jkz.domain.review.record import Finding
from jkz.git.masked import MaskedCheckout
from jkz.llm.sections import as_json, joined, listed, section, untrusted

_MAX_TEXT = 30_000
_MAX_PART = 8_000
_SHOWN_ATTEMPTS = 5
_FINDING = {"id", "severity", "title", "evidence", "impact", "recommendation", "location", "replacement"}
_RESUMED = (
    "You have worked on this already, and the files hold your changes, which are shown below. "
    "Go on from there: finish what is unfinished, and do not start over. Your answer covers all of it."
)
_OBJECTED = (
    "jkz will not push your change while any of the OBJECTIONS holds. You have this one chance to put them "
    "right. If the task cannot be done otherwise, leave the change and say why: a person is shown the patch."
)
_REPEATED = (
    "That attempt did not settle the matter. Look for a cause that it missed. "
    "If you are sure of the patch all the same, keep it and say why."
)
_REJECTED = (
    "A maintainer rejected an earlier attempt, and none of it is in the files. "
    "Do the task in a way that meets the reason given there."
)


def commit_message(role: Role, order: WorkOrder) -> str:
    """The message holds no untrusted text and no `#`, so it cannot close or mention anything."""
    if role == "builder":
        return f"Build issue {order.issue}\n\nWritten by jkz's Builder.\n"
    if order.requests:
        return "Make the requested changes\n\nWritten by jkz's Doctor.\n"
    return f"Address the review and checks, attempt {len(order.attempts) + 1}\n\nWritten by jkz's Doctor.\n"


def task_message(role: Role, inputs: WorkInput, start: MaskedCheckout) -> str:
    return joined(*_task(role, inputs, start))


def progress_message(progress: Progress, view: MaskedCheckout) -> str:
    return joined(
        section("WORK SO FAR", _RESUMED if view.changes else ""),
        untrusted("YOUR CHANGES", patch_text(view)),
        section("NOT PUSHED YET", _OBJECTED if progress.objections else ""),
        untrusted("OBJECTIONS", "\n".join(progress.objections)),
        section("LOOP GUARD", f"{progress.repetition} {_REPEATED}" if progress.repetition else ""),
    )


def _task(role: Role, inputs: WorkInput, start: MaskedCheckout) -> Iterator[str]:
    order, pipeline = inputs.order, inputs.config.pipeline

    def shown(text: str, limit: int = _MAX_TEXT) -> str:
        return clip(start.mask(text), limit)

    guidance = guidance_for(inputs, start)
    yield section("REPOSITORY INSTRUCTIONS", start.mask("\n\n".join(guidance.everything)))
    yield section("VERIFY COMMAND", shown(pipeline.verify or ""))
    # A model could quote private patterns in public. The guards apply them all the same.
    if "pipeline.protected" not in inputs.config.private_keys:
        yield section("FURTHER PROTECTED PATHS", listed(pipeline.protected))
    yield untrusted("ISSUE" if role == "builder" else "PURPOSE", shown(f"{inputs.title}\n\n{inputs.body}"))
    if role == "doctor":
        # Show only the run's own issue, which a maintainer has read. Anyone can write or edit a linked one.
        for issue in inputs.issues:
            if issue.number == order.issue:
                yield untrusted("ISSUE", shown(f"{issue.title}\n\n{issue.body}"))
    requested = {remark.key for each in order.requests for remark in (each.remark, *each.earlier)}
    discussion = [remark for remark in inputs.discussion if remark.key not in requested]
    yield untrusted("DISCUSSION", remarks_text(discussion, start.mask))
    if order.plan:
        yield untrusted("APPROVED PLAN", start.mask(plan_text(order.plan)))
    yield untrusted("ALREADY ON THE BRANCH", patch_text(start))
    for number, attempt in list(enumerate(order.attempts, 1))[-_SHOWN_ATTEMPTS:]:
        yield untrusted(f"EARLIER ATTEMPT {number}", shown(_attempt(attempt), _MAX_PART))
    yield section("TURNED DOWN", _REJECTED if any(each.fate == "rejected" for each in order.attempts) else "")
    if role == "builder":
        return
    places = [(f.location.path, f.location.line) for f in order.findings if f.location]
    places += [(each.remark.path, each.remark.line or 1) for each in order.requests if each.remark.path]
    yield untrusted("FILES OF THE FINDINGS", excerpts(places, start, _MAX_TEXT))
    if order.findings:
        yield untrusted("FINDINGS TO FIX", start.mask(as_json([*map(_finding, order.findings)])))
    for name, request in zip(request_ids(len(order.requests)), order.requests, strict=True):
        yield untrusted(f"THREAD BEFORE {name}", remarks_text(request.earlier, start.mask))
        yield untrusted(f"REQUEST {name}", as_json(remark_entry(request.remark, start.mask, _MAX_PART)))
    for failure in order.failures:
        # Keep the end of the log, which says what failed.
        output = start.mask(failure.output)[-_MAX_PART:]
        yield untrusted("FAILED CHECK", f"{shown(failure.name, 200)}\n\n{output}")
        yield untrusted("LOG OF ITS FAILING STEPS", failure.log)


def _finding(finding: Finding) -> dict[str, object]:
    entry = {"id": finding.id} | finding.model_dump(include=_FINDING)
    if finding.reproduction and finding.reproduced:
        entry["reproduction"] = finding.reproduction.model_dump(include={"test", "output"})
    return entry


def _attempt(attempt: ChangeRecord) -> str:
    verified = f"Verify command: {attempt.verification.status}" if attempt.verification else None
    cause = f"Root cause: {attempt.root_cause}" if attempt.root_cause else None
    lines = [f"Outcome: {attempt.fate}", attempt.reason, cause, verified]
    return "\n".join(filter(None, [*lines, attempt.summary, attempt.patch]))
