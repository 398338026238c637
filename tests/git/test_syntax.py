import subprocess
import sys

import psutil
import pytest

from jkz.git.syntax import SPARE_PARSERS, Parser, outline_of
from tests.support.processes import alive, environment, eventually

# Each defines `total` on lines 2 to 4.
SAMPLES = {
    "a.c": "\nstatic int *total(int a) {\n  cart->price(a);\n}",
    "a.cpp": "\nint& Cart::total(int a) {\n  item.price<int>(a);\n}",
    "a.cs": "class Cart {\n void Total() {\n  item.Price<int>();\n }\n}",
    "a.go": "package a\nfunc (c *Cart) Total() {\n  item.Price()\n}",
    "a.java": "class Cart {\n void total() {\n  item.price();\n }\n}",
    "b.java": "class Total {\n Total() {\n  new shop.Price<T>();\n }\n}",
    "a.js": "\nexports.total = function () {\n  item?.price()\n}",
    "b.js": "\nmodule.exports = function total() {\n  new Price()\n}",
    "c.js": "class Total {\n constructor() {\n  price()\n }\n}",
    "a.jsx": "\nconst Total = () => (\n  <Price />\n)",
    "a.kt": "\nfun Cart.total(a: Int) {\n  item.price(a)\n}\n",
    "a.lua": "\nfunction cart.total()\n  item:price()\nend",
    "a.php": "<?php\nfunction total() {\n  $item->price();\n}",
    "a.py": "\ndef total():\n    a = shop.item.price()\n    return a\n",
    "b.py": "class Total:\n    def __init__(self):\n        price()\n        pass\n",
    "c.py": "\n@cache\n@price\ndef total(): pass\n",
    "a.rb": "\ndef self.total\n  item.price 1\nend",
    "a.rs": "impl Cart {\n fn total() {\n  Item::price::<u8>();\n }\n}",
    "a.scala": "object Cart {\n def total(a: Int) = {\n  item.price(a)\n }\n}",
    "a.swift": "\nfunc total(a: Int) {\n  item.price(a)\n}\n",
    "a.ts": "class Cart {\n total = (a: number): void => {\n  this.price<T>(a)\n }\n}",
    "a.tsx": "\nfunction Total(): Node {\n  return <shop.Price>a</shop.Price>\n}",
}


@pytest.mark.parametrize("path", SAMPLES)
def test_functions_are_found_by_name(path):
    functions = [each for each in outline_of(path, SAMPLES[path]).definitions if each.kind == "function"]

    assert [(each.name.lower(), each.lines) for each in functions] == [("total", range(2, 5))]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", "MAX = 1\nclass Cart:\n  def total(self):\n    inner = 1\n"),
        ("a.js", "const MAX = 1, b = require('b')\nclass Cart {}\nCart.prototype.total = () => { let a }"),
        ("a.ts", "export const MAX = 1\ninterface Cart {\n  total(): number\n}"),
        ("a.go", "package a\nconst MAX = 1\ntype Cart struct{}\nfunc (c *Cart[T]) total() { var a int }"),
        ("a.rs", "const MAX: u8 = 1;\nstruct Cart;\nimpl<T> Sum for Cart<T> { fn total() {} }"),
        ("a.cpp", "#define MAX 1\nclass Cart {};\nint Cart::total(struct item *a) {}"),
        ("a.kt", "val MAX = 1\nclass Cart {\n  fun total() {}\n}\n"),
        ("a.php", "<?php const MAX = 1; class Cart { function total() {} }"),
        ("a.rb", "MAX = 1\nclass Cart\n  def total\n    @a = 1\n  end\nend"),
        ("a.swift", "let MAX = 1\nstruct Cart {\n  func total() {}\n}"),
    ],
)
def test_constants_types_and_members_are_found(path, text):
    found = [(each.name, each.owner) for each in outline_of(path, text).definitions if each.name]

    assert found == [("MAX", None), ("Cart", None), ("total", "Cart")]


def test_comments_and_strings_are_blanked_in_place():
    assert outline_of("a.py", '# é😀\nf"é{a}"; b("""c\nd""")\n').code == '    \nf" {a}"; b(""" \n """)\n'


@pytest.mark.parametrize(("path", "text"), [("a.pl", "sub a { b() }"), ("a.js", "function a(){b()};" * 99)])
def test_unknown_languages_and_minified_code_are_not_parsed(path, text):
    assert outline_of(path, text).definitions == ()


def test_the_parser_is_not_loaded_until_it_is_used(tmp_path):
    probe = "import sys, app.cli, jkz.domain.review.context; sys.exit('ast_grep_py' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", probe], env=environment(tmp_path)).returncode == 0


def test_a_file_that_aborts_the_grammar_costs_only_its_own_outline():
    deep = "".join(f"{' ' * depth}if a:\n" for depth in range(700)) + " " * 700 + "f'{a}'" + "\n" * 2_000
    others, parser = set(psutil.Process().children()), Parser()

    assert parser.outline("a.py", f"def a(): pass\n{deep}").definitions == ()
    assert parser.outline("a.py", SAMPLES["a.py"]) == outline_of("a.py", SAMPLES["a.py"])

    [child] = set(psutil.Process().children()) - others
    del parser
    assert not alive([child])


def test_a_spare_child_serves_the_next_parser_unless_it_has_died(monkeypatch):
    def parse():
        parser = Parser()
        assert parser.outline("a.py", SAMPLES["a.py"]) == outline_of("a.py", SAMPLES["a.py"])
        parser.stop_child()
        return list(set(psutil.Process().children()) - others)

    monkeypatch.setattr(SPARE_PARSERS, "limit", 1)
    others = set(psutil.Process().children())
    [child] = parse()
    assert parse() == [child]

    child.kill()
    eventually(lambda: not alive([child]))
    [replacement] = parse()
    SPARE_PARSERS.stop_if_idle(3600)
    assert alive([replacement])
    SPARE_PARSERS.stop_if_idle(0)
    assert not alive([replacement])


def test_a_file_that_stalls_the_grammar_is_given_up(monkeypatch):
    parser, start = Parser(), "class A { void F() {} }\n"
    assert parser.outline("a.cs", start).definitions
    monkeypatch.setattr("jkz.git.syntax._SECONDS_PER_FILE", 0.2)
    assert parser.outline("a.cs", start + ("a<" * 50 + "\n") * 30_000).definitions == ()
