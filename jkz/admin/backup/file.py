"""The backup file format: gzipped JSON lines with a header, each table's rows, and the row counts."""

import base64
import gzip
import json
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final, Literal

from pydantic import AwareDatetime, BaseModel, ValidationError

from jkz.core.errors import UsageError
from jkz.core.files import replacing

FORMAT: Final = "jkz-backup/v1"
_GZIP = b"\x1f\x8b"
_SQLITE = b"SQLite format 3\0"
_MAX_HEADER_BYTES = 4096
# A table's name, and one of its rows by column.
Row = tuple[str, Mapping[str, Any]]


class Header(BaseModel):
    format: Literal["jkz-backup/v1"]
    revision: str
    taken_at: AwareDatetime


def write_backup(path: Path, header: Header, rows: Iterable[Row]) -> Counter[str]:
    """Write the file atomically, readable only by its owner. Return the row count of each table."""
    counts: Counter[str] = Counter()
    try:
        with replacing(path) as draft, gzip.open(draft, "wt", encoding="utf-8", compresslevel=6) as file:
            print(header.model_dump_json(), file=file)
            for table, row in rows:
                if table not in counts:
                    print(json.dumps({"table": table, "columns": list(row)}), file=file)
                print(json.dumps(list(row.values()), default=_encode_bytes), file=file)
                counts[table] += 1
            print(json.dumps({"rows": counts}), file=file)
    except OSError as error:
        raise UsageError(f"Cannot write {path}: {error.strerror}.") from None
    return counts


def read_header(path: Path) -> Header:
    with _reading(path) as file:
        line = file.readline(_MAX_HEADER_BYTES)
    try:
        return Header.model_validate_json(line)
    except ValidationError:
        if b'"jkz-backup/' in line and FORMAT.encode() not in line:
            raise UsageError(f"{path} has a newer jkz's format. Restore it with that version.") from None
        raise UsageError(_no_backup(path)) from None


def read_rows(path: Path) -> Iterator[Row]:
    """Yield the rows. Damage may be detected only at the end, by gzip's checksum and the row counts."""
    counts: Counter[str] = Counter()
    columns: list[str] = []
    table, is_whole = "", False
    with _reading(path) as file:
        file.readline()
        for line in file:
            match json.loads(line):
                case list(values):
                    counts[table] += 1
                    yield table, dict(zip(columns, map(_decode_bytes, values), strict=True))
                case {"table": str(table), "columns": list(columns)}:
                    pass
                case {"rows": expected}:
                    is_whole = expected == counts
                case _:
                    raise ValueError
        if not is_whole:
            raise EOFError


@contextmanager
def _reading(path: Path) -> Iterator[gzip.GzipFile]:
    try:
        if path.exists() and not path.is_file():
            raise UsageError(f"{path} is not a file. Name one that `jkz backup` wrote.")
        with path.open("rb") as raw:
            start = raw.peek(len(_SQLITE))
            if start.startswith(_SQLITE):
                raise UsageError(
                    f"{path} is an SQLite database, not a backup. "
                    f"`JKZ_DATABASE_URL=sqlite:///{path} jkz backup` makes one of it."
                )
            if not start.startswith(_GZIP):
                raise UsageError(_no_backup(path) if start else f"{path} is empty.")
            with gzip.GzipFile(fileobj=raw) as file:
                yield file
    except EOFError:
        raise UsageError(f"{path} is cut short. Copy it again, or use another backup.") from None
    except (gzip.BadGzipFile, zlib.error, ValueError, KeyError, TypeError):
        raise UsageError(f"{path} is damaged. Copy it again, or use another backup.") from None
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}.") from None


def _no_backup(path: Path) -> str:
    return f"{path} is not a backup as `jkz backup` writes them. If it was unpacked, gzip it again."


def _encode_bytes(data: bytes) -> dict[str, str]:
    return {"base64": base64.b64encode(data).decode()}


def _decode_bytes(value: Any) -> Any:
    return base64.b64decode(value["base64"], validate=True) if isinstance(value, dict) else value
