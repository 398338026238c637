"""Checking a quote against the real file."""

from jkz.review.answers import Location
from jkz.workspace.checkout import Side
from jkz.workspace.masked import MaskedCheckout


def quoted_lines(quote: str) -> list[str]:
    return [line.strip() for line in quote.strip().split("\n")]


def find_at(location: Location, checkout: MaskedCheckout, side: Side) -> Location | None:
    """The location with its line corrected to the nearest place where the quote stands, if any."""
    text = checkout.read(location.path, side)
    if text is None:
        return None
    lines = [line.strip() for line in text.split("\n")]
    wanted = quoted_lines(location.quote)
    blank_lead = location.quote[: -len(location.quote.lstrip())].count("\n")
    starts = [
        index + 1 - blank_lead
        for index, line in enumerate(lines)
        if line == wanted[0] and lines[index : index + len(wanted)] == wanted
    ]
    if not starts:
        return None
    line = max(1, min(starts, key=lambda start: abs(start - location.line)))
    old_names = {change.path: change.old_path for change in checkout.changes} if side == "base" else {}
    return Location(path=old_names.get(location.path) or location.path, line=line, quote=location.quote)


def find(location: Location, checkout: MaskedCheckout) -> tuple[Location, Side] | None:
    """Look at the head commit, then, for removed code, at the base."""
    sides: tuple[Side, ...] = ("head", "base")
    for side in sides:
        if found := find_at(location, checkout, side):
            return found, side
    return None
