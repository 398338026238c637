"""Opening the database: SQLite by default, PostgreSQL for several machines."""

import fcntl
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, Table, create_engine, event, make_url, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError

from jkz.errors import SettingsError
from jkz.settings import Settings, make_home

# Well inside the ten seconds that GitHub waits for a webhook's answer.
_WAIT_SECONDS = 5
_MIGRATION_LOCK = 0x6A6B7A


def open_database(settings: Settings) -> Engine:
    try:
        url = make_url(settings.database_url or "sqlite://")
    except (ArgumentError, ValueError):
        raise SettingsError(
            "JKZ_DATABASE_URL is not a URL such as postgresql://user:password@host/jkz."
        ) from None
    if url.get_backend_name() == "sqlite":
        if url.database in (None, "", ":memory:"):
            url = url.set(database=str(make_home(settings) / "jkz.db"))
        engine = create_engine(url, connect_args={"timeout": _WAIT_SECONDS}, hide_parameters=True)
        event.listen(engine, "connect", _use_write_ahead_log)
        return engine
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise SettingsError("JKZ_DATABASE_URL must start with sqlite:// or postgresql://.")
    try:
        return create_engine(
            url.set(drivername="postgresql+psycopg"),
            connect_args={"connect_timeout": _WAIT_SECONDS},
            pool_pre_ping=True,
            hide_parameters=True,
        )
    except ImportError:
        raise SettingsError(
            "JKZ_DATABASE_URL names PostgreSQL, which needs jkz's `postgres` extra."
        ) from None


def migrate(settings: Settings) -> None:
    """Bring the schema up to date. Processes that start together take turns."""
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    engine = open_database(settings)
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    try:
        with (make_home(settings) / "migrate.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            with engine.begin() as connection:
                if engine.dialect.name == "postgresql":
                    connection.execute(text("SELECT pg_advisory_xact_lock(:id)"), {"id": _MIGRATION_LOCK})
                else:
                    # Python's driver would run DDL outside a transaction, and a kill leave half a schema.
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
    except DBAPIError as error:
        cause = str(error.orig).strip().partition("\n")[0]
        raise SettingsError(f"Cannot open the database (JKZ_DATABASE_URL): {cause}") from None
    except CommandError:
        raise SettingsError("The database was written by a newer jkz. Upgrade jkz to open it.") from None
    finally:
        engine.dispose()


def insert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can take ON CONFLICT."""
    return postgresql.insert(table) if connection.dialect.name == "postgresql" else sqlite.insert(table)


def upsert(connection: Connection, table: Table, **values: Any) -> None:
    keys = [column.name for column in table.primary_key]
    changes = {name: value for name, value in values.items() if name not in keys}
    connection.execute(
        insert(connection, table).values(values).on_conflict_do_update(index_elements=keys, set_=changes)
    )


def _use_write_ahead_log(connection: Any, _record: object) -> None:
    connection.execute("PRAGMA journal_mode=WAL")
