"""Git's objects as bytes. Starting git to write or read one costs more than the rest of a request."""

import hashlib
import re
import tempfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

FOLDER_MODE = "40000"
# A tree's entry: its mode and the id of its object.
Entry = tuple[str, str]

_ENTRY = re.compile(rb"(\d+) ([^\0]+)\0(.{20})", re.DOTALL)
_ENCODING = re.compile(rb"\nencoding (.+)")
_PERSON = re.compile(r"(.*?) ?<(.*)> (\d+) (?:([+-](?:[01]\d|2[0-3])[0-5]\d)|.*)")


@dataclass(frozen=True)
class Commit:
    sha: str
    tree: str
    # Separated by spaces.
    parents: str
    authored: str
    timestamp: str
    author: str
    author_email: str
    committer: str
    committer_email: str
    message: str


def write_loose(git_dir: Path, kind: str, content: bytes) -> str:
    """Store an object, and return its id."""
    whole = f"{kind} {len(content)}\0".encode() + content
    sha = hashlib.sha1(whole, usedforsecurity=False).hexdigest()
    write_whole(git_dir / "objects" / sha[:2] / sha[2:], zlib.compress(whole), git_dir)
    return sha


def write_whole(path: Path, content: bytes, scratch: Path) -> None:
    """Write in `scratch` and then rename, since a fetch may be reading."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=scratch, delete=False) as file:
        file.write(content)
    Path(file.name).replace(path)


def decode_tree(content: bytes) -> dict[bytes, Entry]:
    return {name: (mode.decode(), sha.hex()) for mode, name, sha in _ENTRY.findall(content)}


def encode_tree(entries: Mapping[bytes, Entry]) -> bytes:
    # Git sorts a folder as if its name ended in a slash.
    names = sorted(entries, key=lambda name: name + b"/" if entries[name][0] == FOLDER_MODE else name)
    return b"".join(
        b"%s %s\0%s" % (entries[name][0].encode(), name, bytes.fromhex(entries[name][1])) for name in names
    )


def decode_commit(sha: str, content: bytes) -> Commit:
    named = _ENCODING.search(content.partition(b"\n\n")[0])
    headers, _, message = content.decode(named[1].decode() if named else "utf-8", "replace").partition("\n\n")
    values: defaultdict[str, list[str]] = defaultdict(list)
    for line in headers.split("\n"):
        name, _, value = line.partition(" ")
        values[name].append(value)
    authored, author, author_email = _person(values["author"][0])
    timestamp, committer, committer_email = _person(values["committer"][0])
    return Commit(
        sha=sha,
        tree=values["tree"][0],
        parents=" ".join(values["parent"]),
        authored=authored,
        timestamp=timestamp,
        author=author,
        author_email=author_email,
        committer=committer,
        committer_email=committer_email,
        message=message.removesuffix("\n"),
    )


def _person(header: str) -> tuple[str, str, str]:
    """The time, name and address in an author's or a committer's header."""
    found = _PERSON.fullmatch(header)
    assert found, header
    name, email, seconds, zone = found.groups()
    # Real histories hold zones that do not exist.
    offset = datetime.strptime(zone or "+0000", "%z").tzinfo
    return datetime.fromtimestamp(int(seconds), offset).isoformat(), name, email


def person_header(name: str, email: str, moment: datetime) -> str:
    return f"{name} <{email}> {moment.timestamp():.0f} {moment:%z}"


def encode_commit(tree: str, parents: Iterable[str], author: str, committer: str, message: str) -> bytes:
    headers = [f"tree {tree}", *(f"parent {parent}" for parent in parents)]
    headers += [f"author {author}", f"committer {committer}"]
    return "\n".join([*headers, "", message, ""]).encode(errors="replace")
