"""Decides whether a test reproduces a finding and, in later rounds, whether it shows the finding fixed."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from jkz.agents.prove.answers import Edit, is_product
from jkz.agents.prove.runner import (
    FAULTS,
    RunResult,
    SandboxRunner,
    Symptom,
    clipped,
    error_lines,
    failure_name,
    really_ran,
    shows_a_fault,
)
from jkz.agents.toolchains.confinement import OutputMasker
from jkz.core.caching import cached_property
from jkz.core.paths import is_test, language_of
from jkz.core.text import short
from jkz.domain.review.citations import lines_of
from jkz.domain.review.record import Finding, Reproduction, Rerun, Test
from jkz.git.checkout import Checkout, Side
from jkz.git.local import has_commit
from jkz.git.objects import read_blobs

_COMMENTS = {
    language: marker
    for marker, languages in {
        b"# ": "bash elixir perl powershell python ruby",
        b"// ": "c cpp csharp dart go java javascript kotlin rust scala swift tsx typescript",
        b"-- ": "lua sql",
    }.items()
    for language in languages.split()
}
MAX_OUTPUT_CHARS = 1_900
# A model sees more of an output than the report does.
_MAX_SHOWN_CHARS = 5_000
# Rows of a coverage table and a runner's own stack frames would push the failure out of what is shown.
_NOISE = re.compile(
    r"^(?:(?:[^|\n]*\|){5}.*|[ \t]+(?:at )?(?:[^(\n]*\()?(?:node:|\S*node_modules/)\S*:\d+\)?)\n",
    re.MULTILINE,
)
_BASE = "On the base"
_DESCRIPTIONS: dict[Symptom, str] = {
    "pass": "passes",
    "assertion": "fails an assertion",
    "error": "fails with an error from the code under review",
    "unloadable": "cannot be imported",
    "limit": "runs out of memory or processes",
    "other": "fails by neither an assertion nor an error in the code under review",
}
_OTHERS_FAIL = (
    "The test command fails even without this test. Set `review.test` to one that runs `{test}` alone."
)


@dataclass(frozen=True)
class CodeVariant:
    # Starts a sentence in the summary, such as "On the base".
    name: str
    commit: str
    # The finding's file in this variant. The path is empty if the finding has no location.
    path: str = ""
    content: bytes | None = None
    # The files that differ from the commit.
    files: dict[str, bytes] = field(default_factory=dict)

    def disguised_as(self, other: "CodeVariant") -> "CodeVariant":
        """Append the other variant's text as comments, to expose a test that only reads the source."""
        marker = _COMMENTS.get(language_of(self.path) or "")
        if marker is None or self.content is None or other.content is None:
            return self
        comments = b"".join(b"\n" + marker + line for line in other.content.splitlines())
        return replace(self, files=self.files | {self.path: self.content + comments + b"\n"})


def without_the_fault(
    finding: Finding, fix: Sequence[Edit], head: CodeVariant, checkout: Checkout
) -> list[CodeVariant]:
    """Return the variants on which a test of a real fault should pass: the base, and each fix."""
    path = next((change.old_path for change in checkout.changes if change.path == head.path), head.path)
    variants = [CodeVariant(_BASE, checkout.base, path, _content(checkout, path, "base"))]
    if finding.location and finding.replacement is not None and head.content is not None:
        place = finding.location.model_copy(update={"path": head.path})
        suggested = Edit(location=place, replacement=finding.replacement)
        variants.append(_edited("With the suggested fix", [suggested], head, checkout))
    if fix:
        variants.append(_edited("With a trial fix", fix, head, checkout))
    return variants


def _edited(name: str, edits: Sequence[Edit], head: CodeVariant, checkout: Checkout) -> CodeVariant:
    files: dict[str, bytes] = {}
    # The lowest edit comes first, so that the lines of the others do not move.
    for edit in sorted(edits, key=lambda edit: -edit.location.line):
        path = edit.location.path
        content = files[path] if path in files else _content(checkout, path, "head") or b""
        files[path] = _replaced(content, lines_of(edit.location), edit.replacement)
    return CodeVariant(name, head.commit, head.path, files.get(head.path, head.content), files)


def with_old_code(head: CodeVariant, failed_at: str, checkout: Checkout) -> CodeVariant | None:
    """Return the head with the changed code as it was at `failed_at`, but the current tests and tooling."""
    if not has_commit(checkout.git_dir, failed_at):
        return None
    then, now = Checkout(checkout.git_dir, failed_at, failed_at).entries(), checkout.entries()
    paths = {head.path, *(path for change in checkout.changes for path in (change.old_path, change.path))}
    old = [
        entry
        for path in sorted(paths)
        if (entry := then.get(path)) and entry.kind == "file" and entry != now.get(path)
        if path == head.path or is_product(path)
    ]
    files = {entry.path: content for entry, content in read_blobs(checkout.git_dir, old)}
    return CodeVariant("With the code as it was", head.commit, files=files) if files else None


def _content(checkout: Checkout, path: str, side: Side) -> bytes | None:
    entry = checkout.entries(side).get(path)
    if entry is None or entry.kind != "file":
        return None
    [(_, content)] = read_blobs(checkout.git_dir, [entry])
    return content


def _replaced(content: bytes, quoted: range, replacement: str) -> bytes:
    lines = content.split(b"\n")
    ending = b"\r" if lines[quoted.start - 1].endswith(b"\r") else b""
    new = replacement.replace("\r\n", "\n").removesuffix("\n").split("\n") if replacement.strip() else []
    lines[quoted.start - 1 : quoted.stop - 1] = [line.encode() + ending for line in new]
    return b"\n".join(lines)


@dataclass(frozen=True)
class Assessment:
    """What the runs alone show. Whether the test expects the right result is still open."""

    reproduction: Reproduction
    # The masked error lines, if the test itself is broken and the prover could fix it.
    errors: Sequence[str] = ()
    # The masked output of the head's run and the failed runs, by the name of their variant.
    outputs: Mapping[str, str] = field(default_factory=dict)
    # Whether the test passed only with a fix, in which case the result that it expects needs evidence.
    needs_basis: bool = False


@dataclass
class Reproducer:
    runner: SandboxRunner
    # Caches runs of the whole suite, by the committed test that was left out (None if there was none).
    _suite_runs: dict[str | None, RunResult] = field(default_factory=dict, init=False)
    # An answer that repeats a trial is not run again.
    _assessed: dict[tuple[str, Test, tuple[Edit, ...]], Assessment] = field(default_factory=dict, init=False)

    def assess(self, finding: Finding, test: Test, fix: Sequence[Edit] = ()) -> Assessment:
        if (key := (finding.id, test, tuple(fix))) not in self._assessed:
            self._assessed[key] = self._assess(finding, test, fix)
        return self._assessed[key]

    def run_again(self, finding: Finding) -> Rerun:
        """Rerun the test of a finding that an earlier round reproduced."""
        proof, test, head = finding.reproduction, finding.regression_test, self._head(finding)
        assert proof and test
        run = self._run(head, test, head)
        there = f"On `{short(head.commit)}` the test"

        if run.symptom == "pass" and really_ran(run.output, proof.output or "", count_skips=False):
            return Rerun(commit=head.commit, state="passes", summary=f"{there} passes.")
        if run.symptom not in FAULTS:
            summary = f"{there} {_describe_failure(run)}."
        elif self._others_fail(head, test):
            summary = _OTHERS_FAIL
        elif self._failure(run) != proof.failure:
            summary = f"{there} fails in another way ({self._failure(run)}), perhaps for another cause."
        else:
            return Rerun(commit=head.commit, state="fails", summary=f"{there} still fails.")
        return Rerun(commit=head.commit, state="undecided", summary=summary)

    def fails_with_old_code(self, finding: Finding) -> bool:
        """Whether a now passing test fails on the old code. If not, the push may just have disabled it."""
        proof, test, head = finding.reproduction, finding.regression_test, self._head(finding)
        assert proof and test
        old = with_old_code(head, proof.commit, self.runner.checkout.unmasked)
        return old is not None and self._run(old, test, head).symptom in FAULTS

    def _assess(self, finding: Finding, test: Test, fix: Sequence[Edit]) -> Assessment:
        head = self._head(finding)
        run = self._run(head, test, head)
        runs, passes_on = {head.name: run}, None
        summary = f"On `{short(head.commit)}` the test {_describe(run)}."
        passed = run.symptom == "pass" and self._needs_the_file(test, head, run)
        if run.symptom in FAULTS and self._others_fail(head, test):
            summary = _OTHERS_FAIL
        elif run.symptom in FAULTS:
            others = without_the_fault(finding, fix, head, self.runner.checkout.unmasked)
            passes_on, seen = self._find_pass(test, head, others, runs)
            summary += seen
        reproduction = Reproduction(
            test=test,
            commit=head.commit,
            failure=self._failure(run) if passes_on else None,
            summary=summary,
            output=self._shown(run, MAX_OUTPUT_CHARS) or None,
            rerun=None,
            passed=passed,
        )
        broken = run.symptom in ("unloadable", "other") and not run.cause
        return Assessment(
            reproduction,
            errors=error_lines(self._masked(run)) if broken else (),
            outputs={name: self._shown(each, _MAX_SHOWN_CHARS) for name, each in runs.items()},
            needs_basis=passes_on is not None and passes_on.name != _BASE,
        )

    def _find_pass(
        self, test: Test, head: CodeVariant, others: Sequence[CodeVariant], runs: dict[str, RunResult]
    ) -> tuple[CodeVariant | None, str]:
        """Return the first variant on which the test steadily passes, and what was seen. Add to `runs`."""
        seen = ""
        for other in others:
            run = self._run(other, test, head)
            if run.symptom != "pass" or not really_ran(run.output, runs[head.name].output):
                runs[other.name] = run
                seen += f" {other.name} it {_describe_failure(run)}."
            elif self._flips_in_disguise(test, head, other):
                return None, f"{seen} But its result is not steady, or follows the code's text alone."
            else:
                return other, f"{seen} {other.name} it passes."
        return None, seen

    def _needs_the_file(self, test: Test, head: CodeVariant, passing: RunResult) -> bool:
        """Whether a passing test really ran, and stops passing once the finding's file is emptied."""
        # In a whole suite, other tests would fail, even if this one were never found.
        if self.runner.runs_everything or not head.content:
            return False
        emptied = self._run(replace(head, files={head.path: b""}), test, head)
        return emptied.symptom not in ("pass", "limit") and really_ran(passing.output, emptied.output)

    def _flips_in_disguise(self, test: Test, head: CodeVariant, other: CodeVariant) -> bool:
        """Whether either result flips once disguised. A linter's objection to the disguise does not count."""
        return (
            self._run(head.disguised_as(other), test, head).symptom == "pass"
            or self._run(other.disguised_as(head), test, head).symptom in FAULTS
        )

    def _others_fail(self, head: CodeVariant, test: Test) -> bool:
        """Whether another test's failure could be taken for this one's. Even `{test}` may run others."""
        reviewed = self._reviewed(head)
        run = self._run_without(test, head.commit, reviewed)
        return run.symptom == "limit" or (run.symptom != "pass" and shows_a_fault(run.output, reviewed))

    def _run_without(self, test: Test, commit: str, reviewed: set[str]) -> RunResult:
        if not self.runner.runs_everything:
            # Empty the file instead of deleting it, since a runner that is given a missing file runs nothing.
            return self.runner.run(commit, {test.path: b""}, test.path, reviewed)
        committed = test.path if test.path in self.runner.checkout.unmasked.entries() else None
        if committed not in self._suite_runs:
            self._suite_runs[committed] = self.runner.run(commit, {test.path: None}, test.path, reviewed)
        return self._suite_runs[committed]

    def _head(self, finding: Finding) -> CodeVariant:
        checkout = self.runner.checkout.unmasked
        path = finding.location.path if finding.location else ""
        # A finding that quotes removed code uses a renamed file's old path.
        path = next((change.path for change in checkout.changes if change.old_path == path), path)
        return CodeVariant("On this commit", checkout.head, path, _content(checkout, path, "head"))

    def _run(self, variant: CodeVariant, test: Test, head: CodeVariant) -> RunResult:
        files = variant.files | {test.path: test.content.encode()}
        return self.runner.run(variant.commit, files, test.path, self._reviewed(head))

    def _reviewed(self, head: CodeVariant) -> set[str]:
        changed = (change.path for change in self.runner.checkout.unmasked.changes)
        return {path for path in changed if not is_test(path)} | ({head.path} - {""})

    def _failure(self, run: RunResult) -> str:
        return failure_name(run.symptom, self._masked(run))

    def _shown(self, run: RunResult, limit: int) -> str:
        # Masking comes first, since it may need the lines that are then left out.
        text = _NOISE.sub("", clipped(self._masked(run)) + "\n").strip()
        # Some runners put the failure first and others last.
        half = limit // 2 - 3
        return text if len(text) <= limit else f"{text[:half]}\n...\n{text[-half:]}"

    def _masked(self, run: RunResult) -> str:
        return self._masker.tail(run.output, len(run.output))

    @cached_property
    def _masker(self) -> OutputMasker:
        return OutputMasker(self.runner.checkout)


def _describe(run: RunResult) -> str:
    return run.cause or _DESCRIPTIONS[run.symptom]


def _describe_failure(run: RunResult) -> str:
    return "is skipped, or never runs" if run.symptom == "pass" else _describe(run)
