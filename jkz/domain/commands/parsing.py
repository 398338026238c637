"""Finds and parses the `/jkz` commands in a comment, and mentions of the App."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Literal

from markdown_it import MarkdownIt

from jkz.core.masking import mask
from jkz.domain.commands.table import COMMANDS
from jkz.domain.remarks import Remark
from jkz.domain.user_actions import SHA, UserAction

MAX_COMMANDS = 100
_MAX_WORDS = 2000
_COMMAND = re.compile(r"(?i)^( {0,3})/jkz(?=\s|$)")
_COMMAND_LINE = re.compile(r"(?im)^[ >]*/jkz(?=\s|$).*\n?")
# `/jkz` and the command's name, at the start of a line.
_NAME = re.compile(r"^\s*\S+\s+\S+")
# A private-use character. Each possible command is replaced by its line number between two of these.
_TAG = "\ue000"
# Matches an HTML comment, an HTML tag or a tagged command. As in a browser, unclosed ones run to the end.
_HTML = re.compile(
    r"<!--(?:-?>|.*?(?:-->|\Z))"
    r"""|<(?P<end>/?)(?P<name>[A-Za-z][^\s/>]*)(?:=\s*"[^"]*"?|=\s*'[^']*'?|[^>]|(?!))*+"""
    rf"|{_TAG}(?P<line>\d+){_TAG}",
    re.DOTALL,
)
_markdown = MarkdownIt("commonmark").disable("entity")


def parse_remark(key: str, login: str, at: float, body: str, thread: int | None = None) -> list[UserAction]:
    """Return the commands in a comment or a review's summary. `key` comes from `remark_key`."""
    return [
        _action(key, index, "comment", *_parse(typed), login, at, thread)
        for index, typed in enumerate(find_commands(body))
    ]


def implied_action(remark: Remark, verb: str) -> UserAction:
    """Return what a remark asks for without a command.

    An answer takes the first command's key, so that no edit causes a second one.
    A request for a change can stand beside commands.
    """
    index = MAX_COMMANDS if verb == "change" else 0
    words = (mask(remark.text),)
    return _action(remark.key, index, "remark", verb, words, remark.login, remark.at, remark.thread)


def _action(
    key: str,
    index: int,
    via: Literal["comment", "remark"],
    verb: str,
    words: tuple[str, ...],
    login: str,
    at: float,
    thread: int | None,
) -> UserAction:
    kind, _, number = key.partition(":")
    place = {"thread": thread, "comment_id": int(number) if kind == "comment" else None}
    return UserAction(key=f"{key}:{index:03}", via=via, verb=verb, words=words, login=login, at=at, **place)


def without_commands(body: str) -> str:
    """Return the text without any line that looks like a command, since one could hold the passphrase."""
    return _COMMAND_LINE.sub("", _storable(body)).strip()


def mentions(body: str, app_login: str) -> bool:
    """Whether the text mentions the App, outside quotes and code."""
    name = re.escape(app_login.removesuffix("[bot]"))
    mention = re.compile(rf"(?<![\w/])@{name}(?![\w/-])", re.IGNORECASE)
    # The mention is tagged as a command would be, so that the same rules decide where it counts.
    tagged, count = mention.subn(f"{_TAG}0{_TAG}", _storable(body))
    return bool(count and [*islice(_outside_html("".join(_outside_markdown(tagged))), 1)])


def _storable(body: str) -> str:
    """JSON can carry a NUL, or half of a surrogate pair, which a database cannot store."""
    text = body.encode(errors="replace").decode().replace("\0", "\ufffd").replace(_TAG, "\ufffd")
    return re.sub(r"\r\n?", "\n", text)


def _parse(typed: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    """A command's name and its arguments, with secrets masked."""
    verb = mask(typed[0]).lower()[:40] if typed else "help"
    words = tuple(word[:200] for word in mask(" ".join(typed[1:_MAX_WORDS])).split())
    if words and (two_words := f"{verb} {words[0].lower()}") in COMMANDS:
        verb, words = two_words, words[1:]
    match _arguments_of(verb):
        case "text":
            words = tuple(map(mask, typed[1:]))
        case "reason":
            words = (*(mask(word)[:200] for word in typed[1:2]), *map(mask, typed[2:]))
        case "shas" if not all(SHA.fullmatch(word) for word in words):
            # It may be the passphrase, which must be neither stored nor repeated in the reply.
            words = ("…",)
    return verb, words


def _arguments_of(verb: str) -> str:
    return COMMANDS[verb].arguments if verb in COMMANDS else "shas"


def find_commands(body: str) -> list[tuple[str, ...]]:
    """The words after each `/jkz` that starts a line, outside quotes, code and HTML.

    A reason or free text comes last, in one piece and as it was typed.
    """
    if "/jkz" not in body.lower():
        return []
    lines = _storable(body).split("\n")
    tagged = "\n".join(_COMMAND.sub(rf"\1{_TAG}{index}{_TAG}", line) for index, line in enumerate(lines))
    found = islice(_outside_html("".join(_outside_markdown(tagged))), MAX_COMMANDS)
    commands = {index: _words(lines[index]) for index in found}
    verbs = {index: words[0].lower() for index, words in commands.items() if words}
    for verb in {verb for verb in verbs.values() if _arguments_of(verb) == "text"}:
        # If the command is repeated, each of them stands for all of the text.
        starts = [index for index in verbs if verbs[index] == verb]
        text = _rest_of_comment(lines, starts)
        commands |= dict.fromkeys(starts, (verb, text) if text else (verb,))
    return [*commands.values()]


def _words(line: str) -> tuple[str, ...]:
    words = [word.strip("`") for word in line.split()[1:]]
    if len(words) > 2 and _arguments_of(words[0].lower()) == "reason":
        return (*words[:2], line.split(maxsplit=3)[3].rstrip())
    return tuple(words)


def _rest_of_comment(lines: list[str], starts: list[int]) -> str:
    """Return the text from the first of the lines `starts`, without their command or any other."""
    kept = (
        _NAME.sub("", line) if index in starts else line
        for index, line in enumerate(lines[starts[0] :], starts[0])
        if index in starts or not _COMMAND_LINE.match(line)
    )
    return "\n".join(kept).strip()


def _outside_markdown(markdown: str) -> Iterator[str]:
    """Yield the tagged commands that are in plain, unquoted text, and the HTML around them."""
    quotes = 0
    for block in _markdown.parse(markdown):
        for token in block.children or [block]:
            if token.type.startswith("blockquote"):
                quotes += token.nesting
            elif token.type.startswith("html"):
                yield token.content.replace(_TAG, "")
            elif token.type == "text" and not quotes:
                yield from re.findall(rf"{_TAG}\d+{_TAG}", token.content)


def _outside_html(html: str) -> Iterator[int]:
    # Each element has its own depth, since an end tag closes only its own kind.
    depths = dict.fromkeys(("blockquote", "code", "pre"), 0)
    for match in _HTML.finditer(html):
        if (name := (match["name"] or "").lower()) in depths:
            depths[name] = max(0, depths[name] + (-1 if match["end"] else 1))
        elif match["line"] and not any(depths.values()):
            yield int(match["line"])
