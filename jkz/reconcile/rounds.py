"""When a pull request gets a round."""

import hashlib
from collections.abc import Sequence

from jkz.config import Config
from jkz.github.snapshot import Pull
from jkz.ledger import Round
from jkz.masking import mask
from jkz.reconcile.actions import Action, ChangeRound
from jkz.reconcile.view import View
from jkz.review.brief import Brief
from jkz.review.history import History
from jkz.store.rounds import Assignment


def plan_round(view: View) -> list[Action]:
    pull, config = view.snapshot.pull, view.snapshot.config
    if pull is None or (pull.state == "OPEN" and view.round):
        return []
    if pull.state == "OPEN" and isinstance(config, Config) and _wanted(view, pull, config):
        return [new_round(view, pull, config, ask="")]
    # Once the pull request has moved on, coming back to that commit does not revive its round's approvals.
    left = view.ledger.rounds[-1:] if pull.state == "OPEN" else ()
    stale = _running(view) or next((round_.id for round_ in left if round_.state == "finished"), None)
    return [ChangeRound(supersede=stale, start=None)] if stale else []


def new_round(view: View, pull: Pull, config: Config, ask: str) -> ChangeRound:
    rounds = view.ledger.rounds
    brief = Brief(
        title=pull.title,
        body=pull.body,
        issues=pull.issues,
        config=config,
        history=_history(rounds, pull, ask),
        leaked_in=tuple(dict.fromkeys(round_.leaked_in for round_ in rounds if round_.leaked_in)),
    ).masked(mask)
    # Our earlier comments count too, so that after a lost database no report's marker is used again.
    seed = (
        f"{view.subject.key} {len(rounds)} {pull.head} {[comment.id for comment in view.snapshot.comments]}"
    )
    round_id = hashlib.sha256(seed.encode()).hexdigest()[:24]
    return ChangeRound(
        _running(view), Assignment(round_id, pull.head, pull.base_ref, pull.base_sha, ask, brief)
    )


def _history(rounds: Sequence[Round], pull: Pull, ask: str) -> History:
    for last in reversed(rounds):
        if last.history:
            reusable = last.base_ref == pull.base_ref and ask in ("", last.ask)
            return last.history if reusable else last.history.anew()
    return History()


def _wanted(view: View, pull: Pull, config: Config) -> bool:
    if any(view.ledger.accepted("review")):
        return True
    if pull.draft or config.review.auto == "never":
        return False
    trusted = {login.lower() for login in config.review.trusted_authors}
    return (
        config.review.auto == "everyone"
        or pull.author in view.writers
        or (pull.author or "").lower() in trusted
    )


def _running(view: View) -> str | None:
    return next((round_.id for round_ in view.ledger.rounds if round_.state == "running"), None)
