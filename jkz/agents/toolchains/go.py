"""Prepares Go's module cache."""

import posixpath
import re
from collections.abc import Iterator

from jkz.agents.toolchains import programs
from jkz.agents.toolchains.confinement import SANDBOX_CHECKOUT
from jkz.agents.toolchains.installer import Installer
from jkz.agents.toolchains.project import SANDBOX_TOOLCHAIN, Candidate, Layout, Manifests, Tree

# Go runs a package's tests together, so those of one file are picked by name.
_COMMAND = (
    r"""go test -vet=off -run "^($(sed -n 's/^func \(Test[A-Za-z0-9_]*\).*/\1/p' {test} | paste -sd'|'))$" """
    r'''"./$(dirname {test})"'''
)
# Whatever go.mod says, no other release of Go is downloaded.
_VARIABLES = {
    "GOMODCACHE": f"{SANDBOX_TOOLCHAIN}/modules",
    "GOTOOLCHAIN": "local",
    "GOSUMDB": "off",
    "GOWORK": "off",
}


def _files(tree: Tree) -> dict[str, str]:
    """Return go.mod and go.sum, and the go.mod of each folder that replaces a module."""
    folders = re.findall(r"=>\s*(\./\S+)", tree.read("go.mod"))
    return tree.read_many(["go.mod", "go.sum", *(posixpath.normpath(f"{each}/go.mod") for each in folders)])


def read(tree: Tree) -> Manifests:
    return Manifests(_files(tree))


def candidates(tree: Tree) -> Iterator[Candidate]:
    if examples := tree.examples(r"_test\.go$", "func Test"):
        yield Candidate(_COMMAND, "go test ./...", examples)


def install(installer: Installer, tree: Tree) -> Layout:
    root = programs.locate("go")
    installer.programs = [root]
    installer.link("go", root / "bin/go")
    installer.write(_files(tree))
    installer.variables = _VARIABLES | {
        "GOPROXY": installer.gateway.allow(installer.gateway.registry),
        "GOVCS": "*:off",
        "GOFLAGS": "-modcacherw",
        "GOCACHE": f"{SANDBOX_TOOLCHAIN}/cache",
    }
    if not installer.attempt("go", "mod", "download", cwd=SANDBOX_CHECKOUT):
        needed = re.search(r"requires go >= ([\d.]+)", installer.output)
        too_old = (
            needed and f"The project needs Go {needed[1]}, and an older one is installed where jkz runs."
        )
        raise installer.failure(too_old or "go could not download the dependencies.")
    # Otherwise every run would compile the standard library's part of a test again.
    installer.require("go", "build", "testing", "testing/internal/testdeps", online=False)
    return Layout(
        programs=[root],
        path=[SANDBOX_TOOLCHAIN / "bin"],
        variables=_VARIABLES | {"GOPROXY": "off", "GOCACHE": "/tmp/go-cache"},
        setup=f"cp -rs {SANDBOX_TOOLCHAIN}/cache /tmp/go-cache && rm -f /tmp/go-cache/trim.txt",
        sources=["modules"],
    )
