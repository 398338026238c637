"""Builds a wheel of a dependency that has none. A build runs the package's code, so it is confined."""

import base64
import html
import re
import shlex
from contextlib import suppress
from pathlib import Path
from urllib.parse import urljoin

import httpx2
from packaging.specifiers import SpecifierSet
from packaging.utils import InvalidSdistFilename, parse_sdist_filename
from packaging.version import Version

from jkz.agents.toolchains.config import Toolchain
from jkz.agents.toolchains.confinement import clean_output, run_confined
from jkz.agents.toolchains.gateway import read_whole
from jkz.agents.toolchains.installer import SCRATCH, Installer
from jkz.agents.toolchains.project import SANDBOX_TOOLCHAIN
from jkz.core.process import ProcessError

WHEELS = f"{SCRATCH}/wheels"
# A build cannot fetch what it asks for, so it gets the common backends.
BACKENDS = ("setuptools", "wheel", "setuptools-scm", "hatchling", "flit-core", "poetry-core")
BACKENDS_FOLDER = SANDBOX_TOOLCHAIN / SCRATCH / "backends"
_SECONDS = 300
# Its output is the only way out of the sandbox.
_BUILD = """\
{uv} build -q --wheel --no-build-isolation --python {python} -o /tmp/wheel ./* >/tmp/log 2>&1 \\
  || exec cat /tmp/log
cd /tmp/wheel && ls *.whl && base64 *.whl"""


def build_wheel(installer: Installer, uv: Path, python: Path, name: str, allowed: SpecifierSet) -> bool:
    """Put a wheel of the highest allowed version in `WHEELS`, and return whether that worked."""
    folder = installer.folder / SCRATCH / f"source-{name}"
    folder.mkdir(exist_ok=True)
    toolchain = Toolchain(
        folders=(*installer.programs, python.parent.parent / "include"),
        variables={"PYTHONPATH": str(BACKENDS_FOLDER)},
        mounts={SANDBOX_TOOLCHAIN: installer.folder},
    )
    with suppress(httpx2.HTTPError, httpx2.InvalidURL, ProcessError, ValueError):
        file, url = _source(installer, name, allowed)
        with installer.gateway.download(url) as response:
            (folder / file).write_bytes(read_whole(response.raise_for_status()))
        command = _BUILD.format(uv=shlex.quote(str(uv)), python=shlex.quote(str(python)))
        done = run_confined(command, toolchain, folder, installer.settings, installer.heartbeat, _SECONDS)
        if built := re.match(rb"(\w[\w.+-]{1,200}\.whl)\n", done.stdout):
            (installer.folder / WHEELS / built[1].decode()).write_bytes(
                base64.b64decode(done.stdout[built.end() :])
            )
            return True
        installer.output += clean_output(done.stdout)
    return False


def _source(installer: Installer, name: str, allowed: SpecifierSet) -> tuple[str, str]:
    """Return the name and the URL of the source archive. Raise ValueError if there is none."""
    gateway = installer.gateway
    with gateway.download(f"{gateway.registry}/{name}/", "text/html") as response:
        page = read_whole(response.raise_for_status()).decode()
    archives: dict[Version, tuple[str, str]] = {}
    for link, file in re.findall(r"""href=["']((?:[^"'#]*/)?([\w.+-]+))["'#]""", page):
        with suppress(InvalidSdistFilename):
            if gateway.is_allowed(url := urljoin(str(response.url), html.unescape(link))):
                archives[parse_sdist_filename(file)[1]] = file, url
    return archives[max(allowed.filter(archives))]
