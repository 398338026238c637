"""Finding `/jkz` commands in a comment."""

import re

from markdown_it import MarkdownIt

MAX_COMMANDS = 100
_COMMAND = re.compile(r"(?i)^( {0,3})/jkz(?=\s|$)")
# Private-use characters, to number the candidates so that each can be found again after parsing.
_OPEN, _CLOSE = "\ue000", "\ue001"
_markdown = MarkdownIt("commonmark")


def find_commands(body: str) -> list[tuple[str, ...]]:
    """The words after each `/jkz` that starts a line, outside quotes, code and HTML."""
    if "/jkz" not in body.lower():
        return []
    lines = re.split(r"\r\n?|\n", body.replace(_OPEN, ""))
    numbered = "\n".join(_COMMAND.sub(rf"\1{_OPEN}{index}{_CLOSE}", line) for index, line in enumerate(lines))
    found: list[int] = []
    quotes = 0
    for token in _markdown.parse(numbered):
        quotes += {"blockquote_open": 1, "blockquote_close": -1}.get(token.type, 0)
        if token.type == "inline" and not quotes:
            text = "".join(child.content for child in token.children or () if child.type == "text")
            found += map(int, re.findall(rf"{_OPEN}([0-9]{{1,6}}){_CLOSE}", text))
    # An entity such as &#xE000; decodes to a tag too, so the line itself has the last word.
    commands = [lines[i] for i in dict.fromkeys(found) if i < len(lines) and _COMMAND.match(lines[i])]
    return [tuple(word.strip("`") for word in line.split()[1:]) for line in commands[:MAX_COMMANDS]]
