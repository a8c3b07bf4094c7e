"""Fits the word model: a ridge regression from TF-IDF and word ratings to the model labels."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge

from lmer_engine.features.lexicon import Lexicon
from lmer_engine.lyrics import Lyric
from lmer_engine.model.ngrams import NgramModel, Vocabulary, ngram_keys, word_keys
from lmer_engine.training.corpus import Labelled, label_scores

FEWEST_SONGS = 4
ALPHA = 1.5
RATING_GAIN = 0.15
TAG_GAIN = 0.3


def tfidf_matrix(vocabulary: Vocabulary, lyrics: Sequence[Lyric]) -> sparse.csr_array:
    columns, values = zip(*map(vocabulary.weigh, lyrics), strict=True)
    rows = np.repeat(np.arange(len(lyrics)), [len(found) for found in columns])
    return sparse.csr_array(
        (np.concatenate(values), (rows, np.concatenate(columns))),
        shape=(len(lyrics), len(vocabulary.keys)),
    )


def _vocabulary(lyrics: Sequence[Lyric], rated_words: tuple[str, ...]) -> Vocabulary:
    seen = [np.unique(ngram_keys(lyric)) for lyric in lyrics]
    # A rated word is kept however rare it is, since its ratings speak for it.
    rated = np.unique(word_keys(rated_words))
    keys, songs = np.unique(np.concatenate([*seen, rated]), return_counts=True)
    kept = (songs >= FEWEST_SONGS) | np.isin(keys, rated)
    idf = np.log((1 + len(lyrics)) / (1 + songs[kept])) + 1
    return Vocabulary(keys[kept], idf.astype(np.float32))


def fit_ngrams(songs: Sequence[Labelled], lexicon: Lexicon) -> NgramModel:
    lyrics, words = [song.lyric for song in songs], tuple(lexicon.index)
    vocabulary = _vocabulary(lyrics, words)
    described = np.hstack(
        [RATING_GAIN * (lexicon.norms - lexicon.norms.mean(axis=0)), TAG_GAIN * lexicon.tags]
    )
    ratings = np.zeros((len(vocabulary.keys), described.shape[1]))
    ratings[np.searchsorted(vocabulary.keys, word_keys(words))] = described[lexicon.rows(words)]

    tfidf = tfidf_matrix(vocabulary, lyrics)
    ridge = Ridge(ALPHA, solver="sparse_cg", tol=1e-3).fit(
        sparse.hstack([tfidf, tfidf @ ratings], format="csr"), label_scores(songs)
    )
    # The ratings are linear in the words, so their weights fold into each word's own.
    own, shared = np.split(ridge.coef_.T, [len(vocabulary.keys)])
    weights = own + ratings @ shared
    steps = np.abs(weights).max(axis=0, initial=1e-9) / 127
    return NgramModel(
        vocabulary.keys,
        vocabulary.idf,
        np.round(weights / steps).astype(np.int8),
        steps.astype(np.float32),
    )
