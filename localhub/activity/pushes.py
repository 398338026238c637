"""What follows when branches move."""

from localhub import events
from localhub.activity import issues, pulls
from localhub.errors import RefusedError
from localhub.git import ZERO_SHA
from localhub.model import Account, Fork, Pull, now
from localhub.world import DEFAULT_BRANCH, World


def move_branch(world: World, branch: str, sha: str | None, by: Account) -> None:
    """Create, move or delete a branch through the API."""
    before = world.git.branches()
    # git cannot keep both `a` and `a/b`.
    if any(other.startswith(f"{branch}/") or branch.startswith(f"{other}/") for other in before):
        raise RefusedError(422, "Reference update failed")
    world.git.set_ref(f"refs/heads/{branch}", sha)
    announce(world, before, by)


def announce(world: World, before: dict[str, str], by: Account) -> None:
    """Compare the branches with `before`, send the events and bring pull requests up to date."""
    after = world.git.branches()
    moved = sorted(branch for branch in before | after if before.get(branch) != after.get(branch))
    for branch in moved:
        world.pushed_at = now()
        events.push(world, branch, after.get(branch, ZERO_SHA), before, by)
    for pull in world.open_pulls():
        if pull.base not in after:
            issues.close(world, pull, by)
        elif not pull.fork:
            _follow_head(world, pull, after, after, by)
        if pull.state != "open":
            continue
        # GitHub calls a pull request merged once its head is reachable from the base, however it got there.
        if pull.base in moved and world.git.is_ancestor(pull.head_sha, after[pull.base]):
            mark_merged(world, pull, after[pull.base], by)
    if DEFAULT_BRANCH in moved:
        for commit in world.git.log(f"{before[DEFAULT_BRANCH]}..{after[DEFAULT_BRANCH]}"):
            for issue in issues.closed_by_text(world, commit.message):
                issues.close(world, issue, by)


def announce_fork(world: World, fork: Fork, by: Account) -> None:
    """The App is not installed on a fork, so it hears only of the pull requests."""
    heads, bases = fork.git.branches(), world.git.branches()
    for pull in world.open_pulls():
        if pull.fork is fork:
            _follow_head(world, pull, heads, bases, by)


def mark_merged(world: World, pull: Pull, sha: str, by: Account) -> None:
    pull.merged_by, pull.merge_sha = by, sha
    issues.close(world, pull, by)
    for issue in issues.linked_issues(world, pull):
        issues.close(world, issue, by)


def _follow_head(world: World, pull: Pull, heads: dict[str, str], bases: dict[str, str], by: Account) -> None:
    previous = pull.head_sha
    if pull.head not in heads:
        issues.close(world, pull, by)
    elif heads[pull.head] != previous:
        pulls.move(world, pull, heads[pull.head], bases[pull.base])
        events.conversation(world, "synchronize", pull, by, before=previous, after=pull.head_sha)
