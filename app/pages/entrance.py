"""Where a running server's pages are, and the link that signs in to them."""

import fcntl
import json
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from urllib.parse import urlencode, urlsplit

from jkz.addresses import reachable_url
from jkz.errors import SettingsError
from jkz.settings import Settings
from jkz.setup.admin import generated_token
from jkz.setup.live import LiveSettings
from jkz.store.database import open_database

# Locked while a server runs. `jkz setup` reads it, since its own environment may not be the server's.
_FILE = "entrance.json"


@dataclass(frozen=True)
class Entrance:
    url: str
    token: str | None = field(repr=False)

    @property
    def link(self) -> str:
        return f"{self.url}?{urlencode({'token': self.token})}" if self.token else self.url


@contextmanager
def open_entrance(live: LiveSettings, quietly: bool = False) -> Iterator[Entrance]:
    """Make the admin token if there is none, and show it this once."""
    settings = live.settings()
    url = f"{_local_url(settings)}/setup"
    token, is_new = None, False
    if not settings.admin_token:
        engine = open_database(settings)
        token, is_new = generated_token(engine)
        engine.dispose()
    entrance = Entrance(url, token or settings.admin_token)
    if is_new and not quietly:
        # Not through the log, which masks secrets.
        lines = "The admin token is shown only now:", f"  JKZ_ADMIN_TOKEN={token}", "This link signs in:"
        print("", *lines, f"  {entrance.link}", "", sep="\n", file=sys.stderr, flush=True)
    with os.fdopen(os.open(settings.home / _FILE, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
        fcntl.flock(file, fcntl.LOCK_SH)
        # A token that the operator keeps in the environment stays off the disk.
        json.dump(asdict(Entrance(url, token)), file)
        file.truncate()
        file.flush()
        yield entrance


def find_entrance(settings: Settings) -> Entrance | None:
    """That of the server which is running on this JKZ_HOME, if one is."""
    path = settings.home / _FILE
    try:
        with path.open() as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                found = Entrance(**json.load(file))
                return Entrance(found.url, found.token or settings.admin_token)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        pass
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {error.strerror}. Run this as jkz's own user.") from None
    return None


def is_listening(settings: Settings) -> bool:
    try:
        socket.create_connection((urlsplit(_local_url(settings)).hostname, settings.port), timeout=1).close()
    except OSError:
        return False
    return True


def _local_url(settings: Settings) -> str:
    """Not the public one, which may be a tunnel that is down or is someone else's by now."""
    return reachable_url(settings.model_copy(update={"public_url": None}))
