"""All the detectors that look at one line at a time."""

import re
from collections.abc import Iterator

from jkz.validators.detectors.assignments import find_assigned, find_authorizations, find_url_passwords
from jkz.validators.detectors.key_formats import find_provider_keys
from jkz.validators.detectors.secret import Secret
from jkz.validators.paths import is_lock_file

_SOURCE_CODE = re.compile(
    r"\.(?:pyi?|[cm]?[jt]sx?|go|rs|rb|php|java|kts?|scala|swift|cs|[ch](?:pp)?|cc|mm?|dart|lua|exs?|vue|tf)$"
)


def find_in_lines(text: str) -> Iterator[Secret]:
    """The most specific kinds come first. Secrets may overlap."""
    yield from find_provider_keys(text)
    yield from find_url_passwords(text)
    yield from find_authorizations(text)
    yield from find_assigned(text)


def find_in_file(path: str, text: str) -> Iterator[Secret]:
    """The same, less what the type of file explains: hashes in a lock file, and variables in code."""
    lock_file, source_code = is_lock_file(path), _SOURCE_CODE.search(path)
    for secret in find_in_lines(text):
        if not (lock_file and secret.kind == "Credential") and not (
            source_code and secret.evidence == "bare"
        ):
            yield secret
