"""What reached a branch on which the gate is enforced."""

from typing import Literal

from jkz.strict import Strict


class Arrival(Strict):
    """A merge is kept with its pull request, whose record tells whether it was a bypass. A push is one."""

    # GitHub's id for the change to the branch.
    id: int
    kind: Literal["merge", "push", "force push"]
    branch: str
    before: str
    sha: str
    login: str | None
    # By the configuration from before it, which it may have changed.
    on_bypass: Literal["revert", "alert"]
