"""Calls that share a request, a token or an installation's limits."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from jkz.github.errors import ObsoleteError, ThrottledCallError
from jkz.github.rate_limits import Load


def test_of_mutations_in_one_request_only_the_first_has_to_work(hub, session):
    hub.push("together", {"a.txt": "a\n"})
    number = hub.open_pull("together")
    pull_id, old = hub.ask("GET", f"pulls/{number}")["node_id"], hub.comment(number, "Old")
    others = [("resolve", {"id": "PRRT_gone"}), ("minimize", {"id": old["node_id"]})]

    added, resolved, minimized = session.mutate_together(
        [("comment", {"id": pull_id, "body": "$id }"}), *others]
    )

    assert (bool(added), resolved, bool(minimized)) == (True, None, True)
    assert [(c["body"], bool(c.get("minimized"))) for c in hub.comments(number)] == [
        ("Old", True),
        ("$id }", False),
    ]
    with pytest.raises(ObsoleteError):
        session.mutate_together([("comment", {"id": "PR_gone", "body": "New"}), others[1]])


def test_threads_share_one_new_token_and_replace_a_revoked_one_once(hub, session):
    hub.latency(0.03)
    try:
        for _ in range(2):
            with ThreadPoolExecutor(6) as pool:
                list(pool.map(lambda _: session.call("GET", "/repos/{owner}/{name}"), range(6)))
            hub.expire_tokens()
    finally:
        hub.latency(0)

    assert sum(call["path"].endswith("/access_tokens") for call in hub.calls()) == 2


@pytest.mark.parametrize(
    ("allowed", "seconds", "is_graphql"),
    [(720, 0.01, False), (72, 1, False), (48, 1, True), (5, 3600, True)],
    ids=["calls", "time", "time in GraphQL", "very slow answers"],
)
def test_ordinary_work_waits_once_a_minutes_calls_are_near_githubs_limits(allowed, seconds, is_graphql):
    now = 0
    load = Load(lambda: now)
    for _ in range(allowed - 1):
        load.record(1, 7, seconds, is_graphql)
    now = 20
    load.admit(1, 7)

    load.record(1, 7, seconds, is_graphql)

    load.admit(2, 7)
    # Nor does one repository stop another of its installation.
    load.admit(1, 8)
    with pytest.raises(ThrottledCallError) as throttled:
        load.admit(1, 7)
    now += throttled.value.after
    assert now == 60
    load.admit(1, 7)
