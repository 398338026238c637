"""`jkz memory promote`."""

import json
import sys
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from app.commands.memory import check_project, local_project, named_remote
from app.commands.memory_forget import named_lesson
from app.commands.opened import known_repository, open_server
from app.terminal import printable, say
from jkz.errors import UsageError
from jkz.memory.curation.classes import covering
from jkz.memory.curation.codebase import Codebase
from jkz.memory.curation.entry import Entry
from jkz.memory.curation.lesson_shelf import lesson_entry, origin_of
from jkz.memory.curation.note_shelf import named_note, note_shelf
from jkz.memory.curation.promotion import Promotion, Proposal, propose_patch, propose_pull
from jkz.memory.curation.remote import find_remote
from jkz.memory.curation.standing import AGENTS_FILE, CLAUDE_FILE, Passage, file_for_notes, reviewers_passages
from jkz.project.site import UnreachableError
from jkz.store.curation import record_proposal
from jkz.store.repositories import find_project


@dataclass(frozen=True)
class Wish:
    """What was typed."""

    id: str
    repo: str | None
    folder: Path | None
    project: Path | None
    into: str | None
    text: str | None
    force: bool

    def wording(self, entry: Entry) -> str:
        return entry.text if self.text is None else self.text


def promote(wish: Wish, as_json: bool) -> int:
    check_project(wish.repo, wish.folder, wish.project)
    try:
        promotion = _promote_note(wish, wish.folder.expanduser()) if wish.folder else _promote_lesson(wish)
    except UnreachableError as error:
        raise UsageError(f"{error} {error.probe.remedy}") from None
    if as_json:
        print(json.dumps(asdict(promotion), indent=2))
    elif promotion.patch is None:
        print(printable(promotion.detail))
    else:
        say(promotion.detail)
        # For git it has to be exact, whatever the locale.
        patch = printable(promotion.patch) if sys.stdout.isatty() else promotion.patch
        sys.stdout.buffer.write(patch.encode(errors="replace"))
    wanted_pull = wish.repo or not wish.folder
    return 1 if promotion.outcome == "declined" or (promotion.patch and wanted_pull) else 0


def _promote_lesson(wish: Wish) -> Promotion:
    if wish.into == CLAUDE_FILE:
        raise UsageError(f"Reviews do not read {CLAUDE_FILE}, so a lesson goes into {AGENTS_FILE}.")
    settings, engine = open_server()
    with engine.connect() as connection:
        lesson = named_lesson(
            connection, wish.id, known_repository(connection, wish.repo) if wish.repo else None
        )
        project = find_project(connection, lesson.repository_id)
    if project is None or project.removed:
        raise UsageError("jkz no longer works on that lesson's repository. Run `jkz project add` first.")
    remote = find_remote(settings, project.repository.full_name, project.repository.id)
    base, entry = remote.default_branch(), lesson_entry(lesson, time.time())
    proposal = Proposal(entry, wish.wording(entry), AGENTS_FILE, origin_of(lesson))
    promotion = _covered(wish, entry, reviewers_passages(base, [])) or propose_pull(proposal, remote, base)
    if promotion.number and promotion.url:
        with engine.begin() as connection:
            record_proposal(connection, lesson, promotion.number, promotion.url)
    return promotion


def _promote_note(wish: Wish, folder: Path) -> Promotion:
    def proposal_for(codebase: Codebase) -> tuple[Proposal, Promotion | None]:
        shelf = note_shelf(folder, codebase, "", time.time())
        entry = named_note(shelf, wish.id)
        file = wish.into or file_for_notes(codebase)
        proposal = Proposal(entry, wish.wording(entry), file, "It comes from a memory note.")
        return proposal, _covered(wish, entry, shelf.passages)

    if wish.repo:
        remote = named_remote(wish.repo)
        proposal, covered = proposal_for(base := remote.default_branch())
        return covered or propose_pull(proposal, remote, base)
    proposal, covered = proposal_for(local := local_project(wish.project))
    how = (
        f"Nothing was changed. Pipe this into `git apply` in {local.root}, or pass --repo for a pull request."
    )
    return covered or propose_patch(proposal, local, how)


def _covered(wish: Wish, entry: Entry, passages: Sequence[Passage]) -> Promotion | None:
    if wish.force or not (reason := covering(entry, passages)):
        return None
    return Promotion("covered", f"Nothing was proposed. {reason.detail} To go on anyway, pass --force.")
