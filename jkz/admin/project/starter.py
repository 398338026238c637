"""The starter configuration, and the pull request that offers it once."""

from jkz.admin.project import offers
from jkz.admin.project.repository import InstalledRepository
from jkz.admin.project.steps import ManualFile, Step
from jkz.core.errors import Probe
from jkz.core.text import listing
from jkz.domain.config import CONFIG_PATH, near_misses
from jkz.domain.gate.check_run import GATE_CHECK
from jkz.domain.pipeline import OWN_BRANCHES
from jkz.domain.shared_config import ConfigSources
from jkz.github.client import Session
from jkz.github.errors import ObsoleteError

STARTER = """\
# jkz reads this file from the default branch. Remove the # before a key to set it.
# A key that is not set comes from this same file in the owner's .github repository,
# or else has the default that is shown here.
# `jkz config check` validates the file. While it is broken, every gate is closed.

review:
  ## Whose pull requests are reviewed without being asked: writers, everyone or never.
  # auto: writers
  ## Logins that count as writers for that.
  # trusted_authors: ["dependabot[bot]", "renovate[bot]"]
  ## false runs the validators alone, without a model.
  # agents: true
  ## Files that no model reads, as in .gitignore. For example: [dist/, "*.snap"]
  # ignore: []
  ## What the reviewers should know. For example: ["Prices are whole cents."]
  # instructions: []
  ## The most comments that a round puts on the diff, from 0 to 30.
  # inline_comments: 10
  ## false learns no lessons, and puts none in prompts.
  # memory: true
  ## quick asks for a second opinion only when the first has found something.
  # depth: standard
  ## false leaves the summary of the change out of the report.
  # summary: true
  ## The language that the models write in. For example: German
  # language: null
  ## Whether to reproduce each blocking finding with a test, in a sandbox: auto, true or false.
  # prove: auto
  ## Runs one test file for that. For example: "python -m pytest -q {test}"
  # test: null

gate:
  ## required reports as jkz/merge-gate. advisory reports as jkz/review, to try jkz without blocking.
  # mode: required
  ## Gated besides the default branch. For example: ["release/*"]
  ## After a change to this or to the mode, run `jkz project update`.
  # branches: []
  ## false keeps a pull request's author from approving it.
  # self_approval: true
  ## true requires the approval of a code owner.
  # code_owners: false
  ## true keeps an approval across a rebase that leaves the change the same.
  # keep_approval: false
  ## When a clean review needs no approval. For example: {authors: ["dependabot[bot]"], paths: ["*.lock"]}
  # waive: {}
  ## true holds the gate until other reviewers' threads are answered.
  # threads: false
  ## true watches for bypasses even where no rule requires the check, as on a plan without rulesets.
  # enforce: false
  ## For a pull request that is merged past the gate: revert opens a revert, alert only comments.
  # on_bypass: revert

issues:
  ## true triages every new issue.
  # triage: false

# The keys below are examples, not defaults.

pipeline:
  ## For issues that are labelled jkz:ready: how to run the tests, and what no agent may change.
  # verify: make test
  # protected: [migrations/]

budget:
  ## Ceilings on what the models may cost. They can be below the operator's, but not above.
  # usd: 5
  # day_usd: 50

validators:
  ## Each rule can be turned off, or given the severity fail, warn or info.
  # todos: {enabled: true, severity: info}
"""

TITLE = "Add a starter configuration for jkz"
BODY = f"""\
This adds `{CONFIG_PATH}`, with a comment on each setting. Every key is commented out, so merging it \
changes nothing. Edit it on this branch to suit the repository.

The file is optional. If you close this pull request, jkz does not offer it again.

It also lets you try the gate, `{GATE_CHECK}`. With write access:

1. Wait for the report, and read it.
2. Comment `/jkz approve`.
3. Merge once the check is green. Until then, it says what it is waiting for.
"""


_MISNAMED_STEMS = (".jkz", "jkz", ".github/.jkz", "github/jkz", ".github/JKZ", ".github/jkz.config")
BRANCH = f"{OWN_BRANCHES}setup"
_NAME = "configuration"


def config_files(
    session: Session, commit: str = "HEAD", stem: str = CONFIG_PATH.removesuffix(".yml")
) -> list[str]:
    paths = {ending: f"{stem}.{ending}" for ending in ("yml", "yaml")}
    found = session.graphql("config", **{alias: f"{commit}:{path}" for alias, path in paths.items()})
    if not found["repository"]:
        raise ObsoleteError("The repository is gone")
    return [path for alias, path in paths.items() if found["repository"][alias] is not None]


def misnamed_files(session: Session) -> list[str]:
    """Return a warning for each file that looks like a misnamed configuration."""
    return near_misses(path for stem in _MISNAMED_STEMS for path in config_files(session, stem=stem))


def describe_shared(sources: ConfigSources) -> Probe:
    """Say how a shared file applies to the repository."""
    if error := sources.shared_error():
        return Probe(_NAME, "fail", str(error), f"{error.remedy} Until then every gate is closed.")
    detail = f"{CONFIG_PATH} in {sources.shared_name} applies."
    if overridden := [key for key in sources.own_keys if key in sources.shared.keys]:
        detail += f" The repository's own file overrides {listing(overridden)}."
    if sources.withheld:
        remedy = f"Set that in the repository's own file, or make {sources.shared_name} public."
        return Probe(_NAME, "warn", f"{detail} {sources.withheld_note}", remedy)
    return Probe(_NAME, "ok", detail)


def offer_starter(session: Session, repo: InstalledRepository, sources: ConfigSources) -> Step:
    if sources.shared.state != "none":
        return Step(describe_shared(sources))
    base = offers.branch_tip(session, repo.default_branch)
    if base is None:
        detail = f"{repo.name} is empty, so there is nothing to open a pull request against."
        return Step(Probe(_NAME, "warn", detail, "Push a first commit, and run this again."))
    if files := config_files(session):
        return Step(Probe(_NAME, "ok", f"{files[0]} is there already."))
    if notes := misnamed_files(session):
        return Step(Probe(_NAME, "warn", "No starter is offered, as there seems to be one.", " ".join(notes)))
    if pull := offers.pull_from_branch(session, repo, BRANCH):
        url = pull["html_url"]
        if pull["state"] == "open":
            return Step(Probe(_NAME, "ok", f"The starter is on offer already: {url}"))
        return Step(Probe(_NAME, "ok", f"The defaults hold. The starter was offered once: {url}"))
    if reason := offers.obstacle(session, repo, BRANCH, "a starter"):
        remedy = f"The file is optional. To have one, commit the text below as {CONFIG_PATH}."
        return Step(Probe(_NAME, "warn", reason, remedy), manual_file=ManualFile(CONFIG_PATH, STARTER))

    def content_for(commit: str) -> bytes | None:
        return None if config_files(session, commit) else STARTER.encode()

    try:
        pull = offers.open_offer(
            session, repo, offers.Offer(BRANCH, TITLE, BODY, CONFIG_PATH, content_for), base
        )
    except offers.TakenBranchError as error:
        return Step(Probe(_NAME, "warn", str(error), error.remedy))
    return Step(Probe(_NAME, "ok", f"Offered a starter {CONFIG_PATH}: {pull['html_url']}"), changed=True)
