"""The Builder's and the Doctor's commits against GitHub's rules on tokens, signatures and workflows."""

import itertools
from functools import partial
from unittest.mock import Mock
from uuid import uuid4

import pytest

from jkz.agents.git_tokens import fetch_tokens, push_tokens
from jkz.core.settings import load_settings
from jkz.domain.github import Repository
from jkz.domain.pipeline import DiffDecision
from jkz.git.draft import EXECUTABLE, PLAIN, CommitInfo, Draft, File
from jkz.git.mirror import FetchError, fetch_checkout
from jkz.git.remote import Remote
from jkz.git.transport import TokenRefusedError
from jkz.github import commits, tokens
from jkz.github.client import Bot, GitHub
from jkz.github.commits import CannotSignError, create_signed_commit, noreply_address
from jkz.github.credentials import load_credentials
from jkz.github.errors import RetryError, ThrottledCallError
from tests.support.changes import writes
from tests.support.hub import Hub
from tests.support.processes import free_port
from tests.support.repo import with_token

WORKFLOW = ".github/workflows/ci.yml"
LINES = "".join(f"LINE_{number} = 1\n" for number in range(9))
RAISED = {"app.py": LINES.replace("LINE_0 = 1", "LINE_0 = 2")}


@pytest.fixture(scope="module")
def hub():
    with Hub(f"http://127.0.0.1:{free_port()}/webhook") as running:
        running.drop_deliveries()
        running.require_signatures()
        yield running


@pytest.fixture(scope="module")
def github(hub):
    return GitHub(load_credentials(load_settings(hub.env | {"JKZ_HOME": str(hub.folder)})))


@pytest.fixture(scope="module")
def repository(hub, github):
    [installation] = github.session(None).pages("/app/installations")
    return Repository(hub.ask("GET", "")["id"], installation["id"], hub.repo)


@pytest.fixture
def session(github, repository):
    return github.repository(repository)


@pytest.fixture
def shop(shop, hub, repository, session, model, monkeypatch):
    """The shop, hosted on localhub and pushed to as the App."""
    monkeypatch.setattr(tokens, "YOUNG_TOKEN_WAITS", (0, 0))
    hub.refuse_young_tokens(0)
    shop.url, shop.branch = hub.clone_url, f"jkz/{uuid4()}"
    shop.tokens, shop.sign = push_tokens(session.github, repository), partial(create_signed_commit, session)
    shop.start = change_workflow(hub, **{"app.py": LINES})
    shop.repo.git("fetch", "--quiet", hub.clone_url, "main")
    model.always("builder", writes(RAISED))
    return shop


def change_workflow(hub, **files):
    return hub.push("main", {WORKFLOW: f"name: {uuid4()}\n", **files})


def parents(hub, sha):
    return [parent["sha"] for parent in hub.ask("GET", f"git/commits/{sha}")["parents"]]


def tokens_created(hub):
    return sum(call["path"].endswith("/access_tokens") for call in hub.calls())


@pytest.mark.full
@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_fetch_waits_for_a_young_token(shop, hub, github, repository, status):
    github.tokens.access_changed_at = status
    hub.refuse_young_tokens(2, status)
    hub.clear_calls()
    fetch_checkout(shop.folder / "mirror", shop.url, fetch_tokens(github, repository), shop.start, shop.start)
    assert tokens_created(hub) == 1


@pytest.mark.full
def test_a_token_is_replaced_if_it_has_worked_or_is_old(shop, hub, monkeypatch):
    remote = Remote(shop.remote, shop.url, shop.tokens, 60, Mock())
    remote.tip("main")
    hub.expire_tokens()
    assert remote.tip("main") == shop.start

    hub.clear_calls()
    monkeypatch.setattr(tokens, "_YOUNG_SECONDS", 0)
    shop.tokens(Mock(side_effect=[TokenRefusedError("push", 128, "HTTP 403"), b""]))
    assert tokens_created(hub) == 1


@pytest.mark.full
def test_a_young_token_that_can_read_but_not_yet_push_is_kept(shop, hub):
    shop.tokens(Mock())
    hub.clear_calls()
    shop.tokens(Mock(side_effect=[TokenRefusedError("push", 128, "HTTP 403"), b""]))
    assert tokens_created(hub) == 0


@pytest.mark.full
def test_a_403_or_an_outage_on_the_push_keeps_the_build(shop, hub, github, repository, model):
    shop.tokens = with_token(hub.tokens["stranger"])
    with pytest.raises(FetchError, match="403"):
        shop.run()
    shop.url = str(shop.folder / "unreachable")
    with pytest.raises(FetchError):
        shop.run(checkpoint=shop.saved[-1])
    shop.url, shop.tokens = hub.clone_url, push_tokens(github, repository)
    hub.refuse_young_tokens(2, 403)
    hub.clear_calls()
    assert shop.run(checkpoint=shop.saved[-1]).head == hub.branches()[shop.branch]
    assert (len(model.requests), tokens_created(hub)) == (1, 1)


@pytest.mark.full
def test_a_commit_is_signed_and_lands_once_wherever_the_job_is_killed(shop, hub, model):
    hub.fault("POST", "/git/commits$", status=502, after=True)
    with pytest.raises(RetryError):
        shop.run()
    record = shop.run(checkpoint=shop.saved[-1])
    # As if it was killed between the push and storing its record.
    hub.clear_calls()
    assert shop.run(checkpoint=shop.saved[-1]) == record
    assert not any("/git/" in call["path"] for call in hub.calls())
    assert (hub.branches()[shop.branch], parents(hub, record.head)) == (record.head, [shop.start])
    assert (len(model.requests), record.deviations) == (1, ())
    hub.merge(hub.open_pull(shop.branch))
    hub.push("unsigned", {"a.txt": "a\n"})
    with pytest.raises(AssertionError, match="verified signatures"):
        hub.merge(hub.open_pull("unsigned"))


@pytest.mark.full
def test_modes_links_and_any_bytes_survive_signing(shop, hub, session, monkeypatch):
    shop.repo.git("checkout", "--quiet", shop.start)
    (shop.repo.path / "link").symlink_to("app.py")
    (shop.repo.path / "kept link").symlink_to("app.py")
    shop.start = shop.repo.commit({"file": "1\n", "old/name": "moved\n", "tool": "run\n"})
    as_writer = hub.clone_url.replace("://", f"://x-access-token:{hub.tokens['writer']}@")
    shop.repo.git("push", "--quiet", as_writer, f"HEAD:refs/heads/{shop.branch}")
    draft = Draft(shop.folder / "draft", shop.checkout, CommitInfo("jkz", "jkz@example.com", 1, "Change\n"))
    draft.put({"link": None, "file": None, "old/name": None})
    contents = {"file/é.txt": "\ufeffé\r\n".encode(), "latin": b"\xe9\n", "binary": b"\0\1", "empty": b""}
    contents["new"] = b"moved\n"
    draft.put({path: File(content, PLAIN) for path, content in contents.items()})
    draft.put({"tool": File(b"run\n", EXECUTABLE), "script": File(b"exit\n", EXECUTABLE)})
    monkeypatch.setattr(commits, "_STEP_FILES", 5)
    # Every other call has to wait for its turn.
    turns = itertools.cycle([Mock(side_effect=ThrottledCallError("Wait", 0)), Mock()])
    monkeypatch.setattr(session.github.limiter, "admit", lambda _, write: write and next(turns)())
    hub.clear_calls()
    signed = hub.ask("GET", f"git/commits/{create_signed_commit(session, draft)}")
    assert signed["verification"]["verified"] and signed["tree"]["sha"] == draft.tree_of(draft.commit)
    sent = [call["path"].rpartition("/")[2] for call in hub.calls() if "/git/" in call["path"]]
    assert (sent.count("blobs"), sent.count("trees")) == (3, 2)

    for limit, reason in (("_MAX_CALLS", "too many files"), ("_MAX_FILE_BYTES", "too large")):
        monkeypatch.setattr(commits, limit, 4)
        with pytest.raises(CannotSignError, match=reason):
            create_signed_commit(session, draft)


@pytest.mark.full
@pytest.mark.parametrize("fault", ["refused", "other files", "lost"])
def test_what_github_cannot_sign_is_pushed_unsigned_and_says_so(shop, hub, fault):
    if fault == "refused":
        hub.fault("POST", "/git/trees$", status=422, body={"message": "Your input was too large"})
    elif fault == "lost":
        shop.sign = lambda _: "1" * 40
    else:
        tree = hub.ask("GET", f"git/commits/{shop.start}")["tree"]
        hub.fault("POST", "/git/trees$", status=201, body=tree)
    record = shop.run()
    assert record.deviations[0].startswith("The commit is not signed.") and "+LINE_0 = 2" in record.patch
    assert hub.branches()[shop.branch] == record.head and not hub.is_signed(record.head)


@pytest.mark.full
def test_a_replayed_commit_keeps_both_changes_and_needs_its_own_approval(shop, hub, model):
    def approve(held):
        decision = DiffDecision(commit=held.commit, fate="pushed")
        return shop.run(by_writers=False, checkpoint=shop.saved[-1], diff_decision=decision)

    first = shop.run(by_writers=False)
    tip = change_workflow(hub, **{"app.py": LINES.replace("LINE_3 = 1", "LINE_3 = 3")})
    second = approve(first)
    assert (second.fate, second.start) == ("held", tip) and shop.branch not in hub.branches()
    assert (
        "+LINE_0 = 2\n" in second.patch and " LINE_3 = 3\n" in second.patch and WORKFLOW not in second.patch
    )
    assert approve(second).head == second.commit == hub.branches()[shop.branch]
    assert hub.is_signed(second.commit) and parents(hub, second.commit) == [tip] and len(model.requests) == 1


@pytest.mark.full
def test_a_replay_that_conflicts_pushes_nothing_and_shows_the_patch(shop, hub):
    change_workflow(hub, **{"app.py": LINES.replace("LINE_0 = 1", "LINE_0 = 3")})
    record = shop.run()
    assert (record.fate, record.start) == ("refused", shop.start) and "conflicts" in record.reason
    assert "-LINE_0 = 1\n+LINE_0 = 2\n" in record.patch and shop.branch not in hub.branches()


@pytest.mark.full
def test_a_change_is_not_replayed_under_another_configuration(shop, hub):
    change_workflow(hub, **{".github/jkz.yml": "pipeline: {protected: [app.py]}\n"})
    record = shop.run()
    assert (record.fate, record.start) == ("refused", shop.start) and "configuration" in record.reason
    assert shop.branch not in hub.branches()


@pytest.mark.parametrize(
    ("url", "domain"),
    [
        ("https://github.com", "github.com"),
        ("https://git.example.com:8443", "git.example.com"),
        ("https://acme.ghe.com", "ghe.com"),
    ],
)
def test_the_noreply_address_is_that_of_the_server(url, domain):
    assert noreply_address(Bot(7, "jkz[bot]"), url) == f"7+jkz[bot]@users.noreply.{domain}"
