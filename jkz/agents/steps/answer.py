"""The step that answers a question, or rules on a finding again after a reply in its thread."""

from jkz.agents.messages import answer_message
from jkz.core.validation import validate
from jkz.domain.jobs import AnswerInput
from jkz.domain.review.answers import (
    ANSWER_RECORD_VALIDATOR,
    AnswerRecord,
    answer_validator,
    checked_proofs,
    verdict_of,
)
from jkz.domain.review.record import Commits
from jkz.git.masked import MaskedCheckout
from jkz.llm.ask import Agents, Attribution


def run_answer(inputs: AnswerInput, checkout: MaskedCheckout, agents: Agents) -> AnswerRecord:
    rules_again = inputs.finding is not None and "WRONG" in inputs.stances
    message = answer_message(inputs, checkout, agents.settings.batch_chars // 4)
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
