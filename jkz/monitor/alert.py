"""Something that the monitor found."""

from typing import Literal

from jkz.strict import Strict


class Alert(Strict):
    # The same for as long as the trouble is.
    key: str
    check: str
    level: Literal["notice", "warning", "error"]
    # Plain text. Commands stand between backticks.
    text: str
    remedy: str = ""
    repository_id: int | None = None
    number: int | None = None
