"""The Telegram Bot API on loopback, after its published reference (10.1), with its refusals."""

import itertools
import json
import secrets
import threading
from collections import defaultdict, deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.processes import eventually

GROUP, SUPERGROUP, ELSEWHERE = -4_000_001, -1_004_000_000_001, -4_000_002
APPROVER, STRANGER = 7_000_000_001, 7_000_000_002
USERNAME = "shop_jkz_bot"
_FIELDS = {
    "getMe": set(),
    "getUpdates": {"offset", "limit", "timeout", "allowed_updates"},
    "sendMessage": {"chat_id", "text", "link_preview_options", "reply_markup"},
    "answerCallbackQuery": {"callback_query_id", "text", "show_alert"},
}


class RefusalError(Exception):
    def __init__(self, code, description, **parameters):
        self.body = {"ok": False, "error_code": code, "description": description}
        self.body |= {"parameters": parameters} if parameters else {}


def too_many(seconds):
    return RefusalError(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


def labels(message):
    return [button["text"] for button in _buttons(message)]


class FakeTelegram:
    def __init__(self):
        self.token = f"8000000001:{secrets.token_urlsafe(26)}"
        self.messages, self.answers, self.calls = [], [], []
        self.webhook = None
        self._updates, self._presses, self._migrated, self._faults = [], set(), {}, defaultdict(deque)
        self._ids, self._polls, self._closed = itertools.count(500_000), 0, False
        self._changed = threading.Condition()

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.telegram = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._server.shutdown()
        self._server.server_close()

    def env(self):
        return {
            "JKZ_NOTIFY_BACKEND": "telegram",
            "JKZ_TELEGRAM_API_URL": self.url,
            "JKZ_TELEGRAM_TOKEN": self.token,
            "JKZ_TELEGRAM_CHAT_ID": str(GROUP),
            "JKZ_APPROVER_IDS": str(APPROVER),
        }

    def fail(self, method, *refusals):
        self._faults[method].extend(refusals)

    def write(self, text, by=APPROVER, chat=GROUP):
        self.push(message=self._message(chat, text=text) | {"from": _user(by)})

    def press(self, message, label, by=APPROVER, **changes):
        [data] = [button["callback_data"] for button in _buttons(message) if button["text"] == label]
        press = {"id": secrets.token_hex(8), "from": _user(by), "message": message, "chat_instance": "1"}
        self._presses.add(press["id"])
        self.push(callback_query=press | {"data": data} | changes)

    def migrate(self, announce):
        self._migrated[GROUP] = SUPERGROUP
        if announce:
            self.push(message=self._message(SUPERGROUP, migrate_from_chat_id=GROUP))
            self.push(message=self._message(GROUP, migrate_to_chat_id=SUPERGROUP))

    def rest_for_a_week(self):
        """The next update's id is then any."""
        self._ids = itertools.count(1000)

    def push(self, **update):
        with self._changed:
            self._updates.append({"update_id": next(self._ids), **update})
            self._changed.notify_all()

    def texts(self):
        return [message["text"] for message in self.messages]

    def wait_for(self, words, after=0):
        def probe():
            return next((message for message in self.messages[after:] if words in message["text"]), None)

        return eventually(probe, lambda: f"{words!r} in {self.texts()}")

    def call(self, path, fields):
        token, _, method = path.removeprefix("/bot").partition("/")
        self.calls.append(method)
        if token != self.token:
            raise RefusalError(401, "Unauthorized")
        if method not in _FIELDS:
            raise RefusalError(404, "Not Found")
        # Stricter than Telegram, which would pass over a misspelt field, or act on one that is not here.
        if unknown := fields.keys() - _FIELDS[method]:
            raise RefusalError(400, f"Bad Request: the stand-in does not take {unknown}")
        if self._faults[method]:
            raise self._faults[method].popleft()
        if method == "getMe":
            return {"id": 8000000001, "is_bot": True, "first_name": "jkz", "username": USERNAME}
        return {"getUpdates": self._poll, "sendMessage": self._send}.get(method, self._answer)(**fields)

    def _poll(self, offset=0, limit=100, timeout=0, allowed_updates=()):
        if self.webhook:
            raise RefusalError(409, "Conflict: can't use getUpdates method while webhook is active")
        with self._changed:
            self._polls = mine = self._polls + 1
            self._changed.notify_all()
            self._updates = [update for update in self._updates if update["update_id"] >= offset]
            self._changed.wait_for(lambda: self._updates or self._closed or self._polls != mine, timeout)
            if self._polls != mine:
                raise RefusalError(409, "Conflict: terminated by other getUpdates request")
            wanted = [each for each in self._updates if not allowed_updates or each.keys() & allowed_updates]
            return wanted[:limit]

    def _send(self, chat_id, text, reply_markup=None, link_preview_options=None):
        if chat_id in self._migrated:
            upgraded = "Bad Request: group chat was upgraded to a supergroup chat"
            raise RefusalError(400, upgraded, migrate_to_chat_id=self._migrated[chat_id])
        if chat_id not in (GROUP, ELSEWHERE, *self._migrated.values()):
            raise RefusalError(400, "Bad Request: chat not found")
        if not text.strip():
            raise RefusalError(400, "Bad Request: message text is empty")
        if _units(text) > 4096:
            raise RefusalError(400, "Bad Request: message is too long")
        message = self._message(chat_id, text=text) | ({"reply_markup": reply_markup} if reply_markup else {})
        if not all(1 <= len(button["callback_data"].encode()) <= 64 for button in _buttons(message)):
            raise RefusalError(400, "Bad Request: BUTTON_DATA_INVALID")
        self.messages.append(message)
        return message

    def _answer(self, callback_query_id, text="", show_alert=False):
        if callback_query_id not in self._presses:
            too_old = "query is too old and response timeout expired or query ID is invalid"
            raise RefusalError(400, f"Bad Request: {too_old}")
        if _units(text) > 200:
            raise RefusalError(400, "Bad Request: MESSAGE_TOO_LONG")
        self._presses.remove(callback_query_id)
        self.answers.append(text)
        return True

    def _message(self, chat_id, **fields):
        kind = "supergroup" if chat_id == SUPERGROUP else "group" if chat_id < 0 else "private"
        chat = {"id": chat_id, "type": kind}
        return {"message_id": len(self.messages) + 1, "date": 1_800_000_000, "chat": chat, **fields}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        fields = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        try:
            body = {"ok": True, "result": self.server.telegram.call(self.path, fields)}
        except RefusalError as refusal:
            body = refusal.body
        encoded = json.dumps(body).encode()
        try:
            self.send_response(body.get("error_code", 200))
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(encoded)))
            self.end_headers()
            self.wfile.write(encoded)
        except ConnectionError:
            pass  # The poller has ended.

    def log_message(self, *_):
        pass


def _buttons(message):
    return [button for row in message.get("reply_markup", {}).get("inline_keyboard", ()) for button in row]


def _user(user_id):
    return {"id": user_id, "is_bot": False, "first_name": "Ada"}


def _units(text):
    return len(text.encode("utf-16-le")) // 2
