"""`jkz review` and `jkz triage`: the server's steps on a local checkout."""

import os
from pathlib import Path

from app.commands.records import RecordReader
from app.terminal import say, show
from jkz.agents.ask import Agents, StepResult
from jkz.config import Config
from jkz.config_file import CONFIG_PATHS, ConfigError, load_config
from jkz.errors import UsageError
from jkz.render.report import render_report, render_triage
from jkz.render.text import counted, short
from jkz.review.brief import Brief
from jkz.settings import load_settings
from jkz.steps import run_review, run_triage
from jkz.strict import Strict
from jkz.validation import InvalidError
from jkz.workspace.local import LocalChange, open_local, read_bytes
from jkz.workspace.masked import MaskedCheckout

_DEFAULT_OUT = Path(".jkz")


class _Progress:
    """A journal that shows each step and keeps nothing."""

    def note(self, role: str, activity: str) -> None:
        say(f"{role}: {activity}")

    def recall(self, key: str) -> StepResult | None:
        return None

    def remember(self, key: str, role: str, result: StepResult) -> None:
        say(f"{role}: answered ({result.usage.input_tokens:,} tokens in, {result.usage.output_tokens:,} out)")


def review(base: str | None, out: Path | None, agents_on: bool, as_json: bool) -> int:
    agents = Agents(load_settings(os.environ), _Progress())
    change = open_local(Path.cwd(), base)
    config = _config(change)
    if not agents_on:
        config = config.model_copy(update={"review": config.review.model_copy(update={"agents": False})})
    _check_writable(out or _DEFAULT_OUT)
    _describe(change)
    brief = Brief(title=change.title, body=change.body, config=config)
    record = run_review(brief, MaskedCheckout(change.checkout), agents)
    _deliver(record, render_report(record, None), out or _DEFAULT_OUT, "review", as_json)
    return 1 if record.blocking else 0


def triage(review_path: Path, out: Path | None, as_json: bool) -> None:
    agents = Agents(load_settings(os.environ), _Progress())
    reader = RecordReader()
    try:
        stored = reader.review(review_path)
    except InvalidError as error:
        raise InvalidError([f"The review is invalid: {error}"]) from None
    for what in reader.unchecked:
        say(f"Not checked: {what}.")
    _check_writable(out or review_path.parent)
    record = run_triage(stored, agents)
    _deliver(record, render_triage(record) + "\n", out or review_path.parent, "triage", as_json)


def _config(change: LocalChange) -> Config:
    """From the base, never from the change under review."""
    files = {path: read_bytes(change.checkout.git_dir, change.base_tip, path) for path in CONFIG_PATHS}
    try:
        return load_config({path: content for path, content in files.items() if content is not None})
    except ConfigError as error:
        raise UsageError(f"On {change.base_ref}: {error}") from None


def _describe(change: LocalChange) -> None:
    head, files = short(change.checkout.head), len(change.checkout.changes)
    uncommitted = ", uncommitted changes included" if change.uncommitted else ""
    say(f"Reviewing {head} against {change.base_ref}: {counted(files, 'file')}{uncommitted}.")
    if not files:
        say("Nothing differs. To compare with something else, pass --base, for example --base HEAD~1.")
    if change.untracked:
        say(f"Left out: {counted(len(change.untracked), 'untracked file')}. `git add` brings a file in.")


def _check_writable(out: Path) -> None:
    """Before a model is paid for."""
    existing = next(folder for folder in (out.absolute(), *out.absolute().parents) if os.path.lexists(folder))
    if not (existing.is_dir() and os.access(existing, os.W_OK)):
        raise UsageError(f"Cannot write into {out}: {existing} is not a writable folder.")
    if out == _DEFAULT_OUT and out.is_symlink():
        raise UsageError(f"{out} is a symbolic link, which could lead anywhere. Pass --out.")


def _deliver(record: Strict, markdown: str, out: Path, name: str, as_json: bool) -> None:
    files = {f"{name}.json": record.model_dump_json(indent=2) + "\n", f"{name}.md": markdown}
    if as_json:
        print(files[f"{name}.json"], end="")
    else:
        show(markdown)
    try:
        out.mkdir(parents=True, exist_ok=True)
        for file, text in (files | ({".gitignore": "*\n"} if out == _DEFAULT_OUT else {})).items():
            # The checkout may hold a symbolic link of this name.
            (out / file).unlink(missing_ok=True)
            (out / file).write_text(text, encoding="utf-8")
    except OSError as error:
        raise UsageError(f"Cannot write into {out}: {error.strerror}.") from None
    say(f"Wrote {' and '.join(str(out / file) for file in files)}.")
