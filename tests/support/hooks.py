"""A webhook on loopback that keeps what it is sent."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Hook:
    def __init__(self):
        self.received, self.requests, self.status = [], 0, 200
        self.answering = threading.Event()
        self.answering.set()

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.hook = self
        self.address = f"127.0.0.1:{self._server.server_port}"
        self.url = f"json://{self.address}/hook"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.answering.set()
        self._server.shutdown()
        self._server.server_close()

    def titles(self):
        return [each["title"] for each in self.received]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        hook, body = self.server.hook, self.rfile.read(int(self.headers["Content-Length"]))
        hook.requests += 1
        hook.answering.wait()
        if hook.status == 200:
            hook.received.append(json.loads(body))
        # Slack's webhooks answer so, and apprise insists on it.
        with suppress(ConnectionError):
            self.send_response(hook.status)
            self.send_header("Content-Length", "2")
            self.end_headers()
            self.wfile.write(b"ok")

    def log_message(self, *_):
        pass
