"""One round of planning: the Architect proposes, the Auditor challenges, and the Curator rules."""

from collections.abc import Sequence
from dataclasses import dataclass

from jkz.agents.messages import (
    already_open,
    file_listing,
    finding_entry,
    guidance_for,
    remarks_text,
    settled,
    to_rule_on,
)
from jkz.core.caching import cached_property
from jkz.core.text import clip
from jkz.core.validation import OutputValidator, T, validate
from jkz.domain.jobs import WorkInput
from jkz.domain.plan import rules
from jkz.domain.plan.record import Plan, PlanRecord
from jkz.domain.plan.rules import PLAN
from jkz.domain.plan.text import draft_text, plan_text
from jkz.domain.review.finding_set import FindingSet
from jkz.domain.review.record import Finding
from jkz.domain.sizing import security_words
from jkz.git.masked import MaskedCheckout
from jkz.llm.ask import Agents, Attribution, naming_step
from jkz.llm.sections import as_json, joined, section, untrusted

# The issue is the whole task here, so it has more room than beside a diff.
_MAX_ISSUE = 40_000
_MAX_ATTEMPT = 2_000


def run_plan(inputs: WorkInput, checkout: MaskedCheckout, agents: Agents) -> PlanRecord:
    """Run one round of planning. A second call resumes it, reusing the results in the journal."""
    previous = inputs.order.plan
    round_ = previous.round + 1 if previous else 1
    messages, attribution = _PlanMessages(inputs, checkout), Attribution(agents.unanswered)

    def ask(role: str, message: str, validator: OutputValidator[T], *prompts: str, batch: int = 0) -> T:
        with naming_step(role):
            answered = agents.ask(role, message, validator, checkout, batch, [*prompts, "planning"])
        return attribution.add(role, answered)

    plan = ask("architect", messages.for_architect(), rules.plan_validator(checkout), "architect")
    plan = _correct_file_actions(plan, checkout)
    threat_model = None
    if _needs_threat_model(inputs):
        message = messages.for_threat_model(draft_text(plan))
        # Use a separate batch number, so that a vendor CLI does not resume the plan's session.
        threat_model = ask(
            "architect", message, rules.threat_model_validator(checkout), "threat-model", batch=1
        )

    draft = rules.PlanDraft(checkout, draft_text(plan, threat_model))
    finding_set = draft.finding_set(previous)
    message = messages.for_auditor(draft.text, finding_set)
    audit = ask("auditor", message, rules.audit_validator(draft), "auditor", "objections")
    for claim in audit.findings:
        finding_set.add(rules.point_at_plan(claim), "auditor")

    message = messages.for_curator(draft.text, finding_set, finding_set.awaiting_ruling, round_)
    validator = rules.curator_validator(finding_set.awaiting_ruling, round_, draft)
    ruled = ask("curator", message, validator, "curator", "objections")
    finding_set.rule(ruled.rulings)
    known = {finding.id for finding in finding_set.open}
    for claim in ruled.missed:
        finding_set.add(rules.point_at_plan(claim), "curator")
    if added := [finding for finding in finding_set.open if finding.blocking and finding.id not in known]:
        message = messages.for_curator(draft.text, finding_set, added, round_)
        validator = rules.curator_validator(added, round_, draft, may_add=False)
        ruled = ask("curator", message, validator, "curator", "additions", "objections", batch=1)
        finding_set.rule(ruled.rulings)

    record = PlanRecord(
        format="plan/v1",
        round=round_,
        commit=checkout.head,
        plan=plan,
        threat_model=threat_model,
        findings=finding_set.open,
        closed=finding_set.closed,
        earlier=finding_set.earlier,
        issued=finding_set.issued,
        limitations=audit.limitations,
        **attribution.fields(),
    )
    return validate(record.model_dump_json(), rules.PLAN_RECORD_VALIDATOR)


def _needs_threat_model(inputs: WorkInput) -> bool:
    previous = inputs.order.plan
    asked = security_words(inputs.title, inputs.body, (*inputs.labels, *inputs.order.feedback))
    return bool(asked or (previous and previous.threat_model))


def _correct_file_actions(plan: Plan, checkout: MaskedCheckout) -> Plan:
    """Change "create" to "modify" for files that exist, so that the approver is not misled."""
    files = [
        file.model_copy(update={"action": "modify"})
        if file.action == "create" and file.path in checkout.entries()
        else file
        for file in plan.files
    ]
    return plan.model_copy(update={"files": files})


@dataclass(frozen=True)
class _PlanMessages:
    """Builds the messages to the planning roles."""

    inputs: WorkInput
    checkout: MaskedCheckout

    def for_architect(self) -> str:
        return joined(self._task, untrusted("FILES", file_listing(self.checkout)), self._revision)

    def for_threat_model(self, text: str) -> str:
        return joined(self._task, self._revision, untrusted(PLAN, text))

    def for_auditor(self, text: str, finding_set: FindingSet) -> str:
        return joined(
            self._task, untrusted(PLAN, text), already_open(finding_set.open), settled(finding_set.earlier)
        )

    def for_curator(self, text: str, finding_set: FindingSet, to_rule: list[Finding], round_: int) -> str:
        return joined(
            self._task,
            untrusted(PLAN, text),
            already_open([finding for finding in finding_set.open if finding not in to_rule]),
            settled(finding_set.earlier),
            to_rule_on(to_rule, round_),
        )

    @cached_property
    def _task(self) -> str:
        inputs, order, mask = self.inputs, self.inputs.order, self.checkout.mask
        guidance = guidance_for(inputs, self.checkout)
        feedback = [f"{n}. {mask(text)}" for n, text in enumerate(order.feedback, 1)]
        attempts = [
            {
                "summary": clip(attempt.summary, _MAX_ATTEMPT),
                **attempt.model_dump(include={"fate", "root_cause", "reason"}),
            }
            for attempt in order.attempts
        ]
        return joined(
            section("REPOSITORY INSTRUCTIONS", mask("\n\n".join(guidance.everything))),
            untrusted("ISSUE", clip(mask(f"{inputs.title}\n\n{inputs.body}"), _MAX_ISSUE)),
            untrusted("DISCUSSION", remarks_text(inputs.discussion, mask)),
            section("MAINTAINERS' FEEDBACK", "\n".join(feedback)),
            untrusted("FAULTS OF THE EARLIER APPROACH", mask(_entries(order.findings))),
            untrusted("ATTEMPTS TO FIX THEM", mask(as_json(attempts)) if attempts else ""),
        )

    @cached_property
    def _revision(self) -> str:
        if not (previous := self.inputs.order.plan):
            return ""
        return joined(
            untrusted("PREVIOUS PLAN", plan_text(previous)),
            untrusted("FINDINGS AGAINST THE PREVIOUS PLAN", _entries(previous.findings)),
        )


def _entries(findings: Sequence[Finding]) -> str:
    return as_json([finding_entry(finding) for finding in findings]) if findings else ""
