"""The two protocols, which differ only in the songs that the search may see."""

from collections.abc import Sequence
from dataclasses import dataclass

from lmer_engine.study.fitting import Array
from lmer_engine.study.fitting.selection import (
    Choice,
    FeatureTable,
    Grid,
    Search,
    stratified_folds,
)
from lmer_engine.study.fitting.svm import Fold

FOLDS = 10
INNER_FOLDS = 3

Predictions = dict[str, Array]
"""Each model's labels for the test songs of one fold."""


@dataclass(frozen=True)
class Task:
    """Something to predict. ``labels`` and ``strata`` cover every row of the feature table."""

    labels: Array
    strata: Array
    rows: Array
    """The songs that take part."""
    detailed: bool = False

    def folds(self, repeats: int) -> list[Fold]:
        folds = stratified_folds(self.strata[self.rows], FOLDS, repeats)
        return [Fold(self.rows[train], self.rows[test]) for train, test in folds]


def published(
    table: FeatureTable, task: Task, folds: Sequence[Fold], grid: Grid
) -> tuple[dict[str, Choice], list[Predictions]]:
    """Select and tune once on all the songs, then cross-validate the SVM alone."""
    choices = _search(table, task, task.rows, FOLDS, grid)
    return choices, [_predict(choices, table, task, fold) for fold in folds]


def nested(table: FeatureTable, task: Task, fold: Fold, grid: Grid) -> Predictions:
    """Select and tune on the fold's training songs alone."""
    return _predict(_search(table, task, fold.train, INNER_FOLDS, grid), table, task, fold)


def _search(
    table: FeatureTable, task: Task, rows: Array, fold_count: int, grid: Grid
) -> dict[str, Choice]:
    folds = stratified_folds(task.strata[rows], fold_count)
    search = Search(table.of_songs(rows), task.labels[rows], folds, grid)
    return search.all_models(detailed=task.detailed)


def _predict(
    choices: dict[str, Choice], table: FeatureTable, task: Task, fold: Fold
) -> Predictions:
    return {name: choice.predict(table, task.labels, fold) for name, choice in choices.items()}
