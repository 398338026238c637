"""Running one command in a process group of its own, which never outlives the call."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from jkz.process.groups import GROUPS
from jkz.process.outcomes import (
    Finished,
    OverLimitError,
    ProcessError,
    StalledError,
    StartError,
    TimedOutError,
    TooMuchOutputError,
)
from jkz.process.pipes import Pipes

DEFAULT_MAX_BYTES = 256_000_000

_PULSE_SECONDS = 1.0
_TICK_SECONDS = 0.05


def run(
    command: Sequence[str | os.PathLike[str]],
    *,
    env: Mapping[str, str],
    cwd: Path | None = None,
    stdin: bytes = b"",
    stall_seconds: float | None = None,
    timeout: float | None = None,
    max_bytes: int | None = None,
    pulse: Callable[[], object] | None = None,
    watch: Callable[[int], str | None] | None = None,
) -> Finished:
    """Run `command` without a shell, with `env` as its whole environment. Any exit status is returned.

    `stall_seconds` limits silence on both streams, `timeout` the whole run and `max_bytes` stdout.
    `pulse` is called at the start and about once a second; what it raises cancels the command and
    passes through. `watch` is given the process id many times a second, and may name a limit that is passed.
    """
    limit = DEFAULT_MAX_BYTES if max_bytes is None else max_bytes
    with _started(command, env, cwd, fed=bool(stdin)) as child:
        pipes = Pipes(child, stdin)

        def ended(kind: type[ProcessError], why: str) -> ProcessError:
            return kind(f"{Path(command[0]).name} {why}.", bytes(pipes.stdout[:limit]), bytes(pipes.stderr))

        began = next_pulse = time.monotonic()
        while len(pipes.stdout) <= limit and child.poll() is None:
            if pulse and time.monotonic() >= next_pulse:
                pulse()
                next_pulse = time.monotonic() + _PULSE_SECONDS
            # Taken before the pipes are read, so that a slow pulse is not mistaken for silence.
            now = time.monotonic()
            pipes.exchange(_TICK_SECONDS)
            if child.poll() is not None:
                break
            if timeout is not None and now - began > timeout:
                raise ended(TimedOutError, f"did not finish within {timeout:g} seconds")
            if watch and (passed := watch(child.pid)):
                raise OverLimitError(passed, bytes(pipes.stdout[:limit]), bytes(pipes.stderr))
            if stall_seconds is not None and now - pipes.heard_at > stall_seconds:
                raise ended(StalledError, f"was silent for {stall_seconds:g} seconds")
        pipes.drain()
        if len(pipes.stdout) > limit:
            raise ended(TooMuchOutputError, f"wrote more than {limit:,} bytes")
    return Finished(child.returncode, bytes(pipes.stdout), bytes(pipes.stderr))


@contextmanager
def _started(
    command: Sequence[str | os.PathLike[str]], env: Mapping[str, str], cwd: Path | None, fed: bool
) -> Iterator[subprocess.Popen[bytes]]:
    try:
        GROUPS.ensure_keeper()
        child = subprocess.Popen(
            command,
            env=env,
            cwd=cwd,
            bufsize=0,
            stdin=subprocess.PIPE if fed else subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            # A session and not just a group, so that the command cannot reach the caller's terminal.
            start_new_session=True,
        )
    # A null byte in an argument or a variable is a ValueError.
    except (OSError, ValueError) as error:
        raise StartError(f"Could not run {Path(command[0]).name} ({error}).") from error
    with child:
        try:
            GROUPS.add(child.pid)
            yield child
        finally:
            GROUPS.end(child.pid)
