"""Fits the heads again, on the shipped reference set and the weighed votes."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from sklearn.linear_model import Ridge

from lmer_engine.learning.ballots import Ballots
from lmer_engine.learning.reference import Reference
from lmer_engine.model.fitting import (
    POINT_ALPHA,
    Cases,
    balanced_trust,
    input_gains,
    quadrant_model,
    sharpness,
)
from lmer_engine.model.heads import Heads
from lmer_engine.model.scores import POINT, QUADRANT_SCORES, Floats, Ints, softmax

# As votes come, they take the reference set's place, but never all of it. A quadrant's are
# halfway there at this weight.
HALFWAY = 50.0
LEAST_REFERENCE = 0.15
# Many votes on one lyric make its label surer, but it is still one lyric.
ONE_LYRIC = 3.0
# The share of votes that no reading of the words could foresee.
UNFORESEEABLE = 0.3
ROUNDS = 3
# Linear heads gain nothing from more, so only the lyrics with the most weight are fitted on.
MOST_LYRICS = 10_000
# The most that ratings may add to the mean error on the points that people gave.
POINT_MARGIN = 0.15


@dataclass(frozen=True)
class Refitter:
    """Every fit starts from the shipped heads, so none holds a vote that it was not given."""

    shipped: Heads
    reference: Reference
    vectors: Floats
    """Those of the lyrics that the votes number."""

    def fit(self, votes: Ballots, weights: Floats) -> Heads:
        fitted = self._quadrants(votes, weights)
        placed = self._points(fitted, votes, weights)
        # Wild ratings are left out, so that they cannot hold back what the quadrants teach.
        cost = self.reference.point_error(placed) - self.reference.point_error(fitted)
        return placed if cost <= POINT_MARGIN else fitted

    def _quadrants(self, votes: Ballots, weights: Floats) -> Heads:
        """The shipped heads with the quadrant head refitted."""
        totals = votes.totals(weights, len(self.vectors))
        totals *= ONE_LYRIC / (totals.sum(axis=1, keepdims=True) + ONE_LYRIC - 1)
        rows = _heaviest(totals.sum(axis=1))
        if not len(rows):
            return self.shipped
        totals, voted = totals[rows], self._inputs(self.vectors[rows])
        inputs = np.vstack([self._anchors, voted])
        trust = balanced_trust(self._cases)
        # Votes for a quadrant stand in for that quadrant's reference cases only. So it does not
        # matter which kinds of song people choose to vote on.
        support = totals.sum(axis=0)
        shares = (1 - LEAST_REFERENCE) * support / (support + HALFWAY)
        ceded = shares * np.bincount(self._cases.quadrants, trust)
        kept = (1 - shares)[self._cases.quadrants] * trust

        model = quadrant_model().set_params(warm_start=True, tol=1e-3)
        model.coef_ = (self.shipped.weights[:, QUADRANT_SCORES] / self._gains[:, None]).T
        chances = softmax(0.6 * voted @ model.coef_.T)
        for _ in range(ROUNDS):
            # A vote that the last fit finds very unlikely is more probably a slip.
            foreseen = (1 - UNFORESEEABLE) * chances
            credited = totals * foreseen / (foreseen + UNFORESEEABLE / 4)
            labels, counts = credited.argmax(axis=1), credited.max(axis=1)
            counts *= ceded[labels] / np.bincount(labels, counts)[labels]
            model.fit(
                inputs,
                np.concatenate([self._cases.quadrants, labels]),
                np.concatenate([kept, counts]),
            )
            chances = model.predict_proba(voted)
        return _with(self.shipped, QUADRANT_SCORES, model.coef_.T * self._gains[:, None])

    def _points(self, heads: Heads, votes: Ballots, weights: Floats) -> Heads:
        """These heads with the point head refitted, where votes gave valence or arousal."""
        means, support = votes.mean_points(weights, len(self.vectors))
        placed = ~np.isnan(self._cases.labels[:, POINT.start])
        for axis in np.flatnonzero(support.any(axis=0)).tolist():
            rows = _heaviest(support[:, axis])
            counts = support[rows, axis] / (support[rows, axis] + 1)
            counts *= min(1, placed.sum() / counts.sum())
            model = Ridge(POINT_ALPHA * placed.sum(), fit_intercept=False).fit(
                np.vstack([self._anchors[placed], self._inputs(self.vectors[rows])]),
                np.concatenate([self._cases.labels[placed, axis], means[rows, axis]]),
                np.concatenate([np.ones(placed.sum()), counts]),
            )
            heads = _with(heads, axis, model.coef_ * self._gains)
        return heads

    def calibrated(self, heads: Heads) -> Heads:
        """These heads, as sure of themselves on people's labels as the shipped ones are."""
        people = self._cases[self._cases.by_people]
        own, usual = (
            sharpness(np.log(one.read(people.vectors).probabilities), people)
            for one in (heads, self.shipped)
        )
        return _with(heads, QUADRANT_SCORES, heads.weights[:, QUADRANT_SCORES] * own / usual)

    def part_way(self, heads: Heads, step: float) -> Heads:
        shipped = self.shipped.weights
        return replace(heads, weights=shipped + step * (heads.weights - shipped))

    def _inputs(self, vectors: Floats) -> Floats:
        return (self.shipped.inputs(vectors) * self._gains).astype(np.float32)

    @cached_property
    def _gains(self) -> Floats:
        return input_gains(len(self.shipped.centre))

    @cached_property
    def _cases(self) -> Cases:
        anchors = self.reference
        return Cases(anchors.vectors, anchors.labels, anchors.trust, anchors.by_people)

    @cached_property
    def _anchors(self) -> Floats:
        return self._inputs(self.reference.vectors)


def _heaviest(weights: Floats) -> Ints:
    rows = np.argsort(-weights, kind="stable")[:MOST_LYRICS]
    return rows[weights[rows] > 1e-6]


def _with(heads: Heads, columns: slice | int, values: Floats) -> Heads:
    weights = heads.weights.copy()
    weights[:, columns] = values
    return replace(heads, weights=weights)
