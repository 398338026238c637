import re
from contextlib import contextmanager, suppress

import httpx2
import pytest

from jkz.admin.setup.tokens import generated_token
from jkz.core.settings import load_settings
from jkz.db.database import open_database
from tests.support.answers import CART, FIXED, review, rulings
from tests.support.browser import chromium, look_at, new_visitor
from tests.support.hub import Hub
from tests.support.model import Failure
from tests.support.processes import environment, eventually, free_port, run_jkz, start_jkz

PASSPHRASE = "a heron on the weir"


@contextmanager
def running(command, env, log):
    """Yields the server's address once it answers."""
    url = f"http://127.0.0.1:{env['JKZ_PORT']}"
    log.write_text("")
    process = start_jkz(command, env=env, cwd=env["HOME"], log=log)
    try:
        eventually(lambda: process.poll() is not None or status_of(f"{url}/healthz") == 200, log.read_text)
        assert process.poll() is None, log.read_text()
        yield url
    finally:
        process.terminate()
        process.wait(30)
    assert "Traceback" not in log.read_text(), log.read_text()


def status_of(url):
    with suppress(httpx2.HTTPError):
        return httpx2.get(url, trust_env=False).status_code


def link_in(log):
    return eventually(lambda: re.search(r"http://\S+signin=\w+", log.read_text()), log.read_text)[0]


@pytest.fixture
def env(tmp_path):
    github = dict.fromkeys(("JKZ_GITHUB_URL", "JKZ_GITHUB_API_URL"), "http://127.0.0.1:1")
    return environment(tmp_path, JKZ_PORT=str(free_port()), **github)


@pytest.mark.full
def test_setup_starts_a_server_or_finds_one_and_prints_a_new_link_each_time(env, tmp_path):
    log = tmp_path / "log"
    with running("setup", env, log):
        link = link_in(log)
        assert status_of(link) == 303
    token, is_new = generated_token(open_database(load_settings(env)))
    assert not is_new
    assert token not in log.read_text()
    assert log.read_text().count("`jkz setup` prints") == 1

    with running("serve", env, log):
        # Another terminal need not have the server's settings.
        another = run_jkz("setup", env=env | {"JKZ_PORT": ""}).stdout.strip()
        assert (status_of(link), status_of(another)) == (401, 303)
    assert token not in link + another + log.read_text()


@pytest.mark.full
def test_the_operators_own_token_is_neither_logged_nor_stored(env, tmp_path, key):
    log, own = tmp_path / "log", env | {"JKZ_ADMIN_TOKEN": key}
    with running("web", own, log) as url:
        link = run_jkz("setup", env=env).stdout.strip()
        assert (link.startswith(f"{url}/setup?"), key in link, status_of(link)) == (True, False, 303)

    assert [
        file for file in tmp_path.rglob("*") if file.is_file() and key.encode() in file.read_bytes()
    ] == []


def set_up(page, model, key):
    look_at(page, "02-app")
    page.get_by_label("Organization name").fill("acme")
    page.get_by_label("Creating the ruleset").check()
    page.get_by_role("button", name="Review permissions").click()
    look_at(page, "03-permissions")
    page.get_by_role("button", name="Register on GitHub").click()
    page.get_by_role("button", name="Create GitHub App").click()

    model.script("shared", Failure(401), {"ready": True})
    model.always("shared", lambda asked: rulings() if "You are the Inspector." in asked.text else review())
    page.get_by_role("textbox", name="Endpoint").fill(model.url)
    page.get_by_label("Model name").fill("shared")
    look_at(page, "04-model")
    page.get_by_label("API key").fill("mistyped")
    page.get_by_role("button", name="Test and save").click()
    assert page.get_by_role("alert").inner_text() == "The key was refused."
    look_at(page, "05-model-failed")
    page.get_by_label("API key").fill(key)
    page.get_by_label("API key").press("Enter")

    page.get_by_role("heading", name="Install the App").wait_for()
    look_at(page, "06-install")
    page.get_by_role("link", name="Install on GitHub").click()
    page.get_by_role("button", name="Install").click()
    page.get_by_role("heading", name="Protect a repository").wait_for()


@pytest.mark.full
@pytest.mark.timeout(400)
def test_from_an_empty_home_to_a_pull_request_approved_with_the_passphrase(env, tmp_path, model, key):
    log, violations = tmp_path / "log", []
    with (
        chromium(tmp_path) as browser,
        Hub(app=False) as hub,
        running("serve", env | hub.env, log) as url,
    ):
        admin = new_visitor(browser, violations)
        assert admin.goto(url).status == 401
        look_at(admin, "01-sign-in")
        admin.goto(link_in(log))
        assert admin.url == f"{url}/setup/app"
        set_up(admin, model, key)
        eventually(lambda: status_of(f"{url}/readyz") == 200, log.read_text)
        # A busy machine may list the repository only after the page has stopped waiting.
        eventually(lambda: admin.reload() and f"jkz project add {hub.repo}" in admin.inner_text("main"))
        look_at(admin, "07-protect")

        for command in (("project", "add", hub.repo), ("gate", "passphrase"), ("gate", "check", hub.repo)):
            result = run_jkz(*command, env=env | hub.env, stdin=f"{PASSPHRASE}\n")
            assert result.returncode == 0, result.stdout + result.stderr
        admin.get_by_role("link", name="See the status").click()
        look_at(admin, "08-status")

        def gate_when(is_so):
            return eventually(lambda: (run := hub.check(sha)) and is_so(run) and run, log.read_text)

        sha, title = hub.push("total", {CART: FIXED}), "Total the cart <img src=x> & **checkout**"
        number = hub.open_pull("total", title)
        gate_when(lambda run: run["conclusion"] == "action_required")
        assert model.requests[-1].headers["Authorization"] == f"Bearer {key}"
        hub.comment(number, "/jkz approve", by="admin")
        waiting = gate_when(lambda run: "/confirm/" in (run["details_url"] or ""))

        person = new_visitor(browser, violations)
        person.goto(waiting["details_url"])
        assert [text for text in (title, sha, "admin") if text not in person.inner_text("main")] == []
        look_at(person, "09-confirm")
        person.get_by_label("Passphrase").fill("not the passphrase")
        person.get_by_label("Passphrase").press("Enter")
        assert person.get_by_role("alert").inner_text() == "That is not the passphrase."
        look_at(person, "10-wrong-passphrase")
        assert hub.check(sha)["conclusion"] != "success"
        person.get_by_label("Passphrase").fill(PASSPHRASE)
        person.get_by_role("button", name="Confirm approval").click()
        person.get_by_role("heading", name="This approval is confirmed").wait_for()
        look_at(person, "11-confirmed")

        gate_when(lambda run: run["conclusion"] == "success")
        hub.merge(number)

    assert violations == []
    assert [secret for secret in (key, PASSPHRASE) if secret in log.read_text()] == []
    assert log.read_text().count(link_in(log)) == 1
