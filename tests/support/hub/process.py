"""The localhub process, and any request to it."""

import copy
import json
import os
import sys
import tempfile
from pathlib import Path

import httpx2

from jkz.core.deadline import tls_context
from tests.support.processes import ROOT, START_UP_VARIABLES, start_module

APP_ID = 4242
GATE = "jkz/merge-gate"


class HubError(AssertionError):
    """localhub refused what a helper asked for."""

    def __init__(self, response):
        request = response.request
        super().__init__(f"{request.method} {request.url.path}: {response.status_code} {response.text}")
        self.status = response.status_code


class Process:
    def __init__(self, webhook_url=None, enterprise=False, app=True, other=False, pushes_with_git=False):
        self._module = "tests.support.other_hub" if other else "localhub"
        self._arguments = [
            *(["--webhook-url", webhook_url] if webhook_url else []),
            *(["--enterprise"] if enterprise else []),
            *([] if app else ["--no-app"]),
        ]
        self._enterprise = enterprise
        self._control_root = "/_localhub"
        self._forks = {}
        self._pushes_with_git = pushes_with_git
        # Commits that localhub made for `push`. The scratch repository fetches them when it is next used.
        self._unfetched = []

    def __enter__(self):
        self._temporary = tempfile.TemporaryDirectory(prefix="hub-")
        self.folder = Path(self._temporary.name)
        self._environment = {"PATH": os.environ["PATH"], "HOME": str(self.folder), "TMPDIR": str(self.folder)}
        self._http = httpx2.Client(trust_env=False, verify=tls_context(False), timeout=30)
        reading, writing = os.pipe()
        with os.fdopen(writing, "wb") as output:
            self.process = start_module(
                self._module,
                *self._arguments,
                cwd=ROOT,
                env=self._environment | START_UP_VARIABLES,
                stdout=output,
                stderr=sys.__stderr__,
                # The other repository's id has to be set before localhub is imported.
                fresh=self._module != "localhub",
            )
        self.process.stdout = os.fdopen(reading, "rb")
        try:
            self.start_up = json.loads(self.process.stdout.readline())
        except BaseException:
            self.__exit__()
            raise
        self.env, self.tokens = self.start_up["env"], dict(self.start_up["tokens"])
        self.repo, self.api_url = self.start_up["repo"], self.start_up["api_url"]
        self.clone_url, self.url = self.start_up["clone_url"], self.env["JKZ_GITHUB_URL"]
        return self

    def __exit__(self, *_):
        self._http.close()
        self.process.terminate()
        try:
            self.process.wait(10)
        finally:
            self.process.kill()
            self.process.stdout.close()
            self._temporary.cleanup()

    def wait_up_to(self, seconds):
        """For each answer. localhub's lock is not fair, so under load one request can wait long."""
        self._http.timeout = seconds

    def add_repository(self, repo):
        """Add `owner/name`, and return its hub. A new owner gets an installation of its own."""
        owner, name = repo.split("/")
        if self.api("GET", f"/users/{owner}").status_code == 404:
            self._control("POST", "accounts", {"login": owner, "type": "Organization"})
        return self._for(self._control("POST", "repositories", {"owner": owner, "name": name}))

    def repository(self, repo=None):
        """The hub of one repository, whose faults, latency, calls and deliveries are that repository's alone.

        Those of the hub that started the process are every repository's.
        """
        return self._for(self.ask("GET", f"/repos/{repo or self.repo}"))

    def _for(self, repository):
        other = copy.copy(self)
        other.id, other.repo, other.clone_url = (repository[key] for key in ("id", "full_name", "clone_url"))
        other.folder = Path(tempfile.mkdtemp(dir=self.folder))
        other._control_root, other._forks, other._unfetched = f"/_localhub/repositories/{other.id}", {}, []
        return other

    @property
    def names(self):
        """The repository as GraphQL variables."""
        return dict(zip(("owner", "name"), self.repo.split("/"), strict=True))

    def api(self, method, path, by="writer", json=None, params=None):
        """The raw response. A path without a leading slash is inside the repository: "pulls/1"."""
        if path.startswith("/_localhub/"):
            url = self.url + path
        elif path == "/graphql":
            url = self.url + ("/api/graphql" if self._enterprise else path)
        elif path.startswith("/"):
            url = self.api_url + path
        elif path.startswith(self.url):
            url = path
        else:
            url = f"{self.api_url}/repos/{self.repo}/{path}".removesuffix("/")
        headers = {"Authorization": f"Bearer {self.tokens[by]}"} if by else {}
        return self._http.request(method, url, headers=headers, json=json, params=params)

    def ask(self, method, path, by="writer", json=None, params=None):
        response = self._succeed(method, path, by, json, params)
        return response.json() if response.content else None

    def graphql(self, query, by="writer", **variables):
        response = self._succeed("POST", "/graphql", by, {"query": query, "variables": variables})
        if "errors" in response.json():
            raise HubError(response)
        return response.json()["data"]

    def _succeed(self, method, path, by, json=None, params=None):
        response = self.api(method, path, by, json, params)
        if not response.is_success:
            raise HubError(response)
        return response

    def _control(self, method, path, json=None, by="admin"):
        return self.ask(method, f"{self._control_root}/{path}", by, json)

    def _every(self, path, wrapper=None, **params):
        items, params = [], {**params, "per_page": 100}
        while path:
            response = self._succeed("GET", path, "writer", params=params)
            items += response.json()[wrapper] if wrapper else response.json()
            path, params = response.links.get("next", {}).get("url"), None
        return items
