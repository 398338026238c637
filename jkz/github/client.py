"""A small synchronous GitHub client over gidgethub's sansio layer."""

import re
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial
from importlib.resources import files
from typing import Any

import gidgethub
import httpx2
from gidgethub import apps, sansio

from jkz.core.caching import cached_property
from jkz.core.deadline import DeadlineClient
from jkz.domain.github import Repository
from jkz.github.allowed_writes import check_call, check_variables
from jkz.github.credentials import Credentials, PersonalToken
from jkz.github.errors import (
    ContentLimitError,
    GitHubError,
    ObsoleteError,
    RateLimitError,
    RedirectedError,
    RefusedError,
    RetryError,
    ThrottledCallError,
    graphql_error,
    http_error,
)
from jkz.github.rate_limits import Load, QuotaReserve, RateLimiter, Urgency
from jkz.github.tokens import Scope as Scope
from jkz.github.tokens import Token, TokenCache

API_VERSION = "2022-11-28"
_TOKENS = "/app/installations/{id}/access_tokens"
_TIMEOUT = 20
# GraphQL fields that Enterprise Server may lack. Each has a line of its own in a document.
_OPTIONAL_FIELDS = {"stackEntry"}


@dataclass(frozen=True)
class Bot:
    """The account that the App writes as."""

    id: int
    login: str


class _Connection:
    """An HTTP connection that refuses to send credentials anywhere but the configured GitHub."""

    def __init__(self, api_url: str, graphql_url: str | None = None, timeout: float | None = None) -> None:
        self._api_url = api_url
        self._graphql_url = graphql_url
        self._http = DeadlineClient(timeout=timeout or _TIMEOUT)

    def send(self, method: str, url: str, body: object, headers: dict[str, str]) -> httpx2.Response:
        response = self._send(method, url, body, headers)
        # A renamed repository redirects. Following by hand keeps the method, and checks the host.
        if response.status_code in (301, 302, 307, 308) and "location" in response.headers:
            location = str(response.url.join(response.headers["location"]))
            # A log is at a signed address, which takes no token even if it is on GitHub's own host.
            if response.status_code == 302 and url.endswith("/logs"):
                raise RedirectedError(location)
            response = self._send(method, location, body, headers)
        return response

    def _send(self, method: str, url: str, body: object, headers: dict[str, str]) -> httpx2.Response:
        if not (url.startswith(f"{self._api_url}/") or url == self._graphql_url):
            raise RedirectedError(url)
        try:
            return self._http.request(
                method, url, json=body, headers=headers | {"x-github-api-version": API_VERSION}
            )
        except httpx2.HTTPError as error:
            raise RetryError(f"GitHub could not be reached: {type(error).__name__}") from None


class GitHub:
    """The App's connection and cached tokens. An instance lives as long as its process."""

    def __init__(
        self,
        credentials: Credentials,
        limiter: RateLimiter | None = None,
        reserve: QuotaReserve | None = None,
        timeout: float | None = None,
    ) -> None:
        self.credentials = credentials
        self.limiter = limiter or RateLimiter()
        self.reserve = reserve
        self.load = Load()
        self._connection = _Connection(credentials.api_url, credentials.graphql_url, timeout)
        self.tokens = TokenCache(self._create_token)
        # The optional GraphQL fields that this GitHub has said it does not know.
        self.missing_fields: frozenset[str] = frozenset()
        self._bot: Bot | None = None

    def session(self, scope: Scope | None, **variables: Any) -> "Session":
        """Return a session that calls as an installation or, without a scope, as the App itself."""
        return Session(self.credentials.api_url, variables, self, scope)

    def repository(self, repository: Repository) -> "Session":
        owner, _, name = repository.full_name.partition("/")
        return self.session(Scope(repository.installation_id, repository.id), owner=owner, name=name)

    def bot(self, session: "Session") -> Bot:
        if self._bot is None:
            slug = self.session(None).call("GET", "/app")["slug"]
            account = session.call("GET", "/users/{login}", login=f"{slug}[bot]")
            self._bot = Bot(account["id"], account["login"])
        return self._bot

    def _create_token(self, scope: Scope) -> tuple[str, float]:
        body: dict[str, Any] = {}
        if scope.repository_id:
            body["repository_ids"] = [scope.repository_id]
        if scope.read_only:
            body["permissions"] = {scope.read_only: "read"}
        created = self.session(None).call("POST", _TOKENS, body, id=scope.installation_id)
        return created["token"], timestamp(created["expires_at"])

    def push_token(self, repository: Repository) -> str:
        """Create a token that can only write contents. It is not cached: the work may outlast a token."""
        body = {"repository_ids": [repository.id], "permissions": {"contents": "write"}}
        return str(self.session(None).call("POST", _TOKENS, body, id=repository.installation_id)["token"])

    def send(self, scope: Scope | None, method: str, url: str, body: object) -> httpx2.Response:
        if scope is None:
            jwt = apps.get_jwt(app_id=str(self.credentials.app_id), private_key=self.credentials.private_key)
            return self._connection.send(method, url, body, sansio.create_headers("jkz", jwt=jwt))
        token = self.tokens.get(scope)
        response = self._send_with(token, method, url, body)
        if response.status_code == 401 and (token.accepted or not token.waits):
            # The token has been revoked.
            self.tokens.drop(scope, token)
            token = self.tokens.get(scope)
            response = self._send_with(token, method, url, body)
        if not token.accepted:
            if _is_denied(response):
                self._await_acceptance(scope, token)
                response = self._send_with(token, method, url, body)
                if response.status_code == 401:
                    raise RetryError("Some of GitHub's servers do not know the installation's new token yet")
            elif response.is_success:
                token.accepted = True
        is_graphql = url == self.credentials.graphql_url
        self.load.record(
            scope.installation_id, scope.repository_id, response.elapsed.total_seconds(), is_graphql
        )
        if self.reserve:
            self.reserve.record(scope.installation_id, response.headers)
        return response

    def _await_acceptance(self, scope: Scope, token: Token) -> None:
        """Wait until a new token works. A 403 or 404 may be a real refusal, so try a route open to all."""
        url = f"{self.credentials.api_url}/installation/repositories?per_page=1"
        for wait in (0, *token.waits):
            time.sleep(wait)
            response = self._send_with(token, "GET", url, None)
            try:
                listed, _ = _parse_response(response)
            except (ObsoleteError, RefusedError) as error:
                reason = str(error)
                continue
            if listed["repositories"] or not scope.repository_id:
                token.accepted = True
                return
            reason = "It reaches no repository."
        raise RetryError(f"GitHub does not accept the installation's new token. {reason}")

    def _send_with(self, token: Token, method: str, url: str, body: object) -> httpx2.Response:
        return self._connection.send(method, url, body, sansio.create_headers("jkz", oauth_token=token.value))


@dataclass(frozen=True)
class _Rest(ABC):
    """The REST methods of a session. Paths are URI templates, so that outside values are escaped."""

    api_url: str
    # Values for the variables that every path may use, such as `owner` and `name`.
    variables: Mapping[str, Any]

    def call(self, method: str, path: str, body: object = None, **variables: Any) -> Any:
        return self._exchange(method, self._url(path, variables), body)[0]

    def pages(self, path: str, key: str | None = None, **variables: Any) -> Iterator[Any]:
        """Yield every item of a paginated list. If GitHub wraps the list in an object, pass its `key`."""
        url: str | None = self._url(path, variables) + ("&" if "?" in path else "?") + "per_page=100"
        while url:
            page, url = self._exchange("GET", url, None)
            yield from page[key] if key else page

    def _url(self, path: str, variables: Mapping[str, Any]) -> str:
        return sansio.format_url(path, {**self.variables, **variables}, base_url=self.api_url)

    @abstractmethod
    def _exchange(self, method: str, url: str, body: object) -> tuple[Any, str | None]:
        """Send a request. Return the response's data and the URL of the next page."""


class PersonalSession(_Rest):
    """Calls GitHub with a person's token."""

    def __init__(self, token: PersonalToken, **variables: Any) -> None:
        super().__init__(token.api_url, variables)
        self._token = token
        self._connection = _Connection(token.api_url)

    def _exchange(self, method: str, url: str, body: object) -> tuple[Any, str | None]:
        headers = sansio.create_headers("jkz", oauth_token=self._token.value)
        return _parse_response(self._connection.send(method, url, body, headers))


@dataclass(frozen=True)
class Session(_Rest):
    """Calls GitHub as the App, or as one of its installations."""

    github: GitHub
    scope: Scope | None
    urgency: Urgency = "ordinary"
    # Whether its reads may use the quota that is reserved for closing gates.
    urgent_reads: bool = False

    @cached_property
    def bot(self) -> Bot:
        return self.github.bot(self)

    def call(self, method: str, path: str, body: object = None, **variables: Any) -> Any:
        check_call(method, path, body)
        return super().call(method, path, body, **variables)

    def graphql(self, document: str, **variables: Any) -> Any:
        """Run the named document from `queries/`, passing only the variables that it declares."""
        return self.partial_graphql(document, variables, lambda _error, _data: False)

    def partial_graphql(
        self, document: str, variables: Mapping[str, Any], is_harmless: Callable[[Any, Any], bool]
    ) -> Any:
        """Like `graphql`, but accept data with errors if `is_harmless(error, data)` holds for each."""
        check_variables(variables)
        return self._run(partial(_document, document), variables, is_harmless)

    def mutate_together(self, mutations: Sequence[tuple[str, Mapping[str, Any]]]) -> list[Any]:
        """Run (document, variables) pairs in order, in one request, and return their results.

        Only a failure of the first is raised. The result of any other that failed is None.
        """
        numbered: dict[str, Any] = {}
        for position, (_, variables) in enumerate(mutations):
            check_variables(variables)
            numbered |= {f"{name}{position}": value for name, value in variables.items()}
        query = _combined([document for document, _ in mutations])
        data = self._run(lambda _: query, numbered, lambda error, _: (error.get("path") or ["m0"])[0] != "m0")
        return [data.get(f"m{position}") for position in range(len(mutations))]

    def _run(
        self,
        query_without: Callable[[frozenset[str]], str],
        variables: Mapping[str, Any],
        is_harmless: Callable[[Any, Any], bool],
    ) -> Any:
        missing = self.github.missing_fields
        query = query_without(missing)
        given = {**self.variables, **variables}
        body = {"query": query, "variables": {name: given[name] for name in given if f"${name}:" in query}}
        with self._rate_limited("graphql", is_write=bool(re.search(r"^mutation\b", query, re.MULTILINE))):
            response = self.github.send(self.scope, "POST", self.github.credentials.graphql_url, body)
            answer, _ = _parse_response(response)
            data, errors = answer.get("data"), answer.get("errors") or ()
            unknown = {(error.get("extensions") or {}).get("fieldName", "") for error in errors}
            if not (newly_missing := (unknown & _OPTIONAL_FIELDS) - missing):
                if harmful := [error for error in errors if not (data and is_harmless(error, data))]:
                    raise graphql_error(harmful, response.headers)
                return data
        self.github.missing_fields |= newly_missing
        return self._run(query_without, variables, is_harmless)

    def _exchange(self, method: str, url: str, body: object) -> tuple[Any, str | None]:
        # Calls by the App itself create no content, so they do not count towards the write limits.
        with self._rate_limited("core", is_write=method != "GET" and self.scope is not None):
            return _parse_response(self.github.send(self.scope, method, url, body))

    @contextmanager
    def _rate_limited(self, resource: str, is_write: bool) -> Iterator[None]:
        installation_id = self.scope.installation_id if self.scope else 0
        is_urgent = self.urgency == "withdrawal" if is_write else self.urgent_reads
        if self.github.reserve and not is_urgent:
            self.github.reserve.admit(installation_id, resource)
        self.github.limiter.admit(installation_id, self.urgency if is_write else None)
        try:
            yield
        except ContentLimitError as limit:
            self.github.limiter.pause_content(installation_id, limit.after)
            raise
        except RateLimitError as limit:
            if not isinstance(limit, ThrottledCallError):
                self.github.limiter.pause(installation_id, limit)
            raise


def timestamp(text: str) -> float:
    return datetime.fromisoformat(text).timestamp()


@cache
def _document(name: str, without: frozenset[str]) -> str:
    text = (files("jkz.github") / "queries" / f"{name}.graphql").read_text(encoding="utf-8")
    return "".join(line for line in text.splitlines(keepends=True) if without.isdisjoint(line.split()[:1]))


def _combined(documents: Sequence[str]) -> str:
    """Join mutations of one field each. Fields and variables are numbered, and the first gives the name."""
    names, declarations, fields = [], [], []
    for position, document in enumerate(documents):
        text = re.sub(r"\$\w+", rf"\g<0>{position}", _document(document, frozenset()))
        parts = re.fullmatch(r"mutation (\w+)\((.*?)\) \{(.*)\}\s*", text, re.DOTALL)
        assert parts, f"{document} is a mutation with variables"
        names.append(parts[1])
        declarations.append(parts[2])
        fields.append(f"m{position}: {parts[3].strip()}")
    return f"mutation {names[0]}({', '.join(declarations)}) {{ {' '.join(fields)} }}"


def _parse_response(response: httpx2.Response) -> tuple[Any, str | None]:
    status = response.status_code
    try:
        data, _, next_page = sansio.decipher_response(status, response.headers, response.content)
    except gidgethub.GitHubException as error:
        # The text of gidgethub's error leaves out the codes of a validation's errors.
        raise http_error(status, response.headers, str(error), getattr(error, "errors", None)) from None
    except (ValueError, LookupError):
        # gidgethub raises these for unknown statuses, and for bodies that do not match their content type.
        raise http_error(status, response.headers, "an unreadable body") from None
    if status not in (202, 204) and not isinstance(data, dict | list):
        raise RetryError(f"GitHub answered {status} with something other than JSON")
    return data, next_page


def _is_denied(response: httpx2.Response) -> bool:
    """Whether GitHub did nothing, and answered as it may when it does not know the token yet."""
    if response.status_code == 404 and response.url.path.endswith("/rate_limit"):
        # No token is denied this route. A server without limits lacks it.
        return False
    try:
        if response.status_code in (401, 403, 404):
            _parse_response(response)
        elif response.status_code == 200 and response.url.path.endswith("/graphql"):
            answer, _ = _parse_response(response)
            if answer.get("errors") and not any((answer.get("data") or {}).values()):
                raise graphql_error(answer["errors"], response.headers)
    except GitHubError as error:
        return isinstance(error, ObsoleteError | RefusedError)
    return False


def nodes_of(connection: Any) -> list[Any]:
    return [node for node in (connection or {}).get("nodes") or () if node]


def person_of(account: Any) -> str | None:
    return str(account["login"]) if account and account["__typename"] != "Bot" else None


def login_of(account: Any) -> str | None:
    """Return the login, adding `[bot]` for a bot. GraphQL omits it, and a person could take that name."""
    return person_of(account) or (f"{account['login']}[bot]" if account else None)


def is_by(node: Any, bot_id: int) -> bool:
    return bool((node["author"] or {}).get("databaseId") == bot_id)
