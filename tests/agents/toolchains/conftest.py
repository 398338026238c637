import itertools

import pytest

from jkz.agents.toolchains.confinement import make_links, run_confined
from jkz.agents.toolchains.provider import open_toolchain
from jkz.agents.toolchains.store import Store
from jkz.core.settings import load_settings
from jkz.git.checkout import Checkout
from tests.support.registries import running_registry
from tests.support.repo import Repo


@pytest.fixture
def registry():
    with running_registry() as running:
        # Stands in for pytest where a test brings its own command.
        running.add_wheel("pytest", "8.0", {})
        yield running


@pytest.fixture
def listener():
    """A server that nothing may reach."""
    with running_registry() as running:
        yield running
    assert running.requests == []


class Shop:
    """A repository, and a jkz whose only registry is on loopback."""

    def __init__(self, folder, registry):
        self.repo, self._copies = Repo(folder / "shop"), (folder / f"copy-{n}" for n in itertools.count())
        self.variables = {"JKZ_HOME": str(folder / "home"), **registry.settings()}

    @property
    def settings(self):
        return load_settings(self.variables)

    @property
    def store(self):
        return Store(self.settings)

    def open(self, default, head=None, **options):
        checkout = Checkout(self.repo.path / ".git", default, head or default)
        return open_toolchain("acme/shop", checkout, default, self.settings, **options)

    def prepare(self, files, **options):
        with self.open(self.repo.commit(files), wait=True, **options) as found:
            return found

    def install(self, files):
        """Prepare without looking for a command, and return why that failed, if it did."""
        self.prepare(files, command="true")
        return self.store.records()[0].failure

    def run(self, ready, command, files=()):
        """Run a command on the repository's files, with some replaced. Return the status and the output."""
        copy = self.repo.copy_to(next(self._copies)).path
        for name, text in dict(files).items():
            (copy / name).write_text(text)
        make_links(ready.toolchain, copy)
        done = run_confined(command, ready.toolchain, copy, self.settings, lambda: None)
        return done.status, done.stdout.decode()


@pytest.fixture
def shop(tmp_path, registry, monkeypatch):
    # Only this Python is tried, so that the tests cost the same on every machine.
    monkeypatch.setattr("jkz.agents.toolchains.python._MAX_PYTHONS", 1)
    return Shop(tmp_path, registry)
