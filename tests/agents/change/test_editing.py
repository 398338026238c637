from codecs import BOM_UTF8
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jkz.core.detectors.secret import MASK
from jkz.git.draft import CommitInfo, Draft, EditError, apply_edit
from jkz.git.views import decode_file
from jkz.git.worktree import Worktree
from tests.support.keys import github_token, private_key
from tests.support.model import Call

SETTINGS = f'KEY = "{github_token()}"\nLIMIT = 1\n'


def write(path, content="text\n"):
    return Call("write_file", {"path": path, "content": content})


def edit(path, old, new):
    return Call("edit_file", {"path": path, "old_text": old, "new_text": new})


@pytest.mark.parametrize(
    ("real", "edited", "expected"),
    [
        (b"a\r\nb\r\nc\n", "a\nnew\nc\n", b"a\r\nnew\r\nc\n"),
        (b"\xef\xbb\xbfa\nb", "z\nb\nc", b"\xef\xbb\xbfz\nb\nc"),
        (BOM_UTF8 + b"caf\xe9 = 1\n", "caf\ufffd = 2\n", BOM_UTF8 + b"caf\xe9 = 2\n"),
    ],
)
def test_an_edit_keeps_the_bytes_that_the_model_cannot_see(real, edited, expected):
    assert apply_edit(real, decode_file(real), edited) == expected


@pytest.mark.parametrize(
    ("encoding", "mark", "word"),
    [
        ("cp1252", "", "Größe prüfen"),
        ("cp932", "", "ファイルが見つかりません"),
        ("utf-16-le", "\ufeff", "上 Удалить"),
        ("utf-16-be", "\ufeff", "上 Удалить"),
    ],
)
def test_an_edit_keeps_the_encoding_of_its_file(encoding, mark, word):
    real = f"{mark}a = '{word}'\r\nb = 1\r\n".encode(encoding)

    edited = apply_edit(real, decode_file(real), f"a = '{word}'\nb = '{word}!'\n")

    assert edited == f"{mark}a = '{word}'\r\nb = '{word}!'\r\n".encode(encoding)


def test_a_character_that_the_encoding_lacks_is_refused():
    with pytest.raises(EditError, match="cp1252, cannot hold '→'"):
        apply_edit("# café\n".encode("cp1252"), "# café\n", "# café → tea\n")


def test_undecodable_bytes_are_not_guessed():
    with pytest.raises(EditError):
        apply_edit(BOM_UTF8 + b"\xe9 \xe8\n", "\ufffd \ufffd\n", "\ufffd\n")


@given(st.text("ab\n"), st.text("ab\n"))
def test_a_plain_file_becomes_what_was_written(before, after):
    assert apply_edit(before.encode(), before, after) == after.encode()


def test_no_path_can_escape_the_repository(shop):
    (shop.repo.path / "out").symlink_to(shop.folder)
    shop.commit({"src/a.py": "a\n"})
    paths = ["../x", str(shop.folder / "x"), ".GIT/config", "git~1/x", ".g\u200cit/x", "out/x", "out", "src"]
    calls = [*map(write, [*paths, "app.py/x", "", "a\nb", "n" * 300]), write("big", "x" * 1_000_001)]
    assert [result[:8] for result in shop.results(*calls)] == ["Refused."] * len(calls)
    assert shop.record.fate == "empty" and not (shop.folder / "x").exists()


@pytest.mark.full
def test_secrets_stay_hidden_and_in_place(shop, model):
    header, body = private_key().split("\n")[:2]
    shop.commit({"settings.py": SETTINGS, "key.pem": private_key()})
    results = shop.results(
        write("copy.py", f'KEY = "{MASK}"\n'),
        edit("settings.py", github_token()[:12], "x"),
        edit("settings.py", "KEY", "TOKEN"),
        edit("settings.py", "LIMIT = 1", "LIMIT = 2"),
        edit("key.pem", header, "gone"),
        Call("read_file", {"path": "key.pem"}),
        Call("restore_file", {"path": "key.pem"}),
        Call("search", {"text": "LIMIT = 2"}),
    )
    assert [result[:4] for result in results[:5]] == ["Refu"] * 3 + ["Done"] * 2
    assert results[-1] == "settings.py:2: LIMIT = 2"
    seen = model.asked("builder")[-1].text + shop.record.model_dump_json()
    assert github_token() not in seen and body not in seen
    assert shop.changed == ["settings.py"]
    assert shop.file("settings.py").decode() == SETTINGS.replace("LIMIT = 1", "LIMIT = 2")


@pytest.mark.full
def test_modes_survive_and_attributes_have_no_effect(shop):
    (shop.repo.path / "run.sh").touch(0o755)
    shop.commit({"run.sh": "one\r\ntwo\r\n"})
    shop.results(write(".gitattributes", "* text eol=lf ident\n"), write("run.sh", "one\n$Id: x $\n"))
    mode, _, sha, _ = shop.git("ls-tree", shop.branch, "run.sh").split()
    assert (mode, shop.git("cat-file", "blob", sha)) == ("100755", "one\r\n$Id: x $\r")


def test_a_cli_edits_a_masked_copy_of_the_files(shop):
    files = {"same.py": SETTINGS, "edited.py": SETTINGS, "spoilt.py": SETTINGS, "logo.png": b"\0\1"}
    shop.commit(files | {".gitignore": "build/\n!\napp/[user-id]/\n", "gone.txt": "x\n"})
    draft = Draft(shop.folder / "git", shop.checkout, CommitInfo("jkz", "jkz@example.com", 1, "A change\n"))
    worktree = Worktree(folder := shop.folder / "files", draft)
    assert not any(github_token() in file.read_text() for file in folder.iterdir())
    for name, old in (("edited.py", "LIMIT"), ("spoilt.py", "KEY")):
        (folder / name).write_text((folder / name).read_text().replace(old, "MOST"))
    for name in ("build/out", "__pycache__/a.pyc", ".git/config", "new/a.txt"):
        (folder / name).parent.mkdir()
        (folder / name).write_text("x\n")
    (folder / "gone.txt").unlink()
    (folder / "logo.png").chmod(0o755)
    (folder / "link").symlink_to("same.py")
    [fault] = worktree.collect_changes()
    assert "spoilt.py" in fault
    changed = {change.path: change.new_mode for change in draft.view.changes}
    assert changed == {"edited.py": "100644", "link": "120000", "logo.png": "100755", "new/a.txt": "100644"}
    assert draft.content("edited.py").decode() == SETTINGS.replace("LIMIT", "MOST")
    assert draft.content("logo.png") == b"\0\1" and "gone.txt" not in draft.items


@pytest.mark.full
def test_a_clis_edits_are_pushed_once_it_leaves_the_mask_alone(shop, monkeypatch):
    shop.commit({"settings.py": SETTINGS})
    shop.variables["JKZ_BUILDER_BACKEND"] = "codex"
    edits, messages = iter(["KEY", "LIMIT"]), []

    @contextmanager
    def converse(route, task, settings, meter):
        def ask(message):
            messages.append(message)
            file = task.worktree / "settings.py"
            file.write_text(file.read_text().replace(next(edits), "MOST"))
            return '{"status": "COMPLETE", "summary": "Done.", "deviations": [], "root_cause": null}'

        yield SimpleNamespace(model="a-cli", ask=ask)

    monkeypatch.setattr("jkz.llm.ask.start_conversation", converse)
    assert shop.run().fate == "pushed" and "was not kept" in messages[1]
    assert shop.file("settings.py").decode() == SETTINGS.replace("LIMIT", "MOST")
