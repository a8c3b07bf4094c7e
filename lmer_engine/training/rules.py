"""Mines the rules on half of the training songs, and measures them on other songs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from lmer_engine.emotions import QUADRANTS
from lmer_engine.explain.levels import LEVELS, level_edges, levels_of
from lmer_engine.explain.phrases import FEATURES, is_absence, phrase
from lmer_engine.explain.rules import RuleBook, rule_values
from lmer_engine.features.lexicon import Lexicon
from lmer_engine.features.semantic import semantic_features
from lmer_engine.model.heads import Readings
from lmer_engine.model.scores import Floats
from lmer_engine.training.apriori import mine_rules
from lmer_engine.training.corpus import Labelled, quadrant_numbers

MIN_SUPPORT = 0.01
MIN_CONFIDENCE = 0.4
# A second condition must add this much confidence to be worth reading.
MIN_GAIN = 0.04


def _values(songs: Sequence[Labelled], lexicon: Lexicon) -> Floats:
    return np.array([rule_values(semantic_features(song.lyric.words, lexicon)) for song in songs])


def mine_rule_book(songs: Sequence[Labelled], lexicon: Lexicon) -> RuleBook:
    """Rules from every other song, with their confidence on the songs in between."""
    values, labels = _values(songs, lexicon), quadrant_numbers(songs)
    edges = level_edges(values[::2])
    conditions = np.array(
        [
            (place, level)
            for level in reversed(range(len(LEVELS)))
            for place, feature in enumerate(FEATURES)
            if phrase(feature, level)
        ]
    )
    has_item = levels_of(values, edges)[:, conditions[:, 0]] == conditions[:, 1]
    rules = []
    for rule in mine_rules(
        has_item[::2],
        labels[::2],
        min_support=MIN_SUPPORT,
        min_confidence=MIN_CONFIDENCE,
        min_gain=MIN_GAIN,
    ):
        outcomes = labels[1::2][has_item[1::2, rule.items].all(axis=1)] == rule.label
        confidence = (outcomes.sum() + 1) / (len(outcomes) + len(QUADRANTS))
        pair = conditions[[rule.items[0], rule.items[-1]]]
        # What a lyric lacks is no reason on its own.
        lacks_only = all(is_absence(FEATURES[place], level) for place, level in pair)
        if confidence >= MIN_CONFIDENCE and not lacks_only:
            rules.append((confidence, rule.label, pair))
    rules.sort(key=lambda rule: -rule[0])
    confidences, quadrants, pairs = map(np.array, zip(*rules, strict=True))
    return RuleBook(edges, pairs[:, :, 0], pairs[:, :, 1], quadrants, confidences)


def as_shown(
    book: RuleBook, songs: Sequence[Labelled], readings: Readings, lexicon: Lexicon
) -> RuleBook:
    """Restate each confidence for the lyrics on which the rule is shown.

    A rule is shown only beside a clear answer that it supports, and holds more often there than
    on all the songs that meet it. Neither the rules nor the encoder may have seen ``songs``.
    """
    values, labels, answers = _values(songs, lexicon), quadrant_numbers(songs), readings.quadrants
    shown, held = zip(
        *(
            (rule, answers[song] == labels[song])
            for song in np.flatnonzero(~readings.close_calls)
            for rule in book.met(values[song], answers[song])
        ),
        strict=True,
    )
    inputs = np.column_stack([logit(book.confidences), np.eye(len(QUADRANTS))[book.quadrants]])
    model = LogisticRegression().fit(inputs[list(shown)], held)
    return replace(book, confidences=model.predict_proba(inputs)[:, 1])
