"""The gateway's rules, and what it does when a registry misbehaves."""

import secrets
import socket
from contextlib import closing

import httpx2
import pytest

from jkz.agents.toolchains import installer
from jkz.agents.toolchains.gateway import Gateway
from tests.support.proofs import confined

INSIDE = "127.0.0.201:3128"


def test_only_paths_under_the_registry_are_allowed_and_links_to_it_are_rewritten():
    with closing(Gateway("https://ada:word@mirror.invalid/npm")) as gateway:
        assert gateway.allow(gateway.registry, ["https://public.invalid"]) == f"http://{INSIDE}/npm"
    assert gateway.upstream(INSIDE, "/npm/@a%2fb") == "https://mirror.invalid/npm/@a%2fb"
    for path in (
        "/npm-private/a",
        "/npm/../a",
        "/npm/%2e%2e/a",
        "/npm/..;/a",
        "/npm/a%2f..%2f..",
        "@x.invalid/npm/",
    ):
        assert gateway.upstream(INSIDE, path) is None
    for host in ("mirror.invalid", "127.0.0.202:3128"):
        assert gateway.upstream(host, "/npm/a") is None
    links = b"https://ada:word@mirror.invalid/npm/a https://public.invalid/b https://public.invalid.x/c"
    expected = f"http://{INSIDE}/npm/a http://{INSIDE}/npm/b https://public.invalid.x/c"
    assert gateway.rewrite(links).decode() == expected


def test_a_redirect_is_followed_within_the_registry_but_not_to_another_server(registry, listener):
    registry.pages |= {"/moved": "/file", "/file": b"content", "/away": f"{listener.url}/file"}
    with closing(Gateway(registry.url)) as gateway:
        gateway.allow(registry.url)
        with gateway.download(f"{registry.url}/moved") as response:
            assert response.read() == b"content"
        with (
            pytest.raises(httpx2.RequestError, match="another server"),
            gateway.download(f"{registry.url}/away"),
        ):
            pass


def test_credentials_go_only_to_the_mirror(registry):
    gateway = Gateway(f"https://ada:{secrets.token_hex()}@mirror.invalid")
    # This registry refuses a request with any Authorization header.
    with closing(gateway), gateway.download(f"{registry.url}/file") as response:
        assert response.status_code == 404


@confined
def test_an_outage_is_a_failure_even_for_a_package_that_is_optional(shop, registry, monkeypatch):
    monkeypatch.setitem(installer._ENVIRONMENT, "UV_HTTP_RETRIES", "0")
    registry.pages["/pypi/simple/tax/"] = 501
    failure = shop.install({"requirements-dev.txt": "tax", "cart.py": ""})
    assert failure == "The package registry answered with status 501."


@pytest.mark.parametrize("host", [INSIDE, "elsewhere.invalid:443"])
def test_a_tunnel_leads_only_to_the_gateway_itself(registry, host):
    registry.pages["/file"] = b"content"
    with socket.create_server(("127.0.0.1", 0)) as server:
        ours, (theirs, _) = socket.create_connection(server.getsockname()), server.accept()
    with closing(Gateway(registry.url)) as gateway, ours:
        gateway.allow(registry.url)
        ours.sendall(f"CONNECT {host} HTTP/1.1\r\n\r\nGET /file HTTP/1.1\r\nHost: {INSIDE}\r\n\r\n".encode())
        ours.shutdown(socket.SHUT_WR)
        gateway._handle(theirs, ("", 0))
        is_served = b"content" in b"".join(iter(lambda: ours.recv(10_000), b""))
    assert (is_served, gateway.refused) == (
        (True, set()) if host == INSIDE else (False, {"elsewhere.invalid"})
    )
