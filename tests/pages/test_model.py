import html

import pytest

from jkz.errors import UsageError
from jkz.settings import load_settings
from jkz.setup.files import save_variables
from jkz.setup.models import Choice, choose_model, routes_of
from tests.support.hub import Hub
from tests.support.model import Failure

HERE, THERE = "http://127.0.0.1:1/v1", "http://127.0.0.1:2/v1"


@pytest.mark.full
def test_a_model_is_saved_only_when_it_answers(start, model, key):
    with Hub("http://127.0.0.1:1/webhook") as hub:
        pages = start(**hub.env).sign_in()
        form = {"provider": "openai-compatible", "endpoint": model.url, "model": "any", "key": key}
        model.script("any", Failure(401, {"error": {"message": f"{key} is wrong"}}), {"ready": True})

        failed = pages.post("/setup/model", **form)
        assert (failed.status_code, key in failed.text) == (400, False)
        assert "did not accept the request" in html.unescape(failed.text)
        assert routes_of(pages.live.settings().variables) == {}

        assert pages.post("/setup/model", **form).status_code == 303
        assert model.requests[-1].headers["Authorization"] == f"Bearer {key}"
        assert routes_of(pages.live.settings().variables)["judge"].key == key
        assert "Install the App" in pages.text("/setup")
        assert key not in pages.text("/setup/model") + pages.text("/status")


@pytest.fixture
def choose(tmp_path, monkeypatch):
    """Returns the key of the test call, the judge's route afterwards, and the notes."""
    tried = []
    monkeypatch.setattr("jkz.setup.models.try_model", lambda route, *_: tried.append(route) or True)

    def run(endpoint, key="", **variables):
        environ = {"JKZ_HOME": str(tmp_path), **variables}
        notes = choose_model(environ, Choice("openai-compatible", endpoint, "any", "tool", key))
        return tried[-1].key, routes_of(load_settings(environ).variables)["judge"], notes

    return run


def test_a_stored_key_is_kept_for_its_endpoint_and_dropped_for_another(choose, key):
    choose(HERE, key)

    sent, judge, _ = choose(f"{HERE}/chat/completions")
    assert (sent, judge.key) == (key, key)
    sent, judge, _ = choose(THERE)
    assert (sent, judge.key, judge.endpoint) == (None, None, THERE)


@pytest.mark.parametrize("name", ["JKZ_API_KEY", "JKZ_JUDGE_KEY", "JKZ_BUILDER_KEY"])
def test_a_key_that_the_page_cannot_drop_does_not_follow_the_endpoint(choose, key, name, tmp_path):
    choose(HERE)

    with pytest.raises(UsageError, match=f"{name} was not set for this endpoint"):
        choose(THERE, "another", **{name: key})
    assert choose(HERE, **{name: key})[1].endpoint == HERE
    assert key not in (tmp_path / ".env").read_text()
    assert choose(THERE, key, **{name: key})[1].endpoint == THERE


def test_what_the_environment_overrules_is_said(choose, key):
    with pytest.raises(UsageError, match="names another endpoint"):
        choose(HERE, key, JKZ_API_ENDPOINT=THERE)

    _, judge, [note] = choose(HERE, JKZ_API_MODEL="mine", JKZ_TRIAGE_MODEL="small")
    assert (judge.model, note.endswith("JKZ_API_MODEL, JKZ_TRIAGE_MODEL.")) == ("mine", True)


@pytest.mark.parametrize(
    ("endpoint", "typed", "message"),
    [
        ("", "", "Give the server"),
        (HERE, "a\nJKZ_PORT=1", "line break"),
        ("http://a:b@127.0.0.1:1", "", "password"),
    ],
)
def test_a_wrong_choice_is_explained(choose, endpoint, typed, message):
    with pytest.raises(UsageError, match=message):
        choose(endpoint, typed)


@pytest.mark.parametrize("value", ["a b", "a#b # c", "it's", '"$HOME"', "a\\nb", "a\\", "\\'", "é"])
def test_a_saved_value_is_read_back_as_it_was(tmp_path, value):
    save_variables(tmp_path, {"JKZ_API_KEY": value, "JKZ_API_MODEL": "b c"})

    assert load_settings({"JKZ_HOME": str(tmp_path)}).variables["JKZ_API_KEY"] == value
