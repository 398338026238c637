"""Answers to commands, and the status comment on an issue."""

from collections.abc import Mapping

from jkz.acts import Act, Outcome
from jkz.gate.decision import RUN_AGAIN
from jkz.ledger import Ledger
from jkz.render.text import code, inline, short

HELP = """\
Write a command at the start of a line in a new comment on a pull request.

| Command | What it does | Who |
|---|---|---|
| `/jkz review` | Reviews the head commit anew, and this pull request's later pushes | write access |
| `/jkz approve [SHA]` | Approves the commit of the latest report, and its triage | write access |
| `/jkz triage approve` | Approves the triage alone, which creates its follow-up issues | write access |
| `/jkz triage ID fix\\|defer\\|accept` | Changes the decision on one finding | write access |
| `/jkz status` | Shows the gate's conditions | anyone |
| `/jkz help` | Shows this list | anyone |"""


def render_reply(act: Act, outcome: Outcome, ledger: Ledger) -> str:
    asked = code(" ".join(["/jkz", act.verb, *act.words])) if act.via == "comment" else "Approve button"
    answer = _progress(outcome, ledger) if act.verb == "review" and outcome.accepted else outcome.message
    return f"> {asked} from {code(act.login)}\n\n{answer}"


def render_status(statuses: Mapping[int, str]) -> str:
    return "\n".join(
        ["## jkz status", "", *(f"- #{pull}: {status}" for pull, status in sorted(statuses.items()))]
    )


def _progress(outcome: Outcome, ledger: Ledger) -> str:
    """The reply is edited as its round goes on, so that every request ends with an outcome."""
    round_ = next(round_ for round_ in ledger.rounds if round_.id == outcome.round_id)
    commit = f"`{short(round_.head)}`"
    if report := ledger.report(round_):
        return f"Reviewed {commit}: see the [report]({report.url})."
    if round_.state == "failed":
        return f"The review of {commit} failed. {inline(round_.error or '')}\n\n{RUN_AGAIN}"
    if round_.state == "superseded" or round_ is not ledger.rounds[-1]:
        return f"The review of {commit} was dropped for a newer one, or because the pull request closed."
    return f"Reviewing {commit}."
