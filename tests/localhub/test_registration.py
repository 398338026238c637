import time
from email.utils import parsedate_to_datetime
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.support.hub import Hub, HubError

HOME = "http://127.0.0.1:1"
MANIFEST = {"name": "jkz", "url": HOME, "hook_attributes": {"url": HOME}, "redirect_url": f"{HOME}/back"}


def parameters(url):
    return dict(parse_qsl(urlsplit(url).query))


@pytest.fixture(scope="module")
def without_app():
    with Hub(app=False) as hub:
        yield hub


def test_a_manifest_becomes_an_installed_app_with_just_that_access(empty, receiver):
    assert set(empty.env) == {"JKZ_GITHUB_API_URL", "JKZ_GITHUB_URL"}
    empty.comment(empty.open_issue(), "Before there is an App")
    manifest = MANIFEST | {
        "hook_attributes": {"url": receiver.url},
        "setup_url": f"{HOME}/installed?step=2",
        "default_permissions": {"issues": "write"},
        "default_events": ["issue_comment"],
    }
    back = empty.register_app(manifest, state="a&b", organization="acme", name="My <Gate>")
    assert back.startswith(f"{HOME}/back?") and parameters(back)["state"] == "a&b"
    conversion = f"/app-manifests/{parameters(back)['code']}/conversions"
    app = empty.ask("POST", conversion, None)
    assert empty.status("POST", conversion, None) == 404
    assert (app["slug"], app["owner"]["login"]) == ("my-gate", "acme")

    empty.adopt(app["pem"])
    assert empty.status("GET", "installation", "jwt") == 404
    outcome = parameters(empty.install_app("my-gate"))
    installation = empty.ask("GET", "installation", "jwt")
    assert outcome == {"step": "2", "installation_id": str(installation["id"]), "setup_action": "install"}
    assert installation["permissions"] == {"issues": "write", "metadata": "read"}
    assert empty.ask("GET", "/app/hook/config", "jwt")["url"] == receiver.url

    empty.mint("app")
    assert empty.comment(empty.open_issue(), "Hello", by="app")["user"]["login"] == "my-gate[bot]"
    assert empty.status("GET", "pulls", "app") == 403
    sent = [(each["event"], each["state"]) for each in empty.settle()]
    assert sent == [("installation", "delivered"), ("issue_comment", "delivered")]
    with pytest.raises(HubError, match="holds one App"):
        empty.register_app(manifest)


@pytest.mark.parametrize(
    ("manifest", "complaint"),
    [
        ("[", "not a JSON object"),
        ({"name": "jkz"}, "url wasn"),
        (MANIFEST | {"hook_attributes": {}}, "url wasn"),
        (MANIFEST | {"redirect_url": "javascript:1"}, "must be a valid URL"),
        (MANIFEST | {"permissions": {}}, "not a permitted key"),
        (MANIFEST | {"default_permissions": {"pulls": "read"}}, "not included in the list: pulls"),
        (MANIFEST | {"default_permissions": {"workflows": "read"}}, "not included in the list: workflows"),
        (MANIFEST | {"default_events": ["installation"]}, "unsupported: installation"),
        (MANIFEST | {"default_events": ["push"]}, "not supported by permissions: push"),
        (MANIFEST | {"name": "x" * 35}, "longer than 34"),
    ],
)
def test_a_bad_manifest_is_refused(without_app, manifest, complaint):
    with pytest.raises(HubError, match=complaint):
        without_app.register_app(manifest)


def test_new_permissions_wait_for_consent_and_a_new_token(fresh):
    wider = fresh.ask("GET", "/app", "jwt")["permissions"] | {"administration": "write"}
    fresh.request_permissions(wider)
    assert "administration" not in fresh.mint("app")["permissions"]
    fresh.grant_permissions()
    accepted = fresh.last("installation")
    assert (accepted["action"], accepted["installation"]["permissions"]) == (
        "new_permissions_accepted",
        wider,
    )
    assert fresh.status("PATCH", "", "app", {}) == 403
    fresh.mint("app")
    assert fresh.status("PATCH", "", "app", {}) == 200

    fresh.request_permissions({"contents": "read"})
    assert fresh.status("GET", "issues", "app") == 403
    assert fresh.ask("GET", "installation", "jwt")["events"] == ["push", "repository"]


@pytest.mark.parametrize("offset", [900, -900])
def test_the_clock_judges_jwts_and_dates_answers(hub, offset):
    hub.set_clock(offset)
    try:
        refused = hub.api("GET", "/app", "jwt")
        assert refused.status_code == 401
        assert parsedate_to_datetime(refused.headers["Date"]).timestamp() == pytest.approx(
            time.time() + offset, abs=30
        )
    finally:
        hub.set_clock(0)


def test_deliveries_are_listed_newest_first_behind_a_stable_cursor(fresh):
    fresh.open_issue()
    fresh.open_issue()
    fresh.drop_deliveries()
    fresh.open_issue()
    guids = [each["guid"] for each in fresh.settle()]
    first = fresh.api("GET", "/app/hook/deliveries", "jwt", params={"per_page": 2})
    fresh.open_issue()
    second = fresh.api("GET", first.links["next"]["url"], "jwt")
    listed = first.json() + second.json()
    assert [each["guid"] for each in listed] == guids[::-1]
    assert [each["status_code"] for each in listed] == [0, 202, 202]
    assert "next" not in second.links
