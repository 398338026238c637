"""The scratch folders in which CLIs work, and the transcripts that are kept so that a job can resume them."""

import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from pydantic import BaseModel

from jkz.core.detectors.secret import MASK
from jkz.core.files import locked, replace_privately
from jkz.core.settings import Settings, make_home
from jkz.git.worktree import remove_folder
from jkz.llm.cli.adapter import write_file

KEPT_SECONDS = 14 * 24 * 3600
# Every request of a resumed session pays for its history again, and a new batch has to fit beside it.
MAX_BYTES = 1_000_000


class _Stored(BaseModel):
    id: str
    files: dict[str, str]


class SessionStore:
    def __init__(self, settings: Settings, name: str, home: Path, transcripts: str) -> None:
        self._file = _folder(settings) / f"{name}.json"
        self._home, self._transcripts = home, transcripts

    def restore(self) -> str | None:
        """Put the transcripts into the home, and return the id to resume, if there is one."""
        try:
            stored = _Stored.model_validate_json(self._file.read_bytes())
        except (OSError, ValueError):
            return None
        for name, text in stored.files.items():
            write_file(self._home / name, text)
        return stored.id

    def save(self, session: str, secrets: Iterable[str]) -> None:
        files = {
            str(path.relative_to(self._home)): path.read_text(encoding="utf-8", errors="replace")
            for path in self._home.glob(self._transcripts)
        }
        content = _Stored(id=session, files=files).model_dump_json()
        for secret in secrets:
            content = content.replace(secret, MASK)
        if len(data := content.encode()) > MAX_BYTES:
            self.forget()
        else:
            self._file.parent.mkdir(mode=0o700, exist_ok=True)
            replace_privately(self._file, data)

    def forget(self) -> None:
        for path in (self._file, *self._home.glob(self._transcripts)):
            path.unlink(missing_ok=True)


def remove_old_sessions(settings: Settings) -> None:
    for path in _folder(settings).glob("*"):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - KEPT_SECONDS:
                path.unlink()


def _folder(settings: Settings) -> Path:
    return settings.home / "sessions"


@contextmanager
def scratch_folder(settings: Settings, name: str | None) -> Iterator[Path]:
    """Yield an empty folder called `name`, or a randomly named one if `name` is None or in use.

    The name matters because a session can be resumed only at the path where it began.
    """
    root = make_home(settings).resolve() / "scratch"
    root.mkdir(mode=0o700, exist_ok=True)
    with ExitStack() as stack:
        with locked(root):
            for other in root.iterdir():
                with suppress(OSError), locked(other, wait=False):
                    remove_folder(other)
            folder = root / (name if name and not (root / name).exists() else secrets.token_hex(8))
            folder.mkdir(mode=0o700)
            stack.enter_context(locked(folder))
        stack.callback(remove_folder, folder)
        yield folder
