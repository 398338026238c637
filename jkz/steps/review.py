"""A round's review: the validators, then the Judge and the Inspector, batch by batch."""

from collections.abc import Collection

from jkz.agents.ask import Agents, Credits
from jkz.agents.backend import TooLongError
from jkz.agents.messages import Material
from jkz.review.anchors import anchor_of
from jkz.review.answers import verdict_for
from jkz.review.batches import Batch, plan_batches
from jkz.review.brief import Brief
from jkz.review.checks import check_claims, unread_claims
from jkz.review.context import CodeContext
from jkz.review.coverage import is_identical, plan_coverage, sort_files, to_show, withdrawn
from jkz.review.docket import Docket
from jkz.review.guidance import Guidance, read_guidance
from jkz.review.record import Commits, Finding, ReviewRecord, change_id
from jkz.review.rules import review_form, review_record_form, rulings_form
from jkz.steps.blame import blaming
from jkz.validation import Form, T, validate
from jkz.validators.check import Validation
from jkz.validators.runner import run_validators
from jkz.workspace.masked import MaskedCheckout

# Below this, the instructions and the description outweigh the diff, and halving it gains nothing.
MIN_BATCH_CHARS = 4_000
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


def run_review(brief: Brief, checkout: MaskedCheckout, agents: Agents) -> ReviewRecord:
    """Running it again resumes it: a step whose result is in the journal is not asked for again."""
    guidance = read_guidance(brief.config.review, checkout.unmasked, brief.default_sha or checkout.base)
    agents.journal.note("validators", "checking the added lines")
    raw = checkout.unmasked
    validation = run_validators(
        raw.changes, brief.config.validators, raw.read, brief.by_writer, guidance.ignored
    )
    size = agents.settings.batch_chars
    while True:
        review = _Review(brief, guidance, validation, checkout, agents, size)
        try:
            return review.run()
        except TooLongError:
            size = review.largest_batch // 2
            if size < MIN_BATCH_CHARS:
                raise
            agents.journal.note("judge", f"too much for the model; trying batches of {size:,} characters")


class _Review:
    def __init__(
        self,
        brief: Brief,
        guidance: Guidance,
        validation: Validation,
        checkout: MaskedCheckout,
        agents: Agents,
        batch_size: int,
    ) -> None:
        self._brief = brief
        self._checkout = checkout
        self._agents = agents
        self._files = sort_files(checkout.unmasked, guidance.ignored)
        self._coverage = plan_coverage(
            self._files,
            brief.history.coverage,
            agents=brief.config.review.agents,
            batch_size=batch_size,
            budget=agents.settings.max_diff_chars,
        )
        to_read = {entry.path for entry in self._coverage if entry.status == "read"}
        changes = [change for change in to_show(checkout, guidance.ignored) if change.path in to_read]
        self._batches = plan_batches(changes, batch_size)
        self._validation = validation
        self._material = Material(
            brief,
            guidance,
            checkout,
            changes,
            self._coverage,
            validation.checks,
            CodeContext(checkout),
            batch_size // 4,
        )
        self._docket = Docket(brief.history, checkout, change_id(entry.patch_id for entry in self._coverage))
        # Which batch each finding was raised in, by id.
        self._raised_in: dict[str, int] = {}
        self._limitations = [] if self._batches else [brief.history.limitations]
        self._credits = Credits()

    @property
    def largest_batch(self) -> int:
        return max((sum(len(change.patch) for change in batch) for batch in self._batches), default=0)

    def run(self) -> ReviewRecord:
        steps = {"validators": self._check, "judge": self._judge, "inspector": self._inspect}
        done: list[str] = []
        while step := next_step(done):
            with blaming(step):
                steps[step]()
            done.append(step)
        return self._record()

    def _check(self) -> None:
        checked = check_claims(self._validation.checks, self._checkout)
        for computed in (*checked, *unread_claims(self._coverage)):
            self._docket.add(*computed)

    def _judge(self) -> None:
        for index, batch in enumerate(self._batches):
            message = self._material.for_judge(batch, self._docket.open, self._docket.earlier)
            answer = self._ask("judge", index, message, review_form(self._checkout))
            self._limitations.append(answer.limitations)
            for claim in answer.findings:
                if finding := self._docket.add(claim, "judge"):
                    self._raised_in.setdefault(finding.id, index)

    def _inspect(self) -> None:
        if not self._brief.config.review.agents:
            return
        for index, (batch, to_rule) in enumerate(self._hearings()):
            ids = {finding.id for finding in to_rule}
            others = [finding for finding in self._docket.open if finding.id not in ids]
            message = self._material.for_inspector(batch, to_rule, others, self._docket.earlier)
            answer = self._ask(
                "inspector", index, message, rulings_form(to_rule, self._brief.round, self._checkout)
            )
            self._docket.rule(answer.rulings)
            for claim in answer.missed:
                self._docket.add(claim, "inspector")

    def _hearings(self) -> list[tuple[Batch, list[Finding]]]:
        """Each batch, with the findings that the Inspector rules on while it sees that batch."""
        awaiting = self._docket.awaiting_ruling
        if not self._batches:
            if is_identical(self._files.changes, self._brief.history.coverage):
                # The last rulings stand, unless the new base took a finding's lines away.
                ruled = {(finding.id, finding.citation) for finding in self._brief.history.open}
                awaiting = [finding for finding in awaiting if (finding.id, finding.citation) not in ruled]
            remains = any(entry.status == "covered" for entry in self._coverage)
            needed = awaiting or (remains and withdrawn(self._coverage, self._brief.history.coverage))
            return [((), awaiting)] if needed else []
        hearings: list[tuple[Batch, list[Finding]]] = [(batch, []) for batch in self._batches]
        by_path = {change.path: index for index, batch in enumerate(self._batches) for change in batch}
        for finding in awaiting:
            with_its_file = by_path.get(finding.location.path, 0) if finding.location else 0
            hearings[self._raised_in.get(finding.id, with_its_file)][1].append(finding)
        return hearings

    def _ask(self, role: str, batch: int, message: str, form: Form[T]) -> T:
        if len(self._batches) > 1:
            self._agents.journal.note(role, f"batch {batch + 1} of {len(self._batches)}")
        return self._credits.add(role, self._agents.ask(role, message, form, self._checkout, batch))

    def _record(self) -> ReviewRecord:
        findings = [f.model_copy(update={"anchor": anchor_of(f, self._checkout)}) for f in self._docket.open]
        commits = Commits(base=self._checkout.base, head=self._checkout.head)
        leaks = any(
            check.rule == "secrets" for check in (*self._validation.checks, *self._validation.allowed)
        )
        kept_out = (
            f"Left out as a repetition of {dismissed.id}, which is dismissed: {claim.title}"
            for dismissed, claim in self._docket.kept_out
        )
        leaked_in = [*self._brief.history.leaked_in, *([commits] if leaks else [])]
        record = ReviewRecord(
            format="review/v1",
            round=self._brief.round,
            commits=commits,
            agents=self._brief.config.review.agents,
            verdict=verdict_for(findings),
            findings=findings,
            closed=self._docket.closed,
            earlier=self._docket.earlier,
            issued=self._docket.issued,
            allowed=self._validation.allowed,
            leaked_in=list(dict.fromkeys(leaked_in)),
            limitations="\n\n".join(dict.fromkeys(filter(str.strip, self._limitations))),
            notes=[*self._material.guidance.notes, *kept_out],
            coverage=self._coverage,
            **self._credits.fields(),
        )
        return validate(record.model_dump_json(), review_record_form(self._checkout))
