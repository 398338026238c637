"""Kinds of change for the gate's tests: what jkz is shown of each, and what is really true of it."""

from dataclasses import dataclass

from jkz.domain.gate.code_owners import parse_rules, paths_by_owners
from jkz.domain.github import Ownership, PullCommit

# The pull request's author plays the bot.
BOT = "author"
WAIVERS = {
    "none": {},
    "authors": {"authors": [BOT]},
    "paths": {"paths": ["docs/"]},
    "both": {"authors": [BOT], "paths": ["docs/"]},
}
_RULES, _ = parse_rules("/docs/ @writer\n/src/ @acme/core\n")
_SIGNED = {"author": BOT, "signed_by_github": True, "pushers": frozenset([BOT])}


@dataclass(frozen=True)
class Change:
    path: str = "docs/guide.md"
    renamed_from: str | None = None
    status: str = "read"
    special: bool = False
    instructions: bool = False
    # The commit before the head, which the bot has signed. Without one, GitHub does not list them all.
    first_commit: tuple | None = tuple(_SIGNED.items())
    has_unlisted_commit: bool = False
    # The truth: the waivers that let it pass, and who has to approve it as an owner.
    waived_by: tuple = ()
    owners: tuple = ("writer",)

    @property
    def paths(self):
        return [self.path, *filter(None, [self.renamed_from])]

    def fields(self):
        """Those of its review's record."""
        entry = {"path": self.path, "old_blob": None, "new_blob": None, "patch_id": "0" * 32, "reason": None}
        git_facts = {
            "commits": ["f" * 40, *(["e" * 40] if self.has_unlisted_commit else [])],
            "renamed_from": self.paths[1:],
            "special": self.paths[: self.special],
            "instructions": self.paths[: self.instructions],
            "digest": repr(self),
        }
        return {"coverage": [entry | {"status": self.status}], "footprint": git_facts}

    def commits(self, head):
        if self.first_commit is None:
            return ()
        return PullCommit("f" * 40, **dict(self.first_commit)), PullCommit(head, **_SIGNED)

    def ownership(self):
        return Ownership("CODEOWNERS", paths_by_owners(_RULES, self.paths), (), {"admin": {"@acme/core"}})


def _after(**commit):
    return Change(first_commit=tuple(commit.items()), waived_by=("paths",))


CHANGES = {
    "the bot's": Change(waived_by=("authors", "paths", "both")),
    "signed with the bot's own key": Change(
        first_commit=(("author", BOT), ("signer", BOT)), waived_by=("authors", "paths", "both")
    ),
    "a person's commit on the bot's branch": _after(author="writer", signer="writer"),
    "unsigned, in the bot's name": _after(author=BOT, pushers=frozenset([BOT])),
    "signed by a person, in the bot's name": _after(author=BOT, signer="writer"),
    "signed by GitHub for a person, in the bot's name": _after(
        **_SIGNED | {"pushers": frozenset(["writer"])}
    ),
    "by nobody known": _after(author=None),
    "too many commits": Change(first_commit=None, waived_by=("paths",)),
    "a commit that GitHub leaves out": Change(has_unlisted_commit=True, waived_by=("paths",)),
    "code": Change("src/cart.py", waived_by=("authors",), owners=("admin",)),
    "renamed out": Change(
        "src/guide.md", "docs/guide.md", waived_by=("authors",), owners=("admin", "writer")
    ),
    "renamed in": Change("docs/cart.py", "src/cart.py", waived_by=("authors",), owners=("admin", "writer")),
    "a workflow renamed away": Change("docs/ci.yml", ".github/workflows/ci.yml"),
    "the configuration": Change(".github/jkz.yml", owners=()),
    "the owners": Change("docs/CODEOWNERS"),
    "imported instructions": Change(instructions=True),
    "a link": Change(special=True),
    "binary": Change(status="binary"),
    "ignored": Change(status="ignored"),
    "agents off": Change(status="validators_only"),
}
