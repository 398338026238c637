"""Required checks, and the merge itself."""

from fnmatch import fnmatchcase

from localhub.activity import pushes
from localhub.errors import RefusedError
from localhub.model import Account, Pull, Ruleset
from localhub.world import DEFAULT_BRANCH, World

PASSING = ("success", "neutral", "skipped")


def unmet_checks(world: World, pull: Pull) -> list[str]:
    suite = world.suites.get(pull.head_sha)
    passing = {run.name for run in suite.latest() if run.conclusion in PASSING} if suite else set()
    return [
        check.name
        for ruleset in world.rulesets.values()
        if _applies(ruleset, pull.base)
        for check in ruleset.checks
        if check.name not in passing or check.app_id not in (None, world.app.id)
    ]


def mergeable_state(world: World, pull: Pull) -> str:
    if world.git.merged_tree(f"refs/heads/{pull.base}", pull.head_sha) is None:
        return "dirty"
    if pull.draft:
        return "draft"
    return "blocked" if unmet_checks(world, pull) else "clean"


def merge(
    world: World,
    pull: Pull,
    by: Account,
    *,
    sha: str | None,
    squash: bool,
    title: str | None,
    text: str | None,
) -> str:
    if pull.state != "open":
        raise RefusedError(405, "Pull Request is not mergeable")
    if pull.draft:
        raise RefusedError(405, "Pull Request is still a draft")
    if sha is not None and sha != pull.head_sha:
        raise RefusedError(409, "Head branch was modified. Review and try the merge again.")
    if unmet := unmet_checks(world, pull):
        reasons = "".join(f'\n\nRequired status check "{name}" has not succeeded.' for name in unmet)
        raise RefusedError(405, f"Repository rule violations found{reasons}")
    before = world.git.branches()
    tree = world.git.merged_tree(before[pull.base], pull.head_sha)
    if tree is None:
        raise RefusedError(405, "Pull Request has merge conflicts")

    if squash:
        parents, message = [before[pull.base]], f"{title or f'{pull.title} (#{pull.number})'}\n\n{text or ''}"
    else:
        subject = (
            title or f"Merge pull request #{pull.number} from {world.head_owner(pull).login}/{pull.head}"
        )
        parents, message = [before[pull.base], pull.head_sha], f"{subject}\n\n{text or pull.title}"
    merged = world.git.write_commit(tree, parents, message.strip(), by)
    world.git.set_ref(f"refs/heads/{pull.base}", merged)
    pushes.mark_merged(world, pull, merged, by)
    pushes.announce(world, before, by)
    return merged


def _applies(ruleset: Ruleset, branch: str) -> bool:
    def matches(pattern: str) -> bool:
        pattern = {"~ALL": "*", "~DEFAULT_BRANCH": f"refs/heads/{DEFAULT_BRANCH}"}.get(pattern, pattern)
        return fnmatchcase(f"refs/heads/{branch}", pattern)

    included = any(map(matches, ruleset.include)) and not any(map(matches, ruleset.exclude))
    return included and ruleset.enforcement == "active"
