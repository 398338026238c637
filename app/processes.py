"""Child processes that end when their parent does."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import IO, NoReturn

from app.forks import Fork
from workers.lifetime import end_with_parent

_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
Child = subprocess.Popen[str] | Fork


def module_command(module: str, *arguments: str) -> list[str]:
    # -P keeps the current folder, which may be anyone's checkout, off the import path.
    return [sys.executable, "-P", "-m", module, *arguments]


def start(
    command: Sequence[str],
    env: Mapping[str, str],
    stdout: int | IO[str] | None = None,
    stderr: IO[str] | None = None,
) -> subprocess.Popen[str]:
    parent = os.getpid()
    return subprocess.Popen(
        command,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=stderr,
        text=True,
        # Its own group: Ctrl-C reaches only the parent, which stops its children in order.
        start_new_session=True,
        preexec_fn=lambda: end_with_parent(parent),
    )


def stop(processes: Sequence[Child], grace: float = 8.0) -> None:
    for process in processes:
        process.terminate()
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(grace)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def until_stopped() -> Iterator[None]:
    """End the block quietly on a stop signal, and let no second one cut the clean-up short."""

    def interrupt(_number: int, _frame: object) -> NoReturn:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    def repeat(lost: "sys.UnraisableHookArgs") -> None:
        # Python drops what is raised inside a finalizer or a hook of fork.
        if isinstance(lost.exc_value, KeyboardInterrupt):
            signal.signal(signal.SIGALRM, interrupt)
            signal.setitimer(signal.ITIMER_REAL, 0.05)
        else:
            sys.__unraisablehook__(lost)

    sys.unraisablehook = repeat
    for number in _STOP_SIGNALS:
        # nohup ignores SIGHUP on purpose.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, interrupt)
    with suppress(KeyboardInterrupt):
        yield
