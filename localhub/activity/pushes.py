"""What follows when branches move."""

from localhub import events
from localhub.activity import issues, pulls
from localhub.git import ZERO_SHA
from localhub.model import Account, Pull, now
from localhub.world import DEFAULT_BRANCH, World


def announce(world: World, before: dict[str, str], by: Account) -> None:
    """Compare the branches with `before`, send the events and bring pull requests up to date."""
    after = world.git.branches()
    moved = sorted(branch for branch in before | after if before.get(branch) != after.get(branch))
    for branch in moved:
        world.pushed_at = now()
        events.push(world, branch, after.get(branch, ZERO_SHA), before, by)
    for pull in world.open_pulls():
        if pull.head not in after or pull.base not in after:
            issues.close(world, pull, by)
            continue
        if pull.head in moved:
            previous = pull.head_sha
            pulls.move(world, pull, after[pull.head], after[pull.base])
            events.conversation(world, "synchronize", pull, by, before=previous, after=pull.head_sha)
        # GitHub calls a pull request merged once its head is reachable from the base, however it got there.
        if pull.base in moved and world.git.is_ancestor(pull.head_sha, after[pull.base]):
            mark_merged(world, pull, after[pull.base], by)
    if DEFAULT_BRANCH in moved:
        for commit in world.git.log(f"{before[DEFAULT_BRANCH]}..{after[DEFAULT_BRANCH]}"):
            for issue in issues.closed_by_text(world, commit.message):
                issues.close(world, issue, by)


def mark_merged(world: World, pull: Pull, sha: str, by: Account) -> None:
    pull.merged_by, pull.merge_sha = by, sha
    issues.close(world, pull, by)
    for issue in issues.linked_issues(world, pull):
        issues.close(world, issue, by)
