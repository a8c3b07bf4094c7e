"""Fits the linear model of requests, which answers beside the encoder."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge

from lmer_engine.features.lexicon import Lexicon, tsv_rows
from lmer_engine.model.encoder import Encoder
from lmer_engine.model.scores import ASKS_FOR_MOOD
from lmer_engine.search.guessing import RequestModel, RequestWords, clues_of
from lmer_engine.search.phrasing import tokens_of
from lmer_engine.training.corpus import WRITTEN, Record
from lmer_engine.training.examples import request_scores

ALPHA = 1.0


def written_scenes() -> list[Record]:
    """Model-written activities and situations, each with the moods of its row."""
    return [
        {
            "query": query,
            "valence": float(valence),
            "arousal": float(arousal),
            "moods": moods.split(),
            "avoid": [],
        }
        for moods, valence, arousal, queries in tsv_rows(WRITTEN / "scenes.tsv")
        for query in queries.split(", ")
    ]


def fit_request_model(
    requests: Sequence[Record], encoder: Encoder, lexicon: Lexicon
) -> RequestModel:
    clues = [
        clues_of([token.word for token in tokens_of(row["query"])], encoder, lexicon)
        for row in requests
    ]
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
    wanted = np.array([request_scores(row) for row in requests])
    asks = wanted[:, ASKS_FOR_MOOD] == 1
    ridge = Ridge(ALPHA, fit_intercept=False, solver="cholesky")
    # Text that asks for no mood teaches only that.
    weights = ridge.fit(inputs[asks], wanted[asks]).coef_.T
    weights[:, ASKS_FOR_MOOD] = ridge.fit(inputs, wanted[:, ASKS_FOR_MOOD]).coef_
    of_keys, of_numbers, (constant,) = np.split(weights, [len(keys), -1])
    return RequestModel(
        keys,
        words.idf,
        key_weights=(np.round(of_keys * 256) / 256).astype(
            np.float16
        ),  # Rounded, to compress well.
        number_weights=of_numbers,
        constant=10 * constant - numbers.mean(axis=0) @ of_numbers,
    )
