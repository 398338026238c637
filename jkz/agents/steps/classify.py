"""The steps that classify things: an issue's size, other bots' threads, and a review's findings."""

from collections.abc import Callable, Mapping, Sequence

from jkz.agents.messages import MAX_TEXT, finding_entry
from jkz.core.errors import ModelError
from jkz.core.masking import mask
from jkz.core.text import clip
from jkz.core.validation import OutputValidator, schema_of, validate
from jkz.domain.jobs import BotThread, JobInput, ThreadsInput
from jkz.domain.review.context import excerpts
from jkz.domain.review.record import Finding, ReviewRecord
from jkz.domain.review.triage import (
    Proposal,
    TriageRecord,
    propose,
    triage_record_validator,
    triage_validator,
    undecided,
)
from jkz.domain.sizing import Signals, Sizing, SizingAnswer, by_score, signals_of
from jkz.domain.threads import (
    THREADS_RECORD_VALIDATOR,
    Classified,
    ThreadsRecord,
    threads_validator,
    with_checked_quote,
)
from jkz.git.masked import MaskedCheckout
from jkz.llm.ask import Agents, Attribution, naming_step
from jkz.llm.sections import as_json, joined, untrusted

_MAX_THREAD = 4_000

_SIZING_VALIDATOR = OutputValidator(SizingAnswer, schema_of(SizingAnswer), lambda _: (), mask)
_THREADS_PER_CALL = 10


def size_issue(inputs: JobInput, agents: Agents, attribution: Attribution | None = None) -> Sizing:
    """A step that sizes an issue as part of its own work passes its `attribution`."""
    inputs = inputs.masked(mask)
    signals = signals_of(inputs.title, inputs.body, inputs.labels)
    attribution = attribution or Attribution(agents.unanswered)
    try:
        answered = agents.ask(
            "classifier", _sizing_message(inputs, signals), _SIZING_VALIDATOR, prompts=["sizing"]
        )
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
    for start in range(0, len(inputs.threads), _THREADS_PER_CALL):
        threads = inputs.threads[start : start + _THREADS_PER_CALL]
        batch = {f"T{n}": thread for n, thread in enumerate(threads, start + 1)}
        message = _threads_message(inputs, batch, checkout, agents.settings.batch_chars // 4)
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
            message = _triage_message(findings, masker(purpose))
            answered = agents.ask("triage", message, triage_validator(findings, masker))
        attribution.add("triage", answered)
    record = propose(review, answered, earlier).model_copy(update=attribution.fields())
    return validate(record.model_dump_json(), triage_record_validator(review))


def _sizing_message(inputs: JobInput, signals: Signals) -> str:
    return joined(
        untrusted("ISSUE", clip(f"{inputs.title}\n\n{inputs.body}", MAX_TEXT)),
        untrusted("SIGNALS", as_json(signals.model_dump())),
    )


def _threads_message(
    inputs: JobInput, threads: Mapping[str, BotThread], checkout: MaskedCheckout, room: int
) -> str:
    entries = [
        {"id": name, **thread.model_dump(exclude={"id"}), "body": clip(thread.body, _MAX_THREAD)}
        for name, thread in threads.items()
    ]
    places = [(thread.path, thread.line or 1) for thread in threads.values()]
    changes = [change for change in checkout.changes if change.path in dict(places)]
    return joined(
        untrusted("PULL REQUEST", clip(f"{inputs.title}\n\n{inputs.body}", MAX_TEXT)),
        untrusted("DIFF", "\n".join(f"--- {c.path}\n{clip(c.patch, room // len(changes))}" for c in changes)),
        untrusted("FILES OF THE THREADS", excerpts(places, checkout, room)),
        untrusted("THREADS", as_json(entries)),
    )


def _triage_message(findings: Sequence[Finding], purpose: str) -> str:
    entries = as_json([finding_entry(finding) for finding in findings])
    return joined(untrusted("PULL REQUEST", clip(purpose, MAX_TEXT)), untrusted("FINDINGS", entries))
