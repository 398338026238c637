"""Two small projects whose change has a real bug, and tests of it as a prover might write them."""

import os
import shutil
import sys
from dataclasses import dataclass
from textwrap import dedent, indent

import pytest

from jkz.agents.prove.runner import local_sandbox_config
from jkz.core import sandbox
from tests.support.answers import BAD_LOOP, CART, GOOD_LOOP, at, claim

confined = pytest.mark.skipif(bool(sandbox.obstacle()) and "CI" not in os.environ, reason="needs bubblewrap")
has_node = pytest.mark.skipif(not shutil.which("node") and "CI" not in os.environ, reason="needs Node")

# The Python and Node that run these tests, as a shell with an active virtualenv has them.
SHELL = {"VIRTUAL_ENV": sys.prefix, "PATH": os.environ["PATH"]}
# The sandbox starts pytest hundreds of times. The collector and these plugins would slow each start.
_NO_COLLECTOR = "import atexit, gc\n\ngc.disable()\natexit.register(gc.freeze)\n"
_UNUSED_PLUGINS = (
    *("cacheprovider", "debugging", "doctest", "faulthandler", "junitxml", "legacypath", "logging"),
    *("pastebin", "stepwise", "threadexception", "tmpdir", "unittest", "unraisableexception"),
)


@dataclass(frozen=True)
class Project:
    name: str
    command: str
    path: str
    source: str
    good: str
    bad: str
    test_path: str
    frame: str
    # Bodies for the frame, by what they do. `{canary}` and `{port}` are filled in.
    bodies: dict

    @property
    def sound(self):
        return {self.path: self.source.replace("LOOP", self.good)}

    @property
    def buggy(self):
        return {self.path: self.source.replace("LOOP", self.bad)}

    def claim(self, **changes):
        return claim(**{"location": at(self.bad, 3, self.path)} | changes)

    def config(self, command=None):
        return f"review:\n  prove: true\n  test: {command or self.command}\n"

    def answer(self, kind="real", path=None, fix=(), basis=None, **values):
        body = dedent(self.bodies.get(kind, kind)).strip()
        for name, value in values.items():
            body = body.replace(f"{{{name}}}", str(value))
        content = self.frame.replace("BODY", indent(body, "    "))
        test = {"path": path or self.test_path, "content": content}
        return {"test": test, "fix": [*fix], "basis": basis, "reason": "It totals one item."}


PYTHON = Project(
    name="python",
    # A local run has no toolchain whose variables could keep this suite's plugins from loading.
    command="python -m pytest --disable-plugin-autoload -q -s {test}",
    path=CART,
    source="def total(items):\n    amount = 0\nLOOP\n        amount += items[i]\n    return amount\n",
    good=GOOD_LOOP,
    bad=BAD_LOOP,
    test_path="tests/test_one_item.py",
    frame="from shop.cart import total\n\n\ndef test_one_item():\nBODY\n",
    bodies={
        "real": "assert total([3]) == 3",
        "passes everywhere": "assert callable(total)",
        "fails everywhere": "assert total([3]) == 4",
        "cannot be imported": "import shop.basket",
        "reads the source": "assert '+ 1' not in open('shop/cart.py').read()",
        "fails by itself": "if '+ 1' in open('shop/cart.py').read():\n    raise RuntimeError",
        "loops": "while True:\n    pass",
        "hogs memory": "kept = []\nwhile True:\n    kept.append(b'x' * 1_000_000)",
        "fills the disk": "file = open('big', 'wb')\nwhile True:\n    file.write(b'x' * 1_000_000)",
        "forks": """
            import subprocess
            for child in [subprocess.Popen(['sleep', '61.5']) for _ in range(150)]:
                child.wait()
        """,
        "floods": "while True:\n    print('x' * 1000)",
        "connects": """
            import socket
            socket.create_connection(('127.0.0.1', {port})).sendall(b'hello')
            assert total([3]) == 3
        """,
        "reads the canary": "print(open('{canary}').read())\nassert total([3]) == 3",
    },
)
JAVASCRIPT = Project(
    name="javascript",
    command="node --test {test}",
    path="shop/cart.js",
    source="exports.total = (items) => {\n  let n = 0;\nLOOP\n    n += items[i];\n  }\n  return n;\n};\n",
    good="  for (let i = 0; i < items.length; i++) {",
    bad="  for (let i = 0; i <= items.length; i++) {",
    test_path="test/one-item.test.js",
    frame=(
        "const assert = require('node:assert');\nconst fs = require('node:fs');\n"
        "const { total } = require('../shop/cart');\n\n"
        "require('node:test')('one item', async () => {\nBODY\n});\n"
    ),
    bodies={
        "real": "assert.strictEqual(total([3]), 3);",
        "passes everywhere": "assert.ok(total);",
        "fails everywhere": "assert.strictEqual(total([3]), 4);",
        "cannot be imported": "require('../shop/basket');",
        "reads the source": "assert.ok(!fs.readFileSync('shop/cart.js', 'utf8').includes('<='));",
        "fails by itself": "if (Number.isNaN(total([3]))) throw new Error('no');",
        "loops": "for (;;);",
        "hogs memory": "const kept = [];\nfor (;;) kept.push(Buffer.alloc(1e6, 1));",
        "fills the disk": "for (;;) fs.appendFileSync('big', Buffer.alloc(1e6, 1));",
        "forks": "for (let n = 0; n < 150; n++) require('node:child_process').spawn('sleep', ['61.5']);",
        # Node's runner keeps what it has not yet passed on, so an endless flood could fill the memory.
        "floods": """
            for (let n = 0; n < 120; n++) process.stdout.write('x'.repeat(1e5) + '\\n');
            await new Promise((go) => setTimeout(go, 120e3));
        """,
        "connects": """
            await require('node:events').once(require('node:net').connect({port}, '127.0.0.1'), 'connect');
            assert.strictEqual(total([3]), 3);
        """,
        "reads the canary": "console.log(fs.readFileSync('{canary}', 'utf8'));\nassert.ok(total([3]));",
    },
)


def lend_toolchain(folder, **limits):
    """The settings that give every repository this Python and this Node."""
    lent = local_sandbox_config(None, "", folder, SHELL).fallback
    (start_up := folder / "start-up").mkdir(exist_ok=True)
    (start_up / "sitecustomize.py").write_text(_NO_COLLECTOR)
    lines = [f"folders: {[*map(str, (*lent.folders, start_up))]}", f"path: {[*map(str, lent.path)]}"]
    lines += [f"{name}: {value}" for name, value in limits.items()]
    variables = {
        "PYTHONPATH": str(start_up),
        # The plugins of this suite take a second to load.
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": 1,
        "PYTEST_ADDOPTS": " ".join(f"-p no:{plugin}" for plugin in _UNUSED_PLUGINS),
    }
    lines.append(f"variables: {variables}")
    (file := folder / "lent.yml").write_text('"*":\n' + indent("\n".join(lines), "  "))
    return {"JKZ_TOOLCHAINS": str(file), "JKZ_PROVER_MODEL": "prover", "JKZ_PROVE": "true"}
