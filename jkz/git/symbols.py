"""Finds where a name is defined and where it is used, by syntax and imports but without types."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from jkz.core.caching import cached_property
from jkz.core.paths import is_generated, is_script, is_test_or_example
from jkz.git.checkout import Side
from jkz.git.command import GitError
from jkz.git.imports import ImportGraph
from jkz.git.masked import MaskedCheckout
from jkz.git.objects import Entry
from jkz.git.syntax import Definition, Parser, family_of
from jkz.git.views import is_binary

MAX_FILE_BYTES = 300_000
# Limits on the search, per language family. Files nearest to the change come first.
MAX_SEARCHED_BYTES = 32_000_000
MAX_SEARCHED_FILES = 10_000
_PARSED_BYTES = 4_000_000
_MAX_FILES_TRIED = 12
_MAX_REFERENCES = 500
_MAX_LINE = 1_000
_SELVES = ("self", "this", "cls", "Self", "super", "static", "parent")
# In these families, a name from another file has to be imported, and a member needs its object.
_EXPLICIT = ("python", "javascript", "rust", "go")
# A word, with the sign before it that makes it a member. Two dots are a range or a spread.
_TOKEN = re.compile(r"(?P<member>(?<!\.)\.#?|::|->|@(?=[a-z_]))?(?<!\w)(?P<name>[^\W\d]\w*)")
_OBJECT = re.compile(r"(\w*)(?:(?<=super)\(\))?[?!]?$")
_WRITE = re.compile(
    r"(?:\[[^\]]*\])? *(?::[^=(){}]+)?(?:(?:[-+*/|&^%?:]{1,2}|<<|>>)?=(?![=>])|\+\+|--)"
    r"|\.(?:append|push|add|set|insert|extend|update|pop|remove|delete|clear|shift|unshift|splice)\("
)
_DEFINING = r"\b(?:def|class|function|func|fn|fun|type|struct|enum|trait|interface|const) (?:\([^()]*\) )?"
_COMPOUND = re.compile(r"[a-z\d](?:_[a-z]|[A-Z])|[A-Z]_[A-Z]")
# The standard libraries have members of these names, so the name alone says nothing about the object.
_COMMON = re.compile(
    r"(?i:get|set|add|new|put|pop|push|has|len|length|size|count|map|filter|find|for_?each|keys|values?|items"
    r"|entries|append|extend|insert|update|remove|delete|clear|copy|clone|join|split|slice|replace|match|test"
    r"|search|index(?:_?of)?|includes|contains|format|fmt|parse|read|write|open|close|next|iter|sort|run|call"
    r"|apply|bind|then|start|end|group|name|type|string|error|default|from|into|eq|cmp|hash|equals|prototype"
    r"|(?:to|as|is)_?(?:str|string|ref|empty)|(?:starts|ends)_?with|strip|trim|exec|unwrap|exports|__\w+__)"
)


class Reference(NamedTuple):
    name: str
    line: int
    # The word before the dot, "" if that is an expression, or None if there is no dot.
    on: str | None
    is_call: bool
    is_write: bool


@dataclass(frozen=True, eq=False)
class Source:
    """A masked file and its outline."""

    path: str
    lines: list[str]
    # The same lines without comments and strings. Empty if the file could not be parsed.
    code: list[str]
    definitions: Sequence[Definition]
    _variables: dict[str, set[str] | None] = field(default_factory=dict, init=False)

    def named(self, name: str) -> list[Definition]:
        return self._by_name.get(name, [])

    def around(self, line: int) -> Definition | None:
        """Return the innermost named definition or, failing that, the innermost callback."""
        return self._by_line.get(line)

    def first_line(self, definition: Definition) -> int:
        """Return the line that gives a definition its name, which decorators may precede."""
        start = definition.lines.start
        named = (line for line in definition.lines if (definition.name or "") in self.code_at(line))
        return next(named, start) if self.code_at(start).lstrip().startswith("@") else start

    def is_secondary_at(self, line: int) -> bool:
        return is_secondary(self.path) or line >= self._tests_start

    @cached_property
    def _tests_start(self) -> int:
        """Rust keeps a module's tests at the end of its file."""
        return next((n for n, code in enumerate(self.code, 1) if code.startswith("mod tests {")), sys.maxsize)

    def code_at(self, line: int) -> str:
        return self.code[line - 1][:_MAX_LINE] if 1 <= line <= len(self.code) else ""

    def references(self, lines: Iterable[int], name: str | None = None) -> Iterator[Reference]:
        for line in lines:
            code = self.code_at(line)
            for token in _TOKEN.finditer(code):
                if name not in (None, token["name"]):
                    continue
                on = None
                if token["member"] == "@":
                    on = "self" if family_of(self.path) == "ruby" else None
                elif token["member"] and (before := _OBJECT.search(code[: token.start()][-80:])):
                    on = before[1]
                is_call = code.startswith(("(", "!(", "?.("), token.end())
                yield Reference(token["name"], line, on, is_call, bool(_WRITE.match(code, token.end())))

    def references_to(self, name: str) -> Iterator[Reference]:
        word = _word(name)
        lines = (number for number, code in enumerate(self.code, 1) if name in code and word.search(code))
        return islice(self.references(lines, name), _MAX_REFERENCES)

    def variables_of(self, type_: str) -> set[str] | None:
        """Return the names that have this type, as in `c = Cart(`, `c *Cart` or `Cart c`.

        It is None if the code never mentions the type.
        """
        if type_ not in self._variables:
            name = re.escape(type_)
            before = rf"\b(\w+)[ :=&*?]{{1,8}}(?:new |mut |\w+\.)?{name}\b"
            lines = [self.code_at(line) for line in dict.fromkeys(r.line for r in self.references_to(type_))]
            text = "\n".join(lines)
            found = {*re.findall(before, text), *re.findall(rf"\b{name}[ &*$]+(\w+)", text)}
            self._variables[type_] = found if lines else None
        return self._variables[type_]

    @cached_property
    def _by_name(self) -> dict[str | None, list[Definition]]:
        found: dict[str | None, list[Definition]] = {}
        for definition in self.definitions:
            found.setdefault(definition.name, []).append(definition)
        return found

    @cached_property
    def _by_line(self) -> dict[int, Definition]:
        callbacks = (each for each in self.definitions if not each.name and len(each.lines) > 1)
        found: dict[int, Definition] = {}
        for definition in (*callbacks, *(each for each in self.definitions if each.name)):
            found.update(dict.fromkeys(definition.lines, definition))
        return found


class Symbol(NamedTuple):
    source: Source
    definition: Definition


class Use(NamedTuple):
    source: Source
    reference: Reference


class _Family(NamedTuple):
    # Unmasked, since masking is slow. They are used only to choose which files to parse.
    texts: dict[str, str]
    imports: ImportGraph


class _Budget:
    def __init__(self, size: int) -> None:
        self._left = size

    def spend(self, entry: Entry) -> bool:
        if fits := entry.size <= self._left:
            self._left -= entry.size
        return fits


class Symbols:
    """Answers questions about the head commit, within a limit on the bytes that it parses.

    It holds the repository's source in memory, so drop it before a long wait.
    """

    def __init__(self, checkout: MaskedCheckout, parser: Parser) -> None:
        self._checkout = checkout
        self._parser = parser
        self._budget = _Budget(_PARSED_BYTES)
        self._parsed: dict[Entry, Source] = {}
        self._families: dict[str | None, _Family] = {}

    def read(self, files: Sequence[tuple[str, Side]]) -> dict[tuple[str, Side], Source]:
        """Parse those of the files that are source code. They may use half of the limit."""
        raw, budget = self._checkout.unmasked, _Budget(_PARSED_BYTES // 2)
        entries = {file: raw.entries(file[1]).get(file[0]) for file in files}
        chosen = {file: e for file, e in entries.items() if e and _is_source(e) and budget.spend(e)}
        parsed = {entry: self._parse(entry, text) for entry, text in raw.read_many(chosen.values())}
        return {file: source for file, entry in chosen.items() if (source := parsed[entry])}

    def definitions(self, source: Source, reference: Reference) -> list[Symbol]:
        """Return what the reference may mean, looking in its own file first."""
        found = self._meant(source, reference, source)
        if found or not (reference.on is not None or self._may_be_imported(source, reference.name)):
            return found
        texts, imports = self._family(source.path)
        anywhere = reference.is_call and reference.on is not None and is_distinctive(reference.name)
        paths = texts if anywhere else imports.reached_from(source.path)
        among = (path for path in paths if path != source.path and reference.name in texts.get(path, ""))
        # The product does not use what its tests define.
        among = (path for path in among if is_secondary(source.path) or not is_secondary(path))
        for home in self.mentioning(reference.name, source.path, among):
            found += self._meant(source, reference, home)
        return found

    def uses(self, symbol: Symbol) -> Iterator[Use]:
        """Yield the uses of a definition, which may be one that the change removed. Tests come last."""
        home, definition = symbol
        name = definition.name or ""
        among = [home.path] if definition.local else None
        if definition.owner and is_common(name):
            # Only a file that names the type can confirm a use, and the others would crowd it out.
            among = [path for path, text in self._family(home.path).texts.items() if definition.owner in text]
        for source in self.mentioning(name, home.path, among):
            defined_at = {source.first_line(each) for each in source.named(name)}
            for reference in source.references_to(name):
                if reference.line not in defined_at and self._means(source, reference, symbol):
                    yield Use(source, reference)

    def mentioning(self, name: str, home: str, among: Iterable[str] | None = None) -> Iterator[Source]:
        """Yield a few files of the same family as `home` that hold the word, likeliest first."""
        word, texts, folders = _word(name), self._family(home).texts, _folders(home)
        paths = [path for path in (texts if among is None else among) if word.search(texts.get(path, ""))]
        paths.sort(key=lambda path: (is_secondary(path), path != home, -_nearness(path, folders), path))
        # Reading imports takes time, so only the nearest files are ranked by them.
        paths = paths[: _MAX_FILES_TRIED * 20]
        paths.sort(key=lambda path: (is_secondary(path), not self.are_linked(path, home)))
        entries = self._checkout.entries()
        sources = (self._parse(entries[path], texts[path]) for path in paths)
        return islice(filter(None, sources), _MAX_FILES_TRIED)

    def named(self, name: str, paths: Sequence[str]) -> Iterator[Symbol]:
        """Yield the definitions of a name in these files, in any language."""
        families = {family_of(path): path for path in paths if family_of(path)}
        for example in families.values():
            texts = self._family(example).texts
            # Files that only use a popular name must not crowd out the one that defines it.
            defines = re.compile(rf"{_DEFINING}{re.escape(name)}\b")
            holders = [path for path in paths if name in texts.get(path, "")]
            likely = [path for path in holders if defines.search(texts[path])]
            sources = (*self.mentioning(name, example, likely), *self.mentioning(name, example, holders))
            for source in dict.fromkeys(sources):
                yield from (Symbol(source, definition) for definition in source.named(name))

    def are_linked(self, one: str, other: str) -> bool:
        return self._reaches(one, other) or self._reaches(other, one)

    def _reaches(self, path: str, home: str) -> bool:
        return path == home or home in self._family(path).imports.reached_from(path)

    def _may_be_imported(self, source: Source, name: str) -> bool:
        if family_of(source.path) not in _EXPLICIT or family_of(source.path) == "go":
            return True
        return not self._family(source.path).imports.names(source.path).isdisjoint((name, "*"))

    def _meant(self, source: Source, reference: Reference, home: Source) -> list[Symbol]:
        symbols = (Symbol(home, definition) for definition in home.named(reference.name))
        return [symbol for symbol in symbols if self._means(source, reference, symbol)]

    def _means(self, source: Source, reference: Reference, symbol: Symbol) -> bool:
        (home, definition), name, on = symbol, reference.name, reference.on
        at_home, is_explicit = source.path == home.path, family_of(source.path) in _EXPLICIT
        if definition.local:
            return at_home and on is None
        if definition.owner is not None and (on is not None or not is_explicit):
            return self._means_member(source, reference, symbol)
        if at_home:
            return definition.owner is None and (on is None or on == "exports")
        # Elsewhere, a name may be global: many languages have no imports, or load files by convention.
        if not (self._reaches(source.path, home.path) or (not is_explicit and is_distinctive(name))):
            return False
        if on is not None:
            return on in self._family(source.path).imports.names(source.path) or on in ("crate", "super")
        is_shadowed = any(each.owner is None for each in source.named(name))
        return not definition.owner and not is_shadowed and self._may_be_imported(source, name)

    def _means_member(self, source: Source, reference: Reference, symbol: Symbol) -> bool:
        (home, definition), name, on = symbol, reference.name, reference.on
        owner, is_reached = definition.owner or "", self._reaches(source.path, home.path)
        if owner and family_of(source.path) not in _EXPLICIT:
            # These languages may load a type by its name alone.
            is_reached = is_reached or source.variables_of(owner) is not None
        if on is None or on in _SELVES:
            inside = source.around(reference.line)
            type_ = inside and (inside.owner or inside.name)
            if on not in ("super", "parent") and any(each.owner == type_ for each in source.named(name)):
                return source.path == home.path and owner == type_
            # The member is inherited, or a subclass supplies it.
            return is_reached and (not owner or source.variables_of(owner) is not None)
        if on and owner and is_reached:
            if on.strip("_").lower() == owner.lower() or on in (source.variables_of(owner) or ()):
                return True
            # `Other.name` belongs to another type.
            if on[0].isupper() and family_of(source.path) not in ("go", "csharp"):
                return False
        return is_distinctive(name) or (is_reached and not is_common(name))

    def _parse(self, entry: Entry, unmasked: str) -> Source | None:
        if entry not in self._parsed and not is_binary(unmasked) and self._budget.spend(entry):
            text = self._checkout.mask(unmasked)
            definitions, code = self._parser.outline(entry.path, text)
            lines = text.removesuffix("\n").split("\n")
            self._parsed[entry] = Source(entry.path, lines, code.split("\n")[: len(lines)], definitions)
        return self._parsed.get(entry)

    def _family(self, path: str) -> _Family:
        if (family := family_of(path)) not in self._families:
            changes = self._checkout.unmasked.changes
            changed = {folder for change in changes for folder in _folders(change.path)}
            entries = [
                entry
                for entry in self._checkout.entries().values()
                if family_of(entry.path) == family and _is_source(entry) and not is_generated(entry.path)
            ]
            entries.sort(key=lambda entry: (-_nearness(entry.path, changed), entry.path))
            chosen = filter(_Budget(MAX_SEARCHED_BYTES).spend, entries[:MAX_SEARCHED_FILES])
            try:
                texts = {entry.path: text for entry, text in self._checkout.unmasked.read_many(chosen)}
            except GitError:
                # A partial clone may lack files that the change leaves alone.
                texts = {}
            # A file that the change deleted or moved may still be imported.
            gone = {change.old_path: "" for change in changes if family_of(change.old_path) == family}
            self._families[family] = _Family(texts, ImportGraph(gone | texts))
        return self._families[family]


def is_common(name: str) -> bool:
    return bool(_COMMON.fullmatch(name))


def is_distinctive(name: str) -> bool:
    """Whether the name has several words, so that two unrelated things are unlikely to share it."""
    return bool(_COMPOUND.search(name)) and not is_common(name)


def is_secondary(path: str) -> bool:
    """Whether the file is a test, an example or tooling, rather than the product."""
    return is_test_or_example(path) or is_script(path)


def _word(name: str) -> re.Pattern[str]:
    # The lookbehind comes second, because a pattern that starts with a literal is many times faster.
    return re.compile(rf"{re.escape(name)}(?<!\w{re.escape(name)})(?!\w)")


def _is_source(entry: Entry) -> bool:
    return entry.kind == "file" and entry.size <= MAX_FILE_BYTES and family_of(entry.path) is not None


def _folders(path: str) -> set[str]:
    return {path[: slash.start()] for slash in re.finditer("/", path)}


def _nearness(path: str, folders: set[str]) -> int:
    return len(_folders(path) & folders)
