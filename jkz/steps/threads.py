"""The step that `/jkz threads` asks for."""

from jkz.agents.ask import Agents
from jkz.agents.backend import Usage
from jkz.agents.messages import classifier_message
from jkz.agents.tools import checkout_tools
from jkz.review.brief import Brief
from jkz.threads.answers import Classified
from jkz.threads.record import ThreadsRecord
from jkz.threads.rules import THREADS_RECORD_FORM, proved, threads_form
from jkz.validation import validate
from jkz.workspace.masked import MaskedCheckout

_PER_CALL = 10


def classify_threads(brief: Brief, checkout: MaskedCheckout, agents: Agents) -> ThreadsRecord:
    classified: dict[str, Classified] = {}
    models = {}
    usage = Usage(requests=0, input_tokens=0, output_tokens=0)
    for start in range(0, len(brief.threads), _PER_CALL):
        batch = {
            f"T{n}": thread for n, thread in enumerate(brief.threads[start : start + _PER_CALL], start + 1)
        }
        message = classifier_message(brief, batch, checkout, agents.settings.batch_chars // 4)
        answered = agents.ask(
            "classifier", message, threads_form(list(batch), checkout), checkout_tools(checkout)
        )
        classified |= {
            batch[entry.finding_id].id: proved(entry, checkout) for entry in answered.value.threads
        }
        models["classifier"] = answered.model
        usage += answered.usage
    record = ThreadsRecord(
        format="threads/v1",
        head=checkout.head,
        threads=classified,
        models=models,
        usage={"classifier": usage},
    )
    return validate(record.model_dump_json(), THREADS_RECORD_FORM)
