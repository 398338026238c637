"""The commands that approve a merge, override the gate, or answer a waiting diff."""

import math

from jkz.core.text import code, listing, short
from jkz.domain.commands.runs import approve_plan
from jkz.domain.commands.seen import came_after, report_seen
from jkz.domain.gate.approvals import (
    cleared_since,
    follows_own_objections,
    follows_reopenings,
    left_to_dismiss,
    may_approve,
    ties_with_own_objection,
    vetoes,
)
from jkz.domain.gate.check_run import GATE_CHECK
from jkz.domain.gate.decision import REVIEWED, TESTED, check_name, needs_qa
from jkz.domain.jobs import WorkJob
from jkz.domain.reconcile.effects import SaveOutcome
from jkz.domain.reconcile.held_diffs import ROLE_NAMES, diff_comments, post_diff
from jkz.domain.reconcile.rounds import starts_round
from jkz.domain.reconcile.view import View
from jkz.domain.review.record import ReviewRecord
from jkz.domain.stored_state import StoredState
from jkz.domain.user_actions import SHA, Outcome, RecordedAction, RefusalError, UserAction, withdrawal_key

_OBJECTION_MAY_BE_LATER = {
    "approve": "Your request for changes may have come after this. "
    "To approve, comment `/jkz approve`, or press Approve on the newest check.",
    "override": "Your request for changes may have come after this. If you still mean it, say it again.",
}


def approve(view: View, recorded: RecordedAction) -> Outcome:
    action, pull = recorded.action, view.pull
    refuse_ambiguous_approval(view, action)
    named = action.words[0].lower() if action.words else None
    if len(action.words) > 1 or (named and not SHA.fullmatch(named)):
        how = "Write `/jkz approve`, alone or with at least seven characters of the commit's SHA."
        if view.stored.token_secret:
            how += " A passphrase is never read from a comment. If you wrote it here, change it now."
        raise RefusalError(how)
    if not may_approve(action.login, pull, view.stored, view.snapshot.usable_config.gate):
        raise RefusalError(
            "`gate.self_approval` is off, so neither the author nor whoever started its run can approve."
        )
    if action.via == "review":
        _refuse_untimely_review(view, recorded)
    early = _is_early(view, recorded)
    round_, result = (view.round, view.result) if early else report_seen(view, recorded)
    assert round_ and result, "an early approval is handled once its round is reported"
    names_other_commit = named and not round_.head.startswith(named)
    if names_other_commit or (action.via != "comment" and action.sha != round_.head):
        raise RefusalError(f"That is not the commit of the latest report, which is `{short(round_.head)}`.")
    despite = _blocking_when_given(view, recorded, result.review)
    if needs_qa(view.snapshot, view.stored) and not round_.qa:
        raise RefusalError("QA comes first. Read its report when it is there, then do this again.")
    if not follows_own_objections(view.stored, action):
        raise RefusalError(_OBJECTION_MAY_BE_LATER[action.verb])
    if not follows_reopenings(view.stored, action):
        raise RefusalError(
            "A blocking finding was reopened as or after this was given. Approve again if you still mean it."
        )
    pending = _needs_passphrase(view, "approval")
    message = pending or f"Approved `{short(round_.head)}`."
    return Outcome(
        accepted=True, message=message, round_id=round_.id, early=early, despite=despite, plain=not pending
    )


def awaits_report(view: View, action: UserAction) -> bool:
    """Whether this is an approving review of a commit that jkz is still reviewing."""
    pull = view.snapshot.pull
    if not (pull and pull.state == "OPEN" and _came_during_review(view, action)):
        return False
    unmet = next((condition for condition in view.gate.conditions if condition.obstacle), None)
    if unmet is None or unmet.obstacle is None:
        return False
    # A review that failed is run again. QA is awaited only if it starts by itself.
    return unmet.name == REVIEWED or (unmet.name == TESTED and unmet.obstacle.conclusion is None)


def _is_early(view: View, recorded: RecordedAction) -> bool:
    """Whether this is an approving review of the reported commit, from before the report."""
    is_before = view.result and view.report and not came_after(recorded, view.report)
    return bool(is_before) and _came_during_review(view, recorded.action)


def _came_during_review(view: View, action: UserAction) -> bool:
    """Go by the time too: after a force push, GitHub can give an older review the new commit's SHA."""
    pull, began = view.pull, math.inf
    for round_ in reversed(view.stored.rounds):
        if round_.state == "superseded" or not pull.is_at(round_.head, round_.base_ref, round_.base_sha):
            break
        began = round_.created_at
    return (action.via, action.sha) == ("review", pull.head) and action.at > max(
        began, pull.retargeted_at or 0
    )


def _refuse_untimely_review(view: View, recorded: RecordedAction) -> None:
    action, head = recorded.action, short(view.pull.head)
    if action.sha != view.pull.head:
        raise RefusalError(f"That is not the commit of the latest push, which is `{head}`. Approve that one.")
    if view.round is None and not starts_round(view):
        raise RefusalError(f"jkz has not reviewed `{head}`. `/jkz review` starts that. Then approve again.")
    if not (came_after(recorded, view.report) or _came_during_review(view, action)):
        raise RefusalError(
            f"It came before jkz began this review of `{head}`. Read the report, then approve again."
        )


def _blocking_when_given(view: View, recorded: RecordedAction, review: ReviewRecord) -> tuple[str, ...]:
    """Return the findings that the approver has to dismiss. Refuse the approval if that cannot help."""
    action, stored, commit = recorded.action, view.stored, short(review.commits.head)
    still_open = [finding.id for finding in review.blocking]
    showing = [each for each in stored.rounds if came_after(recorded, stored.report(each))][-1:]
    # An earlier report of the same commit may have been showing, with findings that a model has closed since.
    shown = [
        finding.id
        for each in showing
        if each.head == review.commits.head and each.result
        for finding in each.result.review.blocking
    ]
    despite = tuple(dict.fromkeys([*still_open, *cleared_since(stored, action, review), *shown]))
    if still_open and stored.token_secret:
        raise RefusalError(f"`{commit}` has blocking findings, so it cannot be approved.")
    if gone := [each for each in left_to_dismiss(stored, action, despite) if each not in still_open]:
        raise RefusalError(
            f"{listing(gone)} still blocked `{commit}` when this was given, or in that same second. "
            "Read the report as it is now, then approve again."
        )
    return despite


def is_worth_telling(view: View, action: UserAction) -> bool:
    """Whether the author of an approving review that does not count is waiting for it to open a gate."""
    pull = view.snapshot.pull
    if not (pull and (action.via, action.verb, pull.state) == ("review", "approve", "OPEN")):
        return False
    changed_mind = any(
        each.action.key == withdrawal_key(action.key)
        or ((each.action.verb, each.action.login) == ("object", action.login) and each.action.at > action.at)
        for each in view.stored.actions
    )
    is_gated = check_name(view.snapshot, pull) == GATE_CHECK
    return is_gated and action.at >= int(view.installed_at) and not changed_mind


def override(view: View, recorded: RecordedAction) -> Outcome:
    action, pull = recorded.action, view.pull
    if action.ends_override:
        return Outcome(accepted=True, message="No override holds here any longer.")
    if len(action.words) < 2 or not SHA.fullmatch(named := action.words[0].lower().rstrip(":,")):
        raise RefusalError(
            "Write `/jkz override SHA REASON`, with at least seven characters of the head commit's SHA. "
            "The reason goes on the record."
        )
    if not pull.head.startswith(named):
        raise RefusalError(f"That is not the head commit, which is `{short(pull.head)}`.")
    # Someone could craft a commit whose SHA starts with the same seven characters.
    earlier = {round_.head for round_ in view.stored.rounds} | {sha for sha, _ in view.stored.claims}
    if any(sha != pull.head and sha.startswith(named) for sha in earlier):
        raise RefusalError("An earlier commit of this pull request starts the same way. Write the whole SHA.")
    if pull.retargeted_at is not None and pull.retargeted_at >= action.at:
        raise RefusalError(
            "The base branch changed as or after this was written. If you still mean it, say it again."
        )
    if not follows_own_objections(view.stored, action):
        raise RefusalError(_OBJECTION_MAY_BE_LATER[action.verb])
    message = _needs_passphrase(view, "override") or (
        f"The gate is overridden for `{short(pull.head)}`. A new commit or another base closes it again."
    )
    return Outcome(
        accepted=True, message=message, head=pull.head, base_ref=pull.base_ref, base_sha=pull.base_sha
    )


def reply_to_approval(stored: StoredState, action: UserAction, outcome: Outcome) -> str:
    return _reply_with_obstacle(stored, action, outcome) or outcome.message


def is_plain_approval(stored: StoredState, action: UserAction, outcome: Outcome) -> bool:
    """Whether the reply would say no more than the check does, which names those who have approved."""
    return outcome.plain and _reply_with_obstacle(stored, action, outcome) is None


def _reply_with_obstacle(stored: StoredState, action: UserAction, outcome: Outcome) -> str | None:
    """Say what stands in the way of an approval or override, such as an objection that arrived after it."""
    if not (outcome.round_id or outcome.head):
        return None
    if ties_with_own_objection(stored, action):
        return _OBJECTION_MAY_BE_LATER[action.verb]
    if left := left_to_dismiss(stored, action, outcome.despite):
        return (
            f"It was given while {listing(left)} blocked the merge, so it does not count. It will if you "
            "dismiss each yourself, with `/jkz dismiss ID REASON`. After a fix, a withdrawal or anyone "
            "else's dismissal, approve again."
        )
    holding = [code(veto.login) for veto in vetoes(stored) if veto.at <= action.at]
    if action.verb == "approve" and holding:
        return f"{outcome.message} The request for changes by {', '.join(holding)} still holds the gate."
    return None


def _needs_passphrase(view: View, kind: str) -> str | None:
    if view.stored.token_secret is None:
        return None
    return (
        f"The {kind} of `{short(view.pull.head)}` is recorded. It counts once it is confirmed with the "
        "passphrase, on the page that the check links to or with `jkz gate approve`."
    )


def approve_on_issue(view: View, recorded: RecordedAction) -> SaveOutcome | Outcome:
    """`/jkz approve` is for the diff while one waits, and otherwise for the plan."""
    return approve_diff(view, recorded) if view.stored.held_job else approve_plan(view, recorded)


def refuse_ambiguous_approval(view: View, action: UserAction) -> None:
    """While a diff waits on a pull request, a comment approves the merge only if it names the head commit."""
    job, pull = view.stored.held_job, view.pull
    names_head = any(pull.head.startswith(word.lower()) for word in action.words)
    if job and job.held and action.via == "comment" and not names_head:
        raise RefusalError(
            f"A diff is waiting here. `/jkz approve diff {short(job.held.commit or '')}` has it pushed. "
            f"`/jkz approve {short(pull.head)}` approves merging the pull request without that diff."
        )


def approve_diff(view: View, recorded: RecordedAction) -> Outcome:
    _, commit = _diff_seen(view, recorded)
    if not all(commit.startswith(word.lower()) for word in recorded.action.words):
        raise RefusalError(
            f"The diff that is waiting is `{short(commit)}`. "
            f"Read it, then comment `/jkz approve diff {short(commit)}`."
        )
    if post_diff(view):
        raise RefusalError(
            "A comment with the diff was edited or deleted, and is put back. Read it, then do this again."
        )
    said = f"Diff `{short(commit)}` is approved, and jkz pushes it. That approves no merge."
    return Outcome(accepted=True, message=said, head=commit)


def reject_diff(view: View, recorded: RecordedAction) -> Outcome:
    job, commit = _diff_seen(view, recorded)
    in_run = view.stored.run and view.stored.run.active
    again = "The run pauses, and `/jkz resume`" if in_run else "`/jkz fix`"
    said = f"Diff `{short(commit)}` is turned down. {again} has the {ROLE_NAMES[job.kind]} try again."
    return Outcome(accepted=True, message=said, head=commit)


def _diff_seen(view: View, recorded: RecordedAction) -> tuple[WorkJob, str]:
    job, run = view.stored.held_job, view.stored.run
    if not (job and job.held and (commit := job.held.commit)):
        if run and run.phase == "fixing" and any(work.held for work in view.stored.work):
            raise RefusalError(f"The Doctor's diff is on #{run.pull}. Answer it there.")
        raise RefusalError("No diff is waiting for approval.")
    answers = view.stored.accepted("approve", "approve diff", "reject")
    if any(outcome.head == commit for _, outcome in answers):
        raise RefusalError(f"Diff `{short(commit)}` has been answered already.")
    for marker in diff_comments(view):
        if not came_after(recorded, view.stored.created(marker)):
            raise RefusalError(
                f"Diff `{short(commit)}` had not been posted in full yet. Read it, then do this again."
            )
    return job, commit
