"""Objections and deferrals. An approval prevails over one only if it is known to have come later."""

from jkz.acts import Act
from jkz.ledger import Ledger


def latest_reservation(ledger: Ledger) -> int:
    """Its time, or 0."""
    found = [act for act, _ in ledger.accepted("object", "triage") if act.verb == "object" or _defers(act)]
    return max((int(act.at) for act in found), default=0)


def follows_own_objections(ledger: Ledger, act: Act) -> bool:
    return all(_follows(act, each) for each, _ in ledger.accepted("object") if each.login == act.login)


def follows_deferrals(ledger: Ledger, act: Act, round_id: str) -> bool:
    triaged = [each for each, outcome in ledger.accepted("triage") if outcome.round_id == round_id]
    return all(_follows(act, each) for each in triaged if _defers(each))


def _defers(act: Act) -> bool:
    return act.verb == "triage" and act.words[-1].lower() == "defer"


def _follows(act: Act, reservation: Act) -> bool:
    # A press is dated by its delivery, which can be late.
    if act.after is not None:
        return int(reservation.at) <= act.after
    if int(act.at) != int(reservation.at):
        return act.at > reservation.at
    # GitHub's times are whole seconds. Within one, only ids of the same kind tell.
    if act.comment_id and reservation.comment_id:
        return (act.comment_id, act.key) > (reservation.comment_id, reservation.key)
    return act.via == reservation.via == "review" and _review_id(act) > _review_id(reservation)


def _review_id(act: Act) -> int:
    return int(act.key.removeprefix("review:"))
