"""Databases with rows in them: those that earlier versions wrote, and rows made up for a test."""

import functools
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg
from sqlalchemy import Boolean, LargeBinary, MetaData, Text
from sqlalchemy.dialects.sqlite.base import SQLiteDialect
from sqlalchemy.util import LRUCache

from jkz.core.settings import load_settings, make_home
from jkz.db import database
from jkz.db.database import open_database, sqlite_file
from jkz.db.upgrade import migrate, read_schema
from tests.support.processes import ROOT

DUMPS = sorted((ROOT / "tests/db").glob("schema-*.sql"))
# The tables of schema 0009 that have another name now.
RENAMED = {
    "rounds": "jobs",
    "acts": "user_actions",
    "arrivals": "branch_updates",
    "taught": "lesson_sources",
    "fates": "finding_outcomes",
}


def share_compiled_sql():
    """SQLAlchemy keeps compiled statements for each engine and dialect object. Every test has new ones."""
    SQLiteDialect.__eq__ = lambda one, other: type(one) is type(other)
    SQLiteDialect.__hash__ = lambda dialect: hash(type(dialect))
    options = {"compiled_cache": LRUCache(3000)}
    database.create_engine = functools.partial(database.create_engine, execution_options=options)


@functools.cache
def _migrated_sqlite():
    with tempfile.TemporaryDirectory() as home:
        settings = load_settings({"JKZ_HOME": home})
        migrate(settings)
        return sqlite_file(settings).read_bytes()


@functools.cache
def _migrated_postgres(server):
    with psycopg.connect(f"{server}/postgres", autocommit=True) as admin:
        admin.execute("CREATE DATABASE migrated")
    with tempfile.TemporaryDirectory() as home:
        migrate(load_settings({"JKZ_HOME": home, "JKZ_DATABASE_URL": f"{server}/migrated"}))
    return "migrated"


def make_tables(settings):
    """Like `migrate`, but an empty database is replaced by a copy of one that has been migrated."""
    file = sqlite_file(settings)
    make_home(settings)
    if file and not file.exists():
        file.touch(0o600)
        file.write_bytes(_migrated_sqlite())
    elif file or _has_tables(settings):
        migrate(settings)
    else:
        server, _, name = settings.database_url.rpartition("/")
        with psycopg.connect(f"{server}/postgres", autocommit=True) as admin:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
            admin.execute(f"CREATE DATABASE {name} TEMPLATE {_migrated_postgres(server)}")


def _has_tables(settings):
    engine = open_database(settings)
    with engine.connect() as connection:
        schema = read_schema(connection)
    engine.dispose()
    return schema.state != "empty"


def from_dump(dump: Path, env):
    """Make it the SQLite database in JKZ_HOME, unmigrated."""
    with closing(sqlite3.connect(make_home(load_settings(env)) / "jkz.db")) as file:
        file.executescript(f"PRAGMA synchronous=OFF; {dump.read_text(encoding='utf-8')}")


@contextmanager
def connected(env):
    """Closed afterwards, since a restore refuses a database that is open."""
    engine = open_database(load_settings(env))
    try:
        with engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()


def contents(env):
    """Every table's rows, without the notes that a restore leaves."""
    with connected(env) as connection:
        reflected = MetaData()
        reflected.reflect(connection)
        return {
            table.name: sorted(
                (row._asdict() for row in connection.execute(table.select()) if "restored" not in row),
                key=lambda row: [row[column.name] for column in table.primary_key],
            )
            for table in reflected.sorted_tables
        }


def add_row(connection, table, **values):
    blanks = {Text: "", LargeBinary: b"", Boolean: False}
    required = {column.name: blanks.get(type(column.type), 0) for column in table.c if not column.nullable}
    connection.execute(table.insert().values(required | values))
