"""Markdown to HTML, letting through no raw HTML but <details> and <summary>."""

import html
import re
from collections.abc import Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)
_ALLOWED = re.compile(r"(</?(?:details|summary)>|<details open>)", re.I)


def render(text: str | None) -> Markup:
    # Kept for the whole text, so that its tags can neither close the page's own nor stay open.
    unclosed: list[str] = []
    rendered = _parser.render(text or "", {"unclosed": unclosed})
    return Markup(rendered + "".join(f"</{name}>" for name in reversed(unclosed)))


def _raw_html(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, env: Any) -> str:
    parts = _ALLOWED.split(_COMMENT.sub("", tokens[index].content))
    return "".join(
        _tag(part.lower(), env["unclosed"]) if position % 2 else html.escape(html.unescape(part))
        for position, part in enumerate(parts)
    )


def _tag(tag: str, unclosed: list[str]) -> str:
    name = tag.strip("</>").split()[0]
    if not tag.startswith("</"):
        unclosed.append(name)
    elif unclosed[-1:] == [name]:
        unclosed.pop()
    else:
        return html.escape(tag)
    return tag


_parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
_parser.add_render_rule("html_block", _raw_html)
_parser.add_render_rule("html_inline", _raw_html)
