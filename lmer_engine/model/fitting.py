"""Fits the heads with scikit-learn, from vectors and labels alone."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import KFold
from sklearn.utils.class_weight import compute_sample_weight

from lmer_engine.emotions import MOODS
from lmer_engine.model.heads import Heads, Scaling, range_growth, shortness
from lmer_engine.model.scores import (
    MOOD_SCORES,
    POINT,
    QUADRANT_SCORES,
    SCORE_NAMES,
    Floats,
    Ints,
    softmax,
)
from lmer_engine.model.vector import ENCODER, FORM, NGRAMS, SEMANTIC

COVERAGE = 0.8
QUADRANT_C = 0.03
# Per case, so that the folds which set the ranges are shrunk as much as the final fit.
POINT_ALPHA = 0.25
# A part's gain is how freely the heads may lean on it.
GAINS = ((ENCODER, 1.0), (NGRAMS, 0.7), (FORM, 1.0), (SEMANTIC, 0.25))


@dataclass(frozen=True)
class Cases:
    """Labelled vectors. Labels follow ``SCORE_NAMES``, and NaN is a label that was not given."""

    vectors: Floats
    labels: Floats
    trust: Floats
    """How much each quadrant label counts."""
    by_people: NDArray[np.bool_]
    """Those that people gave to the words, on which confidence is calibrated."""

    @property
    def quadrants(self) -> Ints:
        return np.asarray(self.labels[:, QUADRANT_SCORES].argmax(axis=1))

    def __getitem__(self, rows: Ints | NDArray[np.bool_]) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    def __add__(self, other: Self) -> Self:
        pairs = ((getattr(self, field.name), getattr(other, field.name)) for field in fields(self))
        return type(self)(*map(np.concatenate, pairs))


def fit_heads(cases: Cases) -> Heads:
    """Fit the heads, then set their confidence and ranges on cases that each fit has not seen."""
    heads = _fit_weights(cases)
    logits = np.zeros((len(cases.vectors), 4))
    errors = np.zeros((len(cases.vectors), 2))
    for unseen, fold in _folds(cases):
        vectors = cases.vectors[unseen]
        readings = fold.read(vectors)
        logits[unseen] = np.log(readings.probabilities)
        errors[unseen] = abs(readings.points - cases.labels[unseen, POINT]) / range_growth(vectors)
    weights = heads.weights.copy()
    weights[:, QUADRANT_SCORES] *= sharpness(logits[cases.by_people], cases[cases.by_people])
    weights[:, MOOD_SCORES] = _mood_weights(heads, cases)
    return replace(heads, weights=weights, margins=np.nanquantile(errors, COVERAGE, axis=0))


def input_gains(width: int) -> Floats:
    gains = np.ones(width)
    for part, gain in GAINS:
        gains[part] = gain
    # A large gain on the constant leaves it nearly unpenalised, like an intercept.
    return np.tile([*gains, 10.0], 2)


def quadrant_model() -> LogisticRegression:
    return LogisticRegression(C=QUADRANT_C, fit_intercept=False, max_iter=1000)


def balanced_trust(cases: Cases) -> Floats:
    trust: Floats = cases.trust * compute_sample_weight("balanced", cases.quadrants)
    return trust


def _folds(cases: Cases) -> Iterator[tuple[Ints, Heads]]:
    for seen, unseen in KFold(5, shuffle=True, random_state=0).split(cases.vectors):
        yield unseen, _fit_weights(cases[seen])


def _fit_weights(cases: Cases) -> Heads:
    """The quadrant and point heads, uncalibrated."""
    songs = cases.vectors[shortness(cases.vectors)[:, 0] < 0.5].astype(float)
    scaling = Scaling(songs.mean(axis=0), songs.std(axis=0) + 1e-6)
    gains = input_gains(cases.vectors.shape[1])
    inputs = scaling.inputs(cases.vectors) * gains

    quadrant = quadrant_model().fit(inputs, cases.quadrants, balanced_trust(cases))
    placed = ~np.isnan(cases.labels[:, POINT.start])
    point = Ridge(POINT_ALPHA * placed.sum(), fit_intercept=False)

    weights = np.zeros((inputs.shape[1], len(SCORE_NAMES)))
    weights[:, QUADRANT_SCORES] = quadrant.coef_.T
    weights[:, POINT] = point.fit(inputs[placed], cases.labels[placed, POINT]).coef_.T
    return Heads(scaling.centre, scaling.spread, weights * gains[:, None], np.zeros(2))


def sharpness(logits: Floats, cases: Cases) -> float:
    """The inverse temperature that makes the stated probabilities true."""

    def log_loss(scale: float) -> float:
        chances = softmax(scale * logits)[np.arange(len(logits)), cases.quadrants]
        return -float(np.log(chances).mean())

    return float(minimize_scalar(log_loss, bounds=(0.5, 2), method="bounded").x)


def _mood_weights(scaling: Scaling, cases: Cases) -> Floats:
    """One blend of the two frozen models for all moods: most are too rare to fit their own."""
    cases = cases[~np.isnan(cases.labels[:, MOOD_SCORES.start])]
    inputs = scaling.inputs(cases.vectors)
    constant, moods = len(scaling.centre), np.arange(len(MOODS))
    encoder, ngrams = (part.start + MOOD_SCORES.start + moods for part in (ENCODER, NGRAMS))
    # Each term of the blend is a set of weights, from the inputs to every mood.
    shared = np.zeros((3, constant + 1, len(MOODS)))
    shared[0, encoder, moods] = scaling.spread[encoder]
    shared[0, constant] = scaling.centre[encoder]
    shared[1, ngrams, moods] = 1
    shared[2, constant] = 1
    own = np.zeros((len(MOODS), constant + 1, len(MOODS)))
    own[moods, constant, moods] = 0.3
    terms = np.concatenate(
        [
            np.pad(np.concatenate([shared, own]), ((0, 0), (0, constant + 1), (0, 0))),
            np.pad(shared, ((0, 0), (constant + 1, 0), (0, 0))),
        ]
    )
    blend = LogisticRegression(fit_intercept=False, max_iter=1000).fit(
        (inputs @ terms).reshape(len(terms), -1).T, cases.labels[:, MOOD_SCORES].ravel()
    )
    return np.tensordot(blend.coef_[0], terms, axes=1)
