"""An approval or override that was given on GitHub, and needs the passphrase."""

from typing import Literal

from jkz.strict import Strict

CONFIRM_PATH = "/confirm/"


class Request(Strict):
    """All that the person who confirms it is shown. Its texts are other people's, and plain."""

    # Cannot be guessed, and is void once the passphrase changes.
    token: str
    kind: Literal["approval", "override"]
    login: str
    at: float
    repository: str
    number: int
    title: str
    url: str
    sha: str
    base_ref: str
    # An override's.
    reason: str = ""
    report_url: str | None = None
    # What confirming it also lets through: findings that were dismissed, or that an override passes over.
    cautions: tuple[str, ...] = ()
