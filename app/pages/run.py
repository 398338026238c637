"""The pages of a run or pull request and of each of its jobs, and downloads of their records."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, NoReturn

from flask import Blueprint, Response, abort, g, render_template, request
from flask.typing import ResponseReturnValue
from markdown_it import MarkdownIt
from markupsafe import Markup
from sqlalchemy import Connection

from app.pages.filters import load_names
from app.pages.guards import site
from app.pages.viewers import visible_error
from jkz.core.settings import RUNS_PATH
from jkz.db.lists import findings_named
from jkz.db.run_details import (
    Closing,
    JobSummary,
    find_job_summary,
    load_job_bill,
    load_job_transcript,
    load_records,
    load_run_details,
    run_of,
    runs_about,
)
from jkz.domain.audit import AuditEntry
from jkz.domain.cost import BillLine, total
from jkz.domain.pipeline import Move
from jkz.domain.render.cost import HEADINGS, bill_rows
from jkz.domain.render.gate import DASHBOARD_LINK, STATES
from jkz.domain.render.runs import how_to_continue
from jkz.domain.subject import Subject

pages = Blueprint("run", __name__, url_prefix=f"{RUNS_PATH}/<int:repository_id>/<int:number>")
# Only the latest jobs are shown in full. Earlier ones are on the timeline and have their own pages.
_ROUNDS_IN_FULL = 20
_MAX_TIMELINE = 400
_EXCHANGES_PER_PAGE = 20
_NOT_FOUND = "jkz has nothing on record at this address."
_Event = Move | JobSummary | AuditEntry | Closing
# For jkz's own Markdown, in which other people's text is escaped. It lets no HTML through.
_markdown = MarkdownIt("zero").enable(["list", "emphasis", "backticks", "link", "escape", "entity"])
_OWN_LINK = re.compile(rf"( · )?\[{re.escape(DASHBOARD_LINK)}\]\(\S*\)$")
_TONES = {True: "good", False: "bad", None: ""}


@pages.get("")
def show(repository_id: int, number: int) -> ResponseReturnValue:
    with site().engine.connect() as connection:
        names, subject = load_names(connection), _subject(repository_id, number)
        if (details := load_run_details(connection, subject, _position())) is None:
            # Deliveries and alerts also link to issues that jkz has never worked on.
            url = names.on_github(subject)
            return render_template(
                "problem.html", title=names.of(subject), reason=_NOT_FOUND, on_github=url
            ), 404
        records = load_records(connection, details.summaries[-_ROUNDS_IN_FULL:])
        named = findings_named(connection, details.entries)
    run = details.stored.run if details.stored else None
    events: list[_Event] = [*(run.moves if run else ()), *details.summaries, *details.entries]
    # A run that ended with its pull request says so in its last move.
    if details.closing and not (run and run.ending == details.closing.state):
        events.append(details.closing)
    events.sort(key=_order)
    return render_template(
        "run.html",
        details=details,
        run=run,
        events=events[-_MAX_TIMELINE:],
        left_out=len(events[:-_MAX_TIMELINE]),
        records=records,
        named=named,
        conditions=_conditions(details.gate.summary) if details.gate else None,
        way_on=Markup(_markdown.renderInline(how_to_continue(run, run.halt))) if run and run.halt else None,
        busy=details.is_busy,
        **_cost(details.bill),
    )


def _order(event: _Event) -> float:
    # GitHub gives a merge's time in whole seconds, so the approval could otherwise seem to follow it.
    return (event.at or 0) + (isinstance(event, Closing) and event.state == "merged")


def _conditions(summary: str) -> Markup:
    """Render the check's summary, with a badge for each condition and without its link to this page."""
    html = _markdown.render(_OWN_LINK.sub("", visible_error(summary)))
    for met, words in STATES.items():
        badge = f'<span class="badge {_TONES[met]}">{words}</span>'
        html = html.replace(f"<li><strong>{words}:</strong>", f"<li>{badge}")
    return Markup(html)


def _cost(lines: Sequence[BillLine]) -> dict[str, Any]:
    spend = total(line.spend for line in lines)
    return {"spend": spend, "headings": HEADINGS, "bill": bill_rows(lines) if lines else []}


@pages.get("/record.json")
def download(repository_id: int, number: int) -> Response:
    with site().engine.connect() as connection:
        names = load_names(connection)
        details = load_run_details(connection, _subject(repository_id, number), _position()) or _not_found()
        records = load_records(connection, details.summaries)
    rounds = [
        {name: getattr(job, name) for name in ("id", "kind", "head", "state", "at", "ended_at")}
        | {"number": job.subject.number, "error": job.error and visible_error(job.error)}
        | {name: _parsed(text) for name, text in records[job.id].texts.items()}
        for job in details.summaries
    ]
    record = {
        "repository": names.by_id.get(repository_id),
        "number": number,
        "run": _parsed(details.stored.text) if details.stored else None,
        "rounds": rounds,
        "cost": [asdict(line) for line in details.bill],
    }
    return _file(json.dumps(record, indent=2), "application/json", f"jkz-{repository_id}-{number}.json")


@pages.get("/rounds/<round_id>")
def show_round(repository_id: int, number: int, round_id: str) -> str:
    with site().engine.connect() as connection:
        load_names(connection)
        job = _find_job(connection, repository_id, number, round_id)
        known = runs_about(connection, job.subject)
        records = load_records(connection, [job])[job.id]
        # A transcript names models, and nothing has checked what a tool or a model put in it.
        job_transcript = None if "viewer" in g else load_job_transcript(connection, job, known)
        lines = load_job_bill(connection, job)
    first = max(request.args.get("from", 1, type=int), 1)
    return render_template(
        "round.html",
        job=job,
        stored=run_of(job, known),
        records=records,
        job_transcript=job_transcript,
        first=first,
        size=_EXCHANGES_PER_PAGE,
        keep_days=site().live.settings().keep_days,
        busy=job.state == "running" and not records.valid.get("change"),
        **_cost(lines),
    )


@pages.get("/rounds/<round_id>/<name>.json")
def download_round(repository_id: int, number: int, round_id: str, name: str) -> Response:
    """Return a record in the format that `jkz validate` reads. The admin gets it exactly as it is stored."""
    with site().engine.connect() as connection:
        job = _find_job(connection, repository_id, number, round_id)
        texts = load_records(connection, [job])[job.id].texts
    text = texts.get(name) or _not_found()
    if "viewer" in g:
        text = json.dumps(_parsed(text) or _not_found())
    return _file(text, "application/json", f"{name}.json")


@pages.get("/rounds/<round_id>/<any(prompt, answer):side>-<int:serial>.txt")
def download_text(repository_id: int, number: int, round_id: str, side: str, serial: int) -> Response:
    with site().engine.connect() as connection:
        job = _find_job(connection, repository_id, number, round_id)
        exchanges = load_job_transcript(connection, job, runs_about(connection, job.subject)).exchanges
    if not 1 <= serial <= len(exchanges):
        _not_found()
    transcript = exchanges[serial - 1].transcript
    text = transcript.message if side == "prompt" else transcript.answer
    return _file(text, "text/plain", f"{side}-{serial}.txt")


def _position() -> int | None:
    serial = request.args.get("run", type=int)
    return None if serial is None else serial - 1


def _find_job(connection: Connection, repository_id: int, number: int, round_id: str) -> JobSummary:
    # PostgreSQL raises on a NUL.
    found = round_id.isprintable() and find_job_summary(connection, _subject(repository_id, number), round_id)
    return found or _not_found()


def _subject(repository_id: int, number: int) -> Subject:
    # The databases raise an error for a number that does not fit the column.
    return Subject(repository_id, number) if repository_id < 2**63 and 0 < number < 2**31 else _not_found()


def _parsed(text: str) -> object:
    """Parse a stored record. Only the admin gets one that is not JSON, since it cannot be redacted."""
    try:
        return json.loads(text, object_hook=_redacted if "viewer" in g else None)
    except (ValueError, RecursionError):
        return None if "viewer" in g else text


def _redacted(fields: dict[str, object]) -> dict[str, object]:
    """Take the models' names out of one object of a record, and a provider's words out of a run's move."""
    if "phase" in fields and isinstance(reason := fields.get("reason"), str):
        fields["reason"] = visible_error(reason)
    return fields | {name: {} for name in ("models", "backends") if name in fields}


def _file(text: str, kind: str, name: str) -> Response:
    return Response(text, mimetype=kind, headers={"Content-Disposition": f'attachment; filename="{name}"'})


def _not_found() -> NoReturn:
    abort(404, _NOT_FOUND)
