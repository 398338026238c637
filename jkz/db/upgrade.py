"""Migrates the database in one transaction. An SQLite file is backed up first.

Alembic takes megabytes that a server would keep, so it is imported only when there is something to migrate.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from filelock import FileLock
from sqlalchemy import Connection, MetaData, Table, create_engine, inspect, text
from sqlalchemy.exc import DBAPIError

from jkz.core.errors import SettingsError
from jkz.core.settings import Settings, make_home
from jkz.db.database import cause_of, open_database, sqlite_file

VERSION_TABLE = "alembic_version"
_MIGRATIONS = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = 0x6A6B7A


@dataclass(frozen=True)
class Schema:
    found: str | None
    # The revisions that this code has, newest first.
    known: tuple[str, ...]

    @property
    def head(self) -> str:
        return self.known[0]

    @property
    def is_supported(self) -> bool:
        return self.state not in ("unreleased", "newer")

    @property
    def state(self) -> Literal["empty", "unreleased", "older", "current", "newer"]:
        if self.found is None:
            return "empty"
        if self.found not in self.known:
            return "unreleased" if self.found < self.known[-1] else "newer"
        return "current" if self.found == self.head else "older"


def read_schema(connection: Connection) -> Schema:
    if not inspect(connection).has_table(VERSION_TABLE):
        return schema_named(None)
    return schema_named(connection.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}")))


def schema_named(revision: str | None) -> Schema:
    # A migration's file is named after its revision, as in `r0009_baseline.py`.
    known = (file.name[1:5] for file in _MIGRATIONS.glob("versions/r*.py"))
    return Schema(revision, tuple(sorted(known, reverse=True)))


def backup_file(database: Path, revision: str) -> Path:
    return database.with_name(f"{database.name}.{revision}.bak")


def why_unsupported(schema: Schema, what: str = "The database") -> str:
    if schema.state == "unreleased":
        return (
            f"{what} is from before jkz's first release: its schema is {schema.found}, "
            f"and this version reads only {schema.known[-1]} and later."
        )
    return (
        f"{what} was written by a newer jkz: its schema is {schema.found}, "
        f"and this version knows only up to {schema.head}."
    )


def remedy_for(schema: Schema, file: Path | None) -> str:
    if schema.state == "unreleased":
        return f"Start the first release of jkz on it once, which brings it to schema {schema.known[-1]}."
    backup = backup_file(file, schema.head) if file else None
    named = backup if backup and backup.exists() else "a backup from before the upgrade"
    return f"Upgrade jkz, or stop it and restore {named}, as docs/operations.md shows."


def migrate(settings: Settings) -> Path | None:
    """Return the backup, if one was made."""
    file = sqlite_file(settings)
    with changing_schema(settings) as connection:
        schema = read_schema(connection)
        if not schema.is_supported:
            raise SettingsError(f"{why_unsupported(schema)} Nothing was changed. {remedy_for(schema, file)}")
        if schema.state == "current":
            return None
        backup = _back_up(file, schema.found) if file and schema.found else None
        migrate_to(connection, "head")
        return backup


@contextmanager
def changing_schema(settings: Settings) -> Iterator[Connection]:
    """Open one transaction that includes DDL. Processes that start together take turns."""
    engine, file = open_database(settings), sqlite_file(settings)
    try:
        with FileLock(make_home(settings) / "migrate.lock"):
            if file and not file.exists():
                # The file will hold the passphrase's hash. SQLite gives its log the same mode.
                file.touch(0o600)
            with engine.begin() as connection:
                if file:
                    # Python's driver would run DDL outside a transaction, so a kill would leave half a
                    # schema. This also keeps other writers out, so that the backup misses nothing.
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                else:
                    connection.execute(text("SELECT pg_advisory_xact_lock(:id)"), {"id": _MIGRATION_LOCK})
                yield connection
    except DBAPIError as error:
        raise SettingsError(f"Cannot open the database (JKZ_DATABASE_URL): {cause_of(error)}") from None
    except OSError as error:
        raise SettingsError(
            f"Cannot open the database (JKZ_HOME, JKZ_DATABASE_URL): {error.filename}: {error.strerror}."
        ) from None
    finally:
        engine.dispose()


def migrate_to(connection: Connection, revision: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


def tables_at(connection: Connection, revision: str) -> list[Table]:
    """Reflect jkz's tables at that revision, leaving out any other program's tables."""
    names, reflected = _table_names(revision), MetaData()
    reflected.reflect(connection, only=lambda name, _: name in names)
    return reflected.sorted_tables


@cache
def _table_names(revision: str) -> frozenset[str]:
    scratch = create_engine("sqlite://")
    with scratch.begin() as empty:
        migrate_to(empty, revision)
        names = frozenset(inspect(empty).get_table_names()) - {VERSION_TABLE}
    scratch.dispose()
    return names


def _back_up(file: Path, revision: str) -> Path:
    backup = backup_file(file, revision)
    # Rename the copy only when it is complete, so that an earlier backup survives a failure.
    draft = backup.with_suffix(".partial")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(0o600, exist_ok=False)
        with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
            # Turn the write-ahead log off, so that reading the backup creates no other files.
            copy.execute("PRAGMA journal_mode=DELETE")
        return draft.replace(backup)
    except (OSError, sqlite3.Error) as error:
        with suppress(OSError):
            draft.unlink()
        raise SettingsError(
            f"The database was not upgraded, because it could not be backed up to {backup}: "
            f"{error.strerror if isinstance(error, OSError) else error}. "
            "Make room for a copy there, and start jkz again."
        ) from None
