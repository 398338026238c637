"""A repository's configuration: `.github/jkz.yml` on its default branch."""

from difflib import get_close_matches
from typing import Any, Literal

import yaml
from pathspec import GitIgnoreSpec
from pydantic import Field, ValidationError, field_validator, model_validator

from jkz.strict import Strict
from jkz.validators.runner import RULES, RuleSettings

CONFIG_PATH = ".github/jkz.yml"
MAX_CHARACTERS = 100_000


class ConfigError(Exception):
    pass


def _refuse_unknown(value: dict[Any, Any], known: list[str]) -> None:
    for key in value:
        if key not in known:
            close = get_close_matches(str(key), known, n=1)
            hint = f"use {close[0]!r}" if close else f"the keys are {', '.join(known)}"
            raise ValueError(f"unknown key {key!r}; {hint}")


class _Section(Strict):
    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        _refuse_unknown(value, list(cls.model_fields))
        # A key whose lines are all commented out reads as null.
        return {key: item for key, item in value.items() if item is not None}


class ReviewConfig(_Section):
    auto: Literal["writers", "everyone", "never"] = Field(
        default="writers", description="Whose pull requests are reviewed without being asked."
    )
    trusted_authors: tuple[str, ...] = Field(
        default=("dependabot[bot]",), description="Logins that count as writers for `auto`."
    )
    agents: bool = Field(default=True, description="False runs the validators alone.")
    ignore: tuple[str, ...] = Field(default=(), description="Files no model reads, as in .gitignore.")
    instructions: str = Field(default="", description="Told to the Judge and the Inspector.")

    @field_validator("ignore")
    @classmethod
    def _valid_patterns(cls, patterns: tuple[str, ...]) -> tuple[str, ...]:
        GitIgnoreSpec.from_lines(patterns)
        return patterns


class GateConfig(_Section):
    branches: tuple[str, ...] = Field(
        default=(), description="Gated besides the default branch: names, or patterns such as release/*."
    )


class Config(_Section):
    review: ReviewConfig = ReviewConfig()
    gate: GateConfig = GateConfig()
    validators: dict[str, RuleSettings] = Field(default={}, description="By rule.")

    @field_validator("validators", mode="before")
    @classmethod
    def _known_rules(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        _refuse_unknown(value, list(RULES))
        return {rule: settings for rule, settings in value.items() if settings is not None}


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        # PyYAML would silently keep the last of two equal keys.
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(
                        problem=f"{key.value!r} is repeated", problem_mark=key.start_mark
                    )
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def parse_config(text: str) -> Config:
    if len(text) > MAX_CHARACTERS:
        raise ConfigError(f"{CONFIG_PATH} is longer than {MAX_CHARACTERS:,} characters.")
    try:
        value = yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise ConfigError(f"{CONFIG_PATH}{line}: {error.problem}.") from None
    except (yaml.YAMLError, ValueError, RecursionError):
        raise ConfigError(f"{CONFIG_PATH} is not YAML in UTF-8.") from None
    try:
        return Config.model_validate({} if value is None else value)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "top level"
        expected = {"tuple_type": "it must be a list", "model_type": "it must hold `key: value` lines"}
        problem = expected.get(first["type"], first["msg"].removeprefix("Value error, "))
        raise ConfigError(f"{CONFIG_PATH}, {where}: {problem}.") from None
