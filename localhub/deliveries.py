"""Signed webhook deliveries: sent in order from one thread, and never retried."""

import hmac
import http.client
import itertools
import json
import queue
import threading
import uuid
from contextlib import closing
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

from localhub.auth import App
from localhub.errors import not_found
from localhub.model import Json

TIMEOUT_SECONDS = 10


@dataclass
class Delivery:
    id: int
    guid: str
    event: str
    action: str | None
    payload: Json
    redelivery: bool
    state: Literal["pending", "delivered", "failed", "dropped"] = "pending"
    status: int | None = None


class Deliveries:
    def __init__(self, url: str, app: App) -> None:
        self.dropping = False
        self.attempts: list[Delivery] = []
        self._url = urlsplit(url)
        self._app = app
        self._ids = itertools.count(1)
        self._queue: queue.SimpleQueue[Delivery] = queue.SimpleQueue()
        threading.Thread(target=self._send_forever, name="deliveries", daemon=True).start()

    def send(self, event: str, payload: Json) -> None:
        delivery = Delivery(next(self._ids), str(uuid.uuid4()), event, payload.get("action"), payload, False)
        self.attempts.append(delivery)
        if self.dropping:
            delivery.state = "dropped"
        else:
            self._queue.put(delivery)

    def redeliver(self, guid: str) -> Delivery:
        first = next((attempt for attempt in self.attempts if attempt.guid == guid), None)
        if first is None:
            raise not_found()
        delivery = Delivery(next(self._ids), guid, first.event, first.action, first.payload, True)
        self.attempts.append(delivery)
        self._queue.put(delivery)
        return delivery

    def _send_forever(self) -> None:
        while True:
            delivery = self._queue.get()
            try:
                delivery.status = self._post(delivery)
            except (OSError, http.client.HTTPException):
                delivery.state = "failed"
            else:
                delivery.state = "delivered" if 200 <= delivery.status < 300 else "failed"

    def _post(self, delivery: Delivery) -> int:
        body = json.dumps(delivery.payload, ensure_ascii=False, separators=(",", ":")).encode(
            errors="replace"
        )
        secret = self._app.webhook_secret.encode()
        headers = {
            "Content-Type": "application/json",
            "User-Agent": "GitHub-Hookshot/localhub",
            "X-GitHub-Delivery": delivery.guid,
            "X-GitHub-Event": delivery.event,
            "X-GitHub-Hook-Installation-Target-ID": str(self._app.id),
            "X-GitHub-Hook-Installation-Target-Type": "integration",
            "X-Hub-Signature": "sha1=" + hmac.new(secret, body, "sha1").hexdigest(),
            "X-Hub-Signature-256": "sha256=" + hmac.new(secret, body, "sha256").hexdigest(),
        }
        # http.client follows no redirect and reads no proxy setting, so only the given URL is reached.
        connect = http.client.HTTPSConnection if self._url.scheme == "https" else http.client.HTTPConnection
        target = (self._url.path or "/") + (f"?{self._url.query}" if self._url.query else "")
        with closing(connect(self._url.netloc, timeout=TIMEOUT_SECONDS)) as connection:
            connection.request("POST", target, body, headers)
            response = connection.getresponse()
            response.read()
            return response.status
