"""What to make of each thing a person did."""

from jkz.acts import Act, Outcome, RecordedAct, RefusalError, finding_named
from jkz.config import Config
from jkz.config_file import ConfigError
from jkz.gate.decision import decide_gate
from jkz.github.snapshot import Pull
from jkz.reconcile import threads
from jkz.reconcile.actions import ChangeRound, SettleAct
from jkz.reconcile.approvals import approve, override
from jkz.reconcile.budgets import raise_budget, show_cost
from jkz.reconcile.entries import entry_for
from jkz.reconcile.followups import filed_issues
from jkz.reconcile.results import CHOICES
from jkz.reconcile.rounds import new_classification, new_round
from jkz.reconcile.seen import report_seen, round_seen
from jkz.reconcile.view import View
from jkz.render.check import render_gate
from jkz.render.replies import HELP
from jkz.render.text import code, inline
from jkz.review.history import History

_COMMANDS = (
    "help",
    "status",
    "review",
    "approve",
    "triage",
    "dismiss",
    "override",
    "threads",
    "cost",
    "budget",
)


def needs_write_access(act: Act) -> bool:
    return act.verb in (
        "review",
        "approve",
        "triage",
        "dismiss",
        "override",
        "budget",
        "threads",
        "rerun",
        "object",
    )


def settle(view: View, recorded: RecordedAct) -> SettleAct:
    act = recorded.act
    try:
        if act.verb in ("override", "budget") and act.login not in view.admins:
            raise RefusalError("This needs admin access to the repository.")
        if act.verb in ("cost", "budget"):
            return show_cost(view, act) if act.verb == "cost" else raise_budget(view, act)
        outcome, change = _settle(view, recorded)
    except RefusalError as refusal:
        outcome, change = Outcome(accepted=False, message=str(refusal)), None
    return SettleAct(recorded.act.key, outcome, change, entry_for(view, recorded.act, outcome))


def _settle(view: View, recorded: RecordedAct) -> tuple[Outcome, ChangeRound | None]:
    act, pull = recorded.act, view.snapshot.pull
    if act.via == "comment" and act.verb not in _COMMANDS:
        raise RefusalError("There is no such command in this version of jkz. `/jkz help` lists the commands.")
    if act.verb == "help":
        return Outcome(accepted=True, message=HELP), None
    if pull is None:
        raise RefusalError("This command works on pull requests only.")
    if needs_write_access(act) and act.login not in view.writers:
        raise RefusalError("This needs write access to the repository.")
    if act.verb in ("object", "withdraw"):
        return Outcome(accepted=True), None
    # Follow-ups are still worth filing after the merge.
    if act.verb == "triage" and pull.state != "CLOSED":
        return _triage(view, recorded), None
    if pull.state != "OPEN":
        raise RefusalError("This pull request is no longer open.")
    if act.verb == "status":
        status = render_gate(
            decide_gate(view.snapshot, pull, view.ledger), view.confirm_url, view.ledger.rivals
        )
        return Outcome(accepted=True, message=status), None
    if act.verb == "approve":
        return approve(view, pull, recorded), None
    if act.verb == "override":
        return override(view, pull, act), None
    if act.verb == "dismiss":
        return _dismiss(view, recorded), None
    config = view.snapshot.config
    if isinstance(config, ConfigError):
        raise RefusalError(f"The configuration is broken. {inline(str(config))}")
    return _threads(view, pull, config, act) if act.verb == "threads" else _review(view, pull, config, act)


def _threads(view: View, pull: Pull, config: Config, act: Act) -> tuple[Outcome, ChangeRound | None]:
    if not config.review.agents:
        raise RefusalError("Classifying takes a model, and `review.agents` is off.")
    if running := threads.running(view):
        return Outcome(accepted=True, round_id=running.id), None
    if not (waiting := threads.to_classify(view)):
        return Outcome(
            accepted=True, message="No open thread of another bot is waiting to be classified."
        ), None
    assignment = new_classification(view, pull, config, waiting, act.key)
    return Outcome(accepted=True, round_id=assignment.id), ChangeRound(supersede=None, start=assignment)


def _review(view: View, pull: Pull, config: Config, act: Act) -> tuple[Outcome, ChangeRound | None]:
    current = view.round
    failed = current is not None and current.state == "failed"
    if act.verb == "rerun":
        wanted = failed
    elif act.via == "label":
        wanted = current is None or failed
    else:
        # Said twice in one comment, it is asked once.
        wanted = current is None or not current.ask.startswith(f"comment:{act.comment_id}:")
    if not wanted:
        return Outcome(accepted=True, round_id=current.id if current else None), None
    # Only the command asks anew. Otherwise the steps that succeeded are used again.
    ask = act.key if act.via == "comment" else current.ask if current else ""
    change = new_round(view, pull, config, ask)
    return Outcome(accepted=True, round_id=change.start.id if change.start else None), change


def _triage(view: View, recorded: RecordedAct) -> Outcome:
    words = [word.lower() for word in recorded.act.words]
    if words != ["approve"] and not (len(words) == 2 and words[1] in CHOICES):
        raise RefusalError("Write `/jkz triage approve`, or `/jkz triage ID fix|defer|accept`.")
    round_, result = report_seen(view, recorded)
    if words == ["approve"]:
        return Outcome(
            accepted=True, message="Triage approved. The report shows its follow-ups.", round_id=round_.id
        )
    finding_id, choice = finding_named(recorded.act), words[1]
    finding = next((finding for finding in result.review.findings if finding.id == finding_id), None)
    if finding is None:
        raise RefusalError(f"The latest report has no open finding {code(finding_id)}.")
    if finding.blocking and choice != "fix":
        raise RefusalError(f"{finding_id} is {finding.severity}, so it must be fixed now.")
    if (issue := filed_issues(view).get(finding_id)) and choice != "defer":
        raise RefusalError(
            f"{finding_id} already has its follow-up, #{issue}. Close that if it is not wanted."
        )
    return Outcome(accepted=True, message=f"{finding_id} is set to {choice}.", round_id=round_.id)


def _dismiss(view: View, recorded: RecordedAct) -> Outcome:
    if len(recorded.act.words) < 2:
        raise RefusalError("Write `/jkz dismiss ID REASON`. The reason goes on the record.")
    finding_id = finding_named(recorded.act)
    # An id means the same in every round, so it does not matter that a newer one may be running.
    history = round_seen(view, recorded).history or History()
    if any(finding_named(act) == finding_id for act, _ in view.ledger.accepted("dismiss")):
        raise RefusalError(f"{finding_id} is already dismissed.")
    if all(finding.id != finding_id for finding in history.open):
        raise RefusalError(f"The latest report has no open finding {code(finding_id)}.")
    return Outcome(accepted=True, message=f"{finding_id} is dismissed for this pull request.")
