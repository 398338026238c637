"""What one run of a CLI used.

The envelope knows of requests on the side, but a run that fails or is ended has none. The transcript is
written as the run goes. Whichever has more is believed.
"""

from pathlib import Path

from jkz.agents.backend import NO_USAGE, Usage
from jkz.agents.cli.dialect import Dialect, Spent, events


class Tally:
    """Made just before a run."""

    def __init__(self, dialect: Dialect, home: Path) -> None:
        self._dialect, self._home = dialect, home
        self._before = self._requests()

    def close(self, reported: Usage | None) -> tuple[Usage, str]:
        """With the model that answered last, if any did."""
        new = [spent for name, spent in self._requests().items() if name not in self._before]
        recorded = sum((spent.usage for spent in new), NO_USAGE)
        if reported and self._dialect.is_cumulative:
            earlier = sum((spent.usage for spent in self._before.values()), NO_USAGE)
            counts = {
                name: max(value - getattr(earlier, name), 0) for name, value in reported if name != "usd"
            }
            reported = Usage(**counts)
        usage = reported if reported and reported.tokens > recorded.tokens else recorded
        return usage.model_copy(update={"requests": len(new) or 1, "usd": None}), new[-1].model if new else ""

    def _requests(self) -> dict[str, Spent]:
        files = sorted(self._home.glob(self._dialect.transcripts))
        return {spent.id: spent for file in files for spent in self._dialect.spent(events(file.read_bytes()))}
