"""Renders untrusted text as Markdown that cannot mention, link, embed or issue commands."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import TypeVar

from markdown_it import MarkdownIt

# GitHub refuses a comment above 65,536 characters, and a marker goes in front.
MAX_COMMENT = 65_000
_MAX_INLINE = 1_000
_MAX_PROSE = 4_000
_MAX_BLOCK = 2_000
_MAX_SUGGESTION = 8_000

_blocks = MarkdownIt("zero").enable("fence")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f\u202a-\u202e\u2066-\u2069]")
_CODE_SPAN = re.compile(r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)")
# Words that GitHub or another bot acts on: mentions, references, addresses, emoji and commands.
_ACTIVE = re.compile(r"@\w|#\d|\bGH-\d|://|\bwww\.|:[a-z_]{2,}:|^/\w", re.IGNORECASE)
_COMMAND_LINE = re.compile(r"^/\w|<!-- jkz:", re.MULTILINE)
# Chinese and Japanese have no spaces, so one such word would turn a whole sentence into code.
_CJK = "\u3001-\u9fff\uff01-\uff0f\uff1a-\uffef"
_UNSPACED = re.compile(f"(?<![@/{_CJK}])([{_CJK}]+)")
_EDGES = re.compile(r"""([("']*)(.*?)([.,;!?)"']*)""")
_SPECIAL = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])")
_BLOCK_START = re.compile(r"^(\d*)((?<=\d)[.)](?= |$)|(?<!\d)[-+#=])")


# Cached, because an oversized report is rendered several times to find how much of it fits.
@lru_cache(maxsize=4096)
def inline(text: str, limit: int = _MAX_INLINE) -> str:
    """Render text on one line. Code spans are kept; all else that Markdown or GitHub acts on is escaped."""
    return _bounded(_inline, text, limit)


@lru_cache(maxsize=4096)
def prose(text: str) -> str:
    """Render text as escaped paragraphs, keeping fenced code blocks as code."""
    return _bounded(_prose, text, _MAX_PROSE)


def code(text: str) -> str:
    text = " ".join(clip(_CONTROL.sub(" ", text), _MAX_PROSE).split()) or " "
    fence = "`" * (_longest_run(text) + 1)
    return f"{fence} {text} {fence}" if "`" in text else f"{fence}{text}{fence}"


def block(text: str, language: str = "", limit: int = _MAX_BLOCK) -> str:
    text = clip(_CONTROL.sub("", text), limit).strip("\n")
    fence = _fence(text)
    # Markdown drops the indent, and bots that look for a command at the start of a line find none.
    return "\n".join(f" {line}" for line in (fence + language, *text.split("\n"), fence))


def suggestion(replacement: str) -> str | None:
    """Return a suggestion block, or None if it cannot hold the text exactly: people commit it as it is."""
    text = replacement.replace("\r\n", "\n").removesuffix("\n") if replacement.strip() else ""
    if len(text) > _MAX_SUGGESTION or _CONTROL.search(text) or _COMMAND_LINE.search(text):
        return None
    fence = _fence(text)
    return "\n".join(filter(None, [f"{fence}suggestion", text, fence]))


def too_long(comment: str) -> bool:
    return utf16_length(comment) > MAX_COMMENT


def plain_title(text: str, limit: int) -> str:
    """Make text safe for an issue's title, which is not Markdown. Zero-width spaces break up mentions."""
    return clip(re.sub(r"@(?=\w)|#(?=\d)", "\\g<0>\u200b", " ".join(_CONTROL.sub(" ", text).split())), limit)


def labelled(label: str, text: str) -> str:
    body = prose(text)
    return f"**{label}:**" + ("\n\n" if body.startswith(" ```") else " ") + body


def folded(summary: str, body: str) -> str:
    return f"<details>\n<summary>{summary}</summary>\n\n{body}\n\n</details>"


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 3]}..."


def short(sha: str) -> str:
    return sha[:7]


def iso_time(at: float) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%dT%H:%M:%SZ}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def utf16_length(text: str) -> int:
    """Telegram measures text in UTF-16 units, and they are the largest measure that GitHub might use."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _bounded(render: Callable[[str], str], text: str, limit: int) -> str:
    """Render the text. If escaping makes it far longer than `limit`, clip it further and try again."""
    shown = limit
    while utf16_length(rendered := render(clip(text, shown))) > limit * 3 // 2:
        shown //= 2
    return rendered


def _inline(text: str) -> str:
    parts = _CODE_SPAN.split(" ".join(_CONTROL.sub(" ", text).split()))
    pieces: list[str] = []
    for index, part in enumerate(parts):
        if index % 3 == 2:
            pieces.append(code(part))
        elif index % 3 == 0:
            pieces.append(" ".join("".join(map(_word, _UNSPACED.split(word))) for word in part.split(" ")))
    line = ""
    for piece in filter(None, pieces):
        # Two spans that touch would read as one longer fence.
        line += f" {piece}" if line.endswith("`") and piece.startswith("`") else piece
    return _BLOCK_START.sub(r"\1\\\2", line)


def _prose(text: str) -> str:
    return "\n\n".join(
        block(token.content) if token.type == "fence" else _inline(token.content)
        for token in _blocks.parse(text)
        if token.type in ("fence", "inline")
    )


def _word(word: str) -> str:
    if _ACTIVE.search(word) and (edges := _EDGES.fullmatch(word)):
        return edges[1] + code(edges[2]) + edges[3]
    escaped = _SPECIAL.sub(r"\\\g<0>", word)
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _fence(text: str) -> str:
    return "`" * max(3, _longest_run(text) + 1)


def _longest_run(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)


def omitted(everything: Sequence[object], shown: Sequence[object]) -> list[str]:
    return [f"- and {len(everything) - len(shown):,} more"] if len(everything) > len(shown) else []


_T = TypeVar("_T")


def pack(items: Iterable[_T], size: int, cost: Callable[[_T], int]) -> list[list[_T]]:
    """Split items, in order, into groups that cost at most `size`. A costlier item gets its own group."""
    groups: list[list[_T]] = []
    room = 0
    for item in items:
        if not groups or cost(item) > room:
            groups.append([])
            room = size
        groups[-1].append(item)
        room -= cost(item)
    return groups


def listing(items: Iterable[str], most: int = 10) -> str:
    names = list(items)
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if names[most:] else "")
