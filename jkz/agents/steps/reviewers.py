"""Asks the reviewers that follow the Judge.

For QA, the Sentinel and Lens review the whole change in parallel. The Inspector rules on findings, adds
missed ones, and then rules on its own additions.
"""

from collections.abc import Sequence
from itertools import product, starmap
from typing import NamedTuple

from jkz.agents.steps.batches import BatchStep, ask_in_parallel
from jkz.agents.steps.review_messages import ReviewMessages
from jkz.core.roles import QA_ROLES
from jkz.domain.review.batches import Batch
from jkz.domain.review.finding_set import FindingSet
from jkz.domain.review.record import Finding, ReviewAnswer, RulingsAnswer
from jkz.domain.review.rules import inspector_validator, review_validator
from jkz.domain.steps import Answered
from jkz.llm.ask import Agents, Attribution


class Reading(NamedTuple):
    role: str
    batch: int
    answered: Answered[ReviewAnswer]


def read_for_qa(
    messages: ReviewMessages, batches: Sequence[Batch], finding_set: FindingSet, agents: Agents
) -> list[Reading]:
    """Return the Sentinel's answers and then Lens's, so that finding ids do not depend on timing."""
    checkout = messages.checkout
    validator = review_validator(checkout)

    def step(role: str, index: int) -> BatchStep[ReviewAnswer]:
        message = messages.for_qa(
            role, batches[index], finding_set.open, finding_set.earlier, with_checklist=index == 0
        )
        return BatchStep(role, index, message, validator, checkout)

    asked = list(product(QA_ROLES, range(len(batches))))
    answers = ask_in_parallel(agents, starmap(step, asked))
    return [Reading(*pair, answered) for pair, answered in zip(asked, answers, strict=True)]


class Question(NamedTuple):
    """One call to the Inspector: the batch that it is shown, and the findings that it rules on."""

    messages: ReviewMessages
    batch: Batch
    findings: list[Finding]
    from_qa: bool = False


class Inspector:
    def __init__(self, finding_set: FindingSet, agents: Agents, attribution: Attribution) -> None:
        self._finding_set, self._agents, self._attribution = finding_set, agents, attribution
        # Each question after which the Inspector added or raised blocking findings, with their ids.
        self._added: list[tuple[Question, set[str]]] = []

    def inspect(self, questions: Sequence[Question]) -> None:
        steps = (
            self._step(question, index, ["inspector-qa"] if question.from_qa else [], may_add=True)
            for index, question in enumerate(questions)
        )
        for index, answered in enumerate(ask_in_parallel(self._agents, steps)):
            before = {finding.id for finding in self._finding_set.open}
            answer = self._apply(answered)
            known = self._finding_set.open
            added = [self._finding_set.add(claim, "inspector", batch=index) for claim in answer.missed]
            raised = {f.id for f in known if f.raised_from and not f.confirmed} - before
            if ids := raised | {f.id for f in added if f and f.blocking and f not in known}:
                self._added.append((questions[index], ids))

    def rule_on_additions(self) -> None:
        """Rule on the added findings. These calls may add no more, or those would need a ruling in turn."""
        steps, unruled = [], [finding for finding in self._finding_set.open if not finding.confirmed]
        for index, (question, ids) in enumerate(self._added):
            if findings := [finding for finding in unruled if finding.id in ids]:
                # Two batches may have added the same finding, and only one may rule on it.
                unruled = [finding for finding in unruled if finding.id not in ids]
                # No batch has a negative number, so a vendor CLI does not resume the session that added them.
                additions = question._replace(findings=findings)
                steps.append(self._step(additions, -1 - index, ["additions"], may_add=False))
        if steps:
            self._agents.journal.note("inspector", "ruling on the findings that it added")
        for answered in ask_in_parallel(self._agents, steps):
            self._apply(answered)

    def _step(
        self, question: Question, session: int, notes: Sequence[str], *, may_add: bool
    ) -> BatchStep[RulingsAnswer]:
        messages, findings = question.messages, question.findings
        ids = {finding.id for finding in findings}
        others = [finding for finding in self._finding_set.open if finding.id not in ids]
        message = messages.for_inspector(question.batch, findings, others, self._finding_set.earlier, notes)
        inputs, checkout = messages.inputs, messages.checkout
        validator = inspector_validator(
            findings, inputs.round, checkout, may_add=may_add, with_summary=inputs.config.review.summary
        )
        shared = len(messages.change(question.batch))
        return BatchStep("inspector", session, message, validator, checkout, messages.prompts, shared)

    def _apply(self, answered: Answered[RulingsAnswer]) -> RulingsAnswer:
        answer = self._attribution.add("inspector", answered)
        self._finding_set.rule(answer.rulings)
        return answer
