"""Accepts or refuses each user action, adds it to the audit log, and replies to it."""

import re
from collections import defaultdict
from dataclasses import replace

from jkz.core.digests import digest_of
from jkz.core.text import listing
from jkz.domain.audit import AuditEntry, AuditKind
from jkz.domain.commands import approvals, runs
from jkz.domain.commands.table import COMMANDS, Access, CommandSpec
from jkz.domain.gate.approvals import left_to_dismiss, merge_approvals, overrides
from jkz.domain.gate.dismissals import dismissal_around
from jkz.domain.github import Pull
from jkz.domain.markers import REPLY_PREFIX
from jkz.domain.reconcile.comments import post_if_changed
from jkz.domain.reconcile.effects import Effect, SaveOutcome
from jkz.domain.reconcile.rounds import starts_round
from jkz.domain.reconcile.view import View
from jkz.domain.render.replies import job_progress, render_reply, render_uncounted
from jkz.domain.user_actions import (
    Outcome,
    RecordedAction,
    RefusalError,
    UserAction,
    finding_named,
    reason_given,
    withdrawal_key,
)

_FINDING_ID = re.compile(r"(?:C|M|MIN|S)[0-9]+")
_NEEDS = {
    "author": "This needs write access to the repository, unless jkz reviews your pull request here.",
    "write": "This needs write access to the repository.",
    "admin": "This needs admin access to the repository.",
}


def _audit_entry(view: View, action: UserAction, outcome: Outcome) -> AuditEntry | None:
    """Return the audit entry for a user action, if any. `view` does not contain the outcome yet."""
    pull = view.snapshot.pull
    if not (pull and outcome.accepted):
        return None

    def entry(kind: AuditKind, detail: str) -> AuditEntry:
        return AuditEntry.about(view.subject, action.key, kind, detail, pull.head, action.login)

    asked = ", awaiting the passphrase" if view.stored.token_secret else ""
    match action.verb:
        case "approve":
            when = ", before the report" if outcome.early else ""
            despite = f", despite {listing(outcome.despite)}" if outcome.despite else ""
            return entry("approval", f"by {action.via}{when}{despite}{asked}")
        case "override" if outcome.head is None:
            return entry("withdrawal", "took the overrides back")
        case "override":
            return entry("override", reason_given(action) + asked)
        case "dismiss" | "reopen":
            before, after = dismissal_around(view.stored, action, outcome)
            # A command that is repeated, or that arrives after a later one, changes nothing.
            if before == after:
                return None
            if action.verb == "dismiss":
                return entry("dismissal", " ".join(action.words))
            since = f", but {after.login} has dismissed it again: {reason_given(after)}" if after else ""
            return entry("reopening", " ".join(action.words) + since)
        case "object":
            approvals = merge_approvals(view.stored, view.round) if view.round else []
            if any(given.login == action.login for given in approvals + overrides(view.stored, pull)):
                return entry("withdrawal", "asked for changes")
        case "withdraw":
            for given in view.stored.actions:
                counted = given.action.verb == "approve" and given.outcome and given.outcome.accepted
                if counted and withdrawal_key(given.action.key) == action.key:
                    return entry("withdrawal", "their review was dismissed")
    return None


def needs_access(action: UserAction) -> bool:
    command = _command(action)
    return command is not None and command.access != "anyone" and action.via not in ("shell", "chat")


def has_to_wait(view: View, action: UserAction) -> bool:
    command = _command(action)
    return command is not None and command.waits(view, action)


def handle_user_action(view: View, recorded: RecordedAction) -> SaveOutcome:
    action = recorded.action
    try:
        action = _with_implied_finding(view, action)
        handled = _handle(view, replace(recorded, action=action))
    except RefusalError as refusal:
        handled = Outcome(
            accepted=False, message="" if _was_told(view, action, str(refusal)) else str(refusal)
        )
    if isinstance(handled, SaveOutcome):
        return handled
    handled = handled.model_copy(update={"tells": approvals.is_worth_telling(view, action)})
    completed = None if action is recorded.action else action
    return SaveOutcome(action.key, handled, entry=_audit_entry(view, action, handled), completed=completed)


def _was_told(view: View, action: UserAction, refusal: str) -> bool:
    """A remark is not a command, so its author gets each refusal only once."""
    return action.via == "remark" and any(
        each.action.login == action.login and each.outcome and each.outcome.message == refusal
        for each in view.stored.actions
    )


def _with_implied_finding(view: View, action: UserAction) -> UserAction:
    command, finding_id = _command(action), view.snapshot.finding_in(action.thread)
    if not (command and command.names_finding and finding_id):
        return action
    if action.words and _FINDING_ID.fullmatch(named := finding_named(action)):
        if named == finding_id:
            return action
        raise RefusalError(
            f"This is the thread of {finding_id}, so write that id first if you mean it. "
            f"For {named}, use its own thread or the conversation."
        )
    if action.verb == "triage" and [word.lower() for word in action.words] == ["approve"]:
        return action
    words = filter(None, [finding_id, " ".join(action.words)])
    return action.model_copy(update={"words": tuple(words)})


def _command(action: UserAction) -> CommandSpec | None:
    command = COMMANDS.get(action.verb)
    return command if command and (command.help or action.via != "comment") else None


def _handle(view: View, recorded: RecordedAction) -> SaveOutcome | Outcome:
    action, pull = recorded.action, view.snapshot.pull
    # Chat actions have their own handlers, so they can never reach one that opens a gate.
    if action.via == "chat":
        if pull:
            raise RefusalError("Nothing is done to a pull request from a chat.")
        return runs.handle_press(view, recorded)
    if (command := _command(action)) is None:
        raise RefusalError("There is no such command in this version of jkz. `/jkz help` lists the commands.")
    if (handle := command.on_pull if pull else command.on_issue) is None:
        refusal = f"This command works on {'issues' if pull else 'pull requests'} only."
    elif needs_access(action) and not _has_access(view, action.login, command.access):
        refusal = _NEEDS[command.access]
    elif pull and pull.state not in command.states and not _preceded_merge(action, pull):
        # An approval from the second of the merge may have caused it, and be read again after a restore.
        is_moot = action.verb == "approve" and action.at == pull.merged_at
        refusal = "" if is_moot else "This pull request is no longer open."
    else:
        return handle(view, recorded)
    # Someone who only made a remark did not ask to be told the rules.
    raise RefusalError("" if action.via == "remark" else refusal)


def _has_access(view: View, login: str, access: Access) -> bool:
    pull = view.snapshot.pull
    if access == "author" and pull and pull.author == login and (view.stored.rounds or starts_round(view)):
        return True
    return login in (view.admins if access == "admin" else view.writers)


def _preceded_merge(action: UserAction, pull: Pull) -> bool:
    """Whether a late action preceded the merge, and so helps decide if the merge was a bypass."""
    if pull.merged_at is None:
        return False
    # Within the second of the merge the order is unknown, so only actions that close the gate count.
    if action.may_close_gate:
        return action.at <= pull.merged_at
    return action.verb == "approve" and action.at < pull.merged_at


def reply_to_user_actions(view: View) -> list[Effect]:
    """Post one reply to each remark that has an answer, in the same place, and to whatever was refused."""
    replies = defaultdict(list)
    first_keys: dict[str, str] = {}
    worth_a_write = set()
    for recorded in view.stored.actions:
        action, outcome = recorded.action, recorded.outcome
        if outcome is None:
            continue
        if action.via in ("comment", "remark"):
            key = action.comment_id or first_keys.setdefault(action.remark_key, action.key)
        elif (action.via, action.verb) in (("button", "approve"), ("label", "move")) and not outcome.accepted:
            key = action.key
        else:
            continue
        if text := _reply_text(view, action, outcome):
            replies[marker := f"{REPLY_PREFIX}{key}"].append((action, text))
            if not approvals.is_plain_approval(view.stored, action, outcome):
                worth_a_write.add(marker)
    return [
        effect
        for marker, answers in replies.items()
        if marker in worth_a_write or view.stored.created(marker)
        for effect in post_if_changed(view, {marker: render_reply(answers)}, answers[0][0].thread)
    ]


def tell_approvers(view: View) -> list[Effect]:
    """Say why an approving review does not count, once for each person, commit and reason."""
    texts = {}
    for recorded in view.stored.actions:
        action, outcome = recorded.action, recorded.outcome
        if not (outcome and outcome.tells):
            continue
        if not outcome.accepted or left_to_dismiss(view.stored, action, outcome.despite):
            reason, may_count = _reply_text(view, action, outcome), outcome.accepted
        elif _was_overtaken(view, action, outcome):
            reason = "The commit has been reviewed again since. Approve again if you still mean it."
            may_count = False
        else:
            continue
        # Someone without write access is told only once, however often they approve.
        about = None if reason == _NEEDS["write"] else (action.sha, outcome.message, outcome.despite)
        if not view.stored.created(marker := f"uncounted:{digest_of(action.login, about)}"):
            texts[marker] = render_uncounted(action, reason, may_count)
    return post_if_changed(view, texts) if view.pull.state == "OPEN" else []


def _was_overtaken(view: View, approval: UserAction, outcome: Outcome) -> bool:
    """Whether a later round on the same commit has ended an approval that GitHub still shows."""
    if not (
        view.round and view.report and view.round.head == approval.sha and view.round.id != outcome.round_id
    ):
        return False
    approvers = {each.login for each in merge_approvals(view.stored, view.round)}
    return approval.login not in approvers and approvals.is_worth_telling(view, approval)


def _reply_text(view: View, action: UserAction, outcome: Outcome) -> str:
    """Word the reply for the current state. The comment is edited as the job progresses."""
    if job := view.stored.job(outcome.round_id):
        return job_progress(job, view.stored)
    command = COMMANDS.get(action.verb)
    return command.reply(view, action, outcome) if command and command.reply else outcome.message
