"""Decides what a pull request's check should say, and which approvals wait for the passphrase."""

from jkz.core.masking import mask
from jkz.core.settings import run_url
from jkz.core.text import clip
from jkz.domain.audit import AuditEntry
from jkz.domain.gate.approvals import latest_approval_blocker, merge_approvals, overrides
from jkz.domain.gate.check_run import GATE_CHECK, CheckContent, external_id
from jkz.domain.gate.decision import UNASKED, check_name, needs_qa
from jkz.domain.gate.dismissals import active_dismissals
from jkz.domain.markers import (
    PASSED,
    STALE_GREEN,
    WELCOME,
    consent_prefix,
    doubted_marker,
    expired_override_marker,
    lapsed_confirmation_marker,
)
from jkz.domain.reconcile.comments import post_if_changed
from jkz.domain.reconcile.effects import (
    AddAuditEntry,
    ClaimCheck,
    DropNote,
    Effect,
    ReleaseCheck,
    SaveNote,
    SaveRequests,
    WakeQueue,
)
from jkz.domain.reconcile.view import View
from jkz.domain.render.gate import WELCOME_TEXT, render_gate
from jkz.domain.stored_state import PassphraseRequest, StoredState
from jkz.domain.user_actions import UserAction, reason_given

_MAX_CAUTIONS = 50


def close_gate(view: View) -> list[Effect]:
    """The part of `set_gate` that cannot wait for other writes: creating the check, or withdrawing green."""
    return [
        effect
        for effect in set_gate(view)
        if not isinstance(effect, ClaimCheck)
        or (
            effect.content.conclusion != "success"
            and view.stored.claims.get((effect.sha, effect.name), "success") == "success"
        )
    ]


def set_gate(view: View) -> list[Effect]:
    claim = _claim(view) if view.pull.state == "OPEN" else None
    released = [
        ReleaseCheck(sha, name, _release_notice(view, sha, conclusion), above=_above(view))
        for (sha, name), conclusion in view.stored.claims.items()
        if claim is None or (sha, name) != (claim.sha, claim.name)
    ]
    # An action that arrived during this reconcile may close the gate. The next one handles it right away.
    waits = claim and claim.content.conclusion == "success" and view.stored.may_be_closing
    return [*released, *([claim] if claim and not waits else [])]


def withdraw_green(number: int, stored: StoredState, url: str) -> list[Effect]:
    """Withdraw green from a pull request, or from merge groups, that cannot be read from GitHub."""
    content = CheckContent(
        conclusion=None,
        title="Checking whether the approval still stands",
        summary="Someone may have objected, and jkz cannot read that from GitHub. It keeps trying.",
        details_url=url,
        external_id=external_id(number),
    )
    return [
        effect
        for (sha, name), conclusion in stored.claims.items()
        if conclusion == "success" or sha in stored.shown_green
        for effect in (SaveNote(doubted_marker(sha)), ClaimCheck(sha, name, content, None))
    ]


def _claim(view: View) -> ClaimCheck:
    pull, gate = view.pull, view.gate
    name = check_name(view.snapshot, pull)
    confirm_url = view.confirm_url(gate.unconfirmed[-1]) if gate.unconfirmed else None
    report_url = view.report.url if view.report else None
    page_url = run_url(view.settings, view.subject.repository_id or 0, view.snapshot.number)
    reruns = len(list(view.stored.accepted("rerun")))
    # Only the Approve button needs this. Including it otherwise could replace a green check run.
    after = latest_approval_blocker(view.stored) if gate.offers_approval else (0, 0)
    content = CheckContent(
        conclusion=gate.conclusion,
        title=gate.title,
        summary=render_gate(gate, view.confirm_url, report_url=report_url, page_url=page_url),
        # Everyone who sees the check can open the report, but only some can open the dashboard.
        details_url=confirm_url or report_url or view.pull_url,
        external_id=external_id(view.snapshot.number, view.round.id if view.round else "", reruns, *after),
        offers_approval=gate.offers_approval,
    )
    return ClaimCheck(pull.head, name, content, pull.latest_check_run(name), _above(view))


def _above(view: View) -> tuple[int, ...]:
    return view.pull.stack.above if view.pull.stack else ()


def _release_notice(view: View, sha: str, claimed: str | None) -> CheckContent | None:
    if sha != view.pull.head:
        title, summary = "Superseded by a newer commit", "See the check on the pull request's head commit."
    elif view.pull.state == "MERGED":
        if claimed == "success" and STALE_GREEN not in view.stored.writes:
            return None
        title = "Merged" if PASSED in view.stored.writes else "Merged while the gate was closed"
        summary = "Nothing more will be reported for this commit."
    elif view.pull.state == "CLOSED":
        title, summary = "The pull request was closed", "Reopen it to have this commit checked again."
    else:
        title = "No longer reported under this name"
        summary = "The base branch, the stack, `gate.branches` or `gate.mode` has changed."
    return final_notice(title, summary, view.pull_url, view.snapshot.number)


def final_notice(title: str, summary: str, url: str, number: int) -> CheckContent:
    """Return the content that a check keeps after jkz has released its claim."""
    return CheckContent(
        conclusion="action_required",
        title=title,
        summary=summary,
        details_url=url,
        external_id=external_id(number),
    )


def note_consent(view: View) -> list[Effect]:
    """Note and log a waiver, a kept approval and the code owners' approvals, before they open the gate."""
    pull, stored, round_ = view.pull, view.stored, view.round
    if not (pull.state == "OPEN" and round_ and (consent := view.gate.consent)):
        return []
    if consent.notes is None or (needs_qa(view.snapshot, stored) and not round_.qa):
        return []
    effects: list[Effect] = []
    for note in consent.notes:
        if note.marker in stored.writes:
            continue
        if note.entry:
            kind, detail, login = note.entry
            entry = AuditEntry.about(view.subject, note.marker, kind, detail, pull.head, login)
            effects.append(AddAuditEntry(entry))
        effects.append(SaveNote(note.marker))
    noted = {marker for marker in stored.writes if marker.startswith(consent_prefix(round_.id))}
    return [*effects, *map(DropNote, sorted(noted - {note.marker for note in consent.notes}))]


def welcome(view: View) -> list[Effect]:
    """Tell an outside contributor, once, why nothing happens. They may never open the check."""
    pull, stored = view.pull, view.stored
    is_outsider = pull.author and pull.author not in view.writers and not pull.author.endswith("[bot]")
    is_new = pull.state == "OPEN" and pull.created_at >= int(view.installed_at) and not stored.rounds
    if not (is_outsider and is_new) or stored.created(WELCOME):
        return []
    waits = check_name(view.snapshot, pull) == GATE_CHECK and view.gate.title == UNASKED
    return post_if_changed(view, {WELCOME: WELCOME_TEXT}) if waits else []


def wake_queue(view: View) -> list[Effect]:
    """Update the merge groups that depend on this gate. This also covers a lost `merge_group` webhook."""
    return [WakeQueue(view.pull.target)] if view.pull.queued else []


def expire_overrides(view: View) -> list[Effect]:
    pull = view.pull
    return [
        SaveNote(expired_override_marker(action.key))
        for action, outcome in view.stored.accepted("override")
        if outcome.head
        and (pull.state == "CLOSED" or not pull.is_at(outcome.head, outcome.base_ref, outcome.base_sha))
        and expired_override_marker(action.key) not in view.stored.writes
    ]


def update_passphrase_requests(view: View) -> list[Effect]:
    waiting = []
    if view.pull.state == "OPEN" and view.stored.token_secret:
        waiting = [_passphrase_request(view, action) for action in view.gate.unconfirmed]
    changed = [] if {*waiting} == {*view.stored.waiting} else [SaveRequests(tuple(waiting))]
    return [*changed, *_note_lapses(view)]


def _note_lapses(view: View) -> list[Effect]:
    """Note which confirmed requests are no longer in effect, for their page. One can come back later."""
    pull, stored = view.pull, view.stored
    if not stored.confirmed or pull.state == "MERGED":
        return []
    round_ = stored.current(pull)
    given = [*overrides(stored, pull), *(merge_approvals(stored, round_) if round_ else ())]
    standing = set(map(stored.token, given)) if pull.state == "OPEN" else set()
    noted = {token for token in stored.confirmed if lapsed_confirmation_marker(token) in stored.writes}
    return [
        *(
            SaveNote(lapsed_confirmation_marker(token))
            for token in sorted(stored.confirmed - standing - noted)
        ),
        *(DropNote(lapsed_confirmation_marker(token)) for token in sorted(noted & standing)),
    ]


def _passphrase_request(view: View, action: UserAction) -> PassphraseRequest:
    cautions = [
        f"{dismissal.login} dismissed {' '.join(dismissal.words)}"
        for dismissal in active_dismissals(view.stored).values()
    ]
    if action.verb == "override":
        blocking = view.result.review.blocking if view.result else []
        cautions = [
            *(f"Not met: {condition.name}" for condition in view.gate.conditions if not condition.met),
            *(f"Still open: {finding.id}, {finding.title}" for finding in blocking),
            *cautions,
        ]
    more = [f"And {len(cautions) - _MAX_CAUTIONS} more"] if cautions[_MAX_CAUTIONS:] else []
    return PassphraseRequest(
        token=view.stored.token(action),
        kind="override" if action.verb == "override" else "approval",
        login=action.login,
        at=action.at,
        repository="/".join(view.snapshot.repository_url.split("/")[-2:]),
        number=view.snapshot.number,
        title=mask(view.pull.title),
        url=view.pull_url,
        sha=view.pull.head,
        base_ref=view.pull.target,
        reason=reason_given(action),
        report_url=view.report.url if view.report else None,
        cautions=(*(clip(caution, 300) for caution in cautions[:_MAX_CAUTIONS]), *more),
    )
