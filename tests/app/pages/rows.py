"""Rows as the product stores them, for tests that need no server."""

import time

from jkz.core.usage import Usage
from jkz.db import tables
from jkz.db.calls import Account, save_call
from jkz.db.gate import CheckKey, save_claim
from jkz.domain.config import Config
from jkz.domain.cost import Call
from jkz.domain.gate.check_run import GATE_CHECK, CheckContent
from jkz.domain.jobs import ReviewInput
from jkz.domain.pipeline import Move, Run
from jkz.domain.subject import Subject
from tests.support.databases import add_row

SHOP, DOCS = 7, 70


def add_repositories(connection):
    for repository_id, name in ((SHOP, "acme/shop"), (DOCS, "acme/docs")):
        add_row(connection, tables.repositories, id=repository_id, full_name=name)


def add_run(connection, issue, phase, at=100, repository_id=SHOP, text=None, reason="It moved.", **fields):
    texts = dict.fromkeys(("starter", "body", "base_ref"), "x")
    run = Run(
        **texts,
        id=f"run-{repository_id}-{issue}",
        issue=issue,
        position=0,
        title=f"Issue {issue}",
        labels=(),
        is_feature=True,
        moves=(Move(phase=phase, at=at, reason=reason),),
        **fields,
    )
    values = {"id": run.id, "issue": issue, "pull": run.pull, "phase": phase, "updated_at": at}
    add_row(connection, tables.runs, **values, repository_id=repository_id, run=text or run.model_dump_json())
    return run


def add_round(connection, number, repository_id=SHOP, position=0, **values):
    subject = Subject(repository_id, number)
    plain = {
        "id": f"round-{repository_id}-{number}-{position}",
        "kind": "review",
        "state": "finished",
        "inputs": ReviewInput(title=f"Change {number}", body="", config=Config()).model_dump_json(),
        "created_at": time.time(),
    }
    add_row(connection, tables.jobs, **plain | values, subject=subject.key, position=position)
    return (plain | values)["id"]


def add_spend(connection, round_id, usd=0.25):
    """One call of 15 tokens."""
    usage = Usage(requests=1, input_tokens=10, output_tokens=5, usd=usd)
    call = Call("call", "judge", "openai", "models.example", "big", usage, 1.0)
    save_call(connection, Account(Subject(SHOP, 1), round_id, "review", 1), call)


def add_subject(connection, number, **values):
    key = Subject(SHOP, number).key
    add_row(connection, tables.subjects, key=key, repository_id=SHOP, number=number, **values)


def add_claim(connection, number, title="Waiting for approval", conclusion="action_required"):
    add_subject(connection, number)
    content = CheckContent(conclusion=conclusion, title=title, summary="", details_url="", external_id="")
    save_claim(connection, Subject(SHOP, number), CheckKey(SHOP, f"sha-{number}", GATE_CHECK), content)
