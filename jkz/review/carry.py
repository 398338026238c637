"""What becomes of an earlier round's findings at a new commit, before any model is asked."""

from jkz.review.answers import Location
from jkz.review.citations import find_at
from jkz.review.history import History
from jkz.review.record import Closed, Finding
from jkz.workspace.masked import MaskedCheckout, is_binary


def carry(finding: Finding, history: History, checkout: MaskedCheckout) -> Finding | Closed:
    """An open finding stays open or is closed with a reason. It never just disappears."""
    location = finding.location
    if not finding.by_model:
        # Computed afresh, so it reopens if its check fires again. But no check can see into a binary file.
        if location and finding.blocking and is_binary(checkout.read(location.path) or ""):
            return follow(finding, checkout)
        return Closed.fixed(finding, "The check no longer finds it.")
    followed = follow(finding, checkout)
    if finding.blocking or location is None:
        return followed
    if finding.citation == "unverified":
        existed = any(entry.path == location.path for entry in history.coverage or ())
        if existed and location.path not in checkout.entries():
            return Closed.fixed(finding, "Its file is gone.")
    elif followed.citation == "gone" or (finding.citation == "base" and find_at(location, checkout, "head")):
        return Closed.fixed(followed, "The lines it was about have changed.")
    return followed


def has_returned(closed: Closed, checkout: MaskedCheckout) -> bool:
    """Whether a blocking finding was ruled fixed because its lines had gone, and now they are back."""
    finding = closed.finding
    ended_with_its_lines = closed.ruling == "FIXED" and finding.citation == "gone"
    return (
        ended_with_its_lines and finding.by_model and finding.blocking and follow(finding, checkout).verified
    )


def follow(finding: Finding, checkout: MaskedCheckout) -> Finding:
    """The finding where its quote now stands, or marked as gone."""
    if finding.location is None or finding.citation == "unverified":
        return finding
    side = "base" if finding.citation == "base" else "head"
    found = (
        find_at(finding.location, checkout, "base")
        if side == "base"
        else _at_head(finding.location, checkout)
    )
    moved = {"location": found, "citation": side} if found else {"citation": "gone", "replacement": None}
    return finding.model_copy(update=moved)


def _at_head(location: Location, checkout: MaskedCheckout) -> Location | None:
    if location.path in checkout.entries():
        return find_at(location, checkout, "head")
    # The file was moved. Git sees a rename only if the base has it, so any new file may be the one.
    first_line = location.quote.strip().partition("\n")[0].strip()
    renamed = [c.path for c in checkout.changes if c.status == "renamed" and c.old_path == location.path]
    added = [c.path for c in checkout.changes if c.status != "modified" and first_line in c.patch]
    moves = (
        find_at(location.model_copy(update={"path": path}), checkout, "head") for path in renamed + added
    )
    return next(filter(None, moves), None)
