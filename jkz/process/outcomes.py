"""How a command can end."""

from typing import NamedTuple


class Finished(NamedTuple):
    """`status` is negative if a signal ended the command. `stderr` is only the tail."""

    status: int
    stdout: bytes
    stderr: bytes


class ProcessError(Exception):
    """A command did not run to its end. The message names the program, never an argument or output."""

    def __init__(self, message: str, stdout: bytes = b"", stderr: bytes = b"") -> None:
        super().__init__(message)
        self.stdout = stdout
        self.stderr = stderr


class StartError(ProcessError):
    """The command could not be started. The system's own error is the `__cause__`."""


class StalledError(ProcessError):
    """The command was ended because it wrote nothing for too long."""


class TimedOutError(ProcessError):
    """The command was ended because it took too long."""


class TooMuchOutputError(ProcessError):
    """The command was ended because it wrote more than the caller would take."""


class OverLimitError(ProcessError):
    """The command was ended because its watch found it past a limit, which is the message."""
