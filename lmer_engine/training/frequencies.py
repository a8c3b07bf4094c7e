"""The document frequencies that give one lyric its TF-IDF weights."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lmer_engine.features.content import DocumentFrequencies, ngram_counts, ngram_hashes
from lmer_engine.lyrics import Lyric

# The commonest n-grams are kept: this many make a file of under 2 MB.
KEPT_NGRAMS = 350_000


def build_document_frequencies(lyrics: Sequence[Lyric], out: Path) -> None:
    """Write the table into the models folder ``out``, which must already hold the tagger."""
    seen = [
        ngram_hashes(bag, counts)
        for lyric in lyrics
        for bag, counts in ngram_counts(lyric, out).items()
    ]
    hashes, counts = np.unique(np.concatenate(seen), return_counts=True)
    kept = counts > (np.sort(counts)[-KEPT_NGRAMS] if len(counts) > KEPT_NGRAMS else 0)
    DocumentFrequencies(hashes[kept], counts[kept].astype(np.uint32), len(lyrics)).save(out)
