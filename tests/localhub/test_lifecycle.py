import pytest

from tests.support.hub import HubError


def sent(hub):
    return [f"{each['event']}.{each['action']}" for each in hub.deliveries()]


def test_a_suspended_installation_is_listed_but_cut_off(fresh):
    fresh.suspend()
    fresh.open_issue()
    with pytest.raises(HubError, match="403"):
        fresh.mint("other")
    assert fresh.status("GET", "pulls", "app") == 403
    with pytest.raises(AssertionError, match="suspended"):
        fresh.git("ls-remote", "origin", by="app")
    assert fresh.ask("GET", "/app/installations", "jwt")[0]["suspended_at"]
    fresh.suspend(False)
    assert fresh.status("GET", "pulls", "app") == 200
    assert sent(fresh) == ["installation.suspend", "installation.unsuspend"]


def test_installing_again_gives_a_new_id_and_revives_no_token(fresh):
    old = fresh.installation
    fresh.uninstall()
    fresh.open_issue()
    assert fresh.install() != old
    assert fresh.status("POST", f"/app/installations/{old}/access_tokens", "jwt") == 404
    assert fresh.status("GET", "pulls", "app") == 401
    assert sent(fresh) == ["installation.deleted", "installation.created"]
    assert fresh.last("installation")["repositories"][0]["full_name"] == "acme/shop"


def test_a_removed_repository_is_like_anyone_elses(fresh):
    fresh.select_repository(False)
    fresh.open_issue()
    assert fresh.ask("GET", "/installation/repositories", "app")["repositories"] == []
    assert fresh.status("GET", "installation", "jwt") == 404
    with pytest.raises(HubError, match="422"):
        fresh.mint("other", repositories=["shop"])
    assert (fresh.status("GET", "issues", "app"), fresh.status("POST", "issues", "app", {})) == (200, 403)
    fresh.ask("PATCH", "", "admin", {"private": True})
    assert fresh.status("GET", "issues", "app") == 404
    fresh.select_repository()
    assert fresh.status("GET", "issues", "app") == 200
    assert sent(fresh) == ["installation_repositories.removed", "installation_repositories.added"]


def test_a_former_name_leads_to_the_repository(enterprise):
    hub, old_clone = enterprise, enterprise.clone_url
    hub.fork("stranger")
    hub.rename("Store")
    event = hub.last("repository")
    assert event["changes"]["repository"]["name"]["from"] == "shop"
    assert event["repository"]["full_name"] == hub.repo == "acme/Store"

    moved = hub.api("POST", "/repos/acme/shop/issues", "app", {"title": "Moved"})
    assert moved.status_code == 307
    issue = hub.ask("POST", moved.headers["Location"], "app", {"title": "Moved"})
    assert issue["html_url"] == f"{hub.url}/acme/Store/issues/1"
    moved = hub.api("GET", "/repos/acme/shop/issues?state=closed", "app")
    assert (moved.status_code, hub.ask("GET", moved.headers["Location"], "app")) == (301, [])
    found = hub.graphql('{ repository(owner: "acme", name: "shop") { nameWithOwner } }')
    assert found["repository"]["nameWithOwner"] == "acme/Store"
    assert hub.push("topic", {"a": ""}) in hub.git("ls-remote", old_clone, by="app")
    hub.push("topic", {"b": ""}, fork="stranger")

    hub.rename("shop")
    assert (hub.status("GET", ""), hub.status("GET", "/repos/acme/store")) == (200, 301)


def test_a_transfer_keeps_the_id_and_changes_the_installation(fresh):
    before, old = fresh.ask("GET", "")["id"], fresh.installation
    new = fresh.transfer("globex")
    assert [(each["action"], each["payload"]["installation"]["id"]) for each in fresh.deliveries()] == [
        ("created", new),
        ("removed", old),
        ("added", new),
        ("transferred", new),
    ]
    event = fresh.last("repository")
    assert (event["repository"]["id"], event["repository"]["full_name"]) == (before, "globex/shop")
    assert event["changes"]["owner"]["from"]["organization"]["login"] == "acme"
    assert fresh.status("POST", "issues", "app", {"title": "Old token"}) == 403
    fresh.mint("app")
    fresh.open_issue(by="app")

    fresh.transfer("initech", installed=False)
    assert sent(fresh)[-1] == "installation_repositories.removed"
