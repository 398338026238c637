"""Looks that make up for missed webhooks: at the installations, and at their open pull requests."""

import structlog

from jkz.config import Config
from jkz.github.client import GitHub, Repository, Scope
from jkz.github.configs import read_config
from jkz.github.errors import ObsoleteError, RefusedError
from jkz.reconcile.apply.desk import Woken
from jkz.store.configs import save_good_config
from jkz.store.leases import Lease
from jkz.store.listings import mark_changed
from jkz.store.repositories import save_repository
from jkz.store.subjects import Subject, mark

log = structlog.get_logger()


def look_at_installations(github: GitHub, lease: Lease, woken: Woken) -> None:
    for installation in github.session(None).pages("/app/installations"):
        if installation.get("suspended_at"):
            continue
        session = github.session(Scope(installation["id"], read_only="metadata"))
        try:
            listed = list(session.pages("/installation/repositories", key="repositories"))
        except (ObsoleteError, RefusedError) as error:
            log.warning("installation skipped", installation=installation["id"], reason=str(error))
            continue
        for found in listed:
            if not found.get("archived"):
                with lease.transaction() as connection:
                    save_repository(
                        connection, Repository(found["id"], installation["id"], found["full_name"])
                    )
                    mark(connection, Subject(found["id"]))
                woken.subjects.append(Subject(found["id"]))


def look_at_repository(github: GitHub, repository: Repository, lease: Lease, woken: Woken) -> None:
    session = github.repository(repository)
    pulls = session.pages("/repos/{owner}/{name}/pulls{?state}", state="open")
    listed = {
        pull["number"]: f"{pull['updated_at']} {pull['head']['sha']} {pull['base']['ref']}" for pull in pulls
    }
    with lease.transaction() as connection:
        woken.subjects += mark_changed(connection, repository.id, listed)
    if isinstance(config := read_config(session), Config):
        with lease.transaction() as connection:
            save_good_config(connection, repository.id, config)
