import json
import re

import pytest

from tests.support.histories import BLOG, HOUR, finding
from tests.support.processes import environment, run_jkz

pytestmark = pytest.mark.full


@pytest.fixture
def database_settings():
    """The queries are tested on PostgreSQL too, without a process for each."""
    return {}


@pytest.fixture
def jkz(history, tmp_path):
    def run(*arguments, **variables):
        env = environment(tmp_path, JKZ_HOME=str(tmp_path), **variables)
        result = run_jkz(*arguments, env=env)
        said = result.stdout + result.stderr
        return result.returncode, said if "--json" in arguments else re.sub(" {2,}", " | ", said)

    return run


def test_slo_exits_1_on_a_violation_and_names_the_long_runs(history, jkz):
    status, said = jkz("slo")
    assert (status, said.count("no_data")) == (0, 4)
    assert "There is no run to measure" in said

    history.run(48 * HOUR).built(178).to("approved", 2)
    history.run(repository=BLOG).built().merged()
    status, said = jkz("slo")
    assert status == 1
    assert "Runs that complete | ok | 100% | at least 80% | 2" in said
    assert "Longest run | violation | 3 h | at most 2 h | 2" in said
    assert "acme/shop#1: 3.00 h" in said

    status, said = jkz("slo", "acme/shop", "--json")
    answer = json.loads(said)
    assert [slo["status"] for slo in answer["slos"]] == ["ok", "ok", "ok", "violation"]
    assert [(run["repository"], run["issue"], run["hours"]) for run in answer["too_long"]] == [
        ("acme/shop", 1, 3)
    ]
    assert (status, jkz("slo", "acme/blog")[0], jkz("slo", JKZ_SLO_RUN_HOURS="3")[0]) == (1, 0, 0)
    history.run(repository=BLOG).built().blocked()
    status, said = jkz("slo", "acme/blog")
    assert (status, "complete | no_data | 50%" in said, "only over 5 runs" in said) == (0, True, True)
    status, said = jkz("slo", "acme/other")
    assert (status, "knows no repository acme/other" in said) == (2, True)


def test_insights_warn_of_groupthink_and_say_where_data_is_short(history, jkz):
    assert jkz("insights")[1].startswith("Too little data")

    for _ in range(5):
        history.review(finding("MIN1"), finding("MIN2"))
        history.call("judge")
    status, said = jkz("insights")
    assert status == 0
    assert "judge | 100% (5 of 5) | 5 | 600 | 10.0 s | 2.0 s | $1.25" in said
    assert "Warning: The Inspector confirmed 10 of 10 findings of the Judge" in said
    assert "Curator with Auditor | too little data (0 of 0; needs 10 rulings)" in said

    answer = json.loads(jkz("insights", "--json")[1])
    assert [each["groupthink"] for each in answer["agreements"]] == [False, True, False]
    assert answer["findings"]["fixed"] == {"part": 0, "whole": 10, "minimum": 10, "percent": 0}
    assert sum(day["input_tokens"] for day in answer["trend"]) == 500
    assert json.loads(jkz("insights", "acme/blog", "--json")[1])["roles"] == []
