"""The mood words in a request, and whether each is wanted, ruled out or only felt."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np

from lmer_engine.emotions import MOODS
from lmer_engine.features.lexicon import tsv_rows
from lmer_engine.model.scores import Floats
from lmer_engine.search.phrasing import PAUSE

LONGEST_TERM = 3
SLIGHTLY, VERY = 0.5, 1.3
# In a term that stands for several moods, each counts this much of the one before it.
MOOD_FADE = 0.6

_NO = (
    r"not|no|nothing|none|never(?! (?:been|felt))|without|non|zero|less|minus|except"
    r"|avoid|skip|neither|hate"
    r"|(?:do|does|is|are|ai|wo|should)n'?t|anything but|rather than|instead of|opposite of|far from"
    r"|(?:sick|tired) of|(?<!get )enough|done with|stop (?:giving|playing|being|feeling)|hold the"
)
_SLIGHT = r"bit|little|slightly|somewhat|kinda|kind of|sort of|sorta|mildly|tad|hint of|touch of"
_STRONG = (
    r"very|really|super|extremely|so|utterly|totally|incredibly|deeply|insanely|absolutely|ultra"
    r"|seriously|most|intensely|maximum|completely"
)
_LINKS = (
    rf"{_SLIGHT}|{_STRONG}|too|overly|that|that's|all|at|any|anything|more|much|a|an|the|of|with"
    r"|want|wanna|need|like|to|be|being|feel|feeling|feels|sound|sounds|sounding|get|give|make"
    r"|makes|play|me|it|in|mood|for|about|songs?|music|stuff|those|something|is|are|quite|even"
    r"|try|trying|dare|you|fake"
)
# Only words that say nothing may stand between a cue and its term: "no idea why I'm sad" is sad.
_NEGATION = re.compile(rf"(?:^| )(?:{_NO})(?: (?:{_LINKS}))*$")
_LATE_NEGATION = re.compile(r"(?:(?:is|are) (?:not|out|banned)|free|isn'?t|aren'?t)(?: ,|$)")
_LIST_END = re.compile(r"\w+(?: , \w+)*(?: ,)? n?or ")
_FEELING = re.compile(rf"(?:^| )(?:i'?m|i am|i feel|feeling|felt|been|got)(?: (?:{_LINKS}))*$")
_WANTING = re.compile(r"\b(?:want|wanna|need|mood for|to be|like|something|make me)\b")
_CHANGE = re.compile(
    r"\b(?:cheer(?:ing|ed)?(?: \w+)? up|(?:lift|pick|perk) me up|lift my|make me (?:smile|laugh)"
    r"|calm(?: \w+)? down|soothe me|fix (?:it|me|that|this)|make it (?:stop|better|go)|feel better"
    r"|(?:snap|get|pull) (?:me )?out of|distract me|take my mind off|the opposite(?! of)"
    r"|turn (?:it|that|this|my)(?: \w+)? around|reverse (?:it|that|this)"
    r"|(?<!to )help(?: me)?(?: please)?$)"
)
# These name a mood only when said of oneself, or alone.
_FELT_ONLY = {
    "low": "sad",
    "down": "sad",
    "blue": "sad",
    "empty": "gloomy",
    "content": "cosy",
    "tired": "sleepy",
    "exhausted": "sleepy",
}
_PLAIN = re.compile(
    rf"{_NO}|{_LINKS}|{PAUSE}|i|i'm|im|i'd|i've|got|been|am|and|or|nor|but|yet|also|some|please|pls|just|only|can"
    r"|could|you|find|tracks?|tunes?|playlist|vibes?|ones?|today|tonight|now|rn|let|kind|sort|hint"
    r"|touch|rather|than|instead|sick|tired|opposite|though|tho|still|from|looking|lyrics"
)

Stance = Literal["wanted", "felt", "unwanted"]
STANCES: tuple[Stance, ...] = ("wanted", "felt", "unwanted")


@dataclass(frozen=True, eq=False)
class Meaning:
    """What a group of synonyms asks for."""

    moods: Floats
    point: Floats
    opposite: str


@dataclass(frozen=True)
class Mention:
    meaning: Meaning
    start: int
    stop: int
    stance: Stance
    degree: float


@cache
def meanings() -> dict[str, Meaning]:
    """Every term of ``terms.tsv``."""
    table: dict[str, Meaning] = {}
    for names, valence, arousal, opposite, terms in tsv_rows(Path(__file__).with_name("terms.tsv")):
        moods = np.zeros(len(MOODS))
        for place, name in enumerate(names.split()):
            moods[MOODS.index(name)] = MOOD_FADE**place
        meaning = Meaning(moods, np.array([float(valence), float(arousal)]), opposite)
        table |= dict.fromkeys(terms.split(", "), meaning)
    return table


def is_negated(words_before: Sequence[str]) -> bool:
    return bool(_NEGATION.search(" ".join(words_before)))


def is_plain(word: str) -> bool:
    """Whether a word only joins the others, or asks for music without saying which."""
    return bool(_PLAIN.fullmatch(word))


def mentions_in(words: Sequence[str]) -> list[Mention]:
    """Each mood term, in order.

    >>> [found.stance for found in mentions_in("calm , not sad or angry".split())]
    ['wanted', 'unwanted', 'unwanted']
    >>> [found.stance for found in mentions_in("i feel low , cheer me up".split())]
    ['unwanted', 'wanted']
    """
    found: list[Mention] = []
    for start, stop, meaning in _terms(words):
        before = " ".join(words[:start])
        stance: Stance = "wanted"
        if is_negated(words[:start]) or _LATE_NEGATION.match(" ".join(words[stop:])):
            stance = "unwanted"
        elif _is_felt(before):
            stance = "felt"
        elif found and _shares_stance(found[-1], meaning, words, start):
            stance = found[-1].stance
        found.append(Mention(meaning, start, stop, stance, _degree(before)))
    return [
        replace(mention, stance="unwanted") if _is_left_behind(mention, found, words) else mention
        for mention in found
    ]


def _shares_stance(last: Mention, meaning: Meaning, words: Sequence[str], start: int) -> bool:
    """As "angry" does in "not sad or angry", and "happy" does not in "non-romantic happy"."""
    gap = set(words[last.stop : start])
    if last.stance != "unwanted":
        return gap <= {"or", "nor", "too", "and"}
    if not gap:
        is_opposite = meanings()[last.meaning.opposite] is meaning
        return not is_opposite and words[last.start - 1] != "non"
    sides = {bool(one.point[0] > 0) for one in (last.meaning, meaning)}
    if gap == {"and"}:
        return sides == {False}
    if gap == {PAUSE}:  # "Not angry, sad" wants sad, but "no angry, sad or dark songs" is a list.
        return len(sides) == 1 and bool(_LIST_END.match(" ".join(words[start:])))
    return gap - {PAUSE} <= {"or", "nor", "too"} and gap != {PAUSE, "too"}


def _terms(words: Sequence[str]) -> Iterator[tuple[int, int, Meaning]]:
    start = 0
    while start < len(words):
        for stop in range(min(start + LONGEST_TERM, len(words)), start, -1):
            term = " ".join(words[start:stop])
            others = [*words[:start], *words[stop:]]
            if term in _FELT_ONLY and (
                _is_felt(" ".join(words[:start])) or all(map(is_plain, others))
            ):
                term = _FELT_ONLY[term]
            if term in meanings():
                yield start, stop, meanings()[term]
                break
        start = stop


def _is_felt(before: str) -> bool:
    said = _FEELING.search(before)
    return said is not None and not _WANTING.search(said[0])


def _degree(before: str) -> float:
    if re.search(rf"\b(?:{_SLIGHT})(?: more| of)?$", before):
        return SLIGHTLY
    return VERY if re.search(rf"\b(?:{_STRONG})$", before) else 1.0


def _is_left_behind(mention: Mention, found: Sequence[Mention], words: Sequence[str]) -> bool:
    """Whether this is a feeling that the person wants to get out of."""
    text = " ".join(words)
    wants_change = any(
        not is_negated(text[: cue.start()].split()) for cue in _CHANGE.finditer(text)
    )
    wants_other = any(
        other.stance == "wanted" and other.meaning.point[0] > 0 and other.start > mention.stop + 1
        for other in found
    )
    if mention.stance == "felt" and any(
        other.stance == "unwanted" and other.meaning is mention.meaning for other in found
    ):
        return True
    if words[mention.stop : mention.stop + 1] in (["songs"], ["music"]):
        return False
    is_painful = mention.meaning.point[0] < 0
    return bool(is_painful and (wants_change or (mention.stance == "felt" and wants_other)))
