"""The paper's five equal-frequency levels of a feature."""

import numpy as np

from lmer_engine.model.scores import Floats, Ints

LEVELS = ("very low", "low", "medium", "high", "very high")


def level_edges(values: Floats) -> Floats:
    """The four edges between the levels of each column, one row a column."""
    return np.quantile(values, [0.2, 0.4, 0.6, 0.8], axis=0).T


def levels_of(values: Floats, edges: Floats) -> Ints:
    """Each value's level, from 0 to 4. Equal values share the lowest level that they reach.

    >>> values = np.array([[0.0], [0.0], [0.0], [1.0], [2.0]])
    >>> levels_of(values, level_edges(values)).ravel().tolist()
    [0, 0, 0, 3, 4]
    """
    return np.asarray((values[..., None] > edges).sum(axis=-1))
