"""Krippendorff's alpha: 1 when voters always agree, and 0 when they agree by chance."""

import numpy as np

from lmer_engine.model.scores import Floats, Ints


def alpha(units: Ints, values: Floats) -> float | None:
    """Over squared distances between rows of ``values``. None until two votes share a unit.

    One column gives the interval metric, and one-hot rows give the nominal one.

    >>> alpha(np.array([0, 0, 1, 1]), np.array([[1.0], [1.0], [3.0], [3.0]]))
    1.0
    """
    paired = np.bincount(units)[units] > 1
    units, values = np.unique(units[paired], return_inverse=True)[1], values[paired]
    if not len(units) or not (expected := values.var(axis=0, ddof=1).sum()):
        return None
    sizes = np.bincount(units)
    means = np.column_stack([np.bincount(units, column) / sizes for column in values.T])
    spreads = ((values - means[units]) ** 2).sum(axis=1) * (sizes / (sizes - 1))[units]
    return round(float(1 - spreads.mean() / expected), 3)
