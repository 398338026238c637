"""localhub writes and reads git's objects itself, so git is asked whether it agrees."""

import subprocess

import pytest

from localhub.auth import Account
from localhub.git import BareRepository

WRITER = Account(1, "writer")


@pytest.fixture
def git(tmp_path):
    return BareRepository(tmp_path / "repository.git", "main")


def ask(git, *arguments):
    done = subprocess.run(["git", *arguments], cwd=git.path, env=git.env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def commit(git, parent, files, **options):
    tree = git.edited_tree(parent, files) if parent else git.write_tree("README.md", "# shop\n")
    return git.write_commit(tree, [parent] if parent else [], "Édit\n\nWhy", WRITER, **options)


def test_git_accepts_what_is_written_and_reads_it_alike(git):
    files = dict.fromkeys(["a/b/c", "a.txt", "a0", "gone/only", "was-a-file", "was-a-folder/x", "é"], b"1")
    first = commit(git, commit(git, None, {}), files, moment=1_700_000_000)
    edits = {"gone/only": None, "never/there": None, "was-a-file/x": b"2", "was-a-folder": b"3", "a/d": b"4"}
    second = git.sign(commit(git, first, edits, original=git.commit(first)))
    git.set_ref("refs/heads/main", second)

    ask(git, "fsck", "--strict", "--no-dangling")
    listed = ask(git, "ls-tree", "-r", "-t", "-z", "--name-only", "main").split("\0")[:-1]
    assert listed == [
        *("README.md", "a.txt", "a", "a/b", "a/b/c", "a/d", "a0"),
        *("was-a-file", "was-a-file/x", "was-a-folder", "é"),
    ]
    shown = ask(git, "log", "-1", "--format=%H%n%T%n%P%n%aI%n%cI%n%an%n%ae%n%cn%n%ce%n%B", "main")
    assert shown.replace("Z\n", "+00:00\n") == "\n".join(vars(git.commit("main")).values()) + "\n\n"
    assert git.commit(second).authored == "2023-11-14T22:13:20+00:00"


@pytest.mark.parametrize("path", ["", "/a", "a/", "a//b", "../a", "a/./b", ".GIT/config", "a\nb"])
def test_a_path_that_git_would_refuse_is_refused(git, path):
    assert git.edited_tree(commit(git, None, {}), {path: b"1"}) is None
