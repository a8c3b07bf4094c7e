"""The regression and classification experiments of Malheiro et al. (sections 4.1 to 4.3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.stats import ranksums

from lmer_engine.emotions import QUADRANTS, SIGNS, quadrant_at
from lmer_engine.study.exhibits import Figures
from lmer_engine.study.fitting import Array
from lmer_engine.study.fitting.protocols import FOLDS, Predictions, Task, nested, published
from lmer_engine.study.fitting.selection import SEED, Choice, FeatureTable, Grid
from lmer_engine.study.fitting.svm import Fold, score
from lmer_engine.study.paper_figures import MALHEIRO
from lmer_engine.study.runner import Runner
from lmer_engine.study.songs import DIMENSIONS, Song

PROTOCOLS = ("published", "nested")


@dataclass(frozen=True)
class Experiment:
    """One task's predictions, for every model, protocol and fold."""

    name: str
    truths: list[Array]
    predictions: dict[str, list[Predictions]]
    choices: dict[str, Choice]
    """What the published protocol chose."""

    def score(self, model: str, protocol: str) -> float:
        """The mean over repeats, with each repeat scored on all its folds together."""
        predicted = [fold[model] for fold in self.predictions[protocol]]
        repeats = [slice(start, start + FOLDS) for start in range(0, len(predicted), FOLDS)]
        pooled = [(np.concatenate(self.truths[r]), np.concatenate(predicted[r])) for r in repeats]
        return float(np.mean([score(*pair) for pair in pooled]))

    def figures(self, model: str) -> Figures:
        digits = 3 if self.name in DIMENSIONS else 1
        scores = {protocol: round(self.score(model, protocol), digits) for protocol in PROTOCOLS}
        return Figures(**scores, paper=MALHEIRO[self.name].get(model))

    def p_value(self, model: str, other: str, protocol: str) -> float:
        """The paper's test: Wilcoxon's rank sum, on the scores of the folds."""
        folds = list(zip(self.truths, self.predictions[protocol], strict=True))
        samples = ([score(truth, fold[name]) for truth, fold in folds] for name in (model, other))
        return float(ranksums(*samples).pvalue)


def quadrant_numbers(songs: Sequence[Song]) -> Array:
    return np.array([QUADRANTS.index(song.quadrant) for song in songs])


def tasks_for(songs: Sequence[Song]) -> dict[str, Task]:
    """Every task that the songs' labels allow."""
    quadrants, rows = quadrant_numbers(songs), np.arange(len(songs))
    meridians, hemispheres = np.array([SIGNS[song.quadrant] for song in songs]).T
    classes = {"quadrant": quadrants, "hemisphere": hemispheres, "meridian": meridians}
    tasks = {name: Task(labels, labels, rows, detailed=True) for name, labels in classes.items()}
    # Both regressions use the quadrants' folds, so that their predictions can be paired.
    for name in songs[0].ratings:
        tasks[name] = Task(np.array([song.ratings[name] for song in songs]), quadrants, rows)
    return tasks | {name: _against_rest(quadrants, n) for n, name in enumerate(QUADRANTS)}


def _against_rest(quadrants: Array, number: int) -> Task:
    """A quadrant's songs and as many others, drawn from the other three quadrants in turn."""
    labels = (quadrants == number).astype(int)
    others = np.random.default_rng(SEED).permutation(np.flatnonzero(labels == 0))
    turns = [
        np.sum(quadrants[others[:place]] == quadrants[row]) for place, row in enumerate(others)
    ]
    drawn = others[np.argsort(turns, kind="stable")[: labels.sum()]]
    return Task(labels, labels, np.sort(np.concatenate([np.flatnonzero(labels), drawn])))


def run_experiment(
    name: str, table: FeatureTable, task: Task, grid: Grid, repeats: int, runner: Runner
) -> Experiment:
    folds = task.folds(repeats)
    honest = runner.run([partial(nested, table, task, f, grid) for f in folds], f"Nested: {name}")
    [(choices, flattered)] = runner.run(
        [partial(published, table, task, folds, grid)], f"As published: {name}"
    )
    truths = [task.labels[fold.test] for fold in folds]
    return Experiment(name, truths, {"published": flattered, "nested": honest}, choices)


def quadrant_from_regression(
    valence: Experiment, arousal: Experiment, quadrant: Experiment
) -> Experiment:
    def placed(across: Predictions, up: Predictions) -> Predictions:
        return {
            model: np.array(
                [QUADRANTS.index(q) for q in map(quadrant_at, across[model], up[model])]
            )
            for model in across
        }

    predictions = {
        protocol: list(map(placed, valence.predictions[protocol], arousal.predictions[protocol]))
        for protocol in PROTOCOLS
    }
    return Experiment("quadrant_from_regression", quadrant.truths, predictions, choices={})


def validate(
    table: FeatureTable, songs: Sequence[Song], trained_on: int, grid: Grid, runner: Runner
) -> dict[str, float]:
    """Each combined model's macro F1, trained on the first songs and tested on the rest."""
    labels, rows = quadrant_numbers(songs), np.arange(len(songs))
    fold = Fold(rows[:trained_on], rows[trained_on:])
    call = partial(published, table, Task(labels, labels, fold.train), [fold], grid)
    [(_, [predictions])] = runner.run([call], "Validating")
    return {model: round(score(labels[fold.test], p), 1) for model, p in predictions.items()}
