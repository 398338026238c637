from dataclasses import replace

import pytest
from pydantic import ValidationError

from jkz.masking import MASK
from jkz.validators import runner
from jkz.validators.runner import RULES, RuleSettings, run_validators
from jkz.workspace.diff import FileDiff, Line
from tests.support import keys


def files(text):
    return [FileDiff("a.py", "a.py", (Line(7, text),))]


def test_the_result_has_the_published_shape():
    check = {"rule": "todos", "severity": "warn", "file": "a.py", "line": 7}
    assert run_validators(files("  # TODO: later"), {}).model_dump() == {
        "checks": [{**check, "message": "TODO comment added", "snippet": "# TODO: later"}],
        "skipped": [],
    }


@pytest.mark.parametrize("text", ["x()  // FIXME", "/* HACK */", "-- TODO y", "<!-- XXX -->", "TODO(ada): y"])
def test_a_note_is_found_in_any_style_of_comment(text):
    assert [check.rule for check in run_validators(files(text), {}).checks] == ["todos"]


@pytest.mark.parametrize(
    "text", ["Status.TODO", "TODO = 1  # open", "# see TODO.md", "# XXX-XXXX", "# todos"]
)
def test_a_name_is_no_note(text):
    assert run_validators(files(text), {}).checks == []


def test_a_line_gets_one_check_per_rule():
    result = run_validators(files(f"{keys.aws_key()} {keys.github_token()} # TODO FIXME"), {})
    assert [check.rule for check in result.checks] == ["secrets", "todos"]


def test_snippets_are_masked_before_clipping_even_with_secrets_switched_off():
    settings = {"secrets": RuleSettings(enabled=False), "todos": RuleSettings(severity="fail")}
    [check] = run_validators(files(f"# TODO {'.' * 175} {keys.github_token()} {'.' * 50}"), settings).checks
    assert (check.rule, check.severity, len(check.snippet)) == ("todos", "fail", 200)
    assert MASK in check.snippet


def test_a_rule_without_its_worktree_is_skipped(monkeypatch, tmp_path):
    monkeypatch.setattr(runner, "RULES", {"todos": replace(RULES["todos"], needs_worktree=True)})
    assert run_validators(files("# TODO"), {}).model_dump() == {"checks": [], "skipped": ["todos"]}
    assert len(run_validators(files("# TODO"), {}, tmp_path).checks) == 1


def test_a_misspelt_setting_is_refused():
    with pytest.raises(ValidationError, match="enable"):
        RuleSettings(enable=False)
