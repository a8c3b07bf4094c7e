"""Songs from any source, with their readings, as columns that can be searched at once."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from lmer_engine.emotions import FEELINGS, MOODS, QUADRANTS
from lmer_engine.errors import LmerError
from lmer_engine.explain.moods import named_moods
from lmer_engine.library.entries import Entry
from lmer_engine.library.genres import GENRES
from lmer_engine.model.heads import Heads, inside_quadrant
from lmer_engine.model.scores import MOOD_SCORES, POINT, QUADRANT_SCORES, Floats, Ints
from lmer_engine.results import Song

Mask = NDArray[np.bool_]


def vectors_of(entries: Sequence[Entry] | NDArray[np.object_], heads: Heads) -> Floats:
    vectors = np.array([entry.vector for entry in entries], dtype=np.float32)
    return vectors.reshape(len(entries), len(heads.centre))


def _scores(heads: Heads, vectors: Floats) -> Floats:
    readings = heads.read(vectors)
    return np.hstack([readings.points, readings.probabilities, readings.moods])


@dataclass(frozen=True, eq=False)
class SongTable:
    """One row a song. Tables can be joined with ``+`` and cut with ``table[rows]``."""

    entries: NDArray[np.object_]
    points: Floats
    probabilities: Floats
    moods: Floats
    community: NDArray[np.object_]
    """Each song's ``CommunityReading``, or None."""

    @classmethod
    def read(cls, entries: Sequence[Entry], heads: Heads, shipped: Heads | None = None) -> Self:
        """Read each song with the heads, and blend in whatever evidence it has.

        Evidence corrects the shipped heads, so what has been learnt since moves a song in full.
        """
        vectors = vectors_of(entries, heads)
        scores = _scores(heads, vectors)
        before = _scores(shipped, vectors) if shipped else scores
        known, trust = np.full_like(scores, np.nan), np.zeros((len(entries), 1))
        for row, entry in enumerate(entries):
            if entry.evidence:
                known[row], trust[row] = entry.evidence
        scores = (scores + trust * np.nan_to_num(known - before)).astype(np.float32)
        probabilities = scores[:, QUADRANT_SCORES].clip(min=0)
        probabilities /= probabilities.sum(axis=1, keepdims=True)
        return cls(
            entries=np.array(entries, dtype=object),
            points=inside_quadrant(scores[:, POINT], probabilities).astype(np.float32),
            probabilities=probabilities,
            moods=scores[:, MOOD_SCORES].copy(),
            community=np.full(len(entries), None),
        )

    def with_columns(self, **columns: NDArray[Any]) -> Self:
        """The same songs with other readings. What was worked out from the entries is shared."""
        table = copy(self)
        vars(table).update(columns)
        return table

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, rows: Ints | Mask) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    def __add__(self, other: Self) -> Self:
        """Both tables' songs. One that is in both keeps this table's row."""
        if not other:
            return self
        new = other[np.array([key not in self.rows for key in other.ids], dtype=bool)]
        pairs = ((getattr(self, field.name), getattr(new, field.name)) for field in fields(self))
        return type(self)(*map(np.concatenate, pairs))

    @cached_property
    def ids(self) -> list[str]:
        return [entry.id for entry in self.entries]

    @cached_property
    def rows(self) -> dict[str, int]:
        """Each id's row."""
        return {key: row for row, key in enumerate(self.ids)}

    @cached_property
    def explicit(self) -> Mask:
        return np.array([entry.explicit for entry in self.entries], dtype=bool)

    @cached_property
    def fame(self) -> Floats:
        return np.array([entry.fame for entry in self.entries], dtype=np.float32)

    @cached_property
    def years(self) -> Ints:
        """0 where the year is not known."""
        return np.array([entry.year or 0 for entry in self.entries], dtype=int)

    @cached_property
    def genres(self) -> Mask:
        """One column for each of ``GENRES``."""
        held = np.zeros((len(self), len(GENRES)), dtype=bool)
        for row, entry in enumerate(self.entries):
            for genre in entry.genres:
                held[row, GENRES.index(genre)] = True
        return held

    def row_of(self, song_id: str) -> int:
        if song_id not in self.rows:
            raise LmerError("I don't have that song. Look it up by its name.")
        return self.rows[song_id]

    def song(self, row: int, because: str | None = None) -> Song:
        entry: Entry = self.entries[row]
        quadrant = QUADRANTS[int(self.probabilities[row].argmax())]
        valence, arousal = self.points[row].astype(float).round(2).tolist()
        return Song(
            id=entry.id,
            title=entry.title,
            artist=entry.artist,
            year=entry.year,
            genres=list(entry.genres),
            quadrant=quadrant,
            feeling=FEELINGS[quadrant],
            valence=valence,
            arousal=arousal,
            moods=dict(zip(MOODS, self.moods[row].astype(float).round(4).tolist(), strict=True)),
            top_moods=named_moods(self.moods[row], quadrant),
            words=list(entry.words),
            explicit=entry.explicit,
            source=entry.source,
            community=self.community[row],
            because=because,
        )
