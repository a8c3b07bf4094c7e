from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from scipy.sparse import csc_array, csr_array
from sklearn.ensemble import AdaBoostClassifier
from sklearn.metrics import f1_score, r2_score
from skrebate import ReliefF

from lmer_engine.study.experiments import run_experiment
from lmer_engine.study.fitting.boosting import boost, cross_validate_mood, informative
from lmer_engine.study.fitting.protocols import Task, nested
from lmer_engine.study.fitting.relieff import relieff, unit_range
from lmer_engine.study.fitting.selection import SMALL_GRID, FeatureTable
from lmer_engine.study.fitting.svm import score
from lmer_engine.study.runner import Runner


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def noise(rng):
    """Eighty songs whose 600 features say nothing of their shuffled quadrants."""
    values = csc_array(rng.random((80, 600)))
    sets = {"content": {"bag": np.arange(500)}, "semantic": {"norms": np.arange(500, 600)}}
    table = FeatureTable(values, list(map(str, range(600))), sets, np.arange(600) < 500)
    labels = rng.permutation(80) % 4
    return table, Task(labels, labels, np.arange(80))


@pytest.mark.parametrize("labels", [np.arange(60) % 2, np.arange(60) % 4, np.linspace(-4, 4, 60)])
def test_relieff_is_skrebates(rng, labels):
    values = rng.random((60, 6)) + labels[:, None] * [0.2, 0, 0, 0, 0, 0]
    ours = relieff(unit_range(values, np.arange(60)), labels)
    theirs = ReliefF(n_neighbors=10).fit(values, labels).feature_importances_
    assert ours == pytest.approx(theirs, abs=1e-6)


def test_scores_are_scikit_learns(rng):
    truth, guess = rng.integers(4, size=30), rng.integers(3, size=30)
    assert score(truth, guess) == pytest.approx(100 * f1_score(truth, guess, average="macro"))
    assert score(truth / 2, guess / 2) == pytest.approx(r2_score(truth, guess))


def test_boosting_is_scikit_learns(rng):
    flags = (rng.random((300, 12)) < 0.3).astype(float)
    felt = flags @ rng.normal(size=12) + rng.normal(size=300) > 0.5
    words, bias = boost(csr_array(flags), felt, rounds=20)
    theirs = AdaBoostClassifier(n_estimators=20).fit(flags, felt)
    margins = 2 * (flags @ words + bias) / theirs.estimator_weights_.sum()
    assert margins == pytest.approx(theirs.decision_function(flags))


def test_information_gain_keeps_the_telling_word_alone(rng):
    felt = np.arange(200) < 60
    flags = rng.random((200, 30)) < 0.3
    flags[:, 7] = felt ^ (rng.random(200) < 0.1)
    assert informative(csr_array(flags, dtype=float), felt).tolist() == [7]


def test_a_mood_with_no_informative_word_gets_the_commoner_answer():
    fit = cross_validate_mood(csr_array(np.ones((40, 2))), np.arange(40) < 10)
    assert all((margins < 0).all() for margins in fit.margins.values())


def test_on_shuffled_labels_nested_is_at_chance_and_published_is_not(noise):
    experiment = run_experiment("quadrant", *noise, SMALL_GRID, 2, Runner())
    assert experiment.score("all", "nested") == pytest.approx(25, abs=10)
    assert experiment.score("all", "published") > 45


def test_nested_never_reads_a_test_songs_label(noise):
    table, task = noise
    fold = task.folds(1)[0]
    labels = task.labels.copy()
    labels[fold.test] = 0
    blind = nested(table, replace(task, labels=labels, strata=labels), fold, SMALL_GRID)
    assert blind["all"].tolist() == nested(table, task, fold, SMALL_GRID)["all"].tolist()


def note(path, number):
    with path.open("a") as file:
        file.write(str(number))
    return number * 2


def test_a_stopped_run_resumes(tmp_path):
    runner, log = Runner(tmp_path / "cache"), tmp_path / "log"
    calls = [partial(note, log, number) for number in range(4)]
    runner.run(calls[:2], "stopped")
    assert runner.run(calls, "resumed") == [0, 2, 4, 6]
    assert log.read_text() == "0123"
