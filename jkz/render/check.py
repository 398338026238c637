"""The gate as a check run."""

from jkz.gate.decision import Gate


def render_gate(gate: Gate) -> str:
    lines = [
        f"- **{'Met' if condition.met else 'Not met'}:** {condition.name}. {condition.detail}".rstrip()
        for condition in gate.conditions
    ]
    next_step = (
        f"**Next:** {gate.obstacle.next_step}" if gate.obstacle else "A new commit closes the gate again."
    )
    return "\n".join([*lines, "", next_step])
