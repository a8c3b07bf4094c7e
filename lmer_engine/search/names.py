"""Finding rows by name, among columns of artists and titles."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from lmer_engine.errors import LmerError
from lmer_engine.features.lexicon import Lexicon
from lmer_engine.search.names_forms import BREAK, fold, forms, members
from lmer_engine.search.names_typed import Fit, TypedName

LONGEST_NAME = 200
MOST_CHOICES = 10

_CANDIDATES = 40
_BUCKETS = 2**16
# A song that shares less than this of a name is not worth offering.
_LEAST_LIKENESS = 0.4

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Match:
    """The row that is surely meant, or else the rows that might be, likeliest first."""

    row: int | None
    choices: list[int]
    is_ambiguous: bool = False
    """Whether the name fits each choice, and so only needs to be narrowed down."""
    has_artist: bool = False
    """Whether the name gave the sure row's artist as well as its title."""


class NameIndex:
    """Rows with more ``fame`` come first among equals.

    >>> index = NameIndex(["Ana Reyes", "The Owls"], ["Low Tide", "Low Tide, Pt. 2"])
    >>> index.match("low tdie by ana reyes (Official Video)").row
    0
    >>> print(index.match("The Owls - Low Tide").row)
    None
    """

    def __init__(
        self, artists: Sequence[str], titles: Sequence[str], fame: Sequence[float] | None = None
    ) -> None:
        self._artists, self._titles = artists, titles
        order = np.argsort(
            -np.asarray(np.zeros(len(titles)) if fame is None else fame), stable=True
        )
        self._rows: list[int] = order.tolist()
        folded = {artist: fold(artist) for artist in set(artists)}
        self._known_artists = set(folded.values())
        self._texts = [f" {fold(titles[row])} | {folded[artists[row]]} |" for row in self._rows]

    def match(self, name: str, allowed: Mask | None = None) -> Match:
        """``allowed`` limits the choices. A row that is surely meant is returned regardless."""
        check_name(name)
        typed = TypedName(name, _real_words(), self._known_artists)
        likeness = self._likeness(name)
        near = self._likeliest(likeness, _CANDIDATES)
        fits = {
            row: fit for row in near if (fit := typed.fit(self._artists[row], self._titles[row]))
        }
        rivals = self._rivals(fits)
        if len(rivals) == 1:
            return Match(rivals[0], [], has_artist=not fits[rivals[0]].lacks_artist)
        is_ambiguous = len(rivals) > 1
        alike = self._likeliest(likeness, _CANDIDATES, _LEAST_LIKENESS)
        choices = rivals if is_ambiguous else alike
        shown = [row for row in choices if allowed is None or allowed[row]]
        return Match(None, shown[:MOST_CHOICES], is_ambiguous)

    def suggest(self, typed: str, limit: int, allowed: Mask | None = None) -> list[int]:
        """Rows whose words begin with the words typed so far; failing those, rows much like it."""
        phrase = fold(typed[:LONGEST_NAME])
        texts = self._texts
        places: Sequence[int] = (
            range(len(texts)) if allowed is None else np.flatnonzero(allowed[self._rows]).tolist()
        )
        for word in sorted(set(phrase.split()) - {"by"} or {phrase}, key=len, reverse=True):
            start = f" {word}"
            places = [at for at in places if start in texts[at]]
        if not places and phrase:
            alike = self._likeliest(self._likeness(phrase), 4 * limit, _LEAST_LIKENESS)
            return [row for row in alike if allowed is None or allowed[row]][:limit]
        title, artist, within = f" {phrase}", f"| {phrase}", f" {phrase}"
        whole_title = f"{title} |"
        tiers = (
            [at for at in places if texts[at].startswith(whole_title)] if len(phrase) > 2 else [],
            [at for at in places if texts[at].startswith(title) or artist in texts[at]],
            [at for at in places if within in texts[at]],
            places,
        )
        best = dict.fromkeys(at for tier in tiers for at in tier[:limit])
        return [self._rows[at] for at in best][:limit]

    def _rivals(self, fits: dict[int, Fit]) -> list[int]:
        """The closest row of each different song that fits as well as any."""
        if not fits:
            return []
        best = min(fits.values())
        # With an artist named, the closest wording wins. Without, any song of that title may be it.
        decisive = 2 if best.lacks_artist else 3
        songs: dict[tuple[str, ...], int] = {}
        for row in sorted(fits, key=fits.__getitem__):
            if fits[row][:decisive] == best[:decisive]:
                title = [form for form in forms(self._titles[row]) if not form.lost_subtitle][-1]
                lead = [act.removeprefix("the ") for act in members(self._artists[row])[:1]]
                songs.setdefault((title.words.replace(" ", ""), *lead), row)
        return list(songs.values())

    def _likeliest(
        self, likeness: NDArray[np.float32], count: int, floor: float = -np.inf
    ) -> list[int]:
        if len(likeness) > count:
            floor = max(floor, np.partition(likeness, -count)[-count])
        places = np.flatnonzero(likeness >= floor)
        best = places[np.argsort(-likeness[places], stable=True)[:count]]
        return [self._rows[at] for at in best]

    def _likeness(self, name: str) -> NDArray[np.float32]:
        """For each row, the share of the name's letter triples that it has, less its surplus."""
        shapes = [form.words for form in forms(name) if not form.lost_subtitle]
        if not shapes or not self._texts:
            return np.full(len(self._texts), -np.inf, np.float32)
        # The barest form could have lost the title ("Ana - Video"), so the rest counts a little.
        weights = np.zeros(_BUCKETS, np.float32)
        for words, weight in ((shapes[0], 0.3), (min(shapes, key=len), 1)):
            weights[_triples(f" {words.replace(BREAK, '|')} ".encode())] = weight
        triples, starts, lengths = self._letters
        wanted = np.count_nonzero(weights == 1)
        title, artist = np.add.reduceat(weights[triples], starts).reshape(-1, 2).T
        # A row that repeats itself ("la la la") could otherwise share more than there is.
        shared = np.minimum(title + artist, weights.sum())
        surplus = (
            0.25 * (lengths[::2] - np.minimum(title, wanted)) / np.maximum(lengths[::2], wanted)
        )
        return np.asarray(shared / wanted - surplus, np.float32)

    @cached_property
    def _letters(self) -> tuple[NDArray[np.uint16], NDArray[np.intp], NDArray[np.intp]]:
        """Every row's triples end to end, where each title and artist starts, and their lengths."""
        data = "".join(self._texts).encode()
        ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("|")) + 1
        starts = np.concatenate([[0], ends[:-1]])
        return _triples(data + b"||"), starts, ends - starts - 3


def check_name(name: str) -> None:
    if len(name) > LONGEST_NAME:
        raise LmerError(
            f"That name is {len(name):,} characters long, and I take up to {LONGEST_NAME}. "
            "Give just the artist and the title."
        )
    if not name.strip():
        raise LmerError("That name is empty. Give a song as Artist - Title.")


def _triples(data: bytes) -> NDArray[np.uint16]:
    """A hash of each three bytes in a row."""
    codes = np.frombuffer(data, np.uint8).astype(np.uint16)
    first, second, third = codes[:-2], codes[1:-1], codes[2:]
    return np.asarray(first * np.uint16(1681) + second * np.uint16(41) + third, np.uint16)


@cache
def _real_words() -> frozenset[str]:
    return frozenset(word.replace("'", "") for word in Lexicon.load().words)
