"""Builds the messages to the prover, and to the Inspector when it checks the prover's test."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from jkz.agents.messages import finding_entry, guidance_for
from jkz.agents.prove.answers import ProverAnswer
from jkz.agents.prove.reproduction import Assessment
from jkz.agents.prove.runner import SandboxRunner
from jkz.core.caching import cached_property
from jkz.core.paths import is_generated, is_markdown, is_test, language_of
from jkz.core.text import clip
from jkz.domain.jobs import ReviewInput
from jkz.domain.review.context import excerpts
from jkz.domain.review.coverage import changes_as_shown
from jkz.domain.review.guidance import Guidance
from jkz.domain.review.record import Finding
from jkz.git.changes import Change
from jkz.git.masked import MaskedCheckout
from jkz.llm.sections import as_json, joined, listed, section, untrusted

_MAX_TEXT = 4_000
_MAX_PURPOSE = 12_000
_MAX_COMMITS = 20
_MAX_CODE = 12_000
_MAX_DIFF = 24_000
_MAX_EXAMPLE = 4_000
_NAMED_TESTS = 15
# A project often tests code in one of these languages with another.
_SCRIPTS = {"javascript", "typescript", "tsx", "vue", "svelte"}
_DOCS = re.compile(r"\.(?:rst|adoc)$|(?:^|/)(?:docs?/|readme|change|news|history)", re.IGNORECASE)
_NOT_TESTS = ("fixture", "helper", "util", "mock", "conftest", "__init__", "setup", ".d.", ".test-d.")


@dataclass(frozen=True)
class ProofMessages:
    inputs: ReviewInput
    checkout: MaskedCheckout

    @cached_property
    def purpose(self) -> str:
        texts = [f"{self.inputs.title}\n\n{self.inputs.body}"]
        texts += [f"{issue.title}\n\n{issue.body}" for issue in self.inputs.issues]
        texts += self.checkout.unmasked.commit_messages(_MAX_COMMITS)
        shown = (clip(self.checkout.mask(text).strip(), _MAX_TEXT) for text in texts)
        return clip("\n\n".join(dict.fromkeys(shown)), _MAX_PURPOSE)

    def for_prover(self, finding: Finding, runner: SandboxRunner) -> str:
        ready, tests = runner.ready, nearest_tests(_path(finding), self.checkout)
        places = [(path, 1) for path in (*tests[:1], ready.example) if path]
        return joined(
            section("TEST COMMAND", self.checkout.mask(ready.command)),
            section("RUNTIME", runner.runtime(_path(finding))),
            untrusted("A TEST THAT IT HAS RUN", ready.example or ""),
            untrusted("EXISTING TESTS", listed(tests)),
            untrusted("HOW THEY START", excerpts(places, self.checkout, _MAX_EXAMPLE)),
            self._finding_in_context(finding),
        )

    def for_check(self, finding: Finding, answer: ProverAnswer, seen: str) -> str:
        """The prover's own reason is left out, so that it does not sway the check."""
        assert answer.test
        instructions = [*self._guidance.general, *self._guidance.for_paths({_path(finding)})]
        return joined(
            section("REPOSITORY INSTRUCTIONS", self.checkout.mask("\n\n".join(instructions))),
            self._finding_in_context(finding),
            untrusted("THE TEST", f"--- {answer.test.path}\n{answer.test.content}"),
            untrusted("ITS BASIS", as_json(answer.basis.model_dump()) if answer.basis else ""),
            untrusted(
                "THE PROVER'S FIX", as_json([e.model_dump() for e in answer.fix]) if answer.fix else ""
            ),
            section("WHAT JKZ SAW", seen),
        )

    @cached_property
    def _guidance(self) -> Guidance:
        return guidance_for(self.inputs, self.checkout)

    def _finding_in_context(self, finding: Finding) -> str:
        path = _path(finding)
        places = [(path, finding.location.line)] if finding.location else []
        return joined(
            untrusted("WHAT THE CHANGE IS FOR", self.purpose),
            untrusted("DIFF", diff_around(path, self._changes)),
            untrusted("FILE OF THE FINDING", excerpts(places, self.checkout, _MAX_CODE)),
            untrusted("FINDING", as_json(finding_entry(finding) | {"replacement": finding.replacement})),
        )

    @cached_property
    def _changes(self) -> list[Change]:
        ignored = self._guidance.ignored
        return [change for change in changes_as_shown(self.checkout, ignored) if change.path not in ignored]


def diff_around(path: str, changes: Sequence[Change]) -> str:
    """Show the finding's file, other source, docs and then tests, as far as they fit. Name the rest."""
    file = PurePosixPath(path)

    def rank(change: Change) -> tuple[int, ...]:
        other = PurePosixPath(change.path)
        is_doc = is_markdown(change.path) or bool(_DOCS.search(change.path))
        kind = 3 if is_test(change.path) else 0 if language_of(change.path) else 1 if is_doc else 2
        is_own = path in (change.path, change.old_path)
        return (
            not is_own,
            is_generated(change.path),
            kind,
            file.stem not in other.name,
            other.parent != file.parent,
        )

    shown, left_out, room = [], [], _MAX_DIFF
    for change in sorted(changes, key=rank):
        text = f"--- {change.path}\n{clip(change.patch, _MAX_CODE)}"
        if len(text) <= room:
            shown.append(text)
            room -= len(text)
        else:
            left_out.append(change.path)
    rest = [f"Also changed, but left out for room:\n{listed(left_out)}"] if left_out else []
    return "\n".join([*shown, *rest])


def retry_message(first: str, assessment: Assessment) -> str:
    test = assessment.reproduction.test
    assert test
    return joined(
        first,
        untrusted("YOUR BROKEN TEST", f"--- {test.path}\n{test.content}"),
        untrusted("ITS ERRORS", listed(assessment.errors)),
    )


def outputs_of(assessment: Assessment) -> str:
    return joined(*(untrusted(f"OUTPUT {name.upper()}", text) for name, text in assessment.outputs.items()))


def nearest_tests(path: str, checkout: MaskedCheckout) -> list[str]:
    """Return the best examples first: tests in the file's language, changed with it or named after it."""
    file, changed = PurePosixPath(path), {change.path for change in checkout.changes}
    languages = _SCRIPTS if language_of(path) in _SCRIPTS else {language_of(path)}
    tests = [
        name
        for name, entry in checkout.entries().items()
        if is_test(name) and language_of(name) and entry.size and not is_generated(name)
    ]

    def nearness(test: str) -> tuple[int, ...]:
        *parents, name = PurePosixPath(test).parts
        return (
            language_of(test) in languages,
            file.stem in name or not any(word in test.lower() for word in _NOT_TESTS),
            is_test(name),
            test in changed,
            file.stem in name,
            len({*file.parent.parts} & {*parents}),
            -len(parents),
        )

    return sorted(tests, key=nearness, reverse=True)[:_NAMED_TESTS]


def _path(finding: Finding) -> str:
    return finding.location.path if finding.location else ""
