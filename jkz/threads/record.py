"""What is stored of a classification: `threads/v1`."""

from typing import Literal

from pydantic import Field

from jkz.agents.backend import Usage
from jkz.review.record import Sha
from jkz.strict import Strict
from jkz.threads.answers import Classified


class ThreadsRecord(Strict):
    format: Literal["threads/v1"] = Field(alias="schema")
    head: Sha
    threads: dict[str, Classified] = Field(description="By the thread's node id on GitHub.")
    models: dict[str, str]
    backends: dict[str, str] = Field(default={}, description="The provider or CLI that answered.")
    usage: dict[str, Usage]
