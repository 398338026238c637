"""Whether two lessons are about one pattern, in whatever file and order of words."""

import re
from functools import lru_cache

from jkz.memory.lesson import Lesson

# Shares of terms in common: of the titles alone, or of the titles and then of the evidence.
_SAME_TITLE = 0.6
_NEAR_TITLE, _SAME_EVIDENCE = 0.3, 0.4
# Titles of unrelated faults share these: "Missing null check", "Missing access check".
_COMMON = """
a about add after all always an and any are as at be been before being bug but by can cannot cause causes
check checked checks could do does each error every fail fails for from function get gets has have if in
incorrect instead into is issue it its lacks may method might missing must never new no not of on only or
possible potential should so than that the their then there this through to use used uses using value via
was when where which while will with without would wrong
"""
_FILLER = frozenset(_COMMON.split())
# Thai, Lao, Myanmar, Khmer, kana and Han, which put no space between words.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_PAIR = re.compile(f"(?=([{_UNSPACED}]{{2}}))")
# Devanagari and its kin write vowels as marks, which are no word characters.
_WORD = re.compile(f"(?:[^\\W_{_UNSPACED}]|[\u0900-\u0963\u0966-\u0dff])+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ations?|ating|ated|ates?|ions?|ing|ed|es|ly|e|(?<!s)s)$")
_DOUBLED = re.compile(r"([a-z])\1$")


def likeness(one: Lesson, other: Lesson) -> float:
    """Zero if they are two patterns, and otherwise higher the closer they are."""
    if not (one.title and other.title):
        return 0.0
    title, evidence = _shared(one.title, other.title), _shared(one.evidence, other.evidence)
    same = title >= _SAME_TITLE or (title >= _NEAR_TITLE and evidence >= _SAME_EVIDENCE)
    return title + evidence if same else 0.0


def _shared(one: str, other: str) -> float:
    ours, theirs = _terms(one), _terms(other)
    if one == other or (ours and ours == theirs):
        return 1.0
    # One term in common is a topic, and no pattern.
    common = len(ours & theirs)
    return 2 * common / (len(ours) + len(theirs)) if common > 1 else 0.0


@lru_cache(maxsize=2048)
def _terms(text: str) -> frozenset[str]:
    words = _WORD.findall(_HUMP.sub(" ", text).casefold())
    stems = (_DOUBLED.sub(r"\1", _ENDING.sub("", word)) for word in words if word not in _FILLER)
    return frozenset([*stems, *_PAIR.findall(text)])
