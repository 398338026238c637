import json
import re

import jsonschema
import pytest
import yaml

from jkz.config import Config, ConfigError, parse_config
from jkz.schemas import schema_files
from tests.support.processes import ROOT

CLEAN = "review:\n  agents: false\n  ignore:\n    - dist/\nvalidators:\n  todos:\n    severity: fail\n"


@pytest.mark.parametrize("text", [CLEAN.replace("\n", "\r\n"), "\ufeff" + CLEAN, "---\n" + CLEAN + "gate:\n"])
def test_a_file_as_people_save_it_reads_like_a_clean_one(text):
    config = parse_config(text)

    assert config == parse_config(CLEAN)
    assert (config.review.agents, config.review.ignore) == (False, ("dist/",))
    assert config.validators["todos"].severity == "fail"


@pytest.mark.parametrize("text", ["", "# nothing yet\n", "review:\n  # agents: false\n"])
def test_an_empty_file_gives_the_defaults(text):
    assert parse_config(text) == Config()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("reveiw: {}", "unknown key 'reveiw'; use 'review'"),
        ("review: {endpoint: http://x}", "review: unknown key 'endpoint'"),
        ("validators: {secret: {enabled: false}}", "use 'secrets'"),
        ("validators: {todos: {severity: error}}", "validators.todos.severity"),
        ("review: {auto: always}", "review.auto"),
        ("review: {ignore: dist/}", "review.ignore: it must be a list"),
        ("review: {ignore: ['!']}", "review.ignore"),
        ("review:\n\tagents: false", "line 2"),
        ("review: {}\nreview: {}", "line 2: 'review' is repeated"),
        ("just words", "`key: value`"),
        ("\0", "not YAML"),
        ("#" * 200_000, "longer than"),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_file_gets_a_message_that_names_the_cause(text, message):
    with pytest.raises(ConfigError, match=re.escape(message)):
        parse_config(text)


def test_the_published_schemas_are_up_to_date():
    assert {path.name: path.read_text() for path in (ROOT / "schemas").iterdir()} == schema_files()


def test_the_documented_example_is_valid():
    example = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/configuration.md").read_text(), re.DOTALL)[1]

    jsonschema.validate(yaml.safe_load(example), json.loads(schema_files()["config.schema.json"]))
    assert parse_config(example) != Config()
