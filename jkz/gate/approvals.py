"""Which approvals and overrides stand."""

from collections.abc import Callable

from jkz.acts import Act, Outcome
from jkz.config import GateConfig
from jkz.github.snapshot import Pull
from jkz.ledger import Ledger, Round
from jkz.markers import lapsed_marker


def merge_approvals(ledger: Ledger, round_: Round) -> list[Act]:
    return _standing(ledger, "approve", lambda outcome: outcome.round_id == round_.id)


def overrides(ledger: Ledger, pull: Pull) -> list[Act]:
    here = _standing(
        ledger, "override", lambda outcome: (outcome.head, outcome.base_ref) == (pull.head, pull.base_ref)
    )
    return [act for act in here if lapsed_marker(act.key) not in ledger.writes]


def may_approve(login: str, pull: Pull, ledger: Ledger, config: GateConfig) -> bool:
    """Whoever started a run stands behind its pull request as an author does."""
    authors = [pull.author or "", ledger.run.starter if ledger.run else ""]
    return config.self_approval or login.lower() not in map(str.lower, authors)


def _standing(ledger: Ledger, verb: str, applies: Callable[[Outcome], bool]) -> list[Act]:
    """Not one that was dismissed, or whose giver has asked for changes since."""
    standing: list[Act] = []
    for act, outcome in ledger.accepted(verb, "object"):
        if act.verb == "object":
            standing = [given for given in standing if given.login != act.login]
        elif act.verb == "override" and outcome.head is None:
            # `/jkz override off`.
            standing = []
        elif applies(outcome):
            standing.append(act)
    return standing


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
