"""Credentials on added lines."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from jkz.validators.check import Hit, Rule
from jkz.validators.detectors.private_keys import find_private_keys
from jkz.validators.detectors.scan import find_in_file
from jkz.validators.detectors.secret import Secret, looks_random
from jkz.validators.scope import Scope
from jkz.workspace.diff import FileDiff, Line
from jkz.workspace.patch import rows

_ILLUSTRATIVE = re.compile(
    r"(?:^|[/._-])(?:tests?|testing|testdata|specs?|fixtures?|mocks?|examples?|samples?|docs?)(?:[/._-]|$)"
    r"|conftest\.py$|\.(?:md|mdx|rst|adoc)$",
    re.IGNORECASE,
)
# A key's own lines cannot hold a comment. This many on each side reach past its armour and its quotes.
_AROUND_A_KEY = 2


def find(scope: Scope) -> Iterator[Hit]:
    for file in scope.files:
        if file.added:
            yield from _private_keys(file)
            yield from _single_lines(file)


def _single_lines(file: FileDiff) -> Iterator[Hit]:
    text, starts = _joined(file.added)
    # Tests and manuals are full of made-up passwords, so there a guess needs more to go on.
    illustrative = bool(_ILLUSTRATIVE.search(file.path))
    for secret in find_in_file(file.path, text):
        if not illustrative or _convincing(secret, text):
            line = file.added[bisect_right(starts, secret.start) - 1]
            yield Hit(file.path, line, f"{secret.kind} in plain text")


def _convincing(secret: Secret, text: str) -> bool:
    return secret.evidence == "format" or looks_random(text[secret.start : secret.end])


def _private_keys(file: FileDiff) -> Iterator[Hit]:
    """Context lines are read too: when a key is replaced, its BEGIN line does not change."""
    added = {line.number: line for line in file.added}
    context = [Line(row.new, row.text) for row in rows(file.patch) if row.marker == " "]
    lines = sorted([*context, *file.added], key=lambda line: line.number)
    texts = {line.number: line.text for line in lines}
    text, starts = _joined(lines)

    def number_at(offset: int) -> int:
        return lines[bisect_right(starts, offset) - 1].number

    for key in find_private_keys(text):
        new = [number for part in key.body if (number := number_at(part.start)) in added]
        if new:
            first, last = number_at(key.start), number_at(key.body[-1].start)
            # A key on one line is an ordinary string, and its neighbours' comments are their own.
            reach = _AROUND_A_KEY if last > first else 0
            near = (*range(first - reach, first + 1), *range(last, last + reach + 1))
            related = tuple(texts[number] for number in near if number in texts)
            yield Hit(file.path, added.get(first, added[new[0]]), "Private key in plain text", related)


def _joined(lines: Sequence[Line]) -> tuple[str, list[int]]:
    """One text, which is much faster to search than each line, and where each line starts in it."""
    starts = list(accumulate((len(line.text) + 1 for line in lines), initial=0))
    return "\n".join(line.text for line in lines), starts


RULE = Rule(
    name="secrets",
    default="fail",
    title="Secret committed in plain text",
    impact="Anyone who can read the repository or its history can use this credential.",
    recommendation="Revoke it, since it stays in the history, and load the new one from the environment.",
    find=find,
)
