"""Why a song was chosen, from its moods and its single words."""

import re
from collections.abc import Sequence

import numpy as np

from lmer_engine.emotions import MOODS, everyday
from lmer_engine.library.songs import SongTable
from lmer_engine.model.scores import Floats
from lmer_engine.results import Song

# A song is said to have a mood from this chance on.
HAS_MOOD = 0.3
SHOWN_WORDS = 3


def stem(word: str) -> str:
    """Enough of a word to match its other forms.

    >>> {stem(word) for word in ("rain", "rainy", "raining", "rains")}
    {'rain'}
    """
    return re.sub(r"(?<=\w{3})(?:ing|ed|es|[esy])$", "", word)


def with_reason(songs: SongTable, row: int, wanted: Floats, topics: Sequence[str] = ()) -> Song:
    """A song, with the wanted moods that it has, or else its own, and the words that show them."""
    song, moods = songs.song(row), songs.moods[row]
    shared = (moods >= HAS_MOOD) & (wanted >= HAS_MOOD * wanted.max())
    best = [mood for mood in np.argsort(-moods * wanted).tolist() if shared[mood]]
    names = list(dict.fromkeys([*(everyday(MOODS[mood]) for mood in best), *song.top_moods]))
    because = _listed(names[: min(max(len(best), 2), 3)]).capitalize()
    stems = set(map(stem, topics))
    if words := sorted(song.words, key=lambda word: stem(word) not in stems)[:SHOWN_WORDS]:
        because += f", with words like {_listed([f'“{word}”' for word in words])}"
    return song.model_copy(update={"because": because})


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))
