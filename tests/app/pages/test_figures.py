"""What the pages say of costs, ceilings, failures and records, from stored rows."""

import html
import re
import time

import pytest
from sqlalchemy import update

from jkz.db import tables
from jkz.db.gate import add_entry
from jkz.db.sums import Additions
from jkz.domain.audit import AuditEntry
from jkz.domain.gate.decision import next_step_after
from jkz.domain.insights.counts import day_of
from jkz.domain.issue_triage import IssueTriage
from jkz.domain.pipeline import Halt
from jkz.domain.review.record import Pointer, Reproduction, Summary
from jkz.domain.subject import Subject
from tests.app.pages.rows import SHOP, add_claim, add_repositories, add_round, add_run, add_spend, add_subject
from tests.support.answers import at, claim
from tests.support.databases import add_row
from tests.support.records import record

PAGE = f"/runs/{SHOP}/1"
REFRESH = '<meta http-equiv="refresh"'


@pytest.fixture
def pages(start, database_settings):
    pages = start(JKZ_BUDGET_DAY_USD="2", **database_settings).sign_in()
    with pages.engine.begin() as connection:
        add_repositories(connection)
    return pages


def words(pages, path):
    return " ".join(html.unescape(re.sub("<.*?>", " ", pages.client.get(path).text, flags=re.DOTALL)).split())


def test_dollars_agree_on_every_page_and_each_ceiling_says_how_to_raise_it(pages):
    with pages.engine.begin() as connection:
        add_run(connection, 1, "blocked", halt=Halt(cause="ceiling", number=1, way_on=next_step_after("usd")))
        add_spend(connection, step := add_round(connection, 1, kind="plan", state="failed"), usd=2.5)

    for path in ("/", "/insights", PAGE, f"{PAGE}/rounds/{step}"):
        assert set(re.findall(r"\$[\d.]+\d", words(pages, path))) - {"$2.00"} == {"$2.50"}, path
    assert re.search(r"reached: \$2.50 of \$2.00.* raise JKZ_BUDGET_DAY_USD", words(pages, "/"))
    assert ("/jkz budget AMOUNT" in words(pages, PAGE), "/jkz resume" in words(pages, PAGE)) == (True, False)


def test_an_unpriced_model_that_fails_is_shown_neither_as_free_nor_as_working(pages):
    assert "No call has failed" in words(pages, "/")
    with pages.engine.begin() as connection:
        add_spend(connection, add_round(connection, 1), usd=None)
        connection.execute(update(tables.calls).values(outcome="failed", error="Refused."))

    overview = words(pages, "/")

    assert "$" not in overview + words(pages, "/insights") + words(pages, PAGE)
    assert "15 of 50M tokens without a price" in overview
    assert ("1 failed call models.example" in overview, "No call has failed" in overview) == (True, False)


def test_the_findings_of_a_review_that_failed_are_not_counted(pages):
    seven = record(*(claim(location=at("x", line)) for line in range(1, 8)))
    with pages.engine.begin() as connection:
        add_claim(connection, 1, "The review failed", "failure")
        add_round(connection, 1, state="failed", result=seven.model_dump_json())

    listed = words(pages, "/pulls")

    assert ("open finding" in listed, "did not finish" in listed) == (False, True)
    assert "not reported or counted yet" in words(pages, PAGE)


def test_replayed_work_leaves_the_list_for_a_link_to_a_page_that_keeps_itself_current(pages):
    with pages.engine.begin() as connection:
        add_claim(connection, 1, "The review failed", "failure")
        add_round(connection, 1, state="failed", head="sha-1", error="Refused.")
    assert [REFRESH in pages.text(path) for path in ("/", "/pulls", PAGE)] == [False] * 3

    pages.post("/failed/replay", key=f"review-{Subject(SHOP, 1).key}")

    listed = pages.text("/failed")
    assert (f'href="{PAGE}"' in listed, 'name="key"' in listed) == (True, False)
    assert [REFRESH in pages.text(path) for path in ("/", "/pulls", PAGE)] == [True] * 3
    # With its address, Chromium also reloads a page that was opened at a fragment.
    assert f'{REFRESH} content="10; url={PAGE}">' in pages.text(PAGE)
    paused = pages.text(re.search(r'href="([^"]+)">Pause', pages.text(PAGE))[1])
    assert (REFRESH in paused, f'href="{PAGE}">Keep it current' in paused) == (False, True)


def test_titles_are_the_latest_and_rows_from_before_an_upgrade_have_a_state(pages):
    with pages.engine.begin() as connection:
        for number in (1, 2, 3):
            add_round(connection, number)
        add_claim(connection, 1)
        add_row(connection, tables.writes, subject=Subject(SHOP, 2).key, marker="passed")
        add_run(connection, 4, "blocked", halt=Halt(cause="person", number=4))
        add_subject(connection, 4, title="Renamed", state="open")

    for number, state in enumerate(("open", "merged", "closed"), start=1):
        assert re.findall(r"Change (\d)", words(pages, f"/pulls?state={state}")) == [str(number)]
    for path in ("/", "/runs", f"/runs/{SHOP}/4"):
        assert ("Renamed" in words(pages, path), "Issue 4" in words(pages, path)) == (True, False), path


def test_a_summary_the_grounds_of_an_open_gate_and_an_issues_triage_are_shown(pages):
    place = {"path": "cart.py", "line": 3, "quote": "x", "reason": "The bounds."}
    summary = Summary(text="It sums the cart.", places=[Pointer(**place, side="head")])
    triage = IssueTriage(
        **{name: {} for name in ("models", "backends", "usage")},
        schema="issue-triage/v1",
        commit="",
        type="bug",
        complexity="quick",
        summary="The loop overruns.",
        places=[place],
        duplicates=[{"number": 9, "reason": "The same loop.", "open": True}],
        missing=["Which version?"],
        labels=["cart"],
        ready=False,
        ready_reason="It needs an answer.",
    )
    with pages.engine.begin() as connection:
        reviewed = record().model_copy(update={"summary": summary})
        add_round(connection, 1, result=reviewed.model_dump_json(), created_at=time.time() - 60)
        for kind in ("waiver", "kept-approval", "override"):
            add_entry(connection, AuditEntry(kind, f"Why the {kind}.", SHOP, 1, "a" * 40, "ann"))
        add_entry(connection, AuditEntry("approval", "Of another.", SHOP, 2))
        add_round(connection, 3, kind="issue-triage", result=triage.model_dump_json())

    pull, issue = words(pages, PAGE), words(pages, f"/runs/{SHOP}/3")

    assert "It sums the cart. Look hardest at cart.py :3 The bounds." in pull
    assert sorted(re.findall(r"Why the ([\w-]+)", pull)) == ["kept-approval", "override", "waiver"]
    # Nobody gives a waiver. Its entry names the author.
    assert (pull.count("by ann"), "Of another" in pull) == (2, False)
    assert "Waiver for ann" in words(pages, "/audit")
    assert re.search("Bug .*Quick .*Not yet.*cart.py.*#9 The same loop. Questions Which version", issue)


@pytest.mark.parametrize(
    ("failure", "badge"), [("IndexError", ("bad", "Reproduced")), (None, ("", "Confirmed"))]
)
def test_only_a_finding_whose_test_failed_has_the_badge_reproduced(pages, failure, badge):
    test = {"path": "tests/test_cart.py", "content": "assert total([1]) == 1"}
    tried = Reproduction(test=test, commit="a" * 40, failure=failure, summary="Run.", output=None, rerun=None)
    with pages.engine.begin() as connection:
        add_round(connection, 1, result=record(claim(confirmed=True, reproduction=tried)).model_dump_json())

    page = pages.text(PAGE)

    assert re.findall(r'class="badge (\w*)">(Reproduced|Confirmed)<', page) == [badge]
    assert test["content"] in page


def test_an_objective_is_violated_only_over_as_many_runs_as_its_alert_needs(pages):
    for more_runs, shown in ((2, "Too few runs 0% of 2 runs"), (3, "Violation 0% of 5 runs")):
        additions = Additions()
        additions.add("runs", SHOP, day_of(time.time()), {("", "settled"): more_runs})
        with pages.engine.begin() as connection:
            additions.save(connection)

        assert f"Runs that complete {shown}" in words(pages, "/insights")
