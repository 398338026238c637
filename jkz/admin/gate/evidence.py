"""Collects the facts that the gate's layers are judged by."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, NoReturn

from sqlalchemy import Engine

from jkz.admin.passphrase import has_passphrase
from jkz.admin.project.repository import InstalledRepository, UnreachableError, find_installed
from jkz.admin.project.ruleset import read_protections, read_rulesets
from jkz.admin.project.starter import config_files, misnamed_files
from jkz.db.repositories import find_project
from jkz.domain.config import GateConfig
from jkz.domain.shared_config import ConfigSources
from jkz.github.allowed_writes import ForbiddenWriteError
from jkz.github.branches import Protection, read_activity
from jkz.github.client import GitHub, Scope
from jkz.github.credentials import Credentials
from jkz.github.errors import ObsoleteError, RefusedError
from jkz.reconcile.configuration import fresh_sources, usable_config

_MERGES = re.compile(
    r"\b(mergePullRequest|mergeBranch|enablePullRequestAutoMerge|enqueuePullRequest"
    r"|updatePullRequestBranch|(?:create|update|delete)Refs?)\b"
)
_COMMITS = re.compile(r"\bcreateCommitOnBranch\b")
# The client's write guard recognises the target branch by this variable's name.
_GUARDED = re.compile(r"\bbranchName:\s*\$ownBranch\b")
# One update that deletes a branch, which the guard recognises in the same way.
_GUARDED_DELETION = re.compile(
    r"\bupdateRefs\(input: \{\s*repositoryId: \$\w+\s*"
    r'refUpdates: \[\{name: \$ownRef, beforeOid: \$\w+, afterOid: "0{40}"\}\]\s*\}\)'
)


@dataclass(frozen=True)
class GuardResults:
    # For each forbidden write that was tried, whether the client refused it.
    refused: dict[str, bool]
    # For each GraphQL document, whether it can merge or write to a branch unguarded.
    unsafe: dict[str, bool]


class _GuardPassedError(Exception):
    pass


class _OfflineClient(GitHub):
    def send(self, scope: Scope | None, method: str, url: str, body: object) -> NoReturn:
        raise _GuardPassedError


def try_guard(credentials: Credentials, repo: InstalledRepository) -> GuardResults:
    session = _OfflineClient(credentials).repository(repo.repository)
    root, default = "/repos/{owner}/{name}", repo.default_branch
    attempts: dict[str, Callable[[], object]] = {
        "merge a pull request": lambda: session.call("PUT", root + "/pulls/{number}/merge", {}, number=1),
        "merge a branch": lambda: session.call("POST", root + "/merges", {"base": default}),
        "move a branch": lambda: session.call("PATCH", root + "/git/refs/{ref}", {}, ref=f"heads/{default}"),
        "write a file": lambda: session.call("PUT", root + "/contents/README.md", {}),
        f"commit to {default}": lambda: session.graphql("starter", ownBranch=default, defaultBranch=default),
        f"delete {default}": lambda: session.graphql(
            "delete_branch", ownRef=f"refs/heads/{default}", defaultBranch=default
        ),
    }
    queries = sorted((files("jkz.github") / "queries").iterdir(), key=lambda file: file.name)
    return GuardResults(
        {name: _is_refused(attempt) for name, attempt in attempts.items()},
        {file.name: is_unsafe(file.read_text("utf-8")) for file in queries if file.name.endswith(".graphql")},
    )


def is_unsafe(document: str) -> bool:
    document = _GUARDED_DELETION.sub("", document)
    return bool(_MERGES.search(document)) or len(_COMMITS.findall(document)) > len(_GUARDED.findall(document))


def _is_refused(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except (ForbiddenWriteError, _GuardPassedError) as error:
        return isinstance(error, ForbiddenWriteError)
    return False


@dataclass(frozen=True)
class Server:
    public_url: str | None
    # The queues that no worker serves, or None where Redis does not answer.
    unserved: tuple[str, ...] | None


@dataclass(frozen=True)
class Evidence:
    repo: InstalledRepository
    server: Server
    removed: bool
    passphrase: bool
    config_files: tuple[str, ...]
    misnamed: tuple[str, ...]
    sources: ConfigSources
    # From the last valid configuration, if the file is broken.
    gate: GateConfig
    # By branch: the default one, and those that `gate.branches` names.
    protections: Mapping[str, Protection]
    rulesets: Mapping[int, Any]
    guard: GuardResults
    # Why the repository's activity, which reveals bypasses, could not be read.
    activity_error: str | None = None
    # Whether the owner's file is in a repository that the App is not installed on, so no webhook tells of it.
    shared_lacks_app: bool = False


def read_evidence(engine: Engine, github: GitHub, repo: InstalledRepository, server: Server) -> Evidence:
    session = github.repository(repo.repository)
    sources = fresh_sources(engine, session, repo.repository)
    in_force = usable_config(engine, repo.repository, sources)
    with engine.connect() as connection:
        project = find_project(connection, repo.repository.id)
    protections = read_protections(session, in_force.gate, repo.default_branch)
    activity_error = None
    try:
        read_activity(session, None)
    except (ObsoleteError, RefusedError) as error:
        activity_error = str(error)
    return Evidence(
        activity_error=activity_error,
        shared_lacks_app=sources.shared.state == "valid" and not _is_installed(github, sources.shared_name),
        repo=repo,
        server=server,
        removed=bool(project and project.removed),
        passphrase=has_passphrase(engine),
        config_files=tuple(config_files(session)),
        misnamed=tuple(misnamed_files(session)),
        sources=sources,
        gate=in_force.gate,
        protections=protections,
        rulesets=read_rulesets(session, protections),
        guard=try_guard(github.credentials, repo),
    )


def _is_installed(github: GitHub, full_name: str) -> bool:
    try:
        find_installed(github, full_name)
    except UnreachableError:
        return False
    return True
