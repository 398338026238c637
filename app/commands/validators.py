"""`jkz validators`."""

import sys
from pathlib import Path

from app.terminal import printable
from jkz.errors import UsageError
from jkz.render.text import counted
from jkz.validators.runner import run_validators
from jkz.workspace.diff import DiffError, parse_diff

MAX_DIFF_BYTES = 100 * 1024 * 1024


def check_diff(worktree: Path | None, as_json: bool) -> int:
    if sys.stdin.isatty():
        raise UsageError("Pipe a diff in, for example: git diff main | jkz validators")
    diff = sys.stdin.buffer.read(MAX_DIFF_BYTES + 1)
    if len(diff) > MAX_DIFF_BYTES:
        raise UsageError("The diff is larger than 100 MB.")
    try:
        files = parse_diff(diff.decode(errors="replace"))
    except DiffError as error:
        raise UsageError(str(error)) from None
    result = run_validators(files, {}, worktree)
    if as_json:
        print(result.model_dump_json(indent=2))
    else:
        for check in result.checks:
            print(printable(f"{check.file}:{check.line}: {check.severity}: {check.message} [{check.rule}]"))
            print(printable(f"    {check.snippet}"))
        skipped = f" Skipped: {', '.join(result.skipped)}." if result.skipped else ""
        print(f"{counted(len(result.checks), 'result')} in {counted(len(files), 'file')}.{skipped}")
    return 1 if any(check.severity == "fail" for check in result.checks) else 0
