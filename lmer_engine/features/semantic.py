"""What the words mean: the paper's semantic features (SemBF)."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from lmer_engine.emotions import QUADRANTS
from lmer_engine.features.lexicon import (
    EMOTION_TAGS,
    NEUTRAL,
    NORMS,
    TAGS,
    GazetteerWord,
    Lexicon,
)

PRONOUNS = {
    "first_person": "i me my mine myself i'm i've i'll i'd",
    "second_person": "you your yours yourself you're you've you'll you'd ya y'all",
    "together": "we us our ours ourselves we're we've we'll we'd let's",
}
EXTREMES = ("very_pleasant", "very_unpleasant", "agitated", "calm")
SHARES = tuple(f"{name}_share" for name in (*TAGS, *PRONOUNS, *EXTREMES))
WEIGHTS = tuple(f"{emotion}_weight" for emotion in EMOTION_TAGS)
RATINGS = (
    *(f"mean_{norm}" for norm in NORMS),
    "valence_spread",
    "arousal_spread",
    "emotive_valence",
    "emotive_arousal",
)

# The middle of the gazetteers' scale, which runs from 1 to 3.
GAZETTEER_NEUTRAL = 2.0


def semantic_features(words: Sequence[str], lexicon: Lexicon) -> dict[str, float]:
    """Gazetteer features, mean ratings, emotion weights and the share of each word category.

    The keys and their order never change. A mean over no words is the middle of its scale.

    >>> features = semantic_features(["angry", "little", "zzyzx", "rage"], Lexicon.load())
    >>> features["anger_share"], features["gazetteer_q2_count"]
    (0.5, 2.0)
    """
    rows = lexicon.rows(words)
    shares = share_members(lexicon)[rows].sum(axis=0) / max(len(words), 1)
    values = np.concatenate(
        [_ratings(lexicon.norms[rows]), _emotion_weights(rows, lexicon), shares]
    )
    return gazetteer_features(words, lexicon.gazetteers) | dict(
        zip(RATINGS + WEIGHTS + SHARES, values.tolist(), strict=True)
    )


def gazetteer_features(
    words: Sequence[str], gazetteers: Mapping[str, GazetteerWord]
) -> dict[str, float]:
    """The paper's 14: #GAZQn, VinGAZQn and AinGAZQn, then the two means over all four."""
    found = [entry for entry in map(gazetteers.get, words) if entry]
    features = {}
    for quadrant in QUADRANTS:
        name = f"gazetteer_{quadrant.lower()}"
        entries = [entry for entry in found if entry.quadrant == quadrant]
        features[f"{name}_count"] = float(len(entries))
        features[f"{name}_valence"], features[f"{name}_arousal"] = _mean_place(entries)
    features["gazetteer_valence"], features["gazetteer_arousal"] = _mean_place(found)
    return features


@cache
def share_members(lexicon: Lexicon) -> NDArray[np.bool_]:
    """Which words count towards which share: the lexicon's rows by ``SHARES``."""
    valence, arousal = lexicon.norms[:, 0], lexicon.norms[:, 1]
    pronouns = np.zeros((len(lexicon.words), len(PRONOUNS)), dtype=bool)
    for column, words in enumerate(PRONOUNS.values()):
        pronouns[lexicon.rows(words.split()), column] = True
    # Words such as "the" are rated low in arousal too, and say nothing of calm.
    calm = (arousal <= 2) & (valence != NEUTRAL)
    return np.column_stack([lexicon.tags, pronouns, valence >= 8, valence <= 2, arousal >= 7, calm])


def _mean_place(entries: Sequence[GazetteerWord]) -> tuple[float, float]:
    if not entries:
        return GAZETTEER_NEUTRAL, GAZETTEER_NEUTRAL
    _, valences, arousals = zip(*entries, strict=True)
    return sum(valences) / len(entries), sum(arousals) / len(entries)


def _ratings(norms: NDArray[np.float64]) -> NDArray[np.float64]:
    """Means over every rated word, as with DAL, and over emotive words alone, as with ANEW."""
    neutral = np.full((1, len(NORMS)), NEUTRAL)
    rated = norms if len(norms) else neutral
    emotive = rated[np.abs(rated[:, 0] - NEUTRAL) >= 2]
    emotive = emotive if len(emotive) else neutral
    return np.concatenate([rated.mean(axis=0), rated[:, :2].std(axis=0), emotive.mean(axis=0)[:2]])


def _emotion_weights(rows: NDArray[np.intp], lexicon: Lexicon) -> NDArray[np.float64]:
    """Each emotion's part of all the emotion expressed, where stronger words weigh more."""
    strength = 1 + np.abs(lexicon.norms[rows, 0] - NEUTRAL)
    totals: NDArray[np.float64] = strength @ lexicon.tags[rows, : len(EMOTION_TAGS)]
    return totals / max(float(totals.sum()), 1.0)
