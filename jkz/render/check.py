"""The gate as a check run."""

from collections.abc import Collection

from jkz.gate.decision import Gate

_STATES = {True: "Met", False: "Not met", None: "Not checked yet"}


def render_gate(gate: Gate, rivals: Collection[int] = ()) -> str:
    lines = [
        f"- **{_STATES[condition.met]}:** {condition.name}. {condition.detail}".rstrip()
        for condition in gate.conditions
    ]
    lines += [f"- **Not met:** The gate of #{number}, which shares this commit." for number in sorted(rivals)]
    next_step = (
        f"**Next:** {gate.obstacle.next_step}" if gate.obstacle else "A new commit closes the gate again."
    )
    return "\n".join([*lines, "", next_step])
