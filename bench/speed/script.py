"""The model: both tools are told of the same fault, at the same pace."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bench.speed.pr_agent import PrAgent
from bench.speed.shop import FAULTY_LINE, FAULTY_NUMBER, FAULTY_PATH
from tests.support.answers import at, claim, confirm_all, defer_minors, review
from tests.support.model import Request, ScriptedModel

_CLAIM = claim(location=at(FAULTY_LINE, FAULTY_NUMBER, FAULTY_PATH))
FINDING: str = _CLAIM["title"]
_YAML = f"""review:
  estimated_effort_to_review_[1-5]: 2
  relevant_tests: |
    No
  key_issues_to_review:
    - relevant_file: |
        {FAULTY_PATH}
      issue_header: |
        {FINDING}
      issue_content: |
        {_CLAIM["evidence"]} {_CLAIM["impact"]}
      start_line: {FAULTY_NUMBER}
      end_line: {FAULTY_NUMBER}
  security_concerns: |
    No
"""


class Script:
    def __init__(self, model: ScriptedModel) -> None:
        self.seconds = 0.0
        self._may_answer = threading.Event()
        self._may_answer.set()
        model.always("judge", self._paced(lambda _: review(_CLAIM)))
        model.always("inspector", self._paced(confirm_all))
        # Only the larger change has a validator's finding to decide.
        model.always("triage", self._paced(defer_minors))
        model.always(PrAgent.reviewer, self._paced(lambda _: _YAML))

    @contextmanager
    def held(self) -> Iterator[None]:
        """No request is answered until the block ends."""
        self._may_answer.clear()
        try:
            yield
        finally:
            self._may_answer.set()

    def _paced(self, reply: Callable[[Request], object]) -> Callable[[Request], object]:
        def answer(request: Request) -> object:
            self._may_answer.wait()
            time.sleep(self.seconds)
            return reply(request)

        return answer
