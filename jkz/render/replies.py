"""Answers to commands, and the status comment on an issue."""

from collections.abc import Mapping, Sequence

from jkz.acts import Act, Outcome
from jkz.gate.decision import way_on
from jkz.ledger import Ledger
from jkz.render.text import clip, code, counted, inline, short, too_long

_MAX_PULLS = 100
HELP = """\
Write a command at the start of a line in a new comment on a pull request.

| Command | What it does | Who |
|---|---|---|
| `/jkz review` | Reviews the head commit anew, and this pull request's later pushes | write access |
| `/jkz approve [SHA]` | Approves the commit of the latest report, and its triage | write access |
| `/jkz triage approve` | Approves the triage alone, which creates its follow-up issues | write access |
| `/jkz triage ID fix\\|defer\\|accept` | Changes the decision on one finding | write access |
| `/jkz dismiss ID REASON` | Clears a finding for this pull request, on the record | write access |
| `/jkz override SHA REASON` | Opens the gate for that commit in an emergency, on the record | admin |
| `/jkz threads` | Checks other bots' threads, replies, and resolves those that need no fix | write access |
| `/jkz budget AMOUNT` | Raises the spending ceiling here, in dollars or `tokens`, and resumes | admin |
| `/jkz cost` | Shows what the models have cost here | anyone |
| `/jkz status` | Shows the gate's conditions | anyone |
| `/jkz help` | Shows this list | anyone |"""


def render_reply(answers: Sequence[tuple[Act, str]]) -> str:
    """Equal answers to one comment are given once."""
    parts = list(
        dict.fromkeys(f"> {_asked(act)} from {code(act.login)}\n\n{answer}" for act, answer in answers)
    )
    shown = len(parts)
    while too_long("\n\n".join(parts[:shown])):
        shown -= 1
    omitted = [f"{counted(len(parts) - shown, 'more answer')} omitted."] if shown < len(parts) else []
    return "\n\n".join([*parts[:shown], *omitted])


def render_status(statuses: Mapping[int, str]) -> str:
    latest = sorted(statuses.items())[-_MAX_PULLS:]
    return "\n".join(["## jkz status", "", *(f"- #{pull}: {status}" for pull, status in latest)])


def review_progress(outcome: Outcome, ledger: Ledger) -> str:
    """The reply is edited as its round goes on, so that every request ends with an outcome."""
    round_ = next(round_ for round_ in ledger.rounds if round_.id == outcome.round_id)
    commit = f"`{short(round_.head)}`"
    if report := ledger.report(round_):
        return f"Reviewed {commit}: see the [report]({report.url})."
    if round_.state == "failed":
        return f"The review of {commit} failed. {inline(round_.error or '')}\n\n{way_on(round_)}"
    if round_.state == "superseded" or round_ is not ledger.rounds[-1]:
        return f"The review of {commit} was dropped for a newer one, or because the pull request closed."
    return f"Reviewing {commit}."


def _asked(act: Act) -> str:
    return (
        code(clip(" ".join(["/jkz", act.verb, *act.words]), 120))
        if act.via == "comment"
        else "Approve button"
    )
