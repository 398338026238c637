"""A report's footer: who answered, and what that cost."""

from collections.abc import Iterator

from jkz.cost.calls import Spend, total
from jkz.render.cost import price
from jkz.render.text import code, folded, inline
from jkz.review.record import ReviewRecord
from jkz.triage.record import TriageRecord


def render_credits(review: ReviewRecord, triage: TriageRecord | None) -> Iterator[str]:
    lines, spends = [], []
    records: list[ReviewRecord | TriageRecord] = [review, triage] if triage else [review]
    for record in records:
        for role, model in record.models.items():
            line = f"- {inline(role.title())}: {code(model)}"
            if backend := record.backends.get(role):
                line += f" through {code(backend)}"
            if usage := record.usage.get(role):
                spends.append(spend := Spend.of(usage))
                cached = f" ({spend.cached_tokens:,} cached)" if spend.cached_tokens else ""
                line += f", {spend.input_tokens:,} tokens in{cached}, {spend.output_tokens:,} out"
                line += f", cost {price(spend)}"
            lines.append(line)
    if lines:
        yield folded("Models", "\n".join(lines))
    spent = total(spends)
    cost = f"{price(spent)}, for {spent.tokens:,} tokens" if lines else "nothing, since no model was asked"
    yield f"<sub>Cost of this report: {cost}.</sub>"
