"""The commands `/jkz cost` and `/jkz budget`."""

from dataclasses import replace

from jkz.core.usage import dollars, parse_amount
from jkz.domain.audit import AuditEntry
from jkz.domain.config import Config
from jkz.domain.cost import Ceiling, Grant, own_ceiling, total
from jkz.domain.pipeline import Move
from jkz.domain.reconcile.effects import SaveOutcome
from jkz.domain.reconcile.rounds import repeat_round
from jkz.domain.reconcile.view import View
from jkz.domain.render.cost import price, render_bill
from jkz.domain.user_actions import Outcome, RecordedAction, RefusalError


def show_cost(view: View, _: RecordedAction) -> Outcome:
    ceiling = _ceiling(view, view.stored.grant)
    message = f"{render_bill(view.bill)}\n\nThe ceiling here is {_described(ceiling)}."
    if (run := view.stored.run) and run.pull:
        message += f" #{run.issue} and #{run.pull} have cost {price(view.spent)} together."
    return Outcome(accepted=True, message=message)


def raise_budget(view: View, recorded: RecordedAction) -> SaveOutcome:
    action, run, resumed = recorded.action, view.stored.run, None
    spend, old = total(line.spend for line in view.bill), _ceiling(view, view.stored.grant)
    in_the_way = old.reached(spend)
    parsed = parse_amount(" ".join(action.words), in_the_way[0] if in_the_way else "usd")
    if parsed is None:
        raise RefusalError("Write the new ceiling as in `/jkz budget $50` or `/jkz budget 10M tokens`.")
    unit, amount = parsed
    grant = view.stored.grant
    # The new amount replaces an earlier grant, even a higher one, so that a typo can be corrected.
    grant = replace(grant, usd=amount) if unit == "usd" else replace(grant, tokens=int(amount))
    new = _ceiling(view, grant)
    if new == old:
        raise RefusalError(f"That does not raise the ceiling, which is {_described(old)}.")
    message, change = f"The ceiling here is now {_described(new)}.", None
    pull, config, current = view.snapshot.pull, view.snapshot.config, view.round
    if still := new.reached(spend):
        message += f" That is not enough to go on: the work has used {still[1]}."
    elif current and current.stop == "day":
        message += " The work stopped at the ceiling for the day, which this does not raise."
    elif run and run.phase == "blocked" and run.halt and run.resume_to and run.halt.cause == "ceiling":
        if run.halt.number == view.snapshot.number:
            move = Move(phase=run.resume_to, at=view.now, reason="The ceiling was raised.", by=action.login)
            message, resumed = f"{message} The run goes on.", run.moved(move)
    elif current and current.stop and pull and pull.state == "OPEN" and isinstance(config, Config):
        message, change = f"{message} The review goes on.", repeat_round(view, config, current)
    entry = AuditEntry.about(view.subject, action.key, "budget", _described(new), None, action.login)
    return SaveOutcome(action.key, Outcome(accepted=True, message=message), change, entry, grant, resumed)


def _ceiling(view: View, grant: Grant) -> Ceiling:
    return own_ceiling(view.settings, view.snapshot.usable_config.budget, grant)


def _described(ceiling: Ceiling) -> str:
    tokens = f"{ceiling.unpriced_tokens:,} tokens"
    if ceiling.tokens == ceiling.unpriced_tokens:
        return f"{dollars(ceiling.usd)} and {tokens}"
    overall = f", and {ceiling.tokens:,} in all" if ceiling.tokens else ""
    return f"{dollars(ceiling.usd)}, or {tokens} where the price is unknown{overall}"
