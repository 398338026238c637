import time

import pytest
from prometheus_client.parser import text_string_to_metric_families

from app.web import web_app
from jkz.admin.setup.files import LiveSettings
from jkz.db import tables
from jkz.db.runs import save_run
from jkz.db.traces import Exports
from jkz.domain.notifications import Alert
from jkz.domain.pipeline import Halt, Move, Run
from jkz.observe.retention import prune_rows
from workers.queues import Queues, connect


def samples(text):
    """Return the samples, keyed by name and label values, with the labels sorted by name."""
    return {
        (sample.name.removeprefix("jkz_"), *dict(sorted(sample.labels.items())).values()): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


def scrape(stored, token=None, **variables):
    """Scrape a process that has only just started, and has no Redis."""
    live = LiveSettings(stored.env | variables)
    app = web_app(live, Queues(connect(live.settings())))
    try:
        headers = {"Authorization": f"Bearer {token or app.config['ADMIN_TOKEN']}"}
        return app.test_client().get("/metrics", headers=headers)
    finally:
        app.extensions["jkz"].engine.dispose()


def test_the_metrics_are_those_of_the_record(records, database_settings):
    stored, now = records(**database_settings), time.time()
    tracing = {"OTEL_EXPORTER_OTLP_ENDPOINT": "http://127.0.0.1:1"}
    moves = (Move(phase="ready", at=now - 9000, reason=""), Move(phase="blocked", at=now - 900, reason="No."))
    usual = {"starter": "a", "title": "", "body": "", "labels": (), "is_feature": False, "base_ref": "main"}
    blocked = Run(id="r", issue=3, position=0, moves=moves, halt=Halt(cause="failure", number=3), **usual)
    with stored.engine.begin() as connection:
        save_run(connection, 1, blocked)
        Exports("otlp").begin(connection, now)
    job_id = stored.round()
    for outcome in ("rejected", "answered", "answered"):
        stored.call(job_id, outcome=outcome)
    stored.round(state="running", ended_at=None, due_at=now - 600)
    for name, ago in (("a", 10), ("b", 20), ("c", 4000)):
        stored.add(tables.deliveries, id=name, event="push", received_at=now - ago)
    stored.add(tables.breakers, service="s", open_until=now + 600)
    stored.add(
        tables.alerts, key="k", alert=Alert(key="k", check="c", level="error", text="").model_dump_json()
    )

    response = scrape(stored, **tracing)

    assert response.content_type.startswith("text/plain; version=0.0.4")
    found = samples(response.text)
    assert 600 <= found.pop(("queue_oldest_seconds", "agents")) <= 601 + time.time() - now
    assert 900 <= found.pop(("waiting_oldest_seconds",)) <= 901 + time.time() - now
    # One blocked run is too few to violate an objective for a share.
    assert found["slo_violated", "completion"] == 0
    calls = {
        (f"model_{name}_total", outcome, "judge"): each * count
        for name, each in {
            "calls": 1,
            "input_tokens": 100,
            "cached_tokens": 30,
            "output_tokens": 20,
            "dollars": 0.25,
            "seconds": 2,
        }.items()
        for outcome, count in (("rejected", 1), ("answered", 2))
    }
    assert {key: value for key, value in found.items() if value} == calls | {
        ("up", "database"): 1,
        ("queue_depth", "agents"): 1,
        ("waiting",): 1,
        ("running",): 1,
        ("runs", "blocked"): 1,
        ("deliveries_last_hour", "push"): 2,
        ("last_delivery_timestamp_seconds",): now - 10,
        ("failed", "run"): 1,
        ("breakers", "open"): 1,
        ("alerts", "error"): 1,
        ("traces_unsent", "otlp"): 1,
        ("slo_value", "duration"): pytest.approx(8100),
        ("slo_violated", "duration"): 1,
        ("slo_threshold", "completion"): 0.8,
        ("slo_threshold", "first_pass"): 0.6,
        ("slo_threshold", "fix_attempts"): 2,
        ("slo_threshold", "duration"): 7200,
    }
    assert (found["up", "redis"], found["model_calls_total", "quota", "builder"]) == (0, 0)

    prune_rows(stored.engine, 1, now + 400 * 24 * 3600)
    assert samples(scrape(stored).text).items() >= calls.items()


def test_a_wrong_token_gets_no_metrics(stored):
    response = scrape(stored, token="wrong")

    assert (response.status_code, "jkz_up" in response.text) == (401, False)
