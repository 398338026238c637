"""Printing. Text from files and models must not reach a terminal as escape sequences."""

import re
import sys

from rich.console import Console
from rich.markdown import Markdown

from jkz.masking import mask

_ESCAPES = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_FOLD = re.compile(r"^<details>\n<summary>(.*)</summary>$|^</details>$|\A<!-- .* -->$", re.MULTILINE)


def printable(text: str) -> str:
    return _ESCAPES.sub(" ", text)


def say(text: str) -> None:
    """Progress and errors go to standard error, which leaves standard output to the result."""
    print(printable(mask(text)), file=sys.stderr, flush=True)


def show(markdown: str) -> None:
    """Markdown that jkz rendered, with its folds opened."""
    text = printable(_FOLD.sub(lambda fold: f"**{fold[1]}**" if fold[1] else "", markdown)).strip("\n")
    if sys.stdout.isatty():
        Console().print(Markdown(text))
    else:
        print(re.sub(r"\n{3,}", "\n\n", text), flush=True)
