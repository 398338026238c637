"""The gate's conditions that need a person: an approval, unless it is waived, and that of the code owners."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from jkz.core.text import code, inline, listing, short
from jkz.domain.audit import AuditKind
from jkz.domain.config import GateConfig
from jkz.domain.gate import code_owners
from jkz.domain.gate.approvals import approvals_of, may_approve, same_change
from jkz.domain.gate.condition import PASSPHRASE, Condition, Obstacle
from jkz.domain.gate.waiver import UNREAD_COMMITS, reasons_not_to_waive, waiver_note, why_waived
from jkz.domain.github import Pull, Snapshot
from jkz.domain.jobs import Round
from jkz.domain.markers import kept_marker, owners_marker, owners_noted
from jkz.domain.stored_state import StoredState
from jkz.domain.user_actions import UserAction

APPROVED = "Approval of this commit by a person with write access"
WAIVED = "No approval is needed, under `gate.waive`"
OWNED = "Approval by a code owner of each changed file, under `gate.code_owners`"
# One confirmation is enough, so there is no need to list more people than this.
_MAX_UNCONFIRMED = 5


@dataclass(frozen=True)
class ConsentNote:
    """Records a waiver, a kept approval or an owner's approval. A merge is later judged by these notes."""

    marker: str
    # The kind, the detail and the login of its entry in the audit log.
    entry: tuple[AuditKind, str, str | None] | None = None


@dataclass(frozen=True)
class Consent:
    conditions: tuple[Condition, ...]
    # Whether nobody else has to approve on GitHub. The passphrase may still be missing.
    is_given: bool = False
    # The approvals that lack nothing but the passphrase.
    unconfirmed: tuple[UserAction, ...] = ()
    # None while GitHub has not said enough to tell.
    notes: tuple[ConsentNote, ...] | None = ()
    # The title of the open gate.
    title: str = "Reviewed and approved"


def decide_consent(snapshot: Snapshot, pull: Pull, stored: StoredState, round_: Round) -> Consent:
    config, not_waived = snapshot.usable_config.gate, None
    if config.waive.is_on:
        not_waived = next(reasons_not_to_waive(snapshot, pull, stored, round_), None)
        if not_waived is None:
            why = why_waived(config.waive)
            waived = Condition(WAIVED, True, f"The review is clean, and {why}.")
            note = ConsentNote(
                waiver_note(round_, config.waive), ("waiver", f"under `gate.waive`: {why}", pull.author)
            )
            return Consent((waived,), True, (), (note,), "Reviewed, and approval is waived")
    earlier = same_change(stored, round_) if config.keep_approval else []
    rounds = [round_, *earlier] if stored.allows("keep_approval") else [round_]
    given = [each for each in approvals_of(stored, rounds) if may_approve(each.login, pull, stored, config)]
    if given:
        consent = _approved(stored, rounds, given)
    else:
        consent = Consent((_unapproved(stored, round_, config, not_waived, earlier),))
    return _with_owners(consent, snapshot, pull, stored, round_, given) if config.code_owners else consent


def split_by_passphrase(
    stored: StoredState, actions: Sequence[UserAction]
) -> tuple[Sequence[UserAction], tuple[UserAction, ...]]:
    """Return (confirmed, unconfirmed). The second is empty if any action is confirmed.

    It holds only each person's first action, so that approving again does not invalidate their link.
    """
    if confirmed := [action for action in actions if not stored.lacks_passphrase(action)]:
        return confirmed, ()
    first = {action.login: action for action in reversed(actions)}
    return (), tuple(action for action in actions if first[action.login] is action)[:_MAX_UNCONFIRMED]


def _approved(stored: StoredState, rounds: Sequence[Round], given: Sequence[UserAction]) -> Consent:
    """`rounds` starts with the current one."""
    confirmed, unconfirmed = split_by_passphrase(stored, given)
    heads = {round_.id: short(round_.head) for round_ in rounds[1:]}
    kept = {
        action.key: heads[outcome.round_id]
        for action, outcome in stored.accepted("approve")
        if outcome.round_id in heads and action in given
    }
    people = ", ".join(dict.fromkeys(code(action.login) for action in confirmed or unconfirmed))
    detail = f"Given by {people}." if confirmed else f"Asked for by {people}, and not yet confirmed."
    condition = Condition(APPROVED, bool(confirmed), detail, None if confirmed else PASSPHRASE)
    consent = Consent((condition,), is_given=True, unconfirmed=unconfirmed)
    if not kept:
        return consent
    commits = listing(map(code, dict.fromkeys(kept.values())))
    detail += f" `gate.keep_approval` keeps the approval of {commits}, since the change is the same."
    logins = list(dict.fromkeys(action.login for action in given if action.key in kept))
    entry = f"given by {listing(logins)} for {commits}"
    are_all_kept = all(action.key in kept for action in confirmed)
    return replace(
        consent,
        conditions=(replace(condition, detail=detail),),
        notes=(ConsentNote(kept_marker(rounds[0].id), ("kept-approval", entry, logins[0])),),
        title="Reviewed, and the approval is kept" if are_all_kept else consent.title,
    )


def _unapproved(
    stored: StoredState, round_: Round, config: GateConfig, not_waived: str | None, earlier: Sequence[Round]
) -> Condition:
    if not_waived == UNREAD_COMMITS:
        return Condition(
            APPROVED, False, "", Obstacle(None, "Checking who signed the commits", "Wait a moment.")
        )
    # GitHub shows a green tick even on a review that does not count. jkz's reply to it gives the reason.
    uncounted = dict.fromkeys(
        code(action.login)
        for action in (recorded.action for recorded in stored.actions if recorded.outcome)
        if (action.via, action.verb, action.sha) == ("review", "approve", round_.head)
    )
    details = [f"The approving review by {listing(uncounted)} does not count."] if uncounted else []
    if not_waived:
        details.append(f"`gate.waive` does not apply, because {not_waived}.")
    if not stored.allows("keep_approval") and approvals_of(stored, earlier):
        details.append(
            "`gate.keep_approval` does not apply, because a passphrase is set, "
            "and the operator has not put `keep_approval` in `JKZ_PASSPHRASE_ALLOWS`."
        )
    ask = (
        "Read the report, then press Approve on the check, submit an approving review, "
        "or comment `/jkz approve`."
    )
    if not config.self_approval:
        ask += " It has to be someone other than the author, or whoever started its run."
    return Condition(
        APPROVED, False, " ".join(details), Obstacle("action_required", "Waiting for approval", ask)
    )


def _with_owners(
    consent: Consent,
    snapshot: Snapshot,
    pull: Pull,
    stored: StoredState,
    round_: Round,
    given: Sequence[UserAction],
) -> Consent:
    def adding(condition: Condition, is_given: bool = False) -> Consent:
        conditions = (*consent.conditions, condition)
        return replace(consent, conditions=conditions, is_given=consent.is_given and is_given, notes=None)

    confirmed = {action.login for action in given if not stored.lacks_passphrase(action)}
    if pull.state != "OPEN":
        return adding(Condition(OWNED, owners_approved(stored, round_, confirmed)), is_given=True)
    if (ownership := snapshot.ownership) is None:
        looking = Obstacle(None, "Looking up the code owners", "Wait a moment. jkz keeps asking GitHub.")
        return adding(Condition(OWNED, False, inline(snapshot.gate_error or ""), looking))
    if ownership.fault:
        fix = "An admin can open the gate with `/jkz override SHA REASON`, such as for the correction."
        unknown = Obstacle("failure", "The code owners are unknown", fix)
        unusable = adding(Condition(OWNED, False, ownership.fault, unknown), is_given=True)
        return replace(unusable, notes=(ConsentNote(owners_marker(round_.id, ())),))
    approvers = code_owners.approving_owners(ownership, confirmed)
    asking = code_owners.approving_owners(ownership, {action.login for action in given})
    missing = [owners for owners in approvers if not approvers[owners]]
    silent = [owners for owners in missing if not asking[owners]]
    waiting = Obstacle("action_required", "Waiting for a code owner", code_owners.advice(ownership, silent))
    obstacle = waiting if silent else PASSPHRASE if missing else None
    condition = Condition(OWNED, not missing, code_owners.describe(ownership, approvers), obstacle)
    # Someone else's confirmation does not stand in for an owner's.
    needed = {login for owners in missing for login in asking[owners]}
    _, unconfirmed = split_by_passphrase(stored, [action for action in given if action.login in needed])
    noted = dict.fromkeys(ConsentNote(owners_marker(round_.id, logins)) for logins in approvers.values())
    return replace(
        adding(condition, is_given=not silent),
        unconfirmed=unconfirmed or consent.unconfirmed,
        notes=(*(consent.notes or ()), *noted),
    )


def owners_approved(stored: StoredState, round_: Round, logins: set[str]) -> bool:
    """Judge by the notes from while the pull request was open, since its merge may change CODEOWNERS."""
    return all(logins & owners for owners in owners_noted(round_.id, stored.writes))
