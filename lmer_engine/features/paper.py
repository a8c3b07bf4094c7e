"""Every feature of Malheiro et al. for one lyric."""

from pathlib import Path

from lmer_engine.features.content import content_features
from lmer_engine.features.lexicon import Lexicon
from lmer_engine.features.semantic import semantic_features
from lmer_engine.features.structure import structure_features
from lmer_engine.features.style import style_features
from lmer_engine.lyrics import Lyric
from lmer_engine.paths import SHIPPED_MODELS
from lmer_engine.results import Result


class PaperFeatures(Result):
    """The paper's four groups, each from a feature's name to its number."""

    content: dict[str, float]
    style: dict[str, float]
    structure: dict[str, float | None]
    """``title_count`` is None when the title is unknown."""
    semantic: dict[str, float]


def paper_features(lyric: Lyric, models_dir: Path = SHIPPED_MODELS) -> PaperFeatures:
    return PaperFeatures(
        content=content_features(lyric, models_dir),
        style=style_features(lyric, models_dir),
        structure=structure_features(lyric),
        semantic=semantic_features(lyric.words, Lexicon.load(models_dir)),
    )
