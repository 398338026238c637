"""The monitor in real processes."""

import json
import re
from contextlib import contextmanager

import pytest
from sqlalchemy import func, select

from jkz.db.database import save_cursor
from jkz.db.monitor import SERVER, count_passes, list_alerts
from jkz.db.tables import alerts, notifications
from tests.observe.monitor.rows import add_call, ago
from tests.support.fork_server import SHORT_WAITS
from tests.support.model import Failure
from tests.support.processes import environment, eventually, kill, run_jkz, start_jkz
from tests.support.redis import private_redis

pytestmark = [pytest.mark.scenario, pytest.mark.full]


def read(jkz, query):
    with jkz.engine.connect() as connection:
        return query(connection)


def standing(jkz):
    return {raised.alert.check for raised in read(jkz, lambda connection: list_alerts(connection, 100))}


@contextmanager
def control_workers(jkz, redis, count):
    """Start control workers, and wait until they have nothing left to do."""
    redis.flushall()
    log = jkz.folder / "workers.log"
    workers = [start_jkz("worker", "control", env=jkz.env, cwd=jkz.folder, log=log) for _ in range(count)]
    try:
        eventually(lambda: redis.scard("rq:workers") == count)
        jkz.settle()
        yield
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.wait(30)


def test_two_control_workers_make_one_pass_and_a_restart_makes_no_other(deploy, database_settings):
    with private_redis() as (redis, socket):
        jkz = deploy(JKZ_REDIS_URL=f"unix://{socket}", JKZ_MONITOR_SECONDS="3600", **database_settings)
        jkz.settle()
        jkz.stop()
        assert read(jkz, count_passes) == 0
        with jkz.engine.begin() as connection:
            save_cursor(connection, SERVER, ago(61))
        # So that the pass is still under way when the other worker finds it due.
        jkz.hub.fault("GET", "rate_limit", status=404, delay=2)

        for count in (2, 1):
            with control_workers(jkz, redis, count):
                eventually(lambda: read(jkz, count_passes))

    asked = [call for call in jkz.hub.calls() if call["path"] == "/rate_limit"]
    assert (read(jkz, count_passes), len(asked)) == (1, 1)


def test_a_pass_that_waits_for_github_holds_up_no_gate_and_is_made_up_for_if_killed(deploy):
    jkz = deploy(JKZ_MONITOR_SECONDS="3600", **SHORT_WAITS)
    jkz.settle()
    jkz.stop()
    with jkz.engine.begin() as connection:
        save_cursor(connection, SERVER, ago(61))
    add_call(jkz.engine, 1, "quota")
    jkz.hub.fault("GET", "rate_limit", status=404, delay=19)
    jkz.start()

    eventually(lambda: "agent errors" in standing(jkz))
    assert (jkz.open().state(), read(jkz, count_passes)) == ("action_required", 0)
    kill(jkz.processes("worker", "control"))

    eventually(lambda: read(jkz, count_passes), lambda: jkz.log)
    assert jkz.log.count("Agent errors") == 1


def test_the_server_raises_and_clears_alerts(deploy):
    jkz = deploy(JKZ_MONITOR_SECONDS="1")
    pull = jkz.open()
    pull.gate()
    jkz.hub.report_ci(pull.sha, "tests", "failure")
    issue = jkz.hub.open_issue_from_template("Start me", labels=["jkz:ready"])
    folder = jkz.folder / "jkz-home/worktrees/subject-1-1.killed"
    folder.mkdir(parents=True)

    eventually(
        lambda: standing(jkz) >= {"failing CI", "ready issues", "worktrees to reclaim"}, lambda: jkz.log
    )
    assert len(re.findall("CI fails on", jkz.log)) == 1

    jkz.hub.report_ci(pull.sha, "tests", "success")
    jkz.hub.edit_issue(issue, state="closed")
    folder.rmdir()
    eventually(lambda: not standing(jkz) & {"failing CI", "ready issues", "worktrees to reclaim"})


def test_the_command_prints_what_it_finds_and_notifies_nobody(deploy):
    jkz = deploy(JKZ_NOTIFY_URLS="json://127.0.0.1:1")
    quiet = jkz.run("monitor")
    assert (quiet.returncode, quiet.stdout) == (0, "The checks found no trouble, and no work is idle.\n")

    issue = jkz.hub.open_issue_from_template("[red]Start\x1b[2J me", labels=["jkz:ready"])
    jkz.settle()
    idle = jkz.run("monitor")
    assert idle.returncode == 0
    assert f'acme/shop#{issue} "[red]Start [2J me" was labelled `jkz:ready` by stranger' in idle.stdout
    assert f"Next: Read it, then run `jkz transition acme/shop {issue} ready`" in idle.stdout

    jkz.model.script("judge", Failure(429, {"error": {"message": "Pay up.", "code": "insufficient_quota"}}))
    assert [jkz.open().state() for _ in range(2)] == ["failure", "action_required"]
    jkz.hub.ask("PUT", "/_localhub/rate-limit", "admin", {"core": 10, "graphql": 5000})
    result = jkz.run("monitor", "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["ok"]) == (1, False)
    assert [(alert["check"], alert["repository"]) for alert in report["alerts"]] == [
        ("agent errors", "acme/shop"),
        ("rate limit", None),
        ("restored quota", None),
    ]

    told = notifications.c.notification.regexp_match('"kind":"(alert|idle)"')
    counts = [
        select(func.count(alerts.c.key)).scalar_subquery(),
        select(func.count()).where(told).scalar_subquery(),
    ]
    assert read(jkz, lambda connection: connection.execute(select(*counts)).one()) == (0, 0)


def test_the_command_wants_the_servers_database(tmp_path):
    result = run_jkz("monitor", env=environment(tmp_path))

    assert (result.returncode, "There is no database" in result.stderr) == (2, True)
