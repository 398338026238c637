"""An approval and a reservation, where their times do not tell which came first."""

import pytest

from jkz.acts import Act, Outcome, RecordedAct, command_acts, review_acts
from jkz.gate.approvals import merge_approvals, triage_approver
from jkz.ledger import Ledger, Round

ROUND = Round("r", "a" * 40, "main", "", "finished")


def review(review_id, state="approved", at=100):
    return review_acts(review_id, "admin", at, state, ROUND.head)[0]


def comment(comment_id, command="approve", at=100):
    return command_acts(comment_id, "admin", at, f"/jkz {command}")[0]


def press(at, after):
    return Act(key="button:x", via="button", verb="approve", login="admin", at=at, after=after)


def in_either_order(*acts):
    accepted = Outcome(accepted=True, round_id=ROUND.id)
    recorded = tuple(RecordedAct(act, 0, accepted) for act in acts)
    return [Ledger(acts=recorded), Ledger(acts=recorded[::-1])]


# Whether it prevails over an objection, and over a deferral. Each of those has the id 10 and the time 100.
APPROVALS = {
    "a review with a lower id": (review(9), False, False),
    "a review with a higher id": (review(11), True, False),
    "a review in the next second": (review(9, at=101), True, True),
    "a comment with a lower id": (comment(9), False, False),
    "a comment with a higher id": (comment(11), False, True),
    "a comment in the second before": (comment(11, at=99), False, False),
    "a press on an older check, in that second": (press(100.2, after=0), False, False),
    "a press on an older check, late or by a fast clock": (press(160, after=99), False, False),
    "a press on the newer check, in that second": (press(100.8, after=100), True, True),
    "a press on the newer check, by a slow clock": (press(40, after=100), True, True),
    "a press stored with only its time, in that second": (press(100.2, after=None), False, False),
    "a press stored with only its time, later": (press(160, after=None), True, True),
}


@pytest.mark.parametrize(("approval", "over_objection", "over_deferral"), APPROVALS.values(), ids=APPROVALS)
def test_an_approval_prevails_only_if_it_is_known_to_be_later(approval, over_objection, over_deferral):
    for ledger in in_either_order(approval, review(10, "changes_requested")):
        assert merge_approvals(ledger, ROUND) == ([approval] if over_objection else [])
    for ledger in in_either_order(approval, comment(10, "triage S1 defer")):
        assert triage_approver(ledger, ROUND) == ("admin" if over_deferral else None)


@pytest.mark.parametrize(
    ("body", "approver"),
    [("/jkz triage S1 defer\n/jkz approve", "admin"), ("/jkz triage approve\n/jkz triage S1 defer", None)],
)
def test_the_commands_of_one_comment_count_in_the_order_written(body, approver):
    for ledger in in_either_order(*command_acts(1, "admin", 100, body)):
        assert triage_approver(ledger, ROUND) == approver
