"""A linear model of words and word pairs, whose scores split exactly among the words."""

import zlib
from dataclasses import dataclass

import numpy as np

from lmer_engine.lyrics import Lyric
from lmer_engine.model.arrays import Arrays
from lmer_engine.model.scores import Floats, Ints

_PAIR_MIX = np.uint64(0x9E3779B97F4A7C15)


def word_keys(words: tuple[str, ...]) -> Ints:
    return np.array([zlib.crc32(word.encode()) for word in words], dtype=np.uint64)


def ngram_keys(lyric: Lyric) -> Ints:
    """A hash for each word, then for each pair of neighbours, so that no phrase is shipped."""
    words = word_keys(lyric.words)
    return np.concatenate([words, words[:-1] * _PAIR_MIX + words[1:]])


@dataclass(frozen=True)
class Vocabulary(Arrays):
    keys: Ints
    idf: Floats

    def weigh(self, lyric: Lyric) -> tuple[Ints, Floats]:
        """For each of ``ngram_keys``: its row, and its share of that n-gram's TF-IDF."""
        keys, occurrence, counts = np.unique(
            ngram_keys(lyric), return_inverse=True, return_counts=True
        )
        rows = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        tfidf = (1 + np.log(counts)) * self.idf[rows] * (self.keys[rows] == keys)
        tfidf /= np.linalg.norm(tfidf) or 1
        return rows[occurrence], (tfidf / counts)[occurrence]


@dataclass(frozen=True)
class NgramModel(Vocabulary):
    weights: Ints
    """One row an n-gram, in units of ``steps``."""
    steps: Floats

    def word_scores(self, lyric: Lyric) -> Floats:
        """What each word adds to the lyric's scores. A pair's part is halved between its words."""
        rows, tfidf = self.weigh(lyric)
        parts = self.weights[rows].astype(np.float32) * tfidf[:, None].astype(np.float32)
        scores, pairs = parts[: len(lyric.words)], parts[len(lyric.words) :] / 2
        scores[:-1] += pairs
        scores[1:] += pairs
        return scores * self.steps
