"""The CLIs, by the names that the settings use."""

from collections.abc import Callable

from jkz.agents.cli.claude import Claude
from jkz.agents.cli.codex import Codex
from jkz.agents.cli.dialect import Dialect
from jkz.agents.cli.gemini import Gemini

DIALECTS: dict[str, Callable[[], Dialect]] = {"codex": Codex, "claude": Claude, "gemini": Gemini}
