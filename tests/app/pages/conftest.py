import html
import re
import secrets
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from jinja2 import MemcachedBytecodeCache

from app.pages.setup_link import SetupLink
from app.web import web_app
from jkz.admin.setup.files import LiveSettings
from tests.support.databases import make_tables
from tests.support.processes import environment
from workers.queues import Queues, connect

NO_GITHUB = dict.fromkeys(("JKZ_GITHUB_URL", "JKZ_GITHUB_API_URL"), "http://127.0.0.1:1")
# Each test has its own app, which would otherwise compile every template again.
_compiled = {}
_TEMPLATES = MemcachedBytecodeCache(SimpleNamespace(get=_compiled.get, set=_compiled.__setitem__))


class Pages:
    """One `jkz web`, without Redis or workers, and one browser's cookies."""

    def __init__(self, env):
        self.live = LiveSettings(env)
        settings = self.live.settings()
        make_tables(settings)
        self.home = settings.home
        self.app = web_app(self.live, Queues(connect(settings)))
        self.app.jinja_env.bytecode_cache = _TEMPLATES
        self.engine, self.token = self.app.extensions["jkz"].engine, self.app.config["ADMIN_TOKEN"]
        self.client = self.app.test_client()

    def sign_in(self):
        assert self.post("/signin", token=self.token).status_code == 303
        return self

    def link(self, path="/"):
        return SetupLink(path, self.app.config["LINK_KEY"]).new_link()

    def text(self, path):
        return html.unescape(self.client.get(path, follow_redirects=True).text)

    def post(self, path, **fields):
        """Post the fields with a valid CSRF token, as jkz's own forms do."""
        csrf = re.search(r'name="csrf" value="(.+?)"', self.client.get("/signin").text)[1]
        return self.client.post(path, data={"csrf": csrf, **fields})


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:

        def start_pages(**variables):
            made = Pages(environment(tmp_path, **NO_GITHUB | variables))
            stack.callback(made.engine.dispose)
            return made

        yield start_pages


@pytest.fixture
def key():
    return secrets.token_hex(12)
