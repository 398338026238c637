"""The blocks of a Markdown file, as plain text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.token import Token

from jkz.render.text import code

_parser = MarkdownIt("commonmark").enable("table")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


@dataclass(frozen=True)
class Block:
    """A paragraph, a row of a table, or an item of a list with all that is nested in it."""

    line: int
    # On one line, with code in code spans.
    text: str
    links: tuple[str, ...]


def read_blocks(text: str, first_line: int = 1) -> list[Block]:
    """Headings and comments are left out."""
    blocks = (
        Block(
            first_line + (tokens[0].map or [0])[0],
            " ".join(" ".join(map(_plain, tokens)).split()),
            tuple(
                str(child.attrs["href"])
                for token in tokens
                for child in token.children or ()
                if child.type == "link_open"
            ),
        )
        for tokens in _grouped(_parser.parse(text))
    )
    return [block for block in blocks if block.text]


def read_headings(text: str) -> list[tuple[int, str]]:
    """Each with the number of lines before it."""
    tokens = _parser.parse(text)
    return [
        (token.map[0], tokens[index + 1].content)
        for index, token in enumerate(tokens)
        if token.type == "heading_open" and token.map and token.level == 0
    ]


def _grouped(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    group: list[Token] = []
    for token in tokens:
        if group or token.type in ("paragraph_open", "list_item_open", "tr_open", "heading_open"):
            group.append(token)
            if token.nesting < 0 and token.level == group[0].level:
                if token.type != "heading_close" and not any(each.type == "th_open" for each in group):
                    yield group
                group = []
        elif token.content:
            yield [token]


def _plain(token: Token) -> str:
    if token.type in ("code_inline", "fence", "code_block"):
        return code(token.content) if token.content.strip() else ""
    if token.type in ("html_block", "html_inline"):
        return _COMMENT.sub("", token.content)
    if token.type in ("softbreak", "hardbreak"):
        return " "
    return "".join(map(_plain, token.children)) if token.children else token.content
