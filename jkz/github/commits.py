"""Has GitHub make a signed copy of a draft's commit. No branch moves: the copy is pushed with git.

GitHub signs a commit that an App creates without naming an author. `createCommitOnBranch` signs too, but it
cannot give a file's mode, and it moves the branch before the commit's id can be stored or approved.
"""

import base64
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from jkz.git.checkout import Checkout
from jkz.git.draft import Draft
from jkz.git.objects import batches, read_blobs
from jkz.github.client import Bot, Session
from jkz.github.errors import ObsoleteError, RefusedError, ThrottledCallError

_GIT = "/repos/{owner}/{name}/git"
# GitHub times out on a tree of a few hundred files or a few megabytes, so a tree is built in steps.
_STEP_FILES, _STEP_BYTES = 100, 1_000_000
# A larger file may not be sent within a call's deadline.
_MAX_FILE_BYTES = 10_000_000
# Comments and checks share the limit on writes with these calls.
_MAX_CALLS = 40
# The longest that one call waits for its turn. Beyond that the job is postponed.
_MAX_WAIT_SECONDS = 60

_Entry = dict[str, Any]


class CannotSignError(Exception):
    """GitHub's API will never take this commit, though a push may. The message is one sentence."""


def noreply_address(bot: Bot, web_url: str) -> str:
    """Return the address by which that GitHub recognises the App as a commit's author."""
    host = urlsplit(web_url).hostname or ""
    # Enterprises with data residency each have a subdomain, but share one for these addresses.
    return f"{bot.id}+{bot.login}@users.noreply.{'ghe.com' if host.endswith('.ghe.com') else host}"


def create_signed_commit(session: Session, draft: Draft) -> str:
    """Return the copy's id. Repeating this leaves only objects that nothing refers to."""
    blobs: list[bytes] = []
    steps = list(batches(_entries(draft.view.unmasked, blobs), _weight, _STEP_BYTES))
    if len(blobs) + len(steps) > _MAX_CALLS:
        raise CannotSignError("The change has too many files for GitHub's API.")
    for blob in blobs:
        _create(session, "blobs", content=base64.b64encode(blob).decode(), encoding="base64")
    tree = draft.tree_of(draft.start)
    for step in steps:
        tree = _create(session, "trees", base_tree=tree, tree=step)
    return _create(session, "commits", message=draft.info.message, tree=tree, parents=[draft.start])


def _create(session: Session, kind: str, **fields: object) -> str:
    waited = 0.0
    while True:
        try:
            return str(session.call("POST", f"{_GIT}/{kind}", fields)["sha"])
        except (RefusedError, ObsoleteError) as error:
            raise CannotSignError(str(error)) from None
        except ThrottledCallError as wait:
            # A postponed job would start its calls over, and might never get through them in one turn.
            if (waited := waited + wait.after) > _MAX_WAIT_SECONDS:
                raise
            time.sleep(wait.after)


def _entries(change: Checkout, blobs: list[bytes]) -> Iterator[_Entry]:
    """Yield the changed tree entries, and add to `blobs` the contents that have to be sent before them."""

    def entry(path: str, mode: str, **source: str | None) -> _Entry:
        return {"path": path, "mode": mode, "type": "blob", **source}

    # Deletions come first, since a folder may take a file's place.
    for each in change.changes:
        if each.status in ("deleted", "renamed"):
            yield entry(each.old_path, each.old_mode, sha=None)
    modes = {each.path: each.new_mode for each in change.changes if each.new_blob}
    known = {file.sha for file in change.entries("base").values()}
    files = [change.entries()[path] for path in modes]
    yield from (entry(file.path, modes[file.path], sha=file.sha) for file in files if file.sha in known)
    new = [file for file in files if file.sha not in known]
    if large := next((file for file in new if file.size > _MAX_FILE_BYTES), None):
        raise CannotSignError(f"{large.path} is too large for GitHub's API.")
    for file, content in read_blobs(change.git_dir, new):
        if text := _as_text(content):
            yield entry(file.path, modes[file.path], content=text)
            continue
        if file.sha not in known:
            known.add(file.sha)
            blobs.append(content)
        yield entry(file.path, modes[file.path], sha=file.sha)


def _as_text(content: bytes) -> str | None:
    """Return the content if it can travel inside a tree, which saves a call."""
    with suppress(UnicodeDecodeError):
        if len(content) <= _STEP_BYTES and b"\0" not in content:
            return content.decode()
    return None


def _weight(entry: _Entry) -> int:
    return max(len(entry.get("content", "")), _STEP_BYTES // _STEP_FILES)
