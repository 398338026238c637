"""What people do on GitHub. Acts arrive late, twice or not at all, so each is keyed by GitHub's id."""

from dataclasses import dataclass
from typing import Literal

from jkz.commands import find_commands
from jkz.masking import mask
from jkz.strict import Strict

REVIEW_LABEL = "jkz:reviewing"
APPROVE_BUTTON = "approve"
# Enough for a dismissal's reason.
_MAX_WORDS = 200
_MAX_IN_THREAD = 3


class Act(Strict):
    key: str
    via: Literal["comment", "review", "button", "label"]
    # A command's first word. Reviews and buttons add `object`, `withdraw` and `rerun`.
    verb: str
    words: tuple[str, ...] = ()
    login: str
    at: float
    comment_id: int | None = None
    sha: str | None = None
    round_id: str | None = None


class Outcome(Strict):
    """What jkz made of an act. Decided once, and never again."""

    accepted: bool
    message: str = ""
    round_id: str | None = None


@dataclass(frozen=True)
class RecordedAct:
    act: Act
    seen_at: float
    outcome: Outcome | None


def command_acts(comment_id: int, login: str, at: float, body: str) -> list[Act]:
    return [
        Act(
            key=f"comment:{comment_id}:{index:03}",
            via="comment",
            verb=mask(words[0]).lower()[:40] if words else "help",
            words=tuple(word[:200] for word in mask(" ".join(words[1:_MAX_WORDS])).split()),
            login=login,
            at=at,
            comment_id=comment_id,
        )
        for index, words in enumerate(find_commands(body))
    ]


def thread_acts(comment_id: int, login: str, at: float, body: str) -> list[Act]:
    """A finding can be dismissed in its own thread. There, ids cannot be ordered against a report's."""
    dismissals = [act for act in command_acts(comment_id, login, at, body) if act.verb == "dismiss"]
    return [
        act.model_copy(update={"key": f"thread-{act.key}", "comment_id": None})
        for act in dismissals[:_MAX_IN_THREAD]
    ]


def review_acts(review_id: int, login: str, at: float, state: str, sha: str | None) -> list[Act]:
    verb = {"approved": "approve", "changes_requested": "object", "dismissed": "withdraw"}.get(state.lower())
    if verb is None:
        return []
    key = withdrawal_key(f"review:{review_id}") if verb == "withdraw" else f"review:{review_id}"
    return [Act(key=key, via="review", verb=verb, login=login, at=at, sha=sha)]


def finding_named(act: Act) -> str:
    return act.words[0].upper().rstrip(":,")


def withdrawal_key(key: str) -> str:
    return f"dismissed-{key}"
