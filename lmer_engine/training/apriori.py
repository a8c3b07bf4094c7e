"""Mines rules from levels of features to a class, as in section 4.5 of Malheiro et al."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lmer_engine.model.scores import Ints


class MinedRule(NamedTuple):
    items: tuple[int, ...]
    label: int
    support: float
    confidence: float


def mine_rules(
    has_item: NDArray[np.bool_],
    labels: Ints,
    *,
    min_support: float,
    min_confidence: float,
    min_gain: float = 0.0,
) -> Iterator[MinedRule]:
    """Apriori, up to two conditions: only frequent items are paired.

    ``has_item`` has one row a song. A pair must beat each of its items alone by ``min_gain``.
    Rows this dense hold thousands of pairs each, so pairs are counted by a matrix product.
    """
    songs = has_item.astype(np.float32)
    together = songs.T @ songs
    for label in np.unique(labels).tolist():
        inside = songs[labels == label]
        frequent = np.flatnonzero(inside.sum(axis=0) >= min_support * len(songs))
        counts = inside[:, frequent].T @ inside[:, frequent]
        support = counts / len(songs)
        confidence = counts / np.maximum(together[np.ix_(frequent, frequent)], 1)
        alone = confidence.diagonal()
        adds = (confidence > np.maximum.outer(alone, alone) + min_gain) | np.eye(
            len(alone), dtype=bool
        )
        strong = adds & (support >= min_support) & (confidence >= min_confidence)
        for pair in np.argwhere(np.triu(strong)):
            place = tuple(pair)
            items = tuple(np.unique(frequent[pair]).tolist())
            yield MinedRule(items, label, float(support[place]), float(confidence[place]))
