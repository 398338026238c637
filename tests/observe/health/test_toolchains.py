"""What `jkz health` says about proof."""

import pytest

from jkz.agents.toolchains.store import Record, Store
from jkz.core import sandbox
from jkz.observe.health.context import HealthContext
from jkz.observe.health.toolchains import check_toolchains


@pytest.mark.parametrize(
    ("obstacle", "switch", "status", "said"),
    [
        ("bubblewrap is not installed", "true", "warn", "Install bubblewrap"),
        ("bubblewrap is not installed", "false", "skipped", "bubblewrap is not installed"),
        (None, "false", "skipped", "JKZ_PROVE is off"),
        (None, "true", "ok", "None is prepared yet"),
    ],
)
def test_it_says_whether_findings_can_be_reproduced(tmp_path, monkeypatch, obstacle, switch, status, said):
    monkeypatch.setattr(sandbox, "obstacle", lambda: obstacle)
    [probe] = check_toolchains(HealthContext({"JKZ_HOME": str(tmp_path), "JKZ_PROVE": switch}, None))
    assert (probe.status, said in probe.detail + probe.remedy) == (status, True)


def test_it_says_what_to_do_about_a_failed_preparation(tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "obstacle", lambda: None)
    context = HealthContext({"JKZ_HOME": str(tmp_path)}, None)
    store = Store(context.settings)
    store.root.mkdir()
    store.write(
        "a", Record(repository="acme/shop", project="Node", failure="It failed.", detail="npm error\n404")
    )
    [probe] = check_toolchains(context)
    assert (probe.status, probe.detail) == (
        "warn",
        "acme/shop (Node): It failed. It ended with: npm error 404",
    )
    assert "by hand" in probe.remedy
    store.write("a", Record(repository="acme/shop", project="Node", failure="No Node.", remedy="Install it."))
    assert next(check_toolchains(context)).remedy == "Install it. See docs/toolchains.md."


def test_it_warns_if_the_reviewers_have_a_model_and_the_prover_has_none(tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "obstacle", lambda: None)
    models = {"JKZ_API_ENDPOINT": "http://127.0.0.1:1/v1", "JKZ_JUDGE_MODEL": "a"}
    probe = next(check_toolchains(HealthContext({"JKZ_HOME": str(tmp_path), **models}, None)))
    assert (probe.status, "Give the prover a model" in probe.remedy) == ("warn", True)
