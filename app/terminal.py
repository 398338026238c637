"""What all commands share: their common options, and printing that strips escape sequences from text."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

from rich.console import Console
from rich.table import Table
from rich.text import Text
from typer import Argument, Option

from jkz.core.masking import mask

_ESCAPES = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_FOLD = re.compile(r"^<details>\n<summary>(.*)</summary>$|^</details>$|\A<!-- .* -->$", re.MULTILINE)
# The largest issue or pull request number that the database can hold.
MAX_NUMBER = 2**31 - 1
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Repo = Annotated[str, Argument(metavar="OWNER/REPO")]
OptionalRepo = Annotated[str | None, Argument(metavar="OWNER/REPO")]
RepoOrAll = Annotated[str | None, Argument(metavar="OWNER/REPO", help="Default: all.")]
Issue = Annotated[int, Argument(metavar="ISSUE", min=1, max=MAX_NUMBER)]
Pull = Annotated[int | None, Option("--pr", metavar="N", min=1, max=MAX_NUMBER, help="One pull request.")]
Trusted = Annotated[bool, Option("--trusted", help="The change is a writer's: jkz:allow silences failures.")]
Base = Annotated[str | None, Option(metavar="REF", help="Compare with this. Default: the default branch.")]
NotesFolder = Annotated[
    Path | None, Option("--dir", metavar="DIR", help="Work on this folder of Markdown notes instead.")
]
ProjectFolder = Annotated[
    Path | None,
    Option("--project", metavar="DIR", help="The project that the notes are about. Default: this checkout."),
]


def printable(text: str) -> str:
    return _ESCAPES.sub(" ", text)


def say(text: str) -> None:
    """Print progress or an error to stderr, which keeps stdout for the command's result."""
    # One write, so that the lines of batches that run side by side do not mix.
    print(f"{printable(mask(text))}\n", end="", file=sys.stderr, flush=True)


def ask_yes(question: str) -> bool:
    """Ask on stderr. Anything but a yes is a no, and so is a missing standard input."""
    print(f"{question} [y/N] ", end="", file=sys.stderr, flush=True)
    answer = sys.stdin.buffer.readline(100) if sys.stdin else b""
    # Only a terminal echoes the end of the line.
    if not (answer.endswith(b"\n") and sys.stdin.isatty()):
        say("")
    return answer.strip().lower() in (b"y", b"yes")


def show(markdown: str) -> None:
    """Print Markdown that jkz rendered, with its <details> sections expanded."""
    text = printable(_FOLD.sub(lambda fold: f"**{fold[1]}**" if fold[1] else "", markdown)).strip("\n")
    text = re.sub(r"^<sub>(.*)</sub>$", r"\1", text, flags=re.MULTILINE)
    if sys.stdout.isatty():
        # The server loads this module too, and has no use for a Markdown parser.
        from rich.markdown import Markdown

        Console().print(Markdown(text))
    else:
        print(re.sub(r"\n{3,}", "\n\n", text), flush=True)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str | Text]]) -> None:
    """Print cells as plain text. Piped output is not wrapped, so that it can be searched."""
    table = Table(box=None, show_header=any(headings), pad_edge=False)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*(cell if isinstance(cell, Text) else Text(printable(mask(cell))) for cell in row))
    console = Console(width=None if sys.stdout.isatty() else 10_000)
    with console.capture() as capture:
        console.print(table)
    print("\n".join(line.rstrip() for line in capture.get().splitlines()), flush=True)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))
