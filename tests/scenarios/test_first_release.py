"""The first release runs for real, and then today's code takes over its database or its backup."""

import json
import os
import secrets
import shutil
import subprocess
import threading
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import pytest

from tests.support import deployment, fork_server, processes
from tests.support.answers import BUGGY, CART, FIXED, claim, review
from tests.support.changes import writes
from tests.support.model import Call
from tests.support.processes import ROOT, eventually
from tests.support.runs import RUN_SETTINGS, Issue, play_along_with_runs

pytestmark = [pytest.mark.full, pytest.mark.long]
FIRST_RELEASE = "27c03c2"
REASON = "The caller appends a sentinel"


@pytest.fixture(scope="session")
def released_code(tmp_path_factory):
    command = ["git", "-C", ROOT, "archive", FIRST_RELEASE, "app", "jkz", "workers"]
    archive = subprocess.run(command, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this checkout's history lacks commit {FIRST_RELEASE}")
    folder = tmp_path_factory.mktemp("released")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return folder


@pytest.fixture(scope="module")
def released_forks(released_code):
    """A fork server for the first release. It loads the code of the tree that its own file is in."""
    (support := released_code / "tests/support").mkdir(parents=True, exist_ok=True)
    for package in (support, support.parent):
        (package / "__init__.py").touch()
    shutil.copy(fork_server.__file__, support)
    with patch.dict(fork_server.START_UP_VARIABLES, PYTHONPATH=str(released_code)):
        server = fork_server.ForkServer()
    with closing(server):
        yield server


@pytest.fixture(autouse=True)
def fork_the_release(released_code, released_forks, monkeypatch):
    """Each command of the first release would otherwise spend seconds on its imports."""
    start_module = processes.start_module

    def start(*arguments, **options):
        if options["env"]["PYTHONPATH"] != str(released_code):
            return start_module(*arguments, **options)
        options.pop("fresh", None)
        with Path(os.devnull).open() as nothing:
            options.setdefault("stdin", nothing)
            return fork_server.Fork(released_forks.address, [*map(str, arguments)], **options)

    for module in (processes, deployment):
        monkeypatch.setattr(module, "start_module", start)


def succeed(jkz, *arguments, stdin=""):
    result = jkz.run(*arguments, stdin=stdin)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.parametrize("by_backup", [False, True], ids=["in place", "from a backup"])
def test_reviews_a_build_lessons_and_the_passphrase_carry_on(
    deploy, released_code, database_settings, by_backup, request
):
    jkz = deploy(PYTHONPATH=str(released_code), **RUN_SETTINGS, **database_settings)
    jkz.jobs_table = "rounds"
    play_along_with_runs(jkz.model)
    passphrase = secrets.token_hex(16)
    succeed(jkz, "gate", "passphrase", stdin=passphrase)
    jkz.model.script("judge", review(claim()))
    pull = jkz.open({CART: BUGGY})
    pull.say(f"/jkz dismiss M1 {REASON}\n/jkz approve")
    [report] = pull.reports()
    assert pull.gate()["output"]["title"] == "Waiting for the passphrase"

    reached, may_answer = threading.Event(), threading.Event()
    request.addfinalizer(may_answer.set)

    def hang(asked):
        reached.set()
        may_answer.wait(120)
        return writes({})(asked)

    jkz.model.script("builder", Call("write_file", {"path": CART, "content": FIXED}), hang)
    issue = Issue(jkz, ["complexity:quick"]).start()
    assert reached.wait(60)
    jkz.stop()

    if by_backup:
        succeed(jkz, "backup", "released.gz")
    jkz.env["PYTHONPATH"], jkz.jobs_table = str(ROOT), "jobs"
    if by_backup:
        jkz.env["JKZ_HOME"] = str(jkz.folder / "new-home")
        if database_settings:
            jkz.env["JKZ_DATABASE_URL"] = request.getfixturevalue("new_postgres")()
        succeed(jkz, "restore", "released.gz")
        jkz.reconnect()
    # It writes nothing more, so the cart can only come from the checkpoint.
    jkz.model.always("builder", writes({}))
    reviews = len(jkz.model.asked("judge"))
    jkz.start()

    # The first release did not record who wrote an issue, so the diff is held like a stranger's.
    assert issue.comments("diff:")
    issue.say("/jkz approve diff")
    assert issue.phases() == "ready building reviewing approved"
    assert issue.file(CART) == FIXED
    [later] = jkz.model.asked("judge")[reviews:]
    assert REASON in later.text
    assert [(each["id"], REASON in each["body"]) for each in pull.reports()] == [(report["id"], True)]
    assert [each["kind"] for each in json.loads(succeed(jkz, "gate", "log", "--json"))["entries"]].count(
        "dismissal"
    ) == 1

    if by_backup:
        # A restore voids an approval that had not opened its gate.
        pull.say("/jkz approve")
    assert pull.gate()["output"]["title"] == "Waiting for the passphrase"
    assert jkz.run("gate", "approve", jkz.hub.repo, pull.number, stdin="not the passphrase").returncode != 0
    succeed(jkz, "gate", "approve", jkz.hub.repo, pull.number, stdin=passphrase)
    eventually(lambda: pull.state() == "success")
