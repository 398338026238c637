"""Running a repository's own command, inside bubblewrap or not at all."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from jkz import process, sandbox
from jkz.change.toolchains import Toolchain, toolchain_for
from jkz.errors import SettingsError
from jkz.settings import Settings

MAX_OUTPUT_BYTES = 10_000_000
# The shell's status for a program that it cannot find.
NOT_FOUND = 127

_SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
_ENVIRONMENT = {"HOME": "/tmp", "LANG": "C.UTF-8", "CI": "true", "NO_COLOR": "1", "TERM": "dumb"}


class CannotRunError(Exception):
    """This is shown on GitHub, so the paths of this machine are left to `jkz health`."""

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
        # The repository may have a link of its own on the way, which could lead anywhere.
        is_inside = os.path.realpath(link.parent) == str(link.parent)
        if is_inside and link.parent.is_dir() and not os.path.lexists(link):
            _link(link, target)


def _link(link: Path, target: Path) -> None:
    if link.name != "node_modules":
        link.symlink_to(target)
        return
    # Vite and others write their caches in there, and the target is read-only.
    link.mkdir()
    for package in target.iterdir():
        if not package.name.startswith((".vite", ".cache")):
            (link / package.name).symlink_to(package)


def run_confined(
    command: str,
    toolchain: Toolchain,
    folder: Path,
    settings: Settings,
    pulse: Callable[[], object],
    seconds: float | None = None,
    watch: Callable[[int], str | None] | None = None,
    read_only: bool = False,
) -> process.Finished:
    """The command writes both its streams to stdout, so stderr is bubblewrap's alone."""
    writable: Sequence[Path] = [] if read_only else [folder]
    readable = [*toolchain.folders, *([folder] if read_only else [])]
    box = sandbox.Sandbox(readable, writable, hidden=[settings.home])
    path = os.pathsep.join([*map(str, toolchain.path), *_SYSTEM_PATH])
    try:
        return process.run(
            box.wrap(["/bin/sh", "-c", 'exec /bin/sh -c "$0" 2>&1', command], folder),
            env={**_ENVIRONMENT, **toolchain.variables, "PATH": path},
            timeout=seconds or toolchain.minutes * 60,
            max_bytes=MAX_OUTPUT_BYTES,
            pulse=pulse,
            watch=watch,
        )
    except process.StartError:
        raise CannotRunError("The command could not be started.") from None


def require_sandbox(done: process.Finished) -> None:
    if done.status and done.stderr.startswith(b"bwrap: ") and not done.stdout:
        raise CannotRunError("The sandbox could not be set up.")
