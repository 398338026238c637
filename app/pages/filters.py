"""What templates call: links to pages, a request's filters and paging, and formats for times and amounts."""

import json
import math
import re
import time
from collections.abc import Callable, Collection
from datetime import UTC, datetime
from textwrap import dedent
from typing import Any, TypeVar
from urllib.parse import quote, urlencode

from flask import abort, g, request
from sqlalchemy import Connection

from app.pages.guards import site
from jkz.core.caching import cached_property
from jkz.core.settings import RUNS_PATH
from jkz.core.text import clip, counted, iso_time, short
from jkz.core.usage import dollars
from jkz.db.database import PageCursor
from jkz.db.repositories import repository_names
from jkz.domain.render.cost import price
from jkz.domain.subject import Subject

Choice = TypeVar("Choice", bound=str)
_UNITS = (("d", 86_400), ("h", 3_600), ("min", 60), ("s", 1))
_WORDS = {
    "qa": "QA",
    "ok": "OK",
    "PASS": "Passed",
    "PASS_WITH_MINOR_FINDINGS": "Passed with minor findings",
    "DOWNGRADE": "Downgraded",
    "issue-triage": "Issue triage",
    "look": "Reconcile",
}
_TONES = {
    "good": "PASS PASS_WITH_MINOR_FINDINGS approved merged working pushed passed FIXED ok success approval "
    "confirmation promotable waiver kept-approval",
    "warn": "retrying warning minor override action_required withdrawal wrong-passphrase revert stale "
    "reopening",
    "bad": "CHANGES_REQUIRED blocked failed error critical major violation failure bypass refused reproduced",
    "busy": "ready planning building reviewing qa fixing running open",
}
_TONE_OF = {state: tone for tone, states in _TONES.items() for state in states.split()}


class Names:
    """The repositories' names, loaded once for a page. A viewer gets only their own."""

    def __init__(self, connection: Connection) -> None:
        self.by_id: dict[int | None, str] = (
            {key: access.name for key, access in g.viewer.access.items()}
            if "viewer" in g
            else repository_names(connection)
        )

    @cached_property
    def _github_url(self) -> str:
        return site().github_url

    def of(self, subject: Subject) -> str:
        return subject.named(self.by_id)

    def on_github(self, subject: Subject, kind: str = "issues") -> str | None:
        """Return the subject's URL. GitHub redirects an issue's URL to the pull request of that number."""
        name = self.by_id.get(subject.repository_id)
        return f"{self._github_url}/{name}/{kind}/{subject.number}" if name else None

    def chosen(self) -> int | None:
        """Return the id of the repository that `?repository=` names, by id or by name."""
        if "viewer" in g:
            return int(g.repository_id)
        if not (given := request.args.get("repository", "").strip().lower()):
            return None
        found = [known for known, name in self.by_id.items() if given in (str(known), name.lower())]
        return found[0] if found else abort(404, "jkz knows no such repository.")


def load_names(connection: Connection) -> Names:
    """Load the names, and put them in `g` for macros, which cannot see a page's own variables."""
    names = g.names = Names(connection)
    return names


def chosen(name: str, choices: Collection[Choice]) -> Choice | None:
    """Return the value of the query parameter `name`, which must be one of `choices`."""
    if not (given := request.args.get(name, "").strip().lower()):
        return None
    found = [choice for choice in choices if choice == given]
    return found[0] if found else abort(400, f"The {name} must be one of: {', '.join(choices)}.")


def chosen_cursor() -> PageCursor | None:
    if not (given := request.args.get("before")):
        return None
    at, _, key = given.partition("_")
    try:
        cursor = PageCursor(float(at), key)
    except ValueError:
        cursor = None
    # PostgreSQL raises on a NUL.
    if cursor is None or not (math.isfinite(cursor.at) and key.isprintable()):
        abort(400, "This address does not name a page of the list.")
    return cursor


def page_path(cursor: PageCursor | None) -> str:
    """Return the path of the current list with the same filters, starting at `cursor`."""
    return _current_path(before=cursor and f"{cursor.at!r}_{cursor.key}")


def paused_path(is_paused: bool) -> str:
    """Return the path of the current page, with its reloading turned off or on."""
    return _current_path(paused="1" if is_paused else None)


def _current_path(**changes: str | None) -> str:
    """Return the request's path and query with these changes. None removes a parameter."""
    changed = request.args.to_dict() | changes
    query = urlencode({name: value for name, value in changed.items() if value is not None})
    return f"{quote(request.path)}?{query}" if query else quote(request.path)


def run_path(subject: Subject, position: int | None = None, tail: str = "") -> str:
    query = "" if position is None else f"?run={position + 1}"
    return f"{RUNS_PATH}/{subject.repository_id}/{subject.number}{tail}{query}"


def round_path(subject: Subject, round_id: str) -> str:
    return run_path(subject, tail=f"/rounds/{quote(round_id, safe='')}")


GLOBALS: dict[str, Callable[..., Any]] = {
    each.__name__: each for each in (page_path, paused_path, run_path, round_path, Subject)
}


def duration(seconds: float) -> str:
    """Format a duration in its two largest units, such as "3 h 20 min"."""
    if seconds < 10:
        return f"{max(seconds, 0):.1f} s".replace(".0", "")
    rest = round(seconds)
    parts: list[str] = []
    for unit, size in _UNITS:
        count, rest = divmod(rest, size)
        if count or parts:
            parts.append(f"{count:,} {unit}" if count else "")
    return " ".join(parts[:2]).strip()


def ago(at: float) -> str:
    seconds = time.time() - at
    unit, size = next((each for each in _UNITS if abs(seconds) >= each[1]), _UNITS[-1])
    if seconds <= -1:
        return f"in {int(-seconds // size):,} {unit}"
    return "just now" if unit == "s" else f"{int(seconds // size):,} {unit} ago"


def moment(at: float, form: str = "%Y-%m-%d %H:%M:%S") -> str:
    return datetime.fromtimestamp(at, UTC).strftime(form)


def words(state: str) -> str:
    return _WORDS.get(state) or state.replace("_", " ").replace("-", " ").capitalize()


def compact(count: float) -> str:
    for unit, size in (("B", 1e9), ("M", 1e6), ("k", 1e3)):
        if count >= 10 * size or (count >= size and unit != "k"):
            return f"{count / size:,.1f}".removesuffix(".0") + unit
    return f"{count:,.0f}"


def indented(answer: str) -> str:
    """Pretty-print a model's answer if it is JSON, and otherwise return it unchanged."""
    try:
        value = json.loads(answer)
    except (ValueError, RecursionError):
        return answer
    laid_out = json.dumps(value, indent=2, ensure_ascii=False)
    # JSON can escape half of a surrogate pair, which cannot be encoded as UTF-8.
    return laid_out.encode(errors="backslashreplace").decode()


_FUNCTIONS = (
    ago,
    clip,
    compact,
    counted,
    dedent,
    dollars,
    duration,
    indented,
    iso_time,
    moment,
    price,
    short,
    words,
)
FILTERS: dict[str, Callable[..., Any]] = {
    "tone": lambda state: _TONE_OF.get(state, ""),
    "spans": re.compile(r"(?<!`)`([^`\n]+)`(?!`)").split,
    "kind_of": lambda value: type(value).__name__,
    "figure": "{:,}".format,
    **{function.__name__: function for function in _FUNCTIONS},
}
