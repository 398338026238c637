"""`jkz selftest`."""

import platform
from collections.abc import Sequence
from contextlib import ExitStack
from importlib.metadata import version
from typing import Annotated
from urllib.parse import urlsplit

from typer import Option

from app.commands.common import open_server, report_probes, repository_name
from app.commands.project import read_server
from app.processes import until_stopped
from app.terminal import Json, Repo, ask_yes, say
from jkz.admin.gate.evidence import read_evidence
from jkz.admin.project.repository import UnreachableError, find_active
from jkz.admin.selftest.pull import BRANCH, ScratchPull, Waits
from jkz.admin.selftest.run import Selftest, check_readiness, has_rules
from jkz.core.errors import Probe, UsageError
from jkz.db.leases import LeaseError, hold
from jkz.github.client import GitHub
from jkz.github.credentials import load_credentials

_PLAN = """\
The self-test is meant for a scratch repository. In {name}, it will:
  - make the branch {branch}, and open a pull request that adds one small file;
  - have the server block it, push a fix, and ask you to approve;
  - turn that commit's check red and green, to see which check run GitHub goes by;
  - close the pull request and delete the branch.
It merges nothing and calls no model. The repository's CI may run, and the closed pull request stays."""


def selftest(
    repo: Repo,
    yes: Annotated[bool, Option("--yes", help="Start without asking.")] = False,
    as_json: Json = False,
) -> int:
    """Prove the installation with a pull request in a scratch repository."""
    name = repository_name(repo)
    settings, engine = open_server()
    github = GitHub(load_credentials(settings))
    try:
        scratch = find_active(github, name)
    except UnreachableError as error:
        return _report(github, [error.probe], as_json)
    session = github.repository(scratch.repository)
    evidence = read_evidence(engine, github, scratch, read_server(settings))
    ready = check_readiness(session, evidence)
    if any(probe.status == "fail" for probe in ready):
        say("The self-test cannot start, and has changed nothing.\n")
        return _report(github, ready, as_json)
    if not yes:
        _confirm(scratch.name)
    test = Selftest(ScratchPull(engine, session, scratch, Waits(), _ask), has_rules(evidence), _show_progress)
    with ExitStack() as stack:
        try:
            stack.enter_context(hold(engine, f"selftest-{scratch.repository.id}"))
        except LeaseError:
            raise UsageError(
                f"A self-test of {scratch.name} is running. If it was killed, try again in a few seconds."
            ) from None
        # Ctrl-C may land in the first clean-up. Later ones are ignored, so the second then finishes.
        stack.callback(test.clean_up)
        with until_stopped():
            test.play()
            test.clean_up()
    say("")
    status = _report(github, [*ready, *test.results()], as_json)
    return 75 if test.met_outage else status


def _confirm(name: str) -> None:
    say(_PLAN.format(name=name, branch=BRANCH))
    if not ask_yes("Go on?"):
        raise UsageError("Nothing was changed. Answer y, or pass --yes, to start.")


def _ask(request: str) -> None:
    say(f"\nYour turn. {request}\n")


def _show_progress(probe: Probe) -> None:
    say(f"{probe.name}: {probe.status}")


def _report(github: GitHub, probes: Sequence[Probe], as_json: bool) -> int:
    """Print the results, below what a bug report needs to know of the installation."""
    host = urlsplit(github.credentials.web_url).hostname or ""
    kind = "GitHub Enterprise Server" if github.credentials.api_url.endswith("/v3") else "another GitHub"
    kind = host if host == "github.com" else "ghe.com" if host.endswith(".ghe.com") else kind
    about = {"jkz": version("jkz"), "python": platform.python_version(), "github": kind}
    if not as_json:
        print("jkz {jkz} on Python {python}, against {github}\n".format(**about))
    return report_probes(probes, as_json, **about)
