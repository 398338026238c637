"""`jkz memory status`, `review` and `classify`."""

import os
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from app.commands.common import open_server, optional_repository, repository_name
from app.commands.config import checkout_root
from app.terminal import Json, NotesFolder, ProjectFolder, RepoOrAll, print_json, print_table, say
from jkz.admin.curation.assessment import (
    Assessment,
    EntryCollection,
    count_classes,
    escape_text,
    needs_attention,
    recommendation,
)
from jkz.admin.curation.codebase import Folder, Remote, find_remote
from jkz.admin.curation.lesson_entries import lesson_collections
from jkz.admin.curation.notes import INDEX, INDEX_LINES, note_collection
from jkz.admin.project.repository import UnreachableError
from jkz.core.errors import UsageError
from jkz.core.masking import mask
from jkz.core.settings import load_settings
from jkz.core.text import clip, counted, listing
from jkz.github.credentials import find_credentials

_SHOWN = 160
_LESSON_COLUMNS = ("role", "score")


def _load_collections(repo: str | None, folder: Path | None, project: Path | None) -> list[EntryCollection]:
    check_project(repo, folder, project)
    if folder is None:
        settings, engine = open_server()
        with engine.connect() as connection:
            repository_id = optional_repository(connection, repo)
        return lesson_collections(settings, engine, repository_id, time.time())
    if repo is None:
        local = local_project(project)
        return [note_collection(folder.expanduser(), local, str(local.root), time.time())]
    try:
        remote = named_remote(repo)
        return [note_collection(folder.expanduser(), remote.default_branch(), remote.repo.name, time.time())]
    except UnreachableError as error:
        raise UsageError(f"{error} {error.probe.remedy}") from None


def check_project(repo: str | None, folder: Path | None, project: Path | None) -> None:
    if project and not folder:
        raise UsageError("--project goes with --dir. Lessons are compared with their own repository.")
    if project and repo:
        raise UsageError("Name a repository or --project, not both.")


def local_project(project: Path | None) -> Folder:
    root = project or checkout_root()
    if not os.access(root.expanduser(), os.X_OK) or not root.expanduser().is_dir():
        raise UsageError(f"--project: {root} is not a folder that can be read.")
    return Folder(root.expanduser())


def named_remote(repo: str) -> Remote:
    name, settings = repository_name(repo), load_settings(os.environ)
    if find_credentials(settings) is None:
        raise UsageError(
            f"Reaching {name} takes an App, which `jkz setup` registers. "
            "Without one, leave the repository out and run this in its checkout."
        )
    return find_remote(settings, name)


def status(
    repo: RepoOrAll = None, folder: NotesFolder = None, project: ProjectFolder = None, as_json: Json = False
) -> None:
    """Count the lessons or notes, by class."""
    collections = _load_collections(repo, folder, project)
    if as_json:
        print_masked_json(
            {"memories": [_summary_json(collection, collection.assessed()) for collection in collections]}
        )
        return
    for collection in _with_headings(collections):
        assessed = collection.assessed()
        rows = [
            (kind.capitalize(), f"{count:,}")
            for kind, count in count_classes(assessed, collection.noun).items()
        ]
        if (lines := collection.facts.get("index_lines")) is not None:
            rows.append((INDEX, f"{lines:,} of {INDEX_LINES} lines"))
        if assessed or lines:
            print_table(("", ""), rows)
        _print_footer(collection)
        if waiting := sum(map(needs_attention, assessed)):
            _print_line(
                f"{counted(waiting, collection.noun)} to look at: `review` in place of `status` says why."
            )


def review(
    repo: RepoOrAll = None, folder: NotesFolder = None, project: ProjectFolder = None, as_json: Json = False
) -> None:
    """Show which lessons or notes are stale, redundant or in conflict."""
    collections = _load_collections(repo, folder, project)
    if as_json:
        print_masked_json(
            {"memories": [_entries_json(collection, everything=False) for collection in collections]}
        )
        return
    for collection in _with_headings(collections):
        waiting = list(filter(needs_attention, collection.assessed()))
        for each in waiting:
            print()
            _print_line(f"{each.entry.id} ({each.kind})")
            _print_line(f"  {_summary(each)}")
            for reason in each.reasons:
                if reason.kind != "promotable":
                    _print_line(f"  Why: {reason.detail}")
            _print_line(f"  Do:  {recommendation(each, collection.noun)}")
        _print_line("" if waiting else f"No {collection.noun} needs attention.")
        _print_footer(collection)


def classify(
    repo: RepoOrAll = None, folder: NotesFolder = None, project: ProjectFolder = None, as_json: Json = False
) -> None:
    """List every entry with its id, its class and a recommendation."""
    collections = _load_collections(repo, folder, project)
    if as_json:
        print_masked_json(
            {"memories": [_entries_json(collection, everything=True) for collection in collections]}
        )
        return
    for collection in _with_headings(collections):
        if collection.entries:
            columns = _LESSON_COLUMNS if collection.noun == "lesson" else ()
            rows = (
                (
                    each.entry.id,
                    each.kind,
                    *(str(each.entry.record[name]) for name in columns),
                    escape_text(recommendation(each, collection.noun)),
                    _summary(each),
                )
                for each in collection.assessed()
            )
            names = ("id", "class", *columns, "recommendation", collection.noun)
            print_table([name.capitalize() for name in names], rows)
        _print_footer(collection)


def print_masked_json(value: object) -> None:
    print_json(_masked(value))


def _masked(value: object) -> object:
    """Mask every string. A note may hold a secret, and a report is shared more widely than the note."""
    if isinstance(value, dict):
        return {name: _masked(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [_masked(each) for each in value]
    return mask(value) if isinstance(value, str) else value


def _with_headings(collections: Sequence[EntryCollection]) -> Iterator[EntryCollection]:
    if not collections:
        say("No lessons yet. They come from confirmed findings, false positives and dismissals.")
    for index, collection in enumerate(collections):
        if index:
            print()
        _print_line(f"{collection.name}: {counted(len(collection.entries), collection.noun)}")
        yield collection


def _print_footer(collection: EntryCollection) -> None:
    for problem in collection.problems:
        _print_line(f"Problem: {problem}")
    if collection.sources:
        _print_line(f"Compared with {listing(collection.sources)} of {collection.project}.")
    elif collection.entries:
        _print_line(f"Found no standing instructions of {collection.project} to compare with.")


def _print_line(text: str) -> None:
    print(escape_text(mask(text)), flush=True)


def _summary(assessment: Assessment) -> str:
    return clip(mask(assessment.entry.summary), _SHOWN)


def _summary_json(collection: EntryCollection, assessed: Sequence[Assessment]) -> dict[str, object]:
    return {
        "name": collection.name,
        "kind": f"{collection.noun}s",
        "total": len(assessed),
        "classes": count_classes(assessed, collection.noun),
        **collection.facts,
        "project": collection.project,
        "instructions": collection.sources,
        "problems": collection.problems,
    }


def _entries_json(collection: EntryCollection, everything: bool) -> dict[str, object]:
    assessed = collection.assessed()
    entries = [
        {
            "id": each.entry.id,
            "class": each.kind,
            "recommendation": recommendation(each, collection.noun),
            "reasons": [
                {"class": reason.kind, "detail": reason.detail, "other": reason.other}
                for reason in each.reasons
            ],
            "text": each.entry.text,
            **each.entry.record,
        }
        for each in assessed
        if everything or needs_attention(each)
    ]
    return _summary_json(collection, assessed) | {"entries": entries}
