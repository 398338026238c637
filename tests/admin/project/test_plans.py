"""The parts that need no GitHub."""

from fnmatch import fnmatchcase

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from pathspec import GitIgnoreSpec

from jkz.admin.gate.evidence import is_unsafe
from jkz.admin.gate.pull import PullEvidence, judge_pull
from jkz.admin.project.labels import LABELS
from jkz.admin.project.ruleset import future_branches, ruleset_patterns
from jkz.admin.project.starter import STARTER
from jkz.domain.config import Config, GateConfig, ReviewConfig, parse_config
from jkz.domain.gate.check_run import CheckContent
from jkz.domain.gate.condition import Condition
from jkz.domain.gate.decision import Gate
from jkz.domain.github import CheckRun, Pull
from jkz.domain.shared_config import keys_of
from tests.support.hub import GATE, ROOT

DELETION = (ROOT / "jkz/github/queries/delete_branch.graphql").read_text()


def test_the_starter_sets_no_key_and_shows_every_default():
    assert keys_of(parse_config(STARTER)) == {}
    defaults = STARTER.partition("\npipeline:")[0].replace("  # ", "  ")
    assert parse_config(defaults) == Config()
    written = yaml.safe_load(defaults)
    assert written["gate"].keys() == GateConfig.model_fields.keys()
    assert written["review"].keys() == ReviewConfig.model_fields.keys()


def test_the_starters_examples_are_valid_once_uncommented():
    assert parse_config(STARTER.replace("  # ", "  ")).validators["todos"].severity == "info"


def test_labels_are_within_githubs_limits():
    for name, (colour, description) in LABELS.items():
        assert name == name.lower() and len(name) <= 50
        assert len(bytes.fromhex(colour)) == 3 and 0 < len(description) <= 100


def as_github_matches(pattern, branch):
    """Git's patterns treat `*` and `**/` as rulesets do. The `/end` stops one from matching a folder."""
    return GitIgnoreSpec.from_lines([f"/{pattern}/end"]).match_file(f"refs/heads/{branch}/end")


@given(
    st.sampled_from(["a", "*", "a*", "a/*", "*/b", "*b", "a*b", "a/**", "*/a/*", "a/*b*", "[ab]/*"]),
    st.lists(st.text("ab", min_size=1, max_size=3), min_size=1, max_size=4).map("/".join),
)
def test_the_ruleset_covers_exactly_the_gated_branches(pattern, branch):
    default, *patterns = ruleset_patterns(GateConfig(branches=(pattern,)))
    assert default == "~DEFAULT_BRANCH"
    assert any(as_github_matches(each, branch) for each in patterns) == fnmatchcase(branch, pattern)


def test_many_stars_do_not_multiply_without_end():
    assert len(ruleset_patterns(GateConfig(branches=("a*" * 40,)))) == 17


def test_a_pattern_without_a_branch_gets_a_name_that_it_matches():
    gate = GateConfig(branches=("release/*", "v[0-9].?", "[!a]b", "hotfix/*"))
    assert future_branches(gate, ["main", "hotfix/1"]) == ["release/x", "v0.x", "xb"]


@pytest.mark.parametrize(
    ("document", "unsafe"),
    [
        ("mutation { mergePullRequest(input: $x) }", True),
        ("mutation { quiet: enablePullRequestAutoMerge(input: $x) }", True),
        ("mutation { updateRefs(input: $x) }", True),
        (DELETION, False),
        (DELETION.replace("$ownRef", "$ref"), True),
        (DELETION.replace('"0', '"1'), True),
        ("mutation { createCommitOnBranch(input: {branch: {branchName: $branch}}) }", True),
        ("mutation { createCommitOnBranch(input: {branch: {branchName: $ownBranch}}) }", False),
        ("query { pullRequest { mergeCommit { oid } } }", False),
    ],
)
def test_documents_that_could_merge_are_recognised(document, unsafe):
    assert is_unsafe(document) == unsafe


@pytest.mark.parametrize(
    ("shown", "recorded", "said"),
    [
        ("success", "failure", "jkz's record is failure"),
        ("success", None, "no record"),
        ("success", "success", "conditions no longer hold"),
    ],
)
def test_a_green_check_that_contradicts_the_stored_state_fails(shown, recorded, said):
    pull = Pull("", "", "OPEN", False, "writer", "a" * 40, "main", "b" * 40)
    claim = recorded and CheckContent(
        conclusion=recorded, title="", summary="", details_url="", external_id=""
    )
    gate = Gate((Condition("Approval", False),))
    evidence = PullEvidence(pull, GATE, CheckRun(1, GATE, shown), claim, frozenset(), gate, ("other",), ())
    check, *_, namesakes = judge_pull(evidence)
    assert check.status == "fail" and said in check.detail
    assert "the App other" in namesakes.detail
