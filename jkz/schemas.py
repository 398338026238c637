"""The published JSON Schemas. `python -m jkz.schemas DIR` writes them."""

import json
import sys
from pathlib import Path

from pydantic import BaseModel

from jkz.change.answers import ChangeAnswer
from jkz.config import Config
from jkz.eval.report import Report
from jkz.plan.answers import Plan, ThreatModel
from jkz.plan.record import PlanRecord
from jkz.prove.answers import ProverAnswer
from jkz.review.answers import ReviewAnswer, RulingsAnswer
from jkz.review.record import ReviewRecord
from jkz.sizing.record import Sizing, SizingAnswer
from jkz.strict import schema_of
from jkz.threads.answers import ThreadsAnswer
from jkz.triage.answers import TriageAnswer
from jkz.triage.record import TriageRecord

_MODELS: dict[str, type[BaseModel]] = {
    "review": ReviewAnswer,
    "rulings": RulingsAnswer,
    "prover": ProverAnswer,
    "change": ChangeAnswer,
    "triage": TriageAnswer,
    "threads": ThreadsAnswer,
    "sizing": SizingAnswer,
    "plan": Plan,
    "threat-model": ThreatModel,
    "sizing-record": Sizing,
    "plan-record": PlanRecord,
    "review-record": ReviewRecord,
    "triage-record": TriageRecord,
    "eval": Report,
    "config": Config,
}


def schema_files() -> dict[str, str]:
    return {
        f"{name}.schema.json": json.dumps(schema_of(model), indent=2) + "\n"
        for name, model in _MODELS.items()
    }


if __name__ == "__main__":
    for file, text in schema_files().items():
        Path(sys.argv[1], file).write_text(text, encoding="utf-8")
