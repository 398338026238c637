"""localhub writes and reads git's objects itself, so git is asked whether it agrees."""

import subprocess

import pytest

from localhub.auth import Account
from localhub.git import BareRepository
from localhub.git_objects import decode_commit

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


def test_a_folder_is_not_removed_by_its_name_and_the_later_of_two_edits_wins(git):
    first = commit(git, commit(git, None, {}), {"kept/a": b"1"})

    tree = git.edited_tree(
        first, {"kept": None, "file/a": b"1", "file": b"2", "folder": b"1", "folder/a": b"2"}
    )

    assert ask(git, "ls-tree", "-r", "--name-only", tree).split() == [
        "README.md",
        "file",
        "folder/a",
        "kept/a",
    ]


def test_a_commit_in_another_encoding_or_an_impossible_zone_is_read():
    person = "René <r@example.com> 0 +051800"
    content = f"tree 0\nauthor {person}\ncommitter {person}\nencoding ISO-8859-1\n\nÉdit\n".encode("latin-1")

    read = decode_commit("1", content)

    assert (read.author, read.authored, read.message) == ("René", "1970-01-01T00:00:00+00:00", "Édit")


@pytest.mark.parametrize(
    "path", ["", "/a", "a/", "a//b", "../a", "a/./b", "a\nb", ".GIT/config", "git~1/a", ".git. /a", ".git\\a"]
)
def test_a_path_that_git_would_refuse_is_refused(git, path):
    assert git.edited_tree(commit(git, None, {}), {path: b"1"}) is None
