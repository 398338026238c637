import threading

import pytest

from tests.support.answers import CART, FIXED, GOOD_LOOP, at, minor, review
from tests.support.model import Failure
from tests.support.processes import eventually

pytestmark = [pytest.mark.scenario, pytest.mark.full]

BOT = "rabbit[bot]"


@pytest.fixture
def pull(jkz):
    if BOT not in jkz.hub.tokens:
        jkz.hub.add_account(BOT, "write")
    jkz.configure("gate: {threads: true}")
    jkz.model.script("judge", review(minor(severity="suggestion")))
    opened = jkz.open()
    opened.say("/jkz approve")
    assert opened.state() == "success"
    return opened


def classified(*given):
    entries = [
        {
            "finding_id": f"T{n}",
            "classification": name,
            "reason": "I read it, @rabbit.",
            "location": quote and at(quote),
        }
        for n, (name, quote) in enumerate(given, start=1)
    ]
    return {"threads": entries}


def others(jkz, pull):
    """Whether each thread after jkz's own is resolved, and its replies."""
    pull.gate()
    return [
        (t["isResolved"], [c["body"] for c in t["comments"][1:]]) for t in jkz.hub.threads(pull.number)[1:]
    ]


@pytest.mark.parametrize("way", ["reply", "resolve", "commit"])
def test_an_unanswered_thread_holds_the_gate(jkz, pull, way):
    comment = jkz.hub.start_thread(pull.number, CART, 2, "Start at zero?", by=BOT)
    jkz.hub.reply(pull.number, comment, "Still waiting.", by=BOT)
    assert (pull.state(), comment["html_url"] in pull.summary()) == ("action_required", True)

    if way == "reply":
        jkz.hub.reply(pull.number, comment, "Yes.")
    elif way == "resolve":
        jkz.hub.resolve(jkz.hub.threads(pull.number)[1])
    else:
        pull.push({CART: "import math\n" + FIXED})
        pull.say("/jkz approve")
        assert pull.state() == "action_required"
        pull.push({CART: FIXED.replace("amount = 0", "amount = 0.0")})
        pull.say("/jkz approve")

    assert pull.state() == "success"


def test_threads_hold_nothing_unless_the_configuration_says_so(jkz, pull):
    jkz.hub.start_thread(pull.number, CART, 2, "Why zero?", by="admin")
    assert pull.state() == "action_required"

    jkz.configure(None)

    assert pull.state() == "success"


def test_bots_threads_are_classified_answered_and_only_then_resolved(jkz, pull):
    for line in range(1, 6):
        jkz.hub.start_thread(pull.number, CART, line, f"Claim {line}", by=BOT)
    jkz.hub.start_thread(pull.number, CART, 1, "A person's question", by="admin")
    proofs = [
        ("VALID", None),
        ("FALSE_POSITIVE", GOOD_LOOP),
        ("OUT_OF_SCOPE", None),
        ("ALREADY_FIXED", GOOD_LOOP),
    ]
    answer = classified(*proofs, ("FALSE_POSITIVE", "if not items:"))
    jkz.model.script("classifier", answer, answer)
    assert "needs write access" in pull.say("/jkz threads", by="triager")

    reply = pull.say("/jkz threads")

    assert "2 valid, 1 false positive, 1 out of scope, 1 already fixed" in reply
    threads = others(jkz, pull)
    assert [(done, len(replies)) for done, replies in threads] == [
        (False, 1),
        *[(True, 1)] * 3,
        (False, 1),
        (False, 0),
    ]
    assert (GOOD_LOOP.strip() in threads[1][1][0], "`@rabbit`" in threads[1][1][0]) == (True, True)
    assert "A person's question" not in jkz.model.asked("classifier")[0].text
    assert pull.gate()["output"]["title"] == "Waiting for an answer to 3 threads"
    assert "No open thread" in pull.say("/jkz threads")


@pytest.mark.parametrize(
    ("fault", "outcome"), [({"status": 502, "after": True}, (True, 1)), ({"status": 403}, (False, 0))]
)
def test_a_thread_is_answered_once_and_never_resolved_without_its_reply(jkz, pull, fault, outcome):
    jkz.hub.start_thread(pull.number, CART, 1, "Rename it.", by=BOT)
    jkz.model.script("classifier", classified(("OUT_OF_SCOPE", None)))
    jkz.hub.fault("POST", r"/replies$", **fault)

    reply = pull.say("/jkz threads")

    assert [(done, len(replies)) for done, replies in others(jkz, pull)] == [outcome]
    assert ("could not be answered" in reply) != outcome[0]


def test_a_classification_that_fails_or_is_overtaken_says_so_and_touches_nothing(jkz, pull):
    jkz.hub.start_thread(pull.number, CART, 1, "Rename it.", by=BOT)
    may_answer = threading.Event()
    jkz.model.script(
        "classifier", Failure(401), lambda _: may_answer.wait(60) and classified(("OUT_OF_SCOPE", None))
    )
    assert "The classification failed" in pull.say("/jkz threads")

    asked = jkz.hub.comment(pull.number, "/jkz threads")
    eventually(lambda: len(jkz.model.asked("classifier")) == 2)
    pull.push({"later.py": "x = 1\n"})
    may_answer.set()

    assert "changed or closed first" in pull.comments(f"reply:{asked['id']}")[0]["body"]
    assert others(jkz, pull) == [(False, [])]
