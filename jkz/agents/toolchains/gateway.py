"""The only way out of a package manager's sandbox: it passes on a registry's downloads, and no others.

The sandbox has no network. A script in it opens a port on its own loopback and hands the socket to jkz, which
then serves it. So no manifest, lock file or dependency can reach another address, and the package manager
never sees a mirror's credentials.
"""

import base64
import os
import re
import selectors
import socket
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import httpx2

_PORT = 3128
# Each origin has an address of its own, so that paths stay as they are and relative links work.
_HOSTS = [f"127.0.0.{number}" for number in range(201, 206)]
_PROXY = f"http://{_HOSTS[0]}:{_PORT}"
# Requests for any other address come here as well, so that the refusal can name it.
PROXY_VARIABLES = {
    spelling: value
    for name, value in {"http_proxy": _PROXY, "https_proxy": _PROXY, "no_proxy": ",".join(_HOSTS)}.items()
    for spelling in (name, name.upper())
}
# Run by Python in the sandbox, with the path of the gateway's socket and a command as its arguments.
HANDOVER = f"""\
import os, socket, sys
port = socket.create_server(("", {_PORT}), backlog=1024)
jkz = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
jkz.connect(sys.argv[1])
socket.send_fds(jkz, [b"."], [port.fileno()])
os.execvp(sys.argv[2], sys.argv[2:])
"""
_MAX_WHOLE_BYTES = 150_000_000
_MAX_REDIRECTS = 5
_SILENCE_SECONDS = 120


class Gateway:
    def __init__(self, registry: str) -> None:
        """`registry` is the operator's URL, in which `user:password@` or `:token@` may precede the host."""
        parts = urlsplit(registry)
        self.registry = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        basic = f"Basic {base64.b64encode(f'{user}:{password}'.encode()).decode()}"
        self._authorization = basic if user else password and f"Bearer {password}"
        self._client = httpx2.Client(timeout=_SILENCE_SECONDS, limits=httpx2.Limits(max_connections=None))
        self._origins: list[str] = []
        self._allowed: list[str] = []
        self._rewrites: list[tuple[re.Pattern[bytes], bytes]] = []
        # The hosts to which a request was refused.
        self.refused: set[str] = set()
        # The URLs whose last download failed through no fault of the repository, with what the registry did.
        self.outages: dict[str, str] = {}
        self.is_denied = False

    def allow(self, url: str, aliases: Sequence[str] = ()) -> str:
        """Allow downloads from under `url`, and return its address in the sandbox.

        Links to it, or to one of its `aliases`, are rewritten to that address.
        """
        if (origin := _origin(url)) not in self._origins:
            self._origins.append(origin)
        self._allowed.append(url.rstrip("/") + "/")
        inside = f"http://{_HOSTS[self._origins.index(origin)]}:{_PORT}{urlsplit(url).path.rstrip('/')}"
        names = "|".join(re.escape(each.partition("://")[2].rstrip("/")) for each in (url, *aliases))
        pattern = rf"""https?://(?:[^/@\s"']{{1,2000}}@)?(?:{names})(?=[/"])"""
        self._rewrites.append((re.compile(pattern.encode()), inside.encode()))
        return inside

    def rewrite(self, content: bytes) -> bytes:
        for pattern, inside in self._rewrites:
            content = pattern.sub(inside.replace(b"\\", b"\\\\"), content)
        return content

    def upstream(self, host: str, path: str) -> str | None:
        """Return the URL that a request from the sandbox stands for, if it is allowed."""
        origin = dict(zip((f"{each}:{_PORT}" for each in _HOSTS), self._origins, strict=False)).get(host)
        is_climbing = ".." in re.split(r"[/\\;?]", unquote(unquote(path)))
        return f"{origin}{path}" if origin and not is_climbing and self.is_allowed(origin + path) else None

    def is_allowed(self, url: str) -> bool:
        return url.startswith(tuple(self._allowed))

    @contextmanager
    def download(self, url: str, accept: str = "*/*", method: str = "GET") -> Iterator[httpx2.Response]:
        """Yield the registry's response, unread. Its redirects are followed only to itself or over HTTPS."""
        for _ in range(_MAX_REDIRECTS):
            headers = {"Accept": accept}
            if self._authorization and _origin(url) == _origin(self.registry):
                headers["Authorization"] = self._authorization
            with self._client.stream(method, url, headers=headers) as response:
                if not response.next_request:
                    yield response
                    return
                url = str(response.next_request.url)
            if not (url.startswith("https://") or _origin(url) in self._origins):
                raise httpx2.RequestError("redirected to another server without HTTPS")
        raise httpx2.RequestError("redirected too often")

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def serving(self, path: Path) -> Iterator[None]:
        """Serve the port that `HANDOVER` sends to the socket at `path`, until the block ends."""
        with ExitStack() as stack:
            inbox = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
            stop, stopped = map(stack.enter_context, socket.socketpair())
            folder = os.open(path.parent, os.O_RDONLY)
            stack.callback(os.close, folder)
            # A socket's address is limited to about 100 bytes, which a path in JKZ_HOME may exceed.
            inbox.bind(f"/proc/self/fd/{folder}/{path.name}")
            stack.callback(path.unlink, missing_ok=True)
            thread = threading.Thread(target=self._accept, args=(inbox, stopped), daemon=True)
            thread.start()
            stack.callback(thread.join)
            stack.callback(stop.send, b".")
            yield

    def _accept(self, inbox: socket.socket, stopped: socket.socket) -> None:
        def is_readable(awaited: socket.socket) -> bool:
            with selectors.PollSelector() as selector:
                selector.register(awaited, selectors.EVENT_READ)
                selector.register(stopped, selectors.EVENT_READ)
                return all(key.fileobj is awaited for key, _ in selector.select())

        if not is_readable(inbox):
            return
        with socket.socket(fileno=socket.recv_fds(inbox, 1, 1)[1][0]) as port:
            while is_readable(port):
                threading.Thread(target=self._handle, args=port.accept(), daemon=True).start()

    def _handle(self, connection: socket.socket, address: Any) -> None:
        # The client of a package manager that was killed is closed, and then raises RuntimeError.
        with closing(connection), suppress(OSError, RuntimeError):
            _Handler(connection, address, self)  # type: ignore[arg-type]


def _origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}"


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Gateway  # type: ignore[assignment]

    def do_CONNECT(self) -> None:
        if self.path.partition(":")[0] not in _HOSTS:
            self._refuse(self.path.removesuffix(":443"))
            return
        # Yarn tunnels even to the gateway. What it sends through the tunnel is read as the next request.
        self.send_response(200)
        self.end_headers()
        self.close_connection = False

    def do_GET(self) -> None:
        host, path = self.headers.get("Host", ""), self.path
        # A client that takes this for its proxy sends the whole URL.
        if found := re.fullmatch(r"https?://(?:[^/@]*@)?([^/]*)(.*)", path):
            host, path = found.groups()
        if (url := self.server.upstream(host, path)) is None:
            self._refuse("a path outside the registry" if host.partition(":")[0] in _HOSTS else host)
            return
        self._has_begun = False
        try:
            with self.server.download(url, self.headers.get("Accept", "*/*"), self.command) as response:
                self._pass_on(url, response)
        except httpx2.InvalidURL:
            self.send_error(400)
        except httpx2.HTTPError as error:
            # The error's own message may name the mirror's host.
            is_ours = type(error) is httpx2.RequestError
            self.server.outages[url] = str(error) if is_ours else "could not be reached"
            self.close_connection = True
            if not self._has_begun:
                self.send_error(502)

    do_HEAD = do_GET  # noqa: N815

    def _refuse(self, host: str) -> None:
        self.server.refused.add(host)
        self.send_error(403, "Not a registry")

    def _pass_on(self, url: str, response: httpx2.Response) -> None:
        status, kind = response.status_code, response.headers.get("Content-Type", "application/octet-stream")
        self.server.outages.pop(url, None)
        if status == 429 or status >= 500:
            self.server.outages[url] = f"answered with status {status}"
        self.server.is_denied |= status in (401, 403)
        if status != 200:
            # The body could repeat the credentials.
            self.send_error(status)
            return
        chunks = response.iter_bytes()
        if re.search("json|html", kind) or url.endswith("/config.json"):
            chunks = iter([self.server.rewrite(read_whole(response))])
        self._has_begun = True
        self.send_response(200)
        self.send_header("Content-Type", kind)
        # The package manager's cache lasts only for one preparation, in which it may resolve many times.
        self.send_header("Cache-Control", "max-age=3600")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        if self.command == "GET":
            for chunk in filter(None, chunks):
                self.wfile.write(b"%x\r\n%b\r\n" % (len(chunk), chunk))
            self.wfile.write(b"0\r\n\r\n")

    def log_message(self, format: str, *args: Any) -> None:
        pass


def read_whole(response: httpx2.Response) -> bytes:
    content = bytearray()
    for chunk in response.iter_bytes():
        content += chunk
        if len(content) > _MAX_WHOLE_BYTES:
            raise httpx2.RequestError(f"sent a file of more than {_MAX_WHOLE_BYTES / 1e6:g} MB")
    return bytes(content)
