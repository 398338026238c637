"""Works out which approvals, overrides and vetoes are in effect.

An *approval blocker* is a request for changes (an objection), a deferral or a reopening. An approval counts
despite a blocker only if it is known to have come later.
"""

import math
from collections.abc import Callable, Sequence
from itertools import takewhile

from jkz.domain.config import GateConfig
from jkz.domain.gate.dismissals import active_dismissals, standing_dismissals
from jkz.domain.github import Pull
from jkz.domain.jobs import Round
from jkz.domain.markers import expired_override_marker, kept_marker, withdrawn_marker
from jkz.domain.review.record import Closed, ReviewRecord
from jkz.domain.stored_state import StoredState
from jkz.domain.user_actions import Outcome, UserAction, finding_named, withdrawal_key


def latest_approval_blocker(stored: StoredState) -> tuple[int, int]:
    """Return the second of the latest blocker (0 if none), and how many blockers fall in that second."""
    seconds = _blocker_seconds(stored)
    latest = max(seconds, default=0)
    return latest, seconds.count(latest)


def vetoes(stored: StoredState, merged_at: float | None = None) -> list[UserAction]:
    """Return each maintainer's last request for changes, unless it has been lifted.

    A request is lifted when it is dismissed or its author approves. As on GitHub, any later approving review
    does that, even if it is too early to open the gate or is dismissed afterwards. Nothing lifts a request
    after the merge.
    """
    objections = sorted(_objections(stored), key=lambda action: (action.at, _review_id(action)))
    keys = {recorded.action.key for recorded in stored.actions}
    reviews = [each.action for each in stored.actions if each.action.via == "review"]
    lifting = [action for action, _ in stored.accepted("approve")]
    lifting += [review for review in reviews if review.verb != "object"]
    lifting = [action for action in lifting if merged_at is None or action.at < merged_at]
    return [
        objection
        for objection in {action.login: action for action in objections}.values()
        if withdrawal_key(objection.key) not in keys
        and not any(
            action.login == objection.login and _follows(stored, action, objection) for action in lifting
        )
    ]


def follows_own_objections(stored: StoredState, action: UserAction) -> bool:
    return all(_follows(stored, action, each) for each in _own_objections(stored, action))


def _follows_all_objections(stored: StoredState, action: UserAction) -> bool:
    return all(_follows(stored, action, each) for each in _objections(stored))


def ties_with_own_objection(stored: StoredState, action: UserAction) -> bool:
    """Whether the same person requested changes in the same second, so that the order is unknown."""
    return any(
        int(each.at) == int(action.at) and not _follows(stored, action, each)
        for each in _own_objections(stored, action)
    )


def follows_deferrals(stored: StoredState, action: UserAction, round_id: str) -> bool:
    triaged = [each for each, outcome in stored.accepted("triage") if outcome.round_id == round_id]
    return all(_follows(stored, action, each) for each in triaged if _defers(each))


def follows_reopenings(stored: StoredState, action: UserAction) -> bool:
    """An approval given while a blocking finding was dismissed does not survive its reopening."""
    return all(_follows(stored, action, each) for each in _reopenings(stored))


def _reopenings(stored: StoredState) -> list[UserAction]:
    return [action for action, outcome in stored.accepted("reopen") if outcome.ends_approvals]


def _objections(stored: StoredState) -> list[UserAction]:
    return [action for action, _ in stored.accepted("object")]


def _own_objections(stored: StoredState, action: UserAction) -> list[UserAction]:
    return [each for each in _objections(stored) if each.login == action.login]


def _blocker_seconds(stored: StoredState) -> list[int]:
    deferrals = [action for action, _ in stored.accepted("triage") if _defers(action)]
    return [int(action.at) for action in (*_objections(stored), *deferrals, *_reopenings(stored))]


def _defers(action: UserAction) -> bool:
    return action.verb == "triage" and action.words[-1].lower() == "defer"


def _follows(stored: StoredState, action: UserAction, blocker: UserAction) -> bool:
    # A press has only its webhook's time, which can be late. So it overrules only the blockers that were
    # known when its check run was written.
    if action.after is not None:
        knew_all = _blocker_seconds(stored).count(action.after) <= action.after_count
        return int(blocker.at) < action.after or (int(blocker.at) == action.after and knew_all)
    if int(action.at) != int(blocker.at):
        return action.at > blocker.at
    # GitHub's times are whole seconds. Within a second, only ids of the same kind show the order.
    if action.comment_id and blocker.comment_id:
        return (action.comment_id, action.key) > (blocker.comment_id, blocker.key)
    if action.via == blocker.via == "comment" and action.remark_key == blocker.remark_key:
        return action.key > blocker.key
    return action.via == blocker.via == "review" and _review_id(action) > _review_id(blocker)


def _review_id(action: UserAction) -> int:
    return int(action.key.rpartition(":")[2])


def merge_approvals(stored: StoredState, round_: Round) -> list[UserAction]:
    """Return the round's approvals, with those that the gate has kept for it."""
    kept = same_change(stored, round_) if kept_marker(round_.id) in stored.writes else []
    return approvals_of(stored, [round_, *kept])


def same_change(stored: StoredState, round_: Round) -> list[Round]:
    """Return the earlier rounds of the same change, before a rebase or a merge of the base branch."""
    if not (round_.result and (digest := _digest(round_))):
        return []
    found, later = [], round_
    for each in reversed([*takewhile(lambda each: each.id != round_.id, stored.rounds)]):
        # A review that someone asks for ends an approval, as does another base branch.
        if later.cache_salt or each.base_ref != round_.base_ref:
            break
        # A round that failed or was overtaken is passed over.
        if each.result:
            is_repeated = (each.head, each.base_sha) == (later.head, later.base_sha) and each.qa == later.qa
            if is_repeated or _digest(each) != digest:
                break
            # Its approvers must have seen every finding that has blocked, and QA if there is any.
            if (
                _ever_blocked(round_.result.review) <= _ever_blocked(each.result.review)
                and each.qa >= round_.qa
            ):
                found.append(each)
        later = each
    return found


def _digest(round_: Round) -> str | None:
    git_facts = round_.result.review.git_facts if round_.result else None
    return git_facts.digest if git_facts else None


def _ever_blocked(review: ReviewRecord) -> set[object]:
    """Return the blocking findings that people have cleared, and how, and those that are still open."""
    cleared = (each for each in (*review.earlier, *review.closed) if each.can_be_reopened)
    return {
        *(finding.id for finding in review.blocking),
        *((each.finding.id, each.finding.places, each.reason) for each in cleared if each.finding.blocking),
    }


def approvals_of(stored: StoredState, rounds: Sequence[Round]) -> list[UserAction]:
    """Return the approvals that were given for any of the rounds, and that nothing has taken back."""
    ids = {round_.id for round_ in rounds}
    given = _in_effect(stored, "approve", lambda outcome: outcome.round_id in ids)
    if stored.token_secret:
        # Lifting a veto needs no passphrase, so it must not restore an approval from before the veto.
        given = [action for action in given if _follows_all_objections(stored, action)]
    despite = {action.key: outcome.despite for action, outcome in stored.accepted("approve")}
    return [
        action
        for action in given
        if follows_reopenings(stored, action) and not left_to_dismiss(stored, action, despite[action.key])
    ]


def left_to_dismiss(stored: StoredState, approval: UserAction, despite: Sequence[str]) -> list[str]:
    """Return the findings that blocked when the approval was given, and that its author has not dismissed.

    A dismissal needs no passphrase, so where one is set, none makes an earlier approval count.
    """
    if not despite or stored.token_secret:
        return list(despite)
    own = {finding_named(each) for each in standing_dismissals(stored) if each.login == approval.login}
    return [finding_id for finding_id in despite if finding_id not in own]


def cleared_since(stored: StoredState, approval: UserAction, review: ReviewRecord) -> list[str]:
    """Return the blocking findings that are not known to have been cleared before the approval."""
    # The button is offered only once nothing blocks, and its time is only that of its webhook.
    if approval.via == "button":
        return []
    dismissals = active_dismissals(stored)
    withdrawn_at = {
        job.result.finding_id: note.attempted_at
        for job in stored.answer_jobs
        if job.result and (note := stored.writes.get(withdrawn_marker(job.id)))
    }

    def came_first(closed: Closed) -> bool:
        if closed.argued_by:
            return withdrawn_at.get(closed.finding.id, math.inf) < approval.at
        dismissal = dismissals.get(closed.finding.id)
        return dismissal is None or _follows(stored, approval, dismissal)

    ended = (*review.earlier, *review.closed)
    return [closed.finding.id for closed in ended if closed.finding.blocking and not came_first(closed)]


def overrides(stored: StoredState, pull: Pull) -> list[UserAction]:
    here = _in_effect(
        stored, "override", lambda outcome: pull.is_at(outcome.head, outcome.base_ref, outcome.base_sha)
    )
    return [action for action in here if expired_override_marker(action.key) not in stored.writes]


def may_approve(login: str, pull: Pull, stored: StoredState, config: GateConfig) -> bool:
    """The person who started a run counts as an author of its pull request."""
    authors = [pull.author or "", stored.run.starter if stored.run else ""]
    return config.self_approval or login.lower() not in map(str.lower, authors)


def _in_effect(stored: StoredState, verb: str, applies: Callable[[Outcome], bool]) -> list[UserAction]:
    """Return the actions that apply, unless dismissed or followed by their author's own objection."""
    standing: list[UserAction] = []
    for action, outcome in stored.accepted(verb):
        if action.verb == "override" and outcome.head is None:
            # `/jkz override off`.
            standing = []
        elif applies(outcome) and follows_own_objections(stored, action):
            standing.append(action)
    return standing


def triage_approver(stored: StoredState, round_: Round) -> str | None:
    """Return who approved the triage, alone or with the merge, after the last deferral of a finding."""
    merges = merge_approvals(stored, round_)
    for action, outcome in stored.accepted("approve", "triage"):
        # An early approval was given before there was a triage to read.
        with_merge = action in merges and not outcome.early
        approves = with_merge or (action.verb == "triage" and action.words[-1].lower() == "approve")
        if approves and outcome.round_id == round_.id and follows_deferrals(stored, action, round_.id):
            return action.login
    return None
