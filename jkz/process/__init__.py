"""The one way in which git, vendor CLIs and checks are run."""

from jkz.process.outcomes import (
    Finished,
    OverLimitError,
    ProcessError,
    StalledError,
    StartError,
    TimedOutError,
    TooMuchOutputError,
)
from jkz.process.runner import run

__all__ = [
    "Finished",
    "OverLimitError",
    "ProcessError",
    "StalledError",
    "StartError",
    "TimedOutError",
    "TooMuchOutputError",
    "run",
]
