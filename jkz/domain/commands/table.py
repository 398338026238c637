"""The table of commands. Parsing, help, permissions and dispatch are all derived from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from jkz.domain.commands import answers, approvals, budgets, issue_triage, reviews, runs
from jkz.domain.commands.config import show_config
from jkz.domain.reconcile import change_requests, threads
from jkz.domain.reconcile.effects import SaveOutcome
from jkz.domain.reconcile.issue_run import status_of
from jkz.domain.reconcile.view import View
from jkz.domain.render.gate import render_gate
from jkz.domain.render.replies import review_progress
from jkz.domain.user_actions import Outcome, RecordedAction, UserAction

# A handler accepts a command by returning, and refuses it by raising `RefusalError`.
Handler = Callable[[View, RecordedAction], SaveOutcome | Outcome]
# "author" is write access, or having opened a pull request that jkz reviews.
Access = Literal["anyone", "author", "write", "admin"]
# What a handler needs besides the snapshot: the bill, other checks on the head commit, or the permissions of
# those who labelled the issue or wrote the text that a model would act on.
Extra = Literal["bill", "ci", "labellers", "authors"]
_ANY_STATE = ("OPEN", "CLOSED", "MERGED")
_WHO = {
    "anyone": "Anyone",
    "author": "Maintainers, and a pull request's author",
    "write": "Maintainers",
    "admin": "Admins",
}


@dataclass(frozen=True)
class CommandSpec:
    access: Access
    # For `/jkz help` and the manual: each form of the arguments, and what it does. Empty if it is not typed.
    help: Mapping[str, str] = field(default_factory=dict)
    on_pull: Handler | None = None
    on_issue: Handler | None = None
    # The pull request states in which the command works.
    states: tuple[str, ...] = ("OPEN",)
    # How the rest of the line is read:
    #   shas: commit ids only. Anything else is dropped, because it could be the passphrase.
    #   words: separate words.
    #   reason: one word, and then the rest of the line as it was typed.
    #   text: the rest of the comment.
    arguments: Literal["shas", "words", "reason", "text"] = "shas"
    # Whether the first argument is a finding's id, which can be left out in that finding's thread.
    names_finding: bool = False
    reads: tuple[Extra, ...] = ()
    # Whether the action cannot be judged yet. It is tried again in each reconcile.
    waits: Callable[[View, UserAction], bool] = lambda _, __: False
    # Rewrites the reply on each reconcile, for a command whose result comes later. Empty means no reply.
    reply: Callable[[View, UserAction, Outcome], str] | None = None


def _help(_: View, __: RecordedAction) -> Outcome:
    return Outcome(accepted=True, message=help_text())


def _gate_status(view: View, _: RecordedAction) -> Outcome:
    message = render_gate(view.gate, view.confirm_url, view.stored.blocking_pulls)
    if run := view.stored.run:
        message += f"\n\nThe run of #{run.issue} is in `{run.phase}`."
    return Outcome(accepted=True, message=message)


def _run_status(view: View, _: RecordedAction) -> Outcome:
    known = view.stored.run or view.stored.links
    return Outcome(accepted=True, message=status_of(view) if known else runs.NO_RUN)


def _accept(_: View, __: RecordedAction) -> Outcome:
    return Outcome(accepted=True)


def _review_reply(view: View, _: UserAction, outcome: Outcome) -> str:
    return review_progress(outcome, view.stored) if outcome.round_id else outcome.message


def _approval_reply(view: View, action: UserAction, outcome: Outcome) -> str:
    return approvals.reply_to_approval(view.stored, action, outcome)


COMMANDS = {
    "review": CommandSpec(
        "write",
        {"": "Reviews the whole change anew, and later pushes too"},
        on_pull=reviews.request_review,
        reply=_review_reply,
    ),
    "approve": CommandSpec(
        "write",
        {"[SHA]": "Approves the reviewed commit and its triage, or an issue's plan or diff"},
        on_pull=approvals.approve,
        on_issue=approvals.approve_on_issue,
        waits=approvals.awaits_report,
        reply=_approval_reply,
    ),
    "triage": CommandSpec(
        "write",
        {
            "approve": "Approves only a pull request's triage, which files its follow-up issues",
            "ID fix|defer|accept": "Changes the decision on one finding",
            "": "Reports an issue's type, size, likely code, duplicates and gaps",
        },
        on_pull=reviews.triage,
        on_issue=issue_triage.request_triage,
        reads=("labellers",),
        reply=issue_triage.progress,
        # Follow-ups are still worth filing after the merge.
        states=("OPEN", "MERGED"),
        arguments="words",
        names_finding=True,
    ),
    "dismiss": CommandSpec(
        "write",
        {"ID REASON": "Clears a finding, and records why"},
        on_pull=reviews.dismiss,
        arguments="reason",
        names_finding=True,
    ),
    "reopen": CommandSpec(
        "write",
        {"ID [REASON]": "Brings back a dismissed or withdrawn finding"},
        on_pull=reviews.reopen,
        # A wrong dismissal may come to light after the merge, and its lesson has to go then too.
        states=_ANY_STATE,
        arguments="reason",
        names_finding=True,
    ),
    "override": CommandSpec(
        "admin",
        {"SHA REASON": "Opens the gate for that commit in an emergency", "off": "Takes the override back"},
        on_pull=approvals.override,
        arguments="reason",
        reply=_approval_reply,
    ),
    "threads": CommandSpec(
        "write",
        {"": "Answers other bots' threads, and resolves those that need no fix"},
        on_pull=reviews.request_threads,
        reply=threads.progress,
    ),
    "qa": CommandSpec(
        "write",
        {"": "Runs QA, and requires it from then on"},
        on_pull=reviews.request_qa,
        reply=_review_reply,
    ),
    "fix": CommandSpec(
        "write",
        {
            "": "Fixes the findings marked to fix now, failed checks and other bots' valid threads",
            "TEXT": "Makes the change that you describe. In a thread, the text is optional",
        },
        on_pull=reviews.request_fix,
        arguments="text",
        reads=("ci", "authors"),
        reply=change_requests.progress,
    ),
    "ask": CommandSpec(
        "author",
        {"QUESTION": "Answers from the code, as mentioning the App does"},
        on_pull=answers.ask,
        on_issue=answers.ask,
        states=_ANY_STATE,
        arguments="text",
        reply=answers.progress,
    ),
    "approve diff": CommandSpec(
        "write",
        {"[ID]": "Pushes the waiting diff, but approves no merge"},
        on_pull=approvals.approve_diff,
        on_issue=approvals.approve_diff,
        states=_ANY_STATE,
    ),
    "reject": CommandSpec(
        "write",
        {"[REASON]": "Turns the waiting diff down"},
        on_pull=approvals.reject_diff,
        on_issue=approvals.reject_diff,
        states=_ANY_STATE,
        arguments="text",
    ),
    "plan": CommandSpec(
        "write",
        {"[FEEDBACK]": "Revises an issue's plan"},
        on_issue=runs.revise_plan,
        arguments="text",
    ),
    "classify": CommandSpec(
        "write",
        {"": "Sets an issue's `complexity:*` label"},
        on_issue=runs.classify,
        reads=("labellers", "authors"),
    ),
    "stop": CommandSpec("write", {"": "Stops a run"}, runs.stop, runs.stop, _ANY_STATE),
    "resume": CommandSpec(
        "write",
        {"": "Continues a stopped or blocked run"},
        on_pull=runs.resume,
        on_issue=runs.resume,
        states=_ANY_STATE,
        reads=("ci", "labellers", "authors"),
    ),
    "budget": CommandSpec(
        "admin",
        {"AMOUNT": "Raises the spending ceiling here, in dollars or `tokens`, and resumes"},
        on_pull=budgets.raise_budget,
        on_issue=budgets.raise_budget,
        states=_ANY_STATE,
        arguments="words",
        reads=("bill",),
    ),
    "config": CommandSpec(
        "write",
        {"": "Shows the configuration in effect, and each key's source"},
        on_pull=show_config,
        on_issue=show_config,
        states=_ANY_STATE,
    ),
    "cost": CommandSpec(
        "anyone",
        {"": "Shows what the models have cost here"},
        on_pull=budgets.show_cost,
        on_issue=budgets.show_cost,
        states=_ANY_STATE,
        reads=("bill",),
    ),
    "status": CommandSpec(
        "anyone", {"": "Shows the gate's conditions, or an issue's run"}, _gate_status, _run_status
    ),
    "help": CommandSpec("anyone", {"": "Lists the commands"}, _help, _help, _ANY_STATE),
    # The rest cannot be typed. They come from a remark, a label, a button or a review.
    "mention": CommandSpec(
        "author",
        on_pull=answers.answer_mention,
        on_issue=answers.answer_mention,
        states=_ANY_STATE,
        waits=answers.awaits_round,
        reply=answers.progress,
    ),
    "reply": CommandSpec(
        "author", on_pull=answers.answer_reply, waits=answers.awaits_round, reply=answers.progress
    ),
    "change": CommandSpec(
        "write", on_pull=reviews.request_change, reads=("ci", "authors"), reply=change_requests.progress
    ),
    "move": CommandSpec("write", on_issue=runs.move_by_label, reads=("labellers", "authors")),
    "rerun": CommandSpec("write", on_pull=reviews.request_review),
    "object": CommandSpec("write", on_pull=_accept, on_issue=_accept, states=("OPEN", "CLOSED")),
    "withdraw": CommandSpec("anyone", on_pull=_accept, on_issue=_accept, states=_ANY_STATE),
    "text": CommandSpec("anyone", on_pull=_accept, on_issue=_accept, states=_ANY_STATE),
    # This comes only from a chat, which has its own handlers.
    "start": CommandSpec("write", reads=("labellers", "authors")),
}


def reads(action: UserAction, extra: Extra) -> bool:
    return action.verb in COMMANDS and extra in COMMANDS[action.verb].reads


def help_rows(name: str) -> list[tuple[str, str, str]]:
    """Return each form of the command as Markdown table cells: its usage, what it does and who may use it."""
    command = COMMANDS[name]
    return [
        (
            "`" + f"/jkz {name} {arguments}".rstrip().replace("|", "\\|") + "`",
            description,
            _WHO[command.access],
        )
        for arguments, description in command.help.items()
    ]


def help_text() -> str:
    return "\n".join(
        [
            "Write a command at the start of a line in a new comment, a thread or a review's summary. "
            "Maintainers are those with write access.\n",
            "| Command | What it does | Who |",
            "|---|---|---|",
            *(f"| {' | '.join(row)} |" for name in COMMANDS for row in help_rows(name)),
        ]
    )
