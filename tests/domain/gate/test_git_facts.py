import pytest

from jkz.domain.review.git_facts import read_git_facts
from jkz.git.checkout import Checkout
from tests.support.repo import Repo

LINES = "".join(f" line {n}\n" for n in range(20))
EDITED = LINES.replace("line 15", "edited")
BLOCK = " a\n b\n c\n on\n d\n e\n f\n"
OFF = BLOCK.replace("on", "off")


def notebook(output):
    cell = f'{{"cell_type": "code", "source": ["1"], "outputs": [{{"text": ["{output}"]}}]}}'
    return f'{{"cells": [{cell}], "nbformat": 4}}\n'


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    return Repo(tmp_path_factory.mktemp("git_facts"))


@pytest.mark.parametrize(
    ("name", "first", "second", "is_same"),
    [
        ("a.py", (LINES, EDITED), (" new\n" + LINES, " new\n" + EDITED), True),
        ("a.py", (LINES, EDITED), (LINES, EDITED.replace("edited", "edited ")), False),
        ("a.py", (LINES, EDITED), (LINES, EDITED.replace("edited", "edited\r")), False),
        # The base changed the same line, and the merge kept the branch's.
        ("a.py", (LINES, EDITED), (LINES.replace("line 15", "theirs"), EDITED), False),
        # The same hunk, in another place that looks alike.
        ("a.yml", (BLOCK * 2, OFF + BLOCK), (BLOCK * 2, BLOCK + OFF), False),
        ("a.txt", (b"a\n", b"\xe9\n"), (b"a\n", b"\xe8\n"), False),
        ("a.png", (b"\0a", b"\0b"), (b"\0a", b"\0c"), False),
        ("a.ipynb", (notebook("a"), notebook("b")), (notebook("a"), notebook("c")), False),
    ],
    ids=["moved", "space", "line ending", "conflict", "elsewhere", "latin-1", "binary", "outputs"],
)
def test_the_digest_is_equal_only_for_the_same_change(repo, name, first, second, is_same):
    digests = set()
    for versions in (first, second):
        base, head = (repo.commit({name: content}) for content in versions)
        digests.add(read_git_facts(Checkout(repo.path / ".git", base, head), base, with_digest=True).digest)
    assert len(digests) == (1 if is_same else 2)


def test_renames_modes_links_and_whatever_instructions_lead_to_are_noted(tmp_path):
    repo = Repo(tmp_path)
    (tmp_path / "AGENTS.md").symlink_to("docs/agents.txt")
    (tmp_path / "short").symlink_to("docs/far")
    (tmp_path / ".cursor").symlink_to("docs/cursor")
    (tmp_path / "loop").symlink_to("loop/loop")
    base = repo.commit(
        {"old.md": LINES, "run.sh": "", "docs/agents.txt": "a", "docs/first.md": "See @second.md."}
    )
    default = repo.commit({"web/CLAUDE.md": "@../docs/first.md @short/x.md @loop, and ask ada@docs/plain.md"})
    repo.git("switch", "--quiet", "--detach", base)
    (tmp_path / "run.sh").chmod(0o755)
    (tmp_path / "link.md").symlink_to("/etc/passwd")
    told = ["docs/agents.txt", "docs/cursor/new.md", "docs/far/x.md", "docs/second.md", "web/Review.md"]
    head = repo.commit({"old.md": None, "new.md": LINES, "docs/plain.md": "b", **dict.fromkeys(told, "b")})

    git_facts = read_git_facts(Checkout(tmp_path / ".git", base, head), default, with_digest=False)

    assert (git_facts.renamed_from, git_facts.special) == (["old.md"], ["link.md", "run.sh"])
    assert (git_facts.instructions, git_facts.commits, git_facts.digest) == (told, [head], None)
