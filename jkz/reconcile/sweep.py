"""Looks that make up for missed webhooks: at the installations, and at their open pull requests."""

import structlog

from jkz.config import Config
from jkz.github.client import GitHub, Repository, Scope
from jkz.github.configs import read_config
from jkz.github.errors import ObsoleteError, RefusedError
from jkz.reconcile.apply.desk import Desk, Woken
from jkz.store.configs import save_good_config
from jkz.store.leases import Lease
from jkz.store.listings import mark_changed
from jkz.store.repositories import Absence, list_projects, save_absence, save_repository
from jkz.store.subjects import Subject, poll

log = structlog.get_logger()


def look_at_installations(github: GitHub, lease: Lease, woken: Woken) -> None:
    # Before the lists, so that a repository that arrives meanwhile is not taken for gone.
    with lease.engine.connect() as connection:
        known = list_projects(connection)
    absences: dict[int, Absence] = {project.repository.id: "uninstalled" for project in known}
    present: list[Repository] = []
    for installation in github.session(None).pages("/app/installations"):
        its = [each.repository.id for each in known if each.repository.installation_id == installation["id"]]
        if installation.get("suspended_at"):
            absences |= dict.fromkeys(its, "suspended")
            continue
        session = github.session(Scope(installation["id"], read_only="metadata"))
        try:
            listed = list(session.pages("/installation/repositories", key="repositories"))
        except (ObsoleteError, RefusedError) as error:
            log.warning("installation skipped", installation=installation["id"], reason=str(error))
            absences = {id_: absence for id_, absence in absences.items() if id_ not in its}
            continue
        absences |= {found["id"]: "archived" for found in listed if found.get("archived")}
        present += [
            Repository(found["id"], installation["id"], found["full_name"])
            for found in listed
            if not found.get("archived")
        ]

    for repository in present:
        absences.pop(repository.id, None)
        whole = [Subject(repository.id), Subject(repository.id, topic="branches")]
        with lease.transaction() as connection:
            woken.subjects += [*save_repository(connection, repository), *whole]
            for subject in whole:
                poll(connection, subject)
    for project in known:
        if (absence := absences.get(project.repository.id)) and absence != project.absence:
            log.warning(f"repository {absence}", repository=project.repository.full_name)
            with lease.transaction() as connection:
                woken.subjects += save_absence(connection, project.repository.id, absence)


def look_at_repository(desk: Desk) -> None:
    pulls = desk.session.pages("/repos/{owner}/{name}/pulls{?state}", state="open")
    listed = {
        pull["number"]: f"{pull['updated_at']} {pull['head']['sha']} {pull['base']['ref']}" for pull in pulls
    }
    # For a label whose webhook was lost.
    ready = desk.session.pages("/repos/{owner}/{name}/issues{?labels}", labels="jkz:ready")
    labelled = [issue["number"] for issue in ready]
    with desk.lease.transaction() as connection:
        mark_changed(connection, desk.repository.id, listed, labelled)
    desk.woken.subjects.append(desk.subject)
    if isinstance(config := read_config(desk.session), Config):
        with desk.lease.transaction() as connection:
            save_good_config(connection, desk.repository.id, config)
