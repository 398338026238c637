"""Starts localhub and `jkz serve` in a temporary folder, plays the demo, and stops them."""

import json
import os
import secrets
import socket
import subprocess
import tempfile
import time
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Option

from app.demo.story import People, narrate, own_story, sample_story
from app.pages.setup_link import LINK_TERMS, SetupLink, find_setup_link
from app.processes import await_ready, module_command, server_program, start, stop, until_stopped
from app.terminal import Base
from jkz.core.errors import UsageError
from jkz.core.roles import REQUIRED_ROLES
from jkz.core.routing import CLIS, is_configured, route_for
from jkz.core.settings import PREFIXES, Settings, load_settings
from jkz.git.local import LocalChange, open_local

_START_SECONDS = 90
_MODEL_SETTINGS = ("api", "backend", "fallback", "stall", "batch", "max_diff", "budget", "prices")


def run_demo(
    once: Annotated[bool, Option("--once", help="Exit when the story is over.")] = False,
    repo: Annotated[
        Path | None, Option(metavar="PATH", help="Use this checkout's branch as the pull request.")
    ] = None,
    base: Base = None,
) -> int:
    """Run the whole App against a local stand-in for GitHub."""
    settings = load_settings(os.environ)
    if base and not repo:
        raise UsageError("--base goes with --repo.")
    change = _own_change(repo, base) if repo else None
    server_program()
    if agents := is_configured(settings.variables):
        models = (f"{role}: {route_for(role, settings.variables).name}" for role in REQUIRED_ROLES)
        narrate(f"Using the configured models ({', '.join(models)}).")
    else:
        narrate("No model is configured, so agents are off and the validators run alone. See docs/models.md.")

    opened = False
    with until_stopped(), ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="jkz-demo-")))
        token = secrets.token_hex()
        people, dashboard = _start(stack, settings, folder, token)
        opened, page = own_story(people, agents, change) if change else sample_story(people, agents)
        narrate(
            "The gate is open." if opened else "The gate stays closed, for the reason that the check gives."
        )
        if not once:
            narrate(f"This link signs in to jkz's dashboard {LINK_TERMS}: {dashboard.new_link()}")
            narrate(f"After that, sign in with the demo's admin token: {token}")
            narrate(f"The page stays up at {page} until you press Ctrl-C, and so does the dashboard.")
            while True:
                time.sleep(3600)
    return 0 if opened or not once else 1


def _own_change(repo: Path, base: str | None) -> LocalChange:
    change = open_local(repo, base)
    if not change.checkout.changes and base is None:
        narrate(f"Nothing differs from {change.base_ref}, so the last commit is the pull request.")
        change = open_local(repo, "HEAD~1")
    if not change.checkout.changes:
        raise UsageError(f"Nothing differs from {change.base_ref}. Pass another --base.")
    return change


def _start(stack: ExitStack, settings: Settings, folder: Path, token: str) -> tuple[People, SetupLink]:
    # The port stays bound, or the kernel could give it to another program before the server listens on it.
    holder = stack.enter_context(socket.socket())
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    env = {name: value for name, value in os.environ.items() if not name.startswith(PREFIXES)}
    # A proxy cannot reach this machine's loopback.
    env["no_proxy"] = ",".join(filter(None, ["127.0.0.1", env.get("no_proxy") or env.get("NO_PROXY")]))

    localhub = start(
        module_command("localhub", "--webhook-url", f"{url}/webhook"), env, stdout=subprocess.PIPE
    )
    stack.callback(stop, [localhub])
    if not (localhub.stdout and (line := localhub.stdout.readline())):
        raise UsageError("localhub did not start. Its log is above.")
    hub = json.loads(line)

    own = {"JKZ_HOME": str(folder / "home"), "JKZ_PORT": str(port), "JKZ_LOG_LEVEL": "warning"}
    own |= {"JKZ_ADMIN_TOKEN": token, "JKZ_PROVE": "false"}
    env |= _model_variables(settings.variables) | hub["env"] | own
    if not is_configured(settings.variables):
        # Hide the warning about the missing model, which the demo has already printed.
        env["JKZ_LOG_LEVEL"] = "error"
    server = start(module_command("app", "serve"), env)
    stack.callback(stop, [server], 20)
    if not await_ready(url, server, _START_SECONDS):
        raise UsageError("`jkz serve` did not start. Its log is above.")
    if not (setup_link := find_setup_link(load_settings(own))):
        raise UsageError("`jkz serve` has stopped. Its log is above.")
    narrate("localhub, the receiver, Redis and the workers are up.")
    return People(hub, folder / "scratch.git"), SetupLink(f"{url}/", setup_link.link_key)


def _model_variables(variables: Mapping[str, str]) -> dict[str, str]:
    """Return only the model settings. The demo must not touch the operator's own database, Redis or App."""
    prefixes = tuple(f"JKZ_{name.upper()}" for name in (*_MODEL_SETTINGS, *REQUIRED_ROLES, *CLIS))
    return {name: value for name, value in variables.items() if name.startswith(prefixes)}
