"""The public address: checks its form, tests that it leads to this jkz, and changes it on GitHub."""

import ipaddress
import re
from collections.abc import Mapping
from urllib.parse import urlsplit

import httpx2
from pydantic import HttpUrl, ValidationError

from jkz.admin.setup.files import save_variables, settings_lock
from jkz.core.deadline import DeadlineClient
from jkz.core.errors import UsageError
from jkz.core.settings import load_settings, our_variables
from jkz.github.app import set_webhook
from jkz.github.client import GitHub

# jkz names itself in this header when its webhook's address is fetched.
INSTANCE_HEADER = "X-Jkz-Instance"
_TEST_SECONDS = 5
_ORIGIN = re.compile(r"https?://[^/?#@]{1,260}")
_HOST = re.compile(r"([\w-]+\.)*[\w-]+\.?|[0-9a-f:]+")


def base_url(typed: str) -> str:
    # People paste the webhook's whole address.
    return str(HttpUrl(typed)).rstrip("/").removesuffix("/webhook")


def is_loopback(url: str) -> bool:
    host = (urlsplit(url).hostname or "").rstrip(".")
    if address := _ip_address(host):
        return address.is_loopback or address.is_unspecified
    return host == "localhost" or host.endswith(".localhost")


def is_unencrypted(url: str) -> bool:
    """Whether what is sent to the address would cross a network in the clear."""
    return urlsplit(url).scheme != "https" and not is_loopback(url)


def _ip_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def address_fault(typed: str, github_url: str) -> str | None:
    """Return why GitHub could never deliver to this address, or None. Nothing is fetched."""
    try:
        url = base_url(typed)
    except ValidationError:
        return "Give a whole address, such as https://jkz.example.com."
    if not _ORIGIN.fullmatch(url):
        return "Give the address alone, without a path, a query or a password."
    if not _HOST.fullmatch(host := urlsplit(url).hostname or ""):
        return f"{host} is not a host name, which has only letters, digits, hyphens and single dots."
    if is_loopback(url) and not is_loopback(github_url):
        return "GitHub refuses to send webhooks to a loopback address. Start a tunnel, and give its address."
    # Only an Enterprise Server can be on the same network as jkz.
    is_hosted = re.search(r"//(github|.+\.ghe)\.com$", github_url)
    if is_hosted and (address := _ip_address(host)) and not address.is_global:
        return "GitHub cannot reach a private network. Start a tunnel, and give its address."
    return None


def try_address(url: str, instance: str) -> str | None:
    """Return why the address does not lead to this jkz, or None if it does.

    Only the admin may cause this call. Like GitHub it follows no redirect, and it never reads the body.
    """
    try:
        with DeadlineClient(timeout=_TEST_SECONDS) as client, client.stream("GET", f"{url}/webhook") as reply:
            status, answered = reply.status_code, reply.headers.get(INSTANCE_HEADER)
    except httpx2.TimeoutException:
        return f"Nothing answered at this address within {_TEST_SECONDS} s. Check its port, and any firewall."
    except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError) as error:
        if "certificate" in str(error).lower():
            return "The certificate at this address is not trusted, or is for another name."
        return "jkz could not connect to this address. Check its name and port, and that its tunnel runs."
    if answered:
        return None if answered == instance else "This address leads to another jkz."
    if 300 <= status < 400:
        return "This address redirects, and GitHub follows no redirect. Give the final address."
    return f"Something other than jkz answered at this address, with HTTP {status}. Check where it forwards."


def change_address(environ: Mapping[str, str], github: GitHub, url: str) -> None:
    """Point the App's webhook at the address, and save it. If GitHub refuses, nothing is saved."""
    settings = load_settings(environ)
    if "JKZ_PUBLIC_URL" in our_variables(environ) and settings.public_url != url:
        raise UsageError(
            f"JKZ_PUBLIC_URL is {settings.public_url} in jkz's environment, which wins over this page. "
            "Change it there, restart jkz, and save it here too."
        )
    with settings_lock(settings.home):
        set_webhook(github.session(None), f"{url}/webhook")
        save_variables(settings.home, {"JKZ_PUBLIC_URL": url})
