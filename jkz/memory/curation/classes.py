"""Sorting entries into classes, each with its reasons. Nothing here reads or changes anything."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from jkz.masking import mask
from jkz.memory.curation.entry import Entry
from jkz.memory.curation.standing import Passage
from jkz.memory.curation.wording import Concordance, Wording, wording_of
from jkz.render.text import clip

# An entry gets the first that fits. One that is retired is nothing else.
Class = Literal["conflicting", "covered", "stale", "overlapping", "promotable", "active", "retired"]
CLASSES: tuple[Class, ...] = get_args(Class)

# The share of an entry's words that a passage has to hold.
_COVERED = 0.8
# The share of their words that two entries have in common.
_OVERLAPPING = 0.7
# Fewer words than this are in many passages by chance, so then the passage may say little else.
_TELLING_WORDS = 3
_QUOTED = 160


@dataclass(frozen=True)
class Reason:
    kind: Class
    detail: str
    # The passage's source, or the other entry's id.
    other: str | None = None


@dataclass(frozen=True)
class Assessment:
    entry: Entry
    # In the order of the classes.
    reasons: tuple[Reason, ...]

    @property
    def kind(self) -> Class:
        return self.reasons[0].kind if self.reasons else "active"


def assess(entries: Sequence[Entry], passages: Sequence[Passage]) -> list[Assessment]:
    """Those that need attention most come first."""
    instructions = _Instructions(passages)
    live = [entry for entry in entries if not entry.retired]
    reasons = {entry.id: [Reason("retired", "It has faded, and reaches no prompt.")] for entry in entries}
    reasons |= {entry.id: [*_own_reasons(entry), *instructions.reasons(entry)] for entry in live}
    # One that is on its way out is no reason to drop another.
    ranked = sorted(live, key=lambda entry: (not entry.stale, entry.weight), reverse=True)
    for entry, reason in _among(ranked):
        reasons[entry.id].append(reason)
    assessed = (
        Assessment(entry, tuple(sorted(reasons[entry.id], key=lambda reason: CLASSES.index(reason.kind))))
        for entry in entries
    )
    return sorted(assessed, key=lambda each: CLASSES.index(each.kind))


def covering(entry: Entry, passages: Sequence[Passage]) -> Reason | None:
    return next((each for each in _Instructions(passages).reasons(entry) if each.kind == "covered"), None)


def _own_reasons(entry: Entry) -> Iterator[Reason]:
    yield from (Reason("stale", detail) for detail in entry.stale)
    if entry.proven and not entry.stale:
        yield Reason("promotable", entry.proven)


class _Instructions:
    def __init__(self, passages: Sequence[Passage]) -> None:
        self._passages = passages
        self._tagged = {passage.key: passage for passage in passages if passage.key}
        self._wordings = [wording_of(passage.text) for passage in passages]
        self._concordance = Concordance(self._wordings)

    def reasons(self, entry: Entry) -> Iterator[Reason]:
        if promoted := self._tagged.get(entry.key):
            yield Reason("covered", f"It was promoted to {promoted.source}.", promoted.source)
        elif matches := [match for gist in entry.gists for match in self._matches(entry, wording_of(gist))]:
            _, agrees, place = max(matches)
            source, said = self._passages[place].source, _quoted(self._passages[place].text)
            if agrees:
                yield Reason("covered", f'{source} says: "{said}"', source)
            else:
                yield Reason("conflicting", f'{source} may say the opposite: "{said}"', source)

    def _matches(self, entry: Entry, gist: Wording) -> Iterator[tuple[float, bool, int]]:
        for place, shared in self._concordance.sharing(gist, _COVERED * len(gist.words)):
            passage = self._wordings[place]
            telling = shared >= _TELLING_WORDS or len(passage.words) <= 2 * shared
            if telling and self._passages[place].reaches(entry.paths):
                # A fault is worded as what is wrong, and the rule against it with a "never".
                agrees = bool(entry.is_fault) or not gist.contradicts(passage)
                yield shared / len(gist.words), agrees, place


def _among(ranked: Sequence[Entry]) -> Iterator[tuple[Entry, Reason]]:
    """Each is compared with the better ones that are kept, so that following the advice loses nothing."""
    kept: list[tuple[Entry, Wording]] = []
    concordance = Concordance([])
    for entry in ranked:
        wordings = [wording_of(text) for text in dict.fromkeys(entry.subjects)]
        alike = [
            (likeness, _agree(entry, wording, *kept[place]), -place)
            for wording in wordings
            for place, shared in concordance.sharing(wording, _OVERLAPPING * len(wording.words) / 2)
            if kept[place][0].reader == entry.reader
            and (likeness := 2 * shared / (len(wording.words) + len(kept[place][1].words))) >= _OVERLAPPING
        ]
        if alike:
            likeness, agrees, place = max(alike)
            other = kept[-place][0]
            if agrees:
                detail = f'It shares {likeness:.0%} of its words with {other.id}: "{_quoted(other.summary)}"'
                yield entry, Reason("overlapping", detail, other.id)
                continue
            for one, two in ((entry, other), (other, entry)):
                detail = f'{two.id} may say the opposite: "{_quoted(two.summary)}"'
                yield one, Reason("conflicting", detail, two.id)
        for wording in wordings:
            kept.append((entry, wording))
            concordance.add(wording)


def _agree(entry: Entry, wording: Wording, other: Entry, others: Wording) -> bool:
    return not wording.contradicts(others) if entry.is_fault is None else entry.is_fault == other.is_fault


def _quoted(text: str) -> str:
    # Half a secret would no longer be recognised.
    return clip(mask(text), _QUOTED)
