"""Files follow-up issues from the shell, with a person's own token.

The shell has no server's database in which to store an attempt, so it cannot use `create_once`.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from jkz.core.errors import UsageError
from jkz.domain.markers import FOLLOWUP_LABEL, marked, marker_of
from jkz.github.client import PersonalSession
from jkz.github.credentials import PersonalToken
from jkz.github.errors import GitHubError, RateLimitError, RefusedError, RetryError

_REPOSITORY = "/repos/{owner}/{name}"
_ISSUES = f"{_REPOSITORY}/issues"
_FULL_NAME = re.compile(r"([\w-]+)/(?!\.\.?$)([\w.-]+)", re.ASCII)
_ADVICE = {
    401: "Check that GITHUB_TOKEN is right and has not expired.",
    403: "GITHUB_TOKEN must be a person's own token that may write issues there.",
    404: "Check --repo and JKZ_GITHUB_API_URL, and that GITHUB_TOKEN may see the repository.",
}


class Followups:
    def __init__(self, token: PersonalToken, repository: str) -> None:
        """Check the token and the repository, and raise early if no issue could be filed."""
        if not (parts := _FULL_NAME.fullmatch(repository)):
            raise UsageError("--repo takes OWNER/REPO, such as octocat/hello-world.")
        self.repository = repository
        # Whether GitHub dropped an issue's label, as it does for a user without push access.
        self.unlabelled = False
        self._session = PersonalSession(token, owner=parts[1], name=parts[2])
        with _with_advice("tell whose GITHUB_TOKEN this is"):
            self._user = self._session.call("GET", "/user")
        with _with_advice(f"file issues in {repository}"):
            settings = self._session.call("GET", _REPOSITORY)
            if settings.get("archived"):
                raise RefusedError("it is archived")
            if not settings.get("has_issues"):
                raise RefusedError("its issues are turned off")

    @property
    def login(self) -> str:
        return str(self._user["login"])

    def existing(self) -> dict[str, int]:
        """Map each marker to its oldest issue. Anyone can copy a marker, so only the user's issues count."""
        with _with_advice(f"list the issues of {self.repository}"):
            # List all issues, because GitHub's search index lags and the label may be missing.
            issues = list(self._session.pages(_ISSUES + "{?state,creator}", state="all", creator=self.login))
        return {
            marker: issue["number"]
            for issue in sorted(issues, key=lambda issue: -issue["number"])
            if "pull_request" not in issue
            and (issue["user"] or {}).get("id") == self._user["id"]
            and (marker := marker_of(issue.get("body") or ""))
        }

    def create(self, marker: str, title: str, body: str) -> int:
        """Create the issue. Never resend it: one stored despite an error may not be listed right away."""
        fields = {"title": title, "body": marked(marker, body), "labels": [FOLLOWUP_LABEL]}
        with _with_advice(f"create an issue in {self.repository}"):
            try:
                issue = self._session.call("POST", _ISSUES, fields)
            except RateLimitError:
                raise
            except RetryError:
                with suppress(GitHubError):
                    if number := self.existing().get(marker):
                        return number
                raise
        if not issue.get("labels"):
            self.unlabelled = True
        return int(issue["number"])


@contextmanager
def _with_advice(purpose: str) -> Iterator[None]:
    try:
        yield
    except GitHubError as error:
        if isinstance(error, RateLimitError):
            advice = f"That is a rate limit: try again in {error.after:.0f} s."
        else:
            advice = "Try again." if isinstance(error, RetryError) else _ADVICE.get(error.status or 0, "")
        error.args = (f"Cannot {purpose}: {str(error).rstrip('.')}. {advice}".rstrip(),)
        raise
