"""Keeping a finished round's records up to date with what people have done since."""

from jkz.acts import finding_named
from jkz.gate.approvals import triage_approver
from jkz.ledger import Result
from jkz.reconcile.actions import Action, SaveResult
from jkz.reconcile.followups import filed_issues
from jkz.reconcile.view import View
from jkz.review.dismissals import Dismissal, dismiss
from jkz.triage.answers import Choice
from jkz.triage.decisions import Override, amend

CHOICES: dict[str, Choice] = {"fix": "FIX_NOW", "defer": "DEFER", "accept": "ACCEPT"}


def update_result(view: View) -> list[Action]:
    if not (view.round and (result := view.round.result)):
        return []
    dismissals = {
        finding_named(act): Dismissal(act.login, " ".join(act.words[1:]))
        for act, _ in view.ledger.accepted("dismiss")
    }
    overrides = {
        finding_named(act): Override(CHOICES[act.words[1].lower()], act.login)
        for act, _ in view.ledger.accepted("triage")
        if len(act.words) == 2
    }
    review = dismiss(result.review, dismissals)
    standing = [entry for entry in result.proposal.decisions if entry.finding_id not in dismissals]
    proposal = result.proposal.model_copy(update={"decisions": standing})
    triage = amend(proposal, review, overrides, filed_issues(view), triage_approver(view.ledger, view.round))
    updated = Result(review, proposal, triage)
    return [] if updated == result else [SaveResult(view.round.id, updated)]
