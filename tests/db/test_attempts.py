"""Tests a job whose attempt meets an outage, a deadline or the end of its worker."""

import json
import time
from contextlib import suppress
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from sqlalchemy import select
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from app.commands import failures
from jkz.agents import attempt
from jkz.agents.recording import SharedRecorder, WaitError
from jkz.core import stopwatch
from jkz.core.settings import load_settings
from jkz.db import leases
from jkz.db.database import open_database
from jkz.db.jobs import begin_attempt, count_deaths, create_job, forget_deaths, supersede_job
from jkz.db.reservations import save_slowdown
from jkz.db.tables import jobs, notifications
from jkz.domain.admission import Slowdown
from jkz.domain.config import Config
from jkz.domain.cost import CeilingError
from jkz.domain.jobs import JobRequest, ReviewInput
from jkz.domain.subject import Subject
from jkz.github.errors import RetryError
from jkz.llm.backend import StillLimitedError
from tests.observe.monitor.rows import add_run
from tests.support.attempts import attempt_job
from tests.support.databases import make_tables
from tests.support.processes import free_port


class Death(BaseException):
    """Nothing handles this, so it leaves an attempt as a killed worker does."""


@pytest.fixture
def engine(tmp_path):
    settings = load_settings({"JKZ_HOME": str(tmp_path)})
    make_tables(settings)
    engine, inputs = open_database(settings), ReviewInput(title="", body="", config=Config())
    with engine.begin() as connection:
        create_job(connection, Subject(1, 1), JobRequest("round", "a" * 40, "main", "b" * 40, "", inputs))
    yield engine
    engine.dispose()


@pytest.fixture
def attempt_with(engine, monkeypatch):
    """Makes one attempt that raises the error, and returns the job's state and error."""

    def run(error, settings=None):
        def run_job(*arguments):
            arguments[-1]()
            raise error

        monkeypatch.setattr("jkz.agents.handlers.run_job", run_job)
        with engine.begin() as connection:
            connection.execute(jobs.update().values(due_at=0))
        with suppress(Death):
            attempt_job(engine, None, settings, "round")
        with engine.connect() as connection:
            return tuple(connection.execute(select(jobs.c.state, jobs.c.error)).one())

    return run


@pytest.mark.parametrize("deaths", [0, attempt.MAX_DEATHS - 1])
@pytest.mark.parametrize(
    ("outage", "reason"),
    [
        (OperationalError("SELECT 1", None, OSError("host db.internal")), "The database was unavailable."),
        (PoolTimeoutError("QueuePool limit reached"), "The database was unavailable."),
        (RetryError("GitHub answered 502"), "GitHub answered 502"),
    ],
)
def test_an_outage_fails_a_job_only_when_its_attempts_are_used_up(attempt_with, outage, reason, deaths):
    for error in [Death(), SystemExit()] * deaths:
        assert attempt_with(error) == ("running", None)

    seen = [attempt_with(outage) for _ in range(attempt.MAX_ATTEMPTS)]

    assert seen == [("running", reason)] * (attempt.MAX_ATTEMPTS - 1) + [("failed", reason)]


def test_a_job_whose_worker_keeps_dying_fails_even_if_it_waits_in_between(attempt_with):
    for error in [WaitError("Later.", 0), Death()] * attempt.MAX_DEATHS:
        assert attempt_with(error)[0] == "running"

    state, error = attempt_with(Death())

    assert (state, "stopped each time" in error) == ("failed", True)


def test_deaths_are_forgotten_only_when_the_job_is_over(engine, attempt_with):
    attempt_with(Death())
    with engine.begin() as connection:
        forget_deaths(connection)
        assert count_deaths(connection, "round") == 1
        supersede_job(connection, "round")
        forget_deaths(connection)
        assert count_deaths(connection, "round") == 0


def test_a_job_fails_at_its_deadline(attempt_with, monkeypatch):
    monkeypatch.setattr(stopwatch, "time", SimpleNamespace(monotonic=iter([0, 1, 4 * 3600 + 1]).__next__))

    assert attempt_with(Death()) == ("failed", "The job did not finish within 4 hours.")


def test_an_attempt_whose_end_cannot_be_stored_is_no_death(engine, attempt_with, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(attempt.jobs, "postpone_job", Mock(side_effect=PoolTimeoutError))
        for _ in range(2):
            with pytest.raises(PoolTimeoutError):
                attempt_with(PoolTimeoutError())

    attempt_with(WaitError("Later.", 0))

    with engine.connect() as connection:
        assert count_deaths(connection, "round") == 0


def test_a_job_without_a_heartbeat_is_failed_from_outside(engine, monkeypatch):
    def run_job(*_):
        for seconds in (4 * 3600 + 1, 5 * 3600):
            clock.return_value = seconds
            seen.append(attempt.fail_stuck_jobs())

    seen, clock = [], Mock(return_value=0)
    monkeypatch.setattr(stopwatch, "time", SimpleNamespace(monotonic=clock))
    monkeypatch.setattr("jkz.agents.handlers.run_job", run_job)

    attempt_job(engine, None, None, "round")

    assert (seen, attempt.fail_stuck_jobs()) == ([False, True], False)
    with engine.connect() as connection:
        assert connection.scalar(select(jobs.c.state)) == "failed"


def deaths_and_attempts(engine):
    with engine.connect() as connection:
        return count_deaths(connection, "round"), connection.scalar(select(jobs.c.attempts))


@pytest.mark.parametrize(("has_outage", "counts"), [(True, (1, 1)), (False, (2, 2))])
def test_a_lease_that_is_lost_to_an_outage_is_no_death_but_a_stall_is(
    engine, monkeypatch, has_outage, counts
):
    def lose_the_job_to_a_worker_that_dies(_github, _settings, lease, *_):
        if has_outage:
            with monkeypatch.context() as patch:
                patch.setattr(leases, "_renew_all", Mock(side_effect=PoolTimeoutError))
                leases._renewer.renew()
        lease.release()
        with leases.acquire(engine, "round").transaction() as connection:
            begin_attempt(connection, "round")
        lease.renew()

    monkeypatch.setattr("jkz.agents.handlers.run_job", lose_the_job_to_a_worker_that_dies)
    attempt_job(engine, None, None, "round")
    assert attempt.has_unrecorded_attempts() == has_outage

    attempt.end_unrecorded_attempts(engine)

    assert (deaths_and_attempts(engine), attempt.has_unrecorded_attempts()) == (counts, False)


@pytest.mark.parametrize(
    ("stop", "way_on"), [("usd", "AMOUNT`"), ("tokens", "AMOUNT tokens`"), ("day", "00:00 UTC")]
)
def test_a_ceiling_is_announced_at_once_unless_it_blocks_a_run(engine, attempt_with, tmp_path, stop, way_on):
    def reach(message):
        with engine.begin() as connection:
            connection.execute(jobs.update().values(state="running"))
        assert attempt_with(CeilingError(message, stop), settings) == ("failed", message)
        with engine.connect() as connection:
            return list(map(json.loads, connection.scalars(select(notifications.c.notification))))

    settings = load_settings(
        {"JKZ_HOME": str(tmp_path), "JKZ_NOTIFY_URLS": f"json://127.0.0.1:{free_port()}"}
    )

    [sent] = reach("It is reached.")

    assert (sent["title"], sent["level"], sent["number"]) == ("Stopped at a spending ceiling", "warning", 1)
    assert sent["body"].startswith("It is reached.") and way_on in sent["body"]
    add_run(engine, 2, "reviewing", repository_id=1, pull=1)
    assert reach("The notification of the blocked run says this.") == [sent]


def test_a_slowdown_is_shown_and_a_reset_ends_it_and_the_wait(
    engine, attempt_with, monkeypatch, tmp_path, capsys
):
    def shown(as_json=False):
        failures.show_circuits(as_json)
        return capsys.readouterr().out

    settings, now = load_settings({"JKZ_HOME": str(tmp_path)}), time.time()
    monkeypatch.setattr(failures, "open_server", lambda: (settings, engine))
    with engine.begin() as connection:
        save_slowdown(connection, Slowdown("busy", 1, now + 3600, 10, 1, "Too many."))
        save_slowdown(connection, Slowdown("easing", 3, now - 1, 10**6, 0, "Too many."))
        save_slowdown(connection, Slowdown("recovered", 1, now - 3600, 10, 0, "Too many."))
    with pytest.raises(WaitError) as wait:
        SharedRecorder(engine, settings, None, None).wait(3600, StillLimitedError("Too many."), None)
    attempt_with(wait.value)
    assert "No calls until" in shown() and "3 calls at once" in shown()
    limits = {each["service"]: each["slowdown"]["at_once"] for each in json.loads(shown(True))["services"]}
    assert limits == {"busy": 0, "easing": 3}

    failures.reset_circuits("busy")

    assert "Reset 1 slowdown." in capsys.readouterr().err
    assert [each["service"] for each in json.loads(shown(True))["services"]] == ["easing"]
    with engine.connect() as connection:
        assert connection.scalar(select(jobs.c.due_at)) < now + 3600
