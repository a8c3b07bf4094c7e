"""Ogino and Yamashita's model: information gain, then AdaBoost on stumps over word flags."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.special import xlogy

from lmer_engine.study.fitting import Array
from lmer_engine.study.fitting.protocols import FOLDS
from lmer_engine.study.fitting.selection import stratified_folds

ROUNDS = 50
_TINY = 1e-12


def informative(flags: csr_array, felt: Array) -> Array:
    """The columns with information gain over zero, greatest first.

    A split that fails Fayyad and Irani's minimum description length test has no gain, as in Weka,
    which the paper used. Without that test nearly every word would pass.
    """
    size = len(felt)
    whole = np.array([[size - felt.sum()], [felt.sum()]])
    present = np.stack([~felt, felt]).astype(float) @ flags
    parts = (present, whole - present)
    gain = _entropy(whole) - sum(part.sum(axis=0) * _entropy(part) for part in parts) / size
    coding = 2 * _entropy(whole) - sum((part > 0).sum(axis=0) * _entropy(part) for part in parts)
    passed = np.flatnonzero(gain > (np.log2(size - 1) + np.log2(7) - coding) / size)
    return np.asarray(passed[np.argsort(-gain[passed], kind="stable")])


def _entropy(counts: Array) -> Array:
    shares = counts / counts.sum(axis=0).clip(min=1)
    return np.asarray(-xlogy(shares, shares).sum(axis=0) / np.log(2))


def boost(flags: csr_array, felt: Array, rounds: int = ROUNDS) -> tuple[Array, float]:
    """Discrete AdaBoost, as a weight for each word and a bias: stumps on flags add up to that.

    It gives scikit-learn's predictions, and is fast enough for 2,000 models a study.
    """
    by_word = flags.T.tocsr()
    words, bias = np.zeros(flags.shape[1]), 0.0
    signs = np.where(felt, 1.0, -1.0)
    if not len(words):
        return words, float(signs.mean())
    weights = np.full(len(felt), 1 / len(felt))
    for _ in range(rounds):
        mass, lean = by_word @ weights, by_word @ (weights * signs)
        other_lean = weights @ signs - lean
        # The split with the least Gini impurity.
        word = np.argmax(lean**2 / (mass + _TINY) + other_lean**2 / np.maximum(1 - mass, _TINY))
        if_present, if_absent = (1.0 if side[word] > _TINY else -1.0 for side in (lean, other_lean))
        votes = np.full(len(felt), if_absent)
        votes[by_word.indices[by_word.indptr[word] : by_word.indptr[word + 1]]] = if_present
        wrong = votes != signs
        error = max(weights @ wrong, _TINY)
        say = np.log((1 - error) / error)
        words[word] += say * (if_present - if_absent)
        bias += say * if_absent
        weights[wrong] *= np.exp(say)
        weights /= weights.sum()
    return words, bias


@dataclass(frozen=True)
class MoodFit:
    """One mood, cross-validated."""

    selected: Array
    """The informative columns, chosen on all the songs."""
    tests: list[Array]
    margins: dict[str, Array]
    """Each song's out-of-fold margin, with "all" words and "published" or "nested" selection."""


def cross_validate_mood(flags: csr_array, felt: Array) -> MoodFit:
    selected = informative(flags, felt)
    folds = stratified_folds(felt, FOLDS)
    margins = {name: np.zeros(len(felt)) for name in ("all", "published", "nested")}
    for train, test in folds:
        seen = flags[train]
        offered = (np.arange(flags.shape[1]), selected, informative(seen, felt[train]))
        for margin, columns in zip(margins.values(), offered, strict=True):
            words, bias = boost(seen[:, columns], felt[train])
            margin[test] = flags[test][:, columns] @ words + bias
    return MoodFit(selected, [fold.test for fold in folds], margins)
