"""The health check of the sandbox and toolchains in which a repository's tests run."""

import shlex
import tempfile
from collections.abc import Iterator
from pathlib import Path

from jkz.agents.toolchains.config import Toolchain, load_toolchains
from jkz.agents.toolchains.confinement import run_confined
from jkz.agents.toolchains.programs import missing_programs
from jkz.agents.toolchains.store import Record, Store
from jkz.core import sandbox
from jkz.core.errors import NoBackendError, Probe, SettingsError
from jkz.core.routing import is_configured, routes_for
from jkz.core.settings import Settings
from jkz.core.text import counted
from jkz.git.command import decode_text
from jkz.observe.health.context import HealthContext, format_size, some_of

_NAME = "toolchains"
_SEE = "See docs/toolchains.md."
_MAX_DETAIL = 400


def check_toolchains(context: HealthContext) -> Iterator[Probe]:
    settings = context.settings
    toolchains = load_toolchains(settings)
    if obstacle := sandbox.obstacle():
        detail = f"No finding is reproduced, and `pipeline.verify` will not run, since {obstacle}."
        remedy = f"Install bubblewrap and allow user namespaces. {_SEE}"
        if toolchains:
            yield Probe(_NAME, "fail", detail, remedy)
        elif settings.prove:
            yield Probe(_NAME, "warn", detail, f"{remedy} To do without, set JKZ_PROVE=false.")
        else:
            yield Probe(_NAME, "skipped", detail)
        return
    yield from (_probe(name, toolchain, settings) for name, toolchain in toolchains.items())
    if not settings.prove:
        yield Probe(
            _NAME, "skipped", "JKZ_PROVE is off, so no finding is reproduced and nothing is prepared."
        )
        return
    yield from _check_prover(settings)
    # The most recently used record of a project comes first, and the others are for older manifests.
    latest: dict[tuple[str, str], Record] = {}
    for record in Store(settings).records():
        latest.setdefault((record.repository, record.project), record)
    yield from map(_prepared, latest.values())
    if not (toolchains or latest):
        said = ["None is prepared yet. A repository's first review starts on it.", *missing_programs()]
        yield Probe(_NAME, "ok", " ".join(said))


def _check_prover(settings: Settings) -> Iterator[Probe]:
    try:
        if is_configured(settings.variables):
            routes_for("prover", settings.variables)
    except (NoBackendError, SettingsError) as error:
        remedy = "Give the prover a model, as docs/models.md shows. To do without, set JKZ_PROVE=false."
        yield Probe(_NAME, "warn", f"No finding is reproduced. {error}", remedy)


def _prepared(record: Record) -> Probe:
    name = f"{record.repository} ({record.project})"
    if not record.failure:
        command = [f"Tests run with `{record.command}`."] if record.command else []
        return Probe(_NAME, "ok", " ".join([f"{name}: {format_size(record.size)}.", *command, *record.notes]))
    if record.remedy:
        remedy = record.remedy
    elif record.layout:
        remedy = "Set `review.test` in the repository to a command that runs the file `{test}`."
    else:
        remedy = "jkz tries again by itself. If the cause stays, prepare its toolchain by hand."
    ending = " ".join(record.detail.split())[-_MAX_DETAIL:]
    said = [f"{name}: {record.failure}", *record.notes, *([f"It ended with: {ending}"] if ending else [])]
    return Probe(_NAME, "warn", " ".join(said), f"{remedy} See docs/toolchains.md.")


def _probe(name: str, toolchain: Toolchain, settings: Settings) -> Probe:
    if faults := list(toolchain.faults(settings)):
        return Probe(_NAME, "fail", f"{name}: {' '.join(faults)}", f"Correct the file of toolchains. {_SEE}")
    # A virtual environment's `python` is a link, often to a folder that nobody thought to list.
    programs = [entry for folder in toolchain.path for entry in sorted(folder.iterdir()) if entry.exists()]
    wanted = [*toolchain.path, *toolchain.links.values(), *filter(Path.is_symlink, programs)]
    command = f'for path in {shlex.join(map(str, wanted))}; do [ -e "$path" ] || echo "$path"; done'
    with tempfile.TemporaryDirectory(prefix="jkz-toolchain-") as folder:
        done = run_confined(command, toolchain, Path(folder), settings, lambda: None)
    if done.status:
        detail = f"{name}: the sandbox does not start. {decode_text(done.stderr).strip()}"
        return Probe(_NAME, "fail", detail, f"Check that jkz's user may read its folders. {_SEE}")
    if unseen := [Path(line) for line in decode_text(done.stdout).splitlines()]:
        remedy = f"List the folder that holds {unseen[0].resolve()} under `folders`."
        return Probe(_NAME, "fail", f"{name}: the sandbox cannot see {some_of(unseen)}.", remedy)
    return Probe(_NAME, "ok", f"{name}: {counted(len(toolchain.folders), 'folder')}, read-only.")
