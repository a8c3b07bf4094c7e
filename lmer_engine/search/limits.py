"""The years, genres and artists that a request names."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

import numpy as np

from lmer_engine.library.entries import name_key
from lmer_engine.library.genres import GENRES, short_genres
from lmer_engine.library.songs import Mask, SongTable
from lmer_engine.search.artists import Artists
from lmer_engine.search.phrasing import MUSIC, OWNERS, PAUSE, Token
from lmer_engine.search.terms import is_negated, is_plain, meanings
from lmer_engine.search.years import spans_in

Kind = Literal["years", "genre", "artist", "language"]
_Found = tuple[Kind, str, Mask, int, int]

LONGEST_NAME = 6
# An artist with fewer songs than this is looked for only after "by", or under a full name.
WELL_KNOWN = 3

_SURE_GENRES = {"hip hop", "hiphop", "rap", "r and b", "rnb", "reggae", "edm", "motown", "jazz"}
# These are genres only where a genre would stand: not in "rock the baby" or "soothe my soul".
_GENRES = _SURE_GENRES | {
    "metal", "heavy metal", "punk", "punk rock", "pop punk", "emo", "ska", "country", "soul",
    "funk", "blues", "folk", "disco", "techno", "electronic", "indie", "alternative", "grunge",
    "rock", "hard rock", "classic rock", "indie rock", "rock and roll", "rock n roll", "pop",
    "folk rock", "soft rock", "pop rock", "country rock", "alternative rock", "indie pop",
    "indie folk", "death metal", "black metal", "thrash metal", "nu metal",
}  # fmt: skip
_SWEARING = {
    "explicit", "explicit language", "swearing", "swear words", "cursing", "curse words", "cussing",
    "profanity", "bad language",
}  # fmt: skip
_CLEAN = {"clean lyrics", "family friendly", "kid friendly", "child friendly", "sfw"}
_OPENERS = {PAUSE, "some", "or", "and", "no", "not", "but", "play", "only", "without", "except"}
_CLOSERS = {
    PAUSE, "for", "from", "by", "to", "that", "about", "but", "or", "and", "please", "with", "when",
    "only", "not", "nothing", "in",
}  # fmt: skip
# Bands whose names are also places, or ordinary words that lyrics seldom use.
_ALSO_WORDS = {
    "alabama", "america", "aqua", "boston", "brandy", "cardigans", "chicago", "clash", "crystals",
    "eagles", "enigma", "foreigner", "heatwave", "impressions", "misfits", "muse", "nirvana",
    "orleans", "pebbles", "pixies", "romantics", "starship", "turtles", "verve", "zombies",
}  # fmt: skip


@dataclass(frozen=True)
class Limit:
    """A part of a request that narrows the songs, and the tokens that it takes up."""

    kind: Kind
    label: str
    songs: Mask
    start: int
    stop: int
    is_excluded: bool = False


def described(limits: Sequence[Limit]) -> list[str]:
    """Such as "metal or punk" and "not by Adele": limits of one kind are alternatives."""
    groups: dict[tuple[Kind, bool], dict[str, None]] = defaultdict(dict)
    for limit in limits:
        groups[limit.kind, limit.is_excluded][limit.label] = None
    return ["not " * excluded + " or ".join(labels) for (_, excluded), labels in groups.items()]


def allowed_by(limits: Sequence[Limit], count: int) -> Mask:
    """The songs that meet one limit of each kind, and none of those that are ruled out."""
    allowed = np.ones(count, dtype=bool)
    for limit in limits:
        alike = [
            other.songs for other in limits if other.kind == limit.kind and not other.is_excluded
        ]
        allowed &= ~limit.songs if limit.is_excluded else np.any(alike, axis=0)
    return allowed


class LimitReader:
    def __init__(
        self, songs: SongTable, artists: Artists, is_ordinary: Callable[[str], bool]
    ) -> None:
        self._songs, self._artists, self._is_ordinary = songs, artists, is_ordinary

    def read(self, tokens: Sequence[Token]) -> list[Limit]:
        """Raises LmerError if the request names an artist who has no songs here."""
        words = [token.word for token in tokens]
        limits: list[Limit] = []
        taken: set[int] = set()
        for find in (self._years, self._artists_in, self._genres, self._language):
            for kind, label, songs, start, stop in find(tokens, taken):
                if taken.isdisjoint(range(start, stop)):
                    taken.update(range(start, stop))
                    lead = _lead_in(words, start)
                    follows = next((x for x in limits if x.stop == lead - 1), None)
                    is_excluded = is_negated(words[:lead]) or bool(
                        follows and follows.is_excluded and words[lead - 1] in ("or", "nor")
                    )
                    limits.append(Limit(kind, label, songs, lead, stop, is_excluded))
        return limits

    def _years(self, tokens: Sequence[Token], taken: set[int]) -> Iterator[_Found]:
        years, words = self._songs.years, [token.word for token in tokens]
        for label, first, last, start, stop in spans_in(words):
            # A year alone may only be part of a story: "I graduated in 2019".
            lead = _lead_in(words, start)
            is_dating = "from" in words[lead:start] or any(map(MUSIC.fullmatch, words[:lead][-1:]))
            # So may the start of a feeling: "lonely since 2019".
            if words[start] == "since" and start and _is_told(words[:start]):
                continue
            if first != last or is_dating or _in_slot(tokens, lead, stop, taken):
                yield "years", label, (first <= years) & (years <= last), start, stop

    def _genres(self, tokens: Sequence[Token], taken: set[int]) -> Iterator[_Found]:
        for start, stop, name in _spans(tokens):
            if name in _SURE_GENRES or (name in _GENRES and _in_slot(tokens, start, stop, taken)):
                (genre,) = short_genres([name.replace("r and b", "r&b")])
                yield "genre", genre, self._songs.genres[:, GENRES.index(genre)], start, stop

    def _language(self, tokens: Sequence[Token], taken: set[int]) -> Iterator[_Found]:
        words = [token.word for token in tokens]
        for start, stop, name in _spans(tokens):
            if name in _SWEARING and is_negated(words[:start]):
                yield "language", "explicit", self._songs.explicit, start, stop
            # "Clean" alone may be a chore: "songs to clean to".
            if name in _CLEAN or (name == "clean" and _in_slot(tokens, start, stop, taken)):
                yield "language", "clean lyrics", ~self._songs.explicit, start, stop

    def _artists_in(self, tokens: Sequence[Token], taken: set[int]) -> Iterator[_Found]:
        spans = [(start, stop, name_key(name)) for start, stop, name in _spans(tokens)]
        named = [
            (start, stop, key)
            for start, stop, key in spans
            if key in self._artists.names and self._means_artist(tokens, start, stop, key, taken)
        ]
        for start in range(len(tokens)):
            if _after_by(tokens, start) and all(start != found[0] for found in named):
                named += self._misspelt_artist(tokens, start)
        for start, stop, key in named:
            songs = np.zeros(len(self._songs), dtype=bool)
            songs[self._artists.rows[key]] = True
            yield "artist", f"by {self._artists.names[key]}", songs, start, stop

    def _means_artist(
        self, tokens: Sequence[Token], start: int, stop: int, key: str, taken: set[int]
    ) -> bool:
        name = [token for token in tokens[start:stop] if token.word not in ("the", PAUSE)]
        words = [token.word for token in name]
        is_ordinary = all(self._is_ordinary(word) or word in _ALSO_WORDS for word in words)
        if _after_by(tokens, start):
            return not is_ordinary or _closes(tokens, stop, taken)
        if " ".join(words) in meanings() or " ".join(words) in _GENRES:
            return False
        is_marked = start > 0 and all(token.is_capitalised for token in name)
        is_marked &= not all(token.is_capitalised for token in tokens if token.word.isalpha())
        if len(words) > 1 and (is_marked or not is_ordinary):
            return True
        return (
            self._artists.counts[key] >= WELL_KNOWN
            and (is_marked or not is_ordinary or len(words) > 1)
            and _in_slot(tokens, start, stop, taken)
        )

    def _misspelt_artist(self, tokens: Sequence[Token], start: int) -> list[tuple[int, int, str]]:
        """What follows "songs by" is a name, unless it is made of words: "songs by the sea"."""
        name = list(takewhile(lambda token: token.word not in _CLOSERS, tokens[start:]))
        text = " ".join(token.word for token in name)
        if all(self._is_ordinary(token.word) for token in name):
            if not any(token.is_capitalised for token in name[:2]):
                return []
        elif not self._artists.sure_of(text) and name[0].word in ("the", "a", "an", *OWNERS):
            return []
        return [(start, start + len(name), self._artists.named(text))]


def _spans(tokens: Sequence[Token]) -> Iterator[tuple[int, int, str]]:
    """Every run of words that might be a name, the longest first."""
    for length in range(LONGEST_NAME, 0, -1):
        for start in range(len(tokens) - length + 1):
            words = [token.word for token in tokens[start : start + length]]
            if words[0][0].isalnum() and words[-1][0].isalnum():
                yield start, start + length, " ".join(words)


def _lead_in(words: Sequence[str], start: int) -> int:
    """Where a limit starts, counting words such as "from the"."""
    leads = ("the", "from", "by", "in")
    while start and words[start - 1] in leads:
        start -= 1
    return start


def _is_told(before: Sequence[str]) -> bool:
    """Whether a clause so far tells of the listener, and not of the songs."""
    clause = list(takewhile(lambda word: word != PAUSE, reversed(before)))
    return not any(map(MUSIC.fullmatch, clause)) and (
        before[-1] in meanings() or not {"i", "i've", "my", "been", "we"}.isdisjoint(clause)
    )


def _after_by(tokens: Sequence[Token], start: int) -> bool:
    """After "songs by" or "sad by", but not "betrayed by" or "going by"."""
    if start < 1 or tokens[start - 1].word != "by":
        return False
    word = tokens[start - 2].word if start > 1 else PAUSE
    is_mood = word in meanings() and not word.endswith("ed")
    return is_mood or is_plain(word) or word in _GENRES or bool(MUSIC.fullmatch(word))


def _closes(tokens: Sequence[Token], stop: int, taken: set[int]) -> bool:
    return stop == len(tokens) or stop in taken or tokens[stop].word in _CLOSERS


def _in_slot(tokens: Sequence[Token], start: int, stop: int, taken: set[int]) -> bool:
    """Whether words stand where X does in "X songs", "sad X" or "80s X for a party"."""
    before = tokens[start - 1].word if start else PAUSE
    after = tokens[stop].word if stop < len(tokens) else PAUSE
    opens = start - 1 in taken or before in _OPENERS or before in meanings()
    return bool(MUSIC.fullmatch(after)) or (
        opens and (after in meanings() or _closes(tokens, stop, taken))
    )
