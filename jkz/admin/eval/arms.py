"""Runs one case through each arm. An arm is the real review with some of its steps turned on or off."""

import os
import re
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from jkz.admin.eval.cached_agents import CachedAgents, FailedStepError
from jkz.admin.eval.cases import Case, Defect
from jkz.admin.eval.history import is_source
from jkz.admin.eval.matcher import Matcher, Pair, Span, changed_spans, cited_spans, touches
from jkz.admin.eval.report import Arm, Counted, Effort, Outcome, Review
from jkz.agents.prove.runner import SandboxConfig
from jkz.agents.steps.review import run_review
from jkz.core.caching import cached_property
from jkz.core.text import clip
from jkz.core.usage import NO_USAGE
from jkz.domain.config import Config, ReviewConfig
from jkz.domain.jobs import ReviewInput
from jkz.domain.review.record import Claim, Finding
from jkz.git.changes import Change
from jkz.git.checkout import Checkout
from jkz.git.command import GitError, run_git
from jkz.git.masked import MaskedCheckout
from jkz.git.objects import commit_messages, init_with_alternate

_MAX_ECHO = 2_000
# Words of the note in which a review says why proof was not possible.
_UNTESTED = "put to a test"
_HUNK = re.compile(r"^(?=@@ )", re.MULTILINE)
# A fixed author and date make the commits reproducible, so that cached steps are found again.
_IDENTITY = {
    f"GIT_{who}_{key}": value
    for who in ("AUTHOR", "COMMITTER")
    for key, value in {"NAME": "jkz", "EMAIL": "jkz@localhost", "DATE": "@946684800 +0000"}.items()
}


@dataclass(frozen=True)
class CaseRunner:
    case: Case
    checkout: Checkout
    agents: CachedAgents
    matcher: Matcher
    # Whether findings that do not block count too.
    count_all: bool

    @cached_property
    def _changes(self) -> dict[str, Change]:
        """By path. A finding may cite a renamed file under either name."""
        changes = MaskedCheckout(self.checkout).changes
        return {change.old_path: change for change in changes} | {change.path: change for change in changes}

    def outcome(self, sandbox_config: SandboxConfig | None, test: str | None) -> Outcome:
        for defect in self.case.expected:
            if defect.path not in self._changes:
                raise GitError(f"A defect is expected in {defect.path}, which the case does not change.")
            if defect.start_line > (self.checkout.read(defect.path) or "").count("\n") + 1:
                raise GitError(f"An expected line lies beyond the end of {defect.path}.")
        judge = self._review(ReviewConfig(), inspect=False)
        reviews: dict[Arm, Review] = {"judge": judge}
        reviews["inspector"] = _or_judges_findings(judge, self._review(ReviewConfig()))
        if sandbox_config:
            proof = _or_judges_findings(
                judge, self._review(ReviewConfig(prove=True, test=test), sandbox_config)
            )
            reviews["proof"] = proof
            reproduced = [finding for finding in proof.findings if finding.reproduced]
            reviews["reproduced"] = proof.model_copy(update={"findings": reproduced})
        change = next((c for c in self._changes.values() if is_source(c.path)), None)
        change = change or next(iter(self._changes.values()))
        first = [(line, line) for line, _ in changed_spans(change.patch)[:1]]
        flag = self._counted(_baseline_finding(change), change.path, first, None)
        reviews["baseline"] = Review(findings=[flag], failure=None, effort=None)
        return Outcome(id=self.case.id, defects=len(self.case.expected), reviews=reviews)

    def _review(
        self, config: ReviewConfig, sandbox_config: SandboxConfig | None = None, inspect: bool = True
    ) -> Review:
        # Each arm gets a fresh checkout, so that its time does not benefit from another arm's reads.
        checkout = MaskedCheckout(Checkout(self.checkout.git_dir, self.checkout.base, self.checkout.head))
        agents = replace(self.agents, scope=(checkout.base, checkout.head), steps=[], fresh=[])
        title, body = self._description()
        inputs = ReviewInput(title=title, body=body, config=Config(review=config), default_sha=checkout.base)
        findings: Sequence[Finding] = ()
        failure, untested, started = None, None, time.monotonic()
        try:
            record = run_review(inputs.masked(checkout.mask), checkout, agents, sandbox_config, inspect)
            findings = record.findings
            untested = next((note for note in record.notes if _UNTESTED in note), None)
        except FailedStepError as error:
            failure = str(error)
        effort = _effort(agents, time.monotonic() - started)
        if not agents.steps:
            raise GitError(
                f"No model reads {self.case.path or 'any changed file'}: it is binary, ignored or too large."
            )
        counted = [
            self._counted(finding, *self._cited(finding), untested if finding.blocking else None)
            for finding in findings
            if finding.by_model and (finding.blocking or self.count_all)
        ]
        return Review(findings=counted, failure=failure, effort=effort)

    def _description(self) -> tuple[str, str]:
        """Return the title and the body. A case of one file may be a reversed fix, so it has no message."""
        if self.case.path:
            return f"Change {self.case.path}", ""
        messages = commit_messages(self.checkout.git_dir, self.checkout.base, self.checkout.head, 1)
        title, _, body = "".join(messages).partition("\n")
        return title.strip(), body.strip()

    def _cited(self, finding: Finding) -> tuple[str | None, list[Span]]:
        change = self._changes.get(finding.location.path) if finding.location else None
        return (change.path, cited_spans(finding, change.patch)) if change else (None, [])

    def _counted(self, claim: Claim, path: str | None, spans: list[Span], untested: str | None) -> Counted:
        """`untested` says why the review could not put every finding to a test."""
        finding_text = "\n".join((claim.title, claim.evidence, claim.impact))
        defects = list(enumerate(self.case.expected))
        mask = MaskedCheckout(self.checkout).mask
        reproduction = claim.reproduction if isinstance(claim, Finding) else None
        return Counted(
            severity=claim.severity,
            title=claim.title,
            evidence=claim.evidence,
            location=claim.location,
            reproduced=isinstance(claim, Finding) and claim.reproduced,
            proof=reproduction.summary if reproduction else untested,
            by_line=[index for index, defect in defects if defect.path == path and touches(spans, defect)],
            by_meaning=[
                index
                for index, defect in defects
                if self.matcher.same(Pair(mask(defect.description), finding_text, self._patch_of(defect)))
            ],
        )

    def _patch_of(self, defect: Defect) -> str:
        """Return the hunks that hold the defect, since the matcher reads only the start of a long diff."""
        patch = self._changes[defect.path].patch
        hunks = [hunk for hunk in _HUNK.split(patch) if touches(changed_spans(hunk), defect)]
        return f"--- {defect.path}\n{''.join(hunks) or patch}"


def _baseline_finding(change: Change) -> Claim:
    """Return a finding that only quotes the diff. A good matcher must not count it as a match."""
    return Claim(
        severity="major",
        title=f"The change to {change.path} introduces a bug",
        evidence=f"These lines behave differently, and can fail:\n{clip(change.patch, _MAX_ECHO)}",
        impact="Callers may get an error or a wrong result.",
        recommendation="Revert it.",
        location=None,
        replacement=None,
    )


def _or_judges_findings(judge: Review, later: Review) -> Review:
    """Keep the Judge's findings if the later step failed. Dropping them would inflate the precision."""
    return later.model_copy(update={"findings": judge.findings}) if later.failure else later


def _effort(agents: CachedAgents, elapsed: float) -> Effort:
    steps = agents.steps
    invalid = [f"{step.role}: {reason}" for step in steps for reason in step.invalid]
    own_work = elapsed - sum(step.seconds for step in agents.fresh)
    return Effort(
        answers=len(invalid) + sum(step.answer is not None for step in steps),
        invalid=invalid,
        usage=sum((step.usage for step in steps), NO_USAGE),
        seconds=own_work + sum(step.seconds for step in steps),
    )


@contextmanager
def case_checkout(case: Case, source: Path) -> Iterator[Checkout]:
    """Create two commits with no other history, so that no later fix can be reached from them.

    In a case of one file, every other file is that of `new_commit` on both sides. For a reversed fix that is
    the tree before the fix, which has neither the fix's tests nor its line in the changelog.
    """
    with tempfile.TemporaryDirectory(prefix="jkz-case-") as folder:
        git_dir = Path(folder)
        init_with_alternate(git_dir, source, case.new_commit)
        checkout = Checkout(git_dir, *_commits(case, git_dir))
        if not checkout.changes:
            raise GitError(f"{case.path or 'Every file'} is the same in both commits, or in neither.")
        yield checkout


def _commits(case: Case, git_dir: Path) -> tuple[str, str]:
    git = partial(run_git, git_dir=git_dir, env=_IDENTITY)
    if case.path:
        tree, message = _tree_before(case, case.path, git), b"Change\n"
    else:
        # The commit is read as it is stored, because a shallow clone lacks the parents that a log would want.
        tree = f"{case.old_commit}^{{tree}}"
        message = git("cat-file", "commit", case.new_commit).partition(b"\n\n")[2]
    base = git("commit-tree", "-m", "Base", tree).decode().strip()
    head = git("commit-tree", "-p", base, f"{case.new_commit}^{{tree}}", stdin=message).decode().strip()
    return base, head


def _tree_before(case: Case, path: str, git: Callable[..., bytes]) -> str:
    old = git("ls-tree", "-z", case.old_commit, "--", path)
    new = git("ls-tree", "-z", case.new_commit, "--", path)
    if any(entry and entry.split()[1] != b"blob" for entry in (old, new)):
        raise GitError(f"{path} is not a file.")
    removal = b"0 " + b"0" * len(case.new_commit) + b"\t" + os.fsencode(path) + b"\0"
    git("read-tree", case.new_commit)
    git("update-index", "-z", "--index-info", stdin=old or removal)
    return git("write-tree", "--missing-ok").decode().strip()
