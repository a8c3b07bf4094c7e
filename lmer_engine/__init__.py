"""How a song's words feel.

>>> from lmer_engine import Engine
>>> Engine.load().analyze("I cry alone in an empty room\\nand you are never coming home").feeling
'sad or low'
"""

from importlib import import_module
from typing import TYPE_CHECKING

from lmer_engine.errors import LmerError

if TYPE_CHECKING:
    from lmer_engine.engine import Engine
    from lmer_engine.results import (
        Analysis,
        Artist,
        CommunityReading,
        Examination,
        Explanation,
        FeatureVector,
        Journey,
        Line,
        Lookup,
        ModelVersion,
        Opinion,
        Page,
        Rule,
        SectionReading,
        Song,
        SongName,
        Taste,
        VoteSummary,
    )

__all__ = [
    "Analysis",
    "Artist",
    "CommunityReading",
    "Engine",
    "Examination",
    "Explanation",
    "FeatureVector",
    "Journey",
    "Line",
    "LmerError",
    "Lookup",
    "ModelVersion",
    "Opinion",
    "Page",
    "Rule",
    "SectionReading",
    "Song",
    "SongName",
    "Taste",
    "VoteSummary",
]


def __getattr__(name: str) -> object:
    # Imported on first use, so that `lmer --help` does not wait for NumPy and pydantic.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(".engine" if name == "Engine" else ".results", __name__), name)
