"""Signing in with GitHub, and what such a person can and cannot see."""

import itertools
import json
import re
import threading
import time
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from sqlalchemy import delete, select

from app.pages import viewers
from jkz.admin.setup.registration import AppForm, manifest_for, register
from jkz.core.routing import route_for
from jkz.core.text import inline
from jkz.core.usage import Usage
from jkz.db import tables
from jkz.db.calls import Account, save_call
from jkz.db.gate import CheckKey, add_entry, save_claim
from jkz.db.lessons import save_lesson
from jkz.db.repositories import save_absence, save_repository
from jkz.db.secrets import is_dashboard_secret
from jkz.db.subjects import mark
from jkz.db.sums import Additions
from jkz.db.transcripts import Transcript, add_transcript
from jkz.domain.audit import AuditEntry
from jkz.domain.cost import Call
from jkz.domain.gate.check_run import GATE_CHECK, CheckContent
from jkz.domain.github import Repository
from jkz.domain.insights.counts import day_of
from jkz.domain.pipeline import Halt
from jkz.domain.review.record import ReviewRecord
from jkz.domain.subject import Subject
from jkz.llm.failures import quote
from tests.app.pages.conftest import Pages
from tests.app.pages.rows import add_round, add_run
from tests.app.pages.test_guards import OPEN
from tests.support.answers import claim
from tests.support.hub import Hub
from tests.support.lessons import lesson
from tests.support.processes import environment
from tests.support.records import record

# Nothing listens there, and the test client takes it for its own address.
PUBLIC_URL = "http://localhost:1"
# localhub's ids. People can write to the first two, and only read the third.
SHOP, DOCS, VAULT = 900_100_200, 900_100_201, 900_100_202
INSTALLATION = 77001
MODEL = "model-of-the-operator"
# Adding a route here is a decision that viewers may see it.
LISTS = {"/pulls", "/runs", "/lessons", "/audit", "/insights"}
DETAILS = {
    f"/runs/<int:repository_id>/<int:number>{tail}"
    for tail in ("", "/record.json", "/rounds/<round_id>", "/rounds/<round_id>/<name>.json")
}
_logins = (f"person-{number}" for number in itertools.count())


def fill(connection, repository_id, name, issues=1):
    """Put something on every page. All its text has the repository's name in it."""
    save_repository(connection, Repository(repository_id, INSTALLATION, f"acme/{name}"))
    named = {"models": {"judge": MODEL}, "backends": {"judge": MODEL}}
    review = record(claim(title=f"A fault in {name}")).model_copy(update=named)
    job_id = add_round(connection, 1, repository_id, result=review.model_dump_json())
    add_round(connection, 2, repository_id, result=f"damaged, by {MODEL}")
    for number in range(3, 3 + issues):
        add_run(connection, number, "ready", repository_id=repository_id)
    usage = Usage(requests=1, input_tokens=10, output_tokens=5, usd=0.25)
    call = Call(f"call-{name}", "judge", "openai", MODEL, MODEL, usage, 1.0)
    save_call(connection, Account(Subject(repository_id, 1), job_id, "review", 1), call)
    add_transcript(
        connection, None, Transcript(100, "judge", f"To {MODEL}", f"From {MODEL}", job_id, call.id)
    )
    add_entry(connection, AuditEntry("override", f"Needed in {name}", repository_id, 1, at=100))
    save_lesson(connection, lesson(title=f"A lesson of {name}", repository_id=repository_id))


@pytest.fixture(scope="module")
def hub():
    # The App's callback URL is at the webhook's address.
    with Hub(webhook_url=f"{PUBLIC_URL}/webhook") as made:
        made.drop_deliveries()
        made.docs, made.vault = made.add_repository("acme/docs"), made.add_repository("acme/vault")
        yield made


@pytest.fixture(scope="module")
def shared_pages(hub, tmp_path_factory):
    pages = Pages(environment(tmp_path_factory.mktemp("viewers"), **hub.env, JKZ_PUBLIC_URL=PUBLIC_URL))
    with pages.engine.begin() as connection:
        for repository_id, name in ((SHOP, "shop"), (DOCS, "docs"), (VAULT, "vault")):
            fill(connection, repository_id, name)
    yield pages
    pages.engine.dispose()


@pytest.fixture
def pages(shared_pages, hub):
    shared_pages.client = shared_pages.app.test_client()
    hub.clear_faults()
    hub.clear_calls()
    return shared_pages


@pytest.fixture
def person(hub):
    hub.add_account(login := next(_logins), "write")
    hub.vault.report_role(login, "triage")
    return login


@pytest.fixture
def wait(monkeypatch):
    """Move the clock by which access and sessions end. It stands still otherwise."""
    clock = SimpleNamespace(now=time.time())
    clock.time = lambda: clock.now
    for module in ("app.pages.viewers", "jkz.db.viewers"):
        monkeypatch.setattr(f"{module}.time", clock)
    return lambda seconds=viewers.CHECK_SECONDS + 1: setattr(clock, "now", clock.now + seconds)


def to_github(pages, next_path="/"):
    return pages.client.get("/signin/github", query_string={"next": next_path}).location


def sign_in(pages, hub, login, next_path="/"):
    return pages.client.get(hub.authorize(to_github(pages, next_path), login))


def status(pages, path):
    return pages.client.get(path).status_code


def offered(pages, path="/pulls"):
    return re.findall(r">(acme/.+?)</option>", pages.client.get(path).text)


def addresses(pages, repository_id):
    """Every guarded route, with each of its methods, at addresses in one repository."""
    for rule in pages.app.url_map.iter_rules():
        for number in (1, 2) if "number" in rule.arguments else (1,):
            known = {"repository_id": repository_id, "number": number, "name": "review", "side": "prompt"}
            known["round_id"] = f"round-{repository_id}-{number}-0"
            path = rule.build({name: known.get(name, 1) for name in rule.arguments})[1]
            yield from ((rule.rule, method, path) for method in rule.methods if rule.rule not in OPEN)


def test_a_link_leads_through_github_and_back_and_no_token_is_kept(pages, hub, person):
    wanted = f"/runs/{SHOP}/1?paused=1"
    link = re.search(r'href="(.+?)">Sign in with GitHub', pages.text(wanted))[1]
    authorize = pages.client.get(link).location
    asked = dict(parse_qsl(urlsplit(authorize).query))

    response = pages.client.get(hub.authorize(authorize, person))

    assert link.startswith(f"{PUBLIC_URL}/") and asked["code_challenge_method"] == "S256"
    assert (response.status_code, response.location) == (303, wanted)
    assert "A fault in shop" in pages.text(wanted)
    (revoked,) = [call for call in hub.calls() if call["method"] == "DELETE"]
    hub.tokens["revoked"] = revoked["request"]["access_token"]
    assert hub.api("GET", "/user", "revoked").status_code == 401
    with pages.engine.connect() as connection, pages.client.session_transaction() as session:
        rows = dict(connection.execute(select(tables.secrets)).all())
        assert not re.search("gh[ur]_", f"{rows}{dict(session)}")
    assert all(map(is_dashboard_secret, rows))


def test_an_app_from_setup_needs_no_further_step_even_on_enterprise_server(start):
    with Hub(app=False, enterprise=True) as hub:
        hub.drop_deliveries()
        pages = start(**hub.env)
        manifest = manifest_for(AppForm(PUBLIC_URL, "jkz", None, ()), PUBLIC_URL, PUBLIC_URL)
        register(pages.live.environ, hub.register_app(manifest).partition("code=")[2], PUBLIC_URL)
        hub.install_app()
        with pages.engine.begin() as connection:
            fill(connection, SHOP, "shop")

        assert sign_in(pages, hub, "writer").status_code == 303
        assert offered(pages) == ["acme/shop"]
        assert [call["status"] for call in hub.calls() if call["method"] == "DELETE"] == [204]


@pytest.mark.parametrize("missing", ["JKZ_CLIENT_ID", "JKZ_CLIENT_SECRET", "JKZ_PUBLIC_URL"])
def test_without_a_setting_there_is_no_button_and_no_session(pages, hub, person, monkeypatch, missing):
    sign_in(pages, hub, person)
    monkeypatch.delitem(pages.live.environ, missing)

    assert (status(pages, "/pulls"), status(pages, "/signin/github")) == (401, 404)
    assert "with GitHub" not in pages.text("/pulls")
    assert "generate a client secret" in pages.sign_in().text("/status")


def test_the_button_is_not_offered_for_the_admins_pages(pages):
    has_button = {path: "with GitHub" in pages.text(path) for path in ("/", "/signin", "/setup", "/status")}

    assert has_button == {"/": True, "/signin": True, "/setup": False, "/status": False}


def test_a_code_works_only_in_the_browser_that_asked_for_it(pages, hub, person):
    stolen = hub.authorize(to_github(pages), person)
    pages.client = pages.app.test_client()
    assert status(pages, stolen) == 401
    to_github(pages)
    assert status(pages, stolen) == 401

    # With this browser's own state, it is PKCE that stops the code.
    state = dict(parse_qsl(urlsplit(to_github(pages)).query))["state"]
    assert "Try again" in pages.text(re.sub("state=.*", f"state={state}", stolen))
    assert status(pages, "/pulls") == 401


def test_each_failure_to_sign_in_is_explained(pages, hub, person, monkeypatch):
    assert "did not authorize" in sign_in(pages, hub, None).text
    assert "cannot write to any repository" in sign_in(pages, hub, "triager").text
    hub.fault("GET", "/user/installations", people=True)
    assert sign_in(pages, hub, person).status_code == 503
    assert [call["status"] for call in hub.calls() if call["method"] == "DELETE"] == [204, 204]
    monkeypatch.setitem(pages.live.environ, "JKZ_CLIENT_SECRET", "an-earlier-secret")
    assert "JKZ_CLIENT_SECRET" in sign_in(pages, hub, person).text
    assert status(pages, "/pulls") == 401


def test_signing_in_leads_back_to_this_site_only(pages, hub, person):
    for other in ("//other.example", "/\\other.example", "https://other.example", "/" + "a" * 5000):
        assert sign_in(pages, hub, person, other).location == "/"


def test_every_route_is_the_admins_unless_it_is_listed_and_none_names_a_model(pages, hub, person):
    sign_in(pages, hub, person)
    csrf = re.search(r'name="csrf" value="(.+?)"', pages.text("/pulls"))[1]

    opened = set()
    for rule, method, path in addresses(pages, SHOP):
        response = pages.client.open(path, method=method, data={"csrf": csrf, "key": "all"})
        assert MODEL not in response.text and "vault" not in response.text, path
        if method in ("GET", "HEAD") and rule in LISTS | DETAILS:
            opened |= {rule} if response.status_code == 200 else set()
        else:
            assert response.status_code == (303 if (path, method != "OPTIONS") == ("/", True) else 403), path
    assert opened == LISTS | DETAILS
    assert set(re.findall(r'<a href="(/\w*)"', pages.text("/"))) == LISTS
    assert "Objective" not in pages.text("/insights")

    path = f"/runs/{SHOP}/1/rounds/round-{SHOP}-1-0/review.json"
    assert ReviewRecord.model_validate_json(pages.client.get(path).text).findings
    as_admin = pages.client.get(path, headers={"Authorization": f"Bearer {pages.token}"})
    assert json.loads(as_admin.text)["models"] == {"judge": MODEL}


def test_no_answer_depends_on_what_another_repository_holds(pages, hub, person, wait, monkeypatch):
    """Every address gives the same bytes before and after a repository comes to be, and is filled."""
    for module in ("app.pages.filters", "app.pages.dashboard", "jkz.db.insights"):
        monkeypatch.setattr(f"{module}.time", viewers.time)
    other = VAULT + 1
    sign_in(pages, hub, person)
    assert "Change 1" in pages.text(f"/pulls?repository={SHOP}")
    paths = [path for each in (SHOP, other) for _, method, path in addresses(pages, each) if method == "GET"]
    paths += [f"/runs/{SHOP}/1/rounds/round-{other}-1-0{tail}" for tail in ("", "/review.json")]
    filters = [{"repository": each} for each in ("", other, "ACME/hidden")]
    filters += [{"phase": "ready", "kind": "override"}, {"state": "closed"}, {"before": "9e99_z"}]
    paths += [f"{path}?{urlencode(query)}" for path in LISTS for query in filters]

    def answers():
        return {
            path: ((got := pages.client.get(path)).status_code, got.text) for path in dict.fromkeys(paths)
        }

    before = answers()
    with pages.engine.begin() as connection:
        fill(connection, other, "hidden", issues=60)
        add_entry(connection, AuditEntry("passphrase", "The passphrase was set.", at=100))

    assert [path for path, answer in answers().items() if answer != before[path]] == []
    assert {code for path, (code, _) in before.items() if re.search(f"{other}|hidden", path)} == {404}
    assert status(pages, f"/runs/{VAULT}/1") == 404
    assert not [call for call in hub.calls() if call["who"] == "installation"]


def test_what_a_provider_said_of_a_failure_is_the_admins(pages, hub, person):
    route = route_for("judge", {"JKZ_API_PROVIDER": "openai", "JKZ_API_MODEL": MODEL})
    error = "The model is unavailable." + quote(f'"{MODEL}" is down for the account Hidden', route)
    summary = f"- **Not met:** Reviewed. {inline(error)}\n\n**Next:** Press Re-run."
    check = CheckContent(
        conclusion="failure", title="Failed", summary=summary, details_url="", external_id=""
    )
    with pages.engine.begin() as connection:
        add_run(connection, 90, "blocked", 100, DOCS, reason=error, halt=Halt(cause="failure", number=90))
        job_id = add_round(connection, 90, DOCS, state="failed", error=error)
        mark(connection, Subject(DOCS, 90))
        save_claim(connection, Subject(DOCS, 90), CheckKey(DOCS, "sha", GATE_CHECK), check)
    paths = [f"/runs/{DOCS}/90{tail}" for tail in ("", "/record.json", f"/rounds/{job_id}")]

    def counts(words):
        return [pages.text(path).count(words) for path in paths]

    sign_in(pages, hub, person)
    assert (counts("is unavailable."), counts("Press Re-run")) == ([4, 2, 1], [1, 0, 0])
    assert counts(MODEL) == counts("Hidden") == [0, 0, 0]
    pages.sign_in()
    assert counts("Hidden") == [4, 2, 1]


def test_advice_on_models_is_the_admins(pages, hub, person):
    counts = {("review", "ruled"): 90, ("review", "confirmed"): 90, ("judge", "rounds"): 1}
    additions = Additions()
    additions.add("rounds", DOCS, day_of(time.time()), counts)
    with pages.engine.begin() as connection:
        additions.save(connection)
    sign_in(pages, hub, person)
    path = f"/insights?repository={DOCS}"

    assert ("90 of 90" in pages.text(path), "JKZ_" in pages.text(path)) == (True, False)
    assert "JKZ_INSPECTOR_MODEL" in pages.sign_in().text(path)


def test_the_menu_stays_in_the_chosen_repository(pages, hub, person):
    sign_in(pages, hub, person)

    assert offered(pages, "/pulls?repository=Acme/Shop") == ["acme/docs", "acme/shop"]
    assert re.findall("Needed in (\\w+)", pages.text("/audit")) == ["shop"]
    assert status(pages, f"/runs/{DOCS}/1?repository={SHOP}") == 200
    assert re.findall("A lesson of (\\w+)", pages.text("/lessons")) == ["docs"]


def test_a_repository_is_lost_with_write_access_and_the_session_with_the_last(pages, hub, person, wait):
    sign_in(pages, hub, person)
    hub.docs.report_role(person, "triage")
    assert offered(pages) == ["acme/docs", "acme/shop"]

    wait()
    assert offered(pages) == ["acme/shop"]
    hub.clear_calls()
    assert (status(pages, f"/runs/{DOCS}/1"), status(pages, f"/runs/{SHOP}/1")) == (404, 200)
    assert hub.calls() == []

    hub.set_role(person, "none")
    wait()
    assert status(pages, f"/runs/{SHOP}/1/record.json") == 401


def test_access_follows_the_account_and_not_its_login(pages, hub, person, wait):
    sign_in(pages, hub, person)
    hub.rename_account(person, f"{person}-now")
    wait()
    assert offered(pages) == ["acme/docs", "acme/shop"]

    hub.add_account(person, "admin")
    hub.docs.report_role(f"{person}-now", "read")
    wait()
    assert offered(pages) == ["acme/shop"]


def test_nothing_is_shown_while_github_cannot_be_asked(pages, hub, person, wait, monkeypatch):
    sign_in(pages, hub, person)
    wait()
    hub.fault("GET", "/permission")
    assert status(pages, f"/runs/{SHOP}/1") == 503
    with monkeypatch.context() as patch:
        patch.setattr(viewers, "_threads", threading.BoundedSemaphore(0))
        assert status(pages, f"/runs/{SHOP}/1") == 503
    assert status(pages, f"/runs/{SHOP}/1") == 200


def test_a_repository_that_the_app_loses_is_lost_at_once(pages, hub, person):
    sign_in(pages, hub, person)
    with pages.engine.begin() as connection:
        save_absence(connection, DOCS, "uninstalled")
    try:
        assert (status(pages, f"/runs/{DOCS}/1"), offered(pages)) == (404, ["acme/shop"])
    finally:
        with pages.engine.begin() as connection:
            save_repository(connection, Repository(DOCS, INSTALLATION, "acme/docs"))


@pytest.mark.parametrize("ending", ["signing out", "the admin token", "time"])
def test_a_copy_of_the_cookie_ends_with_the_session(pages, hub, person, wait, ending):
    with pages.engine.begin() as connection:
        connection.execute(delete(tables.secrets).where(tables.secrets.c.name.contains("viewer")))
    sign_in(pages, hub, person)
    cookie = pages.client.get_cookie("jkz_session").value

    if ending == "signing out":
        pages.post("/signout")
    elif ending == "the admin token":
        assert to_github(pages.sign_in(), "/status") == "/status"
        assert "acme/vault" in offered(pages)
    else:
        wait(12 * 3600 + 1)

    pages.client.set_cookie("jkz_session", cookie)
    assert status(pages, "/pulls") == 401
    sign_in(pages, hub, person)
    with pages.engine.connect() as connection:
        assert sum("viewer" in name for name in connection.scalars(select(tables.secrets.c.name))) == 1
