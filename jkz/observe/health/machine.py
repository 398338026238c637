"""Health checks of this machine: git, disk space, leftover files, file modes and the validators."""

import os
import re
import secrets
import shlex
import shutil
import stat
import string
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from glob import escape
from pathlib import Path

from jkz.core.app_key import is_key_text
from jkz.core.errors import Probe, SettingsError
from jkz.core.settings import Settings
from jkz.db.database import sqlite_file
from jkz.domain.validators.runner import run_validators
from jkz.git.command import GitError, decode_text, run_git
from jkz.git.diff import parse_diff
from jkz.observe.checks import SkippedError
from jkz.observe.health.context import HealthContext, format_size, some_of
from jkz.observe.retention import StalePaths, prune_mirrors, prune_worktrees

# The first version that reads configuration from the environment, which is how jkz passes a token.
_OLDEST_GIT = (2, 31)
_FULL_BYTES = 200 * 10**6
_LOW_BYTES = 2 * 10**9
_OTHERS = stat.S_IRWXG | stat.S_IRWXO
_EXPECTED = {
    ("secrets", "shop/pay.py", 1),
    ("todos", "shop/pay.py", 2),
    ("stubs", "shop/pay.py", 6),
    ("console-log", "shop/cart.js", 2),
}
_CLEAN = "tests/test_total.py"
_REINSTALL = "Install jkz again, with its pinned dependencies. If this stays, report it as a fault in jkz."


def check_git(_: HealthContext) -> Iterator[Probe]:
    remedy = "Install git 2.31 or later, on the PATH that jkz runs with."
    try:
        version = decode_text(run_git("version", timeout=10)).strip()
    except GitError as error:
        yield Probe("git", "fail", str(error), remedy)
        return
    if tuple(map(int, re.findall(r"\d+", version))) < _OLDEST_GIT:
        yield Probe("git", "fail", f"{version} is too old.", remedy)
    else:
        yield Probe("git", "ok", f"{version}.")


def check_disk(context: HealthContext) -> Iterator[Probe]:
    home = context.settings.home
    database = sqlite_file(context.settings)
    disks: dict[int, Path] = {}
    for wanted in dict.fromkeys([home, database.parent if database else home, Path(tempfile.gettempdir())]):
        folder = next(path for path in (wanted, *wanted.absolute().parents) if path.exists())
        if folder.is_dir() and os.access(folder, os.W_OK):
            disks.setdefault(folder.stat().st_dev, folder)
        else:
            remedy = "Run this as the user that runs jkz, or give that user the folder."
            yield Probe("disk", "fail", f"{folder} is not a writable folder.", remedy)
    for folder in disks.values():
        yield judge_free_space(folder, shutil.disk_usage(folder).free)


def judge_free_space(folder: Path, free: int) -> Probe:
    detail = f"{format_size(free)} free at {folder}."
    if free >= _LOW_BYTES:
        return Probe("disk", "ok", detail)
    remedy = "Free some space. While jkz is stopped, the folder `mirrors` in JKZ_HOME can be deleted."
    return Probe("disk", "fail" if free < _FULL_BYTES else "warn", detail, remedy)


def check_worktrees(context: HealthContext) -> Iterator[Probe]:
    home = None
    with suppress(SkippedError):
        home = context.settings.home
    yield _report("worktrees", prune_worktrees(home, context.fix), context.fix)


def check_mirrors(context: HealthContext) -> Iterator[Probe]:
    engine = None
    with suppress(SkippedError):
        engine = context.engine
    yield _report("mirrors", prune_mirrors(context.settings, engine, context.fix), context.fix)


def _report(name: str, found: StalePaths, removed: bool) -> Probe:
    if not found:
        return Probe(name, "ok", "Nothing stale.")
    listing = f"{format_size(sum(found.values()))}: {some_of(list(found))}"
    if removed:
        return Probe(name, "ok", f"Fixed: removed {listing}")
    return Probe(name, "warn", f"No longer in use, {listing}", "Run `jkz health --fix`, which removes them.")


def check_modes(context: HealthContext) -> Iterator[Probe]:
    home = context.settings.home
    exposed = [path for path in _secret_paths(context.settings) if path.stat().st_mode & _OTHERS]
    if not exposed:
        yield Probe("secret files", "ok", "None is open to other users.")
        return
    owner = home.stat().st_uid if home.exists() else os.geteuid()
    # Fix only the owner's files. jkz may read another user's file by its group, and would lose access.
    fixed = [path for path in exposed if context.fix and path.stat().st_uid == owner and _restrict(path)]
    if fixed:
        yield Probe("secret files", "ok", f"Fixed: only the owner can now read {_listed(fixed)}.")
    if left := [path for path in exposed if path not in fixed]:
        command = f"`{shlex.join(['chmod', 'go=', *map(str, left)])}`"
        remedy = (
            f"Give them to the user that runs jkz, and run {command}."
            if context.fix
            else f"Run `jkz health --fix`, or {command}."
        )
        yield Probe("secret files", "fail", f"Open to other users: {_listed(left)}.", remedy)


def _secret_paths(settings: Settings) -> list[Path]:
    home = settings.home
    paths = [home / ".env", *sorted(home.glob("*.pem"))]
    if (key := settings.private_key) and not is_key_text(key):
        given = Path(key).expanduser()
        paths.append(home / given if _exists(home / given) else given)
    # These hold the passphrase's hash and private code. They are safe if their folder is closed.
    data = [home / "mirrors"]
    with suppress(SettingsError):
        if file := sqlite_file(settings):
            name = escape(file.name)
            data += [file, *file.parent.glob(f"{name}-wal"), *sorted(file.parent.glob(f"{name}.*.bak"))]
    paths += [path for path in data if _exists(path) and path.parent.stat().st_mode & _OTHERS]
    return [path for path in dict.fromkeys(paths) if _exists(path)]


def _exists(path: Path) -> bool:
    # Path.exists raises on a name that is too long, as a mangled key is, and the error would show it.
    return os.access(path, os.F_OK)


def _restrict(path: Path) -> bool:
    with suppress(OSError):
        path.chmod(stat.S_IMODE(path.stat().st_mode) & ~_OTHERS)
    return not path.stat().st_mode & _OTHERS


def _listed(paths: list[Path]) -> str:
    return ", ".join(map(str, paths))


def check_validators(_: HealthContext) -> Iterator[Probe]:
    # Generate the token, so that jkz's own source holds nothing shaped like a key.
    token = "ghp_" + "".join(secrets.SystemRandom().sample(string.ascii_letters + string.digits, 36))
    files = {
        "shop/pay.py": f'TOKEN = "{token}"\n# TODO: refunds\n\n\ndef pay(order):\n    pass\n',
        "shop/cart.js": "export function total(items) {\n  console.log(items);\n  return items.length;\n}\n",
        _CLEAN: "def test_total():\n    assert sum([1, 2]) == 3\n",
    }
    diff = "".join(_added(path, text) for path, text in files.items())
    result = run_validators(parse_diff(diff), {}, files.get)
    found = {(check.rule, check.file, check.line) for check in result.checks}
    faults = [
        *(f"{rule} missed {file}:{line}" for rule, file, line in sorted(_EXPECTED - found)),
        *(f"{rule} objected to clean code" for rule, file, _ in sorted(found) if file == _CLEAN),
        *(["the sample's key was not masked"] if token in result.model_dump_json() else []),
    ]
    if faults:
        yield Probe("validators", "fail", f"In a sample change, {'; '.join(faults)}.", _REINSTALL)
    else:
        yield Probe("validators", "ok", f"Found the {len(_EXPECTED)} faults in a sample change.")


def _added(path: str, text: str) -> str:
    lines = text.splitlines(keepends=True)
    header = f"diff --git a/{path} b/{path}\nnew file mode 100644\n--- /dev/null\n+++ b/{path}\n"
    return f"{header}@@ -0,0 +1,{len(lines)} @@\n" + "".join(f"+{line}" for line in lines)
