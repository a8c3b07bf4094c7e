"""The heads: linear models from a feature vector to a reading."""

from dataclasses import dataclass
from math import log
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lmer_engine.emotions import SCALE, SIGNS
from lmer_engine.model.arrays import Arrays
from lmer_engine.model.scores import (
    MOOD_SCORES,
    POINT,
    QUADRANT_SCORES,
    Floats,
    Ints,
    sigmoid,
    softmax,
)
from lmer_engine.model.vector import LOG_WORDS

HEADS_FILE = Path("heads.npz")

# A few lines read differently from a whole song. Between these lengths, one fades into the other.
FEW_LINES_WORDS, WHOLE_SONG_WORDS = 45, 110
# No one odd feature may run away with the reading.
FARTHEST = 4.0
# A lead smaller than this over the runner-up is a close call.
CLOSE_CALL = 0.2
# How far inside its quadrant a point must lie to be seen there.
AXIS_MARGIN = 0.1
# Lyrics are read so many at a time, so that the work stays in the processor's cache.
_AT_ONCE = 256

_SIGNS = np.array(list(SIGNS.values()))


def shortness(vectors: Floats) -> Floats:
    """1 for a few lines and 0 for a whole song, as a column."""
    lengths = [log(FEW_LINES_WORDS), log(WHOLE_SONG_WORDS)]
    return np.interp(vectors[:, [LOG_WORDS]], lengths, [1.0, 0.0])


def range_growth(vectors: Floats) -> Floats:
    """How much wider a range is for having few words, as a column."""
    growth: Floats = np.sqrt(1 + 20 / np.exp(vectors[:, [LOG_WORDS]]))
    return growth


def inside_quadrant(points: Floats, probabilities: Floats) -> Floats:
    """Each point, moved into its likeliest quadrant if it lies outside."""
    signs = _SIGNS[probabilities.argmax(axis=1)]
    moved: Floats = signs * np.clip(signs * points, AXIS_MARGIN, SCALE)
    return moved


@dataclass(frozen=True)
class Readings:
    """One row a lyric."""

    probabilities: Floats
    points: Floats
    """Valence and arousal, always inside the likeliest quadrant."""
    margins: Floats
    """Half the width of the 80% range around each."""
    moods: Floats

    @property
    def quadrants(self) -> Ints:
        return np.asarray(self.probabilities.argmax(axis=1))

    @property
    def close_calls(self) -> NDArray[np.bool_]:
        second, first = np.sort(self.probabilities)[:, -2:].T
        return np.asarray(first - second < CLOSE_CALL)


@dataclass(frozen=True)
class Scaling(Arrays):
    centre: Floats
    spread: Floats

    def inputs(self, vectors: Floats) -> Floats:
        """The standardised vector, a 1, and both again in so far as the lyric is short."""
        standard = np.clip((vectors - self.centre) / self.spread, -FARTHEST, FARTHEST)
        whole = np.column_stack([standard, np.ones(len(vectors))])
        return np.hstack([whole, whole * shortness(vectors)])


@dataclass(frozen=True)
class Heads(Scaling):
    weights: Floats
    """From ``inputs`` to the scores of ``SCORE_NAMES``."""
    margins: Floats

    def read(self, vectors: Floats) -> Readings:
        parts = np.split(vectors, range(_AT_ONCE, len(vectors), _AT_ONCE))
        scores = np.concatenate([self.inputs(part) @ self.weights for part in parts])
        probabilities = softmax(scores[:, QUADRANT_SCORES])
        return Readings(
            probabilities=probabilities,
            points=inside_quadrant(scores[:, POINT], probabilities),
            margins=self.margins * range_growth(vectors),
            moods=sigmoid(scores[:, MOOD_SCORES]),
        )

    def towards_answer(self, vector: Floats, probabilities: Floats) -> Floats:
        """How much a unit of each feature adds to the log-odds of the likeliest quadrant."""
        whole, short = np.split(self.weights[:, QUADRANT_SCORES], 2)
        slopes = (whole + shortness(vector[None]) * short)[:-1] / self.spread[:, None]
        is_answer = np.arange(len(probabilities)) == probabilities.argmax()
        rivals = np.where(is_answer, 0, probabilities)
        direction: Floats = slopes @ (is_answer - rivals / rivals.sum())
        return direction


@dataclass(frozen=True, eq=False)
class NamedHeads:
    """One version of the model. It is compared by identity, so a cache can be keyed on it."""

    name: str
    heads: Heads
    shipped: Heads | None = None
    """What these heads were refitted from, if they learnt from votes."""
