"""SVMs on precomputed kernels, and the scores that the paper reports."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn import config_context
from sklearn.svm import SVC, SVR

from lmer_engine.study.fitting import Array
from lmer_engine.study.fitting.relieff import is_regression


class Fold(NamedTuple):
    train: Array
    test: Array


class Setting(NamedTuple):
    """A point of the grid."""

    cost: float
    """The SVM's C."""
    order: int
    """The polynomial's degree; in regression, the RBF's gamma is a quarter of it."""


def inner_products(scaled: Array, is_ngram: Array, train: Array) -> Array:
    """Products between all rows, of about unit length so that one grid fits every feature set.

    N-grams are compared by cosine, so that a song's length does not count, and together weigh as
    much as the other features, which they would otherwise drown.
    """
    centred = scaled - scaled[train].mean(axis=0)
    ngrams, others = centred[:, is_ngram], centred[:, ~is_ngram]
    ngrams /= np.linalg.norm(ngrams, axis=1, keepdims=True).clip(min=1e-6)
    others /= max(np.linalg.norm(others[train]) / len(train) ** 0.5, 1e-6)
    products = (ngrams @ ngrams.T + others @ others.T).astype(float)
    return np.asarray(products / (products.diagonal()[train].mean() or 1))


def kernel_of(products: Array, labels: Array, order: int) -> Array:
    """A polynomial kernel for classes, and an RBF for numbers."""
    if not is_regression(labels):
        return np.asarray((1 + products / order) ** order)
    lengths = products.diagonal()
    return np.asarray(np.exp(-order / 4 * (lengths[:, None] + lengths - 2 * products)))


def predict(kernel: Array, labels: Array, fold: Fold, cost: float) -> Array:
    """The labels of the test rows. Only the training rows' labels are read."""
    machine = (SVR if is_regression(labels) else SVC)(kernel="precomputed", C=cost)
    to_train = kernel[:, fold.train]
    # On so few songs, scikit-learn's checks take longer than the fit.
    with config_context(assume_finite=True, skip_parameter_validation=True):
        machine.fit(to_train[fold.train], labels[fold.train])
        return np.asarray(machine.predict(to_train[fold.test]))


def cross_validated(kernel: Array, labels: Array, folds: Sequence[Fold], cost: float) -> float:
    predicted = np.concatenate([predict(kernel, labels, fold, cost) for fold in folds])
    return score(labels[np.concatenate([fold.test for fold in folds])], predicted)


def score(truth: Array, predicted: Array) -> float:
    """R² for numbers; for classes, macro F1 from 0 to 100.

    >>> round(score(np.array([0, 0, 1, 1, 1]), np.array([0, 0, 0, 0, 1])), 1)
    58.3
    """
    if is_regression(truth):
        return float(1 - np.mean((truth - predicted) ** 2) / (truth.var() or 1))
    classes = np.union1d(truth, predicted)[:, None]
    actual, guessed = truth == classes, predicted == classes
    f1 = 2 * (actual & guessed).sum(axis=1) / (actual.sum(axis=1) + guessed.sum(axis=1))
    return float(100 * f1.mean())
