import time

import pytest

pytestmark = [pytest.mark.scenario, pytest.mark.full]


@pytest.mark.parametrize("anew", ["installation", "repository", "first repository"])
def test_pull_requests_older_than_the_installation_wait_for_a_push_or_a_request(deploy, anew):
    jkz = deploy()
    jkz.settle()
    if anew != "repository":
        jkz.hub.uninstall()
    if anew == "first repository":
        # Unheard, so that jkz first sees the new installation when it is empty.
        jkz.hub.drop_deliveries()
        jkz.hub.install()
        jkz.hub.drop_deliveries(False)
    if anew != "installation":
        jkz.hub.select_repository(False)
    jkz.settle()
    idle, pushed, pushed_unheard, asked = old = [jkz.open({"file.txt": f"{n}\n"}) for n in range(4)]
    # GitHub's times are whole seconds.
    time.sleep(1)

    jkz.hub.install() if anew == "installation" else jkz.hub.select_repository()

    assert {pull.gate()["output"]["title"] for pull in old} == {"Waiting for a push or a request"}
    assert "It was opened before jkz was installed." in idle.summary()
    assert jkz.model.asked("judge") == []

    pushed.push({"file.txt": "pushed\n"})
    asked.say("/jkz review")
    jkz.hub.drop_deliveries()
    pushed_unheard.push({"file.txt": "unheard\n"})
    new_unheard = jkz.open()
    jkz.hub.drop_deliveries(False)
    for pull in (idle, pushed_unheard, new_unheard):
        pull.say("/jkz help")

    assert [len(pull.reports()) for pull in (*old, new_unheard)] == [0, 1, 1, 1, 1]
