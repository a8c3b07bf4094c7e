"""The paper's way to a model: rank each feature set, cut it, tune an SVM, then combine the sets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from scipy.sparse import csc_array
from sklearn.model_selection import RepeatedStratifiedKFold

from lmer_engine.study.fitting import Array
from lmer_engine.study.fitting.relieff import relieff, unit_range
from lmer_engine.study.fitting.svm import (
    Fold,
    Setting,
    cross_validated,
    inner_products,
    kernel_of,
    predict,
)

SEED = 0
GROUPS = ("content", "style", "structure", "semantic")
# The sets that the paper adds to its baseline: M22, M31 and M42.
NEW_SETS = ("slang and capitals", "verses and choruses", "gazetteers and norms")
ADDITIONS = {f"content + {name}": (name,) for name in NEW_SETS} | {"content + all three": NEW_SETS}
# The paper's content baseline joins its two or three best bags.
BEST_BAGS = 3
# Of each bag, only this many of the n-grams found in most training songs are ranked.
COMMONEST = 1000


@dataclass(frozen=True)
class FeatureTable:
    """Songs by features."""

    values: csc_array
    names: list[str]
    sets: dict[str, dict[str, Array]]
    """The columns of each feature set, within each of the four groups."""
    is_ngram: Array

    def of_songs(self, rows: Array) -> "FeatureTable":
        return replace(self, values=self.values[rows])

    def scaled(self, columns: Array, train: Array) -> Array:
        """Square roots, or a word sung forty times would set its column's range on its own."""
        values = self.values[:, columns].toarray()
        return unit_range(np.copysign(np.sqrt(np.abs(values)), values), train)

    def varying(self, columns: Array) -> dict[str, Array]:
        """These columns by name, less any that is the same for every song."""
        named = (
            (self.names[c], self.values[:, [c]].toarray()[:, 0].astype(float)) for c in columns
        )
        return {name: values for name, values in named if np.ptp(values)}


@dataclass(frozen=True)
class Grid:
    """What is searched: first the number of features, at the first setting, then the rest."""

    sizes: tuple[int, ...]
    settings: tuple[Setting, ...]


FULL_GRID = Grid((10, 30, 100, 300, 1000), tuple(Setting(*p) for p in product((1, 4), (1, 2, 3))))
SMALL_GRID = Grid((30, 100, 300), (Setting(1, 1), Setting(1, 2)))


@dataclass(frozen=True)
class Choice:
    """The features and the setting chosen for one model."""

    offered: int
    columns: Array
    setting: Setting
    score: float
    """The score that won the search, which flatters the model."""

    def predict(self, table: FeatureTable, labels: Array, fold: Fold) -> Array:
        scaled = table.scaled(self.columns, fold.train)
        products = inner_products(scaled, table.is_ngram[self.columns], fold.train)
        kernel = kernel_of(products, labels, self.setting.order)
        return predict(kernel, labels, fold, self.setting.cost)


def stratified_folds(strata: Array, count: int, repeats: int = 1) -> list[Fold]:
    splitter = RepeatedStratifiedKFold(n_splits=count, n_repeats=repeats, random_state=SEED)
    return [Fold(train, test) for train, test in splitter.split(strata, strata)]


@dataclass(frozen=True)
class Search:
    """Chooses models from the songs that it is given, and sees no others."""

    table: FeatureTable
    labels: Array
    folds: Sequence[Fold]
    grid: Grid

    def all_models(self, *, detailed: bool) -> dict[str, Choice]:
        """Each group and "all"; if detailed, each set and each addition to the baseline too."""
        singles: dict[str, Choice] = {}
        combined: dict[str, Choice] = {}
        for group, sets in self.table.sets.items():
            chosen = {name: self.choose(cols, tune=detailed) for name, cols in sets.items()}
            singles |= chosen
            best = sorted(chosen.values(), key=lambda choice: -choice.score)
            combined[group] = self.combine(best[:BEST_BAGS] if group == "content" else best)
        combined["all"] = self.combine(combined.values())
        if not detailed:
            return combined
        for name, added in ADDITIONS.items():
            combined[name] = self.combine([combined["content"], *(singles[new] for new in added)])
        return singles | combined

    def combine(self, choices: Iterable[Choice]) -> Choice:
        return self.choose(np.concatenate([choice.columns for choice in choices]), tune=True)

    def choose(self, columns: Array, *, tune: bool) -> Choice:
        rows = np.arange(len(self.labels))
        songs_with = np.diff(self.table.values.indptr)[columns]
        columns = columns[np.argsort(-songs_with, kind="stable")[:COMMONEST]]
        scaled = self.table.scaled(columns, rows)
        ranking = np.argsort(-relieff(scaled, self.labels), kind="stable")

        def trial(size: int, setting: Setting) -> Choice:
            kept = ranking[:size]
            products = inner_products(scaled[:, kept], self.table.is_ngram[columns[kept]], rows)
            kernel = kernel_of(products, self.labels, setting.order)
            score = cross_validated(kernel, self.labels, self.folds, setting.cost)
            return Choice(len(columns), columns[kept], setting, score)

        first, *others = self.grid.settings
        sizes = sorted({min(size, len(columns)) for size in self.grid.sizes})
        best = max((trial(size, first) for size in sizes), key=lambda choice: choice.score)
        tuned = [trial(len(best.columns), setting) for setting in others if tune]
        return max([best, *tuned], key=lambda choice: choice.score)
