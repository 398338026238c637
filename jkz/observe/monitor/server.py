"""The monitor's checks of queues, models, review quality and GitHub, and of each machine."""

import socket
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from jkz.core.digests import digest_of
from jkz.core.settings import Settings
from jkz.core.text import counted
from jkz.db import monitor
from jkz.db.gate import page_of_entries
from jkz.db.insights import load_insights, load_slos
from jkz.db.overview import load_backlogs
from jkz.db.secrets import MAX_TRIES_IN_ALL, WINDOW_SECONDS
from jkz.domain.cost import Call
from jkz.domain.github import Repository
from jkz.domain.insights.counts import WINDOW_DAYS
from jkz.domain.insights.slos import Name
from jkz.domain.notifications import AlertLevel
from jkz.domain.subject import Subject
from jkz.git.worktree import list_worktrees
from jkz.github.app import read_quota
from jkz.github.ci import read_failed_checks
from jkz.github.client import Scope
from jkz.github.errors import RateLimitError, RefusedError
from jkz.observe.health.context import format_size, some_of
from jkz.observe.health.models import probe_versions
from jkz.observe.health.server import MORE_WORKERS, OVERDUE_SECONDS
from jkz.observe.monitor.context import (
    MonitorContext,
    Problem,
    Problems,
    Unread,
    format_duration,
    key_part,
    safe_line,
)
from jkz.observe.retention import prune_worktrees

IDLE_SECONDS = 30 * 60
# Normally another worker takes over an expired lease within seconds.
STALE_SECONDS = 5 * 60
RECENT_SECONDS = 30 * 60
# Fewer failed calls than this are left to the retries.
FAILED_CALLS = 3
_QUOTA_SECONDS = 7 * 24 * 3600
_REMEDIES: dict[Name, str] = {
    "completion": "Run `jkz status` to see why runs were blocked or stopped.",
    "first_pass": "Read what first reviews find. Clearer issues or a stronger JKZ_BUILDER_MODEL may help.",
    "fix_attempts": "Read what the fixes left open. A stronger JKZ_DOCTOR_MODEL may help.",
    "duration": "Run `jkz slo`, which names the runs that took too long.",
}
# These jobs are not among the failed work, so they cannot be replayed.
_ASK_AGAIN = {
    "answer": "ask again on GitHub",
    "threads": "comment `/jkz threads` again",
    "issue-triage": "comment `/jkz triage` on the issue",
}
LOW_SHARE = 0.2
# Reading a pull request's CI costs two API calls.
MAX_PULLS = 20
_FEWER_CALLS = "jkz goes on by itself. If this recurs, raise JKZ_SWEEP_SECONDS or remove unused repositories."


def check_idle_agents(context: MonitorContext) -> Problems:
    with context.engine.connect() as connection:
        quiet = monitor.list_quiet_jobs(connection, context.now, IDLE_SECONDS)
    for each in quiet:
        doing = f"its {each.role} step has been silent" if each.role else "it has been silent"
        yield Problem(
            each.id,
            "warning",
            f"A worker has the {each.kind} job of {each.subject.named(context.names)}, "
            f"but {doing} for {format_duration(context.now - each.since)}.",
            "See the agents worker's log. Restarting that worker resumes the job at its last step.",
            each.subject,
        )


def check_leases(context: MonitorContext) -> Problems:
    with context.engine.connect() as connection:
        stale = monitor.list_stale_leases(connection, context.now, STALE_SECONDS)
    for each in stale:
        lease = f"The lease on {each.subject.named(context.names)}"
        off = format_duration(abs(context.now - each.expires_at))
        if each.expires_at < context.now:
            text = f"{lease} ran out {off} ago. Its worker died, and no other has taken the work over."
            remedy = f"Start `jkz worker {each.queue}`, or add one if they are busy."
        else:
            text = f"{lease} lasts another {off}, and keeps other workers out until then."
            remedy = f"Correct the clocks of the machines that run `jkz worker {each.queue}`."
        yield Problem(each.name, "warning", text, remedy, each.subject)


def check_backlog(context: MonitorContext) -> Problems:
    with context.engine.connect() as connection:
        backlogs = load_backlogs(connection)
    for queue, backlog in backlogs.items():
        if backlog.oldest_seconds > OVERDUE_SECONDS:
            waiting, oldest = counted(backlog.waiting, "job"), format_duration(backlog.oldest_seconds)
            text = f"The {queue} queue has {waiting} waiting, the oldest for {oldest}."
            remedy = MORE_WORKERS if queue == "agents" else "Start `jkz worker control`, or add another."
            yield Problem(queue, "error", text, remedy)


def check_errors(context: MonitorContext) -> Problems:
    recent = recent_seconds(context.settings)
    with context.engine.connect() as connection:
        failed_jobs = monitor.list_failed_jobs(connection, context.now - recent)
        calls = monitor.list_failed_calls(connection, context.now - recent)
        restored = monitor.list_restored_quotas(connection, context.now - recent)
    by_service: dict[str, list[Call]] = {}
    for call in calls:
        if call.outcome != "quota" or call.service not in restored:
            by_service.setdefault(call.service, []).append(call)
    for service, failed in by_service.items():
        if len(failed) >= FAILED_CALLS or any(call.outcome == "quota" for call in failed):
            yield Problem(
                f"service:{service}",
                "warning",
                f"{counted(len(failed), 'call')} to {service} failed in the last {format_duration(recent)}. "
                f"The latest: {safe_line(failed[-1].error or failed[-1].outcome)}",
                "Fix that, or set a fallback provider. `jkz health --deep` tries each model.",
            )
    for each in failed_jobs:
        if context.watches(each.subject):
            text = (
                f"The {each.kind} job of {each.subject.named(context.names)} failed: {safe_line(each.error)}"
            )
            remedy = f"Fix the cause, then {_ASK_AGAIN.get(each.kind, 'run `jkz failed replay`')}."
            yield Problem(key_part(each.subject), "warning", text, remedy, each.subject)


def check_quota(context: MonitorContext) -> Problems:
    with context.engine.connect() as connection:
        restored = monitor.list_restored_quotas(connection, context.now - _QUOTA_SECONDS)
    for service, at in sorted(restored.items()):
        if at >= context.now - recent_seconds(context.settings):
            yield Problem(
                service,
                "notice",
                f"The model service {service} answers again, after its quota was used up.",
                "Run `jkz failed replay` for any work that failed meanwhile.",
            )


def check_guesses(context: MonitorContext) -> Problems:
    seconds = WINDOW_SECONDS + recent_seconds(context.settings)
    with context.engine.connect() as connection:
        latest = page_of_entries(connection, None, "wrong-passphrase", None).shown
    if sum((each.at or 0) > context.now - seconds for each in latest) >= MAX_TRIES_IN_ALL:
        yield Problem(
            "",
            "error",
            f"{MAX_TRIES_IN_ALL} or more passphrases were wrong in the last {format_duration(seconds)}. "
            f"That many in {format_duration(WINDOW_SECONDS)} lock every request for the rest of that time.",
            "Run `jkz gate log` to see whose requests they were, and check those accounts and their tokens.",
        )


def recent_seconds(settings: Settings) -> float:
    """Return how far back to check, so that nothing falls between two passes."""
    return max(RECENT_SECONDS, 2 * settings.monitor_seconds)


def check_slos(context: MonitorContext) -> Problems:
    with context.engine.connect() as connection:
        objectives = load_slos(connection, context.settings).objectives
    for slo in (each for each in objectives if each.status == "violation"):
        text = (
            f"{slo.title}: {slo.measured}, over {counted(slo.runs, 'run')} in {WINDOW_DAYS} days. "
            f"The objective is {slo.objective}."
        )
        yield Problem(slo.name, "warning", text, _REMEDIES[slo.name])


def check_groupthink(context: MonitorContext) -> Problems:
    with context.engine.connect() as connection:
        agreements = load_insights(connection).agreements
    for agreement in agreements:
        if agreement.warning:
            yield Problem(agreement.name, "warning", agreement.warning, "`jkz insights` has the trend.")


def check_rate_limits(context: MonitorContext) -> Problems:
    accounts = {
        each.installation_id: each.full_name.partition("/")[0] for each in context.repositories.values()
    }
    for installation, account in accounts.items():
        # Use the same scope as the sweeps, whose token is already cached.
        session, key = context.github.session(Scope(installation, read_only="metadata")), f"{installation}:"
        try:
            low = [each for each in read_quota(session) if each.remaining < LOW_SHARE * each.limit]
        except RateLimitError as limit:
            context.low_on_quota.add(installation)
            left = format_duration(limit.after)
            text = f"GitHub's rate limit stops all work for {account} for another {left}."
            yield Problem(f"{key}error", "error", text, _FEWER_CALLS)
        except RefusedError as error:
            yield Unread(key, f"{account}: {error}")
        else:
            if low:
                context.low_on_quota.add(installation)
                left = " and ".join(f"{each.remaining:,} of {each.limit:,} {each.unit}" for each in low)
                wait = format_duration(max(each.resets_at for each in low) - context.now)
                level: AlertLevel = "warning" if all(each.remaining for each in low) else "error"
                text = f"{account} has {left} left for the next {wait}."
                yield Problem(f"{key}{level}", level, text, _FEWER_CALLS)


def check_ci(context: MonitorContext) -> Problems:
    with context.engine.connect() as connection:
        runs, pulls = monitor.list_active_runs(connection), monitor.list_pulls_in_review(connection)
    # Reconciles store the CI results of runs, so these need no API call.
    known = {
        Subject(repository_id, run.pull): run.failed_checks
        for repository_id, run in runs
        if run.phase in ("reviewing", "qa", "approved")
    }
    for subject, failed in known.items():
        if failed and context.watches(subject):
            yield _failing(context, subject, failed)
    others = [subject for subject in pulls if subject not in known and context.watches(subject)][:MAX_PULLS]
    for repository_id in dict.fromkeys(subject.repository_id for subject in others):
        heads = {subject: pulls[subject] for subject in others if subject.repository_id == repository_id}
        yield from context.read(context.repositories[repository_id], partial(_read_ci, context, heads))


def _read_ci(
    context: MonitorContext, heads: Mapping[Subject, str], repository: Repository
) -> Iterator[Problem]:
    session = context.github.repository(repository)
    for subject, head in heads.items():
        if failed := read_failed_checks(session, head):
            yield _failing(context, subject, failed)


def _failing(context: MonitorContext, subject: Subject, checks: Sequence[str]) -> Problem:
    text = f"CI fails on {subject.named(context.names)}: {some_of([safe_line(name, 60) for name in checks])}."
    remedy = "Run it again if it is flaky. Otherwise push a fix, or comment `/jkz fix` on the pull request."
    return Problem(key_part(subject), "warning", text, remedy, subject)


def machine_id(settings: Settings) -> str:
    """Identify a machine by host and JKZ_HOME, since workers that share both see the same files."""
    return digest_of(socket.gethostname(), str(settings.home))[:12]


def check_stale_worktrees(context: MonitorContext) -> Problems:
    if stale := prune_worktrees(context.settings.home, remove=False):
        yield Problem(
            "",
            "warning",
            f"{socket.gethostname()} has {counted(len(stale), 'worktree')} unchanged for five hours, "
            f"{format_size(sum(stale.values()))} in all: {_listing(list(stale))}.",
            "Run `jkz health --fix` there. If that leaves any, check their owner and mode.",
        )


def check_spare_worktrees(context: MonitorContext) -> Problems:
    home = context.settings.home
    stale = prune_worktrees(home, remove=False)
    with context.engine.connect() as connection:
        unneeded = [
            folder
            for folder, job_id in list_worktrees(home).items()
            # Check that it still exists, since a job that has just ended removes its worktree.
            if folder not in stale
            and not monitor.is_in_use(connection, job_id, context.now)
            and folder.exists()
        ]
    if unneeded:
        yield Problem(
            "",
            "notice",
            f"{socket.gethostname()} has {counted(len(unneeded), 'worktree')} whose job has ended: "
            f"{_listing(unneeded)}.",
            "Delete them if space is short. Otherwise the agents worker does, after five hours.",
        )


def check_clis(context: MonitorContext) -> Problems:
    for probe in probe_versions(context.settings):
        if probe.status != "ok":
            text = f"On {socket.gethostname()}: {safe_line(probe.detail, 500)}"
            level: AlertLevel = "error" if probe.status == "fail" else "warning"
            yield Problem(f"{probe.name}:{level}", level, text, probe.remedy)


def _listing(folders: list[Path]) -> str:
    return some_of([safe_line(str(folder)) for folder in folders])
