"""Decides whether a review's tests can run, and opens the toolchain for each finding."""

import posixpath
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import structlog

from jkz.agents.prove.reproduction import Reproducer
from jkz.agents.prove.runner import SandboxConfig, SandboxRunner
from jkz.agents.toolchains.confinement import CannotRunError
from jkz.agents.toolchains.provider import Ready, Unavailable, open_toolchain
from jkz.core.paths import language_of
from jkz.domain.jobs import ReviewInput
from jkz.domain.review.record import Finding
from jkz.git.command import GitError
from jkz.git.dependencies import package_folders
from jkz.git.masked import MaskedCheckout
from jkz.llm.ask import Agents

# The time for all the test runs of a round. After it, no further trial or finding is started.
MAX_MINUTES = 20
_OFF = "It takes `review.prove` on the server, and `--prove` on the command line."
_SWITCHED_OFF = "Whoever runs jkz has switched that off."
_NOT_ASKED = "This code runs only when a maintainer asks, with `/jkz review`, for each commit."
_NOT_OURS = "Code from a fork or from someone without write access runs only with `review.prove: true`."
_LATER = "jkz comes back to them once it is ready."
_NO_FILES = "Their files could not be read or written. The log of jkz has the cause."

log = structlog.get_logger()


class NotRunError(Exception):
    """A finding's test is not run in this round. The message says why."""


@dataclass
class Sandboxes:
    inputs: ReviewInput
    checkout: MaskedCheckout
    agents: Agents
    config: SandboxConfig | None
    # One for each toolchain and command, so that findings share its cached runs.
    _reproducers: dict[str, Reproducer] = field(default_factory=dict, init=False)
    # Why a folder's files of one language have no toolchain. A local review would otherwise prepare it anew.
    _failures: dict[tuple[str, str | None], Unavailable] = field(default_factory=dict, init=False)

    @property
    def is_out_of_time(self) -> bool:
        return sum(each.runner.seconds for each in self._reproducers.values()) > MAX_MINUTES * 60

    @contextmanager
    def reproducer_for(self, finding: Finding) -> Iterator[Reproducer]:
        """Raise NotRunError if tests cannot run, also when that shows only inside the block."""
        config, path = self._permitted(), finding.location.path if finding.location else ""
        with self._open(config, path) as found:
            if isinstance(found, Unavailable):
                raise NotRunError(f"{found.reason} {_LATER}" if found.is_pending else found.reason)
            if (key := repr(found)) not in self._reproducers:
                folder, agents = config.folder / str(len(self._reproducers)), self.agents
                runner = SandboxRunner(
                    found, folder, self.checkout, agents.settings, agents.journal.heartbeat
                )
                self._reproducers[key] = Reproducer(runner)
            try:
                yield self._reproducers[key]
            except CannotRunError as error:
                raise NotRunError(str(error)) from None
            except (OSError, GitError):
                # With `prove: auto`, nobody asked for tests, so this must not fail the review.
                if self.inputs.config.review.prove != "auto":
                    raise
                log.exception("test not run", repository=config.repository)
                raise NotRunError(_NO_FILES) from None

    def dependency_folders(self) -> list[Path]:
        """Return the folders that hold the dependencies, if the review has a toolchain."""
        with suppress(NotRunError), self._open(self._permitted(), "") as found:
            if isinstance(found, Ready):
                hand_made = [*found.toolchain.folders, *found.toolchain.links.values()]
                return list(found.sources) or package_folders(hand_made)
        return []

    def _permitted(self) -> SandboxConfig:
        prove = self.inputs.config.review.prove
        if self.config is None or not prove:
            raise NotRunError(_SWITCHED_OFF if prove and not self.agents.settings.prove else _OFF)
        if not self.config.may_run:
            raise NotRunError(_NOT_OURS if prove == "auto" else _NOT_ASKED)
        return self.config

    @contextmanager
    def _open(self, config: SandboxConfig, path: str) -> Iterator[Ready | Unavailable]:
        language = language_of(path)
        if (place := (posixpath.dirname(path), language)) in self._failures:
            yield self._failures[place]
            return
        with self._toolchain(config, [path] if language else []) as found:
            if isinstance(found, Unavailable) and config.is_local:
                self._failures[place] = found
            yield found

    def _toolchain(
        self, config: SandboxConfig, paths: list[str]
    ) -> AbstractContextManager[Ready | Unavailable]:
        command, base = self.inputs.config.test_command or None, self.checkout.base
        if config.is_local and not self._reproducers:
            self.agents.journal.note("prover", "getting the toolchain ready")
        return open_toolchain(
            config.repository,
            self.checkout.unmasked,
            base if config.is_local else self.inputs.default_sha or base,
            self.agents.settings,
            command=command,
            paths=paths,
            # A command of the user's own is meant for what the user has installed.
            own=config.fallback if command and config.has_dependencies else None,
            fallback=config.fallback,
            wait=config.is_local,
            heartbeat=self.agents.journal.heartbeat,
            on_prepared=config.on_prepared,
        )
