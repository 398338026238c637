import secrets
import subprocess
import sys
from pathlib import Path

import pytest

from jkz.agents.backend import NoBackendError
from jkz.agents.routing import Route, is_configured, route_for
from jkz.errors import SettingsError

SHARED, OWN = "http://shared.test/v1", "http://own.test/v1"
OPENAI, ANTHROPIC = "https://api.openai.com/v1", "https://api.anthropic.com/v1"
SHARED_KEY, OWN_KEY = secrets.token_hex(12), secrets.token_hex(12)


def judge(**settings):
    return route_for(
        "judge", {f"JKZ_{name}": value for name, value in {"API_MODEL": "m", **settings}.items()}
    )


def test_an_endpoint_and_a_model_are_enough():
    assert judge(API_ENDPOINT=SHARED) == Route("openai-compatible", SHARED, "m", None, "tool")


def test_each_of_a_roles_settings_falls_back_to_its_twin():
    env = {
        "JKZ_API_ENDPOINT": SHARED,
        "JKZ_API_PROVIDER": "OpenAI",
        "JKZ_API_MODEL": "small",
        "JKZ_API_OUTPUT": "native",
        "JKZ_JUDGE_MODEL": " large\n",
        "JKZ_JUDGE_OUTPUT": "prompted",
        "JKZ_TRIAGE_MODEL": " ",
    }
    assert route_for("judge", env) == Route("openai", SHARED, "large", None, "prompted")
    assert route_for("triage", env) == Route("openai", SHARED, "small", None, "native")


@pytest.mark.parametrize(
    ("settings", "endpoint", "key"),
    [
        ({"API_ENDPOINT": SHARED, "BACKEND": "codex"}, SHARED, SHARED_KEY),
        ({"API_ENDPOINT": SHARED, "JUDGE_ENDPOINT": "", "JUDGE_BACKEND": " "}, SHARED, SHARED_KEY),
        ({"API_ENDPOINT": SHARED, "JUDGE_KEY": OWN_KEY}, SHARED, OWN_KEY),
        ({"API_ENDPOINT": SHARED, "JUDGE_ENDPOINT": SHARED + "/"}, SHARED, SHARED_KEY),
        ({"API_ENDPOINT": SHARED, "JUDGE_ENDPOINT": OWN}, OWN, None),
        ({"API_ENDPOINT": SHARED, "JUDGE_ENDPOINT": OWN, "JUDGE_KEY": OWN_KEY}, OWN, OWN_KEY),
        ({"API_ENDPOINT": SHARED, "JUDGE_PROVIDER": "anthropic"}, ANTHROPIC, None),
        ({"API_ENDPOINT": SHARED, "JUDGE_PROVIDER": "openai-compatible"}, SHARED, SHARED_KEY),
        ({"API_ENDPOINT": SHARED, "API_PROVIDER": "anthropic"}, SHARED, SHARED_KEY),
        ({"JUDGE_ENDPOINT": OWN}, OWN, None),
        ({"API_PROVIDER": "openai", "BACKEND": "codex"}, OPENAI, SHARED_KEY),
        ({"API_PROVIDER": "openai", "JUDGE_PROVIDER": "openai"}, OPENAI, SHARED_KEY),
        ({"API_PROVIDER": "openai", "JUDGE_PROVIDER": "anthropic"}, ANTHROPIC, None),
        ({"API_PROVIDER": "openai", "JUDGE_ENDPOINT": OWN}, OWN, None),
    ],
    ids=lambda value: "+".join(value) if isinstance(value, dict) else "",
)
def test_the_first_endpoint_wins_and_a_key_stays_with_its_own(settings, endpoint, key):
    route = judge(API_KEY=SHARED_KEY, **settings)
    assert (route.endpoint, route.key) == (endpoint, key)


@pytest.mark.parametrize("tail", ["/", "/chat/completions", "/chat/completions/", "/responses", "/messages"])
def test_a_pasted_address_is_cut_back_to_its_base(tail):
    assert judge(API_ENDPOINT=SHARED + tail).endpoint == SHARED


def test_the_key_stays_out_of_the_repr():
    assert SHARED_KEY not in repr(judge(API_ENDPOINT=SHARED, API_KEY=SHARED_KEY))


@pytest.mark.parametrize(
    ("settings", "pattern"),
    [
        ({}, "JKZ_API_ENDPOINT.*JKZ_JUDGE_ENDPOINT.*JKZ_BACKEND, JKZ_JUDGE_BACKEND"),
        ({"API_PROVIDER": "openai-compatible", "TRIAGE_ENDPOINT": OWN}, "No model is configured"),
        ({"API_ENDPOINT": SHARED, "API_MODEL": ""}, "JKZ_API_MODEL or JKZ_JUDGE_MODEL"),
        ({"BACKEND": "codex"}, "^JKZ_BACKEND .*not supported"),
        ({"JUDGE_BACKEND": "codex", "JUDGE_ENDPOINT": OWN}, "^JKZ_JUDGE_BACKEND .*not supported"),
    ],
)
def test_without_a_usable_model_the_variables_are_named(settings, pattern):
    with pytest.raises(NoBackendError, match=pattern):
        judge(**settings)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("API_PROVIDER", "olama"),
        ("JUDGE_OUTPUT", "json"),
        ("API_ENDPOINT", "localhost:11434"),
        ("API_ENDPOINT", "ftp://shared.test"),
        ("API_ENDPOINT", "http://"),
        ("API_ENDPOINT", "http://[::1/v1"),
        ("API_ENDPOINT", "http://shared.test:port/v1"),
        ("JUDGE_ENDPOINT", "http://own.test/v1?key=1"),
        ("JUDGE_ENDPOINT", "http://own\n.test/v1"),
        ("API_KEY", "two\nlines"),
        ("JUDGE_KEY", "“quoted”"),
    ],
)
def test_a_malformed_value_is_named(name, value):
    with pytest.raises(SettingsError, match=f"^JKZ_{name} "):
        judge(**{"API_ENDPOINT": SHARED, name: value})


@pytest.mark.parametrize("name", ["API_PROVIDER", "API_ENDPOINT", "API_KEY"])
def test_a_malformed_value_is_not_repeated(name):
    with pytest.raises(SettingsError) as raised:
        judge(**{"API_ENDPOINT": SHARED, name: f"{OWN_KEY}é"})
    assert OWN_KEY not in str(raised.value)


@pytest.mark.parametrize("name", ["JKZ_API_KEY", "JKZ_TRIAGE_MODEL", "JKZ_BACKEND", "JKZ_JUDGE_PROVIDER"])
def test_any_model_setting_counts_unless_blank(name):
    assert is_configured({name: "x"})
    assert not is_configured({name: " "})


def test_other_settings_do_not_count():
    names = ["JKZ_PRIVATE_KEY", "JKZ_NOTIFY_BACKEND", "JKZ_GITHUB_API_URL", "OPENAI_API_KEY"]
    assert not is_configured(dict.fromkeys(names, "x"))


def test_routing_loads_no_model_library():
    code = "import sys, jkz.agents.routing; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2], text=True)
    assert not {"pydantic_ai", "openai", "anthropic"} & set(loaded.split())
