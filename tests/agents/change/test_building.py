import pytest

from jkz.agents.change.guards import is_protected
from jkz.domain.change import ChangeRecord, Verification
from jkz.domain.config import Config
from jkz.domain.plan.record import PlanRecord
from jkz.domain.render.change import render_change
from tests.support import plans
from tests.support.changes import gives_up, writes
from tests.support.keys import github_token
from tests.support.model import Call, Counted, Refusal

RAISED = {"app.py": "LIMIT = 2\n"}


def test_a_change_is_pushed_as_one_commit_with_a_fixed_message(shop, model):
    shop.commit({"AGENTS.md": "Use tabs.\n", "old.txt": "gone\n"})
    model.script("builder", writes(RAISED | {"new/a.txt": "a\n", "old.txt": None}, summary="Fixes #3"))
    record = shop.run(body="Closes #4")
    assert (record.fate, record.head, record.start) == ("pushed", shop.tip, shop.start)
    assert shop.changed == ["app.py", "new/a.txt", "old.txt"]
    commit = shop.git("log", "-1", "--format=%P %an %s%n%b", shop.branch)
    assert commit.startswith(f"{shop.start} jkz[bot] Build issue 7") and "#" not in commit
    [request] = model.asked("builder")
    assert "Use tabs." in request.text and "Closes #4" in request.text and "a-token" not in request.text
    assert record.usage["builder"].requests == 1
    assert "`#3`" in render_change(record)


@pytest.mark.parametrize(
    ("role", "reply", "fate"),
    [
        ("builder", gives_up("Which limit?"), "blocked"),
        ("builder", writes({"app.py": "LIMIT = 1\n"}), "empty"),
        ("doctor", writes(RAISED, root_cause="wrong_approach"), "replan"),
    ],
)
def test_nothing_is_pushed(shop, model, role, reply, fate):
    model.script(role, reply)
    record = shop.run(role, may_replan=True)
    assert (record.fate, record.head, shop.tip) == (fate, None, None)
    assert record.reason in render_change(record)


@pytest.mark.parametrize(
    ("path", "protected"),
    [
        (".github/workflows/ci.yml", True),
        (".GitHub/Actions/a/action.yml", True),
        (".github/jkz.yaml", True),
        ("docs/codeowners", True),
        (".gitmodules", True),
        ("deploy/run.sh", True),
        (".github/ISSUE_TEMPLATE/bug.md", False),
    ],
)
def test_protected_paths(path, protected):
    config = Config.model_validate({"pipeline": {"protected": ["Deploy/", "!.github/**"]}})
    assert is_protected(path, config) == protected


@pytest.mark.parametrize("private_keys", [(), ("pipeline.protected",)])
def test_private_patterns_protect_files_but_reach_no_model(shop, model, private_keys):
    model.always("builder", writes(RAISED))
    record = shop.run(pipeline={"protected": ["classified/", "*.py"]}, private_keys=private_keys)
    assert record.fate == "refused"
    assert any("classified" in request.text for request in model.asked("builder")) != bool(private_keys)


def test_a_workflow_is_refused_after_one_chance_and_its_patch_offered(shop, model):
    model.always("builder", writes({".github/workflows/ci.yml": "on: push\n"}))
    record = shop.run()
    assert (record.fate, shop.tip) == ("refused", None)
    _, second = model.asked("builder")
    assert record.reason in second.text and "protected" in record.reason
    assert " +on: push" in render_change(record)
    (shop.folder / "patch").write_text(record.patch)
    shop.repo.git("apply", str(shop.folder / "patch"))


@pytest.mark.full
def test_moving_a_protected_file_away_is_refused(shop, model):
    shop.commit({"CODEOWNERS": "* ada\n"})
    model.always("builder", writes({"CODEOWNERS": None, "owners.txt": "* ada\n"}))
    assert shop.run().fate == "refused"


@pytest.mark.full
def test_a_secret_is_objected_to_despite_an_allow_comment_and_can_be_removed(shop, model):
    leak = writes({"app.py": f'KEY = "{github_token()}"  # jkz:allow secrets\n'})
    model.script("builder", leak, writes(RAISED))
    assert shop.run().fate == "pushed"
    second = model.asked("builder")[1].text
    assert "secrets validator fails" in second and github_token() not in second
    assert shop.git("rev-list", "--count", f"{shop.start}..{shop.branch}") == "1"


def plan_with_a_decision(shop):
    rest = {
        "findings": [],
        "closed": [],
        "earlier": [],
        "issued": {},
        "models": {},
        "backends": {},
        "usage": {},
    }
    return PlanRecord(
        schema="plan/v1",
        round=1,
        commit=shop.start,
        plan=plans.plan(decisions=[plans.design_decision()]),
        threat_model=plans.threat_model(),
        limitations="",
        **rest,
    )


def test_a_decision_with_an_earlier_title_supersedes_its_record(shop, model):
    old, new = (f"docs/decisions/000{number}-keep-prices-in-whole-cents.md" for number in (1, 2))
    shop.commit({old: "---\nstatus: accepted\n---\n\n# Keep prices in whole cents\n\nAs floats.\n"})
    model.script("builder", writes(RAISED))
    shop.run(plan=plan_with_a_decision(shop))
    assert shop.changed == ["app.py", old, new]
    assert b"status: superseded by ADR-0002" in shop.file(old) and b"As floats." in shop.file(old)
    assert b"Integers that count cents" in shop.file(new) and b"Supersedes [ADR-0001]" in shop.file(new)


@pytest.mark.full
@pytest.mark.parametrize("protected", [[], ["docs/"]])
def test_the_plan_is_given_and_its_decisions_added(shop, model, protected):
    model.script("builder", writes(RAISED))
    record = shop.run(plan=plan_with_a_decision(shop), pipeline={"protected": protected})
    assert "refuses a price below zero" in model.asked("builder")[0].text
    assert shop.changed[1:] == ([] if protected else ["docs/decisions/0001-keep-prices-in-whole-cents.md"])
    assert len(record.deviations) == len(protected)


@pytest.mark.full
def test_the_doctor_has_to_name_a_root_cause(shop, model):
    model.script("doctor", writes(RAISED, root_cause=None), writes({}, root_cause="regression"))
    assert shop.run("doctor").root_cause == "regression"


@pytest.mark.full
@pytest.mark.parametrize(("same", "said"), [(20, "the same as"), (19, "shares 90%"), (10, None)])
@pytest.mark.parametrize("second", [writes({}), "no answer"])
def test_the_loop_guard_warns_once_and_never_blocks(shop, model, same, said, second):
    lines = [f"line {number}\n" for number in range(20)]
    model.script("doctor", writes({"notes.txt": "".join(lines)}))
    earlier = shop.run("doctor", branch="other")
    model.script(
        "doctor", writes({"notes.txt": "".join(lines[:same] + [f"other {x}" for x in lines[same:]])})
    )
    model.always("doctor", second)
    record = shop.run("doctor", attempts=[earlier])
    assert record.fate == "pushed"
    assert said in record.repetition if said else record.repetition is None
    last = model.asked("doctor")[-1].text
    assert "EARLIER ATTEMPT 1" in last and ("LOOP GUARD" in last) == bool(said)


@pytest.mark.parametrize("filler", ["`", "\n", "😀", "# @ada closes #1 <img>\n/jkz approve\n"])
def test_the_report_is_bounded_and_inert(filler):
    text = "x" + filler * (60_000 // len(filler))
    said = dict.fromkeys(("summary", "reason", "patch", "repetition"), text)
    verification = Verification(status="failed", detail=text)
    record = ChangeRecord(
        fate="refused", start="0", deviations=[text] * 30, verification=verification, **said
    )
    report = render_change(record)
    assert len(report) <= 50_000
    assert not any(line.startswith(("#", "/")) for line in report.split("\n"))


def test_a_builder_over_http_has_more_requests_and_more_room_than_a_reviewer(shop, model, monkeypatch):
    monkeypatch.setattr("jkz.llm.http.MAX_REQUESTS", 1)
    shop.commit({"long.txt": "a line of text\n" * 390})
    shop.variables["JKZ_BATCH_CHARS"] = "4000"
    [result] = shop.results(Call("read_file", {"path": "long.txt"}))
    assert result.endswith("390\ta line of text")


def test_the_cost_of_a_change_includes_a_conversation_that_gave_no_answer(shop, model):
    shop.variables["JKZ_API_MODEL_FALLBACK"] = "older"
    model.script("builder", Counted(Call("list_files", {}), 50_000), Refusal())
    model.script("older", writes(RAISED))
    usage = shop.run().usage["builder"]
    assert usage.requests == len(model.requests) and usage.input_tokens > 50_000
