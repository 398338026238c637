"""Runs the test command in the sandbox, and classifies a failure from its output.

An unclear failure does not count as proof.
"""

import re
import shutil
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import Literal

from jkz.agents.toolchains import confinement
from jkz.agents.toolchains.config import Toolchain
from jkz.agents.toolchains.provider import Ready
from jkz.core import process
from jkz.core.caching import cached_property
from jkz.core.paths import language_of
from jkz.core.settings import Settings
from jkz.git.draft import PLAIN, CommitInfo, Draft, File
from jkz.git.masked import MaskedCheckout
from jkz.git.worktree import remove_folder

# `limit` means that the run exhausted a resource, and `other` that the test itself is at fault.
Symptom = Literal["pass", "assertion", "error", "unloadable", "limit", "other"]
FAULTS: tuple[Symptom, ...] = ("assertion", "error")

_MAX_LINE = 1_000
_MAX_ERROR_LINES = 10
_MAX_NAME = 200
# The prefixes that runners put before an error's name. Source lines in their output start differently.
_LEAD = r"""^(?:E |#)?[ \t]*(?:(?:error|name|code): ['"]?)?"""
_EXHAUSTED = re.compile(
    _LEAD + r"(?:MemoryError|BlockingIOError: \[Errno 11\]|RuntimeError: can't start new thread"
    r"|RangeError: Array buffer allocation failed)"
    r"|out of memory|OutOfMemoryError|Cannot allocate memory|No space left on device|Cannot fork"
    r"|\bspawn\w* \S+ E(?:AGAIN|NOMEM)",
    re.MULTILINE,
)
_UNLOADABLE = re.compile(
    _LEAD + r"(?:ImportError|ModuleNotFoundError|IndentationError|(?:Error: )?Cannot find module)"
    r"|\bERROR collecting |Failed to import test module|\bERR_(?:MODULE_NOT_FOUND|REQUIRE_ESM)\b"
    r"|\bat (?:wrapSafe|compileSourceTextModule|ModuleJob\._instantiate|ModuleLoader\.moduleStrategy)\b"
    r"|Test suite failed to run|Failed Suites \d|Exception during run:"
    r"|\[(?:build|setup) failed\]|^error: could not compile|COMPILATION ERROR|\(LoadError\)|^LoadError:"
    r'|^ *File ".*", line \d+\n.*\n.*\nSyntaxError',
    re.MULTILINE,
)
_ASSERTION = re.compile(
    _LEAD + r"(?:[\w.]*Assertion(?:Failed)?Error\b|ERR_ASSERTION|Failed: DID NOT (?:RAISE|WARN)"
    r"|(?:Error: )?expect\(.*\)\.\w|assertion (?:`.*` )?failed|Failure/Error: expect|Failed asserting that )"
    r"|^E +(?:assert |Failed: (?!Timeout))|^--- FAIL: .*\n(?:.*\n)?\s+\w+_test\.go:\d+: "
    # Jest rewords Node's own assertions, and uvu shows its own in the stack.
    r"|^ +assert(?:\.\w+)?\((?:received|function)|^ +at .*\buvu/assert/index\."
    # AVA and Jasmine name no error.
    r"|^  (?:Difference|Value (?:is|must)|Function (?:returned|threw)|Promise (?:resolved|rejected))\b.*:$"
    r"|^  Message:\n    Expected ",
    re.MULTILINE,
)
# A failure in TAP, with its details. tap and tape report a failed assertion so, and a thrown error too.
_NOT_OK = re.compile(r"^ *not ok (?!.*# time=).*\n *---\n((?:.*\n){1,300}?) *\.\.\.$", re.MULTILINE)
_NO_ASSERTION = re.compile(
    r"^ *(?:(?:tapCaught|failureType|expired|exitCode):|operator: error$)", re.MULTILINE
)
_SKIPPED = re.compile(
    r"(\d{1,9}) (?:tests? )?(?:skipped|pending|xfailed)\b|\bskip(?:ped)?[=: ]+(\d{1,9})", re.IGNORECASE
)
_PASSED = re.compile(
    r"(\d{1,9}) (?:tests? )?pass(?:ed|ing)\b|^(?:\S pass +|Ran |# \{ total: \d+, pass: )(\d{1,9})\b",
    re.MULTILINE,
)
_FAILED = re.compile(r"\d (?:tests? )?fail(?:ed|ing)\b")
_ERROR_LINE = re.compile(r"^(?:E |#)?[ \t]*(?:error: )?([\w.]*(?:Error|Exception)\b.*)", re.MULTILINE)
_ADDRESS = re.compile(r"0x[0-9a-f]{6,}")
# By language: its runtime, and the command that prints the version.
_RUNTIMES = {
    "python": ("Python", "python -V || python3 -V"),
    "go": ("Go", "go version"),
    "rust": ("Rust", "rustc -V"),
    **dict.fromkeys(("javascript", "typescript", "tsx", "vue", "svelte"), ("Node", "node -v")),
}
PLACEHOLDER = "{test}"
_COMMIT_INFO = CommitInfo("jkz", "jkz@localhost", 0, "A trial")
# File contents by path. None deletes the file.
Files = Mapping[str, bytes | None]


def symptom_of(status: int, output: str, test: str, reviewed: Collection[str]) -> Symptom:
    """`test` and `reviewed` are paths: the test's, and those of the code under review."""
    if status == 0:
        return "pass"
    output = clipped(output)
    # The shell's statuses for a process that was aborted or killed.
    if status in (134, 137) or _EXHAUSTED.search(output):
        return "limit"
    named = [path for path in reviewed if path in output]
    if _UNLOADABLE.search(output) or any(_failed_on_import(path, output) for path in named):
        return "unloadable"
    if PurePosixPath(test).stem not in output:
        return "other"
    return _fault(output, reviewed) or "other"


def shows_a_fault(output: str, reviewed: Collection[str]) -> bool:
    """Whether any test failed an assertion or hit an error in the reviewed code, whatever else went wrong."""
    return _fault(clipped(output), reviewed) is not None


def _fault(output: str, reviewed: Collection[str]) -> Symptom | None:
    if _ASSERTION.search(output) or not all(map(_NO_ASSERTION.search, _NOT_OK.findall(output))):
        return "assertion"
    return "error" if any(re.search(_frame(path), output) for path in reviewed if path in output) else None


def failure_name(symptom: Symptom, output: str) -> str:
    """Return a name that distinguishes one way of failing from another: the error types, or the symptom."""
    names = sorted({re.split(r"[^\w.]", line)[0] for line in error_lines(output)})
    return ", ".join(names)[:_MAX_NAME] if symptom == "error" and names else symptom


def really_ran(passing: str, failing: str, count_skips: bool = True) -> bool:
    """Whether a run that exited with 0 really ran the test, judging by the runner's own counts."""
    passing, failing = clipped(passing), clipped(failing)
    if count_skips and _count(_SKIPPED, passing) > _count(_SKIPPED, failing):
        return False
    return _count(_PASSED, passing) > 0 or not (_FAILED.search(failing) or _PASSED.search(failing))


def _count(pattern: re.Pattern[str], output: str) -> int:
    """Return the last count that matches, which is the total."""
    counts = ["".join(groups) for groups in pattern.findall(output)]
    return int(counts[-1]) if counts else 0


def error_lines(output: str) -> list[str]:
    """Return the error lines in the output. Unlike the whole output, they are the same on every run."""
    found = (_ADDRESS.sub("0x", line) for line in _ERROR_LINE.findall(clipped(output)))
    return list(dict.fromkeys(found))[:_MAX_ERROR_LINES]


def clipped(output: str) -> str:
    return "\n".join(line[:_MAX_LINE].rstrip() for line in output.split("\n"))


def _frame(path: str) -> str:
    """Return a pattern for a stack frame in the file. It excludes warnings, which name a line too."""
    return rf"""(?<![\w./-])(?:\./)?{re.escape(path)}(?:", line |:)\d+\b(?!.*Warning\b)"""


def _failed_on_import(path: str, output: str) -> bool:
    after = r"(?:, in <module>|.*\n.*\b(?:Module\._compile|ModuleJob\.run)\b)"
    return bool(re.search(_frame(path) + after, output))


@dataclass(frozen=True)
class SandboxConfig:
    """Says where tests run. A review runs code only if it is given this, with `may_run`."""

    # The repository's full name, which selects the operator's toolchain.
    repository: str
    # The job's working folder. It is emptied at the start and removed at the end.
    folder: Path
    # Used for a repository that has no other toolchain.
    fallback: Toolchain = field(default_factory=Toolchain)
    # Whether `fallback` holds dependencies that the user has installed.
    has_dependencies: bool = False
    # False for a stranger's code that nobody has asked to run.
    may_run: bool = True
    # A local review waits for its toolchain, since no later round would find it ready.
    is_local: bool = False
    # Called when the preparation of a toolchain that the review lacked has ended.
    on_prepared: Callable[[], object] | None = None


@dataclass(frozen=True)
class RunResult:
    symptom: Symptom
    # Not masked.
    output: str
    # Why the run ended, if that is more specific than the symptom.
    cause: str | None = None


@dataclass
class SandboxRunner:
    """`run` may raise CannotRunError."""

    ready: Ready
    folder: Path
    checkout: MaskedCheckout
    settings: Settings
    heartbeat: Callable[[], object]

    def __post_init__(self) -> None:
        self.toolchain, self.command = self.ready.toolchain, self.ready.command
        self.folder = self.folder.resolve()
        # How long all the runs so far have taken.
        self.seconds = 0.0

    @property
    def runs_everything(self) -> bool:
        return PLACEHOLDER not in self.command

    def runtime(self, path: str) -> str:
        """Name the version that runs the file's language here, such as "Node 22.1.0", if it can be told."""
        if not (known := _RUNTIMES.get(language_of(path) or "")):
            return ""
        name, command = known
        toolchain, empty = replace(self.toolchain, setup=""), self._draft.git_dir.with_name("empty")
        empty.mkdir(exist_ok=True)
        with suppress(process.ProcessError):
            done = confinement.run_confined(command, toolchain, empty, self.settings, self.heartbeat, 30)
            if done.status == 0 and (version := re.search(rb"\d{1,3}\.\d{1,3}(?:\.\d{1,3})?", done.stdout)):
                return f"{name} {version[0].decode()}"
        return ""

    def run(self, commit: str, files: Files, test: str, reviewed: Collection[str]) -> RunResult:
        copy, started = self.folder / "copy", time.monotonic()
        seconds = self.toolchain.minutes * 60 if self.runs_everything else self.toolchain.test_seconds
        try:
            self._write_files(commit, files, copy)
            command = self.command.replace(PLACEHOLDER, test)
            done = confinement.run_confined(
                command, self.toolchain, copy, self.settings, self.heartbeat, seconds
            )
        except process.TimedOutError as error:
            return _over_limit(error, f"{seconds:,} seconds")
        except process.TooMuchOutputError as error:
            return _over_limit(error, f"{confinement.MAX_OUTPUT_BYTES / 1e6:g} MB of output")
        except process.OverLimitError as error:
            return _over_limit(error, str(error))
        finally:
            remove_folder(copy)
            self.seconds += time.monotonic() - started
        confinement.require_sandbox(done)
        output = confinement.clean_output(done.stdout)
        if done.status == confinement.NOT_FOUND:
            return RunResult("other", output, "lacks a program, perhaps from the toolchain")
        return RunResult(symptom_of(done.status, output, test, reviewed), output)

    @cached_property
    def _draft(self) -> Draft:
        remove_folder(self.folder)
        self.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.folder.mkdir(mode=0o700)
        return Draft(self.folder / "git", self.checkout, _COMMIT_INFO)

    def _write_files(self, commit: str, files: Files, copy: Path) -> None:
        draft = self._draft
        draft.move_to(commit)
        modes = {path: item.mode for path in files if (item := draft.items.get(path))}
        draft.put({p: None if text is None else File(text, modes.get(p, PLAIN)) for p, text in files.items()})
        draft.check_out(copy, self.heartbeat)
        confinement.make_links(self.toolchain, copy)


def _over_limit(error: process.ProcessError, limit: str) -> RunResult:
    output = confinement.clean_output(confinement.whole_lines(error.stdout))
    return RunResult("limit", output, f"was ended at its limit of {limit}")


def local_sandbox_config(
    checkout_root: Path | None, repository: str, folder: Path, environ: Mapping[str, str]
) -> SandboxConfig:
    """Give the sandbox what the user's shell has: the active virtualenv, Node and node_modules."""
    virtualenv = [*_python(environ)]
    programs = [*virtualenv, *_node(environ)]
    modules = checkout_root / "node_modules" if checkout_root else None
    # A symlink could have been committed, and could lead anywhere.
    links = {"node_modules": modules} if modules and modules.is_dir() and not modules.is_symlink() else {}
    toolchain = Toolchain(
        folders=(*programs, *links.values()), path=tuple(prefix / "bin" for prefix in programs), links=links
    )
    return SandboxConfig(
        repository, folder, toolchain, has_dependencies=bool(virtualenv or links), is_local=True
    )


def _python(environ: Mapping[str, str]) -> Iterator[Path]:
    if not environ.get("VIRTUAL_ENV"):
        return
    program = Path(environ["VIRTUAL_ENV"], "bin", "python")
    # A virtualenv's python is a chain of symlinks, and the sandbox has to see every installation in it.
    while program.exists():
        if any(program.parent.parent.glob("lib/python3*")):
            yield program.parent.parent
        if not program.is_symlink():
            return
        program = program.parent / program.readlink()


def _node(environ: Mapping[str, str]) -> Iterator[Path]:
    if program := shutil.which("node", path=environ.get("PATH", "")):
        prefix = Path(program).resolve().parent.parent
        if (prefix / "include" / "node").is_dir():
            yield prefix
