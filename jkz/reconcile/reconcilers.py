"""The reconcilers for a pull request and for an issue.

Each phase runs a few decisions. A decision is a pure function from a `View` to the effects that it wants. It
sees what the decisions before it have stored, and wants nothing once GitHub and the database agree with it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from jkz.domain.commands.dispatch import (
    handle_user_action,
    has_to_wait,
    reply_to_user_actions,
    tell_approvers,
)
from jkz.domain.reconcile import (
    bypasses,
    change_requests,
    comments,
    fixes,
    gate,
    held_diffs,
    issue_run,
    issue_triage,
    pull_run,
    rounds,
    statuses,
    threads,
    triage,
    unchanged,
)
from jkz.domain.reconcile.effects import Effect
from jkz.domain.reconcile.view import View
from jkz.github.errors import RetryError
from jkz.reconcile.apply.dispatch import Applier
from jkz.reconcile.context import ReconcileContext
from jkz.reconcile.lessons import learn
from jkz.reconcile.reading import read_view

Decision = Callable[[View], Sequence[Effect]]
_MAX_MOVES = 8


@dataclass
class Reconciler:
    """Runs decisions on one pull request or issue, and applies their effects."""

    view: View
    applier: Applier
    # The keys of the user actions that the snapshot is recent enough to judge.
    ready: set[str]

    def run(self, *decisions: Decision) -> None:
        for decide in decisions:
            self.apply(decide(self.view))

    def run_until_stable(self, decide: Decision) -> None:
        """A run moves one phase at a time, and one move can make the next one due."""
        for _ in range(_MAX_MOVES):
            if not (effects := decide(self.view)):
                return
            self.apply(effects)

    def apply(self, effects: Sequence[Effect]) -> None:
        if effects:
            self.applier.apply(self.view.stored, effects)
            self.view = replace(self.view, stored=self.applier.context.stored())


def reconcile_pull_or_issue(context: ReconcileContext) -> None:
    view, ready, read_errors = read_view(context)
    reconciler = Reconciler(view, Applier(context, [(None, error) for error in read_errors]), ready)
    reconciler.run(statuses.update_title_and_state)
    _handle_user_actions(reconciler)
    try:
        (reconcile_pull if view.snapshot.pull else reconcile_issue)(reconciler)
    finally:
        # Learning comes last, so that it delays no gate. It needs no GitHub, so it runs after a failure too.
        learn(context.lease.engine, reconciler.view)
    reconciler.applier.raise_failure()
    if view.snapshot.gate_error:
        raise RetryError(view.snapshot.gate_error)
    if triage.deduplicate_followups(reconciler.view) or bypasses.deduplicate_revert(reconciler.view):
        raise RetryError("Waiting to see whether an earlier attempt made a duplicate")


def reconcile_pull(reconciler: Reconciler) -> None:
    """The gate closes before anything is published, and opens only after the review is published."""
    _update_record(reconciler)
    _close_gate(reconciler)
    _publish_review(reconciler)
    # Approvals and replies that came during the review have waited for it.
    _handle_user_actions(reconciler)
    _advance_pull_run(reconciler)
    _open_gate(reconciler)
    _report_bypass(reconciler)
    _update_threads(reconciler)
    _offer_held_diff(reconciler)
    _reply(reconciler)
    _post_notices(reconciler)
    _clean_up(reconciler)


def reconcile_issue(reconciler: Reconciler) -> None:
    _advance_issue_run(reconciler)
    _triage_issue(reconciler)
    _offer_held_diff(reconciler)
    _reply(reconciler)
    _mirror_run(reconciler)


def _handle_user_actions(reconciler: Reconciler) -> None:
    # A command is judged by the comments that were visible, so those have to be recorded first.
    reconciler.run(comments.adopt_comments)
    # A round that a command starts has to begin from the findings as they stand.
    if reconciler.view.stored.answer_jobs:
        reconciler.run(triage.update_result, triage.note_withdrawals)
    for recorded in reconciler.view.stored.actions:
        is_due = recorded.outcome is None and recorded.action.key in reconciler.ready
        if is_due and not has_to_wait(reconciler.view, recorded.action):
            reconciler.apply([handle_user_action(reconciler.view, recorded)])
            # A dismissal counts for an approval that follows it in the same comment.
            reconciler.run(triage.update_result)


def _update_record(reconciler: Reconciler) -> None:
    """Writes only to the database."""
    reconciler.run(bypasses.note_merge, gate.expire_overrides)
    reconciler.run(fixes.cancel_fix, rounds.schedule_round, triage.update_result, triage.note_withdrawals)


def _close_gate(reconciler: Reconciler) -> None:
    reconciler.run(gate.update_passphrase_requests, gate.close_gate)


def _publish_review(reconciler: Reconciler) -> None:
    # Follow-up issues come first, because the report links to them.
    reconciler.run(triage.deduplicate_followups, triage.file_followups, triage.update_result)
    reconciler.run(unchanged.note_unchanged)
    reconciler.run(
        comments.post_extra_comments, comments.post_report, comments.tidy_comments, fixes.post_fixes
    )


def _advance_pull_run(reconciler: Reconciler) -> None:
    reconciler.run_until_stable(pull_run.advance_pull)
    reconciler.run(rounds.schedule_qa, rounds.schedule_proof, pull_run.post_open_questions)


def _open_gate(reconciler: Reconciler) -> None:
    """Writes the gate's final state. This is the only phase that can turn it green."""
    reconciler.run(gate.note_consent, gate.update_passphrase_requests, gate.set_gate, gate.wake_queue)


def _report_bypass(reconciler: Reconciler) -> None:
    reconciler.run(
        bypasses.log_bypass, bypasses.deduplicate_revert, bypasses.open_revert, bypasses.post_bypass
    )


def _update_threads(reconciler: Reconciler) -> None:
    reconciler.run(threads.post_inline, threads.resolve_closed, threads.unresolve_reopened)
    reconciler.run(threads.answer_threads, threads.resolve_answered)


def _post_notices(reconciler: Reconciler) -> None:
    reconciler.run(tell_approvers, change_requests.reply_to_bots, gate.welcome)


def _clean_up(reconciler: Reconciler) -> None:
    reconciler.run(pull_run.delete_branch)


def _advance_issue_run(reconciler: Reconciler) -> None:
    # A rejected plan has to be posted before the run moves on, and its comment then says what comes next.
    reconciler.run(comments.tidy_comments, issue_run.label_complexity, issue_run.post_plan)
    reconciler.run_until_stable(issue_run.advance_issue)
    reconciler.run(issue_run.post_plan, issue_run.minimize_plans, issue_run.post_postmortem)


def _triage_issue(reconciler: Reconciler) -> None:
    reconciler.run(issue_triage.schedule_triage, issue_triage.apply_labels, issue_triage.post_triage)


def _offer_held_diff(reconciler: Reconciler) -> None:
    reconciler.run(
        held_diffs.resume_held, held_diffs.post_diff, held_diffs.announce_diff, held_diffs.track_wait
    )


def _reply(reconciler: Reconciler) -> None:
    reconciler.run(reply_to_user_actions, statuses.update_links)


def _mirror_run(reconciler: Reconciler) -> None:
    reconciler.run(
        issue_run.mirror_labels, issue_run.post_status, issue_run.pin_status, issue_run.mirror_card
    )
