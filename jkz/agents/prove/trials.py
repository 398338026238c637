"""The tool with which the prover runs its test before it answers, within a budget."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

from jkz.agents.prove.answers import Edit, ProverRules
from jkz.agents.prove.messages import outputs_of
from jkz.agents.prove.reproduction import Assessment, Reproducer
from jkz.agents.prove.sandboxes import Sandboxes
from jkz.core.validation import InvalidError, validate
from jkz.domain.review.record import Test
from jkz.llm.ask import Journal
from jkz.llm.backend import Tool
from jkz.llm.sections import joined

# The limit applies to each finding.
MAX_TRIALS = 5
_ABOUT = (
    "Run a test exactly as jkz will run your answer: on the change and, if it fails there, on the base, with "
    "the finding's `replacement` and with your `fix`. Returns what came of that, and the output. Nothing is "
    f"kept, so send the whole file each time. You have {MAX_TRIALS} trials."
)
_USED_UP = "Your trials are used up. Give your answer now."


@dataclass
class Trials:
    """Runs the tests of one finding."""

    rules: ProverRules
    reproducer: Reproducer
    sandboxes: Sandboxes
    journal: Journal
    _left: int = field(default=MAX_TRIALS, init=False)

    @property
    def tool(self) -> Tool:
        return Tool("run_test", _ABOUT, self.rules.for_trial.schema, self._run)

    def assess(self, test: Test, fix: Sequence[Edit]) -> Assessment:
        finding = self.rules.finding
        self.journal.note("prover", f"running the test of {finding.id}")
        return self.reproducer.assess(finding, test, self.rules.placed(fix))

    def _run(self, **arguments: object) -> str:
        if not self._left or self.sandboxes.is_out_of_time:
            return _USED_UP
        try:
            trial = validate(json.dumps(arguments), self.rules.for_trial)
        except InvalidError as error:
            return self.rules.checkout.mask(f"Not run, and no trial was used. {error}")
        self._left -= 1
        assessment = self.assess(trial.test, trial.fix)
        said = f"{assessment.reproduction.summary} {_advice(assessment)} Trials left: {self._left}."
        return joined(said, outputs_of(assessment))


def _advice(assessment: Assessment) -> str:
    if assessment.needs_basis:
        return "That counts, if your answer gives this test, the same `fix` and a `basis`."
    if assessment.reproduction.failure:
        return "That counts. Answer with this test, if it fails for the reason that the finding gives."
    if assessment.reproduction.passed:
        return "If it used the claimed trigger, answer with it: it is evidence against the finding."
    return "That proves nothing yet."
