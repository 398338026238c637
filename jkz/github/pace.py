"""Which calls may go to GitHub now."""

from dataclasses import dataclass
from typing import Literal

from jkz.github.errors import MAX_LIMIT_WAIT, RateLimitError

Urgency = Literal["ordinary", "gate", "withdrawal"]

# How full a window may be for a write to join it. Green that is no longer true is the worst to leave.
_SHARES: dict[Urgency, float] = {"ordinary": 0.8, "gate": 0.95, "withdrawal": 1.0}


@dataclass(frozen=True)
class Window:
    seconds: float
    writes: int

    def allowance(self, urgency: Urgency) -> int:
        return max(1, int(self.writes * _SHARES[urgency]))


class Pace:
    """Asked before each call, by installation; the App itself is 0. This one holds nothing back."""

    def admit(self, installation_id: int, write: Urgency | None) -> None:
        """Count the call, or raise HeldError."""

    def pause(self, installation_id: int, limit: RateLimitError) -> None:
        """GitHub has asked for a wait."""


def pause_length(limit: RateLimitError, last_length: float, since_last: float) -> float:
    """Where GitHub names no time it asks for a growing one, so a limit soon after a pause doubles it."""
    if limit.is_guess and 0 <= since_last < last_length:
        return min(max(limit.after, 2 * last_length), MAX_LIMIT_WAIT)
    return limit.after
