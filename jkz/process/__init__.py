"""The one way in which git, vendor CLIs and checks are run."""

from jkz.process.outcomes import (
    Finished,
    ProcessError,
    StalledError,
    StartError,
    TimedOutError,
    TooMuchOutputError,
)
from jkz.process.runner import run

__all__ = [
    "Finished",
    "ProcessError",
    "StalledError",
    "StartError",
    "TimedOutError",
    "TooMuchOutputError",
    "run",
]
