"""Which changed files the models read."""

from collections.abc import Sequence

from pathspec import GitIgnoreSpec

from jkz.config import ReviewConfig
from jkz.review.answers import Claim
from jkz.review.record import Coverage
from jkz.workspace.checkout import Change

_LOCK_FILES = ("*.lock", "package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "go.sum")
_NAMED_FILES = 20


def plan_coverage(changes: Sequence[Change], config: ReviewConfig, budget: int) -> list[Coverage]:
    """Fit the smallest patches first, so that one huge file cannot crowd out the rest."""
    ignored = GitIgnoreSpec.from_lines([*_LOCK_FILES, *config.ignore])
    planned = {}
    for change in sorted(changes, key=lambda change: len(change.patch)):
        # Both names count, or a rename into an ignored folder would hide a change.
        if all(ignored.match_file(path) for path in (change.path, change.old_path)):
            status = "ignored"
        elif change.binary:
            status = "binary"
        elif not config.agents:
            status = "validators_only"
        else:
            budget -= len(change.path) + len(change.patch)
            status = "read" if budget >= 0 else "unread"
        planned[change] = Coverage.model_validate(
            {"path": change.path, "old_blob": change.old_blob, "new_blob": change.new_blob, "status": status}
        )
    return [planned[change] for change in changes]


def unread_claim(coverage: Sequence[Coverage]) -> Claim | None:
    """A change that was read only in part has not passed."""
    unread = [entry.path for entry in coverage if entry.status == "unread"]
    if not unread:
        return None
    more = f" and {len(unread) - _NAMED_FILES} more" if len(unread) > _NAMED_FILES else ""
    return Claim(
        severity="major",
        title="Part of the change was too large to be read",
        evidence=f"No model read {', '.join(unread[:_NAMED_FILES])}{more}.",
        impact="A fault in those files would go unseen.",
        recommendation=(
            "Split the change, list generated files under `review.ignore` in `.github/jkz.yml`, "
            "or have the operator raise `JKZ_MAX_DIFF_CHARS`."
        ),
        location=None,
        replacement=None,
    )
