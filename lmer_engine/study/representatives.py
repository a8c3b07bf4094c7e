"""Ogino and Yamashita's view of a lyric: its adjectives and intransitive verbs, synonyms merged."""

from functools import cache

from lmer_engine.features.lexicon import tsv_rows, with_dropped_g
from lmer_engine.features.tagging import tagged_lines
from lmer_engine.lyrics import Lyric
from lmer_engine.model_files import reading_model
from lmer_engine.paths import SHIPPED_MODELS
from lmer_engine.training.representatives import REPRESENTATIVES_FILE

_PARTS = {"JJ": "adj", "VB": "verb"}


def representative_words(lyric: Lyric) -> set[str]:
    """The words that stand for this lyric's adjectives and intransitive verbs."""
    return {
        representative
        for line in tagged_lines(lyric)
        for word, tag in line
        if tag[:2] in _PARTS and (representative := _representatives(_PARTS[tag[:2]]).get(word))
    }


@cache
def _representatives(part: str) -> dict[str, str]:
    with reading_model(SHIPPED_MODELS / REPRESENTATIVES_FILE) as path:
        return with_dropped_g({word: merged for word, of, merged in tsv_rows(path) if of == part})
