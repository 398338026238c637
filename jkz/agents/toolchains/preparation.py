"""Installs a project's dependencies, and finds a command with which one of its existing tests passes."""

import posixpath
import re
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import structlog

from jkz.agents.toolchains import confinement
from jkz.agents.toolchains.config import Toolchain
from jkz.agents.toolchains.gateway import Gateway
from jkz.agents.toolchains.installer import Installer, disk_usage
from jkz.agents.toolchains.languages import Project, fingerprint
from jkz.agents.toolchains.project import (
    MALFORMED,
    PARSING_ERRORS,
    SANDBOX_TOOLCHAIN,
    Candidate,
    Layout,
    PreparationError,
    Tree,
)
from jkz.agents.toolchains.store import Record, Store
from jkz.core import process
from jkz.core.caching import cached_property
from jkz.core.digests import digest_of
from jkz.core.masking import mask
from jkz.core.settings import Settings
from jkz.git.command import GitError
from jkz.git.objects import borrowing
from jkz.git.worktree import remove_folder

# Raise this when jkz prepares toolchains differently, so that the stored ones are prepared again.
_FORMAT = 2
_CHECK_SECONDS = 900
_MAX_DETAIL = 2_000
# No language accepts this, so a command that passes with it in a test's file does not run that file.
_NONSENSE = b"\n)( jkz\n"
# What pytest, Jest, Vitest, Mocha, Node and Go print when no test of the file ran.
_RAN_NOTHING = re.compile(
    r"^\d+ skipped(?:, \d+ warnings?)? in |^ *Tests:? +\d+ skipped(?:, \d+ total| \(\d+\))$"
    r"|^ *0 passing|^. pass 0$|\[no tests to run\]",
    re.MULTILINE,
)

_STARTED = time.time()

log = structlog.get_logger()


def is_due(record: Record | None) -> bool:
    """Whether to prepare what is missing. A restart may mean that the cause of a failure is gone."""
    return record is None or record.tried_at < _STARTED or record.may_retry(time.time())


@dataclass
class Preparation:
    repository: str
    project: Project
    git_dir: Path
    # A commit of the default branch.
    commit: str
    settings: Settings
    # The operator's entry. If it is hand-made, only the command is left to find. Otherwise it may set limits.
    given: Toolchain
    needs_command: bool

    @cached_property
    def store(self) -> Store:
        return Store(self.settings)

    @cached_property
    def key(self) -> str:
        manifests = fingerprint(self.git_dir, self.commit, self.project).whole
        source = repr(self.given) if self.given.is_hand_made else self._registry.rpartition("@")[2]
        return digest_of(_FORMAT, self.repository.lower(), str(self.project), manifests, source)

    @property
    def _registry(self) -> str:
        return str(getattr(self.settings, f"{self.project.language.name.lower()}_registry"))

    def is_done(self, record: Record | None) -> bool:
        return bool(record and record.layout and (record.command or not self.needs_command))

    def toolchain(self, layout: Layout) -> Toolchain:
        if (given := self.given).is_hand_made:
            return given
        folder = self.store.folder(self.key)
        mounts = {confinement.SANDBOX_CHECKOUT / name: folder / path for name, path in layout.mounts.items()}
        # The default time is too short for a language whose tests are compiled first.
        is_default = given.test_seconds == Toolchain.test_seconds
        return replace(
            given,
            folders=tuple(layout.programs),
            path=tuple(layout.path),
            variables={**layout.variables, **given.variables},
            mounts={SANDBOX_TOOLCHAIN: folder, **mounts},
            setup=layout.setup,
            test_seconds=self.project.language.test_seconds if is_default else given.test_seconds,
        )

    def run(self, heartbeat: Callable[[], object], *, retry_now: bool = False) -> None:
        """Do what is still missing, and store the outcome."""
        with self.store.changing(heartbeat):
            stored = self.store.read(self.key)
            if self.is_done(stored) or not (retry_now or is_due(stored)):
                return
            began = time.monotonic()
            record = stored or Record(repository=self.repository, project=str(self.project))
            try:
                tree = Tree(self.git_dir, self.commit, self.project.root)
                layout = record.layout or self._install(record, tree, heartbeat)
                if self.needs_command:
                    self._find_command(record, self.toolchain(layout), tree, heartbeat)
                record.failure, record.detail, record.remedy, record.failures = None, "", "", 0
            except PreparationError as error:
                _fail(record, str(error), error.detail, error.remedy)
            except confinement.CannotRunError as error:
                _fail(record, str(error), "")
            except (OSError, GitError) as error:
                _fail(record, "The toolchain's files could not be read or written.", str(error))
            except PARSING_ERRORS as error:
                _fail(record, MALFORMED, repr(error))
            if not record.layout:
                self.store.remove(self.key)
            self.store.write(self.key, record)
        log.info(
            "toolchain not prepared" if record.failure else "toolchain prepared",
            repository=self.repository,
            project=record.project,
            seconds=round(time.monotonic() - began),
            outcome=record.failure or record.command,
            notes=record.notes,
        )

    def _install(self, record: Record, tree: Tree, heartbeat: Callable[[], object]) -> Layout:
        folder, layout = self.store.folder(self.key), Layout()
        self.store.remove(self.key)
        limit_mb = self.store.make_room()
        folder.mkdir()
        if not self.given.is_hand_made:
            with closing(Gateway(self._registry)) as gateway:
                installer = Installer(folder, gateway, self.settings, limit_mb, heartbeat)
                layout = self.project.language.install(installer, tree)
            installer.finish()
            layout.sources = [each for each in layout.sources if installer.holds(folder / each)]
        record.layout, record.size, record.failure = layout, disk_usage(folder), None
        # A job that has its own command can use it from now on.
        self.store.write(self.key, record)
        return layout

    def _find_command(
        self, record: Record, toolchain: Toolchain, tree: Tree, heartbeat: Callable[[], object]
    ) -> None:
        # A folder without a record, which pruning removes if this process is killed.
        copy = self.store.folder("trial")
        remove_folder(copy)
        copy.mkdir()
        try:
            with borrowing(self.git_dir, self.commit) as git:
                git("read-tree", self.commit)
                git("checkout-index", "--all", f"--prefix={copy}/", heartbeat=heartbeat)
            confinement.make_links(toolchain, copy)
            checker = _CommandChecker(toolchain, copy, self.settings, heartbeat)
            for candidate in map(self._from_repository_root, self.project.language.candidates(tree)):
                for example in candidate.examples or [""]:
                    if checker.accepts(candidate, example):
                        record.command, record.suite = candidate.command, candidate.suite
                        record.example = example or None
                        return
        finally:
            remove_folder(copy)
        if not checker.outputs:
            raise PreparationError("The default branch has no test to check a command with; set review.test.")
        reason = "No test of the default branch passed with the commands that jkz tried; set review.test."
        raise PreparationError(" ".join([reason, *record.notes]), checker.outputs[0])

    def _from_repository_root(self, candidate: Candidate) -> Candidate:
        """Make a candidate work from the repository's root, with paths that start there."""
        if not (root := self.project.root):
            return candidate
        up = posixpath.relpath(".", root)
        return Candidate(
            f"cd {root} && " + candidate.command.replace("{test}", f"{up}/{{test}}"),
            f"cd {root} && {candidate.suite}",
            [f"{root}/{example}" for example in candidate.examples],
        )


def _fail(record: Record, reason: str, detail: str, remedy: str = "") -> None:
    record.failure, record.detail = mask(reason), mask(detail).strip()[-_MAX_DETAIL:]
    record.remedy, record.failures, record.tried_at = remedy, record.failures + 1, time.time()


class _CommandChecker:
    """Runs commands on a copy of the default branch."""

    def __init__(
        self, toolchain: Toolchain, copy: Path, settings: Settings, heartbeat: Callable[[], object]
    ) -> None:
        self._toolchain, self._copy, self._settings, self._heartbeat = toolchain, copy, settings, heartbeat
        self._deadline = time.monotonic() + _CHECK_SECONDS
        self.outputs: list[str] = []

    def accepts(self, candidate: Candidate, example: str) -> bool:
        if not example:
            return self._passes(candidate.suite)
        command, file = candidate.command.replace("{test}", example), self._copy / example
        if not self._passes(command):
            return False
        content = file.read_bytes()
        file.write_bytes(content + _NONSENSE)
        try:
            return not self._passes(command)
        finally:
            file.write_bytes(content)

    def _passes(self, command: str) -> bool:
        if time.monotonic() > self._deadline:
            raise PreparationError(f"No test command was found within {_CHECK_SECONDS // 60} minutes.")
        toolchain = self._toolchain
        try:
            done = confinement.run_confined(
                command, toolchain, self._copy, self._settings, self._heartbeat, toolchain.test_seconds
            )
        except process.ProcessError as error:
            self.outputs.append(f"$ {command}\nIt met a limit: {error}")
            return False
        confinement.require_sandbox(done)
        self.outputs.append(
            f"{confinement.clean_output(done.stdout)}\n[{command}: exit status {done.status}]"
        )
        return done.status == 0 and not _RAN_NOTHING.search(self.outputs[-1])
