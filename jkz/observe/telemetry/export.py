"""Sends each ended job's trace to a destination, once. No job ever waits for this."""

import json
import time
from contextlib import suppress
from dataclasses import replace
from typing import Any

import structlog
from sqlalchemy import Engine
from structlog.contextvars import bound_contextvars

from jkz.core.digests import digest_of
from jkz.core.masking import Secrets, mask, secrets_in
from jkz.core.settings import Settings
from jkz.core.text import iso_time
from jkz.db.leases import Lease, LeaseError, hold
from jkz.db.traces import TRAIL_SECONDS, Exports, Unsent, load_trace
from jkz.domain.cost import Call
from jkz.domain.trace import Content, Trace
from jkz.observe.telemetry.otlp import Channel, Collector, ExportError, Span, spans_of
from jkz.observe.telemetry.settings import LANGFUSE, SCORES, Endpoint, Tracing

# Langfuse gets these as an observation's input and output instead.
_TEXTS = dict.fromkeys(("gen_ai.input.messages", "gen_ai.output.messages", "jkz.title", "jkz.summary"))
JOBS_AT_ONCE = 50
log = structlog.get_logger()


class Langfuse(Collector):
    name = LANGFUSE
    # Langfuse stores a trace some time after accepting it.
    doubt_seconds = 120.0
    path = "/api/public/otel/v1/traces"

    def has(self, trace: Trace) -> bool:
        """Ask whether the trace has arrived, since Langfuse 4 counts a span twice if it is sent twice."""
        since = iso_time(trace.started_at - 1)
        query = {"traceId": trace.id, "fromStartTime": since, "fields": "core", "limit": 1}
        try:
            return bool(
                json.loads(self.channel.ask("GET", "/api/public/v2/observations", params=query))["data"]
            )
        except ExportError as error:
            # Version 3 lacks the route, and merges a repeat by its ids.
            if error.is_final or error.status in (403, 404, 405, 501):
                return False
            raise
        except (ValueError, LookupError, TypeError):
            raise ExportError("Its list of observations was not understood.") from None

    def spans(self, trace: Trace) -> list[Span]:
        # Langfuse filters observations, not traces, so each span carries these.
        shared = {
            "langfuse.session.id": trace.session,
            "langfuse.trace.name": trace.kind,
            "langfuse.trace.tags": [trace.repository, trace.kind],
            "langfuse.trace.metadata.about": trace.about,
            "langfuse.trace.metadata.run": trace.run_id,
            "langfuse.trace.metadata.round": trace.round_id,
            "langfuse.trace.metadata.url": trace.url,
            "langfuse.environment": self.tracing.environment,
        }
        return [_observation(trace, span.having(shared | _TEXTS)) for span in spans_of(trace)]


class Scores:
    """Sends verdicts. It is a separate destination, so that a failed score does not resend a trace."""

    name = SCORES
    doubt_seconds = 0.0
    takes_content = False

    def __init__(self, endpoint: Endpoint, tracing: Tracing) -> None:
        self.channel, self._environment = Channel(endpoint), tracing.environment

    def has(self, trace: Trace) -> bool:
        """Sending again is safe, since a score replaces the score with the same id."""
        return False

    def send(self, trace: Trace) -> None:
        if trace.verdict:
            score = {
                "id": digest_of(trace.id, "verdict"),
                "traceId": trace.id,
                "name": "verdict",
                "value": trace.verdict,
                "dataType": "CATEGORICAL",
                "metadata": {"kind": trace.kind, "about": trace.about},
            }
            where = {"environment": self._environment} if self._environment else {}
            self.channel.ask("POST", "/api/public/scores", json=score | where)


def _observation(trace: Trace, span: Span) -> Span:
    if span.call:
        name, fields = span.call.role, _generation(trace, span.call)
    else:
        result = trace.verdict or trace.result or trace.state
        name = f"{trace.kind} {trace.number}" if trace.number else trace.kind
        fields = {
            "type": "chain",
            "input": f"{trace.about} {trace.content.title}".strip(),
            "output": f"{result}\n{trace.content.summary}".strip(),
        }
    return replace(span, name=name).having(
        {f"langfuse.observation.{key}": each for key, each in fields.items()}
    )


def _generation(trace: Trace, call: Call) -> dict[str, Any]:
    usage, exchange = call.usage, trace.content.exchanges.get(call.id)
    # Langfuse adds these up, so no token may be in two of them.
    tokens = {
        "input": max(usage.input_tokens - usage.cache_read_tokens - usage.cache_write_tokens, 0),
        "cache_read_input_tokens": usage.cache_read_tokens,
        "cache_creation_input_tokens": usage.cache_write_tokens,
        "output": usage.output_tokens,
    }
    return {
        "type": "generation",
        "model.name": call.model,
        "usage_details": json.dumps(tokens),
        "cost_details": None if usage.usd is None else json.dumps({"total": usage.usd}),
        "level": "WARNING" if call.outcome == "rejected" else None,
        "metadata.outcome": call.outcome,
        "input": exchange and exchange.message,
        "output": exchange and exchange.answer,
    }


Destination = Collector | Scores


def destinations_of(tracing: Tracing) -> list[Destination]:
    collector, langfuse = tracing.collector, tracing.langfuse
    found: list[Destination] = [Collector(collector, tracing)] if collector else []
    return [*found, Langfuse(langfuse, tracing), Scores(langfuse, tracing)] if langfuse else found


class Exporter:
    def __init__(self, engine: Engine, settings: Settings, destination: Destination) -> None:
        self._engine, self._settings, self.destination = engine, settings, destination
        self._exports = Exports(destination.name)
        self._secrets = Secrets(secrets_in(settings))
        self._created_at, self._advanced_at = time.time(), 0.0

    def export(self) -> int:
        """Return how many jobs were handled. The first failure is raised, and ends the pass."""
        is_behind = time.time() > self._advanced_at + TRAIL_SECONDS
        # Check without the lease first, so that an idle server writes nothing.
        if not (is_behind or self._due(1)):
            return 0
        with suppress(LeaseError), hold(self._engine, f"traces-{self.destination.name}") as lease:
            if is_behind:
                self._advance(lease)
            due = self._due(JOBS_AT_ONCE)
            for unsent in due:
                with bound_contextvars(round=unsent.job_id):
                    self._export(lease, unsent)
            return len(due)
        return 0

    def _due(self, limit: int) -> list[Unsent]:
        with self._engine.connect() as connection:
            return self._exports.due(connection, time.time(), self.destination.doubt_seconds, limit)

    def _advance(self, lease: Lease) -> None:
        with lease.transaction() as connection:
            self._exports.begin(connection, self._created_at)
            skipped = self._exports.advance(connection, time.time())
        self._advanced_at = time.time()
        if skipped:
            log.warning("jobs too old to be traced", rounds=skipped)

    def _export(self, lease: Lease, unsent: Unsent) -> None:
        # Record the attempt first, so that after a kill the next worker asks whether the trace arrived.
        with lease.transaction() as connection:
            self._exports.note_attempt(connection, unsent, time.time())
        trace, may_be_there = self._load(unsent), unsent.in_doubt
        try:
            if not (may_be_there and self.destination.has(trace)):
                may_be_there = False
                self._send(trace)
        except ExportError as error:
            with lease.transaction() as connection:
                if not (may_be_there or error.in_doubt):
                    self._exports.forget_attempt(connection, unsent)
                if error.retry_after:
                    self._exports.pause(connection, time.time() + error.retry_after)
            raise
        with lease.transaction() as connection:
            self._exports.note_sent(connection, unsent)

    def _load(self, unsent: Unsent) -> Trace:
        with_content = self._settings.trace_content and self.destination.takes_content
        with self._engine.connect() as connection:
            trace = load_trace(connection, self._settings, unsent.job_id, with_content)
        return replace(trace, content=trace.content.masked(lambda text: mask(self._secrets.mask(text))))

    def _send(self, trace: Trace) -> None:
        try:
            self.destination.send(trace)
        except ExportError as error:
            if not error.is_final:
                raise
            if trace.content == Content():
                log.error("trace refused, and dropped", reason=error.reason)
            else:
                log.warning("trace refused; sending it without its text", reason=error.reason)
                self._send(trace.without_content())
