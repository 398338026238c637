"""Asks the Builder or the Doctor for a change, and gives the model the tools that edit the draft."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from jkz.agents.change.checkpoint import Checkpoints
from jkz.agents.change.guards import is_protected
from jkz.core.errors import ModelError
from jkz.core.routing import routes_for
from jkz.core.usage import Usage
from jkz.domain.change import ChangeAnswer, Role, change_validator
from jkz.domain.config import Config
from jkz.git.draft import EXECUTABLE, PLAIN, Draft, EditError, File, apply_edit, normalize_text, refuse_mask
from jkz.git.views import is_binary
from jkz.git.worktree import ExportError, Worktree
from jkz.llm.ask import Agents, prompt_file
from jkz.llm.backend import Task, Tool, ToolErrors
from jkz.llm.tools import checkout_tools, object_schema

MAX_FILE_BYTES = 1_000_000
MAX_PATH_BYTES = 1_000

_MAX_NAME_BYTES = 255
_NOT_IN_PATH = re.compile(r"[\x00-\x1f\x7f\\]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_PATH = {"type": "string", "description": "The file's path from the repository root, such as src/cart.py."}
_TEXT = {"type": "string"}
_WRITE = (
    "Create a text file, or replace all of one. Folders are made as needed. To change part of a file, "
    "use edit_file. An existing file keeps its line endings and mode."
)
_EDIT = (
    "Replace one exact piece of a file. old_text must occur exactly once: copy it from read_file without "
    "the line numbers, with enough lines around it to be unique."
)
_RESTORE = "Undo all that you did to one file: put it back as it was at the start, or remove it if it is new."
_PROTECTED = "This path is protected: while it is changed, nothing is pushed. restore_file undoes it."


def draft_tools(draft: Draft, written: Callable[[str], str]) -> list[Tool]:
    """`written` is called with each changed path, and returns a note to add to the tool's result."""
    editor = _Editor(draft)

    def writing(name: str, about: str, edit: Callable[..., None], *needs: str, **extras: Any) -> Tool:
        def run(path: str, **arguments: object) -> str:
            path = path.removeprefix("./")
            try:
                if any(_SURROGATE.search(str(value)) for value in (path, *arguments.values())):
                    raise EditError("The text holds half of a surrogate pair.")
                edit(path, **arguments)
            except EditError as error:
                return draft.view.mask(f"Refused. {error}")
            return f"Done. {written(path)}".strip()

        required = {"path": _PATH} | dict.fromkeys(needs, _TEXT)
        return Tool(name, about, object_schema(*required, **required, **extras), run)

    def read(index: int, **arguments: object) -> str:
        return checkout_tools(draft.view)[index].run(**arguments)

    executable = {"type": "boolean", "description": "For a script. Default: as it was, else false."}
    return [
        *(replace(tool, run=partial(read, index)) for index, tool in enumerate(checkout_tools(draft.view))),
        writing("write_file", _WRITE, editor.write, "content", executable=executable),
        writing("edit_file", _EDIT, editor.edit, "old_text", "new_text"),
        writing("delete_file", "Delete one file.", editor.delete),
        writing("restore_file", _RESTORE, editor.restore),
    ]


@dataclass(frozen=True)
class _Editor:
    draft: Draft

    def write(self, path: str, content: str, executable: bool | None = None) -> None:
        refuse_mask(content)
        _check_size(len(content))
        if path in self.draft.items:
            data = apply_edit(*self._text(path), content)
        else:
            self._check_new(path)
            data = content.encode()
        self._put(path, data, executable)

    def edit(self, path: str, old_text: str, new_text: str) -> None:
        refuse_mask(new_text)
        real, shown = self._text(path)
        # Matched against the masked text, so that guessing at a secret reveals nothing.
        text, old = normalize_text(shown), normalize_text(old_text)
        first = text.find(old)
        if not old or first < 0:
            raise EditError("old_text is not in that file. Read it again, and copy the text exactly.")
        if text.find(old, first + 1) >= 0:
            raise EditError("old_text is in that file more than once. Add lines around it.")
        self._put(path, apply_edit(real, shown, text.replace(old, new_text)), None)

    def delete(self, path: str) -> None:
        self._check_exists(path)
        self.draft.put({path: None})

    def restore(self, path: str) -> None:
        if path not in self.draft.original:
            self._check_exists(path)
        elif path not in self.draft.items:
            self._check_room(path)
        self.draft.restore(path)

    def _text(self, path: str) -> tuple[bytes, str]:
        """Return the file's real bytes and the masked text that the model sees."""
        self._check_exists(path)
        entry = self.draft.view.entries()[path]
        if entry.kind != "file":
            raise EditError(f"That is a {entry.kind}, which cannot be written to.")
        _check_size(entry.size)
        shown = self.draft.view.read(path) or ""
        if is_binary(shown):
            raise EditError("That is a binary file.")
        return self.draft.content(path), shown

    def _put(self, path: str, data: bytes, executable: bool | None) -> None:
        _check_size(len(data))
        if executable is None:
            executable = path in self.draft.items and self.draft.items[path].mode == EXECUTABLE
        self.draft.put({path: File(data, EXECUTABLE if executable else PLAIN)})
        if path not in self.draft.items:
            raise EditError("Git does not allow that path.")

    def _check_exists(self, path: str) -> None:
        if path not in self.draft.items:
            raise EditError("There is no such file. Use list_files or search to find the right path.")

    def _check_new(self, path: str) -> None:
        refuse_mask(self.draft.view.mask(path))
        names = path.casefold().split("/")
        if {"", ".", "..", ".git"} & {*names} or _NOT_IN_PATH.search(path):
            raise EditError("Give a file's path from the repository root, with / and without '..' or .git.")
        if len(path.encode()) > MAX_PATH_BYTES or any(len(n.encode()) > _MAX_NAME_BYTES for n in names):
            raise EditError("That path is too long.")
        self._check_room(path)

    def _check_room(self, path: str) -> None:
        for parent in PurePosixPath(path).parents:
            if str(parent) in self.draft.items:
                raise EditError(f"{parent} is not a folder, and links are not followed.")
        if any(other.startswith(f"{path}/") for other in self.draft.items):
            raise EditError("That is a folder.")


def _check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise EditError(f"A file of more than {MAX_FILE_BYTES:,} bytes cannot be written.")


@dataclass
class EditSession:
    role: Role
    config: Config
    draft: Draft
    agents: Agents
    checkpoints: Checkpoints
    # Returns the tools that run tests. It may wait for a toolchain.
    test_tools: Callable[[], list[Tool]]
    folder: Path
    _worktree: Worktree | None = field(default=None, init=False)

    def answer(self, message: str, requests: int) -> ChangeAnswer:
        """Ask the model, and return once its answer and its edits are saved in a checkpoint."""
        validator = change_validator(self.role, lambda text: self.draft.view.mask(text), requests)
        prompts = (self.role, *(["doctor-requests"] if requests else []), "builder-and-doctor")
        instructions = "\n".join(map(prompt_file, prompts))
        errors = ToolErrors()
        tools = [errors.watch(tool) for tool in (*draft_tools(self.draft, self._written), *self.test_tools())]
        task = Task(instructions, validator.schema, tools=tools, writes=True, worktree=self._write_files())
        try:
            answered = self.agents.ask_uncached(self.role, task, message, validator)
        except ModelError:
            errors.reraise()
            self.checkpoints.save(usage=self._usage_so_far())
            raise
        before = self.checkpoints.progress
        self.checkpoints.save(
            unkept=tuple(self._worktree.collect_changes() if self._worktree else ()),
            answer=answered.value,
            models=(*before.models, answered.model),
            backends=(*before.backends, answered.backend),
            usage=self._usage_so_far() + answered.usage,
        )
        return answered.value

    def _usage_so_far(self) -> Usage:
        """Add the conversations that gave no answer. Each is added once, since the checkpoint keeps it."""
        total = sum((usage for _, usage in self.agents.unanswered), self.checkpoints.progress.usage)
        self.agents.unanswered.clear()
        return total

    def _write_files(self) -> Path | None:
        """Write the masked files to disk, but only for a vendor CLI, since masking them all is slow."""
        if not any(route.is_cli for route in routes_for(self.role, self.agents.settings.variables)):
            return None
        try:
            self._worktree = Worktree(self.folder, self.draft)
        except ExportError as error:
            raise ModelError(f"{error} A role on an HTTP backend needs no copy.") from None
        return self.folder

    def _written(self, path: str) -> str:
        if self._worktree:
            # Update the copy on disk too, since a CLI may still take over as the fallback.
            self._worktree.update(path)
        self.checkpoints.save_if_cheap()
        changed = self.draft.items.get(path) != self.draft.original.get(path)
        return _PROTECTED if changed and is_protected(path, self.config) else ""
