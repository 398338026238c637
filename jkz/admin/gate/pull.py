"""`jkz gate check --pr`: compares one pull request's check on GitHub with what jkz has stored."""

from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt
from sqlalchemy import Engine

from jkz.admin.project.repository import InstalledRepository
from jkz.core.errors import Probe, UsageError
from jkz.core.text import listing, short
from jkz.db.gate import CheckKey, load_claims
from jkz.db.stored_state import load_stored_state
from jkz.domain.gate.check_run import CheckContent, worst_claim
from jkz.domain.gate.condition import Condition
from jkz.domain.gate.decision import Gate, check_name, decide_gate
from jkz.domain.github import CheckRun, Pull
from jkz.domain.subject import Subject
from jkz.github.client import GitHub, Session
from jkz.github.errors import ObsoleteError, RefusedError
from jkz.reconcile.reading import take_snapshot

_COMMIT = "/repos/{owner}/{name}/commits/{sha}"
_CATCH_UP = (
    "If jkz is at work on it, run this again in a moment. "
    "Otherwise see `jkz health`, then comment `/jkz status` there to have jkz check again."
)


@dataclass(frozen=True)
class PullEvidence:
    pull: Pull
    name: str
    # The App's newest check run with that name on the head commit.
    shown: CheckRun | None
    # The worst check result that any pull request stored for the commit. None if this one stored none.
    recorded: CheckContent | None
    blocking_pulls: frozenset[int]
    gate: Gate
    # Who else reported under that name. None if the statuses could not be read.
    other_apps: tuple[str, ...]
    status_authors: tuple[str, ...] | None


def read_pull(engine: Engine, github: GitHub, repo: InstalledRepository, number: int) -> PullEvidence:
    session, repository = github.repository(repo.repository), repo.repository
    try:
        snapshot = take_snapshot(engine, session, repository, number)
    except ObsoleteError:
        raise UsageError(f"{repo.name} has no pull request {number}.") from None
    if (pull := snapshot.pull) is None:
        raise UsageError(f"{repo.name}#{number} is an issue, not a pull request.")
    name = check_name(snapshot, pull)
    with engine.connect() as connection:
        stored = load_stored_state(connection, Subject(repository.id, number))
        claims = load_claims(connection, CheckKey(repository.id, pull.head, name))
    return PullEvidence(
        pull=pull,
        name=name,
        shown=pull.latest_check_run(name),
        recorded=worst_claim(claims) if (pull.head, name) in stored.claims else None,
        blocking_pulls=stored.blocking_pulls,
        gate=decide_gate(snapshot, pull, stored),
        other_apps=_other_apps(session, repo, pull.head, name),
        status_authors=_status_authors(session, pull.head, name),
    )


def _other_apps(session: Session, repo: InstalledRepository, sha: str, name: str) -> tuple[str, ...]:
    runs = session.pages(_COMMIT + "/check-runs{?check_name}", "check_runs", sha=sha, check_name=name)
    apps = [run["app"] or {} for run in runs]
    return tuple(dict.fromkeys(app.get("slug", "unknown") for app in apps if app.get("id") != repo.app_id))


def _status_authors(session: Session, sha: str, name: str) -> tuple[str, ...] | None:
    """Return who posted a commit status with the check's name. jkz itself never posts statuses."""
    try:
        statuses = list(session.pages(_COMMIT + "/statuses", sha=sha))
    except (ObsoleteError, RefusedError):
        return None
    authors = [status["creator"] or {} for status in statuses if status["context"].lower() == name]
    return tuple(dict.fromkeys(author.get("login", "ghost") for author in authors))


def judge_pull(evidence: PullEvidence) -> Iterator[Probe]:
    if evidence.pull.state != "OPEN":
        detail = f"It is {evidence.pull.state.lower()}. `jkz gate log` has its history."
        yield Probe("check", "skipped", detail)
        return
    yield _check(evidence)
    if override := evidence.gate.override:
        detail = f"{override.login} opened the gate, whatever its conditions."
        yield Probe("override", "warn", detail, "`jkz gate log` has the reason. A new commit ends it.")
    yield from map(_condition, evidence.gate.conditions)
    if evidence.blocking_pulls:
        blocking_pulls = listing(f"#{number}" for number in sorted(evidence.blocking_pulls))
        detail = f"The gate of {blocking_pulls}, with the same head commit, is closed."
        yield Probe("shared commit", "warn", detail, "Get each through its gate, or close it.")
    yield _same_name_reports(evidence)


def _same_name_reports(evidence: PullEvidence) -> Probe:
    found = [f"a check by the App {slug}" for slug in evidence.other_apps]
    found += [f"a commit status by {login}" for login in evidence.status_authors or ()]
    if found:
        remedy = "Find out why. It cannot pass a rule that names this App, but it can mislead a reader."
        return Probe("namesakes", "warn", f"Also named {evidence.name}: {listing(found)}.", remedy)
    if evidence.status_authors is None:
        return Probe("namesakes", "skipped", "No other App's check has its name. Statuses could not be read.")
    return Probe("namesakes", "ok", f"Nobody else reported as {evidence.name}.")


def _check(evidence: PullEvidence) -> Probe:
    shown, recorded, head = evidence.shown, evidence.recorded, short(evidence.pull.head)
    if shown is None:
        return Probe("check", "fail", f"{head} has no {evidence.name} from this App.", _CATCH_UP)
    seen = f"GitHub shows {evidence.name} on {head} as {_state(shown.conclusion)}"
    if recorded is None or recorded.conclusion != shown.conclusion:
        record = f"jkz's record is {_state(recorded.conclusion)}" if recorded else "jkz has no record of it"
        return Probe("check", "fail", f"{seen}, but {record}.", _CATCH_UP)
    if shown.conclusion == "success" and not evidence.gate.open:
        return Probe("check", "fail", f"{seen}, but its conditions no longer hold.", _CATCH_UP)
    return Probe("check", "ok", f"{seen}, as jkz recorded it.")


def _state(conclusion: str | None) -> str:
    return conclusion or "in progress"


def _condition(condition: Condition) -> Probe:
    """Never a failure, since a gate that is closed for a reason is working correctly."""
    state = {True: "Met", False: "Not met", None: "Not checked yet"}[condition.met]
    detail = f"{state}: {condition.name}. {_plain(condition.detail)}".rstrip()
    if condition.obstacle:
        return Probe("condition", "warn", detail, _plain(condition.obstacle.next_step))
    return Probe("condition", "ok" if condition.met else "skipped", detail)


def _plain(markdown: str) -> str:
    tokens = MarkdownIt().parseInline(markdown)[0].children or []
    return "".join(f"`{t.content}`" if t.type == "code_inline" else t.content for t in tokens)
