"""Gives the Builder and the Doctor the repository's toolchain, and runs tests on their draft.

Only `pipeline.verify` decides whether a change passes. A command that jkz found only helps the model: jkz
has seen one test pass with it, and others may need a network or a service that the sandbox lacks.
"""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from jkz.agents.prove.answers import TEST_PATH
from jkz.agents.prove.reproduction import Reproducer
from jkz.agents.prove.runner import PLACEHOLDER, SandboxRunner
from jkz.agents.toolchains.config import Toolchain
from jkz.agents.toolchains.confinement import (
    MAX_OUTPUT_BYTES,
    NOT_FOUND,
    CannotRunError,
    OutputMasker,
    clean_output,
    make_links,
    require_sandbox,
    run_confined,
    usable_toolchain,
    whole_lines,
)
from jkz.agents.toolchains.languages import alters_dependencies
from jkz.agents.toolchains.provider import Ready, open_toolchain
from jkz.core import process
from jkz.core.caching import cached_property
from jkz.core.settings import Settings
from jkz.domain.change import Role, Verification
from jkz.domain.jobs import WorkInput
from jkz.domain.review.record import Finding
from jkz.git.checkout import Checkout
from jkz.git.draft import Draft
from jkz.git.masked import MaskedCheckout
from jkz.git.worktree import remove_folder
from jkz.llm.ask import Agents
from jkz.llm.backend import Tool
from jkz.llm.tools import object_schema

_MAX_DETAIL = 6_000

_VERIFY = "Run the repository's tests on the files as they are now, without network. Returns how it ended."
_RUN_TESTS = (
    "Run tests on the files as they are now, without network. Returns how it ended. Some tests may fail here "
    "whatever you do, such as those that need a network or a service."
)
_PATH = {"type": "string", "description": "One test file, from the repository root. Default: all tests."}
_OLD_DEPENDENCIES = (
    "[This ran with the default branch's dependencies, not with those that the files name now.]"
)


@dataclass
class Tester:
    role: Role
    inputs: WorkInput
    repository: str
    start: MaskedCheckout
    draft: Draft
    agents: Agents
    folder: Path
    # Keeps the toolchain from being pruned until the job ends.
    stack: ExitStack

    @property
    def verify_command(self) -> str:
        return (self.inputs.config.pipeline.verify or "").strip()

    def tools(self) -> list[Tool]:
        if self.verify_command:
            return [Tool("verify", _VERIFY, object_schema(), self._verify)]
        if self._may_run_unasked and self._ready:
            return [Tool("run_tests", _RUN_TESTS, object_schema(path=_PATH), self._run_tests)]
        return []

    def verify(self) -> Verification:
        return self._run(self.verify_command)

    def objection_to_test(self, finding: Finding) -> str | None:
        """A test that does not pass would break the project's suite, even after its finding is dismissed."""
        settings, command = self.agents.settings, self.inputs.config.test_command
        ready = self._ready if command or self._may_run_unasked else None
        if not (ready or command):
            return "No command says how to run it."
        try:
            ready = ready or Ready(usable_toolchain(self.repository, settings, Toolchain()), command)
            heartbeat = self.agents.journal.heartbeat
            runner = SandboxRunner(ready, self.folder / "sandbox", self.draft.view, settings, heartbeat)
            rerun = Reproducer(runner).run_again(finding)
        except CannotRunError as error:
            return str(error)
        return None if rerun.state == "passes" else "It does not pass with this change."

    @property
    def _may_run_unasked(self) -> bool:
        """As in a review, `auto` does not cover work that follows a stranger's text."""
        prove = self.inputs.config.review.prove
        return self.inputs.order.by_writers if prove == "auto" else prove

    @property
    def _default_sha(self) -> str:
        return self.inputs.default_sha or self.start.base

    @cached_property
    def _ready(self) -> Ready | None:
        """Wait for the default branch's toolchain. It serves even a change that alters the dependencies."""
        if not self.agents.settings.prove:
            return None
        plan, default = self.inputs.order.plan, self._default_sha
        paths = [change.path for change in self.start.changes]
        paths += [file.path for file in plan.plan.files] if plan else []
        opened = open_toolchain(
            self.repository,
            Checkout(self.start.unmasked.git_dir, default, default),
            default,
            self.agents.settings,
            command=self.inputs.config.test_command or None,
            paths=paths,
            wait=True,
            heartbeat=self.agents.journal.heartbeat,
        )
        found = self.stack.enter_context(opened)
        return found if isinstance(found, Ready) else None

    def _verify(self) -> str:
        self.agents.journal.note(self.role, "running the verify command")
        return _tool_result(self.verify())

    def _run_tests(self, path: str = "") -> str:
        assert self._ready
        path, command = path.removeprefix("./"), self._ready.command
        if path and not (TEST_PATH.fullmatch(path) and path in self.draft.items):
            return "Give the path of a test file that exists, with only letters, digits, `_`, `-` and `.`."
        if not path and PLACEHOLDER in (command := self._ready.suite or command):
            return "Give a path: this repository's command runs one file at a time."
        self.agents.journal.note(self.role, "running tests")
        said = _tool_result(self._run(command.replace(PLACEHOLDER, path)))
        is_outdated = alters_dependencies(self.draft.view.unmasked, self._default_sha)
        return f"{said}\n{_OLD_DEPENDENCIES}" if is_outdated else said

    def _run(self, command: str) -> Verification:
        settings, heartbeat = self.agents.settings, self.agents.journal.heartbeat
        verifier = _Verifier(command, self.repository, self.draft, self.folder / "copy", settings, heartbeat)
        return verifier.run(self._ready.toolchain if self._ready else None)


def _tool_result(verification: Verification) -> str:
    return f"{verification.status.capitalize()}.\n{verification.detail}"


@dataclass
class _Verifier:
    """Runs a command on a copy of the draft, and says how it ended."""

    command: str
    repository: str
    draft: Draft
    folder: Path
    settings: Settings
    heartbeat: Callable[[], object]

    def run(self, toolchain: Toolchain | None = None) -> Verification:
        try:
            toolchain = toolchain or usable_toolchain(self.repository, self.settings, Toolchain())
            self.draft.check_out(self.folder, self.heartbeat)
            make_links(toolchain, self.folder)
            return self._outcome(toolchain)
        except CannotRunError as error:
            return Verification(status="not run", detail=str(error))
        finally:
            remove_folder(self.folder)

    def _outcome(self, toolchain: Toolchain) -> Verification:
        try:
            done = run_confined(self.command, toolchain, self.folder, self.settings, self.heartbeat)
        except process.TimedOutError as error:
            return self._failed(error.stdout, f"It was ended at its limit of {toolchain.minutes} min.")
        except process.TooMuchOutputError as error:
            how = f"It was ended after {MAX_OUTPUT_BYTES / 1e6:g} MB of output."
            return self._failed(whole_lines(error.stdout), how)
        except process.OverLimitError as error:
            how = f"It was ended at its limit of {error}. The operator can raise that in toolchains.yml."
            return self._failed(whole_lines(error.stdout), how)
        require_sandbox(done)
        if done.status == 0:
            return Verification(status="passed", detail=self._tail(done.stdout))
        hint = " A program is missing, perhaps from the toolchain." if done.status == NOT_FOUND else ""
        return self._failed(done.stdout, f"Exit status {done.status}.{hint}")

    def _failed(self, output: bytes, how: str) -> Verification:
        return Verification(status="failed", detail=f"{self._tail(output)}\n[{how}]".lstrip())

    def _tail(self, output: bytes) -> str:
        return OutputMasker(self.draft.view).tail(clean_output(output), _MAX_DETAIL)
