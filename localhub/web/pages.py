"""The pages that `html_url` and links in reports lead to. They need no token."""

import secrets
from typing import Any

from flask import Blueprint, Response, render_template

from localhub import anchors
from localhub.context import world
from localhub.errors import not_found
from localhub.model import Pull
from localhub.shapes.issues import html_url
from localhub.web.markdown import render
from localhub.world import REPO

routes = Blueprint("pages", __name__, template_folder="templates")

POLICY = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"


@routes.get("/")
@routes.get(f"/{REPO}")
def index() -> Response:
    with world.lock:
        return _page(
            "index.html", issues=[(issue, html_url(world, issue)) for issue in world.issues.values()]
        )


@routes.get(f"/{REPO}/issues/<int:number>")
@routes.get(f"/{REPO}/pull/<int:number>")
def conversation(number: int) -> Response:
    with world.lock:
        issue = world.issue(number)
        pull = issue if isinstance(issue, Pull) else None
        suite = world.suites.get(pull.head_sha) if pull else None
        threads = (
            [(each, anchors.current(world.git, each)) for each in pull.threads_for(None)] if pull else []
        )
        runs = suite.latest() if suite else []
        return _page("conversation.html", issue=issue, pull=pull, runs=runs, threads=threads)


@routes.get(f"/{REPO}/runs/<int:run_id>")
def check_run(run_id: int) -> Response:
    with world.lock:
        return _page("run.html", run=world.run(run_id))


@routes.get(f"/{REPO}/blob/<ref>/<path:path>")
def blob(ref: str, path: str) -> Response:
    found = world.git.read(f"{ref}:{path}")
    if found is None or found[1] != "blob":
        raise not_found()
    content = found[2]
    # Only a line feed ends a line for git, and line numbers must agree with git's.
    lines = None if b"\0" in content else content.decode(errors="replace").removesuffix("\n").split("\n")
    return _page("blob.html", ref=ref, path=path, lines=lines)


@routes.get("/favicon.ico")
def favicon() -> tuple[str, int]:
    """Keeps a browser's request out of the log of API calls."""
    return "", 204


def _page(template: str, **values: Any) -> Response:
    nonce = secrets.token_urlsafe()
    text = render_template(template, repo=REPO, markdown=render, nonce=nonce, **values)
    headers = {
        "Content-Security-Policy": f"{POLICY}; style-src 'nonce-{nonce}'",
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
    }
    return Response(text.encode(errors="replace"), headers=headers)
