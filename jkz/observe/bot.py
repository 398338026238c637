"""The Telegram bot: handles button presses, and answers commands from the queries that the pages use."""

import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import structlog
from sqlalchemy import Connection, Engine

from jkz.core.caching import cached_property
from jkz.core.settings import Settings
from jkz.core.text import counted, utf16_length
from jkz.core.usage import dollars
from jkz.db.calls import CallFilter, load_bill, load_spend, start_of_day
from jkz.db.database import drop_cursor, load_cursor, save_cursor
from jkz.db.leases import Lease
from jkz.db.monitor import ActiveAlert, list_alerts
from jkz.db.notifications import find_button, note_pressed
from jkz.db.overview import Overview, list_failed, load_overview
from jkz.db.repositories import find_project
from jkz.db.runs import find_run
from jkz.db.stored_state import record_user_actions
from jkz.db.subjects import mark
from jkz.domain.cost import day_ceiling, total
from jkz.domain.notifications import neutralized, one_line
from jkz.domain.render.cost import price
from jkz.domain.subject import Subject
from jkz.domain.user_actions import chat_action
from jkz.observe.monitor.context import format_duration
from jkz.observe.monitor.passes import CHECKS
from jkz.observe.notify.chat import Chat, Choices, choices_for
from jkz.observe.notify.outbox import SendError, github_url
from jkz.observe.notify.telegram import MAX_UNITS, Keyboard, Post, Press

HELP = """/status: what waits for a person, what is running, and what is idle
/health: workers, queues, breakers and alerts
/cost: what the models have cost

Buttons start, stop and resume runs, and approve or reject plans.
A merge is approved on GitHub, never here."""
_SHOWN = 8
_MAX_ALERTS = 500
_IDLE_CHECKS = {check.name for check in CHECKS if check.group == "idle"}
_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?")
_MAX_PAUSE_SECONDS = 60
log = structlog.get_logger()


@dataclass(frozen=True)
class _Item:
    heading: str
    subject: Subject
    lines: tuple[str, ...]
    choices: Choices = field(default_factory=Choices)


def status_messages(engine: Engine, settings: Settings) -> list[tuple[str, Keyboard]]:
    """Return the status as one or more messages. Each item's numbered buttons are in its message."""
    with engine.connect() as connection:
        overview = load_overview(connection, _SHOWN)
        items = list(_items(connection, overview, time.time()))
    pages: list[tuple[str, Keyboard]] = []
    heading = None
    for position, item in enumerate(items, 1):
        subject = item.subject
        name = overview.names.get(subject.repository_id, "")
        link = item.choices.plan_url or github_url(settings, name, subject.number or 0)
        lines = (neutralized(one_line(line, 250)) for line in item.lines if line)
        block = "\n".join([f"{position}. {subject.named(overview.names)}", *lines, link])
        if item.heading != heading:
            block, heading = f"{item.heading}\n\n{block}", item.heading
        with engine.begin() as connection:
            row = item.choices.saved(connection, f"{position}. ")
        if pages and utf16_length(joined := f"{pages[-1][0]}\n\n{block}") <= MAX_UNITS:
            pages[-1] = joined, [*pages[-1][1], row]
        else:
            pages.append((block, [row]))
    return pages or [("Nothing waits for a person, and nothing is running.", [])]


def health_message(engine: Engine, parts: Mapping[str, bool]) -> str:
    with engine.connect() as connection:
        overview, failed = load_overview(connection, _SHOWN), len(list_failed(connection))
        alerts = list_alerts(connection, _MAX_ALERTS)
    troubles = [
        *(f"{part} is down." for part, up in parts.items() if not up),
        *([f"{counted(failed, 'job')} failed. `jkz failed` lists them."] if failed else []),
        *(
            one_line(f"The breaker of {breaker.service} is open: {breaker.error}", 250)
            for breaker in overview.breakers
            if breaker.open_until
        ),
        *_worst_of_each_check(alerts, time.time()),
    ]
    queues = [
        f"Queue {name}: {backlog.waiting:,} waiting"
        + (f", the oldest for {format_duration(backlog.oldest_seconds)}." if backlog.waiting else ".")
        for name, backlog in overview.backlogs.items()
    ]
    running = ", ".join(["Database", *(part for part, up in parts.items() if up)])
    lead = ["Needs a look:", *(f"- {each}" for each in troubles)] if troubles else ["All is well."]
    return neutralized("\n".join([*lead, "", f"Up: {running}.", *queues]))


def cost_message(engine: Engine, settings: Settings) -> str:
    with engine.connect() as connection:
        bill = load_bill(connection, CallFilter(since=start_of_day()))
        longer = {days: load_spend(connection, CallFilter(since=start_of_day(days - 1))) for days in (7, 30)}
    today, roles = total(line.spend for line in bill), dict.fromkeys(line.role for line in bill)
    ceiling = dollars(day_ceiling(settings).usd)
    return "\n".join(
        [
            f"Today (UTC): {price(today)}, for {today.tokens:,} tokens. The day's budget is {ceiling}.",
            *(
                f"- {role}: {price(total(line.spend for line in bill if line.role == role))}"
                for role in roles
            ),
            *(
                f"Last {days} days: {price(spend)}, for {spend.tokens:,} tokens."
                for days, spend in longer.items()
            ),
        ]
    )


def _worst_of_each_check(alerts: Sequence[ActiveAlert], now: float) -> Iterator[str]:
    """Yield a line for each check, so that none hides another. Skip notices, as `jkz monitor` does."""
    troubles = [raised for raised in alerts if raised.alert.level != "notice"]
    for check in dict.fromkeys(raised.alert.check for raised in troubles):
        first, *rest = (raised for raised in troubles if raised.alert.check == check)
        more = f", and {len(rest):,} more like it" if rest else ""
        yield f"{one_line(first.alert.text, 250)} ({format_duration(now - first.since)}{more})"


def _items(connection: Connection, overview: Overview, now: float) -> Iterator[_Item]:
    heading = _heading("Waiting for a person", len(overview.waiting.shown), overview.waiting.total)
    for waiting in overview.waiting.shown:
        lines = (waiting.title, f"For {format_duration(now - waiting.since)}: {waiting.reason}")
        # Offer no buttons for a gate, so that none can be mistaken for approving it.
        choices = Choices() if waiting.kind == "gate" else choices_for(connection, waiting.subject, now)
        yield _Item(heading, waiting.subject, lines, choices)
    heading = _heading("Running", len(overview.running.shown), overview.running.total)
    for running in overview.running.shown:
        state = f"{running.role} at work" if running.role else running.state
        lines = (running.title, f"For {format_duration(now - running.since)}: {running.kind}, {state}")
        yield _Item(heading, running.subject, lines, choices_for(connection, running.subject, now))
    listed = {each.subject for each in overview.waiting.shown}
    idle = [
        (subject, raised.alert.text)
        for raised in list_alerts(connection, _MAX_ALERTS)
        if raised.alert.check in _IDLE_CHECKS
        and (subject := Subject(raised.alert.repository_id, raised.alert.number)).number
        and subject not in listed
    ]
    for subject, text in idle[:_SHOWN]:
        heading = _heading("Idle", len(idle[:_SHOWN]), len(idle))
        yield _Item(heading, subject, (text,), choices_for(connection, subject, now, is_idle=True))


def _heading(name: str, shown: int, of: int) -> str:
    return f"{name} ({shown} of {of:,})" if shown < of else name


class _RefusedPressError(Exception):
    """A button press was refused. The message is shown to the person who pressed."""


@dataclass
class Bot:
    chat: Chat
    # Returns whether Redis and each kind of worker are up.
    parts: Callable[[], Mapping[str, bool]]
    wake: Callable[[Subject], None]
    # Set when Telegram asks for a long wait between messages. Presses are still read meanwhile.
    _silent_until: float = field(default=0, init=False)

    @property
    def name(self) -> str:
        """The name of the bot's lease and of its stored offset."""
        return f"telegram-{self.chat.telegram.bot_id}"

    def poll(self, lease: Lease, wait: int) -> None:
        with lease.transaction() as connection:
            offset = load_cursor(connection, self.name)
        updates = self.chat.telegram.updates(None if offset is None else int(offset), wait)
        if offset is not None and not updates:
            # All updates are confirmed. After a quiet week Telegram's ids restart, perhaps below the offset.
            with lease.transaction() as connection:
                drop_cursor(connection, self.name)
        for update in updates:
            # Handle a press before saving the offset. It counts once, however often it is read.
            if update.callback_query:
                self._on_press(lease, update.callback_query)
            elif update.message:
                self._follow_migration(update.message)
            with lease.transaction() as connection:
                save_cursor(connection, self.name, update.update_id + 1)
            # Answer after saving the offset, so that a failing command does not hold up the others.
            if update.message:
                self._on_post(update.message)

    def _on_press(self, lease: Lease, press: Press) -> None:
        try:
            if not (press.message and self._is_authorized(press.message.chat.id, press.sender.id)):
                raise _RefusedPressError("You may not use this button.")
            with lease.transaction() as connection:
                subject = _record_press(connection, press)
            self.wake(subject)
            said, alert = "On record. The outcome follows in the chat.", False
        except _RefusedPressError as reason:
            said, alert = str(reason), True
        # Telegram accepts an answer only for a short time after the press.
        with suppress(SendError):
            self.chat.telegram.answer(press, said, alert)

    def _follow_migration(self, post: Post) -> None:
        """Follow a group that became a supergroup. Both chats get a message about it, in either order."""
        old, new = post.migrate_from_chat_id or post.chat.id, post.migrate_to_chat_id or post.chat.id
        if old != new and self.chat.chat_ids() == (old,):
            self.chat.migrate(new)

    def _on_post(self, post: Post) -> None:
        command = _COMMAND.match(post.text)
        if not (command and post.sender and self._is_authorized(post.chat.id, post.sender.id)):
            return
        if command[2] and command[2].lower() != self._username.lower():
            return
        if time.time() < self._silent_until:
            return
        try:
            self._answer(command[1].lower())
        except SendError as error:
            self._silent_until = time.time() + error.after
            log.warning("a command got no answer", reason=str(error))

    def _answer(self, command: str) -> None:
        settings, engine = self.chat.settings, self.chat.engine
        match command:
            case "status":
                replies = status_messages(engine, settings)
            case "health":
                replies = [(health_message(engine, self.parts()), [])]
            case "cost":
                replies = [(cost_message(engine, settings), [])]
            case _:
                replies = [(HELP, [])]
        for text, keyboard in replies:
            self._reply(text, keyboard)

    def _reply(self, text: str, keyboard: Keyboard) -> None:
        try:
            self.chat.say(text, keyboard)
        except SendError as error:
            if not 0 < error.after <= _MAX_PAUSE_SECONDS:
                raise
            time.sleep(error.after)
            self.chat.say(text, keyboard)

    def _is_authorized(self, chat_id: int, user_id: int) -> bool:
        authorized = user_id in self.chat.settings.approver_ids and chat_id in self.chat.chat_ids()
        if not authorized:
            log.info("ignored: not an approver in the bot's chat", chat=chat_id, user=user_id)
        return authorized

    @cached_property
    def _username(self) -> str:
        return self.chat.telegram.username()


def _record_press(connection: Connection, press: Press) -> Subject:
    """Store a press. An obviously stale press is refused at once, and the reconcile checks again."""
    # A client can send any data, including characters that PostgreSQL refuses.
    button = find_button(connection, press.data) if press.data.isalnum() else None
    project = find_project(connection, button.repository_id) if button else None
    if button is None or project is None or not project.is_watched:
        raise _RefusedPressError("This button has expired. /status has new ones.")
    subject = Subject(button.repository_id, button.issue)
    if not note_pressed(connection, press.data):
        raise _RefusedPressError("This button was pressed before. /status has new ones.")
    run = find_run(connection, subject)
    if button.offer.move_id != (run.move_id if run else None):
        raise _RefusedPressError("The run has moved since, so nothing was done. /status has new buttons.")
    action = chat_action(press.data, press.sender.id, button.verb, button.offer)
    record_user_actions(connection, subject, [action])
    mark(connection, subject)
    return subject
