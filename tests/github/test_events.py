import pytest

from jkz.github.events import Payload, read_event

OTHER, CONFIG, OWNERS = ({"modified": [path]} for path in ("a.py", ".github/jkz.yml", "CODEOWNERS"))


@pytest.mark.parametrize(
    ("branch", "fields", "expected"),
    [
        ("main", {"commits": [OTHER]}, (False, False)),
        ("main", {"commits": [OTHER, CONFIG]}, (True, False)),
        ("release", {"commits": [CONFIG, OWNERS]}, (False, True)),
        # The payload lists neither the commits that a force push drops, nor those past GitHub's limit.
        ("main", {"forced": True}, (True, True)),
        ("release", {"forced": True}, (False, True)),
        ("main", {"commits": [OTHER] * 2048}, (True, True)),
    ],
)
def test_a_push_that_may_change_the_configuration_or_the_owners_says_so(branch, fields, expected):
    repository = {"id": 1, "full_name": "acme/shop", "default_branch": "main"}
    payload = Payload(installation={"id": 1}, repository=repository, ref=f"refs/heads/{branch}", **fields)

    push = read_event("guid", "push", payload, app_id=1, now=0).push

    assert (push.reconfigures, push.changes_owners) == expected
