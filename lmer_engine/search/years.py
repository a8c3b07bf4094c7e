"""The spans of years that a request names."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lmer_engine.search.phrasing import MUSIC, OWNERS, PAUSE

EARLIEST, LATEST = 1, 9999

_DECADES = {
    "fifties": "50s", "sixties": "60s", "seventies": "70s", "eighties": "80s", "nineties": "90s",
    "noughties": "00s",
}  # fmt: skip
_DECADE = re.compile(r"(19|20)?(\d0)'?s")
_YEAR = re.compile(r"19[2-9]\d|20[0-3]\d")
_PARTS = {"early": (0, 4), "mid": (3, 6), "late": (5, 9)}
_ERAS = {"oldies": ("before 1980", EARLIEST, 1979), "recent": ("since 2010", 2010, LATEST)}
_UNTIL = re.compile(r"(?:to|until|till|through|(?:and |but |, )?before)(?: the)?")
_BEFORE, _AFTER = {"before", "pre"}, {"after", "post"}


class Span(NamedTuple):
    """Years from ``first`` to ``last``, named by the words from ``start`` to ``stop``."""

    label: str
    first: int
    last: int
    start: int
    stop: int


def spans_in(words: Sequence[str]) -> Iterator[Span]:
    """Each year, decade or range, with the words that lead up to it.

    >>> [span[:3] for span in spans_in("sad , between 1990 and 1995 or late 70s".split())]
    [('from 1990 to 1995', 1990, 1995), ('from the late 1970s', 1975, 1979)]
    """
    dates = list(_dates(words))
    while dates:
        date = dates.pop(0)
        start = date.start - (words[date.start - 1 : date.start] == ["the"])
        cue = words[start - 1] if start else PAUSE
        start -= cue in {*_BEFORE, *_AFTER, "since", "between"}
        first = date.last + 1 if cue in _AFTER else date.first
        if dates and _is_range(cue, date, dates[0], words):
            end = dates.pop(0)
            last = end.first - 1 if "before" in words[date.stop : end.start] else end.last
            yield Span(f"from {first} to {last}", first, last, start, end.stop)
        elif cue in _BEFORE:
            yield Span(f"before {date.label}", EARLIEST, first - 1, start, date.stop)
        elif cue in _AFTER or cue == "since":
            label = f"{'after' if cue in _AFTER else cue} {date.label}"
            yield Span(label, first, LATEST, start, date.stop)
        else:
            yield date._replace(label=f"from {date.label}")
    for at, word in enumerate(words):
        if word == "oldies" or (word == "recent" and MUSIC.search(" ".join(words[at : at + 3]))):
            yield Span(*_ERAS[word], at, at + 1)


def _dates(words: Sequence[str]) -> Iterator[Span]:
    for at, word in enumerate(words):
        if not OWNERS.isdisjoint(words[max(at - 2, 0) : at]):  # "in my late 30s"
            continue
        if decade := _DECADE.fullmatch(_DECADES.get(word, word)):
            first = int((decade[1] or ("20" if int(decade[2]) < 30 else "19")) + decade[2])
            part = words[at - 1] if at and words[at - 1] in _PARTS else ""
            begin, end = _PARTS.get(part, (0, 9))
            label = " ".join(filter(None, ("the", part, f"{first}s")))
            yield Span(label, first + begin, first + end, at - bool(part), at + 1)
        elif _YEAR.fullmatch(word) and "the" not in words[:at][-1:]:  # "the 2020 election"
            yield Span(word, int(word), int(word), at, at + 1)


def _is_range(cue: str, date: Span, end: Span, words: Sequence[str]) -> bool:
    gap = " ".join(words[date.stop : end.start])
    is_joined = _UNTIL.fullmatch(gap) or (cue == "between" and gap in ("and", "and the"))
    return date.first < end.first and bool(is_joined)
