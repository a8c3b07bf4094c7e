"""What is kept of a song: enough to read it again with new heads, and none of its lines."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from lmer_engine.explain.evidence import says_something
from lmer_engine.features.lexicon import Lexicon
from lmer_engine.library.explicit import is_explicit, is_rude_word
from lmer_engine.model.scores import MOOD_SCORES, POINT, SONG_HEAD, Floats, sigmoid
from lmer_engine.model.vector import Measured

KEPT_WORDS = 8
# These sway a reading, but tell a listener nothing when shown alone.
_BLAND = frozenset({"cannot", "go", "me", "no", "not", "our", "up", "us", "used", "we", "you"})


class Evidence(NamedTuple):
    """What is known of a song's feeling from outside its vector, such as labels."""

    scores: Floats
    """In the order of ``SCORE_NAMES``: a point, then shares from 0 to 1. NaN is not known."""
    trust: float
    """Its share of the song's reading. The heads give the rest."""


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    id: str
    title: str
    artist: str
    vector: Floats
    words: tuple[str, ...]
    explicit: bool
    year: int | None = None
    genres: tuple[str, ...] = ()
    fame: float = 0.0
    """How likely people are to know the song, from 0 to 1."""
    evidence: Evidence | None = None
    source: Literal["catalogue", "lrclib", "library"] = "catalogue"


def make_entry(measured: Measured, lexicon: Lexicon, title: str, artist: str) -> Entry:
    return Entry(
        id=song_id(title, artist),
        title=title,
        artist=artist,
        vector=measured.vector,
        words=_telling_words(measured, lexicon),
        explicit=is_explicit(f"{title}\n{measured.lyric.text}"),
    )


def name_key(name: str) -> str:
    """A name without what differs between its spellings.

    >>> name_key("The Mamas & the Papas"), name_key("Beyoncé"), name_key("!!!")
    ('mamasandthepapas', 'beyonce', '!!!')
    """
    plain = unicodedata.normalize("NFKD", name).casefold().replace("&", "and").strip()
    return re.sub(r"^the\s|[\W_]", "", plain) or plain


def song_id(title: str, artist: str) -> str:
    """Twelve hex digits that depend on the names alone, so that they outlive a rebuild."""
    names = f"{name_key(artist)}/{name_key(title)}"
    return hashlib.blake2b(names.encode(errors="replace"), digest_size=6).hexdigest()


def _telling_words(measured: Measured, lexicon: Lexicon) -> tuple[str, ...]:
    """The words that say most for the moods and the place that the encoder finds in the song."""
    scores = measured.lines.mean()[SONG_HEAD]
    parts = sum(
        measured.words[:, part] @ (direction / (np.linalg.norm(direction) or 1)) * weight
        for part, direction, weight in (
            (POINT, scores[POINT], 0.15),
            (MOOD_SCORES, sigmoid(scores[MOOD_SCORES]), 1),
        )
    )
    weights: dict[str, float] = defaultdict(float)
    for word, part in zip(measured.lyric.words, np.asarray(parts).tolist(), strict=True):
        if word in lexicon.index:
            weights[lexicon.words[lexicon.index[word]]] += part
    by_stem: dict[str, str] = {}
    for word in sorted(weights, key=weights.__getitem__, reverse=True):
        if weights[word] <= 0 or len(by_stem) == KEPT_WORDS:
            break
        if _is_worth_showing(word, lexicon):
            by_stem.setdefault(re.sub(r"(?:e|es|ed|ing|s)$", "", word), word)
    return tuple(by_stem.values())


def _is_worth_showing(word: str, lexicon: Lexicon) -> bool:
    is_filler = lexicon.tags[lexicon.index[word], lexicon.tag_names.index("interjection")]
    return (
        word.isalpha()
        and word not in _BLAND
        and not is_filler
        and says_something(word, lexicon)
        and not is_rude_word(word)
    )
