"""Part-of-speech tags, from NLTK's perceptron with weights that were trained on lyrics."""

import gzip
import json
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from nltk.tag.perceptron import PerceptronTagger

from lmer_engine.lyrics import Lyric
from lmer_engine.model_files import reading_model
from lmer_engine.paths import SHIPPED_MODELS

TAGGER_FILE = Path("tagger.json.gz")

PENN_TAGS = (
    "CC", "CD", "DT", "EX", "FW", "IN", "JJ", "JJR", "JJS", "LS", "MD", "NN", "NNS", "NNP", "NNPS",
    "PDT", "POS", "PRP", "PRP$", "RB", "RBR", "RBS", "RP", "SYM", "TO", "UH", "VB", "VBD", "VBG",
    "VBN", "VBP", "VBZ", "WDT", "WP", "WP$", "WRB",
)  # fmt: skip

_TWO_IN_ONE = re.compile(
    r"(.+)(n't|'(?:s|m|d|re|ve|ll))|(gon|wan)(na)|(got)(ta)|(gim|lem)(me)|(can)(not)"
)

TaggedLine = tuple[tuple[str, str], ...]


def treebank_tokens(words: Sequence[str]) -> list[str]:
    """Split contractions as the Penn Treebank does, since each half has its own tag.

    >>> treebank_tokens(["i'm", "gonna", "say", "don't"])
    ['i', "'m", 'gon', 'na', 'say', 'do', "n't"]
    """
    tokens: list[str] = []
    for word in words:
        halves = _TWO_IN_ONE.fullmatch(word)
        tokens += filter(None, halves.groups()) if halves else [word]
    return tokens


# Content and style both ask for the same lyric's tags, one after the other.
@lru_cache(maxsize=1)
def tagged_lines(lyric: Lyric, models_dir: Path = SHIPPED_MODELS) -> tuple[TaggedLine, ...]:
    """Each line's lower-case tokens with their tags."""
    tagger = load_tagger(models_dir)
    tagged = {words: tuple(tagger.tag(treebank_tokens(words))) for words in lyric.distinct_lines}
    return tuple(tagged[words] for words in lyric.line_words)


@cache
def load_tagger(models_dir: Path) -> PerceptronTagger:
    with reading_model(models_dir / TAGGER_FILE) as path:
        return PerceptronTagger.decode_json_obj(json.loads(gzip.decompress(path.read_bytes())))
