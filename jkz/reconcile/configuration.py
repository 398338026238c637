"""Joins a repository's configuration with its owner's, which is stored to save each review a call."""

from sqlalchemy import Engine

from jkz.db import shared_configs
from jkz.db.repositories import last_good_config, save_good_config
from jkz.domain.config import Config
from jkz.domain.github import Repository
from jkz.domain.shared_config import ConfigSources, SharedConfig, is_shared_repository
from jkz.domain.subject import Subject
from jkz.github.client import Session
from jkz.github.config import read_own_config, read_shared_config
from jkz.github.errors import RefusedError
from jkz.reconcile.context import ReconcileContext

_GONE = "It was there before. The repository was renamed, transferred or deleted, or the App has lost access."


def refresh_shared(engine: Engine, session: Session, woken: list[Subject]) -> SharedConfig:
    """Read the shared file of the session's owner. `woken` gains the subjects that a change makes due."""
    owner = session.variables["owner"].lower()
    with engine.connect() as connection:
        pushed_at = shared_configs.last_shared_push(connection, owner)
    refusal = ""
    try:
        found = read_shared_config(session)
    except RefusedError as error:
        found, refusal = None, str(error)
    with engine.begin() as connection:
        if found is None:
            read_in = shared_configs.last_shared(connection, owner).repository_id
            if read_in and shared_configs.is_shared_deleted(connection, read_in):
                read_in = None
            found = SharedConfig()
            if read_in or refusal:
                found = SharedConfig(state="unreadable", fault=refusal or _GONE, repository_id=read_in)
        woken += shared_configs.save_shared(connection, owner, found, pushed_at)
    return found


def _owners_shared(engine: Engine, session: Session, woken: list[Subject]) -> SharedConfig:
    """GitHub is asked only if the stored answer is in doubt."""
    with engine.connect() as connection:
        stored = shared_configs.current_shared(connection, session.variables["owner"].lower())
    return stored if stored and stored.state != "unreadable" else refresh_shared(engine, session, woken)


def shared_for(engine: Engine, session: Session, repository: Repository) -> SharedConfig:
    # In `.github` the file is the repository's own. So a pull request can fix it, and a bypass cannot change
    # the rules that it is judged by.
    if is_shared_repository(repository.full_name):
        return SharedConfig()
    # The sweeper enqueues whatever a change makes due.
    return _owners_shared(engine, session, [])


def read_sources(
    engine: Engine, session: Session, repository: Repository, commit: str = "HEAD"
) -> ConfigSources:
    own, private = read_own_config(session, commit)
    return ConfigSources(repository.full_name, own, shared_for(engine, session, repository), private)


def fresh_sources(engine: Engine, session: Session, repository: Repository) -> ConfigSources:
    """Read both files now. A shell command cannot count on a server to have kept the shared one current."""
    own, private = read_own_config(session)
    is_own = is_shared_repository(repository.full_name)
    shared = SharedConfig() if is_own else refresh_shared(engine, session, [])
    return ConfigSources(repository.full_name, own, shared, private)


def fallback_config(engine: Engine, repository: Repository, sources: ConfigSources) -> Config:
    """Return what stands in for a broken configuration: the last valid one, or else the valid file."""
    with engine.connect() as connection:
        last_good = last_good_config(connection, repository.id)
    if last_good != Config():
        return last_good
    return sources.own if isinstance(sources.own, Config) else sources.joined_with(Config())


def usable_config(engine: Engine, repository: Repository, sources: ConfigSources) -> Config:
    config = sources.config
    return config if isinstance(config, Config) else fallback_config(engine, repository, sources)


def store_config(context: ReconcileContext) -> None:
    """Store the repository's configuration if it is valid, and its owner's if that may have changed."""
    engine, repository = context.lease.engine, context.repository
    if is_shared_repository(repository.full_name):
        _owners_shared(engine, context.session, context.woken.subjects)
    if isinstance(config := read_sources(engine, context.session, repository).config, Config):
        with context.lease.transaction() as connection:
            save_good_config(connection, repository.id, config)
