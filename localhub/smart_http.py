"""Git over HTTP, through `git http-backend`. Pushing workflow files needs `workflows: write`."""

import subprocess

from flask import Blueprint, Response, request

from localhub.activity import merging, pulls
from localhub.auth import Account, Caller, Role
from localhub.context import world
from localhub.errors import RefusedError, not_found
from localhub.git import ZERO_SHA, BareRepository
from localhub.model import Fork

routes = Blueprint("git", __name__)
FETCH, PUSH = "git-upload-pack", "git-receive-pack"
# A workflow file may be pushed only if another branch has the same one, or if the branch had it already and
# is not behind the default branch on it. So a push that touches no workflow can be refused too.
_HOOK = f"""#!/bin/sh
workflows() {{ git ls-tree -r "$1" -- .github/workflows/; }}
while read -r old new ref; do
    [ "$new" = {ZERO_SHA} ] || [ -z "$(workflows "$new")" ] && continue
    known=$(
        git for-each-ref --format='%(refname)' refs/heads | grep -vxF "$ref" | while read -r other; do
            workflows "$other"
        done
        if [ "$old" != {ZERO_SHA} ]; then
            outdated=$(workflows "$(git merge-base "$old" HEAD)" | grep -vxF "$(workflows HEAD)")
            workflows "$old" | grep -vxF "$outdated"
        fi
    )
    path=$(workflows "$new" | grep -vxF "$known" | head -n 1 | cut -f 2)
    [ -z "$path" ] && continue
    printf 'refusing to allow a GitHub App to create or update workflow `%s` ' "$path"
    echo 'without `workflows` permission'
    exit 1
done
exit 0
"""


@routes.get("/info/refs")
def advertise(owner: str, name: str) -> Response:
    service = request.args.get("service", "")
    _, fork = _authorize(owner, name, service)
    if f"{owner}/{name}".lower() in world.former_names:
        return Response(status=301, headers={"Location": f"{world.repo_url}.git/info/refs?service={service}"})
    if service == FETCH and request.headers.get("Git-Protocol") == "version=2":
        capabilities = (fork.git if fork else world.git).capabilities
        return Response(capabilities, content_type=f"application/x-{FETCH}-advertisement")
    return _backend(fork, "info/refs")


@routes.post(f"/{FETCH}")
def fetch(owner: str, name: str) -> Response:
    _, fork = _authorize(owner, name, FETCH)
    return _backend(fork, FETCH)


@routes.post(f"/{PUSH}")
def push(owner: str, name: str) -> Response:
    request.get_data()
    with world.site.lock:
        caller, fork = _authorize(owner, name, PUSH)
        by, before = _pusher(caller, fork), world.git.branches()
        response = _backend(fork, PUSH, **guard(world.git, caller))
        (fork.git if fork else world.git).note_push()
        if fork:
            pulls.announce_fork(world, fork, by)
        else:
            pulls.announce(world, before, by)
        merging.refresh(world)
    return response


@routes.errorhandler(RefusedError)
def refuse(error: RefusedError) -> Response:
    # git sends credentials only once challenged, and shows a plain-text answer to its user.
    challenge = {"WWW-Authenticate": 'Basic realm="localhub"'} if error.status == 401 else {}
    return Response(error.message + "\n", error.status, challenge, mimetype="text/plain")


def _authorize(owner: str, name: str, service: str) -> tuple[Caller, Fork | None]:
    # An unread body would reset the connection before the client sees a refusal.
    request.get_data()
    if service not in (FETCH, PUSH):
        raise RefusedError(403, "Only the smart protocol is served")
    caller = world.admit(world.site.identify(request.headers.get("Authorization")))
    if world.is_hidden_from(caller):
        raise not_found() if caller.account else RefusedError(401, "Requires authentication")
    fork = None if world.answers_to(f"{owner}/{name}") else world.fork(owner, name)
    if service == PUSH:
        _pusher(caller, fork)
    caller.may_read("contents")
    return caller, fork


def _pusher(caller: Caller, fork: Fork | None) -> Account:
    by = caller.may_write("contents", Role.NONE if fork else Role.WRITE)
    if fork and by is not fork.owner:
        raise RefusedError(403, f"Permission to {fork.owner.login}'s fork denied to {by.login}.")
    return by


def _backend(fork: Fork | None, route: str, **environment: str) -> Response:
    git, sent = fork.git if fork else world.git, request.get_data()
    cgi = {
        **environment,
        "GIT_PROJECT_ROOT": str(git.path.parent),
        "GIT_HTTP_EXPORT_ALL": "1",
        "PATH_INFO": f"/{git.path.name}/{route}",
        "REQUEST_METHOD": request.method,
        "QUERY_STRING": f"service={request.args['service']}" if route == "info/refs" else "",
        "CONTENT_TYPE": request.headers.get("Content-Type", ""),
        "CONTENT_LENGTH": str(len(sent)),
        "HTTP_CONTENT_ENCODING": request.headers.get("Content-Encoding", ""),
        "HTTP_GIT_PROTOCOL": request.headers.get("Git-Protocol", ""),
    }
    result = subprocess.run(["git", "http-backend"], env=git.env | cgi, input=sent, capture_output=True)
    head, separator, content = result.stdout.partition(b"\r\n\r\n")
    if not separator:
        raise RefusedError(500, f"git http-backend failed: {result.stderr.decode(errors='replace')}")
    headers = dict(line.split(": ", 1) for line in head.decode().split("\r\n"))
    status = headers.pop("Status", "200 OK")
    return Response(content, status, headers)


def guard(git: BareRepository, caller: Caller) -> dict[str, str]:
    """The environment in which git receives this caller's push."""
    if caller.kind != "installation" or "workflows" in caller.permissions:
        return {}
    hook = git.path / "workflow-guard" / "pre-receive"
    if not hook.exists():
        hook.parent.mkdir()
        hook.write_text(_HOOK)
        hook.chmod(0o700)
    return {
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": "core.hooksPath",
        "GIT_CONFIG_VALUE_0": str(hook.parent),
    }
