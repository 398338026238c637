"""Routes each effect to the code that applies it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import assert_never

import structlog
from sqlalchemy import Connection

from jkz.db.calls import save_grant
from jkz.db.gate import add_entry, save_waiting_requests
from jkz.db.jobs import create_job, resume_job, save_result, supersede_job
from jkz.db.monitor import clear_alerts_about
from jkz.db.repositories import mark_queue
from jkz.db.runs import release_work
from jkz.db.stored_state import drop_write, save_link, save_outcome, save_title_and_state, save_write
from jkz.domain.reconcile import effects
from jkz.domain.stored_state import StoredState, Write
from jkz.domain.subject import Subject
from jkz.github.errors import GitHubError, RateLimitError, RetryError, ThrottledCallError
from jkz.reconcile.apply import checks, comments, issues, notifications, runs
from jkz.reconcile.context import ReconcileContext
from jkz.reconcile.issue_triage import within_limits

log = structlog.get_logger()


@dataclass
class Applier:
    """Applies effects, continuing after a failure so that a failing comment cannot leave the gate stale."""

    context: ReconcileContext
    failures: list[tuple[effects.Effect | None, GitHubError]] = field(default_factory=list)

    def apply(self, stored: StoredState, wanted: Iterable[effects.Effect]) -> None:
        for effect in wanted:
            # Do not retry a failed effect. GitHub may have stored it, which only the next snapshot can show.
            if effect in self.context.done or any(effect == failed for failed, _ in self.failures):
                continue
            try:
                if isinstance(effect, effects.DatabaseEffect):
                    with self.context.lease.transaction() as connection:
                        _store(self.context, connection, stored, effect)
                else:
                    _send(self.context, stored, effect)
            except GitHubError as error:
                if isinstance(error, RateLimitError) and not isinstance(error, ThrottledCallError):
                    raise
                self.failures.append((effect, error))

    def raise_failure(self) -> None:
        if self.failures:
            raise min((error for _, error in self.failures), key=_retry_delay)


def _retry_delay(error: GitHubError) -> float:
    """Return how long this failure asks jkz to wait before the next reconcile."""
    if isinstance(error, ThrottledCallError):
        return error.after
    return 0 if isinstance(error, RetryError) else math.inf


def _store(
    context: ReconcileContext, connection: Connection, stored: StoredState, effect: effects.DatabaseEffect
) -> None:
    match effect:
        case effects.ReplaceJob(supersede, start, notes):
            if supersede:
                supersede_job(connection, supersede)
            if start:
                create_job(connection, context.subject, start)
                context.woken.jobs.append(context.subject)
            for marker in notes:
                _store(context, connection, stored, effects.SaveNote(marker))
        case effects.TriageForStranger():
            _store(context, connection, stored, within_limits(connection, context.repository.id, effect))
        case effects.SaveOutcome(key, outcome, change, entry, grant, run, releases_leases, completed):
            save_outcome(connection, context.subject, key, outcome, completed)
            notifications.notify_outcome(context, connection, stored, effect)
            if run:
                runs.store_run(context, connection, run)
            if releases_leases and stored.run:
                release_work(connection, context.repository.id, stored.run)
            if change:
                _store(context, connection, stored, change)
            if grant:
                save_grant(connection, context.subject, grant)
            if entry:
                add_entry(connection, entry)
        case effects.SaveRun(run):
            runs.store_run(context, connection, run)
        case effects.ResumeJob(job_id, decision):
            resume_job(connection, job_id, decision)
            context.woken.jobs.append(context.subject)
        case effects.AddAuditEntry(entry):
            if add_entry(connection, entry):
                say = log.warning if entry.kind == "bypass" else log.info
                say(entry.kind, subject=context.subject.key, detail=entry.detail, by=entry.login)
                notifications.notify_bypass(context, connection, entry)
        case effects.SaveNote(marker, notification):
            save_write(connection, context.subject, marker, Write.note(context.read_at))
            if notification:
                context.notify(connection, notification)
        case effects.DropNote(marker):
            drop_write(connection, context.subject, marker)
        case effects.SaveTitleAndState(current, closed_at):
            save_title_and_state(connection, context.subject, current, closed_at)
            if closed_at and context.subject.number:
                clear_alerts_about(connection, context.repository.id, context.subject.number, context.read_at)
        case effects.SaveRequests(waiting):
            save_waiting_requests(connection, context.subject, waiting)
        case effects.SaveResult(round_id, result):
            save_result(connection, round_id, result)
        case effects.SaveLink(number, status):
            save_link(connection, context.subject, number, status)
            context.wake(connection, Subject(context.repository.id, number))
        case effects.WakePull(number):
            context.wake(connection, Subject(context.repository.id, number))
        case effects.WakeQueue(branch):
            context.woken.subjects.append(mark_queue(connection, context.repository.id, branch))
        case _:
            assert_never(effect)


def _send(context: ReconcileContext, stored: StoredState, effect: effects.GitHubEffect) -> None:
    match effect:
        case effects.OpenPull():
            runs.open_pull(context, effect, stored.writes.get(effect.marker))
        case effects.SetLabels():
            runs.set_labels(context, effect)
        case effects.MoveCard():
            runs.move_project_card(context, effect)
        case effects.DeleteBranch():
            runs.delete_merged_branch(context, effect)
        case effects.ClaimCheck():
            checks.claim_check(context, effect)
        case effects.ReleaseCheck():
            checks.release_check(context, effect)
        case effects.AdoptComment(comment):
            comments.adopt_comment(context, comment, stored.writes.get(comment.marker))
        case effects.WriteComment():
            comments.write_comment(context, effect, stored.writes.get(effect.marker))
        case effects.PinComment(marker):
            comments.pin(context, marker, stored.writes[marker])
        case effects.MinimizeComment(node_id):
            comments.minimize_comment(context, node_id)
        case effects.DeleteComment(comment):
            comments.delete_comment(context, comment)
        case effects.CreateIssue(marker, title, body):
            issues.create_issue(context, marker, title, body, stored.writes.get(marker))
        case effects.DeduplicateIssue(marker):
            context.save(marker, issues.deduplicate(context, marker, stored.writes[marker]))
        case effects.PostInlineReview():
            comments.post_inline_review(context, effect, stored.writes.get(effect.marker))
        case effects.UnresolveThread(thread_id):
            comments.unresolve_thread(context, thread_id)
        case effects.ResolveThread(thread_id):
            comments.resolve_thread(context, thread_id)
        case effects.CommentOnCommit():
            issues.comment_on_commit(context, effect, stored.writes.get(effect.marker))
        case effects.OpenRevert():
            issues.open_revert(context, effect, stored.writes.get(effect.marker))
        case effects.DeduplicateRevert(marker):
            issues.deduplicate_revert(context, marker, stored.writes[marker])
        case _:
            assert_never(effect)
