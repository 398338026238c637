"""The step that `/jkz threads` asks for."""

from jkz.agents.ask import Agents, Credits
from jkz.agents.messages import classifier_message
from jkz.review.brief import Brief
from jkz.threads.answers import Classified
from jkz.threads.record import ThreadsRecord
from jkz.threads.rules import THREADS_RECORD_FORM, proved, threads_form
from jkz.validation import validate
from jkz.workspace.masked import MaskedCheckout

_PER_CALL = 10


def classify_threads(brief: Brief, checkout: MaskedCheckout, agents: Agents) -> ThreadsRecord:
    classified: dict[str, Classified] = {}
    credits = Credits()
    for start in range(0, len(brief.threads), _PER_CALL):
        batch = {
            f"T{n}": thread for n, thread in enumerate(brief.threads[start : start + _PER_CALL], start + 1)
        }
        message = classifier_message(brief, batch, checkout, agents.settings.batch_chars // 4)
        answered = agents.ask("classifier", message, threads_form(list(batch), checkout), checkout, start)
        classified |= {
            batch[entry.finding_id].id: proved(entry, checkout)
            for entry in credits.add("classifier", answered).threads
        }
    record = ThreadsRecord(format="threads/v1", head=checkout.head, threads=classified, **credits.fields())
    return validate(record.model_dump_json(), THREADS_RECORD_FORM)
