"""Offering the starter configuration, once. GitHub holds the state, so a run that was cut off resumes."""

from base64 import b64encode
from typing import Any

from jkz.config_file import CONFIG_PATH
from jkz.github.client import Session
from jkz.github.errors import ObsoleteError
from jkz.github.limits import OWN_BRANCHES
from jkz.probes import Probe
from jkz.project.files import config_files, misnamed_files
from jkz.project.site import Site
from jkz.project.steps import Handout, Step
from jkz.project.texts import BODY, STARTER, TITLE

BRANCH = f"{OWN_BRANCHES}setup"
_NAME = "configuration"
_REPOSITORY = "/repos/{owner}/{name}"


def offer_starter(session: Session, site: Site) -> Step:
    base = _tip(session, site.default_branch)
    if base is None:
        detail = f"{site.name} is empty, so there is nothing to open a pull request against."
        return Step(Probe(_NAME, "warn", detail, "Push a first commit, and run this again."))
    if files := config_files(session):
        return Step(Probe(_NAME, "ok", f"{files[0]} is there already."))
    if notes := misnamed_files(session):
        return Step(Probe(_NAME, "warn", "No starter is offered, as there seems to be one.", " ".join(notes)))
    if pull := _offered(session, site):
        if pull["state"] == "open":
            return Step(Probe(_NAME, "ok", f"The starter is on offer already: {pull['html_url']}"))
        return Step(
            Probe(_NAME, "ok", f"The defaults hold. The starter was offered once: {pull['html_url']}")
        )
    if lacking := [name for name in ("contents", "pull_requests") if not site.may_write(name)]:
        return _by_hand(f"The App cannot offer a starter, as it lacks {lacking[0]}: write.")
    if site.default_branch == BRANCH:
        return _by_hand(f"jkz commits to no default branch, and here that is {BRANCH}.")
    # Git cannot hold both a branch and a folder of one name.
    if _tip(session, folder := OWN_BRANCHES.rstrip("/")):
        return _by_hand(f"A branch named {folder} keeps jkz from creating any of its own, such as {BRANCH}.")
    return _open(session, site, base)


def _open(session: Session, site: Site, base: str) -> Step:
    tip = _tip(session, BRANCH)
    if tip is None:
        session.call("POST", _REPOSITORY + "/git/refs", {"ref": f"refs/heads/{BRANCH}", "sha": base})
    elif tip != base and not _put_there_by_app(session, tip):
        # Or someone else's work would be proposed in the App's name.
        detail = f"The branch {BRANCH} holds someone else's work, so jkz left it alone."
        return Step(Probe(_NAME, "warn", detail, "Delete or rename that branch, and run this again."))
    if tip is None or not config_files(session, tip):
        _commit(session, site, tip or base)
    fields = {"title": TITLE, "body": BODY, "head": BRANCH, "base": site.default_branch}
    pull = session.call("POST", _REPOSITORY + "/pulls", fields)
    return Step(Probe(_NAME, "ok", f"Offered a starter {CONFIG_PATH}: {pull['html_url']}"), changed=True)


def _put_there_by_app(session: Session, tip: str) -> bool:
    """A commit's author can be forged. Who moved the branch cannot."""
    last = next(session.pages(_REPOSITORY + "/activity{?ref}", ref=f"refs/heads/{BRANCH}"), None)
    return last is not None and (last["after"], (last["actor"] or {}).get("id")) == (tip, session.bot.id)


def _commit(session: Session, site: Site, head: str) -> None:
    session.graphql(
        "starter",
        repository=site.name,
        ownBranch=BRANCH,
        defaultBranch=site.default_branch,
        head=head,
        headline=TITLE,
        path=CONFIG_PATH,
        contents=b64encode(STARTER.encode()).decode(),
    )


def _tip(session: Session, branch: str) -> str | None:
    try:
        found = session.call("GET", _REPOSITORY + "/branches/{branch}", branch=branch)
    except ObsoleteError:
        return None
    # The old name of a renamed branch redirects.
    return found["commit"]["sha"] if found["name"] == branch else None


def _offered(session: Session, site: Site) -> Any:
    head = f"{site.name.partition('/')[0]}:{BRANCH}"
    pulls = session.pages(_REPOSITORY + "/pulls{?state,head}", state="all", head=head)
    own = (pull for pull in pulls if (pull["head"]["repo"] or {}).get("id") == site.repository.id)
    return next((pull for pull in own if pull["head"]["ref"] == BRANCH), None)


def _by_hand(reason: str) -> Step:
    remedy = f"The file is optional. To have one, commit the text below as {CONFIG_PATH}."
    return Step(Probe(_NAME, "warn", reason, remedy), handout=Handout(CONFIG_PATH, STARTER))
