"""The one place where git is run."""

import os
import re
import subprocess
import tempfile
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path

FULL_SHA = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")

_INHERITED = (
    "PATH",
    *("http_proxy", "https_proxy", "all_proxy", "no_proxy"),
    *("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"),
    *("GIT_SSL_CAINFO", "GIT_SSL_CAPATH", "SSL_CERT_FILE", "SSL_CERT_DIR", "CURL_CA_BUNDLE"),
)
_FIXED = {
    "LC_ALL": "C",
    "GIT_ATTR_NOSYSTEM": "1",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    # No transport unless the caller allows one, so reading a partial clone never goes online.
    "GIT_ALLOW_PROTOCOL": "",
}
_NO_USER_CONFIG = {"GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_GLOBAL": os.devnull}
_USER_CONFIG = ("HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM")
_OVERRIDES = {"core.hooksPath": os.devnull, "core.fsmonitor": "false"}
_URL_CREDENTIALS = re.compile(r"(?<=://)[^/\s@]+@")


class GitError(Exception):
    """Git could not do what was asked. The message is fit to show to a person."""


class GitExitError(GitError):
    """Git ran and ended with a status other than 0."""

    def __init__(self, command: str, status: int, detail: str) -> None:
        super().__init__(f"git {command} failed: {detail or f'exit status {status}'}")
        self.status = status
        self.detail = detail


class GitTimeoutError(GitError):
    """Git was ended because it took too long."""


class OutputLimitError(GitError):
    """Git was ended because it wrote more than the caller would take."""


def run_git(
    *args: str,
    git_dir: Path | None = None,
    cwd: Path | None = None,
    stdin: bytes = b"",
    config: Mapping[str, str] | None = None,
    env: Mapping[str, str] | None = None,
    user_config: bool = False,
    secrets: Sequence[str] = (),
    timeout: float = 120,
    max_bytes: int | None = None,
) -> bytes:
    """Return git's output.

    `config` travels in the environment, so it may hold a credential; list that in `secrets` to keep
    it out of errors. `user_config` is for commands on a person's work tree, where their ignore
    files, line endings and `safe.directory` have to hold.
    """
    location = [f"--git-dir={git_dir.absolute()}"] if git_dir else []
    with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as errors:
        source.write(stdin)
        source.seek(0)
        try:
            process = subprocess.Popen(
                ["git", *location, *args],
                cwd=cwd,
                env={**_environment(config or {}, user_config), **(env or {})},
                stdin=source,
                stdout=subprocess.PIPE,
                stderr=errors,
            )
        except OSError as error:
            raise GitError(f"Could not run git ({error}). Is it installed and on PATH?") from error
        output = _collect(process, args[0], timeout, max_bytes)
        if process.returncode:
            errors.seek(0)
            raise GitExitError(args[0], process.returncode, _readable(errors.read(), secrets))
    return output


def decode_text(data: bytes) -> str:
    return data.decode("utf-8", "replace")


def decode_path(data: bytes) -> str:
    """Bytes that are not UTF-8 become `\\xNN`, which keeps two such names apart."""
    return data.decode("utf-8", "backslashreplace")


def _environment(config: Mapping[str, str], user_config: bool) -> dict[str, str]:
    names = _INHERITED + (_USER_CONFIG if user_config else ())
    env = {name: os.environ[name] for name in names if name in os.environ} | _FIXED
    if not user_config:
        env |= _NO_USER_CONFIG
    settings = {**_OVERRIDES, **config}
    env["GIT_CONFIG_COUNT"] = str(len(settings))
    for index, (key, value) in enumerate(settings.items()):
        env[f"GIT_CONFIG_KEY_{index}"] = key
        env[f"GIT_CONFIG_VALUE_{index}"] = value
    return env


def _collect(process: subprocess.Popen[bytes], command: str, timeout: float, max_bytes: int | None) -> bytes:
    """Read as git writes, so that an oversized answer is refused before it fills the memory."""
    assert process.stdout is not None
    expired = threading.Event()

    def expire() -> None:
        expired.set()
        process.kill()

    timer = threading.Timer(timeout, expire)
    timer.daemon = True
    with process:
        timer.start()
        try:
            output: bytes = process.stdout.read(-1 if max_bytes is None else max_bytes + 1)
            if max_bytes is not None and len(output) > max_bytes:
                raise OutputLimitError(f"git {command} wrote more than {max_bytes:,} bytes.")
            process.wait()
        finally:
            timer.cancel()
            process.kill()
            timer.join()
    if expired.is_set() and process.returncode:
        raise GitTimeoutError(f"git {command} did not finish within {timeout:g} seconds.")
    return output


def _readable(stderr: bytes, secrets: Sequence[str]) -> str:
    text = decode_text(stderr)
    for secret in filter(None, secrets):
        text = text.replace(secret, "***")
    return " ".join(_URL_CREDENTIALS.sub("", text).split())[-600:]
