"""`jkz eval`: measuring the configured models on cases."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from app.commands.eval_report import progress_line, show_report, tally
from app.commands.records import DEFAULT_OUT, check_writable, json_of, write_files
from app.terminal import Json, print_json, say
from jkz.admin.eval.arms import CaseRunner, case_checkout
from jkz.admin.eval.cached_agents import CachedAgents, ProgressJournal, without_fallbacks
from jkz.admin.eval.cases import FILE_NAME, Case, Clones, as_lines, read_cases, shuffled
from jkz.admin.eval.history import MAX_COMMITS, MAX_LINES, build_cases, repository_name
from jkz.admin.eval.matcher import Matcher
from jkz.admin.eval.report import Outcome, Report, Skipped, scores
from jkz.agents.prove.runner import SandboxConfig, local_sandbox_config
from jkz.agents.toolchains.confinement import CannotRunError, usable_toolchain
from jkz.core.errors import ModelError, ModelRefusedError, ModelUnavailableError, UsageError
from jkz.core.files import locked
from jkz.core.logs import configure_logs
from jkz.core.routing import route_for
from jkz.core.settings import load_settings
from jkz.core.text import short
from jkz.git.command import GitError
from jkz.git.local import find_git_dir
from jkz.llm.backend import LocalRecorder

_REPORT = "eval.json"
_STEPS = "eval-steps"
_PREVIOUS = "eval-previous.json"
# After this many unanswered cases in a row, assume that the model is down and stop.
_MAX_UNANSWERED = 3
_NO_PROOF = "It runs the cases' code, so it needs --prove."
_BUILT_CASES = 45


@dataclass(frozen=True)
class Options:
    repos: str | None
    limit: int | None
    seed: int
    prove: bool
    test: str | None
    match: Literal["model", "words"]
    count: Literal["blocking", "all"]
    as_json: bool


class EvalRun:
    def __init__(self, cases: list[Case], out: Path, options: Options) -> None:
        settings = without_fallbacks(load_settings(os.environ))
        roles = ("judge", "inspector", *(["prover"] if options.prove else []))
        self._models = {role: route_for(role, settings.variables).name for role in roles}
        self._in_file, self._out, self._options = len(cases), out, options
        self._cases = shuffled(cases, options.seed)[: options.limit]
        self._clones = Clones.at(options.repos, settings, _detail)
        self._agents = CachedAgents(
            settings, ProgressJournal(_detail), recorder=LocalRecorder(settings), folder=out / _STEPS
        )
        self._matcher = Matcher(replace(self._agents, steps=[], fresh=[]))
        self._outcomes: list[Outcome] = []
        self._skipped: list[Skipped] = []
        self._unanswered: list[Skipped] = []
        self._not_run = self._why_no_proof()

    def run(self) -> None:
        stop = None
        with self._exclusive_lock():
            try:
                self._measure()
            except (ModelError, KeyboardInterrupt) as error:
                stop = error
            report = self._save()
        if self._options.as_json:
            print(json_of(report), end="")
        elif report.cases:
            show_report(report)
        if stop:
            say("Stopped early. The same command goes on from here, and repeats no finished step.")
            raise stop
        if not report.cases:
            hint = "" if self._options.repos else " If the repositories are on this machine, pass --repos."
            raise UsageError(f"No case could be run.{hint}")
        say(f"Wrote {self._out / _REPORT}, with each case's findings.")

    def _measure(self) -> None:
        self._keep_previous_report()
        # Import the model libraries now, so that their loading is not counted in the first case's time.
        import_module("jkz.llm.http")
        if self._options.match == "model":
            say("Trying the matcher on pairs whose answer is known.")
            self._matcher.examine()
        say(self._matcher.matching.summary)
        unanswered, in_a_row = None, 0
        for number, case in enumerate(self._cases, 1):
            what = case.path or short(case.new_commit)
            say(f"[{number}/{len(self._cases)}] {case.id}: {case.upstream_repo} {what}")
            try:
                self._outcomes.append(self._run_case(case))
            except GitError as error:
                self._skipped.append(Skipped(id=case.id, reason=str(error)))
                _detail(f"skipped: {error}")
            except ModelError as error:
                # A content filter or a timeout can hit the same case every time, so go on with the others.
                unanswered, in_a_row = error, in_a_row + 1
                if (
                    type(error) not in (ModelError, ModelRefusedError, ModelUnavailableError)
                    or in_a_row >= _MAX_UNANSWERED
                ):
                    raise
                self._unanswered.append(Skipped(id=case.id, reason=str(error)))
                _detail(f"no answer: {error}")
            else:
                in_a_row = 0
                _detail(progress_line(self._outcomes, len(self._cases) - number))
        if unanswered:
            raise unanswered

    def _keep_previous_report(self) -> None:
        """Move an earlier report aside, so that it is neither mistaken for this run's nor lost."""
        earlier = self._out / _REPORT
        with suppress(OSError, ValueError):
            if Report.model_validate_json(earlier.read_bytes()).cases:
                earlier.replace(self._out / _PREVIOUS)
        self._save()

    def _run_case(self, case: Case) -> Outcome:
        options = self._options
        with (
            case_checkout(case, self._clones.git_dir_for(case)) as checkout,
            tempfile.TemporaryDirectory() as folder,
        ):
            sandbox_config = (
                None if self._not_run else self._sandbox_config(case.upstream_repo, Path(folder, "sandbox"))
            )
            runner = CaseRunner(case, checkout, self._agents, self._matcher, options.count == "all")
            return runner.outcome(sandbox_config, options.test)

    def _sandbox_config(self, repository: str, folder: Path) -> SandboxConfig:
        return local_sandbox_config(self._clones.work_tree(repository), repository, folder, os.environ)

    def _why_no_proof(self) -> str | None:
        """Return why proofs cannot run, or None.

        A review that cannot run them only adds a note, and would be scored as if it had tried.
        """
        if not self._options.prove:
            return _NO_PROOF
        try:
            for repository in {case.upstream_repo for case in self._cases}:
                usable_toolchain(
                    repository, self._agents.settings, self._sandbox_config(repository, self._out).fallback
                )
        except CannotRunError as why:
            say(f"Measuring without proof. {why}")
            return str(why)
        return None

    def _save(self) -> Report:
        report = Report(
            models=self._models,
            counted=self._options.count,
            seed=self._options.seed,
            in_file=self._in_file,
            chosen=len(self._cases),
            complete=len(self._outcomes) + len(self._skipped) == len(self._cases),
            matching=self._matcher.matching,
            arms=dict(scores(self._outcomes)),
            not_run=self._not_run,
            skipped=self._skipped,
            unanswered=self._unanswered,
            cases=self._outcomes,
        )
        write_files(self._out, {_REPORT: json_of(report)})
        return report

    @contextmanager
    def _exclusive_lock(self) -> Iterator[None]:
        steps = self._agents.folder
        with ExitStack() as stack:
            try:
                steps.mkdir(parents=True, exist_ok=True)
                stack.enter_context(locked(steps, wait=False))
            except BlockingIOError:
                raise UsageError(f"Another jkz eval is using {self._out}. Pass another --out.") from None
            except OSError as error:
                raise UsageError(f"Cannot write into {steps}: {error.strerror}.") from None
            yield


def _detail(text: str) -> None:
    say(f"  {text}")


def evaluate(
    file: Annotated[Path | None, Argument(metavar="CASES.jsonl")] = None,
    history: Annotated[
        Path | None, Option(metavar="CLONE", help="Build the cases from this repository's bug fixes.")
    ] = None,
    build_only: Annotated[bool, Option("--build-only", help="Write those cases, and stop.")] = False,
    repos: Annotated[
        str | None,
        Option(metavar="DIR|URL", help="A folder of clones, or where to fetch from. Default: GitHub."),
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Where to write and resume. Default: .jkz in this folder.")
    ] = None,
    limit: Annotated[int | None, Option(metavar="N", min=1, help="Only a random sample of N cases.")] = None,
    seed: Annotated[int, Option(metavar="N", help="Picks the sample.")] = 0,
    prove: Annotated[
        bool, Option("--prove", help="Also measure with proof, which runs the cases' code in a sandbox.")
    ] = False,
    test: Annotated[
        str | None, Option(metavar="COMMAND", help="For --prove: runs the file {test}. Default: found.")
    ] = None,
    match: Annotated[
        Literal["model", "words"], Option(help="What decides whether a finding means the defect.")
    ] = "model",
    count: Annotated[Literal["blocking", "all"], Option(help="Which findings count.")] = "blocking",
    as_json: Json = False,
) -> None:
    """Measure the configured models on changes whose defects are known."""
    out = out or DEFAULT_OUT
    # Preparing a toolchain logs, and by default that would go to standard output with the report.
    configure_logs("warning")
    if test is not None and not (prove and "{test}" in test):
        raise UsageError(
            "--test goes with --prove, and runs one file, as in --test 'python -m pytest {test}'."
        )
    check_writable(out)
    if history and repos:
        raise UsageError("--history reads the clone that it names, so leave --repos out.")
    if history and not file:
        cases = _from_history(history, out / FILE_NAME, max(limit or 0, _BUILT_CASES))
        repos = str(history)
    elif file and not (history or build_only):
        cases = read_cases(file)
    else:
        raise UsageError("Give either a file of cases, or --history . to build them from this repository.")
    if build_only:
        if as_json:
            print_json([case.model_dump() for case in cases])
    else:
        EvalRun(cases, out, Options(repos, limit, seed, prove, test, match, count, as_json)).run()


def _from_history(folder: Path, file: Path, wanted: int) -> list[Case]:
    if file.exists():
        cases, git_dir = read_cases(file), find_git_dir(folder)
        if git_dir and all(case.upstream_repo != repository_name(git_dir) for case in cases):
            raise UsageError(f"{file} holds the cases of another repository. Pass another --out.")
        say(f"Using the {len(cases)} cases in {file}, with any edits. Delete it to build them anew, or more.")
        return cases
    say(f"Reading the history of {folder}.")
    cases = build_cases(folder, wanted)
    defects = sum(case.kind == "defect" for case in cases)
    if not defects:
        raise UsageError(
            f"None of the last {MAX_COMMITS:,} commits is a usable bug fix: one that says what it fixes, and "
            f"changes up to {MAX_LINES} lines of one source file. Is the clone shallow?"
        )
    write_files(file.parent, {file.name: as_lines(cases)})
    say(f"Wrote {file}: {tally(defects, len(cases))}. Commit messages describe the defects, so read them.")
    return cases
