"""The steps of a round, the same on the server and on a local checkout."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from jkz.agents.ask import Agents, Answered
from jkz.agents.backend import ModelError
from jkz.agents.messages import change_message, inspector_message, judge_message, triage_message
from jkz.agents.tools import checkout_tools
from jkz.masking import mask
from jkz.review.answers import ReviewAnswer, RulingsAnswer, verdict_for
from jkz.review.brief import Brief
from jkz.review.checks import check_claims
from jkz.review.coverage import plan_coverage, unread_claim
from jkz.review.docket import Docket
from jkz.review.record import Commits, ReviewRecord
from jkz.review.rules import review_form, review_record_form, rulings_form
from jkz.triage.decisions import needs_agent, propose
from jkz.triage.record import TriageRecord
from jkz.triage.rules import triage_form, triage_record_form
from jkz.validation import validate
from jkz.validators.runner import run_validators
from jkz.workspace.checkout import Checkout
from jkz.workspace.masked import MaskedCheckout

NEEDS: dict[str, tuple[str, ...]] = {
    "validators": (),
    "judge": ("validators",),
    "inspector": ("judge",),
}


def next_step(done: Collection[str]) -> str | None:
    ready = (
        step for step, needs in NEEDS.items() if step not in done and all(need in done for need in needs)
    )
    return next(ready, None)


def run_review(brief: Brief, checkout: Checkout, agents: Agents) -> ReviewRecord:
    """Running it again resumes it: a step whose result is in the journal is not asked for again."""
    review = _Review(brief, checkout, agents)
    steps = {"validators": review.check, "judge": review.judge, "inspector": review.inspect}
    done: list[str] = []
    while step := next_step(done):
        with _blaming(step):
            steps[step]()
        done.append(step)
    return review.record()


def run_triage(
    review: ReviewRecord, agents: Agents, purpose: str = "", masker: Callable[[str], str] = mask
) -> TriageRecord:
    answered = None
    if needs_agent(review):
        with _blaming("triage"):
            answered = agents.ask(
                "triage", triage_message(review, masker(purpose)), triage_form(review, masker)
            )
    return validate(propose(review, answered).model_dump_json(), triage_record_form(review))


@contextmanager
def _blaming(step: str) -> Iterator[None]:
    try:
        yield
    except ModelError as error:
        error.args = (f"The {step} step failed. {error}",)
        raise


class _Review:
    def __init__(self, brief: Brief, checkout: Checkout, agents: Agents) -> None:
        self._brief = brief
        self._agents = agents
        self._changes = checkout.changes
        self._checkout = MaskedCheckout(checkout)
        self._coverage = plan_coverage(
            self._checkout.changes, brief.config.review, agents.settings.max_diff_chars
        )
        self._docket = Docket(brief.history, self._checkout)
        self._tools = checkout_tools(self._checkout)
        self._change = ""
        self._limitations = ""
        self._answers: dict[str, Answered[ReviewAnswer] | Answered[RulingsAnswer]] = {}

    def check(self) -> None:
        self._agents.journal.note("validators", "checking the added lines")
        ignored = {entry.path for entry in self._coverage if entry.status == "ignored"}
        checks = [
            check
            for check in run_validators(self._changes, self._brief.config.validators).checks
            if check.severity == "fail" or check.file not in ignored
        ]
        for claim, rule in check_claims(checks, self._checkout):
            self._docket.add(claim, rule)
        if unread := unread_claim(self._coverage):
            self._docket.add(unread, "coverage")
        self._change = change_message(self._brief, self._checkout, self._coverage, checks)

    def judge(self) -> None:
        if not any(entry.status == "read" for entry in self._coverage):
            return
        message = judge_message(self._change, self._docket.open)
        self._answers["judge"] = answered = self._agents.ask(
            "judge", message, review_form(self._checkout), self._tools
        )
        self._limitations = answered.value.limitations
        for claim in answered.value.findings:
            self._docket.add(claim, "judge")

    def inspect(self) -> None:
        to_rule = self._docket.awaiting_ruling
        if not self._brief.config.review.agents or not (to_rule or "judge" in self._answers):
            return
        others = [finding for finding in self._docket.open if finding not in to_rule]
        message = inspector_message(self._change, to_rule, others, self._brief.round)
        form = rulings_form(to_rule, self._brief.round, self._checkout)
        self._answers["inspector"] = answered = self._agents.ask("inspector", message, form, self._tools)
        self._docket.rule(answered.value.rulings)
        for claim in answered.value.missed:
            self._docket.add(claim, "inspector")

    def record(self) -> ReviewRecord:
        record = ReviewRecord(
            format="review/v1",
            round=self._brief.round,
            commits=Commits(base=self._checkout.base, head=self._checkout.head),
            agents=self._brief.config.review.agents,
            verdict=verdict_for(self._docket.open),
            findings=self._docket.open,
            closed=self._docket.closed,
            limitations=self._limitations,
            coverage=self._coverage,
            models={role: answered.model for role, answered in self._answers.items()},
            usage={role: answered.usage for role, answered in self._answers.items()},
        )
        return validate(record.model_dump_json(), review_record_form(self._checkout))
