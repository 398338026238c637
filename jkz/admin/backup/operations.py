"""Takes and restores backups.

A backup neither changes nor migrates the database, which may be in use. A restore is one transaction.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count, groupby, islice
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, MetaData, Table, delete, select
from sqlalchemy.exc import DBAPIError, StatementError

from jkz.admin.backup.exclusive_lock import exclusive_access, require_no_clients
from jkz.admin.backup.file import FORMAT, Header, Row, read_header, read_rows, write_backup
from jkz.core.errors import SettingsError, UsageError
from jkz.core.settings import Settings
from jkz.db import upgrade
from jkz.db.database import cause_of, open_for_reading, sqlite_file
from jkz.db.gate import drop_requests
from jkz.db.secrets import PASSPHRASE, is_dashboard_secret, load_secret, save_secret
from jkz.db.stored_state import note_restore

# A row can hold megabytes.
ROWS_AT_ONCE = 100
_NO_DATABASE = "There is no database to back up. Are JKZ_HOME and JKZ_DATABASE_URL the server's?"
# Tables that fill as soon as a server starts. jkz rebuilds them, so they do not count as data.
_EXPENDABLE = (
    *("alerts", "buttons", "configs", "cursors", "deliveries", "leases", "notifications", "paces"),
    *(
        "redeliveries",
        "repositories",
        "reservations",
        "secrets",
        "sends",
        "shared_configs",
        "slowdowns",
        "subjects",
        "throttles",
    ),
)


@dataclass(frozen=True)
class Backup:
    file: Path
    header: Header
    rows: Mapping[str, int]


def take_backup(settings: Settings, target: Path) -> Backup:
    """`target` is the file, or a folder to put it in."""
    file = sqlite_file(settings)
    if file and not file.exists():
        raise SettingsError(_NO_DATABASE)
    engine = open_for_reading(settings)
    try:
        with engine.connect() as connection:
            # Read every table from one snapshot, while the server goes on writing.
            if file:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
            return back_up(connection, target)
    except DBAPIError as error:
        raise SettingsError(f"Cannot read the database (JKZ_DATABASE_URL): {cause_of(error)}") from None
    finally:
        engine.dispose()


def back_up(connection: Connection, target: Path, name: str = "jkz-backup") -> Backup:
    now = datetime.now(UTC)
    schema = upgrade.read_schema(connection)
    if schema.found is None:
        raise SettingsError(_NO_DATABASE)
    if not schema.is_supported:
        raise SettingsError(f"{upgrade.why_unsupported(schema)} Back it up with that version.")
    # A backup of an empty database could overwrite a good one.
    if not any(has_rows(connection, table) for table in upgrade.tables_at(connection, schema.found)):
        raise SettingsError(_NO_DATABASE)
    header = Header(format=FORMAT, revision=schema.found, taken_at=now)
    file = _target_file(target, f"{name}-{now:%Y%m%d-%H%M%S}")
    return Backup(file, header, write_backup(file, header, _rows(connection, schema.found)))


def has_rows(connection: Connection, table: Table) -> bool:
    return bool(connection.scalar(select(1).select_from(table).limit(1)))


def _target_file(target: Path, stem: str) -> Path:
    try:
        # Follow a symbolic link, so that a backup kept on another disk stays there.
        file = (_unused_file(target, stem) if target.is_dir() else target).resolve()
        if file.exists() and not (file.is_file() and file.stat().st_size == 0):
            read_header(file)
    except OSError as error:
        raise UsageError(f"Cannot write {target}: {error.strerror}.") from None
    except UsageError:
        raise UsageError(f"{target} exists and is not a backup, so it is left alone.") from None
    return file


def _unused_file(folder: Path, stem: str) -> Path:
    """Return an unused file name, so that a backup from the same second is not overwritten."""
    files = (folder / f"{stem}{f'-{number}' if number > 1 else ''}.jsonl.gz" for number in count(1))
    return next(file for file in files if not file.exists())


def _rows(connection: Connection, revision: str) -> Iterator[Row]:
    for table in upgrade.tables_at(connection, revision):
        with connection.execute(table.select().execution_options(yield_per=ROWS_AT_ONCE)) as rows:
            for row in rows:
                # Leave these out, or anyone who reads a backup could sign in to the running server.
                if not (table.name == "secrets" and is_dashboard_secret(row.name)):
                    yield table.name, row._asdict()


@dataclass(frozen=True)
class Restored:
    backup: Backup
    # The schema that it was migrated to.
    revision: str
    has_passphrase: bool
    # The backup of the data that the restore replaced.
    replaced: Path | None


def restore_backup(settings: Settings, file: Path, replace: bool = False) -> Restored:
    header = read_header(file)
    schema = upgrade.schema_named(header.revision)
    if not schema.is_supported:
        raise UsageError(f"{upgrade.why_unsupported(schema, str(file))} Restore it with that version.")
    # Read the whole file first, to detect damage before anything is changed.
    backup = Backup(file, header, Counter(table for table, _ in read_rows(file)))
    with exclusive_access(settings), upgrade.changing_schema(settings) as connection:
        require_no_clients(connection)
        replaced, in_force = _clear_database(connection, settings, replace)
        upgrade.migrate_to(connection, header.revision)
        _insert_rows(connection, backup)
        upgrade.migrate_to(connection, "head")
        for name, value in in_force.items():
            if is_dashboard_secret(name) and load_secret(connection, name) is None:
                save_secret(connection, name, value)
        passphrase = in_force.get(PASSPHRASE)
        # Restoring an old backup must not remove the current passphrase or bring back an earlier one.
        if passphrase not in (None, load_secret(connection, PASSPHRASE)):
            save_secret(connection, PASSPHRASE, passphrase)
            drop_requests(connection)
        note_restore(connection, header.taken_at.timestamp())
        return Restored(backup, schema.head, load_secret(connection, PASSPHRASE) is not None, replaced)


def _clear_database(
    connection: Connection, settings: Settings, replace: bool
) -> tuple[Path | None, dict[str, str]]:
    """Drop jkz's tables. Return the backup of their data, if there was any, and their secrets."""
    schema = upgrade.read_schema(connection)
    if schema.found is None:
        return None, {}
    if not schema.is_supported:
        raise SettingsError(
            f"{upgrade.why_unsupported(schema)} Move it away, or set JKZ_DATABASE_URL to an empty one."
        )
    tables = upgrade.tables_at(connection, schema.found)
    held = [table.name for table in tables if table.name not in _EXPENDABLE and has_rows(connection, table)]
    in_force = {
        row.name: row.value
        for table in tables
        if table.name == "secrets"
        for row in connection.execute(table.select())
    }
    if held and not replace:
        raise UsageError(
            f"The database already holds data ({', '.join(held)}). "
            "Restore into an empty one, or pass --replace, which backs it up first."
        )
    replaced = back_up(connection, settings.home, "before-restore").file if held else None
    for table in (*reversed(tables), Table(upgrade.VERSION_TABLE, MetaData())):
        table.drop(connection)
    return replaced, in_force


def _insert_rows(connection: Connection, backup: Backup) -> None:
    revision = backup.header.revision
    tables = {table.name: table for table in upgrade.tables_at(connection, revision)}
    # Delete any rows that a migration inserted, since the backup has them too.
    for table in reversed(tables.values()):
        connection.execute(delete(table))
    for name, rows in groupby(read_rows(backup.file), key=lambda row: row[0]):
        values = ({column: _storable(connection, value) for column, value in row.items()} for _, row in rows)
        while batch := list(islice(values, ROWS_AT_ONCE)):
            if name not in tables or set(batch[0]) != set(tables[name].columns.keys()):
                raise UsageError(f"{backup.file} does not fit schema {revision} in table {name}.")
            try:
                connection.execute(tables[name].insert(), batch)
            except StatementError as error:
                cause = str(error.orig).strip().partition("\n")[0]
                raise UsageError(f"Cannot restore table {name} from {backup.file}: {cause}.") from None


def _storable(connection: Connection, value: Any) -> Any:
    """SQLite's text can hold a NUL, and PostgreSQL's cannot."""
    lossy = isinstance(value, str) and connection.dialect.name == "postgresql"
    return value.replace("\0", "") if lossy else value
