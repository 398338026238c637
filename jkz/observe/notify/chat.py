"""The bot's Telegram chat, and the buttons that the bot offers for an issue."""

from dataclasses import dataclass

import structlog
from sqlalchemy import Connection, Engine

from jkz.core.settings import Settings
from jkz.core.text import utf16_length
from jkz.db.database import load_cursor, save_cursor
from jkz.db.notifications import Button, save_button
from jkz.db.stored_state import load_stored_state
from jkz.domain.notifications import neutralized
from jkz.domain.pipeline import run_state
from jkz.domain.stored_state import StoredState
from jkz.domain.subject import Subject
from jkz.domain.user_actions import ButtonOffer, ChatVerb
from jkz.observe.notify.outbox import Message
from jkz.observe.notify.telegram import MAX_UNITS, Keyboard, MigratedError, Telegram, clip_utf16

_LABELS: dict[ChatVerb, str] = {
    "start": "Start",
    "build": "Approve plan",
    "reject": "Reject plan",
    "stop": "Stop",
    "resume": "Resume",
}
log = structlog.get_logger()


@dataclass(frozen=True)
class Choices:
    buttons: tuple[Button, ...] = ()
    # A link to the plan, which always accompanies the button that approves it.
    plan_url: str | None = None

    def saved(self, connection: Connection, prefix: str = "") -> list[tuple[str, str]]:
        """Store the buttons, and return them as a keyboard row."""
        return [(prefix + _LABELS[button.verb], save_button(connection, button)) for button in self.buttons]


def choices_for(connection: Connection, subject: Subject, at: float, is_idle: bool = False) -> Choices:
    """Return the buttons for a subject as of the time `at`. A pull request gets those of its run."""
    if subject.repository_id is None or subject.number is None:
        return Choices()
    stored = load_stored_state(connection, subject)
    run, plan = stored.run, stored.waiting_plan
    if is_idle and run and run.moves[-1].at > at:
        return Choices()
    issue = run.issue if run else subject.number
    offer = ButtonOffer(at=at, move_id=run.move_id if run else None)
    buttons = tuple(
        Button(verb=verb, repository_id=subject.repository_id, issue=issue, offer=offer)
        for verb in _verbs(stored, is_idle)
    )
    return Choices(buttons, plan[1] if plan else None)


def _verbs(stored: StoredState, is_idle: bool) -> tuple[ChatVerb, ...]:
    run = stored.run
    if run is None or run.phase == "ended":
        is_pull = stored.claims or stored.rounds
        if is_idle and not is_pull:
            return ("start",)
        return ("resume",) if run and run.ending == "stopped" else ()
    if stored.waiting_plan:
        return ("build", "reject", "stop")
    stalled = is_idle and run.phase != "approved" and not any(work.held for work in stored.work)
    return ("resume", "stop") if stalled or run_state(run, stored.work) != "running" else ("stop",)


class Chat:
    name = "Telegram bot"

    def __init__(self, settings: Settings, engine: Engine) -> None:
        self.settings, self.engine, self.telegram = settings, engine, Telegram(settings)
        self._configured = settings.telegram_chat_id or 0
        self.id = f"telegram-{self.telegram.bot_id}-{self._configured}"

    def chat_ids(self) -> tuple[int, ...]:
        """Return the chat's ids, the current one last. A group gets a new id as a supergroup."""
        with self.engine.connect() as connection:
            migrated = load_cursor(connection, self.id)
        return (self._configured, int(migrated)) if migrated else (self._configured,)

    def migrate(self, chat_id: int) -> None:
        with self.engine.begin() as connection:
            # An id has at most 52 bits, which a double holds exactly.
            save_cursor(connection, self.id, chat_id)
        log.warning("the group is now a supergroup; set JKZ_TELEGRAM_CHAT_ID to its id", chat=chat_id)

    def say(self, text: str, keyboard: Keyboard = ()) -> None:
        try:
            self.telegram.send(self.chat_ids()[-1], text, keyboard)
        except MigratedError as migrated:
            self.migrate(migrated.chat_id)
            self.telegram.send(migrated.chat_id, text, keyboard)

    def send(self, message: Message) -> None:
        with self.engine.connect() as connection:
            choices = self._choices(connection, message)
        with self.engine.begin() as connection:
            row = choices.saved(connection)
        links = "\n".join((choices.plan_url, message.links[-1]) if choices.plan_url else message.links)
        text = neutralized(f"{message.title}\n{message.notification.body}".rstrip())
        self.say(f"{clip_utf16(text, MAX_UNITS - utf16_length(links) - 2)}\n\n{links}", [row])

    def _choices(self, connection: Connection, message: Message) -> Choices:
        notification, is_idle = message.notification, message.notification.kind == "idle"
        if not (self.settings.approver_ids and (is_idle or notification.move_id)):
            return Choices()
        subject = Subject(notification.repository_id, notification.number)
        choices = choices_for(connection, subject, message.at, is_idle)
        # If the run has moved on, a delayed message must not offer the new buttons under its old text.
        current = is_idle or all(button.offer.move_id == notification.move_id for button in choices.buttons)
        return choices if current else Choices()
