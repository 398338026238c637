"""Background tasks, each of which runs in a thread of a worker.

The libraries of optional features are imported late, since they take megabytes that most servers never need.
"""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import structlog
from redis import RedisError
from structlog.contextvars import bound_contextvars

from jkz.agents.toolchains.store import Store
from jkz.core.errors import SettingsError
from jkz.db.calls import finish_abandoned_calls, forget_unused_breakers
from jkz.db.jobs import forget_deaths
from jkz.db.leases import RENEW_SECONDS, LeaseError, hold
from jkz.db.monitor import SERVER, wait_for_pass
from jkz.db.notifications import drop_waiting
from jkz.llm.cli.sessions import remove_old_sessions
from jkz.observe.monitor.passes import pass_over_machine, pass_over_server
from jkz.observe.retention import prune_mirrors, prune_rows, prune_worktrees
from jkz.observe.telemetry.settings import read_tracing
from workers.periodic import Periodic
from workers.queues import QUEUES, Queues, sweep
from workers.tasks import Runtime

PRUNE_SECONDS = 3600

log = structlog.get_logger()
_SWEEP_SECONDS = 2.0
_TELEGRAM_POLL_SECONDS = 25
# Short enough to notice that the machine was asleep, and long enough not to flood GitHub when a pass fails.
_MONITOR_NAP_SECONDS = 120
_MAX_BACKOFF_SECONDS = 60


def machine_tasks(process: Runtime) -> list[Periodic]:
    """Return the tasks that look after an agents worker's machine."""
    check = partial(pass_over_machine, process.settings, process.engine)
    return [
        Periodic(partial(_prune_disk, process), PRUNE_SECONDS, "the disk was not pruned"),
        Periodic(check, process.settings.monitor_seconds, "this machine was not checked"),
    ]


def _prune_disk(process: Runtime) -> None:
    settings = process.settings
    remove_old_sessions(settings)
    Store(settings).prune()
    removed = prune_worktrees(settings.home, remove=True)
    removed |= prune_mirrors(settings, process.engine, remove=True)
    if removed:
        log.info("pruned the disk", paths=len(removed), bytes=sum(removed.values()))


def start_background_tasks(process: Runtime) -> None:
    """Each feature is set up in a thread, so that neither its imports nor its errors hold up the worker."""

    def start(tasks_of: Callable[[Runtime], list[Periodic]]) -> None:
        for task in tasks_of(process):
            task.start()

    for tasks_of in (_upkeep_tasks, notification_tasks, _chat_tasks, _trace_tasks):
        threading.Thread(target=start, args=(tasks_of,), daemon=True).start()


def _upkeep_tasks(process: Runtime) -> list[Periodic]:
    nap = min(process.settings.monitor_seconds, _MONITOR_NAP_SECONDS)
    return [
        Periodic(partial(_sweep, process), _SWEEP_SECONDS, "sweep failed"),
        Periodic(partial(_prune_rows, process), PRUNE_SECONDS, "the database was not pruned"),
        Periodic(partial(_monitor, process), nap, "the monitor pass failed"),
    ]


def _sweep(process: Runtime) -> None:
    # A worker that is busy with a slow GitHub sends no heartbeat, so this thread does too.
    process.queues.report_alive("control")
    sweep(process.engine, process.queues, process.settings.sweep_seconds)


def _prune_rows(process: Runtime) -> None:
    with suppress(LeaseError), hold(process.engine, "retention"):
        finish_abandoned_calls(process.engine)
        with process.engine.begin() as connection:
            forget_unused_breakers(connection)
            forget_deaths(connection)
        if deleted := prune_rows(process.engine, process.settings.keep_days, time.time()):
            log.info("pruned the database", **deleted)


def _monitor(process: Runtime) -> float:
    with process.engine.begin() as connection:
        wait = wait_for_pass(connection, SERVER, process.settings.monitor_seconds)
    if not wait:
        pass_over_server(process.settings, process.engine, process.github)
    return min(wait, _MONITOR_NAP_SECONDS)


def notification_tasks(process: Runtime) -> list[Periodic]:
    """Return one task for each destination of notifications."""
    settings = process.settings
    if settings.notify_force_disable:
        # Otherwise the waiting notifications would all be sent when the setting is removed.
        with process.engine.begin() as connection:
            drop_waiting(connection)
    if settings.notify_force_disable or not (settings.notify_backend or settings.notify_urls):
        return []
    from jkz.observe.notify.outbox import Destination, send_next
    from jkz.observe.notify.setup import check_notifications, find_destinations

    for probe in check_notifications(settings):
        if probe.remedy:
            log.warning(probe.detail, remedy=probe.remedy)
    destinations = find_destinations(settings, process.engine)
    everyone = [destination.id for destination in destinations]

    def send(destination: Destination) -> float | None:
        return 0 if send_next(process.engine, settings, destination, everyone, time.time()) else None

    return [
        Periodic(
            partial(send, each),
            1,
            "the outbox failed",
            describe=_error_name,
            log_fields={"destination": each.name},
        )
        for each in destinations
    ]


def _chat_tasks(process: Runtime) -> list[Periodic]:
    if process.settings.notify_backend != "telegram":
        return []
    from jkz.observe.bot import Bot
    from jkz.observe.notify.outbox import SendError
    from jkz.observe.notify.setup import find_chat

    if (chat := find_chat(process.settings, process.engine)) is None:
        return []
    queues = process.queues
    bot = Bot(chat, partial(_parts_alive, queues), lambda subject: queues.wake("control", [subject]))

    def poll() -> float:
        # Telegram allows one reader, so the other workers stand by.
        with suppress(LeaseError), hold(process.engine, bot.name) as lease:
            while True:
                bot.poll(lease, _TELEGRAM_POLL_SECONDS)
                task.failures = 0
        return RENEW_SECONDS

    def describe(error: Exception) -> str:
        return str(error) if isinstance(error, SendError) else _error_name(error)

    task = Periodic(poll, 1, "the Telegram bot will try again", _MAX_BACKOFF_SECONDS, describe)
    return [task]


def _parts_alive(queues: Queues) -> dict[str, bool]:
    try:
        return {"Redis": True} | {f"{name} worker": queues.is_alive(name) for name in QUEUES}
    except RedisError:
        return {"Redis": False}


def _trace_tasks(process: Runtime) -> list[Periodic]:
    try:
        tracing = read_tracing(process.settings)
    except SettingsError as error:
        # The setting may be meant for other programs, so a bad value must not stop the worker.
        log.error("no traces are sent", reason=str(error))
        return []
    if not tracing.destinations:
        return []
    from jkz.observe.telemetry.export import Exporter, destinations_of

    def export(exporter: Exporter) -> float | None:
        with bound_contextvars(destination=exporter.destination.name):
            return 0 if exporter.export() else None

    return [
        Periodic(
            partial(export, Exporter(process.engine, process.settings, each)),
            2,
            "traces not sent; will try again",
            _MAX_BACKOFF_SECONDS,
            log_fields={"destination": each.name},
        )
        for each in destinations_of(tracing)
    ]


def _error_name(error: Exception) -> str:
    """Leave out the message, which could quote a destination's secret URL."""
    return type(error).__name__
