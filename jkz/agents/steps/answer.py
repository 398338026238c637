"""The step that answers a question, or rules on a finding again after a reply in its thread."""

from jkz.agents.messages import (
    MAX_TEXT,
    file_listing,
    finding_entry,
    finding_line,
    guidance_for,
    remark_entry,
    remarks_text,
)
from jkz.core.text import clip
from jkz.core.validation import validate
from jkz.domain.jobs import AnswerInput
from jkz.domain.review.answers import (
    ANSWER_RECORD_VALIDATOR,
    AnswerRecord,
    answer_validator,
    checked_proofs,
    verdict_of,
)
from jkz.domain.review.context import excerpts
from jkz.domain.review.coverage import changes_as_shown
from jkz.domain.review.record import Commits
from jkz.git.masked import MaskedCheckout
from jkz.llm.ask import Agents, Attribution
from jkz.llm.sections import as_json, joined, listed, section, untrusted


def run_answer(inputs: AnswerInput, checkout: MaskedCheckout, agents: Agents) -> AnswerRecord:
    rules_again = inputs.finding is not None and "WRONG" in inputs.stances
    message = _message(inputs, checkout, agents.settings.batch_chars // 4)
    prompts = ["answer-reply" if rules_again else "answer-question", "answer"]
    answered = agents.ask(
        "inspector", message, answer_validator(inputs.stances, checkout), checkout, prompts=prompts
    )
    attribution = Attribution(agents.unanswered)
    answer = attribution.add("inspector", answered)
    proofs = checked_proofs(answer, checkout)
    is_gone = bool(proofs) and proofs[0].side == "base"
    kept_because = inputs.kept_because or ("The quoted code is not in this commit." if is_gone else None)
    record = AnswerRecord(
        format="answer/v1",
        commits=Commits(base=checkout.base, head=checkout.head),
        login=inputs.remark.login,
        by_writers=not any(remark.by_outsider for remark in (*inputs.discussion, inputs.remark)),
        finding_id=inputs.finding.id if inputs.finding and rules_again else None,
        verdict=verdict_of(answer.stance, proofs, kept_because),
        text=answer.text,
        proofs=proofs,
        kept_because=kept_because,
        **attribution.fields(),
    )
    return validate(record.model_dump_json(), ANSWER_RECORD_VALIDATOR)


def _message(inputs: AnswerInput, checkout: MaskedCheckout, room: int) -> str:
    mask, remark, finding = checkout.mask, inputs.remark, inputs.finding
    guidance = guidance_for(inputs, checkout)
    places = [(remark.path, remark.line or 1)] if remark.path else []
    if finding and finding.location:
        places.append((finding.location.path, finding.location.line))
    paths = {path for path, _ in places}
    changes = changes_as_shown(checkout, guidance.ignored)
    # The files that the remark is about come first, since the diff is cut at its end.
    patches = (f"--- {c.path}\n{c.patch}" for c in sorted(changes, key=lambda c: c.path not in paths))
    return joined(
        section(
            "REPOSITORY INSTRUCTIONS", mask("\n\n".join([*guidance.general, *guidance.for_paths(paths)]))
        ),
        untrusted(
            "ISSUE" if inputs.on_issue else "PULL REQUEST",
            clip(mask(f"{inputs.title}\n\n{inputs.body}"), MAX_TEXT),
        ),
        untrusted("FILES", file_listing(checkout) if inputs.on_issue else ""),
        untrusted("DIFF", clip("\n".join(patches), room)),
        untrusted("OPEN FINDINGS", listed([finding_line(each) for each in inputs.history.open])),
        untrusted("FILES OF THE THREAD", excerpts(places, checkout, room)),
        untrusted("FINDING", as_json(finding_entry(finding)) if finding else ""),
        untrusted("DISCUSSION", remarks_text(inputs.discussion, mask)),
        untrusted("REMARK TO ANSWER", as_json(remark_entry(remark, mask, MAX_TEXT))),
    )
