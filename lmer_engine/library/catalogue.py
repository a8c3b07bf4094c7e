"""The songs that ship with the model, as one file of plain arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from lmer_engine.errors import LmerError
from lmer_engine.library.entries import Entry, Evidence
from lmer_engine.model.arrays import Arrays
from lmer_engine.model.scores import Floats, Ints

CATALOGUE_FILE = Path("catalogue.npz")


@dataclass(frozen=True)
class Catalogue(Arrays):
    """It holds vectors and labels, not readings, so it serves any heads of its vector version."""

    vector_version: NDArray[np.str_]
    texts: NDArray[np.bytes_]
    """Id, title, artist, words and genres, in UTF-8."""
    years: Ints
    fame: Floats
    explicit: NDArray[np.bool_]
    vectors: Floats
    labels: Floats
    trust: Floats

    @classmethod
    def of(cls, entries: Sequence[Entry], vector_version: str) -> Self:
        """Pack songs, each of which has evidence."""
        texts = [
            (entry.id, entry.title, entry.artist, " ".join(entry.words), " ".join(entry.genres))
            for entry in entries
        ]
        labels, trust = zip(*(entry.evidence for entry in entries if entry.evidence), strict=True)
        return cls(
            vector_version=np.array(vector_version),
            texts=np.strings.encode(texts),
            years=np.array([entry.year or 0 for entry in entries], dtype=np.int16),
            fame=np.array([entry.fame for entry in entries], dtype=np.float16),
            explicit=np.array([entry.explicit for entry in entries]),
            vectors=np.array([entry.vector for entry in entries], dtype=np.float16),
            labels=np.array(labels, dtype=np.float16),
            trust=np.array(trust, dtype=np.float16),
        )

    def entries(self, vector_version: str) -> list[Entry]:
        if self.vector_version != vector_version:
            raise LmerError(
                "The catalogue was made for another model. "
                "Reinstall lmer, or run `lmer train --stage catalogue`."
            )
        rows = zip(
            (map(bytes.decode, texts) for texts in self.texts.tolist()),
            self.vectors,
            self.explicit.tolist(),
            self.years.tolist(),
            self.fame.tolist(),
            map(Evidence, self.labels, self.trust.tolist()),
            strict=True,
        )
        return [
            Entry(
                id=key,
                title=title,
                artist=artist,
                vector=vector,
                words=tuple(words.split()),
                explicit=explicit,
                year=year or None,
                genres=tuple(genres.split()),
                fame=fame,
                evidence=evidence,
            )
            for (key, title, artist, words, genres), vector, explicit, year, fame, evidence in rows
        ]
