"""A cached bare mirror of a repository. It is disposable: any damage is repaired by starting anew."""

import base64
import fcntl
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from jkz.workspace.checkout import ChangeTooLargeError, Checkout, require_shas
from jkz.workspace.git import GitError, GitExitError, GitTimeoutError, run_git
from jkz.workspace.history import merge_base

FETCH_TIMEOUT = 900

_REFS = "refs/jkz"
# Git's locks, and what it writes under a passing name while it fetches or repacks.
_UNFINISHED = (
    *("*.lock", f"{_REFS}/*.lock", "objects/*.lock", "objects/info/**/*.lock", "gc.pid", "packed-refs.new"),
    *("objects/*/tmp_*", "objects/pack/.tmp-*", "objects/pack/*.keep"),
)
_REMOTE_FAULT = re.compile(
    r"unable to access|Authentication failed|could not read Username|repository '.*' not found"
    r"|Could not read from remote|remote error|not our ref|unadvertised object|RPC failed|early EOF"
    r"|hung up|unexpected disconnect|not valid: is this a git repository"
)


class FetchError(GitError):
    """The commits could not be fetched. A later attempt may work."""


def fetch_checkout(mirror: Path, url: str, token: str, base_sha: str, head_sha: str, *also: str) -> Checkout:
    """The change from the merge base of the two commits to `head_sha`. `also` are fetched as well."""
    require_shas(base_sha, head_sha, *also)
    mirror = mirror.absolute()
    with _locked(mirror):
        try:
            return _open(mirror, url, token, base_sha, head_sha, *also)
        except GitExitError:
            _discard(mirror)
        try:
            return _open(mirror, url, token, base_sha, head_sha, *also)
        except GitExitError as error:
            raise FetchError(f"Could not build a mirror of the repository: {error}") from None


def unfinished_files(mirror: Path) -> list[Path]:
    """What a running git is working on, or a killed one has left."""
    return [path for pattern in _UNFINISHED for path in mirror.glob(pattern)]


@contextmanager
def paused(mirror: Path) -> Iterator[bool]:
    """Keep fetches out for the block. False, at once, if one is under way. Creates nothing."""
    if not _lock_file(mirror).exists():
        yield True
        return
    with _lock_file(mirror).open() as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            yield False
        else:
            yield True


def _lock_file(mirror: Path) -> Path:
    """It lies beside the mirror so that it outlives a rebuild. The kernel frees it on a kill."""
    return mirror.with_name(f"{mirror.name}.lock")


@contextmanager
def _locked(mirror: Path) -> Iterator[None]:
    try:
        mirror.parent.mkdir(parents=True, exist_ok=True)
        lock = _lock_file(mirror).open("a")
    except OSError as error:
        raise GitError(f"Cannot keep a mirror in {mirror.parent}: {error.strerror}.") from error
    with lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _discard(mirror: Path) -> None:
    if mirror.is_dir():
        shutil.rmtree(mirror, ignore_errors=True)
    else:
        mirror.unlink(missing_ok=True)


def _open(mirror: Path, url: str, token: str, base_sha: str, head_sha: str, *also: str) -> Checkout:
    if not mirror.exists():
        run_git("init", "--quiet", "--bare", "--template=", str(mirror))
    # Git writes a ref last, so only the ref shows that a fetch was finished.
    refs = {f"{_REFS}/{sha}": sha for sha in (base_sha, head_sha, *also)}
    present = run_git("for-each-ref", "--format=%(refname)", *refs, git_dir=mirror).decode().split()
    if missing := [f"+{sha}:{ref}" for ref, sha in refs.items() if ref not in present]:
        _fetch(mirror, url, token, missing)
    base = merge_base(mirror, base_sha, head_sha)
    if base is None:
        raise GitError(f"Commits {base_sha[:7]} and {head_sha[:7]} have no history in common.")
    checkout = Checkout(mirror, base, head_sha)
    # Read now, while damage can still be repaired. Size is for the user of `changes` to report.
    run_git("rev-list", "--objects", "--no-walk", "--quiet", base, head_sha, "--", git_dir=mirror)
    with suppress(ChangeTooLargeError):
        _ = checkout.changes
    return checkout


def _fetch(mirror: Path, url: str, token: str, refspecs: list[str]) -> None:
    # We hold the mirror's lock, so any of git's own was left by a killed process.
    for stale in (*mirror.glob("*.lock"), *mirror.glob(f"{_REFS}/*.lock")):
        stale.unlink(missing_ok=True)
    credentials = base64.b64encode(f"x-access-token:{token}".encode()).decode()
    config = {
        f"http.{url}.extraHeader": f"Authorization: Basic {credentials}",
        # After a redirect git would send the header to the new host as well.
        "http.followRedirects": "false",
        "http.lowSpeedLimit": "1",
        "http.lowSpeedTime": "60",
        # Housekeeping must end before the lock is released.
        "gc.autoDetach": "false",
        "maintenance.autoDetach": "false",
    }
    try:
        run_git(
            *("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head"),
            *("--", url, *refspecs),
            git_dir=mirror,
            config=config,
            env={"GIT_ALLOW_PROTOCOL": "http:https:file"},
            secrets=(credentials, token),
            timeout=FETCH_TIMEOUT,
        )
    except GitTimeoutError as error:
        raise FetchError(str(error)) from None
    except GitExitError as error:
        # An outage must not cost the cache, which other jobs may be reading.
        if not _REMOTE_FAULT.search(error.detail):
            raise
        refused = "could not read Username" in error.detail
        cause = "the server refused the token." if refused else error.detail
        raise FetchError(f"Could not fetch the commits: {cause}") from None
