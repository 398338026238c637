"""A lesson or a note, as far as curating it goes."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Entry:
    id: str
    # Names it in an instruction's tag, and in the branch that proposes that.
    key: str
    # On one line, for lists.
    summary: str
    # All that it says, which is what a promotion proposes.
    text: str
    # Its point, in each of the ways that it is put. An instruction that makes one of them covers it.
    gists: tuple[str, ...]
    # What it is about. Another entry that shares one of them overlaps it.
    subjects: tuple[str, ...]
    # Of two that overlap, the one that weighs more is kept.
    weight: tuple[float, ...] = ()
    paths: tuple[str, ...] = ()
    # Only entries for the same reader can overlap.
    reader: str = ""
    # Whether a finding is a fault or not. An entry that takes neither side is a rule, and its words decide.
    is_fault: bool | None = None
    retired: bool = False
    # Each is a sentence, where it applies.
    stale: tuple[str, ...] = ()
    proven: str = ""
    proposal_url: str | None = None
    # What reports show beside it.
    record: Mapping[str, object] = field(default_factory=dict)
