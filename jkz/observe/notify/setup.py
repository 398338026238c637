"""Builds the notification destinations from the settings, and reports what is misconfigured."""

from sqlalchemy import Engine

from jkz.core.errors import Probe
from jkz.core.settings import Settings
from jkz.core.text import counted
from jkz.observe.notify.chat import Chat
from jkz.observe.notify.outbox import Destination
from jkz.observe.notify.telegram import bot_token

_NAME = "notifications"
_SEE = "See docs/monitoring.md#notifications."


def find_destinations(settings: Settings, engine: Engine) -> list[Destination]:
    """Return the usable destinations. A misconfigured destination does not affect the others."""
    if settings.notify_force_disable:
        return []
    chat = find_chat(settings, engine)
    services, _ = _read_urls(settings)
    return [*services, chat] if chat else services


def find_chat(settings: Settings, engine: Engine) -> Chat | None:
    return Chat(settings, engine) if _has_chat(settings) and not settings.notify_force_disable else None


def check_notifications(settings: Settings) -> list[Probe]:
    """Check the settings, without contacting any service."""
    if settings.notify_force_disable:
        return [Probe(_NAME, "skipped", "JKZ_NOTIFY_FORCE_DISABLE silences them.")]
    services, url_faults = _read_urls(settings)
    names = [*(service.name for service in services), *([Chat.name] if _has_chat(settings) else [])]
    if faults := [*url_faults, *_telegram_faults(settings)]:
        return faults
    if not names:
        return [Probe(_NAME, "skipped", "Neither JKZ_NOTIFY_URLS nor JKZ_NOTIFY_BACKEND is set.")]
    detail = f"{counted(len(names), 'destination')}, from level {settings.notify_level}: {', '.join(names)}."
    return [Probe(_NAME, "ok", detail)]


def _has_chat(settings: Settings) -> bool:
    return settings.notify_backend == "telegram" and bool(bot_token(settings) and settings.telegram_chat_id)


def _read_urls(settings: Settings) -> tuple[list[Destination], list[Probe]]:
    """Return the usable services of JKZ_NOTIFY_URLS, and what is wrong with the other URLs."""
    if not settings.notify_urls:
        missing = Probe(_NAME, "fail", "JKZ_NOTIFY_BACKEND is apprise, but JKZ_NOTIFY_URLS is not set.", _SEE)
        return [], [missing] if settings.notify_backend == "apprise" else []
    from jkz.observe.notify.services import load_services

    services, faults = load_services(settings.notify_urls)
    return [*services], [Probe(_NAME, "fail", fault, _SEE) for fault in faults]


def _telegram_faults(settings: Settings) -> list[Probe]:
    if settings.notify_backend != "telegram":
        if not (settings.telegram_token or settings.telegram_chat_id or settings.approver_ids):
            return []
        return [Probe(_NAME, "warn", "The Telegram bot is off.", "Set JKZ_NOTIFY_BACKEND=telegram.")]
    faults = []
    if bot_token(settings) is None:
        wrong = "is not of the form 123456:letters" if settings.telegram_token else "is not set"
        faults.append(Probe(_NAME, "fail", f"JKZ_TELEGRAM_TOKEN {wrong}.", "Set it to what @BotFather gave."))
    if not settings.telegram_chat_id:
        remedy = "Send the bot /start in that chat. `jkz notify` then shows the chat's id, and yours."
        faults.append(Probe(_NAME, "fail", "JKZ_TELEGRAM_CHAT_ID is not set.", remedy))
    elif not settings.approver_ids:
        detail = "JKZ_APPROVER_IDS is not set, so the bot answers nobody and offers no buttons."
        remedy = "Set it to Telegram user ids. The server logs the id of whoever sends the bot a command."
        faults.append(Probe(_NAME, "warn", detail, remedy))
    return faults
