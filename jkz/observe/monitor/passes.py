"""Lists the monitor's checks, runs one pass over them when it is due, and sends the alerts."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import structlog
from sqlalchemy import Connection, Engine

from jkz.core.errors import SettingsError
from jkz.core.settings import Settings
from jkz.db import monitor
from jkz.db.database import save_cursor
from jkz.db.leases import Lease, hold
from jkz.db.notifications import add_notification
from jkz.domain.notifications import WORST_FIRST, Alert, Notification
from jkz.github.client import GitHub
from jkz.github.errors import GitHubError
from jkz.observe.checks import Check, SkippedError
from jkz.observe.health.context import some_of
from jkz.observe.monitor import idle, server
from jkz.observe.monitor.context import MonitorContext, Problem, Unread, safe_line

MonitorCheck = Check[MonitorContext, Problem | Unread]
CHECKS: tuple[MonitorCheck, ...] = (
    Check("idle agents", server.check_idle_agents),
    Check("stale leases", server.check_leases),
    Check("queue backlog", server.check_backlog),
    Check("agent errors", server.check_errors),
    Check("restored quota", server.check_quota, report_once=True),
    Check("wrong passphrases", server.check_guesses),
    Check("SLO breaches", server.check_slos),
    Check("groupthink", server.check_groupthink),
    Check("stale worktrees", server.check_stale_worktrees, "machine"),
    Check("worktrees to reclaim", server.check_spare_worktrees, "machine"),
    Check("CLI versions", server.check_clis, "machine"),
    Check("long waits", idle.find_waiting, "idle"),
    Check("blocked issues", idle.find_blocked, "idle"),
    Check("stalled runs", idle.find_stalled, "idle"),
    # These call GitHub, which can be slow. The first finds the installations that the others must skip.
    Check("rate limit", server.check_rate_limits),
    Check("failing CI", server.check_ci),
    Check("ready issues", idle.find_ready, "idle"),
)
REPEAT_SECONDS = 30 * 60
MAX_REPEAT_SECONDS = 24 * 3600
# How many alerts of one check get their own message in a pass. The rest share a message.
MAX_SINGLE_MESSAGES = 3
_LISTED = 10
IDLE_EVERY = 3
# A machine that is silent this long, such as a replaced container, is forgotten with its alerts.
GONE_SECONDS = 24 * 3600
log = structlog.get_logger()


@dataclass
class Result:
    """What one check found. All its keys start with `prefix`."""

    check: MonitorCheck
    prefix: str
    alerts: list[Alert] = field(default_factory=list)
    # The prefixes of the keys that the check could not verify.
    unread: list[str] = field(default_factory=list)

    @property
    def failure_key(self) -> str:
        return f"{self.prefix}failed"

    def has_seen(self, key: str) -> bool:
        return key.startswith(self.prefix) and not key.startswith(tuple(self.unread))


def machine_prefix(machine_id: str = "") -> str:
    """Return the prefix of a machine's alert keys, or without an id that of all machines."""
    return f"machine:{machine_id}"


def run_check(context: MonitorContext, check: MonitorCheck) -> Result:
    place = f"{machine_prefix(server.machine_id(context.settings))}:" if check.group == "machine" else ""
    result, errors = Result(check, f"{place}{check.name}:"), []
    problems, error = check.run(context)
    for problem in problems:
        if isinstance(problem, Problem):
            result.alerts.append(_alert(result, problem))
        else:
            result.unread.append(result.prefix + problem.about)
            errors += [safe_line(problem.error)] if problem.error else []
    if error:
        result.unread.append(result.prefix)
        is_expected = isinstance(error, GitHubError | SettingsError | SkippedError)
        named = "" if is_expected else f"{type(error).__name__}: "
        errors.append(safe_line(named + str(error).partition("\n")[0]))
    if errors:
        text = f"This check could not be completed: {some_of(errors, '; ')}"
        remedy = "If this stays, run `jkz health`, which names the usual causes."
        result.alerts.append(
            Alert(key=result.failure_key, check=check.name, level="warning", text=text, remedy=remedy)
        )
    return result


def _alert(result: Result, problem: Problem) -> Alert:
    return Alert(
        key=result.prefix + problem.about,
        check=result.check.name,
        level=problem.level,
        text=problem.text,
        remedy=problem.remedy,
        repository_id=problem.subject.repository_id,
        number=problem.subject.number,
    )


def store_result(connection: Connection, settings: Settings, result: Result, now: float) -> None:
    """Raise and clear a check's alerts, and queue a notification for each alert that is due one."""
    stored = monitor.load_alerts(connection, result.prefix)
    found = {alert.key: alert for alert in result.alerts}
    rows = [
        replace(row, cleared_at=now)
        for key, row in stored.items()
        if row.cleared_at is None and key not in found and result.has_seen(key)
    ]
    due = []
    for key, alert in found.items():
        before = stored.get(key, monitor.StoredAlert(alert, now, told_at=0))
        row = monitor.StoredAlert(
            alert, before.raised_at if before.cleared_at is None else now, before.told_at
        )
        if _is_due(row, result.check.report_once and key != result.failure_key, now):
            due.append(row)
            row = replace(row, told_at=now)
        rows.append(row)
    monitor.save_alerts(connection, rows)
    # Send the worst level first, and within a level the alerts that were never sent.
    due.sort(key=lambda row: (WORST_FIRST.index(row.alert.level), row.told_at))
    for notification in _notifications(result, [row.alert for row in due], now):
        add_notification(connection, settings, notification)
        say = log.info if notification.level == "notice" else log.warning
        say("alert", title=notification.title, text=notification.body)


def _is_due(row: monitor.StoredAlert, report_once: bool, now: float) -> bool:
    """Return whether to send the alert now. Errors repeat at a fixed interval.

    For other levels the wait doubles, since it equals the alert's age when it was last sent.
    """
    stood = row.told_at - row.raised_at
    if report_once and stood >= 0:
        return False
    wait = 0 if row.alert.level == "error" else min(stood, MAX_REPEAT_SECONDS)
    return now - row.told_at >= max(wait, REPEAT_SECONDS)


def _notifications(result: Result, alerts: Sequence[Alert], now: float) -> list[Notification]:
    name = result.check.name
    singly = alerts if len(alerts) <= MAX_SINGLE_MESSAGES + 1 else alerts[:MAX_SINGLE_MESSAGES]
    notifications = [
        Notification(
            key=f"{alert.key}@{now}",
            kind="idle" if result.check.group == "idle" and alert.key != result.failure_key else "alert",
            level=alert.level,
            title=name[0].upper() + name[1:],
            body=f"{alert.text}\n\n{alert.remedy}",
            repository_id=alert.repository_id,
            number=alert.number,
        )
        for alert in singly
    ]
    if rest := alerts[len(singly) :]:
        listing = "\n".join(alert.text for alert in rest[:_LISTED])
        notifications.append(
            Notification(
                key=f"{result.prefix}more@{now}",
                kind="idle" if result.check.group == "idle" else "alert",
                level=rest[0].level,
                title=f"{notifications[0].title}: {len(rest):,} more",
                body=f"{listing}\n\nRun `jkz monitor` for all of them, each with what to do.",
            )
        )
    return notifications


def pass_over_server(settings: Settings, engine: Engine, github: GitHub) -> None:
    """Make a pass if one is due. It is recorded last, so another worker redoes a killed pass."""
    with hold(engine, monitor.SERVER) as lease:
        with lease.transaction() as connection:
            if monitor.wait_for_pass(connection, monitor.SERVER, settings.monitor_seconds):
                return
            made = monitor.count_passes(connection)
        groups = ("server",) if made % IDLE_EVERY else ("server", "idle")
        now = time.time()
        found = _check_and_notify(lease, MonitorContext(settings, engine, now, github), groups)
        with lease.transaction() as connection:
            save_cursor(connection, monitor.SERVER, now)
            monitor.save_pass_count(connection, made + 1)
            monitor.forget_activity(connection)
            for gone in monitor.drop_machines(
                connection, now - max(GONE_SECONDS, 3 * settings.monitor_seconds)
            ):
                monitor.clear_alerts(connection, machine_prefix(gone), now)
    log.info("monitor pass finished", count=made + 1, idle_work="idle" in groups, alerts=found)


def pass_over_machine(settings: Settings, engine: Engine) -> None:
    name = monitor.machine_pass_name(server.machine_id(settings))
    with hold(engine, name) as lease:
        with lease.transaction() as connection:
            # The worker schedules this pass itself, and may be slightly early.
            if monitor.wait_for_pass(connection, name, 0.9 * settings.monitor_seconds):
                return
        now = time.time()
        _check_and_notify(lease, MonitorContext(settings, engine, now), ("machine",))
        with lease.transaction() as connection:
            save_cursor(connection, name, now)


def _check_and_notify(lease: Lease, context: MonitorContext, groups: Sequence[str]) -> int:
    """Store each check's result at once, so that no alert waits for a slow check. Return the count."""
    found = 0
    for check in CHECKS:
        if check.group in groups:
            result = run_check(context, check)
            with lease.transaction() as connection:
                store_result(connection, context.settings, result, time.time())
            found += len(result.alerts)
    return found
