"""The tools with which a model reads the repository, its history and its dependencies."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, Protocol

from jkz.core.detectors.secret import MASK
from jkz.core.paths import is_generated
from jkz.core.text import clip
from jkz.git.checkout import Checkout, Side
from jkz.git.command import GitError
from jkz.git.dependencies import Dependencies
from jkz.git.line_history import Revision, line_history
from jkz.git.masked import MaskedCheckout
from jkz.git.objects import Entry
from jkz.git.search import SearchError, search_pattern, search_text
from jkz.git.symbols import Symbol, Symbols
from jkz.git.syntax import Parser
from jkz.git.views import is_binary
from jkz.llm.backend import Tool

MAX_OUTPUT = 24_000
MAX_LINES = 400
MAX_LINE_LENGTH = 2_000
MAX_MATCHES = 100
MAX_MATCH_LENGTH = 240
MAX_FILE_BYTES = 10_000_000
_MAX_DEFINITIONS = 4
_MAX_DEFINITION_LINES = 120
_MAX_USES = 30
_MAX_COMMITS = 5
_MAX_MESSAGE = 500
_MAX_PATCH = 2_000

# Every request pays for these texts, so a limit is mentioned only in a result that reaches it.
_READ_FILE = (
    "Read a file's numbered lines; quote them without the number and tab. "
    f"{MASK} hides a secret. Paths start at the repository root. `source` is head (after the change, "
    "the default), base (before it) or dependencies (installed packages, if any, as in lodash/get.js)."
)
_SEARCH = "Find the lines that hold `text`, which is literal unless `regex` (Python's), in or under `path`."
_LIST_FILES = "List one folder."
_FIND_NAME = (
    "Show the definition of a function, type or constant, and its uses. `path` is where it is defined."
)
_LINE_HISTORY = "Show the last commits that changed these lines, with their messages and diffs."
_TEXT, _NUMBER = {"type": "string"}, {"type": "integer"}
_SOURCE = {"type": "string", "enum": ["head", "base", "dependencies"]}
_NO_DEPENDENCIES = "The source of the dependencies is not available here."


class _RefusalError(Exception):
    """A call cannot be answered. The message is for the model."""


def checkout_tools(checkout: MaskedCheckout) -> list[Tool]:
    """The list is the same for every checkout, so that it stays in the provider's cache."""

    def tool(name: str, about: str, run: Callable[..., str], /, *required: str, **properties: Any) -> Tool:
        return Tool(name, about, object_schema(*required, **properties), partial(_answer, run, checkout))

    lines = {"path": _TEXT, "start_line": _NUMBER, "end_line": _NUMBER}
    flag = {"type": "boolean"}
    return [
        tool("read_file", _READ_FILE, _read_file, "path", **lines, source=_SOURCE),
        tool("search", _SEARCH, _search, "text", text=_TEXT, regex=flag, path=_TEXT, source=_SOURCE),
        tool("list_files", _LIST_FILES, _list_files, path=_TEXT, start=_NUMBER, source=_SOURCE),
        tool("find_name", _FIND_NAME, _find_name, "name", name=_TEXT, path=_TEXT),
        tool("line_history", _LINE_HISTORY, _line_history, "path", "start_line", **lines),
    ]


def object_schema(*required: str, **properties: dict[str, str]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": [*required],
        "additionalProperties": False,
    }


def _answer(run: Callable[..., str], checkout: MaskedCheckout, /, **arguments: object) -> str:
    try:
        return run(checkout, **arguments)
    except _RefusalError as error:
        return str(error)


class _Files(Protocol):
    def under(self, path: str) -> list[Entry]:
        """Return the entry at this path, or those below it."""

    def read_many(self, entries: Iterable[Entry]) -> Iterator[tuple[Entry, str]]:
        """Yield each entry with its unmasked text."""


class _Commit:
    def __init__(self, checkout: Checkout, side: Side) -> None:
        self._entries = checkout.entries(side)
        self._checkout = checkout
        if side == "base":
            # A renamed file is also found under its new name.
            renamed = (change for change in checkout.changes if change.old_path != change.path)
            self._old_paths = {c.path: c.old_path for c in renamed if c.path not in self._entries}
        else:
            self._old_paths = {}

    def under(self, path: str) -> list[Entry]:
        if entry := self._entries.get(self._old_paths.get(path, path)):
            return [replace(entry, path=path)]
        return [entry for name, entry in self._entries.items() if name.startswith(f"{path}/") or not path]

    def read_many(self, entries: Iterable[Entry]) -> Iterator[tuple[Entry, str]]:
        return self._checkout.read_many(entries)


def _open(checkout: MaskedCheckout, path: str | None, source: str | None) -> tuple[_Files, str, list[Entry]]:
    """Return the files of a source, the path in its plain form, and the entries at or below it."""
    files: _Files
    if source != "dependencies":
        files = _Commit(checkout.unmasked, "base" if source == "base" else "head")
    elif not (files := Dependencies(checkout.dependency_folders())):
        raise _RefusalError(_NO_DEPENDENCIES)
    path = "" if path is None or path == "." else path.removeprefix("./").rstrip("/")
    if (entries := files.under(path)) or not path:
        return files, path, entries
    if path.startswith("/") or ".." in path.split("/"):
        raise _RefusalError("Give a path from the repository root, without a leading / or any '..'.")
    where = "in the dependencies" if source == "dependencies" else f"at the {source or 'head'} commit"
    raise _RefusalError(f"There is no such path {where}. Use list_files or search to find the right one.")


def _text_of(checkout: MaskedCheckout, path: str, source: str | None) -> tuple[str, list[str]]:
    """Return the path in its plain form, and the file's masked lines."""
    files, path, entries = _open(checkout, path, source)
    if not entries or (entry := entries[0]).path != path:
        raise _RefusalError("That is a folder. Use list_files.")
    if entry.kind == "submodule":
        raise _RefusalError(f"That is a submodule at commit {entry.sha}. Its files are not available.")
    if entry.size > MAX_FILE_BYTES:
        raise _RefusalError(f"That file is too large to read ({entry.size:,} bytes).")
    text = checkout.mask("".join(text for _, text in files.read_many([entry])))
    if entry.kind == "symlink":
        raise _RefusalError(
            f"That is a symbolic link to {text[:MAX_MATCH_LENGTH]!r}. Links are not followed."
        )
    if is_binary(text):
        raise _RefusalError(f"That is a binary file ({entry.size:,} bytes).")
    if not text:
        raise _RefusalError("That file is empty.")
    return path, text.removesuffix("\n").split("\n")


def _span(lines: list[str], start_line: int | None, end_line: int | None) -> range:
    # JSON Schema lets 3.0 pass as an integer.
    first, last = max(int(start_line or 1), 1), int(end_line or 0)
    if first > len(lines):
        raise _RefusalError(f"The file ends at line {len(lines)}.")
    if 0 < last < first:
        raise _RefusalError("end_line must not be less than start_line.")
    return range(first, (min(last, len(lines)) if last > 0 else len(lines)) + 1)


def _read_file(
    checkout: MaskedCheckout,
    path: str,
    start_line: int | None = None,
    end_line: int | None = None,
    source: str | None = None,
) -> str:
    _, lines = _text_of(checkout, path, source)
    return _numbered(lines, _span(lines, start_line, end_line), MAX_LINES)


def _numbered(lines: list[str], span: range, most: int) -> str:
    shown, more = _take((f"{n}\t{_excerpt(lines[n - 1], 0, MAX_LINE_LENGTH)}" for n in span), most)
    if more:
        end = span.start + len(shown) - 1
        shown.append(f"[Lines {span.start}-{end} of {len(lines)}. Continue with start_line={end + 1}.]")
    return "\n".join(shown)


def _search(
    checkout: MaskedCheckout,
    text: str,
    regex: bool | None = None,
    path: str | None = None,
    source: str | None = None,
) -> str:
    if not text.strip() or "\n" in text:
        return "Give a piece of text that is not blank and lies within one line."
    files, path, entries = _open(checkout, path, source)
    if source == "dependencies" and not path:
        return "Give the package's folder as the path. list_files shows the packages."
    # Generated files come last, so that they cannot use up the time or the room.
    plain = sorted((e for e in entries if e.kind == "file"), key=lambda entry: is_generated(entry.path))
    searched = [entry for entry in plain if entry.size <= MAX_FILE_BYTES]
    notes = [f"[Files too large to search: {len(plain) - len(searched)}.]"] if plain != searched else []
    texts, mask = files.read_many(searched), checkout.mask
    matches = search_pattern(text, texts, mask, MAX_MATCHES + 1) if regex else search_text(text, texts, mask)

    def lines() -> Iterator[str]:
        try:
            for name, number, line, column in matches:
                yield f"{mask(name)}:{number}: {_excerpt(line, column, MAX_MATCH_LENGTH)}"
        except SearchError as error:
            yield f"[{error}]"

    shown, more = _take(lines(), MAX_MATCHES)
    if more:
        shown.append("[There are more matches. Search for longer text, or give a narrower path.]")
    return "\n".join([*(shown or ["No matches."]), *notes])


def _list_files(
    checkout: MaskedCheckout, path: str | None = None, start: int | None = None, source: str | None = None
) -> str:
    _, path, entries = _open(checkout, path, source)
    if not entries:
        return "There are no files."
    if entries[0].path == path:
        return "That is not a folder. Use read_file."
    prefix = f"{path}/" if path else ""
    folders: Counter[str] = Counter()
    files = []
    for entry in entries:
        name, slash, _ = entry.path.removeprefix(prefix).partition("/")
        if slash:
            folders[name] += 1
        else:
            files.append(entry.path if entry.kind == "file" else f"{entry.path} ({entry.kind})")
    names = [f"{prefix}{name}/ ({n} {'file' if n == 1 else 'files'})" for name, n in folders.items()] + files
    first = max(int(start or 1), 1)
    shown, more = _take(map(checkout.mask, names[first - 1 :]), MAX_LINES)
    if more:
        end = first + len(shown) - 1
        shown.append(f"[Entries {first}-{end} of {len(names)}. Continue with start={end + 1}.]")
    return "\n".join(shown) or f"The listing ends at entry {len(names)}."


def _find_name(checkout: MaskedCheckout, name: str, path: str | None = None) -> str:
    """Take `total`, or `Cart.total` for the member of one type."""
    if not (words := re.findall(r"\w+", name)):
        return "Give a name, such as total or Cart.total."
    _, _, entries = _open(checkout, path, "head")
    parser = Parser()
    symbols = Symbols(checkout, parser)
    try:
        found = list(symbols.named(words[-1], [entry.path for entry in entries]))
        found = [each for each in found if each.definition.owner in words[-2:-1]] or found
        # A class and its constructor have one name, and the same uses.
        found = [each for each in found if not _is_inside_another(each, found)]
        uses = (use for symbol in found[:_MAX_DEFINITIONS] for use in symbols.uses(symbol))
        places = dict.fromkeys((source, reference.line) for source, reference in uses)
    finally:
        parser.stop_child()
    if not found:
        matches = _search(checkout, words[-1])
        return f"No definition was found. These lines hold the text:\n{matches}"
    parts = []
    for index, (source, definition) in enumerate(found[:_MAX_USES]):
        lines = definition.lines if index < _MAX_DEFINITIONS else definition.lines[:1]
        most = _MAX_DEFINITION_LINES // min(len(found), _MAX_DEFINITIONS)
        parts.append(f"--- {checkout.mask(source.path)}\n{_numbered(source.lines, lines, most)}")
    parts.append("Uses that imports confirm; search may find more:" if places else "Imports confirm no use.")
    parts += (
        f"{checkout.mask(source.path)}:{line}: {clip(source.lines[line - 1].strip(), MAX_MATCH_LENGTH)}"
        for source, line in islice(places, _MAX_USES)
    )
    return clip("\n".join(parts), MAX_OUTPUT)


def _is_inside_another(symbol: Symbol, others: Iterable[Symbol]) -> bool:
    start = symbol.definition.lines.start
    return any(source is symbol.source and start in other.lines[1:] for source, other in others)


def _line_history(checkout: MaskedCheckout, path: str, start_line: int, end_line: int | None = None) -> str:
    path, lines = _text_of(checkout, path, "head")
    span = _span(lines, start_line, end_line or start_line)
    try:
        revisions = line_history(checkout, path, span, _MAX_COMMITS)
    except GitError:
        return "These lines' history is not available: this checkout lacks it, or it is too long to read."
    return "\n\n".join(map(_revision, revisions))


def _revision(revision: Revision) -> str:
    heading = f"commit {revision.sha[:7]}, {revision.date}"
    if revision.is_oldest:
        return f"{heading}\n[The lines were already there. This checkout has no history before this commit.]"
    return f"{heading}\n{clip(revision.message, _MAX_MESSAGE)}\n{clip(revision.patch, _MAX_PATCH)}".rstrip()


def _take(lines: Iterable[str], most: int) -> tuple[list[str], bool]:
    """Return as many lines as fit in one tool result, and whether any were left out."""
    taken: list[str] = []
    size = 0
    for line in lines:
        size += len(line) + 1
        if taken and (len(taken) == most or size > MAX_OUTPUT):
            return taken, True
        taken.append(line)
    return taken, False


def _excerpt(line: str, around: int, length: int) -> str:
    line = line.removesuffix("\r")
    if len(line) <= length:
        return line
    start = max(0, around - length // 4)
    return f"{line[start : start + length]} [part of a line of {len(line):,} characters]"
