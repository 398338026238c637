"""`jkz failed` and `jkz circuit`."""

import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import asdict
from typing import Annotated

from typer import Argument

from app.commands.common import open_server, optional_repository
from app.terminal import MAX_NUMBER, Json, RepoOrAll, print_json, print_table, say
from jkz.core.errors import NoBackendError, UsageError
from jkz.core.roles import ROLES
from jkz.core.routing import routes_for
from jkz.core.settings import Settings
from jkz.core.text import counted, iso_time
from jkz.db.calls import Breaker, list_breakers, reset_services
from jkz.db.overview import list_failed, load_backlogs, replay
from jkz.db.repositories import repository_names
from jkz.db.reservations import list_slowdowns
from jkz.domain.admission import Slowdown


def show_failed(as_json: bool) -> None:
    _, engine = open_server()
    with engine.connect() as connection:
        failed = list_failed(connection)
        backlogs = load_backlogs(connection)
        names = repository_names(connection)
    if as_json:
        listed = [
            {
                "kind": each.kind,
                "repository": names.get(each.subject.repository_id),
                "number": each.subject.number,
                "at": iso_time(each.at),
                "error": each.error,
            }
            for each in failed
        ]
        queues = {queue: asdict(backlog) for queue, backlog in backlogs.items()}
        print_json({"failed": listed, "queues": queues})
        return
    if failed:
        rows = ((each.subject.named(names), each.kind, iso_time(each.at), each.error) for each in failed)
        print_table(("Where", "What", "When", "Why"), rows)
    say("Fix the cause, then run `jkz failed replay`." if failed else "Nothing has failed.")
    for queue, backlog in backlogs.items():
        if backlog.waiting:
            say(f"Waiting in {queue}: {backlog.waiting:,}, the oldest for {backlog.oldest_seconds:,.0f} s.")


def replay_failed(
    repo: RepoOrAll = None,
    number: Annotated[int | None, Argument(metavar="NUMBER", min=1, max=MAX_NUMBER)] = None,
) -> int:
    """Try failed work again.

    It does so everywhere, in one repository, or on one pull request or issue.
    """
    _, engine = open_server()
    with engine.connect() as connection:
        repository_id = optional_repository(connection, repo)
        chosen = [
            each
            for each in list_failed(connection)
            if repository_id in (None, each.subject.repository_id) and number in (None, each.subject.number)
        ]
    for each in chosen:
        with engine.begin() as connection:
            replay(connection, each)
    if chosen:
        say(f"The server will try {counted(len(chosen), 'job')} again.")
    else:
        say("Nothing has failed there." if repo else "Nothing has failed.")
    return 1 if repo and not chosen else 0


def show_circuits(as_json: Json = False) -> None:
    """Show which model services are paused or slowed."""
    settings, engine = open_server()
    now = time.time()
    with engine.connect() as connection:
        failing = {breaker.service: breaker for breaker in list_breakers(connection)}
        slowed = {slowdown.service: slowdown for slowdown in list_slowdowns(connection, now)}
    roles = _roles_by_service(settings)
    breakers = [failing.get(service, Breaker(service)) for service in {**roles, **failing, **slowed}]
    if as_json:
        listed = [
            {
                "service": each.service,
                "state": _state(each),
                "failures": each.failures,
                "trial_at": _trial_at(each),
                "error": each.error or None,
                "roles": roles.get(each.service, []),
                "slowdown": _slowdown_fields(slowed[each.service], now) if each.service in slowed else None,
            }
            for each in breakers
        ]
        print_json({"services": listed})
    elif breakers:
        rows = ((b.service, _state(b), str(b.failures), _trial_at(b) or "", b.error) for b in breakers)
        print_table(("Service", "State", "Failures in a row", "Next trial", "Last failure"), rows)
        if slowed:
            limits = ((each.service, _limit(each, now), each.error) for each in slowed.values())
            print()
            print_table(("Slowed down", "Limit", "Last refusal"), limits)
    else:
        say("No model is configured.")


def reset_circuits(
    service: Annotated[str | None, Argument(metavar="SERVICE", help="Default: all.")] = None,
) -> None:
    """End the pauses and slowdowns at once."""
    settings, engine = open_server()
    with engine.begin() as connection:
        failing = [breaker.service for breaker in list_breakers(connection)]
        slowed = [slowdown.service for slowdown in list_slowdowns(connection, time.time())]
        known = [*failing, *slowed, *_roles_by_service(settings)]
        named = [
            name for name in known if not service or f"{name}/".startswith((f"{service}/", f"{service}@"))
        ]
        if service and not named:
            raise UsageError(f"There is no service {service}. `jkz circuit` lists them.")
        reset_services(connection, named)
    counts = {"breaker": len({*named} & {*failing}), "slowdown": len({*named} & {*slowed})}
    done = " and ".join(counted(count, noun) for noun, count in counts.items() if count)
    say(f"Reset {done}." if done else "There was nothing to reset.")


def _roles_by_service(settings: Settings) -> dict[str, list[str]]:
    roles = defaultdict(list)
    for role in ROLES:
        with suppress(NoBackendError):
            for service in dict.fromkeys(route.service for route in routes_for(role, settings.variables)):
                roles[service].append(role)
    return roles


def _state(breaker: Breaker) -> str:
    if breaker.open_until is None:
        return "closed"
    return "open" if breaker.open_until > time.time() else "half-open"


def _trial_at(breaker: Breaker) -> str | None:
    return None if breaker.open_until is None else iso_time(breaker.open_until)


def _limit(slowdown: Slowdown, now: float) -> str:
    if at_once := slowdown.limit(now):
        return f"{counted(at_once, 'call')} at once, and rising"
    return f"No calls until {iso_time(slowdown.paused_until)}"


def _slowdown_fields(slowdown: Slowdown, now: float) -> dict[str, object]:
    at_once = slowdown.limit(now)
    paused_until = None if at_once else iso_time(slowdown.paused_until)
    return {"at_once": at_once, "paused_until": paused_until, "error": slowdown.error}
