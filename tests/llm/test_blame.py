"""A conversation that jkz itself ends is no failure of the model, and one that fails is still billed."""

import pytest

from jkz.agents.recording import SupersededError
from jkz.core.errors import ModelError, TruncatedError
from jkz.core.routing import routes_for
from jkz.core.settings import load_settings
from jkz.core.usage import NO_USAGE, Usage
from jkz.core.validation import OutputValidator, schema_of
from jkz.domain.cost import CeilingError
from jkz.domain.sizing import SizingAnswer
from jkz.domain.steps import Answered
from jkz.llm.ask import Agents, Attribution, Journal
from jkz.llm.backend import LocalRecorder, Tool
from jkz.llm.limiter import CallLimiter
from jkz.llm.meter import CallMeter
from tests.support.model import Call

VALIDATOR = OutputValidator(SizingAnswer, schema_of(SizingAnswer), lambda _: (), str)
USED = Usage(requests=1, input_tokens=10, output_tokens=5, usd=1)


@pytest.fixture
def settings(tmp_path, model):
    return load_settings({"JKZ_HOME": str(tmp_path)} | model.env())


def test_a_stop_that_a_tool_notices_fails_no_call(settings, model):
    def write_file():
        raise SupersededError

    model.script("classifier", [Call("write_file", {})])
    tool = Tool("write_file", "Writes.", {"type": "object", "properties": {}}, write_file)
    recorder = LocalRecorder(settings)

    with pytest.raises(ModelError, match="SupersededError"):
        Agents(settings, Journal(), recorder).ask("classifier", "Go.", VALIDATOR, more_tools=[tool])

    assert [(call.outcome, call.error) for call in recorder.calls] == [("answered", None)]


@pytest.mark.parametrize(
    ("error", "outcome"),
    [(CeilingError("Reached.", "usd"), "answered"), (TruncatedError("Cut."), "truncated")],
)
def test_a_call_that_a_ceiling_cuts_off_has_not_failed(settings, error, outcome):
    recorder = LocalRecorder(settings)
    meter = CallMeter(
        "judge", CallLimiter(routes_for("judge", settings.variables)[0], recorder, lambda: None), {}
    )
    meter.begin()
    meter.end(USED)

    meter.fail(error)

    assert [call.outcome for call in recorder.calls] == [outcome]


def test_a_record_has_the_cost_of_what_failed_but_only_the_models_that_answered():
    free = NO_USAGE.model_copy(update={"requests": 1})
    attribution = Attribution([("judge", USED), ("judge", free), ("prover", USED), ("lens", NO_USAGE)])
    attribution.add("judge", Answered(None, "spare", USED))

    fields = attribution.fields()

    assert (fields["models"], fields["usage"]) == ({"judge": "spare"}, {"judge": USED + USED, "prover": USED})
