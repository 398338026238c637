"""Finding `/jkz` commands in a comment."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

MAX_COMMANDS = 100
_COMMAND = re.compile(r"(?i)^( {0,3})/jkz(?=\s|$)")
_HTML_QUOTE = re.compile(r"(?i)<(/?)(?:blockquote|code|pre)\b")
# A private-use character, to number the candidates so that each can be found again after parsing.
_TAG = "\ue000"
_markdown = MarkdownIt("commonmark").disable("entity")


def find_commands(body: str) -> list[tuple[str, ...]]:
    """The words after each `/jkz` that starts a line, outside quotes, code and HTML."""
    if "/jkz" not in body.lower():
        return []
    # JSON can carry half of a surrogate pair, which nothing can store.
    lines = re.split(r"\r\n?|\n", body.encode(errors="replace").decode().replace(_TAG, ""))
    tagged = "\n".join(_COMMAND.sub(rf"\1{_TAG}{index}{_TAG}", line) for index, line in enumerate(lines))
    found = [int(index) for text in _own_words(tagged) for index in re.findall(rf"{_TAG}(\d+){_TAG}", text)]
    return [tuple(word.strip("`") for word in lines[index].split()[1:]) for index in found[:MAX_COMMANDS]]


def _own_words(markdown: str) -> Iterator[str]:
    depth = 0
    for block in _markdown.parse(markdown):
        for token in block.children or [block]:
            if token.type.startswith("blockquote"):
                depth = max(0, depth + token.nesting)
            elif token.type.startswith("html"):
                depth = max(0, depth + sum(-1 if end else 1 for end in _HTML_QUOTE.findall(token.content)))
            elif token.type == "text" and not depth:
                yield token.content
