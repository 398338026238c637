"""Why a test failed, as read from what real runners print."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from jkz.agents.prove.runner import really_ran, shows_a_fault, symptom_of
from jkz.agents.toolchains.confinement import clean_output
from tests.support.processes import environment
from tests.support.proofs import has_node

pytestmark = pytest.mark.full

# The code under review, what the test then does, and the symptom.
PYTHON = [
    ("def f(): return 1", "assert cart.f() == 2", "assertion"),
    ("def f(): return [][0]", "cart.f()", "error"),
    ("def f(): return 1", "cart.g()", "other"),
    ("import warnings\ndef f(): warnings.warn('old')", "cart.f().g", "other"),
    ("def f(): return 1", "x = 'AssertionError ImportError'; x.g", "other"),
    ("import nothing", "assert False", "unloadable"),
    ("[][0]", "assert False", "unloadable"),
    ("def f(:", "assert False", "unloadable"),
    ("def f(): return 1", "assert (", "unloadable"),
    ("def f(): raise MemoryError", "cart.f()", "limit"),
]
JAVASCRIPT = [
    ("EXPORT f = () => 1", "assert.equal(cart.f(), 2)", "assertion"),
    ("EXPORT f = () => null.x", "cart.f()", "error"),
    ("EXPORT f = () => JSON.parse('{')", "cart.f()", "error"),
    ("EXPORT f = () => 1", "cart.g()", "other"),
    ("null.x", "assert.ok(false)", "unloadable"),
    ("EXPORT f = (", "assert.ok(false)", "unloadable"),
    ("EXPORT f = () => 1", "assert.ok(", "unloadable"),
]
_FUNCTION = "import cart\ndef test_it():\n    BODY\n"
_CLASS = "import cart, unittest\nclass T(unittest.TestCase):\n  def test_it(self):\n    BODY\n"
_REQUIRE = (
    "const assert = require('assert'), cart = require('./cart');\nrequire('node:test')('it', () => { BODY })"
)
_IMPORT = (
    "import assert from 'assert'; import * as cart from './cart.mjs'; import test from 'node:test';\n"
    "test('it', () => { BODY })"
)


def symptoms(folder, command, suffix, frame, cases):
    for source, body, _ in cases:
        exported = "export const " if suffix == "mjs" else "exports."
        (folder / f"cart.{suffix}").write_text(source.replace("EXPORT ", exported) + "\n")
        (folder / (test := f"test_it.{suffix}")).write_text(frame.replace("BODY", body))
        env = environment(folder, PYTHONDONTWRITEBYTECODE="1", PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
        done = subprocess.run([*command, test], cwd=folder, env=env, capture_output=True, timeout=60)
        output = clean_output(done.stdout + done.stderr, folder)
        yield source, body, symptom_of(done.returncode, output, test, [f"cart.{suffix}"])


@pytest.mark.parametrize(
    ("arguments", "frame"),
    [(["-m", "pytest"], _FUNCTION), (["-m", "unittest"], _CLASS), ([], _FUNCTION + "test_it()\n")],
    ids=["pytest", "unittest", "script"],
)
def test_python(tmp_path, arguments, frame):
    assert [*symptoms(tmp_path, [sys.executable, *arguments], "py", frame, PYTHON)] == PYTHON


@has_node
@pytest.mark.parametrize("reporter", ["tap", "spec"])
@pytest.mark.parametrize(("suffix", "frame"), [("js", _REQUIRE), ("mjs", _IMPORT)], ids=["require", "import"])
def test_node(tmp_path, reporter, suffix, frame):
    command = ["node", "--test", f"--test-reporter={reporter}"]
    assert [*symptoms(tmp_path, command, suffix, frame, JAVASCRIPT)] == JAVASCRIPT


# The exit status and the output of each real runner, recorded once for each kind of test.
RECORDED = json.loads(Path(__file__).with_name("runner_outputs.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("runner", RECORDED)
def test_other_runners_for_javascript(runner):
    runs, reviewed = dict(RECORDED[runner]), ["src/cart.js", "src/cart2.ts"]
    (_, skipped), (_, empty) = runs.pop("skip"), runs.pop("empty")
    assert [symptom_of(*run, "test/one-item.test.js", reviewed) for run in runs.values()] == [*runs]
    passing, failing = runs["pass"][1], runs["assertion"][1]
    assert (really_ran(passing, failing), really_ran(skipped, failing)) == (True, False)
    assert not shows_a_fault(empty, reviewed)
