"""Gives a job the toolchain and the test command for a change, or the reason why there are none."""

import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import structlog

from jkz.agents.toolchains.config import Toolchain
from jkz.agents.toolchains.confinement import CannotRunError, usable_toolchain
from jkz.agents.toolchains.languages import (
    LANGUAGES,
    alters_dependencies,
    changes_other_manifests,
    find_project,
)
from jkz.agents.toolchains.preparation import Preparation, is_due
from jkz.agents.toolchains.project import PreparationError
from jkz.core.cores import waiting
from jkz.core.settings import Settings
from jkz.git.changes import ChangeTooLargeError
from jkz.git.checkout import Checkout
from jkz.git.command import GitError
from jkz.git.objects import list_tree

log = structlog.get_logger()


@dataclass(frozen=True)
class Ready:
    toolchain: Toolchain
    command: str
    # Runs all the tests.
    suite: str | None = None
    # An existing test that passed with the command.
    example: str | None = None
    # Folders of this machine with the dependencies' source.
    sources: tuple[Path, ...] = ()


@dataclass(frozen=True)
class Unavailable:
    # One sentence, which may go to GitHub.
    reason: str
    is_pending: bool = False


_ALTERED = Unavailable("The change alters the dependencies, and the toolchain has the default branch's.")
_NO_PROJECT = "The default branch has no manifest of Python, Node, Go or Rust for the changed files."
_PENDING = Unavailable("The toolchain is still being prepared.", is_pending=True)
_UNREADABLE = Unavailable("The manifests or the toolchain could not be read. The log of jkz has the cause.")
# The preparations that this process has started, and what to call when they end, by their folders.
_threads: dict[Path, threading.Thread] = {}
_callbacks: dict[Path, set[Callable[[], object]]] = {}
_starting = threading.Lock()


@contextmanager
def open_toolchain(
    repository: str,
    checkout: Checkout,
    default_sha: str,
    settings: Settings,
    *,
    command: str | None = None,
    paths: Collection[str] = (),
    own: Toolchain | None = None,
    fallback: Toolchain | None = None,
    wait: bool = False,
    heartbeat: Callable[[], object] = lambda: None,
    on_prepared: Callable[[], object] | None = None,
) -> Iterator[Ready | Unavailable]:
    """Yield the toolchain for `paths`, or for the changed files, and keep it until the block ends.

    One that is missing is prepared in this thread with `wait`. Otherwise that happens in the background, and
    `on_prepared` is called when it has succeeded or failed. The operator's toolchain wins, and after it
    `own`. A given `command` is not checked, and gets `fallback` if preparing fails.
    """
    with ExitStack() as stack:
        found: Ready | Unavailable
        try:
            given = usable_toolchain(repository, settings, own or Toolchain())
            files = list_tree(checkout.git_dir, default_sha)
            changed = [change.path for change in checkout.changes]
            project = find_project(files, paths) or find_project(files, changed or files)
            languages = [project.language] if project else LANGUAGES
            may_differ = given.is_hand_made and changes_other_manifests(changed)
            if may_differ or alters_dependencies(checkout, default_sha, languages):
                found = _ALTERED
            elif given.is_hand_made and command:
                found = Ready(given, command)
            elif project is None:
                raise PreparationError(_NO_PROJECT)
            else:
                preparation = Preparation(
                    repository, project, checkout.git_dir, default_sha, settings, given, not command
                )
                if wait and not preparation.is_done(preparation.store.read(preparation.key)):
                    with waiting():
                        preparation.run(heartbeat, retry_now=True)
                found = _look_up(preparation, command, checkout, stack, on_prepared)
        except (CannotRunError, ChangeTooLargeError) as error:
            found = Unavailable(str(error))
        except (OSError, GitError):
            log.exception("toolchain not opened", repository=repository)
            found = _UNREADABLE
        except PreparationError as error:
            plain = fallback if fallback and given == Toolchain() else given
            found = Ready(plain, command) if command else Unavailable(str(error))
        yield found


def start_preparing(
    repository: str, checkout: Checkout, default_sha: str, settings: Settings, *, command: str | None = None
) -> None:
    with open_toolchain(repository, checkout, default_sha, settings, command=command):
        pass


def _look_up(
    preparation: Preparation,
    command: str | None,
    checkout: Checkout,
    stack: ExitStack,
    on_prepared: Callable[[], object] | None,
) -> Ready | Unavailable:
    record = stack.enter_context(preparation.store.using(preparation.key))
    if record and record.layout and (chosen := command or record.command):
        folder = preparation.store.folder(preparation.key)
        return Ready(
            preparation.toolchain(record.layout),
            chosen,
            None if command else record.suite,
            record.example if record.example in checkout.entries() else None,
            tuple(folder / source for source in record.layout.sources),
        )
    if is_due(record):
        _start(preparation, on_prepared)
    if record and record.failure:
        raise PreparationError(record.failure)
    return _PENDING


def _start(preparation: Preparation, on_prepared: Callable[[], object] | None) -> None:
    folder = preparation.store.folder(preparation.key)

    def attempt(step: Callable[[], object]) -> None:
        try:
            step()
        except Exception:
            log.exception("preparing a toolchain failed", repository=preparation.repository)

    def run() -> None:
        attempt(lambda: preparation.run(lambda: None))
        with _starting:
            del _threads[folder]
            callbacks = _callbacks.pop(folder, set())
        for callback in callbacks:
            attempt(callback)

    with _starting:
        if on_prepared:
            _callbacks.setdefault(folder, set()).add(on_prepared)
        if folder not in _threads:
            _threads[folder] = threading.Thread(target=run, name="toolchain", daemon=True)
            _threads[folder].start()
