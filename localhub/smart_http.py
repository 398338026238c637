"""Git over HTTP, through `git http-backend`."""

import subprocess

from flask import Blueprint, Response, request

from localhub.activity import pushes
from localhub.auth import Caller
from localhub.context import world
from localhub.errors import RefusedError, not_found
from localhub.model import Role

routes = Blueprint("git", __name__)

FETCH, PUSH = "git-upload-pack", "git-receive-pack"


@routes.get("/info/refs")
def advertise() -> Response:
    _authorize(request.args.get("service", ""))
    return _backend("info/refs")


@routes.post(f"/{FETCH}")
def fetch() -> Response:
    _authorize(FETCH)
    return _backend(FETCH)


@routes.post(f"/{PUSH}")
def push() -> Response:
    by = _authorize(PUSH).may_write("contents", Role.WRITE)
    request.get_data()
    with world.lock:
        before = world.git.branches()
        response = _backend(PUSH)
        pushes.announce(world, before, by)
    return response


@routes.errorhandler(RefusedError)
def refuse(error: RefusedError) -> Response:
    # git sends credentials only once challenged, and shows a plain-text answer to its user.
    challenge = {"WWW-Authenticate": 'Basic realm="localhub"'} if error.status == 401 else {}
    return Response(error.message + "\n", error.status, challenge, mimetype="text/plain")


def _authorize(service: str) -> Caller:
    # An unread body would reset the connection before the client sees a refusal.
    request.get_data()
    if service not in (FETCH, PUSH):
        raise RefusedError(403, "Only the smart protocol is served")
    caller = world.credentials.identify(request.headers.get("Authorization"))
    if world.is_hidden_from(caller):
        raise not_found() if caller.account else RefusedError(401, "Requires authentication")
    if service == PUSH:
        caller.may_write("contents", Role.WRITE)
    caller.may_read("contents")
    return caller


def _backend(route: str) -> Response:
    sent = request.get_data()
    cgi = {
        "GIT_PROJECT_ROOT": str(world.git.path.parent),
        "GIT_HTTP_EXPORT_ALL": "1",
        "PATH_INFO": f"/{world.git.path.name}/{route}",
        "REQUEST_METHOD": request.method,
        "QUERY_STRING": f"service={request.args['service']}" if route == "info/refs" else "",
        "CONTENT_TYPE": request.headers.get("Content-Type", ""),
        "CONTENT_LENGTH": str(len(sent)),
        "HTTP_CONTENT_ENCODING": request.headers.get("Content-Encoding", ""),
        "HTTP_GIT_PROTOCOL": request.headers.get("Git-Protocol", ""),
    }
    result = subprocess.run(["git", "http-backend"], env=world.git.env | cgi, input=sent, capture_output=True)
    head, separator, content = result.stdout.partition(b"\r\n\r\n")
    if not separator:
        raise RefusedError(500, f"git http-backend failed: {result.stderr.decode(errors='replace')}")
    headers = dict(line.split(": ", 1) for line in head.decode().split("\r\n"))
    status = headers.pop("Status", "200 OK")
    return Response(content, status, headers)
