"""Bags of words and of tags: the paper's content-based features (CBF)."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from nltk.stem import PorterStemmer
from numpy.typing import NDArray

from lmer_engine.features.tagging import tagged_lines
from lmer_engine.lyrics import Lyric
from lmer_engine.model_files import reading_model
from lmer_engine.paths import SHIPPED_MODELS

FREQUENCIES_FILE = Path("document_frequencies.npz")

# Function words only: scikit-learn's list also drops "alone", "cry", "fire" and "never".
STOP_WORDS = frozenset(
    """a about above after again against ain't all am an and any are aren't as at be because been
    before being below between both but by can can't cannot could couldn't did didn't do does
    doesn't doing don't down during each few for from further had hadn't has hasn't have haven't
    having he he'd he'll he's her here here's hers herself him himself his how how's i i'd i'll i'm
    i've if in into is isn't it it'll it's its itself just let's me more most my myself no nor not
    of off on once only or other our ours ourselves out over own same she she'd she'll she's should
    shouldn't so some such than that that's the their theirs them themselves then there there's
    these they they'd they'll they're they've this those through to too under until up us very was
    wasn't we we'd we'll we're we've were weren't what what's when where where's which while who
    who's whom why will with won't would wouldn't you you'd you'll you're you've your yours
    yourself""".split()  # noqa: SIM905
)

_stem = lru_cache(maxsize=20_000)(PorterStemmer().stem)


def ngram_counts(lyric: Lyric, models_dir: Path = SHIPPED_MODELS) -> dict[str, Counter[str]]:
    """Each bag by name, such as ``stems_nostop_2`` or ``pos_3``. No n-gram crosses a line's end."""
    words = lyric.line_words
    nostop = [[word for word in line if word not in STOP_WORDS] for line in words]
    tags = [[tag for _, tag in line] for line in tagged_lines(lyric, models_dir)]
    forms: dict[str, Sequence[Sequence[str]]] = {
        "words": words,
        "words_nostop": nostop,
        "stems": [list(map(_stem, line)) for line in words],
        "stems_nostop": [list(map(_stem, line)) for line in nostop],
    }
    bags = {f"{form}_{n}": ngrams(lines, n) for form, lines in forms.items() for n in (1, 2, 3)}
    return bags | {f"pos_{n}": ngrams(tags, n) for n in (2, 3, 4, 5)}


def ngrams(lines: Iterable[Sequence[str]], n: int) -> Counter[str]:
    """How often each run of ``n`` tokens occurs.

    >>> ngrams([["row", "row", "row"], ["your", "boat"]], 2)
    Counter({'row row': 2, 'your boat': 1})
    """
    return Counter(
        " ".join(line[start : start + n]) for line in lines for start in range(len(line) - n + 1)
    )


def content_features(lyric: Lyric, models_dir: Path = SHIPPED_MODELS) -> dict[str, float]:
    """The lyric's n-grams, named ``count:BAG:NGRAM`` and ``tfidf:BAG:NGRAM``.

    TF-IDF is scikit-learn's: a smoothed IDF, and each bag scaled to unit length.
    """
    frequencies = DocumentFrequencies.load(models_dir)
    features: dict[str, float] = {}
    for bag, counts in ngram_counts(lyric, models_dir).items():
        weights = np.array(list(counts.values())) * frequencies.idf(ngram_hashes(bag, counts))
        weights /= np.linalg.norm(weights)
        for (ngram, count), weight in zip(counts.items(), weights.tolist(), strict=True):
            features[f"count:{bag}:{ngram}"] = float(count)
            features[f"tfidf:{bag}:{ngram}"] = weight
    return features


def ngram_hashes(bag: str, grams: Iterable[str]) -> NDArray[np.uint32]:
    return np.array([zlib.crc32(f"{bag}:{gram}".encode()) for gram in grams], dtype=np.uint32)


@dataclass(frozen=True)
class DocumentFrequencies:
    """How many training lyrics hold each n-gram, by sorted hash, so that no phrase is stored."""

    hashes: NDArray[np.uint32]
    counts: NDArray[np.uint32]
    documents: int

    @staticmethod
    @cache
    def load(models_dir: Path) -> "DocumentFrequencies":
        with (
            reading_model(models_dir / FREQUENCIES_FILE) as path,
            path.open("rb") as file,
            np.load(file) as arrays,
        ):
            return DocumentFrequencies(arrays["hashes"], arrays["counts"], int(arrays["documents"]))

    def save(self, models_dir: Path) -> None:
        np.savez_compressed(
            models_dir / FREQUENCIES_FILE,
            hashes=self.hashes,
            counts=self.counts,
            documents=self.documents,
        )

    def idf(self, hashes: NDArray[np.uint32]) -> NDArray[np.float64]:
        """An n-gram that was too rare to be stored counts as unseen."""
        places = np.searchsorted(self.hashes, hashes).clip(max=len(self.hashes) - 1)
        seen = np.where(self.hashes[places] == hashes, self.counts[places], 0)
        return np.asarray(np.log((1 + self.documents) / (1 + seen)) + 1)
