from unittest.mock import Mock

import pytest

from jkz.core.errors import ModelUnavailableError
from jkz.core.routing import Route
from jkz.core.usage import Usage
from jkz.domain.admission import Admission
from jkz.llm.limiter import CallLimiter
from jkz.llm.meter import CallMeter


@pytest.mark.parametrize(("status", "slowdowns"), [(500, 3), (503, 5), (None, 5)])
def test_a_request_that_keeps_getting_500_stops_slowing_the_others_down(status, slowdowns):
    recorder = Mock(reserve=lambda *_: Admission(others=5))
    route = Route("openai-compatible", "http://127.0.0.1:1/v1", "m")
    meter = CallMeter("judge", CallLimiter(route, recorder, lambda: None), {})

    for _ in range(5):
        meter.begin()
        meter.end(Usage(requests=1, input_tokens=0, output_tokens=0))
        meter.fail(ModelUnavailableError("Down.", status=status))
        meter.backoff.next_wait(ModelUnavailableError("Down."))

    assert (recorder.slow_down.call_count, meter.backoff.failures) == (slowdowns, 5 - slowdowns)
