"""What code checks in the prover's answer before anything runs."""

import re
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from jkz.agents.prove import sandboxes
from jkz.agents.prove.answers import Basis, Edit, ProverRules
from jkz.agents.prove.messages import diff_around
from jkz.agents.prove.runner import SandboxConfig
from jkz.agents.toolchains.config import Toolchain
from jkz.agents.toolchains.provider import Ready, Unavailable
from jkz.domain.config import Config
from jkz.domain.jobs import ReviewInput
from jkz.domain.review.finding_set import FindingSet
from jkz.domain.review.history import History
from jkz.domain.review.record import Claim
from tests.support.answers import BAD_LOOP, CART, at, claim

TEST = "tests/test_cart.py"


@pytest.fixture
def rules(change):
    change.commit({TEST: "# One item totals\r\n# its price.\r\nassert total([3]) == 3\r\n"})
    finding = FindingSet(History(), change.masked, "change").add(Claim.model_validate(claim()), "judge")
    return ProverRules(finding, change.masked, Config(), "Add a total\n\nIt sums\nevery item.", ())


def test_a_basis_has_to_be_where_it_is_said_to_be(rules):
    places = {
        (None, "It sums every item."): "the change's description",
        (TEST, "# its price. assert total([3])"): f"`{TEST}:2`",
        (TEST, "It sums every item."): None,
        (TEST, "assert"): None,
        (CART, BAD_LOOP): None,
        # The change removes this.
        ("old.py", "check(user) run()"): None,
    }
    assert {key: rules.place_of(Basis(path=key[0], quote=key[1])) for key in places} == places


def test_a_fix_is_applied_whole_or_not_at_all_and_only_to_the_product(rules):
    def placed(*locations):
        edits = [Edit(location=location, replacement="pass") for location in locations]
        return [(edit.location.line, edit.replacement) for edit in rules.placed(edits)]

    loop = at(BAD_LOOP.strip(), 1)
    assert placed(loop) == [(3, "    pass")]
    assert placed(loop, loop) == []
    assert placed(loop, at("no such line", 1)) == []
    assert placed(at("assert total([3]) == 3", 3, TEST)) == []


def test_a_large_diff_shows_source_and_docs_before_tests_and_names_what_is_left_out():
    sizes = {"tests/test_a.py": 9_000, "tests/test_cart.py": 9_000, "CHANGES": 9, "tax.py": 9_000, CART: 9}
    diff = diff_around(CART, [SimpleNamespace(path=p, old_path=p, patch="x" * n) for p, n in sizes.items()])
    assert re.findall("--- (.*)", diff) == [CART, "tax.py", "CHANGES", "tests/test_cart.py"]
    assert diff.endswith("left out for room:\ntests/test_a.py")


def test_each_project_of_a_repository_gets_its_own_toolchain(change, tmp_path, monkeypatch):
    found = {name: Ready(Toolchain(mounts={tmp_path: tmp_path / name}), "pytest {test}") for name in "ab"}
    missing = Unavailable("None.")
    monkeypatch.setattr(
        sandboxes, "open_toolchain", lambda *_, paths, **__: nullcontext(found.get(paths[0][0], missing))
    )
    inputs, config = ReviewInput(title="", body="", config=Config()), SandboxConfig("acme/shop", tmp_path)
    boxes = sandboxes.Sandboxes(inputs, change.masked, change.agents(), config)

    def ready(project):
        with boxes.reproducer_for(SimpleNamespace(location=SimpleNamespace(path=f"{project}/x.py"))) as each:
            return each.runner.ready

    with pytest.raises(sandboxes.NotRunError):
        ready("c")
    assert [ready("a"), ready("b")] == [*found.values()]
