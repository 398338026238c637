"""`jkz review`: runs the same review as the server, on a local checkout."""

import os
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Option

from app.commands.config import Shared, with_shared
from app.commands.records import DEFAULT_OUT, Progress, RecordReader, check_writable, json_of, write_files
from app.terminal import Base, Json, Trusted, say, show
from jkz.agents.prove.runner import local_sandbox_config
from jkz.agents.steps.review import run_review
from jkz.agents.toolchains.config import toolchain_for
from jkz.core import sandbox
from jkz.core.errors import UsageError
from jkz.core.logs import configure_logs
from jkz.core.settings import Settings, load_settings
from jkz.core.text import counted, short
from jkz.core.validation import InvalidError
from jkz.domain.config import CONFIG_PATHS, Config, ConfigError, load_config
from jkz.domain.jobs import ReviewInput
from jkz.domain.render.report import render_report
from jkz.domain.render.sarif import render_sarif
from jkz.domain.review.checks import masked_checkout
from jkz.domain.review.history import History
from jkz.domain.review.record import ReviewRecord
from jkz.git.local import LocalChange, open_local, origin_name, read_bytes
from jkz.llm.ask import Agents
from jkz.llm.backend import LocalRecorder


def review(
    base: Base = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Where to write. Default: .jkz in this folder.")
    ] = None,
    no_agents: Annotated[bool, Option("--no-agents", help="Run the validators alone.")] = False,
    previous: Annotated[
        Path | None, Option(metavar="REVIEW.json", help="Make this the round after that review.")
    ] = None,
    sarif: Annotated[bool, Option("--sarif", help="Also write review.sarif.")] = False,
    prove: Annotated[
        bool, Option("--prove", help="Run a test of each blocking finding, in a sandbox.")
    ] = False,
    test: Annotated[
        str | None,
        Option(
            metavar="COMMAND",
            help="For --prove: runs the file {test}. Default: review.test, or jkz finds it.",
        ),
    ] = None,
    shared: Shared = None,
    trusted: Trusted = False,
    as_json: Json = False,
) -> int:
    """Review the current checkout, and write review.json and review.md."""
    settings, out = load_settings(os.environ), out or DEFAULT_OUT
    change = open_local(Path.cwd(), base)
    config = _with_options(_with_shared(_config(change), shared), not no_agents, prove, test)
    name = (origin_name(change.checkout.git_dir) if prove else None) or "local/checkout"
    if prove:
        _check_provable(name, settings)
        # Preparing a toolchain logs, and by default that would go to standard output with the report.
        configure_logs("warning")
    check_writable(out)
    last = _read_previous(previous) if previous else None
    _describe(change)
    inputs = ReviewInput(
        title=change.title,
        body=change.body,
        by_writer=trusted,
        config=config,
        default_sha=change.base_tip,
        history=History.after(last) if last else History(),
    )
    checkout = masked_checkout(change.checkout, inputs.history.leaked_in)
    agents = Agents(settings, Progress(), LocalRecorder(settings, config.budget))
    with TemporaryDirectory(prefix="jkz-proof-") as folder:
        sandbox_config = (
            local_sandbox_config(change.root, name, Path(folder, "sandbox"), os.environ) if prove else None
        )
        record = run_review(inputs.masked(checkout.mask), checkout, agents, sandbox_config)
    files = {"review.json": json_of(record), "review.md": render_report(record, None)}
    if as_json:
        print(files["review.json"], end="")
    else:
        show(files["review.md"])
    say(write_files(out, files | ({"review.sarif": render_sarif(record)} if sarif else {})))
    return 1 if record.blocking else 0


def _with_options(config: Config, agents_on: bool, prove: bool, test: str | None) -> Config:
    """The checkout is untrusted, so only `--prove` runs its code, never the `review.prove` setting."""
    if test is not None and not prove:
        raise UsageError("--test is the command for --prove. Pass both.")
    review = config.review
    update = {"agents": review.agents and agents_on, "prove": prove, "test": test or review.test}
    return config.model_copy(update={"review": review.model_copy(update=update)})


def _check_provable(repository: str, settings: Settings) -> None:
    """Fail early if proofs cannot run, before any money is spent on a model."""
    if obstacle := sandbox.obstacle():
        raise UsageError(f"--prove runs code only in a sandbox, and {obstacle}.")
    toolchain = toolchain_for(repository, settings)
    if toolchain and (faults := " ".join(toolchain.faults(settings))):
        raise UsageError(f"The toolchain of {repository} cannot be used. {faults}")


def _read_previous(path: Path) -> ReviewRecord:
    """A rebase may have removed the review's commits. The new round checks every quote again anyway."""
    try:
        return RecordReader(commits_may_be_gone=True).review(path)
    except InvalidError as error:
        raise InvalidError([f"The previous review is invalid: {error}"]) from None


def _config(change: LocalChange) -> Config:
    """Load the configuration from the base branch, never from the change under review."""
    try:
        return _config_at(change.checkout.git_dir, change.base_tip)
    except ConfigError as error:
        paths = {path for file in change.checkout.changes for path in (file.path, file.old_path)}
        with suppress(ConfigError):
            if paths and paths <= {*CONFIG_PATHS}:
                _config_at(change.checkout.git_dir, change.checkout.head)
                say("This change fixes the configuration, so the defaults apply.")
                return Config()
        raise UsageError(f"On {change.base_ref}: {error}") from None


def _with_shared(config: Config, file: Path | None) -> Config:
    try:
        return with_shared(config, file)
    except ConfigError as error:
        raise UsageError(str(error)) from None


def _config_at(git_dir: Path, commit: str) -> Config:
    files = {path: read_bytes(git_dir, commit, path) for path in CONFIG_PATHS}
    return load_config({path: content for path, content in files.items() if content is not None})


def _describe(change: LocalChange) -> None:
    head, files = short(change.checkout.head), len(change.checkout.changes)
    uncommitted = ", uncommitted changes included" if change.uncommitted else ""
    say(f"Reviewing {head} against {change.base_ref}: {counted(files, 'file')}{uncommitted}.")
    if not files:
        say("Nothing differs. To compare with something else, pass --base, for example --base HEAD~1.")
    if change.untracked:
        say(f"Left out: {counted(len(change.untracked), 'untracked file')}. `git add` brings a file in.")
