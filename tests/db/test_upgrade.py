import re
import runpy
import sqlite3
import stat
import subprocess
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
from alembic import op
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import MetaData, create_engine, inspect, text

from jkz.core.errors import SettingsError
from jkz.core.settings import load_settings
from jkz.db import upgrade
from jkz.db.database import open_database, sqlite_file
from jkz.db.repositories import list_projects
from jkz.db.tables import metadata
from jkz.db.upgrade import migrate
from tests.support.databases import RENAMED, make_tables
from tests.support.processes import environment

DUMP = Path(__file__).with_name("schema-0009.sql").read_text()
on_sqlite = pytest.mark.parametrize("database_settings", [{}], ids=["sqlite"])


@pytest.fixture
def env(tmp_path, database_settings):
    return environment(tmp_path, **database_settings)


@pytest.fixture
def settings(env):
    return load_settings(env)


@pytest.fixture
def engine(settings):
    opened = open_database(settings)
    yield opened
    opened.dispose()


@pytest.fixture
def old(settings, engine):
    """The rows of a database that the first release wrote, by table."""
    source = create_engine("sqlite://")
    with source.connect() as dumped, engine.begin() as connection:
        dumped.connection.executescript(DUMP)
        rows = contents(dumped)
        if sqlite_file(settings):
            connection.connection.executescript(DUMP)
        else:
            upgrade.migrate_to(connection, "0009")
            for table in tables_of(connection):
                if table.name != "alembic_version" and rows[table.name]:
                    connection.execute(table.insert(), rows[table.name])
    source.dispose()
    return rows


def tables_of(connection):
    reflected = MetaData()
    reflected.reflect(connection)
    return reflected.sorted_tables


def contents(connection):
    return {
        table.name: [row._asdict() for row in connection.execute(table.select().order_by(*table.primary_key))]
        for table in tables_of(connection)
    }


def stored(engine):
    with engine.connect() as connection:
        return contents(connection)


def backups(settings):
    return sorted(path.name for path in settings.home.glob("jkz.db.*"))


def test_an_upgrade_keeps_every_value_and_ends_in_todays_schema(settings, engine, old):
    migrate(settings)

    new = stored(engine)
    for name in old.keys() - {"alembic_version"}:
        for before, after in zip(old[name], new[RENAMED.get(name, name)], strict=True):
            assert Counter(before.values()) - Counter([None] * len(before)) <= Counter(after.values())
            assert all(after[column] == value for column, value in before.items() if column in after)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        [project] = list_projects(connection)
    assert (project.repository.full_name, project.absence, project.removed) == ("acme/shop", None, False)


@on_sqlite
def test_the_baseline_is_the_schema_that_the_first_release_wrote(engine, old):
    released = MetaData()
    released.reflect(engine, only=lambda name, _: name != "alembic_version")
    with create_engine("sqlite://").begin() as connection:
        upgrade.migrate_to(connection, "0009")
        assert compare_metadata(MigrationContext.configure(connection), released) == []


def test_the_revisions_are_those_that_alembic_finds():
    scripts = ScriptDirectory(Path(upgrade.__file__).with_name("migrations")).walk_revisions()

    assert upgrade.schema_named(None).known == tuple(script.revision for script in scripts)


@on_sqlite
def test_a_current_database_needs_no_alembic(settings, monkeypatch):
    make_tables(settings)
    for name in [name for name in sys.modules if name.partition(".")[0] == "alembic"]:
        monkeypatch.setitem(sys.modules, name, None)

    assert runpy.run_path(upgrade.__file__)["migrate"](settings) is None


def test_no_migration_imports_the_product():
    folder = Path(upgrade.__file__).with_name("migrations")
    sources = {path.name: path.read_text() for path in folder.rglob("*.py")}

    assert "r0009_baseline.py" in sources
    assert [name for name, text in sources.items() if re.search(r"(from|import) jkz\b", text)] == []


@on_sqlite
def test_the_backup_is_whole_private_and_a_way_back(settings, engine, old):
    # The engine stays open, so this row is only in the write-ahead log.
    with engine.begin() as connection:
        connection.execute(text("INSERT INTO configs VALUES (1, '{}')"))
    before = stored(engine)

    backup = migrate(settings)

    assert (backup.name, stat.S_IMODE(backup.stat().st_mode)) == ("jkz.db.0009.bak", 0o600)
    engine.dispose()
    sqlite_file(settings).write_bytes(backup.read_bytes())
    assert stored(engine) == before
    assert (migrate(settings), backups(settings)) == (backup, [backup.name])


@on_sqlite
def test_a_new_database_is_private_and_neither_it_nor_a_current_one_is_backed_up(settings):
    assert (migrate(settings), migrate(settings), backups(settings)) == (None, None, [])
    assert stat.S_IMODE(sqlite_file(settings).stat().st_mode) == 0o600


@on_sqlite
def test_a_failed_backup_stops_the_upgrade(settings, engine, old):
    (settings.home / "jkz.db.0009.bak").mkdir()

    with pytest.raises(SettingsError, match=r"not upgraded.*jkz\.db\.0009\.bak"):
        migrate(settings)

    assert (stored(engine), backups(settings)) == (old, ["jkz.db.0009.bak"])


def test_a_migration_that_breaks_off_leaves_the_old_schema(settings, engine, old, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(op, "create_index", interrupt)
        migrate(settings)

    assert stored(engine) == old
    migrate(settings)
    assert inspect(engine).has_table("jobs")


@pytest.mark.full
def test_processes_that_start_together_migrate_once(env, settings, engine, old):
    script = (
        "import os, jkz.core.settings as s, jkz.db.upgrade as u; print(flush=True); input();"
        "print(u.migrate(s.load_settings(os.environ)))"
    )
    # With PostgreSQL they are on different machines, and share no lock file.
    homes = [env["JKZ_HOME"] + ("" if sqlite_file(settings) else str(number)) for number in range(4)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    started = [
        subprocess.Popen([sys.executable, "-c", script], env=env | {"JKZ_HOME": home}, **pipes)
        for home in homes
    ]
    for process in started:
        process.stdout.readline()
    for process in started:
        print(file=process.stdin, flush=True)
    made = [process.communicate()[0].strip() for process in started]

    assert [process.returncode for process in started] == [0] * 4
    assert len(stored(engine)["jobs"]) == len(old["rounds"])
    if sqlite_file(settings):
        [backup] = (path for path in made if path != "None")
        with closing(sqlite3.connect(backup)) as copy:
            assert copy.execute("SELECT * FROM alembic_version").fetchall() == [("0009",)]


@pytest.mark.parametrize(
    ("revision", "said"),
    [
        ("9999", r"newer jkz: its schema is 9999.*Upgrade jkz, or stop it and restore"),
        ("0008", r"before jkz's first release: its schema is 0008.*Nothing was changed.*to schema 0009"),
    ],
)
def test_a_database_of_an_unknown_schema_is_refused_and_left_untouched(settings, engine, revision, said):
    migrate(settings)
    with engine.begin() as connection:
        connection.execute(text(f"UPDATE alembic_version SET version_num = '{revision}'"))
    before = stored(engine)
    engine.dispose()
    files = {path: path.read_bytes() for path in settings.home.iterdir()}

    with pytest.raises(SettingsError, match=said):
        migrate(settings)

    assert {path: path.read_bytes() for path in settings.home.iterdir()} == files
    assert stored(engine) == before
