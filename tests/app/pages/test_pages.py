"""How the pages handle long lists, damaged rows and wrong addresses."""

import html
import json
import re
import time
from datetime import date

import pytest
from sqlalchemy import delete, update

from app.pages.filters import duration, paused_path
from app.pages.insights import DataPoint, bar_chart
from jkz.db import tables
from jkz.db.calls import note_failure
from jkz.db.sums import Additions
from jkz.db.transcripts import Transcript, add_transcript
from jkz.domain.insights.counts import day_of
from jkz.domain.notifications import Alert
from jkz.domain.review.history import Dismissal, dismiss
from jkz.domain.subject import Subject
from tests.app.pages.rows import (
    DOCS,
    SHOP,
    add_claim,
    add_repositories,
    add_round,
    add_run,
    add_spend,
    add_subject,
)
from tests.support.answers import at as place
from tests.support.answers import claim
from tests.support.databases import add_row
from tests.support.records import record

MARKUP = "<img src=x>"


@pytest.fixture
def pages(start, database_settings):
    pages = start(**database_settings).sign_in()
    with pages.engine.begin() as connection:
        add_repositories(connection)
    return pages


def walk(pages, path):
    """The numbers that each page of a list links to."""
    while path:
        text = pages.client.get(path).text
        yield [int(number) for number in re.findall(r'href="/runs/\d+/(\d+)', text)]
        older = re.search(r'rel="next" href="(.+?)"', text)
        path = older and html.unescape(older[1])


def test_paging_shows_each_row_once_and_keeps_the_filters(pages):
    with pages.engine.begin() as connection:
        for number in range(101, 161):
            # A page ends among rows of one instant.
            at, home = 1.1 * (number // 20), DOCS if number == 160 else SHOP
            add_run(connection, number, "qa" if number == 159 else "ended", at, home)
            add_round(connection, number, home, created_at=0)
            add_round(connection, number, home, position=1, kind="qa", created_at=at)
            add_round(connection, number, home, position=2, kind="fix", created_at=at)
            about = {"repository_id": home, "number": number}
            add_row(connection, tables.deliveries, id=str(number), received_at=at, **about)
            add_row(connection, tables.audit, key=str(number), at=at, kind="approval", **about)
            add_subject(connection, number, error="Refused.", reconciled_at=at)

    for path, newest in {
        "/runs": 160,
        f"/runs?repository={SHOP}&phase=ended": 158,
        "/pulls": 160,
        "/pulls?repository=Acme/Shop": 159,
        "/deliveries": 160,
        f"/audit?repository={SHOP}&kind=approval": 159,
        "/failed": 160,
    }.items():
        numbers = list(range(newest, 100, -1))
        assert list(walk(pages, path)) == [numbers[:50], numbers[50:]], path
    assert "Nothing matches" in pages.text("/audit?kind=bypass")

    pages.post("/failed/replay", key="look-subject-7-999")
    assert "nothing was replayed" in pages.text("/failed")
    pages.post("/failed/replay", key="all")
    assert re.search("try 60 jobs again.*Nothing has failed", pages.text("/failed"), re.DOTALL)


def test_invalid_records_break_no_page(pages):
    with pages.engine.begin() as connection:
        add_run(connection, 1, "blocked", text='{"title": "Half a run"}', pull=2)
        add_run(connection, 4, "blocked", text="[")
        plan = add_round(connection, 1, kind="plan", result="{}", inputs="[")
        review = add_round(connection, 2, result='{"findings": 1}', triage="nonsense", inputs="")
        add_row(connection, tables.steps, key="step", job_id=review, role="inspector", result="[")
        add_row(connection, tables.archives, run_id=f"run-{SHOP}-1", data=b"not gzip")
        add_round(connection, 3, state="running", due_at=1, inputs="{}")
        add_claim(connection, 2)
        add_row(connection, tables.alerts, key="alert", alert="{}")
        connection.execute(update(tables.claims).values(content="{}"))

    run = f"/runs/{SHOP}"
    for path in (
        "/",
        "/runs",
        "/pulls",
        f"{run}/1",
        f"{run}/4",
        f"{run}/1/rounds/{plan}",
        f"{run}/2/rounds/{review}",
    ):
        assert "is invalid" in pages.text(path), path
    assert [pages.client.get(path).status_code for path in ("/failed", "/insights", f"{run}/3")] == [200] * 3
    record = pages.client.get(f"{run}/2/record.json").json
    assert (record["run"], record["rounds"][1]["triage"]) == ({"title": "Half a run"}, "nonsense")


def test_a_wrong_address_gets_a_page_that_says_so(pages):
    with pages.engine.begin() as connection:
        here = f"/runs/{SHOP}/1/rounds/{add_round(connection, 1)}"

    for status, paths in {
        400: [
            "/runs?phase=done",
            "/audit?kind=x",
            "/runs?before=x",
            "/pulls?before=nan_",
            "/audit?before=1_%00",
        ],
        404: [
            "/runs?repository=acme/none",
            f"/runs/{SHOP}/2",
            f"/runs/{SHOP}/1?run=2",
            f"/runs/{SHOP}/{2**31}",
            f"/runs/{2**63}/1",
            f"/runs/{SHOP}/1/rounds/%00",
            here.replace(f"/{SHOP}/", f"/{DOCS}/"),
            f"{here}/plan.json",
            f"{here}/answer-0.txt",
        ],
    }.items():
        for path in paths:
            response = pages.client.get(path)
            assert (response.status_code, "Back to the overview" in response.text) == (status, True), path


def test_an_issue_that_jkz_never_worked_on_leads_to_github(pages):
    assert 'href="http://127.0.0.1:1/acme/shop/issues/2"' in pages.text(f"/runs/{SHOP}/2")


def test_long_transcripts_are_cut_and_paged_and_pruned_ones_are_named(pages):
    prompt, answer = "p" * 2_000_000, json.dumps({"half": "\ud800"})
    with pages.engine.begin() as connection:
        round_id = add_round(connection, 1)
        about = {"subject": Subject(SHOP, 1).key, "job_id": round_id}
        add_row(connection, tables.calls, id="call", outcome="answered", **about)
        for at in range(21):
            add_transcript(connection, None, Transcript(at, "judge", "" if at else prompt, answer, round_id))
    here = f"/runs/{SHOP}/1/rounds/{round_id}"

    first, second = pages.text(here), pages.text(f"{here}?from=21")
    assert (len(first) < 60_000, "only its start" in first, "21. Judge" in first) == (True, True, False)
    assert ("?from=21" in first, "21. Judge" in second) == (True, True)
    whole = pages.client.get(f"{here}/prompt-1.txt")
    assert (whole.mimetype, whole.text == prompt) == ("text/plain", True)

    with pages.engine.begin() as connection:
        connection.execute(delete(tables.transcripts))
    assert "They are not kept" in pages.text(here)


def test_the_overview_has_alerts_and_breakers_as_text(pages):
    alert = Alert(key="a", check="ci", level="error", text=f"CI: `{MARKUP}`", remedy=f"Mend {MARKUP}")
    with pages.engine.begin() as connection:
        add_row(connection, tables.alerts, key="a", alert=alert.model_dump_json(), raised_at=time.time())
        note_failure(connection, "models.example", MARKUP, rest=630)

    text = pages.client.get("/").text

    assert (MARKUP in text, text.count(html.escape(MARKUP)), "Next trial" in text) == (False, 3, True)
    with pages.engine.begin() as connection:
        connection.execute(update(tables.breakers).values(open_until=1))
    assert "Next trial: the next call." in pages.text("/")


def test_the_overview_says_when_unpriced_calls_have_reached_the_daily_ceiling(start):
    pages = start(JKZ_BUDGET_DAY_TOKENS="15").sign_in()
    assert "ceiling is reached" not in pages.text("/")
    with pages.engine.begin() as connection:
        add_spend(connection, "round", usd=None)

    text = pages.text("/")

    assert ("reached: 15 of 15 tokens" in text, "<strong>Unknown</strong>" in text) == (True, True)


def test_a_share_just_above_a_limit_is_not_rounded_onto_it(pages):
    counts = {("review", "ruled"): 41, ("review", "confirmed"): 35, ("judge", "rounds"): 1}
    additions = Additions()
    additions.add("rounds", SHOP, day_of(time.time()), counts)
    with pages.engine.begin() as connection:
        additions.save(connection)

    assert "85.4%" in pages.text("/insights")


def test_the_overview_shows_the_oldest_ten_and_more_on_request(start):
    pages = start().sign_in()
    with pages.engine.begin() as connection:
        for number in range(1, 13):
            add_claim(connection, number)

    assert "the oldest 10 of 12" in pages.text("/")
    assert [len(next(walk(pages, path))) for path in ("/", "/?more")] == [10, 12]
    with pages.app.test_request_context("/?more&paused=1"):
        assert paused_path(False) == "/?more="


def test_a_chart_starts_at_zero_and_tells_zero_from_no_data():
    readings = [
        DataPoint(date(2026, 1, day), value, "") for day, value in enumerate((None, 0, 1, 2), start=1)
    ]

    chart = bar_chart("Hours", readings, "{:g} h".format, line=4)

    assert [(bar.height, bar.text) for bar in chart.bars] == [
        (0, "No data"),
        (2, "0 h"),
        (25, "1 h"),
        (50, "2 h"),
    ]
    assert (chart.top, chart.line) == ("4 h", 100)


def test_durations_have_two_units_at_most():
    shown = [duration(seconds) for seconds in (0, 1.24, 59.6, 3_605, 3_725, 90_061)]

    assert shown == ["0 s", "1.2 s", "1 min", "1 h", "1 h 2 min", "1 d 1 h"]


def test_a_page_names_every_blocking_finding_and_keeps_a_dismissed_one_in_sight(pages):
    many = record(*(claim(location=place("x", n)) for n in range(1, 251)))
    dismissed = dismiss(record(claim()), {"M1": Dismissal("admin", "It is meant.")})
    later = dismissed.model_copy(update={"closed": [], "earlier": dismissed.closed})
    with pages.engine.begin() as connection:
        add_round(connection, 1, result=many.model_dump_json())
        add_round(connection, 2, result=later.model_dump_json())

    listed, quiet = (pages.text(f"/runs/{SHOP}/{number}") for number in (1, 2))

    assert all(f"M{n}: " in listed and f"</bdi>:{n}<" in listed for n in range(1, 251))
    assert ("No findings" in quiet, "It is meant." in quiet) == (False, True)
