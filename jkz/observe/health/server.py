"""Health checks of the settings, the database, Redis and the workers, and of work that is stuck."""

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches

from redis import RedisError
from sqlalchemy.exc import DBAPIError

from jkz.agents.toolchains.config import TOOLCHAINS
from jkz.core.errors import Probe, SettingsError
from jkz.core.routing import MODEL_SETTINGS
from jkz.core.settings import Settings, load_settings
from jkz.core.text import counted
from jkz.db.database import cause_of, open_for_reading, sqlite_file
from jkz.db.overview import list_failed, load_backlogs
from jkz.db.repositories import repository_names
from jkz.db.subjects import list_postponed
from jkz.db.upgrade import Schema, migrate, read_schema, remedy_for, why_unsupported
from jkz.llm.cli import CLI_SETTINGS
from jkz.observe.checks import SkippedError
from jkz.observe.health.advisories import ADVISORY_URL
from jkz.observe.health.context import CORRECT_IT, START_IT, HealthContext, some_of
from jkz.observe.notify import setup
from jkz.observe.telemetry.settings import read_tracing

_OLDEST = (6, 2)
OVERDUE_SECONDS = 600
MORE_WORKERS = "Start the workers. If they run and are busy, raise JKZ_CONCURRENT_ROUNDS or add a worker."
KNOWN_SETTINGS = {
    *(f"JKZ_{name.upper()}" for name, field in Settings.model_fields.items() if field.description),
    *MODEL_SETTINGS,
    *CLI_SETTINGS,
    TOOLCHAINS,
    ADVISORY_URL,
}


def check_database(context: HealthContext) -> Iterator[Probe]:
    file = sqlite_file(context.settings)
    place = f"SQLite at {file}" if file else "PostgreSQL"
    try:
        schema = None if file and not file.exists() else _schema(context.settings)
    except DBAPIError as error:
        remedy = (
            "Check the file's owner and mode. If it is damaged, stop jkz and restore a backup."
            if file
            else "Check that the server runs, and JKZ_DATABASE_URL."
        )
        yield Probe("database", "fail", f"Cannot read {place}: {cause_of(error)}", remedy)
        return
    if schema is None or schema.state == "empty":
        remedy = "Start `jkz serve`, or run `jkz health --fix`. Either creates it."
        missing = Probe("database", "warn", f"{place} has not been set up yet.", remedy)
        probe = _migrated(context, f"set up {place}") if context.fix else missing
    elif schema.state == "older":
        probe = _behind(context, schema, place)
    elif not schema.is_supported:
        probe = Probe("database", "fail", why_unsupported(schema), remedy_for(schema, file))
    else:
        probe = Probe("database", "ok", f"{place}, schema {schema.found}.")
    context.schema_is_current = probe.status == "ok"
    yield probe


def _schema(settings: Settings) -> Schema:
    engine = open_for_reading(settings)
    try:
        with engine.connect() as connection:
            return read_schema(connection)
    finally:
        engine.dispose()


def _behind(context: HealthContext, schema: Schema, place: str) -> Probe:
    detail = f"{place} has schema {schema.found}, and this jkz needs {schema.head}."
    # A server on an older schema is older code, which would refuse the new schema when it restarts.
    if _is_running(context):
        remedy = "Restart jkz, which migrates. `jkz service install` restarts the service."
        return Probe("database", "fail", f"{detail} An older jkz is still running on it.", remedy)
    if context.fix:
        return _migrated(context, f"migrated {place} from schema {schema.found} to {schema.head}")
    return Probe("database", "fail", detail, "Start `jkz serve`, or run `jkz health --fix`. Either migrates.")


def _is_running(context: HealthContext) -> bool:
    with suppress(RedisError, SettingsError):
        return any(context.workers.alive().values())
    return False


def _migrated(context: HealthContext, done: str) -> Probe:
    try:
        backup = migrate(context.settings)
    except SettingsError as error:
        return Probe("database", "fail", str(error), "Fix that, and run `jkz health --fix` again.")
    return Probe("database", "ok", f"Fixed: {done}." + (f" The backup is {backup}." if backup else ""))


def check_redis(context: HealthContext) -> Iterator[Probe]:
    private = context.settings.redis_url is None
    try:
        version = str(context.workers.redis.info("server")["redis_version"])
    except RedisError as error:
        if private:
            yield Probe("redis", "fail", "The private Redis does not answer: jkz is not running.", START_IT)
        else:
            remedy = "Check that the server runs, and JKZ_REDIS_URL."
            yield Probe("redis", "fail", f"Cannot reach Redis: {error}", remedy)
        return
    if tuple(map(int, re.findall(r"\d+", version))) < _OLDEST:
        yield Probe("redis", "fail", f"Redis {version} is too old.", "Use Redis 6.2 or Valkey 7.2, or later.")
    else:
        yield Probe("redis", "ok", f"Version {version}, {'private' if private else 'at JKZ_REDIS_URL'}.")


def check_workers(context: HealthContext) -> Iterator[Probe]:
    try:
        workers = context.workers.alive()
    except (RedisError, SettingsError):
        raise SkippedError("Needs Redis.") from None
    for queue, alive in workers.items():
        if alive:
            yield Probe(f"worker {queue}", "ok", "Running.")
        else:
            remedy = f"Start `jkz serve` or `jkz worker {queue}`. If it keeps ending, its log says why."
            yield Probe(f"worker {queue}", "fail", "No sign of life in the last 30 s.", remedy)


def check_work(context: HealthContext) -> Iterator[Probe]:
    with context.engine.connect() as connection:
        names, backlogs = repository_names(connection), load_backlogs(connection).values()
        failed = [f"{each.subject.named(names)}: {each.error}" for each in list_failed(connection)]
        postponed = [f"{subject.named(names)}: {reason}" for subject, reason in list_postponed(connection)]
    waiting, oldest = sum(each.waiting for each in backlogs), max(each.oldest_seconds for each in backlogs)
    if oldest > OVERDUE_SECONDS:
        detail = f"{counted(waiting, 'job')} waiting, the oldest for {oldest / 60:,.0f} minutes."
        yield Probe("work", "fail", detail, MORE_WORKERS)
    if failed:
        detail = f"{counted(len(failed), 'job')} failed:\n" + some_of(failed, "\n")
        yield Probe("work", "warn", detail, "Fix the cause, then run `jkz failed replay`.")
    if postponed:
        detail = "Reading or writing GitHub is put off for:\n" + some_of(postponed, "\n")
        yield Probe("work", "warn", detail, "jkz goes on by itself. If this lasts, see docs/reliability.md.")
    if not (oldest > OVERDUE_SECONDS or failed or postponed):
        yield Probe("work", "ok", "Nothing is overdue or has failed.")


def check_settings(context: HealthContext) -> Iterator[Probe]:
    try:
        settings = load_settings(context.environ)
    except SettingsError as error:
        yield Probe("settings", "fail", str(error), CORRECT_IT)
        return
    unknown = [name for name in sorted(settings.variables) if name not in KNOWN_SETTINGS]
    for name in unknown:
        close = get_close_matches(name, KNOWN_SETTINGS, n=1, cutoff=0.8)
        remedy = f"Rename it, if you meant {close[0]}." if close else "Remove it, or see docs/settings.md."
        yield Probe("settings", "warn", f"{name} is not a setting, so it has no effect.", remedy)
    if not unknown:
        count = counted(len(settings.variables), "setting")
        yield Probe("settings", "ok", f"{count}. JKZ_HOME is {settings.home}.")


def check_notifications(context: HealthContext) -> list[Probe]:
    return setup.check_notifications(context.settings)


def check_traces(context: HealthContext) -> Iterator[Probe]:
    tracing = read_tracing(context.settings)
    named = {"an OTLP collector": tracing.collector, "Langfuse": tracing.langfuse}
    if not (names := [name for name, endpoint in named.items() if endpoint]):
        raise SkippedError("Neither an OTLP endpoint nor LANGFUSE_ENABLED is set.")
    text = "with" if context.settings.trace_content else "without"
    yield Probe("traces", "ok", f"To {' and '.join(names)}, {text} prompts and answers.")
