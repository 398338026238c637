import os
import socket
import time
from pathlib import Path

import pytest

from jkz.agents.toolchains.config import toolchain_for
from jkz.core import sandbox
from jkz.core.errors import SettingsError
from jkz.core.settings import load_settings
from jkz.observe.health.context import HealthContext
from jkz.observe.health.machine import check_worktrees
from jkz.observe.health.toolchains import check_toolchains
from tests.support.changes import COUNTING, COUNTING_PROJECT, VERIFY, answer, prepare_toolchain, writes
from tests.support.keys import password
from tests.support.model import Call
from tests.support.proofs import confined


def verified(shop, command):
    shop.model.script("builder", writes({"a.txt": "a\n"}))
    record = shop.run(pipeline={"verify": command})
    assert record.fate == "pushed"
    return record.verification


@confined
def test_the_doctor_makes_a_failing_test_pass(shop, model):
    shop.variables |= prepare_toolchain(shop.folder, "ACME/shop")
    shop.commit(COUNTING_PROJECT)
    model.script("doctor", Call("verify", {}), writes({"counting.py": COUNTING}))
    record = shop.run("doctor", pipeline={"verify": VERIFY})
    assert "AssertionError: 0 != 1" in model.asked("doctor")[1].last
    assert record.verification.status == "passed" and "Ran 1 test" in record.verification.detail
    assert shop.changed == ["counting.py"]


@confined
@pytest.mark.full
def test_the_command_reaches_nothing_of_the_hosts(shop, monkeypatch):
    shop.variables |= prepare_toolchain(shop.folder)
    monkeypatch.setenv("CANARY", "canary-variable")
    (shop.folder / "home").mkdir()
    (canary := shop.folder / "home/canary").write_text("canary-file")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        connect = f"import socket; socket.create_connection({listener.getsockname()})"
        command = f'env; cat {canary}; touch {shop.folder}/toolchain/new; python -c "{connect}"'
        verification = verified(shop, command)
    assert verification.status == "failed"
    assert all(said in verification.detail for said in ("No such file", "Read-only", "ConnectionRefused"))
    assert "canary-" not in verification.detail and "a-token" not in verification.detail


@confined
@pytest.mark.full
@pytest.mark.parametrize(
    ("command", "said"),
    [("yes", "10 MB of output"), ("cut -d= -f2 .env; false", "[MASKED]"), ("no-such-program", "toolchain")],
)
def test_what_a_failure_shows(shop, command, said):
    shop.commit({".env": f"DB_PASSWORD={password()}\n"})
    verification = verified(shop, command)
    assert verification.status == "failed" and said in verification.detail
    assert len(verification.detail) < 7_000 and password() not in verification.detail


@confined
@pytest.mark.full
@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("python -c 'import time; held = b\"x\" * 90_000_000; time.sleep(10)'", "60 MB of memory"),
        ("head -c 90000000 /dev/zero > large; sleep 10", "60 MB of memory"),
        ("for each in $(seq 150); do sleep 10 & done; wait", "100 processes"),
    ],
    ids=["memory", "disk", "processes"],
)
def test_the_command_is_held_to_the_toolchains_limits(shop, command, said):
    shop.variables |= prepare_toolchain(shop.folder)
    file = shop.folder / "toolchains.yml"
    file.write_text(file.read_text() + ("  memory_mb: 60\n" if "memory" in said else "  processes: 100\n"))
    verification = verified(shop, command)
    assert verification.status == "failed" and f"ended at its limit of {said}" in verification.detail


@confined
@pytest.mark.full
def test_a_link_brings_a_folder_from_within_jkz_home(shop):
    (modules := shop.folder / "home/site/node_modules").mkdir(parents=True)
    (modules / "left-pad").write_text("padded")
    text = "acme/*:\n  folders: site\n  links:\n    node_modules: site/node_modules\n"
    (shop.folder / "home/toolchains.yml").write_text(text)
    assert verified(shop, "cat node_modules/left-pad").detail == "padded"


@pytest.mark.full
def test_without_bubblewrap_nothing_runs(shop, model, monkeypatch):
    monkeypatch.setattr(sandbox, "obstacle", lambda: "bubblewrap is not installed")
    model.script("builder", Call("verify", {}), answer)
    shop.run(pipeline={"verify": "true"})
    assert "Not run." in model.requests[-1].last
    verification = verified(shop, f"touch {shop.folder}/ran")
    assert verification.status == "not run" and not (shop.folder / "ran").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_toolchains_file_is_read_as_editors_save_it(tmp_path, encoding):
    text = "'*':\nAcme/Shop:\n  path: /a:b\n  links:\n  variables: {V: 3.10, W: no}\n".replace("\n", "\r\n")
    (tmp_path / "toolchains.yml").write_bytes(text.encode(encoding))
    toolchain = toolchain_for("acme/SHOP", load_settings({"JKZ_HOME": str(tmp_path)}))
    assert (toolchain.path, toolchain.variables) == ((Path("/a"), tmp_path / "b"), {"V": "3.10", "W": "no"})


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("shop:\n  path: /a", "owner/name"),
        ("a/b:\n  folder: /a", "line 2: unknown key 'folder'"),
        ("a/b:\n\tpath: /a", "Indent with spaces"),
        ("a/b:\nA/b:", "repeated"),
        ("a/b:\n  minutes: 0", "from 1 to 120"),
        ("a/b:\n  variables: {PATH: /a}", "under `path`"),
        ("a/b:\n  links: {../x: /a}", "within the repository"),
        ("- a/b", "key: value"),
        (None, "cannot read"),
    ],
)
def test_a_faulty_file_is_explained(tmp_path, text, said):
    if text:
        (tmp_path / "mine.yml").write_text(text)
    with pytest.raises(SettingsError, match=said):
        toolchain_for("a/b", load_settings({"JKZ_HOME": str(tmp_path), "JKZ_TOOLCHAINS": "mine.yml"}))


@confined
@pytest.mark.parametrize(
    ("entry", "status", "said"),
    [
        ("{folders: [venv, real], path: venv}", "ok", "2 folders"),
        ("{folders: venv}", "ok", "1 folder"),
        ("{folders: venv, path: venv}", "fail", "cannot see"),
        ("{folders: missing}", "fail", "not a folder"),
        ("{folders: ..}", "fail", "holds JKZ_HOME"),
    ],
)
def test_health_tries_each_toolchain(tmp_path, entry, status, said):
    for name in ("venv", "real"):
        (tmp_path / name).mkdir()
    (tmp_path / "real/python").touch()
    (tmp_path / "venv/python").symlink_to(tmp_path / "real/python")
    (tmp_path / "toolchains.yml").write_text(f"a/b: {entry}")
    [probe] = check_toolchains(HealthContext({"JKZ_HOME": str(tmp_path)}, None))
    assert probe.status == status and said in probe.detail


def test_health_removes_a_killed_jobs_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    for name in ("old", "new"):
        (tmp_path / "worktrees" / name).mkdir(parents=True)
    os.utime(tmp_path / "worktrees/old", (time.time() - 6 * 3600,) * 2)
    list(check_worktrees(HealthContext({"JKZ_HOME": str(tmp_path)}, None, fix=True)))
    assert [path.name for path in (tmp_path / "worktrees").iterdir()] == ["new"]
