"""The labelled vectors that the shipped heads were fitted on, which anchor every retraining."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lmer_engine.emotions import QUADRANTS
from lmer_engine.model.arrays import Arrays
from lmer_engine.model.heads import Heads
from lmer_engine.model.scores import POINT, QUADRANT_SCORES, Floats, Ints

REFERENCE_FILE = Path("reference.npz")


@dataclass(frozen=True)
class Reference(Arrays):
    """The fields of ``Cases``, and which cases are labelled from listeners' tags."""

    vectors: Floats
    labels: Floats
    trust: Floats
    by_people: NDArray[np.bool_]
    by_listeners: NDArray[np.bool_]

    def score(self, heads: Heads) -> float:
        """Macro F1, from 0 to 100, on the lyrics that people labelled."""
        truth = self.labels[self.by_people, QUADRANT_SCORES].argmax(axis=1)
        return macro_f1(truth, heads.read(self.vectors[self.by_people]).quadrants)

    def point_error(self, heads: Heads) -> float:
        """The mean distance, on either axis, from the points that people gave."""
        points = heads.read(self.vectors[self.by_people]).points
        return float(np.nanmean(abs(points - self.labels[self.by_people, POINT])))


def macro_f1(truth: Ints, answers: Ints) -> float:
    """From 0 to 100. scikit-learn has this, but takes a second and 80 MB to import in the bot.

    >>> macro_f1(np.array([0, 1, 2, 3, 3]), np.array([0, 1, 2, 3, 3]))
    100.0
    """
    right, given, true = (
        np.bincount(quadrants, minlength=len(QUADRANTS))
        for quadrants in (truth[truth == answers], answers, truth)
    )
    return float(100 * np.mean(2 * right / np.maximum(given + true, 1)))
