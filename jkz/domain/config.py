"""The settings in a repository's `.github/jkz.yml`: their model, parsing, and error messages."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from fnmatch import fnmatchcase
from typing import Annotated, Any, Literal

import yaml
from pydantic import Field, PositiveInt, ValidationError, ValidationInfo, field_validator, model_validator
from pydantic.json_schema import SkipJsonSchema
from pydantic_core import ErrorDetails
from yaml.reader import ReaderError

from jkz.core.validation import Strict
from jkz.domain.validators.rule import AnyCase, Names, Patterns, as_list, in_lower_case
from jkz.domain.validators.runner import RULES, RuleSettings

_Dollars = Annotated[float, Field(ge=0, allow_inf_nan=False)]
CONFIG_PATH = ".github/jkz.yml"
CONFIG_PATHS = (CONFIG_PATH, ".github/jkz.yaml")
MAX_CHARACTERS = 100_000
_MAX_LANGUAGE = 40
_FROM_FILE = object()
_NEAR_MISS = re.compile(
    r"(\.?github/)?\.?jkz([._-]config)?\.(ya?ml|json|toml)(\.txt|\.ya?ml)?", re.IGNORECASE
)
# The advice to give when PyYAML's message contains each phrase.
_SYNTAX_FIXES = {
    "'\\t'": "Indent with spaces, not tabs.",
    "'`'": "Remove Markdown's ``` lines, and put quotes around a value that starts with a backtick.",
    "repeated": "Keep one of the two.",
    "date or number": "Put quotes around it.",
    "no character": "Use single quotes, inside which a backslash is plain text.",
    "alias": "Put quotes around a value that starts with `*`.",
    "tag": "Put quotes around a value that starts with `!`.",
    "mapping values": "Check the indentation, and put quotes around a value with `: ` in it.",
    "quoted scalar": "Close the quotes, and write a backslash only inside single ones.",
    "flow ": "Close the bracket, and put quotes around a value with brackets in it.",
}
_EXPECTED = {
    "tuple_type": "it must be a list, with `- ` before each item",
    "model_type": "it must hold `key: value` lines, with a space after each colon",
    "dict_type": "it must hold `key: value` lines, with a space after each colon",
    "string_type": "it must be text; put quotes around it",
    "bool_parsing": "it must be true or false",
    "bool_type": "it must be true or false",
    "missing": "it is missing",
}


class UnknownKeyError(ValueError):
    def __init__(self, keys: tuple[object, ...], known: Collection[str]) -> None:
        """`keys` is the path from the section being validated to the unknown key."""
        self.keys = keys
        key = str(keys[-1])
        homes = [name for name, section in _SECTIONS.items() if key.lower() in section.model_fields]
        if homes:
            hint = f"indent it under {homes[0]!r}"
        elif close := get_close_matches(key.lower(), known, n=1):
            hint = f"use {close[0]!r}"
        else:
            hint = f"the keys are {', '.join(known)}"
        super().__init__(f"unknown key {key!r}; {hint}")


def _known(value: Any, known: Collection[str], *within: str) -> Any:
    if not isinstance(value, dict):
        return value
    for key in value:
        if in_lower_case(key) not in known:
            raise UnknownKeyError((*within, key), known)
    # A key whose lines are all commented out reads as null.
    return {in_lower_case(key): item for key, item in value.items() if item is not None}


class _Section(Strict):
    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, value: Any, info: ValidationInfo) -> Any:
        not_in_files = ("private_keys",) if info.context is _FROM_FILE else ()
        return _known(value, [name for name in cls.model_fields if name not in not_in_files])


class Instruction(_Section):
    text: str
    path: Patterns = Field(default=(), description="The files it is for, as in .gitignore. Default: all.")


class ReviewConfig(_Section):
    auto: Annotated[Literal["writers", "everyone", "never"], AnyCase] = Field(
        default="writers",
        description="Whose pull requests are reviewed unasked: `writers` (maintainers), `everyone` or "
        "`never`.",
    )
    trusted_authors: Names = Field(
        default=("dependabot[bot]", "renovate[bot]"),
        description="Logins that count as maintainers for `review.auto`. A bot's ends in `[bot]`.",
    )
    agents: bool = Field(default=True, description="`false` runs the validators alone.")
    ignore: Patterns = Field(default=(), description="Gitignore patterns for files that no model reads.")
    instructions: tuple[Instruction, ...] = Field(
        default=(), description="What to tell the reviewing models: texts, each with an optional `path`."
    )
    inline_comments: int = Field(
        default=10, ge=0, le=30, description="The most comments that a round puts on the diff, up to 30."
    )
    memory: bool = Field(default=True, description="Whether lessons are learned and put into prompts.")
    depth: Annotated[Literal["quick", "standard"], AnyCase] = Field(
        default="standard", description="`quick` asks the Inspector only when there is a finding to check."
    )
    summary: bool = Field(default=True, description="Whether the report summarizes the change.")
    language: str | None = Field(
        default=None, description="The language that the models write in, such as `German` or `pt-BR`."
    )
    prove: Annotated[bool | Literal["auto"], AnyCase] = Field(
        default="auto",
        description="`auto` tests blocking findings on maintainers' and jkz's branches, `true` also on a "
        "stranger's when a maintainer asks, and `false` never.",
    )
    test: str | None = Field(
        default=None,
        description="The command that runs one test file, written `{test}`. Unset, jkz uses "
        "`pipeline.verify` or finds one.",
    )

    @field_validator("language")
    @classmethod
    def _short_name(cls, value: str | None) -> str | None:
        # The name goes into the models' instructions, so it must be too short and plain to be one itself.
        name = (value or "").strip()
        is_plain = all(unicodedata.category(each)[0] in "LMN" or each in " -_(),'" for each in name)
        if not is_plain or len(name) > _MAX_LANGUAGE:
            raise ValueError(
                f"it must be a language's name on one line, of up to {_MAX_LANGUAGE} characters, "
                "such as German or pt-BR"
            )
        return name or None

    @field_validator("instructions", mode="before", json_schema_input_type=str | list[str | Instruction])
    @classmethod
    def _plain_text(cls, value: Any) -> Any:
        entries = as_list(value)
        if not isinstance(entries, list):
            return value
        return [{"text": entry} if isinstance(entry, str) else entry for entry in entries]


class Waiver(_Section):
    """Every list that is given must match. An empty one matches nothing."""

    authors: Names | None = Field(
        default=None,
        exclude_if=lambda names: names is None,
        description="Logins whose signed commits need no approval after a clean review.",
    )
    paths: Patterns | None = Field(
        default=None,
        exclude_if=lambda patterns: patterns is None,
        description="Gitignore patterns for files that need no approval. With `authors`, both must match.",
    )

    @model_validator(mode="before")
    @classmethod
    def _null_is_empty(cls, value: Any) -> Any:
        # Commenting out the last author must not waive everyone's pull requests.
        if not isinstance(value, dict):
            return value
        return {key: [] if entries is None else entries for key, entries in value.items()}

    @property
    def is_on(self) -> bool:
        return bool(self.authors or self.paths)


class GateConfig(_Section):
    branches: Names = Field(
        default=(), description="Branches to gate besides the default one: names, or patterns with `*`."
    )
    threads: bool = Field(
        default=False, description="Whether other reviewers' unanswered threads keep the gate closed."
    )
    mode: Annotated[Literal["required", "advisory"], AnyCase] = Field(
        default="required",
        description="`advisory` reports as `jkz/review`, blocks nothing and watches for no bypasses.",
    )
    self_approval: bool = Field(
        default=True,
        description="`false` stops a pull request's author, and whoever started its run, from approving.",
    )
    enforce: bool = Field(
        default=False, description="Whether to watch for bypasses even where no rule requires the check."
    )
    on_bypass: Annotated[Literal["revert", "alert"], AnyCase] = Field(
        default="revert", description="`alert` reports a bypass, but opens no revert."
    )
    waive: Waiver = Field(default=Waiver(), description="When a clean review needs no approval.")
    keep_approval: bool = Field(
        default=False, description="Whether an approval outlives a rebase that leaves the change the same."
    )
    code_owners: bool = Field(default=False, description="Whether a code owner has to approve.")

    def gates(self, branch: str, default_branch: str) -> bool:
        named = branch == default_branch or any(fnmatchcase(branch, pattern) for pattern in self.branches)
        return named and self.mode == "required"


class BudgetConfig(_Section):
    """Each counts only where it is below the operator's."""

    usd: _Dollars | None = Field(
        default=None, description="The ceiling in US dollars for one pull request or issue."
    )
    tokens: PositiveInt | None = Field(
        default=None, description="The ceiling in tokens for one pull request or issue."
    )
    day_usd: _Dollars | None = Field(
        default=None, description="The repository's daily ceiling in US dollars."
    )
    day_tokens: PositiveInt | None = Field(
        default=None, description="The repository's daily ceiling in tokens."
    )


class PipelineConfig(_Section):
    verify: str | None = Field(
        default=None, description="The command that runs the tests on code that jkz writes."
    )
    qa: Annotated[Literal["request", "always"], AnyCase] = Field(
        default="request", description="`always` requires QA of every pull request."
    )
    protected: Patterns = Field(
        default=(), description="Gitignore patterns for further files that no agent may change."
    )


class IssuesConfig(_Section):
    triage: bool = Field(default=False, description="Whether every new issue is triaged unasked.")


class Config(_Section):
    review: ReviewConfig = ReviewConfig()
    gate: GateConfig = GateConfig()
    pipeline: PipelineConfig = PipelineConfig()
    issues: IssuesConfig = IssuesConfig()
    budget: BudgetConfig = BudgetConfig()
    validators: dict[str, RuleSettings] = Field(default={}, description="By rule.")
    # The keys that a public repository has from a private file. Their values go to no comment or model.
    private_keys: SkipJsonSchema[tuple[str, ...]] = Field(default=(), exclude_if=lambda keys: not keys)

    @property
    def test_command(self) -> str:
        return (self.review.test or "").strip() or (self.pipeline.verify or "").strip()

    @field_validator("validators", mode="before")
    @classmethod
    def _known_rules(cls, value: Any) -> Any:
        rules = _known(value, RULES)
        if not isinstance(rules, dict):
            return rules
        return {rule: _known(settings, RuleSettings.model_fields, rule) for rule, settings in rules.items()}


_SECTIONS: dict[str, type[_Section]] = {
    "review": ReviewConfig,
    "gate": GateConfig,
    "pipeline": PipelineConfig,
    "issues": IssuesConfig,
    "budget": BudgetConfig,
}


class ConfigError(Exception):
    def __init__(self, message: str, title: str = "The configuration is broken", remedy: str = "") -> None:
        """Without a `remedy`, the fault is in the repository's own file."""
        super().__init__(message)
        self.title, self.remedy = title, remedy


def load_config(files: Mapping[str, bytes]) -> Config:
    """Parse the configuration. `files` holds the content of each of CONFIG_PATHS that exists."""
    configs = []
    for path, content in files.items():
        try:
            configs.append(parse_config(content.decode(), path))
        except UnicodeDecodeError as error:
            line = content.count(b"\n", 0, error.start) + 1
            raise ConfigError(f"{path}, line {line}: it is not UTF-8. Save the file as UTF-8.") from None
    if any(config != configs[0] for config in configs):
        raise ConfigError(f"{' and '.join(files)} both exist and differ. Delete one.")
    return configs[0] if configs else Config()


def near_misses(paths: Iterable[str]) -> list[str]:
    """Return a warning for each file that looks like the configuration but is not read."""
    return [
        f"`{path}` is not read. If it is jkz's configuration, rename it to `{CONFIG_PATH}`."
        for path in paths
        if path not in CONFIG_PATHS and _NEAR_MISS.fullmatch(path)
    ]


def parse_config(text: str, name: str = CONFIG_PATH) -> Config:
    if len(text) > MAX_CHARACTERS:
        raise ConfigError(f"{name} is longer than {MAX_CHARACTERS:,} characters.")
    try:
        value = yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        pasted = (
            " The file has no-break spaces, which YAML does not take for spaces." if "\xa0" in text else ""
        )
        raise ConfigError(f"{name}, {_syntax_fault(error)}{pasted}") from None
    except ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise ConfigError(
            f"{name}, line {line}: it has a control character. Save it as plain UTF-8."
        ) from None
    except RecursionError:
        raise ConfigError(f"{name} is nested too deeply.") from None
    try:
        return Config.model_validate({} if value is None else value, context=_FROM_FILE)
    except ValidationError as error:
        raise ConfigError(f"{name}, {_value_fault(error.errors()[0], text)}") from None


class _Loader(yaml.SafeLoader):
    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        try:
            return super().construct_object(node, deep)
        except (ValueError, LookupError, AttributeError):
            raise yaml.MarkedYAMLError(
                problem="it is no valid date or number", problem_mark=node.start_mark
            ) from None

    def construct_scalar(self, node: yaml.ScalarNode | yaml.MappingNode) -> str:
        # JSON escapes an emoji as two surrogates, which PyYAML leaves apart.
        with suppress(UnicodeError):
            text = super().construct_scalar(node).encode("utf-16", "surrogatepass").decode("utf-16")
            if "\0" not in text:
                return text
        raise yaml.MarkedYAMLError(problem="an escape stands for no character", problem_mark=node.start_mark)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        # PyYAML would silently keep the last of two equal keys.
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value.lower() in seen:
                    raise yaml.MarkedYAMLError(
                        problem=f"{key.value!r} is repeated", problem_mark=key.start_mark
                    )
                seen.add(key.value.lower())
        return super().construct_mapping(node, deep)


def _syntax_fault(error: yaml.MarkedYAMLError) -> str:
    said = f"{error.problem} {error.context}"
    fix = next((fix for phrase, fix in _SYNTAX_FIXES.items() if phrase in said), "Check the indentation.")
    # PyYAML notices an unclosed quote or bracket only at the end of the file, so report where it opened.
    unclosed = re.search("quoted scalar|flow |simple key", error.context or "")
    mark = (error.context_mark if unclosed else None) or error.problem_mark
    return f"line {mark.line + 1 if mark else 1}: {error.problem}. {fix}"


def _value_fault(fault: ErrorDetails, text: str) -> str:
    cause = fault.get("ctx", {}).get("error")
    unknown = cause.keys if isinstance(cause, UnknownKeyError) else ()
    where = ".".join(map(str, (*fault["loc"], *unknown[:-1]))) or "top level"
    problem = _EXPECTED.get(fault["type"], fault["msg"].removeprefix("Value error, "))
    if fault["type"] == "model_type" and fault["loc"][:1] == ("validators",):
        problem = "write `enabled: false` or `severity: warn` on an indented line below it"
    line = _line_of(yaml.compose(text, _Loader), (*fault["loc"], *unknown))
    return f"line {line}, {where}: {problem.replace('Input should', 'it must')}."


def _line_of(node: Any, keys: Sequence[object]) -> int:
    """Follow the path `keys` as far as the file has it, and return that line's number."""
    line = node.start_mark.line
    for key in keys:
        if isinstance(node, yaml.MappingNode):
            found = [pair for pair in node.value if str(pair[0].value).lower() == str(key).lower()]
        else:
            found = [(item, item) for index, item in enumerate(node.value) if index == key]
        if isinstance(node, yaml.ScalarNode) or not found:
            break
        line, node = found[0][0].start_mark.line, found[0][1]
    return int(line) + 1
