"""Detects, reports and reverts merges and pushes that bypassed the gate."""

from collections.abc import Sequence

from jkz.domain.audit import AuditEntry
from jkz.domain.gate.approvals import merge_approvals, overrides, vetoes
from jkz.domain.gate.check_run import GATE_CHECK
from jkz.domain.gate.consent import owners_approved
from jkz.domain.markers import (
    PASSED,
    STALE_GREEN,
    bypass_marker,
    doubted_marker,
    marked,
    revert_marker,
    waived_prefix,
)
from jkz.domain.reconcile.comments import keep_posted
from jkz.domain.reconcile.effects import (
    AddAuditEntry,
    CommentOnCommit,
    DeduplicateRevert,
    Effect,
    OpenRevert,
    SaveNote,
)
from jkz.domain.reconcile.view import View
from jkz.domain.render.gate import render_merge_bypass, render_push_bypass, render_revert
from jkz.domain.stored_state import BranchUpdate, StoredState
from jkz.domain.subject import Subject


def note_merge(view: View) -> list[Effect]:
    """Record whether the gate was open at the merge. Must run before the claim on the check is released."""
    pull, stored = view.pull, view.stored
    if pull.state != "MERGED" or {PASSED, STALE_GREEN} & stored.writes.keys():
        return []
    # GitHub may have shown green although the claim is not, and an objection may be newer than both.
    claimed = stored.claims.get((pull.head, GATE_CHECK), "none")
    in_doubt = claimed is None and doubted_marker(pull.head) in stored.writes
    if not (claimed == "success" or pull.head in stored.shown_green or in_doubt):
        return []
    overridden = any(not stored.lacks_passphrase(action) for action in overrides(stored, pull))
    return [SaveNote(PASSED if overridden or _had_consent(view) else STALE_GREEN)]


def _had_consent(view: View) -> bool:
    """This goes by the notes, since the configuration and the owners may have changed since the merge."""
    stored, round_ = view.stored, view.round
    if not (round_ and view.result) or view.result.review.blocking or _objectors(view):
        return False
    if stored.allows("waive") and any(
        marker.startswith(waived_prefix(round_.id)) for marker in stored.writes
    ):
        return True
    logins = {
        action.login for action in merge_approvals(stored, round_) if not stored.lacks_passphrase(action)
    }
    return bool(logins) and owners_approved(stored, round_, logins)


def log_bypass(view: View) -> list[Effect]:
    update = _bypass(view)
    if update is None or bypass_marker(update.id) in view.stored.writes:
        return []
    return [_audit_entry(view.subject, update, _objectors(view))]


def deduplicate_revert(view: View) -> list[Effect]:
    marker = revert_marker(view.snapshot.number)
    write = view.stored.writes.get(marker)
    return [DeduplicateRevert(marker)] if write and not write.finished else []


def open_revert(view: View) -> list[Effect]:
    update, marker = _bypass(view), revert_marker(view.snapshot.number)
    write = view.stored.writes.get(marker)
    wanted = write is None or (write.finished and write.state == "unconfirmed")
    if not (update and update.on_bypass == "revert" and wanted):
        return []
    return [OpenRevert(marker, view.pull.node_id, *render_revert(update, view.snapshot.number))]


def post_bypass(view: View) -> list[Effect]:
    if not (update := _bypass(view)):
        return []
    revert = view.stored.writes.get(revert_marker(view.snapshot.number))
    stale_green = STALE_GREEN in view.stored.writes
    text = render_merge_bypass(update, view.pull.head, revert, _objectors(view), stale_green)
    return keep_posted(view, {bypass_marker(update.id): text})


def announce_pushes(subject: Subject, stored: StoredState) -> list[Effect]:
    effects: list[Effect] = []
    for update in stored.branch_updates:
        marker = bypass_marker(update.id)
        if not ((write := stored.writes.get(marker)) and write.finished):
            body = marked(marker, render_push_bypass(update))
            effects += [_audit_entry(subject, update), CommentOnCommit(marker, update.sha, body)]
    return effects


def _bypass(view: View) -> BranchUpdate | None:
    pull, stored = view.pull, view.stored
    # jkz's own revert is exempt only at its original head, since any writer can push to its branch.
    if pull.state != "MERGED" or PASSED in stored.writes or stored.revert_head == pull.head:
        return None
    # A commit that was pushed to one branch can also be the head of a pull request into another.
    return next(
        (each for each in stored.branch_updates if each.kind == "merge" or each.branch == pull.base_ref), None
    )


def _objectors(view: View) -> list[str]:
    """Return the logins whose request for changes was in effect at the merge."""
    return [veto.login for veto in vetoes(view.stored, view.pull.merged_at)]


def _audit_entry(subject: Subject, update: BranchUpdate, objectors: Sequence[str] = ()) -> AddAuditEntry:
    detail = f"{update.kind} {'into' if update.kind == 'merge' else 'to'} {update.branch}"
    if objectors:
        detail += f", over a request for changes by {', '.join(objectors)}"
    marker = bypass_marker(update.id)
    return AddAuditEntry(AuditEntry.about(subject, marker, "bypass", detail, update.sha, update.login))
