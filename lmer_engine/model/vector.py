"""The feature vector: everything that the heads read of a lyric."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lmer_engine.features.form import form_features
from lmer_engine.features.lexicon import Lexicon
from lmer_engine.features.semantic import semantic_features
from lmer_engine.lyrics import Lyric
from lmer_engine.model.encoder import Encoder, LineScores
from lmer_engine.model.ngrams import NgramModel
from lmer_engine.model.scores import SONG_HEAD, Floats
from lmer_engine.model_files import NGRAMS_FILE

# Where each part lies in the vector.
ENCODER = slice(0, 36)
NGRAMS = slice(36, 72)
FORM = slice(72, 77)
SEMANTIC = slice(77, None)
LOG_WORDS = FORM.start


@dataclass(frozen=True)
class Measured:
    """A lyric's vector, and the pieces it was summed from, which the reasons need."""

    lyric: Lyric
    vector: Floats
    lines: LineScores
    """The encoder's scores for each distinct line."""
    words: Floats
    """The word model's scores for each word."""
    semantic: dict[str, float]


class Measurer:
    """The frozen models. Refitting the heads changes nothing here."""

    def __init__(self, models_dir: Path, threads: int) -> None:
        self.lexicon = Lexicon.load(models_dir)
        self.ngrams = NgramModel.load(models_dir / NGRAMS_FILE)
        self.encoder = Encoder(models_dir, threads)

    def measure(self, lyric: Lyric) -> Measured:
        lines = self.encoder.score(lyric.distinct_lines)
        words = self.ngrams.word_scores(lyric)
        semantic = semantic_features(lyric.words, self.lexicon)
        others = [*form_features(lyric).values(), *semantic.values()]
        vector = np.concatenate([lines.mean()[SONG_HEAD], words.sum(axis=0), others])
        return Measured(lyric, vector.astype(np.float32), lines, words, semantic)
