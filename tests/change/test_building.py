import pytest

from jkz.render.change import render_change
from tests.support.changes import gives_up, writes

RAISED = {"app.py": "LIMIT = 2\n"}


def test_a_change_is_pushed_as_one_commit_in_jkzs_own_words(shop, model):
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
