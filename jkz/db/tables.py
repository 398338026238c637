"""The schema. Times are seconds since the epoch; JSON is kept as text, to be validated when read."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)
from sqlalchemy.schema import SchemaItem

metadata = MetaData()
_IS_REVIEW = text("kind IN ('review', 'qa')")
_HAS_ERROR = text("error IS NOT NULL")


def _table(name: str, *items: SchemaItem) -> Table:
    return Table(name, metadata, *items)


def _key(name: str, kind: Any = Text) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _required(name: str, kind: Any = Text) -> Column[Any]:
    return Column(name, kind, nullable=False)


repositories = _table(
    "repositories",
    _key("id", BigInteger),
    _required("installation_id", BigInteger),
    _required("full_name"),
    # Why the App has no access: "suspended", "uninstalled" or "archived". Null while it has access.
    Column("absence", Text),
    # When the operator removed the repository from jkz.
    Column("removed_at", Double),
    # The last branch update that was checked for a bypass. The time is null if none has been checked.
    Column("watched_id", BigInteger),
    Column("watched_at", Double),
    # Older pull requests are reviewed only on request. If it is null, all are reviewed.
    Column("installed_at", Double),
)

# Each repository's last valid configuration.
configs = _table("configs", _key("repository_id", BigInteger), _required("config"))

# What jkz last read in each owner's `.github` repository, and the last push there that it had heard of then.
shared_configs = _table("shared_configs", _key("owner"), _required("config"), Column("pushed_at", Double))

deliveries = _table(
    "deliveries",
    _key("id"),
    _required("event"),
    Column("action", Text),
    Column("repository_id", BigInteger),
    Column("number", Integer),
    _required("received_at", Double),
    Index("ix_deliveries_received", "received_at"),
)

subjects = _table(
    "subjects",
    _key("key"),
    Column("repository_id", BigInteger, index=True),
    Column("number", Integer),
    # Counts marks, so that a reconcile can tell whether another mark came while it ran.
    _required("marks", BigInteger),
    # Null while no reconcile is pending.
    Column("due_at", Double, index=True),
    _required("failures", Integer),
    Column("error", Text),
    Column("reconciled_at", Double),
    # A fingerprint of the pull request from the last sweep's listing. Null unless it was open.
    Column("listed_as", Text),
    # True from an event under a green check until it has been reconciled. Otherwise null.
    Column("urgent", Boolean, index=True),
    # How GitHub showed the pull request or issue at its last reconcile. Null before the first.
    Column("title", Text),
    Column("state", Text),
    Column("closed_at", Double),
    Index("ix_subjects_turn", "repository_id", "due_at"),
    Index("ix_subjects_troubled", "due_at", sqlite_where=_HAS_ERROR, postgresql_where=_HAS_ERROR),
)

leases = _table("leases", _key("name"), _required("fence", BigInteger), _required("expires_at", Double))

user_actions = _table(
    "user_actions",
    _key("subject"),
    _key("key"),
    _required("action"),
    _required("seen_at", Double),
    Column("outcome", Text),
)

jobs = _table(
    "jobs",
    _key("id"),
    _required("subject"),
    _required("position", Integer),
    _required("kind"),
    _required("head"),
    _required("base_ref"),
    _required("base_sha"),
    _required("cache_salt"),
    _required("inputs"),
    _required("state"),
    Column("error", Text),
    _required("attempts", Integer),
    Column("due_at", Double, index=True),
    _required("created_at", Double),
    # The record that the job produced. A round stores its review here before the triage is requested.
    Column("result", Text),
    # A review's triage, as it was proposed and as it stands now.
    Column("proposal", Text),
    Column("triage", Text),
    # The spending ceiling at which the job failed, or "breaker" while it waits for a breaker or slowdown.
    Column("stop", Text),
    # The role that is working on the job.
    Column("role", Text),
    # When it stopped running, however it ended.
    Column("ended_at", Double, index=True),
    Index("ix_jobs_subject_position", "subject", "position", unique=True),
    # The index is partial, or SQLite would scan all of it for any query that is ordered by time.
    Index("ix_jobs_reviews", "created_at", "subject", sqlite_where=_IS_REVIEW, postgresql_where=_IS_REVIEW),
)

steps = _table(
    "steps",
    _key("key"),
    _required("job_id"),
    _required("role"),
    _required("result"),
    _required("created_at", Double),
    Index("ix_steps_job", "job_id"),
)

# The comments and issues that jkz created, or tried to create.
writes = _table(
    "writes",
    _key("subject"),
    _key("marker"),
    _required("attempted_at", Double),
    # A comment's id, or an issue's number.
    Column("github_id", BigInteger),
    Column("node_id", Text),
    Column("url", Text),
    Column("created_at", Double),
    Column("digest", Text),
    Column("refusal", Text),
    # Whether the follow-up is done, such as pinning a comment or closing an issue's duplicates.
    _required("finished", Boolean),
)

# What each pull request wants a commit's check to say.
claims = _table(
    "claims",
    _key("subject"),
    _key("sha"),
    _key("name"),
    _required("repository_id", BigInteger),
    _required("content"),
    Column("conclusion", Text),
    # Null unless the next step is a maintainer's.
    Column("waiting_since", Double, index=True),
    Index("ix_claims_commit", "repository_id", "sha"),
)

# What was last written to a commit's check.
checks = _table(
    "checks",
    _key("repository_id", BigInteger),
    _key("sha"),
    _key("name"),
    _required("run_id", BigInteger),
    Column("conclusion", Text),
    Column("external_id", Text),
    Column("digest", Text),
)

# The status that each pull request reports on the issues that it closes.
links = _table(
    "links",
    _key("repository_id", BigInteger),
    _key("issue", Integer),
    _key("pull", Integer),
    _required("status"),
)

# The branches whose merge queue may have entries.
queues = _table("queues", _key("repository_id", BigInteger), _key("branch"))

# The updates of branches on which the gate is enforced: each merge, and each push that bypassed it.
branch_updates = _table(
    "branch_updates",
    _key("subject"),
    _key("id", BigInteger),
    _required("branch_update"),
)

# The pull requests that jkz opened to revert a bypass, each with its original head.
reverts = _table("reverts", _key("repository_id", BigInteger), _key("number", Integer), _required("head"))

# Values that only the server may know, such as the passphrase's hash.
secrets = _table("secrets", _key("name"), _required("value"))

# Approvals and overrides that need the passphrase.
requests = _table(
    "requests",
    _key("token"),
    _required("subject"),
    _required("request"),
    Column("confirmed_at", Double),
    Index("ix_requests_subject", "subject"),
)

# The number of guesses at each secret in the current window.
throttles = _table("throttles", _key("name"), _required("since", Double), _required("tries", Integer))

audit = _table(
    "audit",
    # Identifies the event, so that recording it again adds nothing.
    _key("key"),
    _required("at", Double),
    _required("kind"),
    Column("repository_id", BigInteger),
    Column("number", Integer),
    Column("sha", Text),
    Column("login", Text),
    _required("detail"),
    Index("ix_audit_at", "at"),
    Index("ix_audit_kind", "kind", "at"),
    Index("ix_audit_repository", "repository_id", "at"),
    Index("ix_audit_repository_kind", "repository_id", "kind", "at"),
    Index("ix_audit_number", "number", "repository_id"),
)

calls = _table(
    "calls",
    _key("id"),
    _required("at", Double),
    _required("repository_id", BigInteger),
    _required("subject"),
    _required("job_id"),
    _required("phase"),
    Column("round", Integer),
    *(_required(name) for name in ("role", "backend", "service", "model", "outcome")),
    Column("error", Text),
    *(_required(f"{kind}_tokens", BigInteger) for kind in ("input", "output", "cache_read", "cache_write")),
    _required("seconds", Double),
    # Null where the price is unknown.
    Column("usd", Double),
    # True until the call's outcome is known. Meanwhile the outcome is stored as "answered".
    Column("pending", Boolean),
    Index("ix_calls_subject", "subject"),
    Index("ix_calls_at", "at"),
)

# The raised spending ceilings that admins have granted to subjects.
grants = _table("grants", _key("subject"), _required("usd", Double), _required("tokens", BigInteger))

# The services whose last call failed.
breakers = _table(
    "breakers",
    _key("service"),
    _required("failures", Integer),
    _required("error"),
    # When the next trial call may be made. Null while the breaker is closed.
    Column("open_until", Double),
    # When the last failure was counted.
    Column("failed_at", Double),
)

# The calls that are under way, with the most that each is expected to cost.
reservations = _table(
    "reservations",
    _key("id"),
    *(_required(name) for name in ("service", "subject", "job_id")),
    _required("repository_id", BigInteger),
    # The fence of the job's lease. The row counts only while that lease lasts.
    _required("fence", BigInteger),
    _required("tokens", BigInteger),
    _required("unpriced_tokens", BigInteger),
    _required("usd", Double),
)

# The services that have asked for fewer calls.
slowdowns = _table(
    "slowdowns",
    _key("service"),
    _required("at_once", Integer),
    _required("paused_until", Double),
    _required("doubling_seconds", Double),
    _required("refusals", Integer),
    _required("error"),
)

runs = _table(
    "runs",
    _key("id"),
    _required("repository_id", BigInteger),
    _required("issue", Integer),
    _required("position", Integer),
    Column("pull", Integer),
    _required("phase"),
    _required("version", Integer),
    _required("updated_at", Double),
    _required("run"),
    Index("ix_runs_issue", "repository_id", "issue", "position", unique=True),
    Index("ix_runs_pull", "repository_id", "pull"),
    Index("ix_runs_phase", "phase", "updated_at"),
    Index("ix_runs_updated", "updated_at"),
    Index("ix_runs_repository", "repository_id", "updated_at"),
    Index("ix_runs_repository_phase", "repository_id", "phase", "updated_at"),
)

# A writing role's work so far, so that any worker can continue it.
checkpoints = _table("checkpoints", _key("key"), _required("subject"), _required("data", LargeBinary))

# Messages to models, and their answers. When a run is merged, its rows move to `archives`.
transcripts = _table(
    "transcripts",
    _key("id"),
    Column("run_id", Text),
    _required("at", Double),
    *(_required(name) for name in ("role", "message", "answer")),
    Column("round_id", Text, index=True),
    # The call that produced the answer. Its outcome says whether the answer was rejected.
    Column("call_id", Text),
    # The tools that the model called before it answered, as a JSON list.
    Column("tool_calls", Text),
    Index("ix_transcripts_run", "run_id"),
)

archives = _table("archives", _key("run_id"), _required("data", LargeBinary))

# How many writes each installation has sent, and GitHub's last request to wait. The App itself is 0.
paces = _table(
    "paces",
    _key("installation_id", BigInteger),
    _required("sent", BigInteger),
    _required("paused_at", Double),
    _required("paused_until", Double),
)

# When the latest of those writes were sent.
sends = _table(
    "sends",
    _key("installation_id", BigInteger),
    _key("serial", BigInteger),
    _required("at", Double),
)

# Deliveries that GitHub's log shows as failed, until they arrive.
redeliveries = _table(
    "redeliveries",
    _key("guid"),
    _required("attempt_id", BigInteger),
    _required("sent_at", Double),
    _required("event"),
    Column("action", Text),
    Column("repository_id", BigInteger),
    _required("asked", Integer),
    _required("error"),
    # Null once jkz has given up.
    Column("due_at", Double),
)

# Named numbers, mostly times: how far a log has been read, or when a background task last ran.
cursors = _table("cursors", _key("name"), _required("at", Double))

# What the monitor found on its last pass.
alerts = _table(
    "alerts",
    _key("key"),
    _required("alert"),
    _required("raised_at", Double),
    _required("told_at", Double),
    # Null while the alert is active. The row is kept, so that a flapping alert is not sent each time.
    Column("cleared_at", Double),
)

notifications = _table(
    "notifications",
    # Identifies the event, so that recording it again adds nothing.
    _key("key"),
    _required("at", Double),
    _required("notification"),
    # The destinations that need no further attempt, as a JSON list.
    _required("done"),
    _required("attempts", Integer),
    Column("error", Text),
    # Null once it is sent or given up.
    Column("due_at", Double, index=True),
)

# The action behind each button in a chat.
buttons = _table(
    "buttons",
    _key("token"),
    _required("at", Double),
    _required("button"),
    Column("pressed_at", Double),
)

# These three tables are derived from the runs, jobs and calls. Days are in UTC.
sums = _table(
    "sums",
    _key("repository_id", BigInteger),
    _key("topic"),
    _key("day", Integer),
    _key("owner"),
    _key("name"),
    _required("value", Double),
)

# What each run contributes to the sums.
measures = _table(
    "measures",
    _key("id"),
    _required("repository_id", BigInteger),
    *(_required(name, Integer) for name in ("issue", "day", "fixes")),
    *(Column(name, Boolean) for name in ("completed", "first_pass")),
    *(Column(name, Double) for name in ("seconds", "started_at")),
    Index("ix_measures_day", "day", "seconds"),
    Index("ix_measures_started", "started_at", "repository_id"),
    Index("ix_measures_repository_day", "repository_id", "day", "seconds"),
    Index("ix_measures_repository_started", "repository_id", "started_at"),
)

# What became of each pull request's findings, as of its latest review.
finding_outcomes = _table(
    "finding_outcomes",
    _key("subject"),
    *(_required(name, Integer) for name in ("day", "fixed", "doctored", "dismissed", "open", "refuted")),
)

lessons = _table(
    "lessons",
    _key("id"),
    _required("repository_id", BigInteger),
    *(_required(name) for name in ("role", "kind", "title", "advice", "evidence")),
    # These are JSON.
    *(_required(name) for name in ("paths", "labels", "pulls", "origin")),
    *(_required(name, Integer) for name in ("held_up", "ignored")),
    *(_required(name, Double) for name in ("created_at", "reinforced_at")),
    _required("state"),
    _required("owed", Boolean),
    Column("proposal_url", Text),
    Index("ix_lessons_repository", "repository_id", "reinforced_at"),
)

# The events that have been turned into lessons. A row outlives its lesson, so none is used twice.
lesson_sources = _table("lesson_sources", _key("subject"), _key("key"))
