import os
import shutil
import subprocess
import weakref

import pytest

from jkz.git import changes
from jkz.git.changes import ChangeTooLargeError
from jkz.git.checkout import Checkout
from jkz.git.command import GitError
from jkz.git.diff import Line

TEXT = "".join(f"line {number}\n" for number in range(1, 21))


def last_commit(repo):
    return Checkout(repo.path / ".git", repo.git("rev-parse", "HEAD^"), repo.git("rev-parse", "HEAD"))


def test_each_kind_of_change_is_described(repo):
    repo.commit({"edit": "a\nb\n", "gone": "bye\n", "old": TEXT, "mode": "m\n"})
    (repo.path / "mode").chmod(0o755)
    repo.commit({"edit": "a\nc\r\n", "gone": None, "old": None, "new": TEXT, "empty": "", "png": b"\0\xff"})
    checkout = last_commit(repo)
    assert [(c.path, c.old_path, c.status, c.binary, c.patch) for c in checkout.changes] == [
        ("edit", "edit", "modified", False, "@@ -1,2 +1,2 @@\n a\n-b\n+c\r\n"),
        ("empty", "empty", "added", False, ""),
        ("gone", "gone", "deleted", False, "@@ -1 +0,0 @@\n-bye\n"),
        ("mode", "mode", "modified", False, ""),
        ("new", "old", "renamed", False, ""),
        ("png", "png", "added", True, ""),
    ]
    edit, empty, gone = checkout.changes[:3]
    assert edit.added == (Line(2, "c"),)
    assert [edit.old_blob, edit.new_blob] == repo.git("rev-parse", "HEAD^:edit", "HEAD:edit").split()
    assert (empty.old_blob, gone.new_blob) == (None, None)
    assert checkout.read("new", "base") == checkout.read("old", "base") == TEXT
    assert (checkout.read("old"), checkout.read("gone", "base")) == (None, "bye\n")


def test_checkouts_share_a_commits_listing_only_while_one_holds_it(repo):
    repo.commit({"a": "1\n"})
    repo.commit({"a": "2\n"})
    one, other = last_commit(repo), last_commit(repo)

    assert one.entries() is other.entries()
    assert one.entries("base") != one.entries()
    listing = weakref.ref(one.entries())
    del one, other
    assert listing() is None


def test_a_repository_with_sha256_ids_is_read_too(repo):
    shutil.rmtree(repo.path / ".git")
    repo.git("init", "--object-format=sha256")
    repo.commit({"a": "1\n"})
    repo.commit({"a": "2\n"})

    [change] = last_commit(repo).changes

    assert (len(change.new_blob), change.patch) == (64, "@@ -1 +1 @@\n-1\n+2\n")


def test_no_difference_is_no_changes(repo):
    sha = repo.commit({"a": "a\n"})
    assert Checkout(repo.path / ".git", sha, sha).changes == []


def test_odd_names_and_bytes_are_read(repo):
    repo.commit({})
    names = [
        "é.py",
        "a b/c.py",
        'q"x.py',
        "new\nline",
        ":(glob)*",
        os.fsdecode(b"\xfe"),
        os.fsdecode(b"\xff"),
    ]
    repo.commit(dict.fromkeys(names, b"caf\xe9\n"))
    checkout = last_commit(repo)
    assert {change.path for change in checkout.changes} == {*names[:5], "\\xfe", "\\xff"}
    for change in checkout.changes:
        assert change.added == (Line(1, "café"),)
        assert checkout.read(change.path) == "café\n"


def test_paths_that_name_no_file_read_as_nothing(repo):
    repo.commit({})
    repo.commit({"src/a.py": "a\n"})
    (repo.path / "untracked").write_text("private")
    checkout = last_commit(repo)
    paths = ["", "src", "untracked", ".git/config", "src/../src/a.py", "src/a.py\0", "src/a.py\n", "\udcff"]
    for path in [*paths, str(repo.path / "src/a.py"), "src/*"]:
        assert (checkout.read(path), checkout.read(path, "base")) == (None, None)


def test_symlinks_and_submodules_are_not_followed(repo, tmp_path):
    (tmp_path / "outside").write_text("private")
    first = repo.commit({"link": "text\n", "z": "1\n"})
    (repo.path / "link").unlink()
    (repo.path / "link").symlink_to("../outside")
    (repo.path / "module").mkdir()
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{first},module")
    repo.commit({"z": "2\n", ".gitmodules": '[submodule "module"]\npath = module\nignore = all\n'})
    checkout = last_commit(repo)
    _, link, module, z = checkout.changes
    assert (link.status, link.added) == ("modified", (Line(1, "../outside"),))
    assert "-text\n" in link.patch
    assert (module.new_blob, z.added) == (first, (Line(1, "2"),))
    assert (checkout.read("link"), checkout.read("module")) == ("../outside", None)


def test_attributes_configuration_and_replace_refs_change_nothing(repo, monkeypatch):
    base = repo.commit({"a.py": "a\n\nb\n"})
    head = repo.commit({"a.py": "a\n\nc\n", ".gitattributes": "*.py -diff\n"})
    (repo.path / ".git/info").mkdir(exist_ok=True)
    (repo.path / ".git/info/attributes").write_text("* binary\n")
    for setting in ("diff.external=false", "diff.suppressBlankEmpty=true", "color.ui=always"):
        repo.git("config", *setting.split("="))
    repo.git("replace", head, base)
    monkeypatch.chdir(repo.path)
    checkout = Checkout(repo.path / ".git", base, head)
    assert checkout.changes[1].patch == "@@ -1,3 +1,3 @@\n a\n \n-b\n+c\n"
    assert checkout.read("a.py") == "a\n\nc\n"


def test_many_files_cost_few_processes(repo, monkeypatch):
    repo.commit({})
    repo.commit({f"{number}.txt": f"{number}\n" for number in range(301)} | {"long": "x\n" * 20_001})
    checkout = last_commit(repo)
    started, popen = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: started.append(a) or popen(*a, **k))
    assert sum(len(change.added) for change in checkout.changes) == 20_302
    assert 0 < sum(arguments[0][0] == "git" for arguments in started) <= 3


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_DIFF_BYTES"])
def test_a_change_past_a_limit_is_refused(repo, monkeypatch, limit):
    repo.commit({})
    repo.commit({"a": TEXT, "b": TEXT})
    monkeypatch.setattr(changes, limit, 1)
    with pytest.raises(ChangeTooLargeError, match="limit"):
        _ = last_commit(repo).changes


def test_only_full_shas_are_taken(repo):
    with pytest.raises(GitError, match="not a full commit SHA"):
        Checkout(repo.path / ".git", "--output=x", "a" * 40)
