"""Which of the 30 moods are worth naming."""

import numpy as np

from lmer_engine.emotions import MOODS, SIGNS, Quadrant, everyday
from lmer_engine.model.scores import Floats

_PAINFUL = {"sad", "lonely", "heartbroken", "angry", "anxious", "dark"}
_BITTERSWEET = {"longing", "nostalgic", "sentimental", "defiant", "dynamic", "spectacular"}
_AGITATED = {"exhilarated", "dynamic", "sensational", "angry"}
_STILL = {"calm", "serenity"}

THIRD_MOOD_FROM = 0.3


def _fits(mood: str, quadrant: Quadrant) -> bool:
    pleasant, agitated = (sign > 0 for sign in SIGNS[quadrant])
    fits_valence = mood in _BITTERSWEET or (mood in _PAINFUL) != pleasant
    return fits_valence and mood not in (_STILL if agitated else _AGITATED)


FITTING = {quadrant: np.array([_fits(mood, quadrant) for mood in MOODS]) for quadrant in SIGNS}


def named_moods(chances: Floats, quadrant: Quadrant) -> list[str]:
    """The two or three likeliest moods that do not contradict the quadrant, in everyday words."""
    best = np.argsort(-chances * FITTING[quadrant])[:3].tolist()
    return [
        everyday(MOODS[mood]) for mood in best[: 3 if chances[best[2]] >= THIRD_MOOD_FROM else 2]
    ]
