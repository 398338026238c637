import io
import json
import os

import pytest

from app.commands.validators import validators
from jkz.core.errors import UsageError
from jkz.domain.validators.rule import folder_reader
from tests.support import keys

SECRET = f"KEY = '{keys.aws_key()}'"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    def run(line, config=None, trusted=False, as_json=True):
        if config:
            (tmp_path / ".github").mkdir(exist_ok=True)
            (tmp_path / ".github/jkz.yml").write_text(config)
        diff = f"--- /dev/null\n+++ b/a.py\n@@ -0,0 +1 @@\n+{line}\n"
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(diff.encode())))
        status = validators(tmp_path, trusted, as_json)
        output = capsys.readouterr().out
        return status, json.loads(output) if as_json else output

    return run


def test_the_worktrees_configuration_switches_and_grades_rules(run):
    config = "validators: {todos: {severity: fail}, console-log: {enabled: false}}"
    status, result = run("print(x)  # TODO", config)
    assert (status, [(c["rule"], c["severity"]) for c in result["checks"]]) == (1, [("todos", "fail")])


@pytest.mark.parametrize("setting", ["enabled: false", "severity: warn", "ignore: a.py"])
def test_only_a_trusted_configuration_weakens_a_failing_rule(run, setting):
    config = f"validators: {{secrets: {{{setting}}}}}"
    assert (run(SECRET, config)[0], run(SECRET, config, trusted=True)[0]) == (1, 0)


def test_a_broken_configuration_is_a_usage_error(run):
    with pytest.raises(UsageError, match="todos"):
        run("x", "validators: {todo: {enabled: false}}")


def test_what_was_allowed_is_shown_only_when_there_is_some(run):
    line = f"{SECRET}  # jkz:allow secrets"
    assert list(run(line)[1]) == ["checks", "skipped"]
    assert list(run(line, trusted=True)[1]) == ["checks", "skipped", "allowed"]
    status, text = run(line, trusted=True, as_json=False)
    assert (status, text.startswith("a.py:1: allowed: AWS")) == (0, True)


def test_the_reader_stays_in_its_folder(tmp_path):
    root, outside = tmp_path / "root", tmp_path / "root2"
    for folder in (root, outside):
        folder.mkdir()
        (folder / "a").write_bytes(b"caf\xe9\r\n")
    for name, target in {"in": "a", "out": outside / "a", "folder": outside, "loop": "loop"}.items():
        (root / name).symlink_to(target)
    os.mkfifo(root / "pipe")
    read = folder_reader(root)
    assert read("a") == read("in") == "café\r\n"
    for path in ("out", "folder/a", "../root2/a", str(outside / "a"), "loop", "pipe", ".", "gone", "a\0"):
        assert read(path) is None
