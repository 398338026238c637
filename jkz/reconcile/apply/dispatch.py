"""From an action to what carries it out."""

from typing import assert_never

from sqlalchemy import Connection

from jkz.ledger import Ledger
from jkz.reconcile import actions
from jkz.reconcile.apply import checks, comments, issues, threads
from jkz.reconcile.apply.desk import Desk
from jkz.store.ledger import save_link, save_outcome
from jkz.store.rounds import save_result, start_round, supersede_round
from jkz.store.subjects import Subject, mark


def apply(desk: Desk, ledger: Ledger, action: actions.Action) -> None:
    match action:
        case actions.ChangeRound():
            with desk.lease.transaction() as connection:
                _change_round(desk, connection, action)
        case actions.SettleAct(key, outcome, change):
            with desk.lease.transaction() as connection:
                save_outcome(connection, desk.subject, key, outcome)
                if change:
                    _change_round(desk, connection, change)
        case actions.SaveResult(round_id, result):
            with desk.lease.transaction() as connection:
                save_result(connection, round_id, result)
        case actions.SaveLink(number, status):
            issue = Subject(desk.repository.id, number)
            with desk.lease.transaction() as connection:
                save_link(connection, desk.subject, number, status)
                mark(connection, issue)
            desk.woken.subjects.append(issue)
        case actions.ClaimCheck():
            checks.claim_check(desk, action)
        case actions.ReleaseCheck():
            checks.release_check(desk, action)
        case actions.AdoptComment(comment):
            comments.adopt_comment(desk, comment, ledger.writes.get(comment.marker))
        case actions.WriteComment(marker, body):
            comments.write_comment(desk, marker, body, ledger.writes.get(marker))
        case actions.PinComment(marker):
            comments.pin(desk, marker, ledger.writes[marker])
        case actions.MinimizeComment(node_id):
            comments.minimize_comment(desk, node_id)
        case actions.DeleteComment(comment_id):
            comments.delete_comment(desk, comment_id)
        case actions.CreateIssue(marker, title, body):
            issues.create_issue(desk, marker, title, body, ledger.writes.get(marker))
        case actions.TidyIssue(marker):
            issues.tidy_issue(desk, marker, ledger.writes[marker])
        case actions.PostInlineReview():
            threads.post_inline_review(desk, action)
        case actions.ReplyInThread():
            threads.reply_in_thread(desk, action, ledger.writes.get(action.marker))
        case actions.ResolveThread(thread_id):
            threads.resolve_thread(desk, thread_id)
        case _:
            assert_never(action)


def _change_round(desk: Desk, connection: Connection, change: actions.ChangeRound) -> None:
    if change.supersede:
        supersede_round(connection, change.supersede)
    if change.start:
        start_round(connection, desk.subject, change.start)
        desk.woken.rounds.append(change.start.id)
