"""`jkz validators`."""

import re
import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from app.terminal import Json, Trusted, printable
from jkz.core.errors import UsageError
from jkz.core.text import counted
from jkz.domain.config import CONFIG_PATH, CONFIG_PATHS, ConfigError, load_config
from jkz.domain.validators.rule import Check, Read, folder_reader
from jkz.domain.validators.runner import RULES, RuleSettings, run_validators
from jkz.git.diff import DiffError, parse_diff
from jkz.git.views import decode_file

MAX_DIFF_BYTES = 100 * 1024 * 1024
# Each file in a diff has an encoding of its own.
_FILE_START = re.compile(rb"^(?=diff )", re.MULTILINE)


def validators(
    worktree: Annotated[
        Path | None,
        Option(metavar="DIR", exists=True, file_okay=False, help="The files that the diff leads to."),
    ] = None,
    trusted: Trusted = False,
    as_json: Json = False,
) -> int:
    """Run the validators on a diff from standard input."""
    if sys.stdin.isatty():
        raise UsageError("Pipe a diff in, for example: git diff main | jkz validators")
    diff = sys.stdin.buffer.read(MAX_DIFF_BYTES + 1)
    if len(diff) > MAX_DIFF_BYTES:
        raise UsageError("The diff is larger than 100 MB.")
    try:
        files = parse_diff("".join(map(decode_file, _FILE_START.split(diff))))
    except DiffError as error:
        raise UsageError(str(error)) from None
    read = folder_reader(worktree) if worktree else None
    result = run_validators(files, _settings(read, trusted) if read else {}, read, trusted)
    if as_json:
        print(result.model_dump_json(indent=2))
    else:
        for check in result.checks:
            _show(check, check.severity)
        for check in result.allowed:
            _show(check, "allowed")
        skipped = f" Skipped: {', '.join(result.skipped)}." if result.skipped else ""
        print(f"{counted(len(result.checks), 'result')} in {counted(len(files), 'file')}.{skipped}")
    return 1 if any(check.severity == "fail" for check in result.checks) else 0


def _settings(read: Read, trusted: bool) -> dict[str, RuleSettings]:
    """Load the rules' settings. The change may have edited them, so only `--trusted` lets them weaken a rule
    that fails by default.
    """
    try:
        files = {path: text.encode() for path in CONFIG_PATHS if (text := read(path)) is not None}
        settings = dict(load_config(files).validators)
    except ConfigError as error:
        raise UsageError(str(error)) from None
    for name, chosen in list(settings.items()):
        weaker = not chosen.enabled or chosen.ignore or chosen.severity in ("warn", "info")
        if weaker and RULES[name].default == "fail" and not trusted:
            print(f"{CONFIG_PATH} may weaken {name} only with --trusted.", file=sys.stderr)
            del settings[name]
    return settings


def _show(check: Check, outcome: str) -> None:
    print(printable(f"{check.file}:{check.line}: {outcome}: {check.message} [{check.rule}]"))
    if check.snippet:
        print(printable(f"    {check.snippet}"))
