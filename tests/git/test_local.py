import pytest

from jkz.git.command import GitError
from jkz.git.local import find_git_dir, has_commit, open_local, read_bytes


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path


@pytest.fixture
def feature(repo):
    repo.commit({"src/a.py": "a\n", "b.py": "b\n", "c.py": "c\n"})
    repo.branch("feature")
    repo.commit({"src/a.py": "a2\n"}, "Change a\n\nIt was wrong.")
    return repo


def paths(local):
    return [change.path for change in local.checkout.changes]


def test_a_clean_branch_is_compared_with_main(feature):
    local = open_local(feature.path / "src", None)
    assert [local.base_tip, local.checkout.head] == feature.git("rev-parse", "main", "HEAD").split()
    assert (local.base_ref, local.branch, local.uncommitted) == ("main", "feature", False)
    assert (local.title, local.body, paths(local)) == ("Change a", "It was wrong.", ["src/a.py"])


def test_later_commits_join_the_body(feature):
    feature.commit({}, "Tidy up")
    assert open_local(feature.path, None).body == "It was wrong.\n\nTidy up"


def test_the_clones_settings_do_not_alter_the_commit_messages(feature):
    feature.commit({}, "Größe prüfen")
    feature.git("config", "i18n.logOutputEncoding", "latin1")
    messages = open_local(feature.path, None).checkout.commit_messages(5)
    assert messages == ["Change a\n\nIt was wrong.", "Größe prüfen"]


def test_the_remotes_default_branch_comes_first(feature):
    feature.git("update-ref", "refs/remotes/origin/trunk", "main")
    feature.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/trunk")
    assert open_local(feature.path, None).base_ref == "origin/trunk"


def test_uncommitted_work_is_included_and_left_as_it_was(feature):
    (feature.path / "staged.py").write_text("staged\n")
    feature.git("add", "staged.py")
    (feature.path / "b.py").write_text("B\n")
    (feature.path / "c.py").unlink()
    (feature.path / "notes.txt").write_text("private\n")

    def state():
        files = (file for file in feature.path.rglob("*") if file.is_file() and "objects" not in file.parts)
        return {file: file.read_bytes() for file in files}

    before = state()
    local = open_local(feature.path / "src", "main")
    assert paths(local) == ["b.py", "c.py", "src/a.py", "staged.py"]
    assert (local.uncommitted, local.untracked) == (True, ["notes.txt"])
    assert state() == before
    assert open_local(feature.path, "main").checkout.head == local.checkout.head


def test_the_users_ignore_file_holds_but_their_hooks_do_not_run(feature, home):
    hook = home / "post-index-change"
    hook.write_text(f"#!/bin/sh\ntouch '{home}/ran'\n")
    hook.chmod(0o755)
    (home / "ignore").write_text("*.swp\n")
    settings = f"[core]\nexcludesFile={home}/ignore\nhooksPath={home}\nfsmonitor={hook}\n[commit]\ngpgSign\n"
    (home / ".gitconfig").write_text(settings)
    (feature.path / "b.swp").write_text("x")
    (feature.path / "b.py").write_text("B\n")
    local = open_local(feature.path, None)
    assert (local.uncommitted, local.untracked, (home / "ran").exists()) == (True, [], False)


def test_a_linked_worktree_has_its_own_head_and_files(feature, tmp_path):
    feature.git("worktree", "add", "--detach", str(tmp_path / "linked"), "main")
    (tmp_path / "linked/b.py").write_text("B\n")
    local = open_local(tmp_path / "linked", None)
    assert (local.branch, local.title, paths(local)) == (None, "Uncommitted changes", ["b.py"])


def test_a_bare_repository_has_only_commits(feature, tmp_path):
    feature.git("clone", "--bare", ".", str(tmp_path / "bare"))
    assert paths(open_local(tmp_path / "bare", "main")) == ["src/a.py"]


@pytest.mark.parametrize(
    ("base", "cause"),
    [("nope", "not a branch"), ("", "not a branch"), ("main:b.py", "not a branch"), ("--all", "start with")],
)
def test_a_bad_base_is_named(feature, base, cause):
    with pytest.raises(GitError, match=cause):
        open_local(feature.path, base)


def test_what_is_missing_is_named(repo, tmp_path):
    with pytest.raises(GitError, match="not inside a git repository"):
        open_local(tmp_path, None)
    with pytest.raises(GitError, match="not a folder"):
        open_local(tmp_path / "nowhere", None)
    with pytest.raises(GitError, match="no commits"):
        open_local(repo.path, None)
    repo.commit({})
    repo.git("branch", "--move", "trunk")
    with pytest.raises(GitError, match="Pass --base"):
        open_local(repo.path, None)


def test_a_stored_commit_can_be_looked_up(repo, tmp_path):
    sha = repo.commit({"src/a": b"\xff"})
    git_dir = find_git_dir(repo.path / "src")
    assert (git_dir, find_git_dir(tmp_path)) == (repo.path / ".git", None)
    assert [has_commit(git_dir, name) for name in (sha, "1" * 40, "--all")] == [True, False, False]
    assert [read_bytes(git_dir, sha, path) for path in ("src/a", "src", "b")] == [b"\xff", None, None]
