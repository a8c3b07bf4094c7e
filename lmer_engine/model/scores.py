"""The scores that the frozen models give a lyric, a line or a request, and their order."""

import numpy as np
from numpy.typing import NDArray

from lmer_engine.emotions import MOODS, QUADRANTS

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]

SCORE_NAMES = ("valence", "arousal", *QUADRANTS, *MOODS)
POINT = slice(0, 2)
QUADRANT_SCORES = slice(2, 6)
MOOD_SCORES = slice(6, 36)

# A request for music is scored like the songs that it wants, and then these follow.
AVOIDED_MOOD_SCORES = slice(36, 66)
ASKS_FOR_MOOD = 66
REQUEST_SCORE_COUNT = 67

# The encoder's outputs for a token: what it adds to the song, how its passage feels, and what it
# asks for if the text is a request.
SONG_HEAD = slice(0, 36)
PASSAGE_HEAD = slice(36, 72)
REQUEST_HEAD = slice(72, 72 + REQUEST_SCORE_COUNT)


def sigmoid(log_odds: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(log_odds / 2)
    return chances


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return chances
