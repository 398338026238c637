"""What the classifier made of an issue."""

from typing import Literal

from jkz.strict import Strict

Complexity = Literal["trivial", "quick", "standard"]


class Sizing(Strict):
    complexity: Complexity
