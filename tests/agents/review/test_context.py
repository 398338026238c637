import psutil
import pytest

from jkz.domain.review.context import IN_DIFF, MAX_USES, CodeContext
from jkz.git import symbols
from jkz.git.checkout import Checkout
from jkz.git.masked import MaskedCheckout
from jkz.git.syntax import Parser, outline_of
from tests.support.keys import aws_key
from tests.support.repo import Repo

STEPS = "".join(f"    step({number})\n" for number in range(60))
TOTAL = f"def total(items):\n{STEPS}    return 1\n"
EDITED = TOTAL.replace("step(30)", "leap(30)")
CALLER = "import cart\ndef pay():\n    # total() is mentioned\n    a()\n    b()\n    cart.total([])\n"


@pytest.fixture(scope="module")
def _spare_parser():
    """Keep none, since a test here checks that the parser's process ends."""


@pytest.fixture
def changed(tmp_path, monkeypatch):
    # Starting a parsing process costs more than the rest of a test.
    monkeypatch.setattr(Parser, "outline", lambda _, *file: outline_of(*file))

    def make(before, after):
        repo = Repo(tmp_path / "repo")
        return MaskedCheckout(Checkout(repo.path / ".git", repo.commit(before), repo.commit(after)))

    return make


def context(checkout, room=10_000):
    return CodeContext(checkout).for_batch(checkout.changes, room)


def test_it_shows_the_rest_of_a_changed_function_and_then_its_callers(changed):
    other = "\n\ndef other():\n    pass\n"
    before = {"cart.py": TOTAL + other, "pay.py": CALLER, "pay.js": "total()\n", "vendor/a.py": CALLER}

    text = context(changed(before, {"cart.py": EDITED + other}))

    lines = [f"{number}: {line}" for number, line in enumerate(EDITED.splitlines(), 1)]
    assert text.split("\n") == [
        *("--- cart.py", *lines[:28], IN_DIFF.strip(), *lines[35:]),
        *("--- pay.py", "2: def pay():", "...", "5:     b()", "6:     cart.total([])"),
    ]


# `get` comes to call the helper. Each line says whether it belongs in the context.
PROJECTS = {
    "python": {
        "p/cart.py": "from .tax import rate\nclass Cart:\n  def get(self):\n    return EDIT + rows.get(1)\n",
        "p/tax.py": "def rate(): return SHOWN\n",
        "p/__init__.py": "from .cart import Cart\n",
        "q/tax.py": "def rate(): return HIDDEN\nclass Rows:\n  def get(self): return HIDDEN\n",
        "pay.py": "from p import Cart\ndef a(c: Cart): c.get(SHOWN)\n\ndef b(rows): rows.get(HIDDEN)\n",
        "far.py": "def a(cart): cart.get(HIDDEN)\n",
        "tests/test_cart.py": "from p import Cart\nCart.get(HIDDEN)\n",
    },
    "javascript": {
        "lib/cart.js": "const { rate } = require('./tax')\nexports.get = function () {\n  return EDIT\n}\n",
        "lib/tax.js": "function rate () { return SHOWN }\nmodule.exports = { rate }\n",
        "tax.js": "function rate () { return HIDDEN }\n",
        "pay.js": "const cart = require('./lib/cart')\ncart.get(SHOWN)\n\nrows.get(HIDDEN)\n",
        "far.js": "const cart = require('cart')\ncart.get(HIDDEN)\n",
    },
    "typescript": {
        "src/shop/cart.ts": "import { rate } from '../tax.js'\nexport function get() {\n  return EDIT\n}\n",
        "src/shop/index.ts": "export * from './cart'\n",
        "src/tax.ts": "export const rate = (): number => SHOWN\n",
        "src/shop/tax.ts": "export const rate = (): number => HIDDEN\n",
        "src/pay.tsx": "import {\n  get,\n} from '@/shop'\n\nget(SHOWN)\n",
        "src/far.ts": "import { get } from 'lodash'\nget(HIDDEN)\n",
    },
    "go": {
        "cart/cart.go": "package cart\nfunc Get() int {\n\treturn EDIT\n}\n",
        "cart/tax.go": "package cart\nfunc rate() int { return SHOWN }\n",
        "tax/tax.go": "package tax\nfunc rate() int { return HIDDEN }\n",
        "pay.go": 'package a\nimport "x.org/a/cart"\nvar a = cart.Get(SHOWN)\nvar b = http.Get(HIDDEN)\n',
        "far/far.go": "package far\nvar a = Get(HIDDEN)\n",
    },
    "rust": {
        "src/cart.rs": "use crate::tax::rate;\nimpl Cart { pub fn new() -> u8 {\n  EDIT\n} }\n",
        "src/tax.rs": "pub fn rate() -> u8 { SHOWN }\n",
        "src/far.rs": "fn rate() -> u8 { Vec::new(HIDDEN) }\n",
        "src/pay.rs": "use crate::cart::Cart;\nfn a() { assert!(Cart::new(SHOWN)); }\n"
        "fn b() { Vec::new(HIDDEN); }\nmod tests {\n  fn c() { Cart::new(HIDDEN); }\n}\n",
    },
    "ruby": {
        "lib/cart.rb": "require_relative 'tax'\nclass Cart\n  def total\n    Tax.EDIT\n  end\nend\n",
        "lib/tax.rb": "module Tax\n  def self.rate; SHOWN; end\nend\n",
        "app/pay.rb": "Cart.new.total(SHOWN)\n",
        "app/far.rb": "order.total(HIDDEN)\n",
    },
    "java": {
        "a/Cart.java": "class Cart extends Tax {\n  int get() {\n    return EDIT;\n  }\n}\n",
        "a/Tax.java": "class Tax {\n  int rate() { return SHOWN; }\n}\n",
        "b/Far.java": "class Far {\n  int rate() { return rows.get(HIDDEN); }\n}\n",
        "c/Pay.java": "import a.Cart;\nclass Pay {\n  void a(Cart c) { c.get(SHOWN); }\n}\n",
    },
}


@pytest.mark.parametrize("language", PROJECTS)
def test_imports_tell_callees_and_callers_from_their_namesakes(changed, language):
    files = PROJECTS[language]
    path, source = next(iter(files.items()))

    text = context(changed(files, {path: source.replace("EDIT", "rate()")}))

    assert (text.count("SHOWN"), text.count("HIDDEN")) == (2, 0), text


def test_the_other_users_of_a_changed_field_or_constant_are_shown(changed):
    far = "\n" * 9
    cart = (
        f"LIMIT = 1\n{far}class Cart:\n  def clear(self):\n    self.rows = []\n    return None\n{far}"
        f"  def count(self):\n    return len(self.rows)\n  def close(self):\n    self.state = 0\n"
        f"  def show(self):\n    print(self.state)\n"
    )
    before = {"cart.py": cart, "pay.py": "from cart import LIMIT\nif n > LIMIT: pass\n", "far.py": "a.rows\n"}
    edited = cart.replace("= 1", "= 2").replace("[]", "None").replace("return None", "return self.state")

    text = context(changed(before, {"cart.py": edited}))

    assert [part in text for part in ("len(self.rows)", "self.state = 0", "n > LIMIT")] == [True] * 3
    assert [part in text for part in ("print(", "far.py", "import")] == [False] * 3


def test_a_small_change_gets_little_context_and_its_helper_comes_first(changed):
    helpers = "".join(f"def step{n}():\n" + "    work_on(it)\n" * 30 for n in range(20))
    cart = helpers + "def total():\n" + "".join(f"    step{n}()\n" for n in range(19))

    text = context(changed({"cart.py": cart}, {"cart.py": cart + "    step19()\n"}), 100_000)

    assert ("def step19" in text, "def step18" in text, "def step0" in text) == (True, True, False)
    assert len(text) < 3_000


def test_what_the_patch_shows_whole_is_not_repeated(changed):
    short = "def total():\n    return 1\ntotal()\n"

    assert context(changed({"cart.py": short}, {"cart.py": short.replace("1", "2")})) == ""


@pytest.mark.parametrize("after", [None, "", TOTAL.replace("total", "amount")])
def test_callers_of_a_removed_or_renamed_function_are_shown(changed, after):
    assert "6:     cart.total([])" in context(
        changed({"cart.py": TOTAL, "pay.py": CALLER}, {"cart.py": after})
    )


def test_a_new_function_has_no_callers_elsewhere(changed):
    assert context(changed({"pay.py": CALLER}, {"cart.py": TOTAL})) == ""


def test_an_inner_function_has_callers_only_in_its_file(changed):
    outer = f"def outer():\n    def total():\n        return 'old'\n{STEPS}    total()\n"

    text = context(changed({"cart.py": outer, "pay.py": CALLER}, {"cart.py": outer.replace("old", "new")}))

    assert ("64:     total()" in text, "pay.py" in text) == (True, False)


def test_a_removal_shows_its_own_function_and_no_neighbour(changed):
    gone, kept = "def gone():\n    pass\n", TOTAL.replace("total", "kept")
    after = TOTAL.replace("    return 1\n", "")

    text = context(changed({"a.py": TOTAL, "b.py": gone + kept}, {"a.py": after, "b.py": kept}))

    assert ("1: def total" in text, "kept" in text) == (True, False)


def test_a_callback_stands_in_where_no_function_has_a_name(changed):
    route = f"app.get('/', () => {{\n{STEPS}}})\n"

    assert "1: app.get(" in context(changed({"a.js": route}, {"a.js": route.replace("(30)", "(-1)")}))


def test_the_context_keeps_to_its_size_limit_and_prefers_the_nearest_code(changed):
    callers = {f"pay{number}.py": CALLER for number in range(20)}
    checkout = changed({"cart.py": TOTAL, "a_test.py": CALLER} | callers, {"cart.py": EDITED})
    code = CodeContext(checkout)

    for room in range(0, 2_000, 199):
        assert len(code.for_batch(checkout.changes, room)) <= room
    tight, roomy = code.for_batch(checkout.changes, 500), code.for_batch(checkout.changes, 10_000)
    assert [part in tight for part in ("def total", "step(26)", "step(1)", "cart.total")] == [1, 1, 0, 1]
    assert (roomy.count("cart.total"), "a_test.py" in roomy) == (MAX_USES, False)
    assert roomy == context(checkout)


def test_no_parser_is_left_running_while_the_model_is_asked(changed, monkeypatch):
    checkout = changed({"cart.py": TOTAL}, {"cart.py": EDITED})
    monkeypatch.undo()
    others, code = set(psutil.Process().children()), CodeContext(checkout)

    assert "def total" in code.for_batch(checkout.changes, 10_000)
    assert not [p for p in set(psutil.Process().children()) - others if "jkz.git.syntax" in p.cmdline()]


def test_secrets_are_masked_also_where_only_the_change_gives_them_away(changed):
    value = "q8Zr2Lx9Vb4Nw7Ty"
    before = {
        "cart.py": TOTAL.replace("step(1)", f'step("{aws_key()}")'),
        "pay.py": f'cart.total("{value}")\nimport cart',
    }
    after = {"cart.py": before["cart.py"].replace("step(30)", f'password = "{value}"')}

    text = context(changed(before, after))

    assert ("3:     step(" in text, "1: cart.total(" in text) == (True, True)
    assert (aws_key() in text, value in text) == (False, False)


def test_broken_odd_and_huge_files_do_no_harm(changed):
    before = {
        "cart.py": TOTAL.replace("\n", "\r\n"),
        "odd\n.py": b"# caf\xe9 \x0c\xe2\x80\xa8\r\ntotal()\r\nfrom cart import *\r\ndef ((:\r\n",
        "binary.py": b"\0\ntotal()\n",
        "huge.py": "total()\n" * symbols.MAX_FILE_BYTES,
    }

    text = context(changed(before, {"cart.py": EDITED.replace("\n", "\r\n") + "def ((:"}))

    assert ("1: def total(items):\n" in text, "\n2: total()\n" in text) == (True, True)
    assert [line for line in text.split("\n") if "---" in line] == ["--- cart.py", "--- 'odd\\n.py'"]


def test_a_large_repository_is_searched_once_a_batch_and_nearest_the_change(changed, monkeypatch):
    monkeypatch.setattr(symbols, "MAX_SEARCHED_FILES", 2)
    checkout = changed({"a/far.py": CALLER, "z/cart.py": TOTAL, "z/near.py": CALLER}, {"z/cart.py": EDITED})
    code = CodeContext(checkout)

    text = code.for_batch(checkout.changes, 10_000)
    monkeypatch.delattr(Checkout, "read_many")

    assert ("near.py" in text, "far.py" in text) == (True, False)
    assert code.for_batch(checkout.changes, 10_000) == text


def test_a_function_that_is_too_long_shows_where_its_edit_is_used(changed):
    long = f"def total():\n    rate = 1\n{STEPS * 9}    return rate\n"

    text = context(changed({"cart.py": long}, {"cart.py": long.replace("= 1", "= 2")}))

    assert text.endswith("31:     step(28)\n...\n543:     return rate")
