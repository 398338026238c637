"""When a pull request gets a round."""

from collections.abc import Sequence

from jkz.config import Config
from jkz.digests import digest_of
from jkz.github.snapshot import Pull
from jkz.github.threads import Thread
from jkz.ledger import Round
from jkz.masking import mask
from jkz.reconcile.actions import Action, ChangeRound
from jkz.reconcile.view import View
from jkz.review.brief import BotThread, Brief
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
    brief = _brief(view, pull, config, ask)
    # Our earlier comments count too, so that after a lost database no report's marker is used again.
    round_id = digest_of(view.subject.key, len(rounds), pull.head, [c.id for c in view.snapshot.comments])
    return ChangeRound(
        _running(view), Assignment(round_id, pull.head, pull.base_ref, pull.base_sha, ask, brief)
    )


def new_classification(
    view: View, pull: Pull, config: Config, threads: Sequence[Thread], ask: str
) -> Assignment:
    asked = tuple(
        BotThread(**{name: getattr(each, name) for name in BotThread.model_fields}) for each in threads
    )
    brief = _brief(view, pull, config, ask, asked)
    return Assignment(
        digest_of(view.subject.key, ask), pull.head, pull.base_ref, pull.base_sha, ask, brief, "threads"
    )


def _brief(view: View, pull: Pull, config: Config, ask: str, threads: tuple[BotThread, ...] = ()) -> Brief:
    return Brief(
        title=pull.title,
        body=pull.body,
        issues=pull.issues,
        labels=pull.labels,
        by_writer=pull.author in view.writers,
        config=config,
        default_sha=view.snapshot.default_sha,
        history=_history(view.ledger.rounds, pull, ask),
        threads=threads,
    ).masked(mask)


def _history(rounds: Sequence[Round], pull: Pull, ask: str) -> History:
    # A request to read anew holds until a round has met it, even if a push overtakes that round.
    asks = {ask}
    for last in reversed(rounds):
        if last.history:
            reusable = last.base_ref == pull.base_ref and asks <= {"", last.ask}
            return last.history if reusable else last.history.anew()
        asks.add(last.ask)
    return History()


def _wanted(view: View, pull: Pull, config: Config) -> bool:
    if any(view.ledger.accepted("review")):
        return True
    if pull.draft or config.review.auto == "never":
        return False
    trusted = {login.lower() for login in config.review.trusted_authors}
    return (
        config.review.auto == "everyone"
        or pull.ours
        or pull.author in view.writers
        or (pull.author or "").lower() in trusted
    )


def _running(view: View) -> str | None:
    return next((round_.id for round_ in view.ledger.rounds if round_.state == "running"), None)
