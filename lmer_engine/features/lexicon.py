"""The word tables behind the semantic features: rated words and the four gazetteers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from lmer_engine.model_files import GAZETTEERS_FILE, WORDS_FILE, reading_model
from lmer_engine.paths import SHIPPED_MODELS

NORMS = ("valence", "arousal", "dominance", "imagery")
# The middle of the norms' scale, which runs from 1 to 9.
NEUTRAL = 5.0

EMOTION_TAGS = ("joy", "sadness", "anger", "fear", "disgust", "surprise", "love", "peace")
REGISTER_TAGS = ("slang", "swear", "slur", "interjection")
TOPIC_TAGS = (
    "achieve", "body", "death", "drug", "family", "hear", "home", "money", "motion", "nature",
    "negation", "number", "party", "religion", "see", "sexual", "social", "speak", "think", "time",
    "touch", "want", "work",
)  # fmt: skip
STANCE_TAGS = (
    "active", "passive", "strong", "weak", "virtue", "vice", "hostile", "violence", "pain", "human",
)  # fmt: skip
TAGS = EMOTION_TAGS + REGISTER_TAGS + TOPIC_TAGS + STANCE_TAGS

Entry = TypeVar("Entry")


class GazetteerWord(NamedTuple):
    """A word's quadrant, and its ratings on the paper's scale of 1 to 3."""

    quadrant: str
    valence: float
    arousal: float


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Rated and tagged words. Row ``i`` of each array describes ``words[i]``."""

    words: tuple[str, ...]
    index: dict[str, int]
    """Each spelling's row: "cryin" shares the row of "crying"."""
    norms: NDArray[np.float64]
    """Valence, arousal, dominance and imagery."""
    tags: NDArray[np.bool_]
    gazetteers: Mapping[str, GazetteerWord]
    tag_names: tuple[str, ...] = TAGS

    @staticmethod
    @cache
    def load(models_dir: Path = SHIPPED_MODELS) -> "Lexicon":
        with reading_model(models_dir / GAZETTEERS_FILE) as path:
            gazetteers = {
                word: GazetteerWord(quadrant, float(valence), float(arousal))
                for word, quadrant, valence, arousal in tsv_rows(path)
            }
        return Lexicon.from_table(models_dir / WORDS_FILE, gazetteers)

    @staticmethod
    def from_table(path: Path, gazetteers: Mapping[str, GazetteerWord]) -> "Lexicon":
        """Read a file in the form of ``words.tsv``."""
        with reading_model(path):
            words, *norms, tag_lists = zip(*tsv_rows(path), strict=True)
            column = {tag: place for place, tag in enumerate(TAGS)}
            tags = np.zeros((len(words), len(TAGS)), dtype=bool)
            for row, names in enumerate(tag_lists):
                for name in names.split():
                    tags[row, column[name]] = True
            return Lexicon(
                words=words,
                index=with_dropped_g({word: row for row, word in enumerate(words)}),
                norms=np.array(norms, dtype=float).reshape(len(NORMS), len(words)).T.copy(),
                tags=tags,
                gazetteers=with_dropped_g(gazetteers, taken=words),
            )

    def rows(self, words: Sequence[str]) -> NDArray[np.intp]:
        """The row of each word that is known, in order."""
        return np.array([row for row in map(self.index.get, words) if row is not None], np.intp)

    def words_tagged(self, tag: str) -> frozenset[str]:
        """Every spelling that carries a tag.

        >>> {"crying", "cryin"} <= Lexicon.load().words_tagged("sadness")
        True
        """
        tagged = self.tags[:, self.tag_names.index(tag)].tolist()
        return frozenset(word for word, row in self.index.items() if tagged[row])


def with_dropped_g(entries: Mapping[str, Entry], taken: Iterable[str] = ()) -> dict[str, Entry]:
    """Add the sung spelling of each "-ing" word, unless that is a word in its own right.

    >>> with_dropped_g({"lying": 1, "sting": 2, "raising": 3, "raisin": 4})
    {'lyin': 1, 'lying': 1, 'sting': 2, 'raising': 3, 'raisin': 4}
    """
    sung = {
        word[:-1]: entry
        for word, entry in entries.items()
        if word.endswith("ing") and set(word[:-3]) & set("aeiouy") and word[:-1] not in entries
    }
    for word in sung.keys() & taken:
        del sung[word]
    return sung | dict(entries)


def tsv_rows(path: Path) -> list[list[str]]:
    """The rows of a shipped table, without its header."""
    _header, *lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines]
