"""Reads the operator's toolchains.yml, which sets the programs and limits for a repository's tests."""

import codecs
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import yaml

from jkz.core.errors import SettingsError
from jkz.core.settings import Settings

TOOLCHAINS = "JKZ_TOOLCHAINS"

_DEFAULT_FILE = "toolchains.yml"
_MAXIMA = {"minutes": 120, "test_seconds": 7_200, "memory_mb": 1_000_000, "processes": 100_000}
_REPOSITORY = re.compile(r"[\w.*-]+/[\w.*-]+|\*")
_VARIABLE = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


@dataclass(frozen=True)
class Toolchain:
    # Mounted read-only, each at its own path.
    folders: tuple[Path, ...] = ()
    # Put in front of the system's PATH.
    path: tuple[Path, ...] = ()
    variables: Mapping[str, str] = field(default_factory=dict)
    # Symlinks created in the checkout's copy, for tools that look only there, as Node does for node_modules.
    links: Mapping[str, Path] = field(default_factory=dict)
    minutes: int = 10
    # The time limit for a single test from the prover, instead of `minutes`.
    test_seconds: int = 120
    # Files count as memory, since the sandbox keeps them there.
    memory_mb: int = 2_048
    processes: int = 512
    # Only the toolchains that jkz prepares have these two. Folders are mounted read-only at the given paths.
    mounts: Mapping[Path, Path] = field(default_factory=dict)
    # Shell commands that run before each command.
    setup: str = ""

    @property
    def is_hand_made(self) -> bool:
        """Whether it brings its own programs. An entry without any only adjusts a prepared toolchain."""
        return bool(self.folders or self.path or self.links)

    def faults(self, settings: Settings) -> Iterator[str]:
        """Yield the reasons why the toolchain cannot be used on this machine."""
        for folder in dict.fromkeys((*self.folders, *self.path, *self.links.values())):
            if not folder.is_dir():
                yield f"{folder} is not a folder."
        for folder in self.folders:
            if settings.home.resolve().is_relative_to(folder.resolve()):
                yield f"{folder} holds JKZ_HOME and its secrets. Name a folder with only the toolchain in it."


def toolchain_for(repository: str, settings: Settings) -> Toolchain | None:
    """Return the toolchain under the repository's exact name, or else under the first matching pattern."""
    toolchains, name = load_toolchains(settings), repository.lower()
    fitting = (toolchain for pattern, toolchain in toolchains.items() if fnmatchcase(name, pattern))
    return toolchains.get(name) or next(fitting, None)


def load_toolchains(settings: Settings) -> dict[str, Toolchain]:
    named = settings.variables.get(TOOLCHAINS)
    file = settings.home / Path(named or _DEFAULT_FILE).expanduser()
    if not named and not file.exists():
        return {}
    try:
        entries = _pairs(yaml.compose(_decoded(file.read_bytes()), yaml.SafeLoader), lower=True)
        return {_repository(name, node): _toolchain(node, settings.home) for name, node in entries.items()}
    except OSError as error:
        raise SettingsError(f"{TOOLCHAINS}: cannot read {file}: {error.strerror}.") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        fix = "" if isinstance(error, _FaultError) else " Indent with spaces, and quote a leading `*`."
        raise SettingsError(f"{file}, line {line}: {error.problem}.{fix}") from None
    except (UnicodeDecodeError, yaml.YAMLError):
        raise SettingsError(f"{file} is not UTF-8 text. Save it as UTF-8.") from None


class _FaultError(yaml.MarkedYAMLError):
    def __init__(self, node: yaml.Node, problem: str) -> None:
        super().__init__(problem=problem, problem_mark=node.start_mark)


def _decoded(content: bytes) -> str:
    # PowerShell's `>` writes UTF-16.
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return content.decode("utf-16" if wide else "utf-8-sig")


def _repository(name: str, node: yaml.Node) -> str:
    if not _REPOSITORY.fullmatch(name):
        raise _FaultError(node, f"{name!r} is no repository; write owner/name, or owner/*")
    return name


def _toolchain(node: yaml.Node, home: Path) -> Toolchain:
    known = [each.name for each in fields(Toolchain) if each.name not in ("mounts", "setup")]
    given: dict[str, Any] = {}
    for key, value in _pairs(node).items():
        if key not in known:
            raise _FaultError(value, f"unknown key {key!r}; the keys are {', '.join(known)}")
        if key in ("folders", "path"):
            items = value.value if isinstance(value, yaml.SequenceNode) else [value]
            texts = [part for item in items for part in _text(item).split(":")]
            given[key] = tuple(_folder(text, home) for text in texts if text)
        elif key == "variables":
            given[key] = {_variable(name, item): _text(item) for name, item in _pairs(value).items()}
        elif key == "links":
            given[key] = {
                _link(name, item): _folder(_text(item), home) for name, item in _pairs(value).items()
            }
        elif re.fullmatch("[0-9]{1,7}", _text(value)) and 0 < int(value.value) <= _MAXIMA[key]:
            given[key] = int(value.value)
        else:
            raise _FaultError(value, f"{key} must be a whole number from 1 to {_MAXIMA[key]}")
    return Toolchain(**given)


def _pairs(node: yaml.Node | None, lower: bool = False) -> dict[str, yaml.Node]:
    # A key whose lines are all commented out has no value.
    if node is None or node.value == "":
        return {}
    if not isinstance(node, yaml.MappingNode):
        raise _FaultError(node, "it must hold `key: value` lines, with a space after each colon")
    pairs = {}
    for key, value in node.value:
        name = _text(key).lower() if lower else _text(key)
        if name in pairs:
            raise _FaultError(key, f"{name!r} is repeated; keep one of the two")
        pairs[name] = value
    return pairs


def _text(node: yaml.Node) -> str:
    """Return the scalar as written, so that `3.10` and `no` do not become a number and a boolean."""
    if not isinstance(node, yaml.ScalarNode) or "\0" in node.value:
        raise _FaultError(node, "it must be one piece of text")
    return str(node.value)


def _folder(text: str, home: Path) -> Path:
    return home / Path(text).expanduser()


def _variable(name: str, node: yaml.Node) -> str:
    if name == "PATH":
        raise _FaultError(node, "list PATH's folders under `path`")
    if not _VARIABLE.fullmatch(name):
        raise _FaultError(node, f"{name!r} is no name for a variable")
    return name


def _link(name: str, node: yaml.Node) -> str:
    if {"", ".", ".."} & {*name.split("/")} or not _text(node):
        raise _FaultError(node, "a link is a path within the repository, a colon, and the folder it leads to")
    return name
