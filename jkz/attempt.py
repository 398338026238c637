"""One attempt at a round on the server: fetch the code, run the steps, store what came of it."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import structlog
from sqlalchemy import Engine

from jkz.agents.ask import Agents, StepResult
from jkz.agents.backend import ModelError
from jkz.agents.books import PausedError
from jkz.agents.fallback import BACKOFF_SECONDS, MAX_WAIT_SECONDS
from jkz.cost.ceilings import CeilingError
from jkz.digests import digest_of
from jkz.errors import SettingsError
from jkz.github.client import GitHub, Scope
from jkz.github.errors import GitHubError, RetryError
from jkz.masking import mask
from jkz.review.leaks import masked_checkout
from jkz.settings import Settings
from jkz.steps.review import run_review
from jkz.steps.threads import classify_threads
from jkz.steps.triage import run_triage
from jkz.store import rounds
from jkz.store.books import SharedBooks, WaitError
from jkz.store.calls import Account
from jkz.store.leases import Lease, LeaseError, hold
from jkz.store.repositories import find_project
from jkz.store.subjects import Subject
from jkz.workspace.git import GitError
from jkz.workspace.mirror import FetchError, fetch_checkout

# Counting those that a killed worker left unfinished.
MAX_ATTEMPTS = 8
log = structlog.get_logger()


class _SupersededError(Exception):
    pass


@dataclass(frozen=True)
class _Journal:
    lease: Lease

    def note(self, role: str, activity: str) -> None:
        with self.lease.transaction() as connection:
            if not rounds.is_running(connection, self.lease.name):
                raise _SupersededError
        log.info(activity, role=role, round=self.lease.name)

    def pulse(self) -> None:
        with self.lease.engine.connect() as connection:
            if not rounds.is_running(connection, self.lease.name):
                raise _SupersededError

    def recall(self, key: str) -> StepResult | None:
        with self.lease.engine.connect() as connection:
            return rounds.find_step(connection, key)

    def remember(self, key: str, role: str, result: StepResult) -> None:
        with self.lease.transaction() as connection:
            rounds.save_step(connection, key, self.lease.name, role, result)


def attempt_round(engine: Engine, github: GitHub, settings: Settings, round_id: str) -> Subject | None:
    """Return the subject that has news."""
    with suppress(LeaseError, _SupersededError), hold(engine, round_id) as lease:
        with lease.transaction() as connection:
            attempt = rounds.begin_attempt(connection, round_id)
        if attempt is None:
            return None
        if attempt.number > MAX_ATTEMPTS:
            _give_up(
                lease, attempt, "The worker was stopped each time it tried. The operator's log may say why."
            )
            return attempt.subject
        try:
            _run(github, settings, lease, attempt)
        except (LeaseError, _SupersededError):
            raise
        except WaitError as wait:
            with lease.transaction() as connection:
                rounds.return_attempt(connection, attempt)
                rounds.postpone_round(connection, attempt, wait.seconds, _logged(attempt, str(wait)))
        except CeilingError as error:
            with lease.transaction() as connection:
                rounds.fail_round(connection, attempt, _logged(attempt, str(error)), error.stop)
        except PausedError as error:
            _give_up(lease, attempt, str(error), error.retry_after, "breaker")
        except (RetryError, FetchError) as error:
            _give_up(
                lease, attempt, str(error), retry_after=error.after if isinstance(error, RetryError) else 0.0
            )
        except (ModelError, GitError, GitHubError, SettingsError) as error:
            _give_up(lease, attempt, str(error))
        except Exception as error:
            log.exception("round crashed", round=round_id)
            _give_up(
                lease, attempt, f"jkz failed with {type(error).__name__}. The operator's log has the details."
            )
        return attempt.subject
    return None


def _run(github: GitHub, settings: Settings, lease: Lease, attempt: rounds.Attempt) -> None:
    work = attempt.assignment
    with lease.engine.connect() as connection:
        project = find_project(connection, attempt.subject.repository_id)
    assert project, "a subject's repository is stored before the subject"
    repository = project.repository
    checkout = fetch_checkout(
        settings.home / "mirrors" / f"{repository.id}.git",
        f"{github.credentials.web_url}/{repository.full_name}.git",
        github.token(Scope(repository.installation_id, repository.id, read_only="contents")),
        work.base_sha,
        work.head,
        *filter(None, [work.brief.default_sha]),
        stall_seconds=settings.stall_seconds,
        pulse=_Journal(lease).pulse,
    )
    masked = masked_checkout(checkout, work.brief.history.leaked_in)
    # Only now are the change's own secrets known, which its description may repeat.
    brief = work.brief.masked(masked.mask)
    with lease.transaction() as connection:
        rounds.save_brief(connection, work.id, brief)
    is_review = work.kind == "review"
    account = Account(
        attempt.subject, work.id, "reviewing" if is_review else work.kind, brief.round if is_review else None
    )
    agents = Agents(
        settings,
        _Journal(lease),
        SharedBooks(lease.engine, settings, brief.config.budget, account),
        scope=(str(repository.id), checkout.base, checkout.head, work.ask),
        # A request to read anew is not answered from memory.
        session=digest_of(github.credentials.api_url, attempt.subject.key, work.base_ref, work.ask),
    )
    if work.kind == "threads":
        record = classify_threads(brief, masked, agents)
        with lease.transaction() as connection:
            rounds.finish_classification(connection, attempt, record)
        return
    review = run_review(brief, masked, agents)
    # Its findings are on record from here on, even if the triage fails.
    with lease.transaction() as connection:
        rounds.save_review(connection, work.id, review)
    triage = run_triage(
        review, agents, f"{brief.title}\n\n{brief.body}", masked.mask, brief.history.decisions
    )
    with lease.transaction() as connection:
        rounds.finish_round(connection, attempt, triage)
    log.info("round finished", round=work.id, subject=attempt.subject.key, verdict=review.verdict)


def _give_up(
    lease: Lease,
    attempt: rounds.Attempt,
    error: str,
    retry_after: float | None = None,
    stop: Literal["breaker"] | None = None,
) -> None:
    """End this attempt, and with it the round unless a retry may help."""
    error = _logged(attempt, error)
    with lease.transaction() as connection:
        if (
            retry_after is not None
            and attempt.number <= len(BACKOFF_SECONDS)
            and retry_after <= MAX_WAIT_SECONDS
        ):
            rounds.postpone_round(
                connection, attempt, max(retry_after, BACKOFF_SECONDS[attempt.number - 1]), error, stop
            )
        else:
            rounds.fail_round(connection, attempt, error)


def _logged(attempt: rounds.Attempt, error: str) -> str:
    error = mask(error).replace("\0", "")
    log.warning("attempt failed", round=attempt.assignment.id, attempt=attempt.number, reason=error)
    return error
