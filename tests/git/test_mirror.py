import base64
import os
import random
import shutil
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from jkz.git.command import GitError
from jkz.git.mirror import FetchError, _queues, fetch_checkout, fetches_paused, unfinished_files
from tests.support.keys import github_installation_token
from tests.support.processes import eventually
from tests.support.repo import with_token

TOKEN = github_installation_token()
CREDENTIALS = base64.b64encode(f"x-access-token:{TOKEN}".encode()).decode()


tokens = with_token(TOKEN)


class GitHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status = self.server.status if self.headers["Authorization"] == f"Basic {CREDENTIALS}" else 401
        self.send_response(status)
        self.send_header("Location", "/elsewhere" + self.path)
        if status != 200:
            self.end_headers()
            return
        self.flush_headers()
        path, _, query = self.path.partition("?")
        env = {
            "PATH": os.environ["PATH"],
            "GIT_PROJECT_ROOT": str(self.server.root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
        }
        answer = subprocess.run(["git", "http-backend"], input=body, env=env, capture_output=True).stdout
        with suppress(ConnectionError):
            if b"packfile" in answer:
                self.server.send_pack(self, answer)
            else:
                self.wfile.write(answer)

    def do_POST(self):
        self.do_GET()

    def log_message(self, *args):
        pass


@pytest.fixture
def server(repo, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), GitHandler) as server:
        server.root, server.status, server.requests = repo.path.parent, 200, []
        server.send_pack = lambda handler, answer: handler.wfile.write(answer)
        server.url = f"http://127.0.0.1:{server.server_port}/repo"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def mirror(tmp_path):
    return tmp_path / "mirrors" / "1.git"


@pytest.fixture
def shas(repo):
    """The tips of main and of a fork's pull request, which no branch points to."""
    repo.commit({"a.py": "a\n", "kept": "kept\n"})
    repo.git("switch", "--detach")
    head = repo.commit({"a.py": "b\n", ".gitattributes": "*.py -diff\n"})
    repo.git("update-ref", "refs/pull/1/head", head)
    repo.git("switch", "main")
    return repo.commit({"later": "x\n"}), head


def test_the_change_starts_at_the_merge_base(repo, server, mirror, shas):
    checkout = fetch_checkout(mirror, server.url, tokens, *shas)
    assert checkout.base == repo.git("rev-parse", "main^")
    assert {c.path: c.added[0].text for c in checkout.changes} == {
        ".gitattributes": "*.py -diff",
        "a.py": "b",
    }


def test_the_token_is_neither_on_disk_nor_on_a_command_line(server, mirror, shas, monkeypatch):
    started, popen = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: started.append(a) or popen(*a, **k))
    fetch_checkout(mirror, server.url, tokens, *shas)
    seen = repr([started, [file.read_bytes() for file in mirror.rglob("*") if file.is_file()]])
    assert "fetch" in seen
    assert TOKEN not in seen
    assert CREDENTIALS not in seen


def test_an_outage_is_worth_retrying_and_keeps_the_cache(repo, server, mirror, shas):
    fetch_checkout(mirror, server.url, tokens, *shas)
    server.status = 503
    with pytest.raises(FetchError, match="503"):
        fetch_checkout(mirror, server.url, tokens, shas[0], repo.commit({"new": "x\n"}))
    server.requests.clear()
    assert fetch_checkout(mirror, server.url, tokens, *shas).read("a.py") == "b\n"
    assert server.requests == []


def test_a_refused_token_is_reported_without_showing_it(server, mirror, shas):
    with pytest.raises(FetchError, match=r"^Could not fetch the commits: the server refused the token\.$"):
        fetch_checkout(mirror, server.url, with_token("expired"), *shas)


def test_a_redirect_is_not_followed(server, mirror, shas):
    server.status = 302
    with pytest.raises(FetchError, match="302"):
        fetch_checkout(mirror, server.url, tokens, *shas)
    assert len(server.requests) == 1


def test_an_unknown_commit_is_worth_retrying(server, mirror, shas):
    with pytest.raises(FetchError):
        fetch_checkout(mirror, server.url, tokens, shas[0], "1" * 40)


def test_unrelated_histories_are_not_worth_retrying(repo, server, mirror, shas):
    repo.git("switch", "--orphan", "other")
    with pytest.raises(GitError, match="no history in common") as caught:
        fetch_checkout(mirror, server.url, tokens, shas[0], repo.commit({"x": "x\n"}))
    assert not isinstance(caught.value, FetchError)


def overwrite(files):
    for file in list(files):
        file.unlink()
        file.write_bytes(b"rubbish")


def interrupt_ref_updates(mirror):
    for ref in list(mirror.glob("refs/jkz/*")):
        ref.rename(ref.with_suffix(".lock"))


@pytest.mark.parametrize(
    "damage",
    [
        lambda mirror: (mirror / "HEAD").unlink(),
        lambda mirror: shutil.rmtree(mirror / "objects"),
        lambda mirror: overwrite([mirror / "config"]),
        lambda mirror: overwrite(mirror.glob("objects/pack/*.pack")),
        lambda mirror: overwrite(mirror.glob("objects/pack/*.idx")),
        lambda mirror: overwrite(mirror.glob("refs/jkz/*")),
        interrupt_ref_updates,
    ],
)
def test_a_damaged_mirror_is_repaired(server, mirror, shas, damage):
    fetch_checkout(mirror, server.url, tokens, *shas)
    damage(mirror)
    checkout = fetch_checkout(mirror, server.url, tokens, *shas)
    assert (len(checkout.changes), checkout.read("kept")) == (2, "kept\n")


def test_concurrent_callers_share_one_fetch(server, mirror, shas):
    with ThreadPoolExecutor(4) as pool:
        checkouts = list(pool.map(lambda _: fetch_checkout(mirror, server.url, tokens, *shas), range(4)))
    assert [checkout.read("a.py") for checkout in checkouts] == ["b\n"] * 4
    assert sum("info/refs" in path for path in server.requests) == 1


@pytest.mark.parametrize("is_one_gone", [False, True])
def test_callers_that_wait_for_a_fetch_share_the_next(repo, server, mirror, shas, is_one_gone):
    heads = [repo.commit({"a.py": f"{number}\n"}) for number in range(3)]
    send, is_sending, may_send = server.send_pack, threading.Event(), threading.Event()
    server.send_pack = lambda *sent: is_sending.set() or (may_send.wait(30) and send(*sent))
    with ThreadPoolExecutor(5) as pool:
        fetch = partial(pool.submit, fetch_checkout, mirror, server.url, tokens, shas[0])
        fetch(shas[1])
        assert is_sending.wait(30)
        fetches = [fetch(head) for head in heads + ["1" * 40] * is_one_gone]
        eventually(lambda: len(_queues[mirror]._wanted) == len(fetches) + 1)
        may_send.set()

    assert [each.result().read("a.py") for each in fetches[:3]] == ["0\n", "1\n", "2\n"]
    if is_one_gone:
        assert isinstance(fetches[3].exception(), FetchError)
    else:
        assert sum("info/refs" in path for path in server.requests) == 2


class CancelledError(Exception):
    pass


@pytest.fixture
def large(repo, shas):
    """A change of few objects, one of which takes many packets."""
    return shas[0], repo.commit({"large": random.Random(1).randbytes(1_500_000).hex()})


def send_half_and_wait(handler, answer):
    handler.wfile.write(answer[: len(answer) // 2])
    handler.rfile.read()


def test_a_silent_server_ends_the_fetch(server, mirror, large):
    server.send_pack = send_half_and_wait
    with pytest.raises(FetchError, match=r"silent for 0\.5 seconds.*JKZ_STALL_TIMEOUT_MS"):
        fetch_checkout(mirror, server.url, tokens, *large, stall_seconds=0.5)


@pytest.mark.full
def test_a_slow_fetch_outlasts_the_stall_limit(server, mirror, large):
    def trickle(handler, answer):
        step = len(answer) // 100
        for start in range(0, len(answer), step):
            handler.wfile.write(answer[start : start + step])
            time.sleep(0.06)

    server.send_pack = trickle
    assert len(fetch_checkout(mirror, server.url, tokens, *large, stall_seconds=5).changes) == 1


def test_a_cancelled_fetch_leaves_nothing_in_the_way_of_the_next(server, mirror, large):
    def cancel_once_under_way():
        if unfinished_files(mirror):
            raise CancelledError

    send_whole, server.send_pack = server.send_pack, send_half_and_wait
    with pytest.raises(CancelledError):
        fetch_checkout(mirror, server.url, tokens, *large, heartbeat=cancel_once_under_way)

    server.send_pack = send_whole
    assert len(fetch_checkout(mirror, server.url, tokens, *large).changes) == 1
    assert unfinished_files(mirror) == []


def test_waiting_for_another_jobs_fetch_can_be_cancelled(server, mirror, shas):
    def cancel():
        raise CancelledError

    fetch_checkout(mirror, server.url, tokens, *shas)
    with fetches_paused(mirror), pytest.raises(CancelledError):
        fetch_checkout(mirror, server.url, tokens, *shas, heartbeat=cancel)


def test_a_broken_transfer_is_reported_without_the_progress_meter(server, mirror, large):
    server.send_pack = lambda handler, answer: handler.wfile.write(answer[: len(answer) // 2])
    with pytest.raises(FetchError, match=r"^Could not fetch the commits: .*early EOF") as caught:
        fetch_checkout(mirror, server.url, tokens, *large)
    assert "objects:" not in str(caught.value)


def test_packs_do_not_pile_up(repo, server, mirror, shas):
    fetch_checkout(mirror, server.url, tokens, *shas)
    repo.git("config", "--file", str(mirror / "config"), "gc.autoPackLimit", "1")
    fetch_checkout(mirror, server.url, tokens, shas[0], repo.commit({"new": "x\n"}))
    assert len(list(mirror.glob("objects/pack/*.pack"))) == 1


def test_the_caller_can_wait_between_the_fetch_and_reading_the_change(repo, tmp_path, monkeypatch):
    def before_reading():
        with fetches_paused(tmp_path / "mirror") as is_unlocked:
            seen.append((is_unlocked, (tmp_path / "mirror").exists()))

    seen, sha = [], repo.commit({"a.py": "1\n"})
    monkeypatch.setattr("jkz.git.checkout.read_changes", lambda *_: seen.append("read") or [])

    fetch_checkout(tmp_path / "mirror", str(repo.path), tokens, sha, sha, before_reading=before_reading)

    assert seen == [(True, True), "read"]
