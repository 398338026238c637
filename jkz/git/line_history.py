"""Finds the commits that changed some lines of a file, with their secrets masked."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from jkz.core.masking import Masker, secret_values
from jkz.git.command import decode_text, run_git
from jkz.git.diff import rows
from jkz.git.masked import MaskedCheckout
from jkz.git.objects import find_blobs

_SECONDS = 20
_MAX_BYTES = 5_000_000
_MAX_FILE_BYTES = 2_000_000
_COMMIT = re.compile(r"^\0(\w+) (\S+) ([\w ]*)\n([^\0]*)\0", re.MULTILINE)
_PATHS = re.compile(r"^--- (?:a/(.*)|/dev/null)\n\+\+\+ b/(.*)\n", re.MULTILINE)


class Revision(NamedTuple):
    sha: str
    date: str
    message: str
    # The lines before and after the commit, as in a patch. Empty if git gives none, as for most merges.
    patch: str
    # Whether it has no parent here. In a shallow clone, it may not be the commit that wrote the lines.
    is_oldest: bool


class _Logged(NamedTuple):
    revision: Revision
    # The file after and before the commit, as git names them. Empty if there is none.
    new: str
    old: str


def line_history(checkout: MaskedCheckout, path: str, lines: range, most: int) -> list[Revision]:
    """Return the last commits that changed these lines of the head commit, newest first."""
    output = run_git(
        *("log", f"--max-count={most}", "--format=%x00%H %as %P%n%B%x00", "--encoding=UTF-8"),
        *("--no-color", "--no-ext-diff", "--no-textconv", "--no-show-signature", "--no-notes"),
        *(f"-L{lines.start},{lines.stop - 1}:{path}", checkout.head, "--"),
        git_dir=checkout.unmasked.git_dir,
        # A person's clone may have settings that alter the output.
        config={"log.follow": "false", "diff.noprefix": "false", "core.quotePath": "false"},
        timeout=_SECONDS,
        max_bytes=_MAX_BYTES,
    )
    logged = list(_parse(decode_text(output)))
    texts = _texts(checkout, {name for each in logged for name in (each.new, each.old) if name})
    # A secret of an older version may be repeated in a message, where nothing else gives it away.
    older = Masker(value for text in texts.values() for value in secret_values(path, text))
    masked = {name: older(checkout.mask(text)).split("\n") for name, text in texts.items()}
    return [
        revision._replace(
            message=older(checkout.mask(revision.message)),
            patch=_masked_patch(revision.patch, masked.get(old), masked.get(new)),
        )
        for revision, new, old in logged
    ]


def _parse(output: str) -> Iterator[_Logged]:
    _, *fields = _COMMIT.split(output)
    for sha, date, parents, message, diff in zip(*[iter(fields)] * 5, strict=True):
        revision = Revision(sha, date, message.strip(), "", is_oldest=not parents)
        if parents and (paths := _PATHS.search(diff)):
            patch = diff[paths.end() :].rstrip("\n")
            yield _Logged(
                revision._replace(patch=patch), f"{sha}:{paths[2]}", paths[1] and f"{sha}^:{paths[1]}"
            )
        else:
            yield _Logged(revision, "", "")


def _texts(checkout: MaskedCheckout, names: set[str]) -> Mapping[str, str]:
    entries = find_blobs(checkout.unmasked.git_dir, names).values()
    small = (entry for entry in entries if entry.size <= _MAX_FILE_BYTES)
    return {entry.path: text for entry, text in checkout.unmasked.read_many(small)}


def _masked_patch(patch: str, old: list[str] | None, new: list[str] | None) -> str:
    """Take each line from the whole masked file, since part of a key is not recognized on its own."""
    shown = []
    for row in rows(patch):
        lines, number = (old, row.old) if row.marker == "-" else (new, row.new)
        if row.marker.startswith("@@"):
            shown.append(row.marker.strip())
        elif row.marker in ("+", "-", " "):
            if lines is None:
                return ""
            shown += [row.marker + line.rstrip() for line in lines[number - 1 : number]]
    return "\n".join(shown)
