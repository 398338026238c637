from dataclasses import replace
from datetime import UTC, datetime

import pytest
from sqlalchemy import update

from jkz.core.errors import SettingsError
from jkz.core.settings import load_settings
from jkz.db.runs import save_run
from jkz.db.tables import repositories
from jkz.domain.insights.slos import Slo
from tests.support.histories import BLOG, DAY, HOUR, MINUTE, NOON, SHOP
from tests.support.processes import environment


def figures(slo):
    return slo.status, slo.value, slo.runs


def test_completion_counts_the_runs_whose_outcome_is_known(history):
    assert [figures(slo) for slo in history.slos().objectives] == [("no_data", None, 0)] * 4

    # Four complete.
    history.run().built().merged()
    history.run().built().to("approved")
    history.run().built().blocked().to("reviewing", by="ann").merged()
    amended = history.run().built().ended("closed")
    amended.save(amended.run.changed(ending="merged"))
    # Four do not count: active, stopped, paused, and cancelled before there was a pull request.
    history.run(HOUR).built()
    history.run().built().ended("stopped")
    history.run().built().blocked("person")
    history.run().ended("closed")
    # One does not complete.
    history.run().built().blocked()
    assert figures(history.slo("completion")) == ("ok", 80, 5)

    # Nor do these: stopped once jkz had given up, and turned down.
    history.run().built().blocked("failure").ended("stopped")
    history.run(repository=BLOG).built().to("approved").ended("closed")
    assert figures(history.slo("completion")) == ("violation", 100 * 4 / 7, 7)
    assert figures(history.slo("completion", SHOP)) == ("violation", 100 * 4 / 6, 6)
    assert figures(history.slo("completion", BLOG)) == ("no_data", 0, 1)
    assert history.slo("completion", slo_completion_percent=57).status == "ok"


def test_first_time_passes_and_fix_attempts(history):
    history.run().built().merged()
    history.run().built().to("qa").fixed().merged()
    history.run().built().fixed(3).blocked().to("reviewing", by="ann").fixed(3).merged()
    # Its review failed, but more fixes may come.
    history.run(HOUR).built().fixed(2)
    # A person skipped its review.
    history.run().built().to("approved", by="ann")
    history.run(HOUR).built()

    assert figures(history.slo("first_pass")) == ("no_data", 100 * 2 / 4, 4)
    assert figures(history.slo("fix_attempts")) == ("ok", (0 + 1 + 6 + 0) / 4, 4)
    assert history.slo("fix_attempts", slo_fix_attempts=1.75).status == "ok"
    missed = history.slo("fix_attempts", slo_fix_attempts=1.7)
    assert (missed.status, replace(missed, runs=5).status) == ("no_data", "violation")


def test_time_spent_waiting_for_a_person_is_not_part_of_a_duration(history):
    run = history.run(10 * DAY).to("planning", 2).planned(10)
    run.to("planning", 600, by="ann").planned(8)
    run.blocked("person", 600, kept_job=run.run.job_id).to("planning", 600, "ann", kept_job=run.run.kept_job)
    assert history.slo("duration").value == (2 + 10 + 8) / 60

    history.now = run.run.moves[-1].at
    run.to("building", 600, by="ann").to("reviewing", 40, pull=99).blocked(minutes=5)
    run.to("reviewing", 600, by="ann").ended("stopped", 15).to("reviewing", 600, by="ann")
    run.to("approved", 40).ended("merged", 600)

    assert 2 + 10 + 8 + 40 + 5 + 15 + 40 == 120
    assert figures(history.slo("duration")) == ("ok", 2, 1)
    assert history.slos().too_long == ()
    assert history.slo("duration", slo_run_hours=1.99).status == "violation"


def test_time_that_a_diff_waits_for_approval_is_not_part_of_a_duration(history):
    run = history.run(10 * DAY).to("building", 0)
    history.now += HOUR
    run.save(run.run.changed(held_since=history.now))
    run.to("reviewing", 600, pull=99).to("approved", 60)
    waiting = history.run(10 * DAY).to("building", 0)
    waiting.save(waiting.run.changed(held_since=history.now + 2 * HOUR))

    assert figures(history.slo("duration")) == ("ok", 2, 2)
    assert history.slos().too_long == ()


def test_a_run_that_is_still_at_work_is_too_long_as_soon_as_it_passes_the_threshold(history):
    history.run(3 * HOUR).built()
    history.run(40 * DAY, BLOG).to("planning")
    # These wait for their plans to be approved, one of them since before the window.
    history.run(5 * DAY).to("planning", 0).planned(150)
    history.run(5 * DAY).to("planning", 0).planned(30)
    history.run(40 * DAY).to("planning", 0).planned(600)
    history.run().built(240).ended("stopped", 0)

    slos = history.slos()
    assert [(run.hours, run.at_work) for run in slos.too_long] == [
        (40 * 24, True),
        (4, False),
        (3, True),
        (2.5, False),
    ]
    assert figures(history.slo("duration")) == ("violation", 40 * 24, 5)
    assert figures(history.slo("duration", SHOP)) == ("violation", 4, 4)
    trend = history.slo("duration", SHOP).trend
    assert [(point.value, point.runs) for point in trend if point.runs] == [(2.5, 2), (4, 1), (3, 1)]

    with history.engine.begin() as connection:
        connection.execute(update(repositories).where(repositories.c.id == BLOG).values(absence="archived"))
    assert history.slos().too_long_count == 3


def test_the_ten_longest_are_named_and_the_rest_counted(history):
    for hours in range(3, 15):
        history.run().to("building", 0).ended("stopped", hours * 60)

    slos = history.slos()
    assert ([run.hours for run in slos.too_long], slos.too_long_count) == (list(range(14, 4, -1)), 12)


def test_a_run_belongs_to_the_day_of_its_last_move_and_counts_once(history):
    # The window opens at midnight, 29 days and 12 hours ago.
    history.run(29 * DAY + 12 * HOUR + 3 * MINUTE).built().blocked()
    history.run(29 * DAY + 12 * HOUR + 2 * MINUTE).built().blocked()
    late = history.run(35 * DAY).built().blocked()
    history.now = NOON - 13 * DAY
    late.to("reviewing", by="ann").merged()
    stale = late.run
    late.save(late.run).save(late.run)
    assert not history.write(save_run, SHOP, stale.changed(ending="closed"))

    slo = history.slo("completion")
    assert figures(slo) == ("no_data", 50, 2)
    assert [(point.value, point.runs) for point in slo.trend] == [(100, 1), *[(None, 0)] * 13]
    assert slo.trend[-1].day == datetime.fromtimestamp(NOON, UTC).date()


@pytest.mark.parametrize(
    ("unit", "threshold", "value", "shown"),
    [("percent", 80, 200 / 3, "66.7%"), ("percent", 80, 79.996, "79.996%"), ("hours", 2, 2.0, "2 h")],
)
def test_rounding_does_not_hide_a_violation(unit, threshold, value, shown):
    assert Slo("completion", unit, threshold, value, 1, ()).measured == shown


def test_a_ratio_is_not_taken_for_a_percentage(tmp_path):
    def threshold(typed):
        return load_settings(environment(tmp_path, JKZ_SLO_COMPLETION_PERCENT=typed)).slo_completion_percent

    assert [threshold(typed) for typed in ("90", "99.5%", "0", "0.5%")] == [90, 99.5, 0, 0.5]
    with pytest.raises(SettingsError, match="JKZ_SLO_COMPLETION_PERCENT: Write a percentage, such as 90"):
        threshold("0.9")
