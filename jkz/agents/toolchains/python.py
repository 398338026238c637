"""Prepares a virtualenv with uv. The project's own code is imported from the copy under test."""

import posixpath
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from packaging.requirements import Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import canonicalize_name
from uv import find_uv_bin

from jkz.agents.toolchains import programs, wheels
from jkz.agents.toolchains.confinement import SANDBOX_CHECKOUT
from jkz.agents.toolchains.installer import Installer, only_registries
from jkz.agents.toolchains.project import (
    INSTALL_IT,
    SANDBOX_TOOLCHAIN,
    Candidate,
    Layout,
    Manifests,
    PreparationError,
    Tree,
    few_names,
)
from jkz.agents.toolchains.python_manifests import Distribution, PythonProject, name_of, read_project

_VENV = SANDBOX_TOOLCHAIN / "venv"
_FILES = "https://files.pythonhosted.org"
_MAX_PYTHONS = 4
_MAX_BUILDS = 10
_NO_WHEEL = re.compile(r"(\w[\w.-]*(?:[<>=]=?\d[\w.]*,?)*) ha(?:s|ve) no (?:usable )?wheels")
# Earlier releases of pytest fail on Python 3.10 and later.
_PYTEST = ("pytest", 'pytest>=6.2.5; python_version >= "3.10"')
# So do earlier ones of this, which pytest imports if it is there.
_PY = 'py>=1.11; python_version >= "3.10"'
_TESTS = r"(?:^|/)(?:test_[^/]*|[^/]*_tests?|tests?)\.py$"
_UNKNOWN_VERSION = "0.0.0"


def read(tree: Tree) -> Manifests:
    parts = asdict(read_project(tree))
    own = [parts.pop(key) for key in ("distributions", "requires_python", "minor")]
    return Manifests(parts, own)


def candidates(tree: Tree) -> Iterator[Candidate]:
    # A project's own options come second, since they often demand a coverage that one test cannot reach.
    for options in (" -o addopts=", " --no-cov", ""):
        pytest = f"python -m pytest -q{options}"
        if examples := tree.examples(_TESTS, "def test"):
            yield Candidate(f"{pytest} {{test}}", pytest, examples)


def install(installer: Installer, tree: Tree) -> Layout:
    project, gateway = read_project(tree), installer.gateway
    if foreign := [
        project.foreign[name] for name in map(name_of, project.required) if name in project.foreign
    ]:
        raise PreparationError(only_registries(few_names(map(_host, foreign))))
    # Mirrors keep their files beside the index.
    gateway.allow(re.sub(r"/\+?simple$", "", gateway.registry))
    gateway.allow(_FILES)
    installer.variables = {
        "UV_DEFAULT_INDEX": gateway.allow(gateway.registry),
        "UV_NO_CONFIG": "1",
        "UV_PYTHON_DOWNLOADS": "never",
        "UV_HTTP_TIMEOUT": "150",
    }
    for distribution in project.distributions:
        _write_metadata(installer, distribution)
    environment = _Environment(installer, project)
    left_out = environment.fill()
    root = SANDBOX_CHECKOUT / tree.root
    sources = [posixpath.normpath(root / d.folder / s) for d in project.distributions for s in d.sources]
    return Layout(
        programs=programs.installation_of(environment.python),
        path=[_VENV / "bin", SANDBOX_TOOLCHAIN / "bin"],
        variables={"VIRTUAL_ENV": str(_VENV), "PYTHONPATH": ":".join([*sources, f"{SANDBOX_TOOLCHAIN}/own"])},
        setup="\n".join(_version_file(root, each) for each in project.distributions if each.version_file),
        sources=[
            str(p.relative_to(installer.folder)) for p in installer.folder.glob("venv/lib/*/site-packages")
        ],
        notes=[f"These could not be installed: {few_names(left_out)}."] if left_out else [],
    )


def _host(url: str) -> str:
    found = re.search(r"://(?:[^/@]*@)?([^/\s]+)", url)
    return found[1] if found else "a path or a git repository"


class _Environment:
    """Settles what to install by dry runs, and installs it in one step at the end.

    uv starts the virtualenv's Python, which would run the `.pth` files of what is already installed.
    """

    def __init__(self, installer: Installer, project: PythonProject) -> None:
        self._installer, self._project = installer, project
        self._uv, self._pythons = Path(find_uv_bin()), _suitable_pythons(project)
        self._pins: list[str] = [name + pin for name, pin in project.pins.items()]
        self._accepted: list[str] = []
        self._built: set[str] = set()
        self._lacks_wheel: set[str] = set()
        (installer.folder / wheels.WHEELS).mkdir()

    def fill(self) -> list[str]:
        """Install the dependencies, and return the names of the optional ones that could not be."""
        project = self._project
        optional = [line for line in project.optional if name_of(line) not in project.foreign]
        left_out = [name for name in map(name_of, project.optional) if name in project.foreign]
        if not self._accept_on_any_python(*project.required, *optional, *_PYTEST):
            # pytest comes first, so that an old pin of one of its dependencies gives way to it.
            self._accept_required([line for line in optional if name_of(line) == "pytest"] or ["pytest"])
            self._pins = [*self._chosen(), _PY]
            left_out += self._accept_most([line for line in optional if name_of(line) != "pytest"])
        if not self._install(self._accepted):
            raise self._installer.failure("uv could not install the dependencies.")
        # The tests cannot write bytecode, and would compile every module on every run.
        self._installer.attempt(self.python, "-ISm", "compileall", "-qq", _VENV / "lib", online=False)
        return left_out

    def _accept_on_any_python(self, *requirements: str) -> bool:
        """Old pins may have wheels only for an old Python."""
        return any(self._use(python) and self._accept(*requirements) for python in self._pythons)

    def _accept_required(self, pytest: list[str]) -> None:
        required, installer = self._project.required, self._installer
        if self._accept_on_any_python(*required, *pytest, *_PYTEST):
            return
        if not self._accept_on_any_python(*required):
            self._use(self._pythons[0])
            if not self._accept(*required, may_build=True):
                names = few_names(self._lacks_wheel)
                reason = f"There is no wheel of {names} for this machine, and none could be built offline."
                raise installer.failure(reason if names else "uv could not resolve the dependencies.")
        # Tools may have any version that leaves the project's own dependencies as they are.
        self._pins = self._chosen()
        if self._accept_most(pytest):
            raise installer.failure("uv could not install pytest.")

    def _chosen(self) -> list[str]:
        """Return the versions that the last dry run chose."""
        return re.findall(r"^ \+ ([\w.-]+==\S+)", self._installer.output, re.MULTILINE)

    def _accept_most(self, lines: list[str]) -> list[str]:
        """Accept as many as possible, at their locked versions if they can be. Return the others' names."""
        pins, requirements = self._project.pins, [*map(Requirement, lines)]
        locked = [
            each.name + pins[each.name] for each in requirements if each.name in pins and not each.marker
        ]
        # An old pytest that could be installed would keep one that works from being accepted.
        recent = _PYTEST if any(each.name == "pytest" for each in requirements) else ()
        if not lines or self._accept(*lines, *locked, *recent):
            return []
        if half := len(lines) // 2:
            return self._accept_most(lines[:half]) + self._accept_most(lines[half:])
        requirements[0].specifier = SpecifierSet()
        return [] if self._accept(str(requirements[0]), may_build=True) else [requirements[0].name]

    def _use(self, python: Path) -> bool:
        self.python = python
        self._installer.programs = [self._uv, *programs.installation_of(python)]
        return self._installer.attempt(self._uv, "venv", "--clear", "--python", python, _VENV, online=False)

    def _accept(self, *requirements: str, may_build: bool = False) -> bool:
        """Add the requirements, if they can be met together with those accepted so far."""
        wanted = [*self._accepted, *requirements]
        while not self._install(wanted, "--dry-run"):
            if not (may_build and self._build_missing(wanted)):
                return False
        self._accepted = wanted
        return True

    def _build_missing(self, wanted: list[str]) -> bool:
        """Build the wheel whose lack made the last run fail."""
        installer = self._installer
        missing = _NO_WHEEL.search(" ".join(installer.output.split()))
        self._lacks_wheel = {name := name_of(missing[1])} if missing else set()
        if not missing or name in self._built or len(self._built) >= _MAX_BUILDS:
            return False
        if not self._built:
            target = (f"--python={self.python}", f"--target={wheels.BACKENDS_FOLDER}", "--only-binary=:all:")
            installer.attempt(self._uv, "pip", "install", *target, *wheels.BACKENDS)
        self._built.add(name)
        named = [Requirement(line) for line in (*wanted, *self._pins, missing[1]) if name_of(line) == name]
        allowed = SpecifierSet(",".join(str(each.specifier) for each in named if not each.marker))
        return wheels.build_wheel(installer, self._uv, self.python, name, allowed)

    def _install(self, requirements: list[str], *options: str) -> bool:
        # A dependency may depend on the project itself, whose released version must not be installed.
        own = [name_of(each.name) for each in self._project.distributions if _is_named(each)]
        files = {"requirements": requirements, "constraints": self._pins, "excludes": own}
        self._installer.write({f"{name}.txt": "\n".join(lines) for name, lines in files.items()})
        return self._installer.attempt(
            self._uv,
            *("pip", "install", f"--python={_VENV}", "--only-binary=:all:", *options),
            f"--find-links={SANDBOX_TOOLCHAIN / wheels.WHEELS}",
            *(f"--{name}={name}.txt" for name in files),
        )


def _suitable_pythons(project: PythonProject) -> list[Path]:
    found, allowed = programs.pythons(), SpecifierSet()
    with suppress(InvalidSpecifier):
        allowed = SpecifierSet(project.requires_python)
    minors = [minor for minor in found if f"3.{minor}.99" in allowed or f"3.{minor}" in allowed]
    if not minors:
        raise PreparationError(
            f"No Python {few_names([str(allowed)])} is installed where jkz runs.", remedy=INSTALL_IT
        )
    best = project.minor or sys.version_info.minor
    minors.sort(key=lambda minor: (minor > best, abs(minor - best)))
    return [found[minor] for minor in minors[:_MAX_PYTHONS]]


def _is_named(distribution: Distribution) -> bool:
    return bool(re.fullmatch(r"[A-Za-z0-9](?:[\w.-]{0,100}[A-Za-z0-9])?", distribution.name, re.ASCII))


def _version(distribution: Distribution) -> str:
    return (
        distribution.version if re.fullmatch(r"\d[\w.+!]{0,50}", distribution.version) else _UNKNOWN_VERSION
    )


def _write_metadata(installer: Installer, distribution: Distribution) -> None:
    """Write the metadata and the scripts that installing the package would, for code that looks them up."""
    if not _is_named(distribution):
        return
    version = _version(distribution)
    entry_points = "".join(
        f"[{group}]\n" + "".join(f"{name} = {target}\n" for name, target in names.items())
        for group, names in distribution.entry_points.items()
    )
    metadata = f"Metadata-Version: 2.1\nName: {distribution.name}\nVersion: {version}\n"
    folder = f"own/{canonicalize_name(distribution.name).replace('-', '_')}-{version}.dist-info"
    installer.write({"METADATA": metadata, "entry_points.txt": entry_points, "RECORD": ""}, folder)
    for name, target in distribution.entry_points["console_scripts"].items():
        if re.fullmatch(r"\w[\w.-]{0,100}", name):
            load = f"EntryPoint('', {target!r}, '').load()"
            script = f"#!{_VENV}/bin/python\nfrom importlib.metadata import EntryPoint\n"
            installer.write({name: f"{script}raise SystemExit({load}())\n"}, "bin", 0o755)


def _version_file(root: Path, distribution: Distribution) -> str:
    path, version = (
        shlex.quote(str(root / distribution.folder / distribution.version_file)),
        _version(distribution),
    )
    text = f"version = __version__ = {version!r}; version_tuple = __version_tuple__ = (0, 0, 0)"
    return f"[ -e {path} ] || echo {shlex.quote(text)} >{path}"
