import pytest

from localhub.rules import Ruleset
from tests.support.hub import APP_ID, GATE, HubError


@pytest.mark.parametrize(
    ("pattern", "matched"),
    [
        ("~DEFAULT_BRANCH", ["main"]),
        ("~ALL", ["main", "v/1", "v/1/2"]),
        ("refs/heads/*", ["main"]),
        ("refs/heads/v/**", ["v/1"]),
        ("refs/heads/v/**/*", ["v/1", "v/1/2"]),
        ("refs/heads/m.in", []),
    ],
)
def test_a_star_stops_at_a_slash(pattern, matched):
    ruleset = Ruleset(1, "Rules", "active", [pattern], [], {}, [])
    assert [branch for branch in ("main", "v/1", "v/1/2") if ruleset.applies_to(branch, "main")] == matched


def test_rulesets_are_read_by_all_and_edited_by_admins(fresh):
    made = fresh.require_check(admins_bypass=True)
    path = f"rulesets/{made['id']}"
    with pytest.raises(HubError, match="Name must be unique"):
        fresh.require_check()
    assert "rules" not in fresh.ask("GET", "rulesets", "app")[0]
    assert "bypass_actors" not in fresh.ask("GET", path, "app")
    assert fresh.ask("GET", path, "admin")["bypass_actors"][0]["actor_id"] == 5
    [rule] = fresh.ask("GET", "rules/branches/main", "app")
    assert rule["ruleset_id"] == made["id"]
    assert rule["parameters"]["required_status_checks"] == [{"context": GATE, "integration_id": APP_ID}]
    assert fresh.ask("GET", "rules/branches/other/branch") == []

    change = {"enforcement": "disabled"}
    assert [fresh.status("PUT", path, by, change) for by in ("app", "writer")] == [403, 403]
    assert fresh.status("PUT", path, "admin", change | {"rules": [{"type": "unknown"}]}) == 422
    assert fresh.ask("GET", "rules/branches/main") == [rule]
    assert fresh.ask("PUT", path, "admin", change)["rules"] == made["rules"]
    assert fresh.ask("GET", "rules/branches/main") == []


def test_only_a_bypass_actor_merges_past_a_check(fresh):
    number, _, _ = fresh.new_pull()
    strict = fresh.require_check("other")
    fresh.require_check(admins_bypass=True)
    assert fresh.status("PUT", f"pulls/{number}/merge", "admin") == 405
    fresh.ask("DELETE", f"rulesets/{strict['id']}", "admin")
    assert [fresh.status("PUT", f"pulls/{number}/merge", by) for by in ("writer", "admin")] == [405, 200]


def test_a_status_counts_only_where_no_app_is_named(fresh):
    def state():
        return fresh.pull(number)["mergeable_state"]

    number, _, sha = fresh.new_pull()
    fresh.require_check("open", app_id=None)
    fresh.post_status(sha, "open")
    assert state() == "clean"
    fresh.require_check()
    fresh.post_status(sha)
    assert state() == "blocked"
    fresh.new_run(sha, conclusion="success")
    fresh.post_status(sha, state="failure")
    assert state() == "clean"
    fresh.new_run(sha, "open", conclusion="failure")
    assert state() == "blocked"


def test_classic_protection_exempts_admins_unless_told_not_to(fresh):
    number, _, _ = fresh.new_pull()
    fresh.protect_branch(enforce_admins=True)
    assert fresh.status("PUT", f"pulls/{number}/merge", "admin") == 405
    fresh.protect_branch()
    [branch] = fresh.ask("GET", "branches", "app", params={"protected": "true"})
    assert branch["protection"] == fresh.ask("GET", "branches/main", "app")["protection"]
    assert branch["protection"]["required_status_checks"]["checks"] == [{"context": GATE, "app_id": APP_ID}]
    assert [fresh.status("PUT", f"pulls/{number}/merge", by) for by in ("writer", "admin")] == [405, 200]


def test_a_plan_without_rulesets_shows_and_enforces_none(fresh):
    fresh.require_check()
    fresh.set_plan(rulesets=False)
    for path in ("rulesets", "rules/branches/main"):
        with pytest.raises(HubError, match=r"403.*Upgrade to GitHub Pro"):
            fresh.ask("GET", path, "app")
    assert not fresh.ask("GET", "branches/main", "app")["protected"]
    fresh.merge(fresh.new_pull()[0])
