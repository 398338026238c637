"""Asks the prover for tests of a round's blocking findings, and reruns the tests of earlier rounds.

A finding is reproduced once the runs agree with it, and the Inspector finds that the test shows the fault.
"""

from dataclasses import dataclass, field
from functools import partial
from weakref import proxy

from jkz.agents.prove.answers import ProverAnswer, ProverRules, Shows, check_validator
from jkz.agents.prove.messages import ProofMessages, outputs_of, retry_message
from jkz.agents.prove.reproduction import Assessment, Reproducer
from jkz.agents.prove.runner import SandboxConfig
from jkz.agents.prove.sandboxes import MAX_MINUTES, NotRunError, Sandboxes
from jkz.agents.prove.trials import Trials
from jkz.core.caching import cached_property
from jkz.core.errors import ModelError, ModelRefusedError, NoBackendError, TooLongError
from jkz.core.text import clip
from jkz.domain.cost import CeilingError
from jkz.domain.jobs import ReviewInput
from jkz.domain.review.finding_set import FindingSet
from jkz.domain.review.record import Finding, Reproduction, Rerun, split_id
from jkz.git.masked import MaskedCheckout
from jkz.llm.ask import Agents, Attribution, RejectedError, naming_step
from jkz.llm.backend import ToolErrors

MAX_FINDINGS = 20
_SHARE_OF_CEILING = 0.75
_MAX_REASON = 500
# No batch has such a number, so a vendor CLI does not resume a session of rulings to check a test.
_CHECK_SESSIONS = 1_000_000
_TOO_MANY = f"A round puts at most {MAX_FINDINGS} findings to the test."
_OUT_OF_TIME = f"A round's tests may take {MAX_MINUTES} minutes."
_NEAR_CEILING = "What is left under a spending ceiling is kept for the review itself."
_NO_MODEL = "No model is set up to write tests. Whoever runs jkz finds more with `jkz health`."
_MODEL_FAILED = (
    "A model failed, or a spending ceiling was reached. The run's page on the dashboard has its calls."
)
_NO_BASIS = "But nothing in the repository or the description was quoted for the result that it expects."
_NOT_THE_FAULT: dict[Shows, str] = {
    "INTENDED_CHANGE": "it tests an intended change",
    "OLDER_BEHAVIOUR": "it tests behaviour that the change did not bring",
    "WRONG_TEST": "it does not show the fault",
}
# These concern one question. The next finding's may still be answered.
_NO_ANSWER = (RejectedError, TooLongError, ModelRefusedError)


@dataclass
class Prover:
    inputs: ReviewInput
    checkout: MaskedCheckout
    finding_set: FindingSet
    agents: Agents
    attribution: Attribution
    sandbox_config: SandboxConfig | None
    # Why tests were not run, for the report.
    notes: list[str] = field(default_factory=list, init=False)
    _tried: set[str] = field(default_factory=set, init=False)
    # Set once a model has failed in a way that would repeat for every other finding.
    _model_failure: str | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        self.sandboxes = Sandboxes(self.inputs, self.checkout, self.agents, self.sandbox_config)
        # A strong reference would form a cycle, and keep a large checkout in memory after its review.
        self.checkout.dependency_folders = partial(Sandboxes.dependency_folders, proxy(self.sandboxes))

    def retest(self) -> None:
        for finding in self.finding_set.to_retest:
            assert finding.reproduction
            rerun = self._rerun(finding)
            self.finding_set.record_test(finding, finding.reproduction.model_copy(update={"rerun": rerun}))
        # A pass closes a finding only if its quoted lines are gone. Otherwise the pass could have any cause,
        # so the Inspector has to agree.
        for finding in self.finding_set.open:
            if (finding.test_state, finding.citation) == ("passes", "gone") and self._is_fixed(finding):
                self.finding_set.close_as_fixed(finding.id, "With the old code put back, it fails again.")

    def prove(self) -> None:
        """Try each finding that is due. A second call gets to those whose toolchain has become ready."""
        review = self.inputs.config.review
        if not (review.prove and review.agents) or (review.prove == "auto" and self.sandbox_config is None):
            return
        self.notes = []
        for finding in filter(self._is_due, self.finding_set.open):
            try:
                self._try(finding)
            except NotRunError as why:
                self.notes = self.notes or [f"Not every blocking finding was put to a test. {why}"]

    def _try(self, finding: Finding) -> None:
        if self._model_failure:
            raise NotRunError(self._model_failure)
        if len(self._tried) >= MAX_FINDINGS:
            raise NotRunError(_TOO_MANY)
        if self.sandboxes.is_out_of_time:
            raise NotRunError(_OUT_OF_TIME)
        if self._is_near_a_ceiling():
            raise NotRunError(_NEAR_CEILING)
        try:
            with self.sandboxes.reproducer_for(finding) as reproducer:
                self.finding_set.record_test(finding, self._reproduce(finding, reproducer))
        except ModelError as error:
            # With `prove: auto`, nobody asked for tests, so this must not fail the review.
            if self.inputs.config.review.prove != "auto":
                raise
            self.agents.journal.note("prover", f"giving up: {error}")
            self._model_failure = _NO_MODEL if isinstance(error, NoBackendError) else _MODEL_FAILED
            raise NotRunError(self._model_failure) from None
        self._tried.add(finding.id)

    def _is_near_a_ceiling(self) -> bool:
        """With `prove: auto`, the last part of a ceiling is kept for the Inspector, which runs later."""
        try:
            if self.inputs.config.review.prove == "auto":
                self.agents.recorder.check_ceilings(_SHARE_OF_CEILING)
        except CeilingError:
            return True
        return False

    def _rerun(self, finding: Finding) -> Rerun | None:
        proof, head = finding.reproduction, self.checkout.head
        assert proof
        if (proof.rerun or proof).commit == head and finding.test_state in ("fails", "passes"):
            return proof.rerun
        try:
            with self.sandboxes.reproducer_for(finding) as reproducer:
                self.agents.journal.note("prover", f"running the test of {finding.id} again")
                return reproducer.run_again(finding)
        except NotRunError as why:
            return Rerun(commit=head, state="not run", summary=f"The test was not run again. {why}")

    def _is_fixed(self, finding: Finding) -> bool:
        try:
            with self.sandboxes.reproducer_for(finding) as reproducer:
                return reproducer.fails_with_old_code(finding)
        except NotRunError:
            return False

    def _is_due(self, finding: Finding) -> bool:
        """A finding gets one attempt, and another whenever the whole change is reviewed from scratch."""
        wanted = finding.reproduction is None or (
            self.inputs.history.coverage is None and not finding.reproduced
        )
        return finding.by_model and finding.blocking and wanted and finding.id not in self._tried

    @cached_property
    def _messages(self) -> ProofMessages:
        return ProofMessages(self.inputs, self.checkout)

    def _reproduce(self, finding: Finding, reproducer: Reproducer) -> Reproduction:
        config, taken = self.inputs.config, self.finding_set.test_paths
        rules = ProverRules(finding, self.checkout, config, self._messages.purpose, taken)
        trials = Trials(rules, reproducer, self.sandboxes, self.agents.journal)
        message = self._messages.for_prover(finding, reproducer.runner)
        answer, assessment = self._attempt(trials, message)
        # A vendor CLI has no tool for trials, so a broken test is sent back once. A passing test is not:
        # insisting on a failure would invite an invented one.
        if assessment.errors:
            repaired = self._attempt(trials, retry_message(message, assessment))
            answer, assessment = repaired if repaired[0] else (answer, assessment)
        if answer is None or assessment.reproduction.failure is None:
            return assessment.reproduction
        return self._checked(rules, answer, assessment)

    def _attempt(self, trials: Trials, message: str) -> tuple[ProverAnswer | None, Assessment]:
        """The answer is None unless it has a test."""
        number, errors = split_id(trials.rules.finding.id)[1], ToolErrors()
        try:
            with naming_step("prover"):
                answered = self.agents.ask(
                    "prover",
                    message,
                    trials.rules.for_answer,
                    self.checkout,
                    number,
                    more_tools=[errors.watch(trials.tool)],
                )
        except _NO_ANSWER:
            return None, self._without_test("The model gave no usable test.")
        except ModelError:
            errors.reraise()
            raise
        answer = self.attribution.add("prover", answered)
        if answer.test is None:
            return None, self._without_test(f"The model wrote no test: {clip(answer.reason, _MAX_REASON)}")
        return answer, trials.assess(answer.test, answer.fix)

    def _checked(self, rules: ProverRules, answer: ProverAnswer, assessment: Assessment) -> Reproduction:
        """The runs show that behaviour differs. Decide whether that difference is the fault."""
        found, place = assessment.reproduction, rules.place_of(answer.basis)
        if assessment.needs_basis and not place:
            objection: str | None = _NO_BASIS
        else:
            verified = {"basis": answer.basis if place else None, "fix": rules.placed(answer.fix)}
            objection = self._objection(rules.finding, answer.model_copy(update=verified), assessment)
        if objection:
            return found.model_copy(update={"failure": None, "summary": f"{found.summary} {objection}"})
        grounds = f" The result that it expects rests on {place}." if place else ""
        return found.model_copy(update={"summary": found.summary + grounds})

    def _objection(self, finding: Finding, answer: ProverAnswer, assessment: Assessment) -> str | None:
        self.agents.journal.note("inspector", f"checking the test of {finding.id}")
        try:
            with naming_step("inspector"):
                answered = self.agents.ask(
                    "inspector",
                    self._messages.for_check(finding, answer, assessment.reproduction.summary),
                    check_validator(self.checkout),
                    self.checkout,
                    _CHECK_SESSIONS + split_id(finding.id)[1],
                    prompts=["test-check"],
                    unkeyed=outputs_of(assessment),
                )
        except _NO_ANSWER:
            return "But a second look at whether it shows the fault gave no usable answer."
        check = self.attribution.add("inspector", answered)
        if check.shows == "THE_FAULT":
            return None
        return f"But on a second look, {_NOT_THE_FAULT[check.shows]}: {clip(check.reason, _MAX_REASON)}"

    def _without_test(self, summary: str) -> Assessment:
        head = self.checkout.head
        return Assessment(
            Reproduction(test=None, commit=head, failure=None, summary=summary, output=None, rerun=None)
        )
