"""How a lyric is written: the paper's stylistic features (StyBF)."""

from collections import Counter
from collections.abc import Set
from functools import cache
from pathlib import Path

from lmer_engine.features.lexicon import Lexicon
from lmer_engine.features.tagging import PENN_TAGS, tagged_lines
from lmer_engine.lyrics import Lyric
from lmer_engine.lyrics.words import WORD
from lmer_engine.paths import SHIPPED_MODELS


def style_features(lyric: Lyric, models_dir: Path = SHIPPED_MODELS) -> dict[str, float]:
    """A count for each of the 36 Penn Treebank tags, then the paper's ACL, FCL and #Slang."""
    tags = Counter(tag for line in tagged_lines(lyric, models_dir) for _, tag in line)
    lines = [WORD.findall(line) for line in lyric.lines]
    return {f"pos_{tag}": float(tags[tag]) for tag in PENN_TAGS} | {
        "all_capitals_count": float(sum(_is_shouted(word) for line in lines for word in line)),
        "capitalised_count": float(sum(_has_capital(word) for line in lines for word in line[1:])),
        "slang_count": float(sum(word in _slang(models_dir) for word in lyric.words)),
    }


def _is_shouted(word: str) -> bool:
    # "I" and a line's opening "A" are in capitals however they are meant.
    return word.isupper() and len(word) > 1


def _has_capital(word: str) -> bool:
    return word[0].isupper() and word.partition("'")[0] != "I"


@cache
def _slang(models_dir: Path) -> Set[str]:
    return Lexicon.load(models_dir).words_tagged("slang")
