"""Prepares node_modules with npm, pnpm or Yarn, from manifests without scripts or settings."""

import json
import os
import posixpath
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import yaml
from pathspec import GitIgnoreSpec

from jkz.agents.toolchains import programs
from jkz.agents.toolchains.confinement import SANDBOX_CHECKOUT
from jkz.agents.toolchains.gateway import PROXY_VARIABLES
from jkz.agents.toolchains.installer import PROJECT, Installer
from jkz.agents.toolchains.node_tests import needs_tsx
from jkz.agents.toolchains.project import (
    INSTALL_IT,
    SANDBOX_TOOLCHAIN,
    Layout,
    Manifests,
    PreparationError,
    Table,
    Tree,
    dig,
    few_names,
    strings,
)

LOCKS = ("pnpm-lock.yaml", "yarn.lock", "npm-shrinkwrap.json", "package-lock.json")
_MANIFEST, _WORKSPACE = "package.json", "pnpm-workspace.yaml"
_DEPENDENCIES = ("dependencies", "devDependencies", "optionalDependencies", "peerDependencies")
_KEPT = ("name", "private", "workspaces", "overrides", "resolutions", "peerDependenciesMeta", *_DEPENDENCIES)
_KEPT_FOR_PNPM = ("packages", "catalog", "catalogs", "overrides", "packageExtensions", "patchedDependencies")
_INSTALL_SCRIPTS = {"preinstall", "install", "postinstall"}
# Lock files name these for the packages of the public registry.
_PUBLIC = ("registry.npmjs.org", "registry.yarnpkg.com", "registry.npmmirror.com", "registry.npm.taobao.org")
_TOOLS = SANDBOX_TOOLCHAIN / "tools"
# pnpm's releases, by the major version of the lock file that they write.
_PNPM = {"5": "pnpm@7", "6": "pnpm@8"}
_BERRY = "@yarnpkg/cli-dist@4"
# Test runners write to these folders of node_modules, which is read-only. The last is for Vite's settings.
_CACHES = {".cache": "/tmp", ".vite": "/tmp", ".vitest": "/tmp", ".tmp": "/tmp", ".vite-temp": ".."}


def read(tree: Tree) -> Manifests:
    return Manifests(_files(tree), [_manager(tree), needs_tsx(tree)])


def _lock(tree: Tree) -> str:
    """Return the name of the lock file. If there are several, `packageManager` chooses."""
    named = str(tree.table(_MANIFEST).get("packageManager")).partition("@")[0]
    present = [name for name in LOCKS if name in tree.files]
    return min(present, key=lambda name: not name.replace("package", "npm").startswith(named), default="")


def _manager(tree: Tree) -> str:
    """Return the package manager, as a package of the registry. npm comes with Node."""
    lock = _lock(tree)
    if lock == "yarn.lock":
        return _BERRY if "\n__metadata:" in tree.read(lock) else "yarn@1"
    if lock == "pnpm-lock.yaml" or _WORKSPACE in tree.files:
        version = re.search(r"lockfileVersion: '?(\d+)", tree.read(lock))
        return _PNPM.get(version[1] if version else "", "pnpm@10")
    return "npm"


def _files(tree: Tree) -> dict[str, str]:
    """Return the files for the package manager."""
    root, files = tree.table(_MANIFEST), {}
    workspace = _for_pnpm(_yaml(tree, _WORKSPACE))
    if workspace:
        files[_WORKSPACE] = json.dumps(workspace)
    for path in _manifests(tree, root, workspace):
        manifest = tree.table(path)
        # The root's version matters to nothing, and a release would otherwise alter the dependencies.
        keys = _KEPT if path == _MANIFEST else (*_KEPT, "version")
        kept = {key: manifest[key] for key in keys if key in manifest}
        files[path] = json.dumps(kept | {"pnpm": _for_pnpm(dig(manifest, "pnpm"))}, sort_keys=True)
    if (lock := _lock(tree)).endswith(".json"):
        table = tree.table(lock)
        for holder in (table, dig(table, "packages", "")):
            holder.pop("version", None)
        files[lock] = json.dumps(table)
    elif lock:
        files[lock] = tree.read(lock)
    # Patches are data, which pnpm and Yarn apply themselves.
    named = "".join(files.values())
    patches = [p for p in tree.files if p.endswith(".patch") and posixpath.basename(p) in named]
    return files | tree.read_many(patches)


def _for_pnpm(settings: Table) -> Table:
    return {key: settings[key] for key in _KEPT_FOR_PNPM if key in settings}


def _yaml(tree: Tree, path: str) -> Table:
    text = tree.read(path)
    with suppress(yaml.YAMLError, RecursionError):
        # Aliases could make a few lines grow to gigabytes when they are written out.
        if sum(isinstance(event, yaml.AliasEvent) for event in yaml.parse(text, yaml.BaseLoader)) <= 20:
            return dig(yaml.load(text, yaml.BaseLoader))
    raise PreparationError(f"{path} cannot be parsed.")


def _manifests(tree: Tree, root: Table, workspace: Table) -> list[str]:
    """Return the package.json of the root, of its workspaces, and of the folders that those depend on."""
    declared = dig(root, "workspaces").get("packages") or root.get("workspaces")
    patterns = [
        f"{'!' * pattern.startswith('!')}/{posixpath.normpath(pattern.lstrip('!'))}/{_MANIFEST}"
        for pattern in (*strings(declared), *strings(workspace.get("packages")))
    ]
    members = GitIgnoreSpec.from_lines(patterns).match_files(tree.named(_MANIFEST))
    found = [*dict.fromkeys([_MANIFEST, *map(str, members)])]
    tree.read_many(found)
    for path in found:
        manifest = tree.table(path)
        for version in (str(each) for key in _DEPENDENCIES for each in dig(manifest, key).values()):
            if local := re.match(r"(?:file|link|portal):(.*)", version):
                other = posixpath.normpath(posixpath.join(posixpath.dirname(path), local[1], _MANIFEST))
                found += [other] if other in tree.files and other not in found else []
    return found


def install(installer: Installer, tree: Tree) -> Layout:
    gateway, files, manager = installer.gateway, _files(tree), _manager(tree)
    registry = gateway.allow(gateway.registry, [f"https://{host}" for host in _PUBLIC])
    installer.write(
        {
            posixpath.join(tree.root, path): gateway.rewrite(text.encode()).decode()
            for path, text in files.items()
        }
    )
    _link_node(installer)
    installer.variables = {
        "npm_config_registry": f"{registry}/",
        "npm_config_ignore_scripts": "true",
        # Some releases of npm run a linked package's `prepare` script all the same.
        "npm_config_script_shell": "/bin/false",
        "npm_config_fetch_retry_mintimeout": "200",
        "npm_config_fetch_retry_maxtimeout": "2000",
        **dict.fromkeys(("npm_config_audit", "npm_config_fund", "npm_config_update_notifier"), "false"),
    }
    if tools := [*({manager} - {"npm"}), *(["tsx@4"] if needs_tsx(tree) else [])]:
        installer.require("npm", "install", "--prefix", _TOOLS, *tools, cwd=SANDBOX_TOOLCHAIN)
    _run_manager(installer, manager, registry, SANDBOX_CHECKOUT / tree.root)
    packages = [posixpath.dirname(path) for path in files if posixpath.basename(path) == _MANIFEST]
    mounts = dict(_mounts(installer, [posixpath.join(tree.root, folder) for folder in packages]))
    scripted = [
        name for source in mounts.values() for name in _with_install_scripts(installer.folder / source)
    ]
    scripted += [_MANIFEST] if _INSTALL_SCRIPTS & dig(tree.table(_MANIFEST), "scripts").keys() else []
    notes = [f"jkz did not run the install scripts of {few_names(scripted)}."] if scripted else []
    notes += [f"jkz fetched nothing from {few_names(gateway.refused)}."] if gateway.refused else []
    binaries = [SANDBOX_CHECKOUT / tree.root / "node_modules/.bin", _TOOLS / "node_modules/.bin"]
    return Layout(
        programs=installer.programs,
        path=[*binaries, SANDBOX_TOOLCHAIN / "bin"],
        variables={"TS_NODE_TRANSPILE_ONLY": "true", "npm_config_update_notifier": "false"},
        mounts=mounts,
        sources=[*mounts.values()],
        notes=notes,
    )


def _link_node(installer: Installer) -> None:
    node = programs.locate("node")
    npm = shutil.which("npm", path=os.pathsep.join([str(node.parent), *os.get_exec_path()]))
    if npm is None:
        raise PreparationError("npm is not installed where jkz runs.", remedy=INSTALL_IT)
    script = Path(npm).resolve()
    installer.programs = [*programs.installation_of(node), script]
    installer.programs += [script.parent.parent] if script.name == "npm-cli.js" else []
    for name, program in {"node": node, "npm": script, "npx": script.with_name("npx-cli.js")}.items():
        installer.link(name, program)


def _run_manager(installer: Installer, manager: str, registry: str, cwd: Path) -> None:
    binaries = _TOOLS / "node_modules/.bin"
    if manager == "npm":
        if installer.attempt("npm", "install", "--ignore-scripts", cwd=cwd):
            return
        if "ERESOLVE" not in installer.output:
            raise installer.failure("npm could not install the dependencies.")
        installer.require("npm", "install", "--ignore-scripts", "--legacy-peer-deps", cwd=cwd)
    elif manager.startswith("pnpm"):
        # The repository's settings are not read, so it gets the most lenient layout.
        options = ("--no-frozen-lockfile", "--shamefully-hoist", "--no-strict-peer-dependencies")
        installer.require(
            binaries / "pnpm", "install", "--ignore-scripts", "--ignore-pnpmfile", *options, cwd=cwd
        )
    elif manager == _BERRY:
        installer.variables |= {
            "YARN_NPM_REGISTRY_SERVER": registry,
            "YARN_UNSAFE_HTTP_WHITELIST": "*",
            "YARN_HTTP_PROXY": PROXY_VARIABLES["http_proxy"],
            "YARN_HTTPS_PROXY": PROXY_VARIABLES["http_proxy"],
            "YARN_NODE_LINKER": "node-modules",
            **dict.fromkeys(("YARN_ENABLE_SCRIPTS", "YARN_ENABLE_TELEMETRY"), "false"),
        }
        installer.require(binaries / "yarn", "install", "--mode=skip-build", cwd=cwd)
    else:
        installer.variables["YARN_DISABLE_SELF_UPDATE_CHECK"] = "true"
        options = ("--ignore-engines", "--non-interactive", f"--registry={registry}")
        installer.require(binaries / "yarn", "install", "--ignore-scripts", *options, cwd=cwd)


def _mounts(installer: Installer, packages: list[str]) -> Iterator[tuple[str, str]]:
    """Mounted in the copy under test, the relative links between workspaces lead to that copy's code."""
    for package in packages:
        name = posixpath.join(package, "node_modules")
        if installer.holds(modules := installer.folder / PROJECT / name):
            modules.mkdir(exist_ok=True)
            for cache, target in _CACHES.items():
                with suppress(FileExistsError):
                    (modules / cache).symlink_to(target)
            yield name, f"{PROJECT}/{name}"


def _with_install_scripts(modules: Path) -> Iterator[str]:
    """Yield the names of the installed packages that have an install script."""
    for parent, _, files in os.walk(modules):
        package = re.search(r"/node_modules/((?:@[^/]+/)?[^/]+)$", parent)
        if package and _MANIFEST in files and not (manifest := Path(parent, _MANIFEST)).is_symlink():
            with suppress(ValueError, RecursionError), manifest.open("rb") as file:
                scripts = dig(json.loads(file.read(1_000_000)), "scripts")
                if _INSTALL_SCRIPTS & scripts.keys() or "binding.gyp" in files:
                    yield package[1]
