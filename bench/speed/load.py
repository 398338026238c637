"""A stream of webhooks on eight connections."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from bench.speed.arena import Arena
from bench.speed.tool import Tool
from bench.speed.webhooks import Sender, Webhook

CONNECTIONS = 8
PAYLOAD_BYTES = 25_000


def edit_webhook(arena: Arena) -> Webhook:
    """An edit of a reviewed pull request: jkz stores it and looks again, and PR-Agent starts no review."""
    opened = next(heard for heard in arena.relay.heard if heard.payload.get("action") == "opened")
    secret = arena.hub.env["JKZ_WEBHOOK_SECRET"]

    def edited(before: str) -> Webhook:
        payload = opened.payload | {"action": "edited", "changes": {"body": {"from": before}}}
        return Webhook.signed("pull_request", payload, secret)

    return edited("x" * (PAYLOAD_BYTES - len(edited("").body)))


def flood(tool: Tool, webhook: Webhook, going: Callable[[], bool], pause: float = 0) -> list[float]:
    """The seconds that each acknowledgement took."""

    def send(_connection: int) -> list[float]:
        waits = []
        with closing(Sender(tool.webhook_url)) as sender:
            while going():
                began = time.monotonic()
                sender.post(webhook)
                waits.append(time.monotonic() - began)
                time.sleep(pause)
        return waits

    with ThreadPoolExecutor(CONNECTIONS) as pool:
        return [wait for waits in pool.map(send, range(CONNECTIONS)) for wait in waits]
