"""Russell's plane and the 30 moods, with the everyday words that users see for them."""

from typing import Literal

Quadrant = Literal["Q1", "Q2", "Q3", "Q4"]

QUADRANTS: tuple[Quadrant, ...] = ("Q1", "Q2", "Q3", "Q4")

# Valence and arousal run from -SCALE to SCALE.
SCALE = 4.0

FEELINGS: dict[Quadrant, str] = {
    "Q1": "happy or excited",
    "Q2": "tense or angry",
    "Q3": "sad or low",
    "Q4": "calm or tender",
}

# The signs of valence and arousal in each quadrant.
SIGNS: dict[Quadrant, tuple[int, int]] = {
    "Q1": (1, 1),
    "Q2": (-1, 1),
    "Q3": (-1, -1),
    "Q4": (1, -1),
}

MOODS: tuple[str, ...] = (
    # Ogino and Yamashita's emotions
    "refreshed", "joyful", "exhilarated", "comfortable", "happy", "impressed", "serenity",
    "touched", "enchanted",
    # Their impressions
    "clear", "dynamic", "sensational", "light", "swinging", "sentimental", "calm", "romantic",
    "spectacular",
    # What those miss
    "sad", "lonely", "heartbroken", "longing", "nostalgic", "angry", "defiant", "anxious", "dark",
    "hopeful", "sensual", "playful",
)  # fmt: skip

_EVERYDAY = {
    "refreshed": "refreshing",
    "exhilarated": "exhilarating",
    "comfortable": "cosy",
    "impressed": "awestruck",
    "serenity": "serene",
    "touched": "touching",
    "enchanted": "dreamy",
    "clear": "pure",
    "dynamic": "energetic",
    "sensational": "flashy",
    "light": "light-hearted",
    "swinging": "groovy",
    "spectacular": "epic",
    "longing": "yearning",
}


def everyday(mood: str) -> str:
    """A mood as an adjective that people would use of a song.

    >>> everyday("serenity"), everyday("sad")
    ('serene', 'sad')
    """
    return _EVERYDAY.get(mood, mood)


def quadrant_at(valence: float, arousal: float) -> Quadrant:
    """The quadrant that holds a point.

    >>> quadrant_at(-2.0, 1.5)
    'Q2'
    """
    if arousal > 0:
        return "Q1" if valence > 0 else "Q2"
    return "Q4" if valence > 0 else "Q3"
