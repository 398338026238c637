"""Finds the changes on GitHub whose webhooks were missed, and offboards repositories that jkz has left."""

from typing import Any

import structlog

from jkz.db import repositories
from jkz.db.leases import Lease
from jkz.db.subjects import poll
from jkz.domain.github import Repository
from jkz.domain.reconcile.effects import Effect, ReleaseCheck, ReplaceJob, SaveRequests
from jkz.domain.reconcile.gate import final_notice
from jkz.domain.subject import Subject
from jkz.github.app import UNKNOWN_APP, is_unknown_app
from jkz.github.client import GitHub, Scope, timestamp
from jkz.github.errors import GitHubError, RateLimitError, RefusedError, RetryError
from jkz.reconcile.apply.dispatch import Applier
from jkz.reconcile.configuration import refresh_shared, store_config
from jkz.reconcile.context import ReconcileContext, Woken
from jkz.reconcile.issue_triage import sweep_issues

# One second, plus a margin for a clock that is slightly off.
_RECENT_SECONDS = 3
log = structlog.get_logger()
_REMOVED = (
    "Its operator ran `jkz project remove`. While a rule requires this check, nothing can be merged: "
    "delete the rule, or run `jkz project add`."
)


def reconcile_installations(github: GitHub, lease: Lease, woken: Woken) -> None:
    # Read this before asking GitHub, so that a repository added meanwhile is not mistaken for uninstalled.
    with lease.engine.connect() as connection:
        known = repositories.list_projects(connection)
    absences: dict[int, repositories.Absence] = {project.repository.id: "uninstalled" for project in known}
    present: list[Repository] = []
    # GitHub gives a time for an installation, but not for a repository that is added to it later.
    new_since: dict[int, float | None] = {}
    outage: RetryError | None = None
    for installation in _list_installations(github):
        its = [each.repository.id for each in known if each.repository.installation_id == installation["id"]]
        if installation.get("suspended_at"):
            absences |= dict.fromkeys(its, "suspended")
            continue
        session = github.session(Scope(installation["id"], read_only="metadata"))
        try:
            listed = list(session.pages("/installation/repositories", key="repositories"))
        except GitHubError as error:
            log.warning("installation skipped", installation=installation["id"], reason=str(error))
            absences = {id_: absence for id_, absence in absences.items() if id_ not in its}
            # Do not wait for one installation's rate limit, which would stop the sweep of all the others.
            if isinstance(error, RetryError) and not isinstance(error, RateLimitError):
                outage = error
            continue
        absences |= {found["id"]: "archived" for found in listed if found.get("archived")}
        active = [found for found in listed if not found.get("archived")]
        present += [Repository(found["id"], installation["id"], found["full_name"]) for found in active]
        if not its:
            new_since[installation["id"]] = _date_first_repositories(lease, installation, is_empty=not active)

    for repository in present:
        absences.pop(repository.id, None)
        whole = [Subject(repository.id), Subject(repository.id, topic="branches")]
        with lease.transaction() as connection:
            since = new_since.get(repository.installation_id)
            woken.subjects += [*repositories.save_repository(connection, repository, since), *whole]
            for subject in whole:
                poll(connection, subject)
    for project in known:
        if (absence := absences.get(project.repository.id)) and absence != project.absence:
            log.warning(f"repository {absence}", repository=project.repository.full_name)
            with lease.transaction() as connection:
                woken.subjects += repositories.save_absence(connection, project.repository.id, absence)
    # This finds a change to a shared configuration that sent no webhook, or whose webhook was lost.
    for repository in {each.installation_id: each for each in present}.values():
        try:
            refresh_shared(lease.engine, github.repository(repository), woken.subjects)
        except RetryError as error:
            log.warning(
                "shared configuration skipped", installation=repository.installation_id, reason=str(error)
            )
            outage = outage if isinstance(error, RateLimitError) else error
    if outage:
        raise outage


def _date_first_repositories(lease: Lease, installation: dict[str, Any], *, is_empty: bool) -> float | None:
    """Return the installation's time, or None if jkz has seen it empty: its repositories came later."""
    with lease.transaction() as connection:
        if is_empty:
            repositories.note_empty_installation(connection, installation["id"])
        was_empty = repositories.was_ever_empty(connection, installation["id"])
    return None if was_empty else timestamp(installation["updated_at"])


def _list_installations(github: GitHub) -> list[dict[str, Any]]:
    try:
        return list(github.session(None).pages("/app/installations"))
    except GitHubError as error:
        if is_unknown_app(error):
            # A 404 would otherwise pass for a subject that is gone, which is no failure.
            raise RefusedError(UNKNOWN_APP, error.status) from None
        raise


def pull_fingerprint(pull: dict[str, Any], now: float) -> str:
    """Return a string that changes when the pull request does.

    GitHub's times are whole seconds, so a recent time is flagged: another change may follow in that second.
    """
    recent = " recent" if timestamp(pull["updated_at"]) > now - _RECENT_SECONDS else ""
    # GitHub sends no webhook when a pull request leaves its stack.
    stacked = f" into {pull['stack']['base']['ref']}" if pull.get("stack") else ""
    return f"{pull['updated_at']} {pull['head']['sha']} {pull['base']['ref']}{stacked}{recent}"


def reconcile_repository(context: ReconcileContext) -> None:
    pulls = context.session.pages("/repos/{owner}/{name}/pulls{?state}", state="open")
    listed = {pull["number"]: pull_fingerprint(pull, context.read_at) for pull in pulls}
    # This finds a `jkz:ready` label whose webhook was lost.
    ready = context.session.pages("/repos/{owner}/{name}/issues{?labels}", labels="jkz:ready")
    labelled = [issue["number"] for issue in ready]
    with context.lease.transaction() as connection:
        repositories.mark_changed(connection, context.repository.id, listed, labelled)
    context.woken.subjects.append(context.subject)
    store_config(context)
    sweep_issues(context)


def offboard_repository(context: ReconcileContext, project: repositories.Project) -> None:
    stored = context.stored()
    effects: list[Effect] = [ReplaceJob(each.id, None) for each in stored.jobs if each.state == "running"]
    if project.absence is None:
        # Withdraw green now, since jkz will no longer react when an approval is withdrawn.
        title = "jkz no longer works on this repository"
        content = final_notice(title, _REMOVED, context.repository_url, context.subject.number or 0)
        effects.append(SaveRequests(()))
        effects += [ReleaseCheck(sha, name, content, always=True) for sha, name in stored.claims]
    applier = Applier(context)
    applier.apply(stored, effects)
    applier.raise_failure()
