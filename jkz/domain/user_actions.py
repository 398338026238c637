"""User actions: commands, reviews, labels and button presses.

They can arrive late, twice or not at all, so each is keyed by its id on GitHub.
"""

import re
import secrets
import time
from dataclasses import dataclass
from typing import Literal

from jkz.core.masking import mask
from jkz.core.validation import Strict

REVIEW_LABEL = "jkz:reviewing"
APPROVE_BUTTON = "approve"
SHA = re.compile(r"[0-9a-f]{7,64}", re.IGNORECASE)
# Stands in for a login. It cannot clash, since a real login has no parentheses.
OPERATOR = "(operator)"
# Everything that a chat button can request. `build` approves a plan, and `reject` rejects it.
ChatVerb = Literal["start", "build", "reject", "stop", "resume"]


class ButtonOffer(Strict):
    """The state of a run when a chat button was sent."""

    at: float
    # The run's last move. None if the issue had no run.
    move_id: str | None


class UserAction(Strict):
    key: str
    # "comment" is a command, wherever it was typed. "remark" is text that asks for something without one.
    via: Literal["comment", "remark", "review", "button", "label", "shell", "chat"]
    # A key of `COMMANDS`, or an unknown command's first word.
    verb: str
    words: tuple[str, ...] = ()
    login: str
    at: float
    # Only in the conversation, where it can be compared with a report's id.
    comment_id: int | None = None
    # On the diff, the id of the thread's first comment.
    thread: int | None = None
    sha: str | None = None
    round_id: str | None = None
    # For the Approve button: GitHub's time of the latest approval blocker that the check knew of, or 0.
    after: int | None = None
    # How many approval blockers from that second the check knew of.
    after_count: int = 1
    offer: ButtonOffer | None = None

    @property
    def remark_key(self) -> str:
        """The part of the key that all the actions of one comment share."""
        return self.key.rpartition(":")[0]

    @property
    def is_ignored_before_first_start(self) -> bool:
        """Whether it is ignored if it was written before the start that `start_listening` recorded."""
        elsewhere = self.via == "comment" and self.comment_id is None
        return self.via == "remark" or (
            elsewhere and not (self.thread and self.verb in ("dismiss", "reopen"))
        )

    @property
    def ends_override(self) -> bool:
        return self.verb == "override" and [word.lower() for word in self.words] == ["off"]

    @property
    def may_close_gate(self) -> bool:
        """Whether the action takes back an approval, an override or a dismissal."""
        return self.ends_override or self.verb in ("object", "withdraw", "reopen")


class Outcome(Strict):
    """Whether a user action was accepted, and the reply. This is decided once and never changes."""

    accepted: bool
    message: str = ""
    round_id: str | None = None
    # The commit and base that an override applies to. For a review request, the commit whose code may run.
    head: str | None = None
    base_ref: str | None = None
    base_sha: str | None = None
    # Whether the action reopened a blocking finding, which cancels earlier approvals.
    ends_approvals: bool = False
    # For an approval: whether it came before the report, and the findings that still blocked when it came.
    early: bool = False
    despite: tuple[str, ...] = ()
    # Whether it is an approval of the merge that needs no passphrase.
    plain: bool = False
    # For an approving review: whether its author is told if it does not count.
    tells: bool = False
    # Whether it is a request for a change, which waits for the Doctor's next job.
    queued: bool = False


class RefusalError(Exception):
    """Refuses a user action. The message is the reply, in Markdown."""


@dataclass(frozen=True)
class RecordedAction:
    action: UserAction
    seen_at: float
    outcome: Outcome | None


def shell_action(verb: str, *words: str) -> UserAction:
    key = f"shell:{secrets.token_hex(8)}"
    return UserAction(key=key, via="shell", verb=verb, words=words, login=OPERATOR, at=time.time())


def chat_action(token: str, user_id: int, verb: ChatVerb, offer: ButtonOffer) -> UserAction:
    """The key is the button's token, so each button counts only once."""
    login = chat_login(user_id)
    return UserAction(key=f"chat:{token}", via="chat", verb=verb, login=login, at=time.time(), offer=offer)


def chat_login(user_id: int) -> str:
    """Uses the user's id, because anyone can take any name on Telegram."""
    return f"(telegram {user_id})"


def review_actions(review_id: int, login: str, at: float, state: str, sha: str | None) -> list[UserAction]:
    verb = {"approved": "approve", "changes_requested": "object", "dismissed": "withdraw"}.get(state.lower())
    if verb is None:
        return []
    key = withdrawal_key(f"review:{review_id}") if verb == "withdraw" else f"review:{review_id}"
    return [UserAction(key=key, via="review", verb=verb, login=login, at=at, sha=sha)]


def text_action(delivery: str, login: str, at: float, title: str, body: str) -> UserAction:
    """Record an issue's text at the moment it was labelled, which only the webhook carries."""
    words = tuple(mask(text.encode(errors="replace").decode()) for text in (title, body))
    return UserAction(key=f"text:{delivery}", via="label", verb="text", words=words, login=login, at=at)


def finding_named(action: UserAction) -> str:
    return action.words[0].upper().rstrip(":,").strip("`")


def reason_given(action: UserAction) -> str:
    """Return the reason, which schema 0009 stored as separate words."""
    return " ".join(action.words[1:])


def withdrawal_key(key: str) -> str:
    return f"dismissed-{key}"
