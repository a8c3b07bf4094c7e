"""The models' guess at what a request wants: the encoder's, and a linear model's of its words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lmer_engine.emotions import MOODS, QUADRANTS
from lmer_engine.features.lexicon import NEUTRAL, Lexicon
from lmer_engine.model.arrays import Arrays
from lmer_engine.model.encoder import Encoder
from lmer_engine.model.ngrams import word_keys
from lmer_engine.model.scores import (
    POINT,
    QUADRANT_SCORES,
    Floats,
    Ints,
    sigmoid,
    softmax,
)
from lmer_engine.search.terms import STANCES, is_negated, is_plain, mentions_in
from lmer_engine.search.wish import quadrant_shares

REQUEST_MODEL_FILE = Path("catalogue_requests.npz")

# How freely the linear model may lean on each kind of clue.
TERM_GAIN, RATING_GAIN, TAG_GAIN = 0.55, 0.1, 0.3
ENDING_GAIN = 0.7
PREFIX = 4


class Clues(NamedTuple):
    """What is measured of a request."""

    keys: Ints
    """A hash for each word, each word's start and each pair of words."""
    numbers: Floats
    """Its mood words and its words' ratings, then those of its last clause."""
    guess: Floats
    """The encoder's own answer."""


def clues_of(words: Sequence[str], encoder: Encoder, lexicon: Lexicon) -> Clues:
    marked = _marked(words)
    grams = [*marked, *map(" ".join, pairwise(marked))]
    grams += [f"{word[:PREFIX]}-" for word in marked if len(word) >= PREFIX]
    scores = encoder.score_request(" ".join(words))
    guess = sigmoid(scores)
    guess[POINT], guess[QUADRANT_SCORES] = scores[POINT], softmax(scores[QUADRANT_SCORES])
    numbers = np.concatenate(
        [_measure(words, lexicon), ENDING_GAIN * _measure(_last_clause(words), lexicon)]
    )
    return Clues(np.unique(word_keys(tuple(grams))), numbers, guess)


def _marked(words: Sequence[str]) -> list[str]:
    return [f"~{word}" if is_negated(words[:at]) else word for at, word in enumerate(words)]


def _last_clause(words: Sequence[str]) -> list[str]:
    """People tell what happened first, and what they want last. A "no" is not what they want."""
    clauses = (clause.split() for clause in re.split(" (?:,|but|so|now|yet) ", " ".join(words)))
    wanting = [
        clause
        for clause in clauses
        if not all(map(is_plain, clause)) and _marked(clause[:4]) == clause[:4]
    ]
    return wanting[-1] if wanting else list(words)


def _measure(words: Sequence[str], lexicon: Lexicon) -> Floats:
    terms = np.zeros((len(STANCES), len(MOODS) + len(QUADRANTS)))
    for mention in mentions_in(words):
        row = terms[STANCES.index(mention.stance)]
        np.maximum(row, [*mention.meaning.moods, *quadrant_shares(mention.meaning.point)], out=row)
    rows = lexicon.rows([word for word in _marked(words) if not is_plain(word)])
    rated = np.hstack(
        [RATING_GAIN * (lexicon.norms[rows] - NEUTRAL), TAG_GAIN * lexicon.tags[rows]]
    )
    return np.concatenate([TERM_GAIN * terms.ravel(), rated.sum(axis=0) / np.sqrt(len(rows) or 1)])


@dataclass(frozen=True)
class RequestWords(Arrays):
    keys: Ints
    idf: Floats

    def weigh(self, clues: Clues) -> tuple[Ints, Floats]:
        """The row and the weight of each key that is known."""
        _, rows, _ = np.intersect1d(self.keys, clues.keys, assume_unique=True, return_indices=True)
        return rows, self.idf[rows] / (np.linalg.norm(self.idf[rows]) or 1)


@dataclass(frozen=True)
class RequestModel(RequestWords):
    key_weights: Floats
    number_weights: Floats
    constant: Floats
    encoder_shares: Floats
    """How far the encoder is followed, on each score."""

    def guess(self, clues: Clues) -> Floats:
        """A point and then chances, laid out as ``model.scores`` says."""
        rows, weights = self.weigh(clues)
        linear = (
            weights @ self.key_weights[rows] + clues.numbers @ self.number_weights + self.constant
        )
        linear[POINT.stop :] = linear[POINT.stop :].clip(0, 1)
        blended: Floats = linear + self.encoder_shares * (clues.guess - linear)
        return blended
