"""The votes, joined to their lyrics' vectors and weighed: what a tally and a retraining read."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lmer_engine.learning.ballots import (
    SONG_KEY,
    Ballots,
    read_ballots,
    stored_vectors,
    vote_database,
    withdrawals,
)
from lmer_engine.learning.serving import Serving
from lmer_engine.learning.weighing import capped, newcomers_standing, reliabilities, strengths
from lmer_engine.library.entries import Entry
from lmer_engine.library.known import KnownSongs
from lmer_engine.library.store import SongStore
from lmer_engine.model.scores import Floats
from lmer_engine.model.vector import Measurer


@dataclass(frozen=True)
class Electorate:
    votes: Ballots
    keys: list[str]
    """Each numbered lyric's key."""
    vectors: Floats
    readable: NDArray[np.bool_]
    """The lyrics that have a vector of the present version."""
    expected: Floats
    """Each lyric's quadrant chances before any vote: from its labels, or the shipped model."""
    entries: dict[int, Entry]
    """The lyrics that are known songs, by number."""
    withdrawals: str

    @classmethod
    def read(cls, serving: Serving) -> "Electorate":
        shipped, version = serving.shipped, serving.vector_version
        known = KnownSongs(
            serving.models_dir, Measurer(serving.models_dir, 1), lambda: shipped, version
        )
        with vote_database() as sql:
            votes, keys = read_ballots(sql)
            numbers = {key: number for number, key in enumerate(keys)}
            vectors = np.zeros((len(keys), len(shipped.heads.centre)), dtype=np.float32)
            readable = np.full(len(keys), False)
            for key, vector in stored_vectors(sql, version):
                if key in numbers:
                    vectors[numbers[key]], readable[numbers[key]] = vector, True
            mark = withdrawals(sql)

        expected = np.where(readable[:, None], shipped.heads.read(vectors).probabilities, 0.25)
        songs, entries = known.searchable + known.waiting, {}
        for key, number in numbers.items():
            if (row := songs.rows.get(key.removeprefix(SONG_KEY))) is not None:
                expected[number], entries[number] = songs.probabilities[row], songs.entries[row]
                if not readable[number]:
                    vectors[number], readable[number] = entries[number].vector, True
        hidden = [numbers.get(SONG_KEY + key, -1) for key in SongStore().hidden()]
        votes = votes[~np.isin(votes.lyrics, hidden)]
        return cls(votes, keys, vectors, readable, expected, entries, mark)

    @cached_property
    def reliabilities(self) -> Floats:
        return reliabilities(self.votes, self.expected)

    @cached_property
    def trust(self) -> Floats:
        """How far a retraining believes each vote. It is 0 where the lyric has no vector."""
        standing = newcomers_standing(self.votes, self.expected)
        trust: Floats = self.reliabilities * standing * self.readable[self.votes.lyrics]
        return trust

    @cached_property
    def weights(self) -> Floats:
        """What each vote counts for in a retraining."""
        return capped(self.votes, self.trust * strengths(self.votes))

    @property
    def digest(self) -> str:
        """It changes with anything that a retraining would learn from."""
        parts = (*vars(self.votes).values(), self.readable)
        hashed = hashlib.sha256(b"".join(part.tobytes() for part in parts)).hexdigest()
        return f"{hashed} {self.withdrawals}"
