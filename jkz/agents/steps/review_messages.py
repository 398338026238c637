"""Builds the messages to the reviewing roles. Their prompts are in `llm/prompts`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from jkz.agents.messages import MAX_TEXT, already_open, finding_entry, remarks_text, settled, to_rule_on
from jkz.core.caching import cached_property
from jkz.core.text import clip
from jkz.domain.jobs import ReviewInput, work_type
from jkz.domain.plan.text import plan_text, threat_text
from jkz.domain.review.batches import Batch
from jkz.domain.review.citations import lines_in, places_cited
from jkz.domain.review.context import CodeContext, excerpts
from jkz.domain.review.coverage import dropped_paths
from jkz.domain.review.guidance import Guidance
from jkz.domain.review.push import Push
from jkz.domain.review.record import Closed, Coverage, Finding
from jkz.domain.validators.rule import Check
from jkz.git.changes import Change
from jkz.git.diff import hunk_ranges
from jkz.git.masked import MaskedCheckout
from jkz.llm.ask import prompt_file
from jkz.llm.sections import joined, listed, section, untrusted

_MAX_COMMITS = 20
# A cited place counts as shown if this many lines on each side of it are.
_NEAR = 3
# Cited places that lie close together share their room.
_AREA_LINES, _AREA_CHARS = 40, 3_000
_JUDGE = "You are the Judge. Leave `rulings` and `missed` empty."
_INSPECTOR = (
    "You are the Inspector. Leave `findings` and `limitations` empty, and `summary` and `verdict` null."
)
_NOT_SHOWN = {"read": "in another batch", "covered": "reviewed in an earlier round"}
_MODES = {
    "100644": "a plain file",
    "100755": "executable",
    "120000": "a symbolic link",
    "160000": "a submodule",
}


@dataclass(frozen=True)
class ReviewMessages:
    """Builds the messages that show a change to the reviewing roles.

    The sections that change least come first, so that a provider can cache them across batches and rounds.
    """

    inputs: ReviewInput
    guidance: Guidance
    checkout: MaskedCheckout
    # The files to be read, before they are split into batches.
    changes: Sequence[Change]
    coverage: Sequence[Coverage]
    checks: Sequence[Check]
    context: CodeContext
    push: Push
    # The number of characters allowed for code outside the diff.
    room: int
    # Cached, because the Judge and the Inspector both see each batch and its context takes seconds to find.
    _shown: dict[Batch, str] = field(default_factory=dict, init=False)

    @property
    def prompts(self) -> list[str]:
        """What both reviewers are told, cached ahead of the change. The Inspector is told more after it."""
        summary = ["summary"] if self.inputs.config.review.summary else []
        return ["reviewers", "judge", *summary, "findings"]

    def for_judge(
        self,
        batch: Batch,
        still_open: Sequence[Finding],
        ended: Sequence[Closed],
        is_part: bool,
        earlier: str,
    ) -> str:
        """`is_part` says that there are other batches, and `earlier` is a summary to bring up to date."""
        about_summary = "summary-again" if earlier else "summary-part" if is_part else None
        notes = [about_summary] if about_summary and self.inputs.config.review.summary else []
        return joined(
            self.change(batch),
            _role(_JUDGE, notes),
            untrusted("EARLIER SUMMARY", earlier),
            already_open(still_open),
            settled(ended),
        )

    def for_qa(
        self,
        role: str,
        batch: Batch,
        still_open: Sequence[Finding],
        ended: Sequence[Closed],
        with_checklist: bool,
    ) -> str:
        """Only one batch gets the checklist, or every batch would report the same omission."""
        checklist = self._checklist(role) if with_checklist else ""
        return joined(self.change(batch), already_open(still_open), settled(ended), checklist)

    def for_inspector(
        self,
        batch: Batch,
        to_rule: Sequence[Finding],
        others: Sequence[Finding],
        ended: Sequence[Closed],
        notes: Sequence[str],
    ) -> str:
        """`notes` names further prompt files."""
        needed = {
            "inspector-earlier": any(finding.first_round < self.inputs.round for finding in to_rule),
            "inspector-tests": any("reproduction" in finding_entry(finding) for finding in to_rule),
            "inspector-passing": any("passing_test" in finding_entry(finding) for finding in to_rule),
        }
        role = _INSPECTOR if self.inputs.config.review.summary else _INSPECTOR.replace("`summary` and ", "")
        return joined(
            self.change(batch),
            _role(role, ["inspector", *filter(needed.get, needed), *notes]),
            already_open(others),
            settled(ended),
            untrusted("CITED CODE", self._cited_code(to_rule, batch)),
            to_rule_on(to_rule, self.inputs.round),
        )

    def _cited_code(self, findings: Sequence[Finding], batch: Batch) -> str:
        shown_lines = set(self.change(batch).split("\n"))
        in_diff = {(c.path, line) for c in batch for _, new in hunk_ranges(c.patch) for line in new}

        def is_shown(path: str, line: int) -> bool:
            numbered = list(enumerate(lines_in(self.checkout, path), 1))
            near = numbered[max(0, line - 1 - _NEAR) : line + _NEAR]
            unseen = ((n, text.rstrip()) for n, text in near if (path, n) not in in_diff)
            wanted = (f"{n}: {text}" for n, text in unseen if text)
            return bool(near) and shown_lines.issuperset(wanted)

        cited = dict.fromkeys(place for finding in findings for place in places_cited(finding, self.checkout))
        places = [place for place in cited if not is_shown(*place)]
        areas = {(path, line // _AREA_LINES) for path, line in places}
        return excerpts(places, self.checkout, min(self.room, _AREA_CHARS * len(areas)))

    def _checklist(self, role: str) -> str:
        record, mask = self.inputs.order.plan, self.checkout.mask
        if role == "sentinel":
            threats = record.threat_model.threats if record and record.threat_model else []
            return untrusted("THREATS TO VERIFY", mask("\n".join(map(threat_text, threats))))
        if record:
            return untrusted("CRITERIA TO CHECK", mask("\n".join(record.plan.acceptance_criteria)))
        source = "each LINKED ISSUE asks for" if self.inputs.issues else "the PULL REQUEST promises"
        return section("CRITERIA TO CHECK", f"What {source}.")

    @cached_property
    def _commit_messages(self) -> str:
        messages = self.checkout.unmasked.commit_messages(_MAX_COMMITS)
        return "\n\n".join(clip(self.checkout.mask(text), MAX_TEXT // len(messages)) for text in messages)

    def change(self, batch: Batch) -> str:
        """Return the part that every role's message about the batch starts with."""
        if batch not in self._shown:
            self._shown[batch] = joined(*self._sections(batch))
        return self._shown[batch]

    def _sections(self, batch: Batch) -> Iterator[str]:
        inputs, mask = self.inputs, self.checkout.mask
        yield section("REPOSITORY INSTRUCTIONS", mask("\n\n".join(self.guidance.general)))
        if kind := work_type(inputs):
            yield section("FOCUS", prompt_file(f"focus-{kind}").strip())
        yield untrusted("PULL REQUEST", clip(mask(f"{inputs.title}\n\n{inputs.body}"), MAX_TEXT))
        for issue in inputs.issues:
            yield untrusted(
                f"LINKED ISSUE {issue.number}", clip(mask(f"{issue.title}\n\n{issue.body}"), MAX_TEXT)
            )
        if inputs.order.plan:
            yield section("ABOUT THE PLAN", prompt_file("approved-plan").strip())
            yield untrusted("APPROVED PLAN", mask(plan_text(inputs.order.plan)))
        yield untrusted("COMMIT MESSAGES", self._commit_messages)
        yield untrusted("DISCUSSION", remarks_text(inputs.discussion, mask))
        found = [
            f"{c.severity} {c.rule} {c.file}:{c.line} {c.message} {mask(c.snippet)}" for c in self.checks
        ]
        yield untrusted("PRE-VALIDATED CHECKS", listed(found) or "Nothing found.")
        if inputs.round > 1:
            yield section("ABOUT THIS ROUND", prompt_file("later-round").strip())
        shown = {change.path for change in batch}
        left_out = [
            f"{e.path} ({_NOT_SHOWN.get(e.status, e.status)})" for e in self.coverage if e.path not in shown
        ]
        yield untrusted("CHANGED BUT NOT SHOWN", listed(left_out))
        yield untrusted("NO LONGER CHANGED", listed(dropped_paths(self.coverage, inputs.history.coverage)))
        paths = shown | {change.old_path for change in batch}
        yield section("INSTRUCTIONS FOR THESE FILES", mask("\n\n".join(self.guidance.for_paths(paths))))
        whole = {change.path: change for change in self.changes}
        patches = (f"--- {c.path} ({_kind(c, whole[c.path])})\n{c.patch}" for c in batch)
        yield untrusted("DIFF", "\n".join(patches) or "Nothing is left to read.")
        yield untrusted("SINCE THE LAST ROUND", self.push.diff_for(shown, self.room * 2 // 3))
        yield untrusted("USES OF WHAT THE PUSH TOUCHED", self.push.uses_in(shown, self.room // 3))
        yield untrusted("SURROUNDING CODE", self.context.for_batch(batch, self.room))


def _role(text: str, notes: Sequence[str]) -> str:
    return section("YOUR ROLE", joined(text, *(prompt_file(name).strip() for name in notes)))


def _kind(part: Change, whole: Change) -> str:
    notes = [f"renamed from {part.old_path}" if part.status == "renamed" else part.status]
    old, new = (_MODES.get(mode) for mode in (part.old_mode, part.new_mode))
    if old and new and old != new:
        notes.append(f"was {old}, now {new}")
    elif (kind := new or old) and kind != _MODES["100644"]:
        notes.append(kind)
    if part.patch != whole.patch:
        notes.append("in part; the rest is in another batch")
    return ", ".join(notes)
