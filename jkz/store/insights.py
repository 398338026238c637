"""Reading the SLOs, the insights and the totals. Pages, commands, monitor and metrics all read this."""

import time

from sqlalchemy import Connection, Subquery, case, func, literal, select

from jkz.insights.counts import WINDOW_DAYS, day_of, last_days, spend_of
from jkz.insights.slos import Durations, LongRun, Slos, judge_slos
from jkz.insights.summary import Insights, summarize
from jkz.settings import Settings
from jkz.store.counting import PLANNED_AT
from jkz.store.spending import Total
from jkz.store.sums import ALL_TIME, load_days
from jkz.store.tables import measures, repositories, rounds

MAX_NAMED = 10


def load_slos(connection: Connection, settings: Settings, repository_id: int | None = None) -> Slos:
    now = time.time()
    window = last_days(day_of(now), WINDOW_DAYS)
    days = load_days(connection, repository_id, window[0], "runs")
    durations = _durations(connection, repository_id, now, settings.slo_run_hours * 3600)
    return judge_slos(days, durations, settings, window[-1])


def load_insights(connection: Connection, repository_id: int | None = None) -> Insights:
    window = last_days(day_of(time.time()), WINDOW_DAYS)
    days = load_days(connection, repository_id, window[0], "rounds", "findings", "calls")
    return summarize(days, window[-1])


def load_totals(connection: Connection) -> list[Total]:
    """No figure ever decreases: a call is added only once its outcome is known."""
    counts = load_days(connection, None, ALL_TIME, "totals").get(ALL_TIME, {})
    owners = sorted({owner for owner, _ in counts})
    return [Total(*owner.rpartition(" ")[::2], spend_of(counts, owner)) for owner in owners]


def _durations(connection: Connection, repository_id: int | None, now: float, limit: float) -> Durations:
    window = last_days(day_of(now), WINDOW_DAYS)
    ours = [] if repository_id is None else [measures.c.repository_id == repository_id]
    # Day by day, each is one look into an index.
    maxima = (select(func.max(measures.c.seconds)).where(*ours, measures.c.day == day) for day in window)
    found = connection.execute(select(*(each.scalar_subquery() for each in maxima))).one()
    longest = {day: seconds for day, seconds in zip(window, found, strict=True) if seconds is not None}
    bad_days = [day for day, seconds in longest.items() if seconds > limit]
    over = (*ours, measures.c.day.in_(bad_days), measures.c.seconds > limit)
    count = connection.scalar(select(func.count()).where(*over)) or 0
    names = (measures.c.id, measures.c.repository_id, measures.c.issue)
    worst = select(*names, measures.c.seconds, literal(False)).where(*over)
    rows = [*connection.execute(worst.order_by(measures.c.seconds.desc()).limit(MAX_NAMED))]

    ticking, untimed = _ticking(repository_id, now), {}
    is_over = ticking.c.seconds > limit
    by_day = select(ticking.c.day, func.max(ticking.c.seconds), func.count(), func.count(case((is_over, 1))))
    for day, seconds, runs, too_long in connection.execute(by_day.group_by(ticking.c.day)):
        longest[day], untimed[day] = max(seconds, longest.get(day, 0)), runs
        count += too_long
    worst = select(*ticking.c["id", "repository_id", "issue", "seconds", "at_work"]).where(is_over)
    rows += connection.execute(worst.order_by(ticking.c.seconds.desc()).limit(MAX_NAMED))

    named = tuple(
        LongRun(id_, repository, issue, seconds / 3600, bool(at_work))
        for id_, repository, issue, seconds, at_work in sorted(rows, key=lambda row: -row.seconds)[:MAX_NAMED]
    )
    return Durations(longest, untimed, named, count)


def _ticking(repository_id: int | None, now: float) -> Subquery:
    """The runs whose clock ran when they were saved. It still does, unless their plan has come since."""
    today, at_work = day_of(now), PLANNED_AT.is_(None)
    # Nothing ends a run in a repository that jkz has lost.
    lost = select(repositories.c.id).where(
        repositories.c.absence.is_not(None) | repositories.c.removed_at.is_not(None)
    )
    query = (
        select(
            *measures.c["id", "repository_id", "issue"],
            case((at_work, today), else_=measures.c.day).label("day"),
            (func.coalesce(PLANNED_AT, now) - measures.c.started_at).label("seconds"),
            at_work.label("at_work"),
        )
        .select_from(measures.outerjoin(rounds, rounds.c.id == measures.c.plan_id))
        .where(
            measures.c.started_at > 0,
            measures.c.repository_id.not_in(lost),
            at_work | (measures.c.day > today - WINDOW_DAYS),
        )
    )
    if repository_id is not None:
        query = query.where(measures.c.repository_id == repository_id)
    return query.subquery()
