"""Stores a job's progress and its model calls in the database, and enforces the spending ceilings."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

import structlog
from sqlalchemy import Connection, Engine

from jkz.core.errors import ModelUnavailableError
from jkz.core.masking import mask
from jkz.core.settings import Settings
from jkz.db import calls, jobs, reservations
from jkz.db.calls import Account, CallFilter
from jkz.db.leases import Lease
from jkz.db.monitor import note_activity
from jkz.db.reservations import ConcurrentCalls
from jkz.db.subjects import mark
from jkz.db.transcripts import Transcript, add_transcript
from jkz.domain.admission import Admission, Refusal, Reservation, admit, slowed
from jkz.domain.config import BudgetConfig
from jkz.domain.cost import ALL_REPOSITORIES, OUTAGES, Budget, Call, Spend, day_ceiling, own_ceiling
from jkz.domain.steps import StepResult, ToolCall
from jkz.domain.subject import Subject
from jkz.llm.ask import Journal
from jkz.llm.backend import MAX_WAIT_SECONDS, PausedError, StillLimitedError, sleep

# The circuit breaker allows a trial call after this long, even if the service asked for a longer wait.
_MAX_PAUSE_SECONDS = 3600.0
# A call that waits out a slowdown asks for its turn again after this long, so that it notices a reset.
_SLOWDOWN_POLL_SECONDS = 5.0
log = structlog.get_logger()


class WaitError(Exception):
    """Tells the job to release its worker and continue after `seconds`."""

    def __init__(self, message: str, seconds: float, is_slowdown: bool = False) -> None:
        super().__init__(message)
        self.seconds = seconds
        self.is_slowdown = is_slowdown


@dataclass(frozen=True)
class SharedRecorder:
    """Stores calls without holding the job's lease, since a call is billed even if the job is lost."""

    engine: Engine
    settings: Settings
    config: BudgetConfig
    account: Account
    # The pauses after this many refusals add up to about an hour.
    max_refusals: ClassVar[int] = 64

    def reserve(self, reservation: Reservation, at_once: int | None) -> Admission:
        subject, service = self.account.subject, reservation.service
        # It is stored before the others are read. Of two workers that ask at once, one then sees the other.
        with self.engine.begin() as connection:
            reservations.add_reservation(connection, subject, self.account.job_id, reservation)
        admission = None
        try:
            with self.engine.connect() as connection:
                # A call is stored before its reservation is dropped, so reading in this order misses none.
                concurrent = reservations.load_concurrent_calls(connection, subject, reservation)
                budgets = list(self._budgets(connection, concurrent))
                slowdown = reservations.load_slowdown(connection, service)
            admission = admit(service, concurrent.others, at_once, slowdown, budgets, time.time())
            return admission
        finally:
            if admission is None or admission.waits_for:
                self.release(reservation)

    def release(self, reservation: Reservation) -> None:
        with self.engine.begin() as connection:
            reservations.drop_reservation(connection, reservation)

    def slow_down(self, reservation: Reservation, refusal: Refusal) -> bool:
        service, refusal = reservation.service, replace(refusal, error=_storable(refusal.error))
        began = time.time() - refusal.seconds
        with self.engine.begin() as connection:
            reservations.drop_reservation(connection, reservation)
            others = reservations.load_concurrent_calls(connection, self.account.subject, reservation).others
            was_overtaken = reservations.has_answered_since(connection, service, began)
            last = reservations.load_slowdown(connection, service)
            if slowdown := slowed(service, last, refusal, others, was_overtaken, time.time()):
                reservations.save_slowdown(connection, slowdown)
        return slowdown is not None

    def check_ceilings(self, share: float = 1.0) -> None:
        with self.engine.connect() as connection:
            for budget in self._budgets(connection, ConcurrentCalls(0, Spend(), Spend(), Spend())):
                budget.check(share)

    def _budgets(self, connection: Connection, concurrent: ConcurrentCalls) -> Iterator[Budget]:
        subject, today, day = self.account.subject, calls.start_of_day(), day_ceiling(self.settings)
        spent = calls.load_spend(connection, CallFilter(since=today))
        yield Budget(ALL_REPOSITORIES, "For today, jkz", day, spent, concurrent.everywhere, daily=True)
        if self.config.day_usd is not None or self.config.day_tokens is not None:
            spent = calls.load_spend(connection, CallFilter(repository_id=subject.repository_id, since=today))
            lowered = day.lowered(self.config.day_usd, self.config.day_tokens)
            key, whose = f"day of {subject.repository_id}", "For today, this repository"
            yield Budget(key, whose, lowered, spent, concurrent.in_repository, daily=True)
        own = own_ceiling(self.settings, self.config, calls.load_grant(connection, subject))
        spent = calls.load_spend(connection, CallFilter(subject))
        yield Budget(subject.key, "The work on this", own, spent, concurrent.in_subject)

    def check_breaker(self, service: str) -> None:
        with self.engine.begin() as connection:
            breaker = calls.blocking_breaker(connection, service)
        if breaker:
            wait = max(1.0, (breaker.open_until or 0) - time.time())
            # The last failure is left out, since it may quote a call for another repository.
            raise PausedError(
                f"Calls to the model are paused for {math.ceil(wait / 60)} min by its circuit breaker, "
                "which the operator can reset with `jkz circuit reset`. `jkz circuit` shows why it opened.",
                wait,
            )

    def record_call(self, call: Call) -> None:
        with self.engine.begin() as connection:
            calls.save_call(connection, self.account, call)

    def record_outcome(self, call: Call, retry_after: float | None) -> None:
        call = replace(call, error=call.error and _storable(call.error))
        pause = None
        if retry_after and retry_after > MAX_WAIT_SECONDS:
            pause = min(retry_after, _MAX_PAUSE_SECONDS)
        with self.engine.begin() as connection:
            calls.save_outcome(connection, call)
            # A service that asks for fewer calls is working, so it is slowed down and its breaker is closed.
            if call.outcome in OUTAGES and (pause or call.outcome != "rate-limited"):
                together = call.seconds + calls.TOGETHER_SECONDS
                calls.note_failure(connection, call.service, call.error or "", pause, together)
            else:
                calls.note_success(connection, call.service)
            if call.outcome not in OUTAGES:
                reservations.reset_refusals(connection, call.service)

    def failed_calls(self, role: str, service: str) -> list[Call]:
        with self.engine.connect() as connection:
            return calls.outages_of_step(connection, self.account, role, service)

    def wait(
        self, seconds: float, error: ModelUnavailableError, heartbeat: Callable[[], None] | None
    ) -> None:
        is_slowdown = isinstance(error, StillLimitedError)
        if heartbeat is None:
            raise WaitError(str(error), seconds, is_slowdown)
        sleep(min(seconds, _SLOWDOWN_POLL_SECONDS) if is_slowdown else seconds, heartbeat)


def _storable(error: str) -> str:
    return mask(error).replace("\0", "")[:2000]


class SupersededError(Exception):
    """The job was dropped or stopped while it ran."""


@dataclass(frozen=True)
class StoredJournal(Journal):
    lease: Lease
    # Called with every heartbeat, and may raise to end the job.
    check: Callable[[], None] = lambda: None
    # The run that the job belongs to, and that run's issue, whose labels show which role is working.
    run_id: str | None = None
    issue: Subject | None = None

    def note(self, role: str, activity: str) -> None:
        with self.lease.transaction() as connection:
            if not jobs.is_running(connection, self.lease.name):
                raise SupersededError
            note_activity(connection, self.lease.name)
            if jobs.save_role(connection, self.lease.name, role) and self.issue:
                mark(connection, self.issue)
        log.info(activity, role=role, round=self.lease.name)

    def heartbeat(self) -> None:
        self.check()
        with self.lease.engine.connect() as connection:
            if not jobs.is_running(connection, self.lease.name):
                raise SupersededError

    def transcribe(
        self, role: str, message: str, answer: str, call_id: str | None, tool_calls: Sequence[ToolCall]
    ) -> None:
        used = [vars(call) for call in tool_calls]
        transcript = Transcript(time.time(), role, message, answer, self.lease.name, call_id, used)
        with self.lease.engine.begin() as connection:
            add_transcript(connection, self.run_id, transcript)

    def load_step_result(self, key: str) -> StepResult | None:
        with self.lease.engine.connect() as connection:
            return jobs.find_step(connection, key)

    def save_step_result(self, key: str, role: str, result: StepResult) -> None:
        with self.lease.transaction() as connection:
            jobs.save_step(connection, key, self.lease.name, role, result)
