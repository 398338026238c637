"""Publishes the address of a running server's pages, and makes one-time links that sign in to them."""

import fcntl
import json
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from urllib.parse import urlsplit

from filelock import lock_descriptor

from jkz.admin.setup.files import LiveSettings
from jkz.admin.setup.tokens import LINK_MINUTES, LINK_PARAMETER, generated_token, link_key, new_code
from jkz.core.errors import SettingsError
from jkz.core.settings import Settings, reachable_url
from jkz.db.database import open_database

# A running server holds a lock on this file. `jkz setup` reads it, since its own environment may differ from
# the server's.
_FILE = "entrance.json"
LINK_TERMS = f"once, within {LINK_MINUTES} minutes"


@dataclass(frozen=True)
class SetupLink:
    url: str
    link_key: str = field(repr=False)

    def new_link(self) -> str:
        return f"{self.url}?{LINK_PARAMETER}={new_code(self.link_key)}"


@contextmanager
def publish_setup_link(live: LiveSettings, quietly: bool = False) -> Iterator[SetupLink]:
    """Publish the link while the block runs. Create the admin token if there is none, and announce it.

    `quietly` is for a caller that prints a sign-in link itself.
    """
    settings = live.settings()
    engine = open_database(settings)
    token, is_new = (settings.admin_token, False) if settings.admin_token else generated_token(engine)
    setup_link = SetupLink(f"{local_url(settings)}/setup", link_key(engine, token))
    engine.dispose()
    if is_new:
        _announce(token, None if quietly else setup_link)
    with os.fdopen(os.open(settings.home / _FILE, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
        # The supervisor and the receiver both hold it, and filelock has no shared lock on a file.
        fcntl.flock(file, fcntl.LOCK_SH)
        json.dump(asdict(setup_link), file)
        file.truncate()
        file.flush()
        yield setup_link


def _announce(token: str, setup_link: SetupLink | None) -> None:
    lines = []
    # Show the token only on a terminal. Any other stderr is a log, which would keep it.
    if sys.stderr.isatty():
        lines += ["The admin token is shown only now:", f"  JKZ_ADMIN_TOKEN={token}"]
    elif setup_link:
        lines += ["`jkz setup` prints a link that signs in. For scripts, set JKZ_ADMIN_TOKEN."]
    if setup_link:
        lines += [f"This link signs in {LINK_TERMS}:", f"  {setup_link.new_link()}"]
    if lines:
        # Print directly, because the logger would mask the secrets.
        print("", *lines, "", sep="\n", file=sys.stderr, flush=True)


def find_setup_link(settings: Settings) -> SetupLink | None:
    """Return the link of the server that is running on this JKZ_HOME, or None."""
    path = settings.home / _FILE
    try:
        with path.open() as file:
            if not lock_descriptor(file.fileno(), blocking=False):
                return SetupLink(**json.load(file))
    except (FileNotFoundError, NotADirectoryError, ValueError):
        pass
    except TypeError:
        raise SettingsError("Another version of jkz is running. Restart it, and run this again.") from None
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {error.strerror}. Run this as jkz's own user.") from None
    return None


def is_listening(settings: Settings) -> bool:
    try:
        socket.create_connection((urlsplit(local_url(settings)).hostname, settings.port), timeout=1).close()
    except OSError:
        return False
    return True


def local_url(settings: Settings) -> str:
    """Ignore the public URL, which may be a tunnel that is down or now belongs to someone else."""
    return reachable_url(settings.model_copy(update={"public_url": None}))
