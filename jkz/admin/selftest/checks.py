"""What the self-test checks, in order. A check returns what it saw, or raises FailedError."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import islice

from jkz.admin.project.offers import branch_tip
from jkz.admin.selftest.pull import BRANCH, FailedError, InconclusiveError, Observed, ScratchPull
from jkz.core.text import short
from jkz.db.deliveries import has_delivery
from jkz.domain.gate.check_run import Conclusion
from jkz.domain.gate.condition import Condition
from jkz.domain.gate.decision import NOTHING_BLOCKS
from jkz.domain.github import Comment
from jkz.domain.markers import REPORT_PREFIX, marked
from jkz.github.app import read_attempts
from jkz.github.branches import read_activity
from jkz.github.snapshot import permission_of

# `unstable` means that only checks that are not required have failed.
_MERGEABLE = ("clean", "unstable", "has_hooks")
# The account that stands for deleted users. It has access to nothing.
_NOBODY = "ghost"
_REPORT = "Report this table as a bug in jkz."
_UNSAFE = f"The gate relies on this, so do not trust it on this GitHub. {_REPORT}"
_SERVER = "See `jkz health`, `jkz failed` and the server's log."
_STATES: dict[Conclusion, str] = {None: "in progress", "action_required": "action_required"}


@dataclass(frozen=True)
class Check:
    name: str
    run: Callable[[ScratchPull], str]
    # Whether the later checks make no sense once this one has failed.
    is_essential: bool = False
    # Whether it asks GitHub if the pull request could be merged, which takes a rule that requires the check.
    needs_rule: bool = False


def _opened(pull: ScratchPull) -> str:
    if (base := branch_tip(pull.session, pull.repo.default_branch)) is None:
        raise FailedError("The repository is empty.", "Push a first commit, and run this again.")
    # A self-test that was killed has not cleaned up.
    pull.remove()
    pull.open(base)
    return f"The App made a branch and a commit, and opened #{pull.number}."


def _webhook(pull: ScratchPull) -> str:
    repository_id = pull.repo.repository.id

    def has_arrived() -> bool:
        with pull.engine.connect() as connection:
            return has_delivery(connection, repository_id, pull.number, "pull_request")

    if pull.until(has_arrived, pull.waits.for_server):
        return "GitHub's webhook reached the server, with a valid signature."
    attempts = islice(read_attempts(pull.session.github.session(None)), 100)
    last = next((a for a in attempts if (a.event, a.repository_id) == ("pull_request", repository_id)), None)
    logged = f"GitHub's log says: {last.status}" if last else "GitHub's log has no such delivery"
    raise FailedError(
        f"No webhook for the pull request reached this server. {logged}.",
        "Run `jkz health`, which checks the webhook's address and explains failed deliveries.",
    )


def _gate(pull: ScratchPull, is_reached: Callable[[Observed], bool]) -> Observed:
    """Wait until `is_reached`, or until the check has a result that no person's action can change.

    Whenever the check waits for a person, ask the operator to act.
    """
    title = "nothing"

    def shown_other_than(asked: str | None) -> Observed | None:
        nonlocal title
        if (seen := pull.observe()) is None:
            return None
        title, shown = seen.gate.title, seen.check.conclusion if seen.check else None
        if shown == "success" and not seen.gate.open:
            raise FailedError(f"The check is green, although jkz's own state is: {title}.", _UNSAFE)
        return seen if shown and shown == seen.gate.conclusion and title != asked else None

    asked = None
    while True:
        seconds = pull.waits.for_person if asked else pull.waits.for_server
        if (seen := pull.until(partial(shown_other_than, asked), seconds)) is None:
            if title == asked:
                remedy = "Run this again, and do what it asks. If you did, see `jkz health`."
                raise FailedError(f"After {seconds:g} s, the check still says: {title}.", remedy)
            raise FailedError(f"After {seconds:g} s, the check has no result. jkz's state: {title}.", _SERVER)
        if is_reached(seen) or seen.gate.conclusion != "action_required":
            return seen
        asked = seen.gate.title
        pull.ask(_request(pull, seen))


def _request(pull: ScratchPull, seen: Observed) -> str:
    if seen.gate.unconfirmed:
        return (
            f"Confirm with the passphrase: follow the check's link on {pull.url}\n"
            f"or run `jkz gate approve {pull.repo.name} {pull.number}` in another terminal."
        )
    if seen.gate.offers_approval and not any(seen.stored.accepted("object")):
        return f"Open {pull.url}/checks and press Approve on jkz's check, or comment `/jkz approve`."
    return f"{seen.gate.title}: {pull.url}\n{seen.gate.obstacle.next_step if seen.gate.obstacle else ''}"


def _unexpected(seen: Observed, remedy: str = _SERVER) -> FailedError:
    unmet = next((each for each in seen.gate.conditions if each.obstacle), Condition("", None))
    return FailedError(f"The check says: {seen.gate.title}. {unmet.detail}".rstrip(), remedy)


def _nothing_blocks(seen: Observed) -> bool | None:
    return next(condition.met for condition in seen.gate.conditions if condition.name == NOTHING_BLOCKS)


def _blocking_finding(pull: ScratchPull) -> str:
    seen = _gate(pull, lambda seen: _nothing_blocks(seen) is not None)
    if _nothing_blocks(seen):
        raise _unexpected(seen, "The file should have blocked. See that `review.ignore` does not cover it.")
    if _nothing_blocks(seen) is None:
        raise _unexpected(seen)
    return f"The server fetched {short(pull.head)}, posted a report and failed the check."


def _fix(pull: ScratchPull) -> str:
    pull.push_fix()
    seen = _gate(pull, lambda seen: seen.gate.offers_approval or bool(seen.gate.unconfirmed))
    if not _nothing_blocks(seen):
        raise _unexpected(seen)
    if seen.gate.open:
        raise FailedError("It was approved too early to test.", "Run this again, and approve when it asks.")
    return f"After a push, {short(pull.head)} has no blocking finding, and waits for approval."


def _approval(pull: ScratchPull) -> str:
    seen = _gate(pull, lambda seen: seen.gate.open)
    ways = [action.via for action, _ in seen.stored.accepted("approve")]
    if not (seen.gate.open and ways):
        raise _unexpected(seen, "Run this again, and approve when it asks.")
    confirmed = ", confirmed with the passphrase," if seen.stored.token_secret else ""
    return f"An approval by {ways[0]}{confirmed} turned the check green."


def _await_state(pull: ScratchPull, *wanted: str) -> str:
    """Return GitHub's verdict on merging, as soon as it is a wanted one, or else the last."""
    states = []

    def is_wanted() -> bool:
        states.append(pull.mergeable_state())
        return states[-1] in wanted

    pull.until(is_wanted, pull.waits.for_github)
    return states[-1]


def _require_blocked(pull: ScratchPull, when: str, remedy: str = _UNSAFE) -> str:
    state = _await_state(pull, "blocked")
    if state in _MERGEABLE:
        raise FailedError(f"GitHub would merge {when}. It calls the pull request {state}.", remedy)
    if state != "blocked":
        detail = f"GitHub gave no verdict {when}. It calls the pull request {state}."
        raise FailedError(detail, "Run this again, and push nothing to the repository meanwhile.")
    return f"GitHub blocks the merge {when}."


def _require_mergeable(pull: ScratchPull, when: str, remedy: str) -> str:
    if (state := _await_state(pull, *_MERGEABLE)) not in _MERGEABLE:
        raise FailedError(f"GitHub would not merge {when}. It calls the pull request {state}.", remedy)
    return f"GitHub would merge {when}."


def _closed_gate(when: str, pull: ScratchPull) -> str:
    remedy = f"Run `jkz gate check {pull.repo.name}`, and see that the App is on no rule's bypass list."
    return _require_blocked(pull, when, remedy)


def _open_gate(pull: ScratchPull) -> str:
    return _require_mergeable(
        pull,
        "with the check green",
        "Another rule may block it, such as a required review, and then no block above proves anything. "
        "Use a repository whose only rule is jkz's.",
    )


def _own_comments(pull: ScratchPull) -> tuple[Comment, ...]:
    seen = pull.observe()
    return seen.snapshot.comments if seen else ()


def _comments(pull: ScratchPull) -> str:
    reports = pull.until(
        lambda: [each.id for each in _own_comments(pull) if each.marker.startswith(REPORT_PREFIX)],
        pull.waits.for_github,
    )
    body = marked("selftest", "The self-test edits this comment")
    new = pull.call("POST", "/issues/{number}/comments", {"body": f"{body}."})["id"]
    if not reports or new <= max(reports):
        raise FailedError("A new comment's id is not above the report's, so ids give no order.", _UNSAFE)
    pull.call("PATCH", "/issues/comments/{id}", {"body": f"{body}, to see that edits show."}, id=new)
    if not pull.until(
        lambda: any(c.id == new and c.edited for c in _own_comments(pull)), pull.waits.for_github
    ):
        raise FailedError("GitHub hides that a comment was edited, so a command could be forged.", _UNSAFE)
    return "A later comment has a higher id, and an edited one shows as edited."


def _access(pull: ScratchPull) -> str:
    level = pull.until(partial(permission_of, pull.session, _NOBODY), pull.waits.for_github)
    if level not in ("read", "none"):
        raise FailedError(f"GitHub says that a stranger has {level} access.", _UNSAFE)
    return "GitHub gives a stranger no write access."


def _activity(pull: ScratchPull) -> str:
    def is_listed() -> bool:
        changes = read_activity(pull.session, pull.activity_before)
        return any((each.branch, each.before, each.after) == (BRANCH, *pull.commits[-2:]) for each in changes)

    if not pull.until(is_listed, pull.waits.for_github):
        raise FailedError("The repository's activity lacks the push, so a bypass could go unseen.", _UNSAFE)
    return "The repository's activity, where bypasses are found, lists the push."


def _newer_run(conclusion: Conclusion, pull: ScratchPull) -> str:
    if _await_state(pull, *_MERGEABLE) not in _MERGEABLE:
        raise InconclusiveError("GitHub would not merge beforehand, so a block proves nothing.", _REPORT)
    pull.create_run(conclusion)
    return _require_blocked(pull, f"when a run that is {_STATES[conclusion]} follows a green one")


def _late_success(older: int, conclusion: Conclusion, pull: ScratchPull) -> str:
    """Simulate a write of success that lands after the gate has been closed with a newer run."""
    when = f"when an older run succeeds behind one that is {_STATES[conclusion]}"
    pull.create_run(conclusion)
    time.sleep(pull.waits.for_next_second)
    pull.pass_run(older)
    if pull.until(lambda: pull.mergeable_state() in _MERGEABLE, pull.waits.for_no_change):
        raise FailedError(f"GitHub would merge {when}.", _UNSAFE)
    return _require_blocked(pull, when)


def _late_behind_pending(pull: ScratchPull) -> str:
    """The older run is the one that the check before this has left in progress."""
    return _late_success(pull.newest_run, None, pull)


def _newer_closed_run(pull: ScratchPull) -> str:
    pull.pass_run(pull.newest_run)
    return _newer_run("action_required", pull)


def _late_behind_closed(pull: ScratchPull) -> str:
    return _late_success(pull.create_run(None), "action_required", pull)


def _newest_is_read(pull: ScratchPull) -> str:
    def is_newest() -> bool:
        seen = pull.observe()
        return bool(seen and seen.check and seen.check.id == pull.newest_run)

    if not pull.until(is_newest, pull.waits.for_github):
        raise FailedError("GitHub gives jkz another check run than the newest as the latest.", _UNSAFE)
    return "jkz reads the newest run as the latest, though an older one ended after it."


def _newer_success(pull: ScratchPull) -> str:
    pull.pass_run(pull.create_run(None))
    remedy = f"A gate that was closed once could never open again. {_REPORT}"
    return _require_mergeable(pull, "when a green run follows one that is action_required", remedy)


def _withdrawal(pull: ScratchPull) -> str:
    pull.write(pull.close)

    def is_withdrawn() -> bool:
        seen = pull.observe("CLOSED")
        return bool(
            seen and seen.check and seen.check.id > pull.newest_run and seen.check.conclusion != "success"
        )

    if not pull.until(is_withdrawn, pull.waits.for_server):
        raise FailedError("The pull request is closed, but the server has not withdrawn its green.", _SERVER)
    return "When the pull request was closed, the server withdrew its green."


CHECKS = (
    Check("pull request", _opened, is_essential=True),
    Check("webhook", _webhook, is_essential=True),
    Check("blocking finding", _blocking_finding, is_essential=True),
    Check("failure blocks", partial(_closed_gate, "while the check has failed"), needs_rule=True),
    Check("fix", _fix, is_essential=True),
    Check("waiting blocks", partial(_closed_gate, "while the check waits for approval"), needs_rule=True),
    Check("comments", _comments),
    Check("access", _access),
    Check("activity", _activity),
    Check("approval", _approval, is_essential=True),
    Check("green merges", _open_gate, is_essential=True, needs_rule=True),
    Check("newer pending run", partial(_newer_run, None), needs_rule=True),
    Check("late success, pending", _late_behind_pending, needs_rule=True),
    Check("newer closed run", _newer_closed_run, needs_rule=True),
    Check("late success, closed", _late_behind_closed, needs_rule=True),
    Check("latest run", _newest_is_read, needs_rule=True),
    Check("newer success", _newer_success, needs_rule=True),
    Check("withdrawal", _withdrawal),
)
