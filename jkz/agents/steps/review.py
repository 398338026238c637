"""Reviews a change in batches: the validators, the Judge, any QA, the prover and the Inspector."""

from dataclasses import dataclass, replace
from itertools import starmap

from jkz.agents.messages import guidance_for
from jkz.agents.prove.runner import SandboxConfig
from jkz.agents.steps.batches import BatchStep, ask_in_parallel
from jkz.agents.steps.prove import Prover
from jkz.agents.steps.review_messages import ReviewMessages
from jkz.agents.steps.reviewers import Inspector, Question, read_for_qa
from jkz.core.errors import TooLongError
from jkz.core.validation import validate
from jkz.domain.jobs import ReviewInput
from jkz.domain.review import checks
from jkz.domain.review.batches import (
    Batch,
    InspectionBatch,
    by_batch,
    limit_carried,
    on_quick_route,
    plan_batches,
    without_diff,
)
from jkz.domain.review.citations import anchor_of
from jkz.domain.review.context import CodeContext
from jkz.domain.review.coverage import changes_as_shown, classify_files, mark_for_rereading, plan_coverage
from jkz.domain.review.finding_set import FindingSet
from jkz.domain.review.git_facts import read_git_facts
from jkz.domain.review.guidance import Guidance
from jkz.domain.review.push import Push, read_push
from jkz.domain.review.record import (
    Commits,
    Finding,
    JudgeAnswer,
    ReviewRecord,
    Summary,
    change_id,
    verdict_for,
)
from jkz.domain.review.rules import judge_validator, review_record_validator
from jkz.domain.review.summary import summarize
from jkz.domain.validators.rule import Validation
from jkz.domain.validators.runner import run_validators
from jkz.git.masked import MaskedCheckout
from jkz.git.worktree import remove_folder
from jkz.llm.ask import Agents, Attribution

# Below this size, the instructions and the description outweigh the diff, so smaller batches gain nothing.
MIN_BATCH_CHARS = 4_000


def run_review(
    inputs: ReviewInput,
    checkout: MaskedCheckout,
    agents: Agents,
    sandbox_config: SandboxConfig | None = None,
    inspect: bool = True,
) -> ReviewRecord:
    """Review the change. A second call resumes it, reusing the results in the journal.

    Without a `sandbox_config`, no code runs. `inspect` is off only to measure the Judge alone.
    """
    guidance = guidance_for(inputs, checkout)
    agents = replace(agents, language=inputs.config.review.language, unanswered=[])
    agents.journal.note("validators", "checking the added lines")
    raw = checkout.unmasked
    validation = run_validators(
        raw.changes, inputs.config.validators, raw.read, inputs.by_writer, guidance.ignored
    )
    while True:
        review = _Review(inputs, guidance, validation, checkout, agents, sandbox_config, inspect)
        try:
            return review.run()
        except TooLongError:
            size = review.largest_batch // 2
            if size < MIN_BATCH_CHARS:
                raise
            agents.journal.note("judge", f"too much for the model; trying batches of {size:,} characters")
            # Change the setting itself, so that the room for tool results shrinks with the batches.
            agents = replace(agents, settings=agents.settings.model_copy(update={"batch_chars": size}))
        finally:
            if sandbox_config:
                remove_folder(sandbox_config.folder)


@dataclass
class _Review:
    """One try at a review, with one batch size."""

    inputs: ReviewInput
    guidance: Guidance
    validation: Validation
    checkout: MaskedCheckout
    agents: Agents
    sandbox_config: SandboxConfig | None
    inspect: bool

    def __post_init__(self) -> None:
        inputs, guidance, checkout, agents = self.inputs, self.guidance, self.checkout, self.agents
        batch_size = agents.settings.batch_chars
        self._files = classify_files(checkout.unmasked, guidance.ignored, guidance.own)
        push = Push(inputs.history.coverage)
        if inputs.config.review.agents:
            push = read_push(inputs.history, self._files, checkout, guidance.ignored)
        self._coverage = plan_coverage(
            self._files,
            push.coverage,
            agents=inputs.config.review.agents,
            batch_size=batch_size,
            budget=agents.settings.max_diff_chars,
        )
        to_read = {entry.path for entry in self._coverage if entry.status == "read"}
        shown = changes_as_shown(checkout, guidance.ignored)
        changes = [change for change in shown if change.path in to_read]
        self._batches = plan_batches(changes, batch_size)
        self._messages = ReviewMessages(
            inputs,
            guidance,
            checkout,
            changes,
            self._coverage,
            self.validation.checks,
            CodeContext(checkout),
            push,
            batch_size // 4,
        )
        # QA also reads the files that earlier rounds covered.
        coverage = mark_for_rereading(self._coverage) if inputs.qa else self._coverage
        for_qa = {entry.path for entry in coverage if inputs.qa and entry.status == "read"}
        self._qa_messages = replace(
            self._messages, changes=[c for c in shown if c.path in for_qa], coverage=coverage
        )
        self._qa_batches = plan_batches(self._qa_messages.changes, batch_size)
        self._change_id = change_id(entry.patch_id for entry in self._coverage)
        self._finding_set = FindingSet(inputs.history, checkout, self._change_id)
        self._summary: Summary | None = None
        # Which batch each finding was raised in, by id.
        self._raised_in: dict[str, int] = {}
        self._raised_in_qa: dict[str, int] = {}
        self._notes: list[str] = []
        self._limitations = [] if self._batches else [inputs.history.limitations]
        self._attribution = Attribution(agents.unanswered)
        self._prover = Prover(
            inputs, checkout, self._finding_set, agents, self._attribution, self.sandbox_config
        )
        self._inspector = Inspector(self._finding_set, agents, self._attribution)

    @property
    def largest_batch(self) -> int:
        batches = (*self._batches, *self._qa_batches)
        return max((sum(len(change.patch) for change in batch) for batch in batches), default=0)

    def run(self) -> ReviewRecord:
        self._check()
        self._prover.retest()
        self._judge()
        self._qa()
        # The prover comes before the Inspector, which cannot rule a reproduced finding false.
        self._prover.prove()
        self._inspect()
        # The findings that the Inspector added get a test and a ruling too.
        self._prover.prove()
        self._inspector.rule_on_additions()
        return self._record()

    def _check(self) -> None:
        checked = checks.check_claims(self.validation.checks, self.checkout, self.inputs.history)
        configuration = checks.configuration_claims(self.checkout, self.inputs.default_sha)
        removed = checks.removed_secret_claims(self.checkout, self.inputs.config.validators)
        self._notes += checks.removed_secret_notes(self.checkout, self.inputs.config.validators)
        for computed in (*checked, *removed, *configuration, *checks.unread_claims(self._coverage)):
            self._finding_set.add(*computed)

    def _judge(self) -> None:
        messages, with_summary = self._messages, self.inputs.config.review.summary
        known = self._finding_set.open, self._finding_set.earlier
        validator = judge_validator(self.checkout, with_summary)
        earlier = self._earlier_summary()

        def step(index: int, batch: Batch) -> BatchStep[JudgeAnswer]:
            to_update = earlier.text if earlier and index == 0 else ""
            message = messages.for_judge(batch, *known, len(self._batches) > 1, to_update)
            shared = len(messages.change(batch))
            return BatchStep("judge", index, message, validator, self.checkout, messages.prompts, shared)

        summaries = []
        steps = starmap(step, enumerate(self._batches))
        for index, answered in enumerate(ask_in_parallel(self.agents, steps)):
            answer = self._attribution.add("judge", answered)
            self._limitations.append(answer.limitations)
            if answer.summary and with_summary:
                summaries.append(answer.summary)
            for claim in answer.findings:
                if finding := self._finding_set.add(claim, "judge", batch=index):
                    self._raised_in.setdefault(finding.id, index)
        # A summary of part of the change, or of what it used to be, would mislead the person who approves.
        is_whole = earlier is not None or not self._has_covered
        if is_whole and (summaries or self.inputs.history.change == self._change_id):
            self._summary = summarize(summaries, earlier, self._coverage, self.checkout)

    def _earlier_summary(self) -> Summary | None:
        """Return the last round's summary, if it describes files that are not read again."""
        is_needed = self.inputs.config.review.summary and self._has_covered
        return self.inputs.history.summary if is_needed else None

    @property
    def _has_covered(self) -> bool:
        return any(entry.status == "covered" for entry in self._coverage)

    def _instruction_files(self) -> list[str]:
        read = {entry.path for entry in self._qa_messages.coverage if entry.status == "read"}
        old_paths = {change.old_path for change in self.checkout.changes if change.path in read}
        given = self.guidance.files_for(read | old_paths)
        earlier = self.inputs.history.instruction_files if self._has_covered else ()
        return list(dict.fromkeys([*earlier, *given]))

    def _qa(self) -> None:
        readings = read_for_qa(self._qa_messages, self._qa_batches, self._finding_set, self.agents)
        for role, index, answered in readings:
            answer = self._attribution.add(role, answered)
            self._limitations.append(answer.limitations)
            for claim in answer.findings:
                finding = self._finding_set.add(claim, role, batch=index)
                if finding and finding.id not in self._raised_in:
                    self._raised_in_qa.setdefault(finding.id, index)

    def _inspect(self) -> None:
        if not (self.inspect and self.inputs.config.review.agents):
            return
        # Include earlier findings that do not block: a push may have fixed one elsewhere, such as with a new
        # test, and any of them may still be filed as an issue.
        awaiting = [finding for finding in self._finding_set.open if finding.by_model]
        from_qa = [finding for finding in awaiting if finding.id in self._raised_in_qa]
        others = [finding for finding in awaiting if finding.id not in self._raised_in_qa]
        questions = [Question(self._messages, *pair) for pair in self._inspection_batches(others)]
        questions += [
            Question(self._qa_messages, batch, findings, from_qa=True)
            for batch, findings in by_batch(self._qa_batches, from_qa, self._raised_in_qa)
            if findings
        ]
        self._inspector.inspect(questions)
        if self.inputs.quick and self._batches:
            ids = ", ".join(finding.id for question in questions for finding in question.findings)
            asked = f"a second model checked only {ids}" if ids else "no second model checked it"
            self._notes.append(f"This was a quick review, so {asked}.")

    def _inspection_batches(self, awaiting: list[Finding]) -> list[InspectionBatch]:
        if self._batches:
            batches = by_batch(self._batches, awaiting, self._raised_in)
        else:
            batches = without_diff(awaiting, self._files.changes, self._coverage, self.inputs.history)
        if self.inputs.quick:
            batches = on_quick_route(batches, self.inputs.round)
        elif self.inputs.config.review.depth == "quick":
            batches = [(batch, findings) for batch, findings in batches if findings]
        return limit_carried(batches, self.inputs.round)

    def _record(self) -> ReviewRecord:
        findings = [
            f.model_copy(update={"anchor": anchor_of(f, self.checkout)}) for f in self._finding_set.open
        ]
        commits = Commits(base=self.checkout.base, head=self.checkout.head)
        leaks = self.checkout.has_new_secrets
        suppressed = (
            f"Left out as a repetition of {dismissed.id}, which is dismissed: {claim.title}"
            for dismissed, claim in self._finding_set.suppressed
        )
        leaked_in = [*self.inputs.history.leaked_in, *([commits] if leaks else [])]
        plan = self.inputs.order.plan
        record = ReviewRecord(
            format="review/v1",
            round=self.inputs.round,
            commits=commits,
            agents=self.inputs.config.review.agents,
            qa=self.inputs.qa,
            verdict=verdict_for(findings),
            findings=findings,
            closed=self._finding_set.closed,
            earlier=self._finding_set.earlier,
            issued=self._finding_set.issued,
            allowed=self.validation.allowed,
            leaked_in=list(dict.fromkeys(leaked_in)),
            limitations="\n\n".join(dict.fromkeys(filter(str.strip, self._limitations))),
            language=self.agents.language,
            summary=self._summary,
            instruction_files=self._instruction_files(),
            notes=[*self._notes, *self._prover.notes, *self._messages.guidance.notes, *suppressed],
            open_questions=plan.open_questions if plan and self.inputs.qa else [],
            read_outsiders=self.inputs.history.read_outsiders
            or any(remark.by_outsider for remark in self.inputs.discussion),
            coverage=list(self._qa_messages.coverage),
            git_facts=read_git_facts(
                self.checkout.unmasked,
                self.inputs.default_sha or self.checkout.base,
                with_digest=self.inputs.config.gate.keep_approval,
            ),
            **self._attribution.fields(),
        )
        return validate(record.model_dump_json(), review_record_validator(self.checkout))
