import pytest

from tests.support.hub import HubError


def groups(hub):
    sent = [each["payload"] for each in hub.deliveries() if each["event"] == "merge_group"]
    return [(each.get("reason", each["action"]), each["merge_group"]["head_sha"]) for each in sent]


def test_entering_takes_a_queue_write_access_and_the_checks_or_a_bypass(fresh):
    number, _, _ = fresh.new_pull()
    with pytest.raises(HubError, match="No merge queue"):
        fresh.enqueue(number)
    fresh.require_queue()
    assert fresh.status("PUT", f"pulls/{number}/merge", "admin") == 405
    fresh.require_check(admins_bypass=True)
    for by, refusal in (("triager", "FORBIDDEN"), ("writer", "is expected")):
        with pytest.raises(HubError, match=refusal):
            fresh.enqueue(number, by)
    group = fresh.enqueue(number, "admin")
    branches = fresh.branches()
    assert branches[f"gh-readonly-queue/main/pr-{number}-{branches['main']}"] == group
    assert fresh.advance_queue() == {"merged": [], "dropped": []}


def test_passing_entries_merge_as_one_push_and_a_failed_one_is_dropped(fresh):
    fresh.require_queue(method="SQUASH")
    numbers = [fresh.new_pull()[0] for _ in range(4)]
    shas = [fresh.enqueue(number) for number in numbers]
    fresh.require_check()
    for sha, conclusion in zip(shas, ("success", "success", "failure", "success"), strict=True):
        fresh.new_run(sha, conclusion=conclusion)
    start = fresh.branches()["main"]
    assert fresh.advance_queue() == {"merged": numbers[:2], "dropped": [numbers[2]]}

    newest = fresh.activity()[0]
    assert (newest["activity_type"], newest["before"], newest["after"]) == (
        "merge_queue_merge",
        start,
        shas[1],
    )
    assert [pull["merge_commit_sha"] for pull in fresh.pulls()] == [*shas[:2], None, None]
    reasons = ["merged", "merged", "dequeued", "invalidated", "checks_requested"]
    assert groups(fresh)[4:] == [*zip(reasons, [*shas, fresh.queue()[numbers[3]]], strict=True)]
    assert fresh.last("merge_group")["merge_group"]["base_sha"] == shas[1]


def test_groups_are_rebuilt_when_what_is_ahead_of_them_changes(fresh):
    fresh.require_queue()
    (first, _, _), (second, branch, _), (last, _, _) = (fresh.new_pull() for _ in range(3))
    seen = [fresh.enqueue(number) for number in (first, second, last)][-1:]
    for change in (
        lambda: fresh.dequeue(first),
        lambda: fresh.push(branch, {"more.txt": ""}),
        lambda: fresh.push("main", {"direct.txt": ""}),
    ):
        change()
        assert fresh.queue()[last] not in seen
        seen.append(fresh.queue()[last])
    assert fresh.queue() == {last: seen[-1]}
    fresh.dequeue(last)
    assert fresh.enqueue(last) not in seen
    fresh.edit_pull(last, state="closed")
    assert fresh.queue() == {}
    assert not [name for name in fresh.branches() if name.startswith("gh-readonly-queue/")]


def test_an_entry_that_conflicts_with_one_ahead_is_dropped(fresh):
    fresh.require_queue()
    for branch in ("one", "two"):
        fresh.push(branch, {"same.txt": branch})
        group = fresh.enqueue(fresh.open_pull(branch))
    assert group is None
    assert fresh.last("pull_request")["reason"] == "MERGE_CONFLICT"
