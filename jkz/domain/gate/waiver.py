"""Decides whether `gate.waive` lets a pull request pass without an approval."""

import posixpath
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase

from pathspec import GitIgnoreSpec

from jkz.core.digests import digest_of
from jkz.core.text import clip, code, inline, short
from jkz.domain.config import CONFIG_PATHS, Waiver
from jkz.domain.gate.approvals import vetoes
from jkz.domain.github import Pull, PullCommit, Snapshot
from jkz.domain.jobs import Round
from jkz.domain.markers import waived_prefix
from jkz.domain.review.history import dismissed_in, withdrawn_in
from jkz.domain.review.record import ReviewRecord
from jkz.domain.stored_state import StoredState

# The reason while the commits have yet to be read. The next reconcile reads them.
UNREAD_COMMITS = "jkz has not read who signed its commits yet"
# These decide what jkz, GitHub and CI do. The last is the self-test's, which has to wait for an approval.
_NEVER = GitIgnoreSpec.from_lines(
    [
        *(f"/{path}" for path in CONFIG_PATHS),
        *("/.github/workflows", "/.github/actions", "action.yml", "action.yaml", "codeowners"),
        *(".gitattributes", ".gitmodules", "/jkz-selftest"),
    ]
)


def waiver_note(round_: Round, waiver: Waiver) -> str:
    return waived_prefix(round_.id) + digest_of(waiver.authors, waiver.paths)


def needs_commits(pull: Pull, stored: StoredState, round_: Round, waiver: Waiver) -> bool:
    """Commits never change, so they are not read again once they have earned a waiver."""
    return _lists(waiver, pull.author) and waiver_note(round_, waiver) not in stored.writes


def reasons_not_to_waive(snapshot: Snapshot, pull: Pull, stored: StoredState, round_: Round) -> Iterator[str]:
    """Yield each reason as a clause in Markdown. Without any, the approval is waived."""
    waiver = snapshot.usable_config.gate.waive
    assert round_.result and waiver.is_on
    if not stored.allows("waive"):
        yield "a passphrase is set, and the operator has not put `waive` in `JKZ_PASSPHRASE_ALLOWS`"
    if waiver.authors is not None and not _lists(waiver, pull.author):
        yield f"the author, {code(pull.author or 'ghost')}, is not in its `authors`"
    yield from _against_files(round_.result.review, waiver)
    yield from _against_findings(round_.result.review)
    # A token is enough to dismiss a request for changes, so under a passphrase that does not undo it.
    if vetoes(stored) or (stored.token_secret and any(stored.accepted("object"))):
        yield "a maintainer has requested changes"
    if needs_commits(pull, stored, round_, waiver):
        yield from _against_commits(snapshot, pull, round_.result.review, waiver)


def why_waived(waiver: Waiver) -> str:
    """The lists are not quoted, since they may come from a private file."""
    signed = "every commit is signed for one of its `authors`"
    matched = "every changed file is in its `paths`"
    return " and ".join([signed] * bool(waiver.authors) + [matched] * bool(waiver.paths))


def _lists(waiver: Waiver, login: str | None) -> bool:
    return login is not None and login.lower() in map(str.lower, waiver.authors or ())


def unlisted_paths(patterns: Sequence[str], paths: Iterable[str]) -> Iterator[str]:
    """Yield the paths that `gate.waive.paths` leaves out. The last pattern that matches a path decides.

    Git's own rules would waive too much: `!legal/` would take nothing out of `*.md`, and `*.md` would cover
    all that is in a folder named `notes.md`.
    """
    rules = [(each, GitIgnoreSpec.from_lines([each])) for each in reversed(patterns)]
    for path in paths:
        verdicts = (spec.check_file(path).include for each, spec in rules if _fits_ending(each, path))
        if not next((verdict for verdict in verdicts if verdict is not None), False):
            yield path


def _fits_ending(pattern: str, path: str) -> bool:
    name = posixpath.basename(pattern)
    return pattern.startswith("!") or not name.startswith("*.") or fnmatchcase(path, name)


def _against_files(review: ReviewRecord, waiver: Waiver) -> Iterator[str]:
    if (git_facts := review.git_facts) is None:
        yield "the review is from an earlier version of jkz"
        return
    if not review.coverage:
        yield "no file is changed"
    paths = review.changed_paths
    unread = (entry.path for entry in review.coverage if entry.reason or not entry.was_read)
    for clause, offending in (
        ("is not in its `paths`", () if waiver.paths is None else unlisted_paths(waiver.paths, paths)),
        ("always needs a person", (path for path in paths if _NEVER.match_file(path.lower()))),
        ("holds instructions for models", git_facts.instructions),
        ("is a symbolic link or a submodule, or gets a new mode", git_facts.special),
        ("was not read in full by a model", unread),
    ):
        yield from (f"{code(clip(path, 200))} {clause}" for path in offending)


def _against_findings(review: ReviewRecord) -> Iterator[str]:
    """A review that is clean only because someone said so is not clean."""
    yield from (f"{finding.id} blocks the merge" for finding in review.blocking)
    for how, ended in (("dismissed", dismissed_in(review)), ("withdrawn", withdrawn_in(review))):
        yield from (f"{closed.finding.id} was {how}" for closed in ended if closed.finding.blocking)
    if review.allowed:
        yield "a `jkz:allow` comment silences a failing rule"
    if review.open_questions:
        yield "its plan has left questions to a person"


def _against_commits(snapshot: Snapshot, pull: Pull, review: ReviewRecord, waiver: Waiver) -> Iterator[str]:
    reviewed = {pull.head, *(review.git_facts.commits if review.git_facts else ())}
    if pull.state != "OPEN":
        yield "the pull request is no longer open"
    elif snapshot.commits is None:
        error = snapshot.gate_error
        yield f"GitHub did not say who signed its commits ({inline(error)})" if error else UNREAD_COMMITS
    elif not reviewed <= {commit.sha for commit in snapshot.commits}:
        # In a stack, GitHub's list can lack a commit that was dropped from the branch below.
        yield "GitHub did not list all of its commits"
    for commit in snapshot.commits or ():
        if not _lists(waiver, commit.author):
            yield f"`{short(commit.sha)}` is by {code(commit.author) if commit.author else 'someone unknown'}"
        elif not _is_signed_for_author(commit):
            yield f"`{short(commit.sha)}` is not signed by {code(commit.author or '')}, or by GitHub for them"


def _is_signed_for_author(commit: PullCommit) -> bool:
    """Anyone can name any author. Even GitHub signs in another's name, as when it squashes their commits."""
    return commit.author in (commit.pushers if commit.signed_by_github else [commit.signer])
