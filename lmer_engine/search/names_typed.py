"""Whether what someone typed is surely the name of a given song."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import OSA

from lmer_engine.search.names_forms import BREAK, Form, fold, forms, members, spellings

# A guest or a venue that runs on into the rest of the name, and the most words that it takes.
_UNCLOSED = re.compile(r"(?:feat|ft|featuring|- live) [^-]+")
_LONGEST_GUEST = 4


class Fit(NamedTuple):
    """How far a typed name is from a song's. Less is closer."""

    lacks_artist: bool
    typos: int
    trims: int


@dataclass(frozen=True)
class _Part:
    """Words that may be a title or an artist."""

    words: tuple[str, ...]
    spellings: frozenset[str]

    @classmethod
    def of(cls, text: str) -> "_Part":
        words = text.replace(BREAK, " ").split()
        return cls(tuple(words), frozenset(spellings(" ".join(words))))


@dataclass(frozen=True)
class _Split:
    """One way to read a typed name."""

    form: Form
    title: _Part
    artist: str
    at_break: bool


class TypedName:
    """``words`` are real words, and ``artists`` real artists: neither is likely to be a typo."""

    def __init__(self, name: str, words: Container[str], artists: Container[str]) -> None:
        self._splits = [
            split
            for form in forms(name)
            for split in _splits(form)
            # What was trimmed may have been the artist, and "Chicago" alone may be the band.
            if split.artist or not (form.lost_subtitle or form.lost_names or form.words in artists)
        ]
        self._commas = members(name) if "," in name else []
        self._words = words
        self._artists = artists

    def fit(self, artist: str, title: str) -> Fit | None:
        """None unless this is the song's name, give or take trimmings and slips of the finger."""
        fits = []
        for form in forms(title):
            known = _Part.of(form.words)
            for split in self._splits:
                if split.form.lost_subtitle and form.lost_subtitle:  # They differ.
                    continue
                typos = self._title_typos(split, known)
                if typos is not None and (credit := self._artist_fit(split, artist)):
                    trims = credit.trims + form.trims + split.form.trims
                    fits.append(Fit(credit.lacks_artist, typos + credit.typos, trims))
        return min(fits, default=None)

    def _title_typos(self, split: _Split, known: _Part) -> int | None:
        typed = split.title
        typos = _distance(typed, known)
        if typos == 0:
            return 0
        if typos > 3 or _numbers(typed) != _numbers(known):
            return None
        if _has_stray_word(typed, known) or _has_other_word(typed, known):
            return None
        length = len("".join(known.words))
        if self._makes_sense(typed, known):
            # "Yellow" is not "Mellow", but one letter in a longer title is likelier to be a slip.
            typos = OSA.distance("".join(typed.words), "".join(known.words))
            allowed = int(bool(split.artist) and len(typed.words) == len(known.words) > 1)
        elif split.artist:
            allowed = (length >= 3) + (length >= 8) + (length >= 20)
        else:
            allowed = (length >= 7) + (length >= 16)
        if len(typed.words) > len(known.words):
            allowed = min(allowed, 1)
        return typos if typos <= allowed else None

    def _artist_fit(self, split: _Split, artist: str) -> Fit | None:
        if not split.artist:
            return Fit(lacks_artist=True, typos=0, trims=0)
        whole, acts = fold(artist), members(artist)
        if sorted(split.artist.split()) == sorted(whole.split()):  # as in "Cash, Johnny"
            return Fit(lacks_artist=False, typos=0, trims=0)
        typed = [split.artist]
        if split.at_break:  # Elsewhere, what follows an "and" may be the start of the title.
            typed += members(split.artist)
            typed += [act for act in self._commas if f" {act} " in f" {split.artist} "]
        fits = [
            Fit(lacks_artist=False, typos=typos, trims=(mine != split.artist) + (theirs != whole))
            for mine in typed
            for theirs in (whole, *acts)
            if (typos := self._artist_typos(mine, theirs)) is not None
        ]
        # People say "Springsteen" or "Elvis".
        ends = {act.split()[end] for act in acts for end in (0, -1)}
        if len(split.artist) >= 4 and split.artist in ends and split.artist not in self._words:
            fits.append(Fit(lacks_artist=False, typos=1, trims=1))
        return min(fits, default=None)

    def _artist_typos(self, mine: str, theirs: str) -> int | None:
        typed, known = _Part.of(mine), _Part.of(theirs)
        typos = _distance(typed, known)
        if typos and (
            mine in self._artists
            or set(_numbers(typed)) - set(_numbers(known))
            or _has_stray_word(typed, known)
        ):
            return None
        length = len("".join(known.words))
        # A whole word more or less is another act: "Hank Williams Jr".
        as_many_words = len(typed.words) == len(known.words)
        return typos if typos <= (length >= 3) + (length >= 9 and as_many_words) else None

    def _makes_sense(self, typed: _Part, known: _Part) -> bool:
        changed = (word for word in typed.words if word not in known.words)
        return all(len(word) <= 2 or word in self._words for word in changed)


def _splits(form: Form) -> Iterator[_Split]:
    words = form.words.split()
    yield _Split(form, _Part.of(form.words), "", at_break=False)
    for at in range(1, len(words)):
        at_break = words[at] in {BREAK, "by"}
        for skipped in _skips(words, at):
            before, after = words[:at], words[at + skipped :]
            for title, artist in ((before, after), (after, before)):
                credit = " ".join(artist).strip(f" {BREAK}")
                # A dash inside an artist would mean that part of the title had crossed it.
                if credit and (at_break or BREAK not in credit):
                    credit = credit.replace(f" {BREAK}", "")
                    yield _Split(form, _Part.of(" ".join(title)), credit, at_break)


def _skips(words: list[str], at: int) -> range:
    """How many words between the title and the artist may belong to neither."""
    rest = " ".join(words[at:])
    if _UNCLOSED.fullmatch(rest) and BREAK not in words[:at]:
        return range(_LONGEST_GUEST + 2)
    return range(2 if words[at] == "by" else 1)


def _distance(typed: _Part, known: _Part) -> int:
    return min(OSA.distance(a, b) for a in typed.spellings for b in known.spellings)


def _has_stray_word(typed: _Part, known: _Part) -> bool:
    """Whether the difference is a short word at one end, as in "Low Tide I"."""
    return any(typed.words[ends] == known.words for ends in (slice(1, None), slice(-1)))


def _has_other_word(typed: _Part, known: _Part) -> bool:
    """Whether a word is too far from the one in its place to be that word mistyped."""
    return len(typed.words) == len(known.words) and any(
        _distance(_Part.of(mine), _Part.of(theirs)) > 1 + (len(theirs) >= 5)
        for mine, theirs in zip(typed.words, known.words, strict=True)
    )


def _numbers(part: _Part) -> list[str]:
    return re.findall(r"\d+", " ".join(part.words))
