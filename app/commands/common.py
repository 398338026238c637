"""Helpers for the commands that operate a server: opening its database, and printing checks."""

import os
import re
from collections.abc import Sequence

from rich.text import Text
from sqlalchemy import Connection, Engine

from app.terminal import print_json, print_table
from jkz.core.errors import Probe, SettingsError, UsageError
from jkz.core.masking import mask
from jkz.core.settings import Settings, load_settings
from jkz.db.database import open_database, sqlite_file
from jkz.db.repositories import project_named
from jkz.db.upgrade import migrate

_STYLES = {"ok": "green", "warn": "yellow", "fail": "bold red", "skipped": "dim"}


def open_server(*, may_be_new: bool = False) -> tuple[Settings, Engine]:
    settings = load_settings(os.environ)
    # Refuse to create an empty database, which would wrongly report that all is well.
    if not may_be_new and (file := sqlite_file(settings)) and not file.exists():
        raise SettingsError(
            f"There is no database at {file}. Is JKZ_HOME the server's, and has it been started?"
        )
    migrate(settings)
    return settings, open_database(settings)


def repository_name(typed: str) -> str:
    """Return OWNER/REPO. A repository's web address or git URL is accepted too."""
    match = re.fullmatch(r"(?:https?://[^/]+/|git@[^:]+:)?([\w-][\w.-]*/[\w.-]+?)(?:\.git)?/?", typed.strip())
    if match is None:
        raise UsageError("Name the repository as OWNER/REPO.")
    return match[1]


def known_repository(connection: Connection, typed: str) -> int:
    name = repository_name(typed)
    if (project := project_named(connection, name)) is None:
        raise UsageError(f"jkz knows no repository {name}. Is JKZ_HOME the server's?")
    return project.repository.id


def optional_repository(connection: Connection, typed: str | None) -> int | None:
    return known_repository(connection, typed) if typed else None


def masked_probe(probe: Probe) -> dict[str, str]:
    return {name: mask(text) for name, text in vars(probe).items()}


def report_probes(probes: Sequence[Probe], as_json: bool, **more_fields: str) -> int:
    """Print the results of checks, and return the exit status."""
    ok = all(probe.status != "fail" for probe in probes)
    if as_json:
        print_json({"ok": ok, **more_fields, "checks": [masked_probe(probe) for probe in probes]})
    else:
        rows = (
            (
                Text(probe.status, _STYLES[probe.status]),
                probe.name,
                probe.detail + (f"\nFix: {probe.remedy}" if probe.remedy else ""),
            )
            for probe in probes
        )
        print_table(("", "", ""), rows)
    return 0 if ok else 1
