import json
import threading
from dataclasses import replace
from importlib.metadata import version

import pytest
from werkzeug import Request, Response
from werkzeug.serving import make_server

from jkz.domain.validators.runner import RULES
from tests.support.keys import openai_key, password
from tests.support.model import Failure
from tests.support.processes import free_port


@pytest.fixture
def osv(env):
    """Answers as OSV's querybatch does, from `advisories`, unless there is an `answer`."""

    @Request.application
    def respond(request):
        assert (request.method, request.path) == ("POST", "/v1/querybatch")
        server.queries = request.json["queries"]
        found = [server.advisories.get(query["package"]["name"]) for query in server.queries]
        results = [
            {"vulns": [{"id": each, "modified": "2026-01-01T00:00:00Z"}]} if each else {} for each in found
        ]
        return server.answer or Response(json.dumps({"results": results}))

    server = make_server("127.0.0.1", 0, respond)
    server.advisories, server.answer = {}, None
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    env["JKZ_ADVISORY_URL"] = f"http://127.0.0.1:{server.port}"
    yield server
    server.shutdown()
    server.server_close()


def test_each_role_shows_its_route_but_no_secret_and_no_model_is_called(check, model):
    endpoint = model.url.replace("//", f"//me:{password()}@")
    variables = {"JKZ_API_ENDPOINT": endpoint, "JKZ_API_KEY": openai_key()}

    probes = check("models", **variables, JKZ_JUDGE_MODEL="big", JKZ_INSPECTOR_MODEL="small")

    assert [probe.status for probe in probes] == ["ok", "ok", "fail", "warn"]
    assert (probes[0].detail.startswith("big at 127.0.0.1:"), "JKZ_TRIAGE_MODEL" in probes[2].detail) == (
        True,
    ) * 2
    assert (password() in str(probes), openai_key() in str(probes), model.requests) == (False, False, [])


@pytest.mark.parametrize(
    ("setting", "value", "named"),
    [
        ("JKZ_BUILDER_EFFORT", "huge", ["model builder"]),
        ("JKZ_SENTINEL_FALLBACK_MODEL", "other", ["model sentinel"]),
        ("JKZ_API_EFFORT", "huge", ["model judge", "model inspector", "model triage", "model classifier"]),
    ],
)
def test_a_wrong_setting_of_any_role_is_reported(check, setting, value, named):
    probes = check("models", JKZ_API_PROVIDER="openai", JKZ_API_MODEL="big", **{setting: value})

    assert [probe.name for probe in probes if setting in probe.detail] == named


@pytest.mark.full
def test_each_distinct_model_is_called_once(check, model):
    model.script("shared", {"ready": True})
    model.script("own", {"ready": True})
    model.script("locked", Failure(401))
    model.script("chatty", "Sure, I am ready!")
    models = {"JKZ_API_MODEL": "shared", "JKZ_INSPECTOR_MODEL": "locked", "JKZ_TRIAGE_MODEL": "chatty"}

    shared, locked, chatty, own = check(
        "model call", JKZ_API_ENDPOINT=model.url, JKZ_BUILDER_MODEL="own", **models
    )

    assert [request.role for request in model.requests] == ["shared", "locked", "chatty", "own"]
    assert (shared.status, "(judge, classifier, " in shared.detail) == ("ok", True)
    assert (own.status, "(builder)" in own.detail) == ("ok", True)
    assert (locked.status, "_KEY" in locked.detail) == ("fail", True)
    assert (chatty.status, "_OUTPUT" in chatty.remedy) == ("fail", True)


def test_the_sample_passes_and_shows_a_validator_that_has_gone_blind(check, monkeypatch):
    assert check("validators")[0].status == "ok"
    monkeypatch.setitem(RULES, "secrets", replace(RULES["secrets"], find=lambda _: ()))

    [probe] = check("validators")

    assert (probe.status, "secrets missed" in probe.detail) == ("fail", True)


def test_only_jkzs_own_dependencies_are_audited(check, osv):
    assert check("dependencies")[0].status == "ok"
    assert {"package": {"ecosystem": "PyPI", "name": "flask"}, "version": version("flask")} in osv.queries
    names = {query["package"]["name"] for query in osv.queries}
    assert ({"werkzeug", "openai", "psycopg"} <= names, names & {"jkz", "pytest", "mypy"}) == (True, set())

    osv.advisories["werkzeug"] = "TEST-2026-1"
    [probe] = check("dependencies")

    assert (probe.status, f"werkzeug {version('werkzeug')}: TEST-2026-1" in probe.detail) == ("fail", True)


@pytest.mark.parametrize("answer", [Response("{}", 503), Response("<html>"), Response('{"results": []}')])
def test_a_useless_answer_is_not_taken_as_a_pass(check, osv, answer):
    osv.answer = answer

    assert check("dependencies")[0].status == "skipped"


def test_without_a_service_the_audit_is_skipped(check):
    [unset] = check("dependencies")
    [unreachable] = check("dependencies", JKZ_ADVISORY_URL=f"http://127.0.0.1:{free_port()}")

    assert (unset.status, unreachable.status) == ("skipped", "skipped")
    assert ("JKZ_ADVISORY_URL" in unset.detail, "https://api.osv.dev" in unset.detail) == (True, True)
