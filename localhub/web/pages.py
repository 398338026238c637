"""The pages that `html_url` and links in reports lead to. They need no token."""

from flask import Blueprint, Response

from localhub import anchors
from localhub.addresses import PAGES_ROOT
from localhub.context import world
from localhub.errors import not_found
from localhub.model import Pull
from localhub.shapes.issues import html_url
from localhub.web.rendering import page

routes = Blueprint("pages", __name__, template_folder="templates")


@routes.get("/")
@routes.get(PAGES_ROOT)
def index() -> Response:
    with world.lock:
        return page("index.html", issues=[(issue, html_url(world, issue)) for issue in world.issues.values()])


@routes.get(f"{PAGES_ROOT}/issues/<int:number>")
@routes.get(f"{PAGES_ROOT}/pull/<int:number>")
def conversation(number: int) -> Response:
    with world.lock:
        issue = world.issue(number)
        pull = issue if isinstance(issue, Pull) else None
        suites = world.suites_on(pull.head_sha) if pull else []
        threads = (
            [(each, anchors.current(world.git, each)) for each in pull.threads_for(None)] if pull else []
        )
        runs = [run for suite in suites for run in suite.latest()]
        return page("conversation.html", issue=issue, pull=pull, runs=runs, threads=threads)


@routes.get(f"{PAGES_ROOT}/runs/<int:run_id>")
def check_run(run_id: int) -> Response:
    with world.lock:
        return page("run.html", run=world.run(run_id))


@routes.get(f"{PAGES_ROOT}/blob/<ref>/<path:path>")
def blob(ref: str, path: str) -> Response:
    found = world.git.read(f"{ref}:{path}")
    if found is None or found[1] != "blob":
        raise not_found()
    content = found[2]
    # Only a line feed ends a line for git, and line numbers must agree with git's.
    lines = None if b"\0" in content else content.decode(errors="replace").removesuffix("\n").split("\n")
    return page("blob.html", ref=ref, path=path, lines=lines)


@routes.get("/favicon.ico")
def favicon() -> tuple[str, int]:
    """Keeps a browser's request out of the log of API calls."""
    return "", 204
