"""Makes each write exactly once, such as creating a comment, although GitHub has no idempotency keys."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import structlog

from jkz.db.stored_state import drop_write, save_write
from jkz.domain.markers import marker_of
from jkz.domain.stored_state import Write
from jkz.github.errors import GitHubError, ObsoleteError, RateLimitError, RefusedError, RetryError
from jkz.reconcile.context import ReconcileContext

# How long to wait for an unconfirmed write to appear on GitHub before repeating it.
VISIBLE_AFTER_SECONDS = 3.0
log = structlog.get_logger()


def create_once(
    context: ReconcileContext,
    marker: str,
    earlier: Write | None,
    create: Callable[[], dict[str, Any]],
    find: Callable[[], dict[str, Any] | None] = lambda: None,
    at_most_once: bool = False,
) -> Write:
    """Return the created write, for the caller to save. A refusal is saved here, and raised.

    The attempt is saved before it is sent, so a crash or an unclear answer leaves an unconfirmed write. The
    next try waits until GitHub would show that write, and then calls `find` to search for it. Things that
    appear in the snapshot need no `find`. `create` and `find` return fields for `Write`.
    """
    unconfirmed = earlier is not None and earlier.state == "unconfirmed"
    if earlier and unconfirmed:
        wait_until_visible(context, earlier)
    attempt = Write(attempted_at=time.time(), finished=at_most_once)
    # The earlier attempt may still appear, so a later reconcile has to look for a duplicate.
    result = replace(attempt, finished=at_most_once or not unconfirmed)
    try:
        if found := earlier and find():
            return replace(result, **found)
        context.save(marker, attempt)
        return replace(result, **create())
    except RateLimitError:
        # GitHub certainly did not store a rate-limited write, so forget this attempt.
        with context.lease.transaction() as connection:
            if earlier:
                save_write(connection, context.subject, marker, earlier)
            else:
                drop_write(connection, context.subject, marker)
        raise
    except (ObsoleteError, RefusedError) as error:
        context.save(marker, replace(result, refusal=str(error)))
        raise


@contextmanager
def noting_outcome(
    context: ReconcileContext,
    marker: str,
    failure: str,
    final: tuple[type[GitHubError], ...] = (ObsoleteError, RefusedError),
) -> Iterator[None]:
    """Note that the block's write is done, or failed for good. A `final` error is logged, and not raised."""
    refusal = None
    try:
        yield
    except RateLimitError:
        raise
    except final as error:
        refusal = str(error)
        log.warning(failure, subject=context.subject.key, reason=refusal)
    context.save(marker, Write(context.read_at, refusal=refusal, finished=True))


def wait_until_visible(context: ReconcileContext, write: Write) -> None:
    """Postpone the reconcile until a snapshot would show this write, if GitHub stored it."""
    if (wait := write.attempted_at + VISIBLE_AFTER_SECONDS - context.read_at) > 0:
        raise RetryError("Waiting to see whether an earlier write was stored", after=wait)


def is_by_app(context: ReconcileContext, listed: dict[str, Any]) -> bool:
    return bool((listed["user"] or {}).get("id") == context.session.bot.id)


def is_ours(context: ReconcileContext, listed: dict[str, Any], marker: str) -> bool:
    """Whether the App wrote this comment or issue, and under this marker."""
    return is_by_app(context, listed) and marker_of(listed.get("body") or "") == marker
