"""Adds, updates and removes a repository. Each operation is idempotent."""

from collections.abc import Callable
from functools import cache

from sqlalchemy import Engine

from jkz.admin.project import ruleset
from jkz.admin.project.labels import ensure_labels
from jkz.admin.project.repository import InstalledRepository, UnreachableError, find_installed
from jkz.admin.project.starter import offer_starter
from jkz.admin.project.steps import Step, Steps
from jkz.core.errors import Probe, SettingsError
from jkz.db import repositories
from jkz.db.subjects import mark
from jkz.domain.gate.check_run import GATE_CHECK
from jkz.domain.subject import Subject
from jkz.github.branches import lacks_rulesets
from jkz.github.client import GitHub
from jkz.github.errors import GitHubError
from jkz.reconcile.configuration import fresh_sources, usable_config


def steps_to_add(engine: Engine, github: GitHub, repo: InstalledRepository) -> Steps:
    session = github.repository(repo.repository)
    sources = cache(lambda: fresh_sources(engine, session, repo.repository))
    # The ruleset comes last, since a broad branch pattern could block the commit to the starter's branch.
    return {
        "repository": lambda: _enable(engine, repo),
        "labels": lambda: ensure_labels(session, repo, restyle=False),
        "configuration": lambda: offer_starter(session, repo, sources()),
        "ruleset": lambda: ruleset.ensure_ruleset(session, repo, sources()),
    }


def steps_to_update(engine: Engine, github: GitHub, repo: InstalledRepository) -> Steps:
    with engine.connect() as connection:
        known = repositories.find_project(connection, repo.repository.id)
    if known and known.removed:
        remedy = f"Run `jkz project add {repo.name}` to take it on again."
        probe = Probe("repository", "fail", f"{repo.name} was removed from jkz.", remedy)
        return {"repository": lambda: Step(probe)}
    session = github.repository(repo.repository)
    return {
        "repository": lambda: _enable(engine, repo),
        "labels": lambda: ensure_labels(session, repo, restyle=True),
        "ruleset": lambda: ruleset.ensure_ruleset(
            session, repo, fresh_sources(engine, session, repo.repository)
        ),
    }


def remove_project(engine: Engine, connect: Callable[[], GitHub], full_name: str) -> list[Step]:
    """Stop working on a repository. This must succeed even if the App and its credentials are gone."""
    try:
        github = connect()
        repo = find_installed(github, full_name)
    except (UnreachableError, SettingsError, GitHubError) as error:
        with engine.connect() as connection:
            known = repositories.project_named(connection, full_name)
        if known is None:
            detail = f"jkz has no record of {full_name}. {error}"
            return [Step(Probe("repository", "fail", detail, "Check the name."))]
        return [_disable(engine, known), _unknown_rules(str(error), "the repository's Settings")]
    with engine.begin() as connection:
        # Store it as removed, or the server would add it when it next lists the installation.
        if (known := repositories.find_project(connection, repo.repository.id)) is None:
            repositories.save_repository(connection, repo.repository)
    retired = _disable(engine, repositories.Project(repo.repository, removed=bool(known and known.removed)))
    try:
        return [retired, _remaining_rules(engine, github, repo)]
    except GitHubError as error:
        return [retired, _unknown_rules(str(error), f"{repo.url}/settings")]


def _enable(engine: Engine, repo: InstalledRepository) -> Step:
    repository = repo.repository
    with engine.begin() as connection:
        known = repositories.find_project(connection, repository.id)
        changed = known is None or known != repositories.Project(repository, installed_at=known.installed_at)
        repositories.save_repository(connection, repository)
        repositories.set_removed(connection, repository.id, False)
        mark(connection, Subject(repository.id))
        mark(connection, Subject(repository.id, topic="branches"))
    return Step(Probe("repository", "ok", f"jkz works on {repo.name}."), changed)


def _disable(engine: Engine, project: repositories.Project) -> Step:
    name = project.repository.full_name
    if project.removed:
        return Step(Probe("repository", "ok", f"{name} was removed already."))
    with engine.begin() as connection:
        repositories.set_removed(connection, project.repository.id, True)
    detail = f"jkz no longer works on {name}. Its history, labels and rules are kept."
    return Step(Probe("repository", "ok", detail), changed=True)


def _remaining_rules(engine: Engine, github: GitHub, repo: InstalledRepository) -> Step:
    session = github.repository(repo.repository)
    config = usable_config(engine, repo.repository, fresh_sources(engine, session, repo.repository))
    protections = ruleset.read_protections(session, config.gate, repo.default_branch)
    if left := ruleset.blocking_rules(repo, protections, ruleset.read_rulesets(session, protections)):
        rules, remedy = left
        detail = f"Merging is blocked from now on: {GATE_CHECK} is still required by {rules}."
        return Step(Probe("ruleset", "warn", detail, remedy))
    if (refusal := protections[repo.default_branch].refusal) and not lacks_rulesets(refusal):
        return _unknown_rules(refusal, f"{repo.url}/settings")
    return Step(Probe("ruleset", "ok", f"No rule requires {GATE_CHECK} on a gated branch."))


def _unknown_rules(reason: str, settings: str) -> Step:
    detail = f"If a rule still requires {GATE_CHECK}, it blocks merging. jkz could not check: {reason}"
    remedy = (
        f'In {settings}, delete the ruleset "{ruleset.RULESET_NAME}" under Rules, '
        "and take the check out of any other rule there or under Branches."
    )
    return Step(Probe("ruleset", "warn", detail, remedy))
