"""Decides what a viewer may see. A viewer is a person who signed in with GitHub.

Each of their requests is about one repository, which is checked here. The pages find it in `g.repository_id`,
and the viewer in `g.viewer`.
"""

import re
import secrets
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import structlog
from flask import abort, current_app, g, request, session
from werkzeug.exceptions import HTTPException

from app.pages.guards import site
from jkz.db.repositories import list_projects
from jkz.db.viewers import Access, Viewer, end_viewer, find_viewer, start_viewer, update_viewer
from jkz.domain.github import Repository
from jkz.github.errors import GitHubError
from jkz.github.users import User, can_write, find_client

OVERVIEW = "pages.admin.dashboard.front_page"
# Every other page is the admin's. One that is listed must show nothing but the request's repository.
PAGES = {
    *(f"pages.admin.dashboard.{name}" for name in ("pulls", "runs", "lessons", "audit")),
    *(f"pages.admin.run.{name}" for name in ("show", "download", "show_round", "download_round")),
    "pages.admin.insights.show",
}
# How long a viewer's access is cached before GitHub is asked again.
CHECK_SECONDS = 60
# The gate needs the same quota, so only a few of the other repositories in the filter are checked each time.
_OTHERS_CHECKED = 4
_NOT_FOUND = (
    "jkz has nothing at this address in the repositories that you can write to. "
    "If you have been given access since you signed in, sign out and sign in again."
)
# How an error quotes a model's provider. The closing quotation mark may have been clipped off.
_PROVIDER_QUOTE = re.compile(r' It said: ".*')
# Webhooks need the server's other threads, even while GitHub hangs.
_threads = threading.BoundedSemaphore(4)
log = structlog.get_logger()


def watched_repositories() -> dict[int, Repository]:
    with site().engine.connect() as connection:
        return {each.repository.id: each.repository for each in list_projects(connection) if each.is_watched}


@contextmanager
def asking_github() -> Iterator[None]:
    if not _threads.acquire(blocking=False):
        raise GitHubError("Too many requests are waiting for GitHub")
    try:
        yield
    finally:
        _threads.release()


def start(user: User, repositories: Mapping[int, Repository]) -> None:
    session_id, now = secrets.token_urlsafe(32), time.time()
    viewer = Viewer(
        account_id=user.id,
        login=user.login,
        expires_at=now + current_app.permanent_session_lifetime.total_seconds(),
        access={key: Access(name=each.full_name, checked_at=now) for key, each in repositories.items()},
    )
    with site().engine.begin() as connection:
        start_viewer(connection, session_id, viewer)
    session["viewer"], session.permanent = session_id, True


def end() -> None:
    if session_id := session.pop("viewer", None):
        with site().engine.begin() as connection:
            end_viewer(connection, session_id)


def find() -> Viewer | None:
    """Return the viewer whose session this is. Taking away the client secret shuts them all out."""
    if "viewer" not in session or not find_client(site().live.settings()):
        return None
    with site().engine.connect() as connection:
        return find_viewer(connection, session["viewer"])


def is_for_viewers(path: str) -> bool:
    try:
        endpoint, _ = current_app.url_map.bind("").match(path.partition("?")[0])
    except HTTPException:
        return False
    return endpoint in PAGES


def visible_error(text: str) -> str:
    """Hide from a viewer what a provider said of a failure, which can name the model or the account."""
    return _PROVIDER_QUOTE.sub("", text) if "viewer" in g else text


def admit(viewer: Viewer) -> bool:
    """Decide which repository the request is about. Return False if the viewer has none left.

    A repository that is not theirs is treated as if it did not exist, and GitHub is not asked about it.
    """
    watched = watched_repositories()
    viewer.access = {key: access for key, access in viewer.access.items() if key in watched}
    g.viewer = viewer
    while viewer.access:
        wanted = _wanted(viewer)
        if _is_stale(viewer.access[wanted]):
            _check(viewer, wanted, watched)
        if wanted in viewer.access:
            g.repository_id = wanted
            if session.get("repository") != wanted:
                # The menu's links name no repository, so the session remembers the last one.
                session["repository"] = wanted
            return True
    del g.viewer
    return False


def _wanted(viewer: Viewer) -> int:
    given = str((request.view_args or {}).get("repository_id", request.args.get("repository", "")))
    if not (given := given.strip().lower()):
        last: int = session.get("repository", 0)
        return last if last in viewer.access else next(iter(viewer.access))
    found = [key for key, access in viewer.access.items() if given in (str(key), access.name.lower())]
    return found[0] if found else abort(404, _NOT_FOUND)


def _is_stale(access: Access) -> bool:
    return not abs(time.time() - access.checked_at) < CHECK_SECONDS


def _check(viewer: Viewer, wanted: int, watched: Mapping[int, Repository]) -> None:
    """Ask GitHub again, and drop what the viewer has lost. Without an answer on `wanted`, show nothing."""
    others = [key for key, access in viewer.access.items() if key != wanted and _is_stale(access)]
    others.sort(key=lambda key: viewer.access[key].checked_at)
    github = site().github or abort(503, "The App's credentials are not valid.")
    try:
        with asking_github():
            for key in (wanted, *others[:_OTHERS_CHECKED]):
                access = Access(name=watched[key].full_name, checked_at=time.time())
                if can_write(github.repository(watched[key]), viewer.account_id, viewer.login):
                    viewer.access[key] = access
                else:
                    del viewer.access[key]
    except GitHubError as error:
        log.warning("a viewer's access could not be checked", login=viewer.login, reason=str(error))
        if wanted in viewer.access and _is_stale(viewer.access[wanted]):
            abort(503, "GitHub cannot confirm your access just now. Try again in a moment.")
    with site().engine.begin() as connection:
        update_viewer(connection, session["viewer"], viewer)
