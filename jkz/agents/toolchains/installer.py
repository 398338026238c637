"""Runs a package manager in a sandbox that holds the new toolchain and nothing of the repository's code."""

import os
import shutil
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path

from jkz.agents.toolchains.config import Toolchain
from jkz.agents.toolchains.confinement import MAX_OUTPUT_BYTES, SANDBOX_CHECKOUT, LimitWatcher, clean_output
from jkz.agents.toolchains.gateway import HANDOVER, PROXY_VARIABLES, Gateway
from jkz.agents.toolchains.project import SANDBOX_TOOLCHAIN, PreparationError, few_names
from jkz.core import process
from jkz.core.sandbox import Sandbox
from jkz.core.settings import Settings
from jkz.git.worktree import remove_folder

# The folder of the toolchain that the package manager sees in the place of the repository.
PROJECT = "project"
# The folder for its caches, which is removed at the end.
SCRATCH = "scratch"
MINUTES = 20
# A preparation is ended before it leaves the database with less than this.
RESERVE_MB = 500
_LIMITS = Toolchain(memory_mb=4_096, processes=2_048)
_SOCKET = "gateway"
_CHECK_REGISTRY = (
    "Let this machine reach the public registry, or name a mirror and its credentials in JKZ_PYTHON_REGISTRY "
    "or its like, and restart jkz."
)
_ENVIRONMENT = {
    "HOME": f"{SANDBOX_TOOLCHAIN}/{SCRATCH}",
    "TMPDIR": f"{SANDBOX_TOOLCHAIN}/{SCRATCH}",
    "PATH": f"{SANDBOX_TOOLCHAIN}/bin:/usr/local/bin:/usr/bin:/bin",
    "LANG": "C.UTF-8",
    "NO_COLOR": "1",
    # The gateway refuses HTTPS, so git can fetch nothing, and no repository's `prepare` script can run.
    "GIT_ALLOW_PROTOCOL": "https",
    "GIT_TERMINAL_PROMPT": "0",
    **PROXY_VARIABLES,
}


def disk_usage(folder: Path) -> int:
    """Return the bytes that the folder takes. A file with several hard links counts once."""
    sizes = {}
    for parent, folders, files in os.walk(folder):
        for name in (*folders, *files):
            with suppress(OSError):
                status = os.lstat(f"{parent}/{name}")
                # An empty file takes an inode, and those can run out too.
                sizes[status.st_ino] = max(status.st_blocks * 512, 1024)
    return sum(sizes.values())


@dataclass
class _DiskWatcher:
    folder: Path
    limit_mb: int
    _next: float = 0.0
    # The folder cannot be over its limit while the disk has more than this free, unless others free space.
    _safe_free: int = 0

    def __call__(self, *, now: bool = False) -> None:
        free = shutil.disk_usage(self.folder).free
        if free < RESERVE_MB << 20:
            raise PreparationError(
                f"The disk has less than {RESERVE_MB} MB free, too little for the dependencies.",
                remedy="Free some space on the disk that holds JKZ_HOME.",
            )
        began = time.monotonic()
        if now or free < self._safe_free or began >= self._next:
            room = (self.limit_mb << 20) - disk_usage(self.folder)
            if room < 0:
                raise PreparationError(
                    f"The dependencies take more than the {self.limit_mb:,} MB of disk that "
                    "JKZ_TOOLCHAINS_MB leaves for them.",
                    remedy="Raise JKZ_TOOLCHAINS_MB, and restart jkz.",
                )
            self._safe_free = free - room
            self._next = began + max(1, 20 * (time.monotonic() - began))


@dataclass
class Installer:
    folder: Path
    gateway: Gateway
    settings: Settings
    limit_mb: int
    heartbeat: Callable[[], object]
    # The installations of this machine that the commands need.
    programs: list[Path] = field(default_factory=list)
    variables: dict[str, str] = field(default_factory=dict)
    # The end of the last command's output.
    output: str = ""

    def __post_init__(self) -> None:
        self._deadline = time.monotonic() + MINUTES * 60
        self._check_disk = _DiskWatcher(self.folder, self.limit_mb)
        for name in (PROJECT, SCRATCH, "bin"):
            (self.folder / name).mkdir()

    def write(self, files: Mapping[str, str], under: str = PROJECT, mode: int = 0o644) -> None:
        for name, text in files.items():
            path = self.folder / under / name
            if not self.holds(path):
                raise PreparationError("A manifest's path leads out of the toolchain.")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode(errors="replace"))
            path.chmod(mode)

    def holds(self, path: Path) -> bool:
        """Whether no symlink is on the way to the path. A package could have made one that leads anywhere."""
        return os.path.realpath(path) == str(path) and path.is_relative_to(self.folder)

    def link(self, name: str, program: Path) -> None:
        (self.folder / "bin" / name).symlink_to(program)

    def attempt(self, *command: str | Path, cwd: Path = SANDBOX_CHECKOUT, online: bool = True) -> bool:
        """Run a command and return whether it succeeded. Only with `online` can it reach the gateway."""
        python = Path(sys.executable).resolve()
        words = [*map(str, command)]
        if online:
            words = [str(python), "-ISc", HANDOVER, str(SANDBOX_TOOLCHAIN / _SOCKET), *words]
        box = Sandbox(
            [*self.programs, python, Path(sys.base_prefix, "lib").resolve()],
            hidden=[self.settings.home],
            placed={SANDBOX_TOOLCHAIN: self.folder, SANDBOX_CHECKOUT: self.folder / PROJECT},
            may_write_placed=True,
        )
        if not self.holds(self.folder / PROJECT):
            raise PreparationError("A package replaced the toolchain's own folder.")
        self.gateway.refused.clear()
        with self.gateway.serving(self.folder / _SOCKET) if online else nullcontext():
            done = self._run(box.wrap(words, cwd))
        self.output = clean_output(done.stdout + done.stderr)
        self._check_disk(now=True)
        # A package manager passes over an optional package that it cannot get, which would then stay missing.
        for outage in [*self.gateway.outages.values()]:
            raise PreparationError(f"The package registry {outage}.", self.output, _CHECK_REGISTRY)
        return done.status == 0

    def _run(self, command: Sequence[str]) -> process.Finished:
        watch_memory = LimitWatcher(_LIMITS)

        def watch(pid: int) -> str | None:
            self._check_disk()
            return watch_memory(pid)

        try:
            return process.run(
                command,
                env=_ENVIRONMENT | self.variables,
                timeout=max(0, self._deadline - time.monotonic()),
                max_bytes=MAX_OUTPUT_BYTES,
                heartbeat=self.heartbeat,
                watch=watch,
            )
        except process.TimedOutError:
            raise PreparationError(f"The dependencies were not installed within {MINUTES} minutes.") from None
        except process.OverLimitError as error:
            raise PreparationError(f"Installing the dependencies took more than {error}.") from None
        except process.ProcessError as error:
            raise PreparationError("The package manager could not be run.", str(error)) from None

    def require(self, *command: str | Path, cwd: Path = SANDBOX_CHECKOUT, online: bool = True) -> None:
        if not self.attempt(*command, cwd=cwd, online=online):
            raise self.failure(f"{Path(command[0]).name} could not install the dependencies.")

    def failure(self, otherwise: str) -> PreparationError:
        """Explain why the last command failed."""
        if self.gateway.refused:
            return PreparationError(only_registries(few_names(self.gateway.refused)), self.output)
        if self.gateway.is_denied:
            return PreparationError(
                "The package registry denied access to a dependency.", self.output, _CHECK_REGISTRY
            )
        return PreparationError(otherwise, self.output)

    def finish(self) -> None:
        remove_folder(self.folder / SCRATCH)


def only_registries(source: str) -> str:
    return (
        f"A dependency comes from {source}, and jkz fetches only from public registries and its own mirrors."
    )
