"""Drives a real localhub process, so that a test reads as a conversation on GitHub."""

import base64
import json
import os
import subprocess
import sys
import tempfile
import time
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import quote

import httpx2

ROOT = Path(__file__).resolve().parents[2]
APP_ID = 4242
GATE = "jkz/merge-gate"
THREADS = """query($number: Int!, $after: String) {
  repository(owner: "acme", name: "shop") { pullRequest(number: $number) {
    reviewThreads(first: 100, after: $after) {
      pageInfo { hasNextPage endCursor }
      nodes { id isResolved isOutdated path line comments(first: 100) { nodes { body author { login } } } }
    }
  } }
}"""
QUEUE = """query($branch: String!) {
  repository(owner: "acme", name: "shop") { mergeQueue(branch: $branch) {
    entries(first: 100) { nodes { headCommit { oid } pullRequest { number } } }
  } }
}"""


class HubError(AssertionError):
    """localhub refused what a helper asked for."""

    def __init__(self, response):
        request = response.request
        super().__init__(f"{request.method} {request.url.path}: {response.status_code} {response.text}")
        self.status = response.status_code


class Form(HTMLParser):
    """The one form on a page."""

    def __init__(self, html):
        super().__init__()
        self.action, self.fields = None, {}
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        if tag == "form":
            self.action = attributes["action"]
        elif tag == "input":
            self.fields[attributes["name"]] = attributes["value"]


class Hub:
    """`by` is a login. Helpers return parsed JSON and raise HubError on a refusal; `api` never raises."""

    def __init__(self, webhook_url=None, enterprise=False, app=True):
        self._arguments = [
            *(["--webhook-url", webhook_url] if webhook_url else []),
            *(["--enterprise"] if enterprise else []),
            *([] if app else ["--no-app"]),
        ]
        self._enterprise = enterprise
        self._forks = {}

    def __enter__(self):
        self._temporary = tempfile.TemporaryDirectory(prefix="hub-")
        self.folder = Path(self._temporary.name)
        self._environment = {"PATH": os.environ["PATH"], "HOME": str(self.folder), "TMPDIR": str(self.folder)}
        self._http = httpx2.Client(trust_env=False, timeout=30)
        self.process = subprocess.Popen(
            [sys.executable, "-m", "localhub", *self._arguments],
            cwd=ROOT,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
        )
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

    # Any request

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

    # Git

    def git(self, *arguments, by="writer", stdin=""):
        """Run git in a scratch repository whose `origin` is the hub."""
        clone = self.folder / "clone"
        if not clone.exists():
            clone.mkdir()
            self.git("init", "--quiet", "--template=", "--initial-branch=main")
        settings = {"remote.origin.url": self.clone_url, "gc.auto": "0", "maintenance.auto": "false"}
        if by:
            basic = base64.b64encode(f"x-access-token:{self.tokens[by]}".encode()).decode()
            settings |= {"user.name": by, "user.email": "someone@example.com"}
            settings["http.extraHeader"] = f"Authorization: Basic {basic}"
        options = [word for name, value in settings.items() for word in ("-c", f"{name}={value}")]
        result = subprocess.run(
            ["git", *options, *arguments],
            cwd=clone,
            env=self._environment | {"GIT_CONFIG_NOSYSTEM": "1", "GIT_TERMINAL_PROMPT": "0"},
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
        )
        assert result.returncode == 0, f"git {arguments[0]}: {result.stderr.decode(errors='replace')}"
        return result.stdout.decode(errors="replace").strip()

    def push(self, branch, files, by=None, start="main", message=None, force=False, fork=None):
        """Commit `files` (None deletes) on the branch, which begins at `start` if it is new or `force`.

        With `fork`, a login, the branch is in that person's fork, while `start` is still the base
        repository's. The pusher is the fork's owner or else the writer, unless `by` says otherwise.
        """
        by, remote = by or fork or "writer", f"{self.url}/{self._forks[fork]}.git" if fork else "origin"
        starts = self._tips("origin", "origin")
        tips = self._tips(remote, "fork") if fork else starts
        parent = tips[branch] if branch in tips and not force else starts.get(start, start)
        self.git("read-tree", parent)
        entries = [
            f"0 {'0' * 40}\t{path}\0"
            if content is None
            else f"100644 {self.git('hash-object', '-w', '--stdin', stdin=content)}\t{path}\0"
            for path, content in files.items()
        ]
        self.git("update-index", "-z", "--index-info", stdin="".join(entries))
        tree = self.git("write-tree")
        sha = self.git("commit-tree", tree, "-p", parent, by=by, stdin=message or f"Change {branch}")
        self.git("push", "--quiet", remote, f"{'+' if force else ''}{sha}:refs/heads/{branch}", by=by)
        return sha

    def branches(self):
        """Each branch's tip, by name."""
        return {branch["name"]: branch["commit"]["sha"] for branch in self._every("branches")}

    def move_branch(self, branch, sha, by="writer", force=False):
        """Push an existing commit, such as a pull request's head, straight to a branch."""
        self.git("fetch", "--quiet", "origin", sha)
        self.git("push", "--quiet", "origin", f"{'+' if force else ''}{sha}:refs/heads/{branch}", by=by)

    def activity(self, branch="main"):
        """Newest first."""
        return self._every("activity", ref=branch)

    def commit_comments(self, sha):
        return self._every(f"commits/{sha}/comments")

    def delete_branch(self, branch, by="writer"):
        self.ask("DELETE", f"git/refs/heads/{branch}", by)

    def fork(self, by):
        """Fork the default branch. Open a pull request from it with `open_pull("login:branch", by=login)`."""
        fork = self.ask("POST", "forks", by, {"default_branch_only": True})
        self._forks[by] = fork["full_name"]
        return fork

    def delete_fork(self, by):
        self.ask("DELETE", f"/repos/{self._forks[by]}", by)

    # Issues and pull requests

    def open_pull(self, branch, title="A change", body="", base="main", draft=False, by="writer"):
        fields = {"head": branch, "base": base, "title": title, "body": body, "draft": draft}
        return self.ask("POST", "pulls", by, fields)["number"]

    def open_issue(self, title="An issue", body="", labels=(), by="writer"):
        return self.ask("POST", "issues", by, {"title": title, "body": body, "labels": [*labels]})["number"]

    def open_issue_from_template(self, title="An issue", body="", labels=(), by="stranger"):
        """A template applies its labels whatever the author's role, which the API does not."""
        fields = {"title": title, "body": body, "labels": [*labels]}
        return self._control("POST", "templated-issues", fields, by)["number"]

    def edit_issue(self, number, by="writer", **fields):
        return self.ask("PATCH", f"issues/{number}", by, fields)

    def pull(self, number):
        return self.ask("GET", f"pulls/{number}")

    def issue(self, number):
        return self.ask("GET", f"issues/{number}")

    def issues(self, state="all"):
        """Oldest first, without pull requests."""
        found = self._every("issues", state=state, direction="asc")
        return [issue for issue in found if "pull_request" not in issue]

    def pulls(self, state="all"):
        """Oldest first."""
        return self._every("pulls", state=state, direction="asc")

    def labels(self):
        """The repository's labels, by name."""
        return {label["name"]: label for label in self._every("labels")}

    def edit_pull(self, number, by="writer", **fields):
        return self.ask("PATCH", f"pulls/{number}", by, fields)

    def comment(self, number, body, by="writer"):
        return self.ask("POST", f"issues/{number}/comments", by, {"body": body})

    def comments(self, number):
        return self._every(f"issues/{number}/comments")

    def review(self, number, event="APPROVE", by="writer", body="Reviewed.", commit=None):
        fields = {"event": event, "body": body} | ({"commit_id": commit} if commit else {})
        return self.ask("POST", f"pulls/{number}/reviews", by, fields)

    def dismiss_review(self, number, review, by="writer"):
        path = f"pulls/{number}/reviews/{review['id']}/dismissals"
        return self.ask("PUT", path, by, {"message": "Dismissed."})

    def label(self, number, *names, by="writer"):
        return self.ask("POST", f"issues/{number}/labels", by, {"labels": [*names]})

    def unlabel(self, number, name, by="writer"):
        return self.ask("DELETE", f"issues/{number}/labels/{quote(name, safe='')}", by)

    def ready(self, number, by="writer"):
        self._mutate_pull("markPullRequestReadyForReview", number, by)

    def to_draft(self, number, by="writer"):
        self._mutate_pull("convertPullRequestToDraft", number, by)

    def merge(self, number, by="writer", **fields):
        """The merge commit's SHA."""
        return self.ask("PUT", f"pulls/{number}/merge", by, fields)["sha"]

    def revert(self, number, by="writer"):
        """The number of the pull request that reverts this one."""
        query = """mutation($id: ID!) {
          revertPullRequest(input: {pullRequestId: $id}) { revertPullRequest { number } }
        }"""
        answer = self.graphql(query, by, id=self.issue(number)["node_id"])
        return answer["revertPullRequest"]["revertPullRequest"]["number"]

    # Reviews and their threads

    def reviews(self, number):
        """As on GitHub, each lone inline comment and each reply adds a review with an empty body."""
        return self._every(f"pulls/{number}/reviews")

    def review_comments(self, number):
        return self._every(f"pulls/{number}/comments")

    def start_thread(self, number, path, line, body, by="writer"):
        """Comment on a line of the present head."""
        fields = {"commit_id": self.pull(number)["head"]["sha"], "path": path, "line": line, "body": body}
        return self.ask("POST", f"pulls/{number}/comments", by, fields)

    def reply(self, number, comment, body, by="writer"):
        return self.ask("POST", f"pulls/{number}/comments/{comment['id']}/replies", by, {"body": body})

    def threads(self, number):
        """Oldest first. A bot's login lacks "[bot]", as everywhere in GraphQL."""
        found, info = [], {"hasNextPage": True, "endCursor": None}
        while info["hasNextPage"]:
            data = self.graphql(THREADS, number=number, after=info["endCursor"])
            page = data["repository"]["pullRequest"]["reviewThreads"]
            found, info = found + page["nodes"], page["pageInfo"]
        for thread in found:
            comments = thread["comments"]["nodes"]
            thread["comments"] = [
                {"body": each["body"], "author": each["author"]["login"]} for each in comments
            ]
        return found

    def resolve(self, thread, by="writer", resolved=True):
        mutation = "resolveReviewThread" if resolved else "unresolveReviewThread"
        query = f"mutation($id: ID!) {{ {mutation}(input: {{threadId: $id}}) {{ thread {{ id }} }} }}"
        self.graphql(query, by, id=thread["id"])

    # Checks

    def check(self, sha, name=GATE):
        """The newest run of that name, or None."""
        runs = self.ask("GET", f"commits/{sha}/check-runs", params={"check_name": name})["check_runs"]
        return runs[0] if runs else None

    def checks(self, sha):
        """Every run on the commit, oldest first."""
        return self._every(f"commits/{sha}/check-runs", "check_runs", filter="all")[::-1]

    def buttons(self, run):
        return [action["identifier"] for action in self._control("GET", f"check-runs/{run['id']}/actions")]

    def click(self, run, identifier, by="writer"):
        self._control("POST", f"check-runs/{run['id']}/click", {"identifier": identifier}, by)

    def rerun(self, run, by="writer", suite=False):
        target = f"check-suites/{run['check_suite']['id']}" if suite else f"check-runs/{run['id']}"
        self._control("POST", f"{target}/rerun", by=by)

    def post_status(self, sha, name=GATE, state="success", by="writer", description=None):
        fields = {"context": name, "state": state, "description": description}
        return self.ask("POST", f"statuses/{sha}", by, fields)

    def report_ci(self, sha, name, conclusion=None, summary="", text="", title="", annotations=()):
        """Make or update another App's check run. Without a conclusion it is in progress."""
        output = {"title": title, "summary": summary, "text": text, "annotations": [*annotations]}
        return self._control("POST", "ci", {"sha": sha, "name": name, "conclusion": conclusion, **output})

    # Rules

    def require_check(
        self, name=GATE, branch="~DEFAULT_BRANCH", app_id=APP_ID, admins_bypass=False, **fields
    ):
        """Add a ruleset. `app_id=None` accepts any source; `fields` replace the ruleset's own."""
        check = {"context": name} | ({} if app_id is None else {"integration_id": app_id})
        parameters = {"required_status_checks": [check], "strict_required_status_checks_policy": False}
        rule = {"type": "required_status_checks", "parameters": parameters}
        return self._add_ruleset(f"Require {name} on {branch}", rule, branch, admins_bypass, fields)

    def rulesets(self):
        """In full, as an admin sees them."""
        return [self.ask("GET", f"rulesets/{each['id']}", "admin") for each in self._every("rulesets")]

    def protect_branch(self, branch="main", name=GATE, app_id=APP_ID, enforce_admins=False):
        """Require a check through classic protection. `app_id=None` accepts any source."""
        checks = [{"context": name, "app_id": -1 if app_id is None else app_id}]
        fields = {
            "required_status_checks": {"strict": False, "contexts": [], "checks": checks},
            "enforce_admins": enforce_admins,
            "required_pull_request_reviews": None,
            "restrictions": None,
        }
        return self.ask("PUT", f"branches/{branch}/protection", "admin", fields)

    def set_plan(self, rulesets):
        """Without rulesets, their routes answer 403 and no rule is enforced."""
        self._control("PUT", "plan", {"rulesets": rulesets})

    # The merge queue

    def require_queue(self, branch="~DEFAULT_BRANCH", method="MERGE", admins_bypass=False):
        """Add the ruleset that gives a branch its queue. A plain merge is then refused."""
        parameters = {
            "merge_method": method,
            "grouping_strategy": "ALLGREEN",
            "check_response_timeout_minutes": 60,
            "max_entries_to_build": 100,
            "max_entries_to_merge": 100,
            "min_entries_to_merge": 1,
            "min_entries_to_merge_wait_minutes": 0,
        }
        rule = {"type": "merge_queue", "parameters": parameters}
        return self._add_ruleset(f"Queue on {branch}", rule, branch, admins_bypass, {})

    def enqueue(self, number, by="writer"):
        """The SHA of the entry's group commit, or None if it conflicts with those ahead and is dropped."""
        query = """mutation($id: ID!) {
          enqueuePullRequest(input: {pullRequestId: $id}) { mergeQueueEntry { headCommit { oid } } }
        }"""
        answer = self.graphql(query, by, id=self.issue(number)["node_id"])
        commit = answer["enqueuePullRequest"]["mergeQueueEntry"]["headCommit"]
        return commit and commit["oid"]

    def dequeue(self, number, by="writer"):
        query = "mutation($id: ID!) { dequeuePullRequest(input: {id: $id}) { clientMutationId } }"
        self.graphql(query, by, id=self.issue(number)["node_id"])

    def queue(self, branch="main"):
        """Each waiting pull request's group commit by its number, in order."""
        entries = self.graphql(QUEUE, branch=branch)["repository"]["mergeQueue"]["entries"]["nodes"]
        return {entry["pullRequest"]["number"]: entry["headCommit"]["oid"] for entry in entries}

    def advance_queue(self, branch="main"):
        """The numbers of the leading entries that passed (`merged`), and of one that failed (`dropped`)."""
        return self._control("POST", "advance-queue", {"branch": branch})

    # The App and its installation

    def register_app(self, manifest, state="", organization=None, name=None):
        """Post a manifest and press "Create GitHub App". Returns the URL that the browser is sent to."""
        place = f"/organizations/{organization}" if organization else ""
        text = manifest if isinstance(manifest, str) else json.dumps(manifest)
        page = self._http.post(
            f"{self.url}{place}/settings/apps/new", params={"state": state}, data={"manifest": text}
        )
        return self._submit(page, {} if name is None else {"name": name})

    def install_app(self, slug="jkz"):
        """Press "Install". Returns the URL that the browser is sent to."""
        return self._submit(self._http.get(f"{self.url}/apps/{slug}/installations/new"), {})

    def request_permissions(self, permissions=None, events=None):
        """Replace what the App asks for. The installation loses what is dropped, and gains no permission."""
        self._control("PATCH", "app", {"permissions": permissions, "events": events})

    def grant_permissions(self, permissions=None, events=None):
        """Replace what the installation holds; by default with what the App asks for."""
        self._control("PUT", "installation/permissions", {"permissions": permissions, "events": events})

    def suspend(self, suspended=True):
        self._control("PUT", "installation/suspended", {"suspended": suspended})

    def uninstall(self):
        self._control("DELETE", "installation")

    def install(self, account=None):
        """Install without a browser, by default on the repository's owner. Returns the installation's id."""
        return self._control("POST", "installation", {"account": account})["id"]

    def select_repository(self, selected=True):
        """Add the repository to the installation, or remove it."""
        self._control("PUT", "installation/repository", {"selected": selected})

    def rename(self, name):
        self._follow(self.ask("PATCH", "", "admin", {"name": name}))

    def transfer(self, owner, installed=True):
        """Give the repository to a new organization. Returns the id of the App's installation there."""
        self._control("POST", "accounts", {"login": owner, "type": "Organization"})
        installation = self.install(owner) if installed else None
        self._follow(self.ask("POST", "transfer", "admin", {"new_owner": owner}))
        return installation

    # Switches

    def set_clock(self, offset):
        """Put GitHub's clock this many seconds ahead."""
        self._control("PUT", "clock", {"offset": offset})

    def add_account(self, login, role="none"):
        self.tokens[login] = self._control("POST", "accounts", {"login": login, "role": role})["token"]

    def set_role(self, login, role):
        self._control("PATCH", f"accounts/{quote(login)}", {"role": role})

    def fault(self, method=None, path=None, *, status=500, **options):
        """Options: operation, headers, body, times (None is no end), after, delay, people."""
        self._control("POST", "faults", {"method": method, "path": path, "status": status, **options})

    def clear_faults(self):
        self._control("DELETE", "faults")

    def latency(self, seconds):
        self._control("PUT", "latency", {"seconds": seconds})

    def expire_tokens(self):
        self._control("POST", "expire-tokens")

    def calls(self):
        return self._control("GET", "calls")

    def clear_calls(self):
        self._control("DELETE", "calls")

    def pending_deliveries(self):
        return self._control("GET", "deliveries?state=pending")

    def drop_deliveries(self, drop=True):
        self._control("PUT", "drop-deliveries", {"drop": drop})

    def deliveries(self):
        return self._control("GET", "deliveries")

    def redeliver(self, guid):
        self._control("POST", f"deliveries/{guid}/redeliver")

    def settle(self, timeout=20):
        """Wait until no delivery is pending, and return them all."""
        deadline = time.monotonic() + timeout
        while self.pending_deliveries():
            assert time.monotonic() < deadline, "deliveries are still pending"
            time.sleep(0.02)
        return self.deliveries()

    def _succeed(self, method, path, by, json=None, params=None):
        response = self.api(method, path, by, json, params)
        if not response.is_success:
            raise HubError(response)
        return response

    def _add_ruleset(self, name, rule, branch, admins_bypass, fields):
        pattern = branch if branch.startswith("~") else f"refs/heads/{branch}"
        admins = {"actor_type": "RepositoryRole", "actor_id": 5, "bypass_mode": "always"}
        ruleset = {
            "name": name,
            "enforcement": "active",
            "conditions": {"ref_name": {"include": [pattern], "exclude": []}},
            "rules": [rule],
            "bypass_actors": [admins] if admins_bypass else [],
        }
        return self.ask("POST", "rulesets", "admin", ruleset | fields)

    def _follow(self, repository):
        self.repo, self.clone_url = repository["full_name"], repository["clone_url"]

    def _submit(self, page, changes):
        form = Form(page.text)
        if form.action is None:
            raise HubError(page)
        response = self._http.post(self.url + form.action, data=form.fields | changes)
        if not response.is_redirect:
            raise HubError(response)
        return response.headers["Location"]

    def _tips(self, remote, name):
        self.git("fetch", "--quiet", "--prune", remote, f"+refs/heads/*:refs/remotes/{name}/*")
        listing = self.git(
            "for-each-ref", "--format=%(refname:lstrip=3) %(objectname)", f"refs/remotes/{name}"
        )
        return dict(line.split() for line in listing.splitlines())

    def _control(self, method, path, json=None, by="admin"):
        return self.ask(method, f"/_localhub/{path}", by, json)

    def _every(self, path, wrapper=None, **params):
        items, params = [], {**params, "per_page": 100}
        while path:
            response = self._succeed("GET", path, "writer", params=params)
            items += response.json()[wrapper] if wrapper else response.json()
            path, params = response.links.get("next", {}).get("url"), None
        return items

    def _mutate_pull(self, mutation, number, by):
        query = f"mutation($id: ID!) {{ {mutation}(input: {{pullRequestId: $id}}) {{ clientMutationId }} }}"
        self.graphql(query, by, id=self.issue(number)["node_id"])
