"""The dashboard: the overview, the lists, failed work, the server's status and `/metrics`."""

import time
from contextlib import suppress
from typing import get_args

from flask import Blueprint, Response, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from app.pages.filters import chosen, chosen_cursor, load_names
from app.pages.guards import site
from app.pages.setup_state import SetupState
from app.receiver import readiness
from jkz.admin.curation.lesson_entries import lesson_entry
from jkz.core.errors import SettingsError
from jkz.core.settings import RUNS_PATH
from jkz.core.text import counted
from jkz.db.database import PAGE_SIZE, Page, PageCursor
from jkz.db.gate import page_of_entries
from jkz.db.lessons import page_of_lessons
from jkz.db.lists import findings_named, has_work, page_of_deliveries, page_of_pulls, page_of_runs
from jkz.db.monitor import list_failed_calls
from jkz.db.overview import Failed, list_failed, load_failing, load_overview, replay
from jkz.domain.audit import AuditKind
from jkz.domain.cost import Call, day_ceiling
from jkz.domain.memory.lesson import State
from jkz.domain.pipeline import PHASES
from jkz.domain.stored_state import PullState
from jkz.domain.subject import DELIVERIES, Subject
from jkz.observe.monitor.server import recent_seconds
from jkz.observe.retention import DELIVERY_DAYS
from jkz.observe.telemetry.settings import read_tracing

pages = Blueprint("dashboard", __name__)
# How many waiting and running items the overview lists by default, and with `?more`.
_SHOWN, _MORE = 10, 100
# The reconcile that lists the App's installations. No other work can succeed while GitHub refuses it.
_SWEEP = ("look", Subject())


@pages.get("/")
def front_page() -> str:
    """Show the overview. It makes no request to GitHub."""
    setup, limit = SetupState(site()), _MORE if "more" in request.args else _SHOWN
    recent = recent_seconds(site().live.settings())
    with site().engine.connect() as connection:
        load_names(connection)
        overview, failed = load_overview(connection, limit), list_failed(connection)
        failing = load_failing(connection, limit)
        failed_calls: dict[str, list[Call]] = {}
        for call in list_failed_calls(connection, time.time() - recent):
            failed_calls.setdefault(call.service, []).append(call)
    return render_template(
        "overview.html",
        overview=overview,
        limit=limit,
        now=time.time(),
        failed=len(failed),
        app_error=next((each.error for each in failed if (each.kind, each.subject) == _SWEEP), None),
        failing=failing,
        failed_calls=failed_calls,
        recent=recent,
        busy=overview.running.total or any(each.waiting for each in overview.backlogs.values()),
        setup=setup,
        ceiling=day_ceiling(site().live.settings()),
        down=_parts_down() if setup.registered else [],
    )


@pages.get(RUNS_PATH)
def runs() -> str:
    with site().engine.connect() as connection:
        repository_id, phase = load_names(connection).chosen(), chosen("phase", PHASES)
        page = page_of_runs(connection, repository_id, phase, chosen_cursor())
        busy = has_work(connection, [subject for each in page.shown for subject in each.subjects])
    return render_template(
        "runs.html", page=page, repository_id=repository_id, phase=phase, phases=PHASES, busy=busy
    )


@pages.get("/pulls")
def pulls() -> str:
    states = get_args(PullState)
    with site().engine.connect() as connection:
        repository_id, state = load_names(connection).chosen(), chosen("state", states)
        page = page_of_pulls(connection, repository_id, state, chosen_cursor())
        busy = has_work(connection, [each.subject for each in page.shown])
    return render_template(
        "pulls.html", page=page, repository_id=repository_id, state=state, states=states, busy=busy
    )


@pages.get("/deliveries")
def deliveries() -> str:
    with site().engine.connect() as connection:
        load_names(connection)
        page = page_of_deliveries(connection, chosen_cursor())
    return render_template("deliveries.html", page=page, days=DELIVERY_DAYS)


@pages.get("/audit")
def audit() -> str:
    kinds = get_args(AuditKind)
    with site().engine.connect() as connection:
        repository_id, kind = load_names(connection).chosen(), chosen("kind", kinds)
        page = page_of_entries(connection, repository_id, kind, chosen_cursor())
        named = findings_named(connection, page.shown)
    return render_template(
        "audit.html", page=page, named=named, repository_id=repository_id, kind=kind, kinds=kinds
    )


@pages.get("/lessons")
def lessons() -> str:
    states = get_args(State)
    with site().engine.connect() as connection:
        repository_id, state = load_names(connection).chosen(), chosen("state", states)
        page = page_of_lessons(connection, repository_id, chosen_cursor(), state)
    entries = {lesson.id: lesson_entry(lesson, time.time()) for lesson in page.shown}
    return render_template(
        "lessons.html", page=page, entries=entries, repository_id=repository_id, state=state, states=states
    )


@pages.get("/failed")
def failed_work() -> str:
    before = chosen_cursor()
    with site().engine.connect() as connection:
        load_names(connection)
        failed = sorted(list_failed(connection), key=_cursor_of, reverse=True)
    replayed = [Subject.of(key) for key in session.pop("replayed", ())]
    rest = [each for each in failed if before is None or _cursor_of(each) < before]
    page = Page(rest[:PAGE_SIZE], _cursor_of(rest[PAGE_SIZE - 1]) if rest[PAGE_SIZE:] else None)
    return render_template("failed.html", page=page, total=len(failed), replayed=replayed)


@pages.post("/failed/replay")
def replay_failed() -> ResponseReturnValue:
    """Replay only what is still failed, so that a stale page cannot replay anything else."""
    with site().engine.connect() as connection:
        wanted = [each for each in list_failed(connection) if request.form.get("key") in (each.key, "all")]
    for each in wanted:
        with site().engine.begin() as connection:
            replay(connection, each)
    site().queues.wake("control", [DELIVERIES if each.guid else each.subject for each in wanted])
    if wanted:
        flash(f"The server will try {counted(len(wanted), 'job')} again.", "good")
        keys = dict.fromkeys(each.subject.key for each in wanted if each.subject.number)
        # The session is a cookie, which has little room.
        session["replayed"] = list(keys)[:_SHOWN]
    else:
        flash("That is no longer among the failed work, so nothing was replayed.", "warn")
    return redirect(url_for(".failed_work"), 303)


def _cursor_of(failed: Failed) -> PageCursor:
    return PageCursor(failed.at, failed.key)


@pages.get("/status")
def status() -> str:
    public_url = site().live.settings().public_url
    return render_template("status.html", setup=SetupState(site()), public_url=public_url, down=_parts_down())


def _parts_down() -> list[str]:
    return [part for part, is_up in readiness(site().engine, site().queues).items() if not is_up]


@pages.get("/metrics")
def metrics() -> Response:
    # Imported late, since most servers are never scraped.
    from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

    from jkz.observe.telemetry.metrics import Metrics

    settings, parts = site().live.settings(), readiness(site().engine, site().queues)
    destinations = []
    with suppress(SettingsError):
        destinations = read_tracing(settings).destinations
    with site().engine.connect() as connection:
        text = generate_latest(Metrics(connection, settings, parts, destinations))
    return Response(text, content_type=CONTENT_TYPE_PLAIN_0_0_4)
