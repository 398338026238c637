"""Prices and bills, and the footer that says which models answered and at what cost."""

from collections.abc import Iterable, Iterator, Sequence

from jkz.core.roles import ROLES
from jkz.core.text import code, folded, inline
from jkz.core.usage import dollars
from jkz.domain.cost import BillLine, Spend, total
from jkz.domain.plan.record import PlanRecord
from jkz.domain.review.record import ReviewRecord
from jkz.domain.review.triage import TriageRecord
from jkz.domain.sizing import Sizing

HEADINGS = ("Phase", "Role", "Round", "Calls", "Tokens in", "Cached", "Tokens out", "Time", "Cost")
_MAX_LINES = 200
_Record = ReviewRecord | TriageRecord | PlanRecord | Sizing


def price(spend: Spend) -> str:
    if not spend.unpriced_tokens:
        return dollars(spend.usd)
    return f"{dollars(spend.usd)} + unknown" if spend.usd else "unknown"


def bill_rows(lines: Sequence[BillLine]) -> list[tuple[str, ...]]:
    """Return rows for the latest lines, one row for all earlier lines, and the total."""
    rows = [(line.phase, line.role, str(line.round or ""), *_figures(line.spend)) for line in lines]
    if earlier := lines[:-_MAX_LINES]:
        rows[:-_MAX_LINES] = [("Earlier", "", "", *_figures(total(line.spend for line in earlier)))]
    return [*rows, ("Total", "", "", *_figures(total(line.spend for line in lines)))]


def render_bill(lines: Sequence[BillLine]) -> str:
    """Render the bill as a table. No cell needs escaping, since all text is jkz's own."""
    if not lines:
        return "No model call is on record for this."
    rule = ("---", "---", *["--:"] * (len(HEADINGS) - 2))
    return "\n".join(f"| {' | '.join(row)} |" for row in (HEADINGS, rule, *bill_rows(lines)))


def _figures(spend: Spend) -> tuple[str, ...]:
    lost = [
        f"{count} {what}" for count, what in ((spend.rejected, "rejected"), (spend.failed, "failed")) if count
    ]
    calls = f"{spend.calls:,}" + (f" ({', '.join(lost)})" if lost else "")
    tokens = (f"{count:,}" for count in (spend.input_tokens, spend.cached_tokens, spend.output_tokens))
    return calls, *tokens, f"{spend.seconds:,.0f} s", price(spend)


def render_attribution(records: Iterable[_Record], what: str) -> Iterator[str]:
    """Yield the footer that says which model answered for each role, and what it cost."""
    lines, spends = [], []
    for record in records:
        # A role that gave no usable answer has a cost, but no model.
        for role in {**record.models, **record.usage}:
            model = record.models.get(role)
            line = f"- {inline(role.title())}: {code(model) if model else 'no usable answer'}"
            if backend := record.backends.get(role):
                line += f" through {code(backend)}"
            if usage := record.usage.get(role):
                spends.append(spend := Spend.of(usage))
                cached = f" ({spend.cached_tokens:,} cached)" if spend.cached_tokens else ""
                line += f", {spend.input_tokens:,} tokens in{cached}, {spend.output_tokens:,} out"
                line += f", cost {price(spend)}"
            lines.append(f"{line}. It {ROLES[role].purpose}." if role in ROLES else line)
    if lines:
        yield folded("Models", "\n".join(lines))
    spent = total(spends)
    cost = f"{price(spent)}, for {spent.tokens:,} tokens" if lines else "nothing, since no model was asked"
    yield f"<sub>Cost of this {what}: {cost}.</sub>"
