"""Values that are valid YAML, but that jkz could not match with or store."""

import json

import pytest

from jkz.domain.config import Config, ConfigError, parse_config


@pytest.mark.parametrize(
    "text",
    [
        "review: {ignore: 'app/[user-id]/'}",
        "review: {instructions: [{text: a, path: 'app/[user-id]/'}]}",
        "gate: {waive: {paths: [docs/, 'app/[user-id]/']}}",
        "pipeline: {protected: 'app/[user-id]/'}",
        "validators: {todos: {ignore: 'app/[user-id]/'}}",
    ],
)
def test_brackets_that_hold_no_range_are_refused_with_advice_that_works(text):
    with pytest.raises(ConfigError, match=r"line 1, .*'app/\[user-id\]/'.* backslash"):
        parse_config(text)
    parse_config(text.replace("[user", "\\[user"))


def test_so_is_a_range_that_is_invalid_in_lower_case():
    with pytest.raises(ConfigError, match="no valid range"):
        parse_config("pipeline: {protected: 'app/[X-i]/'}")


def test_an_emoji_that_is_escaped_as_in_json_is_read_and_can_be_stored():
    config = parse_config(json.dumps({"review": {"instructions": "No \U0001f600"}}))

    assert Config.model_validate_json(config.model_dump_json()).review.instructions[0].text == "No \U0001f600"


@pytest.mark.parametrize("escape", [r"\ud83d", r"\0"])
def test_an_escape_that_is_no_character_is_refused(escape):
    with pytest.raises(ConfigError, match=r"line 2: .*single quotes"):
        parse_config(f'review:\n  test: "tests{escape}"')
