"""The mined rules that a lyric meets, in plain words."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from lmer_engine.emotions import FEELINGS, QUADRANTS
from lmer_engine.explain.levels import levels_of
from lmer_engine.explain.phrases import FEATURES, phrase
from lmer_engine.model.arrays import Arrays
from lmer_engine.model.scores import Floats, Ints
from lmer_engine.model.vector import Measured
from lmer_engine.results import Rule

RULES_FILE = Path("rules.npz")

MOST_RULES = 3
# In fewer words than this, one word would count as "many".
FEWEST_WORDS = 25


def rule_values(semantic: Mapping[str, float]) -> Floats:
    return np.array([semantic[feature] for feature in FEATURES])


@dataclass(frozen=True)
class RuleBook(Arrays):
    """One row a rule, surest first. A rule of one condition holds it twice."""

    edges: Floats
    features: Ints
    levels: Ints
    quadrants: Ints
    confidences: Floats

    def met(self, values: Floats, quadrant: int) -> list[int]:
        """The surest rules for a quadrant that these values meet, no two on the same feature."""
        meets = (levels_of(values, self.edges)[self.features] == self.levels).all(axis=1)
        chosen: list[int] = []
        used: set[int] = set()
        for rule in np.flatnonzero(meets & (self.quadrants == quadrant)).tolist():
            features = self.features[rule].tolist()
            if len(chosen) < MOST_RULES and used.isdisjoint(features):
                chosen.append(rule)
                used.update(features)
        return chosen

    def explain(self, measured: Measured, quadrant: int) -> list[Rule]:
        if len(measured.lyric.words) < FEWEST_WORDS:
            return []
        return [self._rule(rule) for rule in self.met(rule_values(measured.semantic), quadrant)]

    def _rule(self, rule: int) -> Rule:
        conditions = dict(
            zip(self.features[rule].tolist(), self.levels[rule].tolist(), strict=True)
        )
        words = " and ".join(str(phrase(FEATURES[at], level)) for at, level in conditions.items())
        quadrant = QUADRANTS[int(self.quadrants[rule])]
        confidence = round(float(self.confidences[rule]), 2)
        tenths = min(round(10 * confidence), 9)
        return Rule(
            text=f"{words.capitalize()}: {tenths} in 10 lyrics like this are {FEELINGS[quadrant]}",
            quadrant=quadrant,
            confidence=confidence,
        )
