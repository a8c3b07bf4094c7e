"""A worker's job, on this machine or another: lyrics to readings. It opens no user's file."""

import hashlib
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

from lmer_engine.errors import LmerError
from lmer_engine.library.entries import make_entry
from lmer_engine.library.own.songs import Reading, Texts, first_sentence
from lmer_engine.lyrics import read_lyric
from lmer_engine.model.manifest import Manifest
from lmer_engine.model.vector import Measurer
from lmer_engine.paths import SHIPPED_MODELS

# The threads of a Dask worker share one model.
_loading = threading.Lock()


def measure(lyrics: Sequence[Texts], vector_version: str, threads: int = 1) -> list[Reading]:
    with _loading:
        own_version, measurer = _model()
    if own_version != vector_version:
        raise LmerError(
            f"A worker has another version of the model ({own_version}, not {vector_version}). "
            "Install this release of lmer on every worker, and restart them."
        )
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(partial(_reading, measurer=measurer), lyrics))


@cache
def _model() -> tuple[str, Measurer]:
    return Manifest.verified(SHIPPED_MODELS).vector_version, Measurer(SHIPPED_MODELS, threads=1)


def _reading(texts: Texts, measurer: Measurer) -> Reading:
    refusals = []
    for text in texts:
        try:
            lyric = read_lyric(text)
        except LmerError as error:
            refusals.append(first_sentence(error))
            continue
        entry = make_entry(measurer.measure(lyric), measurer.lexicon, "", "")
        return Reading(
            fingerprint=hashlib.sha256(" ".join(lyric.words).encode()).hexdigest()[:32],
            vector=entry.vector.astype("<f4").tobytes(),
            words=" ".join(entry.words),
            explicit=entry.explicit,
        )
    return Reading(refusal=refusals[0])
