"""Merging a pull request."""

from localhub.activity import pushes, requirements
from localhub.errors import RefusedError
from localhub.model import Account, Pull
from localhub.world import World


def mergeable_state(world: World, pull: Pull) -> str:
    if world.git.merged_tree(f"refs/heads/{pull.base}", pull.head_sha) is None:
        return "dirty"
    if pull.draft:
        return "draft"
    return "blocked" if requirements.unmet_checks(world, pull.base, pull.head_sha) else "clean"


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
    reasons = requirements.describe(requirements.unmet_checks(world, pull.base, pull.head_sha, by))
    if requirements.queue_settings(world, pull.base, by) is not None:
        reasons.append("Changes must be made through the merge queue")
    if reasons:
        raise RefusedError(405, "\n\n".join(["Repository rule violations found", *reasons]))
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
