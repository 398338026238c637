"""Running `pipeline.verify` on a copy of a draft, inside bubblewrap or not at all."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from jkz import process, sandbox
from jkz.change.record import Verification
from jkz.change.toolchains import Toolchain, toolchain_for
from jkz.errors import SettingsError
from jkz.masking import Masker, private_key_lines
from jkz.settings import Settings
from jkz.validators.detectors.scan import find_in_file
from jkz.workspace.checkout import is_binary
from jkz.workspace.draft import Draft
from jkz.workspace.git import decode_text
from jkz.workspace.worktree import remove_folder

MAX_OUTPUT_BYTES = 10_000_000
MAX_DETAIL = 6_000
SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")

# Far more than is shown is masked, so that a private key that begins above the cut is still recognised.
_MASKED_BYTES = 100_000
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_NOT_FOUND = 127
_ENVIRONMENT = {"HOME": "/tmp", "LANG": "C.UTF-8", "CI": "true", "NO_COLOR": "1", "TERM": "dumb"}


def run_confined(
    command: str, toolchain: Toolchain, folder: Path, settings: Settings, pulse: Callable[[], object]
) -> process.Finished:
    """The command writes both its streams to stdout, so stderr is bubblewrap's alone."""
    box = sandbox.Sandbox(readable=toolchain.folders, writable=[folder], hidden=[settings.home])
    path = os.pathsep.join([*map(str, toolchain.path), *SYSTEM_PATH])
    return process.run(
        box.wrap(["/bin/sh", "-c", 'exec /bin/sh -c "$0" 2>&1', command], folder),
        env={**_ENVIRONMENT, **toolchain.variables, "PATH": path},
        timeout=toolchain.minutes * 60,
        max_bytes=MAX_OUTPUT_BYTES,
        pulse=pulse,
    )


@dataclass
class Verifier:
    command: str
    repository: str
    draft: Draft
    folder: Path
    settings: Settings
    pulse: Callable[[], object]

    def run(self) -> Verification:
        if obstacle := sandbox.obstacle():
            return _not_run(f"Repository code runs only in a sandbox, and {obstacle}.")
        try:
            toolchain = toolchain_for(self.repository, self.settings) or Toolchain()
        except SettingsError:
            return _not_run("The file of toolchains cannot be used.")
        if any(toolchain.faults(self.settings)):
            return _not_run("This repository's toolchain cannot be used.")
        try:
            self.draft.check_out(self.folder, self.pulse)
            self._link(toolchain)
            return self._outcome(toolchain)
        finally:
            remove_folder(self.folder)

    def _link(self, toolchain: Toolchain) -> None:
        for name, target in toolchain.links.items():
            link = self.folder / name
            # The repository may have a link of its own on the way, which could lead anywhere.
            is_inside = os.path.realpath(link.parent) == str(link.parent)
            if is_inside and link.parent.is_dir() and not os.path.lexists(link):
                link.symlink_to(target)

    def _outcome(self, toolchain: Toolchain) -> Verification:
        try:
            done = run_confined(self.command, toolchain, self.folder, self.settings, self.pulse)
        except process.StartError:
            return _not_run("The command could not be started.")
        except process.TimedOutError as error:
            return self._failed(error.stdout, f"It was ended at its limit of {toolchain.minutes} min.")
        except process.TooMuchOutputError as error:
            # The limit may have cut a secret in half.
            lines = error.stdout.rpartition(b"\n")[0]
            return self._failed(lines, f"It was ended after {MAX_OUTPUT_BYTES / 1e6:g} MB of output.")
        if done.status == 0:
            return Verification(status="passed", detail=self._tail(done.stdout))
        if done.stderr.startswith(b"bwrap: ") and not done.stdout:
            return _not_run("The sandbox could not be set up.")
        hint = " A program is missing, perhaps from the toolchain." if done.status == _NOT_FOUND else ""
        return self._failed(done.stdout, f"Exit status {done.status}.{hint}")

    def _failed(self, output: bytes, how: str) -> Verification:
        return Verification(status="failed", detail=f"{self._tail(output)}\n[{how}]".lstrip())

    def _tail(self, output: bytes) -> str:
        text = _COLOUR.sub("", decode_text(output[-_MASKED_BYTES:])).replace("\0", "")
        text = self._mask(self.draft.view.mask(text.replace(f"{self.folder}/", ""))).strip()
        text = text.replace(str(self.folder), ".")
        return text if len(text) <= MAX_DETAIL else f"...{text[-MAX_DETAIL:]}"

    @cached_property
    def _mask(self) -> Masker:
        """A test can print any file's secret, and without the words around it that give it away."""
        return Masker(self._secrets())

    def _secrets(self) -> Iterator[str]:
        files = self.draft.view.unmasked
        for path, text in files.small_files(files.entries()):
            if not is_binary(text):
                yield from private_key_lines(text)
                yield from (text[secret.start : secret.end] for secret in find_in_file(path, text))


def _not_run(why: str) -> Verification:
    """This is shown on GitHub, so the paths of this machine are left to `jkz health`."""
    return Verification(status="not run", detail=f"{why} Whoever runs jkz finds more with `jkz health`.")
