"""Fits the linear model of requests, which answers beside the encoder."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge

from lmer_engine.features.lexicon import Lexicon
from lmer_engine.model.encoder import Encoder
from lmer_engine.model.scores import (
    ASKS_FOR_MOOD,
    AVOIDED_MOOD_SCORES,
    MOOD_SCORES,
    POINT,
    QUADRANT_SCORES,
    REQUEST_SCORE_COUNT,
    Floats,
)
from lmer_engine.search.guessing import Clues, RequestModel, RequestWords, clues_of
from lmer_engine.search.phrasing import tokens_of
from lmer_engine.training.corpus import Corpus, Record
from lmer_engine.training.examples import request_scores

ALPHA = 1.0


def held_out_requests(corpus: Corpus, *, tuning: bool) -> list[Record]:
    """Of the requests that no model learns from, the half to tune on or the half to report on."""
    rows = corpus.requests(held_out=True)
    return [row for row in rows if (zlib.adler32(row["query"].encode()) % 2 == 0) == tuning]


def fit_request_model(corpus: Corpus, encoder: Encoder, lexicon: Lexicon) -> RequestModel:
    def measured(rows: Sequence[Record]) -> tuple[list[Clues], Floats]:
        words = ([token.word for token in tokens_of(row["query"])] for row in rows)
        clues = [clues_of(request, encoder, lexicon) for request in words]
        return clues, np.array([request_scores(row) for row in rows])

    linear = _fit_linear(*measured(corpus.requests(held_out=False)))
    shares = _encoder_shares(linear, *measured(held_out_requests(corpus, tuning=True)))
    return replace(linear, encoder_shares=shares)


def _encoder_shares(linear: RequestModel, clues: Sequence[Clues], wanted: Floats) -> Floats:
    """For each kind of score, the blend of the two models that has the least squared error."""
    own = np.array([linear.guess(one) for one in clues])
    towards, missed = np.array([one.guess for one in clues]) - own, wanted - own
    asks = wanted[:, ASKS_FOR_MOOD] == 1
    towards[~asks, :ASKS_FOR_MOOD] = 0
    shares = np.zeros(REQUEST_SCORE_COUNT)
    for kind in (
        POINT,
        QUADRANT_SCORES,
        MOOD_SCORES,
        AVOIDED_MOOD_SCORES,
        slice(ASKS_FOR_MOOD, None),
    ):
        shares[kind] = (towards[:, kind] * missed[:, kind]).sum() / (towards[:, kind] ** 2).sum()
    return shares.clip(0, 1)


def _fit_linear(clues: Sequence[Clues], wanted: Floats) -> RequestModel:
    keys, counts = np.unique(np.concatenate([one.keys for one in clues]), return_counts=True)
    words = RequestWords(keys, np.log(len(clues) / counts).astype(np.float32) + 1)
    columns, values = zip(*map(words.weigh, clues), strict=True)
    starts = np.cumsum([0, *map(len, columns)])
    grams = sparse.csr_array((np.concatenate(values), np.concatenate(columns), starts))
    numbers = np.array([one.numbers for one in clues])
    # A large constant is nearly unpenalised, like an intercept, which this solver cannot fit.
    inputs = sparse.hstack(
        [grams, numbers - numbers.mean(axis=0), np.full((len(clues), 1), 10.0)], format="csr"
    )
    asks = wanted[:, ASKS_FOR_MOOD] == 1
    ridge = Ridge(ALPHA, fit_intercept=False, solver="cholesky")
    # Text that asks for no mood teaches only that.
    weights = ridge.fit(inputs[asks], wanted[asks]).coef_.T
    weights[:, ASKS_FOR_MOOD] = ridge.fit(inputs, wanted[:, ASKS_FOR_MOOD]).coef_
    of_keys, of_numbers, (constant,) = np.split(weights, [len(keys), -1])
    return RequestModel(
        keys,
        words.idf,
        # Rounded, so that they compress well.
        key_weights=(np.round(of_keys * 256) / 256).astype(np.float16),
        number_weights=of_numbers,
        constant=10 * constant - numbers.mean(axis=0) @ of_numbers,
        encoder_shares=np.zeros(REQUEST_SCORE_COUNT),
    )
