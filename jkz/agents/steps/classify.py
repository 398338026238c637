"""The steps that classify things: an issue's size, other bots' threads, and a review's findings."""

from collections.abc import Callable, Sequence

from jkz.agents.messages import classifier_message, sizing_message, triage_message
from jkz.core.errors import ModelError
from jkz.core.masking import mask
from jkz.core.validation import OutputValidator, schema_of, validate
from jkz.domain.jobs import JobInput, ThreadsInput
from jkz.domain.review.record import ReviewRecord
from jkz.domain.review.triage import (
    Proposal,
    TriageRecord,
    propose,
    triage_record_validator,
    triage_validator,
    undecided,
)
from jkz.domain.sizing import Sizing, SizingAnswer, by_score, signals_of
from jkz.domain.threads import (
    THREADS_RECORD_VALIDATOR,
    Classified,
    ThreadsRecord,
    threads_validator,
    with_checked_quote,
)
from jkz.git.masked import MaskedCheckout
from jkz.llm.ask import Agents, Attribution, naming_step

_VALIDATOR = OutputValidator(SizingAnswer, schema_of(SizingAnswer), lambda _: (), mask)
_PER_CALL = 10


def size_issue(inputs: JobInput, agents: Agents, attribution: Attribution | None = None) -> Sizing:
    """A step that sizes an issue as part of its own work passes its `attribution`."""
    inputs = inputs.masked(mask)
    signals = signals_of(inputs.title, inputs.body, inputs.labels)
    attribution = attribution or Attribution(agents.unanswered)
    try:
        answered = agents.ask("classifier", sizing_message(inputs, signals), _VALIDATOR, prompts=["sizing"])
        answer, decided_by = attribution.add("classifier", answered), "model"
    except ModelError as error:
        agents.journal.note("classifier", f"no answer, so the score decides: {mask(str(error))}")
        answer, decided_by = by_score(signals), "score"
    if signals.security_words and answer.complexity != "standard":
        # Only a plan has a threat model, so a security issue must get one however simple it claims to be.
        reasoning = (
            f"The classifier called it {answer.complexity}, but it touches on security "
            f"({', '.join(signals.security_words)}), so it gets a plan and a threat model."
        )
        answer = SizingAnswer(complexity="standard", confidence="low", reasoning=reasoning)
        decided_by = "rule"
    return Sizing.model_validate(
        {
            "format": "sizing/v1",
            **dict(answer),
            "recommended_pipeline": "standard" if answer.complexity == "standard" else "quick",
            "signals": signals,
            "decided_by": decided_by,
            **attribution.fields(),
        }
    )


def classify_threads(inputs: ThreadsInput, checkout: MaskedCheckout, agents: Agents) -> ThreadsRecord:
    classified: dict[str, Classified] = {}
    attribution = Attribution(agents.unanswered)
    for start in range(0, len(inputs.threads), _PER_CALL):
        threads = inputs.threads[start : start + _PER_CALL]
        batch = {f"T{n}": thread for n, thread in enumerate(threads, start + 1)}
        message = classifier_message(inputs, batch, checkout, agents.settings.batch_chars // 4)
        validator = threads_validator(list(batch), checkout)
        answered = agents.ask("classifier", message, validator, checkout, start)
        for entry in attribution.add("classifier", answered).threads:
            classified[batch[entry.finding_id].id] = with_checked_quote(entry, checkout)
    record = ThreadsRecord(
        format="threads/v1", head=checkout.head, threads=classified, **attribution.fields()
    )
    return validate(record.model_dump_json(), THREADS_RECORD_VALIDATOR)


def run_triage(
    review: ReviewRecord,
    agents: Agents,
    purpose: str = "",
    masker: Callable[[str], str] = mask,
    earlier: Sequence[Proposal] = (),
) -> TriageRecord:
    """Triage a review's findings. One that the agent decided in an `earlier` round keeps that decision."""
    answered, attribution = None, Attribution(agents.unanswered)
    if findings := undecided(review, earlier):
        with naming_step("triage"):
            message = triage_message(findings, masker(purpose))
            answered = agents.ask("triage", message, triage_validator(findings, masker))
        attribution.add("triage", answered)
    record = propose(review, answered, earlier).model_copy(update=attribution.fields())
    return validate(record.model_dump_json(), triage_record_validator(review))
