"""`jkz project`, against localhub."""

import json

import pytest

from jkz.admin.project.labels import LABELS
from jkz.admin.project.starter import STARTER
from jkz.db.repositories import project_named
from jkz.db.subjects import due_subjects
from jkz.domain.subject import Subject
from tests.support.hub import APP_ID, GATE, HubError

full = pytest.mark.full


def stored(operator):
    with operator.engine.connect() as connection:
        return project_named(connection, operator.hub.repo)


def checks_of(ruleset):
    [rule] = [rule for rule in ruleset["rules"] if rule["type"] == "required_status_checks"]
    return rule["parameters"]["required_status_checks"]


def offered_file(hub):
    hub.git("fetch", "--quiet", "origin", "jkz/setup")
    return hub.git("show", "FETCH_HEAD:.github/jkz.yml") + "\n"


def test_add_protects_a_repository_and_remove_warns_of_it(operator, hub):
    hub.ask("POST", "labels", json={"name": "JKZ:Ready", "color": "123456", "description": "Ours"})
    assert operator.project("add")["changed"]

    assert {name.lower() for name in hub.labels()} >= LABELS.keys()
    assert hub.labels()["JKZ:Ready"]["color"] == "123456"
    [pull], [ruleset] = hub.pulls(), hub.rulesets()
    assert (pull["head"]["ref"], offered_file(hub)) == ("jkz/setup", STARTER)
    assert checks_of(ruleset) == [{"context": GATE, "integration_id": APP_ID}]
    assert ruleset["bypass_actors"] == []
    with pytest.raises(HubError):
        hub.merge(pull["number"], by="admin")
    key = f"subject-{stored(operator).repository.id}"
    with operator.engine.connect() as connection:
        assert set(due_subjects(connection, Subject.of(key).repository_id)) == {key, f"{key}-branches"}
    # The server lists a repository when the App is installed, so a first `add` finds it in this state too.
    assert operator.changes_nothing("add")["repository"]["detail"] == f"jkz works on {hub.repo}."
    assert "Nothing was changed." in operator.type("project", "add", hub.clone_url).stdout

    warning = operator.project("remove")["ruleset"]
    assert '"jkz merge gate" on main' in warning["detail"]
    assert f"/settings/rules/{ruleset['id']}" in warning["remedy"]
    assert stored(operator).removed and hub.rulesets() == [ruleset]
    operator.changes_nothing("remove")
    assert "jkz project add" in operator.project("update", status=1)["repository"]["remedy"]
    assert operator.project("add")["changed"] and not stored(operator).removed


@full
def test_what_the_app_may_not_write_is_printed(operator, hub):
    operator.grant()
    printed = operator.type("project", "add", hub.repo)
    assert printed.exit_code == 0 and "Import a ruleset" in printed.stdout
    assert STARTER in printed.stdout and (hub.pulls(), hub.rulesets()) == ([], [])

    hub.ask("POST", "rulesets", "admin", json.loads(printed.stdout.partition("--- jkz-ruleset.json ---")[2]))
    answer = operator.changes_nothing("add")
    assert (answer["ruleset"]["status"], [*answer["files"]]) == ("ok", [".github/jkz.yml"])

    hub.ask("PUT", f"rulesets/{hub.rulesets()[0]['id']}", "admin", {"rules": []})
    assert f"this App (id {APP_ID})" in operator.changes_nothing("update")["ruleset"]["remedy"]


@full
def test_update_keeps_what_people_added(operator, hub):
    operator.configure("gate: {branches: old}")
    operator.project("add")
    [ruleset] = hub.rulesets()
    checks_of(ruleset)[:] = [{"context": GATE}, {"context": "ci"}]
    admins = [{"actor_type": "RepositoryRole", "actor_id": 5, "bypass_mode": "always"}]
    edits = {"rules": [*ruleset["rules"], {"type": "deletion"}], "bypass_actors": admins}
    hub.ask("PUT", f"rulesets/{ruleset['id']}", "admin", edits | {"enforcement": "disabled"})
    hub.ask("PATCH", "labels/jkz:qa", json={"color": "000000"})
    hub.ask("DELETE", "labels/jkz:judge")
    operator.configure('gate: {branches: "release/*"}')

    answer = operator.project("update")
    assert answer["labels"]["detail"] == "Created 1 label. Updated 1 label."
    assert '"disabled"' in answer["ruleset"]["detail"] and "refs/heads/old" in answer["ruleset"]["detail"]
    [ruleset] = hub.rulesets()
    assert checks_of(ruleset) == [{"context": "ci"}, {"context": GATE, "integration_id": APP_ID}]
    assert {"type": "deletion"} in ruleset["rules"]
    assert (ruleset["bypass_actors"], ruleset["enforcement"]) == (admins, "disabled")
    operator.changes_nothing("update")

    hub.ask("PUT", f"rulesets/{ruleset['id']}", "admin", {"enforcement": "active"})
    assert hub.ask("GET", "rules/branches/release/1/2") and not hub.ask("GET", "rules/branches/old")


@full
def test_an_exclusion_is_kept_and_reported(operator, hub):
    operator.project("add")
    refs = {"include": ["~DEFAULT_BRANCH"], "exclude": ["refs/heads/main"]}
    hub.ask("PUT", f"rulesets/{hub.rulesets()[0]['id']}", "admin", {"conditions": {"ref_name": refs}})
    assert "does not reach main" in operator.changes_nothing("update")["ruleset"]["detail"]


@full
@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize("where", [{"path": "/git/refs$"}, {"operation": "Starter"}, {"path": "/pulls$"}])
def test_an_interrupted_add_resumes(operator, hub, where, after):
    hub.fault("POST", **where, after=after)
    answer = operator.project("add", status=1)
    assert (answer["configuration"]["status"], answer["ruleset"]["status"]) == ("fail", "ok")
    hub.ask("DELETE", f"rulesets/{hub.rulesets()[0]['id']}", "admin")
    hub.push("main", {"later.txt": "The default branch moves on."})

    assert operator.project("add")["configuration"]["status"] == "ok"
    [pull] = hub.pulls()
    assert (hub.pull(pull["number"])["commits"], offered_file(hub)) == (1, STARTER)


@full
def test_a_closed_starter_is_not_offered_again(operator, hub):
    operator.project("add")
    hub.edit_pull(1, state="closed")
    hub.delete_branch("jkz/setup")
    assert "offered once" in operator.changes_nothing("add")["configuration"]["detail"]


@full
@pytest.mark.parametrize(
    ("branch", "path", "said"),
    [
        ("main", ".github/jkz.yaml", "is there already"),
        ("main", ".jkz.yml", "seems to be one"),
        ("jkz/setup", ".github/jkz.yml", "someone else's work"),
        ("jkz", "a.txt", "A branch named jkz"),
    ],
)
def test_no_starter_is_offered_over_what_is_there(operator, hub, branch, path, said):
    hub.push(branch, {path: "review: {agents: false}"})
    assert said in operator.project("add")["configuration"]["detail"]
    assert hub.pulls() == []


@full
def test_an_empty_repository_gets_all_but_the_starter(operator, hub):
    hub.fault("GET", r"shop/branches/main$", status=404, times=None)
    answer = operator.project("add")
    assert "is empty" in answer["configuration"]["detail"] and answer["ruleset"]["changed"]


@full
@pytest.mark.parametrize("rule", ["require_check", "protect_branch"])
def test_another_rule_is_enough_only_if_it_names_the_app_on_every_branch(operator, hub, rule):
    operator.configure("gate: {threads: false}")
    getattr(hub, rule)(**({"admins_bypass": True} if rule == "require_check" else {}))
    assert "None is needed" in operator.project("add")["ruleset"]["detail"]
    operator.configure('gate: {branches: "release/*"}')
    assert operator.project("update")["ruleset"]["changed"]


@full
def test_a_rule_for_any_source_is_not_enough(operator, hub):
    hub.require_check(app_id=None)
    assert operator.project("add")["ruleset"]["changed"]


@full
def test_advisory_mode_and_a_broken_configuration_get_no_ruleset(operator, hub):
    operator.configure("gate: {mod: advisory}")
    assert "unknown key" in operator.project("add", status=1)["ruleset"]["detail"]
    operator.configure("gate: {mode: advisory}")
    assert (operator.project("add")["ruleset"]["status"], hub.rulesets()) == ("skipped", [])
    hub.protect_branch()
    assert "/settings/branches" in operator.project("add")["ruleset"]["remedy"]


@full
def test_a_plan_without_rulesets_points_to_enforce(operator, hub):
    hub.set_plan(rulesets=False)
    assert "gate.enforce" in operator.project("add")["ruleset"]["remedy"]
    operator.configure("gate: {enforce: true}")
    assert operator.project("add")["ruleset"]["status"] == "skipped"
    assert operator.project("remove")["ruleset"]["status"] == "ok"


@full
def test_a_missing_permission_stops_only_its_step(operator, hub):
    hub.request_permissions({"contents": "read", "administration": "write"}, [])
    answer = operator.project("add", status=1)
    assert "issues: write" in answer["labels"]["remedy"] and answer["ruleset"]["changed"]


@full
def test_nothing_is_sent_after_a_rate_limit(operator, hub):
    hub.fault("POST", "/labels$", status=429, headers={"retry-after": "30"})
    assert "30 s" in operator.project("add", status=75)["labels"]["remedy"]
    assert hub.calls()[-1]["fault"]


@full
def test_without_an_installation_add_links_to_it_and_remove_still_works(operator, hub):
    assert "no record" in operator.type("project", "remove", "acme/other").stdout
    operator.project("add")
    hub.suspend()
    assert "suspended" in operator.project("add", status=1)["installation"]["detail"]
    hub.uninstall()
    assert "/apps/jkz/installations/new" in operator.project("add", status=1)["installation"]["remedy"]
    assert '"jkz merge gate"' in operator.project("remove")["ruleset"]["remedy"]
    assert stored(operator).removed
    del operator.env["JKZ_PRIVATE_KEY"]
    operator.changes_nothing("remove")


@full
def test_a_repository_can_be_removed_before_jkz_has_seen_it(operator):
    assert operator.project("remove")["changed"] and stored(operator).removed


@full
def test_a_renamed_repository_is_the_same_project_under_either_name(operator, hub):
    operator.project("add")
    known, old_name = stored(operator).repository.id, hub.repo
    hub.rename("store")
    assert operator.type("project", "add", old_name).exit_code == 0
    assert (stored(operator).repository.id, len(hub.pulls()), len(hub.rulesets())) == (known, 1, 1)
    operator.changes_nothing("add")
