"""ReliefF (Kononenko 1994), vectorised: a study ranks features tens of thousands of times."""

from collections.abc import Iterator

import numpy as np
from scipy.spatial.distance import pdist, squareform

from lmer_engine.study.fitting import Array

NEIGHBOURS = 10


def is_regression(labels: Array) -> bool:
    return labels.dtype.kind == "f"


def unit_range(values: Array, rows: Array) -> Array:
    """Each column scaled so that the given rows run from 0 to 1."""
    low, span = values[rows].min(axis=0), np.ptp(values[rows], axis=0)
    return np.asarray((values - low) / np.where(span > 0, span, 1), dtype=np.float32)


def relieff(scaled: Array, labels: Array) -> Array:
    """How much more each column differs between near songs of unlike than of like label.

    As in skrebate, numbers are alike when they are within one standard deviation.
    """
    distances = squareform(pdist(scaled, "cityblock"))
    np.fill_diagonal(distances, np.inf)
    scores = np.zeros(scaled.shape[1])
    for eligible, weight in _neighbourhoods(labels):
        within = np.where(eligible, distances, np.inf)
        nearest = np.argsort(within, axis=1)[:, :NEIGHBOURS]
        found = np.isfinite(np.take_along_axis(within, nearest, axis=1))
        shares = (weight * found / found.sum(axis=1, keepdims=True).clip(min=1)).astype(np.float32)
        for neighbours, share in zip(nearest.T, shares.T, strict=True):
            differences = scaled[neighbours]
            differences -= scaled
            scores += share @ np.abs(differences, out=differences)
    return scores / len(labels)


def _neighbourhoods(labels: Array) -> Iterator[tuple[Array, float]]:
    """Which pairs of songs are hits, then which are misses of each other class, with weights."""
    if is_regression(labels):
        alike = np.abs(labels[:, None] - labels) < labels.std(ddof=1)
        yield from ((alike, -1.0), (~alike, 1.0))
        return
    classes, codes = np.unique(labels, return_inverse=True)
    steps = (codes - codes[:, None]) % len(classes)
    for step in range(len(classes)):
        yield steps == step, (1 / (len(classes) - 1) if step else -1.0)
