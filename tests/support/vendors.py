"""The three vendors, scripted, on one loopback server that streams.

It is also an HTTPS proxy that answers for their hosts itself, so that a CLI can be tested with no
endpoint set. A reply is as in `model.py`, or `Slow`.
"""

import base64
import json
import re
import threading
import time
import uuid
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from tests.support import streams
from tests.support.certificates import server_context
from tests.support.model import Call, Failure, Stall, _error, _objects

HOSTS = (
    *("api.openai.com", "auth.openai.com", "chatgpt.com"),
    *("api.anthropic.com", "platform.claude.com"),
    *(f"{name}.googleapis.com" for name in ("generativelanguage", "cloudcode-pa", "oauth2", "www")),
)
_PROTOCOLS = {
    "responses": r"(/v1|/backend-api/codex)/responses",
    "messages": r"/v1/messages",
    "gemini": r"(/v1beta/models/[^/]+|/v1internal):(streamG|g)enerateContent",
}


@dataclass(frozen=True)
class Slow:
    """A reply with a pause after each of its ten or so events."""

    reply: object
    pause: float


def token(seconds=3600):
    """An unsigned JWT, which is what Codex expects and the others accept."""
    # Without a user's id, Codex takes a renewed login for another account's, and stops.
    account = {"chatgpt_account_id": "account", "chatgpt_user_id": "user", "chatgpt_plan_type": "plus"}
    claims = {"exp": int(time.time() + seconds), "https://api.openai.com/auth": account}
    pieces = (json.dumps(each).encode() for each in ({"alg": "none"}, claims, uuid.uuid4().hex))
    return ".".join(base64.urlsafe_b64encode(piece).decode().rstrip("=") for piece in pieces)


@dataclass(frozen=True)
class Request:
    protocol: str
    path: str
    headers: object
    body: dict

    @property
    def text(self):
        """Every string in it."""
        values = (value for node in _objects(self.body) for value in node.values())
        return "\n".join(value for value in values if isinstance(value, str))

    @property
    def model(self):
        return self.body.get("model") or re.search("models/(.+):", self.path)[1]

    @property
    def tools(self):
        lists = (node.get(key) for node in _objects(self.body) for key in ("tools", "functionDeclarations"))
        tools = (tool for each in lists if isinstance(each, list) for tool in each)
        names = (tool.get("name") or tool.get("type") for tool in tools if "tools" not in tool)
        return set(filter(None, names))

    @property
    def credential(self):
        given = (self.headers[name] for name in ("x-api-key", "x-goog-api-key", "authorization"))
        return next(filter(None, given), "").removeprefix("Bearer ")


class Vendors:
    def __init__(self, folder):
        self.requests = []
        # The host and path of everything else that was asked for.
        self.others = []
        # The access tokens given out for refresh tokens.
        self.renewed = []
        self.renews = True
        self.default = None
        self.authority = folder / "authority.crt"
        self.tls = server_context(HOSTS, self.authority)
        self.stopped = threading.Event()
        self._replies = deque()

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.vendors = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopped.set()
        self._server.shutdown()
        self._server.server_close()

    def script(self, *replies):
        self._replies.extend(replies)

    def reply_to(self, request):
        self.requests.append(request)
        reply = self._replies.popleft() if self._replies else self.default
        reply = reply(request) if callable(reply) else reply
        return Failure(400) if reply is None else reply

    def account(self, host, path):
        """What a CLI with a login asks for before it asks a model."""
        self.others.append(f"{host}{path}")
        if path.endswith("/token") and not self.renews:
            return 400, {"error": "invalid_grant"}
        if path.endswith("/token"):
            self.renewed.append(access := token())
            tokens = {"access_token": access, "refresh_token": token(), "id_token": token()}
            return 200, tokens | {"expires_in": 3600, "scope": "user:inference"}
        if path == "/tokeninfo":
            return 200, {"expires_in": 3600, "scope": "openid"}
        if path.endswith(":loadCodeAssist"):
            return 200, {"currentTier": {"id": "standard-tier"}, "cloudaicompanionProject": "project"}
        return 404, {}


class _Handler(BaseHTTPRequestHandler):
    def handle(self):
        # A CLI that is ended hangs up in the middle of anything.
        with suppress(OSError):
            super().handle()

    def do_CONNECT(self):
        self.send_response(200)
        self.end_headers()
        with self.server.vendors.tls.wrap_socket(self.connection, server_side=True) as inner:
            _Handler(inner, self.client_address, self.server)

    def do_GET(self):
        self._send(*self.server.vendors.account(self.headers["Host"], urlsplit(self.path).path))

    def do_POST(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path = urlsplit(self.path).path
        protocol = next((name for name, route in _PROTOCOLS.items() if re.fullmatch(route, path)), None)
        if protocol is None:
            return self.do_GET()
        request = Request(protocol, path, self.headers, json.loads(sent))
        match self.server.vendors.reply_to(request):
            case Stall(seconds):
                return self.server.vendors.stopped.wait(seconds)
            case Failure(status, body, headers):
                return self._send(status, body or error(protocol, status, "A scripted failure."), headers)
            case Slow(reply, pause):
                return self._stream(request, reply, pause)
            case reply:
                return self._stream(request, reply, 0)

    def _send(self, status, body, headers=None):
        data = json.dumps(body).encode()
        self.send_response(status)
        usual = {"Content-Type": "application/json", "Content-Length": len(data)}
        for name, value in (usual | (headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def _stream(self, request, reply, pause):
        parts = [_part(item, request) for item in (reply if isinstance(reply, list) else [reply])]
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in getattr(streams, request.protocol)(request.model, parts):
            name = f"event: {event['type']}\n" if "type" in event else ""
            data = {"response": event} if "v1internal" in request.path else event
            self.wfile.write(f"{name}data: {json.dumps(data)}\n\n".encode())
            time.sleep(pause)

    def log_message(self, *_):
        """Requests are recorded, not printed."""


def _part(reply, request):
    if not isinstance(reply, dict):
        return reply
    return Call("StructuredOutput", reply) if "StructuredOutput" in request.tools else json.dumps(reply)


def error(protocol, status, message):
    if protocol != "gemini":
        return _error(protocol, status, message)
    names = {401: "UNAUTHENTICATED", 404: "NOT_FOUND", 429: "RESOURCE_EXHAUSTED", 503: "UNAVAILABLE"}
    return {"error": {"code": status, "message": message, "status": names.get(status, "INVALID_ARGUMENT")}}
