"""What the reviewing models return, and the stored `review/v1` record. Models read the field descriptions."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, get_args

from pydantic import Field, NonNegativeInt, PositiveInt

from jkz.core.digests import digest_of
from jkz.core.roles import FINDING_ROLES
from jkz.core.text import listing
from jkz.core.usage import Usage
from jkz.core.validation import Strict
from jkz.domain.review.git_facts import GitFacts
from jkz.domain.validators.rule import Check

Severity = Literal["critical", "major", "minor", "suggestion"]
Verdict = Literal["PASS", "PASS_WITH_MINOR_FINDINGS", "CHANGES_REQUIRED"]

SEVERITIES: tuple[Severity, ...] = get_args(Severity)
BLOCKING: tuple[Severity, ...] = ("critical", "major")
ID_PREFIXES: dict[Severity, str] = {"critical": "C", "major": "M", "minor": "MIN", "suggestion": "S"}
MAX_TEST_CHARS = 6_000
FindingId = Annotated[str, Field(pattern=r"^(C|M|MIN|S)[1-9][0-9]{0,8}$")]
Sha = Annotated[str, Field(pattern=r"^([0-9a-f]{40}|[0-9a-f]{64})$")]
Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
# Where the quote was found. "gone" means only in an earlier round, and "none" that there is no location.
Citation = Literal["head", "base", "gone", "unverified", "none"]
# A "covered" file was read in an earlier round and is unchanged. "data" and "deleted" files could not be
# shown, like "unread" ones, but do not block the gate.
Status = Literal["read", "covered", "validators_only", "ignored", "binary", "data", "deleted", "unread"]
TestState = Literal["fails", "passes", "undecided", "not run"]
_MAX_IDS = 50


class Location(Strict):
    path: str = Field(description="Relative to the repository's root.")
    line: int = Field(description="Where the quote starts, counting from 1.")
    quote: str = Field(description="Whole lines copied exactly, without diff markers or line numbers.")


class Claim(Strict):
    severity: Severity
    title: str = Field(description="The fault, in one line.")
    evidence: str = Field(description="The input or state that triggers it, and what the code then does.")
    impact: str = Field(description="Who or what is harmed.")
    recommendation: str = Field(description="The smallest fix.")
    location: Location | None
    replacement: str | None = Field(description="Text to put in place of the quoted lines, or null.")

    @property
    def blocking(self) -> bool:
        return self.severity in BLOCKING


class ReviewAnswer(Strict):
    verdict: Verdict
    findings: list[Claim]
    limitations: str = Field(description="What could not be checked, or an empty string.")


class ProposedPointer(Location):
    reason: str = Field(description="What a person should check there.")


class ProposedSummary(Strict):
    text: str = Field(description="What the change does.")
    places: list[ProposedPointer] = Field(description="Where a person should look hardest.")


class JudgeAnswer(ReviewAnswer):
    summary: ProposedSummary | None = None


class Ruling(Strict):
    finding_id: str
    ruling: Literal["CONFIRMED", "DOWNGRADE", "UPGRADE", "FALSE_POSITIVE", "FIXED"]
    severity: Severity | None = Field(
        description="The new severity for DOWNGRADE or UPGRADE, otherwise null."
    )
    reason: str
    location: Location | None = Field(description="The lines that prove FALSE_POSITIVE or FIXED.")


class RulingsAnswer(Strict):
    rulings: list[Ruling]
    missed: list[Claim]


def verdict_for(findings: Iterable[Claim]) -> Verdict:
    blocking = [finding.blocking for finding in findings]
    if any(blocking):
        return "CHANGES_REQUIRED"
    return "PASS_WITH_MINOR_FINDINGS" if blocking else "PASS"


class Commits(Strict):
    base: Sha = Field(description="The merge base.")
    head: Sha


class Anchor(Strict):
    """Lines inside one hunk of the diff, where a comment can be attached."""

    path: str
    side: Literal["head", "base"]
    first: PositiveInt
    last: PositiveInt


class Surroundings(Strict):
    """What tells a quote from equal lines elsewhere in its file."""

    above: tuple[str, ...] = Field(
        description="Hashes of the nearest lines that are not blank, nearest first."
    )
    below: tuple[str, ...]
    copies: PositiveInt = Field(description="How often the quote is in the file.")


class Test(Strict):
    __test__ = False

    path: str = Field(description="A new file, relative to the repository's root.")
    content: str


class Rerun(Strict):
    """What the test of a reproduced finding showed on a later commit."""

    commit: Sha
    state: TestState
    summary: str = Field(description="In jkz's words.")


class Reproduction(Strict):
    """What came of asking the prover for a test, and of running it."""

    test: Test | None
    commit: Sha
    failure: str | None = Field(
        description="How the test failed there. Null unless it reproduced the finding."
    )
    summary: str = Field(description="In jkz's words.")
    output: str | None = Field(description="The end of what the test printed there, masked.")
    rerun: Rerun | None = Field(description="The latest.")
    passed: bool = Field(default=False, description="Whether it passed there, and needs the finding's file.")


class Finding(Claim):
    id: FindingId
    fingerprint: Digest = Field(description="Stays the same across rounds and moved lines.")
    source: str = Field(description="The role that raised it, coverage, or a validator's rule.")
    first_round: PositiveInt
    citation: Citation
    setting: Surroundings | None
    anchor: Anchor | None
    confirmed: bool = Field(default=False, description="Whether a second model has ruled it real.")
    reproduction: Reproduction | None = None
    places: tuple[Digest, ...] = Field(default=(), description="For a rule's warnings, a hash of each.")
    raised_from: Severity | None = Field(default=None, description="Its severity before an UPGRADE.")

    @property
    def reproduced(self) -> bool:
        return self.regression_test is not None

    @property
    def mark(self) -> Literal["reproduced", "cited", "unverified"] | None:
        """How well the finding is supported. None for a check's finding that has no location."""
        if self.reproduced:
            return "reproduced"
        if self.citation in ("head", "base", "gone"):
            return "cited"
        return "unverified" if self.by_model else None

    @property
    def regression_test(self) -> Test | None:
        return self.reproduction.test if self.reproduction and self.reproduction.failure else None

    @property
    def test_state(self) -> TestState | None:
        """The latest result of the finding's test, or None if it was never reproduced."""
        if self.reproduction is None or not self.reproduced:
            return None
        return self.reproduction.rerun.state if self.reproduction.rerun else "fails"

    @property
    def by_model(self) -> bool:
        return self.source in FINDING_ROLES

    @property
    def verified(self) -> bool:
        return self.citation in ("head", "base")


class Proof(Location):
    side: Literal["head", "base"]


class Pointer(Proof):
    """A place in a changed file where a person should look hardest. Its quote has been checked."""

    reason: str


class Summary(Strict):
    text: str = Field(description="What the whole change does, in the Judge's words.")
    places: list[Pointer]


class Closed(Strict):
    finding: Finding
    ruling: Literal["DOWNGRADE", "FALSE_POSITIVE", "FIXED", "DISMISSED"]
    reason: str
    location: Proof | None
    replaced_by: FindingId | None = Field(description="The lower finding's id, after a downgrade.")
    dismissed_by: str | None
    present_in: Digest | None = Field(
        description="For FIXED, or DISMISSED and since gone, the id of the last change that had the fault."
    )
    argued_by: str | None = Field(default=None, description="Whose reply had the finding withdrawn.")

    @property
    def can_be_reopened(self) -> bool:
        """Whether a person had it closed, by a dismissal or by an argument."""
        return bool(self.dismissed_by or self.argued_by)

    @classmethod
    def of(cls, finding: Finding, ruling: str, reason: str, **more: object) -> "Closed":
        unused = dict.fromkeys(("location", "replaced_by", "dismissed_by", "present_in"))
        return cls.model_validate({"finding": finding, "ruling": ruling, "reason": reason} | unused | more)


class Coverage(Strict):
    path: str
    old_blob: Sha | None
    new_blob: Sha | None
    patch_id: Digest = Field(description="Equal for the same edit on another base.")
    status: Status
    reason: str | None = Field(description="Why a file is unread, or what was left out of one that was read.")

    @property
    def was_read(self) -> bool:
        return self.status in ("read", "covered")


class ReviewRecord(Strict):
    format: Literal["review/v1"] = Field(alias="schema")
    round: PositiveInt
    commits: Commits
    agents: bool = Field(description="False when the validators ran alone.")
    qa: bool = Field(default=False, description="Whether the Sentinel and Lens were to read the change.")
    verdict: Verdict
    findings: list[Finding] = Field(description="Everything open at the head commit.")
    closed: list[Closed] = Field(description="What this round ended, and why.")
    earlier: list[Closed] = Field(description="What earlier rounds ended.")
    issued: dict[Severity, NonNegativeInt] = Field(description="The highest number given to an id so far.")
    allowed: list[Check] = Field(description="Failing checks that a `jkz:allow` comment silenced.")
    leaked_in: list[Commits] = Field(description="The rounds that found a secret, which stays masked.")
    limitations: str
    language: str | None = Field(default=None, description="The one that the models were told to write in.")
    summary: Summary | None = None
    instruction_files: list[str] = Field(default=[], description="Those that the models were given.")
    notes: list[str] = Field(description="What jkz itself has to tell the maintainers.")
    open_questions: list[str] = Field(default=[], description="In QA, those of the plan that need a person.")
    read_outsiders: bool = Field(
        default=False,
        description="Whether this or an earlier round saw a remark by someone without write access.",
    )
    coverage: list[Coverage]
    git_facts: GitFacts | None = Field(
        default=None, alias="footprint", description="What the gate needs to know of the change."
    )
    models: dict[str, str] = Field(description="By role.")
    backends: dict[str, str] = Field(default={}, description="By role: the provider or CLI that answered.")
    usage: dict[str, Usage] = Field(description="By role.")

    @property
    def blocking(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.blocking]

    @property
    def changed_paths(self) -> list[str]:
        """The changed files, with both names of a renamed one."""
        return [
            *(entry.path for entry in self.coverage),
            *(self.git_facts.renamed_from if self.git_facts else ()),
        ]

    @property
    def not_read(self) -> int:
        """How many of the changed files no model read, for any reason."""
        return sum(not entry.was_read for entry in self.coverage)


def change_id(patch_ids: Iterable[str]) -> str:
    """Identify a whole change. The id stays the same after a rebase."""
    return digest_of(sorted(patch_ids))


def split_id(finding_id: str) -> tuple[Severity, int]:
    prefix = finding_id.rstrip("0123456789")
    severity = next(severity for severity, known in ID_PREFIXES.items() if known == prefix)
    return severity, int(finding_id[len(prefix) :])


def report_order(finding: Finding) -> tuple[int, int]:
    """Sort findings by severity, and then by number."""
    return SEVERITIES.index(finding.severity), split_id(finding.id)[1]


def render_ids(findings: Sequence[Finding]) -> str:
    return listing((finding.id for finding in findings), _MAX_IDS)
