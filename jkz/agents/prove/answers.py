"""What the prover and the check of its test answer, and their rules. Models read the field descriptions."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal

from pydantic import Field

from jkz.agents.change.guards import is_protected
from jkz.core.detectors.secret import MASK
from jkz.core.paths import is_script, is_test, language_of
from jkz.core.validation import Fault, OutputValidator, Strict, schema_of
from jkz.domain.config import Config
from jkz.domain.review.citations import find_at, lines_of, suggestion_for
from jkz.domain.review.record import MAX_TEST_CHARS, Finding, Location, Test
from jkz.git.masked import MaskedCheckout

_MAX_PATH = 200
_MAX_EDITS = 10
# A shorter quote is found almost anywhere.
_MIN_QUOTE = 12
# A test's path is restricted because it goes into a shell command and into the pull request.
TEST_PATH = re.compile(r"(?:\w[\w.-]*/)*\w[\w.-]*", re.ASCII)
# A test may not have these names, because other tests load such files too.
_SHARED = ("conftest", "__init__", "sitecustomize")
_FIX = "The smallest edits that mend the fault. Empty if the test passes on the base or with `replacement`."
Shows = Literal["THE_FAULT", "INTENDED_CHANGE", "OLDER_BEHAVIOUR", "WRONG_TEST"]


class Edit(Strict):
    location: Location
    replacement: str = Field(description="Text to put in place of the quoted lines.")


class Trial(Strict):
    test: Test
    fix: list[Edit] = Field(default=[], description=_FIX)


class Basis(Strict):
    path: str | None = Field(description="The quoted file, or null for WHAT THE CHANGE IS FOR.")
    quote: str = Field(description="Copied exactly, without line numbers.")


class ProverAnswer(Strict):
    test: Test | None = Field(description="Null if no test can try the claim.")
    fix: list[Edit] = Field(description=_FIX)
    basis: Basis | None = Field(description="What shows that the result which the test expects is right.")
    reason: str = Field(description="What the test shows, or why there is none. One sentence.")


class TestCheck(Strict):
    __test__ = False

    reason: str = Field(description="What you saw, in a sentence or two.")
    shows: Shows


def check_validator(checkout: MaskedCheckout) -> OutputValidator[TestCheck]:
    return OutputValidator(TestCheck, schema_of(TestCheck), lambda _: (), checkout.mask)


def is_product(path: str) -> bool:
    is_hidden = any(part.startswith(".") for part in path.split("/"))
    return bool(language_of(path)) and not (is_test(path) or is_script(path) or is_hidden)


@dataclass(frozen=True)
class ProverRules:
    """The rules for the tests of one finding."""

    finding: Finding
    checkout: MaskedCheckout
    config: Config
    # The description, the linked issues and the commit messages.
    purpose: str
    # The paths of other findings' tests.
    taken: Collection[str]

    @property
    def for_trial(self) -> OutputValidator[Trial]:
        return OutputValidator(
            Trial, schema_of(Trial), lambda trial: self._faults(trial.test, trial.fix), self.checkout.mask
        )

    @property
    def for_answer(self) -> OutputValidator[ProverAnswer]:
        return OutputValidator(ProverAnswer, schema_of(ProverAnswer), self._answer_faults, self.checkout.mask)

    def place_of(self, basis: Basis | None) -> str | None:
        """Name where the quote is, or return None if it is not there. Its lines may be wrapped anew."""
        if basis is None or len(" ".join(words := basis.quote.split())) < _MIN_QUOTE:
            return None
        # The finding's own lines are no evidence of what they should do.
        if self.finding.location and words == self.finding.location.quote.split():
            return None
        text = self.purpose if basis.path is None else self.checkout.read(basis.path) or ""
        if not (found := re.search(r"\s+".join(map(re.escape, words)), text)):
            return None
        line = text.count("\n", 0, found.start()) + 1
        return "the change's description" if basis.path is None else f"`{basis.path}:{line}`"

    def placed(self, fix: Sequence[Edit]) -> list[Edit]:
        """Correct the edits' lines and indents. Return none unless all of them can be applied."""
        edits = [self._placed(edit) for edit in fix]
        return [] if any(self._fix_faults(fix)) else [edit for edit in edits if edit]

    def _answer_faults(self, answer: ProverAnswer) -> Iterator[Fault]:
        if answer.test is None:
            return
        yield from self._faults(answer.test, answer.fix)
        if answer.basis and not self.place_of(answer.basis):
            why = "copy several words exactly, from the code as it is now, and not the finding's own quote"
            yield Fault(f"basis: jkz cannot find or use that quote; {why}", tolerable=True)
        if answer.fix and not answer.basis:
            yield Fault("basis: a test that needs a fix to pass also needs a basis", tolerable=True)

    def _faults(self, test: Test, fix: Sequence[Edit]) -> Iterator[Fault]:
        if why := self._path_problem(test.path):
            yield Fault(f"test.path: {why}")
        if len(test.content) > MAX_TEST_CHARS:
            yield Fault(f"test.content: it is longer than {MAX_TEST_CHARS:,} characters")
        if MASK in test.content:
            yield Fault(f"test.content: it must not contain {MASK}, or anything that looks like a secret")
        if "getsource" in test.content:
            yield Fault("test.content: it must run the code, not read its source")
        yield from (Fault(f"fix: {why}", tolerable=True) for why in self._fix_faults(fix))

    def _path_problem(self, path: str) -> str | None:
        if len(path) > _MAX_PATH or not TEST_PATH.fullmatch(path):
            return "it must be a relative path of letters, digits, `_`, `-` and `.`"
        if not (is_test(path) and language_of(path)) or PurePosixPath(path).stem in _SHARED:
            return "it must be named as a test file is, such as tests/test_total.py or test/total.test.js"
        if is_protected(path, self.config):
            return "it is a protected path"
        existing = {*self.checkout.entries(), *self.checkout.unmasked.entries("base"), *self.taken}
        on_the_way = {path, *map(str, PurePosixPath(path).parents)}
        if existing & on_the_way or any(other.startswith(f"{path}/") for other in existing):
            return "it must be a new file, and this name is taken"
        return None

    def _fix_faults(self, fix: Sequence[Edit]) -> Iterator[str]:
        if len(fix) > _MAX_EDITS:
            yield f"it may have at most {_MAX_EDITS} edits"
        own = self.finding.location.path if self.finding.location else None
        edited: dict[str, set[int]] = defaultdict(set)
        for edit in fix[:_MAX_EDITS]:
            path = edit.location.path
            if path != own and not is_product(path):
                yield f"{path} is not the product's code"
            elif not (placed := self._placed(edit)):
                yield f"the quote is not in {path}; copy whole lines exactly"
            elif edited[path] & {*lines_of(placed.location)}:
                yield f"two edits of {path} overlap"
            else:
                edited[path] |= {*lines_of(placed.location)}

    def _placed(self, edit: Edit) -> Edit | None:
        entry = self.checkout.entries().get(edit.location.path)
        if not (entry and entry.kind == "file" and (found := find_at(edit.location, self.checkout, "head"))):
            return None
        text = suggestion_for(edit.replacement, found, self.checkout)
        return None if text is None else Edit(location=found, replacement=text)
