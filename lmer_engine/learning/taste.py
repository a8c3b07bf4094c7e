"""One listener's taste: how far across the plane they feel lyrics from the shared model."""

from collections.abc import Sequence

import numpy as np

from lmer_engine.emotions import QUADRANTS, SCALE, SIGNS
from lmer_engine.explain.moods import FITTING
from lmer_engine.learning.weighing import SEEN_AGREEMENT
from lmer_engine.library.songs import SongTable
from lmer_engine.model.heads import Readings, inside_quadrant
from lmer_engine.model.scores import Floats, sigmoid, softmax
from lmer_engine.results import Opinion, Taste

# Before any vote, a listener is expected about this far from the shared model on each axis.
USUAL_SHIFT = 1.5
# How far a rating strays from the model's point for reasons other than taste.
RATING_SPREAD = 1.6
# The share of votes that say nothing of taste: slips, and songs that the model misreads.
SLIPS = 0.15
# The scale of the logistic spread of a lyric's true place around its point.
BLUR = 0.5
# How likely a mood is in a quadrant that it does not fit, beside one that it does.
STRAY_MOOD = 0.15

_SIGNS = np.array(list(SIGNS.values()))
# Each quadrant's neighbour when valence changes sign, and when arousal does.
_MIRRORS = ([1, 0, 3, 2], [3, 2, 1, 0])
_FITTING = np.array(list(FITTING.values()))
_SHIFTS = np.mgrid[-3:3:41j, -3:3:41j].reshape(2, -1).T
_DEGREES = ((1.5, "much "), (0.8, ""), (0.35, "a little "))


def fit_taste(opinions: Sequence[Opinion], points: Floats, probabilities: Floats) -> Taste:
    """The expected shift, given votes and the shared readings of the lyrics voted on."""
    belief = -0.5 * (_SHIFTS**2).sum(axis=1) / USUAL_SHIFT**2
    for opinion, point, chances in zip(opinions, points, probabilities, strict=True):
        voted = QUADRANTS.index(opinion.quadrant)
        likelihood = _carried(chances[None], point[None], _SHIFTS)[:, voted]
        for axis, rating in enumerate((opinion.valence, opinion.arousal)):
            if rating is not None:
                miss = rating - np.clip(point[axis] + _SHIFTS[:, axis], -SCALE, SCALE)
                likelihood *= np.exp(-0.5 * (miss / RATING_SPREAD) ** 2)
        weight = SEEN_AGREEMENT if opinion.shown == opinion.quadrant else 1
        belief += weight * np.log(SLIPS / 4 + (1 - SLIPS) * likelihood)
    valence, arousal = (softmax(belief) @ _SHIFTS).round(2).tolist()
    return Taste(
        valence=valence + 0,
        arousal=arousal + 0,
        votes=len(opinions),
        summary=_in_words(valence, arousal),
    )


def as_felt(taste: Taste, shared: Readings | SongTable) -> dict[str, Floats]:
    """The columns that this listener feels otherwise. A mood fades with the quadrants it fits."""
    probabilities, moods = shared.probabilities, shared.moods
    shift = np.array([taste.valence, taste.arousal])
    felt = _carried(probabilities, shared.points, shift[None])
    odds = (felt @ _FITTING + STRAY_MOOD) / (probabilities @ _FITTING + STRAY_MOOD)
    return {
        "points": inside_quadrant(shared.points + shift, felt),
        "probabilities": felt,
        "moods": moods * odds / (1 + moods * (odds - 1)),
    }


def _carried(probabilities: Floats, points: Floats, shifts: Floats) -> Floats:
    """Each quadrant's chance, once the shift has carried part of it across each axis."""
    for axis, mirrored in enumerate(_MIRRORS):
        depth, push = (np.outer(at[:, axis], _SIGNS[:, axis] / BLUR) for at in (points, shifts))
        leaves = probabilities * (1 - sigmoid(depth + push) / sigmoid(depth)).clip(min=0)
        probabilities = probabilities - leaves + leaves[:, mirrored]
    return probabilities


def _in_words(valence: float, arousal: float) -> str:
    """A shift as a sentence.

    >>> _in_words(-0.5, -1.7)
    'You feel lyrics as a little darker and much calmer than I do.'
    """
    ways = [
        degree + words[shift > 0]
        for shift, words in ((valence, ("darker", "brighter")), (arousal, ("calmer", "livelier")))
        for degree in [name for least, name in _DEGREES if abs(shift) >= least][:1]
    ]
    if not ways:
        return "So far, you feel lyrics about as I do."
    return f"You feel lyrics as {' and '.join(ways)} than I do."
