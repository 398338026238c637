"""The gate's check run, and the comments about a change that bypassed it."""

from collections.abc import Callable, Collection, Sequence

from jkz.core.text import code, inline, short
from jkz.domain.gate.check_run import GATE_CHECK, claimant
from jkz.domain.gate.decision import Gate
from jkz.domain.stored_state import BranchUpdate, Write
from jkz.domain.user_actions import UserAction, reason_given

STATES = {True: "Met", False: "Not met", None: "Not checked yet"}
DASHBOARD_LINK = "Open in jkz's dashboard"
WELCOME_TEXT = (
    "Thank you for this pull request. It waits for a maintainer, and you need not do anything.\n\n"
    "1. A maintainer starts jkz's automated review, by commenting `/jkz review`.\n"
    "2. jkz posts a report here. If a finding blocks the merge, push a fix, or reply to say why it is wrong. "
    "Later pushes are reviewed without being asked.\n"
    "3. A maintainer approves and merges.\n\n"
    f"The check `{GATE_CHECK}` always shows the next step."
)
_HEADING = "## The merge gate was bypassed"
_IN_THE_LOG = "This is recorded in `jkz gate log`."


def render_gate(
    gate: Gate,
    confirm_url: Callable[[UserAction], str],
    blocking_pulls: Collection[int] = (),
    report_url: str | None = None,
    page_url: str | None = None,
) -> str:
    conditions = [
        f"- **{STATES[condition.met]}:** {condition.name}. {condition.detail}".rstrip()
        for condition in gate.conditions
    ]
    conditions += [
        f"- **Not met:** The gate of {claimant(number)}, which shares this commit."
        for number in sorted(blocking_pulls)
    ]
    links = [
        f"[Confirm the {'override' if action.verb == 'override' else 'approval'} by {code(action.login)}]"
        f"({confirm_url(action)})" + (f": {_reason(action)}" if action.verb == "override" else "")
        for action in gate.unconfirmed
    ]
    overridden = (
        [f"**Overridden** by {code(gate.override.login)}: {_reason(gate.override)}"] if gate.override else []
    )
    next_step = (
        f"**Next:** {gate.obstacle.next_step}" if gate.obstacle else "A new commit closes the gate again."
    )
    places = {"Read the report": report_url, DASHBOARD_LINK: page_url}
    more = " · ".join(f"[{text}]({url})" for text, url in places.items() if url)
    return "\n\n".join(filter(None, [*overridden, "\n".join(conditions), next_step, *links, more]))


def _reason(override: UserAction) -> str:
    return inline(reason_given(override))


def render_merge_bypass(
    update: BranchUpdate, head: str, revert: Write | None, objectors: Sequence[str], showed_green: bool
) -> str:
    happened = _merged(update, f"`{short(head)}`")
    if objectors:
        happened += f" {', '.join(map(code, objectors))} had requested changes."
    if showed_green:
        happened += " The check may still have shown green, because jkz could not close it in time."
    if update.on_bypass == "alert":
        undo = "No revert was opened, because `gate.on_bypass` is `alert`."
    elif revert and revert.github_id:
        undo = (
            f"#{revert.github_id} reverts it. Merge that to undo the change, or close it to keep the change."
        )
    elif revert and revert.refusal:
        barred = "not accessible" in revert.refusal or "403" in revert.refusal
        cause = "The App may not write it" if barred else "It probably conflicts with later changes"
        undo = (
            f"It could not be reverted. {cause}. {inline(revert.refusal)}\n\n"
            f"To undo the change, revert `{short(update.sha)}` by hand."
        )
    else:
        undo = "jkz is opening a pull request that reverts it."
    return "\n\n".join([_HEADING, f"{happened} {_IN_THE_LOG}", undo])


def render_push_bypass(update: BranchUpdate) -> str:
    verb = "force-pushed" if update.kind == "force push" else "pushed"
    happened = (
        f"{_who(update)} {verb} this commit to {code(update.branch)} without an open `{GATE_CHECK}`. "
        f"Before, the branch was at `{short(update.before)}`."
    )
    undo = "jkz does not revert a push. Check what it changed, and revert it in a pull request if need be."
    return "\n\n".join([_HEADING, f"{happened} {_IN_THE_LOG}", undo])


def render_revert(update: BranchUpdate, number: int) -> tuple[str, str]:
    """Return the title and body. Neither quotes the pull request, whose text could close an issue."""
    body = (
        f"{_merged(update, f'#{number}')}\n\n"
        "Merge this to undo the change, or close it to keep the change. jkz opens no second revert."
    )
    return f"Revert #{number}, which bypassed the merge gate", body


def _merged(update: BranchUpdate, what: str) -> str:
    return f"{_who(update)} merged {what} into {code(update.branch)} while `{GATE_CHECK}` was not open."


def _who(update: BranchUpdate) -> str:
    return code(update.login) if update.login else "Someone"
