"""What a test has to do before it counts: first to reproduce a finding, then to show it fixed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from jkz.change.printed import OutputMasker
from jkz.prove.rig import Rig, Run
from jkz.prove.specimens import Specimen, at_head, with_old_code, without_the_fault
from jkz.prove.symptoms import FAULTS, Symptom, complaints, skipped
from jkz.render.text import short
from jkz.review.record import Finding, Reproduction, Test
from jkz.validators.paths import is_test

MAX_OUTPUT_CHARS = 1_900

_DOES: dict[Symptom, str] = {
    "pass": "passes",
    "assertion": "fails an assertion",
    "error": "meets an error in the code under review",
    "unloadable": "cannot be imported",
    "limit": "runs out of memory or processes",
    "other": "fails by neither an assertion nor an error in the code under review",
}
_SUITE_FAILS = (
    "The test command fails on this commit even without the test. "
    "Set `review.test` to a command that runs `{test}` alone."
)


@dataclass(frozen=True)
class Trial:
    reproduction: Reproduction
    # Masked, if the test itself is broken and its author could mend it.
    complaints: Sequence[str] = ()


@dataclass
class Trials:
    rig: Rig
    _alone: dict[str | None, Run] = field(default_factory=dict, init=False)

    def first(self, finding: Finding, test: Test) -> Trial:
        head = at_head(finding, self.rig.checkout.unmasked)
        failing = self._run(head, test, head)
        reproduced, summary = self._weigh(finding, test, head, failing)
        reproduction = Reproduction(
            test=test,
            ran_at=head.commit,
            failed_at=head.commit if reproduced else None,
            state="fails" if reproduced else "undecided",
            summary=summary,
            output=self._shown(failing.output),
        )
        broken = failing.symptom in ("unloadable", "other") and not failing.cause
        named = complaints(self._masker.tail(failing.output, len(failing.output))) if broken else []
        return Trial(reproduction, named)

    def again(self, finding: Finding, was_fixed: bool) -> Reproduction:
        """For a finding that an earlier round reproduced."""
        last, head = finding.reproduction, at_head(finding, self.rig.checkout.unmasked)
        assert last and last.test and last.failed_at
        run = self._run(head, last.test, head)
        update: dict[str, object] = {"ran_at": head.commit, "output": self._shown(run.output)}
        if run.symptom in FAULTS and self._suite_fails(head, last.test):
            update |= {"state": "undecided", "summary": _SUITE_FAILS}
        elif run.symptom in FAULTS:
            summary = f"The test still {_does(run)} on this commit."
            update |= {"state": "fails", "failed_at": head.commit, "summary": summary}
        elif run.symptom != "pass":
            update |= {"state": "undecided", "summary": f"On this commit the test {_does(run)}."}
        elif was_fixed or self._fails_with_old_code(head, last.test, last.failed_at, run):
            summary = f"Its test, which failed on `{short(last.failed_at)}`, passes on this commit."
            update |= {"state": "passes", "summary": summary}
        else:
            summary = "The test passes on this commit, but jkz could not show that a fix is the reason."
            update |= {"state": "undecided", "summary": summary}
        return last.model_copy(update=update)

    def _weigh(self, finding: Finding, test: Test, head: Specimen, failing: Run) -> tuple[bool, str]:
        seen = f"The test {_does(failing)} on this commit"
        if failing.symptom not in FAULTS:
            return False, f"{seen}."
        if self._suite_fails(head, test):
            return False, _SUITE_FAILS
        elsewhere = []
        for other in without_the_fault(finding, head, self.rig.checkout.unmasked):
            if not _passes(run := self._run(other, test, head), failing):
                elsewhere.append(f"{'is skipped' if run.symptom == 'pass' else _does(run)} {other.name}")
            elif self._holds_in_disguise(test, head, other, failing):
                return True, f"{seen}, and passes {other.name}."
            else:
                return False, f"{seen}, but its result is not steady, or follows the code's text alone."
        return False, f"{seen}, but it {' and '.join(elsewhere)}."

    def _holds_in_disguise(self, test: Test, head: Specimen, other: Specimen, failing: Run) -> bool:
        """Both sides a second time, which a test that passes by chance has to survive too."""
        still_fails = self._run(head.disguised_as(other), test, head).symptom == failing.symptom
        return still_fails and _passes(self._run(other.disguised_as(head), test, head), failing)

    def _fails_with_old_code(self, head: Specimen, test: Test, failed_at: str, passing: Run) -> bool:
        """Otherwise the push may only have stopped the test from running."""
        old = with_old_code(head, failed_at, self.rig.checkout.unmasked)
        run = self._run(old, test, head) if old else None
        return run is not None and run.symptom in FAULTS and _passes(passing, run)

    def _suite_fails(self, head: Specimen, test: Test) -> bool:
        """Whether another test's failure could be taken for this one's."""
        if not self.rig.runs_everything:
            return False
        committed = test.path if test.path in self.rig.checkout.entries() else None
        if committed not in self._alone:
            self._alone[committed] = self.rig.run(head.commit, {test.path: None}, "", self._reviewed(head))
        return self._alone[committed].symptom not in ("pass", "other")

    def _run(self, specimen: Specimen, test: Test, head: Specimen) -> Run:
        files = specimen.files | {test.path: test.content.encode()}
        return self.rig.run(specimen.commit, files, test.path, self._reviewed(head) - {test.path})

    def _reviewed(self, head: Specimen) -> set[str]:
        changed = (change.path for change in self.rig.checkout.unmasked.changes)
        return {path for path in changed if not is_test(path)} | ({head.path} - {""})

    def _shown(self, output: str) -> str | None:
        return self._masker.tail(output, MAX_OUTPUT_CHARS) or None

    @cached_property
    def _masker(self) -> OutputMasker:
        return OutputMasker(self.rig.checkout)


def _passes(run: Run, failing: Run) -> bool:
    return run.symptom == "pass" and skipped(run.output) <= skipped(failing.output)


def _does(run: Run) -> str:
    return run.cause or _DOES[run.symptom]
