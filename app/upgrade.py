"""`make upgrade`: backs up, installs the new version, restarts and checks it, or says how to roll back.

The code on disk changes while this runs. So it imports all that it needs first, and from then on it reaches
jkz only through the command line, which every version keeps working.
"""

import json
import os
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from sqlalchemy import select

from app.pages.setup_link import local_url
from app.processes import await_ready, module_command, start, stop
from app.terminal import say
from jkz.admin.backup.exclusive_lock import exclusive_access
from jkz.admin.backup.operations import take_backup
from jkz.admin.project.repository import UnreachableError, find_active
from jkz.admin.service import STOP_SECONDS, Host, Manager, installed_service
from jkz.core.errors import SettingsError, UsageError
from jkz.core.settings import Settings, load_settings
from jkz.core.text import listing, short
from jkz.db.database import open_for_reading, sqlite_file
from jkz.db.repositories import is_watched
from jkz.db.tables import repositories
from jkz.github.branches import read_protection
from jkz.github.client import GitHub
from jkz.github.credentials import load_credentials
from jkz.github.errors import GitHubError

_START_SECONDS = 120
_FAILURES = (SettingsError, UsageError, OSError, KeyboardInterrupt)


@dataclass
class _Attempt:
    """What a rollback needs. It is kept until the upgrade succeeds, since a second try starts halfway."""

    new: str
    # None if the operator had moved the checkout already.
    old: str | None
    # Set once the new version may have changed the data.
    backup: str | None = None


class Upgrade:
    """One upgrade of the checkout in `folder` to the commit `to`, or else to the tip of its upstream."""

    def __init__(self, host: Host, folder: Path, jkz: Sequence[str], to: str = "") -> None:
        self._folder, self._jkz, self._to = folder, jkz, to
        self._manager: Manager | None = None
        if service := installed_service(host):
            self._manager, home = service
            if host.environ.get("JKZ_HOME") and load_settings(host.environ).home != home:
                raise UsageError(f"The service keeps its data in {home}. Unset JKZ_HOME, or set it to that.")
            # The service sees only its `.env`, so this shell's settings would lead to other data.
            others = {name: value for name, value in host.environ.items() if not name.startswith("JKZ_")}
            host = replace(host, environ=others | {"JKZ_HOME": str(home)})
        self._environ = host.environ
        self._settings = load_settings(host.environ)
        self._old = self._new = ""
        self._gated: list[str] = []
        self._others: list[str] = []
        self._backup: Path | None = None
        self._stopped = False
        self._attempt: _Attempt | None = None
        self._attempt_file = self._settings.home / "backups" / "unfinished-upgrade.json"
        self._temporary = ExitStack()

    def run(self) -> int:
        steps: dict[str, Callable[[], None]] = {
            "Fetching the new version": self._prepare,
            "Backing up": self._back_up,
            "Stopping jkz": self._stop,
            "Installing": self._install,
            "Starting jkz, which migrates the database": self._start,
            "Checking its health": lambda: self._call(*self._jkz, "health"),
            "Updating the repositories' labels and rules": self._update_repositories,
        }
        failure = None
        with self._temporary:
            for number, (name, step) in enumerate(steps.items(), 1):
                say(f"[{number}/{len(steps)}] {name}")
                try:
                    step()
                except _FAILURES as error:
                    failure = f"The upgrade stopped at step {number}. {str(error) or 'It was interrupted.'}"
                    break
        if not failure:
            self._attempt_file.unlink(missing_ok=True)
        say("\n".join(["", failure, *self._rollback_advice()] if failure else self._outcome()))
        return 1 if failure else 0

    def _prepare(self) -> None:
        """Refuse what can be foreseen, while nothing has changed."""
        if self._manager is None:
            _await_stopped(self._settings, 0)
        elif not self._manager.runs_from(Path(self._jkz[0]).parent):
            raise UsageError(f"{self._manager.file} runs another installation of jkz. Upgrade that one.")
        if self._git("status", "--porcelain", "--untracked-files=no"):
            raise UsageError("This checkout has changes of its own. Commit or stash them first.")
        if self._git("remote"):
            self._call("git", "fetch", "--quiet", "--tags")
        self._old = self._git("rev-parse", "HEAD")
        try:
            wanted = f"{self._to or '@{upstream}'}^{{commit}}"
            self._new = self._git("rev-parse", "--verify", "--end-of-options", wanted)
        except UsageError:
            lacking = f"There is no version {self._to}." if self._to else "This checkout follows no branch."
            raise UsageError(f"{lacking} Name a tag or a commit, as in `make upgrade TO=v1.2`.") from None
        if self._git("merge-base", self._old, self._new) != self._old:
            raise UsageError(
                f"{short(self._new)} does not build on this checkout's {short(self._old)}. If you have "
                "commits of your own, merge it yourself, and run `make upgrade TO=HEAD`."
            )

    def _back_up(self) -> None:
        folder = self._settings.home / "backups"
        folder.mkdir(mode=0o700, exist_ok=True)
        self._backup = take_backup(self._settings, folder).file
        say(f"Wrote {self._backup}")
        self._gated, self._others = gated_repositories(self._settings)

    def _stop(self) -> None:
        if self._old == self._new:
            with suppress(OSError, ValueError, TypeError):
                earlier = _Attempt(**json.loads(self._attempt_file.read_text()))
                self._attempt = earlier if earlier.new == self._new else None
        if self._manager:
            self._stopped = True
            self._manager.stop()
        _await_stopped(self._settings, STOP_SECONDS if self._manager else 0)

    def _install(self) -> None:
        self._record_attempt(None)
        self._call("git", "merge", "--quiet", "--ff-only", self._new)
        self._call(self._environ.get("MAKE", "make"), "--no-print-directory", "install")

    def _start(self) -> None:
        """Without a service, a server runs only until the checks are done."""
        self._record_attempt(str(self._backup))
        server = None
        if self._manager:
            self._call(*self._jkz, "service", "install")
        else:
            server = start([*self._jkz, "serve"], self._environ)
            self._temporary.callback(stop, [server], STOP_SECONDS)
        # If it never gets ready, the health check says why.
        await_ready(local_url(self._settings), server, _START_SECONDS)

    def _record_attempt(self, backup: str | None) -> None:
        self._attempt = self._attempt or _Attempt(self._new, None if self._old == self._new else self._old)
        self._attempt.backup = self._attempt.backup or backup
        self._attempt_file.write_text(json.dumps(asdict(self._attempt)))

    def _update_repositories(self) -> None:
        if self._gated:
            self._call(*self._jkz, "project", "update", *self._gated)
        if self._others:
            say(f"Left alone, since jkz found no rule that requires its check: {listing(self._others)}.")

    def _outcome(self) -> Iterator[str]:
        yield f"\nUpgraded to {short(self._new)}. CHANGELOG.md says whether a change needs more of you."
        yield f"The backup from before is {self._backup}"
        if self._manager is None:
            yield "jkz is not running. Start it with `make serve`."

    def _rollback_advice(self) -> Iterator[str]:
        if not (self._stopped or self._attempt):
            yield "Nothing was changed."
            return
        yield f"To go on, fix that and run `make upgrade{f' TO={self._to}' if self._to else ''}` again."
        if self._attempt and self._attempt.backup:
            yield "Going back loses what jkz has stored since the backup."
        else:
            yield "The data is unchanged."
        yield f"The way back, in {self._folder}:\n"
        yield from (f"  {command}" for command in self._rollback_commands())

    def _rollback_commands(self) -> Iterator[str]:
        jkz = f"JKZ_HOME={shlex.quote(str(self._settings.home))} {shlex.join(self._jkz)}"
        if attempt := self._attempt:
            if attempt.backup and self._manager:
                yield shlex.join(self._manager.stop_command)
            if attempt.old:
                yield from (f"git reset --keep {attempt.old}", "make install")
            else:
                yield "# The checkout had moved already. `git reflog` lists the commit that you ran before."
                # A version without `make upgrade` has no `make install` either.
                yield from ("git reset --keep COMMIT", "make .venv/.runtime")
            if attempt.backup:
                # An older jkz refuses a newer database, even to replace it.
                if file := sqlite_file(self._settings):
                    aside = shlex.quote(f"{attempt.backup}.newer")
                    yield f"mkdir {aside} && mv {shlex.quote(str(file))}* {aside}"
                else:
                    yield "# Point JKZ_DATABASE_URL to an empty database."
                yield f"{jkz} restore {shlex.quote(attempt.backup)}"
            yield f"rm -f {shlex.quote(str(self._attempt_file))}"
        yield f"{jkz} service install" if self._manager else "make serve"

    def _call(self, *command: str) -> None:
        if status := subprocess.run(command, cwd=self._folder, env=self._environ, check=False).returncode:
            shown = shlex.join(command).replace(shlex.join(self._jkz), "jkz")
            raise UsageError(f"`{shown}` ended with status {status}.")

    def _git(self, *arguments: str) -> str:
        command = ["git", *arguments]
        done = subprocess.run(
            command, cwd=self._folder, env=self._environ, check=False, capture_output=True, text=True
        )
        if done.returncode:
            raise UsageError(f"`{shlex.join(command)}` failed. {done.stderr.strip()}")
        return done.stdout.strip()


def gated_repositories(settings: Settings) -> tuple[list[str], list[str]]:
    """Return the repositories that require jkz's check, and the rest, which an update would start gating."""
    engine = open_for_reading(settings)
    try:
        with engine.connect() as connection:
            # Every schema has these columns, and the database is not migrated yet.
            watched = select(repositories.c.full_name).where(is_watched(repositories.c.id))
            names = sorted(connection.scalars(watched))
    finally:
        engine.dispose()
    if not names:
        return [], []
    gated, github = [], GitHub(load_credentials(settings))
    for name in names:
        with suppress(UnreachableError, GitHubError):
            repo = find_active(github, name)
            if read_protection(github.repository(repo.repository), repo.default_branch).requires(repo.app_id):
                gated.append(name)
    return gated, [name for name in names if name not in gated]


def _await_stopped(settings: Settings, seconds: float) -> None:
    """Wait until nothing uses the database. launchd reports a stop before the job has ended."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            with exclusive_access(settings):
                return
        except SettingsError:
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.2)


def main() -> int:
    host = Host(sys.platform, os.geteuid(), os.environ)
    try:
        upgrade = Upgrade(host, Path.cwd(), module_command("app"), *sys.argv[1:2])
    except (SettingsError, UsageError) as error:
        say(f"jkz: {error}")
        return 2
    return upgrade.run()


if __name__ == "__main__":
    sys.exit(main())
