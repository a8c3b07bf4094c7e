"""Apriori's rules for the quadrants, and its relations between features (section 4.5)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lmer_engine.emotions import QUADRANTS
from lmer_engine.explain.levels import LEVELS, level_edges, levels_of
from lmer_engine.study.exhibits import Exhibit
from lmer_engine.study.fitting import Array
from lmer_engine.study.fitting.selection import FeatureTable
from lmer_engine.training.apriori import mine_rules

# The paper's thresholds. Its rules for quadrants need 15 of its 180 lyrics.
RULE_SUPPORT, RULE_CONFIDENCE = 15 / 180, 0.6
RELATION_SUPPORT, RELATION_CONFIDENCE = 0.1, 0.95
# A level that ties have swollen past this share follows from almost anything.
WIDEST_LEVEL = 0.25
# A condition that nearly every song meets says nothing of a quadrant.
COMMONEST_CONDITION = 0.85
# A second condition must add this much confidence to be worth reading.
LEAST_GAIN = 0.05
SHOWN = 15

Levels = Mapping[str, Array]
"""Each song's level of each feature, from 0 to 4."""


class Rule(NamedTuple):
    given: tuple[str, ...]
    then: str
    support: float
    confidence: float


def rule_tables(table: FeatureTable, selected: Array, quadrants: Array) -> Iterator[Exhibit]:
    """``selected`` holds the columns of the model with all features; its n-grams take part."""
    # A tag's share would only restate its count.
    columns = np.setdiff1d(np.flatnonzero(~table.is_ngram), table.sets["style"]["tag shares"])
    plain = levels(table.varying(columns))
    ngrams = levels(table.varying(selected[table.is_ngram[selected]]))
    # A very low n-gram is just an absent one.
    rules = quadrant_rules(conditions_of(plain) | conditions_of(ngrams, lowest=1), quadrants)
    yield _exhibit(
        "rules",
        "Rules for the quadrants, table 20",
        f"The {SHOWN} best supported for each quadrant, with {RULE_SUPPORT:.1%} support and "
        f"{RULE_CONFIDENCE:.0%} confidence or more.",
        [rule for q in QUADRANTS for rule in [r for r in rules if r.then == q][:SHOWN]],
    )
    yield _exhibit(
        "relations",
        "Relations between features, table 21",
        f"The {2 * SHOWN} best supported, with {RELATION_SUPPORT:.0%} support and "
        f"{RELATION_CONFIDENCE:.0%} confidence or more.",
        relations(plain)[: 2 * SHOWN],
    )


def levels(features: Mapping[str, Array]) -> Levels:
    """The levels of each feature that strays over 10% from its mean."""
    return {
        name: levels_of(values, level_edges(values))
        for name, values in features.items()
        if np.abs(values - values.mean()).max() > abs(values.mean()) / 10
    }


def conditions_of(features: Levels, lowest: int = 0) -> dict[str, Array]:
    """Which songs meet each condition, such as "anger_share is very high"."""
    return {
        f"{name} is {LEVELS[level]}": values == level
        for name, values in features.items()
        for level in np.unique(values[values >= lowest])
    }


def quadrant_rules(conditions: Mapping[str, Array], quadrants: Array) -> list[Rule]:
    outcomes, labels = np.unique(quadrants, return_inverse=True)
    conditions = {
        name: met for name, met in conditions.items() if met.mean() <= COMMONEST_CONDITION
    }
    return _most_general(
        _mine(conditions, labels, outcomes.tolist(), RULE_SUPPORT, RULE_CONFIDENCE)
    )


def relations(features: Levels) -> list[Rule]:
    even = {
        name: values
        for name, values in features.items()
        if np.bincount(values).max() <= WIDEST_LEVEL * len(values)
    }
    rules: list[Rule] = []
    for name, values in even.items():
        others = conditions_of({other: even[other] for other in even if other != name})
        outcomes = [f"{name} is {level}" for level in LEVELS]
        rules += _mine(others, values, outcomes, RELATION_SUPPORT, RELATION_CONFIDENCE)
    return _most_general(rules)


def _mine(
    conditions: Mapping[str, Array],
    labels: Array,
    outcomes: Sequence[str],
    support: float,
    confidence: float,
) -> list[Rule]:
    names = list(conditions)
    met = np.array(list(conditions.values())).reshape(len(names), len(labels)).T
    mined = mine_rules(
        met, labels, min_support=support, min_confidence=confidence, min_gain=LEAST_GAIN
    )
    return [
        Rule(tuple(names[item] for item in items), outcomes[label], *measures)
        for items, label, *measures in mined
    ]


def _most_general(rules: Iterable[Rule]) -> list[Rule]:
    """Best supported first, less each rule that holds with one of its conditions alone."""
    found = {(rule.given, rule.then): rule for rule in rules}
    general = (
        rule
        for rule in found.values()
        if len(rule.given) == 1 or not any(((name,), rule.then) in found for name in rule.given)
    )
    return sorted(general, key=lambda rule: (-rule.support, -rule.confidence, rule))


def _exhibit(name: str, title: str, note: str, rules: Iterable[Rule]) -> Exhibit:
    return Exhibit(
        name,
        title,
        f"{note} Each feature has five equal-frequency levels. As in the paper, confidence is "
        "measured on the songs that the rules were mined from.",
        ("If", "Then", "Support, %", "Confidence, %"),
        [
            (" and ".join(given), then, round(100 * support, 1), round(100 * confidence, 1))
            for given, then, support, confidence in rules
        ],
    )
