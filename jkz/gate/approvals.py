"""Which approvals stand."""

from jkz.acts import Act
from jkz.ledger import Ledger, Round


def merge_approvals(ledger: Ledger, round_: Round) -> list[Act]:
    """One per person, unless it was dismissed or they have asked for changes since."""
    standing: dict[str, Act] = {}
    for act, outcome in ledger.accepted("approve", "object"):
        if act.verb == "object":
            standing.pop(act.login, None)
        elif outcome.round_id == round_.id:
            standing[act.login] = act
    return list(standing.values())


def triage_approver(ledger: Ledger, round_: Round) -> str | None:
    """Who approved the triage, by itself or with the merge, since a finding was last deferred."""
    merges = merge_approvals(ledger, round_)
    approver = None
    for act, outcome in ledger.accepted("approve", "triage"):
        if outcome.round_id != round_.id:
            continue
        choice = act.words[-1].lower() if act.verb == "triage" else None
        if choice == "defer":
            approver = None
        elif choice == "approve" or act in merges:
            approver = approver or act.login
    return approver
