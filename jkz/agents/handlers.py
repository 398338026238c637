"""The handler for each kind of job. It fetches the code, runs the job's steps and stores the result."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

import structlog
from sqlalchemy import Engine

from jkz.agents.change.checkpoint import BuildContext
from jkz.agents.git_tokens import fetch_tokens, push_tokens
from jkz.agents.lessons import RecalledLessons, load_lessons, mark_shown_lessons
from jkz.agents.memory_guard import admitted
from jkz.agents.prove.runner import SandboxConfig
from jkz.agents.recording import SharedRecorder, StoredJournal
from jkz.agents.steps.answer import run_answer
from jkz.agents.steps.change import run_change
from jkz.agents.steps.classify import classify_threads, run_triage, size_issue
from jkz.agents.steps.issue_triage import triage_issue
from jkz.agents.steps.plan import run_plan
from jkz.agents.steps.review import run_review
from jkz.agents.toolchains.provider import start_preparing
from jkz.core.cores import waiting
from jkz.core.digests import digest_of
from jkz.core.settings import Settings
from jkz.core.validation import Strict
from jkz.db import jobs
from jkz.db.calls import Account
from jkz.db.leases import Lease
from jkz.db.repositories import find_project
from jkz.db.runs import find_run
from jkz.db.stored_state import save_write
from jkz.db.subjects import mark
from jkz.domain.change import Role
from jkz.domain.github import Repository
from jkz.domain.jobs import (
    OUTSIDE_RUNS,
    AnswerInput,
    IssueTriageInput,
    JobInput,
    JobKind,
    ReviewInput,
    ThreadsInput,
    WorkInput,
)
from jkz.domain.markers import prepared_marker
from jkz.domain.review.checks import masked_checkout
from jkz.domain.stored_state import Write
from jkz.domain.subject import Subject
from jkz.git.masked import MaskedCheckout
from jkz.git.mirror import fetch_checkout
from jkz.git.worktree import worktree_for
from jkz.github.ci_logs import with_logs
from jkz.github.client import GitHub
from jkz.github.commits import create_signed_commit, noreply_address
from jkz.github.issues import list_candidates, list_labels
from jkz.llm.ask import Agents

_Input = TypeVar("_Input", bound=JobInput)

log = structlog.get_logger()


@dataclass(frozen=True)
class JobContext:
    """The services and data that a handler uses during one attempt."""

    github: GitHub
    settings: Settings
    lease: Lease
    attempt: jobs.Attempt
    repository: Repository
    agents: Agents
    # Closed when the attempt ends.
    stack: ExitStack

    @property
    def clone_url(self) -> str:
        return f"{self.github.credentials.web_url}/{self.repository.full_name}.git"

    @property
    def worktree(self) -> Path:
        return worktree_for(self.settings.home, self.attempt.subject.key, self.attempt.request.id)

    def fetch(self, inputs: _Input) -> tuple[_Input, MaskedCheckout, Agents]:
        """Fetch the code. Return the masked input, the checkout, and agents whose cache is tied to it."""
        job, repository, heartbeat = self.attempt.request, self.repository, self.agents.journal.heartbeat
        fetched = fetch_checkout(
            self.settings.home / "mirrors" / f"{repository.id}.git",
            self.clone_url,
            fetch_tokens(self.github, repository, heartbeat),
            job.base_sha,
            job.head,
            *filter(None, [inputs.default_sha]),
            stall_seconds=self.settings.stall_seconds,
            heartbeat=heartbeat,
            before_reading=lambda: self.stack.enter_context(admitted(heartbeat)),
        )
        checkout = masked_checkout(fetched, inputs.history.leaked_in)
        scope = (str(repository.id), checkout.base, checkout.head, job.cache_salt)
        agents = replace(self.agents, scope=scope)
        # Mask the inputs now that the change's secrets are known, since its description may repeat them.
        inputs = inputs.masked(checkout.mask)
        with self.lease.transaction() as connection:
            jobs.save_inputs(connection, job.id, inputs)
        if isinstance(inputs, WorkInput):
            agents = replace(
                agents, memory=load_lessons(self.lease.engine, self.attempt.subject, inputs, checkout)
            )
        return inputs, checkout, agents

    def finish(self, record: Strict) -> None:
        with self.lease.transaction() as connection:
            jobs.finish_job(connection, self.attempt, record)


@dataclass(frozen=True)
class Handler(Generic[_Input]):
    run: Callable[[JobContext, _Input], None]
    # The phase and the round that its model calls are billed to.
    phase: str
    round_number: Callable[[_Input], int | None] = lambda _: None


def run_job(
    github: GitHub, settings: Settings, lease: Lease, attempt: jobs.Attempt, check: Callable[[], None]
) -> None:
    """`check` is called with every heartbeat, and may raise to end the job."""
    job, subject = attempt.request, attempt.subject
    handler = HANDLERS[job.kind]
    with lease.engine.connect() as connection:
        project, run = find_project(connection, subject.repository_id), find_run(connection, subject)
    assert project, "a subject's repository is stored before the subject"
    journal = StoredJournal(lease, check)
    if run and run.phase != "ended" and job.kind not in OUTSIDE_RUNS:
        journal = replace(journal, run_id=run.id, issue=replace(subject, number=run.issue))
    account = Account(subject, job.id, handler.phase, handler.round_number(job.inputs))
    agents = Agents(
        settings,
        journal,
        SharedRecorder(lease.engine, settings, job.inputs.config.budget, account),
        scope=(str(project.repository.id), job.cache_salt),
        # The cache salt keeps a requested review from resuming a vendor CLI's earlier session.
        session=digest_of(github.credentials.api_url, subject.key, job.base_ref, job.cache_salt),
        language=job.inputs.config.review.language,
    )
    with ExitStack() as stack:
        context = JobContext(github, settings, lease, attempt, project.repository, agents, stack)
        handler.run(context, job.inputs)


def _review(context: JobContext, inputs: ReviewInput) -> None:
    lease, attempt = context.lease, context.attempt
    inputs, checkout, agents = context.fetch(inputs)
    review = run_review(inputs, checkout, agents, _prepare_proof(context, inputs, checkout))
    # Stored now, so that the findings survive a failed triage.
    with lease.transaction() as connection:
        jobs.save_review(connection, lease.name, review)
    purpose = f"{inputs.title}\n\n{inputs.body}"
    triage = run_triage(review, agents, purpose, checkout.mask, inputs.history.decisions)
    with lease.transaction() as connection:
        jobs.finish_round(connection, attempt, triage)
    log.info("round finished", round=lease.name, subject=attempt.subject.key, verdict=review.verdict)
    if isinstance(agents.memory, RecalledLessons):
        mark_shown_lessons(lease.engine, agents.memory)


def _prepare_proof(
    context: JobContext, inputs: ReviewInput, checkout: MaskedCheckout
) -> SandboxConfig | None:
    """Start on the toolchain now, so that it may be ready by the time there are findings."""
    config, name, settings = inputs.config, context.repository.full_name, context.settings
    if not (settings.prove and config.review.prove):
        return None
    if inputs.may_run and config.review.agents:
        default = inputs.default_sha or checkout.base
        start_preparing(name, checkout.unmasked, default, settings, command=config.test_command or None)
    attempt = context.attempt
    on_prepared = partial(_note_prepared, context.lease.engine, attempt.subject, attempt.request.id)
    return SandboxConfig(name, context.worktree, may_run=inputs.may_run, on_prepared=on_prepared)


def _note_prepared(engine: Engine, subject: Subject, round_id: str) -> None:
    """The round may be long over. The reconciler decides whether its findings still need their tests."""
    with engine.begin() as connection:
        save_write(connection, subject, prepared_marker(round_id), Write.note(time.time()))
        mark(connection, subject)


def _classify_threads(context: JobContext, inputs: ThreadsInput) -> None:
    context.finish(classify_threads(*context.fetch(inputs)))


def _answer(context: JobContext, inputs: AnswerInput) -> None:
    context.finish(run_answer(*context.fetch(inputs)))


def _triage_issue(context: JobContext, inputs: IssueTriageInput) -> None:
    session = context.github.repository(context.repository)
    with waiting():
        others, labels = list_candidates(session), list_labels(session)
    context.finish(triage_issue(*context.fetch(inputs), others, labels))


def _size(context: JobContext, inputs: JobInput) -> None:
    context.finish(size_issue(inputs, context.agents))


def _plan(context: JobContext, inputs: WorkInput) -> None:
    context.finish(run_plan(*context.fetch(inputs)))


def _change(role: Role, context: JobContext, inputs: WorkInput) -> None:
    inputs, checkout, agents = context.fetch(inputs)
    session, mask = context.github.repository(context.repository), checkout.mask
    with waiting():
        failures, notes = with_logs(session, inputs.order.failures, mask)
    inputs = inputs.model_copy(update={"order": inputs.order.model_copy(update={"failures": failures})})
    change = run_change(role, inputs, checkout, agents, _build_context(context))
    change = change.model_copy(update={"notes": notes})
    with context.lease.transaction() as connection:
        if change.fate == "held":
            jobs.hold_job(connection, context.attempt, change)
            return
        # A job that was stopped at the last moment keeps its checkpoint, for when the run is resumed.
        if jobs.is_running(connection, context.lease.name):
            jobs.drop_checkpoints(connection, context.attempt.subject)
        jobs.finish_job(connection, context.attempt, change)


def _build_context(context: JobContext) -> BuildContext:
    job, subject, lease = context.attempt.request, context.attempt.subject, context.lease
    key = digest_of(subject.key, job.kind, job.head, job.cache_salt)
    session = context.github.repository(context.repository)

    def load() -> bytes | None:
        with lease.engine.connect() as connection:
            return jobs.load_checkpoint(connection, key)

    def save(data: bytes) -> None:
        with lease.transaction() as connection:
            jobs.save_checkpoint(connection, subject, key, data)
        context.agents.journal.heartbeat()

    return BuildContext(
        repository=context.repository.full_name,
        url=context.clone_url,
        tokens=push_tokens(context.github, context.repository, context.agents.journal.heartbeat),
        author=(session.bot.login, noreply_address(session.bot, context.github.credentials.web_url)),
        sign=waiting()(partial(create_signed_commit, session)),
        folder=context.worktree,
        load=load,
        save=save,
    )


def _plan_number(inputs: WorkInput) -> int:
    return inputs.order.plan.round + 1 if inputs.order.plan else 1


HANDLERS: dict[JobKind, Handler[Any]] = {
    "review": Handler(_review, "reviewing", lambda inputs: inputs.round),
    "qa": Handler(_review, "qa", lambda inputs: inputs.round),
    "threads": Handler(_classify_threads, "threads"),
    "answer": Handler(_answer, "answers"),
    "issue-triage": Handler(_triage_issue, "issue triage"),
    "size": Handler(_size, "ready"),
    "plan": Handler(_plan, "planning", _plan_number),
    "build": Handler(partial(_change, "builder"), "building"),
    "fix": Handler(partial(_change, "doctor"), "fixing", lambda inputs: inputs.round - 1),
}
