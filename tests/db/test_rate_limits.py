from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select, update

from jkz.db.tables import paces, sends
from jkz.github.errors import RateLimitError, ThrottledCallError
from jkz.github.rate_limits import Window
from jkz.reconcile.rate_limits import SharedRateLimiter


@pytest.fixture
def pace(engine):
    return SharedRateLimiter(engine, [Window(60, 20), Window(3600, 40)])


def wait_of(pace, write, installation=1):
    try:
        pace.admit(installation, write)
    except ThrottledCallError as held:
        return held.after
    return 0


def admitted(pace, write, tries=25):
    return [wait_of(pace, write) for _ in range(tries)].count(0)


def pass_time(engine, seconds):
    with engine.begin() as connection:
        connection.execute(update(sends).values(at=sends.c.at - seconds))
        earlier = {name: paces.c[name] - seconds for name in ("paused_at", "paused_until")}
        connection.execute(update(paces).values(earlier))


def test_the_last_writes_of_a_window_are_the_gates_and_the_very_last_withdraw_green(pace):
    assert [admitted(pace, write) for write in ("ordinary", "gate", "withdrawal")] == [16, 3, 1]
    assert (wait_of(pace, None), wait_of(pace, "ordinary", installation=2)) == (0, 0)


def test_the_hour_binds_once_the_minutes_have_passed_and_the_log_stays_short(engine, pace):
    counts = []
    for seconds in (61, 61, 3600, 0):
        counts.append(admitted(pace, "withdrawal"))
        pass_time(engine, seconds)
    assert counts == [20, 20, 0, 20]
    with engine.connect() as connection:
        assert connection.scalar(select(func.count()).select_from(sends)) == 40


def test_workers_at_once_share_one_allowance(pace):
    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(lambda _: admitted(pace, "ordinary", 8), range(4))) == 16


def test_a_pause_holds_reads_too_is_never_shortened_and_grows_where_github_names_no_time(engine, pace):
    guess = RateLimitError("limited", 60, is_guess=True)
    pace.pause(1, guess)
    pace.pause(1, RateLimitError("limited", 1))
    assert (30 < wait_of(pace, None) <= 60, wait_of(pace, None, installation=2)) == (True, 0)

    pass_time(engine, 61)
    assert wait_of(pace, None) == 0
    pace.pause(1, guess)
    assert 90 < wait_of(pace, "withdrawal") <= 120.001

    pass_time(engine, 1000)
    pace.pause(1, guess)
    assert 30 < wait_of(pace, None) <= 60


def test_a_limit_on_content_holds_back_only_ordinary_writes(pace):
    pace.pause_content(1, 60)

    with pytest.raises(ThrottledCallError):
        pace.admit(1, "ordinary")
    for installation, write in ((1, None), (1, "gate"), (1, "withdrawal"), (2, "ordinary")):
        pace.admit(installation, write)
