"""Finds the definitions in a source file, and tells its code from its comments and strings."""

from __future__ import annotations

import json
import os
import re
import resource
import signal
import subprocess
import sys
import time
import weakref
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from jkz.core.paths import language_of

if TYPE_CHECKING:
    from ast_grep_py import SgNode
# An editable install does not put the package on the import path.
_ROOT = str(Path(__file__).parents[2])
_EXPRESSIONS = ("function_expression", "generator_function", "arrow_function", "class")
# The field that holds the name which a function expression is bound to.
_BINDINGS = {
    "variable_declarator": "name",
    "assignment_expression": "left",
    "pair": "key",
    "field_definition": "property",
    "public_field_definition": "name",
}
_CONSTRUCTORS = ("__init__", "constructor", "__construct")
# In these nodes, the last identifier is not the name that is defined.
_COMPUTED = ("subscript", "subscript_expression", "index_expression", "parenthesized_expression")
_ARGUMENTS = ("arguments", "argument_list")
# These languages' grammars have no field for a name.
_PLAIN_NAMES = ("simple_identifier", "type_identifier", "variable_declaration", "name")
# The object in `Cart.prototype.total = ...`, or the class in `Cart::total`.
_OWNER = re.compile(r"(\w+)(?:\.prototype)?(?:\.|::?)\w+$")
_NOT_A_BREAK = re.compile(r"[^\n]")
_MAX_NAME_DEPTH = 8
# Finding a node's parent takes time linear in its depth, so deeply nested functions take quadratic time.
_MAX_DEFINITIONS = 3_000
# Finding a position takes time linear in the line's length. Handwritten code stays far below this mean.
_MAX_MEAN_LINE = 200
# This is CPU time, so that a busy machine gives the same result. A large file takes under a second.
_SECONDS_PER_FILE = 5
_MAX_FAILURES = 5


class _Grammar(NamedTuple):
    """A language's node kinds. Languages of one family can use each other's definitions."""

    family: str
    functions: str
    types: str
    # Constants, variables and fields.
    values: str
    # Comments and the text of strings.
    prose: str


_JAVASCRIPT = _Grammar(
    "javascript",
    "function_declaration generator_function_declaration method_definition "
    "function_expression generator_function arrow_function",
    "class_declaration class",
    "variable_declarator field_definition",
    "comment string_fragment regex_pattern",
)
_TYPESCRIPT = _JAVASCRIPT._replace(
    types="class_declaration class abstract_class_declaration interface_declaration "
    "type_alias_declaration enum_declaration",
    values="variable_declarator public_field_definition property_signature method_signature",
)
_C = _Grammar(
    "c",
    "function_definition preproc_function_def",
    "struct_specifier enum_specifier type_definition",
    "preproc_def init_declarator field_declaration",
    "comment string_literal",
)
# An allow-list: ast-grep panics on a language that it does not know.
_GRAMMARS = {
    "c": _C,
    "cpp": _C._replace(types=f"{_C.types} class_specifier"),
    "csharp": _Grammar(
        "csharp",
        "method_declaration constructor_declaration local_function_statement",
        "class_declaration struct_declaration interface_declaration record_declaration enum_declaration",
        "variable_declarator property_declaration",
        "comment string_literal",
    ),
    "go": _Grammar(
        "go",
        "function_declaration method_declaration",
        "type_spec type_alias",
        "const_spec var_spec field_declaration method_elem",
        "comment interpreted_string_literal raw_string_literal",
    ),
    "java": _Grammar(
        "jvm",
        "method_declaration constructor_declaration",
        "class_declaration interface_declaration record_declaration enum_declaration",
        "variable_declarator",
        "line_comment block_comment string_literal",
    ),
    "javascript": _JAVASCRIPT,
    "kotlin": _Grammar(
        "jvm",
        "function_declaration",
        "class_declaration object_declaration",
        "property_declaration",
        "line_comment multiline_comment string_content",
    ),
    "lua": _Grammar("lua", "function_declaration", "", "assignment_statement", "comment string_content"),
    "php": _Grammar(
        "php",
        "function_definition method_declaration",
        "class_declaration interface_declaration trait_declaration enum_declaration",
        "const_element property_element",
        "comment string_content",
    ),
    "python": _Grammar(
        "python", "function_definition", "class_definition", "assignment", "comment string_content"
    ),
    "ruby": _Grammar(
        "ruby", "method singleton_method", "class module", "assignment", "comment string_content"
    ),
    "rust": _Grammar(
        "rust",
        "function_item macro_definition",
        "struct_item enum_item trait_item type_item impl_item",
        "const_item static_item field_declaration enum_variant function_signature_item",
        "line_comment block_comment string_content",
    ),
    "scala": _Grammar(
        "jvm",
        "function_definition",
        "class_definition object_definition trait_definition",
        "val_definition var_definition",
        "comment block_comment string",
    ),
    "swift": _Grammar(
        "swift",
        "function_declaration",
        "class_declaration protocol_declaration",
        "property_declaration",
        "comment multiline_comment line_str_text",
    ),
    "tsx": _TYPESCRIPT,
    "typescript": _TYPESCRIPT,
}

Kind = Literal["function", "type", "value"]


class Definition(NamedTuple):
    # The name that other code uses, so a constructor has its class's name. None if it is anonymous.
    name: str | None
    lines: range
    kind: Kind = "function"
    # The type that it is a member of, or "" for a member of an object without a name.
    owner: str | None = None
    # Whether it is nested in a named function, so that other files cannot use it.
    local: bool = False


class Outline(NamedTuple):
    # An outer definition comes before those inside it.
    definitions: Sequence[Definition] = ()
    # The text, with spaces in place of its comments and strings.
    code: str = ""


def family_of(path: str) -> str | None:
    """Return the file's language family, or None if its language cannot be parsed."""
    grammar = _GRAMMARS.get(language_of(path) or "")
    return grammar.family if grammar else None


def outline_of(path: str, text: str) -> Outline:
    """Parse a file, tolerating syntax errors. Minified code and unknown languages give an empty outline."""
    language = language_of(path) or ""
    if language not in _GRAMMARS or len(text) > _MAX_MEAN_LINE * (text.count("\n") + 1):
        return Outline()
    # Imported late: it loads every grammar, which only the parsing process needs.
    from ast_grep_py import SgRoot

    root, grammar = SgRoot(text, language).root(), _GRAMMARS[language]
    nodes = _find(root, f"{grammar.functions} {grammar.types} {grammar.values}")
    definitions = list(islice(_definitions(nodes, grammar), _MAX_DEFINITIONS))
    return Outline(definitions, _blanked(text, _find(root, grammar.prose)))


def _find(root: SgNode, kinds: str) -> list[SgNode]:
    return [node for node in root.find_all(any=[{"kind": kind} for kind in kinds.split()]) if node.is_named()]


def _blanked(text: str, nodes: list[SgNode]) -> str:
    pieces, position = [], 0
    for span in (node.range() for node in nodes):
        if span.start.index >= position:
            blank = _NOT_A_BREAK.sub(" ", text[span.start.index : span.end.index])
            pieces += [text[position : span.start.index], blank]
            position = span.end.index
    return "".join([*pieces, text[position:]])


def _definitions(nodes: list[SgNode], grammar: _Grammar) -> Iterator[Definition]:
    functions, types = grammar.functions.split(), grammar.types.split()
    # The functions and types around the node, each with the offset of its end.
    around: list[tuple[int, Definition]] = []
    for node in nodes:
        span = node.range()
        while around and around[-1][0] <= span.start.index:
            around.pop()
        kind: Kind = "function" if node.kind() in functions else "type" if node.kind() in types else "value"
        outer = [each for _, each in around]
        if kind == "value" and (any(each.kind == "function" for each in outer) or _is_alias(node)):
            continue
        # In C, `struct cart *c` has the same kind as the definition of that struct.
        if node.kind().endswith("_specifier") and not node.field("body"):
            continue
        parent = node.parent() or node
        name = _name_of(node, parent)
        owner = (outer[-1].name or "") if outer and outer[-1].kind == "type" else _stated_owner(node, parent)
        if owner and name in (*_CONSTRUCTORS, owner):
            name, owner = owner, None
        whole = parent if parent.kind() == "decorated_definition" else node
        local = owner is None and any(each.kind == "function" and each.name for each in outer)
        definition = Definition(name, _lines(whole), kind, owner, local)
        if kind != "value":
            around.append((span.end.index, definition))
        # Rust's `impl` only groups methods. Its type is defined elsewhere.
        yield definition._replace(name=None) if node.kind() == "impl_item" else definition


def _is_alias(node: SgNode) -> bool:
    """Whether a variable only names a function, a class or an import."""
    value = node.field("value")
    return bool(value and (value.kind() in _EXPRESSIONS or value.text().startswith("require(")))


def _name_of(node: SgNode, parent: SgNode) -> str | None:
    if node.kind() in _EXPRESSIONS:
        bound = _name_in(parent.field(_BINDINGS[parent.kind()])) if parent.kind() in _BINDINGS else None
        # `module.exports = function parse` is called as `parse`.
        found = bound if bound and bound.text() != "exports" else node.field("name")
    elif node.kind() == "impl_item":
        found = _name_in(node.field("type"))
    else:
        fields = map(node.field, ("declarator", "name", "left", "property", "pattern"))
        plain = (child for child in node.named_children() if child.kind() in _PLAIN_NAMES)
        found = _name_in(next(chain(filter(None, fields), plain), None))
    return (found.text().lstrip("#@") or None) if found else None


def _stated_owner(node: SgNode, parent: SgNode) -> str | None:
    """Return the owner of a method that is written outside its type."""
    if receiver := node.field("receiver"):
        return "".join(re.findall(r"\w+", receiver.text().partition("[")[0])[-1:])
    if parent.kind() in ("pair", "object"):
        return ""
    target = parent.field("left") if node.kind() in _EXPRESSIONS else node.field("declarator")
    found = _OWNER.search(target.text()[:_MAX_MEAN_LINE].partition("(")[0]) if target else None
    return found[1] if found and found[1] not in ("exports", "module") else None


def _name_in(node: SgNode | None) -> SgNode | None:
    """Return the node for `name` in `a.b.name`, `A::name<T>` or `*name(int)`."""
    for _ in range(_MAX_NAME_DEPTH):
        if node is None or node.kind() in _COMPUTED or node.kind().startswith("call"):
            return None
        if node.is_named_leaf():
            return node
        parts = [child for child in node.named_children() if not child.kind().endswith(_ARGUMENTS)]
        node = node.field("declarator") or node.field("name") or (parts[-1] if parts else None)
    return None


def _lines(node: SgNode) -> range:
    span = node.range()
    ends_with_newline = span.end.column == 0 and span.end.line > span.start.line
    return range(span.start.line + 1, span.end.line + (1 if ends_with_newline else 2))


class _Spares:
    """Keeps healthy children for the next review, since starting one takes far longer than parsing."""

    def __init__(self) -> None:
        # Only a process that reviews many changes raises this.
        self.limit = 0
        self._children: deque[subprocess.Popen[bytes]] = deque()
        self._given_at = 0.0

    def take(self) -> subprocess.Popen[bytes] | None:
        with suppress(IndexError):
            while (child := self._children.pop()).poll() is not None:
                _stop(child)
            return child
        return None

    def give(self, child: subprocess.Popen[bytes]) -> None:
        if len(self._children) < self.limit:
            self._children.append(child)
            self._given_at = time.monotonic()
        else:
            _stop(child)

    def stop_if_idle(self, seconds: float) -> None:
        while time.monotonic() - self._given_at >= seconds and (child := self.take()):
            _stop(child)


SPARE_PARSERS = _Spares()


class Parser:
    """Parses in a child process, since odd input can make a grammar abort or hang in native code.

    The child starts on first use, and ends with this object or this process.
    """

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._failures = 0

    def outline(self, path: str, text: str) -> Outline:
        """Return the outline. It is empty if the file kills the child, or if several files already have."""
        if self._failures < _MAX_FAILURES:
            with suppress(OSError, ValueError):
                return self._ask(path, text)
            self._failures += 1
            if self._child:
                self._stop()
                self._child = None
        return Outline()

    def stop_child(self) -> None:
        """Stop the child process, or leave it as a spare. The next file gets another."""
        if self._child:
            self._stop.detach()
            SPARE_PARSERS.give(self._child)
            self._child = None

    def _ask(self, path: str, text: str) -> Outline:
        if self._child is None:
            self._child = SPARE_PARSERS.take() or subprocess.Popen(
                # Without -P, a module in the checkout under review could be imported. -S starts faster.
                [sys.executable, "-P", "-S", "-m", __name__],
                env={"PYTHONPATH": os.pathsep.join(filter(None, [*sys.path, _ROOT]))} | loader_variables(),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
            self._stop = weakref.finalize(self, _stop, self._child)
        assert self._child.stdin and self._child.stdout
        self._child.stdin.write(json.dumps([path, text, _SECONDS_PER_FILE]).encode() + b"\n")
        self._child.stdin.flush()
        definitions, code = json.loads(self._child.stdout.readline())
        return Outline([Definition(name, range(*lines), *rest) for name, lines, *rest in definitions], code)


def loader_variables() -> dict[str, str]:
    """Return the variables that some Python builds need to start. The child gets no credentials."""
    return {name: os.environ[name] for name in ("LD_LIBRARY_PATH", "PYTHONHOME") if name in os.environ}


def _stop(child: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), child:
        child.kill()


def _serve() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    for request in sys.stdin.buffer:
        path, text, seconds = json.loads(request)
        # The timer's signal has no handler, so it kills the process even inside native code.
        signal.setitimer(signal.ITIMER_PROF, seconds)
        outline = outline_of(path, text)
        print(json.dumps(outline, default=lambda lines: (lines.start, lines.stop)), flush=True)


if __name__ == "__main__":
    _serve()
