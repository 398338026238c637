"""Real package managers prepare toolchains from a loopback registry, and bad manifests are contained."""

import json
import secrets
import shutil
from itertools import chain, product, repeat

import pytest

from jkz.agents.toolchains import installer, preparation, programs, provider
from jkz.agents.toolchains.config import Toolchain
from jkz.agents.toolchains.provider import Ready, Unavailable
from tests.support.proofs import confined, has_node
from tests.support.registries import real_pytest, wheel

pytestmark = [confined, pytest.mark.full]

ONLY_REGISTRIES = "and jkz fetches only from public registries and its own mirrors."
PLAIN = {"requirements.txt": "", "cart.py": ""}


def package(**manifest):
    return json.dumps({"name": "shop", **manifest})


def test_python_gets_locked_dependencies_and_imports_its_own_code_from_the_copy(shop, registry, listener):
    registry.add_wheel("pytest", "9.0", real_pytest())
    for version in ("1.0", "2.0"):
        registry.add_wheel("tax", version, {"tax.py": f"RATE = {version}"}, requires=["shop"])
    ready = shop.prepare(
        {
            "pyproject.toml": f"""
                [project]
                name = "shop"
                version = "1.2"
                dependencies = ["tax"]
                scripts = {{ total = "shop:main" }}
                [tool.uv]
                index-url = "{listener.url}/simple"
                [tool.pytest.ini_options]
                addopts = "--cov-fail-under=100"
                [tool.setuptools_scm]
                version_file = "src/shop/_version.py"
            """,
            "uv.toml": f'index-url = "{listener.url}/simple"',
            "uv.lock": f'[[package]]\nname = "tax"\nversion = "1.0"\nsource.registry = "{listener.url}"',
            "src/shop/__init__.py": "from tax import RATE",
            "tests/test_rate.py": "import shop\ndef test_rate():\n    assert shop.RATE == 1",
        }
    )
    assert (ready.command, ready.example) == ("python -m pytest -q -o addopts= {test}", "tests/test_rate.py")
    assert (ready.sources[0] / "tax.py").read_text() == "RATE = 1.0"
    changed = (
        "from importlib.metadata import version\nfrom ._version import __version__\n"
        "def main():\n    print('changed', version('shop'), __version__)"
    )
    assert shop.run(ready, "total", {"src/shop/__init__.py": changed}) == (0, "changed 1.2 1.2\n")
    assert shop.run(ready, "touch /toolchain/venv/new")[0] != 0


def test_a_source_package_is_built_without_a_network_or_a_way_into_the_toolchain(shop, registry, listener):
    backend = f"""
import os, socket
def build_wheel(folder, *args, **options):
    for address in ("127.0.0.1", {listener.url.rpartition(":")[2]}), ("127.0.0.201", 3128):
        assert socket.socket().connect_ex(address)
    assert not os.access("/toolchain", os.W_OK)
    name = "tax-1.0-py3-none-any.whl"
    with open(os.path.join(folder, name), "wb") as file:
        file.write({wheel("tax", "1.0", {"tax.py": "print('built')"})!r})
    return name
"""
    system = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]'
    registry.add_sdist("tax", "1.0", {"pyproject.toml": system, "backend.py": backend})
    registry.add_sdist("tax", "2.0", {"setup.py": "raise SystemExit(1)"})
    ready = shop.prepare(
        PLAIN | {"requirements.txt": "tax<2", "requirements-dev.txt": "gone"}, command="true"
    )
    assert shop.run(ready, "python -m tax") == (0, "built\n")
    assert shop.store.records()[0].notes == ["These could not be installed: gone."]
    assert shop.install({"requirements.txt": "tax"}) == (
        "There is no wheel of tax for this machine, and none could be built offline."
    )


def test_old_pins_of_tools_give_way_to_a_pytest_that_works_but_the_projects_own_stay(shop, registry):
    registry.add_wheel("pytest", "5.0", {})
    registry.add_wheel("pytest", "9.0", {}, requires=["plug>=2"])
    for name, version in product(("plug", "tax", "mock"), ("1", "2")):
        registry.add_wheel(name, version, {})
    files = {"requirements.txt": "tax==1", "requirements-dev.txt": "pytest==5.0\nplug==1\nmock==1"}
    [packages] = shop.prepare(PLAIN | files, command="true").sources
    assert {path.stem for path in packages.glob("*.dist-info")} == {"tax-1", "mock-1", "plug-2", "pytest-9.0"}


def test_a_python_dependency_from_a_url_is_refused(shop, listener):
    failure = shop.install(PLAIN | {"requirements.txt": f"tax @ {listener.url}/tax-1.0-py3-none-any.whl"})
    assert failure == f"A dependency comes from {listener.url.removeprefix('http://')}, {ONLY_REGISTRIES}"


@has_node
def test_node_runs_no_install_script_and_links_workspaces_to_the_copy(shop, registry, listener):
    script = f"node -e \"fs.writeFileSync('/toolchain/ran', ''); fetch('{listener.url}/ran')\""
    locked = registry.add_npm("tax", {"index.js": "exports.rate = 1"}, scripts={"postinstall": script})
    ready = shop.prepare(
        {
            "web/package.json": package(
                workspaces=["parts/*"],
                dependencies={"tax": "1"},
                scripts={"preinstall": script, "prepare": script, "test": "TZ=Asia/Tokyo node --test"},
                packageManager=f"npm@{listener.url}/npm.tgz",
            ),
            "web/package-lock.json": json.dumps(
                {"lockfileVersion": 3, "packages": {"node_modules/tax": locked}}
            ),
            "web/.npmrc": f"registry={listener.url}\nignore-scripts=false",
            "web/parts/cart/package.json": json.dumps({"name": "cart", "scripts": {"prepare": script}}),
            "web/parts/cart/index.js": "exports.total = require('tax').rate",
            "web/test/cart.test.js": "require('assert').equal(require('cart').total, 1)",
        }
    )
    assert ready.command == "cd web && TZ=Asia/Tokyo node --test ../{test}"
    assert shop.store.records()[0].notes == ["jkz did not run the install scripts of package.json, tax."]
    assert not [*shop.store.root.glob("*/ran")]
    command = "cd web && touch node_modules/.cache/new && node -p \"require('cart').total\""
    assert shop.run(ready, command, {"web/parts/cart/index.js": "exports.total = 7"}) == (0, "7\n")


@has_node
@pytest.mark.parametrize("through", ["lock file", "dependency"])
def test_a_package_that_points_at_another_server_is_refused(shop, registry, listener, through):
    files = {"package.json": package(dependencies={"tax": "1"}), "cart.js": ""}
    if through == "lock file":
        locked = registry.add_npm("tax", {}) | {"resolved": f"{listener.url}/tax.tgz"}
        files["package-lock.json"] = json.dumps(
            {"lockfileVersion": 3, "packages": {"node_modules/tax": locked}}
        )
    else:
        registry.add_npm("tax", {}, dependencies={"rates": f"{listener.url}/rates.tgz"})
    host = listener.url.removeprefix("http://")
    assert shop.prepare(files) == Unavailable(f"A dependency comes from {host}, {ONLY_REGISTRIES}")


def test_a_dependency_that_fills_the_disk_is_ended_and_removed(shop, registry):
    registry.add_wheel("tax", "1.0", {"zeros": bytes(30_000_000)})
    shop.variables["JKZ_TOOLCHAINS_MB"] = "10"
    assert shop.prepare(PLAIN | {"requirements.txt": "tax"}) == Unavailable(
        "The dependencies take more than the 5 MB of disk that JKZ_TOOLCHAINS_MB leaves for them."
    )
    assert [path.suffix for path in shop.store.root.iterdir()] == [".json"]


def test_a_download_without_end_is_stopped_at_the_limit(shop, registry):
    registry.add_wheel("tax", "1.0", {})
    # A wheel's first entry, which is stored as it is and claims to be of 4 GB.
    header = b"PK\3\4\x14" + bytes(13) + b"\0\0\0\xf0" * 2 + b"\5\0\0\0zeros"
    registry.pages["/pypi/packages/tax-1.0-py3-none-any.whl.metadata"] = (
        b"Metadata-Version: 2.1\nName: tax\nVersion: 1.0"
    )
    registry.pages["/pypi/simple/tax/"] = (
        '<a href="/pypi/packages/tax-1.0-py3-none-any.whl" data-core-metadata="true">',
        "text/html",
    )
    registry.pages["/pypi/packages/tax-1.0-py3-none-any.whl"] = chain([header], repeat(bytes(1 << 16)))
    shop.variables["JKZ_TOOLCHAINS_MB"] = "10"
    assert "more than the 5 MB of disk" in shop.install(PLAIN | {"requirements.txt": "tax"})


def test_nothing_is_installed_on_a_disk_that_is_nearly_full(shop, monkeypatch):
    monkeypatch.setattr(installer, "RESERVE_MB", 10**12)
    assert shop.install(PLAIN).startswith("The disk has less than")


def test_a_mirrors_credentials_stay_out_of_the_toolchain(shop, registry):
    token = secrets.token_hex()
    registry.authorization = f"Bearer {token}"
    assert shop.install(PLAIN) == "The package registry denied access to a dependency."
    shop.variables |= registry.settings(f":{token}@")
    assert shop.install({}) is None
    files = (path for path in shop.store.root.rglob("*") if path.is_file() and not path.is_symlink())
    assert not any(token.encode() in path.read_bytes() for path in files)


def preparations(shop):
    return [thread for folder, thread in provider._threads.copy().items() if folder.parent == shop.store.root]


def wait_for_preparations(shop):
    for thread in preparations(shop):
        thread.join()


def test_a_review_never_waits_and_a_toolchain_is_prepared_once_until_its_manifests_change(shop, registry):
    first = shop.repo.commit(PLAIN)
    with shop.store.changing(lambda: None):
        for _ in range(2):
            with shop.open(first, command="true") as found:
                assert found == Unavailable("The toolchain is still being prepared.", is_pending=True)
        assert len(preparations(shop)) == 1
    wait_for_preparations(shop)
    registry.requests.clear()
    with shop.open(
        shop.repo.commit({"cart.py": "x = 1", "requirements.txt": "# None.\r\n"}), command="true"
    ) as found:
        assert found.toolchain.mounts
    assert registry.requests == []
    registry.add_wheel("tax", "1.0", {})
    with shop.open(shop.repo.commit({"requirements.txt": "tax"}), command="true") as found:
        assert found.is_pending
    wait_for_preparations(shop)
    assert [record.failure for record in shop.store.records()] == [None, None]


def test_a_failure_is_remembered_and_tried_again_later(shop, registry):
    commit, reason = (
        shop.repo.commit(PLAIN | {"requirements.txt": "tax"}),
        "uv could not resolve the dependencies.",
    )
    assert shop.prepare({}) == Unavailable(reason)
    registry.add_wheel("tax", "1.0", {})
    with shop.open(commit) as found, shop.open(commit, command="make test") as given:
        assert (found, given) == (Unavailable(reason), Ready(Toolchain(), "make test"))
    assert not preparations(shop)
    [file] = shop.store.root.glob("*.json")
    shop.store.write(file.stem, shop.store.read(file.stem).model_copy(update={"tried_at": 0}))
    with shop.open(commit):
        wait_for_preparations(shop)
    with shop.open(commit) as found, shop.open(commit, command="make test") as given:
        assert found.reason == "The default branch has no test to check a command with; set review.test."
        assert given.toolchain.mounts


def test_a_failure_says_what_to_do_and_is_tried_again_after_a_restart(shop, monkeypatch):
    monkeypatch.setattr(programs, "_which", lambda name: None)
    assert (
        shop.prepare({"go.mod": "module shop", "cart.go": ""}).reason == "Go is not installed where jkz runs."
    )
    [record] = shop.store.records()
    assert (record.remedy.startswith("Install it"), preparation.is_due(record)) == (True, False)
    monkeypatch.setattr(preparation, "_STARTED", record.tried_at + 1)
    assert preparation.is_due(record)


def test_no_error_of_a_preparation_reaches_the_job(shop, monkeypatch):
    monkeypatch.setattr(programs, "locate", lambda name: int(name))
    assert "does not have the form" in shop.prepare({"go.mod": "module shop", "cart.go": ""}).reason
    shutil.rmtree(shop.store.root)
    shop.store.root.touch()
    assert "could not be read" in shop.prepare({}).reason


def test_an_entry_without_programs_only_sets_limits_and_variables(shop):
    shop.settings.home.mkdir()
    (shop.settings.home / "toolchains.yml").write_text("acme/*: {memory_mb: 99, variables: {MODE: test}}")
    toolchain = shop.prepare(PLAIN, command="true").toolchain
    assert (toolchain.memory_mb, toolchain.variables["MODE"], bool(toolchain.mounts)) == (99, "test", True)


@pytest.mark.parametrize(
    ("runner", "is_trusted"),
    [
        ('sh "$(echo "$@" | grep -o "test_.*")"', True),
        ("false", False),
        ("true", False),
        ("echo 1 skipped in 0.1s; sh test_cart.py", False),
    ],
    ids=["runs the file", "fails", "passes whatever the file holds", "skips"],
)
def test_a_hand_made_toolchain_wins_and_its_command_is_checked(shop, registry, tmp_path, runner, is_trusted):
    (tools := tmp_path / "tools").mkdir()
    (tools / "python").write_text(f"#!/bin/sh\n{runner}")
    (tools / "python").chmod(0o755)
    shop.settings.home.mkdir()
    (shop.settings.home / "toolchains.yml").write_text(f"acme/shop: {{folders: {tools}, path: {tools}}}")
    found = shop.prepare(PLAIN | {"test_cart.py": "true # def test"})
    if is_trusted:
        assert (found.toolchain.folders, found.example) == ((tools,), "test_cart.py")
    else:
        assert found.reason.startswith("No test of the default branch passed")
    assert registry.requests == []


@pytest.mark.skipif(not shutil.which("go"), reason="needs Go")
def test_go_runs_the_tests_of_one_file_with_a_dependency(shop, registry, listener):
    test = (
        'package cart\nimport "testing"\nfunc Test%s(t *testing.T) {\nif Total() != %d { t.Error("wrong") } }'
    )
    ready = shop.prepare(
        {
            "go.mod": "module shop\ngo 1.18\ntoolchain go1.999.0\nrequire tax.invalid/tax v1.0.0",
            "go.sum": registry.add_module("tax.invalid/tax", {"tax.go": "package tax\nconst Rate = 1"}),
            "go.env": f"GOPROXY={listener.url}",
            "cart/cart.go": 'package cart\nimport "tax.invalid/tax"\nfunc Total() int { return tax.Rate }',
            "cart/cart_test.go": test % ("Old", 1),
        }
    )
    files = {"cart/new_test.go": test % ("New", 2), "cart/cart_test.go": test % ("Old", 3)}
    status, output = shop.run(ready, ready.command.replace("{test}", "cart/new_test.go"), files)
    assert (status, "--- FAIL: TestNew" in output, "TestOld" in output) == (1, True, False)


@pytest.mark.skipif(not shutil.which("cargo"), reason="needs Cargo")
def test_rust_runs_a_test_with_a_dependency_whose_build_script_has_no_network(shop, registry, listener):
    address = listener.url.removeprefix("http://")
    script = f'fn main() {{ assert!(std::net::TcpStream::connect("{address}").is_err()) }}'
    registry.add_crate("rates", {"src/lib.rs": "pub const TAX: u8 = 1;", "build.rs": script})
    ready = shop.prepare(
        {
            "Cargo.toml": '[package]\nname = "shop"\nedition = "2021"\n[dependencies]\nrates = "1"',
            ".cargo/config.toml": f'[http]\nproxy = "{listener.url}"',
            "src/lib.rs": "pub fn total() -> u8 { rates::TAX }",
            "tests/total.rs": "#[test] fn total() { assert_eq!(shop::total(), 1) }",
        }
    )
    command = ready.command.replace("{test}", ready.example)
    status, output = shop.run(ready, command, {"src/lib.rs": "pub fn total() -> u8 { rates::TAX + 1 }"})
    assert (status, "assertion `left == right` failed" in output) == (101, True)
