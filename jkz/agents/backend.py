"""What jkz needs from any model backend."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from pydantic import BaseModel, ConfigDict, NonNegativeInt


class Usage(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    requests: NonNegativeInt
    input_tokens: NonNegativeInt
    output_tokens: NonNegativeInt

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(**{name: value + getattr(other, name) for name, value in self})


@dataclass(frozen=True)
class Tool:
    """Something a model may call. `run` gets arguments that fit `parameters`, a JSON Schema."""

    name: str
    description: str
    parameters: Mapping[str, Any]
    run: Callable[..., str]


class Conversation(Protocol):
    @property
    def usage(self) -> Usage:
        """Everything used so far."""

    def ask(self, message: str) -> str:
        """Return the model's answer as it was written, unchecked. A later call continues the talk."""


class ModelError(Exception):
    """The model gave no usable answer, and asking again at once will not help."""


class ModelUnavailableError(ModelError):
    """The model may answer later: it is down, overloaded or silent."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class TooLongError(ModelError):
    """The request or its answer did not fit the model. A smaller one may."""


class RateLimitedError(ModelUnavailableError):
    """The provider asks for fewer requests."""


class NoBackendError(ModelError):
    """The settings name no usable model for a role."""
