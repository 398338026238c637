"""Runs a repository's own command inside bubblewrap, and refuses to run it without.

jkz polls the sandbox's memory and process count itself. The kernel's limits apply per process or exempt root,
and jkz may not be allowed to create a cgroup.
"""

import os
import re
import shlex
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from jkz.agents.toolchains.config import Toolchain, toolchain_for
from jkz.core import process, sandbox
from jkz.core.caching import cached_property
from jkz.core.cores import CORES, Limit, waiting
from jkz.core.errors import SettingsError
from jkz.core.masking import Masker, secret_values
from jkz.core.settings import Settings
from jkz.git.command import decode_text
from jkz.git.masked import MaskedCheckout
from jkz.git.views import is_binary

_EVERY_SECONDS = 0.1
# The only mounts that the sandbox can write to. Their files are kept in memory.
_MOUNTS = ("", "tmp", "dev")
MAX_OUTPUT_BYTES = 10_000_000
# The shell's status for a program that it cannot find.
NOT_FOUND = 127
# The command always runs at this path, so that a test cannot tell which commit it is on.
SANDBOX_CHECKOUT = Path("/tmp/checkout")
_SANDBOXES = Limit(CORES)
_SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
_ENVIRONMENT = {"HOME": "/tmp", "LANG": "C.UTF-8", "CI": "true", "NO_COLOR": "1", "TERM": "dumb"}
# The ulimits are twice LimitWatcher's limits, to catch growth between two polls. bash and dash use different
# flags for the process limit. The files are copied into memory, so that no command can fill the disk.
_SCRIPT = """\
exec 2>&1
{{ echo 1000 >/proc/self/oom_score_adj; ulimit -c 0; ulimit -d {kilobytes}
ulimit -u {processes} || ulimit -p {processes}; }} 2>/dev/null
cp -a . {inside} && cd {inside} && exec /bin/sh -c {command}"""
# Mask far more than is shown, so that a private key that begins above the cut is still recognised.
_MASKED_BYTES = 100_000
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


@dataclass
class LimitWatcher:
    toolchain: Toolchain
    _next: float = field(default=0.0, init=False)

    def __call__(self, pid: int) -> str | None:
        """Return the limit that the sandbox has exceeded, if any. `pid` is bubblewrap's."""
        # Imported late: only a worker that runs tests needs it in memory.
        import psutil

        if time.monotonic() < self._next:
            return None
        self._next = time.monotonic() + _EVERY_SECONDS
        inside, threads, memory = [], 0, 0
        with suppress(psutil.Error):
            inside = psutil.Process(pid).children(recursive=True)
        for each in inside:
            with suppress(psutil.Error):
                threads += each.num_threads()
                memory += each.memory_info().rss
            if threads > self.toolchain.processes:
                return f"{self.toolchain.processes:,} processes and threads"
        memory += sum({inode: size for each in inside for inode, size in _memory_files(each.pid)}.values())
        # The first process is the sandbox's init. Once it has a child, its root is the sandbox's own.
        if len(inside) > 1:
            memory += _mount_usage(inside[0].pid)
        limit_mb = self.toolchain.memory_mb
        return f"{limit_mb:,} MB of memory" if memory > limit_mb << 20 else None


def _memory_files(pid: int) -> Iterator[tuple[int, int]]:
    """Yield (inode, size) for each memfd file that the process holds open. No mount accounts for these."""
    with suppress(OSError):
        for link in Path(f"/proc/{pid}/fd").iterdir():
            with suppress(OSError):
                if str(link.readlink()).startswith("/memfd:"):
                    yield (file := link.stat()).st_ino, file.st_blocks * 512


def _mount_usage(pid: int) -> int:
    stored = 0
    for mount in _MOUNTS:
        with suppress(OSError):
            usage = os.statvfs(f"/proc/{pid}/root/{mount}")
            stored += (usage.f_blocks - usage.f_bfree) * usage.f_frsize
    return stored


class CannotRunError(Exception):
    """The command cannot be run. The message goes to GitHub, so local paths are left to `jkz health`."""

    def __init__(self, why: str) -> None:
        super().__init__(f"{why} Whoever runs jkz finds more with `jkz health`.")


def usable_toolchain(repository: str, settings: Settings, fallback: Toolchain) -> Toolchain:
    if obstacle := sandbox.obstacle():
        raise CannotRunError(f"Repository code runs only in a sandbox, and {obstacle}.")
    try:
        toolchain = toolchain_for(repository, settings) or fallback
    except SettingsError:
        raise CannotRunError("The file of toolchains cannot be used.") from None
    if any(toolchain.faults(settings)):
        raise CannotRunError("This repository's toolchain cannot be used.")
    return toolchain


def make_links(toolchain: Toolchain, folder: Path) -> None:
    for name, target in toolchain.links.items():
        link = folder / name
        # A parent folder may be a symlink from the repository, which could lead anywhere.
        is_inside = os.path.realpath(link.parent) == str(link.parent)
        if is_inside and link.parent.is_dir() and not os.path.lexists(link):
            _link(link, target)


def _link(link: Path, target: Path) -> None:
    if link.name != "node_modules":
        link.symlink_to(target)
        return
    # Link each package separately: Vite and others write caches in node_modules, and the target is read-only.
    link.mkdir()
    for package in target.iterdir():
        if not package.name.startswith((".vite", ".cache")):
            (link / package.name).symlink_to(package)


def run_confined(
    command: str,
    toolchain: Toolchain,
    folder: Path,
    settings: Settings,
    heartbeat: Callable[[], object],
    seconds: float | None = None,
) -> process.Finished:
    """Run the command on a copy of `folder`, within the toolchain's limits on time, memory and processes.

    Both of the command's streams go to stdout, so stderr holds only bubblewrap's messages.
    """
    box = sandbox.Sandbox(
        [*toolchain.folders, folder], hidden=[settings.home], placed=_mounts(toolchain, folder)
    )
    script = _SCRIPT.format(
        kilobytes=2 * toolchain.memory_mb << 10,
        processes=2 * toolchain.processes,
        inside=SANDBOX_CHECKOUT,
        command=shlex.quote(f"{toolchain.setup}\n{command}".lstrip()),
    )
    path = os.pathsep.join([*map(str, toolchain.path), *_SYSTEM_PATH])
    try:
        with waiting(), _SANDBOXES.held(heartbeat):
            return process.run(
                box.wrap(["/bin/sh", "-c", script], folder),
                env={**_ENVIRONMENT, **toolchain.variables, "PATH": path},
                timeout=seconds or toolchain.minutes * 60,
                max_bytes=MAX_OUTPUT_BYTES,
                heartbeat=heartbeat,
                watch=LimitWatcher(toolchain),
            )
    except process.StartError:
        raise CannotRunError("The command could not be started.") from None


def _mounts(toolchain: Toolchain, folder: Path) -> dict[Path, Path]:
    """Leave out the mounts for which the copy has no place, or has files of its own."""

    def fits(inside: Path) -> bool:
        if not inside.is_relative_to(SANDBOX_CHECKOUT):
            return True
        path = folder / inside.relative_to(SANDBOX_CHECKOUT)
        return path.parent.is_dir() and not path.parent.is_symlink() and not os.path.lexists(path)

    return {inside: source for inside, source in toolchain.mounts.items() if fits(inside)}


def require_sandbox(done: process.Finished) -> None:
    if done.status and done.stderr.startswith(b"bwrap: ") and not done.stdout:
        raise CannotRunError("The sandbox could not be set up.")


def clean_output(output: bytes, folder: Path = SANDBOX_CHECKOUT) -> str:
    """Return the end of the output, unmasked, without colours and with paths relative to `folder`."""
    text = _COLOUR.sub("", decode_text(output[-_MASKED_BYTES:])).replace("\0", "")
    return text.replace(f"file://{folder}/", "").replace(f"{folder}/", "").replace(str(folder), ".")


def whole_lines(output: bytes) -> bytes:
    """Drop the last partial line of truncated output, which may end in the middle of a secret."""
    return output.rpartition(b"\n")[0]


@dataclass
class OutputMasker:
    """Masks the secrets of all files, since a test can print one without the words that identify it."""

    checkout: MaskedCheckout

    def tail(self, text: str, limit: int) -> str:
        text = self._mask(self.checkout.mask(text)).strip()
        return text if len(text) <= limit else f"...{text[-limit:]}"

    @cached_property
    def _mask(self) -> Masker:
        return Masker(self._secrets())

    def _secrets(self) -> Iterator[str]:
        files = self.checkout.unmasked
        for path, text in files.small_files(files.entries()):
            if not is_binary(text):
                yield from secret_values(path, text)
