"""What scripted models say about an issue that asks for the shop's cart."""

from jkz.core.roles import QA_ROLES
from tests.support.answers import CART, at, claim, confirm_all, review

STEP = "Write `total(items)`, which adds up the prices."
ROLES = ("classifier", "architect", "auditor", "curator", *QA_ROLES)


def sized(complexity):
    return {"complexity": complexity, "confidence": "high", "reasoning": "The issue says what to change."}


def plan(**changes):
    return {
        "scope": {"summary": "Add a cart that can total its items.", "left_out": ["Discounts."]},
        "steps": [STEP],
        "files": [{"path": CART, "action": "create", "purpose": "The cart and its total."}],
        "risks": [],
        "acceptance_criteria": ["Two items at 3 and 4 total 7."],
        "tests": ["A cart with two items."],
        "decisions": [],
        "questions": [],
    } | changes


def question(kind="needs_decision", **changes):
    return {"question": "Does the total include tax?", "kind": kind, "answer": "It does not."} | changes


def design_decision(title="Keep prices in whole cents"):
    return {
        "title": title,
        "context": "Totals must be exact.",
        "chosen": "Integers that count cents",
        "reason": "They add up without rounding.",
        "alternatives": [{"option": "Floats", "drawback": "0.1 + 0.2 is not 0.3."}],
        "consequences": ["Prices are divided by 100 for display."],
    }


def threat_model(**changes):
    threat = {
        "category": "tampering",
        "threat": "A buyer sends a negative price and pays less.",
        "mitigation": "`total` refuses a price below zero.",
    }
    return {
        "assets": ["The amount charged."],
        "boundaries": ["The buyer's items."],
        "threats": [threat],
    } | changes


def objection(**changes):
    return (
        claim(
            title="An empty cart is not planned for",
            evidence="No step says what `total([])` returns.",
            impact="A new buyer's first page may fail.",
            recommendation="Say that it returns 0.",
            location=at(STEP, 8, "PLAN"),
        )
        | changes
    )


def model_names():
    """Settings under which these roles' model names are their own."""
    return {f"JKZ_{role.upper()}_MODEL": role for role in ROLES}


def play_along_with_plans(model):
    """Unless scripted otherwise: a standard issue, a plan that passes, and QA that finds nothing.

    The Architect is asked for the threat model too, after each plan of a security issue.
    """
    model.always("classifier", lambda request: sized("standard") if _asks(request, "complexity") else None)
    model.always("architect", lambda request: threat_model() if _asks(request, "threats") else plan())
    model.always("curator", confirm_all)
    for role in ("auditor", *QA_ROLES):
        model.always(role, review())


def _asks(request, field):
    return field in request.schema["properties"]
