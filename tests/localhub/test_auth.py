import re
import time

import pytest
from cryptography.hazmat.primitives.asymmetric import rsa


@pytest.mark.parametrize(("claim", "offset"), [("exp", -1), ("exp", 700), ("iat", 60)])
def test_a_jwt_with_bad_times_is_refused(hub, claim, offset):
    hub.tokens["bad"] = hub.jwt(**{claim: int(time.time()) + offset})
    assert hub.status("GET", "/app", "bad") == 401


def test_a_jwt_must_come_from_this_app(hub):
    hub.tokens["by client id"] = hub.jwt(iss=hub.ask("GET", "/app", "jwt")["client_id"])
    hub.tokens["other app"] = hub.jwt(iss="1")
    hub.tokens["other key"] = hub.jwt(rsa.generate_private_key(65537, 2048))
    assert [hub.status("GET", "/app", by) for by in ("by client id", "other app", "other key")] == [
        200,
        401,
        401,
    ]


def test_each_kind_of_credential_opens_its_own_routes(hub):
    assert hub.status("GET", "/app", "app") == 401
    assert hub.status("GET", "pulls", "jwt") == 401
    assert hub.status("GET", "/installation/repositories", "writer") == 403
    assert hub.status("POST", "issues", None, {"title": "Hello"}) == 401
    assert hub.status("POST", "/graphql", None, {"query": "{ __typename }"}) == 401


def test_a_token_can_be_narrowed_but_not_widened(hub):
    [repository] = hub.ask("GET", "/installation/repositories", "app")["repositories"]
    minted = hub.mint("narrow", repository_ids=[repository["id"]], permissions={"issues": "read"})
    assert re.fullmatch(rf"ghs_{hub.env['JKZ_APP_ID']}_[\w-]+\.[\w-]+\.[\w-]+", minted["token"])
    assert hub.status("GET", "issues", "narrow") == 200
    assert hub.status("GET", "pulls", "narrow") == 403
    refused = hub.api("POST", "issues", "narrow", {"title": "Hello"})
    assert (refused.status_code, refused.headers["X-Accepted-GitHub-Permissions"]) == (403, "issues=write")

    path = f"/app/installations/{hub.installation}/access_tokens"
    assert hub.status("POST", path, "jwt", {"permissions": {"administration": "write"}}) == 422
    assert hub.status("POST", path, "jwt", {"repository_ids": [1]}) == 422
    assert hub.status("POST", "/app/installations/1/access_tokens", "jwt") == 404


def test_commenting_on_a_pull_request_takes_more_than_the_issues_permission(hub):
    hub.mint("narrow", permissions={"issues": "write"})
    assert hub.status("POST", f"issues/{hub.open_issue()}/comments", "narrow", {"body": "Hi"}) == 201
    assert hub.status("POST", f"issues/{hub.new_pull()[0]}/comments", "narrow", {"body": "Hi"}) == 403


def test_expired_tokens_are_refused_until_a_new_one_is_minted(hub):
    hub.expire_tokens()
    assert hub.status("GET", "pulls", "app") == 401
    hub.mint("app")
    assert hub.status("GET", "pulls", "app") == 200


def test_roles_are_reported_as_github_reports_them(hub):
    def role(login):
        answer = hub.ask("GET", f"collaborators/{login}/permission", "app")
        return answer["permission"], answer["role_name"]

    hub.add_account("keeper", "maintain")
    assert [role(login) for login in ("admin", "keeper", "writer", "triager", "stranger")] == [
        ("admin", "admin"),
        ("write", "maintain"),
        ("write", "write"),
        ("read", "triage"),
        ("read", "read"),
    ]
    hub.set_role("keeper", "none")
    assert role("keeper") == ("read", "read")
    assert hub.status("GET", "collaborators/nobody/permission", "app") == 404


def test_a_private_repository_is_hidden_from_strangers(hub):
    hub.ask("PATCH", "", "admin", {"private": True})
    try:
        assert [hub.status("GET", "pulls", by) for by in (None, "stranger", "triager", "app")] == [
            404,
            404,
            200,
            200,
        ]
        with pytest.raises(AssertionError, match="could not read Username"):
            hub.git("ls-remote", "origin", by=None)
        assert "refs/heads/main" in hub.git("ls-remote", "origin", by="app")
    finally:
        hub.ask("PATCH", "", "admin", {"private": False})
