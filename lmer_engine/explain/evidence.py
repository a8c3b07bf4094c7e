"""The lines and words that made the answer, from the very scores that the heads read."""

from collections import defaultdict

import numpy as np

from lmer_engine.features.lexicon import NEUTRAL, Lexicon
from lmer_engine.model.scores import SONG_HEAD, Floats
from lmer_engine.model.vector import ENCODER, NGRAMS, Measured
from lmer_engine.results import Line

MOST_LINES = 3
MOST_WORDS = 6


def strongest_lines(measured: Measured, towards_answer: Floats) -> list[Line]:
    """The lines that add most to the answer's log-odds, through the encoder and the word model."""
    lyric, lines = measured.lyric, measured.lines
    encoder = lines.sums[:, SONG_HEAD] @ towards_answer[ENCODER]
    # Each token's part is counted from the song's mean, as that is what would take its place.
    others = np.maximum(lines.tokens.sum() - lines.tokens, 1)
    encoder = (encoder - lines.tokens * encoder.sum() / lines.tokens.sum()) / others
    weights = dict(zip(lyric.distinct_lines, encoder.tolist(), strict=True))

    starts = np.cumsum([0, *map(len, lyric.line_words[:-1])])
    words = np.add.reduceat(measured.words @ towards_answer[NGRAMS], starts)
    texts: dict[tuple[str, ...], str] = {}
    for line, text, weight in zip(lyric.line_words, lyric.lines, words.tolist(), strict=True):
        weights[line] += weight
        texts.setdefault(line, text)

    strongest = sorted(weights, key=weights.__getitem__, reverse=True)[:MOST_LINES]
    cited = strongest[:1] + [line for line in strongest[1:] if weights[line] > 0]
    return [Line(text=texts[line], weight=round(weights[line], 3)) for line in cited]


def strongest_words(measured: Measured, towards_answer: Floats, lexicon: Lexicon) -> list[str]:
    """The words that add most to the answer, leaving out those, like "the", that say nothing."""
    weights: dict[str, float] = defaultdict(float)
    parts = measured.words @ towards_answer[NGRAMS]
    for word, part in zip(measured.lyric.words, parts.tolist(), strict=True):
        weights[word] += part
    ranked = sorted(weights, key=weights.__getitem__, reverse=True)
    telling = (word for word in ranked if weights[word] > 0 and says_something(word, lexicon))
    return [word for word, _ in zip(telling, range(MOST_WORDS), strict=False)]


def says_something(word: str, lexicon: Lexicon) -> bool:
    if word not in lexicon.index:
        return False
    valence, arousal, _, imagery = lexicon.norms[lexicon.index[word]].tolist()
    return bool(abs(valence - NEUTRAL) >= 2 or arousal >= 6 or imagery >= 5)
