"""Runs the self-test: what must hold before it starts, its checks, and cleaning up."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from jkz.admin.gate.evidence import Evidence
from jkz.admin.gate.layers import closed_by_default
from jkz.admin.project import offers
from jkz.admin.selftest.checks import CHECKS, Check
from jkz.admin.selftest.pull import BRANCH, FailedError, InconclusiveError, ScratchPull
from jkz.core.errors import Probe
from jkz.github.branches import lacks_rulesets
from jkz.github.client import Session
from jkz.github.errors import GitHubError, RetryError


def has_rules(evidence: Evidence) -> bool:
    """False on a plan without rulesets, where nobody can have GitHub block a merge."""
    protection = evidence.protections[evidence.repo.default_branch]
    return bool(protection.requirements) or not lacks_rulesets(protection.refusal)


def check_readiness(session: Session, evidence: Evidence) -> list[Probe]:
    """Changes nothing. The self-test starts only if none of these fails."""
    repo, name = evidence.repo, "own branch"
    probes = [
        replace(probe, status="warn") if probe.name == "required check" and not has_rules(evidence) else probe
        for probe in closed_by_default(evidence)
        if probe.status != "skipped"
    ]
    if obstacle := offers.obstacle(session, repo, BRANCH, "a pull request"):
        remedy = "Rename that branch." if repo.may_write("contents") else repo.how_to_grant("contents: write")
        return [*probes, Probe(name, "fail", obstacle, remedy)]
    if evidence.gate.gates(BRANCH, repo.default_branch):
        detail = f"{BRANCH} is gated, so the self-test's commits would be bypasses."
        return [*probes, Probe(name, "fail", detail, "Narrow `gate.branches`, or use another repository.")]
    return [*probes, Probe(name, "ok", f"The App may commit to {BRANCH}.")]


@dataclass
class Selftest:
    """The results are kept here, so that they survive Ctrl-C."""

    pull: ScratchPull
    has_rules: bool
    progress: Callable[[Probe], None]
    checks: Sequence[Check] = CHECKS
    probes: list[Probe] = field(default_factory=list)
    # Whether a check failed because GitHub was unavailable.
    met_outage: bool = False
    _is_over: bool = False
    _cleaned: Probe | None = None

    def play(self) -> None:
        for check in self.checks:
            if check.needs_rule and not self.has_rules:
                probe, goes_on = Probe(check.name, "skipped", "This repository's plan has no rulesets."), True
            else:
                probe, goes_on = self._run(check)
            self.probes.append(probe)
            self.progress(probe)
            if not goes_on:
                break
        self._is_over = True

    def _run(self, check: Check) -> tuple[Probe, bool]:
        """Return the result, and whether the later checks can still tell anything."""
        try:
            return Probe(check.name, "ok", check.run(self.pull)), True
        except FailedError as error:
            is_last = check.is_essential or isinstance(error, InconclusiveError)
            return Probe(check.name, "fail", str(error), error.remedy), not is_last
        except RetryError as error:
            self.met_outage = True
            return Probe(check.name, "fail", str(error), "Run this again later."), False
        except GitHubError as error:
            remedy = (
                f"Check the App's permissions at {self.pull.repo.installation_url} and the repository's "
                "rules. If they allow this, report this table as a bug in jkz."
            )
            # A write that was refused leaves the check runs in a state that the next check does not expect.
            return Probe(check.name, "fail", str(error), remedy), not (check.is_essential or check.needs_rule)

    def clean_up(self) -> None:
        """Does nothing once it has finished. It prints nothing, since the terminal may be gone."""
        self._cleaned = self._cleaned or self._remove()

    def _remove(self) -> Probe:
        name = "clean-up"
        try:
            self.pull.remove()
        except FailedError as error:
            return Probe(name, "fail", str(error), error.remedy)
        except GitHubError as error:
            remedy = (
                f"Delete the branch {BRANCH}, which closes its pull request. The next self-test does too."
            )
            return Probe(name, "fail", str(error), remedy)
        return Probe(name, "ok", f"Neither the branch {BRANCH} nor an open pull request is left.")

    def results(self) -> list[Probe]:
        left = [Probe(check.name, "skipped", "Not reached.") for check in self.checks[len(self.probes) :]]
        if left and not self._is_over:
            left[0] = Probe(left[0].name, "fail", "The self-test was stopped here.", "Run it again.")
        return [*self.probes, *left, *filter(None, [self._cleaned])]
