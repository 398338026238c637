"""`jkz gate passphrase`, `jkz gate approve` and `jkz gate log`."""

import getpass
import os
import sys
from typing import Annotated

from typer import Argument, Option

from app.commands.common import known_repository, open_server, optional_repository
from app.terminal import MAX_NUMBER, Json, OptionalRepo, Pull, Repo, print_json, print_table, printable, say
from jkz.admin.passphrase import (
    VoidRequestError,
    WrongPassphraseError,
    confirm,
    has_passphrase,
    set_passphrase,
)
from jkz.core.errors import UsageError
from jkz.core.settings import load_settings
from jkz.core.text import iso_time, short
from jkz.db.database import sqlite_file
from jkz.db.gate import list_entries, requests_of
from jkz.db.repositories import repository_names
from jkz.db.secrets import ThrottledError
from jkz.domain.audit import AuditEntry
from jkz.domain.stored_state import PassphraseRequest
from jkz.domain.subject import Subject


def change_passphrase(
    clear: Annotated[bool, Option("--clear", help="Go back to approvals on GitHub alone.")] = False,
) -> None:
    """Set the passphrase that every approval and override then needs."""
    given = load_settings(os.environ)
    if (file := sqlite_file(given)) and not file.exists() and given.app_id is None:
        raise UsageError(f"No jkz has been set up in {given.home}. Set JKZ_HOME to the server's data folder.")
    settings, engine = open_server(may_be_new=True)
    if clear:
        if has_passphrase(engine):
            set_passphrase(engine, None)
        say("There is no passphrase now. An approval on GitHub is enough.")
        return
    passphrase = _read_passphrase("New passphrase: ")
    if sys.stdin.isatty() and _read_passphrase("Once more: ") != passphrase:
        raise UsageError("The two differ. Nothing was changed.")
    set_passphrase(engine, passphrase)
    say(
        f"The passphrase is set in {file or 'the PostgreSQL database'}. Every approval and override "
        "needs it from now on, also those that have already opened a gate."
    )
    if settings.public_url is None:
        say("Set JKZ_PUBLIC_URL, or the check's link to the page works only on this machine.")


def approve(
    repo: Repo,
    number: Annotated[int | None, Argument(metavar="PR", min=1, max=MAX_NUMBER)] = None,
    pull: Pull = None,
    sha: Annotated[
        str | None, Option(metavar="SHA", help="Refuse if the request is for another commit.")
    ] = None,
) -> int:
    """Confirm an approval or override with the passphrase."""
    number = number or pull
    if number is None:
        raise UsageError("Name the pull request: jkz gate approve OWNER/REPO 12.")
    _, engine = open_server()
    with engine.connect() as connection:
        stored = requests_of(connection, Subject(known_repository(connection, repo), number))
    waiting = [each.request for each in stored if not each.confirmed]
    if not has_passphrase(engine):
        say("There is no passphrase, so an approval on GitHub is enough. `jkz gate passphrase` sets one.")
        return 1
    if not waiting:
        say(
            f"Nothing on #{number} waits for the passphrase. It is either confirmed already, "
            "or has yet to be approved or overridden on GitHub."
        )
        return 1
    # If both are waiting, confirm the approval, which grants less than the override.
    request = min(waiting, key=lambda each: each.kind == "override")
    if sha is not None and not (len(sha) >= 7 and request.sha.startswith(sha.lower())):
        say(f"The {request.kind} is for {request.sha}, which --sha does not name. Nothing was confirmed.")
        return 1
    say(_describe_request(request))
    try:
        confirm(engine, request.token, _read_passphrase("Passphrase: "), "shell")
    except (WrongPassphraseError, VoidRequestError) as error:
        say(str(error))
        return 1
    except ThrottledError as error:
        say(str(error))
        return 75
    say(f"Confirmed the {request.kind} of {short(request.sha)}. The check follows in a moment.")
    return 0


def show_log(
    repo: OptionalRepo = None,
    number: Pull = None,
    limit: Annotated[int, Option(metavar="N", min=1, max=10**9, help="Show the latest N.")] = 100,
    as_json: Json = False,
) -> None:
    """Show the audit log.

    It lists approvals, dismissals, reopenings, overrides, bypasses and changes to lessons.
    """
    if number and not repo:
        raise UsageError("--pr needs the repository: jkz gate log OWNER/REPO --pr 12.")
    _, engine = open_server()
    with engine.connect() as connection:
        entries = list_entries(connection, limit, optional_repository(connection, repo), number)
        names = repository_names(connection)
    if as_json:
        listed = [
            {
                "at": iso_time(entry.at or 0),
                "kind": entry.kind,
                "repository": names.get(entry.repository_id),
                "number": entry.number,
                "sha": entry.sha,
                "login": entry.login,
                "detail": entry.detail,
            }
            for entry in entries
        ]
        print_json({"entries": listed})
    elif entries:
        rows = (_log_row(entry, names.get(entry.repository_id, "")) for entry in entries)
        print_table(("Time", "What", "Where", "Commit", "Who", "Detail"), rows)
    else:
        say("The audit log has no such entry.")


def _log_row(entry: AuditEntry, repository: str) -> tuple[str, ...]:
    where = f"{repository}#{entry.number}" if entry.number else repository
    sha = short(entry.sha or "")
    return iso_time(entry.at or 0), entry.kind, where, sha, entry.login or "", entry.detail


def _describe_request(request: PassphraseRequest) -> str:
    lines = [
        f"{request.repository}#{request.number}: {request.title}",
        f"{request.kind.capitalize()} by {request.login} of {request.sha}, into {request.base_ref}",
        *([f"Reason: {request.reason}"] if request.reason else []),
        *([f"Report: {request.report_url}"] if request.report_url else []),
        *(f"Note: {caution}" for caution in request.cautions),
    ]
    return "\n".join(" ".join(printable(line).split()) for line in lines)


def _read_passphrase(prompt: str) -> str:
    """Read from the terminal or stdin. An argument would show in `ps` and in the shell's history."""
    try:
        typed = (
            getpass.getpass(prompt) if sys.stdin.isatty() else sys.stdin.buffer.readline().decode("utf-8-sig")
        )
    except EOFError:
        typed = ""
    except UnicodeDecodeError:
        raise UsageError("The passphrase is not UTF-8 text.") from None
    if not typed.strip():
        raise UsageError("No passphrase was given. Type it at the prompt, or pipe it in as one line.")
    return typed
