"""The stored plan: `plan/v1`."""

from pydantic import PositiveInt

from jkz.review.record import Finding
from jkz.strict import Strict


class PlanRecord(Strict):
    round: PositiveInt
    findings: list[Finding]

    @property
    def blocking(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.blocking]
