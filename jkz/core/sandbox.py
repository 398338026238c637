"""Runs a command inside bubblewrap, where it sees only the system's programs and the given folders."""

import functools
import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from jkz.core.process import ProcessError, run

_PROGRAMS = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store")
# Only these parts of /etc are visible, because operators keep keys there.
_ETC = (
    *("alternatives", "ld.so.cache", "localtime", "os-release", "passwd", "group"),
    *("hosts", "resolv.conf", "nsswitch.conf", "gai.conf"),
    *("ssl/certs", "ssl/cert.pem", "ssl/openssl.cnf", "ca-certificates", "crypto-policies"),
    *("pki/ca-trust", "pki/tls/certs", "pki/tls/cert.pem"),
)
_NON_ROOT_ID = "1000"


@dataclass(frozen=True)
class Sandbox:
    """Most paths are the same inside and outside. Where two mounts overlap, the deeper one wins."""

    readable: Sequence[Path] = ()
    writable: Sequence[Path] = ()
    # These are replaced by an empty file or folder if they lie inside a visible folder.
    hidden: Sequence[Path] = ()
    network: bool = False
    # These folders appear at another path. Each key is the path inside, and its value is the one outside.
    placed: Mapping[Path, Path] = field(default_factory=dict)
    may_write_placed: bool = False

    def wrap(self, command: Sequence[str], cwd: Path) -> list[str]:
        """Return the bubblewrap command. It passes the environment on, so the caller must restrict that."""
        mounts = sorted(self._mounts(), key=lambda mount: len(Path(mount[-1]).parts))
        return [
            shutil.which("bwrap") or "bwrap",
            *("--unshare-all", "--unshare-user", "--die-with-parent", "--cap-drop", "ALL"),
            *(["--share-net"] if self.network else []),
            # Root without capabilities could not start a sandbox of its own inside, as Codex does.
            *(["--uid", _NON_ROOT_ID, "--gid", _NON_ROOT_ID] if os.geteuid() == 0 else []),
            *("--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"),
            *(str(word) for mount in mounts for word in mount),
            *("--chdir", str(cwd), "--", *command),
        ]

    def _mounts(self) -> Iterator[tuple[str | Path, ...]]:
        system = [*map(Path, _PROGRAMS)]
        for path in system:
            yield ("--symlink", path.readlink(), path) if path.is_symlink() else ("--ro-bind-try", path, path)
        yield from (("--ro-bind-try", f"/etc/{name}", f"/etc/{name}") for name in _ETC)
        # These are already mounted, and mounting over a symlink among them would fail.
        present = [*system, *(Path("/etc", name) for name in _ETC)]
        visible = {*system, *self.readable, *self.writable}
        hidden = [path for path in map(Path.resolve, self.hidden) if visible & {*path.parents}]
        yield from (("--tmpfs", path) for path in hidden if path.is_dir())
        yield from (("--ro-bind", os.devnull, path) for path in hidden if path.is_file())
        for path in self.readable:
            if any(map(path.is_relative_to, hidden)) or not any(map(path.is_relative_to, present)):
                yield "--ro-bind-try", path, path
        yield from (("--bind", path, path) for path in self.writable)
        option = "--bind" if self.may_write_placed else "--ro-bind"
        yield from ((option, folder, inside) for inside, folder in self.placed.items())


@functools.cache
def obstacle() -> str | None:
    """Return why bubblewrap cannot be used on this machine, or None if it works."""
    if shutil.which("bwrap") is None:
        return "bubblewrap is not installed"
    try:
        finished = run(Sandbox().wrap(["/bin/sh", "-c", ":"], Path("/")), env={}, timeout=60)
    except ProcessError:
        return "bubblewrap does not start"
    return "bubblewrap may not create its namespaces here" if finished.status else None
