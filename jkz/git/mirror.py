"""Fetches a repository into a cached bare mirror.

The mirror is disposable: a damaged one is deleted and fetched again.
"""

import re
import shutil
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

from filelock import FileLock, Timeout, lock_descriptor

from jkz.core.cores import waiting
from jkz.git.changes import ChangeTooLargeError
from jkz.git.checkout import Checkout, require_shas
from jkz.git.command import GitError, GitExitError, GitTimeoutError, run_git
from jkz.git.objects import merge_base
from jkz.git.transport import Tokens, Transport, cause_of

_GC_SECONDS = 900
_REFS = "refs/jkz"
# Git's lock files, and the temporary files that it writes while fetching or repacking.
_UNFINISHED = (
    *("*.lock", f"{_REFS}/*.lock", "objects/*.lock", "objects/info/**/*.lock", "gc.pid", "packed-refs.new"),
    *("objects/*/tmp_*", "objects/pack/.tmp-*", "objects/pack/*.keep"),
)
_REMOTE_FAULT = re.compile(
    r"unable to access|Authentication failed|could not read Username|repository '.*' not found"
    r"|Could not read from remote|remote error|not our ref|unadvertised object|RPC failed|early EOF"
    r"|hung up|unexpected disconnect|not valid: is this a git repository"
)
_UNKNOWN_COMMIT = re.compile(r"not our ref|unadvertised object")
# The most jobs that one fetch serves, which keeps its command line short.
_MAX_GROUP = 200
# The commits that each waiting thread needs.
_Wanted = dict[object, frozenset[str]]


class FetchError(GitError):
    """A fetch or a push failed. A later attempt may work."""


class _FetchQueue:
    """The threads that wait to fetch into one mirror. The one whose turn it is fetches for them all."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._wanted: _Wanted = {}
        self._is_busy = False

    def fetch(self, transport: Transport, shas: frozenset[str]) -> None:
        ticket = object()
        with waiting():
            try:
                if group := self._await_turn(ticket, shas, transport.heartbeat):
                    self._fetch_for(group, ticket, transport)
            finally:
                with self._changed:
                    self._wanted.pop(ticket, None)

    def _await_turn(self, ticket: object, shas: frozenset[str], heartbeat: Callable[[], object]) -> _Wanted:
        """Return what this thread is to fetch, or nothing if another thread has fetched its commits."""
        with self._changed:
            self._wanted[ticket] = shas
        while True:
            with self._changed:
                if self._changed.wait_for(lambda: not self._is_busy or ticket not in self._wanted, timeout=1):
                    if ticket not in self._wanted:
                        return {}
                    self._is_busy = True
                    return dict(islice(self._wanted.items(), _MAX_GROUP)) | {ticket: shas}
            heartbeat()

    def _fetch_for(self, group: _Wanted, ticket: object, transport: Transport) -> None:
        served: Collection[object] = ()
        try:
            with _locked(transport.git_dir, transport.heartbeat):
                try:
                    _fetch_missing(transport, frozenset[str]().union(*group.values()))
                    served = group
                except FetchError as error:
                    # A commit of another job may be gone from the server, which must not fail this one.
                    if len(group) == 1 or not _UNKNOWN_COMMIT.search(str(error)):
                        raise
                    _fetch_missing(transport, group[ticket])
        finally:
            with self._changed:
                self._is_busy = False
                for each in served:
                    self._wanted.pop(each, None)
                self._changed.notify_all()


_queues: dict[Path, _FetchQueue] = {}


def fetch_checkout(
    mirror: Path,
    url: str,
    tokens: Tokens,
    base_sha: str,
    head_sha: str,
    *also: str,
    stall_seconds: float = 300,
    heartbeat: Callable[[], object] = lambda: None,
    before_reading: Callable[[], object] = lambda: None,
) -> Checkout:
    """Fetch the commits, and `also`. Return the change from their merge base to `head_sha`.

    A slow fetch continues as long as it makes progress. `heartbeat` is called about once a second, even while
    waiting for another job's lock, and may raise to cancel. `before_reading` is called once, with no lock
    held, before the change is read into memory.
    """
    require_shas(base_sha, head_sha, *also)
    mirror = mirror.absolute()
    transport = Transport(mirror, url, tokens, stall_seconds, heartbeat)
    shas = frozenset({base_sha, head_sha, *also})
    queue = _queues.setdefault(mirror, _FetchQueue())
    is_fetched = False
    with suppress(GitExitError):
        queue.fetch(transport, shas)
        is_fetched = True
    before_reading()
    if is_fetched:
        with suppress(GitExitError):
            return _open(mirror, base_sha, head_sha)
    with waiting(), _locked(mirror, heartbeat):
        # Another job may have repaired the mirror meanwhile, and be reading it.
        try:
            _fetch_missing(transport, shas)
            return _open(mirror, base_sha, head_sha)
        except GitExitError:
            _discard(mirror)
        try:
            _fetch_missing(transport, shas)
            return _open(mirror, base_sha, head_sha)
        except GitExitError as error:
            raise FetchError(f"Could not build a mirror of the repository: {error}") from None


def unfinished_files(mirror: Path) -> list[Path]:
    """List the temporary files of a git that is running or was killed."""
    return [path for pattern in _UNFINISHED for path in mirror.glob(pattern)]


def last_used(mirror: Path) -> float:
    lock = _lock_file(mirror)
    return (lock if lock.exists() else mirror).stat().st_mtime


def prune_refs(mirror: Path, commits: Collection[str]) -> int:
    """Delete the refs of all other commits and return their number. Call this inside `fetches_paused`.

    Their objects are removed when a fetch next repacks, so reviews need not wait for an extra repack.
    """
    refs = run_git("for-each-ref", "--format=%(refname)", _REFS, git_dir=mirror).decode().split()
    if unneeded := [ref for ref in refs if ref.rpartition("/")[2] not in commits]:
        commands = "".join(f"delete {ref}\n" for ref in unneeded)
        run_git("update-ref", "--stdin", git_dir=mirror, stdin=commands.encode())
    return len(unneeded)


@contextmanager
def fetches_paused(mirror: Path) -> Iterator[bool]:
    """Block fetches and yield True, or yield False at once if a fetch is running. Creates no files."""
    if not _lock_file(mirror).exists():
        yield True
        return
    with _lock_file(mirror).open() as lock:
        yield lock_descriptor(lock.fileno(), blocking=False)


def _lock_file(mirror: Path) -> Path:
    """The lock is beside the mirror, so it survives a rebuild. The kernel releases it if its holder dies."""
    return mirror.with_name(f"{mirror.name}.lock")


@contextmanager
def _locked(mirror: Path, heartbeat: Callable[[], object]) -> Iterator[None]:
    lock = FileLock(_lock_file(mirror), preserve_lock_file=True)
    try:
        mirror.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        while not lock.is_locked:
            try:
                lock.acquire(timeout=1)
            except Timeout:
                heartbeat()
    except OSError as error:
        raise GitError(f"Cannot keep a mirror in {mirror.parent}: {error.strerror}.") from error
    try:
        _lock_file(mirror).touch()
        yield
    finally:
        lock.release()


def _discard(mirror: Path) -> None:
    if mirror.is_dir():
        shutil.rmtree(mirror, ignore_errors=True)
    else:
        mirror.unlink(missing_ok=True)


def _fetch_missing(transport: Transport, shas: Collection[str]) -> None:
    mirror = transport.git_dir
    if not mirror.exists():
        run_git("init", "--quiet", "--bare", "--template=", str(mirror))
    # Git writes a ref last, so only the ref shows that a fetch was finished.
    refs = {f"{_REFS}/{sha}": sha for sha in sorted(shas)}
    present = run_git("for-each-ref", "--format=%(refname)", *refs, git_dir=mirror).decode().split()
    if missing := [f"+{sha}:{ref}" for ref, sha in refs.items() if ref not in present]:
        _fetch(transport, missing)
        _collect_garbage(mirror, transport.heartbeat)


def _open(mirror: Path, base_sha: str, head_sha: str) -> Checkout:
    base = merge_base(mirror, base_sha, head_sha)
    if base is None:
        raise GitError(f"Commits {base_sha[:7]} and {head_sha[:7]} have no history in common.")
    checkout = Checkout(mirror, base, head_sha)
    # Read the objects now, while damage can still be repaired. The caller reports a change that is too large.
    run_git("rev-list", "--objects", "--no-walk", "--quiet", base, head_sha, "--", git_dir=mirror)
    with suppress(ChangeTooLargeError):
        _ = checkout.changes
    return checkout


def _fetch(transport: Transport, refspecs: list[str]) -> None:
    # We hold the mirror's lock, so these were left by a git that was killed or cancelled.
    for stale in filter(Path.is_file, unfinished_files(transport.git_dir)):
        stale.unlink(missing_ok=True)
    try:
        transport.run(
            *("fetch", "--progress", "--no-auto-gc", "--no-tags", "--no-recurse-submodules"),
            *("--no-write-fetch-head", "--", transport.url, *refspecs),
            # Keep the pack, because git reports no progress while it unpacks a few objects, however large.
            config={"fetch.unpackLimit": "1"},
        )
    except GitTimeoutError as error:
        raise FetchError(f"{error} If the server is only slow, raise JKZ_STALL_TIMEOUT_MS.") from None
    except GitExitError as error:
        # Only local damage may propagate and delete the mirror, since other jobs may be reading it.
        if not _REMOTE_FAULT.search(error.detail):
            raise
        raise FetchError(f"Could not fetch the commits: {cause_of(error)}") from None


def _collect_garbage(mirror: Path, heartbeat: Callable[[], object]) -> None:
    """Run `git gc`, ignoring failures. It is silent, so inside the fetch it would look like a stall."""
    with suppress(GitError):
        run_git(
            *("gc", "--auto", "--quiet"),
            git_dir=mirror,
            config={
                # gc must finish before the lock is released.
                "gc.autoDetach": "false",
                # Keep unreferenced objects for longer than a job runs, since its draft may use them.
                "gc.pruneExpire": "1.day.ago",
                # If they stayed loose, those objects would trigger a repack at every fetch.
                "gc.cruftPacks": "true",
            },
            timeout=_GC_SECONDS,
            heartbeat=heartbeat,
        )
