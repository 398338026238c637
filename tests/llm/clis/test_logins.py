import json
import stat
import time

import pytest

from jkz.core.errors import ModelError, QuotaError
from jkz.llm.cli.adapters import ADAPTERS
from tests.llm.clis.lab import ANSWER
from tests.support.model import Failure

pytestmark = pytest.mark.full


def test_a_login_goes_to_the_vendor_and_cannot_be_read_by_the_model(lab, protection):
    lab.set(JKZ_SANDBOX=protection)
    lab.as_the_vendor()
    file, access = lab.log_in()
    before = file.read_bytes()
    with lab.open(session="one") as talk:
        copy = lab.work.parent / "home" / ADAPTERS[lab.cli]().login_file
        lab.vendors.script([lab.read(file), lab.read(copy), lab.search("oken", copy.parent)])
        assert json.loads(talk.ask(f"Look at @{copy}")) == ANSWER
    assert [request.credential for request in lab.vendors.requests] == [access, access]
    assert lab.meter.replies == [2]
    assert access not in lab.heard and file.read_bytes() == before
    assert not [path for path in lab.jkz_home.rglob("*") if path.is_file() and access in path.read_text()]


def test_a_renewed_login_gets_back_to_the_operator(lab):
    lab.as_the_vendor()
    file, _ = lab.log_in(seconds=-60)
    lab.ask()
    renewed = lab.vendors.renewed[-1]
    assert lab.vendors.requests[-1].credential == renewed and renewed in file.read_text()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert [*file.parent.iterdir()] == [file]


# Given two seconds, jkz hands the new login to the CLI while that still runs.
@pytest.mark.parametrize("seconds", [0, 2])
def test_a_login_that_another_job_renewed_meanwhile_is_picked_up(lab, seconds):
    def refuse(request):
        if request.credential == newer[0]:
            return ANSWER
        if not newer[0]:
            newer[0] = lab.log_in()[1]
            time.sleep(seconds)
        return Failure(401)

    lab.as_the_vendor()
    lab.log_in()
    newer, lab.vendors.default = [None], refuse
    lab.vendors.renews = False
    assert json.loads(lab.ask()) == ANSWER


def test_a_login_goes_to_another_endpoint_only_where_the_two_are_named_together(lab):
    file, access = lab.log_in()
    lab.set(HTTPS_PROXY=lab.vendors.url, SSL_CERT_FILE=lab.vendors.authority)
    lab.ask()
    lab.set_own(LOGIN=file)
    lab.ask()
    lab.set(JKZ_JUDGE_BACKEND=lab.cli, JKZ_JUDGE_ENDPOINT=lab.vendors.url.replace("127.0.0.1", "localhost"))
    lab.ask()
    assert [request.credential for request in lab.vendors.requests] == ["none", access, "none"]


def test_with_neither_key_nor_login_nothing_is_run(lab):
    lab.set_own(KEY=None, ENDPOINT=None)
    with pytest.raises(ModelError, match=f"no key and no login.*run `{lab.cli}"):
        lab.ask()
    assert lab.meter.runs == []


def test_the_limit_of_a_subscription_is_exhausted_quota(lab):
    resets = int(time.time()) + 7200
    limit = "anthropic-ratelimit-unified"
    reason = {
        "@type": "type.googleapis.com/google.rpc.ErrorInfo",
        "reason": "QUOTA_EXHAUSTED",
        "domain": "cloudcode-pa.googleapis.com",
    }
    capacity = "You have exhausted your capacity on this model. Your quota will reset after 2h."
    replies = {
        "codex": Failure(429, {"error": {"type": "usage_limit_reached", "resets_at": resets}}),
        "claude": Failure(
            429,
            headers={
                f"{limit}-status": "rejected",
                f"{limit}-reset": resets,
                f"{limit}-representative-claim": "five_hour",
            },
        ),
        "gemini": Failure(429, {"error": {"code": 429, "message": capacity, "details": [reason]}}),
    }
    lab.as_the_vendor()
    lab.log_in()
    lab.vendors.default = replies[lab.cli]
    with pytest.raises(QuotaError):
        lab.ask()
